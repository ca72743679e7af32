"""`yahtzee-rules rules`"""

from argparse import Namespace

from ...rulebook import ask
from ..arguments import rules_from, wants_all
from ..terminal.console import UsageError, show_reply


def run(options: Namespace) -> int:
    if wants_all(options):
        raise UsageError("leave out --rules all: each answer says where other editions differ")
    return show_reply(ask(" ".join(options.words), rules=rules_from(options)), options.json)
