"""Workbooks of paper-style cards, through the optional openpyxl. Both kinds read back."""

import io
from collections.abc import Sequence
from typing import Any

from ...category import BOXES, LOWER_BOXES, UPPER_BOXES
from ...errors import MissingExtraError
from ...rules import HASBRO_2016, Rules
from ..findings import AuditedCard
from ..matches import matches_of
from ..names import guarded
from ..report import Report

try:
    from openpyxl import Workbook
    from openpyxl.comments import Comment
    from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
    from openpyxl.utils import get_column_letter
except ImportError:
    raise MissingExtraError("writing xlsx needs the xlsx extra: pip install openpyxl") from None

_ROWS = {
    **{box.value: box.label for box in UPPER_BOXES},
    "upper": "Upper subtotal",
    "upper_bonus": "Upper bonus",
    **{box.value: box.label for box in LOWER_BOXES},
    "lower": "Lower subtotal",
    "yahtzee_bonus": "Yahtzee bonus",
    "grand_total": "Grand total",
}
_MOST_COLUMNS = 12
_BOLD, _THIN = Font(name="Calibri", bold=True), Side(style="thin", color="BBBBBB")
_BORDER = Border(_THIN, _THIN, _THIN, _THIN)
_GREY, _RED, _GOLD = (PatternFill("solid", fgColor=c) for c in ("EEEEEE", "FFC7CE", "FFE699"))
_CENTRED, _WRAPPED = Alignment(horizontal="center"), Alignment(wrap_text=True, vertical="top")


def checked_workbook(report: Report) -> bytes:
    """Each game as it was written, with its wrong cells marked and explained, and its winners."""
    book, sheet = _new("Checked")
    top = 1
    for group, match in enumerate(matches_of(report.cards), 1):
        cards, result = match.cards, match.result
        for at in range(0, len(cards), _MOST_COLUMNS):
            columns = [_column(card, group) for card in cards[at : at + _MOST_COLUMNS]]
            rows = {label: [column[label] for column in columns] for label in columns[0]}
            _write(sheet, top, rows)
            lines = {label: top + number for number, label in enumerate(rows)}
            longest = max(len(str(text or "")) for text in rows["Findings"])
            sheet.row_dimensions[lines["Findings"]].height = min(15 * (longest // 17 + 1), 400)
            for column, card in enumerate(cards[at : at + _MOST_COLUMNS], 2):
                _mark(sheet, lines, column, card, match.has_won(card))
            top += len(rows)
            sheet.cell(top, 1, "Result").font = _BOLD
            sheet.cell(top, 2, guarded(str(result)) if result else None).font = _BOLD
            top += 3
    return _saved(book)


def _column(card: AuditedCard, group: int) -> dict[str, object]:
    entry = card.entry
    values: dict[str, object] = {**card.totals.to_dict()}
    for box, points in entry.boxes.items():
        values[box] = f"{points} ({entry.dice[box]})" if box in entry.dice else points
    values["yahtzee_bonus"] = card.totals.yahtzee_bonus or entry.yahtzee_bonuses
    values |= {f.field: f.written for f in card.findings if f.code == "wrong_total" and f.field}
    details = {"Player": entry.player, "Game": entry.game, "Date": entry.date}
    return {
        **{label: guarded(text) if text else "-" for label, text in details.items()},
        **{label: values.get(field) for field, label in _ROWS.items()},
        "Corrected total": card.corrected_total,
        "Findings": guarded(" ".join(f"{finding.message}." for finding in card.findings)) or None,
        "Rules": entry.rules.name,
        "Played on": entry.played_on and entry.played_on.isoformat(),
        "Group": group,
    }


def _mark(sheet: Any, lines: dict[str, int], column: int, card: AuditedCard, has_won: bool) -> None:
    if has_won:
        for label in ("Player", "Corrected total"):
            sheet.cell(lines[label], column).fill = _GOLD
    for label in ("Rules", "Played on", "Group"):
        for at in (1, column):
            sheet.cell(lines[label], at).font = Font(name="Calibri", size=7, color="888888")
    sheet.cell(lines["Findings"], column).alignment = _WRAPPED
    for finding in card.findings:
        cell = sheet.cell(lines[_ROWS.get(finding.field or "", "Findings")], column)
        cell.fill, cell.comment = _RED, Comment(guarded(finding.message), "", height=120, width=300)


def blank_workbook(names: Sequence[str], rules: Rules) -> bytes:
    """An empty card whose sums are formulas."""
    book, sheet = _new("Scores")
    at = {field: number for number, field in enumerate(_ROWS, 2)}
    upper, lower = (f"@{at[s[0]]}:@{at[s[-1]]}" for s in (UPPER_BOXES, LOWER_BOXES))
    parts = ("upper", "upper_bonus", "lower", "yahtzee_bonus")
    formulas = {
        "upper": f"SUM({upper})",
        "upper_bonus": f"IF(SUM({upper})>={rules.upper_bonus_threshold},{rules.upper_bonus},0)",
        "lower": f"SUM({lower})",
        "grand_total": f"SUM({','.join(f'@{at[part]}' for part in parts)})",
    }
    letters = [get_column_letter(column) for column, _ in enumerate(names, 2)]
    rows: dict[str, Sequence[object]] = {"Player": [guarded(name) or None for name in names]}
    for field, label in _ROWS.items():
        formula = f'=IF(COUNTA({upper},{lower})=0,"",{formulas.get(field)})'
        rows[label] = [formula.replace("@", x) if field in formulas else None for x in letters]
    if rules != HASBRO_2016:
        rows["Rules"] = [rules.name] * len(names)
    _write(sheet, 1, rows)
    return _saved(book)


def _new(title: str) -> tuple[Workbook, Any]:
    book = Workbook()
    sheet: Any = book.active
    sheet.title, sheet.freeze_panes = title, "B1"
    for column in range(1, _MOST_COLUMNS + 2):
        sheet.column_dimensions[get_column_letter(column)].width = 20
    return book, sheet


def _write(sheet: Any, top: int, rows: dict[str, Any]) -> None:
    boxes = {box.label for box in BOXES}
    for number, (label, values) in enumerate(rows.items(), top):
        for column, value in enumerate([label, *values], 1):
            cell = sheet.cell(number, column, value)
            cell.border = _BORDER
            if column > 1:
                cell.alignment = _CENTRED
            if label not in boxes and label != "Findings":
                cell.font, cell.fill = _BOLD, _GREY


def _saved(book: Workbook) -> bytes:
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
