"""A worksheet as a grid, with a question ready for each cell that is not all that it seems."""

from collections.abc import Iterator
from itertools import product

from ...._support.text import quoted
from ...account import how_to_ignore, question
from ...book import Book, Sheet
from ...cells import has_digit, is_number
from ...vocabulary import Vocabulary
from ..text import table_rows
from ..typed import typed_rows
from .worksheet import Budget, Worksheet


def add_worksheet(book: Book, worksheet: Worksheet, vocabulary: Vocabulary, budget: Budget) -> None:
    covered = _clear_merged_cells(worksheet, budget)
    if any(any(cells[1:]) for cells in worksheet.rows.values()):
        sheet = book.add_grid(table_rows(_with_gaps(worksheet)), worksheet.name)
    else:
        lines = ((number, "".join(cells)) for number, cells in _with_gaps(worksheet))
        sheet = book.add_grid(typed_rows(lines, vocabulary), worksheet.name, is_typed=True)
    book.uncalculated |= worksheet.uncalculated
    asked = {spot: _about_a_comment(x) for spot, x in worksheet.comments.items() if has_digit(x)}
    asked |= {spot: _about_a_merge(text) for spot, text in covered.items() if is_number(text)}
    rows = dict(zip(sheet.numbers, sheet.rows(), strict=True)) if asked else {}
    for (row, column), text in asked.items():
        if row in rows and column <= sheet.width:
            book.cautions[rows[row][column - 1]] = text
    _add_hidden(book, sheet, worksheet, budget)


def _clear_merged_cells(worksheet: Worksheet, budget: Budget) -> dict[tuple[int, int], str]:
    """Empty the cells that a merged one covers, and give the text that each seems to have."""
    covered = {}
    width = max(map(len, worksheet.rows.values()), default=0)
    for rows, columns in worksheet.merged:
        first = worksheet.rows.get(rows.start, [])[columns.start - 1 : columns.start]
        columns = range(columns.start, min(columns.stop, width + 1))
        budget.spend(cells=len(rows) * len(columns))
        for row, column in product(rows, columns):
            if (row, column) != (rows.start, columns.start) and row in worksheet.rows:
                covered[row, column] = "".join(first)
    for row, column in covered:
        if any(worksheet.rows[row][column - 1 : column]):
            # Rows that a file repeats are one list, so this one is copied.
            worksheet.rows[row] = cells = list(worksheet.rows[row])
            cells[column - 1] = ""
    return covered


def _with_gaps(worksheet: Worksheet) -> Iterator[tuple[int, list[str]]]:
    """The rows, with one empty row for any number of them."""
    last = 0
    for number, cells in worksheet.rows.items():
        if number > last + 1:
            yield number - 1, []
        yield number, cells
        last = number


def _about_a_comment(comment: str) -> str:
    reading = f"The comment {quoted(comment.strip())} could change this score"
    return question(reading, "write the points in a cell", "take the number out of the comment")


def _about_a_merge(text: str) -> str:
    reading = f"This cell is merged, so it could hold {quoted(text)} too"
    return question(reading, "unmerge it and write that", "unmerge it and leave it empty")


def _add_hidden(book: Book, sheet: Sheet, worksheet: Worksheet, budget: Budget) -> None:
    """Hidden rows simply count, as people collapse and filter them only for the view."""
    if worksheet.is_hidden:
        reading = "This worksheet is hidden, but could count"
        asked = question(reading, "show it", how_to_ignore(worksheet.name))
        book.cautions |= dict.fromkeys(sheet.cells, asked)
        return
    hidden: set[int] = set()
    for span in worksheet.hidden_columns:
        within = range(span.start - 1, min(span.stop - 1, sheet.width))
        budget.spend(cells=len(within))
        hidden.update(within)
    for at in hidden:
        column = sheet.cells[at :: sheet.width]
        heading = next(filter(None, map(book.texts.__getitem__, column)), "")
        reading = "This column is hidden, but could count"
        book.cautions |= dict.fromkeys(column, question(reading, "show it", how_to_ignore(heading)))
