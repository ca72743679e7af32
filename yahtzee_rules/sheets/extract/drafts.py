"""What extraction gives: a draft of each card or bare total, with the cells that it used."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...category import YAHTZEE, Category
from ...dice import Dice
from ...joker import extra_yahtzee_bonus
from ...rules import Rules
from ...scoring import YAHTZEE_POINTS
from ...tally import Totals, add_up
from ..decisions import Aside, Decision
from ..details import NO_DETAIL, Detail, Details
from ..entry import WrittenSum
from ..errors import SheetError
from ..layout.plan import Plan
from ..places import Line, Place
from ..vocabulary import Kind

# Looking a member up on an enum class is slow, and these are needed many times a card.
_PLAYER, _DATE = Kind.PLAYER, Kind.DATE


class Scores(NamedTuple):
    """The numbers on a card."""

    rules: Rules
    boxes: Mapping[Category, int]
    dice: Mapping[Category, Dice]
    sums: tuple[WrittenSum, ...] = ()
    bonuses: int = 0

    def totals(self, more_bonuses: int = 0) -> Totals:
        return add_up(self.boxes, self.bonuses + more_bonuses, self.rules)

    def is_confirmed(self, more_bonuses: int = 0) -> bool:
        """Whether a written grand total agrees with this reading."""
        written = [own.points for own in self.sums if "grand_total" in own.meanings]
        return bool(written) and self.totals(more_bonuses).grand_total in written

    def has_yahtzee(self) -> bool:
        """Whether the Yahtzee box holds what a bonus needs."""
        in_box = self.boxes.get(YAHTZEE)
        return in_box == YAHTZEE_POINTS or extra_yahtzee_bonus(in_box, self.rules) > 0


@dataclass(frozen=True, eq=False, slots=True)
class Draft:
    """One player's part in one game."""

    line: Line
    # The labels of its table.
    header: Line
    details: Details
    paragraph: int
    # It is the same for what the sheet itself puts in one game, such as the totals of one row.
    together: Hashable
    # The guesses and doubts about it, or about its whole table.
    decisions: tuple[Decision, ...]
    # The positions in its line that it used, and any other cells but those of its details.
    used: tuple[int, ...]
    other_cells: Sequence[int]
    # Its worksheet is one player's, so its rivals are on the others.
    has_own_sheet: bool
    # This package wrote it.
    is_export: bool

    @property
    def player(self) -> str:
        return self.details.get(_PLAYER, NO_DETAIL).text

    def table(self) -> int:
        """It is the same for the drafts of one table, and is `id` of that table's header."""
        return id(self.header)

    def date(self) -> str:
        return self.details.get(_DATE, NO_DETAIL).text

    def place(self) -> Place:
        return self.line.place(label=self.player)

    def place_of(self, at: int) -> Place:
        return self.line.place(at, self.header.cells[at])

    def cells_used(self) -> list[int]:
        cells, ids = self.line.cells, self.line.ids
        used = [ids[at] for at in self.used if cells[at]]
        used += self.other_cells
        for detail in self.details.values():
            used += detail.cells
        return used


@dataclass(frozen=True, eq=False, slots=True)
class CardDraft(Draft):
    plan: Plan
    # None if it could not be read.
    scores: Scores | None
    role: Kind | None


@dataclass(frozen=True, eq=False, slots=True)
class TotalDraft(Draft):
    # None if it is no total that a game can give.
    points: int | None
    # What the log says of the game's winner.
    winner: Detail

    def place(self) -> Place:
        return self.line.place(self.used[0], self.player)


class Extracted(NamedTuple):
    drafts: list[Draft]
    asides: list[Aside]
    errors: list[SheetError]

    def add(self, more: "Extracted") -> None:
        self.drafts.extend(more.drafts)
        self.asides.extend(more.asides)
        self.errors.extend(more.errors)


class Concern(NamedTuple):
    """A guess or a doubt of a later stage, with the drafts that it is about."""

    decision: Decision
    drafts: Sequence[Draft]


class BadCellError(ValueError):
    """A cell of a card cannot be read."""

    def __init__(self, at: int | None, cause: object) -> None:
        super().__init__(str(cause))
        self.at = at
