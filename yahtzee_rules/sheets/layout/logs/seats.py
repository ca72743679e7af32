"""Whose totals each column of a log holds. The names are above them, or beside them in each row."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ...._support.grouping import grouped
from ...._support.text import quoted
from ...cells import is_total
from ...decisions import Doubt, Guess, ignore_option, rule
from ...details import NO_DETAILS
from ...places import Place
from ...vocabulary import BONUSES, SUMS, Kind, Vocabulary
from .columns import Column, Holds, details_of_heading, mentions_a_summary, winner_column
from .figures import Figures, no_players
from .log import Seat

SHAPES = "a row for each game, as Date,Mum,Dad, or for each total, as Date,Player,Score"
_NO_NAMES = (Kind.HINT, Kind.OCCASION, Kind.GAME, Kind.DATE, Kind.RULES, Kind.IGNORED)
_NO_PLAYERS = (Holds.NOTHING, Holds.TOTALS, Holds.DATES, Holds.GAMES)
_PARTS_OF_A_TOTAL = {Kind.UPPER, Kind.LOWER, Kind.SUBTOTAL, *BONUSES}


class Seating(NamedTuple):
    seats: Sequence[Seat]
    guesses: Sequence[Guess[Column]] = ()
    doubts: Sequence[Doubt] = ()


class NameColumns(NamedTuple):
    """The columns of names, in order: one for all the totals of a row, or one for each."""

    columns: Sequence[Column]
    guess: Guess[Column] | None = None


def name_columns(columns: list[Column], places: list[Place], vocabulary: Vocabulary) -> NameColumns:
    """No columns, if the names are in the header."""
    totals = [column for column in columns if column.holds is Holds.TOTALS]
    words = [c for c in columns if c.holds is Holds.NAMES and c.kind not in _NO_NAMES]
    labelled = [c for c in columns if c.kind is Kind.PLAYER and c.holds not in _NO_PLAYERS]
    with_names = [column for column in totals if _is_headed_by_a_name(column, vocabulary)]
    if len(totals) > 1 and not with_names and (paired := _beside_each(totals, words)):
        return NameColumns(paired)
    headings = {column.heading.text for column in with_names}
    if labelled and (len(with_names) < 2 or _names_others(labelled[0], headings)):
        return NameColumns([max(labelled, key=lambda column: column.holds is Holds.NAMES)])
    named = [c for c in totals if Kind.PLAYER in details_of_heading(c, vocabulary)]
    words = [column for column in words if all(column.sample)]
    if len(named) > 1 or not words:
        return NameColumns([])
    return _unlabelled_names(columns, places, words)


def _is_headed_by_a_name(column: Column, vocabulary: Vocabulary) -> bool:
    """Whether its heading is a name and nothing else, unlike "Score 2" and "Loser's score"."""
    name = details_of_heading(column, vocabulary).get(Kind.PLAYER)
    if not name or name.text not in (column.heading.text, column.above.text):
        return False
    return name.text.isalpha() or SUMS.isdisjoint(vocabulary.kinds_in(name.text))


def _names_others(column: Column, headings: set[str]) -> bool:
    """Whether it is more than the name of the club, or of the player who filled in the form."""
    names = set(column.sample) - {""}
    return len(names) > 1 and not names <= headings


def _beside_each(totals: list[Column], words: list[Column]) -> list[Column]:
    """A column of names for each column of totals, or for as many as have one just before them."""
    winner = winner_column(words)
    names = [c for c in words if c.at != winner or not _repeats_another(c, words)]
    if len(names) == len(totals) and all(map(_go_together, names, totals)):
        return names
    totals_at = {column.at for column in totals}
    just_before = [column for column in names if column.at + 1 in totals_at]
    if len(just_before) > 1:
        return just_before
    leading = [column for column in names if column.at < totals[0].at]
    return leading[-len(totals) :] if len(leading) > len(totals) else []


def _go_together(names: Column, totals: Column) -> bool:
    """Whether nearly every total has a name."""
    pairs = list(zip(names.sample, totals.sample, strict=True))
    return sum(is_total(total) and not name for name, total in pairs) * 4 <= len(pairs)


def _repeats_another(column: Column, words: list[Column]) -> bool:
    rows = zip(*(other.sample for other in words if other is not column), strict=True)
    repeats = sum(name in row for name, row in zip(column.sample, rows, strict=False))
    return repeats * 2 > len(column.sample)


def _unlabelled_names(
    columns: list[Column], places: list[Place], words: list[Column]
) -> NameColumns:
    first_total = next(column for column in columns if column.holds is Holds.TOTALS)
    nearest = min(words, key=lambda column: (abs(column.at - first_total.at), column.at))
    if not nearest.heading.text and len(words) == 1:
        return NameColumns([nearest])
    guess = words_beside_totals_are_names(nearest, places[nearest.at], columns)
    return NameColumns([nearest], guess) if guess else NameColumns([])


@rule
def words_beside_totals_are_names(
    column: Column, place: Place, columns: list[Column]
) -> Guess[Column] | None:
    """They are not if each day has only one row: then they are places, or someone's remarks."""
    days = next((c.sample for c in columns if c.holds in (Holds.DATES, Holds.GAMES)), [])
    is_a_diary = bool(days) and all(days) and len(set(days)) == len(days)
    if is_a_diary and column.heading.text:
        return None
    return Guess(place, "this column was taken to hold the names", column)


