"""A dispute about one roll, on a card that may be known only in part, or not at all."""

from collections.abc import Mapping
from typing import Literal, TypeVar

from ..._slips import error_for_bad_dice
from ...category import Category
from ...dice import DiceLike, InvalidDiceError, as_dice
from ...rules import HASBRO_2016, Rules, as_rules
from ..reply import Reply
from . import every_box, one_box
from .recalled import recalled, under_each_edition
from .without_card import without_a_card

_BoxName = TypeVar("_BoxName", bound=str)


def settle(
    dice: DiceLike,
    box: Category | str | None = None,
    *,
    boxes: Mapping[_BoxName, int | Literal["filled"] | None] | None = None,
    yahtzee_bonuses: int = 0,
    rules: Rules | str = HASBRO_2016,
) -> Reply:
    """What the `judge` command says of this move, or without a box, what `moves` says of the roll.

    `boxes` is the card, on which a box may be just "filled". Without it, nothing is assumed, and
    five alike gets each case. `rules` may be "all", which compares the editions.

    >>> reply = settle("44444", "large straight", boxes={"yahtzee": 50, "fours": "filled"})
    >>> bool(reply), reply.data["summary"]
    (False, 'This extra Yahtzee must go in Three of a Kind or Four of a Kind.')
    """
    try:
        dice = as_dice(dice)
    except InvalidDiceError as error:
        raise error_for_bad_dice(error, dice, box) from None
    box = None if box is None else Category(box)
    wants_all = isinstance(rules, str) and rules.lower() == "all"
    edition = None if wants_all else as_rules(rules)
    if edition:
        card = recalled(boxes, yahtzee_bonuses, edition)
        reply = one_box.judged(card, dice, box) if box else every_box.judged(card, dice)
    else:
        cards = under_each_edition(boxes, yahtzee_bonuses)
        reply = one_box.compared(cards, dice, box) if box else every_box.compared(cards, dice)
    return without_a_card(reply, dice, box, edition) if boxes is None else reply
