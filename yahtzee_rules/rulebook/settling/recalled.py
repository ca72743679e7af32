"""A ruling on a recalled card, which claims nothing that the unknown boxes could change."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ..._prose.authority import is_inferred
from ..._prose.explanation import Explanation
from ..._support.numbers import number_up_to
from ..._support.text import listed
from ...card_check import ImpossibleCardError
from ...category import Category
from ...dice import Dice
from ...errors import YahtzeeError
from ...rules import HASBRO_2016, PRESETS, Rules
from ...ruling import Ruling, judge, move_data
from ...scorecard import Scorecard, totals
from ...scoring import possible_scores

BONUS_NAMES = {"yahtzee_bonus": "Yahtzee bonus", "upper_bonus": "upper bonus"}


class RecalledCard(NamedTuple):
    """A card on which some boxes may be known only to be filled."""

    # With the least, and with the most, that those boxes can hold.
    least: Scorecard
    most: Scorecard
    unknown: tuple[Category, ...]


class ByEdition(NamedTuple):
    """One card under each edition that allows it, and why each other one does not."""

    cards: dict[str, RecalledCard]
    impossible: dict[str, str]


def recalled(boxes: Any, bonuses: int, rules: Rules) -> RecalledCard:
    names = (
        [name for name in boxes if boxes[name] == "filled"] if isinstance(boxes, Mapping) else []
    )
    if not names:
        card = Scorecard(boxes, yahtzee_bonuses=bonuses, rules=rules)
        return RecalledCard(card, card, unknown=())
    # Earlier bonuses decide no move, and cannot be checked against boxes that are not known.
    number_up_to(len(Category) - 1, "yahtzee_bonuses", bonuses)
    least = {**boxes, **{name: min(possible_scores(name)) for name in names}}
    most = {**boxes, **{name: max(possible_scores(name)) for name in names}}
    unknown = tuple(map(Category, names))
    return RecalledCard(Scorecard(least, rules=rules), Scorecard(most, rules=rules), unknown)


def under_each_edition(boxes: Any, bonuses: int) -> ByEdition:
    cards, errors = {}, {}
    for name, rules in PRESETS.items():
        try:
            cards[name] = recalled(boxes, bonuses, rules)
        except ImpossibleCardError as error:
            errors[name] = error
    if not cards:
        raise errors[HASBRO_2016.name]
    return ByEdition(cards, {name: str(error) for name, error in errors.items()})


@dataclass(frozen=True, kw_only=True)
class SureRuling:
    """A ruling that holds whatever the unknown boxes contain."""

    ruling: Ruling
    unknown: tuple[Category, ...]
    # The bonuses that the move may or may not earn, by their fields in `BONUS_NAMES`.
    undecided: tuple[str, ...]
    # The boxes that are legal, for these points, whatever the unknown boxes contain.
    alternatives: dict[Category, int]

    @property
    def words(self) -> Explanation:
        return Explanation(self.ruling, self.unknown)

    def __str__(self) -> str:
        return "\n".join([str(self.words), *self.doubts()])

    def doubts(self) -> list[str]:
        """A line for each bonus that is undecided."""
        lines = []
        situation = self.words.situation
        if situation.step is not None and situation.bonus is None:
            lines.append("Not known: the Yahtzee bonus depends on the points in Yahtzee.")
        if "upper_bonus" in self.undecided:
            boxes = listed(box.label for box in self.unknown if box.is_upper)
            lines.append(f"Not known: the upper bonus depends on the points in {boxes}.")
        return lines

    def move(self) -> dict[str, object]:
        """The box and what it earns, with None for each bonus that is undecided."""
        return {**move_data(self.ruling), **dict.fromkeys(self.undecided, None)}

    def data(self) -> dict[str, object]:
        return {
            **self.ruling.to_dict(),
            **self.move(),
            "inferred": is_inferred(self.words.situation, self.ruling.category),
            "alternatives": self.alternatives,
            "summary": self.words.summary(),
            "explanation": str(self),
        }

    def bonus(self) -> str:
        """Both bonuses added up, for a cell of a table."""
        known = self.ruling.yahtzee_bonus + self.ruling.upper_bonus
        if not self.undecided:
            return str(known)
        return f"{known} + ?" if known else "?"


def sure_ruling(card: RecalledCard, dice: Dice, box: Category) -> SureRuling:
    """Judge the move with the least and with the most in the unknown boxes, and compare."""
    low, high = judge(card.least, dice, box), judge(card.most, dice, box)
    if low.legal != high.legal or low.points != high.points:
        raise YahtzeeError("this depends on whether Yahtzee holds 50 or 0; say which")
    undecided = []
    if low.yahtzee_bonus != high.yahtzee_bonus:
        undecided.append("yahtzee_bonus")
    if low.upper_bonus != high.upper_bonus or _may_earn_upper_bonus_in_between(card, low):
        undecided.append("upper_bonus")
        low = replace(low, upper_bonus=0)
    certain = {
        other: points
        for other, points in low.alternatives.items()
        if high.alternatives.get(other) == points
    }
    return SureRuling(
        ruling=low, unknown=card.unknown, undecided=tuple(undecided), alternatives=certain
    )


def _may_earn_upper_bonus_in_between(card: RecalledCard, low: Ruling) -> bool:
    """Whether some card between the least and the most could earn the upper bonus with this move.

    That is so if the least card stays short of it, while the most has earned it before the move.
    """
    if not low.category.is_upper or not low.points or not low.rules.upper_bonus:
        return False
    least_stays_short = totals(card.least).upper_bonus_needed > low.points
    most_has_it_already = totals(card.most).upper_bonus_needed == 0
    return least_stays_short and most_has_it_already
