"""What this package's own exports look like. They are read directly, with no guess."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from .vocabulary import squeezed

# Every export has these labels, in some spelling, and no sheet that is kept by hand has them all.
_ALWAYS_THERE = frozenset({"player", "aces", "chance", "findings", "grandtotal"})
_BONUS_LABELS = frozenset({"yahtzeebonus", "yahtzeebonuses"})
# The keys of a report in JSON. All but its cards only repeat what the cards say.
REPORT_KEYS = frozenset({"rules", "cards", "games", "passed_over", "assumed"})
REPORT_CARDS = "cards"
# The labels of what an export adds to a card.
GROUP, SOURCE, SHEET, PLAYED_ON = "group", "source", "sheet", "playedon"
ADDED_LABELS = frozenset(
    {GROUP, SOURCE, SHEET, PLAYED_ON, "findings", "result", "won", "correctedtotal", "writtentotal"}
)
_COUNT, _MEAN, _RATE = r"\d+", r"\d+(?:\.\d+)?", r"[01](?:\.\d+)?|\d+%|"
# The columns of the standings that `stats` writes, with what each holds. Cards add the last two.
_STANDINGS = {
    "Player": r"(?s).+",
    "Games": _COUNT,
    "Wins": _COUNT,
    "Win rate": _RATE,
    "Average": _MEAN,
    "Best": _COUNT,
    "Worst": _COUNT,
    "Streak": _COUNT,
    "Yahtzees": f"{_COUNT}|",
    "Upper bonus rate": _RATE,
}
_STANDINGS_HEADERS = (list(_STANDINGS), list(_STANDINGS)[:-2])


def is_standings_header(labels: Sequence[str]) -> bool:
    return list(filter(None, labels)) in _STANDINGS_HEADERS


def are_standings(rows: Sequence[Sequence[str]]) -> bool:
    """Whether these are standings and nothing else. Someone may have gone on with games below."""
    if not rows or not is_standings_header(rows[0]):
        return False
    # A cell beyond the last label must be empty.
    patterns = [_STANDINGS[label] for label in rows[0] if label]
    return all(
        re.fullmatch(pattern, cell)
        for row in filter(any, rows[1:])
        for pattern, cell in zip_longest(patterns, row, fillvalue="")
    )


def is_export_header(labels: Sequence[str]) -> bool:
    if "Findings" not in labels and "findings" not in labels:
        return False
    keys = set(map(squeezed, labels))
    return keys >= _ALWAYS_THERE and not keys.isdisjoint(_BONUS_LABELS)


def export_separator(first_line: str) -> str | None:
    """What stands between the cells, if this line heads an export in CSV or Markdown."""
    if not first_line.startswith(("Player", "| Player")):
        return None
    separator = re.search(r"[,;\t|]", first_line)
    if not separator:
        return None
    labels = [label.strip() for label in first_line.split(separator[0])]
    return separator[0] if is_export_header(labels) or is_standings_header(labels) else None


def is_exported_object(keys: Iterable[str]) -> bool:
    """Whether it is one card of a report, in JSON or from `to_rows`."""
    return {"player", "corrected_total", "findings"}.issubset(keys)


def is_report(keys: Iterable[str], keys_of_a_card: Iterable[str]) -> bool:
    """Whether a JSON object is a whole report."""
    has_parts = {"rules", "cards", "games"}.issubset(keys)
    return has_parts and {"boxes", "totals", "findings"}.issubset(keys_of_a_card)
