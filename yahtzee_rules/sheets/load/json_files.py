"""JSON, JSON Lines and Python's own values as grids.

Cards are taken from the tree first, and then totals. What neither took is found by subtraction.
"""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from sys import intern
from typing import Any

from ..._support.text import quoted
from ..errors import MOST_BYTES, MOST_DEPTH, SheetError, check_size, too_deep, too_large
from ..exports import REPORT_CARDS, REPORT_KEYS, is_report
from ..places import Grid, Remark, Sheet, json_place
from ..vocabulary import Vocabulary
from .json_cards import CardFinder
from .json_totals import totals_grids
from .json_values import TOP, Child, Node, children_of, is_nested, pairs_of, text_of
from .rows import lines_of
from .saved_games import ONE_GAME_TO_A_SOURCE, is_saved_game, saved_game_grid
from .tables import delimited_rows

_DECODER = json.JSONDecoder(
    object_pairs_hook=lambda pairs: tuple([(intern(key), value) for key, value in pairs]),
    parse_int=intern,
    parse_float=str,
    parse_constant=str,
)
# What a Python value, and a mapping, are reckoned to weigh beside their text.
_VALUE_BYTES, _MAPPING_BYTES = 8, 32


def json_grids(source: str, text: str, vocabulary: Vocabulary) -> Iterator[Grid | SheetError]:
    """The grids of one JSON value, or of one value on each line."""
    check_size(source, text.count("[") + text.count("{"), text.count(","))
    try:
        whole = _parse(source, text, 0)
    except SheetError:
        if not _is_json_lines(text):
            raise
    else:
        yield from _grids(source, _roots(whole), vocabulary)
        return
    lines, errors = [], []
    for number, line in enumerate(lines_of(text)):
        try:
            if line.strip():
                node = _parse(source, line.rstrip(), number)
                lines.append(Child("", node, f"{TOP}line {number + 1}"))
        except SheetError as error:
            errors.append(error)
    yield from _grids(source, lines, vocabulary)
    yield from errors


def _is_json_lines(text: str) -> bool:
    has_whole_object = re.search(r"(?m)^\{.*\}[ \t]*$", text)
    first_line = text.lstrip().partition("\n")[0].rstrip()
    opens_a_longer_value = first_line.endswith(("{", "[", ":"))
    return bool(has_whole_object) and first_line.startswith("{") and not opens_a_longer_value


def _parse(source: str, text: str, lines_before: int) -> Node:
    try:
        node: Node = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        place = f"{source}, line {error.lineno + lines_before}, column {error.colno}"
        raise SheetError(place, f"not valid JSON: {error.msg}") from None
    except RecursionError:
        raise too_deep(source) from None
    return node


def _roots(whole: Node) -> list[Child]:
    """The values to read: the whole tree, or the cards of a report and what was added to it."""
    parts = dict(whole) if isinstance(whole, tuple) else {}
    cards = list(children_of(parts.get(REPORT_CARDS), f"{TOP}.{REPORT_CARDS}"))
    if cards and is_report(parts, dict(pairs_of(cards[0].node))):
        return cards + [c for c in children_of(whole, TOP) if c.key not in REPORT_KEYS]
    return [Child("", whole, TOP)]


def _grids(source: str, roots: list[Child], vocabulary: Vocabulary) -> Iterator[Grid]:
    # What someone added to a report is no card of it.
    items = [root for root in roots if not root.key or root.key.isdigit()]
    grids, taken = CardFinder(source, vocabulary).grids(items)
    yield from grids
    rest = [root for root in roots if root.path not in taken]
    grids, taken_as_totals = totals_grids(source, rest, taken, vocabulary)
    yield from grids
    loose = [
        Remark(json_place(source, child.path), f"{child.key} {text_of(child.node)}".strip())
        for child in _untaken(rest, taken | taken_as_totals)
    ]
    yield Grid(Sheet(source, form="JSON"), [], loose=loose)


def _untaken(children: Iterable[Child], taken: set[str]) -> list[Child]:
    """The largest values with content of which no part was taken."""
    found = []
    for child in children:
        if child.path in taken:
            continue
        if is_nested(child.node) and _holds_a_taken_value(child, taken):
            found += _untaken(children_of(child.node, child.path), taken)
        elif text_of(child.node):
            found.append(child)
    return found


def _holds_a_taken_value(parent: Child, taken: set[str]) -> bool:
    waiting = [parent]
    while waiting:
        child = waiting.pop()
        if child.path in taken:
            return True
        waiting += children_of(child.node, child.path)
    return False


def mapping_grids(source: str, data: object, vocabulary: Vocabulary) -> Iterator[Grid]:
    """The grids of Python's own values, such as the rows of a `csv.DictReader`."""
    if isinstance(data, Mapping) and is_saved_game(data):
        return iter([saved_game_grid(source, data)])
    if hasattr(data, "itertuples"):
        data = _frame_rows(source, data)
    if isinstance(data, csv.DictReader):
        # Its rows would lose a label that is given twice, and any title above the header.
        data = chain([data.fieldnames or []], data.reader)
    return _grids(source, _roots(_Converter(source).node(data, 0)), vocabulary)


def _frame_rows(source: str, frame: Any) -> list[object]:
    """A DataFrame as mappings, or as a table if its labels are no plain keys."""
    has_numbered_rows = frame.index.names == [None] and frame.index.dtype.kind in "iu"
    if not (has_numbered_rows and frame.columns.nlevels == 1 and frame.columns.is_unique):
        # With these line ends, a name that holds either character is quoted.
        text = frame.to_csv(index=not has_numbered_rows, lineterminator="\r\n")
        return list(delimited_rows(source, text, ","))
    has_numbered_columns = frame.columns.dtype.kind in "iu"
    return list(frame.values.tolist() if has_numbered_columns else frame.to_dict("records"))


class _Converter:
    """Makes a tree of Python's values, and stops at the limits, as they may have no end."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._room = MOST_BYTES

    def node(self, value: Any, depth: int) -> Node:
        self._room -= _VALUE_BYTES
        if depth > MOST_DEPTH:
            raise too_deep(self._source)
        if self._room < 0:
            raise too_large(self._source)
        if isinstance(value, Mapping):
            return self._object(value, depth)
        if isinstance(value, Iterable) and not isinstance(value, str | bytes):
            return [self.node(item, depth + 1) for item in value]
        if value is None or isinstance(value, bool):
            return value
        text = value if isinstance(value, str) else _text_of_value(value)
        self._room -= len(text or "")
        return text

    def _object(self, mapping: Mapping[Any, Any], depth: int) -> Node:
        if is_saved_game(mapping):
            raise SheetError(self._source, ONE_GAME_TO_A_SOURCE)
        # DictReader gathers the cells beyond its header under None.
        if any(mapping.get(None) or ()):
            cause = f"a row has more cells than labels: {quoted(mapping[None])}"
            raise SheetError(self._source, cause)
        self._room -= _MAPPING_BYTES + sum(len(str(key)) for key in mapping)
        return tuple((str(key), self.node(item, depth + 1)) for key, item in mapping.items())


def _text_of_value(value: object) -> str | None:
    text = quoted(value) if type(value) is int else str(value)
    # pandas has floats wherever a value is missing, and midnights for days.
    text = text.removesuffix(".0").removesuffix(" 00:00:00")
    return None if text in ("nan", "NaT", "<NA>") else text
