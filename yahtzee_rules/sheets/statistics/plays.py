"""What the statistics take from a file or a report: its games, and how it was read."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import chain
from typing import NamedTuple

from ..._support.grouping import grouped
from ..._support.text import listed, shortened
from ...category import BOXES
from ..account import Draft
from ..book import Book
from ..doubts import Doubt
from ..errors import SheetError
from ..findings import AuditedCard
from ..ledger import Note
from ..report import Report, audit, sources_of
from ..results import Results
from ..winners import doubts_about, matches_of, resigned_from

UNFINISHED, DOUBTFUL, UNNAMED, UNDATED = "unfinished", "doubtful", "unnamed", "undated"
_MOST_NAMES = 8


class Play(NamedTuple):
    """One player's game. A log of totals has no card."""

    player: str
    total: int
    card: AuditedCard | None = None


class Played(NamedTuple):
    # The file that it was read from, if any.
    book: Book | None
    day: date | None
    written_date: str
    plays: list[Play]
    # Why it does not count; "" if it does.
    fault: str = ""
    # These players lost, and have no total.
    resigned: tuple[str, ...] = ()

    @property
    def players(self) -> list[str]:
        return [*(play.player for play in self.plays), *self.resigned]

    @property
    def has_cards(self) -> bool:
        return self.plays[0].card is not None

    @property
    def source(self) -> str:
        return self.book.source if self.book else "the cards"


def _from_cards(cards: Sequence[AuditedCard]) -> Iterator[Played]:
    """Their games. A card without known rivals is a game alone, which nobody wins."""
    for match in matches_of(cards):
        if match.result:
            yield _played(match.cards, is_final=not match.result.doubt)
        else:
            yield from (_played([card], is_final=True) for card in match.cards)


def _played(cards: Sequence[AuditedCard], is_final: bool) -> Played:
    plays = [Play(card.entry.player or "", card.corrected_total or 0, card) for card in cards]
    entry, fault = cards[0].entry, _fault_of(cards, is_final)
    book = entry.origin.book if entry.origin else None
    return Played(book, entry.played_on, str(entry.date or ""), plays, fault, resigned_from(cards))


def _fault_of(cards: Sequence[AuditedCard], is_final: bool) -> str:
    if any(len(card.entry.boxes) < len(BOXES) for card in cards):
        return UNFINISHED
    doubts = {doubt for card in cards for doubt in doubts_about(card)}
    is_unread = Doubt.UNREAD in doubts or Doubt.LOST_CARD in doubts
    if is_unread or not is_final or any(card.corrected_total is None for card in cards):
        return DOUBTFUL
    return "" if all(card.entry.player for card in cards) else UNNAMED


class Taken(NamedTuple):
    games: Sequence[Played] = ()
    found: Sequence[Note] = ()
    flagged: Sequence[Note] = ()
    assumed: Sequence[Note] = ()
    passed_over: Sequence[Note] = ()
    sources: Sequence[str] = ()
    errors: Sequence[SheetError] = ()


def joined(parts: Sequence[Taken]) -> Taken:
    return Taken(*(list(chain(*lists)) for lists in zip(Taken(), *parts, strict=True)))


def taken_from_report(report: Report, strict: bool = False) -> Taken:
    games: list[Played] = []
    found, flagged = [], list(dict.fromkeys(_doubts(report.cards)))
    for source, own in grouped(_from_cards(report.cards), _source_of).items():
        found.append(Note(source, _found(own, "cards")))
        games += own
    # A result may also be in doubt with no such finding, as when zeros were left blank.
    for game in report.games:
        if game.is_in_question and not flagged:
            flagged.append(Note(game.source or "the cards", str(game).removesuffix(".")))
    if strict:
        flagged += report.assumed
    return Taken(games, found, flagged, report.assumed, report.passed_over, sources_of(report))


def taken_from_results(results: Results) -> Taken:
    of_cards = taken_from_report(audit(results.entries))
    games, found = list(of_cards.games), list(of_cards.found)
    for logged in grouped(results.logged, lambda game: game[0].sheet).values():
        own = [_from_log(game, results) for game in logged]
        games += own
        found.append(results.account.book.note(logged[0][0].cell, _found(own, "totals")))
    flagged = [*of_cards.flagged, *results.flags]
    ledger, sources = results.ledger, [*of_cards.sources, results.account.book.source]
    return Taken(games, found, flagged, ledger.assumed, ledger.passed_over, sources, results.errors)


def _from_log(game: list[Draft], results: Results) -> Played:
    plays = [Play(draft.player, draft.total or 0) for draft in game]
    is_doubtful = any(map(results.unread.__contains__, game))
    book, written = results.account.book, game[0].date
    return Played(book, results.days[written], written, plays, DOUBTFUL if is_doubtful else "")


def _source_of(game: Played) -> str:
    card = game.plays[0].card
    return (card and card.entry.source) or "the cards"


def _doubts(cards: Sequence[AuditedCard]) -> Iterator[Note]:
    """The findings for which a game is left out."""
    for card in cards:
        # An unfinished card would be left out anyway.
        lacks_its_total = card.corrected_total is None and len(card.entry.boxes) == len(BOXES)
        for found in card.findings:
            if found.code == "unread" or (found.code == "impossible_score" and lacks_its_total):
                yield Note(found.place, found.message, found.sheet, found.row, found.column)


def _found(games: Sequence[Played], kind: str) -> str:
    names = list(dict.fromkeys(play.player for game in games for play in game.plays if play.player))
    shown = list(map(shortened, names[:_MOST_NAMES]))
    if len(names) > _MOST_NAMES:
        shown.append(f"{len(names) - _MOST_NAMES:,} more")
    count = "1 game" if len(games) == 1 else f"{len(games):,} games"
    return f"{count}, with the {kind} of {listed(shown or ['no one who is named'])}"
