"""A row for each box, as in a list of turns, gathered into a line for each card."""

from array import array
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from ...category import BOXES, Category
from ..cells import is_no, is_score, points_in, with_dice
from ..decisions import Aside, rule
from ..details import NO_DETAIL, Detail
from ..errors import MOST_LABELS, check_size, too_many_labels
from ..places import NO_CELL, Line, Row, words_in
from ..vocabulary import BONUSES, PARTS, Kind, Label, Vocabulary
from ..vocabulary.captions import day_of, details_in
from .bands import Band
from .labels import meanings_of
from .table import Candidate, Caption, Table, fields_of
from .turn_columns import NO_HEADER, SAMPLE_ROWS, Columns, columns_of, header_row, unmerged

# A box, or any other label. One that comes again on a card is paired with a count.
_Slot: TypeAlias = Category | str | tuple[Category | str, int]


class _Card(NamedTuple):
    # The cells that say whose card it is, and the game that a caption names.
    keys: Row
    game: Detail
    rows: dict[_Slot, int]

    @property
    def first_row(self) -> int:
        return next(iter(self.rows.values()))


def tables_of_turns(band: Band, vocabulary: Vocabulary) -> list[Table]:
    """The band's tables, if some column says whose card each row belongs to."""
    if len(band.label_lines) != 1 or len(band.lines) < 3 or band.sheet.is_keyed:
        return []
    band = unmerged(band, vocabulary)
    head = header_row(band, vocabulary)
    first = columns_of(band, head, vocabulary)
    if not first:
        return []
    labels = band.lines[first.box]
    tables = []
    for top, end in pairwise([head, *_repeated_headers(band, first), len(labels)]):
        columns = columns_of(band, top, vocabulary) or first._replace(head=top)
        rows = range(0 if top == head else top, end)
        tables.append(_Gatherer(band, columns, rows, vocabulary).table())
    return tables


def _repeated_headers(band: Band, columns: Columns) -> list[int]:
    head, labels, keys = columns.head, band.lines[columns.box], band.lines[next(iter(columns.keys))]
    if head == NO_HEADER or not keys[head] or keys.count(keys[head]) == 1:
        return []
    below = range(head + 1, len(keys))
    return [row for row in below if keys[row] == keys[head] and labels[row] == labels[head]]


