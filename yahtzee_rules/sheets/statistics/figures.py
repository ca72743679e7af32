"""Standings and records, counted in one pass over the games."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from datetime import date
from itertools import permutations
from typing import NamedTuple
from unicodedata import normalize

from ..._support.text import listed, quoted, shortened
from ...category import BOXES, UPPER_BOXES, YAHTZEE, Category
from ..findings import corrected
from ..ledger import Note
from ..vocabulary import squeezed
from .plays import DOUBTFUL, UNDATED, UNFINISHED, UNNAMED, Play, Played

MOST_RIVALS = 12


@dataclass(frozen=True, kw_only=True)
class PlayerStats:
    """One player's figures. Those that need cards are None for a log of totals."""

    player: str
    games: int
    wins: int
    average: float
    best: int
    worst: int
    longest_streak: int
    yahtzees: int | None
    upper_bonus_rate: float | None
    box_averages: Mapping[Category, float] | None
    # Each game's number in order of play, and the total.
    totals: tuple[tuple[int, int], ...] = field(repr=False)


class Record(NamedTuple):
    name: str
    value: int
    player: str
    played_on: date | None


@dataclass(frozen=True, kw_only=True)
class Figures:
    players: tuple[PlayerStats, ...]
    # How often the first player finished above the second.
    head_to_head: Mapping[tuple[str, str], int]
    records: tuple[Record, ...]
    # The day of each game that was counted, in order of play.
    days: tuple[date | None, ...] = field(repr=False)
    left_out: Mapping[str, int]
    notes: tuple[str, ...]
    # Totals in a log that no game can give.
    flagged: tuple[Note, ...] = ()

    def to_json(self) -> str:
        """The figures, less each game's total."""
        data = {
            "games": len(self.days),
            "players": [{k: v for k, v in vars(p).items() if k != "totals"} for p in self.players],
            "head_to_head": [
                {"player": player, "rival": rival, "ahead": count}
                for (player, rival), count in self.head_to_head.items()
            ],
            "records": [record._asdict() for record in self.records],
            "left_out": self.left_out,
            "notes": self.notes,
            "flagged": list(map(asdict, self.flagged)),
        }
        return json.dumps(data, indent=2, default=date.isoformat) + "\n"


@dataclass(slots=True)
class _Tally:
    totals: list[tuple[int, int]] = field(default_factory=list)
    boxes: list[Mapping[Category, int]] = field(default_factory=list)
    wins: int = 0
    streak: int = 0
    longest: int = 0
    yahtzees: int = 0
    upper_bonuses: int = 0


def counted(games: list[Played], since: date | None, until: date | None) -> Figures:
    left_out = dict.fromkeys([UNFINISHED, DOUBTFUL, UNNAMED, UNDATED], 0)
    if since or until:
        left_out[UNDATED] = sum(game.day is None for game in games)
        games = [g for g in games if g.day and (since or date.min) <= g.day <= (until or date.max)]
    names, notes = _one_spelling(Counter(play.player for game in games for play in game.plays))
    kept = []
    for game in games:
        is_twice = len({names[play.player] for play in game.plays}) < len(game.plays)
        if fault := game.fault or DOUBTFUL * is_twice:
            left_out[fault] += 1
        else:
            kept.append(game)
    if all(game.day for game in kept):
        kept.sort(key=lambda game: game.day or date.min)
    elif any(game.day for game in kept):
        notes.append("Some games have no date, so streaks go by the order in the files.")
    tallies: dict[str, _Tally] = {}
    records: dict[str, Record] = {}

    def note(name: str, value: int, player: str, sign: int = 1) -> None:
        if value and (name not in records or value * sign > records[name].value * sign):
            records[name] = Record(name, value, player, game.day)

    for number, game in enumerate(kept):
        ranked = sorted(game.plays, key=lambda play: -play.total)
        for play in ranked:
            tally = tallies.get(name := names[play.player]) or tallies.setdefault(name, _Tally())
            tally.totals.append((number, play.total))
            if len(ranked) > 1:
                has_won = play.total == ranked[0].total
                tally.wins, tally.streak = tally.wins + has_won, (tally.streak + 1) * has_won
                if tally.streak > tally.longest:
                    tally.longest = tally.streak
                    note("Longest winning streak", tally.streak, name)
            if yahtzees := _add_card(tally, play):
                note("Most Yahtzees in a game", yahtzees, name)
        note("Highest total", ranked[0].total, names[ranked[0].player])
        note("Lowest total", ranked[-1].total, names[ranked[-1].player], sign=-1)
        if len(ranked) > 1:
            note("Widest win", ranked[0].total - ranked[1].total, names[ranked[0].player])
    players = sorted(map(_stats, tallies, tallies.values()), key=lambda p: (-p.wins, -p.average))
    return Figures(
        players=tuple(players),
        head_to_head=_head_to_head(players),
        records=tuple(sorted(records.values())),
        days=tuple(game.day for game in kept),
        left_out=left_out,
        notes=(*notes, *_near_misses(tallies)),
    )


