"""The players' names, and the values of `--card` and `--rules`."""

import re
from argparse import Namespace
from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple, TypeVar

from .. import HASBRO_2016, Category, ImpossibleCardError, Rules, Scorecard, possible_scores
from .._support.text import listed, quoted
from ..rules import PRESETS
from .terminal.console import UsageError

_BONUSES = re.compile(r"(?i)(?:yahtzee[ _-]?)?bonus(?:es)?")
_ITEM = re.compile(r"(?i)(?P<name>[^=:]*)[=:]\s*(?:(?P<points>-?[0-9]{1,9})|filled)")
_BETWEEN_NAMES = re.compile(r"(?i)[,;&]|and|vs\.?")
_MOST_BONUSES = 12
_Answer = TypeVar("_Answer")


class Recalled(NamedTuple):
    """A card on which some boxes may be known only to be filled."""

    # With the least, and with the most, that those boxes can hold.
    least: Scorecard
    most: Scorecard
    unknown: tuple[Category, ...]


class _TypedCard(NamedTuple):
    # A box that is only known to be filled has None.
    boxes: dict[Category, int | None]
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
    boxes, bonuses = _typed_card(",".join(options.card))
    unknown = tuple(box for box, points in boxes.items() if points is None)
    # Earlier bonuses decide no move, and cannot be checked against boxes that are not known.
    count = 0 if unknown else _as_count(bonuses, rules)
    least = boxes | {box: possible_scores(box)[0] for box in unknown}
    most = boxes | {box: possible_scores(box)[-1] for box in unknown}
    return Recalled(
        least=Scorecard(least, yahtzee_bonuses=count, rules=rules),
        most=Scorecard(most, yahtzee_bonuses=count, rules=rules),
        unknown=unknown,
    )


def _typed_card(text: str) -> _TypedCard:
    boxes: dict[Category, int | None] = {}
    bonuses = None
    for item in re.split("[,;\n]", text):
        if not item.strip():
            continue
        name, points = _name_and_points(item.strip())
        if _BONUSES.fullmatch(name):
            if bonuses is not None:
                raise UsageError("--card gives bonuses twice; remove one")
            bonuses = points
        else:
            box = Category(name)
            if box in boxes:
                raise UsageError(f"--card gives {box.label} twice; remove one")
            boxes[box] = points
    return _TypedCard(boxes, bonuses or 0)


def _name_and_points(item: str) -> tuple[str, int | None]:
    """The points are None for a box that is only said to be filled."""
    if match := _ITEM.fullmatch(item):
        name = match["name"].strip()
        if match["points"]:
            return name, int(match["points"])
        if not _BONUSES.fullmatch(name):
            return name, None
    raise UsageError(
        f"--card has {quoted(item)}; expected BOX=POINTS or BOX=filled, as in fours=12"
    )


def _as_count(bonuses: int, rules: Rules) -> int:
    """Bonuses may be given in points, which no count could be taken for."""
    worth = rules.yahtzee_bonus
    if bonuses > _MOST_BONUSES and worth and bonuses % worth == 0:
        return bonuses // worth
    return bonuses
