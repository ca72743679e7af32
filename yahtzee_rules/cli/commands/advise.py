"""`yahtzee-rules advise`"""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict

from ... import Dice
from ..._support.tables import as_text
from ...advice import ChanceOption, Option, advise, advise_to_reach
from ..arguments import card_from, rules_from
from ..terminal.console import FINE, print_json, show_progress
from ..terminal.reviews import described


def run(options: Namespace) -> int:
    card, dice = card_from(options, rules_from(options)), Dice(" ".join(options.dice))
    rolls, target = options.rolls_left, options.target
    data = {"rules": card.rules.name, "dice": dice.faces, "rolls_left": rolls}
    ranked: Sequence[Option | ChanceOption]
    if target is None:
        ranked = by_mean = advise(card, dice, rolls, progress=show_progress)
        values, heading, form = [o.expected_score for o in by_mean], "Expected total", ".2f"
    else:
        ranked = by_chance = advise_to_reach(card, dice, rolls, target, progress=show_progress)
        values, heading, form = [o.chance for o in by_chance], f"Chance of {target}", ".2%"
        data["target"] = target
    rows = [(ranked[at], value, values[0] - value) for at, value in enumerate(values)]
    if options.json:
        print_json(data | {"options": [asdict(o) | {"cost": cost} for o, _, cost in rows]})
    elif rows:
        table = [[described(o), format(value, form), format(cost, form)] for o, value, cost in rows]
        print(as_text([["Option", heading, "Cost"], [], *table]))
        if target is not None and not values[0]:
            print(f"{target} is out of reach, so these are in order of their mean.")
    else:
        print("No options: all 13 boxes are filled.")
    return FINE