def _add_card(tally: _Tally, play: Play) -> int:
    """Returns the card's Yahtzees: the one in its box, and those that earned a bonus."""
    if play.card is None:
        return 0
    boxes, bonuses = corrected(play.card)
    upper = sum(map(boxes.__getitem__, UPPER_BOXES))
    tally.boxes.append(boxes)
    tally.upper_bonuses += upper >= play.card.entry.rules.upper_bonus_threshold
    tally.yahtzees += (yahtzees := bool(boxes[YAHTZEE]) + bonuses)
    return yahtzees


def _stats(player: str, tally: _Tally) -> PlayerStats:
    totals, cards = [total for _, total in tally.totals], tally.boxes
    averages = {box: sum([card[box] for card in cards]) / len(cards) for box in BOXES if cards}
    return PlayerStats(
        player=player,
        games=len(totals),
        wins=tally.wins,
        average=sum(totals) / len(totals),
        best=max(totals),
        worst=min(totals),
        longest_streak=tally.longest,
        yahtzees=tally.yahtzees if cards else None,
        upper_bonus_rate=tally.upper_bonuses / len(cards) if cards else None,
        box_averages=averages or None,
        totals=tuple(tally.totals),
    )


def regulars(players: Iterable[PlayerStats]) -> list[PlayerStats]:
    """Those with most games, in the order given. Every pair of more would not be linear."""
    ranked = list(players)
    most = {p.player for p in sorted(ranked, key=lambda p: -p.games)[:MOST_RIVALS]}
    return [p for p in ranked if p.player in most]


def _head_to_head(players: list[PlayerStats]) -> dict[tuple[str, str], int]:
    totals = {p.player: dict(p.totals) for p in regulars(players)}
    return {
        (a, b): sum(totals[a][game] > totals[b][game] for game in shared)
        for a, b in permutations(totals, 2)
        if (shared := totals[a].keys() & totals[b].keys())
    }


def _one_spelling(written: Counter[str]) -> tuple[dict[str, str], list[str]]:
    """Names that differ only in case or spacing, as their commonest spelling."""
    spellings: dict[str, list[str]] = {}
    for name, _ in written.most_common():
        spellings.setdefault(" ".join(normalize("NFKC", name).casefold().split()), []).append(name)
    notes = [
        f"{listed(map(quoted, same))} are one player."
        for same in spellings.values()
        if len(same) > 1
    ]
    return {name: same[0] for same in spellings.values() for name in same}, notes


def _near_misses(names: Iterable[str]) -> Iterator[str]:
    """Names that are one letter apart. Numbered names are meant to be."""
    seen: dict[str, str] = {}
    for name in names:
        key = squeezed(shortened(name))
        if len(key) > 2 and key.isalpha():
            variants = {key, *(key[:at] + key[at + 1 :] for at in range(1, len(key)))}
            for other in sorted({seen[variant] for variant in variants if variant in seen}):
                yield f"{quoted(other)} and {quoted(name)} are kept apart; is one a slip?"
            seen |= dict.fromkeys(variants, name)
