"""Which lines of a log are games, and what the captions between them say."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...._support.text import quoted
from ....category import YAHTZEE
from ...cells import is_absent, is_dash, is_ditto, is_number, is_total
from ...decisions import IGNORED, Aside, Doubt, rule
from ...details import NO_DETAILS, Detail, Details, texts_of
from ...places import Line, words_in
from ...vocabulary import WORDS, Kind, Vocabulary, words_of
from ...vocabulary.captions import Likeness, date_in, is_name, likeness, name_in
from ..captions import stated_on
from ..measures import is_about
from .blocks import Block, tells_when
from .columns import mentions_a_summary, names_a_figure
from .figures import number_of
from .log import LogRow

_LONGEST_VERDICT, _LONGEST_CAPTION = 3, 5


class Shape(NamedTuple):
    """The columns that the rules for rows look at."""

    totals: Sequence[int]
    names: Sequence[int]
    details: Mapping[int, Kind]
    # The column of dates, if most rows have a real one.
    dates: int | None
    # The column that says which game was played, if it is sometimes Yahtzee.
    titles: int | None


class Rows(NamedTuple):
    games: list[LogRow]
    asides: list[Aside]
    doubts: list[Doubt]


class _Captions:
    """What the captions so far say of the rows that follow."""

    def __init__(self, vocabulary: Vocabulary, takes_names: bool) -> None:
        self._vocabulary, self._takes_names = vocabulary, takes_names
        self.details: Details = NO_DETAILS
        self.paragraph = 0
        # A caption such as "Records", under which nothing is a game.
        self.summary = ""
        self._has_rows_below = False
        self._is_after_a_gap = True

    def end_paragraph(self) -> None:
        self.paragraph += 1
        self._is_after_a_gap = True
        if self._has_rows_below:
            self.summary = ""

    def note_row(self) -> None:
        self._has_rows_below, self._is_after_a_gap = True, False

    def take(self, line: Line, follows_games: bool) -> None:
        text = words_in(line.cells)
        if text.startswith("("):
            return
        stated, rest = stated_on(line, self._vocabulary)
        name = name_in(rest, self._vocabulary)
        if self._takes_names and likeness(name, self._vocabulary) is Likeness.NAME:
            cells = tuple(cell for cell, own in zip(line.ids, line.cells, strict=True) if own)
            stated = {Kind.PLAYER: Detail(name, cells), **stated}
        may_head_a_summary = follows_games and self._is_after_a_gap
        self._is_after_a_gap = False
        if may_head_a_summary and _heads_a_summary(rest, bool(stated), self._vocabulary):
            self.summary, self._has_rows_below = text, False
        elif stated:
            self.summary = ""
        if stated and not texts_of(stated).items() <= texts_of(self.details).items():
            self.paragraph += 1
        self.details = {**self.details, **stated}


def _heads_a_summary(text: str, is_dated: bool, vocabulary: Vocabulary) -> bool:
    """Whether it is a caption such as "Season totals", and no remark on the next game."""
    if is_dated:
        return vocabulary[text].kind is Kind.SUMMARY
    if text.endswith("!") or len(text.split()) > _LONGEST_CAPTION:
        return False
    return vocabulary[text].kind is Kind.TOTAL or mentions_a_summary(text, vocabulary)


class _SoFar:
    """The count, the sum, the best and the worst of each column's games."""

    def __init__(self, columns: Sequence[int]) -> None:
        self.columns: dict[int, list[float]] = {at: [] for at in columns}
        self.games = 0

    def add(self, line: Line) -> None:
        self.games += 1
        for at, figures in self.columns.items():
            if number := number_of(line.cells[at]):
                count, total, best, worst = figures or (0, 0, number, number)
                figures[:] = count + 1, total + number, max(best, number), min(worst, number)

    def measure_that_is(self, line: Line) -> str | None:
        found: list[set[str]] = []
        for at, figures in self.columns.items():
            number = number_of(line.cells[at])
            if number and figures:
                count, total, best, worst = figures
                exact = {"sum": total, "mean": total / count, "best": best, "worst": worst}
                found.append({name for name, value in exact.items() if is_about(number, value)})
        # One column alone is its own best or mean too easily.
        fitting = set.intersection(*found) if found else set()
        names = fitting if len(found) > 1 else fitting & {"sum"}
        return max(names, default=None) if self.games > 1 else None


