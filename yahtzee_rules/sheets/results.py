"""A book read through all steps, and given back as entries, games of logs, notes and errors."""

import datetime
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from functools import cache
from itertools import compress

from .._support.text import quoted
from .account import Account, Draft, how_to_ignore, question
from .book import Sheet
from .cards import Card, ask_about_missing_names, ask_about_parts, cards_in
from .cells import is_total
from .days import days_of, readings
from .details import settle_details
from .doubts import Doubt, doubts_in, doubts_text
from .entry import Entry, Origin
from .errors import SheetError
from .games import games_of, wrong_winners
from .ledger import Ledger, Note
from .leftovers import sweep
from .logs import logs_in
from .names import names_in
from .own_files import cells_of_standings
from .scores import Scores, crosses_things_out, scores_of
from .totals import LogReader, without_repeats
from .vocabulary import squeezed
from .vocabulary.captions import day_of

_IS_A_LOG = "this is a log of totals, which has no boxes to check; stats counts it"
_CARDS = "lines such as 'Full House: 25', or a table such as Box,Ann,Ben with a row for each box"
_LOGS = "a row for each game, as in Date,Mum,Dad, or for each total, as in Date,Player,Score"
_STANDINGS = "these are standings that stats wrote, and no games"
_UNDATED = "a date is no certain day, so it stays text; write it as 2024-03-12"
_DAY_NUMBER = "a date is a bare number, so it stays text; in a spreadsheet, format it as a date"
STEPS = 4


