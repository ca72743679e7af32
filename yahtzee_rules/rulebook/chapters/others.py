"""The few answers of the other chapters that depend on the rules."""

from ..._prose.sources import BOX_PAGES, GUIDE, JOKER_PAGE, in_booklet, source
from ...category import Category
from ...rules import JokerRule, Rules
from ...scoring import score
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


def full_house(rules: Rules) -> Answer:
    why = "The faces do not matter. Two pairs, or four alike and one other, score 0 there."
    if score("22222", Category.FULL_HOUSE, rules=rules):
        why += " By house rule, five alike counts as a Full House too."
    return Answer(
        verdict="A Full House is three of one face and two of another, and always scores "
        f"{score('33355', 'full house')} in that box.",
        why=why,
        source=in_booklet(BOX_PAGES[Category.FULL_HOUSE]),
    )


def five_alike_full_house(rules: Rules) -> Answer:
    pages = in_booklet("pages 4 and 6")
    if points := score("22222", Category.FULL_HOUSE, rules=rules):
        return Answer(
            verdict=f"Five alike counts as a Full House, for {points}.",
            why="An extra Yahtzee must still follow any Joker rule.",
            source=pages,
        )
    return Answer(
        verdict="While your Yahtzee box is open, five alike is not a Full House, and scores 0 as "
        "one.",
        why="Once that box is filled, five alike is an extra Yahtzee, which can stand in for a "
        "Full House only where the edition's Joker rule lets it.",
        source=pages,
    )


def sources(rules: Rules) -> Answer:
    return Answer(
        verdict="Only the 1996 booklet was read whole, so it is cited for what all editions share.",
        why=_ATTESTATION[rules.joker],
        source=source(rules.joker, JOKER_PAGE),
    )
