"""What every format's reader gives, how it spells a value, and the limits that it keeps to."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from ...errors import MOST_BYTES, check_size, too_large

_SECONDS_IN_A_DAY = 24 * 60 * 60
# A time may be a duration such as 30:00, and nobody has a score sheet of January 1900.
_LONGEST_DURATION_IN_DAYS = 31


class Area(NamedTuple):
    rows: range
    columns: range


@dataclass
class Worksheet:
    """One worksheet as it was saved. Rows and columns count from 1."""

    name: str = ""
    is_hidden: bool = False
    # The rows that hold anything, in order, each up to its last cell that does.
    rows: dict[int, list[str]] = field(default_factory=dict)
    hidden_columns: list[range] = field(default_factory=list)
    merged: list[Area] = field(default_factory=list)
    # By the row and the column of their cells.
    comments: dict[tuple[int, int], str] = field(default_factory=dict)
    # A formula that has no saved result stands in its cell as it was typed.
    uncalculated: set[str] = field(default_factory=set)


class Budget:
    """Counts a workbook against the limits as it is read, as a few bytes can fill many cells."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._rows = 0
        self._cells = 0
        self._bytes = 0

    def spend(self, *, rows: int = 0, cells: int = 0, size: int = 0) -> None:
        self._rows += rows
        self._cells += cells
        self._bytes += size
        check_size(self._source, self._rows, self._cells)
        if self._bytes > MOST_BYTES:
            raise too_large(f"{self._source}, unpacked")


def number_text(number: float) -> str:
    """The number to the 15 digits that a spreadsheet shows, so 3.0000000000000004 is 3."""
    return f"{number:.15g}"


def moment_text(moment: datetime) -> str:
    return moment.isoformat(" ", "seconds").removesuffix(" 00:00:00")


def time_text(seconds: float) -> str:
    minutes, second = divmod(round(seconds), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour:02}:{minute:02}:{second:02}"


def serial_text(days: float, epoch: datetime) -> str:
    """A number that is formatted as a date or a time. One that can be neither stays a number."""
    try:
        seconds = round(days * _SECONDS_IN_A_DAY)
        if 0 <= days < _LONGEST_DURATION_IN_DAYS:
            return time_text(seconds)
        return moment_text(epoch + timedelta(seconds=seconds))
    except OverflowError:
        return number_text(days)
