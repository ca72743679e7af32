"""Playing for a goal: a chance, given for each final total, that never falls as the total rises.

It is the solver's turn, with a column for each state and each total that is still in question.
"""

from dataclasses import dataclass

import numpy as np

from .._support.arguments import WrongTypeError, check_progress, mismatch
from .._support.numbers import whole_number
from ..category import Category
from ..dice import DiceLike, as_dice
from ..keeps import check_rolls_left
from ..scorecard import Scorecard, check_card, totals
from .graph import MOST_BYTES, Graph, check_memory
from .options import advise, turn_of
from .solver import FIVE_ALIKE_ROWS, NO_MOVE, SITUATION, Progress, solver_for
from .states import state_of
from .turn import Floats, Indices, turn_value

_COLUMNS, _MOST_REMEMBERED = 512, 4
# What float32 cannot tell from certainty.
_SURE = 1 - 3e-7


@dataclass(frozen=True, slots=True)
class ChanceOption:
    """Dice to keep for another roll, or a box to fill, with the chance of the goal after it."""

    keep: tuple[int, ...] | None
    category: Category | None
    chance: float


@dataclass(frozen=True)
class Goal:
    """The chances from the total `first` on. Below them it is 0, and above them 1."""

    first: int
    chances: tuple[float, ...] = ()


