"""Numbers that the file proves to be no scores, because they follow from others."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from statistics import fmean
from typing import NamedTuple, TypeAlias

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


class Proof(NamedTuple):
    what: str
    # Two real totals may happen to be a mean or a best, but they are never a sum or a fraction.
    is_sure: bool = True


def how_it_follows(own: Numbers, others: Sequence[Numbers]) -> Proof | None:
    """What `own` is of the lines before it, such as their sum. One number proves nothing."""
    written = {at: number for at, number in enumerate(own) if number is not None}
    if sum(map(bool, written.values())) < 2:
        return None
    for other in others[-LAST_FEW:]:
        if written.items() <= dict(enumerate(accumulate(x or 0 for x in other))).items():
            return Proof("a running sum")
    has_fraction = set(written.values()) != set(map(int, written.values()))
    is_sure = (len(written) > 2 or has_fraction) and own not in others
    for name, measure in _MEASURES.items():
        # A mean may have been rounded or cut off.
        if others[1:] and all(abs(measure(_at(others, at)) - x) < 1 for at, x in written.items()):
            return Proof(f"the {name} of the others", is_sure or name == "sum")
    return None


def _at(lines: Sequence[Numbers], at: int) -> list[float]:
    return [number for line in lines if (number := line[at]) is not None] or [0]


def counts_up(texts: Sequence[str], at_least: int = 2) -> bool:
    """Whether these only number their lines, as 1, 2, 3 and 1, 1, 2, 2 do."""
    if len(texts) < at_least or texts[0] not in ("0", "1") or texts[-1] == texts[0]:
        return False
    return all(b.isdecimal() and int(b) - int(a) in (0, 1) for a, b in pairwise(texts))
