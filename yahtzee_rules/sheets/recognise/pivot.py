"""A row for each box, as in a log of turns, turned into a line for each card."""

from array import array
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise, repeat
from typing import NamedTuple, TypeAlias

from ..._support.text import quoted
from ...category import BOXES, Category
from ...scoring import POSSIBLE_POINTS
from ..cells import is_dice, is_no, is_open, is_prose, is_score, points_in, with_dice
from ..errors import MOST_LABELS, SheetError, check_size, too_large
from ..ledger import Ledger
from ..places import Remark, Row
from ..vocabulary import BONUSES, DETAILS, PARTS, Kind, Vocabulary
from ..vocabulary.captions import Likeness, day_of, details_in, likeness
from .bands import Band
from .runs import meanings_of
from .table import Caption, Card, Table, fields_of, words_in

_SAMPLE = 400
_FITS = 0.75
_NO_SCORES = (Kind.EXTRA, Kind.ROUND, Kind.DICE, Kind.TEAM, Kind.IGNORED, *BONUSES)
_NAMELESS = (Kind.UNKNOWN, Kind.TEAM, Kind.BOX_COLUMN)
# A card's row for each box or other label; a label that comes again is paired with its row.
_Rows: TypeAlias = dict[object, int]


class _Columns(NamedTuple):
    headings: Row
    box: int
    keys: dict[int, Kind]
    scores: list[int]
    dice: int | None


def pivoted(band: Band, vocabulary: Vocabulary, ledger: Ledger) -> list[Table]:
    """The band's tables, if some column says whose card each row belongs to."""
    if len(band.label_lines) != 1 or len(band.lines) < 3 or band.sheet.is_keyed:
        return []
    band = _unmerged(band, vocabulary)
    labels = band.lines[band.label_lines[0]]
    top = next(at for at, text in enumerate(labels) if vocabulary.box(text))
    above = {at: [line[at] for line in band.lines[:MOST_LABELS]] for at in range(top)[-99:]}
    titles = {Kind.BOX_COLUMN, Kind.PLAYER}
    heads = [
        (is_titled, at)
        for at, cells in above.items()
        for is_titled in [any(vocabulary[text].kind in titles for text in cells)]
        if sum(map(bool, cells)) > 1
        and vocabulary[labels[at]].kind not in (*BONUSES, Kind.GRAND)
        and (is_titled or not any(map(is_score, cells)))
    ]
    head = max(heads, default=(False, -1))[1]
    if not (first := _columns(band, head, vocabulary, ledger)):
        return []
    key, starts = band.lines[next(iter(first.keys))], [head]
    if head >= 0 and key[head] and key.count(key[head]) > 1:
        again = (at for at in range(head + 1, len(key)) if key[at] == key[head])
        starts += (at for at in again if labels[at] == labels[head])
    tables = []
    for top, end in pairwise([*starts, len(labels)]):
        log = _Log(band, _columns(band, top, vocabulary, ledger) or first, top, vocabulary)
        tables.append(log.table(range(0 if top == head else top, end), ledger))
    return tables


def _unmerged(band: Band, vocabulary: Vocabulary) -> Band:
    """The band with each label repeated, if every box is merged over the same run of names."""
    labels = band.lines[index := band.label_lines[0]]
    boxes = [at for at, text in enumerate(labels[:_SAMPLE]) if vocabulary.box(text)][:3]
    if len(boxes) < 3 or labels[boxes[0] + 1] or labels[boxes[1] + 1]:
        return band
    for line in band.lines[max(index - 1, 0) : index + 2]:
        names = line[boxes[0] : boxes[1]]
        if names == line[boxes[1] : boxes[2]] and all(names):
            last = ""
            filled = tuple(
                [
                    (last := x or last) * bool(name) or x
                    for x, name in zip(labels, line, strict=True)
                ]
            )
            return replace(band, lines=[filled if x is labels else x for x in band.lines])
    return band


