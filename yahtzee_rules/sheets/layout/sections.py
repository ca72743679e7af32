"""Joining the sections of a card that stand apart."""

from collections import deque
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from ...category import BOXES, UPPER_BOXES
from ..details import NO_DETAIL
from ..places import Line
from ..vocabulary import Kind
from .table import Candidate, Table, fields_of

# A table may continue one that is this far back, as when all upper sections come first.
_LOOK_BACK = 12


class _Pair(NamedTuple):
    """One player's lines in two tables. Either may be missing."""

    first: Candidate | None
    second: Candidate | None


def joined(tables: Iterable[Table], look_back: int = _LOOK_BACK) -> list[Table]:
    """The tables, each joined to an earlier one if it has other boxes of the same players."""
    done: list[Table] = []
    for table in tables:
        is_whole = len(table.fields.box_set) == len(BOXES)
        reach = 0 if is_whole else min(look_back, len(done))
        for back in range(1, reach + 1):
            pairs = _pairs(done[-back], table, is_next=back == 1)
            if pairs is not None:
                done[-back] = _join(done[-back], table, pairs)
                break
        else:
            done.append(table)
    return done


def _may_continue(first: Table, second: Table) -> bool:
    a, b = first.fields, second.fields
    if a.box_set.isdisjoint(b.box_set):
        return True
    # A few boxes again, under no heading, are no new card: they are given twice.
    is_headed = second.captions or any(candidate.details for candidate in second.candidates)
    begins_otherwise = a.boxes[a.first_box] != b.boxes[b.first_box]
    is_few = len(b.boxes) < len(UPPER_BOXES) and len(a.boxes) < 2 * len(BOXES)
    return is_few and begins_otherwise and not is_headed and first.axis == second.axis


def _kinds_of_details(table: Table) -> set[Kind]:
    return {kind for candidate in table.candidates for kind in candidate.details}


def _pairs(first: Table, second: Table, is_next: bool) -> list[_Pair] | None:
    """The lines that continue each other, or None if the tables are not parts of one."""
    if not _may_continue(first, second):
        return None
    shared = _kinds_of_details(first) & _kinds_of_details(second)
    if not is_next and Kind.PLAYER not in shared:
        return None

    def key(table: Table, line: Candidate) -> Hashable:
        details = tuple(line.details.get(kind, NO_DETAIL).text for kind in shared)
        if Kind.PLAYER in shared:
            return details, line.role is None
        return details, line.offset if first.axis == second.axis else table.is_scored(line)

    waiting: dict[Hashable, deque[Candidate]] = {}
    for line in second.candidates:
        waiting.setdefault(key(second, line), deque()).append(line)
    pairs = []
    for line in first.candidates:
        queue = waiting.get(key(first, line))
        pairs.append(_Pair(line, queue.popleft() if queue else None))
    unpaired = [_Pair(None, line) for queue in waiting.values() for line in queue]
    if first.candidates and unpaired and len(unpaired) == len(second.candidates):
        return None
    return pairs + unpaired


def _join(first: Table, second: Table, pairs: list[_Pair]) -> Table:
    candidates = [_joined_line(first, second, pair) for pair in pairs]
    if first.axis == second.axis:
        candidates.sort(key=lambda candidate: candidate.offset)
    shift = len(first.header.cells)
    # The second table's captions come too late to name the card.
    late_captions = [caption._replace(is_below=True) for caption in second.captions]
    return first._replace(
        header=_glued(first.header, second.header),
        fields=fields_of(first.fields.meanings + second.fields.meanings),
        candidates=candidates,
        captions=[*first.captions, *late_captions],
        headings=first.headings | {at + shift for at in second.headings},
        foreign=first.foreign | {at + shift for at in second.foreign},
        guesses=first.guesses + second.guesses,
        doubts=first.doubts + second.doubts,
        asides=first.asides + second.asides,
    )


def _joined_line(first: Table, second: Table, pair: _Pair) -> Candidate:
    a, b = pair
    if a and b:
        repeated = [cell for kind in b.details.keys() & a.details for cell in b.details[kind].cells]
        return a._replace(
            line=_glued(a.line, b.line),
            details={**b.details, **a.details},
            role=a.role or b.role,
            is_headed=a.is_headed or b.is_headed,
            other_cells=(*a.other_cells, *b.other_cells, *repeated),
        )
    if a:
        return a._replace(line=_glued(a.line, _blank_beside(a.line, second)))
    assert b, "a pair has at least one line"
    return b._replace(line=_glued(_blank_beside(b.line, first), b.line))


def _blank_beside(line: Line, table: Table) -> Line:
    """Empty cells for a table in which a line has no part. Their place is the line's own."""
    size = len(table.header.cells)
    return Line(line.sheet, ("",) * size, (line.ids[0],) * size, line.is_row)


def _glued(a: Line, b: Line) -> Line:
    width = a.sheet.width
    is_one_row = a.is_row and b.is_row and a.ids[0] // width == b.ids[0] // width
    return Line(a.sheet, a.cells + b.cells, (*a.ids, *b.ids), is_one_row)
