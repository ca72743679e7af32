"""Which lines of a table are cards, and what stands beside and above each."""

from array import array
from dataclasses import dataclass

from .._support.grouping import grouped
from .._support.text import quoted
from ..category import BOXES, Category
from ..scoring import POSSIBLE_POINTS
from .account import Account, Draft, Heading, could_be, question
from .book import BLANK, Line, Sheet
from .cells import is_cross, is_dice, is_open, is_prose, number_in, points_in
from .labels import Plan, plan_for
from .names import is_summary_row
from .own_files import is_export_header
from .proofs import LAST_FEW, Numbers, how_it_follows
from .tables import Table, tables_in
from .vocabulary import BONUSES, DETAILS, NO_SCORES, SUMS, SURE_BOXES, Label, is_first_name
from .vocabulary.captions import date_in, is_unsure

_TOTALS = SUMS - {"score"}
_FIGURES = NO_SCORES | _TOTALS | BONUSES | {"dice", "round"}
_NO_CARDS = _FIGURES | {"box_column"}
_HIGHEST = {box: max(POSSIBLE_POINTS[box]) for box in BOXES}
_PERFECT = {box: str(points) for box, points in _HIGHEST.items()}
_Filled = dict[Category, str]


@dataclass(slots=True, eq=False)
class Card(Draft):
    labels: Line
    plan: Plan
    line: Line
    # The number of that line in its table.
    track: int


def cards_in(account: Account, sheet: Sheet) -> list[Card]:
    cards: list[Card] = []
    for band in tables_in(account, sheet):
        found, own = list[Card](), list[Card]()
        for table in band:
            before, own = own, _TableReader(account, sheet, table).cards()
            if table.is_run_on and own and any(x.plan.is_partial for x in own + found[-1:]):
                reading = "This box comes again, so it could begin another card"
                asked = question(reading, "put a name or a game before it", "remove one of the two")
                account.ask(own[0].cell, asked, before + own)
            found += own
        if len(band) > 1 and not band[0].is_turned:
            # With several cards in a row, each row is a game.
            found.sort(key=lambda card: card.track)
            for card in found:
                card.paragraph = band[0].labels[0], card.track
        cards += found
    return cards


def ask_about_missing_names(account: Account, cards: list[Card]) -> None:
    """Without a label to hold them, names may have slipped by one card."""
    has_names = any(card.player for card in cards)
    for card in cards:
        is_nameless = not card.player or account.vocabulary[card.player].kind == "box_column"
        if has_names and is_nameless and Label("player") not in card.plan.meanings:
            reading = "These scores have no name, so the names could be out of line"
            account.ask(card.cell, question(reading, "line them up", "name these scores"), [card])


def ask_about_parts(account: Account, cards: list[Card]) -> None:
    """Two cards with no box in common may be one, if they have one name or make up a whole."""
    earlier: dict[object, Card] = {}
    for card in filter(lambda card: card.plan.is_partial, cards):
        boxes, name = frozenset(card.plan.boxes), (card.player or card, *card.details.values())
        other = earlier.get(name) or earlier.get(frozenset(BOXES) - boxes)
        if other and boxes.isdisjoint(other.plan.boxes):
            reading = f"This could be the rest of the card of {quoted(other.player)}"
            asked = question(reading, "put both in one table, under one name", "number the games")
            account.ask(card.cell, asked, [other, card])
        earlier[name] = earlier[boxes] = card


