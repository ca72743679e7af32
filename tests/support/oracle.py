"""The rules written the slow, obvious way. Nothing here uses the package."""

from functools import cache
from itertools import combinations, combinations_with_replacement

UPPER = ["aces", "twos", "threes", "fours", "fives", "sixes"]
KINDS = ["three_of_a_kind", "four_of_a_kind"]
LOWER = [*KINDS, "full_house", "small_straight", "large_straight", "yahtzee", "chance"]
BOXES = UPPER + LOWER
EDITIONS = ["hasbro-2016", "forced-joker", "free-joker", "no-joker"]
HOUSE_MIXES = [
    ", ".join([joker, *house])
    for joker in [*EDITIONS, "wild-joker"]
    for count in range(3)
    for house in combinations(["joker_after_zero=false", "bonus_after_zero=true"], count)
]
ROLLS = list(combinations_with_replacement(range(1, 7), 5))
FIVE_ALIKE = [(face,) * 5 for face in range(1, 7)]


@cache
def points(roll, box, joker=False, five_is_house=False):
    shape = sorted(roll.count(face) for face in set(roll))
    if box in UPPER:
        return sum(face for face in roll if face == UPPER.index(box) + 1)
    if box == "three_of_a_kind":
        return sum(roll) if shape[-1] >= 3 else 0
    if box == "four_of_a_kind":
        return sum(roll) if shape[-1] >= 4 else 0
    if box == "full_house":
        return 25 if joker or shape == [2, 3] or (five_is_house and shape == [5]) else 0
    if box == "small_straight":
        runs = [{1, 2, 3, 4}, {2, 3, 4, 5}, {3, 4, 5, 6}]
        return 30 if joker or any(run <= set(roll) for run in runs) else 0
    if box == "large_straight":
        return 40 if joker or sorted(roll) in ([1, 2, 3, 4, 5], [2, 3, 4, 5, 6]) else 0
    if box == "yahtzee":
        return 50 if shape == [5] else 0
    return sum(roll)


@cache
def all_points(roll, joker, five_is_house):
    return {box: points(roll, box, joker, five_is_house) for box in BOXES}


def is_extra_yahtzee(filled, roll):
    return len(set(roll)) == 1 and "yahtzee" in filled and len(filled) < 13


def placements(filled, roll, edition, five_is_house=False):
    def offer(boxes, joker=False):
        row = all_points(roll, joker, five_is_house)
        return {box: row[box] for box in boxes if box not in filled}

    if not is_extra_yahtzee(filled, roll):
        return offer(BOXES)
    edition, *house = edition.split(", ")
    if edition == "no-joker" or (filled["yahtzee"] == 0 and "joker_after_zero=false" in house):
        return offer(BOXES)
    if edition == "wild-joker":
        return offer(BOXES, joker=True)
    own_box = UPPER[roll[0] - 1]
    if edition == "free-joker":
        return offer(BOXES, joker=own_box in filled)
    if edition == "forced-joker":
        return offer([own_box]) or offer(LOWER, joker=True) or offer(UPPER)
    return offer([own_box]) or offer(KINDS) or offer(LOWER, joker=True) or offer(UPPER)


def earns_bonus(filled, roll, edition=""):
    return is_extra_yahtzee(filled, roll) and (
        filled["yahtzee"] == 50 or "bonus_after_zero=true" in edition
    )


def grand_total(filled, bonuses, yahtzee_bonus=100, upper_bonus=35, threshold=63):
    upper = sum(filled.get(box, 0) for box in UPPER)
    return sum(filled.values()) + upper_bonus * (upper >= threshold) + yahtzee_bonus * bonuses


def bonus_counts(card, edition, five_is_house=False):
    """Every number of bonuses with which some order of play ends in these boxes."""
    # While a box is open, one ordinary roll with the right points is as good as another.
    rolls_for = {
        box: [r for r in ROLLS if len(set(r)) > 1 and points(r, box) == card[box]][:1] + FIVE_ALIKE
        for box in card
    }

    @cache
    def from_here(done):
        if len(done) == len(card):
            return {0}
        filled = {box: card[box] for box in done}
        offered = cache(lambda roll: placements(filled, roll, edition, five_is_house))
        return {
            earns_bonus(filled, roll, edition) + later
            for box in card.keys() - done
            for roll in rolls_for[box]
            if offered(roll).get(box) == card[box]
            for later in from_here(done | {box})
        }

    return from_here(frozenset())
