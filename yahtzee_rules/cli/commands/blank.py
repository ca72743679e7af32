"""`yahtzee-rules blank`"""

from argparse import Namespace

from ...sheets.writers.pages import blank_page
from ..arguments import rules_from
from ..files import form_of, write
from ..terminal.console import FINE

_UNNAMED_COLUMNS = 6


def run(options: Namespace) -> int:
    names, rules = options.names or [""] * _UNNAMED_COLUMNS, rules_from(options)
    contents: str | bytes
    if form_of(options.output, ["html", "xlsx"]) == "html":
        contents = blank_page(names, rules)
    else:
        from ...sheets.writers.workbooks import blank_workbook  # needs openpyxl

        contents = blank_workbook(names, rules)
    # A file that is there may be a card that has been filled in.
    write(options.output, contents, "xb")
    return FINE
