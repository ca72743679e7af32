"""Which lines of a log are games, and what the captions between them say."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

from ...._support.text import quoted
from ....category import YAHTZEE
from ...cells import is_absent, is_dash, is_ditto, is_number, is_total
from ...decisions import IGNORED, Aside, Doubt, rule
from ...failures import has_failed, is_formula_or_error
from ...places import Line, words_in
from ...vocabulary import DETAILS, WORDS, Kind, Vocabulary, is_first_name, words_of
from ...vocabulary.captions import date_in, is_name, mentions_a_summary, tells_when
from ..measures import MEASURES, is_about
from .blocks import Block
from .captions import Captions, as_one_detail
from .columns import names_a_figure
from .figures import number_of
from .log import LogRow

_LONGEST_VERDICT = 3


class KeyColumns(NamedTuple):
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
class _ColumnSoFar:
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
        self._tallies: dict[int, _ColumnSoFar] = {}
        self._games = 0

    def add(self, line: Line) -> None:
        self._games += 1
        for at in self._columns:
            if number := number_of(line.cells[at]):
                tally = self._tallies.setdefault(at, _ColumnSoFar(0, 0, number, number))
                tally.count += 1
                tally.total += number
                tally.best, tally.worst = max(tally.best, number), min(tally.worst, number)

    def measure_that_is(self, line: Line) -> str | None:
        """The measure of these games that the line has in each of its columns."""
        found: list[set[str]] = []
        for at, tally in self._tallies.items():
            if number := number_of(line.cells[at]):
                found.append({name for name, x in tally.measures().items() if is_about(number, x)})
        if not found or self._games < (2 if len(found) > 1 else 3):
            return None
        # One column alone matches too easily, so it needs more games, and only its sum counts.
        fitting = set.intersection(*found) if len(found) > 1 else found[0] & {"sum"}
        return next((name for name in MEASURES if name in fitting), None)


def rows_of(block: Block, keys: KeyColumns, vocabulary: Vocabulary) -> Rows:
    is_one_players = not keys.names and len(keys.totals) == 1
    captions = Captions(vocabulary, may_name_the_player=is_one_players)
    for title in block.titles:
        captions.see_caption(title, may_be_a_title=True)
    found = Rows([], [], [])
    in_all, since_last_sum = _SoFar(keys.totals), _SoFar(keys.totals)
    for line in block.lines:
        if not any(line.cells):
            captions.see_gap()
        elif not _is_a_row(line, keys, vocabulary):
            if found.games and _names_the_winner(line):
                found.games[-1] = found.games[-1]._replace(winner=as_one_detail(line))
            is_first = not found.games and not _lists_figures(line, vocabulary)
            captions.see_caption(line, may_be_a_title=is_first)
        elif not is_one_players and (doubt := total_stands_alone(line, keys)):
            found.doubts.append(doubt)
        elif aside := _no_game(line, keys, captions, (since_last_sum, in_all), vocabulary):
            found.asides.append(aside)
            if aside.is_a_guess and (doubt := word_may_be_a_day(line, keys, vocabulary)):
                found.doubts.append(doubt)
            captions.see_row()
            since_last_sum = _SoFar(keys.totals)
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


def _is_a_row(line: Line, keys: KeyColumns, vocabulary: Vocabulary) -> bool:
    """Whether it has a total, or an attempt at one. Any other line is a caption."""
    cells = [line.cells[at] for at in keys.totals]
    name = line.cells[keys.names[0]] if keys.names else ""
    if name and vocabulary[name].kind in DETAILS and not is_first_name(name):
        # It is a line such as "Game: 264".
        return False
    if any(map(is_total, cells)):
        return True
    if not keys.names:
        return sum(map(bool, line.cells)) > 1 and any(map(_is_an_attempt, cells))
    if name in keys.players or has_failed(name, line.sheet):
        return any(_is_an_attempt(cell) or is_dash(cell) for cell in cells)
    return is_name(name, vocabulary) and any(map(is_number, cells))


def _is_an_attempt(cell: str) -> bool:
    """Whether it is a number, or one such as "2O4", "?" or "#REF!"."""
    is_garbled = cell[:1].isdigit() and not date_in(cell)
    return is_number(cell) or is_garbled or cell.startswith(("?", "#")) or is_formula_or_error(cell)


def _names_the_winner(line: Line) -> bool:
    words = words_of(words_in(line.cells))
    return 1 < len(words) <= _LONGEST_VERDICT and not {"won", *WORDS["winner"]}.isdisjoint(words)


def _no_game(
    line: Line, keys: KeyColumns, captions: Captions, sums: Sequence[_SoFar], vocabulary: Vocabulary
) -> Aside | None:
    aside = ignored_row(line, keys, vocabulary) or name_is_a_figure(line, keys, vocabulary)
    if not aside and keys.titles is not None:
        aside = row_of_another_game(line, keys.titles, vocabulary)
    if aside or _is_dated_or_numbered(line, keys, vocabulary):
        return aside
    return (
        row_under_a_summary(line, captions.summary)
        or row_labelled_as_a_figure(line, keys, vocabulary)
        or measure_of_the_rows_above(line, sums)
        or row_of_small_numbers(line, keys)
        or word_for_a_date(line, keys)
    )


def _is_dated_or_numbered(line: Line, keys: KeyColumns, vocabulary: Vocabulary) -> bool:
    if keys.dates is not None and line.cells[keys.dates]:
        date = line.cells[keys.dates]
        return bool(date_in(date)) or has_failed(date, line.sheet)
    cells = [line.cells[at] for at, kind in keys.details.items() if kind in (Kind.GAME, Kind.DATE)]
    return any(cell.isdigit() or tells_when(cell, vocabulary) for cell in cells)


def _set_aside(line: Line, reason: str) -> Aside:
    return Aside(line.place(), reason, line.ids)


def _left_out(line: Line, reason: str) -> Aside:
    return Aside(line.place(), reason, line.ids, is_a_guess=True)


def _labels(line: Line, keys: KeyColumns) -> list[str]:
    """The cells that lead the row's totals."""
    return [cell for cell in line.cells[: keys.totals[0]] if cell]