class _Table:
    """The chance of the goal from all that one card can lead to."""

    def __init__(self, card: Scorecard, goal: Goal) -> None:
        self.key, self.solver = (card.rules, goal), solver_for(card.rules)
        self._graph = graph = Graph(self.solver, state_of(card))
        self._so_far, self._goal = totals(card).grand_total, goal
        to_come = np.zeros(len(graph.states), dtype=np.intp)
        for level in graph.levels[-2::-1]:
            for here, there, gains, bonuses in graph.edges(level):
                np.maximum.at(to_come, here, to_come[there] + gains + bonuses)
        # Each state has a window of totals, with a 0 before it and a 1 after it.
        self._low = np.maximum(self._so_far + graph.least, goal.first - to_come)
        high = np.minimum(self._so_far + graph.most + 1, goal.first + len(goal.chances))
        self._low = np.minimum(self._low, goal.first + len(goal.chances))
        self._width = np.maximum(high - self._low, 0)
        self._start = np.cumsum(self._width + 2) - self._width - 1
        self.size = 4 * int(self._start[-1] + self._width[-1] + 1)
        check_memory(self.size)

    def solve(self, progress: Progress | None) -> None:
        graph, done, cells = self._graph, 0, int(self._width.sum())
        self._values = np.zeros(self.size // 4, dtype=np.float32)
        self._values[self._start + self._width] = 1
        chances = np.array(self._goal.chances, dtype=np.float32)
        for level in graph.levels[::-1]:
            for states in np.split(level, np.flatnonzero(np.diff(level & SITUATION)) + 1):
                numbers = graph.number[states]
                widths = self._width[numbers]
                column = np.repeat(np.arange(len(states)), widths)
                step = np.arange(len(column)) - (np.cumsum(widths) - widths)[column]
                sums, slots = self._low[numbers][column] + step, self._start[numbers][column] + step
                if level is graph.levels[-1]:
                    self._values[slots] = chances[sums - self._goal.first]
                elif len(column):
                    moves = _Moves(self, states)
                    for at in range(0, len(column), _COLUMNS):
                        some = slice(at, at + _COLUMNS)
                        self._values[slots[some]] = turn_value(
                            moves.roll_values(column[some], sums[some])
                        )
                done += len(column)
                if progress and len(column):
                    progress(done, cells)

    def has(self, card: Scorecard) -> bool:
        graph, gained = self._graph, totals(card).grand_total - self._so_far
        number = graph.number[state_of(card)]
        return bool(number >= 0 and graph.least[number] <= gained <= graph.most[number])

    def windows(self, states: Indices) -> tuple[Indices, Indices, Indices]:
        """Where each state's total of 0 would be kept, and the first and last of its cells."""
        numbers = self._graph.number[states]
        start = self._start[numbers]
        return start - self._low[numbers], start - 1, start + self._width[numbers]

    def look_up(self, origin: Indices, first: Indices, last: Indices) -> Floats:
        return self._values.take(np.minimum(np.maximum(origin, first), last))


class _Moves:
    """The moves from states that have the same boxes open."""

    def __init__(self, table: _Table, states: Indices) -> None:
        self._table, self._situation = table, int(states[0] & SITUATION)
        following, gains, is_open = table.solver.transitions(states)
        self._rows = np.flatnonzero(is_open[:, 0])
        origin, first, last = table.windows(following[self._rows])
        self._windows = np.array([origin + gains[self._rows], first, last], dtype=np.int32)
        self.bonus = int(table.solver.bonuses[self._situation, 0])

    def values(self, column: Indices, sums: Indices) -> Floats:
        origin, first, last = self._windows.take(column, axis=2)
        values = np.zeros((NO_MOVE + 1, len(column)), dtype=np.float32)
        values[self._rows] = self._table.look_up(origin + sums.astype(np.int32), first, last)
        return values

    def roll_values(self, column: Indices, sums: Indices) -> Floats:
        solver, moves = self._table.solver, self.values(column, sums)
        best = solver.best_moves(moves)
        moves = self.values(column, sums + self.bonus) if self.bonus else moves
        best[FIVE_ALIKE_ROWS] = moves[solver.joker_moves[self._situation]].max(axis=1)
        return best


_tables: list[_Table] = []


def _table_for(card: Scorecard, goal: Goal, progress: Progress | None) -> _Table:
    for table in list(_tables):
        if table.key == (card.rules, goal) and table.has(card):
            return table
    table, kept = _Table(card, goal), _tables[1 - _MOST_REMEMBERED :]
    _tables[:] = kept if sum(each.size for each in (table, *kept)) < MOST_BYTES else []
    table.solve(progress)
    _tables.append(table)
    return table


def _chance(value: float) -> float:
    return 1.0 if value > _SURE else float(value)


def options_for(
    card: Scorecard, dice: DiceLike, rolls_left: int, goal: Goal, progress: Progress | None
) -> list[ChanceOption]:
    """The options by their chance, and those with the same chance by their mean."""
    dice, rolls = as_dice(dice), check_rolls_left(rolls_left, 2)
    if card.is_complete:
        return []
    table, state = _table_for(card, goal, progress), state_of(card)
    moves, so_far = _Moves(table, np.array([state])), totals(card).grand_total
    plain, extra = moves.values(
        np.zeros(2, dtype=np.intp), np.array([so_far, so_far + moves.bonus])
    ).T
    turn = turn_of(table.solver, state, plain, np.tile(extra, (6, 1)))
    chances = {(keep, box): _chance(value) for keep, box, value in turn.choices(card, dice, rolls)}
    by_mean = ((o.keep, o.category) for o in advise(card, dice, rolls, progress=progress))
    return sorted((ChanceOption(*key, chances[key]) for key in by_mean), key=lambda o: -o.chance)


def _reaching(target: int) -> Goal:
    if (total := whole_number(target)) is None:
        raise WrongTypeError(mismatch("target", target, "a whole number of points"))
    return Goal(min(max(total, 0), 10**8))


def chance_to_reach(card: Scorecard, target: int, *, progress: Progress | None = None) -> float:
    """The chance of a final total of at least `target`, playing only for that.

    >>> round(chance_to_reach(Scorecard(dict.fromkeys(list(Category)[:12], 0)), 30), 4)
    0.0133
    """
    check_card(card)
    check_progress(progress)
    table = _table_for(card, _reaching(target), progress)
    origin, first, last = table.windows(np.array([state_of(card)]))
    return _chance(table.look_up(origin + totals(card).grand_total, first, last)[0])


def advise_to_reach(
    card: Scorecard,
    dice: DiceLike,
    rolls_left: int,
    target: int,
    *,
    progress: Progress | None = None,
) -> list[ChanceOption]:
    """Every option, with the best chance of a final total of at least `target` first.

    >>> only_chance = Scorecard(dict.fromkeys(list(Category)[:12], 0))
    >>> advise_to_reach(only_chance, "12456", 1, target=30)[0].keep
    (6,)
    """
    check_card(card)
    check_progress(progress)
    return options_for(card, dice, rolls_left, _reaching(target), progress)
