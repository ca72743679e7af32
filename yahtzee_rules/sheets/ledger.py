"""The account of one file, as the user is given it."""

from collections.abc import Iterable
from dataclasses import dataclass

from .._support.grouping import grouped
from .._support.text import printable

MOST_NOTES = 10


@dataclass(frozen=True, slots=True)
class Note:
    """Something that the reader passed over or assumed: where it is, and why."""

    place: str
    reason: str
    sheet: str | None = None
    row: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}"


@dataclass(frozen=True, eq=False)
class Ledger:
    """All the entries of one file share one, so it also tells files apart."""

    passed_over: tuple[Note, ...]
    assumed: tuple[Note, ...]


def summary(title: str, notes: Iterable[Note]) -> str:
    """The first place for each reason. JSON and the explanation have them all."""
    lines = []
    for reason, (first, *others) in grouped(notes, lambda note: note.reason).items():
        places = f"{first.place}, and {len(others)} more" if others else first.place
        lines.append(f"- {places}: {reason}.")
    if len(lines) > MOST_NOTES:
        lines[MOST_NOTES:] = [f"- and {len(lines) - MOST_NOTES} more, which --explain lists."]
    return "\n".join(map(printable, [f"{title}:", *lines])) if lines else ""
