"""The chances of winning, as `play` and a review show them: exact once that is quick."""

from collections.abc import Sequence
from typing import NamedTuple

from ..game import Game
from .effort import MOST_QUICK_PLAYERS, are_exact_chances_quick, cards_in_play
from .outlooks import USUAL_SAMPLING
from .solver import Progress
from .winning import Levels, estimated_chances, exact_chances


class Reading(NamedTuple):
    chances: dict[str, float]
    is_estimate: bool


def has_a_meter(game: Game) -> bool:
    """Whether there are rivals, and few enough of them."""
    return 1 < len(cards_in_play(game)) <= MOST_QUICK_PLAYERS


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