@rule
def total_stands_alone(line: Line, keys: KeyColumns) -> Doubt | None:
    """Only in a log with nothing but totals could a row of one cell be a game."""
    if sum(map(bool, line.cells)) > 1 or not (keys.names or keys.details):
        return None
    reason = "this total stands alone, so it was not counted; complete its row, or remove it"
    return Doubt(line.place(), reason)


@rule
def ignored_row(line: Line, keys: KeyColumns, vocabulary: Vocabulary) -> Aside | None:
    if any(map(vocabulary.is_ignored, _labels(line, keys))):
        return _set_aside(line, IGNORED)
    return None


@rule
def name_is_a_figure(line: Line, keys: KeyColumns, vocabulary: Vocabulary) -> Aside | None:
    name = line.cells[keys.names[0]] if keys.names else ""
    if not name or not (names_a_figure(name, vocabulary) or name.lower() in WORDS["quantity"]):
        return None
    return _set_aside(line, f"it is no game, as {quoted(name)} is no name")


@rule
def row_of_another_game(line: Line, titles: int, vocabulary: Vocabulary) -> Aside | None:
    title = line.cells[titles]
    words = words_of(title)
    is_of_this_game = any(vocabulary.box(w) is YAHTZEE or w in WORDS["day"] for w in words)
    if any(map(str.isalpha, words)) and not is_of_this_game and not tells_when(title, vocabulary):
        return _left_out(line, f"it is a game of {quoted(title)}")
    return None


@rule
def row_under_a_summary(line: Line, caption: str) -> Aside | None:
    if not caption:
        return None
    return _left_out(line, f"it is no game, as it stands under {quoted(caption)}")


@rule
def row_labelled_as_a_figure(line: Line, keys: KeyColumns, vocabulary: Vocabulary) -> Aside | None:
    names = [line.cells[at] for at in keys.names]
    for label in _labels(line, keys)[:1]:
        is_sum = not label.isdigit() and Kind.TOTAL in vocabulary.kinds_in(label)
        is_measure = vocabulary[label].kind is Kind.SUMMARY or mentions_a_summary(label, vocabulary)
        if label not in names and (is_sum or is_measure):
            reason = f"it is no game, as it begins with {quoted(label)}"
            return Aside(line.place(), reason, line.ids, not names_a_figure(label, vocabulary))
    return None


@rule
def measure_of_the_rows_above(line: Line, sums: Sequence[_SoFar]) -> Aside | None:
    for so_far in sums:
        if name := so_far.measure_that_is(line):
            return _left_out(line, f"it is no game, as it is the {name} of the games above it")
    return None


@rule
def row_of_small_numbers(line: Line, keys: KeyColumns) -> Aside | None:
    """It counts wins or games. One player's low total is left to be flagged."""
    cells = [line.cells[at] for at in keys.totals if not is_absent(line.cells[at])]
    numbers = [number_of(cell) for cell in cells]
    are_counts = all(number is not None for number in numbers) and not any(map(is_total, cells))
    if are_counts and not any(line.cells[at] for at in keys.names):
        return _set_aside(line, "it is no game, as none of its numbers is a believable total")
    return None


@rule
def word_for_a_date(line: Line, keys: KeyColumns) -> Aside | None:
    word = "" if keys.dates is None else line.cells[keys.dates]
    if not word or is_ditto(word) or not any(map(str.isalpha, word)):
        return None
    return _left_out(line, f"it is no game, as it has {quoted(word)} for its date")


@rule
def word_may_be_a_day(line: Line, keys: KeyColumns, vocabulary: Vocabulary) -> Doubt | None:
    """Christmas and "12 Febuary" are no dates, but their rows may well be games."""
    text = "" if keys.dates is None else line.cells[keys.dates]
    is_day_like = any(w in WORDS["day"] or (w.isdigit() and len(w) <= 2) for w in words_of(text))
    if not is_day_like or date_in(text) or mentions_a_summary(text, vocabulary):
        return None
    reason = f"{quoted(text)} is no date, so this row was not counted; write a date, or none"
    return Doubt(line.place(), reason)
