"""The choices in one card's turn, with what each is worth in points or as a chance.

One card has too few numbers for the small steps of `turn` to pay, so this takes whole throws.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from .._keeps import Keep, keeps_of
from ..category import Category
from ..dice import FIVE_ALIKE, Dice
from ..placement import legal_placements
from ..rules import Rules
from ..scorecard import Scorecard
from .levels import Level, prepare, values_at
from .moves import MOVE_NUMBER, MoveTable
from .policy import STEPS_PER_POINT, in_steps
from .solver import solver_for
from .throws import KEEP_NUMBER, after_a_throw, keeps_by_roll
from .turn import Floats, Indices


class Choice(NamedTuple):
    """Dice to keep, or else a box to fill."""

    keep: Keep | None
    box: Category | None
    value: float


def rank(choice: Choice) -> int:
    """What `in_steps` gives for one choice, without the cost of an array."""
    return int(choice.value * STEPS_PER_POINT + 0.5)


class TurnValues(NamedTuple):
    """What everything in one card's turn is worth."""

    # Shape of both: (moves + 1,).
    move_values: Floats
    five_alike_values: Floats
    # By the rolls left, which are 1 or 2. Shape: (keeps,).
    keeps: dict[int, Floats]

    def choices(self, card: Scorecard, dice: Dice, rolls_left: int) -> list[Choice]:
        """The boxes in card order, then the keeps with more dice first."""
        found = self._boxes(card, dice)
        if rolls_left:
            keeps, numbers = _rerolls(dice.faces)
            values = self.keeps[rolls_left].take(numbers).tolist()
            found += [Choice(keep, None, value) for keep, value in zip(keeps, values, strict=True)]
        return found

    def best(self, card: Scorecard, dice: Dice, rolls_left: int) -> Choice:
        """The first of the best choices."""
        best_box = max(self._boxes(card, dice), key=rank)
        if not rolls_left:
            return best_box
        keeps, numbers = _rerolls(dice.faces)
        values = self.keeps[rolls_left].take(numbers)
        first_best = int(in_steps(values).argmax())
        best_keep = Choice(keeps[first_best], None, values.item(first_best))
        return max(best_box, best_keep, key=rank)

    def _boxes(self, card: Scorecard, dice: Dice) -> list[Choice]:
        values = self.five_alike_values if dice in FIVE_ALIKE else self.move_values
        offers = legal_placements(card, dice).items()
        return [Choice(None, box, values.item(MOVE_NUMBER[box, points])) for box, points in offers]


@cache
def _rerolls(faces: Keep) -> tuple[Sequence[Keep], Indices]:
    """The keeps that leave a die to throw, and their numbers."""
    keeps = keeps_of(faces)[1:]
    return keeps, np.array([KEEP_NUMBER[keep] for keep in keeps])


def turn_of(table: MoveTable, state: int, moves: Floats, five_alike_moves: Floats) -> TurnValues:
    """The turn in a state with an open box, from the values of its moves."""
    last_rolls = table.best_of_each_roll(
        np.array([state]), moves[:, None], five_alike_moves[:, None]
    )
    last_keeps = after_a_throw(last_rolls[:, 0])
    second_rolls = last_keeps.take(keeps_by_roll()).max(axis=0)
    return TurnValues(moves, five_alike_moves, {1: last_keeps, 2: after_a_throw(second_rolls)})


@lru_cache(maxsize=1024)
def turn_at(rules: Rules, level: Level, state: int) -> TurnValues:
    """The turn as a level values it."""
    solver, states = solver_for(rules), np.array([state])
    prepare(solver, level, state, None)
    moves = values_at(solver, level, states)[:, 0]
    return turn_of(solver.move_table, state, moves, moves + solver.move_table.bonuses(states))
