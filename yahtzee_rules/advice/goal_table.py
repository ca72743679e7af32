"""The best chance of a goal, from every state and total that one card can lead to.

For the mean, the points already scored change no choice. For a goal they do, so this runs the
solver's turn with a column for each state *and* each total so far. The chances are float32, which
is enough for five decimals and halves the time and the memory.

Most totals need no solving, because they cannot come about in a state, or the goal is already lost
or won with them. So each state has only a *window* of totals. All windows lie in one flat array of
cells, each between a cell that holds 0 and one that holds 1:

    ... | 0 | lowest total ... highest total | 1 | 0 | the next state's window | 1 | ...

To look up a total, its place is clamped to those two cells. That needs no branch, so NumPy can do
it for many states and totals at once.
"""

from typing import NamedTuple

import numpy as np

from ..scorecard import Scorecard, totals
from .choices import TurnValues, turn_of
from .graph import UNREACHABLE, Graph, check_memory, runs_of
from .moves import NO_MOVE
from .solver import Progress, solver_for
from .states import SITUATION, state_of
from .turn import Floats, Indices, turn_values

# This many columns spread NumPy's cost per call, and still fit the processor's cache.
_BATCH = 512
_CELL_BYTES = np.dtype(np.float32).itemsize
_CELLS_AROUND_A_WINDOW = 2


class Goal(NamedTuple):
    """The chance of success with each final total. It must never fall as the total rises.

    It is 0 below the total `first`, then each of `chances` in turn, and 1 from there on.
    """

    first: int
    chances: tuple[float, ...] = ()

    @property
    def sure_total(self) -> int:
        return self.first + len(self.chances)


class _Windows(NamedTuple):
    """Shape of each: (nodes,)."""

    lowest_total: Indices
    width: Indices
    # This is the cell of the lowest total.
    first_cell: Indices


def _windows_for(goal: Goal, graph: Graph, so_far: int) -> _Windows:
    lowest_with_a_chance = goal.first - graph.most_to_come()
    lowest = np.maximum(so_far + graph.least, lowest_with_a_chance)
    lowest = np.minimum(lowest, goal.sure_total)
    highest = np.minimum(so_far + graph.most, goal.sure_total - 1)
    width = np.maximum(highest - lowest + 1, 0)
    cells = width + _CELLS_AROUND_A_WINDOW
    cell_before = np.cumsum(cells) - cells
    return _Windows(lowest, width, first_cell=cell_before + 1)


class _Places(NamedTuple):
    """Where the chances of some states lie among the cells. All three have one shape."""

    # A total's cell is this plus the total, if that is inside the window.
    origin: Indices
    cell_before: Indices
    cell_after: Indices


class _Columns(NamedTuple):
    """Every total in the windows of some states. Shape of each: (columns,)."""

    # The position of the column's state among those states.
    owners: Indices
    totals: Indices
    cells: Indices


class _OpenMoves(NamedTuple):
    """The moves from states that share a situation."""

    # Shape: (open moves,).
    numbers: Indices
    # Where each move leads, with its points added to the origin. Shape: (open moves, states).
    places: _Places
    yahtzee_bonus: int


