"""JSON, JSON Lines and Python mappings: objects that name boxes are cards, wherever they are."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from sys import intern
from typing import Any, TypeAlias

from ..text import quoted
from .cells import with_dice
from .errors import MOST_BYTES, MOST_DEPTH, MOST_LABELS, SheetError, check_size, too_large
from .grid import Origin, Record, lines_of, tidy_rows
from .labels import (
    BONUSES,
    DETAILS,
    Kind,
    box_of,
    classify,
    game_number,
    is_date,
    misspelt_box,
    squeezed,
)
from .layouts import find_records
from .names import guarded

# An object is a tuple of its pairs, so that a key given twice is not lost; a scalar is its text.
Pairs: TypeAlias = tuple[tuple[str, "Node"], ...]
Node: TypeAlias = "str | bool | list[Node] | Pairs | None"
Details: TypeAlias = Mapping[Kind, str]

_DECODER = json.JSONDecoder(
    object_pairs_hook=lambda pairs: tuple([(intern(key), value) for key, value in pairs]),
    parse_int=intern,
    parse_float=str,
    parse_constant=str,
)
_JSON_LINE = re.compile(r"(?m)^\{.*\}[ \t]*$")
_PARTS_OF_A_CARD = re.compile(
    "scores?|points|boxes|(?:score)?(?:card|sheet)|categories|totals|player|sections"
    "|(?:upper|lower)(?:section|scores)?"
)
_WRAPPERS = re.compile("players|games|(?:score)?cards|results|data|rows|records|entries|items")


def looks_like_json(text: str) -> bool:
    return bool(re.match(r'\s*(?://.*\n\s*)?(?:\{|\[\s*[\[\]{"\d])', text))


def json_records(source: str, text: str) -> Iterator[Record | SheetError]:
    """The cards of one JSON value, or of one value on each line."""
    check_size(source, text.count("[") + text.count("{"), text.count(","))
    try:
        whole = _parse(source, text, 0)
    except SheetError:
        if not _JSON_LINE.search(text) or not re.match(r"\s*\{.*[^\[:\s] *\n", text):
            raise
    else:
        yield from _walk(source, whole, "", {}, "", 0)
        return
    lines: list[tuple[str, Node]] = []
    for number, line in enumerate(lines_of(text), 1):
        try:
            if line.strip():
                lines.append((f"line {number}", _parse(source, line.rstrip(), number - 1)))
        except SheetError as error:
            yield error
    yield from _walk_items(source, lines, "", {}, 0)


def _parse(source: str, text: str, lines_before: int) -> Node:
    try:
        node: Node = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        place = f"{source}, line {error.lineno + lines_before}, column {error.colno}"
        raise SheetError(place, f"not valid JSON: {error.msg}") from None
    except RecursionError:
        raise _too_deep(source) from None
    return node


def _too_deep(source: str) -> SheetError:
    return SheetError(source, f"nested too deeply: the limit is {MOST_DEPTH} levels")


def mapping_records(source: str, data: object) -> Iterator[Record | SheetError]:
    """The cards in Python's own mappings and lists, such as the rows of a `csv.DictReader`."""
    room = MOST_BYTES

    def convert(value: Any, depth: int) -> Node:
        nonlocal room
        room -= 8
        if depth > MOST_DEPTH:
            raise _too_deep(source)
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
        text = None if value is None else quoted(value) if type(value) is int else str(value)
        room -= len(text or "")
        return text

    if isinstance(data, csv.DictReader):
        # Its rows would lose a label that is given twice, and any title above the header.
        data = chain([data.fieldnames or []], data.reader)
    yield from _walk(source, convert(data, 0), "", {}, "", 0)


def _text(node: Node) -> str:
    """A value as one cell. Whatever is no cell becomes words that the interpreter will refuse."""
    if isinstance(node, str):
        return node.strip()
    if isinstance(node, tuple):
        parts = {classify(key).kind: item for key, item in node}
        if Kind.SCORE in parts and len(parts) == len(node):
            return _score_and_dice(parts)
        return "an object"
    return "a list" if isinstance(node, list) else "" if node is None else str(node)


def _series(node: Node) -> str:
    """Dice or bonus marks as one cell; they may come as a list."""
    if not isinstance(node, list):
        return _text(node)
    return " ".join("x" if item is True else _text(item) for item in node if item)


def _score_and_dice(parts: Mapping[Kind, Node]) -> str:
    score, dice = parts[Kind.SCORE], parts.get(Kind.DICE)
    faces = dice if isinstance(dice, list) else [dice]
    # Objects inside a cell are not followed, since nothing here counts their depth.
    if any(isinstance(part, tuple) for part in (score, *faces)):
        return "an object"
    return with_dice(_text(score), _series(dice))


def _box_and_score(node: Node) -> tuple[str, str] | None:
    """The box and cell of an object such as {"category": "fours", "score": 12}."""
    parts = {classify(key).kind: value for key, value in node} if isinstance(node, tuple) else {}
    name = parts.get(Kind.BOX_COLUMN)
    if isinstance(name, str) and Kind.SCORE in parts and parts.keys().isdisjoint(DETAILS):
        return name, _score_and_dice(parts)
    return None