class _TableReader:
    def __init__(self, account: Account, sheet: Sheet, table: Table) -> None:
        self._account, self._sheet, self._table = account, sheet, table
        self._texts = account.texts
        self._plan = plan_for(table.meanings)
        self._labels = list(map(self._texts.__getitem__, table.labels))
        self._has_several = len(table.lines) > 1
        self._is_export = is_export_header(self._labels)

    def cards(self) -> list[Card]:
        texts, boxes = self._texts, self._plan.boxes
        cards: list[Card] = []
        companions: list[Line] = []
        captions, gaps = self._captions_of_table(), 0
        for track, line in enumerate(self._table.lines):
            heading = self._heading_of(line)
            filled = {box: x for box, at in boxes.items() if not is_open(x := texts[line[at]])}
            if filled and self._is_companion(heading, filled):
                companions.append(line)
            elif self._is_card(line, heading, filled, cards):
                cards.append(self._card(line, captions, gaps, track))
                self._doubt_the_heading(cards[-1], heading, filled)
                continue
            if above := self._captions_on(line):
                captions = above if cards else captions[-LAST_FEW:] + above
            gaps += not any(map(texts.__getitem__, line))
        for lines in grouped(companions, lambda line: texts[self._heading_of(line)]).values():
            if len(lines) == len(cards):
                for card, line in zip(cards, lines, strict=True):
                    self._add_companion(card, line)
        self._account.use([self._table.labels[at] for at in self._plan.parts])
        return cards

    def _card(self, line: Line, captions: list[int], gaps: int, track: int) -> Card:
        table, first = self._table, self._plan.first_box
        # A place is counted back from the boxes, so that it is the same in every table.
        own = [Heading(at - first, self._labels[at], line[at]) for at in self._plan.headings]
        headings = [*table.keys, *(heading for heading in own if self._texts[heading.cell])]
        cell, paragraph = line[first] or max(line), (table.labels[first], gaps)
        draft = self._sheet, cell, headings, captions, paragraph
        return Card(*draft, table.labels, self._plan, line, track, is_export=self._is_export)

    def _captions_of_table(self) -> list[int]:
        table = self._table
        captions = [cell for line in table.above for cell in self._captions_on(line) or [BLANK]]
        for at in range(self._plan.first_box if table.is_turned else 0):
            values = [line[at] for line in table.lines if self._texts[line[at]]]
            if not values or table.meanings[at].kind not in DETAILS:
                captions.append(table.labels[at])
            if len(values) == 1 and self._has_several and date_in(self._texts[values[0]]):
                captions += values
        return captions

    def _captions_on(self, line: Line) -> list[int]:
        """Beside boxes that run down, text is a hint or a note. Only that above them is a title."""
        cells = line[: self._plan.first_box] if self._table.is_turned else line
        return [cell for cell in cells if self._texts[cell]]

    def _heading_of(self, line: Line) -> int:
        """The cell that says what a line is, or else the last text before its scores."""
        heading, says_what_it_is = BLANK, False
        for at in filter(lambda at: self._texts[line[at]], self._plan.headings):
            kind = self._account.kind(line[at])
            if kind == "ignored":
                return line[at]
            is_free = at < self._plan.first_box and self._table.meanings[at].kind not in NO_SCORES
            if is_free and (kind in _NO_CARDS or not says_what_it_is):
                heading, says_what_it_is = line[at], kind in _NO_CARDS
        return heading

    def _is_companion(self, heading: int, filled: _Filled) -> bool:
        """Dice and bonuses may have a line of their own. So may a total that each turn repeats."""
        kind = self._account.kind(heading)
        if kind == "dice":
            return all(map(is_dice, filled.values()))
        is_a_total = kind in _TOTALS and len(set(filled.values())) == 1
        return (kind in BONUSES or is_a_total) and not self._is_export

    def _is_card(self, line: Line, heading: int, filled: _Filled, before: list[Card]) -> bool:
        text, kind = self._texts[heading], self._account.kind(heading)
        # An export guards names such as Total, so a row of that name was added to it.
        was_added = is_summary_row(text) and not self._account.book.is_json
        if self._is_export and kind != "ignored" and not was_added:
            return any(self._texts[line[at]] for at in self._plan.parts)
        if not filled:
            return kind not in _NO_CARDS and self._is_begun(line)
        misfits = [x for box, x in filled.items() if points_in(x) not in POSSIBLE_POINTS[box]]
        is_whole = len(filled) - len(misfits) == len(BOXES)
        if reason := self._why_no_card(line, text, is_whole, before):
            self._account.pass_over(line, f"it is {reason}", text)
            if is_first_name(text) and not is_whole and kind != "ignored":
                self._account.ask(heading, could_be(text, "Player"))
            return False
        return not misfits or self._is_meant_as_scores(text, len(filled), misfits)

    def _is_begun(self, line: Line) -> bool:
        """A row with a name and a game is a card. A column with only its formulas is not."""
        self._account.use(cell for cell in line if self._texts[cell].startswith("="))
        told = [x for x in self._plan.headings if self._table.meanings[x].kind in DETAILS]
        return sum(bool(self._texts[line[at]]) for at in told) > 1 and not self._table.is_turned

    def _is_meant_as_scores(self, heading: str, count: int, misfits: list[str]) -> bool:
        if sum(map(is_prose, misfits)) * 2 > count:
            return self._account.said(heading).is_name and count * 2 > len(self._plan.boxes)
        return sum(map(bool, map(number_in, misfits))) <= len(BOXES) // 2

    def _why_no_card(self, line: Line, text: str, is_whole: bool, before: list[Card]) -> str | None:
        kind = self._account.label_kind(text)
        if kind == "ignored" or (kind in _NO_CARDS and not is_whole):
            return f"headed {quoted(text)}"
        # A line under a name is only looked into if it is last, as a sum or a best would be.
        is_unnamed = not text or self._account.vocabulary[text].kind not in ("unknown", "player")
        if self._has_several and (is_unnamed or (is_whole and line is self._table.lines[-1])):
            return self._what_it_follows_from(line, is_unnamed, before)
        return None

    def _what_it_follows_from(self, line: Line, is_unnamed: bool, before: list[Card]) -> str | None:
        own = self._numbers(line)
        written = {box: x for box, x in zip(self._plan.boxes, own, strict=True) if x is not None}
        if is_unnamed and len(written) > SURE_BOXES and written.items() <= _HIGHEST.items():
            return "a list of what the boxes are worth"
        others = [self._numbers(card.line) for card in before[-LAST_FEW:] if card.headings]
        return proof.what if (proof := how_it_follows(own, others)) and proof.is_sure else None

    def _numbers(self, line: Line) -> Numbers:
        return [number_in(self._texts[line[at]]) for at in self._plan.boxes.values()]

    def _doubt_the_heading(self, card: Card, heading: int, filled: _Filled) -> None:
        text, vocabulary = self._texts[heading], self._account.vocabulary
        if self._is_export or not text or not self._has_several or vocabulary.is_own(text):
            return
        is_a_figure = self._account.label_kind(text) in _FIGURES
        are_crosses = filled and all(map(is_cross, filled.values()))
        if is_a_figure or filled == _PERFECT or are_crosses or is_unsure(text, vocabulary):
            self._account.ask(heading, could_be(text, "Player"), [card])

    def _add_companion(self, card: Card, line: Line) -> None:
        heading = self._heading_of(line)
        kind = self._account.kind(heading)
        self._account.use(line if kind in _TOTALS else [heading])
        boxes = {line[at]: box for box, at in self._plan.boxes.items() if self._texts[line[at]]}
        added = list(boxes)[-1:] if kind in _TOTALS else list(boxes)
        meanings = (Label(kind, boxes[cell] if kind == "dice" else None) for cell in added)
        card.plan = plan_for((*card.plan.meanings, *meanings))
        card.labels = array("i", [*card.labels, *[heading] * len(added)])
        card.line = array("i", [*card.line, *added])
