"""The points that a player has yet to score: what decides them, and where they are kept once known.

They do not depend on the points already scored. So players in the same state share one answer, and
a card that has not changed is never worked out again.
"""

from typing import NamedTuple

from .._keeps import ROLLS_IN_A_TURN
from ..dice import Dice
from ..rules import Rules
from ..scorecard import Scorecard
from .disk import Shelf
from .levels import Level
from .recent import Recent
from .states import boxes_in, state_of
from .turn import Floats, Indices

# A card with fewer boxes open is worked out about as quickly as a file is written.
_FEWEST_BOXES_ON_DISK = 3


class Outlook(NamedTuple):
    rules: Rules
    state: int
    level: Level = "best"
    # These are the dice on the table, in the middle of a turn.
    dice: Dice | None = None
    rolls_left: int = ROLLS_IN_A_TURN


def outlook_of(card: Scorecard, level: Level = "best") -> Outlook:
    """The outlook at the start of a turn."""
    return Outlook(card.rules, state_of(card), level)


class Spread(NamedTuple):
    """Each number of points that can come about, lowest first, and its chance."""

    points: Indices
    chances: Floats

    def plus(self, points: int) -> "Spread":
        return Spread(self.points + points, self.chances)


class Sampling(NamedTuple):
    """The games that an estimate is taken from."""

    samples: int
    seed: int


USUAL_SAMPLING = Sampling(samples=2000, seed=0)


class SpreadQuestion(NamedTuple):
    outlook: Outlook
    # None asks for the exact spread.
    sampling: Sampling | None = None

    def belongs_on_disk(self) -> bool:
        """Whether it is slow to answer, and likely to be asked again in another run."""
        is_usual = self.outlook.dice is None and self.sampling in (None, USUAL_SAMPLING)
        return is_usual and len(boxes_in(self.outlook.state)) >= _FEWEST_BOXES_ON_DISK


SPREADS: Recent[SpreadQuestion, Spread] = Recent(most_values=512)
_SHELF = Shelf("totals", most_bytes=4_000_000)


def recalled(question: SpreadQuestion) -> Spread | None:
    spread = SPREADS.get(question)
    if spread is None and question.belongs_on_disk():
        arrays = _SHELF.read(repr(question))
        if arrays is not None:
            spread = SPREADS.add(question, Spread(*arrays))
    return spread


def remember(question: SpreadQuestion, spread: Spread) -> None:
    SPREADS.add(question, spread)
    if question.belongs_on_disk():
        _SHELF.write(repr(question), spread)
