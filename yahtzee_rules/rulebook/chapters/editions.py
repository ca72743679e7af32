"""Which rules are which, and how well each is attested."""

from ..._prose.sources import EXTRACTS, JOKER_PAGE, NONE_KNOWN, in_booklet, source
from ...rules import JokerRule, Rules
from ..topic import Answer, Chapter

CHAPTER = Chapter("Editions and sources")
_BOTH_ORDERS = f"{EXTRACTS}; {in_booklet(JOKER_PAGE)}"
_ATTESTATION = {
    JokerRule.ORDERED: "For hasbro-2016, we have seen extracts of Hasbro's instructions 00950. "
    "Three guides report the same order from rulebook C2406 (2016), which we have not read. We "
    "infer the last Joker step, and that the steps bind after a zero in Yahtzee.",
    JokerRule.FORCED: "For forced-joker, the Joker rule is that booklet's own. Extracts of "
    "Hasbro's booklet 40958 and of its customer-care answer 211 agree.",
    JokerRule.FREE: "For free-joker, we follow Tom Verhoeff's page for his 1999 solution, which he "
    "offers as his reading of the official rules.",
    JokerRule.NONE: "For no-joker, we follow simple online games, which pay 100 for each further "
    "Yahtzee and say nothing of placement or of a zero. So every answer on those points is "
    "inferred.",
    JokerRule.WILD: "The wild Joker comes from family play, and no publisher has it.",
}

CHAPTER.add(
    "which-edition",
    "Which edition do I hold?",
    Answer(
        verdict="To tell your edition, see where its booklet sends an extra Yahtzee whose matching "
        "upper box is filled.",
        why="Three or Four of a Kind first is hasbro-2016 (Hasbro's 00950 and C2406). Any open "
        "lower box is forced-joker (Milton Bradley's E0950 of 1996, and Hasbro's 40958). Any open "
        "box at all, with Joker values, is free-joker. If it says nothing of where the roll goes, "
        "that is no-joker.",
        source=_BOTH_ORDERS,
    ),
)
CHAPTER.add(
    "booklets-disagree",
    "Two Hasbro booklets disagree. Which is right?",
    Answer(
        verdict="Hasbro has published two Joker rules, so agree on one before you play.",
        why="They differ only when an extra Yahtzee's upper box is filled, and Three or Four of a "
        "Kind is open. Then hasbro-2016 sends it there. Milton Bradley's 1996 booklet and "
        "Hasbro's 40958, which are forced-joker, allow any open lower box.",
        source=_BOTH_ORDERS,
    ),
)


@CHAPTER.answers("sources", "How well are these rules attested?")
def _sources(rules: Rules) -> Answer:
    return Answer(
        verdict="Only the 1996 booklet was read whole, so it is cited for what all editions share.",
        why=_ATTESTATION[rules.joker],
        source=source(rules.joker, JOKER_PAGE),
    )


CHAPTER.add(
    "house-rules",
    "Do house rules count?",
    Answer(
        verdict="We know of no published rule on house rules.",
        suggestion="a house rule counts if everyone agreed to it before the game began. Otherwise "
        "go by the booklet in your box.",
        source=NONE_KNOWN,
        basis="not covered",
    ),
)
CHAPTER.add(
    "other-games",
    "Do these rules hold for Yatzy, Kniffel, Yacht or Triple Yahtzee?",
    Answer(
        verdict="Yatzy, Kniffel, Yacht and Triple Yahtzee are other games, and these answers are "
        "for Yahtzee alone.",
        source="we could not get any publisher's full rules for them",
        basis="not covered",
    ),
)
