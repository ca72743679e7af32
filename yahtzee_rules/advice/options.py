"""Advice on a card, from solvers that are kept for the life of the process."""

import threading
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from .._support.keeps import check_rolls_left, keeps_of
from ..category import Category
from ..dice import DiceLike, as_dice
from ..placement import legal_placements, place
from ..rules import Rules
from ..scorecard import Scorecard, totals
from .solver import Progress, Solver
from .states import state_of
from .turn import ROW, keep_values, with_a_reroll

_solvers = lru_cache(maxsize=4)(Solver)
_solvers_lock = threading.Lock()


@dataclass(frozen=True, slots=True)
class Option:
    """Dice to keep for another roll, or a box to fill, with the final total to expect from it."""

    keep: tuple[int, ...] | None
    category: Category | None
    expected_score: float


def _solver(rules: Rules) -> Solver:
    with _solvers_lock:
        return _solvers(rules)


def _expected(solver: Solver, card: Scorecard, progress: Progress | None = None) -> float:
    return totals(card).grand_total + solver.value(state_of(card), progress)


def expected_score(card: Scorecard, *, progress: Progress | None = None) -> float:
    """The final total to expect under best play, from the start of a turn.

    While there is solving to do, `progress(done, total)` is called with counts of states.

    >>> round(expected_score(Scorecard(dict.fromkeys(list(Category)[:12], 0))), 2)
    23.33
    """
    return _expected(_solver(card.rules), card, progress)


def advise(
    card: Scorecard, dice: DiceLike, rolls_left: int, *, progress: Progress | None = None
) -> list[Option]:
    """Every legal box and every way to roll again, best first. A complete card has none.

    >>> only_chance = Scorecard(dict.fromkeys(list(Category)[:12], 0))
    >>> advise(only_chance, "12456", rolls_left=1)[0].keep
    (4, 5, 6)
    """
    dice, rolls = as_dice(dice), check_rolls_left(rolls_left, 2)
    solver, state = _solver(card.rules), state_of(card)
    solver.value(state, progress)
    options = [
        Option(None, box, _expected(solver, place(card, dice, box)))
        for box in legal_placements(card, dice)
    ]
    if rolls and options:
        roll_values = solver.roll_values(np.array([state]))
        values = keep_values(with_a_reroll(roll_values) if rolls == 2 else roll_values)
        so_far = totals(card).grand_total
        options += [
            Option(keep, None, so_far + float(values[len(keep)][ROW[keep], 0]))
            for keep in keeps_of(dice.faces)[1:]
        ]
    return sorted(options, key=lambda option: -option.expected_score)
