"""Standings and records over many games: a thin layer over the reader."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any

from ..._support.arguments import check_progress
from ..._support.text import quoted
from ...rules import Rules, as_rules
from ..entry import Entry
from ..errors import SheetError, wrong_type
from ..reader import Labels, Progress, Source, check_options, reading_of
from ..report import Report, audit
from ..results import OnError, report_errors, results_of
from .figures import Figures, counted
from .plays import Played
from .sources import Taken, taken_from_report, taken_from_results
from .tables import as_paragraphs


@dataclass(frozen=True, kw_only=True)
class Stats(Figures):
    """Each player's figures, head to head, and the records. It prints in 80 columns."""

    def __str__(self) -> str:
        return as_paragraphs(self)


def stats(
    *sources: Source | Report | list[Entry],
    since: date | str | None = None,
    until: date | str | None = None,
    rules: Rules | str | None = None,
    on_error: OnError = None,
    labels: Labels = None,
    progress: Progress | None = None,
    strict: bool = False,
) -> Stats:
    """The statistics of reports, of entries, of whatever `read` takes, and of logs of totals.

    >>> found = stats([{"Date": "2024-03-12", "Mum": 301, "Dad": 198}])
    >>> found.players[0].player, found.players[0].wins
    ('Mum', 1)
    """
    check_options(on_error, strict)
    check_progress(progress)
    rules = None if rules is None else as_rules(rules)
    first_day, last_day = _day("since", since), _day("until", until)
    taken = []
    for source in map(_audited_if_entries, sources):
        if isinstance(source, Report):
            taken.append(taken_from_report(source, strict))
            continue
        reading = reading_of(source, rules, labels, progress)
        results = results_of(reading, strict=strict, with_logs=True)
        report_errors(results.errors, on_error)
        taken.append(taken_from_results(results))
    return stats_of(taken, first_day, last_day)


def _audited_if_entries(source: Any) -> Source | Report:
    are_entries = isinstance(source, list) and any(isinstance(item, Entry) for item in source)
    return audit(source) if are_entries else source


def stats_of(taken: Sequence[Taken], since: date | None, until: date | None) -> Stats:
    figures = counted([game for one in taken for game in one.games], since, until)
    assumed = tuple(note for one in taken for note in one.assumed)
    repeats = _repeats(one.games for one in taken) if len(taken) > 1 else []
    figures = replace(
        figures,
        notes=(*figures.notes, *repeats, *(f"{note}." for note in assumed)),
        flagged=tuple(note for one in taken for note in one.flagged),
        found=tuple(note for one in taken for note in one.found),
        assumed=assumed,
        passed_over=tuple(note for one in taken for note in one.passed_over),
    )
    return Stats(**vars(figures))


def _day(name: str, value: date | str | None) -> date | None:
    if value is None or isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    if not isinstance(value, str):
        raise wrong_type(name, value, "a date, or a day written as '2024-03-12'")
    try:
        return date.fromisoformat(value)
    except ValueError:
        raise SheetError(name, f"{quoted(value)} is no day; write it as 2024-03-12") from None


def _repeats(files: Iterable[Sequence[Played]]) -> list[str]:
    """A note if a file has games of an earlier one, as a sheet's own export does."""
    files_with: Counter[object] = Counter()
    for games in files:
        files_with.update({(g.day, frozenset((p.player, p.total) for p in g.plays)) for g in games})
    repeats = files_with.total() - len(files_with)
    note = f"Games with the same day and totals in two files, counted in both: {repeats}."
    return [note] if repeats else []