class _Gatherer:
    """Makes one table. Its fields are the keys, the game, a heading, the labels and any others."""

    def __init__(self, band: Band, columns: Columns, rows: range, vocabulary: Vocabulary) -> None:
        self._band, self._columns, self._rows, self._vocabulary = band, columns, rows, vocabulary
        self._labels = band.lines[columns.box]
        self._body = slice(columns.head + 1, rows.stop)
        texts = list(dict.fromkeys(self._labels[self._body]))
        self._meanings = dict(zip(texts, meanings_of(texts, vocabulary), strict=True))
        self._slots: Mapping[str, Category | str] = {
            text: box if box and kind is Kind.BOX else text
            for text, (kind, box) in self._meanings.items()
        }

    def table(self) -> Table:
        band, columns = self._band, self._columns
        cards = self._cards()
        first_rows = self._first_rows(cards)
        check_size(band.sheet.source, 0, len(cards) * len(first_rows) * len(columns.scores))
        known = (columns.box, columns.dice, *columns.keys, *columns.scores)
        others = [
            n for n, line in enumerate(band.lines) if n not in known and any(line[self._body])
        ]
        asides = [changes_every_turn(band, columns, n, cards, self._vocabulary) for n in others]
        lasting = [n for n, aside in zip(others, asides, strict=True) if not aside]
        header, meanings = self._header(first_rows, lasting)
        candidates = [
            self._candidate(card, n, list(first_rows), lasting)
            for card in cards
            for n in columns.scores
        ]
        above = map(band.crossing, range(self._rows.start, columns.head))
        return Table(
            header,
            fields_of(meanings),
            candidates,
            [Caption(words_in(line.cells), 0, line, None) for line in above if any(line.cells)],
            is_filled_in=True,
            guesses=columns.guesses,
            asides=tuple(filter(None, asides)),
        )

    def _first_rows(self, cards: list[_Card]) -> dict[_Slot, int]:
        """Each label, as often as one card has it, with its first row, in the sheet's order."""
        first: dict[_Slot, int] = {}
        for card in cards:
            if not first.keys() >= card.rows.keys():
                first = card.rows | first
            if len(first) > MOST_LABELS:
                raise too_many_labels(self._band.sheet.place().text)

        def order(slot: _Slot) -> tuple[int, int]:
            return first[slot[0] if isinstance(slot, tuple) else slot], first[slot]

        return {slot: first[slot] for slot in sorted(first, key=order)}

    def _header(
        self, first_rows: dict[_Slot, int], others: list[int]
    ) -> tuple[Line, tuple[Label, ...]]:
        columns, headings = self._columns, self._columns.headings
        lead = [
            headings[n] if kind is Kind.OCCASION else kind.name.title()
            for n, kind in columns.keys.items()
        ]
        lead += ["Game", ""]
        labels = [self._labels[row] for row in first_rows.values()]
        trail = [headings[n] for n in others]
        ids = [self._heading_cell(n) for n in (*columns.keys, columns.box, columns.scores[0])]
        ids += [self._band.cell(columns.box, row) for row in first_rows.values()]
        ids += map(self._heading_cell, others)
        meanings = (
            *map(self._vocabulary.__getitem__, lead),
            *map(self._meanings.__getitem__, labels),
            *map(self._vocabulary.__getitem__, trail),
        )
        return Line(self._band.sheet, (*lead, *labels, *trail), ids), meanings

    def _heading_cell(self, column: int) -> int:
        head = self._columns.head
        return NO_CELL if head == NO_HEADER else self._band.cell(column, head)

    def _candidate(
        self, card: _Card, column: int, slots: list[_Slot], others: list[int]
    ) -> Candidate:
        band, columns, start = self._band, self._columns, card.first_row
        scores = self._texts(card, column, slots)
        if columns.dice is not None:
            scores = list(map(with_dice, scores, self._texts(card, columns.dice, slots)))
        # With several columns of scores, or no names, a column's heading says whose it is.
        is_told_by_heading = len(columns.scores) > 1 or Kind.PLAYER not in columns.keys.values()
        heading = columns.headings[column] if is_told_by_heading else ""
        rest = [_summed_up(band.lines[n], card) for n in others]
        ids = array("i", [band.cell(n, start) for n in columns.keys])
        ids.append(card.game.cells[0] if card.game.cells else NO_CELL)
        ids.append(self._heading_cell(column))
        ids.extend(self._cells(column, [card.rows.get(slot, start) for slot in slots]))
        ids.extend(band.cell(n, start) for n in others)
        line = Line(band.sheet, (*card.keys, card.game.text, heading, *scores, *rest), ids)
        return Candidate(line, column, other_cells=self._repeats(card, column, others))

    def _texts(self, card: _Card, column: int, slots: list[_Slot]) -> list[str]:
        line, rows = self._band.lines[column], card.rows
        return [line[rows[slot]] if slot in rows else "" for slot in slots]

    def _cells(self, column: int, rows: Sequence[int]) -> list[int]:
        first = self._band.cell(column, 0)
        step = self._band.cell(column, 1) - first
        return [first + row * step for row in rows]

    def _repeats(self, card: _Card, column: int, others: list[int]) -> Sequence[int]:
        """The cells that the card's line stands for, though it has them only once or not at all."""
        columns, rows = self._columns, list(card.rows.values())
        cells = array("i", [*card.game.cells, self._heading_cell(column)])
        cells.append(self._heading_cell(columns.box))
        for n in (*columns.keys, columns.box):
            cells.extend(self._cells(n, rows))
        if columns.dice is not None:
            cells.extend([self._heading_cell(columns.dice), *self._cells(columns.dice, rows)])
        for n in others:
            cells.extend(self._cells(n, rows[1:]))
        return cells

    def _cards(self) -> list[_Card]:
        cards = []
        for (keys, game), rows in self._groups().items():
            for split in self._split(rows):
                card = _Card(keys, game, split)
                cards.append(card if all(keys) else self._with_its_day(card))
        return sorted(cards, key=lambda card: card.first_row)

    def _groups(self) -> dict[tuple[Row, Detail], list[int]]:
        """The rows of each player, game and day. A blank is the one above it."""
        rows = range(self._body.start, self._body.stop)
        columns = [self._key_column(n, kind) for n, kind in self._columns.keys.items()]
        parts = {text for text, label in self._meanings.items() if label.kind in PARTS}
        groups: dict[tuple[Row, Detail], list[int]] = {}
        games: dict[str, Detail] = {}
        game, last = NO_DETAIL, ("",) * len(columns)
        for row, keys in zip(rows, zip(*columns, strict=True), strict=True):
            if self._labels[row] not in parts and not self._is_a_turn(row):
                if caption := self._game_in(row):
                    game = games.setdefault(caption.text, caption)
                continue
            if keys != last:
                last = tuple([own or above for own, above in zip(keys, last, strict=True)])
            groups.setdefault((last, game), []).append(row)
        return groups

    def _key_column(self, column: int, kind: Kind) -> Row:
        cells = self._band.lines[column][self._body]
        has_times = kind is Kind.DATE and any(":" in text for text in cells[:SAMPLE_ROWS])
        # The time of each turn must not split a card, even at midnight.
        return ("",) * len(cells) if has_times else cells

    def _with_its_day(self, card: _Card) -> _Card:
        keys = [
            day_of(self._band.lines[n][card.first_row]) if kind is Kind.DATE and not text else text
            for (n, kind), text in zip(self._columns.keys.items(), card.keys, strict=True)
        ]
        return card._replace(keys=tuple(keys))

    def _is_scored(self, row: int) -> bool:
        return any(is_score(self._band.lines[n][row]) for n in self._columns.scores)

    def _is_a_turn(self, row: int) -> bool:
        label = self._labels[row]
        return bool(label) and not is_score(label) and self._is_scored(row)

    def _game_in(self, row: int) -> Detail | None:
        """The game or the day that a row among the turns announces."""
        line = self._band.crossing(row)
        details = details_in(words_in(line.cells), self._vocabulary).details
        if self._is_scored(row) or not details.keys() - {Kind.PLAYER}:
            return None
        return Detail(next(iter(details.values())), line.filled_ids())

    def _split(self, rows: list[int]) -> list[dict[_Slot, int]]:
        """The rows of each card. A box that comes again after all 13 begins another card."""
        slots = [self._slots[self._labels[row]] for row in rows]
        if len(set(slots)) == len(slots):
            return [dict(zip(slots, rows, strict=True))]
        cards: list[dict[_Slot, int]] = [{}]
        for slot, row in zip(slots, rows, strict=True):
            if isinstance(slot, Category) and all(box in cards[-1] for box in BOXES):
                cards.append({})
            card = cards[-1]
            repeats = ((slot, count) for count in range(len(card) + 1))
            card[next(r for r in repeats if r not in card) if slot in card else slot] = row
            if len(card) > MOST_LABELS:
                break
        return cards


