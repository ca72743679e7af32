"""A card as someone wrote it, possible or not."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Number
from typing import NamedTuple

from .._support.text import quoted
from ..category import Category
from ..dice import Dice
from ..rules import HASBRO_2016, Rules, as_rules
from ..scorecard import Scorecard
from ..values import FrozenDict
from .book import Book
from .cards import Card
from .days import days_of
from .doubts import Doubt
from .errors import wrong_type
from .ledger import Ledger, Note
from .scores import Scores


class Origin(NamedTuple):
    """How an entry was read: what the reader hands to the audit."""

    ledger: Ledger
    book: Book
    card: Card
    scores: Scores
    # What was not understood, and could change the card's total, name or game.
    unread: tuple[Note, ...]
    # These are as they were read, to tell whether the entry has been given others.
    played_on: datetime.date | None
    group: int
    doubts: tuple[Doubt, ...]
    # The players who left its game, and have no card.
    resigned: tuple[str, ...]

    def note(self, at: int, reason: str) -> Note:
        return self.book.note(self.card.line[at], reason, self.book.texts[self.card.labels[at]])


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
    # It tells apart the games of a file that have the same game and day. The first has 0.
    group: int = field(default=0, repr=False)
    played_on: datetime.date | None = field(default=None, repr=False, compare=False)
    source: str | None = field(default=None, repr=False, compare=False)
    sheet: str | None = field(default=None, repr=False, compare=False)
    origin: Origin | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        if type(self.rules) is not Rules:
            object.__setattr__(self, "rules", as_rules(self.rules))
        if self.origin:
            self._forget_what_was_replaced(self.origin)
        else:
            self._check_types()
            if self.date and not self.played_on:
                object.__setattr__(self, "played_on", days_of([self.date])[self.date])
        if type(self.boxes) is not FrozenDict:
            # As on a Scorecard, None stands for an open box.
            boxes = {Category(box): p for box, p in self.boxes.items() if p is not None}
            object.__setattr__(self, "boxes", FrozenDict(boxes))
        if type(self.dice) is not FrozenDict:
            dice = {Category(box): Dice(faces) for box, faces in self.dice.items()}
            object.__setattr__(self, "dice", FrozenDict(dice))

    def _forget_what_was_replaced(self, origin: Origin) -> None:
        """With another game, a card leaves its group. With another date, it has another day."""
        if (self.game or "") != origin.card.game and self.group == origin.group:
            object.__setattr__(self, "group", 0)
        if (self.date or "") != origin.card.date and self.played_on == origin.played_on:
            text = str(self.date or "")
            day = days_of([text])[text]
            object.__setattr__(self, "played_on", day)

    def _check_types(self) -> None:
        """Refuse what no audit could add up. The reader's own entries need no such check."""
        if not hasattr(self.boxes, "items"):
            raise wrong_type("boxes", self.boxes, "a mapping such as {'fours': 12}")
        if not hasattr(self.dice, "items"):
            raise wrong_type("dice", self.dice, "a mapping such as {'fours': '44412'}")
        for box, points in self.boxes.items():
            if points is not None and not isinstance(points, Number):
                raise wrong_type(f"boxes[{quoted(box)}]", points, "a number of points")
        if not isinstance(self.yahtzee_bonuses, Number):
            raise wrong_type("yahtzee_bonuses", self.yahtzee_bonuses, "a count from 0 to 12")
        if not isinstance(self.group, Number):
            raise wrong_type("group", self.group, "a whole number")
        if self.date and not self.played_on and not isinstance(self.date, str):
            raise wrong_type("date", self.date, "the date as it was written, as text")

    def to_card(self) -> Scorecard:
        """The entry as a checked card; raises `ImpossibleCardError` if no game leads to it."""
        return Scorecard(self.boxes, yahtzee_bonuses=self.yahtzee_bonuses, rules=self.rules)
