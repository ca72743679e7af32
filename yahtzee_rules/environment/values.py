"""What each action is worth under best play, from the solver's values of the moves."""

from itertools import chain

import numpy as np

from ..advice.moves import NO_MOVE
from ..advice.solver import Solver
from ..advice.states import state_of
from ..advice.throws import ALL_KEEPS
from ..advice.turn import KEEPS, Floats, Indices, Rolls, best_keeps, keep_values, picked
from ..scorecard import Scorecard
from .spaces import ACTIONS, HOLDS, KEEP_OF_HOLD

_GAMES_AT_ONCE = 256
_STACKED_ROW = {keep: row for row, keep in enumerate(chain(*KEEPS))}
# The row of each hold's keep, once the sizes of `keep_values` are stacked. Shape: (rolls, holds).
_ROW_OF_HOLD = np.array([_STACKED_ROW[keep] for keep in ALL_KEEPS])[KEEP_OF_HOLD]


def points_to_come(solver: Solver, states: Indices, rolls: Rolls, rolls_left: Indices) -> Floats:
    """The points still to expect after each action, or NaN. Shape: (games, actions)."""
    # Asking about the empty card solves every state, unless that is already done.
    solver.value(state_of(Scorecard(rules=solver.rules)))
    points = np.empty((len(states), ACTIONS))
    for left in set(rolls_left.tolist()):
        games = np.flatnonzero(rolls_left == left)
        # Games in the same state come together, so that it is worked out once for them all.
        games = games[np.argsort(states[games])]
        for at in range(0, len(games), _GAMES_AT_ONCE):
            batch = games[at : at + _GAMES_AT_ONCE]
            points[batch] = _of_a_batch(solver, states[batch], rolls[batch], left)
    return points


def _of_a_batch(solver: Solver, states: Indices, rolls: Rolls, rolls_left: int) -> Floats:
    table = solver.move_table
    different, columns = np.unique(states, return_inverse=True)
    move_values = solver.move_values(different)
    points = np.full((len(states), ACTIONS), np.nan)

    moves = table.moves_by_box(states, rolls)
    bonuses = table.bonuses_of_rolls(states, rolls)
    boxes = picked(move_values, moves, columns[:, None]) + bonuses[:, None]
    np.copyto(points[:, HOLDS:], boxes, where=moves != NO_MOVE)

    if rolls_left:
        keeps = keep_values(table.roll_values(different, move_values))
        for _ in range(rolls_left - 1):
            keeps = keep_values(best_keeps(keeps))
        points[:, :HOLDS] = picked(np.concatenate(keeps), _ROW_OF_HOLD[rolls], columns[:, None])
    return points
