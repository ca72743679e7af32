"""The one decision of what is legal. Everything else in the package asks `decide`."""

from .category import LOWER_BOXES, UPPER_BOXES, YAHTZEE, Category
from .dice import FIVE_ALIKE, Dice
from .rules import JokerRule, Rules
from .scoring import PATTERN_POINTS, YAHTZEE_POINTS, ordinary_row
from .values import Code


class JokerStep(Code):
    """The step of the Joker rule that places an extra Yahtzee."""

    MATCHING_UPPER = "matching_upper"
    OF_A_KIND = "of_a_kind"
    ANY_LOWER = "any_lower"
    ZERO_UPPER = "zero_upper"
    ANY_BOX = "any_box"
    ANY_BOX_AS_JOKER = "any_box_as_joker"


_OF_A_KIND = (Category.THREE_OF_A_KIND, Category.FOUR_OF_A_KIND)


def decide(
    open_boxes: tuple[Category, ...], dice: Dice, rules: Rules
) -> tuple[dict[Category, int], JokerStep | None]:
    """Each legal box with its points, and the step that applies if this is an extra Yahtzee."""
    row = ordinary_row(dice, rules)
    step, allowed = None, open_boxes
    if dice in FIVE_ALIKE and YAHTZEE not in open_boxes and open_boxes:
        step, allowed = _joker_step(open_boxes, matching_box(dice), rules.joker)
        if step in (JokerStep.ANY_LOWER, JokerStep.ANY_BOX_AS_JOKER):
            row = row | PATTERN_POINTS
    # Before Python 3.12 a comprehension costs a function call, and this is the hottest loop.
    placements = {}
    for box in allowed:
        placements[box] = row[box]
    return placements, step


def _joker_step(
    open_boxes: tuple[Category, ...], matching: Category, joker: JokerRule
) -> tuple[JokerStep, tuple[Category, ...]]:
    if joker is JokerRule.NONE:
        return JokerStep.ANY_BOX, open_boxes
    if joker is JokerRule.FREE:
        step = JokerStep.ANY_BOX if matching in open_boxes else JokerStep.ANY_BOX_AS_JOKER
        return step, open_boxes
    if matching in open_boxes:
        return JokerStep.MATCHING_UPPER, (matching,)
    of_a_kind = tuple(box for box in open_boxes if box in _OF_A_KIND)
    if joker is JokerRule.ORDERED and of_a_kind:
        return JokerStep.OF_A_KIND, of_a_kind
    if lower := tuple(box for box in open_boxes if box in LOWER_BOXES):
        return JokerStep.ANY_LOWER, lower
    return JokerStep.ZERO_UPPER, open_boxes


def matching_box(five_alike: Dice) -> Category:
    """The upper box for the face that all five dice show."""
    return UPPER_BOXES[FIVE_ALIKE[five_alike] - 1]


def extra_yahtzee_bonus(in_yahtzee_box: int | None, rules: Rules) -> int:
    """The bonus that an extra Yahtzee earns, wherever it is placed."""
    return rules.yahtzee_bonus if in_yahtzee_box == YAHTZEE_POINTS else 0
