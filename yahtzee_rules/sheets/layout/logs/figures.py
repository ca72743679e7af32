"""The rules that find a column of believable totals to be no player's."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from statistics import median
from typing import NamedTuple

from ...._support.grouping import grouped
from ...cells import number_in, read_total
from ...decisions import Guess, rule
from ...details import name_in_heading
from ...vocabulary import WORDS, Kind, Vocabulary, is_first_name, words_in_prose
from ...vocabulary.captions import mentions_a_summary
from ..measures import MEASURES, is_about
from .columns import FIGURES, Column, names_a_figure

# With fewer games, a player's totals could fit a pattern by chance.
_ENOUGH_GAMES = 3
# One player in 40,000 improves so many times in a row.
_TOO_MANY_RISES = 7
_LARGEST_STEP = 5
# Few games end above this, so it is nobody's middle one.
HIGHEST_MEDIAN = 600
_WIDEST_MARGIN = 150
_BONUS_STEP = 50


class Figures(NamedTuple):
    """A column's numbers in the games, with None where it has none."""

    column: Column
    numbers: list[float | None]
    # Its heading is one such as Total or "Ann's best".
    is_headed_as_a_figure: bool

    @property
    def known(self) -> list[float]:
        return [number for number in self.numbers if number]


def figures_of(column: Column, cells: list[str], vocabulary: Vocabulary) -> Figures:
    heading = column.heading.text
    is_label = column.kind not in (Kind.UNKNOWN, Kind.BOX) and not is_first_name(heading)
    is_figure = is_label or not heading.strip("#") or mentions_a_summary(heading, vocabulary)
    return Figures(column, list(map(number_of, cells)), is_figure)


def number_of(cell: str) -> float | None:
    total = read_total(cell)
    return total.points if total else number_in(cell)


def no_players(columns: list[Figures], vocabulary: Vocabulary) -> Iterator[Guess[Column]]:
    """A guess for each column that is no player's."""
    left = {figures.column.at: figures for figures in columns}
    # Of two columns that follow from each other, the player's is the one on the left.
    suspects = sorted(columns, key=lambda f: (not f.is_headed_as_a_figure, -f.column.at))

    def others_than(figures: Figures) -> list[Figures]:
        return [other for other in left.values() if other is not figures]

    for figures in suspects:
        others = others_than(figures)
        guess = (
            running_numbers(figures)
            or running_total(figures, others)
            or is_about_a_player(figures, others, vocabulary)
            or hardly_changes(figures)
            or only_ever_grows(figures)
            or bonus_points(figures, vocabulary)
            or too_high_for_games(figures, others)
        )
        if guess:
            del left[figures.column.at]
            yield guess
    # A mean of the players shows only once the best and the worst are out of the way.
    for figures in [*suspects, *suspects]:
        if figures.column.at not in left:
            continue
        if guess := measure_of_other_columns(figures, others_than(figures)):
            del left[figures.column.at]
            yield guess


def _no_player(figures: Figures, because: str) -> Guess[Column]:
    return Guess(figures.column.place, f"it is no player, as it {because}", figures.column)


@rule
def running_numbers(figures: Figures) -> Guess[Column] | None:
    steps = {b - a for a, b in pairwise(figures.known)}
    if figures.is_headed_as_a_figure:
        counts = bool(steps) and all(abs(step) <= _LARGEST_STEP for step in steps)
    else:
        counts = len(figures.known) >= _ENOUGH_GAMES and (steps <= {0, 1} or steps <= {0, -1})
    is_numbered_so = figures.column.kind is Kind.GAME and len(figures.known) == 1
    if (counts and steps != {0}) or is_numbered_so:
        return _no_player(figures, "only numbers the games")
    return None


@rule
def running_total(figures: Figures, others: list[Figures]) -> Guess[Column] | None:
    """It grows by another column's totals, from nothing or from what was carried over."""
    for other in others:
        sums = accumulate(number or 0 for number in other.numbers)
        pairs = ((own, total) for own, total in zip(figures.numbers, sums, strict=True) if own)
        leads = (own - total for own, total in pairs)
        first = next(leads, None)
        enough = 2 if first == 0 else _ENOUGH_GAMES
        if len(figures.known) >= enough and all(lead == first for lead in leads):
            return _no_player(figures, "is a running total")
    return None


