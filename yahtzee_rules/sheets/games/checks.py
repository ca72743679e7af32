"""Holding a log's games against what else the file says: its winners, its cards and its records."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from ..._support.grouping import grouped
from ..._support.text import listed, quoted
from ..decisions import Aside, Doubt, rule
from ..details import title_of
from ..extract.drafts import CardDraft, Concern, TotalDraft
from ..layout.measures import is_about
from ..vocabulary import WORDS, squeezed, words_of
from .pairing import Game

_YES = {"yes", "y", "x", "true", "w", "won", "win", ""}
_Results = frozenset[tuple[str, int | None]]


def repeats_among(
    logged: list[Game[TotalDraft]], carded: list[Game[CardDraft]]
) -> dict[int, Aside]:
    """For each game of a log that only repeats others, its position and the reason."""
    of_cards = Counter(_results_of_cards(game) for game in carded)
    repeats = {}
    for number, game in enumerate(logged):
        if of_cards and (aside := repeats_a_game_of_cards(game, of_cards)):
            repeats[number] = aside
    tables = grouped(range(len(logged)), lambda number: id(logged[number].drafts[0].header))
    if len(tables) + bool(carded) < 2:
        return repeats
    history: dict[str, list[int]] = {}
    counted = [game for number, game in enumerate(logged) if number not in repeats]
    for results in (*of_cards.elements(), *map(_results, counted)):
        for name, total in results:
            history.setdefault(name, []).append(total or 0)
    tallies = {name: Counter(totals) for name, totals in history.items()}
    largest = max(map(len, tables.values()))
    for numbers in tables.values():
        games = [logged[number] for number in numbers if number not in repeats]
        is_main_log = (
            len(numbers) == largest and len(games[:1] and games[0].drafts) > 1 and largest > 1
        )
        if games and not is_main_log and (aside := only_sums_up_other_games(games, tallies)):
            repeats |= dict.fromkeys(numbers, aside)
    return repeats


def _results(game: Game[TotalDraft]) -> _Results:
    return frozenset((draft.player.casefold(), draft.points) for draft in game.drafts)


def _results_of_cards(game: Game[CardDraft]) -> _Results:
    return frozenset(
        (draft.player.casefold(), draft.scores and draft.scores.totals().grand_total)
        for draft in game.drafts
    )


@rule
def repeats_a_game_of_cards(game: Game[TotalDraft], of_cards: Counter[_Results]) -> Aside | None:
    if _results(game) not in of_cards:
        return None
    return Aside(game.drafts[0].line.place(), "these totals repeat those of a game of cards")


@rule
def only_sums_up_other_games(
    games: Sequence[Game[TotalDraft]], tallies: dict[str, Counter[int]]
) -> Aside | None:
    """Each of its totals is that of another game, or the sum or mean of the player's others."""
    drafts = [draft for game in games for draft in game.drafts]
    own = grouped(drafts, lambda draft: draft.player.casefold())
    for name, of_player in own.items():
        others = tallies[name] - Counter(draft.points or 0 for draft in of_player)
        figures = [sum(others.elements()), fmean(others.elements())] if others else []
        for draft in of_player:
            points = draft.points or 0
            if points not in others and not any(is_about(points, figure) for figure in figures):
                return None
    return Aside(drafts[0].line.place(), "this table only repeats or sums up other games")


@rule
def may_be_standings(game: Game[TotalDraft], has_dated_games: bool) -> Doubt | None:
    """A table of one total for each player, with no day, stands beside games that have one."""
    first = game.drafts[0]
    if not has_dated_games or any(title_of(first.details)):
        return None
    reason = (
        "these totals were counted as a game; if they are one, date it, and if not, remove them"
    )
    return Doubt(first.line.place(), reason)


@rule
def winner_disagrees(game: Game[TotalDraft]) -> Doubt | None:
    totals = {draft.player: draft.points for draft in game.drafts if draft.points}
    if len(totals) < max(len(game.drafts), 2):
        return None
    highest = [name for name, total in totals.items() if total == max(totals.values())]
    for draft in game.drafts:
        if draft.winner.text and not _agrees(draft, list(totals), highest):
            place = draft.line.sheet.place_of(draft.winner.cells[0])
            reason = (
                f"the winner is given as {quoted(draft.winner.text)}, but the highest total is "
                f"that of {listed(map(quoted, highest))}, which is what was counted"
            )
            return Doubt(place, reason)
    return None


def _agrees(draft: TotalDraft, names: list[str], highest: list[str]) -> bool:
    said, words = squeezed(draft.winner.text), set(words_of(draft.winner.text))
    named = [name for name in names if words.issuperset(words_of(name))]
    # A winner may be given by an initial, or a first name alone.
    named = named or [name for name in names if said and squeezed(name).startswith(said)]
    if named:
        return not set(named).isdisjoint(highest)
    if not words.isdisjoint(WORDS["tie"]):
        return len(highest) > 1
    if said in _YES and draft.together is None and draft.winner.text.strip("-–—"):
        return draft.player in highest
    # Any other name is of someone who did not play.
    return not draft.winner.text.istitle() or len(said) < 3 or said in ("false", "lost", "loss")


def concerns_about(games: list[Game[TotalDraft]], has_cards: bool) -> list[Concern]:
    tables = grouped(games, lambda game: id(game.drafts[0].header)).values()
    has_dated_games = has_cards or any(title_of(table[0].drafts[0].details).day for table in tables)
    doubts = [(may_be_standings(t[0], has_dated_games), t[0]) for t in tables if len(t) == 1]
    doubts += [
        (winner_disagrees(game), game)
        for game in games
        if any(draft.winner.text for draft in game.drafts)
    ]
    return [Concern(doubt, game.drafts) for doubt, game in doubts if doubt]
