"""The base of all errors, and the general ones. Each other is defined beside what it is about."""


class YahtzeeError(ValueError):
    """Base of every error that the package raises for a bad value."""

    def __str__(self) -> str:
        # Subclasses keep their details in `args`, after the message, so that they pickle.
        return str(self.args[0]) if self.args else ""


class FormatError(YahtzeeError):
    """The data is not in the shape of a card or game that this release can open."""


class InvalidRollsError(YahtzeeError):
    """The value is no possible number of rolls left."""


class MissingExtraError(ImportError):
    """An optional library is not installed. The message says what to install."""
