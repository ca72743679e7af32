"""Bytes to text, and text to rows: CSV with any usual separator, Markdown and typed lines."""

import codecs
import csv
import html
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from .aligned_format import aligned_cells, aligned_rows
from .errors import SheetError, check_size
from .grid import Row, lines_of, tidy_rows
from .labels import box_of
from .typed_lines import split_items

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_SEPARATORS = ",;\t|"
_SAMPLE_ROWS = 500
_MARKDOWN_RULE = re.compile(r"(?m)^(?=[^\n]*\|)(?=[^\n]*-)[ \t|:+-]+$")


def decode(source: str, data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252."""
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    start = data[:400]
    if not encodings and start.count(0) > len(start) / 4:
        # UTF-16 without a mark: every Latin letter and digit has a zero byte on the same side.
        encodings = ["utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise SheetError(source, "not text in UTF-8, UTF-16 or Windows-1252; save it as CSV or xlsx")


def text_rows(source: str, text: str) -> list[Row]:
    """The rows of a table or of typed lines. The separator is the one that shows most boxes."""
    check_size(source, text.count("\n"), max(map(text.count, _SEPARATORS)))
    if _MARKDOWN_RULE.search(text):
        return _markdown_rows(source, text)
    samples = {separator: _sample(text, separator) for separator in _SEPARATORS}
    found = {separator: _count_boxes(rows) for separator, rows in samples.items()}
    separator = max(found, key=found.__getitem__)
    # A space or a colon separates cells only where it splits a header; elsewhere it is typing.
    for rare in " :":
        rows = (row for row in _sample(text, rare) if all(map(_could_be_label, row)))
        if max((_count_boxes([row]) for row in rows), default=0) > max(found[separator], 9):
            return tidy_rows(source, _delimited(source, text, rare))
    lines = [line for (line,) in _sample(text, "\n")]
    typed = _count_boxes(row.cells for row in _typed_rows(source, "\n".join(lines)))
    aligned = _count_boxes(row for row in map(aligned_cells, lines) if len(row) > 2)
    if found[separator] >= max(typed, aligned):
        return tidy_rows(source, _delimited(source, text, separator))
    if aligned:
        return tidy_rows(source, aligned_rows(source, text))
    return _typed_rows(source, text)


def _typed_rows(source: str, text: str) -> list[Row]:
    """A row for each line, or for each item of a line such as "aces=3, twos=6"."""
    rows = []
    for row in tidy_rows(source, ([line] for line in lines_of(text))):
        items = split_items(": ".join(row.cells)) if re.search("[,;]", row.cells[-1]) else []
        rows.append(row._replace(cells=items[0]) if items else row)
        rows += [row._replace(cells=item, after_gap=False) for item in items[1:]]
    return rows


def _could_be_label(cell: str) -> bool:
    return bool(re.fullmatch(r"\d?[^\W\d][\w .-]*", cell))


def _sample(text: str, separator: str) -> list[list[str]]:
    lines = islice(lines_of(text[:200_000]), _SAMPLE_ROWS)
    return [line.replace('"', "").rstrip("\n").split(separator) for line in lines]


def _count_boxes(rows: Iterable[Sequence[str]]) -> int:
    return sum(box_of(cell) is not None for row in rows if len(row) > 1 for cell in row[:100])


def _delimited(source: str, text: str, separator: str) -> Iterator[list[str]]:
    # Strict, because otherwise an unclosed quote swallows the cards after it without a word.
    reader = csv.reader(
        lines_of(text), delimiter=separator, skipinitialspace=separator != " ", strict=True
    )
    done = 0
    try:
        for row in reader:
            yield row
            done += 1
    except csv.Error as error:
        cause = f"cannot be split into cells ({error}); check its quotation marks"
        raise SheetError(f"{source}, row {done + 1}", cause) from None


def _markdown_rows(source: str, text: str) -> list[Row]:
    rows = tidy_rows(source, map(_markdown_cells, lines_of(text)))
    rules = {n for n, line in enumerate(lines_of(text), 1) if _MARKDOWN_RULE.match(line)}
    # The rule under a header is no gap, and a header always ends the table before it.
    return [
        row._replace(
            starts_table=row.number + 1 in rules and row.after_gap,
            after_gap=row.after_gap and row.number - 1 not in rules,
        )
        for row in rows
    ]


def _markdown_cells(line: str) -> list[str]:
    line = re.sub(r"\\([!-/:-@\[-`{-~])", lambda match: f"&#{ord(match[1])};", line.strip())
    cells = line.removeprefix("|").split("|")
    return [html.unescape(_without_emphasis(cell.strip())) for cell in cells]


def _without_emphasis(cell: str) -> str:
    cell = cell.replace("**", "").replace("`", "")
    return cell.strip("*_") if cell[:1] == cell[-1:] else cell
