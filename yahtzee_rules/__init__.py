"""The rules of Yahtzee: exact scoring under four editions, with the reason for every ruling.

>>> card = Scorecard({Category.YAHTZEE: 50, Category.FOURS: 12})
>>> legal_placements(card, "44444")
{Category.THREE_OF_A_KIND: 20, Category.FOUR_OF_A_KIND: 20}
>>> totals(place(card, "44444", "four of a kind")).grand_total
182

The modules `rulebook`, `sheets`, `game`, `odds`, `advice`, `environment`, `conformance` and
`strategies` load only when you import them.
"""

from .card_check import Fault, ImpossibleCardError
from .category import Category, UnknownCategoryError
from .dice import Dice, DiceLike, InvalidDiceError
from .errors import FormatError, InvalidRollsError, MissingExtraError, YahtzeeError
from .joker import JokerStep
from .placement import JokerStatus, JokerStatusData, joker_status, legal_placements, place
from .rules import (
    FORCED_JOKER,
    FREE_JOKER,
    HASBRO_2016,
    NO_JOKER,
    InvalidRulesError,
    JokerRule,
    Rules,
)
from .ruling import IllegalPlacementError, MoveData, Reason, Ruling, RulingData, judge
from .scorecard import CardData, Scorecard, order_of_play, totals
from .scoring import possible_scores, score
from .tally import Totals, TotalsData, UpperBonusStatus
from .values import PointsByBox
from .writing import legal_entries, write

__version__ = "2.0.0"

__all__ = [
    "FORCED_JOKER",
    "FREE_JOKER",
    "HASBRO_2016",
    "NO_JOKER",
    "CardData",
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
    "JokerStatusData",
    "JokerStep",
    "MissingExtraError",
    "MoveData",
    "PointsByBox",
    "Reason",
    "Rules",
    "Ruling",
    "RulingData",
    "Scorecard",
    "Totals",
    "TotalsData",
    "UnknownCategoryError",
    "UpperBonusStatus",
    "YahtzeeError",
    "joker_status",
    "judge",
    "legal_entries",
    "legal_placements",
    "order_of_play",
    "place",
    "possible_scores",
    "score",
    "totals",
    "write",
]
