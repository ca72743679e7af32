"""Advice on a card, for the best mean."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from .._keeps import ROLLS_IN_A_TURN, check_rolls_left
from .._support.arguments import check_progress
from .._support.numbers import whole_number
from ..category import Category
from ..dice import DiceLike, as_dice, read_faces
from ..game import GameOverError
from ..scorecard import Scorecard, check_card, totals
from .choices import rank, turn_at
from .solver import Progress, solver_for
from .states import state_of


@dataclass(frozen=True, slots=True)
class Option:
    """Dice to keep for another roll, or a box to fill, with the final total to expect from it."""

    keep: tuple[int, ...] | None
    category: Category | None
    expected_score: float


class _StateAndTotal(NamedTuple):
    state: int
    total: int


@lru_cache(maxsize=16)
def _state_and_total(card: Scorecard) -> _StateAndTotal:
    """A card is asked about after each of its rolls."""
    return _StateAndTotal(state_of(card), totals(card).grand_total)


def expected_score(card: Scorecard, *, progress: Progress | None = None) -> float:
    """The final total to expect under best play, from the start of a turn.

    While there is solving to do, `progress(done, total)` is called with counts of states.

    >>> round(expected_score(Scorecard(dict.fromkeys(list(Category)[:12], 0))), 2)
    23.33
    """
    check_card(card)
    check_progress(progress)
    state, so_far = _state_and_total(card)
    return so_far + solver_for(card.rules).value(state, progress)


def advise(
    card: Scorecard, dice: DiceLike, rolls_left: int, *, progress: Progress | None = None
) -> list[Option]:
    """Every legal box and every way to roll again, best first. A complete card has none.

    >>> only_chance = Scorecard(dict.fromkeys(list(Category)[:12], 0))
    >>> advise(only_chance, "12456", rolls_left=1)[0].keep
    (4, 5, 6)
    """
    check_card(card)
    check_progress(progress)
    dice, rolls = as_dice(dice), check_rolls_left(rolls_left, 2)
    if card.is_complete:
        return []
    state, so_far = _state_and_total(card)
    solver_for(card.rules).value(state, progress)
    choices = turn_at(card.rules, "best", state).choices(card, dice, rolls)
    options: list[Option] = []
    value_of_rank: dict[int, float] = {}
    for choice in sorted(choices, key=rank, reverse=True):
        # Equally good options get the very same score, so that the list is in order by it.
        value = value_of_rank.setdefault(rank(choice), choice.value)
        options.append(Option(choice.keep, choice.box, so_far + value))
    return options


def best_move(card: Scorecard, dice: DiceLike, rolls_left: int) -> Option:
    """The first option of `advise`. Raises `GameOverError` for a complete card.

    Before a turn's first roll, with no dice and 3 rolls left, it is to roll.

    >>> best_move(Scorecard(dict.fromkeys(list(Category)[:12], 0)), "12456", 0).category
    Category.CHANCE
    """
    check_card(card)
    if card.is_complete:
        raise GameOverError("there is no move: all 13 boxes are filled")
    if whole_number(rolls_left) == ROLLS_IN_A_TURN and not read_faces(dice):
        return Option((), None, expected_score(card))
    dice, rolls = as_dice(dice), check_rolls_left(rolls_left, 2)
    state, so_far = _state_and_total(card)
    best = turn_at(card.rules, "best", state).best(card, dice, rolls)
    return Option(best.keep, best.box, so_far + best.value)
