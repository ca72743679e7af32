"""`yahtzee-rules blank`"""

from argparse import Namespace

from ...sheets import blank_card
from ..arguments import names_from, rules_from
from ..files.outputs import output_named, write_blank
from ..terminal.console import FINE

_UNNAMED_COLUMNS = 6


def run(options: Namespace) -> int:
    names, rules = names_from(options) or [""] * _UNNAMED_COLUMNS, rules_from(options)
    output = output_named(options.output, [".html", ".xlsx"])
    write_blank(output, blank_card(names, output.suffix, rules=rules), options.force)
    return FINE
