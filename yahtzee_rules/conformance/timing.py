"""When an engine adds the upper bonus. Each way gives the same total for a finished card."""

from collections.abc import Mapping
from enum import Enum
from functools import lru_cache

from ..category import BOXES, UPPER_BOXES, Category
from ..rules import Rules
from ..tally import upper_bonus_for

_bonus_for = lru_cache(maxsize=4096)(upper_bonus_for)


class Timing(Enum):
    """The earliest first. Each value ends the sentence "It adds the upper bonus ..."."""

    AT_ONCE = "as soon as it is earned"
    UPPER_SECTION_FULL = "when the upper section is full"
    CARD_FULL = "when the card is full"


def upper_sum(boxes: Mapping[Category, int]) -> int:
    return sum(boxes.get(box, 0) for box in UPPER_BOXES)


def timing_of(boxes: Mapping[Category, int], box: Category) -> Timing | None:
    """What it shows about an engine if the bonus comes with a move into this open box.

    It is None for a move that brings the bonus under no timing.
    """
    others = [other for other in BOXES if other not in boxes and other is not box]
    if not others:
        return Timing.CARD_FULL
    if not box.is_upper:
        return None
    if any(other.is_upper for other in others):
        return Timing.AT_ONCE
    return Timing.UPPER_SECTION_FULL


def upper_bonus_added(
    boxes: Mapping[Category, int], gains: Mapping[Category, int], rules: Rules, timing: Timing
) -> dict[Category, int]:
    """The upper bonus that comes with writing each of these points in its box, where any does."""
    before = upper_sum(boxes)
    if timing is Timing.AT_ONCE:
        paying_boxes = [box for box in UPPER_BOXES if box in gains]
        already_added = _bonus_for(before, rules)
    else:
        section = BOXES if timing is Timing.CARD_FULL else UPPER_BOXES
        still_open = [box for box in section if box not in boxes]
        paying_boxes = [box for box in still_open if box in gains and len(still_open) == 1]
        already_added = 0
    added = {}
    for box in paying_boxes:
        after = before + gains[box] if box in UPPER_BOXES else before
        added[box] = _bonus_for(after, rules) - already_added
    return added
