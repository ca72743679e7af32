"""Many games at once, played for the best mean."""

import numpy as np
from numpy.typing import NDArray

from .._support.arguments import WrongTypeError, check_progress, mismatch
from .._support.numbers import number_up_to
from ..errors import YahtzeeError
from ..scorecard import Scorecard, check_card, totals
from .policy import KEEP_INDEX, choice, policy, throws
from .solver import FIVE_ALIKE_ROWS, SITUATION, Progress, Solver, solver_for
from .states import state_of
from .turn import KEEPS, Indices

_MOST_GAMES = 100_000_000
# Games that take their turns together, and states whose choices are worked out together.
_GAMES_AT_ONCE, _STATES_AT_ONCE = 1_000_000, 128
_IS_FIVE_ALIKE = np.isin(np.arange(len(KEEPS[5])), FIVE_ALIKE_ROWS)


def simulate(
    card: Scorecard, games: int, *, seed: int | None = None, progress: Progress | None = None
) -> NDArray[np.int64]:
    """The final totals of that many games, played on from the card for the best mean.

    >>> from yahtzee_rules import Category
    >>> round(float(simulate(Scorecard(dict.fromkeys(list(Category)[:12], 0)), 9999).mean()), -1)
    20.0
    """
    check_card(card)
    check_progress(progress)
    count = number_up_to(_MOST_GAMES, "games", games)
    try:
        rng = np.random.default_rng(seed)
    except (TypeError, ValueError) as cause:
        error = WrongTypeError if isinstance(cause, TypeError) else YahtzeeError
        raise error(mismatch("seed", seed, "a whole number from 0")) from None
    solver, turns = solver_for(card.rules), len(card.open_boxes)
    solver.value(state_of(card), progress)
    scores = np.full(count, totals(card).grand_total, dtype=np.int64)
    for start in range(0, count, _GAMES_AT_ONCE):
        some = scores[start : start + _GAMES_AT_ONCE]
        states = np.full(len(some), state_of(card))
        for turn in range(1, turns + 1):
            _take_a_turn(solver, states, some, rng)
            if progress:
                progress(start * turns + turn * len(some), count * turns)
    return scores


def _take_a_turn(
    solver: Solver, states: Indices, scores: Indices, rng: np.random.Generator
) -> None:
    order = np.argsort(states)
    different, firsts, columns = np.unique(states[order], return_index=True, return_inverse=True)
    dice, bounds = rng.integers(6**5, size=(3, len(states)), dtype=np.int16), [*firsts, len(states)]
    for at in range(0, len(different), _STATES_AT_ONCE):
        batch = different[at : at + _STATES_AT_ONCE]
        span = slice(bounds[at], bounds[at + len(batch)])
        games, column, chosen = order[span], columns[span] - at, policy(solver, batch)
        roll = throws()[KEEP_INDEX[()], dice[0, span]]
        roll = throws()[choice(chosen.first[roll, column]), dice[1, span]]
        roll = throws()[choice(chosen.second[roll, column]), dice[2, span]]
        move = choice(chosen.move[roll, column])
        following, gains, _ = solver.transitions(batch)
        bonus = solver.bonuses[batch & SITUATION, 0][column] * _IS_FIVE_ALIKE[roll]
        scores[games] += gains[move, column] + bonus
        states[games] = following[move, column]
