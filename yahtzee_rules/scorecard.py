"""One player's card, which exists only if a legal game leads to it."""

from collections.abc import Mapping
from typing import Any, TypeVar, final

from .card_check import Fault, find_faults
from .category import BOXES, Category
from .errors import FormatError, ImpossibleCardError, UnknownCategoryError
from .paper import Table, as_html, as_text, paper_table
from .play_order import Turn, turns_leading_to
from .rules import HASBRO_2016, Rules, check_rules
from .saved import check_saved
from .tally import Totals, add_up
from .text import quoted
from .values import FrozenDict

_FORMAT_VERSION = 1
_new = object.__new__
# A mapping's key type is invariant, so `str` alone would refuse a dict keyed by Category.
_BoxName = TypeVar("_BoxName", bound=str)


@final
class Scorecard:
    """An immutable card: points by box, a count of Yahtzee bonuses, and the rules in force."""

    __slots__ = ("_bonuses", "_filled", "_rules")
    _filled: dict[Category, int]
    _bonuses: int
    _rules: Rules

    def __new__(
        cls,
        boxes: Mapping[_BoxName, int | None] | None = None,
        *,
        yahtzee_bonuses: int = 0,
        rules: Rules = HASBRO_2016,
    ) -> "Scorecard":
        rules = check_rules(rules)
        is_blank = boxes is None and type(yahtzee_bonuses) is int and not yahtzee_bonuses
        card = _new(cls)
        card._filled = {} if is_blank else _checked(boxes, yahtzee_bonuses, rules)
        card._bonuses = int(yahtzee_bonuses)
        card._rules = rules
        return card

    def _after(self, box: Category, points: int, earns_bonus: bool) -> "Scorecard":
        """The card after a move that is known to be legal, so with nothing checked."""
        card = _new(Scorecard)
        card._filled = filled = self._filled.copy()
        filled[box] = points
        card._bonuses = self._bonuses + earns_bonus
        card._rules = self._rules
        return card

    def __getitem__(self, box: Category | str) -> int | None:
        """The points in a box, or None while it is open."""
        return self._filled.get(box if type(box) is Category else Category(box))

    # Otherwise Python would iterate by asking for card[0]; iterate `boxes` or `open_boxes`.
    __iter__ = None

    @property
    def boxes(self) -> Mapping[Category, int]:
        """The filled boxes and their points, in card order."""
        return FrozenDict({box: self._filled[box] for box in BOXES if box in self._filled})

    @property
    def open_boxes(self) -> tuple[Category, ...]:
        """The boxes not yet filled, in card order."""
        return tuple([box for box in BOXES if box not in self._filled])

    @property
    def is_complete(self) -> bool:
        """Whether all 13 boxes are filled."""
        return len(self._filled) == len(BOXES)

    @property
    def yahtzee_bonuses(self) -> int:
        """The number of bonus marks, not their points."""
        return self._bonuses

    @property
    def rules(self) -> Rules:
        """The rules that the card is played under."""
        return self._rules

    def with_rules(self, rules: Rules) -> "Scorecard":
        """The same card under other rules, if it is possible under them."""
        return Scorecard(self.boxes, yahtzee_bonuses=self._bonuses, rules=rules)

    def to_dict(self) -> dict[str, Any]:
        """The card as JSON-ready data, which every later release can open."""
        return {
            "version": _FORMAT_VERSION,
            "rules": self._rules.name,
            "boxes": {box.value: self[box] for box in BOXES},
            "yahtzee_bonuses": self._bonuses,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Scorecard":
        """The card that `to_dict` saved, checked like any other."""
        keys = ("version", "rules", "boxes", "yahtzee_bonuses")
        check_saved(data, keys, _FORMAT_VERSION, "the saved card")
        if data["boxes"] is None:
            raise FormatError("the saved card's boxes are null; expected points by box")
        rules = Rules.named(data["rules"])
        return cls(data["boxes"], yahtzee_bonuses=data["yahtzee_bonuses"], rules=rules)

    def _identity(self) -> tuple[object, ...]:
        return self.boxes, self._bonuses, self._rules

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
        if self._rules != HASBRO_2016:
            arguments.append(f"rules={self._rules!r}")
        return f"Scorecard({', '.join(arguments)})"

    def _table(self) -> Table:
        return paper_table([("Score", self.boxes, totals(self))])

    def __str__(self) -> str:
        return as_text(self._table())

    def _repr_html_(self) -> str:
        return as_html(self._table())


def _checked(boxes: object, bonuses: object, rules: Rules) -> dict[Category, int]:
    filled, faults = _by_category({} if boxes is None else boxes)
    faults += find_faults(filled, bonuses, rules)
    if faults:
        reasons = "; ".join(fault.message for fault in faults)
        raise ImpossibleCardError(f"no legal game gives this card: {reasons}", tuple(faults))
    return {box: int(points) for box, points in filled.items()}


def _by_category(boxes: object) -> tuple[dict[Category, Any], list[Fault]]:
    """The filled boxes, and a fault for each box that is given under two names."""
    if not isinstance(boxes, Mapping):
        raise FormatError(f"boxes is {quoted(boxes)}; expected a mapping such as {{'fours': 12}}")
    names: dict[Category, object] = {}
    faults, unknown = [], []
    for name in boxes:
        try:
            box = Category(name)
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
    """The card's sums and bonuses so far, and how the upper bonus stands."""
    return add_up(card._filled, card._bonuses, card._rules)


def order_of_play(card: Scorecard) -> list[Turn]:
    """One legal way to reach the card, as (dice, box) turns: the proof that it is possible."""
    return turns_leading_to(card.boxes, card._bonuses, card._rules)
