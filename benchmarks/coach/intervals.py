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


def _ratio(parts: Sequence[float], wholes: Sequence[float]) -> tuple[float, float]:
    """One sum over another, each with a value for every independent trial, and the delta method's margin."""
    scale = statistics.fmean(wholes)
    ratio = statistics.fmean(parts) / scale
    return ratio, margin([(part - ratio * whole) / scale for part, whole in zip(parts, wholes, strict=True)])


def _percent_text(share: float, spread: float) -> str:
    return f"{share:.1%} ({share - spread:.1%} to {share + spread:.1%})"


def ratio_text(parts: Sequence[float], wholes: Sequence[float]) -> str:
    return _percent_text(*_ratio(parts, wholes))


def saving_text(errors: Sequence[float], baseline: Sequence[float]) -> str:
    """How far one mean lies below another on the same deals."""
    ratio, spread = _ratio(errors, baseline)
    return _percent_text(1 - ratio, spread)


def share_text(successes: float, trials: int) -> str:
    """Wilson's interval, which stays honest near 100%."""
    share, prior = successes / trials, Z * Z / trials
    center = (share + prior / 2) / (1 + prior)
    spread = Z * math.sqrt((share * (1 - share) + prior / 4) / trials) / (1 + prior)
    return f"{share:.1%} ({center - spread:.1%} to {center + spread:.1%})"
