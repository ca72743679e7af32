"""Finding the rules, and the timing of the upper bonus, that come nearest to some answers."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import product
from statistics import mode
from typing import Any, NamedTuple

from ..category import YAHTZEE
from ..dice import FIVE_ALIKE, as_dice
from ..rules import HASBRO_2016, JokerRule, Rules, house_rules
from .answers import Answered, PlainAnswers
from .kinds import kind_of, wrong_boxes
from .questions import Standard
from .timing import Timing, timing_of, upper_sum

_KNOWN_UPPER_BONUSES = (35, 50)
# These fields matter only for five alike. Every mix of them is tried.
_CHOICES: dict[str, Sequence[Any]] = {
    "joker": list(JokerRule),
    "yahtzee_bonus": [100, 0, 50],
    "five_of_a_kind_is_full_house": [False, True],
    "joker_after_zero": [True, False],
    "bonus_after_zero": [False, True],
}


class _Distance(NamedTuple):
    """How far an engine is from some rules. Each field counts for more than the next."""

    kinds_of_fault: int
    house_rules: int
    wrong_boxes: int


class _Trial(NamedTuple):
    """The distance from some rules, over the answers that have been compared so far."""

    distance: _Distance
    rules: Rules
    is_finished: bool


class _Payment(NamedTuple):
    """Points that an engine adds to a box because of the upper boxes that are already filled."""

    points: int
    timing: Timing


def nearest_standard(
    answers: Sequence[Answered], plain: PlainAnswers, rules: Rules | None
) -> Standard:
    """The given rules, or else the nearest, with the earliest time at which the engine pays."""
    payments = list(_upper_bonus_payments(answers, plain))
    seen = {payment.timing for payment in payments}
    # The members of Timing run from the earliest to the latest.
    timing = next((each for each in Timing if each in seen), Timing.AT_ONCE)
    if rules is None:
        start = HASBRO_2016.replace(upper_bonus=_upper_bonus_of(payments))
        rules = _nearest_rules(answers, plain, Standard(start, timing))
    return Standard(rules, timing)


def _upper_bonus_payments(answers: Sequence[Answered], plain: PlainAnswers) -> Iterator[_Payment]:
    for case, given in answers:
        may_earn_yahtzee_bonus = as_dice(case.dice) in FIVE_ALIKE and YAHTZEE in case.boxes
        plainest = plain.like(case)
        if may_earn_yahtzee_bonus or plainest is None or not upper_sum(case.boxes):
            continue
        for box in case.open_boxes:
            timing = timing_of(case.boxes, box)
            if timing and box in given and box in plainest.given:
                added = given[box] - plainest.given[box]
                if added > 0:
                    yield _Payment(added, timing)


def _upper_bonus_of(payments: Sequence[_Payment]) -> int:
    """An engine that pays seldom, or an odd amount, has a fault and not a house rule."""
    if not payments:
        return 0
    usual = mode(payment.points for payment in payments)
    return usual if usual in _KNOWN_UPPER_BONUSES else HASBRO_2016.upper_bonus


def _nearest_rules(answers: Sequence[Answered], plain: PlainAnswers, start: Standard) -> Rules:
    """The rules under which the engine has the fewest kinds of fault.

    All mixes are tried together, and the nearest so far is always the one to go on. A distance can
    only grow, so the first mix to finish is the nearest, and most are given up early.
    """
    five_alike, other_faults = [], set[str]()
    for answer in answers:
        if as_dice(answer.case.dice) in FIVE_ALIKE:
            five_alike.append(answer)
        else:
            other_faults.update(map(kind_of, wrong_boxes(answer, start, plain)))

    def trials(rules: Rules) -> Iterator[_Trial]:
        kinds, count, oddness = set(other_faults), 0, len(house_rules(rules))
        for answer in five_alike:
            for wrong in wrong_boxes(answer, Standard(rules, start.timing), plain):
                kinds.add(kind_of(wrong))
                count += 1
            yield _Trial(_Distance(len(kinds), oddness, count), rules, is_finished=False)
        yield _Trial(_Distance(len(kinds), oddness, count), rules, is_finished=True)

    changes = (dict(zip(_CHOICES, values, strict=True)) for values in product(*_CHOICES.values()))
    mixes = [start.rules.replace(**change) for change in changes]
    nearest_first = heapq.merge(*map(trials, mixes), key=lambda trial: trial.distance)
    return next(trial.rules for trial in nearest_first if trial.is_finished)
