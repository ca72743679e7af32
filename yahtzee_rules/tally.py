"""Adding up a card."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypedDict

from ._support.codes import Code
from ._support.fields import json_data
from .category import UPPER_BOXES, Category
from .rules import Rules
from .scoring import BEST_POINTS

_BEST_UPPER = {box: BEST_POINTS[box] for box in UPPER_BOXES}


class UpperBonusStatus(Code):
    """Whether the upper bonus is won, out of reach, or still in play."""

    EARNED = "earned"
    LOST = "lost"
    UNDECIDED = "undecided"


@json_data
class TotalsData(TypedDict):
    upper: int
    upper_bonus: int
    lower: int
    yahtzee_bonus: int
    grand_total: int


@dataclass(frozen=True, kw_only=True)
class Totals:
    """The sums of a card. `upper` and `lower` leave out their bonuses."""

    upper: int
    upper_bonus: int
    lower: int
    yahtzee_bonus: int
    grand_total: int
    upper_bonus_status: UpperBonusStatus
    upper_bonus_needed: int

    def to_dict(self) -> TotalsData:
        """The five sums, as JSON-ready data."""
        return {
            "upper": self.upper,
            "upper_bonus": self.upper_bonus,
            "lower": self.lower,
            "yahtzee_bonus": self.yahtzee_bonus,
            "grand_total": self.grand_total,
        }


def upper_bonus_for(upper: int, rules: Rules) -> int:
    """The upper bonus that this sum of the upper boxes earns."""
    # Only the sum matters, so one box can stand for all six.
    return add_up({Category.ACES: upper}, 0, rules).upper_bonus


def add_up(boxes: Mapping[Category, int], bonuses: int, rules: Rules) -> Totals:
    """The totals of the boxes as they stand, possible or not."""
    upper = in_reach = 0
    for box, best in _BEST_UPPER.items():
        if box in boxes:
            upper += boxes[box]
        else:
            in_reach += best
    needed = max(rules.upper_bonus_threshold - upper, 0)
    if needed:
        status = UpperBonusStatus.UNDECIDED if needed <= in_reach else UpperBonusStatus.LOST
        upper_bonus = 0
    else:
        status, upper_bonus = UpperBonusStatus.EARNED, rules.upper_bonus
    lower = sum(boxes.values()) - upper
    yahtzee_bonus = bonuses * rules.yahtzee_bonus
    return Totals(
        upper=upper,
        upper_bonus=upper_bonus,
        lower=lower,
        yahtzee_bonus=yahtzee_bonus,
        grand_total=upper + upper_bonus + lower + yahtzee_bonus,
        upper_bonus_status=status,
        upper_bonus_needed=needed,
    )
