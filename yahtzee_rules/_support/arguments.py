"""The error for an argument of the wrong type."""

from ..errors import FormatError, YahtzeeError
from .text import quoted


class WrongTypeError(YahtzeeError, TypeError):
    """An argument has the wrong type.

    Where a kind of value has an error of its own, a subclass of both is raised, so that a program
    can catch either.
    """


class FormatTypeError(FormatError, WrongTypeError):
    """What was given as a card's boxes, or as a saved card or game, has the wrong type."""


def mismatch(name: str, value: object, wanted: str) -> str:
    """The message that names an argument, what it got and what it wants."""
    got = quoted(value)
    is_plain_data = isinstance(value, str | bytes | list | tuple | dict)
    if got.endswith("...") and not is_plain_data:
        # The start of a long repr says less than the name of its type.
        got = f"of type {type(value).__name__}"
    return f"{name} is {got}; expected {wanted}"


def check_callback(name: str, value: object, takes: str) -> None:
    """Refuse an optional callback that is given but cannot be called."""
    if value and not callable(value):
        raise WrongTypeError(mismatch(name, value, f"a function that takes {takes}, or None"))


def check_progress(progress: object) -> None:
    check_callback("progress", progress, "(done, total)")
