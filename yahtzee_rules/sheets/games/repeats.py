"""Totals that are no games, because they repeat or sum up others in the same file."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date

from ..._support.grouping import grouped
from ..days import readings
from ..decisions import Aside, rule
from ..details import title_of
from ..extract.drafts import CardDraft, Draft, TotalDraft
from ..layout.measures import is_about
from .pairing import Game

# Each name with its total.
_Results = frozenset[tuple[str, int | None]]


def without_repeats(
    logged: list[Game[TotalDraft]], carded: list[Game[CardDraft]]
) -> tuple[list[Game[TotalDraft]], list[Aside]]:
    """The games of the logs that count, and why the others do not."""
    if not logged:
        return [], []
    of_cards = Counter(map(_results_of_cards, carded))
    with_results = grouped(carded, _results_of_cards)
    with_rivals = {d.player for game in logged if len(game.drafts) > 1 for d in game.drafts}
    games, asides = [], []
    for game in logged:
        if (of_cards and (aside := repeats_a_game_of_cards(game, with_results))) or (
            len(game.drafts) == 1 and (aside := stranger_plays_alone(game, with_rivals))
        ):
            asides.append(aside)
        else:
            games.append(game)
    games, of_tables = _without_tables_of_records(games, of_cards)
    return games, asides + of_tables


def _without_tables_of_records(
    games: list[Game[TotalDraft]], of_cards: Counter[_Results]
) -> tuple[list[Game[TotalDraft]], list[Aside]]:
    tables = list(grouped(games, Game.table).values())
    if len(tables) < 2 and not of_cards:
        return games, []
    histories = _histories([*of_cards.elements(), *map(_results, games)])
    # The largest table stays, or two copies of one log would each repeat the other.
    main = max(tables, key=lambda table: sum(len(game.drafts) for game in table), default=[])
    kept: list[Game[TotalDraft]] = []
    asides = []
    for table in tables:
        is_main = table is main and (len(table) > 1 or not of_cards)
        if not is_main and (
            aside := only_sums_up_other_games(table, histories) or lone_number(table)
        ):
            asides.append(aside)
        else:
            kept += table
    return kept, asides


@dataclass
class _History:
    """One player's totals in the whole file."""

    times: Counter[int] = field(default_factory=Counter)
    games: int = 0
    points: int = 0


def _histories(games: Iterable[_Results]) -> dict[str, _History]:
    histories: defaultdict[str, _History] = defaultdict(_History)
    for results in games:
        for name, total in results:
            history = histories[name]
            history.times[total or 0] += 1
            history.games += 1
            history.points += total or 0
    return histories


def _results(game: Game[TotalDraft]) -> _Results:
    return frozenset((draft.player.casefold(), draft.points) for draft in game.drafts)


def _results_of_cards(game: Game[CardDraft]) -> _Results:
    return frozenset(
        (draft.player.casefold(), draft.scores and draft.scores.totals().grand_total)
        for draft in game.drafts
    )


@rule
def repeats_a_game_of_cards(
    game: Game[TotalDraft], with_results: dict[_Results, list[Game[CardDraft]]]
) -> Aside | None:
    """It has the same names and totals, and no other day."""
    days = _days_it_may_be(game.drafts[0])
    for cards in with_results.get(_results(game), ()):
        other_days = _days_it_may_be(cards.drafts[0])
        if not days or not other_days or days & other_days:
            return Aside(
                game.drafts[0].line.place(), "these totals repeat those of a game of cards"
            )
    return None


def _days_it_may_be(draft: Draft) -> set[date]:
    return set(filter(None, readings(draft.date())))


@rule
def only_sums_up_other_games(
    games: Sequence[Game[TotalDraft]], histories: dict[str, _History]
) -> Aside | None:
    """Each of its totals is that of another game, or the sum or mean of the player's others."""
    drafts = [draft for game in games for draft in game.drafts]
    for name, own in grouped(drafts, lambda draft: draft.player.casefold()).items():
        history, here = histories[name], Counter(draft.points or 0 for draft in own)
        other_games, other_points = history.games - len(own), history.points - sum(here.elements())
        figures = [other_points, other_points / other_games] if other_games > 1 else []
        for total, times in here.items():
            is_elsewhere = history.times[total] > times
            if not is_elsewhere and not any(is_about(total, figure) for figure in figures):
                return None
    return Aside(
        drafts[0].line.place(), "this table only repeats or sums up other games", is_a_guess=True
    )


@rule
def stranger_plays_alone(game: Game[TotalDraft], with_rivals: set[str]) -> Aside | None:
    """Among typed games, "House record: 417" has the look of a total, but no rival."""
    (draft,) = game.drafts
    if not draft.line.sheet.is_typed or len(with_rivals) < 2 or draft.player in with_rivals:
        return None
    return Aside(
        draft.place(),
        "this is no game, as it has no rival and its name is in no other",
        is_a_guess=True,
    )


@rule
def lone_number(games: Sequence[Game[TotalDraft]]) -> Aside | None:
    """Beside other games, a table with one total and no day is a record or a setting."""
    first = games[0].drafts[0]
    if len(games) > 1 or len(games[0].drafts) > 1 or any(title_of(first.details)):
        return None
    return Aside(
        first.place(), "this is no game, as it has neither a day nor a rival", is_a_guess=True
    )
