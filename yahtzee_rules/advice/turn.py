"""The rolling part of a turn, for many cards at once.

Given what each final roll is worth to a card, this finds what each keep, each earlier roll and the
whole turn are worth. The worth may be points or a chance.

Every array has a row for each keep of one size, in the order of `KEEPS`, and a column for each
card. A roll is a keep of five dice. Each step then copies, adds or compares whole rows, which lie
together in memory. Averaging over a throw and choosing a keep both go one die at a time, because
that takes far fewer steps than all five dice at once.
"""

from itertools import combinations_with_replacement
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._keeps import Keep, with_face
from ..dice import FACES, FIVE_ALIKE

Floats: TypeAlias = NDArray[np.floating[Any]]
Indices: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]
# Each roll is given by its row.
Rolls: TypeAlias = NDArray[np.uint8]

DICE = 5

# The keeps of each size. Those with the most different faces come first, as `best_keeps` needs.
KEEPS = [
    sorted(combinations_with_replacement(FACES, size), key=lambda keep: -len(set(keep)))
    for size in range(DICE + 1)
]
ROLLS = KEEPS[DICE]
# Each keep's row among the keeps of its size.
ROW = {keep: row for keeps in KEEPS for row, keep in enumerate(keeps)}
FIVE_ALIKE_ROWS = [ROW[dice.faces] for dice in FIVE_ALIKE]
IS_FIVE_ALIKE = np.array([row in FIVE_ALIKE_ROWS for row in range(len(ROLLS))])
# Shape: (rolls, dice).
ROLL_FACES = np.array(ROLLS)


def picked(table: NDArray[Any], rows: NDArray[Any], columns: NDArray[Any]) -> NDArray[Any]:
    """The same as `table[rows, columns]`, in about half the time."""
    places = np.multiply(rows, table.shape[1], dtype=np.intp, order="C")
    places += columns
    return np.asarray(table.take(places))


def _with_one_more(keeps: list[Keep]) -> Indices:
    """The row of each keep with one more die. Shape: (faces, keeps)."""
    return np.array([[ROW[with_face(keep, face)] for keep in keeps] for face in FACES])


def _with_one_fewer(keeps: list[Keep]) -> list[Indices]:
    """The rows that dropping one die leads to.

    A keep has a way to drop a die for each of its different faces. Array n holds the nth way, and
    ends at the last keep that has so many.
    """
    ways = []
    for keep in keeps:
        rows = {ROW[keep[:die] + keep[die + 1 :]] for die in range(len(keep))}
        ways.append(sorted(rows))
    most_ways = len(ways[0])
    return [np.array([rows[n] for rows in ways if n < len(rows)]) for n in range(most_ways)]


_ONE_MORE = [_with_one_more(keeps) for keeps in KEEPS[:DICE]]
_ONE_FEWER = [_with_one_fewer(keeps) for keeps in KEEPS]


def keep_values(roll_values: Floats) -> list[Floats]:
    """For each size from 0 to 5, what each keep is worth if the other dice are thrown.

    A keep is worth the average of the six keeps that have one more die.
    """
    by_size = [roll_values]
    for rows_by_face in reversed(_ONE_MORE):
        larger = by_size[0]
        average = larger.take(rows_by_face[0], axis=0)
        for rows in rows_by_face[1:]:
            average += larger.take(rows, axis=0)
        average *= 1 / len(FACES)
        by_size.insert(0, average)
    return by_size


def best_keeps(by_size: list[NDArray[Any]]) -> NDArray[Any]:
    """For each roll, the highest value among its keeps. It overwrites the arrays that it is given.

    The best within a keep is the keep itself, or the best within one that has a die fewer.
    """
    for size in range(1, DICE + 1):
        for rows in _ONE_FEWER[size]:
            best = by_size[size][: len(rows)]
            np.maximum(best, by_size[size - 1].take(rows, axis=0), out=best)
    return by_size[DICE]


def turn_values(last_rolls: Floats) -> Floats:
    """What a whole turn is worth. Shape: (cards,). It overwrites `last_rolls`."""
    second_rolls = best_keeps(keep_values(last_rolls))
    first_rolls = best_keeps(keep_values(second_rolls))
    keeping_nothing: Floats = keep_values(first_rolls)[0][0]
    return keeping_nothing
