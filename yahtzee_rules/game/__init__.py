"""A whole game as an immutable value: turns, players, undo and saved records.

>>> game = Game(["Ann", "Ben"]).roll(faces="26636").roll("666", faces="22").place("full house")
>>> game.player, game.standings
('Ben', (('Ann', 25), ('Ben', 0)))
"""

from .actions import Placement, Resignation, Roll
from .errors import (
    GameError,
    GameOverError,
    IllegalRecordError,
    InvalidKeepError,
    InvalidPlayersError,
    NoRollsLeftError,
    NothingToUndoError,
    NotRolledError,
)
from .seating import RollOff, roll_off
from .state import Game

__all__ = [
    "Game",
    "GameError",
    "GameOverError",
    "IllegalRecordError",
    "InvalidKeepError",
    "InvalidPlayersError",
    "NoRollsLeftError",
    "NotRolledError",
    "NothingToUndoError",
    "Placement",
    "Resignation",
    "Roll",
    "RollOff",
    "roll_off",
]
