"""Standings and records over many games: a thin layer over the report."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from itertools import pairwise

from ..._support.arguments import check_progress
from ..._support.text import quoted
from ...rules import HASBRO_2016, Rules, as_rules
from ..errors import SheetError, wrong_type
from ..ledger import Ledger, Note
from ..reader import Labels, OnError, Progress, Source, check_on_error, reading_of
from ..report import Report, audit
from ..vocabulary import Vocabulary
from .figures import Figures, counted
from .logs import from_log
from .plays import Played, from_report
from .tables import as_paragraphs


@dataclass(frozen=True, kw_only=True)
class Stats(Figures):
    """Each player's figures, head to head, and the records. It prints in 80 columns."""

    def __str__(self) -> str:
        return as_paragraphs(self)


def stats(
    *sources: Source | Report,
    since: date | str | None = None,
    until: date | str | None = None,
    rules: Rules | str | None = None,
    on_error: OnError = None,
    labels: Labels = None,
    progress: Progress | None = None,
) -> Stats:
    """The statistics of reports, of whatever `read` takes, and of logs that hold only totals.

    >>> found = stats([{"Date": "2024-03-12", "Mum": 301, "Dad": 198}])
    >>> found.players[0].player, found.players[0].wins
    ('Mum', 1)
    """
    check_on_error(on_error)
    check_progress(progress)
    rules = None if rules is None else as_rules(rules)
    games: list[Played] = []
    notes: list[Note] = []
    flagged: list[Note] = []
    limits, starts = (_day("since", since), _day("until", until)), []
    for source in sources:
        starts.append(len(games))
        if not isinstance(source, Report):
            reading, ledger = reading_of(source, rules, labels, progress), Ledger()
            try:
                log = from_log(reading.unlabelled, rules or HASBRO_2016, Vocabulary(labels), ledger)
            except SheetError as error:
                log, reading.ledger.errors = [], {"": error}
            if log:
                games += log
                notes += [*ledger.assumed.values(), *ledger.passed_over]
                flagged += ledger.flagged
                continue
            source = audit(reading.entries(on_error))
        games += from_report(source)
        notes += source.assumed
    figures = counted(games, *limits)
    said = (
        *figures.notes,
        *_repeats(games, starts),
        *{note.reason: f"{note}." for note in notes}.values(),
    )
    return Stats(**vars(replace(figures, notes=said, flagged=tuple(flagged))))


def _day(name: str, value: date | str | None) -> date | None:
    if value is None or isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    if not isinstance(value, str):
        raise wrong_type(name, value, "a date, or a day written as '2024-03-12'")
    try:
        return date.fromisoformat(value)
    except ValueError:
        raise SheetError(name, f"{quoted(value)} is no day; write it as 2024-03-12") from None


def _repeats(games: list[Played], starts: list[int]) -> list[str]:
    """A note if a source has games of an earlier one, as a sheet's own export does."""
    seen: set[object] = set()
    repeats = 0
    for start, end in pairwise([*starts, len(games)]) if len(starts) > 1 else ():
        own = {(g.day, frozenset(play[:2] for play in g.plays)) for g in games[start:end]}
        repeats, seen = repeats + len(own & seen), seen | own
    note = f"Games with the same day and totals in two files, counted in both: {repeats}."
    return [note] if repeats else []
