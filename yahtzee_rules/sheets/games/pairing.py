"""Which drafts were played against each other."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from ..._support.grouping import grouped
from ..cells import number_in
from ..days import by_time, may_be_one_day
from ..decisions import Doubt, Guess, rule
from ..details import Title, title_of
from ..extract.drafts import Concern, Draft, TotalDraft
from ..vocabulary import words_of

_Draft = TypeVar("_Draft", bound=Draft)
_Parts: TypeAlias = list[list[_Draft]]
_NUMBER_THE_GAMES = "number the games, in captions or in a Game column"


class Game(NamedTuple, Generic[_Draft]):
    name: str
    drafts: Sequence[_Draft]

    def table(self) -> int:
        return self.drafts[0].table()


class Pairing(NamedTuple, Generic[_Draft]):
    games: list[Game[_Draft]]
    concerns: list[Concern]


def paired(drafts: Sequence[_Draft]) -> Pairing[_Draft]:
    """The games. What the sheet says comes first: its tabs, games, days, tables and rows."""
    found: Pairing[_Draft] = Pairing([], [])
    sittings = grouped(drafts, _sitting_of)
    parter = _Parter(found.concerns, leaders={sitting[0].player for sitting in sittings.values()})
    occasions = Counter((tab, title.game, title.day) for tab, title in sittings)
    for (tab, title), sitting in sittings.items():
        has_namesakes = occasions[tab, title.game, title.day] > 1
        name = _with_occasion(title) if has_namesakes else title.game
        if len(sitting) == 1:
            found.games.append(Game(name, sitting))
            continue
        for group in _by_row_or_time(sitting):
            parts = parter.parted(group, is_named=bool(title.game))
            found.games.extend(Game(name, part) for part in parts)
    for before, after in pairwise(sittings.values()):
        if doubt := game_is_written_in_two_ways(before, after):
            found.concerns.append(Concern(doubt, [*before, *after]))
    return found


def _sitting_of(draft: Draft) -> tuple[str | None, Title]:
    return None if draft.has_own_sheet else draft.line.sheet.name, title_of(draft.details)


def _with_occasion(title: Title) -> str:
    game = f"Game {title.game}" if title.game.isdigit() else title.game
    return ", ".join(filter(None, [title.occasion, game]))


def _by_row_or_time(drafts: list[_Draft]) -> Iterator[list[_Draft]]:
    for together, group in grouped(drafts, lambda draft: draft.together).items():
        yield from by_time(group, Draft.date) if together is None else [group]


def _names(drafts: Sequence[Draft]) -> list[str]:
    return [draft.player for draft in drafts]


def _has_repeats(drafts: Sequence[Draft]) -> bool:
    return len(set(_names(drafts))) < len(drafts)


def _by_table(drafts: list[_Draft]) -> _Parts[_Draft]:
    """A table of several players is a game of its own. Those of one player each are pooled."""
    tables = grouped(drafts, Draft.table)
    shared = {key for key, table in tables.items() if len(set(_names(table))) > 1}

    def table_of(draft: Draft) -> Hashable:
        return draft.table() if draft.table() in shared else draft.line.sheet.path

    return list(grouped(drafts, table_of).values())


class _Parter(NamedTuple):
    """Parts drafts that have the same game and day, by their tables, gaps and names."""

    # It adds its guesses and doubts to these.
    concerns: list[Concern]
    # The players who are sometimes written first.
    leaders: set[str]

    def parted(self, drafts: list[_Draft], is_named: bool) -> _Parts[_Draft]:
        is_settled = drafts[0].together is not None or len(drafts) < 3 or is_named
        if is_settled and not _has_repeats(drafts):
            return [drafts]
        return [
            game
            for table in _by_table(drafts)
            for paragraph in self._by_paragraph(table)
            for game in self._by_names(paragraph)
        ]

    def _by_paragraph(self, drafts: list[_Draft]) -> _Parts[_Draft]:
        parts = list(grouped(drafts, lambda draft: draft.paragraph).values())
        if len(parts) == 1 or any(len(set(_names(part))) < 2 for part in parts):
            return [drafts]
        if _has_repeats(drafts) or isinstance(drafts[0], TotalDraft):
            return parts
        if doubt := gap_may_begin_a_game(parts):
            self.concerns.append(Concern(doubt, parts[1][:1]))
        return [drafts]

    def _by_names(self, drafts: list[_Draft]) -> _Parts[_Draft]:
        first = drafts[0]
        # One player may have any number of games alone, but not two seats in one row.
        has_two_seats = first.together is not None and bool(first.player)
        is_one_players = len(set(_names(drafts))) == 1 and not has_two_seats
        if not _has_repeats(drafts) or is_one_players or first.is_export:
            return [drafts]
        guess = sorted_by_player(drafts) or names_come_round_again(drafts)
        if guess:
            self.concerns.append(Concern(guess, drafts))
            doubt = games_could_part_elsewhere(guess.choice, self.leaders)
        else:
            doubt = names_do_not_pair_up(drafts)
        if doubt:
            self.concerns.append(Concern(doubt, drafts))
        return guess.choice if guess else [drafts]


@rule
def game_is_written_in_two_ways(before: Sequence[Draft], after: Sequence[Draft]) -> Doubt | None:
    """The rivals of 2024-03-12 stand under 12 March 2024, or those of game 1 under 01."""
    if after[0].together is not None or not set(_names(before)).isdisjoint(_names(after)):
        return None
    (tab, first), (other_tab, second) = _sitting_of(before[0]), _sitting_of(after[0])
    if tab != other_tab or first.occasion != second.occasion or after[0].is_export:
        return None
    if _meaning_of(first.game) != _meaning_of(second.game):
        return None
    if not may_be_one_day(first.day, second.day):
        return None
    reason = "This seems to be the game before it, written another way; write both alike"
    return Doubt(after[0].place(), reason)


def _meaning_of(game: str) -> object:
    return number_in(game) or words_of(game) or game


@rule
def gap_may_begin_a_game(parts: _Parts[_Draft]) -> Doubt | None:
    reason = f"A new game may begin here. If so, {_NUMBER_THE_GAMES}; if not, close the gap"
    return Doubt(parts[1][0].place(), reason)


@rule
def sorted_by_player(drafts: list[_Draft]) -> Guess[_Parts[_Draft]] | None:
    """All of one player's games come first, and then as many of the next player's."""
    counts = Counter(_names(drafts))
    are_in_runs = len(list(groupby(_names(drafts)))) == len(counts)
    if not are_in_runs or len(set(counts.values())) > 1 or "" in counts:
        return None
    games = counts[drafts[0].player]
    reason = "these are sorted by player, so they were paired in order"
    return Guess(drafts[0].place(), reason, [drafts[at::games] for at in range(games)])


@rule
def names_come_round_again(drafts: list[_Draft]) -> Guess[_Parts[_Draft]] | None:
    games: list[dict[str, _Draft]] = [{}]
    for draft in drafts:
        if draft.player in games[-1]:
            games.append({})
        games[-1][draft.player] = draft
    if any(len(game) < 2 or "" in game for game in games):
        return None
    parts = [list(game.values()) for game in games]
    return Guess(parts[1][0].place(), "a name that comes again begins the next game", parts)


@rule
def games_could_part_elsewhere(parts: _Parts[_Draft], leaders: set[str]) -> Doubt | None:
    """In Ann, Ben, Cy, Ben, Ann, it may be the second game that Cy played in."""
    for before, after in pairwise(parts):
        last = before[-1]
        could_move = len(before) > 2 and last.player not in _names(after)
        keeps_the_order = before[0].player == after[0].player and last.player not in leaders
        if could_move and not keeps_the_order:
            return Doubt(last.place(), f"This may be of the next game; {_NUMBER_THE_GAMES}")
    return None


@rule
def names_do_not_pair_up(drafts: list[_Draft]) -> Doubt | None:
    if not all(_names(drafts)):
        reason = "A name is missing, so no winner is named; give each card its player's name"
        return Doubt(next(draft for draft in drafts if not draft.player).place(), reason)
    return Doubt(drafts[0].place(), f"It is not clear who played whom; {_NUMBER_THE_GAMES}")
