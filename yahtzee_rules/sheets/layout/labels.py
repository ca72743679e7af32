"""What a table's labels mean, where their neighbours and their scores must help to tell."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import TypeAlias

from ..._support.text import listed, quoted
from ...category import BOXES, POSITION, UPPER_BOXES, Category, nearest_box
from ...scoring import POSSIBLE_POINTS
from ..cells import is_open, points_in
from ..decisions import Guess, how_to_settle, rule
from ..errors import SheetError
from ..vocabulary import (
    LONGEST_LABEL,
    YAHTZEE_BONUSES,
    Kind,
    Label,
    Vocabulary,
    box_in_context,
)
from .table import Table

Meanings: TypeAlias = Mapping[int, Label]
ANOTHER_GAME = "belongs to another game, such as Yatzy or Triple Yahtzee"
_BONUS_MARK = re.compile("(?i)[x✓✔☑☐]+|[1-9]00|0|true|false")
# What a short label such as "high" or "top" would otherwise be.
_UNSURE = (Kind.UNKNOWN, Kind.SUMMARY, Kind.UPPER)


def meanings_of(labels: Sequence[str], vocabulary: Vocabulary) -> list[Label]:
    """The labels' meanings, where "Y" is a box if nothing else among them is that box."""
    known = {text: vocabulary[text] for text in set(labels)}
    short = _short_labels(known)
    for text, box in short.items():
        if known[text].kind in _UNSURE:
            known[text] = Label(Kind.BOX, box)
    meanings = list(map(known.__getitem__, labels))
    two_ways = {text for text in short if known[text].box not in (None, short[text])}
    if two_ways:
        # "Three" is Threes before Sixes, and Three of a Kind after it.
        last = Category.ACES
        for at, text in enumerate(labels):
            if text in two_ways and Category.SIXES <= last < short[text]:
                meanings[at] = Label(Kind.BOX, short[text])
            last = meanings[at].box or last
    return meanings


def _short_labels(known: dict[str, Label]) -> dict[str, Category]:
    named = {label.box for label in known.values() if label.kind is Kind.BOX}
    short = {text: box for text in known if (box := box_in_context(text)) and box not in named}
    # Digits are boxes only if all six are there.
    if sum(map(str.isdigit, short)) < len(UPPER_BOXES):
        return {text: box for text, box in short.items() if not text.isdigit()}
    return short


def with_labels_settled(table: Table, vocabulary: Vocabulary) -> Table:
    """The table, with the meanings that unknown labels get from their place and their values."""
    for guess in (short_labels_are_boxes(table, vocabulary), blank_label_goes_on_with_bonus(table)):
        if guess:
            table = table.meaning(guess)
    if len(table.fields.box_set) == len(BOXES):
        return table
    unknown = _unknown_fields(table)
    if guess := boxes_by_their_place(table, unknown):
        table = table.meaning(guess)
    _refuse_near_misses(table, [at for at in unknown if at not in table.fields.boxes])
    return table


@rule
def short_labels_are_boxes(table: Table, vocabulary: Vocabulary) -> Guess[Meanings] | None:
    """Among other boxes, "4" is Fours and "sm" is Small Straight, as `meanings_of` found."""
    labels = table.header.cells
    short = {at: b for at, b in table.fields.boxes.items() if vocabulary[labels[at]].box is not b}
    return _read_as_boxes(table, short, "") if short else None


def _read_as_boxes(table: Table, boxes: dict[int, Category], why: str) -> Guess[Meanings]:
    readings = listed(f"{quoted(table.header.cells[at])} as {b.label}" for at, b in boxes.items())
    meanings = {at: Label(Kind.BOX, box) for at, box in boxes.items()}
    return Guess(table.place(min(boxes)), f"{why}the reader took {readings}", meanings)


@rule
def blank_label_goes_on_with_bonus(table: Table) -> Guess[Meanings] | None:
    """Marks with no label, just after the Yahtzee bonus, are more of it."""
    meanings: dict[int, Label] = {}
    for at in table.fields.others:
        before = meanings.get(at - 1, table.fields.meanings[at - 1])
        if at and not table.header.cells[at] and before.kind in YAHTZEE_BONUSES:
            cells = [cell for cell in set(table.cells(at)) if cell and " " not in cell]
            if cells and all(map(_BONUS_MARK.fullmatch, cells)):
                meanings[at] = before
    if not meanings:
        return None
    return Guess(table.place(min(meanings)), "these marks go on with the Yahtzee bonus", meanings)


def _unknown_fields(table: Table) -> list[int]:
    """The fields with a label that could be one of the boxes that are missing."""
    fields, found = table.fields, []
    for at in fields.others:
        is_after_a_box = bool(table.header.cells[at]) and at > fields.first_box
        may_be_open = is_after_a_box and not table.header.sheet.is_typed
        is_unknown = fields.kinds[at] is Kind.UNKNOWN and at not in table.headings
        if is_unknown and (may_be_open or any(table.cells(at))):
            found.append(at)
    return found


@rule
def boxes_by_their_place(table: Table, unknown: list[int]) -> Guess[Meanings] | None:
    """Unknown labels are the boxes that are missing just there, if their scores fit them."""
    missing = set(BOXES) - table.fields.box_set
    known = [(at, POSITION[box]) for at, box in table.fields.boxes.items()]
    anchors = [(-1, -1), *known, (len(table.header.cells), len(BOXES))]
    found: dict[int, Category] = {}
    for (start, low), (end, high) in pairwise(anchors):
        between, boxes = [at for at in unknown if start < at < end], BOXES[low + 1 : high]
        if len(between) == len(boxes) and missing.issuperset(boxes):
            is_enclosed = low >= 0 and high < len(BOXES)
            is_sure = is_enclosed or (len(unknown) == len(missing) and len(missing) > 1)
            pairs = dict(zip(between, boxes, strict=True))
            if all(_can_be(table, at, box, is_sure) for at, box in pairs.items()):
                found |= pairs
    return _read_as_boxes(table, found, "by place and scores, ") if found else None


def _can_be(table: Table, at: int, box: Category, is_sure: bool) -> bool:
    label = table.header.cells[at]
    cells = [c.line.cells[at] for c in table.candidates if c.role in (None, Kind.SCORE)]
    scores = [points_in(cell) for cell in cells if not is_open(cell)]
    is_likely = is_sure or box_in_context(label) is box
    is_misspelt = _near_miss(label) is not None
    fits = bool(scores) and all(score in POSSIBLE_POINTS[box] for score in scores)
    return is_likely and fits and not is_misspelt


def _near_miss(label: str) -> Category | None:
    if box_in_context(label):
        return None
    label = label[:LONGEST_LABEL]
    return nearest_box(label) or nearest_box(label.rpartition(" ")[0])


def _refuse_near_misses(table: Table, unknown: list[int]) -> None:
    for at in unknown:
        label = table.header.cells[at]
        box = _near_miss(label)
        if box and box not in table.fields.box_set:
            cause = f"{quoted(label)} is not a box; did you mean {box.label}?"
            raise SheetError(table.place(at).text, f"{cause} {how_to_settle(label, box.label)}")