class GoalTable:
    """It is made with no cells, so that its size is known before the memory is taken."""

    def __init__(self, card: Scorecard, goal: Goal) -> None:
        solver = solver_for(card.rules)
        self._move_table = solver.move_table
        self._goal = goal
        self._so_far = totals(card).grand_total
        self._graph = Graph(solver, state_of(card))
        self._windows = _windows_for(goal, self._graph, self._so_far)
        self._cell_count = int((self._windows.width + _CELLS_AROUND_A_WINDOW).sum())
        self._cells: Floats = np.zeros(0, dtype=np.float32)
        self.size = self._cell_count * _CELL_BYTES
        check_memory(self.size)

    def covers(self, card: Scorecard) -> bool:
        """Whether the card, under the same rules, is among those that this table answers for."""
        node = self._graph.node_of[state_of(card)]
        if node == UNREACHABLE:
            return False
        gained = totals(card).grand_total - self._so_far
        return bool(self._graph.least[node] <= gained <= self._graph.most[node])

    def chance(self, card: Scorecard) -> float:
        """The chance from the start of the card's next turn."""
        places = self._places_of(np.array([state_of(card)]))
        return float(self._look_up(places, np.array([totals(card).grand_total]))[0])

    def turn(self, card: Scorecard) -> TurnValues:
        """The chance after each choice in the card's next turn."""
        state, so_far = state_of(card), np.array([totals(card).grand_total])
        moves, owners = self._open_moves(np.array([state])), np.array([0])
        plain = self._move_chances(moves, owners, so_far)
        with_bonus = self._move_chances(moves, owners, so_far + moves.yahtzee_bonus)
        return turn_of(self._move_table, state, plain[:, 0], with_bonus[:, 0])

    def solve(self, progress: Progress | None) -> None:
        """Fill in the cells, backwards from the full cards."""
        self._cells = np.zeros(self._cell_count, dtype=np.float32)
        self._cells[self._windows.first_cell + self._windows.width] = 1
        *unfinished, full_cards = self._graph.stages

        last = self._columns_of(full_cards)
        self._cells[last.cells] = np.array(self._goal.chances)[last.totals - self._goal.first]

        done, all_columns = len(last.cells), int(self._windows.width.sum())
        for stage in reversed(unfinished):
            for states in runs_of(stage, stage & SITUATION):
                columns = self._columns_of(states)
                if len(columns.cells) == 0:
                    continue
                self._solve_situation(states, columns)
                done += len(columns.cells)
                if progress:
                    progress(done, all_columns)

    def _solve_situation(self, states: Indices, columns: _Columns) -> None:
        moves = self._open_moves(states)
        for at in range(0, len(columns.cells), _BATCH):
            owners, so_far, cells = (each[at : at + _BATCH] for each in columns)
            plain = with_bonus = self._move_chances(moves, owners, so_far)
            if moves.yahtzee_bonus:
                with_bonus = self._move_chances(moves, owners, so_far + moves.yahtzee_bonus)
            last_rolls = self._move_table.best_of_each_roll(states[:1], plain, with_bonus)
            self._cells[cells] = turn_values(last_rolls)

    def _columns_of(self, states: Indices) -> _Columns:
        nodes = self._graph.node_of[states]
        lowest_total, width, first_cell = (each[nodes] for each in self._windows)
        owners = np.repeat(np.arange(len(states)), width)
        first_column = np.cumsum(width) - width
        steps = np.arange(len(owners)) - first_column[owners]
        return _Columns(owners, lowest_total[owners] + steps, first_cell[owners] + steps)

    def _places_of(self, states: Indices) -> _Places:
        nodes = self._graph.node_of[states]
        lowest_total, width, first_cell = (each[nodes] for each in self._windows)
        return _Places(first_cell - lowest_total, first_cell - 1, first_cell + width)

    def _open_moves(self, states: Indices) -> _OpenMoves:
        following, gains, is_open = self._move_table.outcomes(states)
        numbers = np.flatnonzero(is_open[:, 0])
        places = self._places_of(following[numbers])
        places = places._replace(origin=places.origin + gains[numbers])
        # The limit on memory keeps every place within 32 bits, which are quicker to work with.
        narrow = _Places(*np.array(places, dtype=np.int32))
        return _OpenMoves(numbers, narrow, int(self._move_table.bonuses(states[:1])[0]))

    def _move_chances(self, moves: _OpenMoves, owners: Indices, so_far: Indices) -> Floats:
        """The chance after each move, and 0 if it is not open. Shape: (moves + 1, columns)."""
        places = _Places(*(each.take(owners, axis=1) for each in moves.places))
        chances = np.zeros((NO_MOVE + 1, len(owners)), dtype=np.float32)
        chances[moves.numbers] = self._look_up(places, so_far)
        return chances

    def _look_up(self, places: _Places, so_far: Indices) -> Floats:
        cells = places.origin + so_far.astype(np.int32)
        np.maximum(cells, places.cell_before, out=cells)
        np.minimum(cells, places.cell_after, out=cells)
        chances: Floats = self._cells.take(cells)
        return chances
