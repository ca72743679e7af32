"""The answer to "may I?", legal or not."""

from dataclasses import dataclass
from typing import TypedDict

from ._prose.authority import is_inferred
from ._prose.explanation import Explanation
from ._prose.situation import Situation
from ._slips import error_for_bad_dice
from ._support.codes import Code
from ._support.fields import json_data
from .category import Category
from .dice import Dice, DiceLike, InvalidDiceError, as_dice
from .errors import YahtzeeError
from .joker import JokerStep, decide, offers
from .rules import Rules
from .scorecard import Scorecard, after_unchecked_move, check_card, totals
from .scoring import ordinary_row


class Reason(Code):
    """Why a move is allowed (the first four) or refused. The values never change."""

    SCORES = "scores"
    NO_MATCH = "no_match"
    JOKER_VALUE = "joker_value"
    FORCED_ZERO = "forced_zero"
    BOX_FILLED = "box_filled"
    CARD_COMPLETE = "card_complete"
    MUST_USE_MATCHING_UPPER = "must_use_matching_upper"
    MUST_USE_OF_A_KIND = "must_use_of_a_kind"
    MUST_USE_LOWER = "must_use_lower"


_REFUSALS: dict[JokerStep | None, Reason] = {
    JokerStep.MATCHING_UPPER: Reason.MUST_USE_MATCHING_UPPER,
    JokerStep.OF_A_KIND: Reason.MUST_USE_OF_A_KIND,
    JokerStep.ANY_LOWER: Reason.MUST_USE_LOWER,
}


@json_data
class MoveData(TypedDict):
    category: str
    points: int
    yahtzee_bonus: int
    upper_bonus: int


@json_data
class RulingData(MoveData):
    rules: str
    dice: list[int]
    legal: bool
    reason: str
    step: str | None
    inferred: bool
    alternatives: dict[str, int]
    summary: str
    explanation: str


@dataclass(frozen=True, kw_only=True)
class Ruling:
    """The decision on one move; `str()` explains it. A refused move earns 0 of everything."""

    card: Scorecard
    dice: Dice
    category: Category
    legal: bool
    reason: Reason
    step: JokerStep | None
    points: int
    yahtzee_bonus: int
    upper_bonus: int

    @property
    def rules(self) -> Rules:
        """The rules that decided it."""
        return self.card.rules

    @property
    def alternatives(self) -> dict[Category, int]:
        """Every legal box for these dice, as `legal_placements` gives them."""
        return offers(self.card.boxes, self.dice, self.rules)

    @property
    def inferred(self) -> bool:
        """Whether the deciding rule is inferred, because the edition's source is silent on it."""
        return is_inferred(Situation(self.card, self.dice), self.category)

    @property
    def summary(self) -> str:
        """One short sentence for a player, with no sources."""
        return Explanation(self).summary()

    def to_dict(self) -> RulingData:
        """JSON-ready data, as `judge --json` prints it."""
        return {
            "rules": self.rules.name,
            "dice": list(self.dice),
            "legal": self.legal,
            **move_data(self),
            "reason": self.reason.value,
            "step": self.step.value if self.step else None,
            "inferred": self.inferred,
            "alternatives": {box.value: points for box, points in self.alternatives.items()},
            "summary": self.summary,
            "explanation": str(self),
        }

    def __bool__(self) -> bool:
        # Otherwise `if judge(...)` would let every move through.
        return self.legal

    def __str__(self) -> str:
        return str(Explanation(self))


def move_data(ruling: Ruling) -> MoveData:
    """The box, and what the move earns there."""
    return {
        "category": ruling.category.value,
        "points": ruling.points,
        "yahtzee_bonus": ruling.yahtzee_bonus,
        "upper_bonus": ruling.upper_bonus,
    }


class IllegalPlacementError(YahtzeeError):
    """The dice may not go in that box. `ruling` says why, and where they may go."""

    def __init__(self, message: str, ruling: Ruling) -> None:
        super().__init__(message, ruling)
        self.ruling = ruling


def judge(card: Scorecard, dice: DiceLike, box: Category | str) -> Ruling:
    """Rule on putting the dice in the box. An illegal move is an answer here, not an error.

    >>> ruling = judge(Scorecard({"yahtzee": 50}), "44444", "chance")
    >>> ruling.legal, ruling.reason, ruling.summary
    (False, Reason.MUST_USE_MATCHING_UPPER, 'This extra Yahtzee must go in Fours.')
    """
    check_card(card)
    try:
        dice = as_dice(dice)
    except InvalidDiceError as error:
        raise error_for_bad_dice(error, dice, box) from None
    box = Category(box)
    decision = decide(card.boxes, dice, card.rules)
    step, is_legal = decision.step, card[box] is None and box not in decision.barred
    points = yahtzee_bonus = upper_bonus = 0
    if is_legal:
        points, yahtzee_bonus = decision.points[box], decision.bonus
        after = after_unchecked_move(card, box, points, yahtzee_bonus > 0)
        upper_bonus = totals(after).upper_bonus - totals(card).upper_bonus
        if step is JokerStep.ZERO_UPPER:
            reason = Reason.FORCED_ZERO
        elif points != ordinary_row(dice, card.rules)[box]:
            reason = Reason.JOKER_VALUE
        else:
            reason = Reason.SCORES if points else Reason.NO_MATCH
    elif box in card.open_boxes:
        reason = _REFUSALS[step]
    else:
        reason = Reason.CARD_COMPLETE if card.is_complete else Reason.BOX_FILLED
    return Ruling(
        card=card,
        dice=dice,
        category=box,
        legal=is_legal,
        reason=reason,
        step=step,
        points=points,
        yahtzee_bonus=yahtzee_bonus,
        upper_bonus=upper_bonus,
    )
