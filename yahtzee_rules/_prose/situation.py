"""What is known about a roll on a card."""

from collections.abc import Collection
from dataclasses import dataclass

from ..category import YAHTZEE, Category
from ..dice import Dice
from ..joker import JokerStep, decide, extra_yahtzee_bonus, joker_in_force
from ..rules import JokerRule, Rules
from ..scorecard import Scorecard
from ..scoring import YAHTZEE_POINTS


@dataclass(frozen=True)
class Situation:
    """A roll on a card. The `unknown` boxes are filled, but their points are only stand-ins."""

    card: Scorecard
    dice: Dice
    unknown: Collection[Category] = ()

    @property
    def rules(self) -> Rules:
        return self.card.rules

    @property
    def step(self) -> JokerStep | None:
        """The step of the Joker rule, or None unless the roll is an extra Yahtzee."""
        return decide(self.card.boxes, self.dice, self.rules).step

    @property
    def is_after_zero(self) -> bool:
        """Whether the Yahtzee box is known to hold 0."""
        return self._may_be_in_yahtzee_box() == [0]

    @property
    def joker(self) -> JokerRule | None:
        """The Joker rule in force, or None if that depends on points that are not known."""
        jokers = {joker_in_force(points, self.rules) for points in self._may_be_in_yahtzee_box()}
        return jokers.pop() if len(jokers) == 1 else None

    @property
    def bonus(self) -> int | None:
        """What an extra Yahtzee earns, or None if that depends on points that are not known."""
        held = self._may_be_in_yahtzee_box()
        bonuses = {extra_yahtzee_bonus(points, self.rules) for points in held}
        return bonuses.pop() if len(bonuses) == 1 else None

    def possible_boxes(self) -> list[dict[Category, int]]:
        """The filled boxes, once for each value that the Yahtzee box may hold."""
        boxes = dict(self.card.boxes)
        if YAHTZEE in self.unknown:
            return [boxes | {YAHTZEE: 0}, boxes | {YAHTZEE: YAHTZEE_POINTS}]
        return [boxes]

    def _may_be_in_yahtzee_box(self) -> list[int | None]:
        return [boxes.get(YAHTZEE) for boxes in self.possible_boxes()]