def _columns(band: Band, head: int, vocabulary: Vocabulary, ledger: Ledger) -> _Columns | None:
    """What each column is, by its content first and its heading second."""
    (box,) = band.label_lines
    headings = tuple(line[head] if head >= 0 else "" for line in band.lines)
    kinds = [vocabulary[text].kind for text in headings]
    labels = enumerate(band.lines[box][head + 1 : head + _SAMPLE], head + 1)
    boxes = {at: found for at, text in labels if (found := vocabulary.box(text))}
    cells = {n: [line[at] for at in boxes] for n, line in enumerate(band.lines[:MOST_LABELS])}
    cells = {n: texts for n, texts in cells.items() if any(texts) and n != box}
    repeats = len(set(boxes.values())) < len(boxes)
    if not (repeats or band.is_turned):
        return None
    fit = {n: _fit(list(boxes.values()), texts) for n, texts in cells.items()}
    keys = {
        n: kinds[n]
        for n, texts in cells.items()
        if kinds[n] in DETAILS - {Kind.ROUND}
        # With blanks, and past an empty column, it is part of another table.
        and (all(texts) or all(map(any, band.lines[min(n, box) : max(n, box)])))
        and (fit[n] < _FITS or len(boxes) < len(BOXES) or Kind.SCORE in kinds)
        and vocabulary[texts[0]].kind not in (Kind.UPPER, Kind.LOWER)
    }
    scores = [
        n
        for n in cells
        if n not in keys and kinds[n] not in _NO_SCORES and any(map(is_score, cells[n]))
    ]
    fitting = [n for n in scores if fit[n] >= _FITS]
    if len(fitting) > 1 and not repeats and not all(all(cells[n]) for n in keys):
        return None
    names = {}
    for n, texts in cells.items() if Kind.PLAYER not in keys.values() and fitting else ():
        distinct, last = set(texts) - {""}, ""
        pairs = len(set(zip([last := text or last for text in texts], boxes.values(), strict=True)))
        is_parting = pairs > len(set(boxes.values())) and (len(fitting) == 1 or pairs == len(boxes))
        is_only = (
            len(fitting) == 1 and all(texts) and (len(distinct) == 1 or (head < 0 and n < box))
        )
        if (
            kinds[n] in _NAMELESS
            and texts[0]
            and len(distinct) < len(texts)
            and (is_parting or is_only)
            and all(is_prose(t) and likeness(t, vocabulary) >= Likeness.WORD for t in distinct)
        ):
            names[n] = pairs
    if names:
        keys[best := max(names, key=names.__getitem__)] = Kind.PLAYER
        ledger.assume(band.line(best, 0, 1).place(None, headings[best]), "these are the names")
    if not keys or not scores:
        return None
    are_games = len(fitting) > 1 and all(
        headings[n].isdigit() or details_in(headings[n], vocabulary)[0] for n in fitting
    )
    if (Kind.PLAYER in keys.values() and not are_games) or kinds.count(Kind.SCORE) == 1:
        rank = {n: (fit[n] >= _FITS, kinds[n] is Kind.SCORE, fit[n]) for n in scores}
        best, *rivals = sorted(rank, key=rank.__getitem__, reverse=True)
        if rivals and rank[rivals[0]] == rank[best] and cells[rivals[0]] != cells[best]:
            both = f"{quoted(headings[best])} or {quoted(headings[rivals[0]])}"
            cause = f"the scores could be in {both}; pass over the other one with --ignore"
            raise SheetError(band.line(best, max(head, 0), head + 2).place(0).text, cause)
        scores = [best]
    # Of several rolls, the last is the one that scored; a turn that stopped early shows none.
    dice = (n for n, texts in reversed(cells.items()) if all(map(is_dice, filter(None, texts))))
    return _Columns(headings, box, keys, scores, next(dice, None) if len(scores) == 1 else None)


def _fit(boxes: list[Category], cells: list[str]) -> float:
    """The share of the filled cells, zeros aside, that their boxes can hold."""
    pairs = [(box, points_in(c)) for box, c in zip(boxes, cells, strict=True) if not is_open(c)]
    fitting = [points in POSSIBLE_POINTS[box] for box, points in pairs if points != 0]
    return sum(fitting) / len(fitting) if fitting else _FITS * bool(pairs)


