"""Numbers that the file proves to be no scores, because they follow from others."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from statistics import fmean
from typing import TypeAlias

Numbers: TypeAlias = Sequence[float | None]
# Sums and means stand soon after the columns or rows that they are of.
LAST_FEW = 8
_MEASURES: dict[str, Callable[[list[float]], float]] = {
    "sum": sum,
    "best": max,
    "worst": min,
    "mean": fmean,
    "range": lambda numbers: max(numbers) - min(numbers),
    "margin": lambda numbers: max(numbers) - min(sorted(numbers)[-2:]),
}


def how_it_follows(own: Numbers, others: Sequence[Numbers]) -> str | None:
    """What `own` is of the lines before it, such as their sum. One number proves nothing."""
    written = {at: number for at, number in enumerate(own) if number is not None}
    if sum(map(bool, written.values())) < 2 or own in others:
        return None
    for other in others[-LAST_FEW:]:
        if written.items() <= dict(enumerate(accumulate(x or 0 for x in other))).items():
            return "a running sum"
    for name, measure in _MEASURES.items():
        # A mean may have been rounded or cut off.
        if others[1:] and all(abs(measure(_at(others, at)) - x) < 1 for at, x in written.items()):
            return f"the {name} of the others"
    return None


def could_be_chance(own: Numbers, how: str) -> bool:
    """Two real totals may happen to be a mean or a best. They are never a sum, or a fraction."""
    written = list(filter(None, own))
    return "sum" not in how and len(written) < 3 and all(x == int(x) for x in written)


def _at(lines: Sequence[Numbers], at: int) -> list[float]:
    return [number for line in lines if (number := line[at]) is not None] or [0]


def counts_up(texts: Sequence[str], at_least: int = 2) -> bool:
    """Whether these only number their lines, as 1, 2, 3 and 1, 1, 2, 2 do."""
    if len(texts) < at_least or texts[0] not in ("0", "1") or texts[-1] == texts[0]:
        return False
    return all(b.isdecimal() and int(b) - int(a) in (0, 1) for a, b in pairwise(texts))
