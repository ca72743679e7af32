"""The questions, derived from the rules. An id always names the same card and dice."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple, TypeAlias

from ..card_check import turns_leading_to
from ..category import BOXES, KIND_BOXES, LOWER_BOXES, UPPER_BOXES, YAHTZEE, Category
from ..dice import ALL_DICE, FACES, as_dice
from ..joker import decide, offers
from ..rules import HASBRO_2016, Rules, as_rules
from ..scoring import PATTERN_POINTS, YAHTZEE_POINTS, score
from ..values import FrozenDict
from .timing import Timing, upper_bonus_added

Faces: TypeAlias = tuple[int, ...]
_Boxes: TypeAlias = dict[Category, int]
_ORDINARY_SHAPES = ["12346", "12345", "12334", "22335", "33345", "22255", "14444"]
_SHAPES = [*_ORDINARY_SHAPES, "66666"]
_THREE_OF_EACH = {box: 3 * face for face, box in enumerate(UPPER_BOXES, 1)}
# With three of every other face, these bring the upper boxes to 62, 63 and 64.
_ACES_NEAR_63 = (2, 3, 4)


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
        return Standard(as_rules(rules), Timing.AT_ONCE).answer(self)


class Standard(NamedTuple):
    """A correct engine, which plays these rules and adds the upper bonus at this time."""

    rules: Rules
    timing: Timing

    def answer(self, case: Case) -> dict[Category, int]:
        dice = as_dice(case.dice)
        offered = offers(case.boxes, dice, self.rules)
        yahtzee_bonus = decide(case.boxes, dice, self.rules).bonus
        upper_bonus = upper_bonus_added(case.boxes, offered, self.rules, self.timing)
        return {
            box: points + yahtzee_bonus + upper_bonus.get(box, 0) for box, points in offered.items()
        }


class _Setup(NamedTuple):
    """A card, and the rolls to ask about on it."""

    boxes: _Boxes
    rolls: Sequence[str]


@cache
def cases() -> tuple[Case, ...]:
    """Every question, those with the fewest boxes filled first.

    >>> cases()[1].dice, cases()[1].boxes
    ((1, 2, 1, 1, 1), {})
    """
    positions = [*_ordinary(), *_near_63(), *_extra_yahtzees(), *_last_turns()]
    by_id: dict[str, Case] = {}
    for boxes, rolls in positions:
        filled = FrozenDict(sorted(boxes.items()))
        turns = tuple((dice.faces, box) for dice, box in turns_leading_to(filled, 0, HASBRO_2016))
        card = ".".join(str(filled.get(box, "")) for box in BOXES).rstrip(".")
        for roll in rolls:
            faces = _out_of_order(roll)
            name = f"{''.join(map(str, faces))}/{card}"
            by_id[name] = Case(name, filled, faces, turns)
    return tuple(sorted(by_id.values(), key=lambda case: len(case.boxes)))


def _out_of_order(roll: str) -> Faces:
    """The faces in a fixed order that shows up an engine which forgets to sort them."""
    a, b, c, d, e = as_dice(roll)
    return a, e, d, b, c


def _scratched(boxes: Iterable[Category]) -> _Boxes:
    """The boxes filled with 0, but for Chance, which cannot hold that."""
    return {box: 6 if box is Category.CHANCE else 0 for box in boxes}


def _without(left_out: Category, boxes: Iterable[Category]) -> list[Category]:
    return [box for box in boxes if box is not left_out]


def _ordinary() -> Iterator[_Setup]:
    every_roll = [str(dice) for dice in ALL_DICE]
    yield _Setup({}, every_roll)
    # A roll that is not five alike gets neither a bonus nor a Joker on these two cards.
    yield _Setup({YAHTZEE: YAHTZEE_POINTS}, every_roll)
    odd_faces = [Category.ACES, Category.THREES, Category.FIVES]
    yield _Setup(_scratched([YAHTZEE, *odd_faces, *KIND_BOXES]), every_roll)
    yield _Setup({Category.FIVES: 20, Category.SIXES: 24, Category.THREES: 9}, every_roll)
    for box in BOXES:
        if box is YAHTZEE:
            scored = YAHTZEE_POINTS
        else:
            scored = max(score(roll, box) for roll in _ORDINARY_SHAPES)
        yield _Setup(_scratched([box]), _SHAPES)
        yield _Setup({box: scored}, _SHAPES)
        yield _Setup(_scratched(_without(box, BOXES)), _SHAPES)


def _near_63() -> Iterator[_Setup]:
    """Moves that end on 62, 63 and 64, and moves after the bonus has been earned."""
    for face, aces in product(FACES[1:], _ACES_NEAR_63):
        boxes = _THREE_OF_EACH | {Category.ACES: aces}
        del boxes[UPPER_BOXES[face - 1]]
        rolls = [(str(face) * count).ljust(5, "1") for count in (2, 3, 4, 5)]
        yield _Setup(boxes, rolls)
        yield _Setup(boxes | {YAHTZEE: YAHTZEE_POINTS}, rolls)
    for threes, twos in product((0, 3, 6), (0, 2, 4)):
        boxes = {Category.TWOS: twos, Category.THREES: threes}
        boxes |= {Category.FOURS: 16, Category.FIVES: 20, Category.SIXES: 24}
        yield _Setup(boxes, ["23456", "12345", "11234", "11123", "11112", "11111"])


def _last_turns() -> Iterator[_Setup]:
    """Moves that finish the card near 63. Only these tell a late upper bonus from none."""
    for aces in _ACES_NEAR_63:
        full_card = _THREE_OF_EACH | {Category.ACES: aces} | _scratched(LOWER_BOXES)
        for last in (Category.TWOS, Category.CHANCE):
            boxes = {box: full_card[box] for box in _without(last, BOXES)}
            yield _Setup(boxes, ["22256", "13456"])


def _extra_yahtzees() -> Iterator[_Setup]:
    """Each step of each Joker rule, for each face, after a 50 and after a 0."""
    lower_boxes = _without(YAHTZEE, LOWER_BOXES)
    filled_below: list[Iterable[Category]] = [
        [],
        [Category.THREE_OF_A_KIND],
        [Category.FOUR_OF_A_KIND],
        KIND_BOXES,
        PATTERN_POINTS,
        lower_boxes,
        *(_without(box, lower_boxes) for box in lower_boxes),
    ]
    for face, in_box, lower in product(FACES, (YAHTZEE_POINTS, 0), filled_below):
        own, following = UPPER_BOXES[face - 1], UPPER_BOXES[face % 6]
        uppers = [
            {},
            {own: 0},
            {own: 2 * face},
            {following: 0},
            _scratched(_without(own, UPPER_BOXES)),
            _scratched(_without(following, UPPER_BOXES)),
        ]
        for upper in uppers:
            yield _Setup({YAHTZEE: in_box} | _scratched(lower) | upper, [str(face) * 5])
