"""One player's card, which exists only if a legal game leads to it."""

from collections.abc import Mapping
from typing import Any, ClassVar, TypedDict, TypeVar, cast, final

from ._paper import PaperColumn, paper_table
from ._slips import is_dice
from ._support.arguments import FormatTypeError, WrongTypeError, mismatch
from ._support.fields import JsonField, json_data, object_schema
from ._support.numbers import whole_number
from ._support.saved import check_saved
from ._support.tables import Table, as_html, as_text
from ._support.text import quoted
from .card_check import (
    CardTypeError,
    Fault,
    ImpossibleCardError,
    Turn,
    find_faults,
    turns_leading_to,
)
from .category import BOXES, Category, CategoryTypeError, UnknownCategoryError
from .errors import FormatError
from .rules import HASBRO_2016, Rules, as_rules
from .tally import Totals, add_up
from .values import FrozenDict, PointsByBox

_FORMAT_VERSION = 1
_SAVED_KEYS = ("version", "rules", "boxes", "yahtzee_bonuses")
_new = object.__new__
# A mapping's key type is invariant, so `str` alone would refuse a dict keyed by Category.
_BoxName = TypeVar("_BoxName", bound=str)


@json_data
class CardData(TypedDict):
    version: int
    rules: str
    boxes: dict[str, int | None]
    yahtzee_bonuses: int


CARD_SCHEMA = object_schema(
    "Scorecard",
    version={"const": _FORMAT_VERSION},
    rules={"type": "string"},
    boxes={"type": "object", "properties": {b.value: {"type": ["integer", "null"]} for b in BOXES}},
    yahtzee_bonuses={"type": "integer", "minimum": 0, "maximum": 12},
)


@final
class Scorecard(JsonField):
    """An immutable card: points by box, a count of Yahtzee bonuses, and the rules in force.

    Raises `ImpossibleCardError` unless some legal game leads to it.

    >>> card = Scorecard({"yahtzee": 50, "fours": 20}, yahtzee_bonuses=1)
    >>> card["fours"], card["chance"], len(card.open_boxes)
    (20, None, 11)
    """

    __slots__ = ("_bonuses", "_shared_boxes", "_shared_rules")
    # `placement` reads the shared slots, to spare every move a copy, and never changes them.
    _shared_boxes: dict[Category, int]
    _bonuses: int
    _shared_rules: Rules
    _json_schema: ClassVar[dict[str, Any]] = CARD_SCHEMA

    def __new__(
        cls,
        boxes: Mapping[_BoxName, int | None] | None = None,
        *,
        yahtzee_bonuses: int = 0,
        rules: Rules | str = HASBRO_2016,
    ) -> "Scorecard":
        rules = as_rules(rules)
        is_blank = boxes is None and type(yahtzee_bonuses) is int and not yahtzee_bonuses
        card = _new(cls)
        card._shared_boxes = {} if is_blank else _checked(boxes, yahtzee_bonuses, rules)
        card._bonuses = int(yahtzee_bonuses)
        card._shared_rules = rules
        return card

    def __getitem__(self, box: Category | str) -> int | None:
        """The points in a box, or None while it is open."""
        return self._shared_boxes.get(box if type(box) is Category else Category(box))

    # Otherwise Python would iterate by asking for card[0]; iterate `boxes` or `open_boxes`.
    __iter__ = None

    @property
    def boxes(self) -> PointsByBox:
        """The filled boxes and their points, in card order."""
        filled = {box: self._shared_boxes[box] for box in BOXES if box in self._shared_boxes}
        return cast("PointsByBox", FrozenDict(filled))

    @property
    def open_boxes(self) -> tuple[Category, ...]:
        """The boxes not yet filled, in card order."""
        return tuple([box for box in BOXES if box not in self._shared_boxes])

    @property
    def is_complete(self) -> bool:
        """Whether all 13 boxes are filled."""
        return len(self._shared_boxes) == len(BOXES)

    @property
    def yahtzee_bonuses(self) -> int:
        """The number of bonus marks, not their points."""
        return self._bonuses

    @property
    def rules(self) -> Rules:
        """The rules that the card is played under."""
        return self._shared_rules

    def with_rules(self, rules: Rules | str) -> "Scorecard":
        """The same card under other rules, if it is possible under them."""
        return Scorecard(self.boxes, yahtzee_bonuses=self._bonuses, rules=rules)

    def with_box(
        self, box: Category | str, points: int | None, *, yahtzee_bonuses: int | None = None
    ) -> "Scorecard":
        """The card with one box set, or opened for None. It is checked like any other.

        It keeps the rules, and keeps the Yahtzee bonuses unless their number is given.

        >>> Scorecard({"fours": 12, "chance": 22}).with_box("fours", 16)
        Scorecard({Category.FOURS: 16, Category.CHANCE: 22})
        """
        if points is not None and whole_number(points) is None:
            raise WrongTypeError(mismatch("points", points, "a whole number, or None"))
        if yahtzee_bonuses is None:
            yahtzee_bonuses = self._bonuses
        boxes = {**self._shared_boxes, Category(box): points}
        return Scorecard(boxes, yahtzee_bonuses=yahtzee_bonuses, rules=self._shared_rules)

    def to_dict(self) -> CardData:
        """The card as JSON-ready data, which every later release can open."""
        return {
            "version": _FORMAT_VERSION,
            "rules": self._shared_rules.name,
            "boxes": {box.value: self[box] for box in BOXES},
            "yahtzee_bonuses": self._bonuses,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Scorecard":
        """The card that `to_dict` saved, checked like any other."""
        if not isinstance(data, Mapping):
            raise FormatTypeError(mismatch("data", data, "the dict that to_dict() gives"))
        check_saved(data, _SAVED_KEYS, _FORMAT_VERSION, "the saved card")
        if data["boxes"] is None:
            raise FormatError("the saved card's boxes are null; expected points by box")
        rules = Rules.named(data["rules"])
        return cls(data["boxes"], yahtzee_bonuses=data["yahtzee_bonuses"], rules=rules)

    @classmethod
    def _from_json_form(cls, data: Any) -> "Scorecard":
        return cls.from_dict(data)

    def _json_form(self) -> CardData:
        return self.to_dict()

    def _identity(self) -> tuple[object, ...]:
        return self.boxes, self._bonuses, self._shared_rules

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Scorecard):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        return Scorecard.from_dict, (self.to_dict(),)

    def __repr__(self) -> str:
        arguments = [repr(self.boxes)] if self.boxes else []
        if self._bonuses:
            arguments.append(f"yahtzee_bonuses={self._bonuses}")
        if self._shared_rules != HASBRO_2016:
            arguments.append(f"rules={self._shared_rules!r}")
        return f"Scorecard({', '.join(arguments)})"

    def _table(self) -> Table:
        return paper_table([PaperColumn("Score", self.boxes, totals(self))])

    def __str__(self) -> str:
        return as_text(self._table())

    def _repr_html_(self) -> str:
        return as_html(self._table())


