"""The account of one file, as the user is given it."""

from collections.abc import Iterable
from dataclasses import dataclass

from .._support.grouping import grouped
from .._support.text import printable
from .decisions import Decision
from .places import Place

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


def note_of(decision: Decision) -> Note:
    return note_at(decision.place, decision.reason)


def note_at(place: Place, reason: str) -> Note:
    return Note(place.text, reason, place.sheet, place.row, place.column)


def apart_from(assumed: Iterable[Note], passed_over: Iterable[Note]) -> list[Note]:
    """What was passed over, less the places that a guess tells of already."""
    places = {note.place for note in assumed}
    return [note for note in passed_over if note.place not in places]


def summary(title: str, notes: Iterable[Note]) -> str:
    """The first place for each reason. JSON and the explanation have them all."""
    lines = []
    for reason, (first, *others) in grouped(notes, lambda note: note.reason).items():
        places = f"{first.place}, and {len(others)} more" if others else first.place
        lines.append(f"- {places}: {reason}.")
    if len(lines) > MOST_NOTES:
        lines[MOST_NOTES:] = [f"- and {len(lines) - MOST_NOTES} more, which --explain lists."]
    return "\n".join(map(printable, [f"{title}:", *lines])) if lines else ""
