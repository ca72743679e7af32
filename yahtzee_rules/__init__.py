"""The rules of Yahtzee: exact scoring under four editions, with the reason for every ruling.

>>> card = Scorecard({Category.YAHTZEE: 50, Category.FOURS: 12})
>>> legal_placements(card, "44444")
{Category.THREE_OF_A_KIND: 20, Category.FOUR_OF_A_KIND: 20}
>>> totals(place(card, "44444", "four of a kind")).grand_total
182

The modules `rulebook`, `sheets`, `game`, `odds`, `advice` and `conformance` load only when you
import them.
"""

from .card_check import Fault
from .category import Category
from .dice import Dice, DiceLike
from .errors import (
    FormatError,
    IllegalPlacementError,
    ImpossibleCardError,
    InvalidDiceError,
    InvalidRollsError,
    InvalidRulesError,
    MissingExtraError,
    UnknownCategoryError,
    YahtzeeError,
)
from .joker import JokerStep
from .placement import JokerStatus, joker_status, legal_placements, place
from .rules import FORCED_JOKER, FREE_JOKER, HASBRO_2016, NO_JOKER, JokerRule, Rules
from .ruling import Reason, Ruling, judge
from .scorecard import Scorecard, order_of_play, totals
from .scoring import possible_scores, score
from .tally import Totals, UpperBonusStatus
from .writing import write

__version__ = "1.2.0"

__all__ = [
    "FORCED_JOKER",
    "FREE_JOKER",
    "HASBRO_2016",
    "NO_JOKER",
    "Category",
    "Dice",
    "DiceLike",
    "Fault",
    "FormatError",
    "IllegalPlacementError",
    "ImpossibleCardError",
    "InvalidDiceError",
    "InvalidRollsError",
    "InvalidRulesError",
    "JokerRule",
    "JokerStatus",
    "JokerStep",
    "MissingExtraError",
    "Reason",
    "Rules",
    "Ruling",
    "Scorecard",
    "Totals",
    "UnknownCategoryError",
    "UpperBonusStatus",
    "YahtzeeError",
    "joker_status",
    "judge",
    "legal_placements",
    "order_of_play",
    "place",
    "possible_scores",
    "score",
    "totals",
    "write",
]
