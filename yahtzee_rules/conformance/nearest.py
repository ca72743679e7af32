"""Finding the rules, and the timing of the upper bonus, that come nearest to some answers."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from statistics import mode
from typing import NamedTuple

from ..category import YAHTZEE
from ..dice import FIVE_ALIKE, Dice, as_dice
from ..rules import HASBRO_2016, JokerRule, RuleChanges, Rules, house_rules
from .answers import Gains
from .questions import Case, right_answer
from .timing import Timing, timing_of, upper_sum


class Answered(NamedTuple):
    case: Case
    given: Gains


class Standard(NamedTuple):
    """What an engine's answers are compared with."""

    rules: Rules
    timing: Timing

    def answer(self, case: Case) -> Gains:
        return right_answer(case, self.rules, self.timing)


_KNOWN_UPPER_BONUSES = (35, 50)
# Fields that work together are tried together.
_CHOICES: list[list[RuleChanges]] = [
    [{"five_of_a_kind_is_full_house": flag} for flag in (False, True)],
    [
        {"yahtzee_bonus": points, "bonus_after_zero": flag}
        for points, flag in product((100, 0, 50), (False, True))
    ],
    [
        {"joker": joker, "joker_after_zero": flag}
        for joker, flag in product(JokerRule, (True, False))
    ],
]


class _Payment(NamedTuple):
    """Points that an engine adds to a box because of the upper boxes that are already filled."""

    points: int
    timing: Timing


def on_empty_card(answers: Sequence[Answered]) -> dict[Dice, Gains]:
    """What the engine scores for each roll where no bonus and no Joker can play a part."""
    return {as_dice(case.dice): given for case, given in answers if not case.boxes}


def nearest_standard(answers: Sequence[Answered], rules: Rules | None) -> Standard:
    """The given rules, or else the nearest, with the earliest time at which the engine pays."""
    payments = list(_upper_bonus_payments(answers))
    seen = {payment.timing for payment in payments}
    # The members of Timing run from the earliest to the latest.
    timing = next((each for each in Timing if each in seen), Timing.AT_ONCE)
    if rules is None:
        start = HASBRO_2016.replace(upper_bonus=_upper_bonus_of(payments))
        rules = _nearest_rules(answers, Standard(start, timing))
    return Standard(rules, timing)


def _upper_bonus_payments(answers: Sequence[Answered]) -> Iterator[_Payment]:
    plain_answers = on_empty_card(answers)
    for case, given in answers:
        dice = as_dice(case.dice)
        may_earn_yahtzee_bonus = dice in FIVE_ALIKE and YAHTZEE in case.boxes
        if may_earn_yahtzee_bonus or not upper_sum(case.boxes):
            continue
        plain = plain_answers.get(dice, {})
        for box in case.open_boxes:
            timing = timing_of(case.boxes, box)
            if timing and box in given and box in plain and given[box] > plain[box]:
                yield _Payment(given[box] - plain[box], timing)


def _upper_bonus_of(payments: Sequence[_Payment]) -> int:
    """An engine that pays seldom, or an odd amount, has a fault and not a house rule."""
    if not payments:
        return 0
    usual = mode(payment.points for payment in payments)
    return usual if usual in _KNOWN_UPPER_BONUSES else HASBRO_2016.upper_bonus


def _nearest_rules(answers: Sequence[Answered], start: Standard) -> Rules:
    """Change a group of fields at a time, until no change leaves fewer boxes wrong.

    These fields matter only for five alike. Of rules that are equally near, the plainest win.
    """
    five_alike = [each for each in answers if as_dice(each.case.dice) in FIVE_ALIKE]

    @cache
    def distance(rules: Rules) -> tuple[int, int]:
        return _wrong_boxes(five_alike, Standard(rules, start.timing)), len(house_rules(rules))

    best, before = start.rules, None
    while best != before:
        before = best
        for choices in _CHOICES:
            best = min([best, *(best.replace(**changes) for changes in choices)], key=distance)
    return best


def _wrong_boxes(answers: Sequence[Answered], standard: Standard) -> int:
    count = 0
    for case, given in answers:
        differences = given.items() ^ standard.answer(case).items()
        count += len({box for box, _ in differences})
    return count
