"""The checked workbook: paper-style cards, with their mistakes marked. It reads back."""

from collections.abc import Sequence
from typing import Any

from ..._paper import PAPER_ROWS, YAHTZEE_BONUS, PaperColumn, PaperRow
from ..._support.text import shortened
from ...category import BOXES, Category
from ..findings import AuditedCard
from ..names import guarded
from ..report import Report
from ..winners import Match, beside_the_boxes, matches_of
from . import spreadsheet
from .spreadsheet import add_comment, name_cell, new_sheet, saved, write_row

_MOST_CARDS_ACROSS = 12
_COLUMN_WIDTH = 20
_ROWS_BETWEEN_BLOCKS = 2
_PLAYER, _CORRECTED, _FINDINGS = "Player", "Corrected total", "Findings"
_ONLY_IF_NEEDED = ("Doubt", "Resigned")
_PROSE = (_FINDINGS, *_ONLY_IF_NEEDED)
_UNSHADED = {*(box.label for box in BOXES), *_PROSE}
# These rows are there for the reader, and not for people.
_IN_FINE_PRINT = ("Rules", "Played on", "Group")
_LABELS = {row.field: row.label for row in PAPER_ROWS}
# A row does not grow with wrapped text by itself. Its height is in points.
_LETTERS_ON_A_LINE, _LINE_HEIGHT, _MOST_HEIGHT = 17, 15, 400


def checked_workbook(report: Report) -> bytes:
    """Each game as it was written, with its wrong cells marked and explained, and its winners."""
    sheet = new_sheet("Checked", [_COLUMN_WIDTH] * (1 + _MOST_CARDS_ACROSS))
    top = 1
    for group, match in enumerate(matches_of(report.cards), 1):
        for start in range(0, len(match.cards), _MOST_CARDS_ACROSS):
            cards = match.cards[start : start + _MOST_CARDS_ACROSS]
            bottom = _write_block(sheet, top, cards, match, group)
            top = bottom + 1 + _ROWS_BETWEEN_BLOCKS
    return saved(sheet)


def _write_block(
    sheet: Any, top: int, cards: Sequence[AuditedCard], match: Match, group: int
) -> int:
    """Write the cards side by side, and the result below them. Returns the last row's number."""
    columns = [_column(card, group) for card in cards]
    labels = [x for x in columns[0] if x not in _ONLY_IF_NEEDED or any(own[x] for own in columns)]
    row_numbers = {label: number for number, label in enumerate(labels, top)}
    for label, number in row_numbers.items():
        _write_labelled_row(sheet, number, label, [column[label] for column in columns])
    for at, card in enumerate(cards, 2):
        cells = {label: sheet.cell(number, at) for label, number in row_numbers.items()}
        _mark(cells, card, match.has_won(card))
    bottom = top + len(row_numbers)
    sheet.cell(bottom, 1, "Result").font = spreadsheet.BOLD
    if match.result:
        sheet.cell(bottom, 2, _prose_cell(str(match.result))).font = spreadsheet.BOLD
    return bottom


def _write_labelled_row(sheet: Any, number: int, label: str, values: Sequence[object]) -> None:
    write_row(sheet, number, [label, *values], is_shaded=label not in _UNSHADED)
    cells = [sheet.cell(number, at + 1) for at in range(len(values) + 1)]
    if label in _IN_FINE_PRINT:
        for cell in cells:
            cell.font = spreadsheet.FINE_PRINT
    elif label in _PROSE:
        for cell in cells[1:]:
            cell.alignment = spreadsheet.WRAPPED
        sheet.row_dimensions[number].height = _height_for(values)


def _column(card: AuditedCard, group: int) -> dict[str, object]:
    """The card's cells by their labels, from the top."""
    entry = card.entry
    column: dict[str, object] = {}
    for label, text in {_PLAYER: entry.player, "Game": entry.game, "Date": entry.date}.items():
        column[label] = name_cell(text) if text else "-"
    for row in PAPER_ROWS:
        column[row.label] = _as_written(card, row)
    column[_CORRECTED] = card.corrected_total
    column[_FINDINGS] = _prose_cell(" ".join(f"{found.message}." for found in card.findings))
    for label, text in beside_the_boxes(card).items():
        column[label] = name_cell(text) or None
    column["Rules"] = entry.rules.name
    column["Played on"] = entry.played_on.isoformat() if entry.played_on else None
    column["Group"] = group
    return column


def _as_written(card: AuditedCard, row: PaperRow) -> int | str | None:
    entry = card.entry
    for finding in card.findings:
        if finding.code == "wrong_total" and finding.field == row.field:
            return finding.written
    points = PaperColumn("", entry.boxes, card.totals).points_in(row)
    if isinstance(row.field, Category) and points is not None and row.field in entry.dice:
        return f"{points} ({entry.dice[row.field]})"
    if row is YAHTZEE_BONUS and not points:
        # Under rules that pay nothing for them, the marks are given as a count.
        return entry.yahtzee_bonuses
    return points


def _prose_cell(text: str) -> str | None:
    return shortened(guarded(text), spreadsheet.LONGEST_CELL) or None


def _height_for(texts: Sequence[object]) -> int:
    longest = max(len(str(text or "")) for text in texts)
    lines = longest // _LETTERS_ON_A_LINE + 1
    return min(lines * _LINE_HEIGHT, _MOST_HEIGHT)


def _mark(cells: dict[str, Any], card: AuditedCard, has_won: bool) -> None:
    if has_won:
        cells[_PLAYER].fill = spreadsheet.GOLD
        cells[_CORRECTED].fill = spreadsheet.GOLD
    for finding in card.findings:
        cell = cells[_LABELS[finding.field] if finding.field else _FINDINGS]
        cell.fill = spreadsheet.RED
        add_comment(cell, finding.message)
