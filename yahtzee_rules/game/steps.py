"""A game's past, one step at a time."""

from collections.abc import Iterator

from .actions import Action
from .state import Game


def steps(game: Game) -> Iterator[tuple[Game, Action, Game]]:
    """Each action in order, with the game before and after it."""
    history, games = game.history, [game]
    for _ in history:
        games.append(games[-1].undo())
    games.reverse()
    return zip(games[:-1], history, games[1:], strict=True)
