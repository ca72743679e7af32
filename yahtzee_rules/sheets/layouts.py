"""Finding the tables in a grid, and the layout of each."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from .cells import is_open, is_score
from .errors import MOST_LABELS, SheetError, too_large
from .grid import Record, Row
from .headings import refuse_other_games
from .labels import Kind, box_of, classify
from .paper_layout import is_hint, label_column, paper_records
from .row_layouts import row_per_box, row_per_card


def find_records(source: str, rows: list[Row]) -> Iterator[Record | SheetError]:
    """The cards of a grid, in order, whatever the layout of each of its tables. Empties `rows`."""
    tables = list(_tables(rows))
    rows.clear()
    for table in tables:
        start = next((i for i in range(len(table)) if _is_header(table, i)), None)
        try:
            if start is None:
                yield from _without_header(source, table)
                continue
            *titles, header = table[: start + 1]
            del table[: start + 1]
            yield from _without_header(source, titles.copy())
            refuse_other_games(source, titles)
            if len(header.cells) > MOST_LABELS:
                raise too_large(f"{source}, row {header.number}", f"{MOST_LABELS} columns")
            if _is_row_per_box_header(header):
                yield from row_per_box(source, header, _drained(table))
            else:
                yield from row_per_card(source, titles, header, table)
        except SheetError as error:
            yield error


def _drained(rows: list[Row]) -> Iterator[Row]:
    """The rows, each let go as it is used. At 15 rows to a card, they outweigh the cards."""
    rows.reverse()
    while rows:
        yield rows.pop()


def _tables(rows: list[Row]) -> Iterator[list[Row]]:
    """The rows, cut wherever a table with a header ends. Titles go with the table below them."""
    start, header = 0, None
    for index, row in enumerate(rows):
        is_header = _is_header(rows, index, header)
        if header and (is_header or row.starts_table or _begins_paper(rows, index, header)):
            end = index
            while rows[end - 1].is_typed:
                end -= 1
            yield rows[start:end]
            start, header = end, None
        if is_header:
            header = row
    yield rows[start:]


def _is_header(rows: list[Row], index: int, current: Row | None = None) -> bool:
    row = rows[index]
    if row.is_typed:
        return False
    boxes = len(set(map(box_of, row.cells)) - {None})
    if boxes >= 3 or (not boxes and _is_row_per_box_header(row)):
        return True
    if not boxes or current or any(map(is_score, row.cells)):
        return False
    # One or two boxes could also be players' names above a column of boxes.
    below = rows[index + 1].cells if index + 1 < len(rows) else ()
    titles_columns = boxes == 2 or any(classify(cell).kind is Kind.PLAYER for cell in row.cells)
    has_scores = any(
        is_score(cell) or is_open(cell) or is_hint(cell) for cell in filter(None, below)
    )
    return titles_columns and has_scores and not any(map(box_of, below))


def _is_row_per_box_header(row: Row) -> bool:
    kinds = [label.kind for label in map(classify, row.cells)]
    return (
        Kind.BOX_COLUMN in kinds and (Kind.PLAYER in kinds or Kind.GAME in kinds) and len(kinds) > 2
    )


def _begins_paper(rows: list[Row], index: int, header: Row) -> bool:
    """Whether rows that are labelled with boxes begin here, below a table of another layout."""
    if not rows[index].after_gap or _is_row_per_box_header(header):
        return False
    return len({box_of(row.cells[0]) for row in rows[index : index + 5]} - {None}) >= 3


def _without_header(source: str, rows: list[Row]) -> Iterator[Record | SheetError]:
    column = label_column(rows)
    if column is None:
        return
    names = [row.cells[column - 1] for row in rows if box_of(row.cell(column))] if column else [""]
    is_name = (
        re.search(r"[^\W\d]", name) and classify(name).kind is Kind.UNKNOWN for name in names
    )
    if all(is_name) and len(set(names)) < len(names):
        header = Row(0, ("",) * (column - 1) + ("player", "box", "score"))
        body = dropwhile(lambda row: not box_of(row.cell(column)), _drained(rows))
        yield from row_per_box(source, header, body)
    else:
        yield from paper_records(source, _drained(rows), column)
