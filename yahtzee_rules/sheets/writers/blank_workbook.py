"""An empty card as a workbook, whose sums are formulas. It reads back once it is filled in."""

from collections.abc import Sequence

from ... import _paper as paper
from ...category import LOWER_BOXES, UPPER_BOXES, Category
from ...rules import HASBRO_2016, Rules
from ..book import column_letters
from .spreadsheet import name_cell, new_sheet, saved, write_row

# The names are on the first row.
_ROW_NUMBERS = {row.field: number for number, row in enumerate(paper.PAPER_ROWS, 2)}
_LABEL_WIDTH, _CARD_WIDTH = 24, 14
_ROW_HEIGHT = 24
_MOST_CARDS_UPRIGHT = 6


def blank_workbook(names: Sequence[str], rules: Rules) -> bytes:
    sheet = new_sheet("Scores", [_LABEL_WIDTH] + [_CARD_WIDTH] * len(names))
    write_row(sheet, 1, ["Player", *(name_cell(name) or None for name in names)], is_shaded=True)
    formulas = [_formulas(column_letters(at), rules) for at, _ in enumerate(names, 2)]
    for row in paper.PAPER_ROWS:
        label = f"{row.label} (points)" if row is paper.YAHTZEE_BONUS else row.label
        cells = [label, *(own.get(row) for own in formulas)]
        is_a_box = isinstance(row.field, Category)
        write_row(sheet, _ROW_NUMBERS[row.field], cells, is_shaded=not is_a_box)
    if rules != HASBRO_2016:
        write_row(sheet, sheet.max_row + 1, ["Rules"] + [rules.name] * len(names), is_shaded=True)
    for number in range(1, sheet.max_row + 1):
        sheet.row_dimensions[number].height = _ROW_HEIGHT
    sheet.page_setup.fitToHeight = 1
    if len(names) > _MOST_CARDS_UPRIGHT:
        sheet.page_setup.orientation = "landscape"
    return saved(sheet)


def _formulas(letter: str, rules: Rules) -> dict[paper.PaperRow, str]:
    """The formulas of one column. They show nothing until a box is filled."""
    upper, lower = _cells_of(letter, UPPER_BOXES), _cells_of(letter, LOWER_BOXES)
    parts = (paper.UPPER_SUBTOTAL, paper.UPPER_BONUS, paper.LOWER_SUBTOTAL, paper.YAHTZEE_BONUS)
    cells_of_parts = ",".join(f"{letter}{_ROW_NUMBERS[part.field]}" for part in parts)
    upper_bonus = f"IF(SUM({upper})>={rules.upper_bonus_threshold},{rules.upper_bonus},0)"
    sums = {
        paper.UPPER_SUBTOTAL: f"SUM({upper})",
        paper.UPPER_BONUS: upper_bonus,
        paper.LOWER_SUBTOTAL: f"SUM({lower})",
        paper.GRAND_TOTAL: f"SUM({cells_of_parts})",
    }
    return {row: f'=IF(COUNTA({upper},{lower})=0,"",{own})' for row, own in sums.items()}


def _cells_of(letter: str, boxes: Sequence[Category]) -> str:
    return f"{letter}{_ROW_NUMBERS[boxes[0]]}:{letter}{_ROW_NUMBERS[boxes[-1]]}"
