"""Whether a legal game leads to a card: the turns that do, or why none could."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import starmap
from typing import Any, Literal, TypeAlias

from ._support.arguments import WrongTypeError
from ._support.numbers import whole_number
from ._support.text import listed, quoted
from .category import YAHTZEE, Category
from .dice import ALL_DICE, FIVE_ALIKE, Dice
from .errors import YahtzeeError
from .joker import extra_yahtzee_bonus, offers
from .rules import EDITION_NAMES, PRESETS, RuleChanges, Rules
from .scoring import PATTERN_POINTS, POSSIBLE_POINTS, ROWS
from .values import FrozenDict

Turn: TypeAlias = tuple[Dice, Category]
# The dice that a card shows beside its boxes.
Shown: TypeAlias = Mapping[Category, Dice]
# Turns with an extra Yahtzee, or with None for an ordinary roll.
_Ending: TypeAlias = tuple[tuple[Dice | None, Category], ...]
_NO_DICE: Shown = FrozenDict()
_HOUSE_RULES: list[RuleChanges] = [
    {},
    {"joker": "wild"},
    {"joker_after_zero": False},
    {"five_of_a_kind_is_full_house": True},
]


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


class CardTypeError(ImpossibleCardError, WrongTypeError):
    """Some points of the card, or its count of bonuses, are no whole number."""


def find_faults(
    boxes: Mapping[Category, Any], bonuses: object, rules: Rules, shown: Shown = _NO_DICE
) -> list[Fault]:
    """Every fault of a card whose points and bonus count may be anything at all."""
    faults = [
        score_fault(box, points)
        for box, points in boxes.items()
        if whole_number(points) not in POSSIBLE_POINTS[box]
    ]
    count = whole_number(bonuses)
    if count is None or count < 0:
        message = f"yahtzee_bonuses is {quoted(bonuses)}; expected a count from 0 to 12"
        faults.append(bonus_fault(message))
    elif count and (most := possible_bonuses(boxes, count, rules, shown)) < count:
        faults.append(bonus_fault(_bonus_problem(boxes, count, most, rules, shown)))
    return faults


def score_fault(box: Category, written: object) -> Fault:
    return Fault(code="impossible_score", category=box, message=_score_problem(box, written))


def bonus_fault(message: str) -> Fault:
    return Fault(code="impossible_bonus", category=None, message=message)


def possible_bonuses(
    boxes: Mapping[Category, Any],
    marked: int,
    rules: Rules,
    shown: Shown = _NO_DICE,
    least: int = 0,
) -> int:
    """How many of the marked bonuses a legal game could have earned, with the dice `shown`.

    To save time, any number below `least` may be given as 0.
    """
    if not marked or not extra_yahtzee_bonus(whole_number(boxes.get(YAHTZEE)), rules):
        return 0
    # A box with an impossible score counts as filled by some roll that was no extra Yahtzee.
    known = {
        box: int(points) if whole_number(points) in POSSIBLE_POINTS[box] else -1
        for box, points in boxes.items()
    }
    # Most cards with a bonus have just one, which could have been the last turn.
    if marked == 1 and _may_end_with_an_extra_yahtzee(known, rules, shown):
        return 1
    return min(
        marked, sum(dice is not None for dice, _ in _best_ending(known, rules, shown, least))
    )


def _may_end_with_an_extra_yahtzee(
    boxes: Mapping[Category, int], rules: Rules, shown: Shown
) -> bool:
    for box in boxes.keys() - {YAHTZEE}:
        for dice in _rolls_for(box, boxes[box], shown):
            others = {other: points for other, points in boxes.items() if other is not box}
            if offers(others, dice, rules).get(box) == boxes[box]:
                return True
    return False


def nearest_scores(box: Category, points: int) -> list[int]:
    """The possible scores next below and next above an impossible one."""
    return nearest_among(POSSIBLE_POINTS[box], points)


def nearest_among(scores: Collection[int], points: int) -> list[int]:
    below = sorted(score for score in scores if score < points)
    above = sorted(score for score in scores if score > points)
    return below[-1:] + above[:1]


def _score_problem(box: Category, written: object) -> str:
    """Why the box cannot hold what was written, with the nearest points that it can."""
    points = whole_number(written)
    if points is None:
        return f"{box.label} cannot hold {quoted(written)}: expected a whole number of points"
    nearest = listed(nearest_scores(box, points), "or")
    return f"{box.label} cannot hold {quoted(points)}: no roll scores that (nearest: {nearest})"


def _bonus_problem(
    boxes: Mapping[Category, Any], count: int, most: int, rules: Rules, shown: Shown
) -> str:
    marked = "1 Yahtzee bonus is" if count == 1 else f"{quoted(count)} Yahtzee bonuses are"
    in_box = boxes.get(YAHTZEE)
    if not rules.yahtzee_bonus:
        return f"{marked} marked, but these rules have no Yahtzee bonus"

    def allows(other: Rules) -> bool:
        return possible_bonuses(boxes, count, other, shown, least=count) == count

    if not extra_yahtzee_bonus(whole_number(in_box), rules):
        state = "is open" if in_box is None else f"holds {quoted(in_box)}"
        problem, editions = f"the Yahtzee box {state}, and every edition needs 50 there", []
    else:
        editions = [
            n
            for n, e in PRESETS.items()
            if e.joker != rules.joker and allows(rules.replace(joker=e.joker))
        ]
        evidence = "the boxes and their dice" if shown else "the boxes"
        problem = (
            f"under {EDITION_NAMES[rules.joker]} {evidence} allow {most}: each "
            "bonus needs a box of its own that an extra Yahtzee could legally have gone into "
            f"(possible under {listed(editions or ['no edition'])})"
        )
    lenient = rules.replace(bonus_after_zero=rules.bonus_after_zero or in_box == 0)
    houses = (lenient.replace(**changes) for changes in _HOUSE_RULES)
    house = next((other for other in houses if other != rules and allows(other)), None)
    return f"{marked} marked, but {problem}" + (
        f"; the house rules '{house}' would allow it" if house else ""
    )


def _best_ending(
    boxes: Mapping[Category, int], rules: Rules, shown: Shown, least: int = 0
) -> _Ending:
    """The turns after the Yahtzee box that hold most extra Yahtzees. All others come before it.

    Filling a box only widens an extra Yahtzee's choice, with one exception: the free Joker gives
    a zero, and no Joker value, only while the matching upper box is open. So it is safe to place
    every extra Yahtzee that fits, lower boxes first. When none fits, some box must be given up to
    an ordinary roll, and the search tries giving up one, then two, and so on. It ends with no turns
    once fewer than `least` are left.
    """
    rolls = {box: _rolls_for(box, points, shown) for box, points in boxes.items()}

    @cache
    def offered(filled: frozenset[Category], dice: Dice) -> dict[Category, int]:
        return offers({box: boxes[box] for box in filled}, dice, rules)

    def fitting(filled: frozenset[Category], box: Category) -> Dice | None:
        return next((d for d in rolls[box] if offered(filled, d).get(box) == boxes[box]), None)

    whole, start = frozenset(boxes), frozenset([YAHTZEE])
    lower_first = sorted(whole - start, key=lambda box: (box.is_upper, box))
    hopeful = [box for box in lower_first if fitting(whole - {box}, box) or fitting(start, box)]
    others = [box for box in lower_first if box not in hopeful]

    def played_on(
        filled: frozenset[Category], ending: _Ending
    ) -> tuple[frozenset[Category], _Ending]:
        while True:
            turns = (
                (dice, box)
                for box in hopeful
                if box not in filled and (dice := fitting(filled, box))
            )
            if turn := next(turns, None):
                filled, ending = filled | {turn[1]}, (*ending, turn)
            elif rest := [box for box in others if box not in filled]:
                filled, ending = filled.union(rest), (*ending, *((None, box) for box in rest))
            else:
                return filled, ending

    level = dict([played_on(start.union(box for box in others if not box.is_upper), ())])
    spare, seen = len(hopeful) - least, set[frozenset[Category]]()
    while whole not in level:
        if (spare := spare - 1) < 0:
            return ()
        tried = {
            filled | {box}: (*ending, (None, box))
            for filled, ending in level.items()
            for box in hopeful
            if box not in filled
        }
        seen |= level.keys()
        level = {f: ending for f, ending in starmap(played_on, tried.items()) if f not in seen}
    return level[whole]


def _rolls_for(box: Category, points: int, shown: Shown) -> list[Dice]:
    return [dice for dice in five_alike_for(box, points) if shown.get(box, dice) is dice]


@cache
def five_alike_for(box: Category, points: int) -> list[Dice]:
    """The five-alike rolls that could give these points, as a Joker or as they are."""
    return [dice for dice in FIVE_ALIKE if points in (ROWS[dice][box], PATTERN_POINTS.get(box))]


@cache
def roll_for(box: Category, points: int) -> Dice:
    """A roll that scores the points in the box, if any does; five alike only if it must be."""
    return min(ALL_DICE, key=lambda dice: (ROWS[dice][box] != points, dice in FIVE_ALIKE))


def turns_leading_to(boxes: Mapping[Category, int], bonuses: int, rules: Rules) -> list[Turn]:
    """Legal turns that fill the boxes of a possible card and earn exactly its bonuses."""
    turns = _best_ending(boxes, rules, {}) if bonuses else ()
    extras = [at for at, (dice, _) in enumerate(turns) if dice]
    # An ordinary roll in a lower box does as well before the Yahtzee box, and may need to.
    ending = [
        (dice or roll_for(box, boxes[box]), box)
        for dice, box in turns[extras[-bonuses] if bonuses else 0 :]
        if dice or box.is_upper
    ]
    placed = {box for _, box in ending}
    opening = sorted(boxes.keys() - placed, key=lambda box: (box is YAHTZEE, box))
    return [(roll_for(box, boxes[box]), box) for box in opening] + ending
