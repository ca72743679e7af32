"""Excel workbooks, through the optional openpyxl."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any

from ..errors import MissingExtraError
from .errors import MOST_BYTES, SheetError, too_large
from .grid import Row, tidy_rows


def xlsx_grids(source: str, data: bytes) -> list[tuple[str, list[Row]]]:
    """Each worksheet's name, as a place, with its rows."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise too_large(f"{source}, unpacked")
        with warnings.catch_warnings(action="ignore"):
            return list(_grids(source, data))
    except (SheetError, MissingExtraError):
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML parsers raise
        cause = f"not a readable xlsx workbook ({error}); save it again as xlsx or CSV"
        raise SheetError(source, cause) from error


def _grids(source: str, data: bytes) -> Iterator[tuple[str, list[Row]]]:
    try:
        from openpyxl import load_workbook
    except ImportError:
        raise MissingExtraError("reading xlsx needs the xlsx extra: pip install openpyxl") from None
    with (
        closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as values,
        closing(load_workbook(io.BytesIO(data), read_only=True)) as formulas,
    ):
        for sheet, formula_sheet in zip(values.worksheets, formulas.worksheets, strict=True):
            place = f"{source}, sheet {sheet.title}"
            yield place, tidy_rows(place, _lines(sheet, formula_sheet))


def _lines(sheet: Any, formula_sheet: Any) -> Iterable[list[str]]:
    # Programs other than Excel often record a wrong size, which would cut the sheet short.
    sheet.reset_dimensions()
    formula_sheet.reset_dimensions()
    for row, formulas in zip(sheet.rows, formula_sheet.values, strict=True):
        yield list(map(_text, row, formulas))


def _text(cell: Any, formula: object) -> str:
    if cell.value is None:
        # A formula that was never calculated must not pass for an open box.
        uncalculated = formula is not None and cell.data_type == "n"
        return (formula if isinstance(formula, str) else "=") if uncalculated else ""
    return str(cell.value).removesuffix(" 00:00:00")
