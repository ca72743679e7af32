"""The chances of the final totals, as bars. It needs NumPy."""

from itertools import pairwise

from ..._support.tables import as_text
from ...advice import Distribution
from .console import bar

# The bars span the totals between these quantiles. The first and the last take in the tails.
_LOWEST, _HIGHEST = 0.002, 0.99
_MOST_BARS = 18


def histogram(spread: Distribution) -> str:
    low, high = spread.quantile(_LOWEST), spread.quantile(_HIGHEST)
    step = _round_step(high - low)
    starts = range(low - low % step, high + 1, step)
    at_least = [1, *map(spread.at_least, starts[1:]), 0]
    shares = [this - next_one for this, next_one in pairwise(at_least)]
    rows = [
        [label, bar(share / max(shares)), f"{share:.1%}"]
        for label, share in zip(_labels(starts), shares, strict=True)
    ]
    return as_text([["Final total", "", "Chance"], [], *rows], flush_left=2)


def _round_step(span: int) -> int:
    """The first of 1, 2, 5, 10, 20, 50 and so on that covers the span in few enough bars."""
    power_of_ten = 1
    while True:
        for digit in (1, 2, 5):
            if span < _MOST_BARS * digit * power_of_ten:
                return digit * power_of_ten
        power_of_ten *= 10


def _labels(starts: range) -> list[str]:
    if starts.step == 1:
        labels = list(map(str, starts))
    else:
        labels = [f"{start}-{start + starts.step - 1}" for start in starts]
    if len(starts) > 1:
        labels[0] = f"up to {starts[1] - 1}"
        labels[-1] = f"from {starts[-1]}"
    return labels
