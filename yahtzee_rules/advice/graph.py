"""All the states that a card can reach, with the points that each can be reached with."""

from collections.abc import Iterator

import numpy as np

from ..errors import YahtzeeError
from .solver import SITUATION, Solver
from .states import OPEN_BOXES, OPEN_COUNT, reachable, state_count
from .turn import Indices

MOST_BYTES = 1_200_000_000
_BATCH = 1024


class TooLargeError(YahtzeeError):
    """The solve would need more memory than the limit, so it was not begun."""


def check_memory(needed: int) -> None:
    if needed > MOST_BYTES:
        raise TooLargeError(
            f"this would need {needed / 1e6:,.0f} MB, and the limit is {MOST_BYTES / 1e6:,.0f}; "
            "ask with fewer boxes open, or under smaller bonuses"
        )


class Graph:
    """`least` and `most` bound the points gained from the start to each state, by its number."""

    def __init__(self, solver: Solver, start: int) -> None:
        self.solver = solver
        states = reachable(start, solver.rules)
        solver.ask_about_five_alike(states)
        open_counts = OPEN_COUNT[states & OPEN_BOXES]
        order = np.lexsort((states & SITUATION, -open_counts))
        # In order of play: the start first, and full cards last.
        self.states: Indices = states[order]
        self.levels = np.split(self.states, np.flatnonzero(np.diff(open_counts[order])) + 1)
        self.number = np.full(state_count(solver.rules), -1, dtype=np.int32)
        self.number[self.states] = np.arange(len(states))
        self.least, self.most = np.full(len(states), 2**40), np.full(len(states), -(2**40))
        self.least[0] = self.most[0] = 0
        for level in self.levels[:-1]:
            for here, there, gains, bonuses in self.edges(level):
                np.minimum.at(self.least, there, self.least[here] + gains)
                np.maximum.at(self.most, there, self.most[here] + gains + bonuses)

    def edges(self, states: Indices) -> Iterator[tuple[Indices, Indices, Indices, Indices]]:
        """The moves from these states: from and to which number, the points, and any bonus."""
        for at in range(0, len(states), _BATCH):
            batch = states[at : at + _BATCH]
            following, gains, is_open = self.solver.transitions(batch)
            here = batch[np.nonzero(is_open)[1]]
            bonuses = self.solver.bonuses[here & SITUATION, 0]
            numbers = (self.number[each].astype(np.intp) for each in (here, following[is_open]))
            yield next(numbers), next(numbers), gains[is_open], bonuses
