"""Games of cards and games of a log, reduced to what the statistics count."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from ...category import BOXES
from ..extract.drafts import TotalDraft
from ..findings import AuditedCard
from ..games.pairing import Game
from ..matches import matches_of
from ..results import name_of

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


def from_cards(cards: Sequence[AuditedCard]) -> Iterator[Played]:
    """Their games. A card without known rivals is a game alone, which nobody wins."""
    for match in matches_of(cards):
        if match.result:
            yield _played(match.cards, is_final=not match.result.doubt)
        else:
            yield from (_played([card], is_final=True) for card in match.cards)


def _played(cards: Sequence[AuditedCard], is_final: bool) -> Played:
    plays = [Play(card.entry.player or "", card.corrected_total or 0, card) for card in cards]
    is_unread = any(finding.code == "unread" for card in cards for finding in card.findings)
    if any(len(card.entry.boxes) < len(BOXES) for card in cards):
        fault = UNFINISHED
    elif is_unread or not is_final or any(card.corrected_total is None for card in cards):
        fault = DOUBTFUL
    else:
        fault = "" if all(play.player for play in plays) else UNNAMED
    return Played(cards[0].entry.played_on, plays, fault)


def from_log(game: Game[TotalDraft], day: date | None) -> Iterator[Played]:
    """The game; or, if all its totals are one player's, a game alone for each."""
    plays = [Play(name_of(draft) or "", draft.points or 0) for draft in game.drafts]
    is_one_players = len({play.player for play in plays}) == 1
    games = [[play] for play in plays] if is_one_players else [plays]
    for own in games:
        if not all(play.total for play in own):
            yield Played(day, own, DOUBTFUL)
        else:
            yield Played(day, own, "" if all(play.player for play in own) else UNNAMED)
