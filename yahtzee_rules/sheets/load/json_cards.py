"""The cards in a tree. An object is a row, which inherits the fields of the objects above it."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from ..._support.grouping import grouped
from ...category import BOXES, YAHTZEE, Category
from ..cells import is_score, is_total
from ..errors import MOST_DEPTH, MOST_LABELS, too_deep, too_many_labels
from ..places import Grid, Row, RowPaths, Sheet, grid_from
from ..vocabulary import DETAILS, PARTS, SURE_BOXES, WORDS, Kind, Vocabulary, squeezed
from ..vocabulary.captions import details_in
from .json_fields import Flattener
from .json_values import (
    TOP,
    Child,
    Field,
    Node,
    Record,
    children_of,
    flat_record,
    is_flat,
    pairs_of,
    record_of,
    step_to,
    table_of,
    text_of,
)

# Beside other players' cards, an object with this many fields is one too, whatever its keys.
_FIELDS_OF_A_CARD = 6
# pandas writes the two levels of an index as "(1, 'Ann')".
_TWO_LEVELS = re.compile(r"\('?([^,]*?)'?, '?(.*?)'?\)")
_OWNER_OF_SCORES = re.compile(r"(?<=[a-z])(?:Scores?|Scorecard|Card|_scores?|_scorecard|_card)$")


class Shape(Enum):
    CARD = auto()  # Boxes are its keys.
    TURN = auto()  # A box is one of its values.
    ARRAYS = auto()  # It is a table, as a list of lists.


class Item(NamedTuple):
    record: Record
    # None if it names no box.
    shape: Shape | None
    # The path of what holds it beside its rivals; "" until it has a player.
    holder: str = ""
    arrays: tuple[Row, ...] = ()
    # Its fields are the whole of the value at its path.
    is_whole: bool = False


class CardFinder:
    def __init__(self, source: str, vocabulary: Vocabulary) -> None:
        self._source, self._vocabulary = source, vocabulary
        self._flattener = Flattener(source, vocabulary)
        self._kinds = self._flattener.kinds_of

    def grids(self, roots: list[Child]) -> tuple[list[Grid], set[str]]:
        """A grid for the cards that stand together, and the paths of the values that they took."""
        is_one_value = len(roots) == 1 and roots[0].path == TOP
        found = self._in(roots[0].node, TOP, 0) if is_one_value else self._in_list(roots, TOP, 0)
        found = self._with_turns_settled([one for one in found if one.shape])
        taken = {path for one in found for path in _paths_taken_by(one)}
        return [self._grid(group) for group in grouped(found, _table_of).values()], taken

    def _with_turns_settled(self, found: list[Item]) -> list[Item]:
        turns = [one for one in found if one.shape is Shape.TURN]
        if not self._are_turns([one.record for one in turns]):
            return [one for one in found if one.shape is not Shape.TURN]
        if len(turns) >= len({one.holder for one in turns}) * len(BOXES):
            return found
        # Turns that are kept round by round are of one table.
        return [one._replace(holder="") if one.shape is Shape.TURN else one for one in found]

    def _are_turns(self, records: list[Record]) -> bool:
        """In a log, Yahtzee is the name of the game or a note, and Chance may be a player."""
        cells = {cell for record in records for cell in record.cells}
        boxes = set(map(self._vocabulary.box, cells)) - {None, YAHTZEE}
        return bool(boxes) and not (boxes == {Category.CHANCE} and any(map(is_total, cells)))

    def _grid(self, group: list[Item]) -> Grid:
        holder, shape = _table_of(group[0])
        if shape is not Shape.ARRAYS:
            records = [one.record for one in group]
            return table_of(self._source, holder, records, is_keyed=shape is Shape.CARD)
        record, arrays = group[0].record, group[0].arrays
        steps = [f"[{at}]" for at in range(max(map(len, arrays), default=0))]
        paths = [RowPaths(path) for path in record.paths]
        paths += [RowPaths(f"{holder}[{at}]", steps) for at in range(len(arrays))]
        sheet = Sheet(self._source, form="JSON", path=holder, paths=paths)
        return grid_from(sheet, [*zip(record.labels, record.cells, strict=True), *arrays])

    def _in(self, node: Node, path: str, depth: int) -> list[Item]:
        """The cards and turns in a value; else one record that holds all its words."""
        if depth > MOST_DEPTH:
            raise too_deep(self._source)
        if isinstance(node, list):
            arrays = self._as_arrays(node, path, depth)
            return arrays or self._in_list(children_of(node, path), path, depth)
        if node and isinstance(node, tuple):
            labels, cells = zip(*node, strict=True)
            if set(map(type, cells)) == {str} and Kind.BOX in self._kinds(labels):
                # The common case, a flat card, is read at twice the speed.
                record = flat_record(path, labels, tuple(map(str.strip, cells)))
                return [Item(record, Shape.CARD, is_whole=True)]
        return self._in_object(node, path, depth)

    def _as_arrays(self, node: list[Node], path: str, depth: int) -> list[Item]:
        if not all(type(row) is list and is_flat(row) for row in node):
            return []
        rows = tuple(tuple(text_of(cell) for _, cell in pairs_of(row)) for row in node)
        if depth == 0 or any(self._vocabulary.box(cell) for row in rows for cell in row):
            return [Item(record_of(path, []), Shape.ARRAYS, arrays=rows, is_whole=True)]
        return []

    def _in_object(self, node: Node, path: str, depth: int) -> list[Item]:
        pairs = node if isinstance(node, tuple) else (("", node),)
        fields, children = self._flattener.flattened(pairs, depth)
        own = self._found(path, fields)
        if not children:
            return [own]
        below = []
        if own.shape is not Shape.CARD:
            below = self._by_column(children, path) or self._in_children(own, children, depth)
        if not below:
            rest = [Field(child.key, text_of(child.node), child.path) for child in children]
            return [self._found(path, fields + rest)]
        if len(fields) > MOST_LABELS:
            raise too_many_labels(self._source)
        are_several_cards = len(below) > 1 and below[0].shape is Shape.CARD
        inherited = []
        for label, cell, at in fields:
            # A total above several cards is that of none of them.
            is_shared = are_several_cards and self._vocabulary[label].kind in PARTS
            inherited.append(Field(f"all {label}" if is_shared else label, cell, path + at))
        return [self._inheriting(one, inherited) for one in below]

    def _in_list(self, items: Iterable[Child], path: str, depth: int) -> list[Item]:
        """The objects of a list stand together, even if some name no box."""
        found = [one for item in items for one in self._in(item.node, item.path, depth + 1)]
        model = next((one for one in found if one.shape), None)
        if model is None or model.shape is Shape.ARRAYS:
            return found
        if model.shape is Shape.TURN:
            key = self._box_key(model.record)
            turns = sum(bool(self._box_key(one.record)) for one in found)
            if key.lower() == "player" and turns < SURE_BOXES:
                # This is a player called Chance.
                return [one._replace(shape=None) for one in found]
            # In {"name": "ones", "score": 2}, the name is no player's.
            found = [_relabelled(one, key, "box") for one in found]
        return [self._held(one, path, one.shape or _shape_beside(one, model)) for one in found]

    def _in_children(self, parent: Item, children: list[Child], depth: int) -> list[Item]:
        path = parent.record.path
        found = [
            (child.key, self._in(child.node, path + child.path, depth + 1)) for child in children
        ]
        holding = [key for key, inside in found if _holds_cards(inside)]
        if not holding:
            return []
        # {"name": "Ann", "board": {...}} has a name already, and needs no key for one.
        is_named = Kind.PLAYER in self._kinds(parent.record.labels) and len(holding) == 1
        are_players = not is_named and squeezed(holding[0]) not in WORDS["container"]
        below = []
        for key, inside in found:
            if _holds_cards(inside):
                is_part = is_named and not inside[0].holder
                name = "" if is_part else _without_scores(key, is_one_of_several=len(holding) > 1)
                below += [self._under(one, name, path) for one in inside]
            elif are_players and _may_be_a_card(inside):
                below.append(self._under(inside[0]._replace(shape=Shape.CARD), key, path))
        return below

    def _by_column(self, children: list[Child], path: str) -> list[Item]:
        """The rows of a table that is kept by column, or as "columns", "index" and "data"."""
        parts = {child.key: child.node for child in children}
        index: dict[str, Node] = {}
        if isinstance(parts.get("columns"), list) and isinstance(parts.get("data"), list):
            rows, index = _split_rows(parts, path), dict(pairs_of(parts.get("index")))
        else:
            rows = _rows_of_columns(children, path)
            if not self._kinds(tuple(rows)).isdisjoint({Kind.BOX, Kind.BOX_COLUMN}):
                return []
        found = [
            self._under(self._found(f"{path}.*{step_to(row)}", fields), _key(index, row), path)
            for row, fields in rows.items()
        ]
        shape = next((one.shape for one in found if one.shape), None)
        return [one._replace(shape=shape, holder=path) for one in found] if shape else []

    def _found(self, path: str, fields: list[Field]) -> Item:
        record = record_of(path, fields)
        return Item(record, self._shape_of(record))

    def _shape_of(self, record: Record) -> Shape | None:
        if Kind.BOX in self._kinds(record.labels):
            return Shape.CARD
        is_turn = self._box_key(record) and any(map(is_score, record.cells))
        return Shape.TURN if is_turn else None

    def _box_key(self, record: Record) -> str:
        """The label of the last value that names a box."""
        pairs = zip(reversed(record.labels), reversed(record.cells), strict=True)
        return next((label for label, cell in pairs if self._vocabulary.box(cell)), "")

    def _under(self, found: Item, key: str, path: str) -> Item:
        """The record with the key that it stands under: a game, a date, a box or a name."""
        if levels := _TWO_LEVELS.fullmatch(key):
            for level in sorted(levels.groups(), key=str.isdigit):
                found = self._under(found, level, path)
            return found
        if self._vocabulary[key].kind in PARTS and not found.shape:
            turn = self._inheriting(found, [Field("box", key, "")])
            return turn._replace(shape=Shape.TURN)
        return self._held(self._inheriting(found, self._key_fields(found, key)), path, found.shape)

    def _key_fields(self, found: Item, key: str) -> list[Field]:
        if key.isdigit():
            if found.holder:
                return [Field("Game", key, "")]
            is_named = Kind.PLAYER in self._kinds(found.record.labels)
            return [] if is_named else [Field("", key, "")]
        details, name = details_in(key, self._vocabulary)
        fields = [Field(kind.name.title(), text, "") for kind, text in details.items()]
        is_container = squeezed(key) in WORDS["container"] and not key.istitle()
        if name and not is_container:
            fields.append(Field("Player", name.strip() if details else key.strip(), ""))
        return fields

    def _inheriting(self, found: Item, fields: list[Field]) -> Item:
        """The record with those of the fields that it does not have itself."""
        labels = found.record.labels
        own_details = self._kinds(labels) & DETAILS
        new = [f for f in fields if f.label not in labels]
        new = [f for f in new if self._vocabulary[f.label].kind not in own_details]
        if found.shape is Shape.ARRAYS:
            new = [f for f in new if self._vocabulary[f.label].kind in DETAILS]
        return found._replace(record=found.record.with_fields(new)) if new else found

    def _held(self, found: Item, path: str, shape: Shape | None) -> Item:
        """The record, held at this path if it has a player and nothing holds it yet."""
        has_player = Kind.PLAYER in self._kinds(found.record.labels)
        holder = found.holder or (path if has_player else "")
        return Item(found.record, shape, holder, found.arrays, found.is_whole)


def _table_of(found: Item) -> tuple[str, Shape | None]:
    return found.record.path if found.shape is Shape.ARRAYS else found.holder, found.shape


def _paths_taken_by(found: Item) -> Iterable[str]:
    record = found.record
    if found.is_whole:
        return [record.path, *(path for path in record.paths if path.startswith(TOP))]
    return record.taken_paths()


def _shape_beside(found: Item, model: Item) -> Shape | None:
    """An object without boxes is like its neighbours, unless it holds several players' totals."""
    has_totals = sum(map(is_total, found.record.cells)) > 1
    return None if has_totals and model.shape is Shape.CARD else model.shape


