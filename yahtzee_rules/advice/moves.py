"""The moves that end a turn: which of them a roll may make, and where each leads.

A move is a box and the points written in it, and is known by its place in `MOVES`. There are only
about half as many moves as rolls, so a move is valued once, and each roll then takes the best of
its own. Arrays of move values have one more row, `NO_MOVE`, which stands for "not allowed".

What is legal comes from `joker`. Any roll but five alike has the same moves on every card, less the
filled boxes. Five alike is asked about for each situation, when that is first met.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..category import BOXES, LOWER_BOXES, UPPER_BOXES, YAHTZEE, Category
from ..dice import FIVE_ALIKE, as_dice
from ..joker import decide, offers
from ..rules import Rules
from ..scoring import POSSIBLE_POINTS, YAHTZEE_POINTS
from .states import BIT, HOLDS_50, OPEN_BOXES, SITUATION, after_upper, bit_set_by, boxes_in
from .turn import (
    FIVE_ALIKE_ROWS,
    IS_FIVE_ALIKE,
    ROLL_FACES,
    ROLLS,
    Flags,
    Floats,
    Indices,
    Rolls,
    picked,
)

MOVES = [(box, points) for box in BOXES for points in sorted(POSSIBLE_POINTS[box])]
MOVE_NUMBER = {move: number for number, move in enumerate(MOVES)}
NO_MOVE = len(MOVES)
_UPPER = slice(0, sum(box.is_upper for box, _ in MOVES))
_LOWER = slice(_UPPER.stop, NO_MOVE)
# The box and the points of each move. Shape: (moves, 1).
_BITS = np.array([[BIT[box]] for box, _ in MOVES])
POINTS = np.array([[points] for _, points in MOVES])
_UPPER_POINTS = np.array([points if box.is_upper else 0 for box, points in MOVES])
# Whether each box is open, for each set of open boxes. Shape: (sets, boxes).
_IS_OPEN = (np.arange(OPEN_BOXES + 1)[:, None] & list(BIT.values())) != 0
# `NO_MOVE` is above every move, so the maximum with these closes the filled boxes.
_FILLED = np.where(_IS_OPEN, 0, NO_MOVE).astype(np.uint8)
# Smaller groups have fewer different offers each, but there are more of them to combine.
_BOX_GROUPS = (UPPER_BOXES[:3], UPPER_BOXES[3:], LOWER_BOXES)
_SITUATIONS = SITUATION + 1
_ANY_FIVE_ALIKE = next(iter(FIVE_ALIKE))


class Outcomes(NamedTuple):
    """What each move does in each state. Shape of each: (moves, states)."""

    following: Indices
    # The points, with any upper bonus that they earn.
    gains: Indices
    # Where the box is filled, the other two mean nothing.
    is_open: Flags


class AfterTurn(NamedTuple):
    """Games after a turn. Shape of each: (games,)."""

    states: Indices
    gains: Indices


class Jokers(NamedTuple):
    """What five alike may do, in each situation that has been asked about."""

    # The move in each box, or `NO_MOVE`. Shape: (situations, faces, boxes).
    legal_moves: NDArray[np.uint8]
    # The Yahtzee bonus, which is the same for every face. Shape: (situations,).
    bonuses: Indices
    was_asked: Flags


class _Group(NamedTuple):
    """A few boxes. Many rolls make the same offer in them, so each offer is weighed only once."""

    # The moves of each different offer. Shape: (boxes, offers).
    offers: Indices
    # Shape: (rolls,).
    offer_of_roll: Indices


def _group_of(boxes: tuple[Category, ...], roll_moves: Indices) -> _Group:
    in_these_boxes = roll_moves[:, [BOXES.index(box) for box in boxes]]
    different, offer_of_roll = np.unique(in_these_boxes, axis=0, return_inverse=True)
    return _Group(different.T.copy(), offer_of_roll.ravel())


class MoveTable:
    """The moves under one set of rules. Threads that race to fill it write the same values."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        # The moves of each roll on an empty card. Shape: (rolls, boxes).
        roll_moves = np.array([self._legal_moves({}, faces) for faces in ROLLS])
        self._roll_moves = roll_moves.astype(np.uint8)
        self._groups = [_group_of(boxes, roll_moves) for boxes in _BOX_GROUPS]
        self._bits_set = np.array([[bit_set_by(*move, rules)] for move in MOVES])
        shape = (_SITUATIONS, len(FIVE_ALIKE), len(BOXES))
        self._jokers = Jokers(
            legal_moves=np.full(shape, NO_MOVE, dtype=np.uint8),
            bonuses=np.zeros(_SITUATIONS, dtype=np.intp),
            was_asked=np.zeros(_SITUATIONS, dtype=bool),
        )

    def _legal_moves(self, filled: dict[Category, int], faces: tuple[int, ...]) -> list[int]:
        legal = offers(filled, as_dice(faces), self._rules)
        return [MOVE_NUMBER[box, legal[box]] if box in legal else NO_MOVE for box in BOXES]

    def outcomes(self, states: Indices) -> Outcomes:
        upper = after_upper(states, _BITS[_UPPER], POINTS[_UPPER])
        lower_states = (states & ~_BITS[_LOWER]) | self._bits_set[_LOWER]
        gains = np.repeat(POINTS, len(states), axis=1)
        gains[_UPPER] += np.where(upper.earns_bonus, self._rules.upper_bonus, 0)
        return Outcomes(np.concatenate([upper.states, lower_states]), gains, is_open(states))

    def moves_by_box(self, states: Indices, rolls: Rolls) -> NDArray[np.uint8]:
        """Each game's move in each box, or `NO_MOVE`. Shape: (games, boxes)."""
        moves = self._roll_moves.take(rolls, axis=0)
        np.maximum(moves, _FILLED.take(states & OPEN_BOXES, axis=0), out=moves)
        five_alike = np.flatnonzero(IS_FIVE_ALIKE.take(rolls))
        situations = self._asked_about(states[five_alike])
        faces = ROLL_FACES[rolls[five_alike], 0]
        moves[five_alike] = self._jokers.legal_moves[situations, faces - 1]
        return moves

    def played(self, states: Indices, rolls: Rolls, moves: Indices) -> AfterTurn:
        """What each game's own move does, with any bonus that it earns."""
        # A lower box changes the state just as an upper box does with no points.
        after = after_upper(states, _BITS.take(moves), _UPPER_POINTS.take(moves))
        gains = POINTS.take(moves) + np.where(after.earns_bonus, self._rules.upper_bonus, 0)
        gains += self.bonuses_of_rolls(states, rolls)
        return AfterTurn(after.states | self._bits_set.take(moves), gains)

    def bonuses_of_rolls(self, states: Indices, rolls: Rolls) -> Indices:
        """The Yahtzee bonus that each game's own roll earns. Shape: (games,)."""
        bonuses = np.zeros(len(states), dtype=np.intp)
        five_alike = np.flatnonzero(IS_FIVE_ALIKE.take(rolls))
        bonuses[five_alike] = self.bonuses(states[five_alike])
        return bonuses

    def bonuses(self, states: Indices) -> Indices:
        """The Yahtzee bonus that five alike earns. Shape: (states,)."""
        return self._jokers.bonuses[self._asked_about(states)]

    def best_of_each_roll(
        self, states: Indices, values: NDArray[Any], five_alike_values: NDArray[Any]
    ) -> NDArray[Any]:
        """The highest value among each roll's legal moves. Shape: (rolls, states).

        Both arrays of values have the shape (moves + 1, states). Five alike has its own, because
        its moves may earn a bonus. `states` may be one state that speaks for all the columns.
        """
        first, *others = (
            values.take(group.offers, axis=0).max(axis=0).take(group.offer_of_roll, axis=0)
            for group in self._groups
        )
        best: NDArray[Any] = first
        for other in others:
            np.maximum(best, other, out=best)
        # Shape: (states, faces, boxes).
        legal = self._jokers.legal_moves[self._asked_about(states)]
        if len(states) == 1:
            best[FIVE_ALIKE_ROWS] = five_alike_values[legal[0]].max(axis=1)
        else:
            # Each state's moves are looked up in its own column. Shape: (boxes, faces, states).
            by_box = picked(five_alike_values, legal.T, np.arange(len(states)))
            best[FIVE_ALIKE_ROWS] = by_box.max(axis=0)
        return best

    def roll_values(self, states: Indices, values: Floats) -> Floats:
        """The same for values in points, to which a Yahtzee bonus simply adds."""
        best = self.best_of_each_roll(states, values, values)
        best[FIVE_ALIKE_ROWS] += self.bonuses(states)
        return best

    def _asked_about(self, states: Indices) -> Indices:
        """The situation of each state, once what five alike may do in it is known."""
        situations = states & SITUATION
        was_asked = self._jokers.was_asked[situations]
        if not was_asked.all():
            for situation in set(situations[~was_asked].tolist()):
                self._ask_about(situation)
        return situations

    def _ask_about(self, situation: int) -> None:
        open_boxes = boxes_in(situation)
        filled = {box: 0 for box in BOXES if box not in open_boxes}
        if situation & HOLDS_50:
            filled[YAHTZEE] = YAHTZEE_POINTS
        for face, dice in enumerate(FIVE_ALIKE):
            self._jokers.legal_moves[situation, face] = self._legal_moves(filled, dice.faces)
        self._jokers.bonuses[situation] = decide(filled, _ANY_FIVE_ALIKE, self._rules).bonus
        self._jokers.was_asked[situation] = True

    def snapshot(self) -> Jokers:
        """A copy of the answers so far, for `take_in`."""
        # This is copied first, so that it claims nothing that another thread is still adding.
        was_asked = self._jokers.was_asked.copy()
        return Jokers(self._jokers.legal_moves.copy(), self._jokers.bonuses.copy(), was_asked)

    def take_in(self, known: Jokers) -> None:
        """Add answers that were found before, which spares asking again."""
        situations = np.flatnonzero(known.was_asked)
        self._jokers.legal_moves[situations] = known.legal_moves[situations]
        self._jokers.bonuses[situations] = known.bonuses[situations]
        self._jokers.was_asked[situations] = True


def is_open(states: Indices) -> Flags:
    """Whether each move's box is open. Shape: (moves, states)."""
    return np.asarray((states & _BITS) != 0)


def where_open(worth: Floats, is_move_open: Flags) -> Floats:
    """Each move's worth, or minus infinity if it is not open. Shape: (moves + 1, states)."""
    values = np.full((NO_MOVE + 1, is_move_open.shape[1]), -np.inf)
    np.copyto(values[:NO_MOVE], worth, where=is_move_open)
    return values
