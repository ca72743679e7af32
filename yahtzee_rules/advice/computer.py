"""The computer's turn."""

from functools import lru_cache
from typing import Literal, TypeAlias, get_args

import numpy as np

from .._support.arguments import WrongTypeError, mismatch
from .._support.text import listed
from ..category import BOXES, UPPER_BOXES, Category
from ..errors import YahtzeeError
from ..game import Game
from ..game.throwing import Generator
from ..rules import Rules
from ..scorecard import Scorecard
from .arguments import check_game
from .options import Turn, best_move, turn_of
from .solver import MOVES, SITUATION, solver_for
from .states import state_of

Level: TypeAlias = Literal["easy", "normal", "best"]
LEVELS = get_args(Level)
# About what each box brings in a game that is played well.
_USUAL = dict(zip(BOXES, (2, 5, 8, 12, 15, 18, 21, 13, 22, 29, 32, 16, 22), strict=True))


def play_turn(game: Game, *, level: Level = "best", rng: Generator | None = None) -> Game:
    """The game after the computer has played the rest of this turn.

    "easy" takes the most points in each turn, "normal" weighs them against what a box usually
    brings, and "best" plays for the best mean.

    >>> play_turn(Game(["Ann", "Ben"]), level="easy").player
    'Ben'
    """
    check_game(game)
    if level not in LEVELS:
        error = YahtzeeError if isinstance(level, str) else WrongTypeError
        raise error(mismatch("level", level, listed(LEVELS, "or")))
    keep: tuple[int, ...] | None = ()
    while True:
        if game.dice:
            if level == "best":
                best = best_move(game.card, game.dice, game.rolls_left)
                keep, box = best.keep, best.category
            else:
                turn = _short_sighted(game.rules, _situation(game.card), level)
                keep, box, _ = turn.best(game.card, game.dice, game.rolls_left)
            if box:
                return game.place(box)
        game = game.roll(keep or (), rng=rng)


def _situation(card: Scorecard) -> int:
    return state_of(card) & SITUATION


def _worth(box: Category, points: int, level: Level) -> float:
    if level == "easy":
        return points
    # Upper points count double, for the bonus.
    return (points - _USUAL[box]) * (2 if box in UPPER_BOXES else 1)


@lru_cache(maxsize=256)
def _short_sighted(rules: Rules, situation: int, level: Level) -> Turn:
    solver, states = solver_for(rules), np.array([situation])
    solver.ask_about_five_alike(states)
    worth = np.array([_worth(box, points, level) for box, points in MOVES], dtype=float)
    moves = np.append(np.where(solver.transitions(states)[2][:, 0], worth, -np.inf), -np.inf)
    return turn_of(solver, situation, moves, moves + solver.bonuses[situation, :, None])