def _holds_cards(inside: list[Item]) -> bool:
    return any(one.shape for one in inside)


def _may_be_a_card(inside: list[Item]) -> bool:
    return len(inside) == 1 and len(inside[0].record.labels) >= _FIELDS_OF_A_CARD


def _without_scores(key: str, is_one_of_several: bool) -> str:
    """Of "playerScores" and "rivalScores", the names are "player" and "rival"."""
    if is_one_of_several and _OWNER_OF_SCORES.search(key):
        return f"Player: {_OWNER_OF_SCORES.sub('', key)}"
    return key


def _relabelled(found: Item, old: str, new: str) -> Item:
    labels = tuple(new if label == old else label for label in found.record.labels)
    return found._replace(record=found.record._replace(labels=labels))


def _split_rows(parts: dict[str, Node], path: str) -> dict[str, list[Field]]:
    labels = {at: text_of(label) for at, label in pairs_of(parts["columns"])}
    return {
        row.key: [
            Field(labels.get(cell.key, ""), text_of(cell.node), cell.path)
            for cell in children_of(row.node, row.path)
        ]
        for row in children_of(parts["data"], f"{path}.data")
    }


def _rows_of_columns(columns: list[Child], path: str) -> dict[str, list[Field]]:
    lengths = {len(column.node) for column in columns if isinstance(column.node, list)}
    if len(columns) < 2 or len(lengths) > 1 or not all(is_flat(c.node) for c in columns):
        return {}
    rows: dict[str, list[Field]] = {}
    for column in columns:
        for cell in children_of(column.node, path + column.path):
            rows.setdefault(cell.key, []).append(Field(column.key, text_of(cell.node), cell.path))
    return rows


def _key(index: dict[str, Node], row: str) -> str:
    node = index.get(row, row)
    return f"({', '.join(map(text_of, node))})" if isinstance(node, list) else text_of(node)
