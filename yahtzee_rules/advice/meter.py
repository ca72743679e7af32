"""The chances of winning, as `play` and a review show them: exact once that is quick."""

from collections.abc import Sequence
from typing import NamedTuple

from ..game import Correction, Game, Resignation, Roll
from ..game.steps import steps
from .chances import estimated_chances, exact_chances
from .effort import MOST_QUICK_PLAYERS, are_exact_chances_quick, cards_in_play
from .levels import Levels
from .outlooks import USUAL_SAMPLING
from .solver import Progress


class Reading(NamedTuple):
    chances: dict[str, float]
    is_estimate: bool


class Stop(NamedTuple):
    """A moment at which a review takes the chances."""

    round: int
    # None at the start, and after a correction.
    player: str | None
    game: Game
    is_resignation: bool = False


def has_a_meter(game: Game) -> bool:
    """Whether there are rivals, and few enough of them."""
    return 1 < len(cards_in_play(game)) <= MOST_QUICK_PLAYERS


def stops_in(game: Game) -> list[Stop]:
    """The start and each action but a roll, up to a resignation that leaves no rival."""
    played = steps(game)
    start = played[0].before if played else game
    stops = [Stop(start.round, None, start)] if has_a_meter(start) else []
    for before, action, after in played:
        if isinstance(action, Roll):
            continue
        if has_a_meter(before) or has_a_meter(after):
            player = None if isinstance(action, Correction) else action.player
            stops.append(Stop(before.round, player, after, isinstance(action, Resignation)))
    return stops


def readings(games: Sequence[Game], levels: Levels, progress: Progress | None) -> list[Reading]:
    """A reading for each of some moments of a game, in order. Any estimates come first."""
    first_exact = len(games)
    while first_exact and are_exact_chances_quick(games[first_exact - 1]):
        first_exact -= 1
    estimates = estimated_chances(games[:first_exact], levels, USUAL_SAMPLING, progress)
    found = [Reading(chances, is_estimate=True) for chances in estimates]
    for game in games[first_exact:]:
        found.append(Reading(exact_chances(game, levels, progress), is_estimate=False))
    return found