def _summed_up(column: Row, card: _Card) -> str:
    """One cell for a card: what all its rows say, or else what a few of them add."""
    texts = [column[row] for row in card.rows.values()]
    if len(set(texts)) == 1:
        return texts[0]
    marks = [text for text in texts if not is_no(text)]
    if marks and all(map(points_in, marks)):
        return str(sum(points_in(mark) or 0 for mark in marks))
    return " ".join(marks)


@rule
def changes_every_turn(
    band: Band, columns: Columns, column: int, cards: list[_Card], vocabulary: Vocabulary
) -> Aside | None:
    """A column such as the turn's number says nothing about a whole card."""
    line, heading = band.lines[column], columns.headings[column]

    def changes(card: _Card) -> bool:
        texts = [line[row] for row in card.rows.values()]
        return len(set(texts)) > 1 and sum(not is_no(text) for text in texts) * 2 > len(texts)

    if vocabulary[heading].kind in BONUSES or not any(map(changes, cards)):
        return None
    top = max(columns.head, 0)
    cells = [band.cell(column, row) for card in cards for row in card.rows.values()]
    place = band.sheet.place_of(band.cell(column, top), heading)
    reason = "it changes from turn to turn, and holds no box's score"
    return Aside(place, reason, [band.cell(column, top), *cells])
