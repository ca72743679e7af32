"""The one decision of what is legal. Everything else in the package asks `decide`."""

from collections.abc import Collection

from .category import BOXES, LOWER_BOXES, UPPER_BOXES, YAHTZEE, Category
from .dice import FIVE_ALIKE, Dice
from .rules import JokerRule, Rules
from .scoring import PATTERN_POINTS, ROWS, YAHTZEE_POINTS, ordinary_row
from .values import Code


class JokerStep(Code):
    """The step of the Joker rule that places an extra Yahtzee."""

    MATCHING_UPPER = "matching_upper"
    OF_A_KIND = "of_a_kind"
    ANY_LOWER = "any_lower"
    ZERO_UPPER = "zero_upper"
    ANY_BOX = "any_box"
    ANY_BOX_AS_JOKER = "any_box_as_joker"


_OF_A_KIND = {Category.THREE_OF_A_KIND, Category.FOUR_OF_A_KIND}
_LOWER = set(LOWER_BOXES)


def decide(
    filled: Collection[Category], dice: Dice, rules: Rules
) -> tuple[dict[Category, int], Collection[Category], JokerStep | None]:
    """The points in each box, the boxes that are barred, and the step if this is an extra Yahtzee.

    The first two are shared, so that an ordinary move builds nothing; callers must not change them.
    """
    if dice not in FIVE_ALIKE:
        return ROWS[dice], filled, None
    row, open_boxes = ordinary_row(dice, rules), [box for box in BOXES if box not in filled]
    if YAHTZEE not in filled or not open_boxes:
        return row, filled, None
    step, allowed = _joker_step(open_boxes, matching_box(dice), rules.joker)
    if step in (JokerStep.ANY_LOWER, JokerStep.ANY_BOX_AS_JOKER):
        row = row | PATTERN_POINTS
    return row, row.keys() - allowed, step


def offers(filled: Collection[Category], dice: Dice, rules: Rules) -> dict[Category, int]:
    """Each legal box with its points, in card order."""
    row, barred, _ = decide(filled, dice, rules)
    legal = row.copy()
    for box in barred:
        del legal[box]
    return legal


def _joker_step(
    open_boxes: list[Category], matching: Category, joker: JokerRule
) -> tuple[JokerStep, list[Category]]:
    if joker is JokerRule.NONE:
        return JokerStep.ANY_BOX, open_boxes
    if joker is JokerRule.FREE:
        step = JokerStep.ANY_BOX if matching in open_boxes else JokerStep.ANY_BOX_AS_JOKER
        return step, open_boxes
    if matching in open_boxes:
        return JokerStep.MATCHING_UPPER, [matching]
    of_a_kind = [box for box in open_boxes if box in _OF_A_KIND]
    if joker is JokerRule.ORDERED and of_a_kind:
        return JokerStep.OF_A_KIND, of_a_kind
    if lower := [box for box in open_boxes if box in _LOWER]:
        return JokerStep.ANY_LOWER, lower
    return JokerStep.ZERO_UPPER, open_boxes


def matching_box(five_alike: Dice) -> Category:
    """The upper box for the face that all five dice show."""
    return UPPER_BOXES[FIVE_ALIKE[five_alike] - 1]


def extra_yahtzee_bonus(in_yahtzee_box: int | None, rules: Rules) -> int:
    """The bonus that an extra Yahtzee earns, wherever it is placed."""
    return rules.yahtzee_bonus if in_yahtzee_box == YAHTZEE_POINTS else 0
