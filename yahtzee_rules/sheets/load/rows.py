"""Numbered lines as a grid, without padding and ruled lines, and with typed items split."""

import re
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice

from ..cells import is_score
from ..places import Grid, Row, Sheet, grid_from
from ..vocabulary import SURE_BOXES, Vocabulary
from .side_by_side import NumberedRow, with_scores_spread
from .typed import typed_rows
from .typed_totals import rows_of_a_game, rows_of_totals

_RULE = "-=_*+:|~–— "
# Most lines of a long file come again and again, so their rows are remembered.
_MOST_REMEMBERED = 20_000
_SAMPLE_LINES = 200


class _Stripped(dict[str, str]):
    """Each text without its padding, as one string for all the cells that hold it."""

    def __missing__(self, text: str) -> str:
        return self.setdefault(text, text.strip())


def lines_of(text: str) -> Iterator[str]:
    """The lines, one at a time; `io.StringIO` would hold a copy at four times the size."""
    return map(re.Match.group, re.finditer(r".*\n|.+", text))


def table_grid(
    sheet: Sheet, lines: Iterable[tuple[int, Sequence[str]]], vocabulary: Vocabulary
) -> Grid:
    return _grid_of(sheet, _table_rows(lines, vocabulary))


def _table_rows(
    lines: Iterable[tuple[int, Sequence[str]]], vocabulary: Vocabulary
) -> Iterator[NumberedRow]:
    stripped = _Stripped().__getitem__
    for number, line in lines:
        row = tuple(map(stripped, line))
        text = "".join(row)
        if not text:
            yield number, ()
        elif not text.strip(_RULE):
            # A line that is ruled across a table parts nothing.
            continue
        elif len(row) == 1 and _has_scored_box(items := typed_rows(text, vocabulary), vocabulary):
            yield from ((number, item) for item in items)
        else:
            yield number, row


def _has_scored_box(items: list[Row], vocabulary: Vocabulary) -> bool:
    return any(len(item) > 1 and vocabulary.box(item[0]) and is_score(item[1]) for item in items)


def typed_grid(sheet: Sheet, lines: Iterable[tuple[int, str]], vocabulary: Vocabulary) -> Grid:
    rest = iter(lines)
    sample = list(islice(rest, _SAMPLE_LINES))
    items = [item for _, line in sample for item in typed_rows(line.strip(), vocabulary)]
    boxes = sum(len(item) > 1 and vocabulary.box(item[0]) is not None for item in items)

    @lru_cache(maxsize=_MOST_REMEMBERED)
    def rows_of(line: str) -> list[Row]:
        return _rows_of_line(line.strip(), vocabulary, is_among_cards=boxes >= SURE_BOXES)

    rows = with_scores_spread(_typed_rows(chain(sample, rest), rows_of), vocabulary)
    return _grid_of(replace(sheet, is_typed=True), rows)


def _typed_rows(
    lines: Iterable[tuple[int, str]], rows_of: Callable[[str], list[Row]]
) -> Iterator[NumberedRow]:
    is_indented = False
    for number, line in lines:
        is_list_item = "- " in line and line.lstrip().startswith("- ")
        if is_list_item and is_indented:
            # As in YAML, the next item of a list begins a card.
            yield number, ()
        is_indented = line.startswith(" ") and not is_list_item
        for row in rows_of(line):
            yield number, row


def _rows_of_line(line: str, vocabulary: Vocabulary, is_among_cards: bool) -> list[Row]:
    if not line.strip(_RULE):
        # A ruled line parts two cards, unless it is the edge of a frame.
        return [] if "+" in line else [()]
    if is_among_cards:
        return rows_of_a_game(line, vocabulary) or typed_rows(line, vocabulary)
    items = typed_rows(line, vocabulary)
    return rows_of_totals(line, items, vocabulary) or items


def _grid_of(sheet: Sheet, numbered_rows: Iterable[NumberedRow]) -> Grid:
    rows: list[Row] = []
    numbers = array("i")
    for number, row in numbered_rows:
        rows.append(row)
        numbers.append(number)
    return grid_from(replace(sheet, numbers=numbers), rows)