class Results:
    """With `strict`, each assumption is a question too. `with_logs` says that logs are wanted."""

    def __init__(
        self, account: Account, strict: bool, with_logs: bool, done: Callable[[int], object]
    ) -> None:
        self.account = account
        sheets = list(filter(self._is_wanted, account.book.sheets))
        tables = [cards_in(account, sheet) for sheet in sheets]
        self._has_tables = sum(map(bool, tables)) > 1
        done(1)
        self._scores: dict[Card, Scores | None] = {}
        for cards in tables:
            self._read(cards)
        self.cards = list(self._scores)
        ask_about_parts(account, self.cards)
        done(2)
        has_totals = any(map(is_total, compress(account.texts, account.is_unused)))
        found = [log for sheet in sheets if has_totals for log in logs_in(account, sheet)]
        logs = [LogReader(account, log).drafts() for log in found]
        totals = without_repeats(account, logs, self.cards)
        games, self.logged = games_of(account, self.cards), games_of(account, totals)
        has_room = any(own and not own.is_proved for own in self._scores.values())
        sweep(account, [*self.cards, *totals], has_room)
        done(3)
        self.days = self._days_of([*self.cards, *totals])
        if totals and not with_logs:
            account.tell(totals[0].cell, _IS_A_LOG)
        # The questions about each draft, and those that are about no card.
        self.unread, self.flags = self._questions(strict)
        assumed = tuple(remark.note for remark in account.assumed.values())
        self.ledger = Ledger(tuple(account.passed_over.values()), assumed)
        self.entries = self._entries(games)
        errors = account.errors or self._why_nothing(with_logs)
        self.errors = list({str(error): error.with_traceback(None) for error in errors}.values())
        done(STEPS)

    def _is_wanted(self, sheet: Sheet) -> bool:
        account, texts = self.account, self.account.texts
        account.use([sheet.tab])
        if not sheet.cells or account.kind(sheet.tab) in ("ignored", "rules"):
            account.pass_over(sheet.cells, f"its worksheet is {quoted(texts[sheet.tab])}")
            return False
        if standings := cells_of_standings(sheet.rows(), texts):
            account.tell(standings[0], _STANDINGS)
            account.use(standings)
        return True

    def _read(self, cards: list[Card]) -> None:
        account = self.account
        settle_details(account, cards)
        ask_about_missing_names(account, cards)
        if cards and account.kind(tab := cards[0].sheet.tab) == "summary" and self._has_tables:
            reading = "This worksheet could only repeat other games"
            asked = question(reading, how_to_ignore(account.texts[tab]), "give it another name")
            account.ask(cards[0].cell, asked, cards)
        has_crosses = cache(lambda: any(crosses_things_out(account, card) for card in cards))
        for card in cards:
            self._scores[card] = None if card.is_refused else scores_of(account, card, has_crosses)

    def _days_of(self, drafts: list[Draft]) -> dict[str, datetime.date | None]:
        dated = {draft.date: draft for draft in reversed(drafts)}
        days = days_of(dated)
        for text in filter(None, days):
            if text.isdecimal():
                self.account.assume(dated[text].cell, _DAY_NUMBER, [dated[text]])
            elif not days[text]:
                self.account.tell(dated[text].cell, _UNDATED)
        return days

    def _questions(self, strict: bool) -> tuple[dict[Draft, list[Note]], list[Note]]:
        """A question about no draft goes to the card before its cell, if there is any card."""
        questions = self.account.questions
        if strict:
            questions += self.account.assumed.values()
        unread: dict[Draft, list[Note]] = {}
        flags = [note for game in self.logged for note in wrong_winners(self.account, game)]
        cards = sorted(self.cards, key=lambda card: card.cell) if questions else []
        for cell, note, drafts in questions:
            if not drafts and cards:
                drafts = [cards[max(bisect_right(cards, cell, key=lambda x: x.cell) - 1, 0)]]
            for draft in drafts:
                unread.setdefault(draft, []).append(note)
            if not any(isinstance(draft, Card) for draft in drafts):
                flags.append(note)
        return unread, list(dict.fromkeys(flags))

    def _entries(self, games: list[list[Card]]) -> list[Entry]:
        entries: dict[Card, Entry] = {}
        groups: Counter[Hashable] = Counter()
        short = {card for game in games if self._is_short(game) for card in game}
        # If no card is left to tell of a refusal in its own game, the first card tells of it.
        is_untold = bool(self.account.errors) and not any(map(self._scores.get, short))
        for game in games:
            title = game[0].game, day_of(game[0].date)
            for card in game:
                if scores := self._scores[card]:
                    lost = [Doubt.LOST_CARD] if card in short else []
                    if is_untold and not entries:
                        lost.append(Doubt.LOST_GAME)
                    entries[card] = self._entry(card, scores, groups[title], lost)
            groups[title] += 1
        return [entries[card] for card in self.cards if card in entries]

    def _is_short(self, game: list[Card]) -> bool:
        return bool(self.account.book.errors) or not all(map(self._scores.get, game))

    def _entry(self, card: Card, scores: Scores, group: int, lost: list[Doubt]) -> Entry:
        book, details = self.account.book, card.details
        day = self.days[card.date]
        if "playedon" in details:
            day = readings(details["playedon"]).day_first
        unread = tuple(self.unread.get(card, ()))
        inherited = doubts_in(details.get("doubt", ""))
        doubts = (*inherited, *lost, *_own_doubts(scores, bool(unread)))
        # Blank zeros are a doubt about the result, and no finding.
        if set(inherited) - {Doubt.BLANK_ZEROS}:
            unread += (self._note_on_a_copy(card, inherited),)
        resigned = names_in(details["resigned"]) if "resigned" in details else ()
        origin = Origin(self.ledger, book, card, scores, unread, day, group, doubts, resigned)
        card.headings = card.captions = ()
        return Entry(
            boxes=scores.boxes,
            yahtzee_bonuses=scores.bonuses,
            rules=scores.rules,
            player=card.player or None,
            game=card.game or None,
            date=card.date or None,
            group=group,
            dice=scores.dice,
            played_on=day,
            source=details.get("source") or book.source,
            sheet=(details.get("sheet") if card.is_export else book.texts[card.sheet.tab]) or None,
            origin=origin,
        )

    def _note_on_a_copy(self, card: Card, inherited: tuple[Doubt, ...]) -> Note:
        heading = next(x for x in card.headings if squeezed(x.label) == "doubt")
        reason = (
            f"This is a copy of a sheet in which {doubts_text(inherited)}. "
            "Settle that and copy it again, or mend this copy and clear this cell"
        )
        return self.account.book.note(heading.cell, reason, heading.label)

    def _why_nothing(self, with_logs: bool) -> list[SheetError]:
        source, questions = self.account.book.source, self.account.questions
        if self.cards or (with_logs and (self.logged or _STANDINGS in self.account.passed_over)):
            return []
        cause = f"no cards found; expected {_CARDS}"
        if with_logs:
            cause = f"no cards found, and no log; a log has {_LOGS}, and cards are {_CARDS}"
        elif self.logged and not questions:
            cause = f"no cards found: {_IS_A_LOG}"
        if questions:
            cause += f" ({str(questions[0].note).removeprefix(source).lstrip(', ')})"
        return [SheetError(source, cause)]


def _own_doubts(scores: Scores, has_questions: bool) -> Iterator[Doubt]:
    if has_questions:
        yield Doubt.UNREAD
    if scores.has_blank_zeros:
        yield Doubt.BLANK_ZEROS
