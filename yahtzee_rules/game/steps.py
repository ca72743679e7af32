"""A game's past, one action at a time."""

from typing import NamedTuple

from .actions import Action
from .state import Game


class Step(NamedTuple):
    before: Game
    action: Action
    after: Game


def steps(game: Game) -> list[Step]:
    """Each action in order, with the game before and after it."""
    found = []
    for action in reversed(game.history):
        found.append(Step(game.undo(), action, game))
        game = game.undo()
    found.reverse()
    return found
