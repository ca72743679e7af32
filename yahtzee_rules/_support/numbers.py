"""Whole numbers and booleans, of Python or of NumPy."""

from operator import index
from typing import Any

from ..errors import YahtzeeError
from .arguments import WrongTypeError, mismatch


def is_boolean(value: object) -> bool:
    # NumPy 1.26 lets its booleans pass for the integers 0 and 1.
    dtype = getattr(value, "dtype", None)
    return type(value) is bool or getattr(dtype, "kind", None) == "b"


def check_optional_flag(name: str, value: object) -> None:
    if value is not None and not is_boolean(value):
        raise WrongTypeError(mismatch(name, value, "True, False or None"))


def whole_number(value: Any) -> int | None:
    """The value as a plain int if it is an integer of any library, but not a bool or a float."""
    if type(value) is int:
        return value
    try:
        return None if is_boolean(value) else int(index(value))
    except TypeError:
        return None


def number_up_to(
    most: int,
    name: str,
    value: object,
    range_error: type[YahtzeeError] = YahtzeeError,
    type_error: type[WrongTypeError] = WrongTypeError,
    *,
    least: int = 0,
) -> int:
    """The value as a plain int, if it is a whole number from `least` to `most`."""
    number = whole_number(value)
    if number is not None and least <= number <= most:
        return number
    error = type_error if number is None else range_error
    raise error(mismatch(name, value, f"a whole number from {least} to {most:,}"))
