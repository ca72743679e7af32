"""Many games at once, played with dice.

All games take a turn together. They are sorted by state, so that the choices in a state are worked
out once, however many games are in it. That is nearly all of the cost, so it also pays to play the
games of several cards together: they soon meet in the same states.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._support.arguments import WrongTypeError, check_progress, mismatch
from .._support.grouping import grouped
from .._support.numbers import number_up_to
from ..category import BOXES
from ..errors import YahtzeeError
from ..scorecard import Scorecard, check_card, totals
from .levels import Level, prepare
from .outlooks import Outlook, Question, Sampling, Spread, recalled, remember
from .policy import Policy, choice_in, policy
from .solver import Progress, Solver, solver_for
from .states import open_counts, state_of
from .throws import KEEP_NOTHING, THROWS, rolls_thrown
from .turn import FIVE_ALIKE_ROWS, ROLLS, ROLLS_IN_A_TURN, ROW, Indices, picked

GAMES_AT_ONCE = 1_000_000
_MOST_GAMES = 100_000_000
_STATES_AT_ONCE = 128
_IS_FIVE_ALIKE = np.array([row in FIVE_ALIKE_ROWS for row in range(len(ROLLS))])


class _Played(NamedTuple):
    """Games after a turn. Shape of each: (games,)."""

    states: Indices
    gains: Indices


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
            played = _take_a_turn(solver, "best", states[order], _throws(rng, len(states)))
            states[order] = played.states
            scores[order] += played.gains
            if progress:
                progress(start * turns + turn * len(scores), count * turns)
    return all_scores


def sampled_spreads(
    outlooks: Collection[Outlook], sampling: Sampling, progress: Progress | None
) -> dict[Outlook, Spread]:
    """The spread of the points to come in simulated games, for outlooks under the same rules."""
    spreads, unknown = {}, []
    for outlook in dict.fromkeys(outlooks):
        spread = recalled(Question(outlook, sampling))
        if spread is None:
            unknown.append(outlook)
        else:
            spreads[outlook] = spread
    outlooks_at_once = GAMES_AT_ONCE // sampling.samples
    for same_level in grouped(unknown, lambda outlook: outlook.level).values():
        for at in range(0, len(same_level), outlooks_at_once):
            batch = same_level[at : at + outlooks_at_once]
            for outlook, gains in zip(batch, _played_out(batch, sampling, progress), strict=True):
                points, counts = np.unique(gains, return_counts=True)
                spreads[outlook] = Spread(points, counts / sampling.samples)
                remember(Question(outlook, sampling), spreads[outlook])
    return spreads


def _played_out(
    outlooks: Sequence[Outlook], sampling: Sampling, progress: Progress | None
) -> Indices:
    """The points gained in each game, at one level. Shape: (outlooks, samples).

    The nth game of every outlook gets the same throws. So an outlook's games do not depend on what
    is played beside them, and much of the luck of the sample cancels when two are compared.
    """
    solver, level = solver_for(outlooks[0].rules), outlooks[0].level
    for outlook in outlooks:
        prepare(solver, level, outlook.state, progress)
    states = np.repeat([[outlook.state] for outlook in outlooks], sampling.samples, axis=1)
    gains = np.zeros_like(states)
    rng = np.random.default_rng(sampling.seed)
    for boxes_open in range(len(BOXES), 0, -1):
        throws = _throws(rng, sampling.samples)
        together = []
        for row in np.flatnonzero(open_counts(states[:, 0]) == boxes_open).tolist():
            outlook = outlooks[row]
            if outlook.dice and states[row, 0] == outlook.state:
                states[row], gains[row] = _finish_the_turn(solver, outlook, throws)
            else:
                together.append(row)
        if together:
            played = _take_a_turn_in_rows(solver, level, states[together], throws)
            states[together] = played.states
            gains[together] += played.gains
    return gains


def _throws(rng: np.random.Generator, games: int) -> NDArray[np.int16]:
    """The throws of one turn. Shape: (3, games)."""
    return rng.integers(THROWS, size=(ROLLS_IN_A_TURN, games), dtype=np.int16)


def _take_a_turn_in_rows(
    solver: Solver, level: Level, states: Indices, throws: NDArray[np.int16]
) -> _Played:
    """A turn for states of the shape (rows, games), where every row gets the same throws."""
    order = np.argsort(states, axis=None)
    rows, games = np.unravel_index(order, states.shape)
    in_order = _take_a_turn(solver, level, states[rows, games], throws[:, games])
    played = _Played(np.empty_like(states), np.empty_like(states))
    played.states[rows, games] = in_order.states
    played.gains[rows, games] = in_order.gains
    return played


def _take_a_turn(
    solver: Solver, level: Level, states: Indices, throws: NDArray[np.int16]
) -> _Played:
    """A whole turn for each game. The states must be sorted."""
    is_first_in_its_state = np.diff(states, prepend=-1) != 0
    different = states[is_first_in_its_state]
    first_games = [*np.flatnonzero(is_first_in_its_state).tolist(), len(states)]
    place_of_state = np.cumsum(is_first_in_its_state) - 1

    played = _Played(np.empty_like(states), np.empty_like(states))
    for at in range(0, len(different), _STATES_AT_ONCE):
        batch = different[at : at + _STATES_AT_ONCE]
        games = slice(first_games[at], first_games[at + len(batch)])
        columns = place_of_state[games] - at
        chosen = policy(solver, level, batch)
        first_rolls = rolls_thrown()[KEEP_NOTHING].take(throws[0, games])
        last_rolls = _rolled_on(chosen, columns, first_rolls, throws[1:, games])
        played.states[games], played.gains[games] = _scored(
            solver, batch, chosen, columns, last_rolls
        )
    return played


def _finish_the_turn(solver: Solver, outlook: Outlook, throws: NDArray[np.int16]) -> _Played:
    """The rest of a turn for each game, from the dice on the table."""
    assert outlook.dice is not None
    state, games = np.array([outlook.state]), throws.shape[1]
    columns = np.zeros(games, dtype=np.intp)
    chosen = policy(solver, outlook.level, state)
    on_the_table = np.full(games, ROW[outlook.dice.faces], dtype=np.uint8)
    throws_left = throws[ROLLS_IN_A_TURN - outlook.rolls_left :]
    last_rolls = _rolled_on(chosen, columns, on_the_table, throws_left)
    return _scored(solver, state, chosen, columns, last_rolls)


def _rolled_on(
    chosen: Policy, columns: Indices, rolls: NDArray[np.uint8], throws: NDArray[np.int16]
) -> NDArray[np.uint8]:
    """Each game's roll after the throws that are left. `columns` has its column of the policy."""
    for rolls_left, throw in zip(range(len(throws), 0, -1), throws, strict=True):
        keeps = choice_in(picked(chosen.keeps[rolls_left], rolls, columns))
        rolls = picked(rolls_thrown(), keeps, throw)
    return rolls


def _scored(
    solver: Solver, states: Indices, chosen: Policy, columns: Indices, rolls: NDArray[np.uint8]
) -> _Played:
    moves = choice_in(picked(chosen.moves, rolls, columns))
    outcomes = solver.moves.outcomes(states)
    gains = picked(outcomes.gains, moves, columns)
    five_alike = np.flatnonzero(_IS_FIVE_ALIKE.take(rolls))
    gains[five_alike] += solver.moves.bonuses(states)[columns[five_alike]]
    return _Played(picked(outcomes.following, moves, columns), gains)
