"""A question of the rulebook, before it is answered under any particular rules."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from ..rules import Rules

Basis: TypeAlias = Literal["stated", "inferred", "house rule", "not covered"]


@dataclass(frozen=True, kw_only=True)
class Answer:
    """One set of rules' answer.

    The verdict is a statement with all its conditions, and never opens with a yes or a no, because
    a player may have asked the opposite, or something else.
    Editions are said to differ exactly when their verdicts do.
    """

    verdict: str
    why: str = ""
    # What we would do, where no source speaks.
    suggestion: str = ""
    source: str
    basis: Basis = "stated"

    @property
    def words(self) -> str:
        return f"{self.verdict} {self.why}".rstrip()


Answerer: TypeAlias = Callable[[Rules], Answer]


@dataclass(frozen=True)
class Topic:
    id: str
    question: str
    answer_under: Answerer
    chapter: str = ""
    # These are other ways to ask it.
    wordings: tuple[str, ...] = ()


def always(answer: Answer) -> Answerer:
    """For an answer that is the same under all rules."""
    return lambda rules: answer
