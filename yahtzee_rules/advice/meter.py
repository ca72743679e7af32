"""A game's past as whole games, and the chances of winning along it."""

from collections.abc import Sequence
from typing import NamedTuple

from ..game import Action, Correction, Game, Roll
from .effort import MOST_QUICK_PLAYERS, are_win_chances_quick, cards_in_play
from .outlooks import USUAL_SAMPLING
from .solver import Progress
from .winning import estimated_chances, win_chances


class Transition(NamedTuple):
    before: Game
    action: Action
    after: Game


def transitions_in(game: Game) -> list[Transition]:
    found = []
    for action in reversed(game.history):
        found.append(Transition(game.undo(), action, game))
        game = game.undo()
    found.reverse()
    return found


class Stop(NamedTuple):
    """A moment at which a review takes the chances."""

    round: int
    # None at the start, and after a correction.
    player: str | None
    game: Game


def _has_a_meter(game: Game) -> bool:
    """Whether there are rivals, and few enough of them."""
    return 1 < len(cards_in_play(game)) <= MOST_QUICK_PLAYERS


def stops_in(start: Game, played: Sequence[Transition]) -> list[Stop]:
    """The start and each action but a roll, up to a resignation that leaves no rival."""
    stops = [Stop(start.round, None, start)] if _has_a_meter(start) else []
    for before, action, after in played:
        if not isinstance(action, Roll) and (_has_a_meter(before) or _has_a_meter(after)):
            player = None if isinstance(action, Correction) else action.player
            stops.append(Stop(before.round, player, after))
    return stops


class Meter(NamedTuple):
    """Everyone's chances at each stop, and how many of the first stops have only estimates."""

    stops: Sequence[Stop]
    chances: list[dict[str, float]]
    estimates: int


def meter_at(stops: Sequence[Stop], progress: Progress | None) -> Meter:
    """The chances are exact once that is quick."""
    games = [stop.game for stop in stops]
    first_exact = len(games)
    while first_exact and are_win_chances_quick(games[first_exact - 1]):
        first_exact -= 1
    chances = estimated_chances(games[:first_exact], {}, USUAL_SAMPLING, progress)
    chances += [win_chances(game, progress=progress) for game in games[first_exact:]]
    return Meter(stops, chances, first_exact)
