"""`yahtzee-rules odds`"""

from argparse import Namespace
from itertools import pairwise

from ... import Category, Dice
from ..._support.tables import as_text
from ...odds import best_keep, probability
from ..arguments import card_from, rules_from
from ..terminal.console import FINE, UsageError, bar, print_json, show_progress


def run(options: Namespace) -> int:
    if options.card or options.target is not None:
        _final_total(options)
        return FINE
    rules, rolls = rules_from(options), options.rolls_left
    dice = Dice(" ".join(options.dice)) if options.dice else None
    if rolls is None:
        rolls = 2 if dice else 3
    chances = {box: probability(box, dice, rolls, rules=rules) for box in Category}
    keeps = {box: best_keep(box, dice, rolls, rules=rules) for box in Category} if dice else {}
    if options.json:
        odds = [
            {"category": box, "probability": float(p), "fraction": str(p), "keep": keeps.get(box)}
            for box, p in chances.items()
        ]
        faces = dice.faces if dice else None
        print_json({"rules": rules.name, "dice": faces, "rolls_left": rolls, "odds": odds})
        return FINE
    table = [["Box", "", "Chance", "Keep"], []]
    for box, chance in chances.items():
        keep = "".join(map(str, keeps.get(box, ()))) or "none"
        table.append([box.label, bar(float(chance)), f"{float(chance):.2%}", keep])
    print(f"The chance of scoring in each box from {dice or 'no dice'}, rolls left: {rolls}")
    print(as_text([row if dice and rolls else row[:3] for row in table], 2))
    return FINE


def _final_total(options: Namespace) -> None:
    from ...advice import chance_to_reach, distribution  # needs NumPy

    if options.dice or options.rolls_left is not None:
        raise UsageError("--card and --target take no dice or --rolls-left; in a turn, use advise")
    card, target = card_from(options, rules_from(options)), options.target
    spread, chances = distribution(card, progress=show_progress), {}
    if target is not None:
        best = chance_to_reach(card, target, progress=show_progress)
        chances = {"playing_for_the_mean": spread.at_least(target), "playing_for_the_target": best}
    if options.json:
        data = {
            "rules": card.rules.name,
            "mean": spread.mean,
            "stdev": spread.stdev,
            "target": target,
        }
        print_json(data | chances | {"probabilities": spread.probabilities})
        return
    low, median, high = map(spread.quantile, (0.002, 0.5, 0.99))
    step = next(n * 10**e for e in range(9) for n in (1, 2, 5) if high - low < 18 * n * 10**e)
    starts = range(low // step * step, high + 1, step)
    # The first and the last bar take in the tails.
    above = [1, *map(spread.at_least, starts[1:]), 0]
    shares = [a - b for a, b in pairwise(above)]
    labels = [f"{start}-{start + step - 1}" if step > 1 else str(start) for start in starts]
    if len(starts) > 1:
        labels[0], labels[-1] = f"up to {starts[1] - 1}", f"from {starts[-1]}"
    rows = [[x, bar(p / max(shares)), f"{p:.1%}"] for x, p in zip(labels, shares, strict=True)]
    middle = f"mean {spread.mean:.1f}, median {median}, standard deviation {spread.stdev:.1f}"
    print(f"Playing for the mean: {middle}")
    print(as_text([["Final total", "", "Chance"], [], *rows], 2))
    for way, chance in chances.items():
        print(f"{target} or more, {way.replace('_', ' ')}: {chance:.2%}")
