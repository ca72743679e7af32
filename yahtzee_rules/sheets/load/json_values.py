"""JSON, and Python's mappings and lists, as one kind of tree. A value's identity is its path."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from ..errors import MOST_LABELS, check_size, too_many_labels
from ..places import Grid, Row, RowPaths, Sheet, absolute_path, grid_from

# An object is a tuple of its pairs, so that a key given twice is not lost. A number is its text.
Pairs: TypeAlias = tuple[tuple[str, "Node"], ...]
Node: TypeAlias = "str | bool | list[Node] | Pairs | None"
TOP = "$"
_LONGEST_KEY_SHOWN = 40


class Child(NamedTuple):
    """A value in an object or a list, with its key or its position, and its path."""

    key: str
    node: Node
    path: str


class Field(NamedTuple):
    """A value as one cell of a row, with its label and its path."""

    label: str
    cell: str
    path: str


class Record(NamedTuple):
    """An object as a row. Its fields are kept side by side, so that rows can share labels."""

    path: str
    labels: Row
    cells: Row
    paths: Row

    def with_fields(self, fields: list[Field]) -> "Record":
        """The record with these fields before its own."""
        first = record_of(self.path, fields)
        labels = _shared(first.labels + self.labels)
        return Record(self.path, labels, first.cells + self.cells, first.paths + self.paths)

    def taken_paths(self) -> Iterator[str]:
        return (absolute_path(self.path, path) for path in self.paths if path)


def record_of(path: str, fields: list[Field]) -> Record:
    labels, cells, paths = zip(*fields, strict=True) if fields else ((), (), ())
    return Record(path, _shared(labels), cells, _shared(paths))


def flat_record(path: str, labels: Row, cells: Row) -> Record:
    return Record(path, _shared(labels), cells, steps_to(labels))


@lru_cache(maxsize=1024)
def _shared(row: Row) -> Row:
    return row


@lru_cache(maxsize=1024)
def steps_to(keys: Row) -> Row:
    """What each key of an object adds to a path. Keys that would give the same are numbered."""
    seen: Counter[str] = Counter()
    steps = []
    for step in map(step_to, keys):
        seen[step] += 1
        steps.append(step if seen[step] == 1 else f"{step} ({seen[step]})")
    return tuple(steps)


def step_to(key: str) -> str:
    # A long key is cut, because it is repeated for every value below it.
    shown = key[:_LONGEST_KEY_SHOWN]
    return f'."{shown}"' if "." in shown or "[" in shown else f".{shown}"


def is_nested(node: Node) -> bool:
    return isinstance(node, list | tuple)


def is_flat(node: Node) -> bool:
    return not any(is_nested(value) for _, value in pairs_of(node))


def pairs_of(node: Node) -> Pairs:
    """The keys of an object, or the positions of a list, with their values."""
    if isinstance(node, list):
        return tuple((str(at), item) for at, item in enumerate(node))
    return node if isinstance(node, tuple) else ()


def children_of(node: Node, path: str) -> Iterator[Child]:
    if isinstance(node, list):
        yield from (Child(str(at), item, f"{path}[{at}]") for at, item in enumerate(node))
    elif isinstance(node, tuple):
        steps = steps_to(tuple(key for key, _ in node))
        for (key, value), step in zip(node, steps, strict=True):
            yield Child(key, value, path + step)


def text_of(node: Node) -> str:
    """A value as one cell: dice and marks may come as a list, and all else becomes its words."""
    if isinstance(node, str):
        return node.strip()
    if isinstance(node, bool):
        return str(node)
    words: list[str] = []
    waiting: list[object] = [node]
    while waiting:
        item = waiting.pop()
        if isinstance(item, list | tuple):
            waiting += reversed(item)
        elif item:
            words.append("x" if item is True else str(item))
    return " ".join(words)


def table_of(source: str, path: str, records: list[Record], is_keyed: bool) -> Grid:
    """A row for each record, below a header of all their labels."""
    # A label that one record has twice gets two columns.
    columns: dict[tuple[str, int], int] = {}
    positions: dict[Row, dict[int, int]] = {}
    for labels in dict.fromkeys(record.labels for record in records):
        if max(len(labels), len(columns)) > MOST_LABELS:
            raise too_many_labels(source)
        keys = [(label, labels[:at].count(label)) for at, label in enumerate(labels)]
        positions[labels] = {columns.setdefault(k, len(columns)): at for at, k in enumerate(keys)}
    check_size(source, len(records), len(records) * len(columns))
    header = tuple(label for label, _ in columns)
    rows, paths = [header], [RowPaths(records[0].path, _paths_of_header(records, positions))]
    for record in records:
        cells, cell_paths = record.cells, record.paths
        if record.labels != header:
            order = list(map(positions[record.labels].get, range(len(header))))
            cells, cell_paths = _in_order(cells, order), _shared(_in_order(cell_paths, order))
        rows.append(cells)
        paths.append(RowPaths(record.path, cell_paths))
    return grid_from(Sheet(source, form="JSON", path=path, paths=paths, is_keyed=is_keyed), rows)


def _paths_of_header(records: list[Record], positions: dict[Row, dict[int, int]]) -> list[str]:
    """A label's place is that of its first value."""
    paths: dict[int, str] = {}
    for record in {record.labels: record for record in reversed(records)}.values():
        for column, at in positions[record.labels].items():
            paths[column] = absolute_path(record.path, record.paths[at])
    return [paths[column] for column in range(len(paths))]


def _in_order(row: Row, order: list[int | None]) -> Row:
    return tuple(["" if at is None else row[at] for at in order])
