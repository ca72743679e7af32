"""A game's past, one step at a time."""

from collections.abc import Iterator

from ..game import Game, Roll
from ..game.actions import Action


def steps(game: Game) -> Iterator[tuple[Game, Action, Game]]:
    """Each action in order, with the game before and after it."""
    history, games = game.history, [game]
    for _ in history:
        games.append(games[-1].undo())
    games.reverse()
    return zip(games[:-1], history, games[1:], strict=True)


def roll_text(roll: Roll) -> str:
    """The faces as they lie, with held dice in brackets."""
    return "".join(
        f"[{f}]" if at in roll.held else str(f) for at, f in enumerate(roll.table)
    ).replace("][", "")
