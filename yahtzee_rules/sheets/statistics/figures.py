"""Standings and records, counted in one pass over the games."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from datetime import date
from itertools import compress, permutations
from operator import gt, lt
from typing import NamedTuple

from ..._support.text import listed, quoted
from ...category import BOXES, UPPER_BOXES, YAHTZEE, Category
from ..days import possible_days
from ..findings import AuditedCard, corrected
from ..ledger import Note
from .periods import Period
from .plays import DOUBTFUL, UNDATED, UNFINISHED, UNNAMED, Play, Played
from .spellings import Aliases, near_misses, spellings_of, unused_aliases

MOST_RIVALS = 12


@dataclass(frozen=True, kw_only=True)
class PlayerStats:
    """One player's figures. Those that need cards are None for a log of totals."""

    player: str
    games: int
    wins: int
    # Wins for each game with known rivals; None if there was no such game.
    win_rate: float | None = None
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
    """One of the records, such as the highest total, and who holds it."""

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
    # What was not understood, or could be read another way.
    flagged: tuple[Note, ...] = ()
    # Which games and players were found where, what was guessed, and what was not used.
    found: tuple[Note, ...] = ()
    assumed: tuple[Note, ...] = ()
    passed_over: tuple[Note, ...] = ()

    def to_json(self) -> str:
        """The figures, less each game's total."""
        data: dict[str, object] = {
            "games": len(self.days),
            "players": [{k: v for k, v in vars(p).items() if k != "totals"} for p in self.players],
            "head_to_head": [
                {"player": player, "rival": rival, "ahead": count}
                for (player, rival), count in self.head_to_head.items()
            ],
            "records": [record._asdict() for record in self.records],
            "left_out": self.left_out,
            "notes": self.notes,
        }
        for key in ("flagged", "found", "assumed", "passed_over"):
            data[key] = list(map(asdict, getattr(self, key)))
        return json.dumps(data, indent=2, default=date.isoformat) + "\n"


@dataclass(slots=True)
class _Tally:
    totals: list[tuple[int, int]] = field(default_factory=list)
    boxes: list[Mapping[Category, int]] = field(default_factory=list)
    # The numbers of the games in which the player resigned.
    resignations: list[int] = field(default_factory=list)
    contests: int = 0
    wins: int = 0
    streak: int = 0
    longest: int = 0
    yahtzees: int = 0
    upper_bonuses: int = 0

    def results(self) -> dict[int, int]:
        """The total in each game. To resign is to finish below everyone who did not."""
        return dict(self.totals) | dict.fromkeys(self.resignations, -1)

    def count_result(self, has_won: bool) -> None:
        self.contests += 1
        self.wins += has_won
        self.streak = self.streak + 1 if has_won else 0
        self.longest = max(self.longest, self.streak)


def counted(games: list[Played], period: Period | None, aliases: Aliases) -> Figures:
    left_out = dict.fromkeys([UNFINISHED, DOUBTFUL, UNNAMED, UNDATED], 0)
    written = _names_in(games)
    notes = list(unused_aliases(aliases, written))
    if period:
        games, left_out[UNDATED], about_the_days = _within(games, period)
        notes += about_the_days
        written = _names_in(games)
    names, about_spellings = spellings_of(written, aliases)
    notes += about_spellings
    kept, flagged = [], []
    for game in games:
        if game.fault:
            left_out[game.fault] += 1
        elif flag := _flag_for_two_seats(game, names):
            left_out[DOUBTFUL] += 1
            flagged.append(flag)
        else:
            kept.append(game)
    kept, about_the_order = _in_order_of_play(kept)
    book = _RecordBook(names)
    for number, game in enumerate(kept):
        book.add(number, game)
    players = [_stats(name, tally) for name, tally in book.tallies.items() if tally.totals]
    players.sort(key=lambda player: (-player.wins, -player.average))
    if absent := [quoted(name) for name, tally in book.tallies.items() if not tally.totals]:
        notes.append(f"The standings lack {listed(absent)}, who resigned from every game.")
    most_games_first = sorted(book.tallies, key=lambda name: -len(book.tallies[name].totals))
    return Figures(
        players=tuple(players),
        head_to_head=_head_to_head(players, book.tallies),
        records=tuple(sorted(book.records.values())),
        days=tuple(game.day for game in kept),
        left_out=left_out,
        notes=(*notes, *about_the_order, *near_misses(most_games_first, book.have_met)),
        flagged=tuple(flagged),
    )


