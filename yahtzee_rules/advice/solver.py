"""The points that best play can still expect from any state.

A move is worth its points plus the value of the state that it leads to, and `turn` finds a state's
value from those of its moves. So states are valued backwards from the full card. Only those that
the card in question can reach are solved, which is why a late card is answered at once.

The values are one array, indexed by state, with NaN for what is not yet solved. A state gets its
value only after all that it can reach, so one look tells whether there is work to do. They are
float64, because float32 would be wrong in the fourth decimal.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from ..rules import Rules
from . import disk
from .moves import Jokers, MoveTable, where_open
from .recent import Recent
from .states import FULL_CARDS, from_the_end, reachable, table_size
from .turn import Floats, Indices, turn_values

Progress: TypeAlias = Callable[[int, int], object]

# This many states spread NumPy's cost per call, and still fit the processor's cache.
_BATCH = 256
# Solving fewer states than this is about as quick as going to the disk.
_FEWEST_STATES_ON_DISK = 3000
_STATES_CHECKED = 64


class Solver:
    """The values under one set of rules.

    It has no lock, which a fork could leave held. Threads that race write the same values.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.move_table = MoveTable(rules)
        self._values: Floats = np.full(table_size(rules), np.nan)
        self._values[FULL_CARDS] = 0

    def __reduce__(self) -> tuple[Callable[[Rules], "Solver"], tuple[Rules]]:
        """A copy or a pickle of an environment shares the solver, which is megabytes."""
        return solver_for, (self.rules,)

    def value(self, state: int, progress: Progress | None = None) -> float:
        """The state's value. All that it can reach is solved first, unless it already is."""
        if np.isnan(self._values[state]):
            self._solve_from(state, progress)
        return float(self._values[state])

    def move_values(self, states: Indices) -> Floats:
        """What each move is worth in states that are solved. Shape: (moves + 1, states)."""
        return self._looking_ahead(states, self._values)

    def _looking_ahead(self, states: Indices, values: Floats) -> Floats:
        """Each move's points, plus what `values` has for the state that it leads to."""
        outcomes = self.move_table.outcomes(states)
        return where_open(values.take(outcomes.following) + outcomes.gains, outcomes.is_open)

    def _worked_out(self, states: Indices, values: Floats) -> Floats:
        """The values of these states, from the values of those that follow them."""
        move_values = self._looking_ahead(states, values)
        return turn_values(self.move_table.roll_values(states, move_values))

    def _unsolved(self, states: Indices) -> Indices:
        return states[np.isnan(self._values[states])]

    def _solve_from(self, start: int, progress: Progress | None) -> None:
        states = self._unsolved(reachable(start, self.rules))
        if len(states) >= _FEWEST_STATES_ON_DISK:
            self._read_from_disk()
            states = self._unsolved(states)
        self._solve(states, progress)
        if len(states) >= _FEWEST_STATES_ON_DISK:
            self.write_to_disk()

    def _solve(self, states: Indices, progress: Progress | None) -> None:
        done = 0
        for stage in from_the_end(states):
            for at in range(0, len(stage), _BATCH):
                batch = stage[at : at + _BATCH]
                # Another thread may have solved them in the meantime.
                if len(self._unsolved(batch)):
                    self._values[batch] = self._worked_out(batch, self._values)
                done += len(batch)
                if progress:
                    progress(done, len(states))

    def write_to_disk(self) -> None:
        """Keep what is solved, along with what other runs have kept, unless that covers it."""
        if not disk.cache_folder():
            return
        states_on_disk = self._read_from_disk()
        if len(_solved_states(self._values)) - states_on_disk >= _FEWEST_STATES_ON_DISK:
            disk.write(self.rules.name, [self._snapshot(), *self.move_table.snapshot()])

    def _snapshot(self) -> Floats:
        """A copy of the values, in which all that a solved state can reach is solved too.

        Another thread may be solving, so each state is copied before those that it leads to.
        """
        values = np.zeros_like(self._values)
        stages = list(from_the_end(np.arange(len(values))))
        for stage in reversed(stages):
            values[stage] = self._values[stage]
        return values

    def _read_from_disk(self) -> int:
        """Take in what earlier runs have solved, and return how many states that is."""
        arrays = disk.read(self.rules.name)
        if arrays is None:
            return 0
        values, *jokers = arrays
        states = _solved_states(values)
        if not self._agrees_with(values, states):
            return 0
        self.move_table.take_in(Jokers(*jokers))
        for stage in from_the_end(states):
            self._values[stage] = values[stage]
        return len(states)

    def _agrees_with(self, values: Floats, states: Indices) -> bool:
        """Whether this solver gives the same values, for a sample of the states.

        The seal of a file covers the source code, but a frozen program has none to read.
        """
        sample = states[np.linspace(0, len(states) - 1, _STATES_CHECKED, dtype=np.intp)]
        return np.array_equal(self._worked_out(sample, values), values[sample])


def _solved_states(values: Floats) -> Indices:
    """Those that have a value and an open box."""
    is_solved = ~np.isnan(values)
    is_solved[FULL_CARDS] = False
    return np.flatnonzero(is_solved)


SOLVERS: Recent[Rules, Solver] = Recent(most_values=4)


def solver_for(rules: Rules) -> Solver:
    return SOLVERS.get(rules) or SOLVERS.add(rules, Solver(rules))
