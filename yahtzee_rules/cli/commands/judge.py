"""`yahtzee-rules judge`"""

from argparse import Namespace

from ... import Category, Dice
from ..._support.tables import as_text
from ...rules import PRESETS
from ...wording.explanation import steps_in_words
from ..answers import Answer, answer
from ..arguments import recalled_from, rules_from, under_each_edition, wants_all
from ..terminal.console import FINE, OBJECTION, print_json, say


def run(options: Namespace) -> int:
    words = [options.dice, *options.box]
    dice_words = 5 if len(options.dice.rstrip(",")) == 1 and len(words) > 5 else 1
    dice, box = Dice(" ".join(words[:dice_words])), Category(" ".join(words[dice_words:]))
    if wants_all(options):
        return _compare_editions(options, dice, box)
    found = answer(recalled_from(options, rules_from(options)), dice, box)
    if options.json:
        print_json(found.data())
    else:
        say(found)
    return FINE if found.ruling.legal else OBJECTION


def _compare_editions(options: Namespace, dice: Dice, box: Category) -> int:
    answers, impossible = under_each_edition(options, lambda card: answer(card, dice, box))
    outcomes = {(found.ruling.legal, found.ruling.points) for found in answers.values()}
    if options.json:
        rulings = [found.data() for found in answers.values()]
        agree = len(outcomes) == 1 and not impossible
        print_json({"agree": agree, "rulings": rulings, "impossible_under": impossible})
    else:
        table = [["Edition", f"{dice} in {box.label}", "Points", "Bonus"], []]
        print(as_text(table + [[name, *_outcome(answers.get(name))] for name in PRESETS], 2))
        if len(outcomes) > 1:
            print("\nThe editions disagree because each places an extra Yahtzee differently:")
            for name, rules in PRESETS.items():
                say(f"- {name}: {'; else '.join(steps_in_words(rules.joker))}.")
        else:
            print("\nThe editions " + ("that allow this card agree." if impossible else "agree."))
        for name in PRESETS:
            say(f"\n[{name}] {answers.get(name) or impossible[name]}")
    return FINE if all(found.ruling for found in answers.values()) and not impossible else OBJECTION


def _outcome(found: Answer | None) -> list[str]:
    if found is None or not found.ruling.legal:
        return ["impossible card" if found is None else "not allowed", "", ""]
    return ["allowed", str(found.ruling.points), found.bonus()]
