"""What a throw makes of a keep, as tables that are built when first needed.

Here all 462 keeps are in one list, so that a choice of keep is one number. Rolls have the rows that
`turn` gives them.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._keeps import keeps_of, with_face
from ..dice import FACES
from .turn import DICE, KEEPS, ROLLS, ROW, Floats, Indices, keep_values

# Keeps of more dice come first, as `advise` lists equally good ones.
ALL_KEEPS = [keep for keeps in reversed(KEEPS) for keep in sorted(keeps)]
KEEP_NUMBER = {keep: number for number, keep in enumerate(ALL_KEEPS)}
KEEP_NOTHING = KEEP_NUMBER[()]
# A throw is one number, whose digits in base 6 are five faces.
THROWS: int = len(FACES) ** DICE
_MOST_KEEPS_OF_A_ROLL = 2**DICE


@cache
def rolls_thrown() -> NDArray[np.uint8]:
    """The roll that each throw makes of each keep. Shape: (keeps, throws).

    The faces of a throw are added one by one, and those that come after the fifth die are not used.
    """
    # Each keep with one more die. Five dice stay as they are. Shape: (keeps, faces).
    grown = np.empty((len(ALL_KEEPS), len(FACES)), dtype=np.int16)
    for number, keep in enumerate(ALL_KEEPS):
        if len(keep) == DICE:
            grown[number] = number
        else:
            grown[number] = [KEEP_NUMBER[with_face(keep, face)] for face in FACES]
    # Each die gives six times the columns: one for each order of the faces so far.
    reached = np.arange(len(ALL_KEEPS), dtype=np.int16)[:, None]
    for _ in range(DICE - 1):
        reached = grown.take(reached, axis=0).reshape(len(ALL_KEEPS), -1)
    rows = np.array([ROW[keep] for keep in ALL_KEEPS], dtype=np.uint8)
    # The last die is added along with the step from a keep's number to a roll's row.
    return rows[grown].take(reached, axis=0).reshape(len(ALL_KEEPS), THROWS)


@cache
def roll_chances() -> Floats:
    """The chance of each roll after each keep. Shape: (keeps, rolls)."""
    # A roll's chance is what a keep is worth if that roll is worth 1 and all others nothing.
    by_size = keep_values(np.eye(len(ROLLS)))
    return np.array([by_size[len(keep)][ROW[keep]] for keep in ALL_KEEPS])


class _PossibleRolls(NamedTuple):
    """The 4% of `roll_chances` that is not 0, keep after keep."""

    rolls: Indices
    chances: Floats
    # Where the rolls of each keep begin. Shape: (keeps,).
    starts: Indices


@cache
def _possible_rolls() -> _PossibleRolls:
    keeps, rolls = np.nonzero(roll_chances())
    starts = np.searchsorted(keeps, np.arange(len(ALL_KEEPS)))
    return _PossibleRolls(rolls.copy(), roll_chances()[keeps, rolls], starts)


def after_a_throw(roll_values: Floats) -> Floats:
    """What each keep is worth to one card, given what each roll is worth. Shape: (keeps,)."""
    rolls, chances, starts = _possible_rolls()
    return np.add.reduceat(roll_values.take(rolls) * chances, starts)


@cache
def keeps_by_roll() -> Indices:
    """The keeps of each roll, repeated to fill its column. Shape: (32, rolls)."""
    table = np.empty((_MOST_KEEPS_OF_A_ROLL, len(ROLLS)), dtype=np.intp)
    for column, roll in enumerate(ROLLS):
        numbers = [KEEP_NUMBER[keep] for keep in keeps_of(roll)]
        table[:, column] = np.resize(numbers, _MOST_KEEPS_OF_A_ROLL)
    return table
