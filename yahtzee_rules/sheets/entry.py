"""A card as someone wrote it, possible or not."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ..category import Category
from ..dice import Dice
from ..rules import HASBRO_2016, Rules
from ..scorecard import Scorecard
from ..values import FrozenDict
from .days import days_of
from .ledger import Ledger
from .places import Line, Place, Remark, Row


class WrittenSum(NamedTuple):
    """A total on the card, with the fields of `Totals` that it may stand for, likeliest first."""

    meanings: tuple[str, ...]
    points: int
    cell: int


class Origin(NamedTuple):
    """How an entry was read: what the reader hands to the audit."""

    ledger: Ledger
    line: Line
    labels: Row
    # The cell of each box, and under None that of the Yahtzee bonuses.
    cells: Mapping[Category | None, int]
    sums: tuple[WrittenSum, ...]
    # What was not understood, and could change the card's total, name or game.
    unread: tuple[Remark, ...]
    # The same for all the cards of one game in the file.
    match: int
    has_unreadable_rival: bool
    may_be_no_player: bool

    def place(self, cell: int | None) -> Place:
        return self.line.place() if cell is None else self.line.place(cell, self.labels[cell])


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """One card as written, unchecked. `audit` checks it, and `to_card` makes it a `Scorecard`."""

    boxes: Mapping[Category, int]
    yahtzee_bonuses: int = 0
    rules: Rules = HASBRO_2016
    player: str | None = None
    game: str | None = None
    date: str | None = None
    dice: Mapping[Category, Dice] = field(default_factory=FrozenDict)
    played_on: datetime.date | None = field(default=None, repr=False, compare=False)
    source: str | None = field(default=None, repr=False, compare=False)
    sheet: str | None = field(default=None, repr=False, compare=False)
    origin: Origin | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.date and not self.played_on and not self.origin:
            object.__setattr__(self, "played_on", days_of([self.date])[self.date])
        for name in ("boxes", "dice"):
            if type(getattr(self, name)) is not FrozenDict:
                pairs = getattr(self, name).items()
                object.__setattr__(self, name, FrozenDict({Category(k): v for k, v in pairs}))

    def to_card(self) -> Scorecard:
        """The entry as a checked card; raises `ImpossibleCardError` if no game leads to it."""
        return Scorecard(self.boxes, yahtzee_bonuses=self.yahtzee_bonuses, rules=self.rules)
