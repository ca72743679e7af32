"""`yahtzee-rules odds`"""

from argparse import Namespace

from ... import Category, Dice
from ..._support.tables import as_text
from ...odds import best_keep, probability
from ..arguments import rules_from
from ..terminal.console import FINE, bar, print_json


def run(options: Namespace) -> int:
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
