"""The best play for the mean, for a total or to win, under any rules. Needs NumPy.

>>> from yahtzee_rules import Category, Scorecard
>>> card = Scorecard({box: 0 for box in Category if box is not Category.CHANCE})
>>> round(expected_score(card), 2), advise(card, "12456", rolls_left=2)[0].keep
(23.33, (5, 6))
"""

from ..errors import MissingExtraError

try:
    from .caching import use_cache
    from .computer import play_turn
    from .effort import are_win_chances_quick, seconds_to_solve
    from .goals import ChanceOption, advise_to_reach, chance_to_reach
    from .graph import TooLargeError
    from .levels import Level
    from .options import Option, advise, best_move, expected_score
    from .reviewing import Mistake, Moment, Review, TurningPoint, review, turning_point
    from .simulation import simulate
    from .spread import Distribution, distribution
    from .winning import advise_to_win, estimate_win_chances, win_chances
except ModuleNotFoundError as error:
    if error.name != "numpy":
        raise
    raise MissingExtraError("advice needs the advice extra: pip install numpy") from None

__all__ = [
    "ChanceOption",
    "Distribution",
    "Level",
    "Mistake",
    "Moment",
    "Option",
    "Review",
    "TooLargeError",
    "TurningPoint",
    "advise",
    "advise_to_reach",
    "advise_to_win",
    "are_win_chances_quick",
    "best_move",
    "chance_to_reach",
    "distribution",
    "estimate_win_chances",
    "expected_score",
    "play_turn",
    "review",
    "seconds_to_solve",
    "simulate",
    "turning_point",
    "use_cache",
    "win_chances",
]
