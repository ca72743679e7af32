"""A pandas DataFrame. A place in it is named by its labels, whichever way it is read."""

from typing import Any

from ..._support.text import quoted
from ..book import Book, FrameLabels
from .cutting import delimited_rows
from .text import table_rows


def is_frame(data: object) -> bool:
    return hasattr(type(data), "itertuples")


def labelled_rows(frame: Any) -> list[tuple[str, object]] | None:
    """Each row's path and its values, or None if the frame must be read as a grid."""
    has_simple_columns = frame.columns.nlevels == 1 and frame.columns.is_unique
    if not _has_numbered_rows(frame) or not has_simple_columns:
        return None
    has_no_header = frame.columns.tolist() == list(range(len(frame.columns)))
    rows = frame.values.tolist() if has_no_header else frame.to_dict("records")
    return list(zip(_row_paths(frame), rows, strict=True))


def load_as_grid(book: Book, frame: Any) -> None:
    has_index = not _has_numbered_rows(frame)
    # With these line ends, a name that holds either character is quoted.
    text = frame.to_csv(index=has_index, lineterminator="\r\n")
    rows = [row for _, row in delimited_rows(book.source, text, ",")]
    book.add_grid(table_rows(enumerate(rows, 1)))
    above = [""] * (len(rows) - len(frame))
    before = [""] * frame.index.nlevels if has_index else []
    columns = list(map(str, frame.columns.tolist()))
    book.frame_labels = FrameLabels(above + _row_paths(frame), before + columns)


def _has_numbered_rows(frame: Any) -> bool:
    return bool(frame.index.names == [None] and frame.index.dtype.kind in "iu")


def _row_paths(frame: Any) -> list[str]:
    return [f"[{quoted(label)}]" for label in frame.index.tolist()]
