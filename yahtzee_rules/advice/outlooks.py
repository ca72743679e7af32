"""The points that a player has yet to score: what decides them, and where they are kept once known.

They do not depend on the points already scored. So players in the same state share one answer, and
a card that has not changed is never worked out again.
"""

from typing import NamedTuple

from .._keeps import ROLLS_IN_A_TURN
from ..dice import Dice
from ..rules import Rules
from ..scorecard import Scorecard
from .levels import Level
from .recent import Recent
from .states import state_of
from .turn import Floats, Indices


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


SPREADS: Recent[SpreadQuestion, Spread] = Recent(most_values=512)
