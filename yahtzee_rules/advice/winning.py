"""The chances of winning, exact or estimated, and the play for the win."""

import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from .._support.arguments import WrongTypeError, check_progress, mismatch
from .._support.numbers import whole_number
from .._support.text import quoted
from ..errors import YahtzeeError
from ..game import Game, InvalidPlayersError, NotRolledError
from ..scorecard import totals
from .arguments import check_game
from .carrying import exact_spread
from .goal_table import Goal
from .goals import ChanceOption, options_for
from .levels import Level, check_level
from .outlooks import Outlook, Sampling, Spread, outlook_of
from .shares import share_by_total, shares
from .simulation import GAMES_AT_ONCE, sampled_spreads
from .solver import Progress

# The level of each player who does not play for the best mean.
Levels: TypeAlias = Mapping[str, Level]

# A chance this near to 0 or 1 is taken for it, which spares solving for freak totals.
_NEGLIGIBLE = 1e-7
_SEED_BITS = 64


class _Contender(NamedTuple):
    """A player who has not resigned."""

    name: str
    so_far: int
    outlook: Outlook


def _contenders(game: Game, levels: Levels) -> list[_Contender]:
    resigned, found = set(game.resigned), []
    for name, card in game.cards.items():
        if name in resigned:
            continue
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


def exact_chances(game: Game, levels: Levels, progress: Progress | None) -> dict[str, float]:
    contenders = _contenders(game, levels)
    to_come = {outlook: exact_spread(outlook, progress) for outlook in _open_outlooks(contenders)}
    return _chances(game, contenders, to_come)


def estimated_chances(
    games: Sequence[Game], levels: Levels, sampling: Sampling, progress: Progress | None
) -> list[dict[str, float]]:
    """The chances at each of several moments of one game, which are simulated together."""
    fields = [_contenders(game, levels) for game in games]
    outlooks = [outlook for contenders in fields for outlook in _open_outlooks(contenders)]
    to_come = sampled_spreads(outlooks, sampling, progress)
    pairs = zip(games, fields, strict=True)
    return [_chances(game, contenders, to_come) for game, contenders in pairs]


def win_chances(game: Game, *, progress: Progress | None = None) -> dict[str, float]:
    """Each player's chance of winning, if all play for the best mean. A tie is split.

    It is exact, and takes up to a minute early in a game. `estimate_win_chances` is quick there.

    >>> from yahtzee_rules import Category, Scorecard
    >>> only_chance = Scorecard(dict.fromkeys(list(Category)[:12], 0))
    >>> game = Game.from_cards({"Ann": only_chance, "Ben": only_chance})
    >>> round(win_chances(game)["Ann"], 6)
    0.5
    """
    check_game(game)
    check_progress(progress)
    return exact_chances(game, {}, progress)


def estimate_win_chances(
    game: Game,
    *,
    levels: Mapping[str, Level] | None = None,
    samples: int = 2000,
    seed: int | None = 0,
) -> dict[str, float]:
    """Each player's chance of winning, from `samples` simulated games of each card.

    `levels` maps a player to a level of `play_turn`, and the others play "best". With 2,000
    samples, the standard error is at most about 0.011.

    >>> from yahtzee_rules import Category, Scorecard
    >>> only_chance = Scorecard(dict.fromkeys(list(Category)[:12], 0))
    >>> game = Game.from_cards({"Ann": only_chance, "Ben": only_chance}).roll(faces="66666")
    >>> round(estimate_win_chances(game)["Ann"], 1)
    1.0
    """
    check_game(game)
    sampling = Sampling(_checked_samples(samples), _checked_seed(seed))
    (chances,) = estimated_chances([game], _checked_levels(levels, game), sampling, None)
    return chances


def _checked_levels(levels: Levels | None, game: Game) -> Levels:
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


def _checked_samples(samples: object) -> int:
    number = whole_number(samples)
    if number is None or not 1 <= number <= GAMES_AT_ONCE:
        error = WrongTypeError if number is None else YahtzeeError
        raise error(mismatch("samples", samples, f"a whole number from 1 to {GAMES_AT_ONCE:,}"))
    return number


def _checked_seed(seed: object) -> int:
    if seed is None:
        return random.SystemRandom().getrandbits(_SEED_BITS)
    number = whole_number(seed)
    if number is None or number < 0:
        error = WrongTypeError if number is None else YahtzeeError
        raise error(mismatch("seed", seed, "a whole number from 0, or None"))
    return number


def advise_to_win(game: Game, *, progress: Progress | None = None) -> list[ChanceOption]:
    """The options of the player whose turn it is, with the best chance of winning first.

    It is the best reply to rivals who play for their mean and whose further rolls it does not
    watch, not the solution of the game between players.

    >>> from yahtzee_rules import Category, Scorecard
    >>> zeros = dict.fromkeys(list(Category)[:12], 0)
    >>> game = Game.from_cards({"Ann": Scorecard(zeros | {"chance": 29}), "Ben": Scorecard(zeros)})
    >>> advise_to_win(game.roll(faces="55666"))[0].keep
    (6, 6, 6)
    """
    check_game(game)
    check_progress(progress)
    return options_to_win(game, {}, progress)


def options_to_win(game: Game, levels: Levels, progress: Progress | None) -> list[ChanceOption]:
    if game.is_over:
        return []
    if not game.dice:
        raise NotRolledError(f"{quoted(game.player)} must roll before there is a choice")
    rivals = [
        exact_spread(rival.outlook, progress).plus(rival.so_far)
        for rival in _contenders(game, levels)
        if rival.name != game.player
    ]
    share = share_by_total(rivals)
    first_with_a_chance = int(np.argmax(share > _NEGLIGIBLE))
    first_sure = int(np.argmax(share > 1 - _NEGLIGIBLE))
    goal = Goal(first_with_a_chance, tuple(share[first_with_a_chance:first_sure].tolist()))
    return options_for(game.card, game.dice, game.rolls_left, goal, progress)