def _flatten(source: str, node: Pairs, section: str, depth: int) -> Iterator[tuple[str, Node]]:
    """An object's pairs, with those of parts such as "scores" or "upper" in their place."""
    if depth > MOST_DEPTH:
        raise _too_deep(source)
    for key, value in node:
        kind = classify(key).kind
        if not isinstance(value, list | tuple):
            is_of_section = section and kind in (Kind.BONUS, Kind.TOTAL, Kind.SUBTOTAL)
            yield f"{section} {key}" if is_of_section else key, value
        elif isinstance(value, tuple) and _PARTS_OF_A_CARD.fullmatch(name := squeezed(key)):
            part = name[:5] if name.startswith(("upper", "lower")) else ""
            yield from _flatten(source, value, part, depth + 1)
        elif isinstance(value, list) and value and all(map(_box_and_score, value)):
            yield from filter(None, map(_box_and_score, value))
        elif isinstance(value, tuple) and kind is Kind.DICE:
            yield from ((f"{box} dice", _series(dice)) for box, dice in value)
        elif kind is Kind.BOX and not _holds_boxes(value, depth):
            yield key, _text(value)
        else:
            yield key, _series(value) if kind in (Kind.DICE, *BONUSES) else value


def _holds_boxes(node: Node, depth: int) -> bool:
    """True of a player who happens to be called Chance."""
    if not isinstance(node, tuple) or depth > MOST_DEPTH:
        return False
    return any(box_of(key) or _holds_boxes(value, depth + 1) for key, value in node)


def _walk(
    source: str, node: Node, path: str, details: Details, table: str, depth: int
) -> Iterator[Record | SheetError]:
    if depth > MOST_DEPTH:
        raise _too_deep(source)
    if isinstance(node, list):
        items = [
            (f"{path}[{index}]", item)
            for index, item in enumerate(node)
            if isinstance(item, list | tuple)
        ]
        yield from _walk_items(source, items, path, details, depth)
    if not isinstance(node, tuple):
        return
    labels, cells, children = [], [], []
    for key, value in _flatten(source, node, "", depth):
        if isinstance(value, list | tuple):
            children.append((key, value))
        else:
            labels.append(key)
            cells.append(_text(value))
    details = dict(details)
    for index, label in enumerate(labels):
        if (kind := classify(label).kind) in DETAILS and cells[index]:
            # In JSON a name is already plain text, so it is guarded for the interpreter to undo.
            details[kind] = cells[index] = guarded(cells[index])
    if any(map(box_of, labels)):
        origin = Origin(source, f"at {path or 'the top'}", tuple(labels))
        yield Record(origin, cells, details, table)
    named = [
        (f"{path}.{key[:40]}".lstrip("."), child, _named(key, details)) for key, child in children
    ]
    yield from _walk_siblings(source, named, path, depth)


def _named(key: str, details: Details) -> Details:
    """The details of what stands under a key, which may be a game, a date or a player's name."""
    if _WRAPPERS.fullmatch(squeezed(key)) or _PARTS_OF_A_CARD.fullmatch(squeezed(key)):
        return details
    if number := game_number(key) or key.isdigit() * key:
        return {**details, Kind.GAME: number}
    return {**details, Kind.DATE if is_date(key) else Kind.PLAYER: guarded(key.strip())}


def _walk_items(
    source: str, items: Sequence[tuple[str, Node]], path: str, details: Details, depth: int
) -> Iterator[Record | SheetError]:
    """A list's cards: those of its items, or those of the table that its items are rows of."""
    lines = _as_table(source, [item for _, item in items])
    if lines is None:
        named = [(item_path, item, details) for item_path, item in items]
        yield from _walk_siblings(source, named, path, depth)
        return
    for record in find_records(source, tidy_rows(source, lines)):
        if isinstance(record, Record):
            record = record._replace(
                details={**details, **record.details}, table=path + record.table
            )
        yield record


def _as_table(source: str, items: list[Node]) -> list[list[str]] | None:
    """The items as rows, if they are flat and name their boxes in values rather than in keys."""
    rows = [item for item in items if isinstance(item, list)]
    if len(rows) == len(items):
        is_flat = not any(isinstance(cell, list | tuple) for row in rows for cell in row)
        return [list(map(_text, row)) for row in rows] if is_flat else None
    objects = [item for item in items if isinstance(item, tuple)]
    if len(objects) < len(items) or any(box_of(key) for item in objects for key, _ in item):
        return None
    keys = list(dict.fromkeys(key for item in objects for key, _ in item))
    values = [value for item in objects for _, value in item]
    boxes = {box_of(value) for value in values if isinstance(value, str)} - {None}
    has_box_column = any(classify(key).kind is Kind.BOX_COLUMN for key in keys)
    if len(boxes) < (1 if has_box_column else 3) or len(keys) > MOST_LABELS:
        return None
    if any(isinstance(value, tuple) for value in values):
        return None
    if any(len(dict(item)) < len(item) for item in objects):
        raise SheetError(source, "a row gives one key twice; remove one")
    return [keys, *([_series(row.get(key)) for key in keys] for row in map(dict, objects))]


def _walk_siblings(
    source: str, siblings: Iterable[tuple[str, Node, Details]], table: str, depth: int
) -> Iterator[Record | SheetError]:
    """The siblings' cards, and an error for one that looks like a card but names no box."""
    found_any, boxless = False, []
    for path, node, details in siblings:
        found = False
        for record in _walk(source, node, path, details, table, depth + 1):
            found = found_any = True
            yield record
        if not found and isinstance(node, tuple):
            boxless.append((path, node))
    for path, node in boxless if found_any else ():
        unknown = [key for key, _ in node if classify(key).kind is Kind.UNKNOWN]
        if any(map(misspelt_box, unknown)) or (unknown and path.endswith("]")):
            yield SheetError(f"{source}, at {path}", f"no box among its keys {quoted(unknown)}")
