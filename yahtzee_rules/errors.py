"""The errors of the core, one class for each kind of bad value."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .card_check import Fault
    from .ruling import Ruling


class YahtzeeError(ValueError):
    """Base of every error that the package raises for a bad value."""

    def __str__(self) -> str:
        # Subclasses keep their details in `args`, after the message, so that they pickle.
        return str(self.args[0]) if self.args else ""


class InvalidDiceError(YahtzeeError):
    """The value is not five faces from 1 to 6."""


class UnknownCategoryError(YahtzeeError):
    """The value names none of the 13 boxes."""


class InvalidRulesError(YahtzeeError):
    """The value is no edition, or no valid house rule."""


class InvalidRollsError(YahtzeeError):
    """The value is no possible number of rolls left."""


class FormatError(YahtzeeError):
    """The data is not in the shape of a card or game that this release can open."""


class ImpossibleCardError(YahtzeeError):
    """No legal game leads to the card. `faults` lists every reason."""

    def __init__(self, message: str, faults: "tuple[Fault, ...]") -> None:
        super().__init__(message, faults)
        self.faults = faults


class IllegalPlacementError(YahtzeeError):
    """The dice may not go in that box. `ruling` says why, and where they may go."""

    def __init__(self, message: str, ruling: "Ruling") -> None:
        super().__init__(message, ruling)
        self.ruling = ruling


class MissingExtraError(ImportError):
    """An optional library is not installed. The message says what to install."""
