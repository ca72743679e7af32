"""The exact chance of making a box, when playing only for it."""

from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement

from ._keeps import ROLLS_IN_A_TURN, Keep, check_rolls_left, keeps_of, with_face
from ._slips import read_leading_box
from .category import Category
from .dice import ALL_DICE, FACES, DiceLike, as_dice
from .rules import HASBRO_2016, Rules, as_rules
from .scoring import score

__all__ = ["best_keep", "probability"]

_OUTCOMES = 6**5


def probability(
    box: Category | str,
    dice: DiceLike | None = None,
    rolls_left: int | None = None,
    *,
    rules: Rules | str = HASBRO_2016,
) -> Fraction:
    """The chance of scoring above 0 in the box, with no Joker, from these dice or from none.

    Unless `rolls_left` is given, dice are a turn's first roll, and without them all three are left.

    >>> probability("yahtzee", "44441", rolls_left=1)
    Fraction(1, 6)
    """
    winning = _winning_rolls(read_leading_box(box, dice), as_rules(rules))
    if rolls_left is None:
        rolls_left = ROLLS_IN_A_TURN if dice is None else ROLLS_IN_A_TURN - 1
    rolls = check_rolls_left(rolls_left, ROLLS_IN_A_TURN)
    ways = _ways_by_keep(winning, rolls)
    keeps = keeps_of(() if dice is None else as_dice(dice).faces)
    return Fraction(max(ways.get(keep, 0) for keep in keeps), _OUTCOMES**rolls)


def best_keep(
    box: Category | str, dice: DiceLike, rolls_left: int = 2, *, rules: Rules | str = HASBRO_2016
) -> tuple[int, ...]:
    """The sorted faces to keep for the best chance; of equally good choices, the most dice.

    >>> best_keep("full house", "22335")
    (2, 2, 3, 3)
    """
    winning = _winning_rolls(read_leading_box(box, dice), as_rules(rules))
    ways = _ways_by_keep(winning, check_rolls_left(rolls_left, ROLLS_IN_A_TURN))
    return max(keeps_of(as_dice(dice).faces), key=lambda keep: ways.get(keep, 0))


def _winning_rolls(box: Category, rules: Rules) -> frozenset[Keep]:
    return frozenset(dice.faces for dice in ALL_DICE if score(dice, box, rules=rules))


@cache
def _ways_by_keep(winning: frozenset[Keep], rolls: int) -> dict[Keep, int]:
    """For each keep, the chance of success with so many rolls to come, times 7776 ** rolls."""
    if not rolls:
        return dict.fromkeys(winning, 1)
    later = _ways_by_keep(winning, rolls - 1)
    ways = {
        dice.faces: _OUTCOMES * max(later.get(keep, 0) for keep in keeps_of(dice.faces))
        for dice in ALL_DICE
    }
    for size in range(4, -1, -1):
        for keep in combinations_with_replacement(FACES, size):
            ways[keep] = sum(ways[with_face(keep, face)] for face in FACES) // 6
    return ways
