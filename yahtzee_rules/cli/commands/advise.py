"""`yahtzee-rules advise`"""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict
from typing import NamedTuple

from ... import Dice, Scorecard
from ..._support.tables import as_text
from ..._support.text import shown_name
from ...advice import (
    ChanceOption,
    Level,
    Option,
    advise,
    advise_to_reach,
    advise_to_win,
    chance_to_reach,
    seconds_to_solve,
)
from ...game import Game, IllegalRecordError
from ..arguments import card_from
from ..files import games
from ..playing.hints import is_play_to_win_quick
from ..playing.opening import COMPUTER, levels_in
from ..terminal.console import (
    FINE,
    OBJECTION,
    LongJob,
    UsageError,
    complain,
    print_json,
    say,
    show_progress,
)
from ..terminal.reviews import described

_AFTER_THE_FIRST_ROLL = 2


class _Request(NamedTuple):
    card: Scorecard
    dice: Dice
    rolls_left: int
    # The game at that moment, if the request comes from one.
    game: Game | None = None


class _Ranking(NamedTuple):
    """The options, best first, with what each is worth and how to show that."""

    playing_for: str
    options: Sequence[Option | ChanceOption]
    values: list[float]
    heading: str
    number_format: str

    def costs(self) -> list[float]:
        return [self.values[0] - value for value in self.values]


def run(options: Namespace) -> int:
    try:
        request = _as_typed(options) if options.game is None else _from_the_game(options)
    except IllegalRecordError as error:
        complain(error)
        return OBJECTION
    ranking = _ranking(request, options.target, _levels(options, request.game))
    if options.json:
        print_json(_data(request, ranking, options.target))
    elif ranking.options:
        _print(request, ranking, options.target)
    else:
        print("No options: all 13 boxes are filled.")
    return FINE


def _rolls_left(options: Namespace) -> int:
    return _AFTER_THE_FIRST_ROLL if options.rolls_left is None else int(options.rolls_left)


def _as_typed(options: Namespace) -> _Request:
    if not options.dice:
        raise UsageError("give the dice, as in advise 11666, or a saved game with --game FILE")
    card = card_from(options)
    return _Request(card, Dice(" ".join(options.dice)), _rolls_left(options))


def _from_the_game(options: Namespace) -> _Request:
    if options.card or options.rules is not None:
        raise UsageError("a saved game has its own cards and rules; leave out --card and --rules")
    game = games.load(options.game)
    if game.player is None:
        raise UsageError(f"{options.game}: the game is over; to look back, use replay --review")
    player = shown_name(game.player)
    if game.dice:
        if options.dice or options.rolls_left is not None:
            raise UsageError(
                f"{options.game}: {player} has rolled {game.dice} already; "
                "leave out the dice and --rolls-left"
            )
        return _Request(game.card, game.dice, game.rolls_left, game)
    if not options.dice:
        raise UsageError(
            f"{options.game}: {player} has not rolled yet; "
            "give the dice too, as in advise 11666 --game FILE"
        )
    dice, rolls_left = Dice(" ".join(options.dice)), _rolls_left(options)
    # The earlier rolls of the turn change nothing, so the same dice stand in for them.
    while game.rolls_left > rolls_left:
        game = game.roll(faces=dice)
    return _Request(game.card, dice, rolls_left, game)


def _levels(options: Namespace, game: Game | None) -> dict[str, Level]:
    if options.level is None:
        return levels_in(game) if game else {}
    if game is None or COMPUTER not in game.players:
        raise UsageError(f"--level is for a --game with a player named {COMPUTER}; leave it out")
    return {COMPUTER: options.level}


def _ranking(request: _Request, target: int | None, levels: dict[str, Level]) -> _Ranking:
    card, dice, rolls_left, game = request
    if target is not None:
        # Only the solve for the target is long, so it is done apart from the one for the mean.
        chance_to_reach(card, target, progress=LongJob(seconds_to_solve(card, for_a_goal=True)))
        to_reach = advise_to_reach(card, dice, rolls_left, target, progress=show_progress)
        chances = [option.chance for option in to_reach]
        return _Ranking("target", to_reach, chances, f"Chance of {target}", ".2%")
    if game is not None and is_play_to_win_quick(game):
        to_win = advise_to_win(game, levels=levels)
        chances = [option.chance for option in to_win]
        return _Ranking("win", to_win, chances, "Chance of winning", ".2%")
    by_mean = advise(card, dice, rolls_left, progress=show_progress)
    means = [option.expected_score for option in by_mean]
    return _Ranking("mean", by_mean, means, "Expected total", ".2f")


def _data(request: _Request, ranking: _Ranking, target: int | None) -> dict[str, object]:
    data: dict[str, object] = {
        "rules": request.card.rules.name,
        "dice": request.dice.faces,
        "rolls_left": request.rolls_left,
        "playing_for": ranking.playing_for,
    }
    if request.game is not None:
        data["player"] = request.game.player
    if target is not None:
        data["target"] = target
    pairs = zip(ranking.options, ranking.costs(), strict=True)
    data["options"] = [{**asdict(option), "cost": cost} for option, cost in pairs]
    return data


def _print(request: _Request, ranking: _Ranking, target: int | None) -> None:
    if request.game is not None:
        player = shown_name(request.game.player or "")
        say(
            f"Round {request.game.round}: {player} has {request.dice}. "
            f"Rolls left: {request.rolls_left}. Playing for the {ranking.playing_for}:"
        )
    table, form = [["Option", ranking.heading, "Cost"], []], ranking.number_format
    for option, value, cost in zip(ranking.options, ranking.values, ranking.costs(), strict=True):
        table.append([described(option), format(value, form), format(cost, form)])
    print(as_text(table))
    if ranking.playing_for != "mean" and ranking.values[0] == 0:
        goal = "The win" if target is None else target
        print(f"{goal} is out of reach, so these are in order of their mean.")
