"""The chances of winning a game, from the points that each player has and those to come."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..game import Game
from ..scorecard import totals
from .carrying import exact_spread
from .effort import cards_in_play
from .levels import Levels
from .outlooks import Outlook, Sampling, Spread, outlook_of
from .sampling import sampled_spreads
from .shares import shares
from .solver import Progress


class Contender(NamedTuple):
    """A player who has not resigned."""

    name: str
    so_far: int
    outlook: Outlook


def contenders_in(game: Game, levels: Levels) -> list[Contender]:
    found = []
    for name, card in cards_in_play(game).items():
        outlook = outlook_of(card, levels.get(name, "best"))
        if name == game.player:
            outlook = outlook._replace(dice=game.dice, rolls_left=game.rolls_left)
        found.append(Contender(name, totals(card).grand_total, outlook))
    return found


def _open_outlooks(contenders: Sequence[Contender]) -> list[Outlook]:
    """The different outlooks that the result depends on. A player who is left alone has won."""
    if len(contenders) < 2:
        return []
    return list(dict.fromkeys(contender.outlook for contender in contenders))


def _chances(
    game: Game, contenders: Sequence[Contender], to_come: Mapping[Outlook, Spread]
) -> dict[str, float]:
    chances = dict.fromkeys(game.players, 0.0)
    if len(contenders) == 1:
        chances[contenders[0].name] = 1.0
    elif contenders:
        finals = [to_come[one.outlook].plus(one.so_far) for one in contenders]
        for contender, share in zip(contenders, shares(finals), strict=True):
            chances[contender.name] = share
    return chances


def exact_chances(game: Game, levels: Levels, progress: Progress | None) -> dict[str, float]:
    contenders = contenders_in(game, levels)
    to_come = {outlook: exact_spread(outlook, progress) for outlook in _open_outlooks(contenders)}
    return _chances(game, contenders, to_come)


def estimated_chances(
    games: Sequence[Game], levels: Levels, sampling: Sampling, progress: Progress | None
) -> list[dict[str, float]]:
    """The chances at each of several moments of one game, which are simulated together."""
    fields = [contenders_in(game, levels) for game in games]
    outlooks = [outlook for contenders in fields for outlook in _open_outlooks(contenders)]
    to_come = sampled_spreads(outlooks, sampling, progress)
    pairs = zip(games, fields, strict=True)
    return [_chances(game, contenders, to_come) for game, contenders in pairs]
