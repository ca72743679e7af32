"""The final totals of many simulated games. `playouts` plays their turns."""

import numpy as np
from numpy.typing import NDArray

from .._support.arguments import WrongTypeError, check_progress, mismatch
from .._support.numbers import number_up_to
from ..errors import YahtzeeError
from ..scorecard import Scorecard, check_card, totals
from .playouts import GAMES_AT_ONCE, take_a_turn, throws_of_a_turn
from .solver import Progress, solver_for
from .states import state_of

_MOST_GAMES = 100_000_000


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
    all_scores = np.full(count, totals(card).grand_total, dtype=np.int64)
    for start in range(0, count, GAMES_AT_ONCE):
        scores = all_scores[start : start + GAMES_AT_ONCE]
        states = np.full(len(scores), state_of(card))
        for turn in range(1, turns + 1):
            order = np.argsort(states)
            throws = throws_of_a_turn(rng, len(states))
            played = take_a_turn(solver, "best", states[order], throws)
            states[order] = played.states
            scores[order] += played.gains
            if progress:
                progress(start * turns + turn * len(scores), count * turns)
    return all_scores
