"""Games that are given more than once, as those of a sheet and of its copy are."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from datetime import date
from itertools import chain, product
from math import ceil
from typing import NamedTuple

from ..._support.grouping import grouped
from ..._support.text import listed, shortened
from ...category import BOXES
from ..days import readings
from ..ledger import Note
from .plays import DOUBTFUL, Played
from .spellings import Aliases

# Fewer totals in a row than this often come again by chance.
_TOTALS_IN_A_RUN = 4
_ADVICE = "If so, keep just one; if not, put both in one file"


class _Version(NamedTuple):
    file: int
    game: Played


class Merged:
    """The games of all files. A copy counts once, and versions that disagree do not count."""

    def __init__(self, files: Sequence[list[Played]], aliases: Aliases) -> None:
        self._key_of = aliases.key_of
        self.flagged: list[Note] = []
        if len(files) > 1:
            versions = self._best_versions(self._without_copied_runs(files))
            self.games = self._doubting_conflicts(versions)
        elif any(map(_is_exported, chain(*files))):
            # It may have been made from a sheet and a copy of that.
            self.games = [version.game for version in self._best_versions(files)]
        else:
            self.games = list(chain(*files))

    def _best_versions(self, files: Sequence[list[Played]]) -> list[_Version]:
        best: dict[Hashable, _Version] = {}
        for file, games in enumerate(files):
            for identity, game in zip(self._identities(games), games, strict=True):
                if identity not in best or _worth(game) > _worth(best[identity].game):
                    best[identity] = _Version(file, game)
        return list(best.values())

    def _identities(self, games: list[Played]) -> Iterator[Hashable]:
        """Games with equal identities are surely one. A new object equals nothing."""
        numbers: defaultdict[Hashable, dict[Hashable, int]] = defaultdict(dict)
        for game in games:
            cards = frozenset(self._whole_cards(game))
            if _is_told_by_its_totals(game):
                likeness: Hashable = self._outcome(game)
            else:
                likeness = (self._outcome(game), cards) if cards else object()
            # Games that are alike in one file still differ, unless an export has one twice.
            own = (_label(game), cards) if cards and _is_exported(game) else object()
            yield likeness, numbers[likeness].setdefault(own, len(numbers[likeness]))

    def _without_copied_runs(self, files: Sequence[list[Played]]) -> list[list[Played]]:
        """Where a game's totals alone tell too little, those of the games around it may."""
        earlier: dict[Hashable, Played] = {}
        kept = []
        for games in files:
            runs = list(self._runs(games))
            copied = [(places, earlier[run]) for places, run in runs if run in earlier]
            dropped = {at for places, _ in copied for at in places}
            kept.append([game for at, game in enumerate(games) if at not in dropped])
            earlier.update((run, games[0]) for _, run in runs)
            if copied:
                reason = f"{len(dropped):,} of its games were left out, as they could be copies"
                other = copied[0][1].source
                self.flagged.append(Note(games[0].source, f"{reason} from {other}. {_ADVICE}"))
        return kept

    def _runs(self, games: list[Played]) -> Iterator[tuple[list[int], Hashable]]:
        """The places and the outcomes of each run. A short log is one run."""
        places = [
            at for at, x in enumerate(games) if not (x.has_cards or _is_told_by_its_totals(x))
        ]
        if not places:
            return
        outcomes = [self._outcome(games[at]) for at in places]
        fewest_players = min(len(games[at].plays) for at in places)
        length = min(ceil(_TOTALS_IN_A_RUN / fewest_players), len(places))
        for start in range(len(places) - length + 1):
            yield places[start : start + length], tuple(outcomes[start : start + length])

    def _doubting_conflicts(self, versions: list[_Version]) -> list[Played]:
        """Games of different files that share a sign may be one, of which a copy is out of date."""
        games = [version.game for version in versions]
        for sharers in list(self._sharers_of_each_sign(games)):
            first = versions[sharers[0]]
            second = next((versions[at] for at in sharers if versions[at].file != first.file), None)
            if second is None:
                continue
            if not all(games[at].fault for at in sharers):
                self.flagged.append(_about_a_conflict(first.game, second.game))
            for at in sharers:
                games[at] = games[at]._replace(fault=DOUBTFUL)
        return games

    def _sharers_of_each_sign(self, games: list[Played]) -> Iterator[list[int]]:
        """The places of games that share a card on what may be one day, or in a log a total."""
        by_total: defaultdict[Hashable, list[int]] = defaultdict(list)
        by_card: defaultdict[Hashable, list[int]] = defaultdict(list)
        for at, game in enumerate(games):
            if game.fault:
                continue
            for day, play in product(_days(game), game.plays):
                by_total[day, self._key_of(play.player), play.total].append(at)
            for card in self._whole_cards(game):
                by_card[card].append(at)
        for sharers in by_total.values():
            if not all(games[at].has_cards for at in sharers):
                yield sharers
        for sharers in by_card.values():
            if all(games[at].day for at in sharers):
                yield from grouped(sharers, lambda at: games[at].day).values()
            else:
                yield sharers

    def _outcome(self, game: Played) -> Hashable:
        totals = frozenset((self._key_of(play.player), play.total) for play in game.plays)
        return _days(game) or game.written_date, totals

    def _whole_cards(self, game: Played) -> Iterator[Hashable]:
        for player, _, card in game.plays:
            if card and len(card.entry.boxes) == len(BOXES):
                yield self._key_of(player), tuple(map(card.entry.boxes.get, BOXES))


def _days(game: Played) -> frozenset[date]:
    """Its day, or both readings of a date such as 3/4/24."""
    return frozenset([game.day] if game.day else filter(None, readings(game.written_date)))


def _is_told_by_its_totals(game: Played) -> bool:
    return len(game.plays) > 1 and bool(_days(game))


def _is_exported(game: Played) -> bool:
    card = game.plays[0].card
    return bool(card and card.entry.origin and card.entry.origin.card.is_export)


def _label(game: Played) -> str | None:
    card = game.plays[0].card
    return card.entry.game if card else None


def _worth(game: Played) -> tuple[bool, bool]:
    return not game.fault, game.has_cards


def _about_a_conflict(game: Played, other: Played) -> Note:
    totals = listed(f"{shortened(play.player)} {play.total}" for play in game.plays)
    reason = f"The game of {totals} could be a version of one in {other.source}"
    return Note(game.source, f"{reason}, so neither was counted. {_ADVICE}")
