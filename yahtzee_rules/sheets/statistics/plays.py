"""Games reduced to what the statistics count."""

from collections.abc import Hashable, Iterator
from datetime import date
from typing import NamedTuple

from ...category import BOXES
from ..findings import AuditedCard
from ..report import Report
from ..winners import game_results, match_of

UNFINISHED, DOUBTFUL, UNNAMED, UNDATED = "unfinished", "doubtful", "unnamed", "undated"


class Play(NamedTuple):
    """One player's game. A log of totals has no card."""

    player: str
    total: int
    card: AuditedCard | None = None


class Played(NamedTuple):
    day: date | None
    plays: list[Play]
    # Why it does not count; "" if it does.
    fault: str = ""


def from_report(report: Report) -> Iterator[Played]:
    """Its games. A card without known rivals is a game alone, which nobody wins."""
    matches: dict[Hashable, list[AuditedCard]] = {}
    for card in report.cards:
        matches.setdefault(match_of(card.entry), []).append(card)
    for cards in matches.values():
        results = game_results(cards)
        for rivals in [cards] if results else [[card] for card in cards]:
            fault = max(map(_fault, rivals)) or DOUBTFUL * any(game.doubt for game in results)
            plays = [Play(c.entry.player or "", c.corrected_total or 0, c) for c in rivals]
            yield Played(rivals[0].entry.played_on, plays, fault)


def _fault(card: AuditedCard) -> str:
    if len(card.entry.boxes) < len(BOXES):
        return UNFINISHED
    if card.corrected_total is None or any(found.code == "unread" for found in card.findings):
        return DOUBTFUL
    return "" if card.entry.player else UNNAMED
