"""The dice that can be kept, and the rolls that can be left, for the odds and the advice."""

from functools import cache
from itertools import combinations
from typing import TypeAlias

from .errors import InvalidRollsError
from .text import quoted
from .values import whole_number

Keep: TypeAlias = tuple[int, ...]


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
    rolls = whole_number(rolls_left)
    if rolls is None or not 0 <= rolls <= most:
        raise InvalidRollsError(
            f"rolls_left is {quoted(rolls_left)}; expected a whole number from 0 to {most}"
        )
    return rolls
