"""How well each edition is attested."""

from ..._prose.sources import JOKER_PAGE, source
from ...rules import JokerRule, Rules
from ..topic import Answer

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


def sources(rules: Rules) -> Answer:
    return Answer(
        verdict="Only the 1996 booklet was read whole, so it is cited for what all editions share.",
        why=_ATTESTATION[rules.joker],
        source=source(rules.joker, JOKER_PAGE),
    )