def after_unchecked_move(card: Scorecard, box: Category, points: int, bonus: bool) -> Scorecard:
    """The door past a card's checks, for a move that `decide` has allowed."""
    after = _new(Scorecard)
    after._shared_boxes = filled = card._shared_boxes.copy()
    filled[box] = points
    after._bonuses = card._bonuses + bonus
    after._shared_rules = card._shared_rules
    return after


def check_card(card: object) -> None:
    """Refuse a `card` argument that is no card, and say how to get one from what was given."""
    if isinstance(card, Scorecard):
        return
    wanted = "a Scorecard"
    if _is_saved_card(card):
        wanted += ": open it with Scorecard.from_dict(data)"
    elif isinstance(card, Mapping):
        wanted += ": make one with Scorecard(boxes)"
    elif hasattr(card, "card"):
        wanted += ": pass its .card"
    elif hasattr(card, "to_card"):
        wanted += ": pass its .to_card()"
    elif is_dice(card):
        wanted += ": the card comes before the dice"
    raise WrongTypeError(mismatch("card", card, wanted))


def _is_saved_card(value: object) -> bool:
    return isinstance(value, Mapping) and all(key in value for key in _SAVED_KEYS)


def _checked(boxes: object, bonuses: object, rules: Rules) -> dict[Category, int]:
    filled, faults = _by_category({} if boxes is None else boxes)
    faults += find_faults(filled, bonuses, rules)
    if faults:
        reasons = "; ".join(fault.message for fault in faults)
        are_all_numbers = None not in map(whole_number, [*filled.values(), bonuses])
        error = ImpossibleCardError if are_all_numbers else CardTypeError
        raise error(f"no legal game gives this card: {reasons}", tuple(faults))
    return {box: int(points) for box, points in filled.items()}


def _by_category(boxes: object) -> tuple[dict[Category, Any], list[Fault]]:
    """The filled boxes, and a fault for each box that is given under two names."""
    if not isinstance(boxes, Mapping):
        raise FormatTypeError(mismatch("boxes", boxes, "a mapping such as {'fours': 12}"))
    if _is_saved_card(boxes):
        raise CategoryTypeError(
            "boxes is a saved card; expected points by box: open it with Scorecard.from_dict(data)"
        )
    names: dict[Category, object] = {}
    faults, unknown = [], []
    for name in boxes:
        try:
            box = Category(name)
        except CategoryTypeError:
            raise
        except UnknownCategoryError as error:
            unknown.append(str(error))
            continue
        if box in names:
            message = f"{box.label} is given twice, as {quoted(names[box])} and {quoted(name)}"
            faults.append(Fault(code="repeated_box", category=box, message=message))
        names.setdefault(box, name)
    if unknown:
        raise UnknownCategoryError(" ".join(unknown))
    return {box: boxes[name] for box, name in names.items() if boxes[name] is not None}, faults


def totals(card: Scorecard) -> Totals:
    """The card's sums and bonuses so far, and how the upper bonus stands.

    >>> sums = totals(Scorecard({"sixes": 24, "full house": 25}))
    >>> sums.grand_total, sums.upper_bonus_needed
    (49, 39)
    """
    check_card(card)
    return add_up(card._shared_boxes, card._bonuses, card._shared_rules)


def order_of_play(card: Scorecard) -> list[Turn]:
    """One legal way to reach the card, as (dice, box) turns: the proof that it is possible.

    >>> order_of_play(Scorecard({"yahtzee": 50, "fours": 20}, yahtzee_bonuses=1))
    [(Dice('11111'), Category.YAHTZEE), (Dice('44444'), Category.FOURS)]
    """
    check_card(card)
    return turns_leading_to(card.boxes, card._bonuses, card._shared_rules)
