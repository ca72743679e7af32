"""Which lines of a log are games, and what the captions between them say."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

from ...._support.text import quoted
from ....category import YAHTZEE
from ...cells import is_absent, is_dash, is_ditto, is_number, is_total
from ...decisions import IGNORED, Aside, Doubt, rule
from ...places import Line, words_in
from ...vocabulary import DETAILS, WORDS, Kind, Vocabulary, is_first_name, words_of
from ...vocabulary.captions import date_in, is_name, mentions_a_summary
from ..measures import is_about
from .blocks import Block, tells_when
from .captions import Captions, as_one_detail
from .columns import names_a_figure
from .figures import number_of
from .log import LogRow

_LONGEST_VERDICT = 3


class Shape(NamedTuple):
    """The columns that the rules for rows look at."""

    totals: Sequence[int]
    names: Sequence[int]
    details: Mapping[int, Kind]
    # The column of dates, if most rows have a real one.
    dates: int | None
    # The column that says which game was played, if it is sometimes Yahtzee.
    titles: int | None
    # The names on the first rows that have totals.
    players: Set[str]


class Rows(NamedTuple):
    games: list[LogRow]
    asides: list[Aside]
    doubts: list[Doubt]


@dataclass
class _Tally:
    """One column's games so far."""

    count: int
    total: float
    best: float
    worst: float

    def measures(self) -> dict[str, float]:
        mean = self.total / self.count
        return {"sum": self.total, "mean": mean, "best": self.best, "worst": self.worst}


class _SoFar:
    def __init__(self, columns: Sequence[int]) -> None:
        self._columns = columns
        self._tallies: dict[int, _Tally] = {}
        self._games = 0

    def add(self, line: Line) -> None:
        self._games += 1
        for at in self._columns:
            if number := number_of(line.cells[at]):
                tally = self._tallies.setdefault(at, _Tally(0, 0, number, number))
                tally.count += 1
                tally.total += number
                tally.best, tally.worst = max(tally.best, number), min(tally.worst, number)

    def measure_that_is(self, line: Line) -> str | None:
        """The measure of these games that the line has in each of its columns."""
        found: list[set[str]] = []
        for at, tally in self._tallies.items():
            if number := number_of(line.cells[at]):
                found.append({name for name, x in tally.measures().items() if is_about(number, x)})
        if not found or self._games < 2:
            return None
        # One column alone is its own best or mean too easily.
        fitting = set.intersection(*found) if len(found) > 1 else found[0] & {"sum"}
        return max(fitting, default=None)


def rows_of(block: Block, shape: Shape, vocabulary: Vocabulary) -> Rows:
    is_one_players = not shape.names and len(shape.totals) == 1
    captions = Captions(vocabulary, may_name_the_player=is_one_players)
    for title in block.titles:
        captions.see_caption(title, may_be_a_title=True)
    found = Rows([], [], [])
    in_all, since_last_sum = _SoFar(shape.totals), _SoFar(shape.totals)
    for line in block.lines:
        if not any(line.cells):
            captions.see_gap()
        elif not _is_a_row(line, shape, vocabulary):
            if found.games and _names_the_winner(line):
                found.games[-1] = found.games[-1]._replace(winner=as_one_detail(line))
            is_first = not found.games and not _lists_figures(line, vocabulary)
            captions.see_caption(line, may_be_a_title=is_first)
        elif not is_one_players and (doubt := total_stands_alone(line, shape)):
            found.doubts.append(doubt)
        elif aside := _no_game(line, shape, captions, (since_last_sum, in_all), vocabulary):
            found.asides.append(aside)
            found.doubts.extend(filter(None, [word_may_be_a_day(line, shape, aside)]))
            captions.see_row()
            since_last_sum = _SoFar(shape.totals)
        else:
            found.games.append(LogRow(line, captions.details, captions.paragraph))
            captions.see_row()
            in_all.add(line)
            since_last_sum.add(line)
    return found


def _lists_figures(line: Line, vocabulary: Vocabulary) -> bool:
    """Whether the whole caption is one such as Averages, which is no title of a log."""
    return (
        vocabulary[words_in(line.cells)].kind is Kind.SUMMARY
        and "score" not in line.cells[0].lower()
    )


def _is_a_row(line: Line, shape: Shape, vocabulary: Vocabulary) -> bool:
    """Whether it has a total, or an attempt at one. Any other line is a caption."""
    cells = [line.cells[at] for at in shape.totals]
    name = line.cells[shape.names[0]] if shape.names else ""
    if name and vocabulary[name].kind in DETAILS and not is_first_name(name):
        # It is a line such as "Game: 264".
        return False
    if any(map(is_total, cells)):
        return True
    if not shape.names:
        return sum(map(bool, line.cells)) > 1 and any(map(_is_an_attempt, cells))
    if name in shape.players:
        return any(_is_an_attempt(cell) or is_dash(cell) for cell in cells)
    return is_name(name, vocabulary) and any(map(is_number, cells))


def _is_an_attempt(cell: str) -> bool:
    """Whether it is a number, or one such as "2O4", "?" or "#REF!"."""
    is_garbled = cell[:1].isdigit() and not date_in(cell)
    return is_number(cell) or is_garbled or cell.startswith(("?", "#", "="))


def _names_the_winner(line: Line) -> bool:
    words = words_of(words_in(line.cells))
    return 1 < len(words) <= _LONGEST_VERDICT and not {"won", *WORDS["winner"]}.isdisjoint(words)