def _names_in(games: list[Played]) -> Counter[str]:
    return Counter(name for game in games for name in game.players)


def _within(games: list[Played], period: Period) -> tuple[list[Played], int, list[str]]:
    """The games of these days, how many could not be placed, and a note if that leaves none."""
    inside = [period.holds([x.day] if x.day else possible_days(x.written_date)) for x in games]
    kept, notes = list(compress(games, inside)), []
    if False in inside and not kept:
        notes.append("Every game that has a date is outside the days that were asked for.")
    return kept, inside.count(None), notes


def _flag_for_two_seats(game: Played, names: dict[str, str]) -> Note | None:
    seats = Counter(map(names.__getitem__, game.players))
    if len(seats) == seats.total():
        return None
    written = listed(map(quoted, game.players))
    reason = f"it was left out, as {quoted(seats.most_common(1)[0][0])} has two totals of {written}"
    return Note(f"the game of {game.day}" if game.day else "a game without a date", reason)


def _in_order_of_play(games: list[Played]) -> tuple[list[Played], list[str]]:
    """The games by their days, if all have one; else as they came, with a note if some have."""
    if all(game.day for game in games):
        return sorted(games, key=lambda game: game.day or date.min), []
    if any(game.day for game in games):
        return games, ["Some games have no date, so streaks go by the order in the files."]
    return games, []


class _RecordBook:
    """Each player's tally and the records, as the games are added in order of play."""

    def __init__(self, names: dict[str, str]) -> None:
        self._names = names
        self.tallies: defaultdict[str, _Tally] = defaultdict(_Tally)
        self.records: dict[str, Record] = {}

    def add(self, number: int, game: Played) -> None:
        ranked = sorted(game.plays, key=lambda play: -play.total)
        first, last = ranked[0], ranked[-1]
        for play in ranked:
            tally = self.tallies[self._names[play.player]]
            tally.totals.append((number, play.total))
            if len(ranked) > 1 or game.resigned:
                tally.count_result(has_won=play.total == first.total)
                self._try("Longest winning streak", tally.streak, play, game)
            if play.card:
                self._try("Most Yahtzees in a game", _add_card(tally, play.card), play, game)
        for name in game.resigned:
            tally = self.tallies[self._names[name]]
            tally.resignations.append(number)
            tally.count_result(has_won=False)
        self._try("Highest total", first.total, first, game)
        self._try("Lowest total", last.total, last, game)
        if len(ranked) > 1:
            self._try("Widest win", first.total - ranked[1].total, first, game)

    def _try(self, name: str, value: int, play: Play, game: Played) -> None:
        beats = lt if name == "Lowest total" else gt
        if value and (name not in self.records or beats(value, self.records[name].value)):
            self.records[name] = Record(name, value, self._names[play.player], game.day)

    def have_met(self, *names: str) -> bool:
        first, second = (self.tallies[name].results() for name in names)
        return not first.keys().isdisjoint(second)


def _add_card(tally: _Tally, card: AuditedCard) -> int:
    """Returns the card's Yahtzees: the one in its box, and those that earned a bonus."""
    boxes, bonuses = corrected(card)
    upper = sum(map(boxes.__getitem__, UPPER_BOXES))
    tally.boxes.append(boxes)
    tally.upper_bonuses += upper >= card.entry.rules.upper_bonus_threshold
    tally.yahtzees += (yahtzees := bool(boxes[YAHTZEE]) + bonuses)
    return yahtzees


def _stats(player: str, tally: _Tally) -> PlayerStats:
    totals, cards = [total for _, total in tally.totals], tally.boxes
    averages = {box: sum([card[box] for card in cards]) / len(cards) for box in BOXES if cards}
    return PlayerStats(
        player=player,
        games=len(totals) + len(tally.resignations),
        wins=tally.wins,
        win_rate=tally.wins / tally.contests if tally.contests else None,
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
    """Those with most games, in the order given. Comparing all pairs would be quadratic."""
    ranked = list(players)
    most = {p.player for p in sorted(ranked, key=lambda p: -p.games)[:MOST_RIVALS]}
    return [p for p in ranked if p.player in most]


def _head_to_head(
    players: list[PlayerStats], tallies: Mapping[str, _Tally]
) -> dict[tuple[str, str], int]:
    totals = {p.player: tallies[p.player].results() for p in regulars(players)}
    return {
        (a, b): sum(totals[a][game] > totals[b][game] for game in shared)
        for a, b in permutations(totals, 2)
        if (shared := totals[a].keys() & totals[b].keys())
    }
