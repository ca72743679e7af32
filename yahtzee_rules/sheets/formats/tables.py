"""Text as a grid: CSV with any usual separator, Markdown, frames, aligned columns, typed lines."""

import csv
import html.entities
import re
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ..cells import is_score
from ..errors import SheetError, check_size
from ..places import Grid, Row, Sheet
from ..vocabulary import Vocabulary
from .typed import typed_lines, typed_rows

_SEPARATORS = ",;\t|"
_FRAME = str.maketrans(
    dict.fromkeys(map(chr, range(0x2500, 0x2580)), "-") | dict.fromkeys("│┃║┆┊", "|")
)
_RULE = "-=_*+:|~–— "
_MARKDOWN_RULE = re.compile(r"(?m)^(?=[^\n]*[|+])(?=[^\n]*-)[ \t|:+-]+$")
_EXPORT = re.compile(r"(?i)(?:\| )?Player[,;\t ].*Aces.*Findings[ |]*\n")
_ALIGNED_CELL = re.compile(r"\S+(?: \S+)*")
_MOST_REMEMBERED = 20_000


class _Stripped(dict[str, str]):
    """Each text without its padding, as one string for all the cells that hold it."""

    def __missing__(self, text: str) -> str:
        return self.setdefault(text, text.strip())


def lines_of(text: str) -> Iterator[str]:
    """The lines, one at a time; `io.StringIO` would hold a copy at four times the size."""
    return map(re.Match.group, re.finditer(r".*\n|.+", text))


def text_grid(source: str, text: str, vocabulary: Vocabulary) -> Grid:
    """The grid under the separator that shows most boxes."""
    check_size(source, text.count("\n"), max(map(text.count, _SEPARATORS)))
    text = re.sub(r'(?i)^"?sep=."?[,;]*$', "", text[:20], count=1, flags=re.M) + text[20:]
    if not text.isascii() and re.search("(?m)^ *[\u2500-\u257f]", text):
        text = text.translate(_FRAME)
    if "|" in text:
        # A frame with no divider inside holds typed lines.
        text = re.sub(r"(?m)^ *\|([^|\n]*)\| *$", r"\1", text)
    lines = [line.strip("\n") for line in islice(lines_of(text[:200_000]), 200)]

    def boxes(rows: Iterable[Sequence[str]], least: int = 2) -> int:
        cells = (cell for row in rows if len(row) >= least for cell in row[:100])
        return sum(vocabulary.box(cell.strip()) is not None for cell in cells)

    found = {s: boxes(line.split(s) for line in lines) for s in _SEPARATORS}
    # Elsewhere than in a header, a space or a colon is only typing.
    for rare in " :":
        headers = (x.split(rare) for x in lines if not re.search(r"\b\d+\b|[,;\t|]", x))
        found[rare] = max((n for n in (boxes([row]) for row in headers) if n > 9), default=0)
    separator = max(found, key=found.__getitem__)
    items = [row for line in lines for row in typed_rows(line.strip(), vocabulary)]
    # "Aces = 1, Twos = 2" are two scores, though each could be a printed label.
    typed = boxes(items) + (len(items) > 2 * len(lines) and boxes(items) >= found[separator])
    columns = [[cell[0] for cell in _aligned_cells(line)] for line in lines]
    aligned = boxes(columns, 2 if any(len(row) > 2 and not boxes([row]) for row in columns) else 3)
    aligned *= aligned >= typed or any(len(row) > 2 and boxes([row]) for row in columns)
    rows: Iterable[Sequence[str]]
    # In this package's own export, a name may look like anything: a box, or typed scores.
    sheet = Sheet(source, is_keyed=bool(_EXPORT.match(text)) and text.count("indings") == 1)
    if sheet.is_keyed and text[0] != "|":
        return _delimited(sheet, text, text[6], vocabulary)
    if found["|"] and _MARKDOWN_RULE.search(text):
        rows = map(_markdown_cells, lines_of(text))
    elif aligned > (found[separator] - (separator == " ")) and aligned:
        rows = _aligned_rows(source, text)
    elif found[separator] >= typed and not (separator == "\t" and _is_tabbed_typing(lines)):
        return _delimited(sheet, text, separator, vocabulary)
    else:
        return grid_of(Sheet(source, is_typed=True), typed_lines(lines_of(text)), vocabulary)
    return grid_of(sheet, enumerate(rows, 1), vocabulary)


