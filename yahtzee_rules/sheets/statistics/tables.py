"""The figures as tables, which in text fit 80 columns."""

import textwrap
from collections.abc import Iterator

from ..._support.tables import Table, as_text
from ..._support.text import fitted, listed, printable
from ...category import BOXES
from .figures import Figures, regulars

_MOST_NOTES = 20


def tables_of(figures: Figures, players_across: int) -> Iterator[tuple[str, Table]]:
    """Each table with its title. One with a column for each player is cut into several."""
    has_cards = any(p.box_averages for p in figures.players)
    top = ["Player", "Games", "Wins", "Average", "Best", "Worst", "Streak", "Yahtzees", "Bonus"]
    rows = [
        [
            fitted(p.player, 16),
            *map(str, (p.games, p.wins, f"{p.average:.1f}", p.best, p.worst, p.longest_streak)),
            *(("", "") if p.yahtzees is None else (str(p.yahtzees), f"{p.upper_bonus_rate:.0%}")),
        ]
        for p in figures.players
    ]
    yield "Standings", [row[: 9 if has_cards else 7] for row in (top, [], *rows)]
    shown = regulars(figures.players)
    groups = [shown[at : at + players_across] for at in range(0, len(shown), players_across)]
    for group in groups if figures.head_to_head else ():
        rows = [
            [fitted(p.player, 16), *(_duel(figures, p.player, q.player) for q in group)]
            for p in shown
        ]
        yield (
            "Head to head: games ahead of, and behind",
            [["", *(fitted(p.player, 10) for p in group)], [], *rows],
        )
    for group in groups if has_cards else ():
        rows = [
            [box.label, *(f"{p.box_averages[box]:.1f}" if p.box_averages else "" for p in group)]
            for box in BOXES
        ]
        yield "Average in each box", [["", *(fitted(p.player, 10) for p in group)], [], *rows]
    rows = [
        [r.name, str(r.value), fitted(r.player, 24), str(r.played_on or "")]
        for r in figures.records
    ]
    yield "Records", [["Record", "", "Player", "Date"], [], *rows]


def _duel(figures: Figures, player: str, rival: str) -> str:
    ahead = figures.head_to_head
    return f"{ahead[player, rival]}-{ahead[rival, player]}" if (player, rival) in ahead else ""


def span_of(figures: Figures) -> str:
    days = sorted(set(filter(None, figures.days)))
    when = f", {days[0]} to {days[-1]}" if len(days) > 1 else "".join(f", {day}" for day in days)
    return f"{len(figures.days):,} game{'s' * (len(figures.days) != 1)}{when}"


def remarks_of(figures: Figures) -> list[str]:
    left_out = [f"{count:,} {why}" for why, count in figures.left_out.items() if count]
    notes = [*(f"{note}." for note in figures.flagged), *figures.notes]
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [f"The JSON has {len(notes) - _MOST_NOTES:,} more notes."]
    return [f"Games left out: {listed(left_out or ['none'])}.", *map(printable, notes)]


def as_paragraphs(figures: Figures) -> str:
    tables = tables_of(figures, 5) if figures.players else ()
    remarks = (textwrap.fill(text, 80, subsequent_indent="  ") for text in remarks_of(figures))
    parts = [f"{title}\n{as_text(table)}" for title, table in tables]
    return "\n\n".join([span_of(figures), *parts, "\n".join(remarks)])
