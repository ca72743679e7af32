"""Holding a log's games against what else it says, such as who won."""

from collections import Counter
from collections.abc import Iterator

from ..._support.grouping import grouped
from ..._support.text import listed, quoted
from ..decisions import Doubt, how_to_ignore, ignore_option, rule
from ..details import title_of
from ..extract.drafts import Concern, TotalDraft
from ..layout.logs.columns import YES_AND_NO
from ..layout.logs.figures import HIGHEST_MEDIAN
from ..vocabulary import WORDS, squeezed, words_of
from .pairing import Game

_YES = {"yes", "y", "x", "true", "w", "won", "win"}


def concerns_about_logs(games: list[Game[TotalDraft]], has_cards: bool) -> list[Concern]:
    doubts = list(_doubts_about_tables(games, has_cards))
    games_played = Counter(draft.player for game in games for draft in game.drafts)
    for game in games:
        if any(draft.winner.text for draft in game.drafts):
            doubts.append((winner_disagrees(game), game))
        if game.drafts[0].line.sheet.is_typed:
            doubts.append((name_has_a_word_too_many(game, games_played), game))
            doubts.append((name_may_be_a_common_word(game, games_played), game))
        if games_played[""] and len(games_played) > 1:
            doubts.append((total_has_no_name(game), game))
        if (game.drafts[0].points or 0) > HIGHEST_MEDIAN:
            doubts.append((all_totals_are_too_high(game), game))
    return [Concern(doubt, game.drafts) for doubt, game in doubts if doubt]


def _doubts_about_tables(
    games: list[Game[TotalDraft]], has_cards: bool
) -> Iterator[tuple[Doubt | None, Game[TotalDraft]]]:
    tables = list(grouped(games, Game.table).values())
    undated = [table for table in tables if not any(title_of(table[-1].drafts[0].details))]
    has_dated_table = len(undated) < len(tables)
    has_longer_table = has_cards or any(len(table) > 1 for table in tables)
    for table in undated:
        if has_dated_table or (has_longer_table and len(table) == 1):
            yield may_be_no_games(table[0]), table[0]


@rule
def total_has_no_name(game: Game[TotalDraft]) -> Doubt | None:
    for draft in game.drafts:
        if not draft.player:
            return Doubt(draft.place(), "this total has no name, so its game was left out; add one")
    return None


@rule
def all_totals_are_too_high(game: Game[TotalDraft]) -> Doubt | None:
    if len(game.drafts) < 2 or any((d.points or 0) <= HIGHEST_MEDIAN for d in game.drafts):
        return None
    reason = "these were counted as a game, but look like sums or ratings; if so, remove them"
    return Doubt(game.drafts[0].line.place(), reason)


@rule
def name_has_a_word_too_many(game: Game[TotalDraft], games_played: Counter[str]) -> Doubt | None:
    """In a typed line, "Cabin Jim 234" may be Jim at the cabin."""
    names = {draft.player for draft in game.drafts}
    for draft in game.drafts:
        words = draft.player.split() if games_played[draft.player] == 1 else []
        for word in words[:1] + words[-1:]:
            if games_played[word] > 1 and word not in names:
                reason = f"{quoted(draft.player)} may be {quoted(word)}; write just the name"
                return Doubt(draft.place(), reason)
    return None


@rule
def name_may_be_a_common_word(game: Game[TotalDraft], games_played: Counter[str]) -> Doubt | None:
    """Beside names with capitals, "flat 212" in just one game may be no player's total."""
    if not any(draft.player.istitle() for draft in game.drafts):
        return None
    for draft in game.drafts:
        name = draft.player
        if name.islower() and games_played[name] == 1 and not games_played[name.title()]:
            reason = f"{quoted(name)} was counted. If it is a name, give it a capital; if not, "
            return Doubt(draft.place(), reason + how_to_ignore(name))
    return None


@rule
def may_be_no_games(first: Game[TotalDraft]) -> Doubt | None:
    """A table with no days stands beside other games, so it may hold standings or money."""
    place = first.drafts[0].line.place()
    advice = f"say {ignore_option(place.sheet)}" if place.sheet else "remove it"
    return Doubt(
        place, f"this table was counted as games. If it holds games, date them; if not, {advice}"
    )


@rule
def winner_disagrees(game: Game[TotalDraft]) -> Doubt | None:
    totals = {draft.player: draft.points for draft in game.drafts if draft.points}
    if len(totals) < len(game.drafts):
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
    text = draft.winner.text
    said, words = squeezed(text), set(words_of(text))
    named = [name for name in names if words.issuperset(words_of(name))]
    if not named and said in YES_AND_NO:
        # It is about the player of its own row, if that has just one.
        is_marked_as_winner = said in _YES and draft.together is None
        return not is_marked_as_winner or draft.player in highest
    # A winner may be given by an initial, or a first name alone.
    named = named or [name for name in names if said and squeezed(name).startswith(said)]
    if named:
        return not set(named).isdisjoint(highest)
    if not words.isdisjoint(WORDS["tie"]):
        return len(highest) > 1
    is_someone_who_did_not_play = text.istitle() and text.isalpha()
    return not is_someone_who_did_not_play
