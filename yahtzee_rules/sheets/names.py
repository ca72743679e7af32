"""Keeping a name as text in a written table, in a way that the reader can undo."""

import json
import re

from .._support.text import printable
from .cells import is_dash

_FORMULA = r"""[\s"]*[=+@＝＋－＠-]"""


def is_summary_row(name: str) -> bool:
    """Whether an export's row of this name is one that someone added, unless it is guarded."""
    return bool(re.fullmatch("(?i)(?:totals?|sum|average|avg|mean|median):*", name))


def guarded(name: str) -> str:
    """The name, behind an apostrophe if a spreadsheet, a terminal or the reader would act on it."""
    # A spreadsheet that splits on semicolons pays no heed to quotes in the middle of a line.
    if printable(name) != name or re.search(f'(?:;|^"){_FORMULA}', name):
        return "'" + json.dumps(name).replace(";", r"\u003b")
    misread = re.match(rf"{_FORMULA}|['\s]", name) or is_dash(name) or is_summary_row(name)
    return "'" + name if misread else name


def unguarded(cell: str) -> str | None:
    """The name that `guarded` wrote, or any other name as it is. A dash means none."""
    if not cell.startswith("'"):
        return None if not cell or is_dash(cell) else cell
    if not cell.startswith("'\""):
        return cell[1:] if guarded(cell[1:]) != cell[1:] else cell
    try:
        return str(json.loads(cell[1:]))
    except ValueError:
        return cell
