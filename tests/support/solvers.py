"""A plain recursive solver, and the known optima."""

from collections import Counter
from functools import cache
from itertools import combinations, product

from . import oracle

OPTIMA = {
    "no-joker, yahtzee_bonus=0": 245.8707745141,
    "no-joker": 253.9702411898,
    "forced-joker": 254.5877287345,
    "free-joker": 254.5896094820,
    "hasbro-2016": 254.2142330317,
}


@cache
def throws(keep):
    rolls = Counter(tuple(sorted(keep + t)) for t in product(range(1, 7), repeat=5 - len(keep)))
    return [(roll, ways / rolls.total()) for roll, ways in rolls.items()]


def plain_solver(rules, worth=lambda total: total):
    """The expected worth of every option, by recursion over whole cards and the naive rules."""

    @cache
    def options(filled, bonuses, roll, rolls_left):
        boxes = dict(filled)
        offers = oracle.placements(boxes, roll, rules.name, rules.five_of_a_kind_is_full_house)
        earned = bonuses + oracle.earns_bonus(boxes, roll, rules.name)
        values = {box: kept(filled | {(box, p)}, earned, (), 3) for box, p in offers.items()}
        keeps = (
            {keep for size in range(5) for keep in combinations(roll, size)} if rolls_left else ()
        )
        return values | {keep: kept(filled, bonuses, keep, rolls_left) for keep in keeps}

    @cache
    def best(*situation):
        return max(options(*situation).values())

    @cache
    def kept(filled, bonuses, keep, rolls_left):
        if len(filled) == 13:
            house = rules.yahtzee_bonus, rules.upper_bonus, rules.upper_bonus_threshold
            return worth(oracle.grand_total(dict(filled), bonuses, *house))
        return sum(p * best(filled, bonuses, roll, rolls_left - 1) for roll, p in throws(keep))

    return options


ALMOST = {"aces": 3, "twos": 6, "threes": 9, "fours": 12, "fives": 15, "sixes": 18, "chance": 20}
ALMOST |= dict.fromkeys(set(oracle.LOWER) - {"chance"}, 0) | {"yahtzee": 50}
