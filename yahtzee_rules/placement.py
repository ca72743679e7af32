"""Listing and making moves."""

from dataclasses import dataclass
from typing import TypedDict

from ._slips import error_for_bad_dice
from ._support.fields import json_data
from .category import Category
from .dice import DiceLike, InvalidDiceError, as_dice
from .joker import JokerStep, decide, offers
from .ruling import IllegalPlacementError, judge
from .scorecard import Scorecard, after_unchecked_move, check_card


@json_data
class JokerStatusData(TypedDict):
    step: str
    yahtzee_bonus: int


@dataclass(frozen=True, kw_only=True)
class JokerStatus:
    """How an extra Yahtzee must be placed, and the bonus, in points, that it earns."""

    step: JokerStep
    bonus: int

    def to_dict(self) -> JokerStatusData:
        """JSON-ready data, with the keys that a ruling has for the same facts."""
        return {"step": self.step.value, "yahtzee_bonus": self.bonus}


def legal_placements(card: Scorecard, dice: DiceLike) -> dict[Category, int]:
    """Each box that the dice may go in, with the points written there, in card order.

    >>> legal_placements(Scorecard({"yahtzee": 50}), "44444")
    {Category.FOURS: 20}
    """
    # The test is repeated here and in `place` to spare every move a call.
    if type(card) is not Scorecard:
        check_card(card)
    return offers(card._shared_boxes, as_dice(dice), card._shared_rules)


def joker_status(card: Scorecard, dice: DiceLike) -> JokerStatus | None:
    """None unless the roll is an extra Yahtzee; else the step that applies, and the bonus.

    >>> joker_status(Scorecard({"yahtzee": 50}), "44444")
    JokerStatus(step=JokerStep.MATCHING_UPPER, bonus=100)
    """
    check_card(card)
    decision = decide(card.boxes, as_dice(dice), card.rules)
    return JokerStatus(step=decision.step, bonus=decision.bonus) if decision.step else None


def place(card: Scorecard, dice: DiceLike, box: Category | str) -> Scorecard:
    """The card after the move, bonus mark included. Raises `IllegalPlacementError` if refused.

    >>> place(Scorecard(), "33345", "three of a kind")
    Scorecard({Category.THREE_OF_A_KIND: 18})
    """
    if type(card) is not Scorecard:
        check_card(card)
    try:
        dice = as_dice(dice)
    except InvalidDiceError as error:
        raise error_for_bad_dice(error, dice, box) from None
    filled = card._shared_boxes
    if type(box) is not Category:
        box = Category(box)
    decision = decide(filled, dice, card._shared_rules)
    if box in filled or (decision.step and box in decision.barred):
        ruling = judge(card, dice, box)
        raise IllegalPlacementError(ruling.summary, ruling)
    return after_unchecked_move(card, box, decision.points[box], decision.bonus > 0)
