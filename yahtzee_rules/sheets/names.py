"""Keeping a name as text in a written table, in a way that the reader can undo."""

import json
import re

from ..text import printable
from .cells import is_dash
from .labels import is_summary


def guarded(name: str) -> str:
    """The name, behind an apostrophe if a spreadsheet, a terminal or the reader would act on it."""
    if printable(name) != name:
        return "'" + json.dumps(name)
    misread = re.match("[=+@'＝＋－＠-]", name) or is_dash(name) or is_summary(name)
    return "'" + name if misread else name


def unguarded(cell: str) -> str | None:
    """The name that `guarded` wrote, or any other name as it is. A dash means none."""
    if not cell.startswith("'"):
        return None if not cell or is_dash(cell) else cell
    try:
        name = json.loads(cell[1:]) if cell.startswith("'\"") else cell[1:]
    except ValueError:
        return cell
    return name if guarded(name) == cell else cell
