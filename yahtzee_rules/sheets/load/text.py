"""Text as a grid. It is cut into cells in the way that gives most scores a cell of their own."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from sys import intern

from ..book import Book, Row
from ..cells import has_digit, is_error, is_score, is_total
from ..errors import check_size
from ..own_files import is_export_header
from ..vocabulary import Vocabulary
from .cutting import aligned_cells, aligned_rows, delimited_rows, lines_of
from .typed import RULE, typed_rows

_SEPARATORS = ",;\t|"
_SAMPLE_LINES, _SAMPLE_CELLS, _SAMPLE_CHARACTERS = 200, 100, 5000
_DRAWN_RULE = re.compile("(?m)^[ \u2500-\u257f]*[\u2500-\u257f]{3}$|^ *[│┃║].*[│┃║]$")
_FRAME = str.maketrans(
    dict.fromkeys(map(chr, range(0x2500, 0x2580)), "-") | dict.fromkeys("│┃║┆┊", "|")
)
_EXCEL_HINT = re.compile(r'(?i)\A"?sep=."?[,;]*(?=\n)')
_TYPED_SCORE = re.compile(r": +\d+(?: |$)")


def load_text(book: Book, text: str, vocabulary: Vocabulary) -> None:
    check_size(book.source, text.count("\n"), max(map(text.count, _SEPARATORS)))
    text = _EXCEL_HINT.sub("", text)
    if _DRAWN_RULE.search(text[:_SAMPLE_CHARACTERS]):
        text = text.translate(_FRAME)
    if _is_lined_up_with_tabs(sample := _sample_of(text)):
        text = text.replace("\t", "  \t").expandtabs()
        sample = _sample_of(text)
    separator = _separator_of(sample)
    if separator and separator != "|":
        book.add_grid(table_rows(delimited_rows(book.source, text, separator)))
    elif not separator and any(map(_has_scores_in_columns, sample)):
        book.add_grid(table_rows(enumerate(aligned_rows(book.source, text), 1)))
    else:
        rows = typed_rows(enumerate(lines_of(text), 1), vocabulary, has_bars=bool(separator))
        book.add_grid(rows, is_typed=not separator)


def table_rows(lines: Iterable[tuple[int, Sequence[str]]]) -> Iterator[tuple[int, Row]]:
    """The rows without padding. A line that is ruled across a table parts nothing."""
    for number, line in lines:
        row = tuple(map(intern, map(str.strip, line)))
        if (row and row[0].isalnum()) or "".join(row).strip(RULE):
            yield number, row
        elif not any(row):
            yield number, ()


def _sample_of(text: str) -> list[str]:
    return [line[:_SAMPLE_CHARACTERS].strip("\n") for line in islice(lines_of(text), _SAMPLE_LINES)]


def _is_lined_up_with_tabs(lines: list[str]) -> bool:
    """Whether rows of as many scores take different numbers of tabs, as their labels are long."""
    lines = [line for line in lines if "\t" in line.strip()]
    if len({line.count("\t") for line in lines}) == 1:
        # Such rows differ only in which of their cells are blank.
        return False
    rows = [line.strip().split("\t") for line in lines]
    rows = [row for row in rows if _is_points(row[-1])]
    filled = {sum(bool(cell.strip()) for cell in row) for row in rows}
    return len(filled) == 1 and len(set(map(len, rows))) > 1


def _separator_of(lines: list[str]) -> str | None:
    scores = {mark: [_scores_apart(line, mark) for line in lines] for mark in _SEPARATORS}
    separator = max(scores, key=lambda mark: sum(scores[mark]))
    rows_with_scores = sum(map(bool, scores[separator]))
    if not rows_with_scores:
        return None
    # Prose and typed lines may stand around a table with bars.
    if separator == "|" or is_export_header(lines[0].split(separator)):
        return separator
    is_on_every_line = all(separator in line and ": " not in line for line in lines if line)
    is_on_most = rows_with_scores * 2 >= sum(map(has_digit, lines))
    return separator if is_on_every_line or is_on_most else None


def _scores_apart(line: str, separator: str) -> int:
    """The scores that get a cell to themselves. "Jim: 234, 200" is typed, so it has none."""
    cells = line.split(separator, _SAMPLE_CELLS)
    if len(cells) < 2 or _TYPED_SCORE.search(cells[0]):
        return 0
    return sum(map(_is_points, cells))


def _is_points(cell: str) -> bool:
    text = cell.strip(' "*')
    return is_error(text) or is_score(text) or is_total(text)


def _has_scores_in_columns(line: str) -> bool:
    """A label and one score are a typed line too, so only wider rows tell of columns."""
    cells = [cell for cell in aligned_cells(line)[1:] if has_digit(cell)]
    return sum(map(_is_points, cells)) > 1
