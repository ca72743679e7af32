"""What each edition says about an extra Yahtzee, and how well that is attested."""

from ..joker import JokerStep
from ..rules import JokerRule

SOURCES = {
    JokerRule.ORDERED: (
        "Hasbro's rulebook C2406 (2016), as three guides report it; the booklet itself was not read"
    ),
    JokerRule.FORCED: "the classic Milton Bradley/Hasbro rulebook, read in two transcriptions",
    JokerRule.FREE: "secondary sources for the rule behind Tom Verhoeff's 1999 solution",
    JokerRule.NONE: "the rules of simple online games, which pay 100 but say nothing of placement",
}

JOKER_VALUES_DOUBT = "Two of the guides give 25, 30 and 40; the third could mean the dice's sum."


def inference(joker: JokerRule, step: JokerStep | None, in_yahtzee_box: int | None) -> str:
    """What a ruling at this step takes for granted that its source does not say; "" if nothing."""
    if joker is JokerRule.ORDERED and step is JokerStep.ZERO_UPPER:
        return "The guides do not cover this case; the zero and any bonus follow the classic rule."
    if joker is JokerRule.NONE and step and in_yahtzee_box == 0:
        return "The source does not cover a zeroed Yahtzee box; no other edition pays after one."
    return ""
