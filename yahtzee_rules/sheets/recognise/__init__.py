"""The second stage: grids become cards, and every cell is accounted for.

`bands` turns a grid so that its labels run one way. `runs`, or `pivot` for a row per box, makes
tables of it. `headings` names their lines, `sections` joins them, `lines` tells cards from
helpers, `plan` and `cards` read them, `games` groups them, and `doubts` weighs what is left.
"""

from collections.abc import Callable
from itertools import chain, zip_longest

from ..._support.text import quoted
from ...category import BOXES
from ...rules import Rules
from ..errors import SheetError
from ..ledger import IGNORED, Ledger
from ..places import Grid, Line, Remark
from ..vocabulary import Kind, Vocabulary, is_summary
from ..vocabulary.captions import Likeness
from .bands import Band, bands_of
from .cards import CardReader
from .doubts import doubt_fields, doubt_halves, doubt_leftover, doubt_names, looks_like_a_card
from .games import find_occasions, games_of
from .headings import name_from_captions, read_headings
from .lines import PRINTED, STRAY, UNLIKELY, judged
from .pivot import pivoted
from .plan import plan_for, settle_labels
from .runs import tables_in
from .sections import hand_on, joined, name_after_tabs
from .table import Card, Table, words_in


class Recogniser:
    """Takes the grids of one file, and then gives its cards."""

    def __init__(
        self,
        rules: Rules | None,
        vocabulary: Vocabulary,
        ledger: Ledger,
        progress: Callable[[float], object],
    ) -> None:
        self._vocabulary, self._ledger, self._progress = vocabulary, ledger, progress
        # The share of the file that is done, and the share that each card adds.
        self._done = self._step = 0.0
        # The lines of tables that name no box, which may be a log of totals.
        self.unlabelled: list[Line] = []
        self._reader = CardReader(rules, ledger)
        self._cards: list[Card] = []
        # The worksheets that may have lost a card; None stands for the whole file.
        self._short: set[str | None] = set()
        # Lists of what the boxes are worth, which are cards only in a file that has no others.
        self._spares: list[Card] = []
        # Text that no card used, with the cards that it stands by; None if it stands apart.
        self._leftovers: list[tuple[Remark, list[Card] | None]] = []

    def refuse(self, error: SheetError, sheet: str | None = None) -> None:
        self._ledger.refuse(error)
        self._short.add(sheet)

    def take(self, grid: Grid) -> None:
        sheet, vocabulary = grid.sheet, self._vocabulary
        if sheet.name and vocabulary[sheet.name].kind is Kind.IGNORED:
            self._ledger.pass_over(sheet.place(), IGNORED)
            return
        for remark in grid.hidden:
            self._ledger.pass_over(remark.place, "it is hidden")
            if grid.rows and not looks_like_a_card(remark.text):
                self._leftovers.append((remark, None))
        try:
            bands = bands_of(grid, vocabulary)
            tables = joined(chain.from_iterable(map(self._tables, bands)))
        except SheetError as error:
            self.refuse(error, sheet.name)
            return
        hand_on(tables, sheet, vocabulary, self._ledger)
        before: list[Card] = []
        # Finding a worksheet's tables is about half of its work.
        index, count = grid.part
        self._done = (index + 0.5) / count
        self._step = 0.5 / count / max(sum(len(table.cards) for table in tables), 1)
        for table in tables:
            try:
                before = self._take_table(table, before)
            except SheetError as error:
                self.refuse(error, sheet.name)

    def _tables(self, band: Band) -> list[Table]:
        logs = pivoted(band, self._vocabulary, self._ledger)
        by_line = [logs] if logs else tables_in(band, self._vocabulary)
        if not any(by_line) and any(map(any, band.lines)):
            self._ledger.pass_over(band.sheet.place(), "it names no boxes with scores")
            self._leftovers += ((remark, None) for remark in band.remarks())
            if not self._cards:
                self.unlabelled += (
                    band.line(n, 0, len(x)) for n, x in enumerate(band.lines) if any(x)
                )
        for number, tables in enumerate(by_line):
            headed: list[Table] = []
            for table in tables:
                try:
                    read_headings(table, self._vocabulary, self._ledger)
                except SheetError as error:
                    self.refuse(error, band.sheet.name)
                    continue
                if len(table.fields.box_set) < len(BOXES) and len(table.cards) == 1:
                    # The name must be known now, or two players' sections would be joined.
                    is_set_off = not headed or not table.header.cells[0]
                    least = Likeness.WORD if is_set_off else Likeness.NAME
                    name_from_captions(
                        table, least, self._vocabulary, len(tables) > 1 > len(headed)
                    )
                headed.append(table)
            by_line[number] = joined(headed, look_back=1)
        return list(filter(None, chain.from_iterable(zip_longest(*by_line))))

    def _take_table(self, table: Table, before: list[Card]) -> list[Card]:
        ledger, cards = self._ledger, []
        settle_labels(table, self._vocabulary, ledger)
        plan = plan_for(table.fields, table.headings)
        remarks = [*table.remarks, *(caption.remark() for caption in table.captions)]
        tab = table.header.sheet.name
        is_spare = tab and is_summary(self._vocabulary[tab].kind, tab)
        for card, reason in judged(table):
            card.header, card.plan = table.header, plan
            self._done += self._step
            self._progress(self._done)
            if reason is PRINTED or is_spare:
                self._spares.append(card)
            elif reason is STRAY:
                remarks.append(Remark(card.line.place(), words_in(card.line.cells)))
            elif reason is UNLIKELY:
                ledger.refuse(SheetError(card.place().text, reason))
                cards.append(card)
            elif reason:
                ledger.pass_over(card.place(), reason)
            else:
                self._reader.read(card)
                cards.append(card)
        doubt_names(table, cards, self._vocabulary, ledger)
        if plan.unknown:
            find_occasions(table, cards, ledger)
            doubt_fields(table, cards, self._vocabulary, ledger)
        if not table.cards:
            remarks.append(Remark(table.header.place(), words_in(table.header.cells)))
        near = before + cards or None
        for remark in remarks:
            ledger.pass_over(remark.place, f"{quoted(remark.text)} is part of no card")
            self._leftovers.append((remark, near))
        self._cards += cards
        return cards

    def cards(self) -> list[Card]:
        """Every card, those that could not be read included, each with its game."""
        are_cards = not self._cards and not self._ledger.errors
        for card in self._spares:
            if are_cards and card.role is not Kind.SUMMARY:
                self._reader.read(card)
                self._cards.append(card)
            else:
                self._ledger.pass_over(card.place(), PRINTED)
        name_after_tabs(self._cards, self._vocabulary, self._ledger)
        games = games_of(self._cards, self._ledger)
        doubt_halves(self._cards, self._ledger)
        weighed: set[object] = set()
        for remark, near in self._leftovers:
            if self._vocabulary[remark.text].kind is Kind.IGNORED:
                continue
            if looks_like_a_card(remark.text):
                cause = "this looks like a card, but its scores are under no boxes; label each one"
                self.refuse(SheetError(remark.place.text, cause), remark.place.sheet)
            else:
                doubt_leftover(remark, near, games, self._vocabulary, weighed)
        for game in games if self._ledger.errors else ():
            sheets = {card.line.sheet.name for card in game.cards}
            game.is_short = any(card.boxes is None for card in game.cards) or any(
                sheet is None or sheet in sheets or len(sheets) > 1 for sheet in self._short
            )
        return self._cards
