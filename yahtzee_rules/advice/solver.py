"""The value of best play from any state, worked out backwards from the full card."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..category import BOXES, LOWER_BOXES, UPPER_BOXES, YAHTZEE
from ..dice import FIVE_ALIKE, as_dice
from ..joker import decide, offers
from ..rules import Rules
from ..scoring import POSSIBLE_POINTS, YAHTZEE_POINTS
from .states import (
    BIT,
    HOLDS_50,
    OPEN_BOXES,
    OPEN_COUNT,
    after_upper,
    boxes_in,
    lower_change,
    reachable,
    state_count,
)
from .turn import KEEPS, ROW, Floats, Indices, turn_value

Progress: TypeAlias = Callable[[int, int], object]

# Enough states to spread NumPy's cost per call, and few enough to stay in the processor's cache.
_BATCH = 256
SITUATION = OPEN_BOXES | HOLDS_50
# A move is a box and the points written in it. The row after the last stands for "not allowed".
MOVES = [(box, points) for box in BOXES for points in sorted(POSSIBLE_POINTS[box])]
MOVE_ROW = {move: row for row, move in enumerate(MOVES)}
NO_MOVE = len(MOVES)
_UPPER_MOVES = sum(box.is_upper for box, _ in MOVES)
_BITS = np.array([[BIT[box]] for box, _ in MOVES])
_POINTS = np.array([[points] for _, points in MOVES])
FIVE_ALIKE_ROWS = [ROW[dice.faces] for dice in FIVE_ALIKE]


class Solver:
    """The expected points still to come from each state under one set of rules.

    It has no lock, which a fork could leave held. Threads that race write the same values.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._values: Floats = np.full(state_count(rules), np.nan)
        self._values[::HOLDS_50] = 0  # the states with no open box
        lower_moves = MOVES[_UPPER_MOVES:]
        self._changes = np.array([[lower_change(box, p, rules)] for box, p in lower_moves])
        # Any roll but five alike scores the same on every card, so the empty card speaks for all.
        on_empty_card = [offers({}, as_dice(faces), rules) for faces in KEEPS[5]]
        self.roll_moves = np.array([[MOVE_ROW[move] for move in o.items()] for o in on_empty_card])
        self._groups = []
        # Many rolls offer the same moves in a group of boxes, so each offer is weighed only once.
        for boxes in (UPPER_BOXES[:3], UPPER_BOXES[3:], LOWER_BOXES):
            rows = [[MOVE_ROW[box, offer[box]] for box in boxes] for offer in on_empty_card]
            different, of_roll = np.unique(rows, axis=0, return_inverse=True)
            self._groups.append((different.T.copy(), of_roll.ravel()))
        # The moves of five alike, by situation, face and box; filled in as they are needed.
        self.joker_moves = np.full((SITUATION + 1, 6, len(BOXES)), NO_MOVE, dtype=np.uint8)
        self.bonuses = np.zeros((SITUATION + 1, 6), dtype=np.intp)
        self._was_asked = np.zeros(SITUATION + 1, dtype=bool)

    def value(self, state: int, progress: Progress | None = None) -> float:
        """The state's value. All that it can reach is solved first, unless it already is."""
        if np.isnan(self._values[state]):
            self._solve(state, progress)
        return float(self._values[state])

    def _solve(self, start: int, progress: Progress | None) -> None:
        states = reachable(start, self.rules)
        states = states[np.isnan(self._values[states])]
        self.ask_about_five_alike(states)
        open_counts, done = OPEN_COUNT[states & OPEN_BOXES], 0
        for count in range(1, len(BOXES) + 1):
            level = states[open_counts == count]
            for at in range(0, len(level), _BATCH):
                batch = level[at : at + _BATCH]
                if np.isnan(self._values[batch]).any():
                    self._values[batch] = turn_value(self.roll_values(batch))
                done += len(batch)
                if progress:
                    progress(done, len(states))

    def ask_about_five_alike(self, states: Indices) -> None:
        all_open_bits = np.unique(states & SITUATION)
        for bits in all_open_bits[~self._was_asked[all_open_bits]].tolist():
            filled = dict.fromkeys(boxes_in(~bits), 0)
            filled |= {YAHTZEE: YAHTZEE_POINTS} if bits & HOLDS_50 else {}
            for face, dice in enumerate(FIVE_ALIKE):
                moves = [MOVE_ROW[move] for move in offers(filled, dice, self.rules).items()]
                self.joker_moves[bits, face, : len(moves)] = moves
                self.bonuses[bits, face] = decide(filled, dice, self.rules).bonus
            self._was_asked[bits] = True

    def transitions(self, states: Indices) -> tuple[Indices, Indices, NDArray[np.bool_]]:
        """For each move and state: the next state, the points with any upper bonus, and if open."""
        upper, lower = slice(_UPPER_MOVES), slice(_UPPER_MOVES, NO_MOVE)
        following, earned = after_upper(states, _BITS[upper], _POINTS[upper])
        gains = np.repeat(_POINTS, len(states), axis=1)
        gains[upper] += earned * self.rules.upper_bonus
        following = np.concatenate([following, states & ~_BITS[lower] | self._changes])
        return following, gains, states & _BITS != 0

    def move_values(self, states: Indices) -> Floats:
        """Each move's points, upper bonus and future; minus infinity where its box is filled."""
        following, gains, is_open = self.transitions(states)
        values = np.full((NO_MOVE + 1, len(states)), -np.inf)
        np.add(self._values.take(following), gains, out=values[:NO_MOVE], where=is_open)
        return values

    def best_moves(self, moves: NDArray[Any]) -> NDArray[Any]:
        """For each roll but five alike, the highest value among its moves."""
        best, *others = (
            moves.take(rows, axis=0).max(axis=0).take(of_roll, axis=0)
            for rows, of_roll in self._groups
        )
        for other in others:
            np.maximum(best, other, out=best)
        return np.asarray(best)

    def best_for_five_alike(self, moves: NDArray[Any], states: Indices) -> NDArray[Any]:
        """The same for each face of five alike, with no Yahtzee bonus."""
        legal = moves[self.joker_moves[states & SITUATION].T, np.arange(len(states))]
        return np.asarray(legal.max(axis=0))

    def roll_values(self, states: Indices, moves: Floats | None = None) -> Floats:
        """What each roll is worth in its best box. The states that follow must be solved."""
        moves = self.move_values(states) if moves is None else moves
        best, bonuses = self.best_moves(moves), self.bonuses[states & SITUATION].T
        best[FIVE_ALIKE_ROWS] = self.best_for_five_alike(moves, states) + bonuses
        return best


solver_for = lru_cache(maxsize=4)(Solver)
