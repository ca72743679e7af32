"""The first stage: a file's contents become grids, in which every cell has an identity."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..decisions import Guess
from ..errors import MOST_BYTES, SheetError, too_large
from ..places import Grid
from ..vocabulary import Vocabulary
from .encodings import decoded
from .json_files import json_grids
from .saved_games import is_saved_game, saved_game_grid
from .text import text_grid
from .workbooks import is_workbook, workbook_grids

# How far into a file the signs of its kind are looked for.
_SIGNATURE_BYTES, _OPENING_CHARACTERS = 16, 2000
_NO_SHEETS = {
    r"SQLite format 3": "an SQLite database; export its table of scores as CSV",
    r"%PDF-": "a PDF; copy its table into a spreadsheet, or type the scores",
    r"\x89PNG|\xff\xd8\xff|GIF8": "a picture; type the scores into a text file",
    r"\{\\rtf": "rich text (RTF); save it as plain text",
    r"(?is).*<(?:!doctype html|html|table)[ >]": "HTML; open it in a spreadsheet and save as CSV",
    r"\W*<\?xml": "XML; open it in a spreadsheet and save it as xlsx or CSV",
}
# A bracket opens JSON if a value follows it. "[Ann]" and a chat's "[1/6/24, 21:04]" are typed.
_JSON_START = re.compile(
    r'\s*+(?://.*\n\s*+)?(?:\{|\[\s*+(?:[\]{"]|\[(?![a-zA-Z.]+\]\])|\d+\s*[,\]]))'
)


class Loaded(NamedTuple):
    """A file's grids, with an error in the place of each part that could not be loaded."""

    grids: Iterable[Grid | SheetError]
    guess: Guess[str] | None = None


def loaded(source: str, data: str | bytes, vocabulary: Vocabulary) -> Loaded:
    """A file in any format. The format is told from the contents."""
    if len(data) > MOST_BYTES:
        raise too_large(source)
    if isinstance(data, str):
        return Loaded(_text_grids(source, data, vocabulary))
    if is_workbook(data):
        return Loaded(workbook_grids(source, data, vocabulary))
    _refuse_other_files(source, data[:_SIGNATURE_BYTES].decode("latin-1"))
    text, guess = decoded(source, data)
    return Loaded(_text_grids(source, text, vocabulary), guess)


def _text_grids(source: str, text: str, vocabulary: Vocabulary) -> Iterable[Grid | SheetError]:
    if text.lstrip("\ufeff \n").startswith(("<", r"{\rtf")):
        _refuse_other_files(source, text[:_OPENING_CHARACTERS])
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "```" in text:
        text = re.sub(r"(?m)^```\w*$", "", text)
    if not _JSON_START.match(text):
        return [text_grid(source, text, vocabulary)]
    if is_saved_game(text):
        return [saved_game_grid(source, text)]
    return json_grids(source, text, vocabulary)


def _refuse_other_files(source: str, start: str) -> None:
    for pattern, cause in _NO_SHEETS.items():
        if re.match(pattern, start):
            raise SheetError(source, f"this is {cause}")
