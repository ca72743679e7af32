"""Naming the kind of fault that a wrong answer shows."""

from collections.abc import Iterator
from typing import NamedTuple

from ..category import BOXES, Category
from ..dice import FIVE_ALIKE, as_dice
from ..joker import Decision, decide
from ..rules import Rules
from ..scoring import PATTERN_POINTS
from .answers import Answered, PlainAnswers
from .questions import Case, Standard
from .timing import timing_of

_UPPER_BONUS_WITHHELD = "The upper bonus is withheld"
_UPPER_BONUS_PAID_WRONGLY = "The upper bonus is paid wrongly"
UPPER_BONUS_KINDS = (_UPPER_BONUS_WITHHELD, _UPPER_BONUS_PAID_WRONGLY)


class WrongBox(NamedTuple):
    """A box for which the engine's answer differs from the right one. None is a refusal."""

    case: Case
    box: Category
    rules: Rules
    decision: Decision
    given: int | None
    right: int | None
    # Whether the engine scores the same roll rightly in this box on the plainest card.
    is_right_on_plain_card: bool


def wrong_boxes(answer: Answered, standard: Standard, plain: PlainAnswers) -> Iterator[WrongBox]:
    case, given = answer
    right = standard.answer(case)
    if given == right:
        return
    decision = decide(case.boxes, as_dice(case.dice), standard.rules)
    plainly_right = _right_boxes(plain.like(case), standard)
    for box in BOXES:
        if given.get(box) != right.get(box):
            yield WrongBox(
                case=case,
                box=box,
                rules=standard.rules,
                decision=decision,
                given=given.get(box),
                right=right.get(box),
                is_right_on_plain_card=box in plainly_right,
            )


def _right_boxes(answer: Answered | None, standard: Standard) -> set[Category]:
    if answer is None:
        return set()
    right = standard.answer(answer.case)
    return {box for box, points in answer.given.items() if points == right.get(box)}


def kind_of(wrong: WrongBox) -> str:
    if wrong.box in wrong.case.boxes:
        return "A filled box is offered"
    if wrong.right is None:
        return "An extra Yahtzee may go where the Joker rule forbids"
    if wrong.given is None and wrong.decision.step:
        return "An extra Yahtzee is kept from a legal box"
    if wrong.given is None:
        return "An open box is refused"
    return _kind_of_wrong_points(wrong, wrong.given, wrong.right)


def _kind_of_wrong_points(wrong: WrongBox, given: int, right: int) -> str:
    box, decision, excess = wrong.box, wrong.decision, given - right
    yahtzee_bonus = wrong.rules.yahtzee_bonus
    upper_bonus_due = right - decision.points[box] - decision.bonus
    is_five_alike = as_dice(wrong.case.dice) in FIVE_ALIKE
    is_off_by_yahtzee_bonuses = yahtzee_bonus > 0 and excess % yahtzee_bonus == 0
    if abs(excess) == wrong.rules.upper_bonus and _may_bring_upper_bonus(wrong):
        return _UPPER_BONUS_PAID_WRONGLY if excess > 0 else _UPPER_BONUS_WITHHELD
    if is_off_by_yahtzee_bonuses and (is_five_alike or wrong.is_right_on_plain_card):
        return f"The Yahtzee bonus is {'paid wrongly' if excess > 0 else 'withheld'}"
    if _is_off_by_an_odd_upper_bonus(wrong, upper_bonus_due, excess):
        return _UPPER_BONUS_PAID_WRONGLY
    if box in PATTERN_POINTS and is_five_alike:
        return "Joker values are wrong"
    if decision.step:
        return "An extra Yahtzee is scored wrongly"
    if box.is_upper:
        return "An upper box is scored wrongly"
    return f"{box.label} is scored wrongly"


def _may_bring_upper_bonus(wrong: WrongBox) -> bool:
    return timing_of(wrong.case.boxes, wrong.box) is not None


def _is_off_by_an_odd_upper_bonus(wrong: WrongBox, due: int, excess: int) -> bool:
    """Whether the engine pays a bonus of another size: the box itself it scores rightly."""
    if not wrong.is_right_on_plain_card or not _may_bring_upper_bonus(wrong):
        return False
    is_ordinary_roll = wrong.decision.step is None
    return due > 0 or (is_ordinary_roll and excess > 0)
