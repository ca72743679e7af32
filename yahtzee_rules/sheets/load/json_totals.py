"""The totals in a tree, as the tables that a person would have kept.

Each object that holds totals is a row, which inherits the fields of the objects above it.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from ..cells import is_number, is_prose, is_total
from ..errors import MOST_DEPTH, MOST_LABELS, too_deep
from ..places import Grid
from ..vocabulary import BONUSES, DETAILS, SUMS, WORDS, Kind, Vocabulary, is_first_name, squeezed
from ..vocabulary.captions import date_in, details_in, is_name, mentions_a_summary
from .json_values import (
    Child,
    Field,
    Node,
    Record,
    children_of,
    is_flat,
    is_nested,
    pairs_of,
    record_of,
    table_of,
    text_of,
)

# A key such as "-N5e2582b6" or "match_0042" is no name, unlike "player2".
_IDENTIFIER = re.compile(r"\d[^\d]*\d")


class _Above(NamedTuple):
    """What a value inherits."""

    fields: tuple[Field, ...] = ()
    # The keys on the way down, but for names, dates and positions. Rows of one table share it.
    route: str = ""
    # A list of names, for any list of totals that is as long.
    names: tuple[Child, ...] = ()
    # The list or object that holds the row beside its rivals.
    holder: str = ""
    depth: int = 0


class _Row(NamedTuple):
    record: Record
    route: str
    holder: str


def totals_grids(
    source: str, roots: list[Child], taken: set[str], vocabulary: Vocabulary
) -> tuple[list[Grid], set[str]]:
    """A grid for each kind of row, and the paths of the values that they took."""
    finder = _Finder(source, taken, vocabulary)
    tables: dict[str, list[_Row]] = {}
    for root in roots:
        for row in finder.rows(root, _Above()):
            tables.setdefault(row.route, []).append(row)
    grids = [
        table_of(source, rows[0].holder, list(_with_gaps(rows)), is_keyed=False)
        for rows in tables.values()
    ]
    paths = {path for rows in tables.values() for row in rows for path in row.record.taken_paths()}
    return grids, paths | finder.paths_of_names


def _with_gaps(rows: list[_Row]) -> Iterator[Record]:
    """The records, with an empty one between those of one list and the next."""
    holder = rows[0].holder
    for row in rows:
        if row.holder != holder:
            yield record_of(row.record.path, [])
        holder = row.holder
        yield row.record


def _label_by_contents(text: str) -> str:
    """A label for each item of a list such as ["Ann", 234]."""
    if is_total(text):
        return "Score"
    return "Player" if text[:1].isalpha() and not date_in(text) else ""


def _outline(node: Node) -> Hashable:
    """It is the same for values of one form, as those under each player's name are."""
    first = node[0] if isinstance(node, list) and node else None
    keys = frozenset(key for key, _ in first) if isinstance(first, tuple) else None
    return isinstance(node, list), keys


