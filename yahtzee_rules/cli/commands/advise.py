"""`yahtzee-rules advise`"""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict
from typing import NamedTuple

from ... import Dice, Scorecard
from ..._support.tables import as_text
from ...advice import ChanceOption, Option, advise, advise_to_reach
from ..arguments import card_from, rules_from
from ..terminal.console import FINE, print_json, show_progress
from ..terminal.reviews import described


class _Ranking(NamedTuple):
    """The options, best first, with what each is worth and how to show that."""

    options: Sequence[Option | ChanceOption]
    values: list[float]
    heading: str
    number_format: str

    def costs(self) -> list[float]:
        return [self.values[0] - value for value in self.values]


def run(options: Namespace) -> int:
    card, dice = card_from(options, rules_from(options)), Dice(" ".join(options.dice))
    rolls, target = options.rolls_left, options.target
    ranking = _ranking(card, dice, rolls, target)
    if options.json:
        data = {"rules": card.rules.name, "dice": dice.faces, "rolls_left": rolls}
        if target is not None:
            data["target"] = target
        pairs = zip(ranking.options, ranking.costs(), strict=True)
        data["options"] = [{**asdict(option), "cost": cost} for option, cost in pairs]
        print_json(data)
    elif ranking.options:
        print(_table(ranking))
        if target is not None and ranking.values[0] == 0:
            print(f"{target} is out of reach, so these are in order of their mean.")
    else:
        print("No options: all 13 boxes are filled.")
    return FINE


def _ranking(card: Scorecard, dice: Dice, rolls: int, target: int | None) -> _Ranking:
    if target is None:
        by_mean = advise(card, dice, rolls, progress=show_progress)
        means = [option.expected_score for option in by_mean]
        return _Ranking(by_mean, means, "Expected total", ".2f")
    by_chance = advise_to_reach(card, dice, rolls, target, progress=show_progress)
    chances = [option.chance for option in by_chance]
    return _Ranking(by_chance, chances, f"Chance of {target}", ".2%")


def _table(ranking: _Ranking) -> str:
    table, form = [["Option", ranking.heading, "Cost"], []], ranking.number_format
    for option, value, cost in zip(ranking.options, ranking.values, ranking.costs(), strict=True):
        table.append([described(option), format(value, form), format(cost, form)])
    return as_text(table)
