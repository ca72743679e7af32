"""The standings as a table to take away: CSV, Markdown or a workbook."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..names import guarded
from ..table_text import as_csv, as_markdown
from .figures import PlayerStats


class _Statistic(NamedTuple):
    label: str
    # The field of `PlayerStats`.
    field: str
    # How a number is written for a program, for a person, and in a spreadsheet's own notation.
    in_csv: str = "d"
    in_markdown: str = "d"
    in_workbook: str = "0"


# These follow the player's name. The reader knows them, by `own_files.cells_of_standings`.
_OF_ALL_GAMES = (
    _Statistic("Games", "games"),
    _Statistic("Wins", "wins"),
    _Statistic("Win rate", "win_rate", ".3f", ".0%", "0%"),
    _Statistic("Average", "average", ".1f", ".1f", "0.0"),
    _Statistic("Best", "best"),
    _Statistic("Worst", "worst"),
    _Statistic("Streak", "longest_streak"),
)
_OF_CARDS = (
    _Statistic("Yahtzees", "yahtzees"),
    _Statistic("Upper bonus rate", "upper_bonus_rate", ".3f", ".0%", "0%"),
)
_NAME_WIDTH, _FIGURE_WIDTH = 24, 16


def standings_csv(players: Sequence[PlayerStats], doubt: str) -> str:
    return as_csv(_text_rows(players, lambda column: column.in_csv, doubt))


def standings_markdown(players: Sequence[PlayerStats], doubt: str) -> str:
    return as_markdown(_text_rows(players, lambda column: column.in_markdown, doubt))


def standings_workbook(players: Sequence[PlayerStats], doubt: str) -> bytes:
    from ..writers.spreadsheet import name_cell, new_sheet, saved, write_row  # needs openpyxl

    columns = _columns(players)
    sheet = new_sheet("Standings", [_NAME_WIDTH] + [_FIGURE_WIDTH] * len(columns))
    write_row(sheet, 1, _labels(columns, doubt), is_shaded=True)
    for number, player in enumerate(players, 2):
        values = [name_cell(player.player), *(getattr(player, x.field) for x in columns)]
        write_row(sheet, number, values, is_shaded=False)
        sheet.cell(number, len(values) + 1, doubt or None)
        for at, column in enumerate(columns, 2):
            sheet.cell(number, at).number_format = column.in_workbook
    return saved(sheet)


def _columns(players: Sequence[PlayerStats]) -> Sequence[_Statistic]:
    has_cards = any(player.box_averages for player in players)
    return _OF_ALL_GAMES + _OF_CARDS if has_cards else _OF_ALL_GAMES


def _labels(columns: Sequence[_Statistic], doubt: str) -> list[str]:
    labels = ["Player", *(column.label for column in columns)]
    return [*labels, "Doubt"] if doubt else labels


def _text_rows(
    players: Sequence[PlayerStats], format_of: Callable[[_Statistic], str], doubt: str
) -> list[list[str]]:
    columns = _columns(players)
    rows = [_labels(columns, doubt)]
    for player in players:
        row = [guarded(player.player)]
        for column in columns:
            figure = getattr(player, column.field)
            row.append("" if figure is None else format(figure, format_of(column)))
        rows.append([*row, doubt] if doubt else row)
    return rows
