"""The account of one file: what was passed over, what was assumed, and what could not be read."""

from dataclasses import dataclass, field

from .errors import SheetError
from .places import Place

IGNORED = "it was to be ignored"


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


@dataclass(eq=False)
class Ledger:
    passed_over: list[Note] = field(default_factory=list)
    # Totals that no game can give, in a log that has no cards to carry findings.
    flagged: list[Note] = field(default_factory=list)
    # Both by their words, because one label is assumed, or fails, for every card under it.
    assumed: dict[str, Note] = field(default_factory=dict)
    errors: dict[str, SheetError] = field(default_factory=dict)

    def pass_over(self, place: Place, reason: str) -> None:
        self.passed_over.append(Note(place.text, reason, *place[1:]))

    def assume(self, place: Place, reason: str) -> None:
        self.assumed.setdefault(reason, Note(place.text, reason, *place[1:]))

    def flag(self, place: Place, reason: str) -> None:
        self.flagged.append(Note(place.text, reason, *place[1:]))

    def refuse(self, error: SheetError) -> None:
        self.errors.setdefault(str(error), error.with_traceback(None))
