"""The rules that find a column of believable totals to be no player's."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from statistics import fmean, median, median_low
from typing import NamedTuple

from ...._support.grouping import grouped
from ...cells import number_in, read_total
from ...decisions import Guess, rule
from ...details import name_in_heading
from ...vocabulary import WORDS, Kind, Vocabulary, is_first_name, words_in_prose
from ...vocabulary.captions import mentions_a_summary
from ..measures import MEASURES, is_about
from .columns import FIGURES, LARGEST_STEP, Column, names_a_figure

# With fewer games, a player's totals could fit a pattern by chance.
_ENOUGH_GAMES = 3
# One player in 40,000 improves so many times in a row.
_TOO_MANY_RISES = 7
# A running total may start afresh now and then, but it runs on in this share of its rows.
_MOST = 0.75
# Few games end above this, so it is nobody's middle one.
HIGHEST_MEDIAN = 600
_WIDEST_MARGIN = 150
_BONUS_STEP = 50


class Series(NamedTuple):
    """A column's numbers in the games, with None where it has none."""

    column: Column
    numbers: list[float | None]
    # Its heading is one such as Total or "Ann's best".
    is_headed_as_a_figure: bool

    @property
    def known(self) -> list[float]:
        return [number for number in self.numbers if number]


def series_of(column: Column, cells: list[str], vocabulary: Vocabulary) -> Series:
    heading = column.heading.text
    is_label = column.kind not in (Kind.UNKNOWN, Kind.BOX) and not is_first_name(heading)
    is_figure = is_label or not heading.strip("#") or mentions_a_summary(heading, vocabulary)
    return Series(column, list(map(number_of, cells)), is_figure)


def number_of(cell: str) -> float | None:
    total = read_total(cell)
    return total.points if total else number_in(cell)


def no_players(columns: list[Series], vocabulary: Vocabulary) -> Iterator[Guess[Column]]:
    """A guess for each column that is no player's."""
    left = {series.column.at: series for series in columns}
    # Of two columns that follow from each other, the player's is the one on the left.
    unsure = [series for series in columns if not is_labelled_a_player(series.column, vocabulary)]
    suspects = sorted(unsure, key=lambda f: (not f.is_headed_as_a_figure, -f.column.at))

    def others_than(series: Series) -> list[Series]:
        return [other for other in left.values() if other is not series]

    for series in suspects:
        if guess := _by_its_pattern(series, others_than(series), vocabulary):
            del left[series.column.at]
            yield guess
    # There are two passes, as a mean of the players shows only once their best and worst are gone.
    for series in [*suspects, *suspects]:
        if series.column.at not in left:
            continue
        if guess := measure_of_other_columns(series, others_than(series)):
            del left[series.column.at]
            yield guess


def _by_its_pattern(
    series: Series, others: list[Series], vocabulary: Vocabulary
) -> Guess[Column] | None:
    return (
        running_numbers(series)
        or running_total(series, others)
        or is_about_a_player(series, others, vocabulary)
        or hardly_changes(series)
        or only_ever_grows(series)
        or bonus_points(series, vocabulary)
        or too_high_for_games(series, others)
    )


def is_labelled_a_player(column: Column, vocabulary: Vocabulary) -> bool:
    """Whether the user has said so, with --label."""
    return column.kind is Kind.PLAYER and vocabulary.is_own(column.heading.text)


def _no_player(series: Series, because: str) -> Guess[Column]:
    return Guess(series.column.place, f"it is no player, as it {because}", series.column)


@rule
def running_numbers(series: Series) -> Guess[Column] | None:
    steps = {b - a for a, b in pairwise(series.known)}
    if series.is_headed_as_a_figure:
        counts = bool(steps) and all(abs(step) <= LARGEST_STEP for step in steps)
    else:
        counts = len(series.known) >= _ENOUGH_GAMES and (steps <= {0, 1} or steps <= {0, -1})
    if counts and steps != {0}:
        return _no_player(series, "only numbers the games")
    return None


@rule
def running_total(series: Series, others: list[Series]) -> Guess[Column] | None:
    """It grows by another column's totals, from nothing or from what was carried over."""
    for other in others:
        sums = accumulate(number or 0 for number in other.numbers)
        pairs = ((own, total) for own, total in zip(series.numbers, sums, strict=True) if own)
        leads = (own - total for own, total in pairs)
        first = next(leads, None)
        enough = 2 if first == 0 else _ENOUGH_GAMES
        if len(series.known) >= enough and all(lead == first for lead in leads):
            return _no_player(series, "is a running total")
    return None


