"""The cards of one game. The winners, the report, the statistics and the writers all use these."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

from .._support.grouping import grouped
from .days import by_time
from .entry import Entry
from .findings import AuditedCard
from .vocabulary.captions import day_of
from .winners import GameResult, result_of


@dataclass(frozen=True)
class Match:
    cards: Sequence[AuditedCard]

    @cached_property
    def result(self) -> GameResult | None:
        """None unless there are several cards, each with a different name."""
        return result_of(self.cards)

    def has_won(self, card: AuditedCard) -> bool:
        return self.result is not None and card.entry.player in self.result.winners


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

    sittings = grouped(cards, game_of).values()
    games = [game for own in sittings for game in by_time(own, lambda card: card.entry.date)]
    return list(map(Match, games))


def _title(entry: Entry) -> Hashable:
    return (
        entry.game,
        day_of(entry.date) if isinstance(entry.date, str) else entry.date,
        entry.group,
    )


def _file_of(entry: Entry) -> Hashable:
    origin = entry.origin
    return origin.ledger if origin and origin.card.game == (entry.game or "") else None
