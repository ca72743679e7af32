"""A move as a value: the dice to keep for another roll, or the box to fill."""

import re
from itertools import combinations_with_replacement
from typing import Any, ClassVar, Protocol, final

from .._keeps import Keep, keeps_of
from .._support.arguments import mismatch
from .._support.fields import JsonField
from .._support.text import quoted
from ..category import BOXES, Category, UnknownCategoryError, nearest_box
from ..dice import FACES, InvalidDiceError, as_dice, read_faces
from ..placement import legal_placements
from .errors import InvalidMoveError, MoveTypeError
from .position import Position
from .throwing import DICE_COUNT

_KEEP = re.compile(r"(?:keep|k) ?(?P<faces>[^a-z]+)")
_FORMS = "'roll', the faces to keep as in 'keep 66', or a box such as '6s' or 'full house'"


class Advised(Protocol):
    """What every option from `advice` has."""

    @property
    def keep(self) -> Keep | None: ...
    @property
    def category(self) -> Category | None: ...


@final
class Move(JsonField):
    """What a player does next, made from its text or from an option of `advice`.

    >>> Move("keep 6 5 6").keep, Move("roll").keep, Move("FH").category
    ((5, 6, 6), (), Category.FULL_HOUSE)
    """

    # Each move is made once, so the inherited equality and hash, by identity, are right.
    __slots__ = ("_category", "_keep")
    _keep: Keep | None
    _category: Category | None
    _json_schema: ClassVar[dict[str, Any]] = {
        "title": "Move",
        "type": "string",
        "examples": ["roll", "keep 66", "full house"],
    }

    def __new__(cls, text: str | Advised) -> "Move":
        if isinstance(text, str):
            return _read(text)
        try:
            return _MOVES[text.keep, text.category]
        except (AttributeError, KeyError, TypeError):
            wanted = f"{_FORMS}, or an option from advice"
            raise MoveTypeError(mismatch("move", text, wanted)) from None

    @property
    def keep(self) -> Keep | None:
        """The faces to keep while the others are rolled, lowest first; None if a box is filled."""
        return self._keep

    @property
    def category(self) -> Category | None:
        """The box to fill; None if the dice are rolled."""
        return self._category

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, (str(self),)

    def __repr__(self) -> str:
        return f"Move('{self}')"

    def __str__(self) -> str:
        if self._category:
            return self._category.label.lower()
        if self._keep:
            return f"keep {''.join(map(str, self._keep))}"
        return "roll"


def _create(keep: Keep | None, category: Category | None) -> Move:
    move = object.__new__(Move)
    move._keep, move._category = keep, category
    return move


_MOVES: dict[tuple[Keep | None, Category | None], Move] = {
    (keep, None): _create(keep, None)
    for count in range(DICE_COUNT + 1)
    for keep in combinations_with_replacement(FACES, count)
}
_MOVES |= {(None, box): _create(None, box) for box in BOXES}
_ROLL = _MOVES[(), None]


def _read(text: str) -> Move:
    words = " ".join(text.lower().split())
    if words in ("roll", "r"):
        return _ROLL
    try:
        if kept := _KEEP.fullmatch(words):
            return _MOVES[tuple(sorted(read_faces(kept["faces"]))), None]
        return _MOVES[None, Category(words.removeprefix("score "))]
    except InvalidDiceError as error:
        cause = str(error)
    except UnknownCategoryError:
        near = nearest_box(words)
        cause = f"did you mean {near.label}?" if near else f"expected {_FORMS}"
    raise InvalidMoveError(f"{quoted(text)} is not a move; {cause}")


def moves_in(position: Position) -> tuple[Move, ...]:
    """The ways to roll, with fewer dice kept first, and then the boxes in card order."""
    if position.pad.is_over:
        return ()
    if not position.table:
        return (_ROLL,)
    dice, moves = as_dice(position.table), []
    if position.rolls_left:
        keeps = sorted(keeps_of(dice.faces), key=len)
        moves += [_MOVES[keep, None] for keep in keeps if len(keep) < DICE_COUNT]
    moves += [_MOVES[None, box] for box in legal_placements(position.pad.card, dice)]
    return tuple(moves)
