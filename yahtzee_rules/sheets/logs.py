"""Logs, among the cells that no card took: their headers, and the rows that are games."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise
from string import digits
from typing import NamedTuple

from .._support.text import quoted
from .account import Account, could_be, question
from .book import BLANK, Line, Sheet
from .cells import YEARS, has_digit, is_absent, is_error, is_number, is_total, number_in
from .proofs import LAST_FEW, Numbers, Proof, counts_up, how_it_follows
from .vocabulary import NO_SCORES, SUMS, WORDS, is_first_name, words_of
from .vocabulary.captions import date_in, is_unsure

_FIGURES = NO_SCORES | SUMS
_NO_POINTS = {None, *YEARS}
_OF_A_HEADER = SUMS | {"date", "player", "game"}


class LogRow(NamedTuple):
    # Here a cell that was taken for a card is blank.
    cells: Line
    captions: Sequence[int]
    # It is equal for rows that have no gap between them.
    paragraph: int


@dataclass
class Log:
    sheet: Sheet
    # The rows of headings, of which the last has the labels.
    headers: list[Line]
    rows: list[LogRow] = field(default_factory=list)
    # The caption that calls these rows something other than games, such as "Totals".
    summary: int = BLANK
    # For a total whose row or column may be no game's or player's: that heading, and the question.
    doubts: dict[int, tuple[int, str]] = field(default_factory=dict)


def logs_in(account: Account, sheet: Sheet) -> Iterator[Log]:
    texts, is_unused = account.texts, account.is_unused
    if not any(is_total(texts[cell]) for cell in sheet.cells if is_unused[cell]):
        return
    rows = [[x if is_unused[x] or not texts[x] else BLANK for x in row] for row in sheet.rows()]
    for start, end in pairwise([*_starts_of_panels(account, rows), sheet.width]):
        finder = _LogFinder(account, sheet)
        for row in rows:
            finder.add(row[start:end])
        for log in finder.logs:
            if account.kind(log.summary) == "summary" and len(finder.logs) > 1:
                cells = chain.from_iterable(row.cells for row in log.rows)
                account.pass_over(cells, f"it is headed {quoted(texts[log.summary])}")
            elif _keep_games(account, log):
                yield log


def _starts_of_panels(account: Account, rows: list[list[int]]) -> Iterator[int]:
    """Beyond an empty column may stand a second log with its own dates, or a shorter tally."""
    yield 0
    longest, follows_totals, follows_a_gap = 0, False, False
    for at, column in enumerate(zip(*rows, strict=True)):
        texts = list(filter(None, map(account.texts.__getitem__, column)))
        has_totals = any(map(is_total, texts))
        if texts and follows_totals and follows_a_gap and not has_totals:
            has_own_dates = any(account.vocabulary[x].kind in ("date", "game") for x in texts[:2])
            if len(texts) < longest or has_own_dates:
                yield at
                longest, follows_totals = 0, False
        longest = max(longest, len(texts))
        follows_totals |= has_totals
        follows_a_gap = not texts


class _LogFinder:
    """Sorts rows into gaps, captions, headers and the rows of logs."""

    def __init__(self, account: Account, sheet: Sheet) -> None:
        self._account = account
        self.logs = [Log(sheet, [])]
        # The captions and gaps since the last row of a log.
        self._above: list[int] = []

    def add(self, row: Line) -> None:
        log = self.logs[-1]
        cells = [cell for cell in row if self._account.texts[cell]]
        texts = [self._account.texts[cell] for cell in cells]
        has_totals = any(map(is_total, reversed(texts)))
        if has_totals or (log.rows and number_in(" ".join(texts)) not in _NO_POINTS):
            self._add_to_log(row)
        elif len(cells) < 2:
            self._above += cells or [BLANK]
        elif (log.headers or log.rows) and self._lacks_only_totals(texts):
            self._add_to_log(row)
        elif not log.rows:
            log.headers.append(row)
        elif self._above or not _OF_A_HEADER.isdisjoint(map(self._account.label_kind, texts)):
            self.logs.append(Log(log.sheet, [row]))
        else:
            self._add_to_log(row)

    def _lacks_only_totals(self, texts: list[str]) -> bool:
        """Whether a row has a date, or what stands in the place of totals, and so is no header."""
        if date_in(texts[0]):
            return True
        words = [text for text in texts[1:] if self._account.label_kind(text) == "unknown"]
        numbers = [x for x in words if has_digit(x) and " " not in x]
        marks = [number for number in numbers if not self._account.said(number).details]
        has_absences = any(is_absent(word) or is_error(word) for word in words)
        return has_absences or (bool(marks) and not counts_up(marks))

    def _add_to_log(self, row: Line) -> None:
        log, above = self.logs[-1], self._above
        # A title is followed by a gap or a header, and the caption of a summary is not.
        may_be_one = above and (log.rows or not log.headers)
        summary = above[-1] if may_be_one and self._is_summary() else BLANK
        if summary or (above and log.summary):
            log = Log(log.sheet, log.headers, summary=summary)
            self.logs.append(log)
        last = log.rows[-1] if log.rows else LogRow(row, (), max(row))
        paragraph = max(row) if BLANK in above else last.paragraph
        log.rows.append(LogRow(row, above if any(above) else last.captions, paragraph))
        self._above = []

    def _is_summary(self) -> bool:
        texts, vocabulary = [self._account.texts[x] for x in self._above], self._account.vocabulary
        is_of_sums = vocabulary[texts[-1]].kind in _FIGURES or is_unsure(texts[-1], vocabulary)
        return is_of_sums and not any(map(date_in, texts))


def _keep_games(account: Account, log: Log) -> bool:
    """Drop the rows that are labelled or proved to be no games. Returns whether any are left."""
    texts, rows = account.texts, log.rows
    start = 1 if log.headers and account.kind(log.headers[-1][0]) == "note" else 0
    firsts = [next(filter(texts.__getitem__, row.cells[start:]), BLANK) for row in rows]
    is_told = [tells_when(account, texts[cell]) for cell in firsts]
    are_told = sum(is_told) * 2 >= len(rows)
    log.rows = []
    for number, (row, first) in enumerate(zip(rows, firsts, strict=True)):
        text, is_late = texts[first], number >= max(len(rows) - LAST_FEW, 2)
        if account.has_ignored(row.cells):
            account.pass_over(row.cells, "its row was to be ignored")
        elif is_told[number]:
            log.rows.append(row)
        elif account.label_kind(text.strip(digits + " ")) in _FIGURES:
            account.pass_over(row.cells, f"it is no game, as it is headed {quoted(text)}")
        elif (proof := _proof_of(account, row, log.rows if is_late else [])) and proof.is_sure:
            account.pass_over(row.cells, f"it is no game, as it is {proof.what}")
        else:
            log.rows.append(row)
            asked = about_a_heading(account, text, are_told)
            if proof:
                asked = question(f"This could be {proof.what}", "remove it", "number the games")
            elif _has_slipped(account, row, neighbour=rows[abs(number - 1) % len(rows)]):
                asked = question(f"{text} could be a total", "line up its row", "renumber it")
            if asked:
                log.doubts |= dict.fromkeys(row.cells, (first, asked))
    return bool(log.rows)


def _proof_of(account: Account, row: LogRow, before: list[LogRow]) -> Proof | None:
    others = [numbers_in(account, own.cells) for own in before]
    return how_it_follows(numbers_in(account, row.cells), others)


def _has_slipped(account: Account, row: LogRow, neighbour: LogRow) -> bool:
    """Whether it begins with a total, where its neighbour has a date or the number of a game."""
    own, other = account.texts[row.cells[0]], account.texts[neighbour.cells[0]]
    is_next = own.isdecimal() and other == str(int(own) - 1)
    return is_total(own) and tells_when(account, other) and not is_next


def about_a_heading(account: Account, text: str, are_told: bool) -> str | None:
    """Among rows or columns that have a date or a number, one that has a word is odd."""
    if not any(map(str.isalpha, text)) or is_absent(text) or account.vocabulary.is_own(text):
        return None
    if are_told:
        return could_be(text, "Game")
    return could_be(text, "Player") if is_unsure(text, account.vocabulary) else None


def tells_when(account: Account, text: str) -> bool:
    """Whether it is a date, a day or a game's number, and not such as "Week 1 total"."""
    words = words_of(text)
    if any(account.label_kind(word) in ("total", "subtotal", "summary") for word in words):
        return False
    if date_in(text) or is_number(text):
        return not is_total(text)
    is_a_day = not WORDS["day"].isdisjoint(words) and not is_first_name(text)
    return is_a_day or bool(account.said(text).details)


def numbers_in(account: Account, cells: Line) -> Numbers:
    return [number_in(account.texts[cell]) or None for cell in cells]
