"""The audited cards of one game, and who won it."""

import datetime
import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from .._support.grouping import grouped
from .._support.text import listed, printable, shortened, win_words
from ..category import BOXES, YAHTZEE
from ..joker import extra_yahtzee_bonus
from .doubts import Doubt, doubts_text
from .entry import Entry
from .findings import AuditedCard, written_total
from .names import names_text
from .vocabulary.captions import day_of

BLANK_ZEROS = "some boxes are blank, though the totals fit; if the game is over, write each zero"
_NOT_FINAL = {
    Doubt.UNREAD: "a cell was not understood for {}",
    Doubt.UNMARKED_BONUS: "the total of {} may hold a Yahtzee bonus that is not marked",
}


@dataclass(frozen=True, slots=True)
class GameResult:
    """One game's corrected standings and winners, and its winners by the totals as written.

    `doubt` says why the result is not final, or is "". No one wins an unfinished game, or one
    with a card that could not be read.
    """

    game: str | None
    date: str | None
    standings: tuple[tuple[str, int], ...]
    winners: tuple[str, ...]
    written_winners: tuple[str, ...]
    doubt: str
    played_on: datetime.date | None = field(default=None, compare=False)
    source: str | None = field(default=None, compare=False)
    sheet: str | None = field(default=None, compare=False)

    @property
    def is_in_question(self) -> bool:
        """Whether it may be over, and yet has no final result."""
        return self.doubt == BLANK_ZEROS or bool(self.winners and self.doubt)

    def __str__(self) -> str:
        game = str(self.game or "")
        game = f"Game {game}" if game.isdigit() else game
        says_nothing = self.sheet == game or re.fullmatch(r"Sheet ?1?", self.sheet or "")
        tab = "" if says_nothing else self.sheet
        title = ", ".join(map(shortened, filter(None, [game, str(self.date or tab or "")])))
        if not self.winners:
            text = f"No winner: {self.doubt}."
        else:
            text = win_words(self.winners, self.standings[0][1])
            if self.written_winners != self.winners:
                others = listed(map(shortened, self.written_winners))
                text += f" The corrections change who won: as written, {others}."
            if self.doubt:
                text += f" This is not final: {self.doubt}."
        return printable(f"{title}: {text}" if title else text)


@dataclass(frozen=True)
class Match:
    cards: Sequence[AuditedCard]

    @cached_property
    def result(self) -> GameResult | None:
        """None unless there are several players, each with a different name."""
        return _result_of(self.cards)

    def has_won(self, card: AuditedCard) -> bool:
        """No one has won while the result is in doubt."""
        result = self.result
        return result is not None and not result.doubt and card.entry.player in result.winners


def matches_of(cards: Sequence[AuditedCard]) -> list[Match]:
    """Cards are of one game if their entries have the same game, day and group.

    Two files may each have a game 1, so cards that were read from different files stay apart. An
    entry that was made by hand, or given another game, joins the first game that it fits.
    """
    files: dict[Hashable, Hashable] = {}
    for card in cards:
        if file := _file_of(card.entry):
            files.setdefault(_title(card.entry), file)

    def game_of(card: AuditedCard) -> Hashable:
        title = _title(card.entry)
        return _file_of(card.entry) or files.get(title), title

    return list(map(Match, grouped(cards, game_of).values()))


def _title(entry: Entry) -> Hashable:
    day = day_of(entry.date) if isinstance(entry.date, str) else entry.date
    return entry.game, day, entry.group


def _file_of(entry: Entry) -> Hashable:
    origin = entry.origin
    return origin.ledger if origin and origin.card.game == (entry.game or "") else None


def resigned_from(cards: Sequence[AuditedCard]) -> tuple[str, ...]:
    """The players who left the game of these cards."""
    origin = cards[0].entry.origin
    return origin.resigned if origin else ()


def _result_of(cards: Sequence[AuditedCard]) -> GameResult | None:
    by_name = {card.entry.player: card for card in cards if card.entry.player}
    has_rivals = len(cards) > 1 or resigned_from(cards)
    if not has_rivals or len(by_name) < len(cards):
        return None
    totals = {name: c.corrected_total or c.totals.grand_total for name, c in by_name.items()}
    winners = _highest(totals)
    written_winners = _highest({name: written_total(card) for name, card in by_name.items()})
    doubt = _why_no_winner(cards)
    if doubt:
        winners = written_winners = ()
    first, last = cards[0].entry, cards[-1].entry
    return GameResult(
        game=first.game,
        date=first.date,
        standings=tuple(sorted(totals.items(), key=lambda pair: -pair[1])),
        winners=winners,
        written_winners=written_winners,
        doubt=doubt or _why_not_final(by_name),
        played_on=first.played_on,
        source=first.source,
        sheet=first.sheet if first.sheet == last.sheet else None,
    )


def _may_hold_an_unmarked_bonus(card: AuditedCard) -> bool:
    if not card.findings:
        return False
    worth = extra_yahtzee_bonus(card.entry.boxes.get(YAHTZEE), card.entry.rules)
    excess = written_total(card) - card.totals.grand_total
    return worth > 0 and excess > 0 and excess % worth == 0


def doubts_about(card: AuditedCard) -> tuple[Doubt, ...]:
    found = card.entry.origin.doubts if card.entry.origin else ()
    return (*found, Doubt.UNMARKED_BONUS) if _may_hold_an_unmarked_bonus(card) else found


def _why_no_winner(cards: Sequence[AuditedCard]) -> str:
    if any(Doubt.LOST_CARD in doubts_about(card) for card in cards):
        return Doubt.LOST_CARD.value
    unfinished = [card for card in cards if len(card.entry.boxes) < len(BOXES)]
    if unfinished and all(Doubt.BLANK_ZEROS in doubts_about(card) for card in unfinished):
        return BLANK_ZEROS
    return "some boxes are still open" if unfinished else ""


def _why_not_final(cards: dict[str, AuditedCard]) -> str:
    reasons = []
    if names := [name for name, card in cards.items() if card.corrected_total is None]:
        reasons.append(f"an impossible score still counts for {listed(map(shortened, names))}")
    for doubt, reason in _NOT_FINAL.items():
        if names := [name for name, card in cards.items() if doubt in doubts_about(card)]:
            reasons.append(reason.format(listed(map(shortened, names))))
    return "; ".join(reasons)


def _highest(totals: dict[str, int]) -> tuple[str, ...]:
    best = max(totals.values())
    return tuple(name for name, total in totals.items() if total == best)


def beside_the_boxes(card: AuditedCard) -> dict[str, str]:
    """What a copy of the card must say, under these labels, to give the same result."""
    return {"Doubt": doubts_text(doubts_about(card)), "Resigned": names_text(resigned_from([card]))}
