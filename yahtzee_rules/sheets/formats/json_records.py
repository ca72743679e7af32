"""A tree as grids: an object is a row, which inherits its parents' fields."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple, TypeAlias

from ...category import BOXES
from ..cells import is_score, with_dice
from ..errors import MOST_DEPTH, MOST_LABELS, check_size, too_deep, too_large
from ..places import Grid, Row, Sheet
from ..vocabulary import BONUSES, DETAILS, PARTS, WORDS, Kind, Vocabulary, squeezed
from ..vocabulary.captions import details_in

# An object is a tuple of its pairs, so that a key given twice is not lost; a number is its text.
Pairs: TypeAlias = tuple[tuple[str, "Node"], ...]
Node: TypeAlias = "str | bool | list[Node] | Pairs | None"
# A label, its cell or the value under it, and its path.
Field: TypeAlias = tuple[str, str, str]
Child: TypeAlias = tuple[str, Node, str]
_USED = ("used", "isused", "filled", "isfilled", "scored", "isscored", "played", "taken", "locked")


class Record(NamedTuple):
    path: str
    labels: Row
    cells: Row
    paths: Row
    # "card" has boxes for keys, "turn" a box for a value, "grid" is arrays, and "" names no box.
    shape: str
    # The path of what holds it beside its rivals; "" until it has a player.
    holder: str = ""
    rows: tuple[Row, ...] = ()


def _pairs(node: Node) -> Pairs:
    """The keys of an object, or the positions of a list, with their values."""
    numbered = ((str(at), item) for at, item in enumerate(node if isinstance(node, list) else ()))
    return node if isinstance(node, tuple) else tuple(numbered)


def _is_flat(node: Node) -> bool:
    return not any(isinstance(value, list | tuple) for _, value in _pairs(node))


def _text(node: Node) -> str:
    """A value as one cell: dice and marks may come as a list, and all else becomes its words."""
    if isinstance(node, str):
        return node.strip()
    words: list[str] = []
    waiting: list[object] = [node]
    while waiting:
        if isinstance(item := waiting.pop(), list | tuple):
            waiting += reversed(item)
        elif item or (item is False and item is node):
            words.append("x" if item is True and item is not node else str(item))
    return " ".join(words)


def _key(node: Node) -> str:
    return f"({', '.join(map(_text, node))})" if isinstance(node, list) else _text(node)


class Tree:
    def __init__(self, source: str, vocabulary: Vocabulary) -> None:
        self._source, self._vocabulary = source, vocabulary
        self._unused: list[Record] = []
        self._shared = cache(lambda row: row)
        self._steps = cache(lambda labels: tuple(f".{label[:40]}" for label in labels))
        self._kinds = cache(lambda labels: {vocabulary[label].kind for label in labels})

    def grids(self, records: list[Record]) -> Iterator[Grid]:
        """A grid for the records that stand together, with their labels for a header."""
        groups: dict[tuple[str, str], list[Record]] = {}
        # The rest of this package's own export only repeats its cards.
        exported = [r for r in records if r.shape == "card" and "findings" in r.labels]
        # Turns that are kept round by round are of one table.
        turns = [record.holder for record in records if record.shape == "turn"]
        if len(turns) < len(set(turns)) * len(BOXES):
            records = [r._replace(holder="") if r.shape == "turn" else r for r in records]
        for record in exported or records + self._unused:
            is_alone = record.shape in ("", "grid")
            groups.setdefault(
                (record.path if is_alone else record.holder, record.shape), []
            ).append(record)
        for (holder, shape), group in groups.items():
            sheet = Sheet(self._source, path=holder, is_keyed=shape == "card")
            first = group[0]
            if shape in ("", "grid"):
                pairs = list(zip(first.labels, first.cells, strict=True))
                above = [p for p in pairs if not shape or self._vocabulary[p[0]].kind in DETAILS]
                steps = [f"[{at}]" for at in range(max(map(len, first.rows), default=0))]
                below = [(f"{holder}[{at}]", steps) for at in range(len(first.rows))]
                sheet.paths = [*[(holder, ())] * len(above), *below]
                yield Grid(sheet, [*above, *first.rows])
            else:
                yield self._table(sheet, group)

    def _table(self, sheet: Sheet, group: list[Record]) -> Grid:
        columns: dict[tuple[str, int], int] = {}
        sources = {}
        for labels in dict.fromkeys(record.labels for record in group):
            keys = ((label, labels[:at].count(label)) for at, label in enumerate(labels[:999]))
            sources[labels] = {columns.setdefault(k, len(columns)): n for n, k in enumerate(keys)}
            if len(columns) > MOST_LABELS:
                raise too_large(self._source, f"{MOST_LABELS} labels to a card")
        check_size(self._source, len(group), len(group) * len(columns))
        header = tuple(label for label, _ in columns)
        rows, paths = [header], [(group[0].path, self._steps(header))]
        for path, labels, cells, below, *_ in group:
            if labels != header:
                order = list(map(sources[labels].get, range(len(header))))
                cells = tuple(["" if at is None else cells[at] for at in order])
                below = self._shared(tuple(["" if at is None else below[at] for at in order]))
            rows.append(cells)
            paths.append((path, below))
        sheet.paths = paths
        return Grid(sheet, rows)

    def records(self, node: Node, path: str = "$", depth: int = 0) -> list[Record]:
        """The cards and turns in a value; else one record that holds all its words."""
        if depth > MOST_DEPTH:
            raise too_deep(self._source)
        if isinstance(node, list) and all(type(row) is list and _is_flat(row) for row in node):
            rows = tuple(tuple(_text(cell) for _, cell in _pairs(row)) for row in node)
            if depth == 0 or any(self._vocabulary.box(cell) for row in rows for cell in row):
                return [Record(path, (), (), (), "grid", rows=rows)]
        if isinstance(node, list):
            return self.items(((f"{path}[{at}]", n) for at, n in enumerate(node)), path, depth)
        if node and isinstance(node, tuple):
            labels, cells = zip(*node, strict=True)
            if set(map(type, cells)) == {str} and Kind.BOX in self._kinds(labels):
                # The common case, a flat card, at twice the speed.
                cells = tuple(map(str.strip, cells))
                return [Record(path, self._shared(labels), cells, self._steps(labels), "card")]
        fields: list[Field] = []
        children: list[Child] = []
        self._flatten(
            node if isinstance(node, tuple) else (("", node),), "", fields, children, depth
        )
        record = self._record(path, fields)
        if not children:
            return [record]
        below = [] if record.shape == "card" else self._columns(children, path)
        if not below and record.shape != "card":
            below = self._children(record, children, depth)
        if not below:
            return [self._record(path, fields + [(k, _text(node), at) for k, node, at in children])]
        # A total above several cards is that of none of them.
        shared = "all " * (len(below) > 1 and below[0].shape == "card")
        inherited = [
            (shared * (self._vocabulary[label].kind in PARTS) + label, cell, path + at)
            for label, cell, at in fields
        ]
        return [self._inheriting(one, inherited) for one in below]

    def items(self, items: Iterable[tuple[str, Node]], path: str, depth: int) -> list[Record]:
        """The records of a list, whose objects stand together even if some name no box."""
        records = [record for at, item in items for record in self.records(item, at, depth + 1)]
        model = next((record for record in records if record.shape), None)
        if model is None and depth == 0 and len({record.labels for record in records}) == 1:
            # No boxes, but one table: perhaps a log of totals.
            rows = (records[0].labels, *(record.cells for record in records))
            return [Record(path, (), (), (), "grid", rows=rows)]
        if model is None or model.shape == "grid":
            return records
        # In {"name": "ones", "score": 2}, the name is no player's.
        if key := model.shape == "turn" and self._box_key(model.labels, model.cells):
            if key.lower() == "player" and sum(bool(self._box_key(*r[1:3])) for r in records) < 3:
                return [record._replace(shape="") for record in records]  # one called Chance
            renamed = cache(lambda labels: tuple("box" if x == key else x for x in labels))
            records = [record._replace(labels=renamed(record.labels)) for record in records]
        return [self._held(r if r.shape else r._replace(shape=model.shape), path) for r in records]

    def _children(self, parent: Record, children: list[Child], depth: int) -> list[Record]:
        found = [(key, self.records(n, parent.path + at, depth + 1)) for key, n, at in children]
        holding = [key for key, records in found if any(record.shape for record in records)]
        if not holding:
            return []
        # {"name": "Ann", "board": {...}} has a name already, and needs no key for one.
        is_named = Kind.PLAYER in self._kinds(parent.labels) and len(holding) == 1
        are_players = not is_named and squeezed(holding[0]) not in WORDS["container"]
        below: list[Record] = []
        for (key, records), (_, node, at) in zip(found, children, strict=True):
            if key in holding:
                is_part = is_named and not records[0].holder
                below += (self._under(one, "" if is_part else key, parent.path) for one in records)
            elif are_players and len(records) == 1 and len(records[0].labels) > 5:
                below.append(self._under(records[0]._replace(shape="card"), key, parent.path))
            else:
                self._unused.append(Record(parent.path + at, (key,), (_text(node),), (), ""))
        return below

    def _flatten(
        self, node: Pairs, path: str, fields: list[Field], children: list[Child], depth: int
    ) -> None:
        """An object's own fields, with those of parts such as "scores" or "upper" among them."""
        if depth > MOST_DEPTH:
            raise too_deep(self._source)
        section = path.rpartition(".")[2]
        is_section = section and self._vocabulary[section].kind in (Kind.UPPER, Kind.LOWER)
        for key, value in node:
            kind, at = self._vocabulary[key].kind, f"{path}.{key[:40]}"
            if is_section and kind in (Kind.BONUS, Kind.TOTAL, Kind.SUBTOTAL):
                key = f"{self._vocabulary[section].kind.name.lower()} {key}"
            if not isinstance(value, list | tuple) or not value:
                fields.append((key, _text(value), at))
            elif isinstance(value, tuple) and (cell := self._cell(kind, value)) is not None:
                fields.append((key, cell, at))
            elif isinstance(value, tuple) and kind in BONUSES and self._has(value, {Kind.UPPER}):
                fields += ((f"{which} bonus", _text(n), f"{at}.{which}") for which, n in value)
            elif isinstance(value, tuple) and self._is_part(key, value):
                self._flatten(value, at, fields, children, depth + 1)
            elif isinstance(value, tuple) and kind is Kind.DICE and self._has(value, {Kind.BOX}):
                fields += ((f"{box} dice", _text(dice), f"{at}.{box}") for box, dice in value)
            else:
                children.append((key, value, at))

    def _has(self, value: Pairs, kinds: Iterable[Kind]) -> bool:
        return not self._kinds(tuple(key for key, _ in value)).isdisjoint(kinds)

    def _is_part(self, key: str, value: Pairs) -> bool:
        kind = self._vocabulary[key].kind
        if kind is Kind.PLAYER:
            return self._has(value, {Kind.PLAYER}) and not self._has(value, {Kind.BOX})
        is_container = squeezed(key) in WORDS["container"] or kind in (Kind.UPPER, Kind.LOWER)
        return is_container and self._has(value, PARTS)

    def _cell(self, kind: Kind, value: Pairs) -> str | None:
        """An object such as {"score": 12, "dice": "44412", "used": true} as one cell."""
        if not self._has(value, {Kind.SCORE}) or self._has(value, {Kind.BOX, Kind.BOX_COLUMN}):
            return None
        if kind not in PARTS and any(
            isinstance(v, str) and self._vocabulary.box(v) for _, v in value
        ):
            return None
        parts = {self._vocabulary[k].kind: v for k, v in value if not isinstance(v, bool)}
        if not all(_is_flat(v) and not isinstance(v, tuple) for _, v in value):
            return None
        if any(squeezed(key) in _USED and flag is False for key, flag in value):
            return "open"
        bonuses = [_text(v) for kind, v in parts.items() if kind in BONUSES and v and v != "0"]
        score = with_dice(_text(parts.get(Kind.SCORE)), _text(parts.get(Kind.DICE)))
        return " + ".join([score, *bonuses])

    def _columns(self, children: list[Child], path: str) -> list[Record]:
        """The rows of a table that is kept by column, or as "columns", "index" and "data"."""
        parts = {key: node for key, node, _ in children}
        rows: dict[str, list[Field]] = {}
        header, index = parts.get("columns"), dict(_pairs(parts.get("index")))
        if isinstance(header, list) and isinstance(parts.get("data"), list):
            labels = {at: _text(label) for at, label in _pairs(header)}
            for row, cells in _pairs(parts["data"]):
                where = f"{path}.data[{row}]"
                rows[row] = [
                    (labels.get(n, ""), _text(c), f"{where}[{n}]") for n, c in _pairs(cells)
                ]
        elif len(children) > 1 and all(map(_is_flat, parts.values())):
            index = {}
            if len({len(node) for node in parts.values() if isinstance(node, list)}) > 1:
                return []
            for key, node, at in children:
                for row, cell in _pairs(node):
                    rows.setdefault(row, []).append((key, _text(cell), f"{path}{at}.{row[:40]}"))
            if any(self._vocabulary[row].kind in (Kind.BOX, Kind.BOX_COLUMN) for row in rows):
                return []
        records = [
            self._under(self._record(f"{path}.*.{row[:40]}", f), _key(index.get(row, row)), path)
            for row, f in rows.items()
        ]
        shape = next((record.shape for record in records if record.shape), "")
        return [record._replace(shape=shape, holder=path) for record in records if shape]

    def _record(self, path: str, fields: list[Field]) -> Record:
        labels, cells, paths = zip(*fields, strict=True) if fields else ((), (), ())
        shape = "card" if Kind.BOX in self._kinds(labels) else ""
        if not shape and self._box_key(labels, cells) and any(map(is_score, cells)):
            shape = "turn"
        return Record(path, self._shared(labels), cells, self._shared(paths), shape)

    def _box_key(self, labels: Row, cells: Row) -> str:
        pairs = reversed(list(zip(labels, cells, strict=True)))
        return next((key for key, cell in pairs if self._vocabulary.box(cell)), "")

    def _under(self, record: Record, key: str, path: str) -> Record:
        """The record with the key that it stands under: a game, a date, a box or a name."""
        if levels := re.fullmatch(r"\('?(.*?)'?, '?(.*?)'?\)", key):
            # pandas writes the two levels of an index as "(1, 'Ann')".
            for level in sorted(levels.groups(), key=str.isdigit):
                record = self._under(record, level, path)
            return record
        details, name = details_in(key, self._vocabulary)
        fields = [(kind.name.title(), text, record.path) for kind, text in details.items()]
        if key.isdigit():
            is_needed = record.holder or Kind.PLAYER not in self._kinds(record.labels)
            fields = [("Game" if record.holder else "", key, record.path)] * bool(is_needed)
        elif self._vocabulary[key].kind in PARTS and not record.shape:
            return self._inheriting(record, [("box", key, record.path)])._replace(shape="turn")
        elif name and (squeezed(key) not in WORDS["container"] or key.istitle()):
            fields.append(("Player", name if details else key, record.path))
        return self._held(self._inheriting(record, fields), path)

    def _inheriting(self, record: Record, fields: list[Field]) -> Record:
        own = self._kinds(record.labels) & DETAILS
        new = [f for f in fields if self._vocabulary[f[0]].kind not in own]
        new = [field for field in new if field[0] not in record.labels]
        if not new:
            return record
        labels, cells, paths = zip(*new, strict=True)
        return record._replace(
            labels=self._shared(labels + record.labels),
            cells=cells + record.cells,
            paths=paths + record.paths,
        )

    def _held(self, record: Record, path: str) -> Record:
        is_new = not record.holder and Kind.PLAYER in self._kinds(record.labels)
        return record._replace(holder=path) if is_new else record