def seating_of(totals: list[Figures], names: Sequence[Column], vocabulary: Vocabulary) -> Seating:
    if len(names) == 1:
        return _one_name_for_each_row(totals, names[0], vocabulary)
    if len(names) == len(totals):
        pairs = zip(totals, names, strict=True)
        return Seating([Seat(figures.column.at, NO_DETAILS, name.at) for figures, name in pairs])
    if names:
        seats = [Seat(name.at + 1, NO_DETAILS, name.at) for name in names]
        return _with_the_rest_weighed(seats, totals, vocabulary)
    return _names_above(totals, vocabulary)


def _with_the_rest_weighed(
    seats: list[Seat], totals: list[Figures], vocabulary: Vocabulary
) -> Seating:
    """The seats, with a doubt for each other column that may hold totals too."""
    explained = {seat.at for seat in seats} | {g.choice.at for g in no_players(totals, vocabulary)}
    rest = [f for f in totals if f.column.at not in explained and not f.is_headed_as_a_figure]
    return Seating(seats, doubts=list(filter(None, map(totals_belong_to_no_one, rest))))


@rule
def totals_belong_to_no_one(figures: Figures) -> Doubt | None:
    reason = (
        "these totals were not counted, as no name or game goes with them. If they are none, "
        f"say {ignore_option(figures.column.heading.text)}; a log has {SHAPES}"
    )
    return Doubt(figures.place, reason)


def _names_above(totals: list[Figures], vocabulary: Vocabulary) -> Seating:
    guesses = list(no_players(totals, vocabulary))
    dropped = {guess.choice.at for guess in guesses}
    kept = [figures for figures in totals if figures.column.at not in dropped]
    seats = [Seat(f.column.at, details_of_heading(f.column, vocabulary)) for f in kept]
    if not any(Kind.PLAYER in seat.details for seat in seats):
        # They are one player's games, and the name may be in a caption or on the tab.
        is_own = len(seats) == 1 or all(seat.details for seat in seats)
        return Seating(seats if is_own else [], guesses)
    doubts = [
        heading_is_no_name(figures, seat, vocabulary)
        for figures, seat in zip(kept, seats, strict=True)
    ]
    named = [seat for seat in seats if Kind.PLAYER in seat.details]
    return Seating(named, guesses, list(filter(None, doubts)))


@rule
def heading_is_no_name(figures: Figures, seat: Seat, vocabulary: Vocabulary) -> Doubt | None:
    """Totals like a player's, that follow from no other column, have a heading such as Best."""
    heading, name = figures.column.heading.text, seat.details.get(Kind.PLAYER)
    if name and not mentions_a_summary(name.text, vocabulary):
        return None
    if not heading:
        return Doubt(
            figures.place, "these totals have no name above them; write it, or remove them"
        )
    counted = "they were counted as a player's" if name else "they were not counted"
    reason = (
        f"these could be a player's totals, and {counted}. If they are, head them with just a "
        f"name; if not, say {ignore_option(heading)}"
    )
    return Doubt(figures.place, reason)


def _one_name_for_each_row(totals: list[Figures], names: Column, vocabulary: Vocabulary) -> Seating:
    games = [Seat(f.column.at, details_of_heading(f.column, vocabulary), names.at) for f in totals]
    games = [seat for seat in games if seat.details and Kind.PLAYER not in seat.details]
    if games:
        return _with_the_rest_weighed(games, totals, vocabulary)
    scores = [figures for figures in totals if not _is_beside_the_total(figures, vocabulary)]
    guesses = [running_total_of_each_player(figures, scores, names) for figures in scores]
    dropped = {guess.choice.at for guess in guesses if guess}
    scores = [figures for figures in scores if figures.column.at not in dropped]
    if not scores:
        return Seating([])
    best = max(scores, key=lambda figures: figures.column.kind in SUMS)
    doubts = [another_column_of_totals(other, best) for other in scores if other is not best]
    seat = Seat(best.column.at, NO_DETAILS, names.at)
    return Seating([seat], list(filter(None, guesses)), list(filter(None, doubts)))


def _is_beside_the_total(figures: Figures, vocabulary: Vocabulary) -> bool:
    """Whether its heading is that of a part of the total, a record or a number of the row."""
    column = figures.column
    if column.kind in SUMS - _PARTS_OF_A_TOTAL:
        return False
    is_part = not _PARTS_OF_A_TOTAL.isdisjoint(vocabulary.kinds_in(column.heading.text))
    is_result = column.heading.text.lower() == "result"
    return is_part or (
        figures.is_headed_as_a_figure and bool(column.heading.text) and not is_result
    )


@rule
def running_total_of_each_player(
    figures: Figures, scores: list[Figures], names: Column
) -> Guess[Column] | None:
    for other in scores:
        rows = zip(names.sample, figures.numbers, other.numbers, strict=False)
        by_player = grouped(rows, lambda row: row[0]).values()
        steps = [
            (now[1] or 0) - (before[1] or 0) == now[2]
            for own in by_player
            for before, now in pairwise(own)
        ]
        if other is not figures and steps and sum(steps) * 4 >= len(steps) * 3:
            return Guess(figures.place, "it is each player's running total", figures.column)
    return None


@rule
def another_column_of_totals(other: Figures, taken: Figures) -> Doubt | None:
    if other.numbers == taken.numbers:
        return None
    ours, theirs = taken.column.heading.text, other.column.heading.text
    if not ours or not theirs or ours == theirs:
        return Doubt(other.place, f"these totals were not counted; a log has {SHAPES}")
    reason = (
        f"the totals were taken from {quoted(ours)}. If that is right, say "
        f"{ignore_option(theirs)}; if they are under {quoted(theirs)}, {ignore_option(ours)}"
    )
    return Doubt(other.place, reason)
