"""What a roll scores in each box, with no card and so no Joker."""

from ._slips import error_for_bad_dice
from .category import BOXES, UPPER_BOXES, Category
from .dice import ALL_DICE, FACES, FIVE_ALIKE, Dice, DiceLike, InvalidDiceError, as_dice
from .rules import HASBRO_2016, Rules, as_rules

YAHTZEE_POINTS = 50
PATTERN_POINTS = {Category.FULL_HOUSE: 25, Category.SMALL_STRAIGHT: 30, Category.LARGE_STRAIGHT: 40}


def longest_run(dice: Dice) -> int:
    """The most faces in a row among the dice."""
    shown = "".join("x" if face in dice.faces else " " for face in FACES)
    return max(map(len, shown.split()))


def _row(dice: Dice) -> dict[Category, int]:
    counts = [dice.faces.count(face) for face in FACES]
    total, alike, run = sum(dice.faces), max(counts), longest_run(dice)
    full_house, small_straight, large_straight = PATTERN_POINTS.values()
    return {
        **{box: face * counts[face - 1] for face, box in enumerate(UPPER_BOXES, 1)},
        Category.THREE_OF_A_KIND: total if alike >= 3 else 0,
        Category.FOUR_OF_A_KIND: total if alike >= 4 else 0,
        Category.FULL_HOUSE: full_house if 3 in counts and 2 in counts else 0,
        Category.SMALL_STRAIGHT: small_straight if run >= 4 else 0,
        Category.LARGE_STRAIGHT: large_straight if run == 5 else 0,
        Category.YAHTZEE: YAHTZEE_POINTS if alike == 5 else 0,
        Category.CHANCE: total,
    }


ROWS = {dice: _row(dice) for dice in ALL_DICE}
# No house rule or Joker adds to these: each only pays a value that some ordinary roll pays too.
POSSIBLE_POINTS = {box: frozenset(row[box] for row in ROWS.values()) for box in BOXES}
BEST_POINTS = {box: max(points) for box, points in POSSIBLE_POINTS.items()}


def ordinary_row(dice: Dice, rules: Rules) -> dict[Category, int]:
    """The points in all 13 boxes. The dict is shared, so callers must not change it."""
    if rules.five_of_a_kind_is_full_house and dice in FIVE_ALIKE:
        return ROWS[dice] | {Category.FULL_HOUSE: PATTERN_POINTS[Category.FULL_HOUSE]}
    return ROWS[dice]


def possible_scores(box: Category | str) -> tuple[int, ...]:
    """The points that the box can hold, lowest first. They are the same under all rules.

    >>> possible_scores("fours"), possible_scores("full house")
    ((0, 4, 8, 12, 16, 20), (0, 25))
    """
    return tuple(sorted(POSSIBLE_POINTS[Category(box)]))


def score(dice: DiceLike, box: Category | str, *, rules: Rules | str = HASBRO_2016) -> int:
    """The points that an ordinary roll scores in a box. `legal_placements` knows the Joker too.

    >>> score("33355", "full house"), score("33355", "fives")
    (25, 10)
    """
    try:
        roll = as_dice(dice)
    except InvalidDiceError as error:
        raise error_for_bad_dice(error, dice, box) from None
    row = ordinary_row(roll, as_rules(rules))
    return row[box if type(box) is Category else Category(box)]
