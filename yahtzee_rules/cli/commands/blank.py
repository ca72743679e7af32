"""`yahtzee-rules blank`"""

from argparse import Namespace

from ...sheets.writers.pages import blank_page
from ..arguments import names_from, rules_from
from ..files.outputs import output_named, write_blank
from ..terminal.console import FINE

_UNNAMED_COLUMNS = 6


def run(options: Namespace) -> int:
    names, rules = names_from(options) or [""] * _UNNAMED_COLUMNS, rules_from(options)
    output = output_named(options.output, ["html", "xlsx"])
    if output.form == "html":
        write_blank(output, blank_page(names, rules), options.force)
    else:
        from ...sheets.writers.blank_workbook import blank_workbook  # needs openpyxl

        write_blank(output, blank_workbook(names, rules), options.force)
    return FINE
