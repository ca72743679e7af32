"""The steps of the Joker rule, and the Yahtzee bonus, in words."""

from .._support.text import listed
from ..joker import STEPS, JokerStep, matching_box
from ..rules import JokerRule
from ..scoring import PATTERN_POINTS
from .situation import Situation

JOKER_VALUES = (
    f"{listed(box.label for box in PATTERN_POINTS)} count {listed(PATTERN_POINTS.values())}"
)
STEP_NAMES = {
    JokerStep.MATCHING_UPPER: "the matching upper box",
    JokerStep.OF_A_KIND: "Three or Four of a Kind",
    JokerStep.ANY_LOWER: "any lower box, with Joker values",
    JokerStep.ZERO_UPPER: "0 in any upper box",
    JokerStep.ANY_BOX: "any box, without Joker values",
    JokerStep.ANY_BOX_AS_JOKER: "any box, with Joker values",
}


def steps_in_words(joker: JokerRule) -> list[str]:
    """Where an extra Yahtzee goes at each step of the rule."""
    phrases = []
    for step in STEPS[joker]:
        phrase = STEP_NAMES[step.name]
        if step.needs_matching_box_open:
            phrase = f"while the matching upper box is open, {phrase}"
        phrases.append(phrase)
    return phrases


def extra_yahtzee_words(situation: Situation) -> list[str]:
    """Sentences on where an extra Yahtzee may go, and on its bonus. Other rolls get none."""
    if situation.step is None:
        return []
    sentences = ["This is an extra Yahtzee."]
    if situation.joker is None:
        sentences.append("Where else it may go depends on whether Yahtzee holds 50 or 0.")
    else:
        sentences.append(_placement_words(situation, situation.joker))
    if situation.bonus is not None:
        sentences.append(_bonus_words(situation))
    return sentences


def _placement_words(situation: Situation, joker: JokerRule) -> str:
    step, match = situation.step, matching_box(situation.dice).label
    if step is JokerStep.MATCHING_UPPER:
        return f"{match} is open, so it must go there."
    if step is JokerStep.OF_A_KIND:
        return (
            f"{match} is filled, so it must go in Three of a Kind or Four of a Kind while either "
            "is open."
        )
    if step is JokerStep.ANY_LOWER:
        filled = f"{match} is filled"
        if any(each.name is JokerStep.OF_A_KIND for each in STEPS[joker]):
            filled += ", as are Three and Four of a Kind"
        return f"{filled}, so it must go in an open lower box, where {JOKER_VALUES}."
    if step is JokerStep.ZERO_UPPER:
        return f"{match} and every lower box are filled, so it must take a zero in an upper box."
    cause = _why_any_box(situation, joker)
    if step is JokerStep.ANY_BOX:
        return f"{cause}, so it may go in any open box but gets no Joker values."
    return f"{cause}, so it may go in any open box, and {JOKER_VALUES}."


def _why_any_box(situation: Situation, joker: JokerRule) -> str:
    if joker is not situation.rules.joker:
        return "By house rule there is no Joker after a zero"
    if joker is JokerRule.NONE:
        return "This edition has no Joker"
    if joker is JokerRule.WILD:
        return "By house rule it is wild"
    match = matching_box(situation.dice)
    state = "open" if situation.card[match] is None else "filled"
    return f"{match.label} is {state}"


def _bonus_words(situation: Situation) -> str:
    if situation.bonus:
        return f"It earns the {situation.bonus}-point Yahtzee bonus in any box where it may go."
    if not situation.rules.yahtzee_bonus:
        return "There is no Yahtzee bonus, because these rules have none."
    return "There is no Yahtzee bonus, because the Yahtzee box holds 0."
