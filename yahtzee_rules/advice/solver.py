"""The value of best play from any state, worked out backwards from the full card."""

import threading
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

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
_SITUATION = OPEN_BOXES | HOLDS_50
# A move is a box and the points written in it. The row after the last stands for "not allowed".
_MOVES = [(box, points) for box in BOXES for points in sorted(POSSIBLE_POINTS[box])]
_MOVE_ROW = {move: row for row, move in enumerate(_MOVES)}
_NO_MOVE = len(_MOVES)
_UPPER_MOVES = sum(box.is_upper for box, _ in _MOVES)
_BITS = np.array([[BIT[box]] for box, _ in _MOVES])
_POINTS = np.array([[points] for _, points in _MOVES])
_FIVE_ALIKE_ROWS = [ROW[dice.faces] for dice in FIVE_ALIKE]


class Solver:
    """The expected points still to come from each state under one set of rules."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._lock = threading.RLock()
        self._values: Floats = np.full(state_count(rules), np.nan)
        self._values[::HOLDS_50] = 0  # the states with no open box
        lower_moves = _MOVES[_UPPER_MOVES:]
        self._changes = np.array([[lower_change(box, p, rules)] for box, p in lower_moves])
        # Any roll but five alike scores the same on every card, so the empty card speaks for all.
        on_empty_card = [offers({}, as_dice(faces), rules) for faces in KEEPS[5]]
        self._groups = []
        # Many rolls offer the same moves in a group of boxes, so each offer is weighed only once.
        for boxes in (UPPER_BOXES[:3], UPPER_BOXES[3:], LOWER_BOXES):
            rows = [[_MOVE_ROW[box, offer[box]] for box in boxes] for offer in on_empty_card]
            different, of_roll = np.unique(rows, axis=0, return_inverse=True)
            self._groups.append((different.T.copy(), of_roll.ravel()))
        # The moves of five alike, by situation, face and box; filled in as they are needed.
        self._joker_moves = np.full((_SITUATION + 1, 6, len(BOXES)), _NO_MOVE, dtype=np.uint8)
        self._bonuses = np.zeros((_SITUATION + 1, 6))
        self._was_asked = np.zeros(_SITUATION + 1, dtype=bool)

    def value(self, state: int, progress: Progress | None = None) -> float:
        """The state's value. All that it can reach is solved first, unless it already is."""
        if np.isnan(self._values[state]):
            with self._lock:
                self._solve(state, progress)
        return float(self._values[state])

    def _solve(self, start: int, progress: Progress | None) -> None:
        states = reachable(start, self._rules)
        states = states[np.isnan(self._values[states])]
        self._ask_about_five_alike(np.unique(states & _SITUATION))
        open_counts, done = OPEN_COUNT[states & OPEN_BOXES], 0
        for count in range(1, len(BOXES) + 1):
            level = states[open_counts == count]
            for at in range(0, len(level), _BATCH):
                batch = level[at : at + _BATCH]
                self._values[batch] = turn_value(self.roll_values(batch))
                done += len(batch)
                if progress:
                    progress(done, len(states))

    def _ask_about_five_alike(self, all_open_bits: Indices) -> None:
        for bits in all_open_bits[~self._was_asked[all_open_bits]].tolist():
            filled = dict.fromkeys(boxes_in(~bits), 0)
            filled |= {YAHTZEE: YAHTZEE_POINTS} if bits & HOLDS_50 else {}
            for face, dice in enumerate(FIVE_ALIKE):
                moves = [_MOVE_ROW[move] for move in offers(filled, dice, self._rules).items()]
                self._joker_moves[bits, face, : len(moves)] = moves
                self._bonuses[bits, face] = decide(filled, dice, self._rules).bonus
            self._was_asked[bits] = True

    def _move_values(self, states: Indices) -> Floats:
        """Each move's points, upper bonus and future; minus infinity where its box is filled."""
        upper, lower = slice(_UPPER_MOVES), slice(_UPPER_MOVES, _NO_MOVE)
        values = np.empty((_NO_MOVE + 1, len(states)))
        following, earned = after_upper(states, _BITS[upper], _POINTS[upper])
        values[upper] = self._values[following] + earned * self._rules.upper_bonus
        values[lower] = self._values[states & ~_BITS[lower] | self._changes]
        values[:_NO_MOVE] += _POINTS
        values[:_NO_MOVE][states & _BITS == 0] = values[_NO_MOVE] = -np.inf
        return values

    def roll_values(self, states: Indices) -> Floats:
        """What each roll is worth in its best box. The states that follow must be solved."""
        moves = self._move_values(states)
        first, *others = (
            moves.take(rows, axis=0).max(axis=0).take(of_roll, axis=0)
            for rows, of_roll in self._groups
        )
        best: Floats = first
        for other in others:
            np.maximum(best, other, out=best)
        open_bits = states & _SITUATION
        five_alike = moves[self._joker_moves[open_bits].T, np.arange(len(states))].max(axis=0)
        best[_FIVE_ALIKE_ROWS] = five_alike + self._bonuses[open_bits].T
        return best
