"""JSON, JSON Lines and Python's own values as one kind of tree, which is then flattened."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from sys import intern
from typing import Any

from ..._support.text import quoted
from ..book import Book
from ..errors import MOST_BYTES, MOST_DEPTH, SheetError, check_size, too_deep, too_large
from ..vocabulary import Vocabulary
from .cutting import lines_of
from .flattening import Node, flatten
from .frames import is_frame, labelled_rows, load_as_grid
from .saved_games import ONE_GAME_TO_A_SOURCE, cards_of_saved_game, is_saved_game

_DECODER = json.JSONDecoder(
    object_pairs_hook=lambda pairs: tuple([(intern(key), value) for key, value in pairs]),
    parse_int=intern,
    parse_float=str,
    parse_constant=str,
)
_JSON_LINES = re.compile(r"\s*\{.*[^\s{\[:,][ \t]*\n\s*\{")
# What a Python value, and a mapping, are reckoned to weigh beside their text.
_VALUE_BYTES, _MAPPING_BYTES = 8, 32


def load_json(book: Book, text: str, vocabulary: Vocabulary) -> None:
    """One JSON value, or one on each line."""
    check_size(book.source, text.count("[") + text.count("{"), text.count(","))
    if is_saved_game(text):
        load_values(book, cards_of_saved_game(book, text), vocabulary)
    elif _JSON_LINES.match(text):
        flatten(book, _lines(book, text), vocabulary)
    else:
        flatten(book, [("", _parse(book.source, text, 0))], vocabulary)


def _lines(book: Book, text: str) -> Iterator[tuple[str, Node]]:
    for number, line in enumerate(lines_of(text)):
        try:
            if line.strip():
                yield f"line {number + 1}", _parse(book.source, line.rstrip(), number)
        except SheetError as error:
            book.errors.append(error)


def _parse(source: str, text: str, lines_before: int) -> Node:
    try:
        node: Node = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        place = f"{source}, line {error.lineno + lines_before}, column {error.colno}"
        raise SheetError(place, f"not valid JSON: {error.msg}") from None
    except RecursionError:
        raise too_deep(source) from None
    return node


def load_values(book: Book, data: Any, vocabulary: Vocabulary) -> None:
    """Python's own values, such as a DataFrame or the rows of a `csv.DictReader`."""
    if isinstance(data, Mapping) and is_saved_game(data):
        data = cards_of_saved_game(book, data)
    if isinstance(data, csv.DictReader):
        # Its rows would lose a label that is given twice, and any title above the header.
        data = chain([data.fieldnames or []], data.reader)
    rows = labelled_rows(data) if is_frame(data) else [("", data)]
    if rows is None:
        load_as_grid(book, data)
        return
    converter = _Converter(book.source)
    flatten(book, [(path, converter.node(row, 0)) for path, row in rows], vocabulary)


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
