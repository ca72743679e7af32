"""What the lines above a column of boxes say: whose cards they are, and of which game."""

import re
from typing import NamedTuple, TypeAlias

from .errors import OTHER_GAME, SheetError
from .grid import Row, column_name
from .labels import (
    DETAILS,
    Kind,
    classify,
    game_number,
    is_date,
    squeezed,
)

_TITLE = re.compile(r"(?i)yahtzee|score|card|sheet|night|game|result|^\W*$|^.{40}")
# For each detail, the text that the headings give to each column.
_Naming: TypeAlias = dict[Kind, dict[int, str]]


class Line(NamedTuple):
    row: Row
    label: str
    values: dict[int, str]


def refuse_other_games(source: str, headings: list[Row]) -> None:
    """Raise if the titles or column headings above a card are those of another game."""
    for row in headings:
        for at, text in enumerate(row.cells):
            # "Yatzy" alone is also how people spell this game in a title.
            if classify(text).kind is Kind.OTHER_GAME and squeezed(text) != "yatzy":
                raise SheetError(
                    f"{source}, row {row.number}, {column_name(at)} ({text})", OTHER_GAME
                )


def name_above(head: list[Line]) -> str:
    """The nearest line above the boxes that holds just a name."""
    alone = (line.label for line in head if line.row.is_typed and not line.values)
    texts = [re.sub(r"(?i)^\[|\]$|['’]s (?:score ?)?(?:card|sheet|scores?)$", "", t) for t in alone]
    names = (text for text in reversed(texts) if not _TITLE.search(text) and not is_date(text))
    return next((name for name in names if classify(name).kind is Kind.UNKNOWN), "")


def header_rows(head: list[Line]) -> list[Line]:
    """The rows that title the columns, nearest first."""
    rows = [
        line for line in reversed(head) if line.values and not (line.row.is_typed and line.label)
    ]
    corners = (Kind.PLAYER, Kind.BOX_COLUMN)
    titled = [line for line in rows if classify(line.label).kind not in (Kind.EXTRA, Kind.HINT)]
    titled = [line for line in titled if classify(line.label).kind not in DETAILS[1:]]
    above = [line for line in titled[1:] if not line.label or classify(line.label).kind in corners]
    return titled[:1] + above


def naming_of(head: list[Line]) -> _Naming:
    naming: _Naming = {}
    for line in head:
        if (kind := classify(line.label).kind) in DETAILS and line.values:
            names = {at: text for at, text in line.values.items() if _is_name(text)}
            if kind is not Kind.PLAYER or line.row.is_typed:
                naming[kind] = {at: game_number(text) or text for at, text in names.items()}
        elif number := game_number(line.label):
            naming[Kind.GAME] = {0: number}
    for line in header_rows(head):
        found: _Naming = {}
        for at, text in line.values.items():
            if number := game_number(text) or text.isdigit() * text:
                found.setdefault(Kind.GAME, {})[at] = number
            elif _is_name(text):
                name = re.sub(r"(?i)(?:'s)? (?:score|points)$", "", text)
                found.setdefault(Kind.DATE if is_date(text) else Kind.PLAYER, {})[at] = name
        naming = found | naming
    return naming


def _is_name(text: str) -> bool:
    return classify(text).kind not in (Kind.HINT, Kind.DICE, Kind.SCORE, Kind.TOTAL, Kind.GRAND)
