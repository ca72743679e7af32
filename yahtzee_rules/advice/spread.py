"""The exact distribution of the final total, under the play for the best mean."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import fsum, sqrt
from typing import SupportsFloat

import numpy as np

from .._support.arguments import WrongTypeError, check_progress, mismatch
from ..dice import Dice
from ..errors import YahtzeeError
from ..scorecard import Scorecard, check_card, totals
from ..values import FrozenDict
from .graph import Graph, check_memory
from .policy import ALL_KEEPS, KEEP_INDEX, choice, policy, throw_chances
from .solver import FIVE_ALIKE_ROWS, NO_MOVE, SITUATION, Progress, Solver, solver_for
from .states import state_of
from .turn import Floats, Indices

_BATCH, _MOST_REMEMBERED = 256, 64
# The dice on the table, and the rolls left.
MidTurn = tuple[Dice, int] | None
_remembered: dict[object, Floats] = {}


@dataclass(frozen=True)
class Distribution:
    """The chance of each final total that can come about, lowest first."""

    probabilities: Mapping[int, float]

    @property
    def mean(self) -> float:
        return fsum(total * p for total, p in self.probabilities.items())

    @property
    def stdev(self) -> float:
        mean = self.mean
        return sqrt(fsum((total - mean) ** 2 * p for total, p in self.probabilities.items()))

    def at_least(self, total: int) -> float:
        """The chance of that total or more."""
        if not isinstance(total, SupportsFloat):
            raise WrongTypeError(mismatch("total", total, "a number of points"))
        return min(fsum(p for other, p in self.probabilities.items() if other >= total), 1.0)

    def quantile(self, q: float) -> int:
        """The lowest total with at least that share of games at or below it."""
        if not isinstance(q, SupportsFloat):
            raise WrongTypeError(mismatch("q", q, "a number from 0 to 1"))
        if not 0 <= q <= 1:
            raise YahtzeeError(mismatch("q", q, "a number from 0 to 1"))
        shares = zip(self.probabilities, accumulate(self.probabilities.values()), strict=True)
        reached = (total for total, share in shares if q < 1 and share >= q - 1e-12)
        return next(reached, max(self.probabilities))


def distribution(card: Scorecard, *, progress: Progress | None = None) -> Distribution:
    """The exact final total, playing for the best mean from the start of a turn.

    >>> from yahtzee_rules import Category
    >>> spread = distribution(Scorecard(dict.fromkeys(list(Category)[:12], 0)))
    >>> round(spread.mean, 2), spread.quantile(0.5)
    (23.33, 24)
    """
    check_card(card)
    check_progress(progress)
    chances = final_totals(card, None, progress)
    return Distribution(FrozenDict((int(t), float(chances[t])) for t in np.flatnonzero(chances)))


def final_totals(card: Scorecard, turn: MidTurn, progress: Progress | None) -> Floats:
    """The chance of each final total from 0 up."""
    key = (card.rules, state := state_of(card), turn)
    if (gains := _remembered.get(key)) is None:
        gains = _gains(solver_for(card.rules), state, turn, progress)
        for old in list(_remembered)[:-_MOST_REMEMBERED]:
            _remembered.pop(old, None)
        _remembered[key] = gains
    return np.concatenate([np.zeros(totals(card).grand_total), gains])


def _gains(solver: Solver, start: int, turn: MidTurn, progress: Progress | None) -> Floats:
    """Carries each state's chances of points so far forward, one box at a time."""
    graph = Graph(solver, start)
    widths = graph.most - graph.least + 1
    cells = [int(widths[graph.number[level]].sum()) for level in graph.levels]
    check_memory(8 * max(map(sum, pairwise([0, *cells, 2 * int(graph.most.max())]))))
    solver.value(start, progress)
    least, width, done = graph.least.tolist(), widths.tolist(), 0
    live: dict[int, Floats] = {0: np.ones(1)}
    for level in graph.levels[:-1]:
        reached = level[[number in live for number in graph.number[level].tolist()]]
        for at in range(0, len(reached), _BATCH):
            batch = reached[at : at + _BATCH]
            chances = _move_chances(solver, batch, turn if batch[0] == start else None)
            following, gains, _ = solver.transitions(batch)
            column, row = np.nonzero(chances.T)
            has_bonus, move = np.divmod(row, NO_MOVE)
            here, there = graph.number[batch[column]], graph.number[following[move, column]]
            gained = gains[move, column] + has_bonus * solver.bonuses[batch[column] & SITUATION, 0]
            shifts = graph.least[here] + gained - graph.least[there]
            columns = (each.tolist() for each in (here, there, shifts, chances[row, column]))
            last = None
            for source, target, shift, chance in zip(*columns, strict=True):
                if source != last:
                    last, so_far = source, live.pop(source)
                if target not in live:
                    live[target] = np.zeros(width[target])
                live[target][shift : shift + len(so_far)] += chance * so_far
            if progress:
                progress(
                    done + len(level) * (at + len(batch)) // len(reached),
                    len(widths) - len(graph.levels[-1]),
                )
        done += len(level)
    final = np.zeros(max(least[number] + width[number] for number in live))
    for number, so_far in live.items():
        final[least[number] : least[number] + len(so_far)] += so_far
    return final


def _move_chances(solver: Solver, states: Indices, turn: MidTurn) -> Floats:
    """The chance that the turn ends in each move; below those, in each move with a bonus."""
    chosen, count = policy(solver, states), len(states)

    def added_up(rows: Indices, chances: Floats, size: int) -> Floats:
        cells = (rows * count + np.arange(count)).ravel()
        return np.bincount(cells, chances.ravel(), size * count).reshape(size, count).astype(float)

    dice, rolls_left = turn or (None, 2)
    rolls = np.repeat(
        throw_chances()[KEEP_INDEX[dice.faces if dice else ()], :, None], count, axis=1
    )
    for keeps in chosen[2 - rolls_left : 2]:
        rolls = throw_chances().T @ added_up(choice(keeps), rolls, len(ALL_KEEPS))
    moves = choice(chosen.move)
    moves[FIVE_ALIKE_ROWS] += NO_MOVE * (solver.bonuses[states & SITUATION].T > 0)
    return added_up(moves, rolls, 2 * NO_MOVE)
