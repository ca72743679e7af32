"""`yahtzee-rules moves`"""

from argparse import Namespace

from ... import Dice, judge, legal_placements
from ...ruling import move_data
from ...wording.explanation import authority, joker_words
from ..arguments import card_from, rules_from
from ..terminal.console import FINE, print_json, say


def run(options: Namespace) -> int:
    card, dice = card_from(options, rules_from(options)), Dice(" ".join(options.dice))
    rulings = [judge(card, dice, box) for box in legal_placements(card, dice)]
    if options.json:
        moves = [move_data(ruling) for ruling in rulings]
        print_json({"rules": card.rules.name, "dice": dice.faces, "moves": moves})
        return FINE
    print(f"{dice} under {card.rules}:" if rulings else "No moves: all 13 boxes are filled.")
    for ruling in rulings:
        bonuses = {"Yahtzee bonus": ruling.yahtzee_bonus, "upper bonus": ruling.upper_bonus}
        extras = "".join(f"  +{points} {name}" for name, points in bonuses.items() if points)
        print(f"  {ruling.category.label:<15} {ruling.points:>3}{extras}")
    if rulings and rulings[0].step:
        say(f"{joker_words(rulings[0], rulings[0].step)}\nRule: {authority(rulings[0])}")
    return FINE
