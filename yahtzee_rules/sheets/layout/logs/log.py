"""The frozen description of a log: a table whose cards have only a total."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...decisions import Doubt, Guess
from ...details import NO_DETAIL, Detail, Details
from ...places import Line
from ...vocabulary import Kind


class Seat(NamedTuple):
    """A column of totals, with what its heading says: a player, a game or nothing."""

    at: int
    details: Details
    # The column that names the player row by row, if the heading does not.
    names_at: int | None = None


class LogRow(NamedTuple):
    """A row with totals, and what its other cells and the captions above it say."""

    line: Line
    details: Details
    # It changes after an empty row, or a caption that names another game.
    paragraph: int
    winner: Detail = NO_DETAIL


@dataclass(frozen=True)
class Log:
    header: Line
    seats: Sequence[Seat]
    rows: Sequence[LogRow]
    # The cells that head the columns in use.
    labels: Sequence[int]
    # What each of those columns holds, in words.
    roles: Mapping[int, str]
    guesses: tuple[Guess[Any], ...]
    doubts: tuple[Doubt, ...]

    @property
    def is_named(self) -> bool:
        return all(seat.names_at is not None or Kind.PLAYER in seat.details for seat in self.seats)
