"""Whole numbers and booleans, of Python or of NumPy."""

from operator import index
from typing import Any

from .base import YahtzeeError
from .text import quoted


def is_boolean(value: object) -> bool:
    # NumPy 1.26 lets its booleans pass for the integers 0 and 1.
    return isinstance(value, bool) or str(getattr(value, "dtype", "")) == "bool"


def whole_number(value: Any) -> int | None:
    """The value as a plain int if it is an integer of any library, but not a bool or a float."""
    if type(value) is int:
        return value
    try:
        return None if is_boolean(value) else int(index(value))
    except TypeError:
        return None


def number_up_to(most: int, name: str, value: object, error: type[YahtzeeError]) -> int:
    """The value as a plain int, if it is a whole number from 0 to `most`."""
    number = whole_number(value)
    if number is None or not 0 <= number <= most:
        raise error(f"{name} is {quoted(value)}; expected a whole number from 0 to {most:,}")
    return number
