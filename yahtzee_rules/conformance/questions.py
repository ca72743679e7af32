"""The questions, derived from the rules. An id always names the same card and dice."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from typing import TypeAlias

from ..card_check import turns_leading_to
from ..category import BOXES, LOWER_BOXES, UPPER_BOXES, YAHTZEE, Category
from ..dice import ALL_DICE, FACES, as_dice
from ..joker import decide, offers
from ..rules import HASBRO_2016, Rules, as_rules
from ..scoring import PATTERN_POINTS, ROWS
from ..tally import add_up
from ..values import FrozenDict

Faces: TypeAlias = tuple[int, ...]
_Boxes: TypeAlias = dict[Category, int]
_KINDS = (Category.THREE_OF_A_KIND, Category.FOUR_OF_A_KIND)
# A roll of each shape.
_SHAPES = ["12346", "12345", "12334", "22335", "33345", "22255", "14444", "66666"]


@dataclass(frozen=True, slots=True)
class Case:
    """A roll, unsorted, on a card with these boxes filled and no Yahtzee bonus yet."""

    id: str
    boxes: Mapping[Category, int]
    dice: Faces
    # Moves that fill those boxes, and are legal under all rules.
    turns: tuple[tuple[Faces, Category], ...]

    @property
    def open_boxes(self) -> tuple[Category, ...]:
        return tuple(box for box in BOXES if box not in self.boxes)

    def answer(self, rules: Rules | str) -> dict[Category, int]:
        """Each legal box, with what the move adds to the grand total."""
        rules = as_rules(rules)
        dice, upper = as_dice(self.dice), sum(self.boxes.get(box, 0) for box in UPPER_BOXES)
        bonus = decide(self.boxes, dice, rules).bonus
        return {
            box: points
            + bonus
            + (_upper_bonus_for(upper, points, rules) if points and box in UPPER_BOXES else 0)
            for box, points in offers(self.boxes, dice, rules).items()
        }


@lru_cache(maxsize=4096)
def _upper_bonus_for(upper: int, points: int, rules: Rules) -> int:
    before, after = (add_up({Category.ACES: n}, 0, rules) for n in (upper, upper + points))
    return after.upper_bonus - before.upper_bonus


@cache
def cases() -> tuple[Case, ...]:
    """Every question, those with the fewest boxes filled first.

    >>> cases()[1].dice, cases()[1].boxes
    ((1, 2, 1, 1, 1), {})
    """
    found: dict[str, Case] = {}
    for boxes, rolls in (*_ordinary(), *_near_63(), *_extra_yahtzees()):
        filled = FrozenDict(sorted(boxes.items()))
        turns = tuple((dice.faces, box) for dice, box in turns_leading_to(filled, 0, HASBRO_2016))
        card = ".".join(str(filled.get(box, "")) for box in BOXES).rstrip(".")
        for roll in rolls:
            a, b, c, d, e = as_dice(roll)
            name = f"{a}{e}{d}{b}{c}/{card}"
            found[name] = Case(name, filled, (a, e, d, b, c), turns)
    return tuple(sorted(found.values(), key=lambda case: len(case.boxes)))


def _scratched(*boxes: Category) -> _Boxes:
    return {box: 6 if box is Category.CHANCE else 0 for box in boxes}


def _ordinary() -> Iterator[tuple[_Boxes, list[str]]]:
    every_roll = list(map(str, ALL_DICE))
    yield {}, every_roll
    # Neither bonus nor Joker for a roll that is not five alike.
    yield {YAHTZEE: 50}, every_roll
    yield _scratched(YAHTZEE, *UPPER_BOXES[::2], *_KINDS), every_roll
    yield {Category.FIVES: 20, Category.SIXES: 24, Category.THREES: 9}, every_roll
    for box in BOXES:
        scored = max(ROWS[as_dice(roll)][box] for roll in _SHAPES[:-1]) or 50
        yield _scratched(box), _SHAPES
        yield {box: scored}, _SHAPES
        yield _scratched(*(other for other in BOXES if other is not box)), _SHAPES


def _near_63() -> Iterator[tuple[_Boxes, list[str]]]:
    """Moves that end on 62, 63 and 64, and moves after the bonus has been paid."""
    par = {box: 3 * face for face, box in enumerate(UPPER_BOXES, 1)}
    for (face, last), aces in product(enumerate(UPPER_BOXES[1:], 2), (2, 3, 4)):
        boxes = {box: points for box, points in par.items() if box is not last}
        rolls = [(str(face) * count + "11111")[:5] for count in (2, 3, 4, 5)]
        for yahtzee in ({}, {YAHTZEE: 50}):
            yield boxes | {Category.ACES: aces} | yahtzee, rolls
    for threes, twos in product((0, 3, 6), (0, 2, 4)):
        boxes = {Category.TWOS: twos, Category.THREES: threes}
        boxes |= {Category.FOURS: 16, Category.FIVES: 20, Category.SIXES: 24}
        yield boxes, ["23456", "12345", "11234", "11123", "11112", "11111"]


def _extra_yahtzees() -> Iterator[tuple[_Boxes, list[str]]]:
    """Each step of each Joker rule, for each face, after a 50 and after a 0."""
    rest = [box for box in LOWER_BOXES if box is not YAHTZEE]
    lowers = [(), _KINDS[:1], _KINDS[1:], _KINDS, tuple(PATTERN_POINTS), (*rest,)]
    lowers += [tuple(box for box in rest if box is not left) for left in rest]
    for face, in_box, lower in product(FACES, (50, 0), lowers):
        own, other = UPPER_BOXES[face - 1], UPPER_BOXES[face % 6]
        others = [box for box in UPPER_BOXES if box is not own]
        uppers = [{}, {own: 0}, {own: 2 * face}, {other: 0}, _scratched(*others)]
        for upper in [*uppers, _scratched(*(box for box in UPPER_BOXES if box is not other))]:
            yield {YAHTZEE: in_box} | _scratched(*lower) | upper, [str(face) * 5]
