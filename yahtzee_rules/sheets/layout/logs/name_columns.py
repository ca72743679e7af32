"""Whether a log has its names above its totals, or beside them in columns of their own."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from ...cells import is_total
from ...decisions import Guess, rule
from ...vocabulary import SUMS, Kind, Vocabulary
from .columns import Column, Holds, details_of_heading, winner_column

_SHARE_WITH_NAMES = 0.9
_NO_NAMES = (Kind.HINT, Kind.OCCASION, Kind.GAME, Kind.DATE, Kind.RULES, Kind.IGNORED)
_NO_PLAYERS = (Holds.NOTHING, Holds.TOTALS, Holds.DATES, Holds.GAMES)


class NameColumns(NamedTuple):
    """One column for all the totals of a row, one for each, or none if the header has the names."""

    columns: Sequence[Column] = ()
    guess: Guess[Column] | None = None


def name_columns(columns: list[Column], vocabulary: Vocabulary) -> NameColumns:
    totals = [column for column in columns if column.holds is Holds.TOTALS]
    words = words_that_may_be_names(columns)
    players = {c.heading.text for c in totals if is_headed_by_a_name(c, vocabulary)}
    if not players and (paired := _beside_each(totals, words)):
        return NameColumns(paired)
    if labelled := _labelled_as_names(columns, players):
        return NameColumns([labelled])
    if sum(Kind.PLAYER in details_of_heading(c, vocabulary) for c in totals) > 1:
        return NameColumns()
    return _unlabelled_names(columns, words, totals[0])


def words_that_may_be_names(columns: Sequence[Column]) -> list[Column]:
    return [c for c in columns if c.holds is Holds.NAMES and c.kind not in _NO_NAMES]


def is_headed_by_a_name(column: Column, vocabulary: Vocabulary) -> bool:
    """Whether its heading is a name and nothing else, unlike "Score 2" and "Loser's score"."""
    name = details_of_heading(column, vocabulary).get(Kind.PLAYER)
    if not name or name.text not in (column.heading.text, column.above.text):
        return False
    return name.text.isalpha() or SUMS.isdisjoint(vocabulary.kinds_in(name.text))


def _labelled_as_names(columns: list[Column], players_in_header: set[str]) -> Column | None:
    labelled = [c for c in columns if c.kind is Kind.PLAYER and c.holds not in _NO_PLAYERS]
    if not labelled:
        return None
    # Of "Player" 1 and "Name" Ann, the name is Ann.
    column = max(labelled, key=lambda column: column.holds is Holds.NAMES)
    names = set(column.sample) - {""}
    # Beside a header of players, it names the club, the evening, or the one who filled in a form.
    says_nothing_new = len(names) == 1 or names <= players_in_header or _is_a_diary(columns)
    return None if len(players_in_header) > 1 and says_nothing_new else column


def _is_a_diary(columns: list[Column]) -> bool:
    """Whether each row has a day or a game of its own."""
    days = next((c.sample for c in columns if c.holds in (Holds.DATES, Holds.GAMES)), [])
    return bool(days) and all(days) and len(set(days)) == len(days)


def _beside_each(totals: list[Column], words: list[Column]) -> list[Column]:
    """A column of names for each column of totals, or for as many as have one just before them."""
    # "Winning score" goes with "Losing score", but not "Points" with "Running total".
    are_alike = len({column.kind is Kind.SUMMARY for column in totals}) == 1
    if len(totals) < 2:
        return []
    winner = winner_column(words)
    names = [c for c in words if c.at != winner or not _repeats_another(c, words)]
    totals_at = {column.at for column in totals}
    just_before = [column for column in names if column.at + 1 in totals_at]
    if len(just_before) > 1:
        return just_before
    if len(names) > len(totals):
        # As in "Where, Winner, Loser, Winning score, Losing score".
        names = [column for column in names if column.at < totals[0].at][-len(totals) :]
    return names if are_alike and _pair_up(names, totals) else []


def _pair_up(names: list[Column], totals: list[Column]) -> bool:
    """Whether each column of totals has one of names, which is filled in wherever it is."""
    if len(names) != len(totals):
        return False
    # Beside the only Player column, other words are names only if the same ones come up.
    has_one_player_column = [column.kind for column in names].count(Kind.PLAYER) == 1
    if has_one_player_column and set(names[0].sample).isdisjoint(names[1].sample):
        return False
    is_named = [
        bool(name)
        for of_names, of_totals in zip(names, totals, strict=True)
        for name, total in zip(of_names.sample, of_totals.sample, strict=True)
        if is_total(total)
    ]
    return fmean(is_named) >= _SHARE_WITH_NAMES


def _repeats_another(column: Column, words: list[Column]) -> bool:
    rows = zip(*(other.sample for other in words if other is not column), strict=True)
    repeats = sum(name in row for name, row in zip(column.sample, rows, strict=False))
    return repeats * 2 > len(column.sample)


def _unlabelled_names(columns: list[Column], words: list[Column], totals: Column) -> NameColumns:
    filled = [column for column in words if all(column.sample)]
    if not filled:
        return NameColumns()
    nearest = min(filled, key=lambda column: (abs(column.at - totals.at), column.at))
    if not nearest.heading.text and len(filled) == 1:
        return NameColumns([nearest])
    guess = words_beside_totals_are_names(nearest, columns)
    return NameColumns([nearest], guess) if guess else NameColumns()


@rule
def words_beside_totals_are_names(column: Column, columns: list[Column]) -> Guess[Column] | None:
    """They are not if each day has only one row: then they are places, or someone's remarks."""
    if _is_a_diary(columns) and column.heading.text:
        return None
    return Guess(column.place, "this column was taken to hold the names", column)
