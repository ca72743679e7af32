"""`yahtzee-rules judge`"""

from argparse import Namespace

from ... import Category, Dice, InvalidDiceError
from ..._slips import error_for_bad_dice
from ..._support.text import listed
from ..answers import Answer, answer
from ..arguments import recalled_from, rules_from, under_each_edition, wants_all
from ..comparison import editions_that_differ, outcome_table, reasons, rules_cited
from ..terminal.console import FINE, OBJECTION, print_json, say
from ..without_card import cases_data, do_editions_agree, needs_cases, say_cases, say_if_no_card


def run(options: Namespace) -> int:
    dice, box = _dice_and_box([options.dice, *options.box])
    if needs_cases(options, dice) and not options.json:
        say_cases(options, dice, box)
        return FINE
    if wants_all(options):
        return _compare_editions(options, dice, box)
    found = answer(recalled_from(options, rules_from(options)), dice, box)
    if options.json:
        print_json(_data(options, found))
    else:
        say(found)
        say_if_no_card(options)
        if others := editions_that_differ(found.ruling):
            say(f"The ruling differs under {listed(others)}: see --rules all.")
    return FINE if found.ruling.legal else OBJECTION


def _data(options: Namespace, found: Answer) -> dict[str, object]:
    ruling = found.ruling
    if needs_cases(options, ruling.dice):
        return found.data() | cases_data(ruling.dice, ruling.category, ruling.rules)
    return found.data()


def _dice_and_box(words: list[str]) -> tuple[Dice, Category]:
    """The dice are the first word, or the first five if each face is a word of its own."""
    are_faces_apart = len(words[0].rstrip(",")) == 1 and len(words) > 5
    split = 5 if are_faces_apart else 1
    dice, box = " ".join(words[:split]), " ".join(words[split:])
    try:
        return Dice(dice), Category(box)
    except InvalidDiceError as error:
        # If the box came first, it is all the words but the last.
        raise error_for_bad_dice(error, " ".join(words[:-1]), words[-1]) from None


def _compare_editions(options: Namespace, dice: Dice, box: Category) -> int:
    answers, impossible = under_each_edition(options, lambda card: answer(card, dice, box))
    outcomes = {(found.ruling.legal, found.ruling.points) for found in answers.values()}
    if options.json:
        rulings = [_data(options, found) for found in answers.values()]
        agree = len(outcomes) == 1 and not impossible
        if needs_cases(options, dice):
            agree = do_editions_agree(dice, box)
        print_json({"agree": agree, "rulings": rulings, "impossible_under": impossible})
    else:
        print(outcome_table(answers), end="\n\n")
        if len(outcomes) > 1:
            say("The editions disagree, because each places an extra Yahtzee differently.")
        elif impossible:
            say("The editions that allow this card agree.")
        else:
            say("The editions agree.")
        refusals = [f"- {edition}: {cause}" for edition, cause in impossible.items()]
        say("\n".join([*reasons(answers), *refusals, "", *rules_cited(answers)]))
        say_if_no_card(options)
    is_legal_everywhere = not impossible and all(found.ruling.legal for found in answers.values())
    return FINE if is_legal_everywhere else OBJECTION
