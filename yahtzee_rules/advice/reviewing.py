"""How much of each result was the dice, and how much the decisions."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from .._support.arguments import WrongTypeError, check_progress, mismatch
from ..dice import Dice
from ..game import Game, Placement, Resignation, Roll
from ..game.hindsight import Hindsight, hindsights
from ..game.state import positions_in
from .arguments import check_game
from .meter import Meter, Transition, meter_at, stops_in, transitions_in
from .options import Option, advise, best_move, expected_score
from .solver import Progress

_ROUNDING_NOISE = 1e-9
# A turn that moves the winner's chance by less than this turned nothing.
_LEAST_SWING = 0.01


class Mistake(NamedTuple):
    """A decision that cost expected points, beside the best one."""

    round: int
    dice: Dice
    rolls_left: int
    played: Option
    best: Option
    cost: float


class Moment(NamedTuple):
    """A chance of winning after `player` has scored or resigned.

    `player` is None at the start, and after a correction.
    """

    round: int
    player: str | None
    chance: float


class TurningPoint(NamedTuple):
    """A turn of `player`, with the chance of the player that it `favours` before and after."""

    round: int
    player: str
    favours: str
    before: float
    after: float


@dataclass(frozen=True, kw_only=True)
class Review:
    """One player's account: `result` is the sum of `par`, `luck`, `skill` and `unjudged`."""

    player: str
    par: float
    result: float
    luck: float
    # The costliest first.
    decisions: tuple[Mistake, ...]
    # At the start and after each turn, if there are rivals.
    win_chances: tuple[Moment, ...]
    # These turns were written without dice, or were corrected, so luck and skill cannot be parted.
    unjudged_rounds: tuple[int, ...] = ()
    unjudged: float = 0.0
    # This many of `win_chances`, from the first on, are estimates. The rest are exact.
    estimates: int = 0

    @property
    def skill(self) -> float:
        """What the decisions cost. It is never above 0."""
        return 0 - sum(decision.cost for decision in self.decisions)


class _Tracker:
    """One player's expected total, and what has moved it so far."""

    def __init__(self, player: str, par: float, hindsight: Hindsight) -> None:
        self.player = player
        self.par = self.expected = par
        self.luck = self.unjudged = 0.0
        self.mistakes: list[Mistake] = []
        self.unjudged_rounds = tuple(turn.round for turn in hindsight.turns if turn.dice is None)

    def follow(self, transition: Transition, progress: Progress | None) -> None:
        before, action, after = transition
        if isinstance(action, Resignation):
            return
        if isinstance(action, Roll | Placement) and before.round not in self.unjudged_rounds:
            self._judge(before, action, after)
            return
        expected = _expected_total(after, self.player, progress)
        self.unjudged += expected - self.expected
        self.expected = expected

    def _judge(self, before: Game, action: Roll | Placement, after: Game) -> None:
        if before.dice:
            options = advise(before.card, before.dice, before.rolls_left)
            best, chosen = options[0], _chosen(before, action, options)
            cost = best.expected_score - chosen.expected_score
            if cost > _ROUNDING_NOISE:
                mistake = Mistake(before.round, before.dice, before.rolls_left, chosen, best, cost)
                self.mistakes.append(mistake)
            self.expected = chosen.expected_score
        if isinstance(action, Roll):
            expected = best_move(after.card, after.table, after.rolls_left).expected_score
            self.luck += expected - self.expected
            self.expected = expected

    def as_review(self, meter: Meter) -> Review:
        moments = [
            Moment(stop.round, stop.player, chances[self.player])
            for stop, chances in zip(meter.stops, meter.chances, strict=True)
        ]
        return Review(
            player=self.player,
            par=self.par,
            result=self.expected,
            luck=self.luck,
            decisions=tuple(sorted(self.mistakes, key=lambda mistake: -mistake.cost)),
            win_chances=tuple(moments),
            unjudged_rounds=self.unjudged_rounds,
            unjudged=self.unjudged,
            estimates=meter.estimates,
        )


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
    played, in_hindsight = transitions_in(game), hindsights(positions_in(game))
    start = played[0].before if played else game
    trackers = {
        name: _Tracker(name, expected_score(card, progress=progress), in_hindsight[name])
        for name, card in start.cards.items()
    }
    for transition in played:
        trackers[transition.action.player].follow(transition, progress)
    meter = meter_at(stops_in(start, played), progress)
    return [tracker.as_review(meter) for tracker in trackers.values()]


def _expected_total(game: Game, player: str, progress: Progress | None) -> float:
    if player == game.player and game.table:
        return advise(game.card, game.table, game.rolls_left, progress=progress)[0].expected_score
    return expected_score(game.cards[player], progress=progress)


def _chosen(game: Game, action: Roll | Placement, options: list[Option]) -> Option:
    if isinstance(action, Placement):
        return next(option for option in options if option.category is action.category)
    keep = tuple(sorted(game.table[position] for position in action.held))
    if len(keep) == len(game.table):
        return Option(keep, None, best_move(game.card, keep, game.rolls_left - 1).expected_score)
    return next(option for option in options if option.keep == keep)


def turning_point(reviews: Sequence[Review]) -> TurningPoint | None:
    """The turn that did most for the player whose chance is now the best, if any did much.

    >>> from yahtzee_rules import Category, Scorecard
    >>> only_chance = Scorecard(dict.fromkeys(list(Category)[:12], 0))
    >>> game = Game.from_cards({"Ann": only_chance, "Ben": only_chance})
    >>> turning_point(review(game.write("chance", 29).write("chance", 20))).player
    'Ann'
    """
    if not isinstance(reviews, Sequence) or not all(isinstance(one, Review) for one in reviews):
        raise WrongTypeError(mismatch("reviews", reviews, "the list that review(game) gives"))
    if not reviews or not reviews[0].win_chances:
        return None
    leader = max(reviews, key=lambda one: one.win_chances[-1].chance)
    swings = [
        TurningPoint(after.round, after.player, leader.player, before.chance, after.chance)
        for before, after in pairwise(leader.win_chances)
        if after.player is not None and after.chance - before.chance >= _LEAST_SWING
    ]
    return max(swings, key=lambda swing: swing.after - swing.before, default=None)
