"""A worksheet as a grid, with what its author hid set apart."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ...places import Grid, Remark, Sheet, words_in
from ...vocabulary import Vocabulary
from ..rows import table_grid, typed_grid
from .worksheet import Worksheet, without_empty_end


class _Spans:
    """Runs of rows or of columns. They may overlap, and be a million long."""

    def __init__(self, spans: Iterable[range]) -> None:
        self._merged: list[range] = []
        for span in sorted(spans, key=_start):
            if self._merged and span.start <= self._merged[-1].stop:
                last = self._merged.pop()
                span = range(last.start, max(last.stop, span.stop))
            self._merged.append(span)

    def __contains__(self, number: int) -> bool:
        return self.cover(number, number)

    def cover(self, first: int, last: int) -> bool:
        before = bisect_right(self._merged, first, key=_start)
        return before > 0 and last in self._merged[before - 1]


def _start(span: range) -> int:
    return span.start


class _HiddenRows:
    """The rows that were hidden on purpose. A filter is only a view, so its rows are not."""

    def __init__(self, worksheet: Worksheet) -> None:
        self._hidden = _Spans(worksheet.hidden_rows)
        self._filtered = _Spans(worksheet.filtered_rows)

    def __contains__(self, number: int) -> bool:
        return number in self._hidden and number not in self._filtered

    def hide_gap(self, first: int, last: int) -> bool:
        """A gap that begins in a filter's range would show again without the filter."""
        return first in self and self._hidden.cover(first, last)


def grid_of(source: str, worksheet: Worksheet, vocabulary: Vocabulary) -> Grid:
    sheet = Sheet(
        source,
        worksheet.name,
        form="a worksheet",
        numbers=list(worksheet.rows),
        uncalculated=frozenset(worksheet.uncalculated),
    )
    if worksheet.is_hidden:
        return Grid(sheet, [], hidden=[Remark(sheet.place(), "")], progress=worksheet.progress)
    hidden_rows = _HiddenRows(worksheet)
    shown, hidden = {}, []
    for at, (number, cells) in enumerate(worksheet.rows.items()):
        if number in hidden_rows:
            hidden.append(Remark(sheet.place(at), words_in(cells)))
        else:
            shown[number] = cells
    if worksheet.hidden_columns:
        shown, of_columns = _without_columns(sheet, shown, _Spans(worksheet.hidden_columns))
        hidden += of_columns
    lines = _with_gaps(shown, hidden_rows)
    if any(any(cells[1:]) for cells in shown.values()):
        # The empty cell keeps a row of one cell from being split like a typed line.
        grid = table_grid(sheet, ((number, [*cells, ""]) for number, cells in lines), vocabulary)
    else:
        grid = typed_grid(sheet, ((number, "".join(cells)) for number, cells in lines), vocabulary)
    hidden = [remark for remark in hidden if remark.text.strip()]
    return replace(grid, hidden=hidden, progress=worksheet.progress)


def _without_columns(
    sheet: Sheet, rows: dict[int, list[str]], columns: _Spans
) -> tuple[dict[int, list[str]], list[Remark]]:
    """The rows with these columns left empty, and what each of the columns held."""
    emptied = {}
    held: dict[int, list[str]] = {}
    for number, cells in rows.items():
        kept = list(cells)
        for at, text in enumerate(cells):
            if text and at + 1 in columns:
                held.setdefault(at, []).append(text)
                kept[at] = ""
        emptied[number] = without_empty_end(kept)
    remarks = [
        Remark(sheet.place(None, at, held[at][0]), " ".join(held[at])) for at in sorted(held)
    ]
    return emptied, remarks


def _with_gaps(rows: dict[int, list[str]], hidden: _HiddenRows) -> Iterator[tuple[int, list[str]]]:
    """The rows, with one empty row wherever a person would see a gap between two of them."""
    last = 0
    for number, cells in rows.items():
        if number > last + 1 and not hidden.hide_gap(last + 1, number - 1):
            yield number - 1, []
        yield number, cells
        last = number
