"""What `play` keeps in a game's tags, beside the day."""

from typing import TYPE_CHECKING

from ..._support.text import listed, quoted
from ...game import Correction, Game, WrittenTurn
from ..terminal.console import UsageError

if TYPE_CHECKING:
    from ...advice import Level

# The name is what makes a seat the computer's.
COMPUTER = "Computer"
LEVEL_TAG = "computer_level"
REAL_DICE_TAG = {"dice": "real"}


def has_real_dice(game: Game) -> bool:
    """A game with no tag shows it too, if it has points or fixes, which only a real table types."""
    if REAL_DICE_TAG.items() <= game.tags.items():
        return True
    return any(isinstance(action, WrittenTurn | Correction) for action in game.history)


def saved_level(game: Game) -> str:
    return game.tags.get(LEVEL_TAG, "best")


def levels_in(game: Game) -> "dict[str, Level]":
    """The computer's level, if it has a seat."""
    if COMPUTER not in game.players:
        return {}
    from ...advice.levels import LEVELS  # needs NumPy

    saved = saved_level(game)
    for level in LEVELS:
        if level == saved:
            return {COMPUTER: level}
    wanted = listed(LEVELS, "or")
    raise UsageError(f"the saved game's {LEVEL_TAG} is {quoted(saved)}; give --level {wanted}")
