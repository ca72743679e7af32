"""Whether a legal game leads to a card: the turns that do, or why none could."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, TypeAlias

from ._support.base import YahtzeeError
from ._support.numbers import whole_number
from ._support.text import listed, quoted
from .category import YAHTZEE, Category
from .dice import ALL_DICE, FIVE_ALIKE, Dice
from .joker import extra_yahtzee_bonus, matching_box, offers
from .rules import EDITION_NAMES, Rules
from .scoring import PATTERN_POINTS, POSSIBLE_POINTS, ROWS

Turn: TypeAlias = tuple[Dice, Category]
# The turns from one extra Yahtzee up to the next.
_Leg: TypeAlias = tuple[Turn, ...]


@dataclass(frozen=True, kw_only=True)
class Fault:
    """One reason why a card is impossible. `category` is None for the bonus marks."""

    code: Literal["impossible_score", "impossible_bonus", "repeated_box"]
    category: Category | None
    message: str


class ImpossibleCardError(YahtzeeError):
    """No legal game leads to the card. `faults` lists every reason."""

    def __init__(self, message: str, faults: tuple[Fault, ...]) -> None:
        super().__init__(message, faults)
        self.faults = faults


def find_faults(boxes: Mapping[Category, Any], bonuses: object, rules: Rules) -> list[Fault]:
    """Every fault of a card whose points and bonus count may be anything at all."""
    faults = [
        Fault(code="impossible_score", category=box, message=_score_problem(box, points))
        for box, points in boxes.items()
        if whole_number(points) not in POSSIBLE_POINTS[box]
    ]
    count = whole_number(bonuses)
    if count is None or count < 0:
        message = f"yahtzee_bonuses is {quoted(bonuses)}; expected a count from 0 to 12"
        faults.append(Fault(code="impossible_bonus", category=None, message=message))
    elif count and (most := possible_bonuses(boxes, count, rules)) < count:
        faults.append(
            Fault(
                code="impossible_bonus",
                category=None,
                message=_bonus_problem(boxes, count, most, rules),
            )
        )
    return faults


def possible_bonuses(boxes: Mapping[Category, Any], marked: int, rules: Rules) -> int:
    """How many of the marked bonuses a legal game could have earned."""
    if not marked or not extra_yahtzee_bonus(whole_number(boxes.get(YAHTZEE)), rules):
        return 0
    # A box with an impossible score counts as filled by some roll that was no extra Yahtzee.
    searched = {
        box: int(points) if whole_number(points) in POSSIBLE_POINTS[box] else -1
        for box, points in boxes.items()
    }
    return len(bonus_legs(searched, marked, rules))


def nearest_scores(box: Category, points: int) -> list[int]:
    """The possible scores next below and next above an impossible one."""
    possible = sorted(POSSIBLE_POINTS[box])
    return [p for p in possible if p < points][-1:] + [p for p in possible if p > points][:1]


def _score_problem(box: Category, written: object) -> str:
    points = whole_number(written)
    if points is None:
        return f"{box.label} cannot hold {quoted(written)}: expected a whole number of points"
    nearest = listed(nearest_scores(box, points), "or")
    return f"{box.label} cannot hold {quoted(points)}: no roll scores that (nearest: {nearest})"


def _bonus_problem(boxes: Mapping[Category, Any], count: int, most: int, rules: Rules) -> str:
    marked = "1 Yahtzee bonus is" if count == 1 else f"{quoted(count)} Yahtzee bonuses are"
    in_box = boxes.get(YAHTZEE)
    if not rules.yahtzee_bonus:
        return f"{marked} marked, but these rules have no Yahtzee bonus"
    if not extra_yahtzee_bonus(whole_number(in_box), rules):
        state = "is open" if in_box is None else f"holds {quoted(in_box)}"
        return f"{marked} marked, but the Yahtzee box {state}, and every edition needs 50 there"
    others = [
        name
        for joker, name in EDITION_NAMES.items()
        if possible_bonuses(boxes, count, rules.replace(joker=joker)) == count
    ]
    return (
        f"{marked} marked, but under {EDITION_NAMES[rules.joker]} the boxes allow {most}: each "
        "bonus needs a box of its own that an extra Yahtzee could legally have gone into "
        f"(possible under {listed(others or ['no edition'])})"
    )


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
        return offers({other: boxes[other] for other in filled}, dice, rules).get(box) == boxes[box]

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
