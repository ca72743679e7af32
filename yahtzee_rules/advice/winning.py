"""The chances of winning, exact or estimated, and the play for the win."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .._support.arguments import check_progress
from .._support.numbers import number_up_to
from .._support.text import quoted
from ..game import Game, NotRolledError
from ..scorecard import totals
from .arguments import check_game, checked_levels, checked_seed
from .carrying import exact_spread
from .effort import cards_in_play
from .goal_table import Goal
from .goals import ChanceOption, options_for
from .levels import Levels
from .outlooks import USUAL_SAMPLING, Outlook, Sampling, Spread, outlook_of
from .playouts import GAMES_AT_ONCE
from .sampling import sampled_spreads
from .shares import share_by_total, shares
from .solver import Progress

# A chance this near to 0 or 1 is taken for it, which spares solving for freak totals.
_NEGLIGIBLE = 1e-7


def win_chances(
    game: Game, *, levels: Levels | None = None, progress: Progress | None = None
) -> dict[str, float]:
    """Each player's chance of winning, with a tie split. It is exact, and slow early in a game.

    `levels` maps a player to a level of `play_turn`, and the others play for the best mean.

    >>> from yahtzee_rules import Category, Scorecard
    >>> only_chance = Scorecard(dict.fromkeys(list(Category)[:12], 0))
    >>> game = Game.from_cards({"Ann": only_chance, "Ben": only_chance})
    >>> round(win_chances(game)["Ann"], 6)
    0.5
    """
    check_game(game)
    check_progress(progress)
    contenders = _contenders_in(game, checked_levels(levels, game))
    to_come = {outlook: exact_spread(outlook, progress) for outlook in _open_outlooks(contenders)}
    return _chances(game, contenders, to_come)


def estimate_win_chances(
    game: Game,
    *,
    levels: Levels | None = None,
    samples: int = USUAL_SAMPLING.samples,
    seed: int | None = USUAL_SAMPLING.seed,
    progress: Progress | None = None,
) -> dict[str, float]:
    """What `win_chances` gives, but quickly, from `samples` simulated games of each card.

    With 2,000 samples, the standard error is at most about 0.011.

    >>> from yahtzee_rules import Category, Scorecard
    >>> only_chance = Scorecard(dict.fromkeys(list(Category)[:12], 0))
    >>> game = Game.from_cards({"Ann": only_chance, "Ben": only_chance}).roll(faces="66666")
    >>> round(estimate_win_chances(game)["Ann"], 1)
    1.0
    """
    check_game(game)
    check_progress(progress)
    count = number_up_to(GAMES_AT_ONCE, "samples", samples, least=1)
    sampling = Sampling(count, checked_seed(seed))
    (chances,) = estimated_chances([game], checked_levels(levels, game), sampling, progress)
    return chances


def advise_to_win(
    game: Game, *, levels: Levels | None = None, progress: Progress | None = None
) -> list[ChanceOption]:
    """The options of the player whose turn it is, with the best chance of winning first.

    It is the best reply to rivals who play for their mean, or at their `levels`, and whose further
    rolls it does not watch. It is not the solution of the game between players.

    >>> from yahtzee_rules import Category, Scorecard
    >>> zeros = dict.fromkeys(list(Category)[:12], 0)
    >>> game = Game.from_cards({"Ann": Scorecard(zeros | {"chance": 29}), "Ben": Scorecard(zeros)})
    >>> advise_to_win(game.roll(faces="55666"))[0].keep
    (6, 6, 6)
    """
    check_game(game)
    check_progress(progress)
    levels = checked_levels(levels, game)
    if game.is_over:
        return []
    if not game.dice:
        raise NotRolledError(f"{quoted(game.player)} must roll before there is a choice")
    rivals = [
        exact_spread(rival.outlook, progress).plus(rival.so_far)
        for rival in _contenders_in(game, levels)
        if rival.name != game.player
    ]
    share = share_by_total(rivals)
    first_with_a_chance = int(np.argmax(share > _NEGLIGIBLE))
    first_sure = int(np.argmax(share > 1 - _NEGLIGIBLE))
    goal = Goal(first_with_a_chance, tuple(share[first_with_a_chance:first_sure].tolist()))
    return options_for(game.card, game.dice, game.rolls_left, goal, progress)


class _Contender(NamedTuple):
    """A player who has not resigned."""

    name: str
    so_far: int
    outlook: Outlook


def _contenders_in(game: Game, levels: Levels) -> list[_Contender]:
    found = []
    for name, card in cards_in_play(game).items():
        outlook = outlook_of(card, levels.get(name, "best"))
        if name == game.player:
            outlook = outlook._replace(dice=game.dice, rolls_left=game.rolls_left)
        found.append(_Contender(name, totals(card).grand_total, outlook))
    return found


def _open_outlooks(contenders: Sequence[_Contender]) -> list[Outlook]:
    """The different outlooks that the result depends on. A player who is left alone has won."""
    if len(contenders) < 2:
        return []
    return list(dict.fromkeys(contender.outlook for contender in contenders))


def _chances(
    game: Game, contenders: Sequence[_Contender], to_come: Mapping[Outlook, Spread]
) -> dict[str, float]:
    chances = dict.fromkeys(game.players, 0.0)
    if len(contenders) == 1:
        chances[contenders[0].name] = 1.0
    elif contenders:
        finals = [to_come[one.outlook].plus(one.so_far) for one in contenders]
        for contender, share in zip(contenders, shares(finals), strict=True):
            chances[contender.name] = share
    return chances


def estimated_chances(
    games: Sequence[Game], levels: Levels, sampling: Sampling, progress: Progress | None
) -> list[dict[str, float]]:
    """The chances at each of several moments of one game, which are simulated together."""
    fields = [_contenders_in(game, levels) for game in games]
    outlooks = [outlook for contenders in fields for outlook in _open_outlooks(contenders)]
    to_come = sampled_spreads(outlooks, sampling, progress)
    pairs = zip(games, fields, strict=True)
    return [_chances(game, contenders, to_come) for game, contenders in pairs]
