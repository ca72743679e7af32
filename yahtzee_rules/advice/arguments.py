"""The check of the argument that is a whole game."""

from collections.abc import Mapping

from .._support.arguments import WrongTypeError, mismatch
from ..game import Game
from ..scorecard import Scorecard


def check_game(game: object) -> None:
    if isinstance(game, Game):
        return
    wanted = "a Game"
    if isinstance(game, Mapping | Scorecard):
        wanted += ": pass the game itself, or make one with Game.from_cards({name: card})"
    raise WrongTypeError(mismatch("game", game, wanted))
