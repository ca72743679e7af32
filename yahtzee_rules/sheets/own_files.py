"""What this package's own exports look like. They are read directly, with no guess."""

from collections.abc import Iterable, Mapping, Sequence

from .book import Line
from .cells import is_number
from .vocabulary import squeezed

# Every export has these labels, in some spelling, and no sheet that is kept by hand has them all.
_ALWAYS_THERE = frozenset({"player", "aces", "chance", "findings", "grandtotal"})
_BONUS_LABELS = frozenset({"yahtzeebonus", "yahtzeebonuses"})
# The keys of a report in JSON that only repeat what its cards say.
REPEATED_IN_A_REPORT = frozenset({"rules", "games", "passed_over", "assumed"})
# The standings that `stats` writes begin with these columns.
_STANDINGS = ["Player", "Games", "Wins", "Win rate", "Average", "Best", "Worst", "Streak"]


def cells_of_standings(rows: Iterable[Line], texts: Sequence[str]) -> list[int]:
    """Those of the standings at the top, if any. Someone may have written more beside or below."""
    rest = iter(rows)
    header = [cell for cell in next(rest, ()) if texts[cell]]
    if [texts[cell] for cell in header[: len(_STANDINGS)]] != _STANDINGS:
        return []
    cells = list(header)
    for row in rest:
        has_a_streak = is_number(texts[row[len(_STANDINGS) - 1]])
        is_a_note = sum(bool(texts[cell]) for cell in row) <= 1
        if has_a_streak:
            cells += row[: len(header)]
        elif not is_a_note:
            break
    return cells


def is_export_header(labels: Sequence[str]) -> bool:
    if "Findings" not in labels and "findings" not in labels:
        return False
    keys = set(map(squeezed, labels))
    return keys >= _ALWAYS_THERE and not keys.isdisjoint(_BONUS_LABELS)


def is_report(lists: Mapping[str, Sequence[object]]) -> bool:
    """Whether a JSON object with these lists is a whole report."""
    first_card = next(iter(lists.get("cards", ())), None)
    keys = {key for key, _ in first_card} if isinstance(first_card, tuple) else set()
    return "games" in lists and keys >= {"boxes", "totals", "findings"}
