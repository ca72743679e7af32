"""Keeping and throwing dice on the table."""

import random
from collections.abc import Iterable
from itertools import islice
from typing import Any, Protocol, SupportsIndex, SupportsInt, TypeAlias

from .._support.arguments import mismatch
from .._support.numbers import is_boolean, whole_number
from .._support.text import quoted
from ..dice import FACES, DiceLike, DiceTypeError, read_faces
from ..errors import InvalidDiceError
from .errors import InvalidKeepError, KeepTypeError

# It has no state, so it is safe across threads and forks, and `random.seed` cannot reach it.
_OWN_GENERATOR = random.SystemRandom()
_POSITIONS = "different positions from 0 to 4, or five booleans"


class NumPyGenerator(Protocol):
    @property
    def bit_generator(self) -> Any: ...
    @property
    def integers(self) -> Any: ...


Generator: TypeAlias = random.Random | NumPyGenerator
Hold: TypeAlias = Iterable[SupportsIndex] | Iterable[SupportsInt]


def throw(count: int, faces: DiceLike | None, rng: Generator | None) -> tuple[int, ...]:
    """`count` faces: the given ones, else from the generator."""
    if faces is None:
        if rng is None:
            rng = _OWN_GENERATOR
        elif not isinstance(rng, random.Random):
            if hasattr(rng, "bit_generator"):
                return tuple(rng.integers(1, 7, size=count).tolist())
            raise DiceTypeError(mismatch("rng", rng, "a random.Random or a NumPy Generator"))
        return tuple(rng.choices(FACES, k=count))
    if rng is not None:
        raise InvalidDiceError("both faces and rng are given; the dice can come from only one")
    thrown = read_faces(faces, "faces")
    if len(thrown) != count:
        raise InvalidDiceError(
            f"expected the faces of the {count} dice thrown, but {quoted(faces)} has {len(thrown)}"
        )
    return thrown


def positions_of(keep: DiceLike, table: tuple[int, ...], held: tuple[int, ...]) -> tuple[int, ...]:
    """Where the faces lie on the table. Among equal faces, dice that were held stay held."""
    faces = read_faces(keep, "keep")
    if not faces:
        return ()
    wanted, positions = list(faces), []
    for position in (*held, *range(len(table))):
        if table[position] in wanted and position not in positions:
            wanted.remove(table[position])
            positions.append(position)
    if wanted:
        shown = f"the dice show {_spaced(table)}" if table else "the turn has had no roll yet"
        raise InvalidKeepError(f"cannot keep {_spaced(faces)}: {shown}")
    return tuple(sorted(positions))


def checked_positions(hold: Hold, table: tuple[int, ...]) -> tuple[int, ...]:
    """The positions in order, if each is that of a different die on the table; or a mask's."""
    if not isinstance(hold, Iterable):
        raise KeepTypeError(mismatch("hold", hold, _POSITIONS))
    given: list[Any] = list(islice(hold, 6))
    # Five zeros and ones cannot be five different positions.
    if len(given) == 5 and all(is_boolean(x) or whole_number(x) in (0, 1) for x in given):
        given = [position for position, is_held in enumerate(given) if is_held]
    numbers = set(map(whole_number, given))
    positions = tuple(position for position in range(len(table)) if position in numbers)
    if len(positions) != len(given):
        why = f"expected {_POSITIONS}" if table else "the turn has had no roll yet"
        raise InvalidKeepError(f"cannot hold {quoted(hold)}: {why}")
    return positions


def _spaced(faces: tuple[int, ...]) -> str:
    return " ".join(map(str, faces))
