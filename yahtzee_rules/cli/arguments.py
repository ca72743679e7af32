"""The players' names, and the values of `--card` and `--rules`."""

import re
from argparse import Namespace
from itertools import groupby
from typing import Any, NamedTuple

from .. import HASBRO_2016, Category, Rules, Scorecard
from .._support.text import listed, quoted
from .terminal.console import UsageError

_BONUSES = re.compile(r"(?i)(?:yahtzee[ _-]?)?bonus(?:es)?\s*[=:]\s*(?P<number>-?[0-9]{1,9})")
_BOX = re.compile(r"(?i)(?!bonus)(?P<name>[^=:]*)[=:]\s*(?:(?P<points>-?[0-9]{1,9})|filled)")
_BETWEEN_NAMES = re.compile(r"(?i)[,;&]|and|vs\.?")
_MOST_BONUSES = 12
_FILLED = "filled"


class _TypedCard(NamedTuple):
    # Each box has its points, or `_FILLED`.
    boxes: dict[Category, Any]
    bonuses: int


def names_from(options: Namespace) -> list[str]:
    """The names may be typed as a list: Ann, Ben and Cy. What was quoted stays one name."""
    words = [word for argument in options.names for word in _words_of(argument)]
    if not any(map(_BETWEEN_NAMES.fullmatch, words)):
        return words
    names = []
    for is_between, run in groupby(words, lambda word: bool(_BETWEEN_NAMES.fullmatch(word))):
        first, *others = run
        if is_between:
            continue
        if others:
            raise UsageError(
                f"{quoted(' '.join([first, *others]))} could be one player or several; "
                "put one name in quotes, or a comma between two"
            )
        names.append(first)
    return names


def _words_of(argument: str) -> list[str]:
    """A comma is a word of its own, unless it is inside a name that has spaces."""
    was_quoted = " " in argument
    words = re.split("([,;])$" if was_quoted else "([,;])", argument)
    return list(filter(None, words)) or [argument]


def rules_from(options: Namespace) -> Rules:
    return HASBRO_2016 if options.rules is None else Rules.named(options.rules)


def wants_all(options: Namespace) -> bool:
    return (options.rules or "").lower() == "all"


def dispute_from(options: Namespace) -> dict[str, Any]:
    """The card and the rules, as `settle` takes them."""
    rules = HASBRO_2016 if wants_all(options) else rules_from(options)
    boxes, bonuses = _typed_card(",".join(options.card))
    return {
        "boxes": boxes if options.card else None,
        "yahtzee_bonuses": _as_count(bonuses, rules),
        "rules": "all" if wants_all(options) else rules,
    }


def card_from(options: Namespace) -> Scorecard:
    """The card, for a question that depends on every value."""
    rules = rules_from(options)
    boxes, bonuses = _typed_card(",".join(options.card))
    if unknown := [box.label for box in boxes if boxes[box] == _FILLED]:
        raise UsageError(
            f"this depends on the points in {listed(unknown)}; give them in place of 'filled'"
        )
    return Scorecard(boxes, yahtzee_bonuses=_as_count(bonuses, rules), rules=rules)


def _typed_card(text: str) -> _TypedCard:
    """The card of text such as "yahtzee=50, fours=filled, bonuses=1"."""
    boxes: dict[Category, Any] = {}
    bonuses = None
    for item in filter(None, map(str.strip, re.split("[,;\n]", text))):
        if marks := _BONUSES.fullmatch(item):
            if bonuses is not None:
                raise UsageError("--card gives bonuses twice; remove one")
            bonuses = int(marks["number"])
        elif entry := _BOX.fullmatch(item):
            box = Category(entry["name"].strip())
            if box in boxes:
                raise UsageError(f"--card gives {box.label} twice; remove one")
            boxes[box] = int(entry["points"]) if entry["points"] else _FILLED
        else:
            raise UsageError(
                f"--card has {quoted(item)}; expected BOX=POINTS or BOX=filled, as in fours=12"
            )
    return _TypedCard(boxes, bonuses or 0)


def _as_count(bonuses: int, rules: Rules) -> int:
    """Bonuses may be given in points, which no count could be taken for."""
    worth = rules.yahtzee_bonus
    if bonuses > _MOST_BONUSES and worth and bonuses % worth == 0:
        return bonuses // worth
    return bonuses
