"""`yahtzee-rules cases`"""

import json
from argparse import Namespace

from ...conformance import cases
from ..arguments import rules_from
from ..terminal.console import FINE

VERSION = 1


def run(options: Namespace) -> int:
    rules = None if options.rules is None else rules_from(options)
    for case in cases():
        turns = [{"dice": dice, "box": box} for dice, box in case.turns]
        line = {
            "version": VERSION,
            "id": case.id,
            "boxes": case.boxes,
            "dice": case.dice,
            "turns": turns,
        }
        if rules:
            line["answer"] = case.answer(rules)
        print(json.dumps(line))
    return FINE