@rule
def is_about_a_player(
    figures: Figures, others: list[Figures], vocabulary: Vocabulary
) -> Guess[Column] | None:
    """Its heading is another column's name with a word for a figure, as in "Mum's best"."""
    words = [word for word in words_in_prose(figures.column.heading.text) if word != "s"]
    for other in others:
        name = words_in_prose(name_in_heading(other.column.heading.text, vocabulary, Kind.SCORE))
        rest = " ".join(word for word in words if word not in name)
        is_figure = vocabulary[rest].kind in FIGURES or rest in WORDS["overview"]
        is_a_name = bool(name) and not names_a_figure(other.column.heading.text, vocabulary)
        if is_a_name and set(name) < set(words) and is_figure and rest not in WORDS["name"]:
            return _no_player(figures, "holds a figure about another column's player")
    return None


@rule
def hardly_changes(figures: Figures) -> Guess[Column] | None:
    """A target stays as it is, and a record is seldom broken."""
    known = figures.known
    is_constant = len(set(known)) == 1
    is_record = known == sorted(known) and len(set(known)) < len(known)
    if figures.is_headed_as_a_figure and figures.column.kind is not Kind.SCORE:
        applies = len(known) > 1 and is_record
    else:
        applies = len(known) >= _ENOUGH_GAMES and is_constant and len(known) == len(figures.numbers)
    return _no_player(figures, "hardly changes from game to game") if applies else None


@rule
def only_ever_grows(figures: Figures) -> Guess[Column] | None:
    """A kitty grows with every game, and a player's totals do not, or not by equal steps."""
    steps = [b - a for a, b in pairwise(figures.known)]
    is_steady = len(steps) > _ENOUGH_GAMES and len(set(steps)) == 1
    if (is_steady or len(steps) >= _TOO_MANY_RISES) and min(steps) > 0:
        return _no_player(figures, "grows with every game")
    return None


@rule
def running_total_of_each_player(
    figures: Figures, scores: list[Figures], names: Column
) -> Guess[Column] | None:
    for other in scores:
        rows = zip(names.sample, figures.numbers, other.numbers, strict=False)
        grows_by_it = [
            (total or 0) - (last_total or 0) == score
            for own in grouped(rows, lambda row: row[0]).values()
            for (_, last_total, _), (_, total, score) in pairwise(own)
        ]
        if other is not figures and grows_by_it and sum(grows_by_it) * 4 >= len(grows_by_it) * 3:
            return _no_player(figures, "is each player's running total")
    return None


@rule
def bonus_points(figures: Figures, vocabulary: Vocabulary) -> Guess[Column] | None:
    kinds = vocabulary.kinds_in(figures.column.heading.text)
    tells_of_bonuses = not kinds.isdisjoint({Kind.BONUS, Kind.YAHTZEE_BONUS, Kind.BONUS_COUNT})
    is_yahtzee = "yahtzee" in figures.column.heading.text.lower()
    if (tells_of_bonuses or is_yahtzee) and not any(n % _BONUS_STEP for n in figures.known):
        return _no_player(figures, "holds the points for Yahtzees")
    return None


@rule
def too_high_for_games(figures: Figures, others: list[Figures]) -> Guess[Column] | None:
    if len(figures.known) < 2 or median(figures.known) <= HIGHEST_MEDIAN:
        return None
    if any(other.known and median(other.known) <= HIGHEST_MEDIAN for other in others):
        return _no_player(figures, "is far too high for single games")
    return None


@rule
def measure_of_other_columns(figures: Figures, others: list[Figures]) -> Guess[Column] | None:
    """In every game, it is the sum, the best or some other measure of several other columns."""
    groups = _groups_beside(figures, others)
    for name in _measures_to_try(figures):
        if any(_is_measure(figures, group, name) for group in groups):
            return _no_player(figures, f"is the {name} of other columns")
    return None


def _measures_to_try(figures: Figures) -> list[str]:
    """Under a heading that may be a name, only those that a player would not match by chance."""
    games = len(figures.known)
    if figures.is_headed_as_a_figure:
        return list(MEASURES) if games else []
    if games < 2:
        return []
    names = ["sum", "best", "mean", "worst"] if games >= _ENOUGH_GAMES else ["sum"]
    # Beside their sum, each player's totals are a difference too, but a wider one than a margin.
    return [*names, "difference", "lead"] if median(figures.known) < _WIDEST_MARGIN else names


def _groups_beside(figures: Figures, others: list[Figures]) -> list[Sequence[Figures]]:
    """The columns that a figure may be worked out from. The last two may be a team."""
    before = [other for other in others if other.column.at < figures.column.at]
    players = [other for other in others if not other.is_headed_as_a_figure]
    groups = (players, before, others[len(before) :], before[-2:], before[:2])
    return [group for group in groups if len(group) > 1]


def _is_measure(figures: Figures, group: Sequence[Figures], name: str) -> bool:
    for row, own in enumerate(figures.numbers):
        if own:
            values = [number for other in group if (number := other.numbers[row])]
            if not values or not is_about(own, MEASURES[name](values)):
                return False
    return True
