"""The Full House, which a house rule can change."""

from ..._prose.sources import BOX_PAGES, in_booklet
from ...category import Category
from ...rules import Rules
from ...scoring import score
from ..topic import Answer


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
    source = in_booklet("pages 4 and 6")
    if points := score("22222", Category.FULL_HOUSE, rules=rules):
        return Answer(
            verdict=f"Five alike counts as a Full House, for {points}.",
            why="An extra Yahtzee must still follow any Joker rule.",
            source=source,
        )
    return Answer(
        verdict="While your Yahtzee box is open, five alike is not a Full House, and scores 0 as "
        "one.",
        why="Once that box is filled, five alike is an extra Yahtzee, which can stand in for a "
        "Full House only where the edition's Joker rule lets it.",
        source=source,
    )
