"""A tree as grids. An object that holds numbers is a row, with the details of those around it."""

from array import array
from collections.abc import Iterable, Iterator
from itertools import count, zip_longest
from typing import NamedTuple, TypeAlias

from ...category import BOXES
from ..book import BLANK, Book, Sheet, path_to
from ..cells import is_number
from ..errors import MOST_DEPTH, check_size, too_deep
from ..names import guarded
from ..own_files import REPEATED_IN_A_REPORT, is_report
from ..vocabulary import DETAILS, PARTS, SUMS, WORDS, Kind, Vocabulary, squeezed

# An object is a tuple of its pairs, so that a key given twice is not lost. A number is its text.
Pairs: TypeAlias = tuple[tuple[str, "Node"], ...]
Node: TypeAlias = "str | bool | list[Node] | Pairs | None"
# The path of an object, one of its keys, and the value there.
_Child: TypeAlias = tuple[str, str, Node]
_HANDED_DOWN = DETAILS | PARTS - {"box"} | {"winner"}
_SECTIONS = SUMS | {"player", "box_column", "bonus", "bonus_count"}


class _Context(NamedTuple):
    """What is around an object."""

    path: str
    # The objects and lists that lead to it. Objects with the same shape share a grid.
    shape: str = ""
    # The cells of the keys that lead to it, which may be names or dates.
    keys: tuple[int, ...] = ()
    details: tuple[int, ...] = ()


class _Grid:
    """Rows whose columns are known only at the end."""

    def __init__(self) -> None:
        # The position of each label, and of a second one like it.
        self._columns: dict[tuple[str, int], int] = {}
        self._positions: dict[tuple[str, ...], list[int]] = {}
        self._rows: list[tuple[list[int], array[int]]] = []
        self._parent: str | None = None

    def add(self, labels: tuple[str, ...], cells: list[int], parent: str) -> None:
        if parent != self._parent and self._rows:
            self._rows.append(([], array("i")))
        self._parent = parent
        if labels not in self._positions:
            counts = {label: count() for label in labels}
            columns = [(label, next(counts[label])) for label in labels]
            positions = [self._columns.setdefault(x, len(self._columns)) for x in columns]
            self._positions[labels] = positions
        self._rows.append((self._positions[labels], array("i", cells)))

    def sheet(self, book: Book) -> Sheet:
        width = len(self._columns)
        check_size(book.source, len(self._rows), len(self._rows) * width)
        grid = array("i", [book.add_value(label, "", label) for label, _ in self._columns])
        grid += array("i", [BLANK]) * (len(self._rows) * width)
        for number, (positions, cells) in enumerate(self._rows, 1):
            for at, cell in zip(positions, cells, strict=True):
                grid[number * width + at] = cell
        return Sheet(grid, width)


def flatten(book: Book, roots: Iterable[tuple[str, Node]], vocabulary: Vocabulary) -> None:
    flattener = _Flattener(book, vocabulary)
    for path, node in roots:
        flattener.walk(node, _Context(path), parent="")
    book.sheets += [grid.sheet(book) for grid in flattener.grids.values()]


