"""Keeping and throwing dice on the table."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, SupportsIndex, SupportsInt, TypeAlias

from .._support.arguments import mismatch
from .._support.numbers import is_boolean, whole_number
from .._support.text import quoted
from ..dice import DiceLike, Generator, InvalidDiceError, random_faces, read_faces
from .errors import InvalidKeepError, KeepTypeError

DICE_COUNT = 5
_ALL_POSITIONS = tuple(range(DICE_COUNT))
_POSITIONS = "different positions from 0 to 4, or five booleans"
_NO_ROLL_YET = "the turn has had no roll yet"

Hold: TypeAlias = Iterable[SupportsIndex] | Iterable[SupportsInt]


def throw(count: int, faces: DiceLike | None, rng: Generator | None) -> tuple[int, ...]:
    """`count` faces: the given ones, else from the generator."""
    if faces is None:
        return random_faces(count, rng)
    if rng is not None:
        raise InvalidDiceError("both faces and rng are given; the dice can come from only one")
    thrown = read_faces(faces, "faces")
    if len(thrown) != count:
        raise InvalidDiceError(
            f"expected the faces of the {count} dice thrown, but {quoted(faces)} has {len(thrown)}"
        )
    return thrown


def positions_of(
    faces: tuple[int, ...], table: tuple[int, ...], held: tuple[int, ...]
) -> tuple[int, ...]:
    """Where the faces lie on the table. Among equal faces, dice that were held come first."""
    if not faces:
        return ()
    if not table:
        raise InvalidKeepError(f"cannot keep {_spaced(faces)}: {_NO_ROLL_YET}")
    wanted, positions = list(faces), []
    for position in held + _ALL_POSITIONS:
        face = table[position]
        if face in wanted and position not in positions:
            wanted.remove(face)
            positions.append(position)
            if not wanted:
                positions.sort()
                return tuple(positions)
    raise InvalidKeepError(f"cannot keep {_spaced(faces)}: the dice show {_spaced(table)}")


def checked_positions(hold: Hold, table: tuple[int, ...]) -> tuple[int, ...]:
    """The positions in order, if each is that of a different die on the table; or a mask's."""
    if not isinstance(hold, Iterable):
        raise KeepTypeError(mismatch("hold", hold, _POSITIONS))
    # One item too many is enough to refuse, and the iterable may have no end.
    given: list[Any] = list(islice(hold, DICE_COUNT + 1))
    if _is_mask(given):
        given = [position for position, is_held in enumerate(given) if is_held]
    numbers = set(map(whole_number, given))
    positions = tuple(position for position in range(len(table)) if position in numbers)
    if len(positions) != len(given):
        why = f"expected {_POSITIONS}" if table else _NO_ROLL_YET
        raise InvalidKeepError(f"cannot hold {quoted(hold)}: {why}")
    return positions


def _is_mask(items: list[Any]) -> bool:
    """Five zeros and ones cannot be five different positions."""
    if len(items) != DICE_COUNT:
        return False
    return all(is_boolean(item) or whole_number(item) in (0, 1) for item in items)


def table_after(
    table: tuple[int, ...], held: tuple[int, ...], thrown: tuple[int, ...]
) -> tuple[int, ...]:
    """The held dice stay in their places, and those thrown fill the others."""
    faces = list(thrown)
    for position in held:
        faces.insert(position, table[position])
    return tuple(faces)


def _spaced(faces: tuple[int, ...]) -> str:
    return " ".join(map(str, faces))