def _is_tabbed_typing(lines: list[str]) -> bool:
    """Whether tabs only line up the values of "Aces:" and "Full House:"."""
    tabbed = [line.strip() for line in lines if "\t" in line.strip()]
    return all(re.fullmatch(r"[^\t]+:\s+[^\t]+", line) for line in tabbed)


def grid_of(
    sheet: Sheet, lines: Iterable[tuple[int, Sequence[str]]], vocabulary: Vocabulary
) -> Grid:
    """Numbered lines as a grid, less padding and ruled lines, with typed items split."""
    rows: list[Row] = []
    sheet.numbers = numbers = array("i")
    # Most lines of a long file come again and again.
    known: dict[Row, list[Row]] = {}
    stripped = _Stripped().__getitem__
    for number, line in lines:
        row = tuple(map(stripped, line))
        if len(row) > 1 and (row[1].isalnum() or "".join(row).strip(_RULE)):
            rows.append(row)
            numbers.append(number)
            continue
        if (tidied := known.get(row)) is None:
            tidied = _tidied(row, sheet.is_typed, vocabulary)
            if len(known) < _MOST_REMEMBERED:
                known[row] = tidied
        for row in tidied:
            rows.append(row)
            numbers.append(number)
    return Grid(sheet, rows)


def _tidied(row: Row, is_typed: bool, vocabulary: Vocabulary) -> list[Row]:
    if not (text := "".join(row)).strip(_RULE):
        # A line ruled across a table parts nothing, but one between typed cards does.
        return [] if text and (len(row) > 1 or "+" in text or not is_typed) else [()]
    if len(row) == 1:
        items = typed_rows(text, vocabulary)
        if is_typed or any(vocabulary.box(i[0]) and is_score(i[1]) for i in items if len(i) > 1):
            return items
    return [row]


def _delimited(sheet: Sheet, text: str, separator: str, vocabulary: Vocabulary) -> Grid:
    lines = lines_of(text) if separator != " " else map(str.strip, lines_of(text))
    # Strict, because otherwise an unclosed quote swallows the cards after it without a word.
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return grid_of(sheet, enumerate(rows, 1), vocabulary)
    except csv.Error as error:
        cause = f"cannot be split into cells ({error}); check its quotation marks"
        raise SheetError(
            f"{sheet.source}, row {max(sheet.numbers, default=0) + 1}", cause
        ) from None


def _markdown_cells(line: str) -> list[str]:
    line = re.sub(r"\\([!-/:-@\[-`{-~])", lambda match: f"&#{ord(match[1])};", line.strip())
    cells = (
        c.strip().replace("**", "").replace("`", "") for c in line.removeprefix("|").split("|")
    )
    plain = (cell.strip("*_") if cell[:1] == cell[-1:] else cell for cell in cells)
    return [re.sub(r"&#?\w{1,31};", _entity, cell) for cell in plain]


def _entity(match: re.Match[str]) -> str:
    # html.unescape would also take the "&not" of "&notes;" for an entity.
    is_whole = match[0][1] == "#" or match[0][1:] in html.entities.html5
    return html.unescape(match[0]) if is_whole else match[0]


def _aligned_cells(line: str) -> list[re.Match[str]]:
    is_typed_or_rule = re.search(r":\s|[=…]|\. ?\.", line) or not re.search(r"\w", line)
    return [] if is_typed_or_rule else list(_ALIGNED_CELL.finditer(line))


def _aligned_rows(source: str, text: str) -> Iterator[list[str]]:
    """The rows, each cell in its column. A row that has gaps is placed by where its cells stand."""
    spans: set[tuple[int, int]] = set()
    most = 0
    for cells in map(_aligned_cells, lines_of(text)):
        if len(cells) > 1:
            spans.update(cell.span() for cell in cells)
            most = max(most, len(cells))
    starts, end = [], -1
    for span in sorted(spans):
        if span[0] > end:
            starts.append(span[0])
        end = max(end, span[1])
    for number, line in enumerate(lines_of(text), 1):
        cells = _aligned_cells(line)
        if len(cells) < 2 or len(cells) == most:
            yield [cell[0] for cell in cells] or [line]
            continue
        placed = {bisect_right(starts, cell.start()) - 1: cell[0] for cell in cells}
        if len(starts) != most or len(placed) != len(cells):
            cause = "its cells do not line up with those of the other rows; line them up"
            raise SheetError(f"{source}, row {number}", cause)
        check_size(source, number, number * most)
        yield [placed.get(column, "") for column in range(most)]
