"""`yahtzee-rules moves`"""

from argparse import Namespace

from ...rulebook import settle
from ..arguments import dispute_from
from ..terminal.console import show_reply


def run(options: Namespace) -> int:
    return show_reply(settle(" ".join(options.dice), **dispute_from(options)), options.json)
