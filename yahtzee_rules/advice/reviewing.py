"""How much of each result was the dice, and how much the decisions."""

from dataclasses import dataclass
from typing import NamedTuple

from .._support.arguments import check_progress
from ..dice import Dice
from ..game import Game, Placement, Resignation, Roll
from ..game.steps import steps
from .arguments import check_game
from .options import Option, advise, best_move, expected_score
from .solver import Progress
from .winning import is_quick, win_chances

_ROUNDING_NOISE = 1e-9


class Mistake(NamedTuple):
    round: int
    dice: Dice
    rolls_left: int
    played: Option
    best: Option
    cost: float


class Moment(NamedTuple):
    """A chance of winning, after `player` has scored or resigned; None is the start."""

    round: int
    player: str | None
    chance: float


@dataclass(frozen=True, kw_only=True)
class Review:
    """One player's account: `result` is `par` plus `luck` plus `skill`, which is never above 0."""

    player: str
    par: float
    result: float
    luck: float
    # The costliest first.
    decisions: tuple[Mistake, ...]
    # From the turn after which they are quick to work out.
    win_chances: tuple[Moment, ...]

    @property
    def skill(self) -> float:
        return 0 - sum(decision.cost for decision in self.decisions)


def review(game: Game, *, progress: Progress | None = None) -> list[Review]:
    """Follow each player's expected total: a throw moves it by luck, a decision only down.

    >>> from yahtzee_rules import Category, Scorecard
    >>> game = Game.from_cards({"Ann": Scorecard(dict.fromkeys(list(Category)[:12], 0))})
    >>> (ann,) = review(game.roll(faces="16666").place("chance"))
    >>> ann.result, round(ann.skill, 2)
    (25.0, -3.25)
    """
    check_game(game)
    check_progress(progress)
    played = list(steps(game))
    start = played[0][0] if played else game
    pars = {name: expected_score(card, progress=progress) for name, card in start.cards.items()}
    results, luck = dict(pars), dict.fromkeys(pars, 0.0)
    mistakes: dict[str, list[Mistake]] = {name: [] for name in pars}
    moments: dict[str, list[Moment]] = {name: [] for name in pars}

    def note_chances(now: Game, number: int, after_whom: str | None) -> None:
        for player, chance in win_chances(now).items() if is_quick(now) else ():
            moments[player].append(Moment(number, after_whom, chance))

    note_chances(start, start.round, None)
    for before, action, after in played:
        name = action.player
        if before.dice and not isinstance(action, Resignation):
            options = advise(before.card, before.dice, before.rolls_left)
            chosen = _chosen(before, action, options)
            if (cost := options[0].expected_score - chosen.expected_score) > _ROUNDING_NOISE:
                mistakes[name].append(
                    Mistake(before.round, before.dice, before.rolls_left, chosen, options[0], cost)
                )
            results[name] = chosen.expected_score
        if isinstance(action, Roll):
            expected = best_move(after.card, after.table, after.rolls_left).expected_score
            luck[name], results[name] = luck[name] + expected - results[name], expected
        else:
            note_chances(after, before.round, name)
    return [
        Review(
            player=name,
            par=par,
            result=results[name],
            luck=luck[name],
            decisions=tuple(sorted(mistakes[name], key=lambda mistake: -mistake.cost)),
            win_chances=tuple(moments[name]),
        )
        for name, par in pars.items()
    ]


def _chosen(game: Game, action: Roll | Placement, options: list[Option]) -> Option:
    if isinstance(action, Placement):
        return next(option for option in options if option.category is action.category)
    keep = tuple(sorted(game.table[position] for position in action.held))
    if len(keep) == len(game.table):
        return Option(keep, None, best_move(game.card, keep, game.rolls_left - 1).expected_score)
    return next(option for option in options if option.keep == keep)
