"""Naming the kind of fault that a wrong answer shows."""

from dataclasses import dataclass

from ..dice import FIVE_ALIKE
from ..ruling import Ruling
from ..scoring import PATTERN_POINTS
from .timing import timing_of

_UPPER_BONUS_WITHHELD = "The upper bonus is withheld"
_UPPER_BONUS_PAID_WRONGLY = "The upper bonus is paid wrongly"
UPPER_BONUS_KINDS = (_UPPER_BONUS_WITHHELD, _UPPER_BONUS_PAID_WRONGLY)


@dataclass(frozen=True, kw_only=True)
class WrongBox:
    """A box for which the engine's answer differs from the right one. None is a refusal."""

    ruling: Ruling
    given: int | None
    right: int | None
    # Whether the engine scores the same roll rightly in this box on an empty card.
    is_right_on_empty_card: bool


def kind_of(wrong: WrongBox) -> str:
    ruling = wrong.ruling
    if ruling.card[ruling.category] is not None:
        return "A filled box is offered"
    if wrong.right is None:
        return "An extra Yahtzee may go where the Joker rule forbids"
    if wrong.given is None and ruling.step:
        return "An extra Yahtzee is kept from a legal box"
    if wrong.given is None:
        return "An open box is refused"
    return _kind_of_wrong_points(wrong, wrong.given, wrong.right)


def _kind_of_wrong_points(wrong: WrongBox, given: int, right: int) -> str:
    ruling, excess = wrong.ruling, given - right
    box, yahtzee_bonus = ruling.category, ruling.rules.yahtzee_bonus
    upper_bonus_due = right - ruling.points - ruling.yahtzee_bonus
    is_five_alike = ruling.dice in FIVE_ALIKE
    is_off_by_yahtzee_bonuses = yahtzee_bonus > 0 and excess % yahtzee_bonus == 0
    if _is_off_by_upper_bonus(wrong, excess):
        return _UPPER_BONUS_PAID_WRONGLY if excess > 0 else _UPPER_BONUS_WITHHELD
    if is_off_by_yahtzee_bonuses and (is_five_alike or wrong.is_right_on_empty_card):
        return f"The Yahtzee bonus is {'paid wrongly' if excess > 0 else 'withheld'}"
    if _is_off_by_an_odd_upper_bonus(wrong, upper_bonus_due, excess):
        return _UPPER_BONUS_PAID_WRONGLY
    if box in PATTERN_POINTS and is_five_alike:
        return "Joker values are wrong"
    if ruling.step:
        return "An extra Yahtzee is scored wrongly"
    if box.is_upper:
        return "An upper box is scored wrongly"
    return f"{box.label} is scored wrongly"


def _may_bring_upper_bonus(ruling: Ruling) -> bool:
    return timing_of(ruling.card.boxes, ruling.category) is not None


def _is_off_by_upper_bonus(wrong: WrongBox, excess: int) -> bool:
    return _may_bring_upper_bonus(wrong.ruling) and abs(excess) == wrong.ruling.rules.upper_bonus


def _is_off_by_an_odd_upper_bonus(wrong: WrongBox, due: int, excess: int) -> bool:
    """Whether the engine pays a bonus of another size: the box itself it scores rightly."""
    if not wrong.is_right_on_empty_card or not _may_bring_upper_bonus(wrong.ruling):
        return False
    is_ordinary_roll = wrong.ruling.step is None
    return due > 0 or (is_ordinary_roll and excess > 0)
