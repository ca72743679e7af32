"""The checks of a game, and of the arguments that go with one."""

import random
from collections.abc import Mapping

from .._support.arguments import WrongTypeError, mismatch
from .._support.numbers import whole_number
from .._support.text import quoted
from ..errors import YahtzeeError
from ..game import Game, InvalidPlayersError
from ..scorecard import Scorecard
from .levels import Levels, check_level

_SEED_BITS = 64


def check_game(game: object) -> None:
    if isinstance(game, Game):
        return
    wanted = "a Game"
    if isinstance(game, Mapping | Scorecard):
        wanted += ": pass the game itself, or make one with Game.from_cards({name: card})"
    raise WrongTypeError(mismatch("game", game, wanted))


def checked_levels(levels: Levels | None, game: Game) -> Levels:
    if levels is None:
        return {}
    if not isinstance(levels, Mapping):
        wanted = "a dict from players to levels, such as {'Bot': 'easy'}"
        raise WrongTypeError(mismatch("levels", levels, wanted))
    players = set(game.players)
    for name, level in levels.items():
        if name not in players:
            raise InvalidPlayersError(
                f"levels names {quoted(name)}, who is not one of {quoted(game.players)}"
            )
        check_level(f"levels[{quoted(name)}]", level)
    return levels


def checked_seed(seed: object) -> int:
    if seed is None:
        return random.SystemRandom().getrandbits(_SEED_BITS)
    number = whole_number(seed)
    if number is None or number < 0:
        error = WrongTypeError if number is None else YahtzeeError
        raise error(mismatch("seed", seed, "a whole number from 0, or None"))
    return number