def _no_game(
    line: Line, shape: Shape, captions: Captions, sums: Sequence[_SoFar], vocabulary: Vocabulary
) -> Aside | None:
    aside = ignored_row(line, shape, vocabulary) or name_is_a_figure(line, shape, vocabulary)
    if not aside and shape.titles is not None:
        aside = row_of_another_game(line, shape.titles, vocabulary)
    if not aside and line.sheet.is_typed:
        aside = name_is_a_common_word(line, shape)
    if aside or _is_dated_or_numbered(line, shape, vocabulary):
        return aside
    return (
        row_under_a_summary(line, captions.summary)
        or row_labelled_as_a_figure(line, shape, vocabulary)
        or measure_of_the_rows_above(line, sums)
        or row_of_small_numbers(line, shape)
        or word_for_a_date(line, shape)
    )


def _is_dated_or_numbered(line: Line, shape: Shape, vocabulary: Vocabulary) -> bool:
    if shape.dates is not None and line.cells[shape.dates]:
        return bool(date_in(line.cells[shape.dates]))
    cells = [line.cells[at] for at, kind in shape.details.items() if kind in (Kind.GAME, Kind.DATE)]
    return any(cell.isdigit() or tells_when(cell, vocabulary) for cell in cells)


def _set_aside(line: Line, reason: str) -> Aside:
    return Aside(line.place(), reason, line.ids)


def _labels(line: Line, shape: Shape) -> list[str]:
    """The cells that lead the row's totals."""
    return [cell for cell in line.cells[: shape.totals[0]] if cell]


@rule
def total_stands_alone(line: Line, shape: Shape) -> Doubt | None:
    """Only in a log with nothing but totals could a row of one cell be a game."""
    if sum(map(bool, line.cells)) > 1 or not (shape.names or shape.details):
        return None
    reason = "this total stands alone, so it was not counted; complete its row, or remove it"
    return Doubt(line.place(), reason)


@rule
def ignored_row(line: Line, shape: Shape, vocabulary: Vocabulary) -> Aside | None:
    if any(map(vocabulary.is_ignored, _labels(line, shape))):
        return _set_aside(line, IGNORED)
    return None


@rule
def name_is_a_figure(line: Line, shape: Shape, vocabulary: Vocabulary) -> Aside | None:
    name = line.cells[shape.names[0]] if shape.names else ""
    if not name or not names_a_figure(name, vocabulary):
        return None
    return _set_aside(line, f"it is no game, as {quoted(name)} is no name")


@rule
def name_is_a_common_word(line: Line, shape: Shape) -> Aside | None:
    """Among names with capitals, "room 210" and "drove 180" only look like results."""
    name = line.cells[shape.names[0]] if shape.names else ""
    if not name.islower() or name.title() in shape.players:
        return None
    if sum(map(str.istitle, shape.players)) < 2:
        return None
    return _set_aside(line, f"it is no total, as {quoted(name)} has no capital, unlike the names")


@rule
def row_of_another_game(line: Line, titles: int, vocabulary: Vocabulary) -> Aside | None:
    title = line.cells[titles]
    if title and not any(vocabulary.box(word) is YAHTZEE for word in words_of(title)):
        return _set_aside(line, f"it is a game of {quoted(title)}")
    return None


@rule
def row_under_a_summary(line: Line, caption: str) -> Aside | None:
    if not caption:
        return None
    return _set_aside(line, f"it is no game, as it stands under {quoted(caption)}")


@rule
def row_labelled_as_a_figure(line: Line, shape: Shape, vocabulary: Vocabulary) -> Aside | None:
    names = [line.cells[at] for at in shape.names]
    for label in _labels(line, shape)[:1]:
        is_sum = not label.isdigit() and Kind.TOTAL in vocabulary.kinds_in(label)
        is_measure = vocabulary[label].kind is Kind.SUMMARY or mentions_a_summary(label, vocabulary)
        if label not in names and (is_sum or is_measure):
            return _set_aside(line, f"it is no game, as it begins with {quoted(label)}")
    return None


@rule
def measure_of_the_rows_above(line: Line, sums: Sequence[_SoFar]) -> Aside | None:
    for so_far in sums:
        if name := so_far.measure_that_is(line):
            return _set_aside(line, f"it is no game, as it is the {name} of the games above it")
    return None


@rule
def row_of_small_numbers(line: Line, shape: Shape) -> Aside | None:
    """It counts wins or games. One player's low total is left to be flagged."""
    cells = [line.cells[at] for at in shape.totals if not is_absent(line.cells[at])]
    numbers = [number_of(cell) for cell in cells]
    are_counts = all(number is not None for number in numbers) and not any(map(is_total, cells))
    if are_counts and not any(line.cells[at] for at in shape.names):
        return _set_aside(line, "it is no game, as none of its numbers is a believable total")
    return None


@rule
def word_for_a_date(line: Line, shape: Shape) -> Aside | None:
    word = "" if shape.dates is None else line.cells[shape.dates]
    if not word or is_ditto(word) or not any(map(str.isalpha, word)):
        return None
    return _set_aside(line, f"it is no game, as it has {quoted(word)} for its date")


@rule
def word_may_be_a_day(line: Line, shape: Shape, aside: Aside) -> Doubt | None:
    """A word such as Christmas or Friday is no date, but its row may well be a game."""
    if aside.rule != word_for_a_date.__name__ or shape.dates is None:
        return None
    word = line.cells[shape.dates]
    if WORDS["day"].isdisjoint(words_of(word)):
        return None
    reason = f"{quoted(word)} is no date, so this row was not counted; write a date, or none"
    return Doubt(line.place(), reason)