class _Log:
    def __init__(self, band: Band, columns: _Columns, head: int, vocabulary: Vocabulary) -> None:
        self._band, self._columns, self._head, self._vocabulary = band, columns, head, vocabulary
        self._labels = band.lines[columns.box]
        self._remarks: list[Remark] = []
        self._captions: list[Caption] = []

    def table(self, rows: range, ledger: Ledger) -> Table:
        band, (headings, box, keys, scores, dice), head = self._band, self._columns, self._head
        texts = list(dict.fromkeys(self._labels[head + 1 : rows.stop]))
        meanings = dict(zip(texts, meanings_of(texts, self._vocabulary), strict=True))
        slots = {text: m.box if m.kind is Kind.BOX else text for text, m in meanings.items()}
        cards = self._cards(
            self._groups(rows, {t for t in texts if meanings[t].kind in PARTS}), slots
        )
        # Each label, as often as one card has it, with the first row that it is on.
        first: _Rows = {}
        for _, card in cards:
            first = first if first.keys() >= card.keys() else card | first
            if len(first) > MOST_LABELS:
                raise too_large(band.sheet.place().text, f"{MOST_LABELS} labels to a card")
        check_size(band.sheet.source, 0, len(cards) * len(first) * len(scores))
        order = sorted(first, key=lambda s: (first[slots[self._labels[first[s]]]], first[s]))
        others = {
            n: self._gathered(n, cards, ledger)
            for n, line in enumerate(band.lines)
            if n not in (box, dice, *keys, *scores) and any(line[head + 1 : rows.stop])
        }
        for n, heading in enumerate(headings):
            if heading and n not in (box, dice, *keys, *scores, *others):
                self._remarks.append(Remark(band.line(n, head, head + 1).place(0), heading))
        # The keys, the game of a caption, and the heading of the column of scores.
        lead = [headings[n] if k is Kind.OCCASION else k.name.title() for n, k in keys.items()]
        lead += ["Game", ""]
        labels = [self._labels[first[slot]] for slot in order]
        trail = [headings[n] for n in others]
        placed = [*[max(head, 0)] * len(lead), *map(first.__getitem__, order)]
        header = band.gathered(
            (*lead, *labels, *trail),
            [*keys, box, scores[0], *[box] * len(order), *others],
            [*placed, *[max(head, 0)] * len(trail)],
        )
        meant = [self._vocabulary[text] for text in header.cells]
        meant[len(lead) : len(placed)] = map(meanings.__getitem__, labels)
        table = Table(header, fields_of(tuple(meant)), [], self._captions, is_filled_in=True)
        table.remarks = tuple(self._remarks)
        # The row past the end is that of a label which a card lacks.
        values = {n: (*band.lines[n][rows.start : rows.stop], "") for n in (*scores, dice or 0)}
        spots = {n: [*keys, box, *[n] * (len(order) + 1), *others] for n in scores}
        for number, (key, card) in enumerate(cards):
            start = next(iter(card.values()))
            found = list(map(card.get, order, repeat(rows.stop)))
            own = found if len(card) == len(order) else list(map(card.get, order, repeat(start)))
            where = array("i", [start] * len(lead) + own + [start] * len(trail))
            found = [row - rows.start for row in found] if rows.start else found
            rest = [cells[number] for cells in others.values()]
            for n in scores:
                picked = list(map(values[n].__getitem__, found))
                if dice is not None:
                    picked = list(map(with_dice, picked, map(values[dice].__getitem__, found)))
                heading = headings[n] * (len(scores) > 1 or Kind.PLAYER not in keys.values())
                cells = (*key, heading, *picked, *rest)
                table.cards.append(Card(band.gathered(cells, spots[n], where), n))
        return table

    def _groups(self, rows: range, parts: set[str]) -> dict[Row, list[int]]:
        """The rows of each player, game and day. A blank is the one above it."""
        band, labels, head = self._band, self._labels, self._head
        keys = [band.lines[n][rows.start : rows.stop] for n in self._columns.keys]
        for at, kind in enumerate(self._columns.keys.values()):
            if kind is Kind.DATE and any(":" in text for text in keys[at][:_SAMPLE]):
                # The time of each turn must not split a card, even at midnight.
                keys[at] = ("",) * len(rows)
        groups: dict[Row, list[int]] = {}
        game, last, group = "", ("",) * len(keys), None
        for row, key in zip(rows, zip(*keys, strict=True), strict=True):
            if row <= head or labels[row] not in parts:
                across = range(len(band.lines))
                line = band.gathered(tuple(x[row] for x in band.lines), across, [row] * len(across))
                if row == head or not (text := words_in(line.cells)):
                    continue
                is_scored = any(is_score(line.cells[n]) for n in self._columns.scores)
                details = details_in(text, self._vocabulary)[0]
                if row < head:
                    self._captions.append(Caption(text, 0, line, None))
                    continue
                if not is_scored and details.keys() - {Kind.PLAYER}:
                    game, group = next(iter(details.values())), None
                    continue
                if not is_scored or not labels[row] or is_score(labels[row]):
                    self._remarks.append(Remark(line.place(), text))
                    continue
            if key != last or group is None:
                last = key if all(key) else tuple([a or b for a, b in zip(key, last, strict=True)])
                group = groups.setdefault((*last, game), [])
            group.append(row)
        return groups

    def _cards(
        self, groups: dict[Row, list[int]], slots: Mapping[str, object]
    ) -> list[tuple[Row, _Rows]]:
        """Each card's details and rows. A box that comes again after all 13 begins a card."""
        cards: list[tuple[Row, _Rows]] = []
        columns = list(self._columns.keys.items())
        while groups:
            key, rows = groups.popitem()
            found = list(map(slots.__getitem__, map(self._labels.__getitem__, rows)))
            split: list[_Rows] = [dict(zip(found, rows, strict=True))]
            if len(split[0]) < len(rows):
                split = [{}]
                for slot, row in zip(found, rows, strict=True):
                    if isinstance(slot, Category) and all(box in split[-1] for box in BOXES):
                        split.append({})
                    card = split[-1]
                    again = ((slot, n) for n in range(len(card) + 1) if (slot, n) not in card)
                    card[next(again) if slot in card else slot] = row
                    if len(card) > MOST_LABELS:
                        break
            if all(key[:-1]):
                cards += zip(repeat(key), split)
                continue
            for card in split:
                start = next(iter(card.values()))
                dated = [
                    day_of(self._band.lines[n][start]) if kind is Kind.DATE and not text else text
                    for (n, kind), text in zip(columns, key, strict=False)
                ]
                cards.append(((*dated, key[-1]), card))
        return sorted(cards, key=lambda pair: next(iter(pair[1].values())))

    def _gathered(self, column: int, cards: list[tuple[Row, _Rows]], ledger: Ledger) -> list[str]:
        """One cell for each card: what all its rows say, or else what a few of them add."""
        line, heading = self._band.lines[column], self._columns.headings[column]
        is_bonus = self._vocabulary[heading].kind in BONUSES
        cells, is_lost = [], False
        for _, card in cards:
            texts = list(map(line.__getitem__, card.values()))
            marks = [text for text in texts if not is_no(text)]
            if len(set(texts)) == 1:
                cells.append(texts[0])
            elif is_bonus or len(marks) * 2 <= len(texts):
                is_sum = marks and all(map(points_in, marks))
                cells.append(
                    str(sum(points_in(m) or 0 for m in marks)) if is_sum else " ".join(marks)
                )
            else:
                cells.append("")
                is_lost = True
        if is_lost:
            place = self._band.line(column, max(self._head, 0), self._head + 2).place(0, heading)
            ledger.pass_over(place, "it changes from turn to turn, and holds no box's score")
        return cells
