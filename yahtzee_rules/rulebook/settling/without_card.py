"""What can be said of a roll when no card is given."""

from dataclasses import replace

from ...category import Category
from ...dice import FIVE_ALIKE, Dice
from ...rules import HASBRO_2016, PRESETS, Rules
from ..five_alike import CardCase, card_cases, ruling_in_case
from ..question import answered
from ..reply import Reply
from ..rolls import five_alike_topic, how_to_judge

_ONLY_IF_OPEN = "No card was given. A box takes these points only if it is still open."


def without_a_card(
    on_empty_card: Reply, dice: Dice, box: Category | None, rules: Rules | None
) -> Reply:
    """Only five alike depends on the rest of the card. No rules stand for all editions."""
    if dice not in FIVE_ALIKE:
        return replace(on_empty_card, text=f"{on_empty_card}\n{_ONLY_IF_OPEN}")
    topic, data = five_alike_topic(dice, box), on_empty_card.data
    if rules:
        lines = [str(answered(topic, rules, is_brief=True))]
        data |= _cases_data(dice, box, rules)
    else:
        lines = [topic.question, answered(topic, HASBRO_2016).answer]
        each = data["rulings" if box else "editions"]
        for edition, own_data in zip(PRESETS.values(), each, strict=True):
            answer = topic.answer_under(edition)
            lines.append(f"Source for {edition} ({answer.basis}): {answer.source}.")
            own_data |= _cases_data(dice, box, edition)
        data["agree"] = _do_editions_agree(dice, box)
    return Reply("\n".join([*lines, how_to_judge(dice, box, rules or HASBRO_2016)]), data)


def _cases_data(dice: Dice, box: Category | None, rules: Rules) -> dict[str, object]:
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


def _do_editions_agree(dice: Dice, box: Category | None) -> bool:
    first, *others = (
        [(case.when, case.outcome) for case in card_cases(dice, box, rules)]
        for rules in PRESETS.values()
    )
    return all(cases == first for cases in others)
