"""Where each edition's rules are written, and what is inferred because they are silent."""

from ..category import UPPER_BOXES, Category
from ..joker import JokerStep
from ..rules import JokerRule, Rules

BOOKLET = "Milton Bradley's 1996 booklet E0950"
EXTRACTS = "Hasbro's instructions 00950, seen in extracts"
GUIDE = "a guide to Hasbro's rulebook C2406"
NONE_KNOWN = "we know of no source that speaks of it"
_SOURCES = {
    JokerRule.ORDERED: f"{EXTRACTS}, and guides to its rulebook C2406",
    JokerRule.FREE: "Tom Verhoeff's rules page",
    JokerRule.NONE: "the rules of simple online games",
}

# The 1996 booklet is the only source whose pages are known.
ONE_BOX_PAGE = "page 2"
BONUS_PAGES = "pages 5 and 6"
JOKER_PAGE = "page 6"
BOX_PAGES = {
    **dict.fromkeys(UPPER_BOXES, "page 3"),
    Category.THREE_OF_A_KIND: "page 3",
    Category.FOUR_OF_A_KIND: "page 4",
    Category.FULL_HOUSE: "page 4",
    Category.SMALL_STRAIGHT: "page 4",
    Category.LARGE_STRAIGHT: "page 5",
    Category.YAHTZEE: "page 5",
    Category.CHANCE: "page 5",
}

OVER_63 = (
    'Instructions 00950 say "over 63", but also that three of each face, exactly 63, earns it.'
)
FORCED_ZERO_IS_INFERRED = "We borrow the forced zero, and any bonus on it, from booklet E0950."
BINDING_IS_INFERRED = "We infer that the steps still bind after a zero in Yahtzee."
NO_JOKER_IS_INFERRED = "We infer that an extra Yahtzee is placed like any other roll."
NO_BONUS_IS_INFERRED = "We infer that a zero in Yahtzee rules out the bonus, as in other editions."


def in_booklet(pages: str) -> str:
    return f"{BOOKLET}, {pages}"


def source(edition: JokerRule, pages: str) -> str:
    """The edition's source in a few words, with the pages if it is the 1996 booklet.

    The wild Joker changes nothing but the Joker, so its other rules rest on that booklet too.
    """
    if edition in _SOURCES:
        return _SOURCES[edition]
    return in_booklet(pages)


def joker_source(edition: JokerRule) -> str:
    """The source for where an extra Yahtzee may go."""
    if edition is JokerRule.NONE:
        return f"{_SOURCES[edition]}, which say nothing of placement or of a zero"
    return source(edition, JOKER_PAGE)


def bonus_source(edition: JokerRule) -> str:
    """The source for the Yahtzee bonus."""
    if edition is JokerRule.NONE:
        return f"{_SOURCES[edition]}, which state the 100 for each further Yahtzee and no more"
    return source(edition, BONUS_PAGES)


def inference(rules: Rules, step: JokerStep | None, is_after_zero: bool) -> str:
    """What this step of the edition takes for granted that its source does not say, or ""."""
    if rules.joker is JokerRule.ORDERED and step is JokerStep.ZERO_UPPER:
        return FORCED_ZERO_IS_INFERRED
    if rules.joker is JokerRule.ORDERED and is_after_zero and rules.joker_after_zero:
        return BINDING_IS_INFERRED
    if rules.joker is not JokerRule.NONE:
        return ""
    if is_after_zero and not rules.bonus_after_zero:
        return f"{NO_JOKER_IS_INFERRED} {NO_BONUS_IS_INFERRED}"
    return NO_JOKER_IS_INFERRED
