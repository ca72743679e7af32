"""The rolling part of a turn, for many cards at once.

An array has a row for each roll or keep and a column for each card. Averaging over a throw and
choosing a keep both go one die at a time, which takes far fewer steps than all five at once.
"""

from itertools import combinations_with_replacement
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..dice import FACES
from ..keeps import with_face

Floats: TypeAlias = NDArray[np.floating[Any]]
Indices: TypeAlias = NDArray[np.intp]

# The keeps of each size, those with the most different faces first.
KEEPS = [
    sorted(combinations_with_replacement(FACES, size), key=lambda keep: -len(set(keep)))
    for size in range(6)
]
ROW = {keep: row for keeps in KEEPS for row, keep in enumerate(keeps)}


def _one_more(size: int) -> Indices:
    return np.array([[ROW[with_face(keep, face)] for keep in KEEPS[size]] for face in FACES])


def _one_fewer(size: int) -> list[Indices]:
    """For each n, the row left by dropping the nth different face, of the keeps that have one."""
    choices = [sorted({ROW[k[:at] + k[at + 1 :]] for at in range(size)}) for k in KEEPS[size]]
    return [np.array([rows[n] for rows in choices if n < len(rows)]) for n in range(size)]


_ONE_MORE = [_one_more(size) for size in range(5)]
_ONE_FEWER = [_one_fewer(size) for size in range(6)]


def keep_values(roll_values: Floats) -> list[Floats]:
    """For each size from 0 to 5, what each keep is worth if the other dice are thrown."""
    values = [roll_values]
    for rows in reversed(_ONE_MORE):
        total = values[0].take(rows[0], axis=0)
        for face_rows in rows[1:]:
            total += values[0].take(face_rows, axis=0)
        total *= 1 / 6
        values.insert(0, total)
    return values


def with_a_reroll(roll_values: Floats) -> Floats:
    """What each roll is worth with one more roll in hand. It overwrites `roll_values`."""
    return best_keeps(keep_values(roll_values))


def best_keeps(values: list[NDArray[Any]]) -> NDArray[Any]:
    """For each roll, the highest value among its keeps. It overwrites `values`."""
    for size in range(1, 6):
        for rows in _ONE_FEWER[size]:
            best = values[size][: len(rows)]
            np.maximum(best, values[size - 1].take(rows, axis=0), out=best)
    return values[5]


def turn_value(roll_values: Floats) -> Floats:
    """What a turn of three rolls is worth, given what each final roll is worth."""
    value: Floats = keep_values(with_a_reroll(with_a_reroll(roll_values)))[0][0]
    return value
