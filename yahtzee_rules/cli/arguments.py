"""The values of `--card` and `--rules`."""

import re
from argparse import Namespace

from .. import HASBRO_2016, Category, Rules, Scorecard
from .._support.text import quoted
from .terminal.console import UsageError

_BONUSES = re.compile(r"(?i)(?:yahtzee[ _-]?)?bonus(?:es)?")


def rules_from(options: Namespace) -> Rules:
    return HASBRO_2016 if options.rules is None else Rules.named(options.rules)


def card_from(options: Namespace, rules: Rules) -> Scorecard:
    """The card of text such as "yahtzee=50, fours=20, bonuses=1"."""
    given: dict[Category | None, int] = {}
    for item in filter(str.strip, re.split("[,;\n]", ",".join(options.card))):
        match = re.fullmatch(r"([^=:]*)[=:]\s*(-?[0-9]{1,9})", item.strip())
        if not match:
            raise UsageError(
                f"--card has {quoted(item.strip())}; expected BOX=POINTS, as in fours=12"
            )
        name = match[1].strip()
        box = None if _BONUSES.fullmatch(name) else Category(name)
        if box in given:
            raise UsageError(f"--card gives {box.label if box else 'bonuses'} twice; remove one")
        given[box] = int(match[2])
    bonuses = given.pop(None, 0)
    if bonuses > 12 and rules.yahtzee_bonus and bonuses % rules.yahtzee_bonus == 0:
        bonuses //= rules.yahtzee_bonus
    boxes = {box: points for box, points in given.items() if box}
    return Scorecard(boxes, yahtzee_bonuses=bonuses, rules=rules)
