"""JSON, JSON Lines and Python's own mappings and lists, as one kind of tree."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from sys import intern
from typing import Any

from ..._support.text import quoted
from ..errors import MOST_BYTES, MOST_DEPTH, SheetError, check_size, too_deep, too_large
from ..places import Grid
from ..vocabulary import Vocabulary
from .json_records import Node, Tree
from .tables import lines_of

_DECODER = json.JSONDecoder(
    object_pairs_hook=lambda pairs: tuple([(intern(key), value) for key, value in pairs]),
    parse_int=intern,
    parse_float=str,
    parse_constant=str,
)


def json_grids(source: str, text: str, vocabulary: Vocabulary) -> Iterator[Grid | SheetError]:
    """The grids of one JSON value, or of one value on each line."""
    check_size(source, text.count("[") + text.count("{"), text.count(","))
    tree = Tree(source, vocabulary)
    try:
        whole = _parse(source, text, 0)
    except SheetError:
        is_lines = re.search(r"(?m)^\{.*\}[ \t]*$", text) and re.match(r"\s*\{.*[^\[:\s] *\n", text)
        if not is_lines:
            raise
    else:
        yield from tree.grids(tree.records(whole))
        return
    errors: list[SheetError] = []

    def values() -> Iterator[tuple[str, Node]]:
        for number, line in enumerate(lines_of(text)):
            try:
                if line.strip():
                    yield f"$line {number + 1}", _parse(source, line.rstrip(), number)
            except SheetError as error:
                errors.append(error)

    yield from tree.grids(tree.items(values(), "$", 0))
    yield from errors


def _parse(source: str, text: str, lines_before: int) -> Node:
    try:
        node: Node = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        place = f"{source}, line {error.lineno + lines_before}, column {error.colno}"
        raise SheetError(place, f"not valid JSON: {error.msg}") from None
    except RecursionError:
        raise too_deep(source) from None
    return node


def _frame_rows(frame: Any) -> list[object]:
    """A DataFrame as mappings, or as a table if its labels are no plain keys."""
    is_numbered = frame.index.names == [None] and frame.index.dtype.kind in "iu"
    if is_numbered and frame.columns.nlevels == 1 and frame.columns.is_unique:
        return (
            list(frame.to_dict("records"))
            if frame.columns.dtype.kind not in "iu"
            else frame.values.tolist()
        )
    return list(csv.reader(frame.to_csv(index=not is_numbered).splitlines(keepends=True)))


def mapping_grids(source: str, data: object, vocabulary: Vocabulary) -> Iterator[Grid]:
    """The grids of Python's own values, such as the rows of a `csv.DictReader`."""
    room = MOST_BYTES

    def convert(value: Any, depth: int) -> Node:
        nonlocal room
        room -= 8
        if depth > MOST_DEPTH:
            raise too_deep(source)
        if room < 0:
            raise too_large(source)
        if isinstance(value, Mapping):
            # DictReader gathers the cells beyond its header under None.
            if any(value.get(None) or ()):
                raise SheetError(source, f"a row has more cells than labels: {quoted(value[None])}")
            room -= 32 + sum(len(str(key)) for key in value)
            return tuple((str(key), convert(item, depth + 1)) for key, item in value.items())
        if isinstance(value, Iterable) and not isinstance(value, str | bytes):
            return [convert(item, depth + 1) for item in value]
        if value is None or isinstance(value, bool):
            return value
        text = quoted(value) if type(value) is int else str(value)
        if not isinstance(value, str):
            # pandas has floats wherever a value is missing, and midnights for days.
            text = text.removesuffix(".0").removesuffix(" 00:00:00")
            if text in ("nan", "NaT", "<NA>"):
                return None
        room -= len(text)
        return text

    if hasattr(data, "itertuples"):
        data = _frame_rows(data)
    if isinstance(data, csv.DictReader):
        # Its rows would lose a label that is given twice, and any title above the header.
        data = chain([data.fieldnames or []], data.reader)
    tree = Tree(source, vocabulary)
    return tree.grids(tree.records(convert(data, 0)))
