"""Standings and records over many games: a thin layer over the reader."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from ..._support.grouping import grouped
from ...category import BOXES
from ...rules import Rules
from ..entry import Entry
from ..reader import Explain, Labels, OnError, Options, Progress, Source, read_source
from ..report import Report, audit
from .figures import Figures, PlayerStats, counted
from .periods import period_between
from .plays import joined, taken_from_report, taken_from_results
from .repeats import Merged
from .spellings import Aliases
from .tables import as_paragraphs


@dataclass(frozen=True, kw_only=True)
class Stats(Figures):
    """Each player's figures, head to head, and the records. It prints in 80 columns."""

    # What could not be read, and went to `on_error`.
    refused: tuple[str, ...] = ()
    # The files that were read, and those that any copies among them came from.
    sources: frozenset[str] = field(default=frozenset(), repr=False, compare=False)

    def __str__(self) -> str:
        return as_paragraphs(self)

    def to_rows(self) -> list[dict[str, Any]]:
        """A flat dict for each player, in the order of the standings, for pandas or `csv`.

        >>> row = stats([{"Date": "2024-03-12", "Mum": 301, "Dad": 198}]).to_rows()[0]
        >>> row["player"], row["win_rate"], row["chance_average"]
        ('Mum', 1.0, None)
        """
        return list(map(_row_of, self.players))


def _row_of(player: PlayerStats) -> dict[str, Any]:
    row = dict(vars(player))
    del row["totals"], row["box_averages"]
    for box in BOXES:
        row[f"{box.value}_average"] = player.box_averages[box] if player.box_averages else None
    return row


def stats(
    *sources: Source | Report | list[Entry],
    since: date | str | None = None,
    until: date | str | None = None,
    rules: Rules | str | None = None,
    on_error: OnError = None,
    labels: Labels = None,
    progress: Progress | None = None,
    strict: bool = False,
    same: Mapping[str, str] | None = None,
    encoding: str | None = None,
    explain: Explain = None,
) -> Stats:
    """The statistics of reports, of entries, of whatever `read` takes, and of logs of totals.

    `since` and `until` may be a year or a month too, as "2024" and "2024-03". `same` says that two
    names are one player, called by the second: `{"Mom": "Mum"}`.

    >>> found = stats([{"Date": "2024-03-12", "Mum": 301, "Dad": 198}])
    >>> found.players[0].player, found.players[0].wins
    ('Mum', 1)
    """
    options = Options(rules, on_error, labels, strict, encoding, explain, progress)
    period, aliases = period_between(since, until), Aliases(same)
    taken = []
    for source in map(_audited_if_entries, sources):
        if isinstance(source, Report):
            taken.append(taken_from_report(source, strict))
        else:
            taken.append(taken_from_results(read_source(source, options, with_logs=True)))
    whole = joined(taken)
    files = [own for one in taken for own in grouped(one.games, lambda game: game.book).values()]
    merged = Merged(files, aliases)
    figures = counted(merged.games, period, aliases)
    notes = list(figures.notes)
    if copies := len(whole.games) - len(merged.games):
        notes.append(f"Copies of other games, which count once: {copies:,}.")
    told: dict[str, Any] = {
        "notes": tuple(notes),
        "flagged": (*whole.flagged, *merged.flagged, *figures.flagged),
        "found": tuple(whole.found),
        "assumed": tuple(whole.assumed),
        "passed_over": tuple(whole.passed_over),
    }
    refused = tuple(map(str, whole.errors))
    return Stats(**vars(figures) | told, refused=refused, sources=frozenset(whole.sources))


def _audited_if_entries(source: Any) -> Source | Report:
    are_entries = isinstance(source, list) and any(isinstance(item, Entry) for item in source)
    return audit(source) if are_entries else source
