"""A heading for each card of a report, which tells it from all the others."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import PureWindowsPath

from .._support.grouping import grouped
from .._support.text import shortened
from .entry import Entry
from .findings import AuditedCard

# Where cards share a player and a game, these are added in turn.
_MORE_DETAILS: list[Callable[[Entry], object]] = [
    lambda entry: entry.date,
    lambda entry: entry.sheet,
    lambda entry: PureWindowsPath(entry.source or "").name,
]


def headings_of(cards: Sequence[AuditedCard]) -> list[str]:
    entries = [card.entry for card in cards]
    headings = list(map(_player_and_game, entries))
    for detail_of in _MORE_DETAILS:
        for alike in grouped(range(len(entries)), headings.__getitem__).values():
            details = {at: str(detail_of(entries[at]) or "") for at in alike}
            if len(set(details.values())) > 1:
                for at, detail in details.items():
                    headings[at] = f"{headings[at]} {shortened(detail)}".rstrip()
    return _numbered_where_alike(headings)


def _player_and_game(entry: Entry) -> str:
    game = str(entry.game or "")
    game = f"#{game}" if game.isdigit() else game
    return " ".join(map(shortened, filter(None, [entry.player, game]))) or "Score"


def _numbered_where_alike(headings: list[str]) -> list[str]:
    counts, so_far = Counter(headings), Counter[str]()
    numbered = []
    for heading in headings:
        so_far[heading] += 1
        numbered.append(f"{heading} ({so_far[heading]})" if counts[heading] > 1 else heading)
    return numbered
