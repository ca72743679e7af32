"""Who wins, given each player's spread of final totals. A tie of n players is worth 1/n to each.

Splitting a tie is the same as giving every player a lot, a random number from 0 to 1, and letting
the lowest lot win among equal totals. Take a player with the total t and the lot u. A rival is
beaten with the chance

    P(rival <= t) * (1 - u * tie),  where  tie = P(rival = t) / P(rival <= t).

The share of the win with t is the product of that over the rivals, averaged over u. The product is
taken once over *all* players, and each player's own factor is then divided out. The average is a
Gauss-Legendre sum over a bounded number of lots. So the work is linear in the players.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .outlooks import Spread
from .turn import Floats, Indices

# The product falls at least as fast as exp(-u * the sum of the ties). Lots that take it below
# exp(-40) add nothing that a float could hold, so they are left out.
_STEEPEST_FALL = 40
# These are exact for 63 players, and right to the last digits for any curve that falls no faster.
_MOST_LOTS = 32


class _Rival(NamedTuple):
    """One player against each total. Shape of each: (totals,)."""

    at_most: Floats
    tie: Floats


def _as_rival(spread: Spread, totals: Indices) -> _Rival:
    exactly = np.zeros(len(totals))
    exactly[np.searchsorted(totals, spread.points)] = spread.chances
    at_most = np.cumsum(exactly)
    tie = np.divide(exactly, at_most, out=np.zeros_like(exactly), where=exactly > 0)
    return _Rival(at_most, tie)


class _Field(NamedTuple):
    """Some players together. Shape of each: (lots, totals)."""

    lots: Floats
    # This is the chance of beating them all, times the weight of the lot in the average.
    beaten: Floats


def _field(spreads: Sequence[Spread], totals: Indices) -> _Field:
    sum_of_ties = np.zeros(len(totals))
    for spread in spreads:
        sum_of_ties += _as_rival(spread, totals).tie
    highest_lot = _STEEPEST_FALL / np.maximum(sum_of_ties, _STEEPEST_FALL)

    lot_count = min(len(spreads) // 2 + 1, _MOST_LOTS)
    # NumPy gives the points and weights for the range from -1 to 1.
    points, weights = np.polynomial.legendre.leggauss(lot_count)
    lots = np.outer((points + 1) / 2, highest_lot)
    beaten = np.outer(weights / 2, highest_lot)
    for spread in spreads:
        at_most, tie = _as_rival(spread, totals)
        beaten *= at_most * (1 - lots * tie)
    return _Field(lots, beaten)


def share_by_total(rivals: Sequence[Spread]) -> Floats:
    """The share of the win with each total, from 0 to the first that beats all the rivals."""
    highest = max((int(rival.points[-1]) for rival in rivals), default=-1)
    return np.asarray(_field(rivals, np.arange(highest + 2)).beaten.sum(axis=0))


def shares(spreads: Sequence[Spread]) -> list[float]:
    """Each player's share of the win."""
    totals = np.array(sorted({total for spread in spreads for total in spread.points.tolist()}))
    lots, everyone_beaten = _field(spreads, totals)
    found = []
    for spread in spreads:
        # Dividing out P(own <= t) and weighing by P(own = t) come to multiplying by the tie.
        tie = _as_rival(spread, totals).tie
        share = (everyone_beaten * tie / (1 - lots * tie)).sum()
        found.append(min(float(share), 1.0))
    return found
