"""The rows of the paper card, in its order. Whatever is shown like that card follows these."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ._support.tables import Table
from .category import LOWER_BOXES, UPPER_BOXES, Category
from .tally import Totals


class PaperRow(NamedTuple):
    label: str
    # A box, or the name of a field of `Totals`.
    field: Category | str


UPPER_SUBTOTAL = PaperRow("Upper subtotal", "upper")
UPPER_BONUS = PaperRow("Upper bonus", "upper_bonus")
LOWER_SUBTOTAL = PaperRow("Lower subtotal", "lower")
YAHTZEE_BONUS = PaperRow("Yahtzee bonus", "yahtzee_bonus")
GRAND_TOTAL = PaperRow("Grand total", "grand_total")
_SECTIONS = (
    (*(PaperRow(box.label, box) for box in UPPER_BOXES), UPPER_SUBTOTAL, UPPER_BONUS),
    (*(PaperRow(box.label, box) for box in LOWER_BOXES), LOWER_SUBTOTAL, YAHTZEE_BONUS),
    (GRAND_TOTAL,),
)
PAPER_ROWS = tuple(row for section in _SECTIONS for row in section)


class PaperColumn(NamedTuple):
    heading: str
    boxes: Mapping[Category, int]
    totals: Totals

    def points_in(self, row: PaperRow) -> int | None:
        """It is None for an open box."""
        if isinstance(row.field, Category):
            return self.boxes.get(row.field)
        points: int = getattr(self.totals, row.field)
        return points


def paper_table(columns: Sequence[PaperColumn]) -> Table:
    """The cards side by side, with a rule above each section."""
    table = [["Box", *(column.heading for column in columns)]]
    for section in _SECTIONS:
        table.append([])
        for row in section:
            cells = [column.points_in(row) for column in columns]
            table.append([row.label, *("" if points is None else str(points) for points in cells)])
    return table
