"""Standings and records over many games: a thin layer over the report."""

from dataclasses import dataclass, replace
from datetime import date

from ...rules import HASBRO_2016, Rules
from ..errors import SheetError
from ..ledger import Ledger, Note
from ..reader import Labels, OnError, Progress, Source, reading_of
from ..report import Report, audit
from ..vocabulary import Vocabulary
from .figures import Figures, counted
from .plays import Played, from_log, from_report
from .tables import as_paragraphs


@dataclass(frozen=True, kw_only=True)
class Stats(Figures):
    """Each player's figures, head to head, and the records. It prints in 80 columns."""

    def __str__(self) -> str:
        return as_paragraphs(self)


def stats(
    *sources: Source | Report,
    since: date | None = None,
    until: date | None = None,
    rules: Rules | None = None,
    on_error: OnError = None,
    labels: Labels = None,
    progress: Progress | None = None,
) -> Stats:
    """The statistics of reports, of whatever `read` takes, and of logs that hold only totals.

    >>> found = stats([{"Date": "2024-03-12", "Mum": 301, "Dad": 198}])
    >>> found.players[0].player, found.players[0].wins
    ('Mum', 1)
    """
    games: list[Played] = []
    notes: list[Note] = []
    flagged: list[Note] = []
    for source in sources:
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
    figures = counted(games, since, until)
    said = (*figures.notes, *{note.reason: f"{note}." for note in notes}.values())
    return Stats(**vars(replace(figures, notes=said, flagged=tuple(flagged))))
