"""The upper bonus, and adding up a card. The numbers come from the tally and from play."""

from functools import lru_cache

from ..._prose.sources import GUIDE, OVER_63, in_booklet
from ...category import YAHTZEE, Category
from ...dice import ALL_DICE
from ...placement import legal_placements, place
from ...rules import JokerRule, Rules
from ...scorecard import Scorecard, totals
from ...tally import upper_bonus_for
from ..topic import Answer

_UPPER_SECTION = in_booklet("page 3")
_NO_UPPER_BONUS = Answer(verdict="These rules have no upper bonus.", source=_UPPER_SECTION)


def upper_bonus(rules: Rules) -> Answer:
    if not rules.upper_bonus:
        return _NO_UPPER_BONUS
    return Answer(
        verdict=f"The upper bonus is {rules.upper_bonus} points, for "
        f"{rules.upper_bonus_threshold} or more in Aces to Sixes together.",
        why="Only that sum matters, so you do not need three of every face, and a zero does not "
        "rule it out. One point short earns nothing. It is added once, and whether you write it "
        "down at once or at the end makes no difference.",
        source=_UPPER_SECTION,
    )


def exactly_63(rules: Rules) -> Answer:
    if not rules.upper_bonus:
        return _NO_UPPER_BONUS
    earned = upper_bonus_for(63, rules)
    takes = f"the upper bonus takes {rules.upper_bonus_threshold} or more"
    if not earned:
        return Answer(
            verdict=f"An upper section of 63 is too little: {takes}.", source=_UPPER_SECTION
        )
    return Answer(
        verdict=f"An upper section of exactly 63 is enough: {takes}.",
        why=f"It is worth {earned} points. {OVER_63}",
        source=_UPPER_SECTION,
    )


def toward_63(rules: Rules) -> Answer:
    if not rules.upper_bonus:
        return _NO_UPPER_BONUS
    return Answer(
        verdict="Only the points written in Aces to Sixes count toward the upper bonus.",
        why="An extra Yahtzee of 6s in Sixes brings 30 toward it, and its bonus brings nothing.",
        source=in_booklet("pages 3 and 7"),
    )


def adding_up(rules: Rules) -> Answer:
    bonuses = []
    if rules.upper_bonus:
        threshold = rules.upper_bonus_threshold
        bonuses.append(f"{rules.upper_bonus} if the upper boxes make {threshold} or more")
    if rules.yahtzee_bonus:
        bonuses.append(f"{rules.yahtzee_bonus} for each Yahtzee bonus")
    return Answer(
        verdict=f"The grand total is {', plus '.join(['the sum of all 13 boxes', *bonuses])}.",
        why="The lower section has no bonus for its sum, and nothing is ever taken away.",
        source=in_booklet("page 7"),
    )


def highest(rules: Rules) -> Answer:
    without_bonuses = _highest_total(rules.replace(yahtzee_bonus=0))
    is_stated = rules.joker is JokerRule.ORDERED
    return Answer(
        verdict=f"The highest total is {_highest_total(rules):,}.",
        why=f"Without Yahtzee bonuses it is {without_bonuses:,}. Hasbro's FAQ is reported to say "
        "1,535, which no edition here gives.",
        source=GUIDE if is_stated else "the best game that these rules allow, played out",
        basis="stated" if is_stated else "inferred",
    )


@lru_cache(maxsize=64)
def _highest_total(rules: Rules) -> int:
    """Score a Yahtzee first, then take the most that each box can add, in card order.

    That order fills every box that a Joker rule puts first before the boxes that it puts later.
    """
    card = place(Scorecard(rules=rules), "66666", YAHTZEE)
    for box in card.open_boxes:
        rolls = [dice for dice in ALL_DICE if box in legal_placements(card, dice)]
        cards = [place(card, dice, box) for dice in rolls]
        card = max(cards, key=lambda each: totals(each).grand_total)
    return totals(card).grand_total


def lowest(rules: Rules) -> Answer:
    lowest = totals(place(Scorecard(rules=rules), "11111", Category.CHANCE)).grand_total
    return Answer(
        verdict=f"The lowest total is {lowest:,}.",
        why="That is five 1s in Chance and a zero in every other box, because on our reading a box "
        "gets what the dice score there.",
        source="worked out from the scoring of the boxes",
        basis="inferred",
    )
