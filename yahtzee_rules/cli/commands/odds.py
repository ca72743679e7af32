"""`yahtzee-rules odds`"""

from argparse import Namespace

from ... import Category, Dice
from ..._support.tables import as_text
from ...odds import best_keep, probability
from ..arguments import card_from, rules_from
from ..terminal.console import FINE, LongJob, UsageError, bar, print_json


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
    table, odds = [["Box", "", "Chance", "Keep"], []], []
    for box in Category:
        chance = probability(box, dice, rolls, rules=rules)
        keep = best_keep(box, dice, rolls, rules=rules) if dice else None
        share, kept = float(chance), "".join(map(str, keep or ())) or "none"
        table.append([box.label, bar(share), f"{share:.2%}", kept])
        odds.append({"category": box, "probability": share, "fraction": str(chance), "keep": keep})
    if options.json:
        faces = dice.faces if dice else None
        print_json({"rules": rules.name, "dice": faces, "rolls_left": rolls, "odds": odds})
    else:
        print(f"The chance of scoring in each box from {dice or 'no dice'}, rolls left: {rolls}")
        can_keep = dice and rolls
        print(as_text(table if can_keep else [row[:-1] for row in table], flush_left=2))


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
