"""Advice on a card, for the best mean."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import repeat
from typing import NamedTuple, TypeAlias

import numpy as np

from .._support.arguments import check_progress
from ..category import Category
from ..dice import FIVE_ALIKE, Dice, DiceLike, as_dice
from ..game import GameOverError
from ..keeps import Keep, check_rolls_left, keeps_of
from ..placement import legal_placements
from ..rules import Rules
from ..scorecard import Scorecard, check_card, totals
from .policy import FINENESS, KEEP_INDEX, after_a_throw, keeps_by_roll
from .solver import FIVE_ALIKE_ROWS, MOVE_ROW, SITUATION, Progress, Solver, solver_for
from .states import state_of
from .turn import Floats, Indices

# A keep or a box, and what it is worth.
Choice: TypeAlias = tuple[Keep | None, Category | None, float]


@dataclass(frozen=True, slots=True)
class Option:
    """Dice to keep for another roll, or a box to fill, with the final total to expect from it."""

    keep: tuple[int, ...] | None
    category: Category | None
    expected_score: float


class Turn(NamedTuple):
    """What everything in one card's turn is worth, by any measure."""

    moves: Floats
    # For each face of five alike.
    five_alike_moves: Floats
    # By the rolls left, less one.
    keeps: tuple[Floats, Floats]

    def choices(self, card: Scorecard, dice: Dice, rolls_left: int) -> list[Choice]:
        """The boxes in card order, then the keeps with more dice first."""
        offers, face = legal_placements(card, dice), FIVE_ALIKE.get(dice)
        moves = self.five_alike_moves[face - 1] if face else self.moves
        found: list[Choice] = [(None, m[0], moves.item(MOVE_ROW[m])) for m in offers.items()]
        if rolls_left and offers:
            keeps, rows = _keeps(dice.faces)
            found += zip(keeps, repeat(None), self.keeps[rolls_left - 1].take(rows).tolist())
        return found

    def best(self, card: Scorecard, dice: Dice, rolls_left: int) -> Choice:
        """The first of the best choices."""
        best = max(self.choices(card, dice, 0), key=rank)
        if rolls_left:
            keeps, rows = _keeps(dice.faces)
            values = self.keeps[rolls_left - 1].take(rows)
            at = int(np.floor(values * FINENESS + 0.5).argmax())
            best = max(best, (keeps[at], None, values.item(at)), key=rank)
        return best


@cache
def _keeps(faces: Keep) -> tuple[Sequence[Keep], Indices]:
    keeps = keeps_of(faces)[1:]
    return keeps, np.array([KEEP_INDEX[keep] for keep in keeps])


def turn_of(solver: Solver, state: int, moves: Floats, five_alike_moves: Floats) -> Turn:
    """One card has too few numbers for `turn`'s small steps to pay, so this takes whole throws."""
    rolls = moves[solver.roll_moves].max(axis=1)
    legal = solver.joker_moves[state & SITUATION]
    rolls[FIVE_ALIKE_ROWS] = five_alike_moves[np.arange(6)[:, None], legal].max(axis=1)
    last = after_a_throw(np.maximum(rolls, -1e9))
    return Turn(moves, five_alike_moves, (last, after_a_throw(last.take(keeps_by_roll()).max(0))))


@lru_cache(maxsize=1024)
def _turn_for_the_mean(rules: Rules, state: int) -> Turn:
    solver = solver_for(rules)
    moves = solver.move_values(np.array([state]))[:, 0]
    return turn_of(solver, state, moves, moves + solver.bonuses[state & SITUATION, :, None])


@lru_cache(maxsize=16)
def _position(card: Scorecard) -> tuple[int, int]:
    return state_of(card), totals(card).grand_total


def _solved(card: Scorecard, progress: Progress | None) -> tuple[Turn, int]:
    """The card's turn, and its total so far."""
    state, so_far = _position(card)
    solver_for(card.rules).value(state, progress)
    return _turn_for_the_mean(card.rules, state), so_far


def rank(choice: Choice) -> int:
    """The value, less the noise that would part choices which are equally good."""
    return int(choice[2] * FINENESS + 0.5)


def expected_score(card: Scorecard, *, progress: Progress | None = None) -> float:
    """The final total to expect under best play, from the start of a turn.

    While there is solving to do, `progress(done, total)` is called with counts of states.

    >>> round(expected_score(Scorecard(dict.fromkeys(list(Category)[:12], 0))), 2)
    23.33
    """
    check_card(card)
    check_progress(progress)
    return totals(card).grand_total + solver_for(card.rules).value(state_of(card), progress)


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
    turn, so_far = _solved(card, progress)
    ranked = sorted(turn.choices(card, dice, rolls), key=rank, reverse=True)
    # Equally good options get the very same score, so that the list is in order by it.
    values: dict[int, float] = {}
    return [Option(*one[:2], so_far + values.setdefault(rank(one), one[2])) for one in ranked]


def best_move(card: Scorecard, dice: DiceLike, rolls_left: int) -> Option:
    """The first option of `advise`. Raises `GameOverError` for a complete card.

    >>> best_move(Scorecard(dict.fromkeys(list(Category)[:12], 0)), "12456", 0).category
    Category.CHANCE
    """
    check_card(card)
    if card.is_complete:
        raise GameOverError("there is no move: all 13 boxes are filled")
    dice, rolls = as_dice(dice), check_rolls_left(rolls_left, 2)
    turn, so_far = _solved(card, None)
    keep, box, value = turn.best(card, dice, rolls)
    return Option(keep, box, so_far + value)
