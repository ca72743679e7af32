"""The dice that can be kept, and the rolls that can be left."""

from functools import cache
from itertools import combinations
from typing import TypeAlias

from ._support.arguments import WrongTypeError
from ._support.numbers import number_up_to
from .errors import InvalidRollsError

Keep: TypeAlias = tuple[int, ...]
ROLLS_IN_A_TURN = 3


class RollsTypeError(InvalidRollsError, WrongTypeError):
    """The number of rolls left is no whole number."""


@cache
def keeps_of(faces: Keep) -> tuple[Keep, ...]:
    """Each different choice of dice to keep from sorted faces, from all of them down to none."""
    sizes = range(len(faces), -1, -1)
    return tuple(dict.fromkeys(keep for size in sizes for keep in combinations(faces, size)))


def with_face(keep: Keep, face: int) -> Keep:
    """The kept dice and one more, sorted."""
    return tuple(sorted((*keep, face)))


def check_rolls_left(rolls_left: object, most: int) -> int:
    """The number of rolls, if it is from 0 to `most`."""
    return number_up_to(most, "rolls_left", rolls_left, InvalidRollsError, RollsTypeError)
