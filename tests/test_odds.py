from fractions import Fraction
from functools import cache
from itertools import combinations, product

import pytest

from yahtzee_rules import InvalidRollsError, Rules
from yahtzee_rules.odds import best_keep, probability

from .support import oracle
from .support.effort import first_few

PUBLISHED = {
    "three_of_a_kind": (1656, "234053/314928"),
    "four_of_a_kind": (156, "2197897/7558272"),
    "full_house": (300, "5485535/15116544"),
    "small_straight": (1200, "753572225/1224440064"),
    "large_straight": (240, "319695199/1224440064"),
    "yahtzee": (6, "347897/7558272"),
    "chance": (7776, "1"),
}


@pytest.mark.parametrize("box", PUBLISHED)
def test_the_table_of_odds(box):
    rolls, within_three = PUBLISHED[box]
    assert probability(box, rolls_left=1) == Fraction(rolls, 7776)
    assert probability(box) == Fraction(within_three)


def test_an_upper_box_is_missed_only_by_15_dice_in_a_row():
    assert probability("aces") == 1 - Fraction(5, 6) ** 15


@cache
def after_keeping(box, keep, rolls):
    throws = list(product(range(1, 7), repeat=5 - len(keep)))
    return sum(chance(box, tuple(sorted(keep + t)), rolls - 1) for t in throws) / len(throws)


@cache
def chance(box, roll, rolls):
    if not rolls:
        return Fraction(oracle.points(roll, box) > 0)
    return max(after_keeping(box, k, rolls) for n in range(6) for k in combinations(roll, n))


@pytest.mark.parametrize("box", first_few(1, ["full_house", "twos", "small_straight", "yahtzee"]))
def test_every_roll_against_brute_force(box):
    for roll, rolls in product(oracle.ROLLS, range(4)):
        assert probability(box, roll, rolls) == chance(box, roll, rolls)
        keep = best_keep(box, roll, rolls)
        assert (
            after_keeping(box, keep, rolls) == chance(box, roll, rolls) if rolls else keep == roll
        )


def test_dice_are_a_first_roll_unless_the_rolls_left_are_given():
    # It takes a 5 in one of two throws of the last die.
    assert probability("large straight", "23446") == 1 - Fraction(5, 6) ** 2


def test_house_rules_and_edges():
    house = Rules(five_of_a_kind_is_full_house=True)
    assert probability("fh", rolls_left=1, rules=house) == Fraction(306, 7776)
    assert probability("chance", rolls_left=0) == 0
    assert best_keep("small straight", "12346") == (1, 2, 3, 4, 6)


@pytest.mark.parametrize("rolls", [-1, 4, True, 1.0, "2"])
def test_bad_rolls_left(rolls):
    with pytest.raises(InvalidRollsError, match="from 0 to 3"):
        probability("yahtzee", "12345", rolls)
