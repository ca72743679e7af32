"""The errors of a game, one class for each kind of wrong action."""

from .._support.arguments import WrongTypeError
from ..card_check import ImpossibleCardError, bonus_fault
from ..category import Category
from ..errors import FormatError, YahtzeeError
from ..ruling import IllegalPlacementError, Ruling


class GameError(YahtzeeError):
    """Base of the errors for a wrong action. The game is left as it was.

    `code` is a stable word for a front end to switch on.
    """

    code = "wrong_action"


class InvalidPlayersError(GameError):
    """The players are not one or more different names, or not those of this game."""

    code = "invalid_players"


class PlayersTypeError(InvalidPlayersError, WrongTypeError):
    """What was given as players, or as their cards, has the wrong type."""


class InvalidTagsError(GameError):
    """The tags are too many or too long, or are not text under names."""

    code = "invalid_tags"


class TagsTypeError(InvalidTagsError, WrongTypeError):
    """What was given as tags, or as the name or the text of one, has the wrong type."""


class InvalidMoveError(GameError):
    """The text is no move."""

    code = "invalid_move"


class MoveTypeError(InvalidMoveError, WrongTypeError):
    """What was given as a move is not even text."""


class RefusedBoxError(GameError, IllegalPlacementError):
    """A move names a box that the rules refuse. Its code is the reason of its `ruling`."""

    def __init__(self, message: str, ruling: Ruling) -> None:
        super().__init__(message, ruling)
        self.code = ruling.reason.value


class NoRollsLeftError(GameError):
    """The player has rolled three times and must fill a box."""

    code = "no_rolls_left"


class NotRolledError(GameError):
    """The player must roll before filling a box."""

    code = "not_rolled"


class InvalidKeepError(GameError):
    """The dice to keep are not on the table."""

    code = "invalid_keep"


class KeepTypeError(InvalidKeepError, WrongTypeError):
    """What was given as the positions to hold is no collection."""


class WrongPointsError(GameError):
    """The points that were written are not those of the turn's last roll."""

    code = "wrong_points"


class InvalidCorrectionError(GameError):
    """The box to correct is open, or the box to move its entry to is filled."""

    code = "invalid_correction"


class GameOverError(GameError):
    """Every card is complete, but for those of players who resigned."""

    code = "game_over"


class NothingToUndoError(GameError):
    """The game is at its start."""

    code = "nothing_to_undo"


class BonusCountError(ImpossibleCardError):
    """A correction needs its count of bonuses, which is one of `counts`.

    `doubt` says why the turns do not settle it, or is "". The bonuses of `boxes` came or went.
    """

    def __init__(
        self, message: str, counts: tuple[int, ...], doubt: str, boxes: tuple[Category, ...]
    ) -> None:
        super().__init__(message, (bonus_fault(message),))
        self.args = (message, counts, doubt, boxes)
        self.counts, self.doubt, self.boxes = counts, doubt, boxes
        self.yahtzee_bonuses = min(counts)


class IllegalRecordError(FormatError):
    """A saved game has an action that the rules refuse.

    `action` counts from 1. `ruling` explains dice that were refused a box, and is otherwise None.
    """

    def __init__(self, message: str, action: int, ruling: Ruling | None) -> None:
        super().__init__(message, action, ruling)
        self.action = action
        self.ruling = ruling
