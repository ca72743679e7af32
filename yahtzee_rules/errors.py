"""The core's errors in one place. Each is defined beside what it is about."""

from ._support.base import FormatError, InvalidRollsError, MissingExtraError, YahtzeeError
from .card_check import ImpossibleCardError
from .category import UnknownCategoryError
from .dice import InvalidDiceError
from .rules import InvalidRulesError
from .ruling import IllegalPlacementError

__all__ = [
    "FormatError",
    "IllegalPlacementError",
    "ImpossibleCardError",
    "InvalidDiceError",
    "InvalidRollsError",
    "InvalidRulesError",
    "MissingExtraError",
    "UnknownCategoryError",
    "YahtzeeError",
]
