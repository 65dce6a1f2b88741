"""A cache that belongs to one value, so that it goes when the value does, and no two groups ever share one."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., object])
_MOST_RESULTS = 8


def cached_on_first_argument(function: _Function) -> _Function:
    """Like `cached_property`, for a function. Its first argument must never change, and the others be hashable."""
    name = f"{function.__module__}.{function.__name__}"

    @wraps(function)
    def cached(owner: object, *others: Any) -> object:
        results = vars(owner).get(name, {})
        if others not in results:
            # A new dict each time, as another thread may be reading the old one.
            results = dict([*results.items(), (others, function(owner, *others))][-_MOST_RESULTS:])
            vars(owner)[name] = results
        return results[others]

    return cast("_Function", cached)