def rows_of(block: Block, shape: Shape, vocabulary: Vocabulary, takes_names: bool) -> Rows:
    captions = _Captions(vocabulary, takes_names)
    for title in block.titles:
        captions.take(title, follows_games=False)
    found = Rows([], [], [])
    in_all, since_last_sum = _SoFar(shape.totals), _SoFar(shape.totals)
    for line in block.lines:
        if not any(line.cells):
            captions.end_paragraph()
        elif not _is_a_row(line, shape, vocabulary):
            if found.games and _names_the_winner(line):
                found.games[-1] = found.games[-1]._replace(winner=_whole(line))
            captions.take(line, follows_games=bool(found.games))
        elif aside := _no_game(line, shape, captions, (since_last_sum, in_all), vocabulary):
            found.asides.append(aside)
            found.doubts.extend(filter(None, [word_may_be_a_day(line, shape, aside, vocabulary)]))
            captions.note_row()
            since_last_sum = _SoFar(shape.totals)
        else:
            found.games.append(LogRow(line, captions.details, captions.paragraph))
            captions.note_row()
            in_all.add(line)
            since_last_sum.add(line)
    return found


def _is_a_row(line: Line, shape: Shape, vocabulary: Vocabulary) -> bool:
    """Whether it has a total, or an attempt at one. Any other line is a caption."""
    cells = [line.cells[at] for at in shape.totals]
    if any(map(is_total, cells)):
        return True
    names = [line.cells[at] for at in shape.names]
    if sum(map(bool, line.cells)) == 1 or (names and not is_name(names[0], vocabulary)):
        return False
    return any(_is_an_attempt(cell) or (bool(names) and is_dash(cell)) for cell in cells)


def _is_an_attempt(cell: str) -> bool:
    """Whether it is a number, or one such as "2O4", "?" or "#REF!"."""
    is_garbled = cell[:1].isdigit() and not date_in(cell)
    return is_number(cell) or is_garbled or cell.startswith(("?", "#", "="))


def _names_the_winner(line: Line) -> bool:
    words = words_of(words_in(line.cells))
    return 1 < len(words) <= _LONGEST_VERDICT and not {"won", *WORDS["winner"]}.isdisjoint(words)


def _whole(line: Line) -> Detail:
    cells = tuple(cell for cell, text in zip(line.ids, line.cells, strict=True) if text)
    return Detail(words_in(line.cells), cells)


def _no_game(
    line: Line, shape: Shape, captions: _Captions, sums: Sequence[_SoFar], vocabulary: Vocabulary
) -> Aside | None:
    aside = ignored_row(line, shape, vocabulary) or name_is_a_figure(line, shape, vocabulary)
    aside = aside or row_of_another_game(line, shape, vocabulary)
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
def ignored_row(line: Line, shape: Shape, vocabulary: Vocabulary) -> Aside | None:
    if any(map(vocabulary.is_ignored, _labels(line, shape))):
        return _set_aside(line, IGNORED)
    return None


@rule
def name_is_a_figure(line: Line, shape: Shape, vocabulary: Vocabulary) -> Aside | None:
    for at in shape.names:
        if names_a_figure(line.cells[at], vocabulary):
            return _set_aside(line, f"it is no game, as {quoted(line.cells[at])} is no name")
    return None


@rule
def row_of_another_game(line: Line, shape: Shape, vocabulary: Vocabulary) -> Aside | None:
    title = "" if shape.titles is None else line.cells[shape.titles]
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
def word_may_be_a_day(
    line: Line, shape: Shape, aside: Aside, vocabulary: Vocabulary
) -> Doubt | None:
    """A word such as Christmas or Friday is no date, but its row may well be a game."""
    if aside.rule != word_for_a_date.__name__ or shape.dates is None:
        return None
    word = line.cells[shape.dates]
    if WORDS["day"].isdisjoint(words_of(word)):
        return None
    reason = f"{quoted(word)} is no date, so this row was not counted; write a date, or none"
    return Doubt(line.place(), reason)
