"""What matters about a card for the rest of the game, packed into one integer.

The low 13 bits are the open boxes, the next says that Yahtzee holds 50, if that matters, and the
rest are the points still needed for the upper bonus: 0 once it is earned or out of reach.
"""

import numpy as np

from ..category import BOXES, POSITION, UPPER_BOXES, YAHTZEE, Category
from ..joker import extra_yahtzee_bonus, joker_in_force
from ..rules import Rules
from ..scorecard import Scorecard, totals
from ..scoring import BEST_POINTS, POSSIBLE_POINTS
from ..tally import UpperBonusStatus
from .turn import Indices

BIT = {box: 1 << POSITION[box] for box in BOXES}
OPEN_BOXES = (1 << len(BOXES)) - 1
UPPER_BITS = (1 << len(UPPER_BOXES)) - 1
HOLDS_50 = 1 << len(BOXES)
NEEDED_SHIFT = len(BOXES) + 1


def boxes_in(state: int) -> tuple[Category, ...]:
    """The boxes whose bits are set."""
    return tuple([box for box, bit in BIT.items() if state & bit])


_IN_REACH = np.array(
    [sum(BEST_POINTS[box] for box in boxes_in(bits)) for bits in range(UPPER_BITS + 1)]
)
OPEN_COUNT = np.array([bits.bit_count() for bits in range(OPEN_BOXES + 1)], dtype=np.int8)


def state_count(rules: Rules) -> int:
    """One more than the highest state."""
    return (min(rules.upper_bonus_threshold, int(_IN_REACH[-1])) + 1) << NEEDED_SHIFT


def state_of(card: Scorecard) -> int:
    sums = totals(card)
    in_play = sums.upper_bonus_status is UpperBonusStatus.UNDECIDED and card.rules.upper_bonus > 0
    holds_50 = lower_change(YAHTZEE, card[YAHTZEE] or 0, card.rules)
    open_boxes = sum(BIT[box] for box in card.open_boxes)
    return open_boxes | holds_50 | in_play * sums.upper_bonus_needed << NEEDED_SHIFT


def after_upper(states: Indices, bits: Indices, points: Indices) -> tuple[Indices, Indices]:
    """The states after writing points in upper boxes, and 1 wherever that earns the upper bonus."""
    needed = states >> NEEDED_SHIFT
    left = needed - points
    rest = states & (OPEN_BOXES | HOLDS_50) & ~bits
    in_play = (left > 0) & (left <= _IN_REACH[rest & UPPER_BITS])
    return rest | (left * in_play) << NEEDED_SHIFT, ((needed > 0) & (left <= 0)).astype(np.intp)


def lower_change(box: Category, points: int, rules: Rules) -> int:
    """The bit that writing these points in a lower box sets."""
    this, zero = ((extra_yahtzee_bonus(n, rules), joker_in_force(n, rules)) for n in (points, 0))
    return HOLDS_50 * (box is YAHTZEE and this != zero)


def reachable(start: int, rules: Rules) -> Indices:
    """Every state that filling boxes can lead to, the start included.

    The two sections are filled independently, so these are all the pairs of their own states.
    """
    lower_bits = (OPEN_BOXES | HOLDS_50) & ~UPPER_BITS
    uppers, lowers = np.array([start & ~lower_bits]), {start & lower_bits}
    for box in boxes_in(start):
        if not box.is_upper:
            changes = {lower_change(box, points, rules) for points in POSSIBLE_POINTS[box]}
            lowers |= {state & ~BIT[box] | change for state in lowers for change in changes}
            continue
        points = np.array(sorted(POSSIBLE_POINTS[box]))[:, None]
        uppers = np.union1d(uppers, after_upper(uppers, np.array(BIT[box]), points)[0])
    states: Indices = (np.array(sorted(lowers))[:, None] | uppers).ravel()
    return states