class _Flattener:
    def __init__(self, book: Book, vocabulary: Vocabulary) -> None:
        self._book = book
        self._vocabulary = vocabulary
        self.grids: dict[str, _Grid] = {}
        self._row_count = 0

    def walk(self, node: Node, context: _Context, parent: str) -> None:
        if len(context.shape) >= MOST_DEPTH:
            raise too_deep(self._book.source)
        if isinstance(node, tuple):
            self._object(_as_meant(node), context, parent)
        elif isinstance(node, list) and any(map(_is_nested, node)):
            for at, item in enumerate(node):
                inside = context._replace(path=f"{context.path}[{at}]", shape=context.shape + "[")
                self.walk(item, inside, context.path)
        else:
            items = enumerate(node) if isinstance(node, list) else [(0, node)]
            cells = [self._cell(item, f"{context.path}[{at}]", "") for at, item in items]
            self._add_row(cells, context, parent)

    def _object(self, pairs: Pairs, context: _Context, parent: str) -> None:
        cells, children = [], []
        for path, key, value in self._flat(pairs, context.path, len(context.shape)):
            if isinstance(value, str) and value.isalnum():
                cells.append(self._book.add_value(value, path, key))
            elif self._is_one_cell(key, value):
                cells.append(self._cell(value, path, key))
            else:
                children.append((path, key, value))
        own, rows_before = cells, self._row_count
        if children:
            self._walk_children(children, context, cells)
        if self._row_count > rows_before:
            own = [cell for cell in cells if self._kind(cell) not in _HANDED_DOWN]
        is_under_a_label = context.keys and self._kind(context.keys[-1]) in DETAILS | PARTS
        if any(map(self._tells_of_scores, reversed(own))) or (own and is_under_a_label):
            self._add_row(cells, context, parent)

    def _tells_of_scores(self, cell: int) -> bool:
        text = self._book.texts[cell]
        return is_number(text) or self._kind(cell) == "box" or bool(self._vocabulary.box(text))

    def _walk_children(self, children: list[_Child], context: _Context, cells: list[int]) -> None:
        handed_down = [cell for cell in cells if self._kind(cell) in _HANDED_DOWN]
        details = (*self._outer_details(context, handed_down), *handed_down)
        for path, key, child in children:
            keys = context.keys
            is_a_label = _is_flat_list(child) or self._vocabulary[key].kind in DETAILS
            if is_a_label or squeezed(key) not in WORDS["container"]:
                keys += (self._book.add_value(key, path, key),)
            self.walk(child, _Context(path_to(path, key), context.shape + "{", keys, details), path)

    def _flat(self, pairs: Pairs, path: str, depth: int) -> Iterator[_Child]:
        """An object's values. Those of a section, such as "upper", count as its own."""
        if depth >= MOST_DEPTH:
            raise too_deep(self._book.source)
        for key, value in pairs:
            if isinstance(value, tuple) and self._is_section(key, value):
                yield from self._flat(value, path_to(path, key), depth + 1)
            else:
                yield path, key, value

    def _is_one_cell(self, key: str, value: Node) -> bool:
        """Dice and the marks of bonuses may come as a list, and settings are not looked into."""
        kind = self._vocabulary[key].kind
        is_a_list = _is_flat_list(value) and kind in ("dice", "yahtzee_bonus", "bonus_count")
        return is_a_list or not _is_nested(value) or kind in ("hint", "ignored")

    def _is_section(self, key: str, pairs: Pairs) -> bool:
        kinds = [self._vocabulary[inner].kind for inner, _ in pairs]
        is_a_part = self._vocabulary[key].kind in _SECTIONS and kinds.count("box") < len(BOXES)
        has_labels = sum(kind in PARTS | DETAILS for kind in kinds) * 2 > len(kinds)
        return has_labels and (is_a_part or squeezed(key) in WORDS["container"])

    def _cell(self, value: Node, path: str, key: str) -> int:
        if isinstance(value, list):
            text = " ".join(map(str, value))
        elif value is None:
            text = "null" if self._vocabulary.box(key) else ""
        else:
            text = str(value)
        if self._vocabulary[key].kind in DETAILS:
            # A name is taken as it is, so it gets the guard that it would have in a table.
            return self._book.add_value(text and guarded(text), path, key)
        return self._book.add_value(text.strip(), path, key)

    def _kind(self, cell: int) -> Kind:
        return self._vocabulary[self._book.keys[cell]].kind

    def _outer_details(self, context: _Context, cells: list[int]) -> list[int]:
        """The details around an object, less those that it has itself."""
        keys = self._book.keys
        own = set(map(keys.__getitem__, cells)) if context.details else ()
        return [cell for cell in context.details if keys[cell] not in own]

    def _add_row(self, cells: list[int], context: _Context, parent: str) -> None:
        labelled = self._outer_details(context, cells) + cells
        labels = ("",) * len(context.keys) + tuple(map(self._book.keys.__getitem__, labelled))
        if context.shape not in self.grids:
            self.grids[context.shape] = _Grid()
        self.grids[context.shape].add(labels, [*context.keys, *labelled], parent)
        self._row_count += 1


def _is_nested(node: Node) -> bool:
    return isinstance(node, list | tuple)


def _is_flat_list(node: Node) -> bool:
    return isinstance(node, list) and not any(map(_is_nested, node))


def _as_meant(pairs: Pairs) -> Pairs:
    """An object less what a report only repeats, and with a split DataFrame put together."""
    lists = {key: value for key, value in pairs if isinstance(value, list)}
    if is_report(lists):
        return tuple(pair for pair in pairs if pair[0] not in REPEATED_IN_A_REPORT)
    if "findings" in lists:
        return tuple((key, None if key == "findings" else value) for key, value in pairs)
    if lists.keys() == {"columns", "index", "data"}:
        rows = zip_longest(["", *lists["index"]], [lists["columns"], *lists["data"]])
        return (("data", [[at, *row] if isinstance(row, list) else row for at, row in rows]),)
    return pairs
