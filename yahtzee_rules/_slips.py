"""Telling a caller that the dice and the box were given in each other's place."""

from typing import Any

from ._support.arguments import mismatch
from ._support.text import quoted
from .category import Category, CategoryTypeError
from .dice import DiceLike, DiceTypeError, InvalidDiceError, as_dice


def error_for_bad_dice(error: InvalidDiceError, dice: object, box: object) -> InvalidDiceError:
    """The error to raise for bad dice, in a function that takes them before the box."""
    if is_box(dice) and is_dice(box):
        return DiceTypeError(_swapped(dice, box, "the dice come first"))
    return error


def read_leading_box(box: Category | str, dice: DiceLike | None) -> Category:
    """Read the box of a function that takes it first."""
    try:
        return Category(box)
    except ValueError:
        if is_dice(box) and dice is None:
            wanted = "a box such as 'yahtzee' before the dice"
            raise CategoryTypeError(mismatch("box", box, wanted)) from None
        if is_dice(box) and is_box(dice):
            raise CategoryTypeError(_swapped(dice, box, "the box comes first")) from None
        raise


def is_box(value: Any) -> bool:
    try:
        Category(value)
    except ValueError:
        return False
    return True


def is_dice(value: object) -> bool:
    try:
        as_dice(value)
    except InvalidDiceError:
        return False
    return True


def _swapped(dice: object, box: object, order: str) -> str:
    return f"dice is {quoted(dice)} and box is {quoted(box)}; swap them, because {order}"
