"""Who starts, which depends on the edition."""

from ..._prose.sources import GUIDE, in_booklet
from ...rules import JokerRule, Rules
from ..topic import Answer


def who_starts(rules: Rules) -> Answer:
    why = "That roll only picks the starter, who then begins an ordinary turn."
    if rules.dice_in_roll_off == 1:
        verdict = "To decide who starts, each player rolls one die, and the highest goes first."
        return Answer(verdict=verdict, why=why, source=GUIDE)
    is_from_booklet = rules.joker in (JokerRule.FORCED, JokerRule.WILD)
    return Answer(
        verdict="To decide who starts, each player rolls all five dice, and the highest sum goes "
        "first.",
        why=why if is_from_booklet else f"{why} We take this from the 1996 booklet.",
        source=in_booklet("page 1"),
        basis="stated" if is_from_booklet else "inferred",
    )
