"""`yahtzee-rules judge`"""

from argparse import Namespace

from ... import Category, Dice, ImpossibleCardError, Ruling, judge
from ..._support.tables import as_text
from ...rules import PRESETS
from ...wording.explanation import steps_in_words
from ..arguments import card_from, rules_from
from ..terminal.console import FINE, OBJECTION, print_json, say


def run(options: Namespace) -> int:
    words = [options.dice, *options.box]
    dice_words = 5 if len(options.dice.rstrip(",")) == 1 and len(words) > 5 else 1
    dice, box = Dice(" ".join(words[:dice_words])), Category(" ".join(words[dice_words:]))
    if options.rules and options.rules.lower() == "all":
        return _compare_editions(options, dice, box)
    ruling = judge(card_from(options, rules_from(options)), dice, box)
    if options.json:
        print_json(ruling.to_dict())
    else:
        say(ruling)
    return FINE if ruling.legal else OBJECTION


def _compare_editions(options: Namespace, dice: Dice, box: Category) -> int:
    rulings: dict[str, Ruling] = {}
    impossible: dict[str, ImpossibleCardError] = {}
    for name, rules in PRESETS.items():
        try:
            rulings[name] = judge(card_from(options, rules), dice, box)
        except ImpossibleCardError as error:
            impossible[name] = error
    if not rulings:
        raise next(iter(impossible.values()))
    outcomes = {(ruling.legal, ruling.points) for ruling in rulings.values()}
    if options.json:
        print_json(
            {
                "agree": len(outcomes) == 1 and not impossible,
                "rulings": [ruling.to_dict() for ruling in rulings.values()],
                "impossible_under": {name: str(error) for name, error in impossible.items()},
            }
        )
    else:
        table = [["Edition", f"{dice} in {box.label}", "Points", "Bonus"], []]
        print(as_text(table + [[name, *_outcome(rulings.get(name))] for name in PRESETS], 2))
        if len(outcomes) > 1:
            print("\nThe editions disagree because each places an extra Yahtzee differently:")
            say(
                "\n".join(
                    f"- {name}: {'; else '.join(steps_in_words(rules.joker))}."
                    for name, rules in PRESETS.items()
                )
            )
        else:
            print("\nThe editions " + ("that allow this card agree." if impossible else "agree."))
        for name in PRESETS:
            say(f"\n[{name}] {rulings[name] if name in rulings else impossible[name]}")
    return FINE if all(rulings.values()) and not impossible else OBJECTION


def _outcome(ruling: Ruling | None) -> list[str]:
    if ruling is None or not ruling.legal:
        return ["impossible card" if ruling is None else "not allowed", "", ""]
    return ["allowed", str(ruling.points), str(ruling.yahtzee_bonus + ruling.upper_bonus)]
