"""Who won each game that several cards share."""

import datetime
import re
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field

from .._support.text import listed, printable, shortened
from ..category import BOXES, YAHTZEE
from ..joker import extra_yahtzee_bonus
from ..wording.results import win_words
from .entry import Entry
from .findings import AuditedCard, written_total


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

    def __str__(self) -> str:
        game = f"Game {self.game}" if self.game and self.game.isdigit() else self.game
        tab = (
            "" if self.sheet == game or re.fullmatch(r"Sheet ?1?", self.sheet or "") else self.sheet
        )
        title = ", ".join(map(shortened, filter(None, [game, self.date or tab])))
        if not self.winners:
            text = f"No winner: {self.doubt}."
        else:
            text = win_words(list(map(shortened, self.winners)), self.standings[0][1])
            if self.written_winners != self.winners:
                others = listed(map(shortened, self.written_winners))
                text += f" The corrections change who won: as written, {others}."
            if self.doubt:
                text += f" This is not final: {self.doubt}."
        return printable(f"{title}: {text}" if title else text)


def match_of(entry: Entry) -> Hashable:
    """What the cards of one game have in common."""
    return (entry.origin.ledger, entry.origin.match) if entry.origin else (entry.game, entry.date)


def game_results(cards: Iterable[AuditedCard]) -> tuple[GameResult, ...]:
    """A result for each game of two or more players, each with a different name."""
    matches: dict[Hashable, list[AuditedCard]] = {}
    for card in cards:
        matches.setdefault(match_of(card.entry), []).append(card)
    results = []
    for rivals in matches.values():
        by_name = {card.entry.player: card for card in rivals if card.entry.player}
        if len(by_name) == len(rivals) > 1:
            results.append(_result(by_name))
    return tuple(results)


def _may_hold_an_unmarked_bonus(card: AuditedCard) -> bool:
    worth = extra_yahtzee_bonus(card.entry.boxes.get(YAHTZEE), card.entry.rules)
    excess = written_total(card) - card.totals.grand_total if card.findings else 0
    return worth > 0 and excess > 0 and excess % worth == 0


_DOUBTS: dict[str, Callable[[AuditedCard], bool]] = {
    "an impossible score still counts for {}": lambda card: card.corrected_total is None,
    "a cell was not understood for {}": lambda card: any(f.code == "unread" for f in card.findings),
    "the total of {} may hold a Yahtzee bonus that is not marked": _may_hold_an_unmarked_bonus,
}


def _result(cards: dict[str, AuditedCard]) -> GameResult:
    entries = [card.entry for card in cards.values()]
    totals = {name: card.corrected_total or card.totals.grand_total for name, card in cards.items()}
    winners, written_winners = (
        _highest(totals),
        _highest({n: written_total(c) for n, c in cards.items()}),
    )
    doubt = "; ".join(
        reason.format(listed(map(shortened, names)))
        for reason, applies in _DOUBTS.items()
        if (names := [name for name, card in cards.items() if applies(card)])
    )
    for name in winners:
        if (origin := cards[name].entry.origin) and origin.may_be_no_player:
            doubt = "; ".join(filter(None, [doubt, f"{shortened(name)} may be no player"]))
    if any(entry.origin and entry.origin.has_unreadable_rival for entry in entries):
        winners, written_winners, doubt = (), (), "a card could not be read"
    elif any(len(entry.boxes) < len(BOXES) for entry in entries):
        winners, written_winners, doubt = (), (), "some boxes are still open"
    is_spread = entries[0].sheet != entries[-1].sheet
    first, standings = entries[0], tuple(sorted(totals.items(), key=lambda pair: -pair[1]))
    return GameResult(
        first.game,
        first.date,
        standings,
        winners,
        written_winners,
        doubt,
        first.played_on,
        first.source,
        None if is_spread else first.sheet,
    )


def _highest(totals: dict[str, int]) -> tuple[str, ...]:
    best = max(totals.values())
    return tuple(name for name, total in totals.items() if total == best)
