"""Keeping a name as text in a written table, in a way that the reader can undo."""

import json
import re
from collections.abc import Iterable
from functools import lru_cache

from .._support.text import printable
from .cells import is_dash, is_ditto, is_error
from .vocabulary import Vocabulary

_FORMULA = r"""[\s"]*[=+@＝＋－＠-]"""
# In a workbook, _x0041_ stands for the letter A.
_CODE_IN_XLSX = re.compile(r"_x[0-9A-Fa-f]{4}_|x005F_")


def is_summary_row(name: str) -> bool:
    """Whether an export's row of this name is one that someone added, unless it is guarded."""
    return bool(re.fullmatch("(?i)(?:totals?|sum|average|avg|mean|median):*", name))


@lru_cache(maxsize=4096)
def guarded(name: str) -> str:
    """The name, behind an apostrophe if a spreadsheet, a terminal or the reader would act on it."""
    needs_a_guard = re.match(f"{_FORMULA}|'", name) or _looks_like_no_name(name)
    # An apostrophe and a quotation mark begin the escaped form, so they can begin no other.
    if _needs_escapes(name) or (needs_a_guard and name.startswith('"')):
        return "'" + json.dumps(name).replace(";", r"\u003b").replace("_", r"\u005f")
    return "'" + name if needs_a_guard else name


def _needs_escapes(name: str) -> bool:
    # A spreadsheet that splits on semicolons pays no heed to quotes in the middle of a line.
    hides_a_formula = re.search(f'(?:;|^"){_FORMULA}', name)
    would_lose_spaces = name != name.strip()
    has_controls = printable(name) != name
    return bool(has_controls or hides_a_formula or would_lose_spaces or _CODE_IN_XLSX.search(name))


def _looks_like_no_name(name: str) -> bool:
    is_of_another_game = not name.isalpha() and Vocabulary()[name].kind == "other_game"
    is_a_mark = is_dash(name) or is_ditto(name) or is_error(name)
    return is_a_mark or is_summary_row(name) or is_of_another_game


def names_text(names: Iterable[str]) -> str:
    """Several names for one cell. A guarded name has no line end in it."""
    return "\n".join(map(guarded, names))


def names_in(text: str) -> tuple[str, ...]:
    return tuple(unguarded(name) or name for name in text.split("\n") if name)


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
