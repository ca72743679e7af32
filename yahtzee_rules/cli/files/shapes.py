"""Knowing a report in CSV, Markdown, JSON or text by its shape.

These files are the same as what is printed, so they have no place for a checksum.
"""

import csv
import io
import json
import re
from collections.abc import Sequence
from typing import Any

from ... import Scorecard
from ...category import LOWER_BOXES, UPPER_BOXES
from ...sheets.exports import are_standings
from ...sheets.load.cutting import markdown_cells
from ...sheets.report import tabulate
from ...sheets.table_text import as_csv

_START_OF_A_TEXT_REPORT = re.compile(r".*\n[- ]+\n")
_END_OF_A_TEXT_REPORT = re.compile(r"\d+ cards?, (?:no|\d+) findings?, under .*\.\n")
_OPTIONAL_LABELS = frozenset(
    {"Game", "Date", "Group", "Rules", "Played on", "Sheet", "Written total", "Corrected total"}
)
_PARTS_OF_EACH_SUM = {
    "Upper total": [box.label for box in UPPER_BOXES],
    "Lower total": [box.label for box in LOWER_BOXES],
    "Grand total": ["Upper total", "Upper bonus", "Lower total", "Yahtzee bonus"],
}


def has_shape_of_a_report(data: bytes, form: str, command: str) -> bool:
    try:
        text = data.decode()
        if form == "json":
            return _is_json_report(text)
        if form == "txt":
            return _is_text_report(text)
        rows = _rows_of_csv(text) if form == "csv" else _rows_of_markdown(text)
        return are_standings(rows) if command == "stats" else _are_cards(rows)
    except (ValueError, TypeError, RecursionError, csv.Error):
        return False


def _is_json_report(text: str) -> bool:
    if not text.startswith('{"rules": "'):
        return False
    report = json.loads(text)
    model = json.loads(tabulate({"Ann": Scorecard()}).to_json())
    return _has_keys_of(model, report) and all(
        _has_keys_of(model["cards"][0], card) for card in report["cards"]
    )


def _has_keys_of(model: dict[str, Any], value: object) -> bool:
    return isinstance(value, dict) and value.keys() == model.keys()


def _is_text_report(text: str) -> bool:
    _, _, last_paragraph = text.rpartition("\n\n")
    begins_with_a_table = _START_OF_A_TEXT_REPORT.match(text)
    return bool(begins_with_a_table and _END_OF_A_TEXT_REPORT.fullmatch(last_paragraph))


def _rows_of_csv(text: str) -> list[list[str]]:
    """There are none if it was saved again, with other quotes or line ends."""
    rows = list(csv.reader(io.StringIO(text, newline="")))
    return rows if as_csv(rows) == text else []


def _rows_of_markdown(text: str) -> list[list[str]]:
    lines = text.removesuffix("\n").split("\n")
    without_rule = lines[:1] + lines[2:]
    return [markdown_cells(line) for line in without_rule]


def _is_written_header(header: Sequence[str]) -> bool:
    """Whether it is exactly one that `to_csv` writes, with no column added or moved."""
    plainest = tabulate({"Ann": Scorecard()}).to_csv().partition("\n")[0].split(",")
    return [label for label in header if label not in _OPTIONAL_LABELS] == plainest


def _are_cards(rows: list[list[str]]) -> bool:
    if not rows or not _is_written_header(rows[0]):
        return False
    header, *body = rows
    return all(len(row) == len(header) and _adds_up(header, row) for row in body)


def _adds_up(header: Sequence[str], row: Sequence[str]) -> bool:
    """A card that was added or changed by hand hardly ever has all its sums right."""
    cells = dict(zip(header, row, strict=True))
    for total, parts in _PARTS_OF_EACH_SUM.items():
        points = [int(cells[part]) for part in parts if cells[part] not in ("", "open")]
        if int(cells[total]) != sum(points):
            return False
    return True
