"""What a box needs, and what a roll has, in words."""

from ..category import KIND_BOXES, YAHTZEE, Category
from ..dice import FIVE_ALIKE, Dice
from ..scoring import longest_run

_ALIKE_NEEDED = {Category.THREE_OF_A_KIND: 3, Category.FOUR_OF_A_KIND: 4, YAHTZEE: 5}
_RUN_NEEDED = {Category.SMALL_STRAIGHT: 4, Category.LARGE_STRAIGHT: 5}


def pattern_name(lower_box: Category) -> str:
    """The pattern as it is named in a sentence: "a Full House", but "Three of a Kind"."""
    if lower_box in KIND_BOXES:
        return lower_box.label
    return f"a {lower_box.label}"


def shortfall(box: Category) -> str:
    """Why a roll scores 0 in the box, in a few words: "no 6s" or "not a Full House"."""
    if box.is_upper:
        return f"no {box.face}s"
    return f"not {pattern_name(box)}"


def scoring_words(dice: Dice, box: Category, points: int) -> str:
    """Why the dice score these points in the box, as an ordinary roll."""
    if face := box.face:
        count = dice.counts[face]
        return f"{box.label} adds up the {face}s, and the roll has {count or 'none'} of them."
    if box is Category.CHANCE:
        return "Chance adds up all five dice, whatever they show."
    if box is Category.FULL_HOUSE and dice in FIVE_ALIKE and points:
        return "By house rule, five alike counts as a Full House."
    if box in KIND_BOXES and points:
        return f"{_needs_and_has(dice, box)}, so all five dice are added up."
    return f"{_needs_and_has(dice, box)}."


def _needs_and_has(dice: Dice, box: Category) -> str:
    counts = sorted(dice.counts.values(), reverse=True)
    if box in _ALIKE_NEEDED:
        needs = f"{_ALIKE_NEEDED[box]} dice alike"
        has = str(counts[0]) if counts[0] > 1 else "no two alike"
    elif box in _RUN_NEEDED:
        needs = f"{_RUN_NEEDED[box]} faces in a row"
        has = f"a run of {longest_run(dice)}" if longest_run(dice) > 1 else "no run"
    else:
        needs = "3 of one face and 2 of another"
        has = f"{' + '.join(map(str, counts))} alike" if counts[0] > 1 else "no two alike"
    return f"{box.label} needs {needs}, and the roll has {has}"
