"""The one decision of what is legal, and earns a bonus. Everything else asks `decide`."""

from collections.abc import Collection, Mapping, Set
from dataclasses import dataclass
from typing import NamedTuple

from ._support.codes import Code
from .category import BOXES, LOWER_BOXES, UPPER_BOXES, YAHTZEE, Category
from .dice import FIVE_ALIKE, Dice
from .rules import JokerRule, Rules
from .scoring import PATTERN_POINTS, ROWS, YAHTZEE_POINTS, ordinary_row


class JokerStep(Code):
    """The step of the Joker rule that places an extra Yahtzee."""

    MATCHING_UPPER = "matching_upper"
    OF_A_KIND = "of_a_kind"
    ANY_LOWER = "any_lower"
    ZERO_UPPER = "zero_upper"
    ANY_BOX = "any_box"
    ANY_BOX_AS_JOKER = "any_box_as_joker"


class Step(NamedTuple):
    """One line of a Joker rule. It applies if one of its boxes is open."""

    name: JokerStep
    # None stands for the matching upper box.
    boxes: Set[Category] | None
    has_joker_values: bool = False
    needs_matching_box_open: bool = False


_MATCHING = Step(JokerStep.MATCHING_UPPER, None)
_OF_A_KIND = Step(JokerStep.OF_A_KIND, {Category.THREE_OF_A_KIND, Category.FOUR_OF_A_KIND})
_LOWER = Step(JokerStep.ANY_LOWER, set(LOWER_BOXES), has_joker_values=True)
_ZERO = Step(JokerStep.ZERO_UPPER, set(UPPER_BOXES))
_PLAIN = Step(JokerStep.ANY_BOX, set(BOXES))
_WILD = Step(JokerStep.ANY_BOX_AS_JOKER, set(BOXES), has_joker_values=True)
# The first step that applies decides. Rulings cite them by their numbers here.
STEPS = {
    JokerRule.ORDERED: (_MATCHING, _OF_A_KIND, _LOWER, _ZERO),
    JokerRule.FORCED: (_MATCHING, _LOWER, _ZERO),
    JokerRule.FREE: (_PLAIN._replace(needs_matching_box_open=True), _WILD),
    JokerRule.NONE: (_PLAIN,),
    JokerRule.WILD: (_WILD,),
}


@dataclass(slots=True)
class Decision:
    """What a roll may do on a card. It is shared, so callers must not change it."""

    points: dict[Category, int]
    # The open boxes that the Joker rule closes to it. A filled box is always closed.
    barred: Collection[Category] = ()
    # None unless the roll is an extra Yahtzee.
    step: JokerStep | None = None
    bonus: int = 0


_ORDINARY = {dice: Decision(row) for dice, row in ROWS.items() if dice not in FIVE_ALIKE}


def decide(filled: Mapping[Category, int], dice: Dice, rules: Rules) -> Decision:
    """Where the dice may go on a card with these boxes filled, and what they earn."""
    if dice not in FIVE_ALIKE:
        return _ORDINARY[dice]
    row, open_boxes = ordinary_row(dice, rules), [box for box in BOXES if box not in filled]
    if YAHTZEE not in filled or not open_boxes:
        return Decision(row)
    matching = matching_box(dice)
    for step in STEPS[joker_in_force(filled[YAHTZEE], rules)]:  # pragma: no branch
        allowed = step.boxes or {matching}
        is_out = step.needs_matching_box_open and matching in filled
        if not is_out and not allowed.isdisjoint(open_boxes):
            break
    return Decision(
        row | PATTERN_POINTS if step.has_joker_values else row,
        [box for box in open_boxes if box not in allowed],
        step.name,
        extra_yahtzee_bonus(filled[YAHTZEE], rules),
    )


def offers(filled: Mapping[Category, int], dice: Dice, rules: Rules) -> dict[Category, int]:
    """Each legal box with its points, in card order."""
    decision = decide(filled, dice, rules)
    legal = decision.points.copy()
    for box in filled:
        del legal[box]
    if decision.step:
        for box in decision.barred:
            del legal[box]
    return legal


def matching_box(five_alike: Dice) -> Category:
    """The upper box for the face that all five dice show."""
    return UPPER_BOXES[FIVE_ALIKE[five_alike] - 1]


def joker_in_force(in_yahtzee_box: int | None, rules: Rules) -> JokerRule:
    return JokerRule.NONE if in_yahtzee_box == 0 and not rules.joker_after_zero else rules.joker


def extra_yahtzee_bonus(in_yahtzee_box: int | None, rules: Rules) -> int:
    """The bonus that an extra Yahtzee earns, wherever it is placed."""
    is_earned = in_yahtzee_box == YAHTZEE_POINTS or (in_yahtzee_box == 0 and rules.bonus_after_zero)
    return rules.yahtzee_bonus if is_earned else 0
