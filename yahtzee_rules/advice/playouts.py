"""One turn of many games at once, played with dice.

The games are sorted by state, so that the choices in a state are worked out once, however many
games are in it. That is nearly all of the cost.
"""

import numpy as np
from numpy.typing import NDArray

from .._keeps import ROLLS_IN_A_TURN
from .levels import Level
from .moves import AfterTurn
from .outlooks import Outlook
from .policy import Policy, choice_in, policy
from .solver import Solver
from .throws import KEEP_NOTHING, THROWS, rolls_thrown
from .turn import ROW, Indices, Rolls, picked

GAMES_AT_ONCE = 1_000_000
_STATES_AT_ONCE = 128


def throws_of_a_turn(rng: np.random.Generator, games: int) -> NDArray[np.int16]:
    """The throws of one turn. Shape: (3, games)."""
    return rng.integers(THROWS, size=(ROLLS_IN_A_TURN, games), dtype=np.int16)


def take_a_turn_in_rows(
    solver: Solver, level: Level, states: Indices, throws: NDArray[np.int16]
) -> AfterTurn:
    """A turn for states of the shape (rows, games), where every row gets the same throws."""
    order = np.argsort(states, axis=None)
    rows, games = np.unravel_index(order, states.shape)
    in_order = take_a_turn(solver, level, states[rows, games], throws[:, games])
    played = AfterTurn(np.empty_like(states), np.empty_like(states))
    played.states[rows, games] = in_order.states
    played.gains[rows, games] = in_order.gains
    return played


def take_a_turn(
    solver: Solver, level: Level, states: Indices, throws: NDArray[np.int16]
) -> AfterTurn:
    """A whole turn for each game. The states must be sorted."""
    is_first_in_its_state = np.diff(states, prepend=-1) != 0
    different = states[is_first_in_its_state]
    first_games = [*np.flatnonzero(is_first_in_its_state).tolist(), len(states)]
    place_of_state = np.cumsum(is_first_in_its_state) - 1

    played = AfterTurn(np.empty_like(states), np.empty_like(states))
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


def finish_the_turn(solver: Solver, outlook: Outlook, throws: NDArray[np.int16]) -> AfterTurn:
    """The rest of a turn for each game, from the dice on the table."""
    assert outlook.dice is not None
    state, games = np.array([outlook.state]), throws.shape[1]
    columns = np.zeros(games, dtype=np.intp)
    chosen = policy(solver, outlook.level, state)
    on_the_table = np.full(games, ROW[outlook.dice.faces], dtype=np.uint8)
    throws_left = throws[ROLLS_IN_A_TURN - outlook.rolls_left :]
    last_rolls = _rolled_on(chosen, columns, on_the_table, throws_left)
    return _scored(solver, state, chosen, columns, last_rolls)


def _rolled_on(chosen: Policy, columns: Indices, rolls: Rolls, throws: NDArray[np.int16]) -> Rolls:
    """Each game's roll after the throws that are left. `columns` has its column of the policy."""
    for rolls_left, throw in zip(range(len(throws), 0, -1), throws, strict=True):
        keeps = choice_in(picked(chosen.keeps[rolls_left], rolls, columns))
        rolls = picked(rolls_thrown(), keeps, throw)
    return rolls


def _scored(
    solver: Solver, states: Indices, chosen: Policy, columns: Indices, rolls: Rolls
) -> AfterTurn:
    moves = choice_in(picked(chosen.moves, rolls, columns))
    return solver.move_table.played(states[columns], rolls, moves)
