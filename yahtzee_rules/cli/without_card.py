"""What `judge` and `moves` say when no card is given."""

from argparse import Namespace

from .. import HASBRO_2016, Category, Dice, Rules
from ..dice import FIVE_ALIKE
from ..rulebook.five_alike import CardCase, card_cases, ruling_in_case
from ..rulebook.question import answered
from ..rulebook.rolls import five_alike_topic
from ..rules import PRESETS
from .arguments import rules_from, wants_all
from .disputes import how_to_judge
from .terminal.console import say


def needs_cases(options: Namespace, dice: Dice) -> bool:
    """Any other roll scores the same in an open box, whatever else is on the card."""
    return not options.card and dice in FIVE_ALIKE


def say_if_no_card(options: Namespace) -> None:
    if not options.card:
        say("No card was given. A box takes these points only if it is still open.")


def say_cases(options: Namespace, dice: Dice, box: Category | None) -> None:
    topic = five_alike_topic(dice, box)
    if wants_all(options):
        rules = HASBRO_2016
        say(f"{topic.question}\n{answered(topic, rules).answer}")
        for edition in PRESETS.values():
            answer = topic.answer_under(edition)
            say(f"Source for {edition} ({answer.basis}): {answer.source}.")
    else:
        rules = rules_from(options)
        say(answered(topic, rules, is_brief=True))
    say(how_to_judge(dice, box, rules))


def cases_data(dice: Dice, box: Category | None, rules: Rules) -> dict[str, object]:
    """The keys that JSON gains, and for a box those whose words must not tell of an empty card."""
    data: dict[str, object] = {
        "cases": [_case_data(case, dice, box) for case in card_cases(dice, box, rules)]
    }
    if box:
        data["summary"] = f"{dice} in {box.label} depends on the card."
        data["explanation"] = str(answered(five_alike_topic(dice, box), rules, is_brief=True))
    return data


def _case_data(case: CardCase, dice: Dice, box: Category | None) -> dict[str, object]:
    data: dict[str, object] = {"when": case.when, "summary": case.outcome}
    if box:
        ruling = ruling_in_case(case.cards[0], dice, box)
        data |= {
            "legal": ruling.legal,
            "points": ruling.points,
            "yahtzee_bonus": ruling.yahtzee_bonus,
        }
    return data


def do_editions_agree(dice: Dice, box: Category | None) -> bool:
    first, *others = (
        [(case.when, case.outcome) for case in card_cases(dice, box, rules)]
        for rules in PRESETS.values()
    )
    return all(cases == first for cases in others)
