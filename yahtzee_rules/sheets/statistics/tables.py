"""The figures as tables, which in text fit 80 columns."""

import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from ..._support.tables import Table, as_text
from ..._support.text import fitted, listed, printable
from ...category import BOXES, Category
from ..ledger import summary
from .figures import MOST_RIVALS, Figures, PlayerStats, regulars

_MOST_NOTES = 20
_COLUMNS = 80


class Room(NamedTuple):
    """How many players fit side by side, and how wide a name may be in each place."""

    players_across: int
    name_above: int
    name_beside: int
    name_beside_all_figures: int
    name_in_records: int


_IN_TEXT = Room(5, name_above=10, name_beside=16, name_beside_all_figures=14, name_in_records=24)
FOR_A_PAGE = Room(
    MOST_RIVALS, name_above=16, name_beside=40, name_beside_all_figures=40, name_in_records=40
)


def tables_of(figures: Figures, room: Room) -> Iterator[tuple[str, Table]]:
    """Each table with its title. One with a column for each player is cut into several."""
    has_cards = any(player.box_averages for player in figures.players)
    yield "Standings", _standings(figures, has_cards, room)
    shown = regulars(figures.players)
    starts = range(0, len(shown), room.players_across)
    groups = [shown[at : at + room.players_across] for at in starts]
    if figures.head_to_head:
        for group in groups:
            rows = [_names_across(group, room), []]
            for player in shown:
                duels = [_duel(figures, player, rival) for rival in group]
                rows.append([fitted(player.player, room.name_beside), *duels])
            yield "Head to head: games ahead of, and behind", rows
    if has_cards:
        for group in groups:
            rows = [[box.label, *(_average(player, box) for player in group)] for box in BOXES]
            yield "Average in each box", [_names_across(group, room), [], *rows]
    rows = [
        [r.name, str(r.value), fitted(r.player, room.name_in_records), str(r.played_on or "")]
        for r in figures.records
    ]
    yield "Records", [["Record", "", "Player", "Date"], [], *rows]


def _standings(figures: Figures, has_cards: bool, room: Room) -> Table:
    header = ["Player", "Games", "Wins", "Rate", "Average", "Best", "Worst", "Streak"]
    if has_cards:
        header += ["Yahtzees", "Bonus"]
    table = [header, []]
    for player in figures.players:
        row = [
            fitted(player.player, room.name_beside_all_figures if has_cards else room.name_beside),
            str(player.games),
            str(player.wins),
            _percent(player.win_rate),
            f"{player.average:.1f}",
            str(player.best),
            str(player.worst),
            str(player.longest_streak),
        ]
        if has_cards:
            row.append("" if player.yahtzees is None else str(player.yahtzees))
            row.append(_percent(player.upper_bonus_rate))
        table.append(row)
    return table


def _percent(rate: float | None) -> str:
    return "" if rate is None else f"{rate:.0%}"


def _names_across(players: list[PlayerStats], room: Room) -> list[str]:
    return ["", *(fitted(player.player, room.name_above) for player in players)]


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
    notes = list(figures.notes)
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [f"The JSON has {len(notes) - _MOST_NOTES:,} more notes."]
    return [f"Games left out: {listed(left_out or ['none'])}.", *map(printable, notes)]


def account_of(figures: Figures) -> list[str]:
    """What was read, flagged and assumed, each as a list under its title."""
    lists = {"Read": figures.found, "Flagged": figures.flagged, "Assumed": figures.assumed}
    return [summary(title, notes) for title, notes in lists.items() if notes]


def as_paragraphs(figures: Figures) -> str:
    tables = tables_of(figures, _IN_TEXT) if figures.players else ()
    parts = [f"{title}\n{as_text(table)}" for title, table in tables]
    prose = [*account_of(figures), "\n".join(remarks_of(figures))]
    return "\n\n".join([span_of(figures), *parts, *map(_wrapped, prose)])


def _wrapped(text: str) -> str:
    lines = text.split("\n")
    return "\n".join(
        textwrap.fill(x, _COLUMNS, subsequent_indent="  ", break_on_hyphens=False) for x in lines
    )
