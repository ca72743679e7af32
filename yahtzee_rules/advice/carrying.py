"""The exact spread of the points to come, carried forward one turn at a time.

`policy` fixes every choice, so each state has a chance of ending its turn in each move. Each state
that can be reached holds a *window*: an array of the chances of being there with each number of
points, from the least that the graph allows. A move adds its state's window, shifted by its points
and scaled by its chance, to the window of the next state.

Windows differ in width and most states are never reached, so they are kept in a dict. Each is
dropped once it has been passed on, and so only two stages are in memory at a time.
"""

from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import itemgetter
from typing import TypeAlias

import numpy as np

from .._keeps import ROLLS_IN_A_TURN
from .graph import Graph, check_memory
from .levels import prepare
from .moves import NO_MOVE
from .outlooks import SPREADS, Outlook, Spread, SpreadQuestion
from .policy import choice_in, policy
from .solver import Progress, Solver, solver_for
from .throws import ALL_KEEPS, KEEP_NOTHING, KEEP_NUMBER, roll_chances
from .turn import FIVE_ALIKE_ROWS, Floats, Indices

# The source node, the target node, the shift from one window to the other, and the chance. There
# are millions of these, so they are plain tuples.
_Flow: TypeAlias = tuple[int, int, int, float]

_BATCH = 256
_CELL_BYTES = np.dtype(np.float64).itemsize


def exact_spread(outlook: Outlook, progress: Progress | None) -> Spread:
    question = SpreadQuestion(outlook)
    spread = SPREADS.get(question)
    if spread is None:
        spread = SPREADS.add(question, _Carrier(outlook).carried_to_the_end(progress))
    return spread


class _Carrier:
    def __init__(self, outlook: Outlook) -> None:
        self._outlook = outlook
        self._solver = solver_for(outlook.rules)
        self._graph = Graph(self._solver, outlook.state)
        widths = self._graph.most - self._graph.least + 1
        check_memory(_CELL_BYTES * self._most_cells_at_once(widths))
        self._widths: list[int] = widths.tolist()
        # The windows, by node. At the start, it is certain that nothing has been gained.
        self._windows: dict[int, Floats] = {0: np.ones(1)}

    def _most_cells_at_once(self, widths: Indices) -> int:
        cells = [int(widths[self._graph.node_of[stage]].sum()) for stage in self._graph.stages]
        # The end takes an array as long as the most points, and then a copy of part of it.
        final_sum = 2 * int(self._graph.most.max())
        return max(one + following for one, following in pairwise([*cells, final_sum]))

    def carried_to_the_end(self, progress: Progress | None) -> Spread:
        prepare(self._solver, self._outlook.level, self._outlook.state, progress)
        stages = self._graph.stages[:-1]
        done, all_states = 0, sum(map(len, stages))
        for stage in stages:
            nodes = self._graph.node_of[stage].tolist()
            reached = stage[[node in self._windows for node in nodes]]
            for at in range(0, len(reached), _BATCH):
                batch = reached[at : at + _BATCH]
                self._pass_on(self._flows(batch))
                if progress:
                    progress(done + len(stage) * (at + len(batch)) // len(reached), all_states)
            done += len(stage)
        return self._sum_of_the_windows()

    def _flows(self, states: Indices) -> Iterator[_Flow]:
        """Every way in which a turn can end in these states, one state after another."""
        graph, table = self._graph, self._solver.move_table
        ending_chances = _ending_chances(self._solver, self._outlook, states)
        columns, endings = np.nonzero(ending_chances.T)
        has_bonus, moves = np.divmod(endings, NO_MOVE)

        outcomes = table.outcomes(states)
        bonuses = np.where(has_bonus, table.bonuses(states)[columns], 0)
        gains = outcomes.gains[moves, columns] + bonuses
        sources = graph.node_of[states[columns]]
        targets = graph.node_of[outcomes.following[moves, columns]]
        shifts = graph.least[sources] + gains - graph.least[targets]
        chances = ending_chances[endings, columns]
        return zip(
            sources.tolist(), targets.tolist(), shifts.tolist(), chances.tolist(), strict=True
        )

    def _pass_on(self, flows: Iterator[_Flow]) -> None:
        windows = self._windows
        for source, flows_from_it in groupby(flows, key=itemgetter(0)):
            window = windows.pop(source)
            for _, target, shift, chance in flows_from_it:
                if target not in windows:
                    windows[target] = np.zeros(self._widths[target])
                windows[target][shift : shift + len(window)] += chance * window

    def _sum_of_the_windows(self) -> Spread:
        chances = np.zeros(int(self._graph.most.max()) + 1)
        for node, window in self._windows.items():
            least = self._graph.least[node]
            chances[least : least + len(window)] += window
        points = np.flatnonzero(chances)
        return Spread(points, chances[points])


def _ending_chances(solver: Solver, outlook: Outlook, states: Indices) -> Floats:
    """The chance that the turn ends in each move. Shape: (2 * moves, states).

    The second half of the rows is for the same moves with a Yahtzee bonus.
    """
    chosen = policy(solver, outlook.level, states)
    is_first_turn = states[0] == outlook.state
    if is_first_turn and outlook.dice:
        # The dice on the table are what a throw is sure to make of keeping all five.
        on_the_table, rolls_left = KEEP_NUMBER[outlook.dice.faces], outlook.rolls_left
    else:
        on_the_table, rolls_left = KEEP_NOTHING, ROLLS_IN_A_TURN - 1
    # This is the chance of each roll. Shape: (rolls, states).
    rolls = np.repeat(roll_chances()[on_the_table, :, None], len(states), axis=1)
    for left in range(rolls_left, 0, -1):
        keeps = _added_up(rolls, choice_in(chosen.keeps[left]), len(ALL_KEEPS))
        rolls = roll_chances().T @ keeps
    endings = choice_in(chosen.moves)
    endings[FIVE_ALIKE_ROWS] += np.where(solver.move_table.bonuses(states) > 0, NO_MOVE, 0)
    return _added_up(rolls, endings, 2 * NO_MOVE)


def _added_up(chances: Floats, choices: Indices, choice_count: int) -> Floats:
    """The chance of each choice, from those of the rolls that make it. Shape: (choices, states)."""
    state_count = chances.shape[1]
    cells = choices * state_count + np.arange(state_count)
    sums = np.bincount(cells.ravel(), chances.ravel(), choice_count * state_count)
    return np.asarray(sums, dtype=float).reshape(choice_count, state_count)
