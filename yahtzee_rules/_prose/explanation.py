"""A ruling in plain English. This module words the decision and decides nothing."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol

from .._support.text import listed
from ..category import YAHTZEE, Category
from ..dice import FIVE_ALIKE, Dice
from ..rules import HASBRO_2016
from ..scorecard import Scorecard, totals
from ..scoring import score
from .authority import rule_lines
from .boxes import scoring_words, shortfall
from .situation import Situation
from .sources import OVER_63
from .steps import extra_yahtzee_words

_MOST_BOXES_NAMED = 2


class Ruled(Protocol):
    """The facts of a `Ruling`, whose module imports this one."""

    @property
    def card(self) -> Scorecard: ...
    @property
    def dice(self) -> Dice: ...
    @property
    def category(self) -> Category: ...
    @property
    def legal(self) -> bool: ...
    @property
    def points(self) -> int: ...
    @property
    def yahtzee_bonus(self) -> int: ...
    @property
    def upper_bonus(self) -> int: ...
    @property
    def alternatives(self) -> dict[Category, int]: ...


@dataclass(frozen=True)
class Explanation:
    """The parts of a ruling in words. Nothing is claimed about the points in `unknown` boxes."""

    ruling: Ruled
    unknown: Collection[Category] = ()

    @property
    def situation(self) -> Situation:
        return Situation(self.ruling.card, self.ruling.dice, self.unknown)

    def __str__(self) -> str:
        return "\n".join([*self.reasoning(), *self._other_choices()])

    def reasoning(self) -> list[str]:
        """The verdict, why, and by which rule, a line each."""
        why = f"Why: {' '.join(self.why())}"
        return [self.verdict(), why, *rule_lines(self.situation, self.ruling.category)]

    def verdict(self) -> str:
        """What matters most: that the move is refused, that it scores nothing, or its points."""
        dice, box = self.ruling.dice, self.ruling.category
        if not self.ruling.legal:
            return f"Not allowed: {dice} may not go in {box.label}{self._claimed_bonus()}."
        if not self.ruling.points:
            return self.summary()
        return f"Allowed: {self.summary()}"

    def summary(self) -> str:
        """What the move earns, or the one thing that stands in its way."""
        card, box = self.ruling.card, self.ruling.category
        if self.ruling.legal:
            return f"{self._points()}{self._bonuses()}."
        if card.is_complete:
            return "All 13 boxes are filled."
        if card[box] is not None:
            return f"{self._taken()}{self._claimed_bonus()}."
        boxes = [other.label for other in self.ruling.alternatives]
        if len(boxes) > _MOST_BOXES_NAMED:
            return "This extra Yahtzee must go in a lower box."
        return f"This extra Yahtzee must go in {listed(boxes, 'or')}."

    def why(self) -> list[str]:
        """The facts of the card and the dice that decide the move, as sentences."""
        card, dice, box = self.ruling.card, self.ruling.dice, self.ruling.category
        if card.is_complete:
            return ["All 13 boxes are filled, so the game is over."]
        sentences = []
        if card[box] is not None:
            sentences.append(f"{self._taken()}, and each box is filled only once.")
        sentences += extra_yahtzee_words(self.situation)
        if not self.ruling.legal:
            return sentences
        if dice in FIVE_ALIKE and card[YAHTZEE] is None and box is not YAHTZEE:
            sentences.append("The Yahtzee box is open, so this is an ordinary roll with no Joker.")
        is_joker_value = self.ruling.points > score(dice, box, rules=card.rules)
        if not is_joker_value:
            sentences.append(scoring_words(dice, box, self.ruling.points))
        if not self.ruling.points and self.situation.step is None:
            sentences.append("You may still take the zero.")
        if self.ruling.upper_bonus:
            sentences += self._upper_bonus_words()
        return sentences

    def _points(self) -> str:
        dice, box = self.ruling.dice, self.ruling.category
        if self.ruling.points:
            return f"{dice} scores {self.ruling.points} in {box.label}"
        lack = shortfall(box)
        place = f"in {box.label}" if box.is_upper else "there"
        return f"{lack[0].upper()}{lack[1:]}: {dice} would score 0 {place}"

    def _bonuses(self) -> str:
        words = ""
        if self.ruling.yahtzee_bonus:
            words += f", plus the {self.ruling.yahtzee_bonus}-point Yahtzee bonus"
        if self.ruling.upper_bonus:
            words += f", plus the {self.ruling.upper_bonus}-point upper bonus"
        return words

    def _taken(self) -> str:
        box = self.ruling.category
        if box in self.unknown:
            return f"{box.label} is filled"
        return f"{box.label} already holds {self.ruling.card[box]}"

    def _claimed_bonus(self) -> str:
        """Someone who wants an extra Yahtzee in the Yahtzee box is asking for the bonus."""
        situation = self.situation
        if self.ruling.category is not YAHTZEE or situation.step is None:
            return ""
        if situation.bonus is None:
            return ""
        if situation.bonus:
            return f", but the roll earns the {situation.bonus}-point Yahtzee bonus in another box"
        return ", and the roll earns no Yahtzee bonus"

    def _upper_bonus_words(self) -> list[str]:
        card = self.ruling.card
        sentences = [f"The upper boxes now make {card.rules.upper_bonus_threshold} or more."]
        is_exactly_63 = (
            not any(box.is_upper for box in self.unknown)
            and totals(card).upper + self.ruling.points == HASBRO_2016.upper_bonus_threshold
        )
        if is_exactly_63 and card.rules.joker is HASBRO_2016.joker:
            sentences.append(OVER_63)
        return sentences

    def _other_choices(self) -> list[str]:
        others = [
            f"{box.label} {points}"
            for box, points in self.ruling.alternatives.items()
            if box is not self.ruling.category
        ]
        situation = self.situation
        are_in_doubt = situation.step is not None and situation.joker is None
        if not others or are_in_doubt:
            return []
        heading = "Also allowed" if self.ruling.legal else "Allowed instead"
        return [f"{heading}: {', '.join(others)}."]
