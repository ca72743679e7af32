"""The choices of the play for the best mean, for many states at once.

A value is rounded, and its choice is put in the bits below it. Taking the highest then finds the
choice too, and options that are equally good go by the order in which `advise` lists them.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..dice import FACES
from ..keeps import keeps_of, with_face
from .solver import FIVE_ALIKE_ROWS, NO_MOVE, Solver
from .turn import KEEPS, ROW, Floats, Indices, best_keeps, keep_values

FINENESS = 2.0**28
_CHOICE_BITS = 9
_CHOICE = (1 << _CHOICE_BITS) - 1
# Every keep in one list, with more dice first.
ALL_KEEPS = [keep for keeps in reversed(KEEPS) for keep in sorted(keeps)]
KEEP_INDEX = {keep: index for index, keep in enumerate(ALL_KEEPS)}
_INDICES = [np.array([[KEEP_INDEX[keep]] for keep in keeps]) for keeps in KEEPS]
_MOVE_INDICES = np.arange(NO_MOVE + 1)[:, None]


class Policy(NamedTuple):
    """For each roll and state: the keep with two rolls left, the keep with one, and the move."""

    first: Indices
    second: Indices
    move: Indices


def policy(solver: Solver, states: Indices) -> Policy:
    """The states that follow must be solved."""
    moves = solver.move_values(states)
    marked = _marked(np.maximum(moves, -1), _MOVE_INDICES)
    best = solver.best_moves(marked)
    best[FIVE_ALIKE_ROWS] = solver.best_for_five_alike(marked, states)
    last = keep_values(solver.roll_values(states, moves))
    second = best_keeps(list(map(_marked, last, _INDICES)))
    first = best_keeps(list(map(_marked, keep_values(best_keeps(last)), _INDICES)))
    return Policy(first, second, best)


def _marked(values: Floats, choices: Indices) -> Indices:
    marked = (values * FINENESS + 0.5).astype(np.int64)
    marked <<= _CHOICE_BITS
    marked += _CHOICE - choices
    return marked


def choice(marked: Indices) -> Indices:
    return _CHOICE - (marked & _CHOICE)


@cache
def throws() -> NDArray[np.uint8]:
    """For each keep, the roll that each of the 7,776 throws of five dice makes of it."""
    grown = [
        [KEEP_INDEX.get(with_face(k, face), KEEP_INDEX[k]) for face in FACES] for k in ALL_KEEPS
    ]
    one_more = np.array(grown, dtype=np.int16)
    reached: NDArray[Any] = np.arange(len(ALL_KEEPS))[:, None]
    for _ in range(5):
        reached = one_more[reached].reshape(len(ALL_KEEPS), -1)
    return np.take([ROW[keep] for keep in ALL_KEEPS], reached).astype(np.uint8)


@cache
def throw_chances() -> NDArray[Any]:
    """The chance of each roll, for each keep."""
    by_size = keep_values(np.eye(len(KEEPS[5])))
    return np.array([by_size[len(keep)][ROW[keep]] for keep in ALL_KEEPS])


@cache
def _possible_throws() -> tuple[Indices, Floats, Indices]:
    keeps, rolls = np.nonzero(throw_chances())
    return rolls.copy(), throw_chances()[keeps, rolls], np.unique(keeps, return_index=True)[1]


def after_a_throw(roll_values: Floats) -> Floats:
    """What each keep is worth to one card. Only 4% of `throw_chances` is not 0."""
    rolls, chances, starts = _possible_throws()
    return np.add.reduceat(roll_values.take(rolls) * chances, starts)


@cache
def keeps_by_roll() -> Indices:
    """Each roll's keeps, repeated to fill a column."""
    return np.array(
        [np.resize([KEEP_INDEX[k] for k in keeps_of(r)], 32) for r in KEEPS[5]]
    ).T.copy()
