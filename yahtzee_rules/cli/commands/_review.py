"""How much of each result was the dice, and how much the decisions."""

from dataclasses import asdict, dataclass, field
from typing import Any

from ..._support.tables import as_text
from ..._support.text import printable
from ...advice import Option, advise, expected_score
from ...game import Game, Placement, Resignation, Roll
from ..steps import steps
from ..terminal.console import show_progress
from .advise import described

_COSTLIEST = 5
_ROUNDING_NOISE = 1e-9


@dataclass
class _Decision:
    round: int
    dice: str
    rolls_left: int
    played: str
    best: str
    cost: float


@dataclass
class Review:
    """One player's account: `result` is `par`, plus `luck`, less the cost of the decisions."""

    player: str
    par: float
    result: float
    luck: float = 0
    resigned: bool = False
    decisions: list[_Decision] = field(default_factory=list)

    @property
    def skill(self) -> float:
        return 0 - sum(decision.cost for decision in self.decisions)

    def data(self) -> dict[str, Any]:
        return asdict(self) | {"skill": self.skill}

    def __str__(self) -> str:
        split = f"{self.par:.1f} par {self.luck:+.1f} luck {self.skill:+.1f} skill"
        heading = f"{printable(self.player)}: {self.result:.1f} = {split}"
        heading += " (as expected on resigning)" * self.resigned
        if not self.decisions:
            return f"{heading}\nEvery decision was the best one."
        rows = [
            [str(d.round), d.dice, str(d.rolls_left), d.played, d.best, f"{d.cost:.2f}"]
            for d in self.decisions[:_COSTLIEST]
        ]
        header = ["Round", "Dice", "Rolls left", "Played", "Best", "Cost"]
        return f"{heading}\n{as_text([header, [], *rows], 5)}"


def review_game(game: Game) -> list[Review]:
    """Follow each player's expected total: a throw moves it by luck, a decision only down."""
    all_steps = list(steps(game))
    start = all_steps[0][0] if all_steps else game
    pars = {name: expected_score(c, progress=show_progress) for name, c in start.cards.items()}
    reviews = {name: Review(name, par, par) for name, par in pars.items()}
    for before, action, after in all_steps:
        if isinstance(action, Resignation):
            reviews[action.player].resigned = True
            continue
        review = reviews[action.player]
        if before.table:
            options = advise(before.card, before.table, before.rolls_left)
            played = _played(before, action, options)
            if (cost := options[0].expected_score - played.expected_score) > _ROUNDING_NOISE:
                choices = described(played), described(options[0])
                review.decisions.append(
                    _Decision(before.round, str(before.dice), before.rolls_left, *choices, cost)
                )
            review.result = played.expected_score
        if after.table:
            expected = _best_value(after, after.rolls_left)
            review.luck += expected - review.result
            review.result = expected
    for review in reviews.values():
        review.decisions.sort(key=lambda decision: -decision.cost)
    return list(reviews.values())


def _best_value(game: Game, rolls_left: int) -> float:
    return advise(game.card, game.table, rolls_left)[0].expected_score


def _played(game: Game, action: Roll | Placement, options: list[Option]) -> Option:
    if isinstance(action, Placement):
        return next(option for option in options if option.category is action.category)
    keep = tuple(sorted(game.table[position] for position in action.held))
    if len(keep) == len(game.table):
        return Option(keep, None, _best_value(game, game.rolls_left - 1))
    return next(option for option in options if option.keep == keep)
