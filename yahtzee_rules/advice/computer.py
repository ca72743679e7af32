"""The computer's turn."""

from ..dice import Generator, as_dice
from ..game import Game
from .arguments import check_game
from .choices import turn_at
from .levels import Level, check_level, state_seen_by
from .states import state_of


def play_turn(game: Game, *, level: Level = "best", rng: Generator | None = None) -> Game:
    """The game after the computer has played the rest of this turn.

    "easy" takes the most points in each turn, "normal" weighs them against what a box usually
    brings, and "best" plays for the best mean.

    >>> play_turn(Game(["Ann", "Ben"]), level="easy").player
    'Ben'
    """
    check_game(game)
    check_level("level", level)
    if not game.table:
        game = game.roll(rng=rng)
    turn = turn_at(game.rules, level, state_seen_by(level, state_of(game.card)))
    while True:
        choice = turn.best(game.card, as_dice(game.table), game.rolls_left)
        if choice.box:
            return game.place(choice.box)
        game = game.roll(choice.keep or (), rng=rng)
