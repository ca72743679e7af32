"""What each field of a table stands for, worked out once for all the cards that share it."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache

from ...category import YAHTZEE, Category
from ..vocabulary import BONUSES, PARTS, SUMS, YAHTZEE_BONUSES, Kind
from .table import Fields

# The fields of `Totals` that a label names beyond doubt.
_CLEAR_SUMS = {Kind.UPPER: ("upper",), Kind.LOWER: ("lower",), Kind.GRAND: ("grand_total",)}


@dataclass(frozen=True)
class Plan:
    """The field of each part of a card."""

    fields: Fields
    boxes: Sequence[tuple[Category, int]]
    dice: Mapping[Category, int]
    # The fields of `Totals` that each sum may stand for, likeliest first.
    sums: Mapping[int, tuple[str, ...]]
    bonuses: Mapping[int, Kind]
    # A lone "Bonus" outside the upper section, where a tick could be either bonus.
    unplaced: frozenset[int]
    # All of the above, and the fields that are neither those nor headings.
    parts: tuple[int, ...]
    unknown: tuple[int, ...]
    # Where a finding points: the field of each box, and under None that of the Yahtzee bonuses.
    places: Mapping[Category | None, int]


@lru_cache(maxsize=1024)
def plan_for(fields: Fields, headings: frozenset[int]) -> Plan:
    kinds = {at: kind for at, kind in enumerate(fields.kinds) if at not in headings}
    boxes = sorted((box, at) for at, box in fields.boxes.items())
    dice = _dice(fields, kinds)
    bonuses = _of_kinds(kinds, BONUSES)
    lone = _of_kinds(kinds, {Kind.BONUS})
    unplaced = [at for at in lone if not _follows_upper_section(fields, at)]
    parts = sorted([*_of_kinds(kinds, PARTS - {Kind.DICE}), *dice.values()])
    return Plan(
        fields,
        boxes,
        dice,
        _sums(fields, _of_kinds(kinds, SUMS)),
        bonuses,
        frozenset(unplaced),
        tuple(parts),
        tuple(sorted(kinds.keys() - parts)),
        _places(boxes, bonuses, unplaced),
    )


def _of_kinds(kinds: dict[int, Kind], wanted: Set[Kind]) -> dict[int, Kind]:
    return {at: kind for at, kind in kinds.items() if kind in wanted}


def _dice(fields: Fields, kinds: dict[int, Kind]) -> dict[Category, int]:
    return {box: at for at in _of_kinds(kinds, {Kind.DICE}) if (box := fields.meanings[at].box)}


def _places(
    boxes: list[tuple[Category, int]], bonuses: dict[int, Kind], unplaced: list[int]
) -> dict[Category | None, int]:
    places: dict[Category | None, int] = dict(boxes)
    marks = [at for at, kind in bonuses.items() if kind in YAHTZEE_BONUSES]
    if found := [*marks, *unplaced, *(at for box, at in boxes if box is YAHTZEE)]:
        places[None] = found[0]
    return places


def _follows_upper_section(fields: Fields, at: int) -> bool:
    """Whether there are boxes before the field, and all of them are upper ones."""
    return {box.is_upper for other, box in fields.boxes.items() if other < at} == {True}


def _sums(fields: Fields, kinds: dict[int, Kind]) -> dict[int, tuple[str, ...]]:
    outside = [
        at
        for at, kind in kinds.items()
        if kind in (Kind.TOTAL, Kind.SCORE) and not fields.first_box < at < fields.last_box
    ]
    grand = None
    if outside and Kind.GRAND not in kinds.values():
        # Of several, the grand total is the outermost: the last, or the first if they lead.
        grand = outside[-1] if outside[-1] > fields.first_box else outside[0]
    has_grand = grand is not None or Kind.GRAND in kinds.values()
    sums = {}
    for at, kind in kinds.items():
        clear = _CLEAR_SUMS.get(Kind.GRAND if at == grand else kind)
        sums[at] = clear or _meanings_by_place(fields, at, has_grand)
    return sums


def _meanings_by_place(fields: Fields, at: int, has_grand: bool) -> tuple[str, ...]:
    is_subtotal = fields.kinds[at] is Kind.SUBTOTAL
    if _follows_upper_section(fields, at):
        return ("upper",) if is_subtotal or has_grand else ("upper", "grand_total")
    return ("lower", "upper") if is_subtotal else ("lower", "upper", "grand_total")
