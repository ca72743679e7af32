"""The answer to "may I?", legal or not."""

from .category import YAHTZEE, Category
from .dice import Dice, DiceLike, as_dice
from .editions import inference
from .explanation import explain
from .joker import JokerStep, decide, extra_yahtzee_bonus, offers
from .rules import Rules
from .scorecard import Scorecard, totals
from .scoring import ordinary_row
from .values import Code, Frozen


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


class Ruling(Frozen):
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
        return self.legal and bool(inference(self.rules.joker, self.step, self.card[YAHTZEE]))

    def __bool__(self) -> bool:
        # Otherwise `if judge(...)` would let every move through.
        return self.legal

    def __str__(self) -> str:
        return explain(self)


def judge(card: Scorecard, dice: DiceLike, box: Category | str) -> Ruling:
    """Rule on putting the dice in the box. An illegal move is an answer here, not an error."""
    dice, box = as_dice(dice), Category(box)
    row, barred, step = decide(card.boxes, dice, card.rules)
    points = yahtzee_bonus = upper_bonus = 0
    if box not in barred:
        points = row[box]
        yahtzee_bonus = extra_yahtzee_bonus(card[YAHTZEE], card.rules) if step else 0
        after = card._after(box, points, earns_bonus=yahtzee_bonus > 0)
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
        legal=box not in barred,
        reason=reason,
        step=step,
        points=points,
        yahtzee_bonus=yahtzee_bonus,
        upper_bonus=upper_bonus,
    )
