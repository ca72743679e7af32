"""What matters about a card for the rest of the game, packed into one integer.

The low 13 bits are the open boxes. The next says that Yahtzee holds 50, if that matters. Together
they are the *situation*, which is all that the Joker rule looks at. The bits above are the points
still needed for the upper bonus, which are 0 once it is earned or out of reach.

A state is its own place in a table of values, so moving on and looking up are plain arithmetic.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..category import BOXES, POSITION, UPPER_BOXES, YAHTZEE, Category
from ..joker import extra_yahtzee_bonus, joker_in_force
from ..rules import Rules
from ..scorecard import Scorecard, totals
from ..scoring import BEST_POINTS, POSSIBLE_POINTS
from ..tally import UpperBonusStatus
from .turn import Flags, Indices

BIT = {box: 1 << POSITION[box] for box in BOXES}
HOLDS_50 = 1 << len(BOXES)
OPEN_BOXES = HOLDS_50 - 1
SITUATION = OPEN_BOXES | HOLDS_50
# These are the places of the states with no open box, in a table of values.
FULL_CARDS = slice(0, None, OPEN_BOXES + 1)
_UPPER_BITS = (1 << len(UPPER_BOXES)) - 1
_LOWER_BITS = SITUATION & ~_UPPER_BITS
_NEEDED_SHIFT = len(BOXES) + 1


def boxes_in(state: int) -> tuple[Category, ...]:
    """The boxes whose bits are set."""
    return tuple([box for box, bit in BIT.items() if state & bit])


# The most that each set of upper boxes can hold, by its bits.
_IN_REACH = np.array(
    [sum(BEST_POINTS[box] for box in boxes_in(bits)) for bits in range(_UPPER_BITS + 1)]
)
_OPEN_COUNT = np.array([bits.bit_count() for bits in range(OPEN_BOXES + 1)], dtype=np.int8)


def open_counts(states: Indices) -> Indices:
    """How many boxes are open in each state."""
    return np.asarray(_OPEN_COUNT[states & OPEN_BOXES])


def from_the_end(states: Indices) -> Iterator[Indices]:
    """The states with one box open, then those with two, and so on."""
    counts = open_counts(states)
    for count in range(1, len(BOXES) + 1):
        yield states[counts == count]


def table_size(rules: Rules) -> int:
    """One more than the highest state."""
    most_needed = min(rules.upper_bonus_threshold, int(_IN_REACH[_UPPER_BITS]))
    return (most_needed + 1) << _NEEDED_SHIFT


def state_of(card: Scorecard) -> int:
    state = sum(BIT[box] for box in card.open_boxes)
    state |= bit_set_by(YAHTZEE, card[YAHTZEE] or 0, card.rules)
    sums = totals(card)
    if card.rules.upper_bonus and sums.upper_bonus_status is UpperBonusStatus.UNDECIDED:
        state |= sums.upper_bonus_needed << _NEEDED_SHIFT
    return state


class AfterUpper(NamedTuple):
    states: Indices
    earns_bonus: Flags


def after_upper(states: Indices, bits: Indices, points: Indices) -> AfterUpper:
    """What writing points in upper boxes leads to. The arguments are broadcast together."""
    needed = states >> _NEEDED_SHIFT
    still_needed = needed - points
    situations = states & SITUATION & ~bits
    is_in_play = (still_needed > 0) & (still_needed <= _IN_REACH[situations & _UPPER_BITS])
    following = situations | (np.where(is_in_play, still_needed, 0) << _NEEDED_SHIFT)
    return AfterUpper(following, earns_bonus=(needed > 0) & (still_needed <= 0))


def bit_set_by(box: Category, points: int, rules: Rules) -> int:
    """`HOLDS_50` if these points in this box change what an extra Yahtzee does, and otherwise 0."""
    if box is not YAHTZEE:
        return 0
    changes_bonus = extra_yahtzee_bonus(points, rules) != extra_yahtzee_bonus(0, rules)
    changes_joker = joker_in_force(points, rules) is not joker_in_force(0, rules)
    return HOLDS_50 if changes_bonus or changes_joker else 0


def reachable(start: int, rules: Rules) -> Indices:
    """Every state that filling boxes can lead to, the start included.

    The two sections are filled independently, so these are all the pairs of their own states.
    """
    states: Indices = (_lower_states(start, rules)[:, None] | _upper_states(start)).ravel()
    return states


def _upper_states(start: int) -> Indices:
    states = np.array([start & ~_LOWER_BITS])
    for box in boxes_in(start & _UPPER_BITS):
        points = np.array(sorted(POSSIBLE_POINTS[box]))[:, None]
        following = after_upper(states, np.array(BIT[box]), points).states
        states = np.array(sorted({*states.tolist(), *following.ravel().tolist()}))
    return states


def _lower_states(start: int, rules: Rules) -> Indices:
    states = {start & _LOWER_BITS}
    for box in boxes_in(start & _LOWER_BITS):
        new_bits = {bit_set_by(box, points, rules) for points in POSSIBLE_POINTS[box]}
        states |= {(state & ~BIT[box]) | bit for state in states for bit in new_bits}
    return np.array(sorted(states))
