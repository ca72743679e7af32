"""The figures as tables, which in text fit 80 columns."""

import textwrap
from collections.abc import Iterator

from ..._support.tables import Table, as_text
from ..._support.text import fitted, listed, printable
from ...category import BOXES, Category
from ..ledger import apart_from, summary
from .figures import Figures, PlayerStats, regulars

_MOST_NOTES = 20


def tables_of(figures: Figures, players_across: int) -> Iterator[tuple[str, Table]]:
    """Each table with its title. One with a column for each player is cut into several."""
    has_cards = any(player.box_averages for player in figures.players)
    yield "Standings", _standings(figures, has_cards)
    shown = regulars(figures.players)
    groups = [shown[at : at + players_across] for at in range(0, len(shown), players_across)]
    if figures.head_to_head:
        for group in groups:
            rows = [[fitted(p.player, 16), *(_duel(figures, p, q) for q in group)] for p in shown]
            yield "Head to head: games ahead of, and behind", [_names_across(group), [], *rows]
    if has_cards:
        for group in groups:
            rows = [[box.label, *(_average(player, box) for player in group)] for box in BOXES]
            yield "Average in each box", [_names_across(group), [], *rows]
    rows = [
        [r.name, str(r.value), fitted(r.player, 24), str(r.played_on or "")]
        for r in figures.records
    ]
    yield "Records", [["Record", "", "Player", "Date"], [], *rows]


def _standings(figures: Figures, has_cards: bool) -> Table:
    top = ["Player", "Games", "Wins", "Average", "Best", "Worst", "Streak"]
    table = [[*top, "Yahtzees", "Bonus"] if has_cards else top, []]
    for p in figures.players:
        numbers = (p.games, p.wins, f"{p.average:.1f}", p.best, p.worst, p.longest_streak)
        row = [fitted(p.player, 16), *map(str, numbers)]
        if has_cards:
            row += (
                ["", ""] if p.yahtzees is None else [str(p.yahtzees), f"{p.upper_bonus_rate:.0%}"]
            )
        table.append(row)
    return table


def _names_across(players: list[PlayerStats]) -> list[str]:
    return ["", *(fitted(player.player, 10) for player in players)]


def _average(player: PlayerStats, box: Category) -> str:
    return f"{player.box_averages[box]:.1f}" if player.box_averages else ""


def _duel(figures: Figures, player: PlayerStats, rival: PlayerStats) -> str:
    ahead, pair = figures.head_to_head, (player.player, rival.player)
    return f"{ahead[pair]}-{ahead[rival.player, player.player]}" if pair in ahead else ""


def span_of(figures: Figures) -> str:
    count = "1 game" if len(figures.days) == 1 else f"{len(figures.days):,} games"
    days = sorted(set(filter(None, figures.days)))
    if len(days) > 1:
        return f"{count}, {days[0]} to {days[-1]}"
    return f"{count}, {days[0]}" if days else count


def remarks_of(figures: Figures) -> list[str]:
    left_out = [f"{count:,} {why}" for why, count in figures.left_out.items() if count]
    assumed = {f"{note}." for note in figures.assumed}
    notes = [note for note in figures.notes if note not in assumed]
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [f"The JSON has {len(notes) - _MOST_NOTES:,} more notes."]
    return [f"Games left out: {listed(left_out or ['none'])}.", *map(printable, notes)]


def account_of(figures: Figures) -> list[str]:
    """What was read, flagged, assumed and passed over, each as a list under its title."""
    lists = {
        "Read": figures.found,
        "Flagged": figures.flagged,
        "Assumed": figures.assumed,
        "Passed over": apart_from(figures.assumed, figures.passed_over),
    }
    return [summary(title, notes) for title, notes in lists.items() if notes]


def as_paragraphs(figures: Figures) -> str:
    tables = tables_of(figures, 5) if figures.players else ()
    parts = [f"{title}\n{as_text(table)}" for title, table in tables]
    prose = [*account_of(figures), "\n".join(remarks_of(figures))]
    return "\n\n".join([span_of(figures), *parts, *map(_wrapped, prose)])


def _wrapped(text: str) -> str:
    lines = text.split("\n")
    return "\n".join(
        textwrap.fill(x, 80, subsequent_indent="  ", break_on_hyphens=False) for x in lines
    )
