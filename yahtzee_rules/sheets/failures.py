"""Cells that have no value, because a formula failed or was never calculated."""

import re

from .._support.text import quoted
from .places import Sheet

# A spreadsheet writes its errors in the user's language, as in #REF!, #BEZUG! and #¡VALOR!.
_ERROR = re.compile(r"#[¡¿]?[^\W\d][\w/.]{1,20}[!?]|#[^\W\d]/[^\W\d]|#NV")
_LIBREOFFICE_ERROR = re.compile(r"(?:Err|Fehler) ?:\d{3}")


def is_error(text: str) -> bool:
    if text.startswith("#"):
        return text.isupper() and bool(_ERROR.fullmatch(text))
    return bool(_LIBREOFFICE_ERROR.fullmatch(text))


def is_formula_or_error(text: str) -> bool:
    """Where a number belongs, any text that begins with an equals sign is a formula."""
    return text.startswith("=") or is_error(text)


def has_failed(text: str, sheet: Sheet) -> bool:
    """Only a workbook can tell a formula from text that begins with an equals sign."""
    return text in sheet.uncalculated or is_error(text)


def why_it_failed(text: str) -> str:
    if is_error(text):
        return f"{quoted(text)} is a spreadsheet's error; mend the formula, or type the value"
    return (
        f"the formula {quoted(text)} was never calculated; open the file in a spreadsheet, "
        "recalculate it and save it"
    )
