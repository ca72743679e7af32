"""The totals that a game can end in."""

from functools import cache

from ...category import BOXES, YAHTZEE, Category
from ...dice import FIVE_ALIKE
from ...joker import extra_yahtzee_bonus, offers
from ...rules import Rules
from ...scoring import POSSIBLE_POINTS, YAHTZEE_POINTS


def is_possible_total(total: int, rules: Rules) -> bool:
    return total > 0 and _possible_totals(rules) >> total & 1 == 1


@cache
def _possible_totals(rules: Rules) -> int:
    """A bit for each total. It ignores the order of play, so never leaves out a possible one."""
    found = 0
    for in_box in (0, YAHTZEE_POINTS):
        bonus = extra_yahtzee_bonus(in_box, rules)
        # By the sum of the upper boxes so far.
        totals = {0: 1 << in_box}
        for box in (box for box in BOXES if box is not YAHTZEE):
            moves = {(points, 0) for points in POSSIBLE_POINTS[box]}
            moves |= {(points, bonus) for points in _as_extra_yahtzee(box, in_box, rules)}
            before, totals = totals, {}
            for upper, bits in before.items():
                for points, extra in moves:
                    key = upper + points if box.is_upper else upper
                    totals[key] = totals.get(key, 0) | bits << points + extra
        for upper, bits in totals.items():
            has_upper_bonus = upper >= rules.upper_bonus_threshold
            found |= bits << rules.upper_bonus if has_upper_bonus else bits
    return found


def _as_extra_yahtzee(box: Category, in_box: int, rules: Rules) -> set[int]:
    cards = [
        {YAHTZEE: in_box},
        {other: 0 for other in BOXES if other is not box} | {YAHTZEE: in_box},
    ]
    offered = (offers(card, dice, rules) for card in cards for dice in FIVE_ALIKE)
    return {offer[box] for offer in offered if box in offer}
