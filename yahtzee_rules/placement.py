"""Listing and making moves."""

from .category import YAHTZEE, Category
from .dice import DiceLike, as_dice
from .errors import IllegalPlacementError
from .joker import JokerStep, decide, extra_yahtzee_bonus, offers
from .ruling import judge
from .scorecard import Scorecard
from .values import Frozen


class JokerStatus(Frozen):
    """How an extra Yahtzee must be placed, and the bonus, in points, that it earns."""

    step: JokerStep
    bonus: int


def legal_placements(card: Scorecard, dice: DiceLike) -> dict[Category, int]:
    """Each box that the dice may go in, with the points written there, in card order."""
    return offers(card._filled, as_dice(dice), card._rules)


def joker_status(card: Scorecard, dice: DiceLike) -> JokerStatus | None:
    """None unless the roll is an extra Yahtzee; else the step that applies, and the bonus."""
    _, _, step = decide(card._filled, as_dice(dice), card._rules)
    if step is None:
        return None
    return JokerStatus(step=step, bonus=extra_yahtzee_bonus(card[YAHTZEE], card._rules))


def place(card: Scorecard, dice: DiceLike, box: Category | str) -> Scorecard:
    """The card after the move, bonus mark included. Raises `IllegalPlacementError` if refused."""
    dice = as_dice(dice)
    if type(box) is not Category:
        box = Category(box)
    row, barred, step = decide(card._filled, dice, card._rules)
    if box in barred:
        ruling = judge(card, dice, box)
        raise IllegalPlacementError(str(ruling), ruling)
    earns_bonus = step is not None and extra_yahtzee_bonus(card[YAHTZEE], card._rules) > 0
    return card._after(box, row[box], earns_bonus)
