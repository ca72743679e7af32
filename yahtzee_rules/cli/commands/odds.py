"""`yahtzee-rules odds`"""

from argparse import Namespace
from fractions import Fraction
from typing import NamedTuple

from ... import Category, Dice, Rules
from ..._support.tables import as_text
from ...odds import best_keep, probability
from ..arguments import card_from, rules_from
from ..terminal.console import FINE, LongJob, UsageError, bar, print_json


class _BoxOdds(NamedTuple):
    box: Category
    chance: Fraction
    # None without dice.
    keep: tuple[int, ...] | None


def run(options: Namespace) -> int:
    if options.card or options.target is not None:
        _print_final_total(options)
    else:
        _print_boxes(options)
    return FINE


def _print_boxes(options: Namespace) -> None:
    rules, rolls = rules_from(options), options.rolls_left
    dice = Dice(" ".join(options.dice)) if options.dice else None
    if rolls is None:
        rolls = 2 if dice else 3
    odds = [_odds_of(box, dice, rolls, rules) for box in Category]
    if options.json:
        faces, each = dice.faces if dice else None, list(map(_odds_data, odds))
        print_json({"rules": rules.name, "dice": faces, "rolls_left": rolls, "odds": each})
        return
    print(f"The chance of scoring in each box from {dice or 'no dice'}, rolls left: {rolls}")
    print(_odds_table(odds, can_keep=bool(dice and rolls)))


def _odds_of(box: Category, dice: Dice | None, rolls: int, rules: Rules) -> _BoxOdds:
    chance = probability(box, dice, rolls, rules=rules)
    return _BoxOdds(box, chance, best_keep(box, dice, rolls, rules=rules) if dice else None)


def _odds_data(odds: _BoxOdds) -> dict[str, object]:
    return {
        "category": odds.box,
        "probability": float(odds.chance),
        "fraction": str(odds.chance),
        "keep": odds.keep,
    }


def _odds_table(odds: list[_BoxOdds], can_keep: bool) -> str:
    header, rows = ["Box", "", "Chance"], []
    if can_keep:
        header.append("Keep")
    for box, chance, keep in odds:
        row = [box.label, bar(float(chance)), f"{float(chance):.2%}"]
        if can_keep:
            row.append("".join(map(str, keep)) if keep else "none")
        rows.append(row)
    return as_text([header, [], *rows], flush_left=2)


def _print_final_total(options: Namespace) -> None:
    from ...advice import chance_to_reach, distribution, seconds_to_solve  # needs NumPy
    from ..terminal.histogram import histogram

    if options.dice or options.rolls_left is not None:
        raise UsageError("--card and --target take no dice or --rolls-left; in a turn, use advise")
    card, target = card_from(options), options.target
    seconds = seconds_to_solve(card)
    if target is not None:
        seconds += seconds_to_solve(card, for_a_goal=True)
    progress = LongJob(seconds)
    spread = distribution(card, progress=progress)
    chances = {}
    if target is not None:
        chances["playing_for_the_mean"] = spread.at_least(target)
        chances["playing_for_the_target"] = chance_to_reach(card, target, progress=progress)
    if options.json:
        print_json(
            {
                "rules": card.rules.name,
                "mean": spread.mean,
                "stdev": spread.stdev,
                "target": target,
                **chances,
                "probabilities": spread.probabilities,
            }
        )
        return
    print(
        f"Playing for the mean: mean {spread.mean:.1f}, median {spread.quantile(0.5)}, "
        f"standard deviation {spread.stdev:.1f}"
    )
    print(histogram(spread))
    for way, chance in chances.items():
        print(f"{target} or more, {way.replace('_', ' ')}: {chance:.2%}")
