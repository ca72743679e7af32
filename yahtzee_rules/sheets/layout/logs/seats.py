"""Whose totals each column of a log holds."""

from collections.abc import Sequence
from typing import NamedTuple

from ...._support.text import quoted
from ...decisions import Doubt, Guess, how_to_ignore, how_to_settle, ignore_option, rule
from ...details import NO_DETAILS
from ...vocabulary import BONUSES, SUMS, WORDS, Kind, Vocabulary
from ...vocabulary.captions import Likeness, likeness, mentions_a_summary
from .columns import Column, details_of_heading, winner_column
from .figures import (
    Series,
    is_labelled_a_player,
    no_players,
    running_total_of_each_player,
    too_high_for_games,
)
from .log import Seat
from .name_columns import is_headed_by_a_name, words_that_may_be_names

SHAPES = "a row for each game, as Date,Mum,Dad, or for each total, as Date,Player,Score"
_PARTS_OF_A_TOTAL = {Kind.UPPER, Kind.LOWER, Kind.SUBTOTAL, *BONUSES}


class Seating(NamedTuple):
    seats: Sequence[Seat] = ()
    guesses: Sequence[Guess[Column] | None] = ()
    doubts: Sequence[Doubt | None] = ()


def seating_of(
    totals: list[Series], names: Sequence[Column], columns: list[Column], vocabulary: Vocabulary
) -> Seating:
    if not names:
        return _names_above(totals, columns, vocabulary)
    if len(names) == 1:
        return _one_name_for_each_row(totals, names[0], vocabulary)
    scores = [series.column.at for series in totals]
    if len(scores) != len(names):
        scores = [name.at + 1 for name in names]
    seats = [Seat(at, NO_DETAILS, name.at) for at, name in zip(scores, names, strict=True)]
    return _with_the_rest_weighed(seats, totals, vocabulary)


def _with_the_rest_weighed(
    seats: list[Seat], totals: list[Series], vocabulary: Vocabulary
) -> Seating:
    """The seats, with a doubt for each other column that may hold totals too."""
    explained = {seat.at for seat in seats} | {g.choice.at for g in no_players(totals, vocabulary)}
    rest = [f for f in totals if f.column.at not in explained and not f.is_headed_as_a_figure]
    return Seating(seats, doubts=list(map(totals_belong_to_no_one, rest)))


@rule
def totals_belong_to_no_one(series: Series) -> Doubt | None:
    reason = (
        f"these totals were not counted, as no name or game goes with them; a log has {SHAPES}. "
        f"If they are no totals, {how_to_ignore(series.column.heading.text)}"
    )
    return Doubt(series.column.place, reason)


def _names_above(totals: list[Series], columns: list[Column], vocabulary: Vocabulary) -> Seating:
    guesses = list(no_players(totals, vocabulary))
    dropped = {guess.choice.at for guess in guesses}
    kept = [series.column for series in totals if series.column.at not in dropped]
    seats = [Seat(column.at, details_of_heading(column, vocabulary)) for column in kept]
    names = [seat.details[Kind.PLAYER].text for seat in seats if Kind.PLAYER in seat.details]
    if not names:
        # They are one player's games, and the name may be in a caption or on the tab.
        is_own = len(seats) == 1 or all(seat.details for seat in seats)
        return Seating(seats if is_own else [], guesses)
    has_plain_names = any(likeness(name, vocabulary) is Likeness.NAME for name in names)
    named, doubts = [], []
    for column, seat in zip(kept, seats, strict=True):
        if guest := guest_has_a_column_of_names(column, columns, vocabulary):
            guesses.append(guest)
            named.append(Seat(column.at, NO_DETAILS, guest.choice.at))
            continue
        doubts.append(heading_is_no_name(column, seat, has_plain_names, vocabulary))
        if Kind.PLAYER in seat.details:
            named.append(seat)
    return Seating(named, guesses, doubts)


