"""The exact distribution of the final total, under the play for the best mean.

`carrying` works it out. This is the form in which a program gets it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from math import fsum, sqrt
from typing import SupportsFloat

from .._support.arguments import WrongTypeError, check_progress, mismatch
from ..errors import YahtzeeError
from ..scorecard import Scorecard, check_card, totals
from ..values import FrozenDict
from .carrying import exact_spread
from .outlooks import outlook_of
from .solver import Progress

_ROUNDING_NOISE = 1e-12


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
        if q < 1:
            shares = accumulate(self.probabilities.values())
            for total, share in zip(self.probabilities, shares, strict=True):
                if share >= q - _ROUNDING_NOISE:
                    return total
        return max(self.probabilities)


def distribution(card: Scorecard, *, progress: Progress | None = None) -> Distribution:
    """The exact final total, playing for the best mean from the start of a turn.

    >>> from yahtzee_rules import Category
    >>> spread = distribution(Scorecard(dict.fromkeys(list(Category)[:12], 0)))
    >>> round(spread.mean, 2), spread.quantile(0.5)
    (23.33, 24)
    """
    check_card(card)
    check_progress(progress)
    final = exact_spread(outlook_of(card), progress).plus(totals(card).grand_total)
    pairs = zip(final.points.tolist(), final.chances.tolist(), strict=True)
    return Distribution(FrozenDict(pairs))
