"""All the states that a card can reach, with the fewest and most points that it gains on the way.

`carrying` and `goal_table` keep a number for each state and each total so far. These bounds say how
many totals that is, so they also tell beforehand whether a solve fits in memory.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..errors import YahtzeeError
from .solver import Solver
from .states import SITUATION, open_counts, reachable, table_size
from .turn import Indices

MOST_BYTES = 1_200_000_000
UNREACHABLE = -1
_BATCH = 1024
_BEYOND_ANY_TOTAL = 2**40


class TooLargeError(YahtzeeError):
    """The solve would need more memory than the limit, so it was not begun."""


def check_memory(needed: int) -> None:
    if needed > MOST_BYTES:
        raise TooLargeError(
            f"this would need {needed / 1e6:,.0f} MB, and the limit is {MOST_BYTES / 1e6:,.0f}; "
            "ask with fewer boxes open, or under smaller bonuses"
        )


def runs_of(items: Indices, keys: Indices) -> list[Indices]:
    """The items, cut wherever their key changes."""
    return np.split(items, np.flatnonzero(np.diff(keys)) + 1)


class _Edges(NamedTuple):
    """Moves between nodes. Shape of each: (edges,)."""

    sources: Indices
    targets: Indices
    least_gains: Indices
    # These include any Yahtzee bonus.
    most_gains: Indices


class Graph:
    """The reachable states are numbered from 0, in order of play. Such a number is a *node*.

    - `stages` has the states after no turn, after one turn, and so on until the card is full. In
      each stage, states with the same situation are together.
    - `node_of` gives each state's node, or `UNREACHABLE`. Shape: (all states,).
    - `least` and `most` bound the points gained from the start. Shape of each: (nodes,).
    """

    def __init__(self, solver: Solver, start: int) -> None:
        self._move_table = solver.move_table
        states = reachable(start, solver.rules)
        states = states[np.lexsort((states & SITUATION, -open_counts(states)))]
        self.stages = runs_of(states, open_counts(states))
        self.node_of = np.full(table_size(solver.rules), UNREACHABLE, dtype=np.int32)
        self.node_of[states] = np.arange(len(states))

        self.least = np.full(len(states), _BEYOND_ANY_TOTAL)
        self.most = np.full(len(states), -_BEYOND_ANY_TOTAL)
        self.least[0] = self.most[0] = 0
        for stage in self.stages[:-1]:
            for sources, targets, least_gains, most_gains in self._edges(stage):
                np.minimum.at(self.least, targets, self.least[sources] + least_gains)
                np.maximum.at(self.most, targets, self.most[sources] + most_gains)

    def most_to_come(self) -> Indices:
        """The most points that can be gained after each node. Shape: (nodes,)."""
        to_come = np.zeros_like(self.most)
        for stage in reversed(self.stages[:-1]):
            for edges in self._edges(stage):
                np.maximum.at(to_come, edges.sources, to_come[edges.targets] + edges.most_gains)
        return to_come

    def _edges(self, states: Indices) -> Iterator[_Edges]:
        for at in range(0, len(states), _BATCH):
            batch = states[at : at + _BATCH]
            following, gains, is_open = self._move_table.outcomes(batch)
            _, columns = np.nonzero(is_open)
            least_gains = gains[is_open]
            yield _Edges(
                sources=self.node_of[batch].astype(np.intp)[columns],
                targets=self.node_of[following[is_open]].astype(np.intp),
                least_gains=least_gains,
                most_gains=least_gains + self._move_table.bonuses(batch)[columns],
            )
