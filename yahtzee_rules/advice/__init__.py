"""The play that maximises the expected score, under any rules. Needs NumPy.

>>> from yahtzee_rules import Category, Scorecard
>>> card = Scorecard({box: 0 for box in Category if box is not Category.CHANCE})
>>> round(expected_score(card), 2), advise(card, "12456", rolls_left=2)[0].keep
(23.33, (5, 6))
"""

from ..errors import MissingExtraError

try:
    from .options import Option, advise, expected_score
except ModuleNotFoundError as error:
    if error.name != "numpy":
        raise
    raise MissingExtraError("advice needs the advice extra: pip install numpy") from None

__all__ = ["Option", "advise", "expected_score"]
