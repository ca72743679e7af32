"""`yahtzee-rules advise`"""

from argparse import Namespace
from dataclasses import asdict

from ... import Dice
from ..._support.tables import as_text
from ...advice import Option, advise
from ..arguments import card_from, rules_from
from ..terminal.console import FINE, print_json, show_progress


def run(options: Namespace) -> int:
    card, dice = card_from(options, rules_from(options)), Dice(" ".join(options.dice))
    ranked = advise(card, dice, options.rolls_left, progress=show_progress)
    costs = {option: ranked[0].expected_score - option.expected_score for option in ranked}
    if options.json:
        data = {"rules": card.rules.name, "dice": dice.faces, "rolls_left": options.rolls_left}
        print_json(data | {"options": [asdict(o) | {"cost": cost} for o, cost in costs.items()]})
    elif ranked:
        rows = [
            [described(o), f"{o.expected_score:.2f}", f"{cost:.2f}"] for o, cost in costs.items()
        ]
        print(as_text([["Option", "Expected total", "Cost"], [], *rows]))
    else:
        print("No options: all 13 boxes are filled.")
    return FINE


def described(option: Option) -> str:
    if option.category:
        return f"score {option.category.label}"
    return f"keep {''.join(map(str, option.keep))}" if option.keep else "roll all five"
