"""Five dice, and the ways that people write them."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import total_ordering
from itertools import combinations_with_replacement, islice
from math import floor
from typing import Any, ClassVar, Protocol, SupportsIndex, TypeAlias, final

from ._support.arguments import WrongTypeError, mismatch
from ._support.fields import JsonField
from ._support.numbers import whole_number
from ._support.text import quoted
from .errors import YahtzeeError

FACES = (1, 2, 3, 4, 5, 6)
DiceLike: TypeAlias = Iterable[SupportsIndex] | str
# It has no state, so it is safe across threads and forks, and `random.seed` cannot reach it.
_OWN_GENERATOR = random.SystemRandom()


class NumPyGenerator(Protocol):
    @property
    def bit_generator(self) -> Any: ...
    @property
    def integers(self) -> Any: ...


Generator: TypeAlias = random.Random | NumPyGenerator


class InvalidDiceError(YahtzeeError):
    """The value is not five faces from 1 to 6."""


class DiceTypeError(InvalidDiceError, WrongTypeError):
    """What was given as dice, or as their source, has the wrong type."""


@final
@total_ordering
class Dice(JsonField):
    """Five faces, order ignored.

    >>> Dice([6, 4, 4, 5, 4]) == Dice("44456") == Dice("4 4 4 5 6")
    True
    """

    # Only 252 instances ever exist, so the inherited equality and hash, by identity, are right.
    __slots__ = ("_faces",)
    _faces: tuple[int, ...]
    _json_schema: ClassVar[dict[str, Any]] = {
        "title": "Dice",
        "type": "array",
        "items": {"type": "integer", "minimum": 1, "maximum": 6},
        "minItems": 5,
        "maxItems": 5,
    }

    def __new__(cls, faces: DiceLike) -> "Dice":
        return as_dice(faces)

    @classmethod
    def roll(cls, rng: Generator | None = None) -> "Dice":
        """Five random dice, from a `random.Random`, a NumPy `Generator` or a private generator."""
        return as_dice(random_faces(5, rng))

    @property
    def faces(self) -> tuple[int, ...]:
        """The five faces, lowest first."""
        return self._faces

    @property
    def counts(self) -> Counter[int]:
        """How many dice show each face that is there, as a fresh `Counter`."""
        return Counter(self._faces)

    def __iter__(self) -> Iterator[int]:
        return iter(self._faces)

    def __len__(self) -> int:
        return len(self._faces)

    def __lt__(self, other: "Dice") -> bool:
        return self._faces < other._faces if isinstance(other, Dice) else NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        return Dice, (self._faces,)

    def _json_form(self) -> list[int]:
        return list(self._faces)

    def __repr__(self) -> str:
        return f"Dice('{self}')"

    def __str__(self) -> str:
        return "".join(map(str, self._faces))


def _create(faces: tuple[int, ...]) -> Dice:
    dice = object.__new__(Dice)
    dice._faces = faces
    return dice


# Starts with the sorted rolls, and learns each of the other orders (7,776 in all) on first sight.
_BY_FACES: dict[tuple[int, ...], Dice] = {
    faces: _create(faces) for faces in combinations_with_replacement(FACES, 5)
}
ALL_DICE = tuple(_BY_FACES.values())
FIVE_ALIKE = {_BY_FACES[(face,) * 5]: face for face in FACES}


def as_dice(value: Any) -> Dice:
    """What `Dice(value)` does, without the cost of calling a class."""
    if type(value) is list or type(value) is tuple:
        try:
            a, b, c, d, e = value
            # True and 2.0 equal 1 and 2, so they would be found in the table too.
            if type(a) is type(b) is type(c) is type(d) is type(e) is int:
                return _BY_FACES[a, b, c, d, e]
        except (ValueError, KeyError):
            pass
    elif type(value) is Dice:
        return value
    faces = read_faces(value)
    if len(faces) != 5:
        raise InvalidDiceError(f"expected 5 dice, but {quoted(value)} has {len(faces)}")
    return _BY_FACES.setdefault(faces, _BY_FACES[tuple(sorted(faces))])


def random_faces(count: int, rng: Generator | None) -> tuple[int, ...]:
    if rng is None:
        rng = _OWN_GENERATOR
    if type(rng) is random.Random or type(rng) is random.SystemRandom:
        # These are the faces that `choices` gives, but sooner, and Python promises to keep them.
        return tuple([FACES[floor(rng.random() * 6)] for _ in range(count)])
    if isinstance(rng, random.Random):
        # A subclass may have its own way to choose, as Hypothesis's has.
        return tuple(rng.choices(FACES, k=count))
    if hasattr(rng, "bit_generator"):
        return tuple(rng.integers(1, 7, size=count).tolist())
    raise DiceTypeError(mismatch("rng", rng, "a random.Random or a NumPy Generator"))


def read_faces(value: Any, name: str = "dice") -> tuple[int, ...]:
    """Up to five faces, in the order given, from text or from an iterable of integers."""
    if type(value) in (list, tuple) and len(value) <= 5:
        for item in value:
            if type(item) is not int or not 1 <= item <= 6:
                break
        else:
            return tuple(value)
    if isinstance(value, Mapping):
        raise _not_dice(name, value)
    try:
        items = list(islice(_split(value) if isinstance(value, str) else value, 6))
    except TypeError:
        raise _not_dice(name, value) from None
    if len(items) > 5:
        raise InvalidDiceError(f"there are only 5 dice, but {quoted(value)} has more")
    faces = []
    for item in items:
        face = whole_number(item)
        if face is None or face not in FACES:
            is_wrong_type = face is None and not isinstance(value, str)
            error = DiceTypeError if is_wrong_type else InvalidDiceError
            raise error(
                f"{quoted(item)} in {quoted(value)} is not a face; "
                "expected a whole number from 1 to 6"
            )
        faces.append(face)
    return tuple(faces)


def _not_dice(name: str, value: object) -> DiceTypeError:
    return DiceTypeError(mismatch(name, value, "faces such as [4, 4, 4, 5, 6] or '44456'"))


_WRITTEN_FACES = {char: face for face in FACES for char in (str(face), "⚀⚁⚂⚃⚄⚅"[face - 1])}


def _split(text: str) -> list[object]:
    """The faces in the text; whatever is no face stays text, for the error to name."""
    text = re.sub(r"\[(\d)\]", r" \1 ", text.replace("\ufe0f", "").replace("\ufe0e", "")).strip()
    if text[:1] + text[-1:] in ("[]", "()", "{}"):
        text = text[1:-1]
    # A hyphen with a space before it and none after is a minus sign.
    words = re.split(r" ?, ?| - | |(?<=\S)-", " ".join(text.split()))
    chars = words[0] if len(words) == 1 else words
    return [_WRITTEN_FACES.get(char, char) for char in chars]
