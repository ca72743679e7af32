"""Where each edition's rules are written, and what is inferred because they are silent."""

from ..joker import JokerStep
from ..rules import JokerRule

_SOURCES = {
    JokerRule.ORDERED: (
        "Hasbro's instructions 00950, seen in extracts, and its rulebook C2406 (2016) as three "
        "guides report it"
    ),
    JokerRule.FORCED: "Milton Bradley's 1996 booklet E0950",
    JokerRule.FREE: "Tom Verhoeff's own reading of the rules, on the page for his 1999 solution",
    JokerRule.NONE: "the rules of simple online games, which say nothing of placement",
}
_FORCED_PAGES = (
    ", page 6 (the bonus is on pages 5 and 6); Hasbro's booklet 40958 and its customer-care answer "
    "211 agree"
)
OVER_63 = (
    'Instructions 00950 say "over 63", but also that three of each face, exactly 63, earns it.'
)


def source(joker: JokerRule, step: JokerStep | None) -> str:
    """The booklet, with the page where it is known."""
    return _SOURCES[joker] + _FORCED_PAGES * (joker is JokerRule.FORCED and step is not None)


def inference(joker: JokerRule, step: JokerStep | None, after_zero: bool, is_legal: bool) -> str:
    """What a ruling on an open box takes for granted that its source does not say; or ""."""
    if joker is JokerRule.ORDERED and step is JokerStep.ZERO_UPPER:
        return "These sources do not cover this case; the zero and any bonus follow booklet E0950."
    if joker is JokerRule.ORDERED and step and after_zero and not is_legal:
        return (
            "After a zero in Yahtzee, 00950 words the steps as something that you can do; they "
            "are taken as binding, as the guide to C2406 takes them."
        )
    if joker is JokerRule.NONE and step and after_zero and is_legal:
        return "The source does not cover a zeroed Yahtzee box; no other edition pays after one."
    return ""
