"""What the reader's rules return: a guess, a doubt, or cells that are set aside.

A rule is a small function, marked with `@rule`, that returns None where it does not apply. Its
name goes with what it returns, and `--explain` prints it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import Generic, ParamSpec, TypeVar

from .._support.text import quoted, shortened
from .places import Place

_Choice_co = TypeVar("_Choice_co", covariant=True)
HIDDEN = "it is hidden"
IGNORED = "it was to be ignored"


@dataclass(frozen=True, eq=False)
class Decision:
    place: Place
    reason: str
    rule: str = field(default="", kw_only=True)


@dataclass(frozen=True, eq=False)
class Guess(Decision, Generic[_Choice_co]):
    """One reading, chosen among several. It is listed under `assumed`."""

    choice: _Choice_co


@dataclass(frozen=True, eq=False)
class Doubt(Decision):
    """Another reading remains likely. It is an `unread` finding on a card, or a flag in a log."""


@dataclass(frozen=True, eq=False)
class Aside(Decision):
    """Cells that are not used. They are listed under `passed_over`."""

    cells: Sequence[int] = ()
    # They could have been a card or a game, so leaving them out is listed under `assumed` too.
    is_a_guess: bool = False

    def as_guess(self) -> Guess[None]:
        return Guess(self.place, self.reason, None, rule=self.rule)


_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result", bound=Decision)


def rule(function: Callable[_Arguments, _Result | None]) -> Callable[_Arguments, _Result | None]:
    """Mark a function as a rule, which signs its decisions."""

    @wraps(function)
    def signed(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result | None:
        decision = function(*args, **kwargs)
        return decision and replace(decision, rule=function.__name__)

    return signed


def label_option(label: str, meaning: str) -> str:
    return f"--label {quoted(f'{label}={meaning}')}"


def ignore_option(label: str) -> str:
    return f"--ignore {quoted(label)}"


def how_to_settle(label: str, meaning: str) -> str:
    """The options that say whether a label has this meaning."""
    # An option with a label that had to be cut short would match nothing.
    if not label or shortened(label) != label:
        return f"If so, label it {meaning}; if not, remove it"
    return f"If so, say {label_option(label, meaning)}; if not, {ignore_option(label)}"


def how_to_ignore(label: str) -> str:
    return f"say {ignore_option(label)}" if label and shortened(label) == label else "remove it"
