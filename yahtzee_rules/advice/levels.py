"""The levels of play. Each is only a way to value the moves; all keep dice as those values ask."""

from collections.abc import Mapping
from typing import Literal, TypeAlias, get_args

import numpy as np

from .._support.arguments import WrongTypeError, mismatch
from .._support.text import listed
from ..category import BOXES, Category
from ..errors import YahtzeeError
from .moves import MOVES, is_open, where_open
from .solver import Progress, Solver
from .states import SITUATION
from .turn import Floats, Indices

Level: TypeAlias = Literal["easy", "normal", "best"]
# The level of each player who does not play for the best mean.
Levels: TypeAlias = Mapping[str, Level]
_LEVELS = get_args(Level)
# About what each box brings in a game that is played well.
_USUAL = dict(zip(BOXES, (2, 5, 8, 12, 15, 18, 21, 13, 22, 29, 32, 16, 22), strict=True))


def check_level(name: str, level: object) -> None:
    wanted = listed(_LEVELS, "or")
    if not isinstance(level, str):
        raise WrongTypeError(mismatch(name, level, wanted))
    if level not in _LEVELS:
        raise YahtzeeError(mismatch(name, level, wanted))


def _against_the_usual(box: Category, points: int) -> int:
    if box.is_upper:
        # These points count double, because they also lead to the upper bonus.
        return 2 * (points - _USUAL[box])
    return points - _USUAL[box]


# What each move is worth to the levels that do not look ahead. Shape: (moves, 1).
_WORTH = {
    "easy": np.array([[points] for _, points in MOVES], dtype=float),
    "normal": np.array([[_against_the_usual(*move)] for move in MOVES], dtype=float),
}


def state_seen_by(level: Level, state: int) -> int:
    """Only the best level looks at what the upper bonus still needs."""
    return state if level == "best" else state & SITUATION


def prepare(solver: Solver, level: Level, start: int, progress: Progress | None) -> None:
    """Solve what the level needs in order to play on from this state."""
    if level == "best":
        solver.value(start, progress)


def values_at(solver: Solver, level: Level, states: Indices) -> Floats:
    """What each move is worth to a level that is prepared. Shape: (moves + 1, states)."""
    if level == "best":
        return solver.move_values(states)
    return where_open(_WORTH[level], is_open(states))
