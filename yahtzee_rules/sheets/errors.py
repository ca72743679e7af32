"""The reader's error, and the limits past which it refuses to read."""

from .._support.arguments import WrongTypeError, mismatch
from .._support.text import printable
from ..errors import YahtzeeError

MOST_BYTES = 64 * 2**20
MOST_ROWS = 2_000_000
MOST_CELLS = 10_000_000
MOST_DEPTH = 32


class SheetError(YahtzeeError):
    """A file or a card cannot be read. `place` says where, and `cause` says why."""

    def __init__(self, place: str, cause: str) -> None:
        super().__init__(place, cause)
        self.place = place
        self.cause = cause

    def __str__(self) -> str:
        return printable(f"{self.place}: {self.cause}")


class SheetTypeError(SheetError, WrongTypeError):
    """An argument has the wrong type. `place` is its name, with which `cause` begins."""

    def __str__(self) -> str:
        return self.cause


def wrong_type(name: str, value: object, wanted: str) -> SheetTypeError:
    return SheetTypeError(name, mismatch(name, value, wanted))


def check_size(place: str, rows: int, cells: int) -> None:
    if rows > MOST_ROWS or cells > MOST_CELLS:
        raise too_large(place, f"{MOST_ROWS:,} rows and {MOST_CELLS:,} cells")


def too_large(place: str, limit: str = f"{MOST_BYTES // 2**20} MB") -> SheetError:
    return SheetError(place, f"too large: the limit is {limit}; split it into smaller parts")


def too_deep(place: str) -> SheetError:
    return SheetError(place, f"nested too deeply: the limit is {MOST_DEPTH} levels")
