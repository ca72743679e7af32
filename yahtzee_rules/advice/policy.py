"""The choices that a level makes, for every roll in many states at once.

`turn` finds only the highest value among a roll's keeps, and not which keep has it. Finding that
too would take a second array beside each one, and twice the steps. So a value is rounded to a whole
number, and the number of its choice is put in the bits below it. The highest of these *marked*
values then carries its choice with it.

Those bits count down, so among equally good choices the one with the lowest number wins. That is
the one that `advise` lists first, except that ending a turn early is here a keep of all five dice.
"""

from typing import NamedTuple

import numpy as np

from .levels import Level, values_at
from .moves import NO_MOVE
from .solver import Solver
from .throws import KEEP_NUMBER
from .turn import KEEPS, Floats, Indices, best_keeps, keep_values

# Values are rounded to this many steps a point, so that noise does not part equally good choices.
STEPS_PER_POINT = 2.0**28
_CHOICE_BITS = 9
_CHOICE_MASK = (1 << _CHOICE_BITS) - 1
# Minus infinity cannot be rounded. This stands in for it, and is below the value of any real move.
_NOT_ALLOWED = -1000
# The number of each choice, as a column. The keeps have an array for each size.
_KEEP_NUMBERS = [np.array([[KEEP_NUMBER[keep]] for keep in keeps]) for keeps in KEEPS]
_MOVE_NUMBERS = np.arange(NO_MOVE + 1)[:, None]


class Policy(NamedTuple):
    """The best marked values, which `choice_in` reads. Shape of each: (rolls, states)."""

    # By the rolls left, which are 1 or 2.
    keeps: dict[int, Indices]
    moves: Indices


def policy(solver: Solver, level: Level, states: Indices) -> Policy:
    """The level must be prepared for these states."""
    values = values_at(solver, level, states)
    marked = _marked(np.maximum(values, _NOT_ALLOWED), _MOVE_NUMBERS)
    moves = solver.move_table.best_of_each_roll(states, marked, marked)

    last_keeps = keep_values(solver.move_table.roll_values(states, values))
    with_one_roll_left = _best_marked(last_keeps)
    # This overwrites `last_keeps`, so it has to come after they are marked.
    second_rolls = best_keeps(last_keeps)
    with_two_rolls_left = _best_marked(keep_values(second_rolls))
    return Policy({1: with_one_roll_left, 2: with_two_rolls_left}, moves)


def _best_marked(by_size: list[Floats]) -> Indices:
    pairs = zip(by_size, _KEEP_NUMBERS, strict=True)
    return best_keeps([_marked(values, numbers) for values, numbers in pairs])


def in_steps(values: Floats) -> Indices:
    """The values as whole numbers, which are the same for choices that are equally good."""
    return (values * STEPS_PER_POINT + 0.5).astype(np.int64)


def _marked(values: Floats, choices: Indices) -> Indices:
    marked = in_steps(values)
    marked <<= _CHOICE_BITS
    marked += _CHOICE_MASK - choices
    return marked


def choice_in(marked: Indices) -> Indices:
    """The number of the keep or the move that each value was marked with."""
    return _CHOICE_MASK - (marked & _CHOICE_MASK)
