"""A ruling on a recalled card, which claims nothing that the unknown boxes could change."""

from dataclasses import replace
from typing import NamedTuple

from .. import Category, Dice, Ruling, judge, totals
from .._support.text import listed
from ..ruling import move_data
from ..wording.explanation import explain, summarise
from .arguments import Recalled
from .terminal.console import UsageError

BONUS_NAMES = {"yahtzee_bonus": "Yahtzee bonus", "upper_bonus": "upper bonus"}


class Answer(NamedTuple):
    ruling: Ruling
    unknown: tuple[Category, ...]
    # The bonuses that the move may or may not earn, by field.
    undecided: tuple[str, ...]

    def __str__(self) -> str:
        lines = [explain(self.ruling, self.unknown)]
        for field in self.undecided:
            boxes = (
                [b for b in self.unknown if b.is_upper]
                if field == "upper_bonus"
                else [Category.YAHTZEE]
            )
            labels = listed(box.label for box in boxes)
            lines.append(f"Not known: the {BONUS_NAMES[field]} depends on the points in {labels}.")
        return "\n".join(lines)

    def move(self) -> dict[str, object]:
        return {**move_data(self.ruling), **dict.fromkeys(self.undecided)}

    def data(self) -> dict[str, object]:
        words = {"summary": summarise(self.ruling, self.unknown), "explanation": str(self)}
        return {**self.ruling.to_dict(), **self.move(), **words}

    def bonus(self) -> str:
        known = self.ruling.yahtzee_bonus + self.ruling.upper_bonus
        return f"{known} + ?" if self.undecided else str(known)


def answer(card: Recalled, dice: Dice, box: Category) -> Answer:
    low, high = judge(card.least, dice, box), judge(card.most, dice, box)
    if (low.legal, low.points) != (high.legal, high.points):
        raise UsageError("this depends on whether Yahtzee holds 50 or 0; say which")
    undecided = [field for field in BONUS_NAMES if getattr(low, field) != getattr(high, field)]
    # The bonus may also come with some sum between the least and the most.
    needed = [totals(each).upper_bonus_needed for each in (card.least, card.most)]
    if box.is_upper and card.least.rules.upper_bonus and needed[0] > low.points > 0 == needed[1]:
        undecided.append("upper_bonus")
    if "upper_bonus" in undecided:
        low = replace(low, upper_bonus=0)
    return Answer(low, card.unknown, tuple(undecided))
