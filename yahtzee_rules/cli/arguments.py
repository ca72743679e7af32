"""The values of `--card` and `--rules`."""

import re
from argparse import Namespace
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from .. import HASBRO_2016, Category, ImpossibleCardError, Rules, Scorecard
from .._support.text import listed, quoted
from ..rules import PRESETS
from ..scoring import POSSIBLE_POINTS
from .terminal.console import UsageError

_BONUSES = re.compile(r"(?i)(?:yahtzee[ _-]?)?bonus(?:es)?")
_Answer = TypeVar("_Answer")


class Recalled(NamedTuple):
    """A card on which some boxes may be known only to be filled."""

    # With the least, and with the most, that those boxes can hold.
    least: Scorecard
    most: Scorecard
    unknown: tuple[Category, ...]


def rules_from(options: Namespace) -> Rules:
    return HASBRO_2016 if options.rules is None else Rules.named(options.rules)


def wants_all(options: Namespace) -> bool:
    return (options.rules or "").lower() == "all"


def under_each_edition(
    options: Namespace, ask: Callable[[Recalled], _Answer]
) -> tuple[dict[str, _Answer], dict[str, str]]:
    """The answer under each edition that allows the card, and why each other one does not."""
    answers, impossible = {}, {}
    for name, rules in PRESETS.items():
        try:
            answers[name] = ask(recalled_from(options, rules))
        except ImpossibleCardError as error:
            impossible[name] = str(error)
    if not answers:
        raise UsageError(next(iter(impossible.values())))
    return answers, impossible


def card_from(options: Namespace, rules: Rules) -> Scorecard:
    """The card, for a question that depends on every value."""
    card, _, unknown = recalled_from(options, rules)
    if unknown:
        boxes = listed(box.label for box in unknown)
        raise UsageError(f"this depends on the points in {boxes}; give them in place of 'filled'")
    return card


def recalled_from(options: Namespace, rules: Rules) -> Recalled:
    """The card of text such as "yahtzee=50, fours=filled, bonuses=1"."""
    given: dict[Category | None, int | None] = {}
    for item in filter(str.strip, re.split("[,;\n]", ",".join(options.card))):
        match = re.fullmatch(r"(?i)([^=:]*)[=:]\s*(?:(-?[0-9]{1,9})|filled)", item.strip())
        if not match or (_BONUSES.fullmatch(name := match[1].strip()) and not match[2]):
            raise UsageError(
                f"--card has {quoted(item.strip())}; expected BOX=POINTS or BOX=filled, "
                "as in fours=12"
            )
        box = None if _BONUSES.fullmatch(name) else Category(name)
        if box in given:
            raise UsageError(f"--card gives {box.label if box else 'bonuses'} twice; remove one")
        given[box] = int(match[2]) if match[2] else None
    bonuses = given.pop(None, 0) or 0
    if bonuses > 12 and rules.yahtzee_bonus and bonuses % rules.yahtzee_bonus == 0:
        bonuses //= rules.yahtzee_bonus
    unknown = tuple(box for box, points in given.items() if box and points is None)
    # Earlier bonuses decide no move, and cannot be checked against boxes that are not known.
    least, most = (
        Scorecard(
            {b: pick(POSSIBLE_POINTS[b]) if p is None else p for b, p in given.items() if b},
            yahtzee_bonuses=0 if unknown else bonuses,
            rules=rules,
        )
        for pick in (min, max)
    )
    return Recalled(least, most, unknown)
