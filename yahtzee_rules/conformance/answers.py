"""Asking an engine a case, and reading what it gives back."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from .._support.numbers import whole_number
from .._support.text import quoted, shortened
from ..category import YAHTZEE, Category
from ..dice import FIVE_ALIKE, as_dice
from ..errors import YahtzeeError
from .questions import Case

Engine: TypeAlias = Callable[[Case], object]
# Each legal box, with what the move adds to the grand total.
Gains: TypeAlias = dict[Category, int]
_MOST_POINTS = 10**9
_LONGEST_ERROR = 200
_UNREADABLE = "The answer cannot be read"


@dataclass(frozen=True)
class Failure:
    """In place of an answer: the kind of failure, and its details."""

    kind: str
    details: str


class Answered(NamedTuple):
    case: Case
    given: Gains


class PlainAnswers:
    """The engine's answer for each roll where the rest of the card can play no part.

    That is on an empty card, or for an extra Yahtzee on one that has only the Yahtzee box filled.
    """

    def __init__(self, answers: Iterable[Answered]) -> None:
        self._answers = {
            (answer.case.dice, answer.case.boxes.get(YAHTZEE)): answer
            for answer in answers
            if answer.case.boxes.keys() <= {YAHTZEE}
        }

    def like(self, case: Case) -> Answered | None:
        """It is None if the engine failed to give that answer."""
        is_five_alike = as_dice(case.dice) in FIVE_ALIKE
        return self._answers.get((case.dice, case.boxes.get(YAHTZEE) if is_five_alike else None))


def ask(engine: Engine, case: Case) -> Gains | Failure:
    """The engine's answer. Whatever goes wrong in the engine is a failure, not an error."""
    try:
        given = engine(case)
        if given is None:
            return Failure("There is no answer", 'expected one such as {"aces": 3, ...}')
        if not isinstance(given, Mapping):
            return _not_an_answer(given)
        pairs = list(given.items())
    except (Exception, SystemExit) as error:
        details = shortened(str(error), _LONGEST_ERROR)
        return Failure(f"The engine raises {type(error).__name__}", details)
    try:
        answer = {Category(name): _points(points) for name, points in pairs}
    except YahtzeeError as error:
        return Failure(_UNREADABLE, str(error))
    names_a_box_twice = len(answer) < len(pairs)
    return _not_an_answer(given) if names_a_box_twice else answer


def _not_an_answer(given: object) -> Failure:
    return Failure(_UNREADABLE, f"{quoted(given)}; expected a mapping with each legal box once")


def _points(value: object) -> int:
    # Some languages write every number as a float.
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    points = whole_number(value)
    if points is None or abs(points) > _MOST_POINTS:
        raise YahtzeeError(f"{quoted(value)} is no whole number of points")
    return points
