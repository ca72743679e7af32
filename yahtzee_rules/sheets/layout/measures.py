"""The figures that people work out from several scores, and keep beside them."""

from collections.abc import Callable, Sequence
from statistics import fmean, median
from typing import TypeAlias

Measure: TypeAlias = Callable[[Sequence[float]], float]


def _difference(values: Sequence[float]) -> float:
    return max(values) - min(values)


def _lead(values: Sequence[float]) -> float:
    return _difference(sorted(values)[-2:])


# Where two of them fit, the earlier is the likelier.
MEASURES: dict[str, Measure] = {
    "sum": sum,
    "best": max,
    "mean": fmean,
    "worst": min,
    "median": median,
    "difference": _difference,
    "lead": _lead,
}


def is_about(written: float, exact: float) -> bool:
    """Whether the figure is right but for its sign and its rounding, up or down."""
    return abs(abs(written) - exact) < 1
