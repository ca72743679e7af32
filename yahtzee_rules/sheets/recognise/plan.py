"""What each field of a table stands for, worked out once for all the cards that share it."""

import re
from functools import lru_cache
from itertools import pairwise

from ..._support.text import quoted
from ...category import BOXES, POSITION, YAHTZEE, Category, nearest_box
from ...scoring import POSSIBLE_POINTS
from ..cells import is_open, points_in
from ..errors import SheetError
from ..ledger import Ledger
from ..vocabulary import BONUSES, SUMS, YAHTZEE_BONUSES, Kind, Label, Vocabulary, box_in_context
from .doubts import cure
from .table import Fields, Plan, Table

_MEANINGS = {Kind.UPPER: ("upper",), Kind.LOWER: ("lower",), Kind.GRAND: ("grand_total",)}


def settle_labels(table: Table, vocabulary: Vocabulary, ledger: Ledger) -> None:
    """Give unknown labels the meaning that their place and their values leave them."""
    labels, kinds = table.header.cells, table.fields.kinds
    for at in table.fields.others:
        if at and not labels[at] and table.fields.kinds[at - 1] in YAHTZEE_BONUSES:
            cells = [cell for cell in set(table.cells(at)) if cell and " " not in cell]
            if cells and all(re.fullmatch("(?i)[x✓✔☑☐]+|[1-9]00|0|true|false", c) for c in cells):
                table.mean({at: table.fields.meanings[at - 1]})
    for at, box in table.fields.boxes.items():
        if vocabulary[labels[at]].box is not box:
            ledger.assume(table.place(at), f"{quoted(labels[at])} was read as {box.label}")
    if len(table.fields.box_set) == len(BOXES):
        return
    missing = [box for box in BOXES if box not in table.fields.box_set]
    unknown = [
        at
        for at in table.fields.others
        if kinds[at] is Kind.UNKNOWN
        and at not in table.headings
        and (
            any(table.cells(at))
            or (labels[at] and table.fields.first < at and not table.header.sheet.is_typed)
        )
    ]
    for at in unknown:
        near = nearest_box(labels[at][:100]) or nearest_box(labels[at][:100].rpartition(" ")[0])
        if near in missing and not box_in_context(labels[at]):
            cause = f"{quoted(labels[at])} is not a box; did you mean {near.label}?"
            raise SheetError(table.place(at).text, f"{cause} {cure(labels[at], near.label)}")
    anchors = [(-1, -1), *((at, POSITION[box]) for at, box in table.fields.boxes.items())]
    for (start, low), (end, high) in pairwise([*anchors, (len(labels), len(BOXES))]):
        between, boxes = [at for at in unknown if start < at < end], BOXES[low + 1 : high]
        is_open_ended = low < 0 or high == len(BOXES)
        if between and len(between) == len(boxes) and all(box in missing for box in boxes):
            pairs = list(zip(between, boxes, strict=True))
            is_sure = not is_open_ended or len(unknown) == len(missing) > 1
            if all(_can_be(table, at, box, is_sure) for at, box in pairs):
                table.mean({at: Label(Kind.BOX, box) for at, box in pairs})
                for at, box in pairs:
                    why = f"{quoted(labels[at])} was read as {box.label}, by its place and scores"
                    ledger.assume(table.place(at), why)


def _can_be(table: Table, at: int, box: Category, is_sure: bool) -> bool:
    cells = [c.line.cells[at] for c in table.cards if c.role in (None, Kind.SCORE)]
    scores = [points_in(cell) for cell in cells if not is_open(cell)]
    is_likely = is_sure or box_in_context(table.header.cells[at]) is box
    return is_likely and bool(scores) and all(score in POSSIBLE_POINTS[box] for score in scores)


@lru_cache(maxsize=1024)
def plan_for(fields: Fields, headings: frozenset[int]) -> Plan:
    """The plan of these fields. It is shared, so callers must not change it."""
    plan = Plan(fields, sorted((box, at) for at, box in fields.boxes.items()))
    kinds = {at: kind for at, kind in enumerate(fields.kinds) if at not in headings}

    def sections_around(at: int) -> tuple[set[bool], set[bool]]:
        """For the boxes before the field, and those after it, whether they are upper ones."""
        before = {box.is_upper for box, other in plan.boxes if other < at}
        return before, {box.is_upper for box, other in plan.boxes if other > at}

    vague = [at for at, kind in kinds.items() if kind in SUMS and kind not in _MEANINGS]
    outside = [
        at for at in vague if not all(sections_around(at)) and kinds[at] is not Kind.SUBTOTAL
    ]
    has_grand = Kind.GRAND in kinds.values()
    # Of several, the grand total is the outermost: the last, or the first if they lead.
    grand = None if has_grand or not outside else outside[-(outside[-1] > fields.first)]
    for at, kind in kinds.items():
        if kind in _MEANINGS or at == grand:
            plan.sums[at] = _MEANINGS.get(kind, _MEANINGS[Kind.GRAND])
        elif kind in SUMS:
            after_upper = sections_around(at)[0] == {True}
            plan.sums[at] = ("upper",) if after_upper else ("lower", "upper")
            if kind is not Kind.SUBTOTAL and not (after_upper and (has_grand or outside)):
                plan.sums[at] += ("grand_total",)
        elif kind in BONUSES:
            plan.bonuses[at] = kind
            if kind is Kind.BONUS and sections_around(at)[0] != {True}:
                plan.unplaced.add(at)
        elif kind is Kind.DICE and (box := fields.meanings[at].box):
            plan.dice[box] = at
        elif kind is not Kind.BOX:
            plan.unknown.append(at)
    plan.cells.update(plan.boxes)
    marks = [at for at, kind in plan.bonuses.items() if kind in YAHTZEE_BONUSES]
    if found := [*marks, *sorted(plan.unplaced), *(at for b, at in plan.boxes if b is YAHTZEE)]:
        plan.cells[None] = found[0]
    return plan
