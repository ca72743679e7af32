"""The spread of the points to come, estimated from simulated games.

The games of several cards are played together, because they soon meet in the same states, and the
cost of a turn is in its different states. A card joins in once the others have as few boxes open.
"""

from collections.abc import Collection, Sequence

import numpy as np

from .._support.grouping import grouped
from ..category import BOXES
from .levels import prepare
from .outlooks import SPREADS, Outlook, Sampling, Spread, SpreadQuestion
from .playouts import GAMES_AT_ONCE, finish_the_turn, take_a_turn_in_rows, throws_of_a_turn
from .solver import Progress, solver_for
from .states import open_counts
from .turn import Indices


def sampled_spreads(
    outlooks: Collection[Outlook], sampling: Sampling, progress: Progress | None
) -> dict[Outlook, Spread]:
    """The spread of the points to come in simulated games, for outlooks under the same rules."""
    spreads, unknown = {}, []
    for outlook in dict.fromkeys(outlooks):
        spread = SPREADS.get(SpreadQuestion(outlook, sampling))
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
                SPREADS.add(SpreadQuestion(outlook, sampling), spreads[outlook])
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
        # They are drawn even if no card needs them, so that each round always has the same ones.
        throws = throws_of_a_turn(rng, sampling.samples)
        together = []
        for row in np.flatnonzero(open_counts(states[:, 0]) == boxes_open).tolist():
            outlook = outlooks[row]
            is_first_turn = states[row, 0] == outlook.state
            if is_first_turn and outlook.dice:
                states[row], gains[row] = finish_the_turn(solver, outlook, throws)
            else:
                together.append(row)
        if together:
            played = take_a_turn_in_rows(solver, level, states[together], throws)
            states[together] = played.states
            gains[together] += played.gains
    return gains
