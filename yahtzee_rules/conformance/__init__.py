"""Find out which rules another implementation of Yahtzee plays, or where it goes wrong.

>>> from yahtzee_rules import score
>>> def engine(case):  # knows neither bonus, nor any Joker
...     return {box: score(case.dice, box) for box in case.open_boxes}
>>> check(engine).rules.name
'no-joker, yahtzee_bonus=0, upper_bonus=0'
"""

from .questions import Case, cases
from .report import Disagreement, Verdict
from .verdict import check

__all__ = ["Case", "Disagreement", "Verdict", "cases", "check"]