@rule
def guest_has_a_column_of_names(
    totals: Column, columns: list[Column], vocabulary: Vocabulary
) -> Guess[Column] | None:
    """In "Ruth, Ken, Guest, Guest's score", the last totals are those of whoever is named."""
    before = words_that_may_be_names(columns[max(totals.at - 1, 0) : totals.at])
    if not before or is_headed_by_a_name(totals, vocabulary):
        return None
    name = details_of_heading(totals, vocabulary).get(Kind.PLAYER)
    if name and name.text.casefold() != before[0].heading.text.casefold():
        return None
    return Guess(before[0].place, "this column names whose totals stand beside it", before[0])


@rule
def heading_is_no_name(
    column: Column, seat: Seat, has_plain_names: bool, vocabulary: Vocabulary
) -> Doubt | None:
    """Totals that follow from no other column are headed Best, or "Miles driven"."""
    heading, name = column.heading.text, seat.details.get(Kind.PLAYER)
    if not heading:
        return Doubt(column.place, "these totals have no name above them; write it, or remove them")
    if is_labelled_a_player(column, vocabulary):
        return None
    if name and not mentions_a_summary(name.text, vocabulary):
        is_unlike_the_others = has_plain_names and _is_odd_for_a_name(name.text)
        if not is_unlike_the_others:
            return None
    counted = "were counted" if name else "were not counted"
    reason = f"these {counted}, and could be a player's totals. {how_to_settle(heading, 'Player')}"
    return Doubt(column.place, reason)


def _is_odd_for_a_name(name: str) -> bool:
    """Whether it ends in a word without a capital, or in one such as Room or "($)"."""
    last_word = name.split()[-1].strip("()")
    is_common_word = last_word.isalpha() and last_word.islower()
    return is_common_word or last_word.lower() in (*WORDS["quantity"], *"$€£")


def _one_name_for_each_row(totals: list[Series], names: Column, vocabulary: Vocabulary) -> Seating:
    seats = [Seat(f.column.at, details_of_heading(f.column, vocabulary), names.at) for f in totals]
    if games := [seat for seat in seats if seat.details and Kind.PLAYER not in seat.details]:
        return _with_the_rest_weighed(games, totals, vocabulary)
    scores = [series for series in totals if not _is_beside_the_total(series, vocabulary)]
    return _one_total_for_each_row(scores, names)


def _one_total_for_each_row(scores: list[Series], names: Column) -> Seating:
    guesses = [
        running_total_of_each_player(series, scores, names) or too_high_for_games(series, scores)
        for series in scores
    ]
    kept = [series for series, guess in zip(scores, guesses, strict=True) if not guess]
    if not kept:
        return Seating()
    best = max(kept, key=lambda series: series.column.kind in SUMS)
    doubts = [another_column_of_totals(other, best) for other in kept]
    doubts.append(only_winners_have_totals(names))
    return Seating([Seat(best.column.at, NO_DETAILS, names.at)], guesses, doubts)


@rule
def only_winners_have_totals(names: Column) -> Doubt | None:
    if winner_column([names]) is None:
        return None
    return Doubt(
        names.place,
        f"only the winners have totals, so the wins cannot be counted; a log has {SHAPES}",
    )


def _is_beside_the_total(series: Series, vocabulary: Vocabulary) -> bool:
    """Whether its heading is that of a part of the total, a record or a number of the row."""
    heading = series.column.heading.text
    if series.column.kind in SUMS - _PARTS_OF_A_TOTAL or heading.lower() in ("", "result"):
        return False
    is_part = not _PARTS_OF_A_TOTAL.isdisjoint(vocabulary.kinds_in(heading))
    return is_part or series.is_headed_as_a_figure


@rule
def another_column_of_totals(other: Series, taken: Series) -> Doubt | None:
    if other.numbers == taken.numbers:
        return None
    ours, theirs = taken.column.heading.text, other.column.heading.text
    if not ours or not theirs or ours == theirs:
        return Doubt(other.column.place, f"these totals were not counted; a log has {SHAPES}")
    reason = (
        f"the totals were taken from {quoted(ours)}. If that is right, say "
        f"{ignore_option(theirs)}; if they are under {quoted(theirs)}, {ignore_option(ours)}"
    )
    return Doubt(other.column.place, reason)
