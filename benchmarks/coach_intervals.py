"""95% confidence intervals, as text."""

import math
import statistics
from collections.abc import Sequence

Z = 1.96


def margin(values: Sequence[float]) -> float:
    return Z * statistics.stdev(values) / math.sqrt(len(values))


def mean_text(values: Sequence[float]) -> str:
    """For independent values: give one for each deal, not one for each team."""
    return f"{statistics.fmean(values):.3f} ± {margin(values):.3f}"


def saving_text(errors: Sequence[float], baseline: Sequence[float]) -> str:
    """How far one mean lies below another on the same deals, with the delta method's interval."""
    scale = statistics.fmean(baseline)
    ratio = statistics.fmean(errors) / scale
    spread = margin([(ours - ratio * theirs) / scale for ours, theirs in zip(errors, baseline, strict=True)])
    return f"{1 - ratio:.1%} ({1 - ratio - spread:.1%} to {1 - ratio + spread:.1%})"


def share_text(successes: float, trials: int) -> str:
    """Wilson's interval, which stays honest near 100%."""
    share, prior = successes / trials, Z * Z / trials
    centre = (share + prior / 2) / (1 + prior)
    spread = Z * math.sqrt((share * (1 - share) + prior / 4) / trials) / (1 + prior)
    return f"{share:.1%} ({centre - spread:.1%} to {centre + spread:.1%})"
