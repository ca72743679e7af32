"""The search for turns that lead to a card, which is what proves its bonus marks possible."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import TypeAlias

from .category import YAHTZEE, Category
from .dice import ALL_DICE, FIVE_ALIKE, Dice
from .joker import matching_box, offers
from .rules import Rules
from .scoring import PATTERN_POINTS, ROWS

Turn: TypeAlias = tuple[Dice, Category]
# The turns from one extra Yahtzee up to the next.
_Leg: TypeAlias = tuple[Turn, ...]


def bonus_legs(boxes: Mapping[Category, int], wanted: int, rules: Rules) -> tuple[_Leg, ...]:
    """An end of the game with as many extra Yahtzees as the boxes allow, up to `wanted`.

    The search runs backwards from the card, taking back one extra Yahtzee at a time. Whatever is
    left was filled before the Yahtzee box, when every roll was an ordinary one.
    """
    faces_for = {
        box: fitting
        for box, points in boxes.items()
        if box is not YAHTZEE and (fitting := _five_alike_for(box, points))
    }

    def last_legs(filled: frozenset[Category]) -> Iterator[_Leg]:
        for box in faces_for:
            if box not in filled:
                continue
            for dice in faces_for[box]:
                if fits(filled - {box}, dice, box):
                    yield ((dice, box),)
                    break
                # An open box widens the choice in just one way: the free Joker pays no Joker
                # values while the matching box is open. So try filling that box afterwards.
                match = matching_box(dice)
                if match in filled and fits(filled - {box, match}, dice, box):
                    roll = roll_for(match, boxes[match])
                    if roll not in FIVE_ALIKE:
                        yield (dice, box), (roll, match)

    def fits(filled: frozenset[Category], dice: Dice, box: Category) -> bool:
        return offers(filled, dice, rules).get(box) == boxes[box]

    known: dict[tuple[frozenset[Category], int], tuple[_Leg, ...]] = {}

    def longest(filled: frozenset[Category], needed: int) -> tuple[_Leg, ...]:
        if needed and (filled, needed) not in known:
            best: tuple[_Leg, ...] = ()
            for leg in last_legs(filled):
                earlier = longest(filled - {box for _, box in leg}, needed - 1)
                best = max(best, (*earlier, leg), key=len)
                if len(best) == needed:
                    break
            known[filled, needed] = best
        return known.get((filled, needed), ())

    return longest(frozenset(boxes), min(wanted, len(faces_for)))


@cache
def _five_alike_for(box: Category, points: int) -> list[Dice]:
    """The five-alike rolls that could give these points, as a Joker or as they are."""
    return [dice for dice in FIVE_ALIKE if points in (ROWS[dice][box], PATTERN_POINTS.get(box))]


@cache
def roll_for(box: Category, points: int) -> Dice:
    """A roll that scores the points in the box, if any does; five alike only if it must be."""
    return min(ALL_DICE, key=lambda dice: (ROWS[dice][box] != points, dice in FIVE_ALIKE))


def turns_leading_to(boxes: Mapping[Category, int], bonuses: int, rules: Rules) -> list[Turn]:
    """Legal turns that fill the boxes of a possible card and earn exactly its bonuses."""
    ending = [turn for leg in bonus_legs(boxes, bonuses, rules) for turn in leg]
    placed = {box for _, box in ending}
    opening = sorted(boxes.keys() - placed, key=lambda box: (box is YAHTZEE, box))
    return [(roll_for(box, boxes[box]), box) for box in opening] + ending