@rule
def is_about_a_player(
    series: Series, others: list[Series], vocabulary: Vocabulary
) -> Guess[Column] | None:
    """Its heading is another column's name with a word for a figure, as in "Mum's best"."""
    words = [word for word in words_in_prose(series.column.heading.text) if word != "s"]
    for other in others:
        name = words_in_prose(name_in_heading(other.column.heading.text, vocabulary, Kind.SCORE))
        rest = " ".join(word for word in words if word not in name)
        is_figure = vocabulary[rest].kind in FIGURES or rest in WORDS["overview"]
        is_a_name = bool(name) and not names_a_figure(other.column.heading.text, vocabulary)
        if is_a_name and set(name) < set(words) and is_figure and rest not in WORDS["name"]:
            return _no_player(series, "holds a figure about another column's player")
    return None


@rule
def hardly_changes(series: Series) -> Guess[Column] | None:
    """A target stays as it is, and a record is seldom broken."""
    known = series.known
    is_constant = len(set(known)) == 1
    is_record = known == sorted(known) and len(set(known)) < len(known)
    if series.is_headed_as_a_figure and series.column.kind is not Kind.SCORE:
        applies = len(known) > 1 and is_record
    else:
        applies = len(known) >= _ENOUGH_GAMES and is_constant and len(known) == len(series.numbers)
    return _no_player(series, "hardly changes from game to game") if applies else None


@rule
def only_ever_grows(series: Series) -> Guess[Column] | None:
    """A kitty grows with every game, and a player's totals do not, or not by equal steps."""
    steps = [b - a for a, b in pairwise(series.known)]
    is_steady = len(steps) > _ENOUGH_GAMES and len(set(steps)) == 1
    if (is_steady or len(steps) >= _TOO_MANY_RISES) and min(steps) > 0:
        return _no_player(series, "grows with every game")
    return None


@rule
def running_total_of_each_player(
    series: Series, scores: list[Series], names: Column
) -> Guess[Column] | None:
    for other in scores:
        rows = zip(names.sample, series.numbers, other.numbers, strict=False)
        grows_by_it = [
            (total or 0) - (last_total or 0) == score
            for own in grouped(rows, lambda row: row[0]).values()
            for (_, last_total, _), (_, total, score) in pairwise(own)
        ]
        if other is not series and grows_by_it and fmean(grows_by_it) >= _MOST:
            return _no_player(series, "is each player's running total")
    return None


@rule
def bonus_points(series: Series, vocabulary: Vocabulary) -> Guess[Column] | None:
    kinds = vocabulary.kinds_in(series.column.heading.text)
    tells_of_bonuses = not kinds.isdisjoint({Kind.BONUS, Kind.YAHTZEE_BONUS, Kind.BONUS_COUNT})
    is_yahtzee = "yahtzee" in series.column.heading.text.lower()
    if (tells_of_bonuses or is_yahtzee) and not any(n % _BONUS_STEP for n in series.known):
        return _no_player(series, "holds the points for Yahtzees")
    return None


@rule
def too_high_for_games(series: Series, others: list[Series]) -> Guess[Column] | None:
    if len(series.known) < 2 or median_low(series.known) <= HIGHEST_MEDIAN:
        return None
    if any(other.known and median(other.known) <= HIGHEST_MEDIAN for other in others):
        return _no_player(series, "is far too high for single games")
    return None


@rule
def measure_of_other_columns(series: Series, others: list[Series]) -> Guess[Column] | None:
    """In every game, it is the sum, the best or some other measure of several other columns."""
    groups = _groups_beside(series, others)
    for name in _measures_to_try(series):
        if any(_is_measure(series, group, name) for group in groups):
            return _no_player(series, f"is the {name} of other columns")
    return None


def _measures_to_try(series: Series) -> list[str]:
    """Under a heading that may be a name, only those that a player would not match by chance."""
    games = len(series.known)
    if series.is_headed_as_a_figure:
        return list(MEASURES) if games else []
    if games < 2:
        return []
    names = ["sum", "best", "mean", "worst"] if games >= _ENOUGH_GAMES else ["sum"]
    # Beside their sum, each player's totals are a difference too, but a wider one than a margin.
    return [*names, "difference", "lead"] if median(series.known) < _WIDEST_MARGIN else names


def _groups_beside(series: Series, others: list[Series]) -> list[Sequence[Series]]:
    """The columns that a figure may be worked out from. The last two may be a team."""
    before = [other for other in others if other.column.at < series.column.at]
    players = [other for other in others if not other.is_headed_as_a_figure]
    groups = (players, before, others[len(before) :], before[-2:], before[:2])
    return [group for group in groups if len(group) > 1]


def _is_measure(series: Series, group: Sequence[Series], name: str) -> bool:
    for row, own in enumerate(series.numbers):
        if own:
            values = [number for other in group if (number := other.numbers[row])]
            if not values or not is_about(own, MEASURES[name](values)):
                return False
    return True
