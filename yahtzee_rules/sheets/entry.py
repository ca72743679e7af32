"""A card as someone wrote it, possible or not."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ..category import Category
from ..dice import Dice
from ..rules import HASBRO_2016, Rules
from ..scorecard import Scorecard
from ..values import FrozenDict
from .grid import Origin


class WrittenSum(NamedTuple):
    """A total on the card, with the fields of `Totals` that it may stand for, likeliest first."""

    meanings: tuple[str, ...]
    points: int
    cell: int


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
    _sums: tuple[WrittenSum, ...] = field(default=(), repr=False, compare=False)
    _origin: Origin | None = field(default=None, repr=False, compare=False)
    # The cell of each box, and under None that of the Yahtzee bonuses.
    _cells: Mapping[Category | None, int] = field(default_factory=dict, repr=False, compare=False)
    # The same for all the cards of one game.
    _match: Hashable = field(default=None, repr=False, compare=False)
    _rival_is_unread: bool = field(default=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        for name in ("boxes", "dice"):
            if type(getattr(self, name)) is not FrozenDict:
                pairs = getattr(self, name).items()
                object.__setattr__(self, name, FrozenDict({Category(k): v for k, v in pairs}))

    def to_card(self) -> Scorecard:
        """The entry as a checked card; raises `ImpossibleCardError` if no game leads to it."""
        return Scorecard(self.boxes, yahtzee_bonuses=self.yahtzee_bonuses, rules=self.rules)

    def _place(self, cell: int | None) -> str:
        if self._origin is None:
            return ""
        return str(self._origin) if cell is None else self._origin.place(cell)
