"""A whole game as an immutable value: turns, players, undo and saved records."""

from .actions import Action, Correction, Placement, Resignation, Roll, WrittenTurn
from .editions import Objection
from .errors import (
    BonusCountError,
    GameError,
    GameOverError,
    IllegalRecordError,
    InvalidCorrectionError,
    InvalidKeepError,
    InvalidMoveError,
    InvalidPlayersError,
    InvalidTagsError,
    NoRollsLeftError,
    NothingToUndoError,
    NotRolledError,
    WrongPointsError,
)
from .events import Event
from .moves import Move
from .record import GameData
from .seating import RollOff, roll_off
from .state import Game
from .view import CardView, CorrectionView, RollView, Standing, TurnView, View

__all__ = [
    "Action",
    "BonusCountError",
    "CardView",
    "Correction",
    "CorrectionView",
    "Event",
    "Game",
    "GameData",
    "GameError",
    "GameOverError",
    "IllegalRecordError",
    "InvalidCorrectionError",
    "InvalidKeepError",
    "InvalidMoveError",
    "InvalidPlayersError",
    "InvalidTagsError",
    "Move",
    "NoRollsLeftError",
    "NotRolledError",
    "NothingToUndoError",
    "Objection",
    "Placement",
    "Resignation",
    "Roll",
    "RollOff",
    "RollView",
    "Standing",
    "TurnView",
    "View",
    "WrittenTurn",
    "WrongPointsError",
    "roll_off",
]
