"""Many games as arrays, which have a row for each. The solver's table of moves knows the rules."""

import numpy as np

from ..advice.moves import NO_MOVE, POINTS
from ..advice.solver import solver_for
from ..advice.states import OPEN_BOXES, state_of
from ..advice.throws import KEEP_NOTHING, THROWS, rolls_thrown
from ..advice.turn import Flags, Floats, Indices, picked
from ..rules import Rules
from ..scorecard import Scorecard, totals
from .spaces import (
    ACTIONS,
    FIRST_BOX,
    HOLDS,
    KEEP_OF_HOLD,
    OBSERVATION_SIZE,
    OBSERVED_ROLLS,
    REROLLS,
    ROLLS_LEFT,
)
from .values import points_to_come

_HOLD_NONE = 0
_HOLD_ALL = HOLDS - 1
# The holds' part of a mask, by the rolls left. NumPy copies whole rows the fastest, so these are as
# wide as a mask, and the boxes' part is then written over.
_HOLD_MASKS = np.array([[rolls_left > 0] * ACTIONS for rolls_left in range(REROLLS + 1)])


class GameArrays:
    """The dice, the cards and the masks of the games."""

    def __init__(self, count: int, rules: Rules, rng: np.random.Generator) -> None:
        empty = Scorecard(rules=rules)
        self._first_state = state_of(empty)
        self._first_total = totals(empty).grand_total
        self._solver = solver_for(rules)
        self._states = np.zeros(count, dtype=np.intp)
        self._totals = np.zeros(count, dtype=np.intp)
        self._rolls_left = np.zeros(count, dtype=np.intp)
        # The rows are as wide as an observation, because NumPy adds whole arrays the fastest.
        self._observed_cards = np.zeros((count, OBSERVATION_SIZE), dtype=np.uint8)
        self._begin(np.arange(count))
        self._throw(np.full(count, KEEP_NOTHING), rng)

    def are_over(self) -> Flags:
        return np.asarray(self._states & OPEN_BOXES == 0)

    def observations(self) -> Indices:
        observations = OBSERVED_ROLLS.take(self._rolls, axis=0) + self._observed_cards
        observations[:, ROLLS_LEFT] = self._rolls_left
        observations[self.are_over(), :FIRST_BOX] = 0
        return observations.astype(np.int64)

    def values(self) -> Floats:
        values = points_to_come(self._solver, self._states, self._rolls, self._rolls_left)
        values[self.are_over()] = 0
        values += self._totals[:, None]
        return values

    def play(
        self, actions: Indices, is_legal: Flags, is_new: Flags, rng: np.random.Generator
    ) -> Floats:
        """Begin the new games, take the legal actions in the others, and give the rewards."""
        is_acting = is_legal & ~is_new
        is_holding = is_acting & (actions < HOLDS)
        filling = np.flatnonzero(is_acting & ~is_holding)

        rewards = np.zeros(len(actions))
        rewards[filling] = self._fill(filling, actions[filling] - HOLDS)
        self._begin(np.flatnonzero(is_new))
        self._rolls_left -= is_holding
        # After an illegal action all the dice are held, so that they stay as they are.
        holds = np.where(is_holding, actions, _HOLD_NONE)
        holds[~is_legal] = _HOLD_ALL
        self._throw(picked(KEEP_OF_HOLD, self._rolls, holds), rng)
        return rewards

    def _begin(self, games: Indices) -> None:
        self._states[games] = self._first_state
        self._totals[games] = self._first_total
        self._rolls_left[games] = REROLLS
        self._observed_cards[games] = 0

    def _fill(self, games: Indices, boxes: Indices) -> Indices:
        states, moves = self._states[games], picked(self._moves, games, boxes)
        played = self._solver.move_table.played(states, self._rolls[games], moves)
        self._states[games] = played.states
        self._totals[games] += played.gains
        self._rolls_left[games] = REROLLS
        self._observed_cards[games, FIRST_BOX + boxes] = POINTS.take(moves) + 1
        # With a threshold of 0, even an empty card has the upper bonus. The first box pays it.
        unpaid = np.where(states == self._first_state, self._first_total, 0)
        return played.gains + unpaid

    def _throw(self, keeps: Indices, rng: np.random.Generator) -> None:
        """Throw the dice that are not kept, and find what is then legal."""
        self._rolls = picked(rolls_thrown(), keeps, rng.integers(THROWS, size=len(keeps)))
        self._moves = self._solver.move_table.moves_by_box(self._states, self._rolls)
        self.masks = _HOLD_MASKS.take(self._rolls_left, axis=0)
        self.masks[:, HOLDS:] = self._moves != NO_MOVE
        self.masks[self.are_over()] = True