class _Finder:
    def __init__(self, source: str, taken: set[str], vocabulary: Vocabulary) -> None:
        self._source, self._taken, self._vocabulary = source, taken, vocabulary
        self.paths_of_names: set[str] = set()

    def rows(self, value: Child, above: _Above) -> list[_Row]:
        if above.depth > MOST_DEPTH:
            raise too_deep(self._source)
        children = self._untaken_in(value)
        if isinstance(value.node, list):
            return self._rows_of_list(value, children, above)
        return self._rows_of_object(value, children, above)

    def _rows_of_list(self, value: Child, items: list[Child], above: _Above) -> list[_Row]:
        if rows := self._rows_under_a_header(value, items, above):
            return rows
        if not is_flat(value.node):
            return self._rows_of_items(
                items, above._replace(holder=value.path, depth=above.depth + 1)
            )
        texts = [text_of(item.node) for item in items]
        if not any(map(is_total, texts)):
            return []
        if len(above.names) == len(items) and not any(map(is_prose, texts)):
            self.paths_of_names.update(name.path for name in above.names)
            labels = [text_of(name.node) for name in above.names]
        elif any(map(is_prose, texts)):
            labels = [_label_by_contents(text) for text in texts]
        else:
            return self._one_players_games(items, above._replace(holder=value.path))
        fields = [Field(x, t, item.path) for x, t, item in zip(labels, texts, items, strict=True)]
        return [self._row(value.path, fields, above)]

    def _rows_of_items(self, items: list[Child], above: _Above) -> list[_Row]:
        """Among objects that are rows, one with no believable total is a row too."""
        found = [self.rows(item, above) for item in items]
        pairs = list(zip(items, found, strict=True))
        is_a_table = any(rows[0].record.path == item.path for item, rows in pairs if rows)
        for item, rows in pairs:
            if is_a_table and not rows and isinstance(item.node, tuple):
                children = self._untaken_in(item)
                fields = [Field(child.key, text_of(child.node), child.path) for child in children]
                rows += [self._row(item.path, fields, above)] if fields else []
        return [row for rows in found for row in rows]

    def _untaken_in(self, value: Child) -> list[Child]:
        return [c for c in children_of(value.node, value.path) if c.path not in self._taken]

    def _rows_under_a_header(self, value: Child, items: list[Child], above: _Above) -> list[_Row]:
        """A list of lists is a table as it stands, if its first list has only words."""
        if len(items) < 2 or not all(isinstance(i.node, list) and is_flat(i.node) for i in items):
            return []
        header, *rows = ([*children_of(item.node, item.path)] for item in items)
        labels = [text_of(cell.node) for cell in header]
        has_totals = any(is_total(text_of(cell.node)) for row in rows for cell in row)
        if any(map(is_number, labels)) or not has_totals:
            return []
        self.paths_of_names.add(items[0].path)
        found = []
        for item, row in zip(items[1:], rows, strict=True):
            fields = [Field(x, text_of(c.node), c.path) for x, c in zip(labels, row, strict=False)]
            found.append(_Row(record_of(item.path, fields), above.route, value.path))
        return found

    def _one_players_games(self, items: list[Child], above: _Above) -> list[_Row]:
        """A list of nothing but totals is a player's games in order, if a player is above it."""
        if not any(self._vocabulary[field.label].kind is Kind.PLAYER for field in above.fields):
            return []
        rows = []
        for number, item in enumerate(items, 1):
            fields = [Field("Game", str(number), ""), Field("Score", text_of(item.node), item.path)]
            rows.append(self._row(item.path, fields, above))
        return rows

    def _rows_of_object(self, value: Child, children: list[Child], above: _Above) -> list[_Row]:
        own = [Field(c.key, text_of(c.node), c.path) for c in children if not is_nested(c.node)]
        nested = [child for child in children if is_nested(child.node)]
        totals = [field for field in own if is_total(field.cell)]
        if len(own) > MOST_LABELS:
            return []
        if not self._is_a_result(own, totals):
            below = above._replace(
                fields=self._with_own(above.fields, [f for f in own if f not in totals]),
                names=self._list_of_names(nested) or above.names,
                holder=value.path,
                depth=above.depth + 1,
            )
            rows = self._rows_of_children(nested, below)
            if rows or not totals:
                return rows
        rest = [Field(child.key, text_of(child.node), child.path) for child in nested]
        return [self._row(value.path, own + rest, above)]

    def _rows_of_children(self, children: list[Child], above: _Above) -> list[_Row]:
        """Under a key such as "nightTotals" there are games only if there are none beside it."""
        games: list[_Row] = []
        figures: list[_Row] = []
        outlines = Counter(_outline(child.node) for child in children)
        for child in children:
            # Bonuses are no totals. The account will ask whether some card lacks them.
            if not BONUSES.isdisjoint(self._vocabulary.kinds_in(child.key)):
                continue
            is_only = outlines[_outline(child.node)] == 1
            rows = self.rows(child, self._under(child, above, is_only=is_only))
            is_summary = mentions_a_summary(child.key, self._vocabulary)
            (figures if is_summary else games).extend(rows)
        return games or figures

    def _is_a_result(self, own: list[Field], totals: list[Field]) -> bool:
        """Whether the object has several players' totals, or a name and a score."""
        kinds = [self._vocabulary[field.label].kind for field in totals]
        is_named = any(self._vocabulary[field.label].kind is Kind.PLAYER for field in own)
        has_score = not SUMS.isdisjoint(kinds)
        names = [field for field in totals if field.label.istitle()]
        return len(names) > 1 or (is_named and has_score)

    def _list_of_names(self, nested: list[Child]) -> tuple[Child, ...]:
        for child in nested:
            texts = [text_of(node) for _, node in pairs_of(child.node)]
            is_list = isinstance(child.node, list) and is_flat(child.node) and len(texts) > 1
            if is_list and all(
                text[:1].isalpha() and is_name(text, self._vocabulary) for text in texts
            ):
                return tuple(children_of(child.node, child.path))
        return ()

    def _under(self, child: Child, above: _Above, is_only: bool) -> _Above:
        """What a value inherits from its key, which may be a game, a date or a name."""
        key = child.key
        details = {Kind.GAME: key} if key.isdigit() else details_in(key, self._vocabulary).details
        kind = self._vocabulary[key].kind
        is_label = squeezed(key) in WORDS["container"] or kind in SUMS or kind is Kind.SUMMARY
        is_label = is_label and not is_first_name(key)
        may_be_a_name = key.istitle() or not (is_label or is_only)
        if not details and _IDENTIFIER.search(key):
            details = {Kind.GAME: key}
        elif not details and may_be_a_name and is_name(key, self._vocabulary):
            details = {Kind.PLAYER: key}
        fields = [Field(kind.name.title(), text, "") for kind, text in details.items()]
        step = "*" if details or key[-1:].isdigit() else key
        route = f"{above.route}.{step}"
        return above._replace(fields=self._with_own(above.fields, fields), route=route)

    def _with_own(self, inherited: Iterable[Field], own: list[Field]) -> tuple[Field, ...]:
        """The fields of both, but for those inherited ones that the value has itself."""
        labels = {field.label for field in own}
        # A player may be called Day or Nick.
        kinds = {self._vocabulary[f.label].kind for f in own if not is_total(f.cell)} & DETAILS
        kept = [
            field
            for field in inherited
            if field.label not in labels and self._vocabulary[field.label].kind not in kinds
        ]
        return (*kept, *own)

    def _row(self, path: str, fields: list[Field], above: _Above) -> _Row:
        record = record_of(path, list(self._with_own(above.fields, fields)))
        return _Row(record, above.route, above.holder)
