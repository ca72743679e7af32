"""A question of the rulebook, before it is answered under any particular rules."""

from collections.abc import Callable
from dataclasses import dataclass, field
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


def fixed_topic(name: str, question: str, answer: Answer) -> Topic:
    """A topic whose answer is the same under all rules."""
    return Topic(name, question, lambda rules: answer)


@dataclass(frozen=True)
class Chapter:
    """Topics under a title, in the order in which they are added."""

    title: str
    topics: list[Topic] = field(default_factory=list)

    def add(self, name: str, question: str, answer: Answer) -> None:
        """Add a question whose answer is the same under all rules."""
        self.topics.append(fixed_topic(name, question, answer))

    def answers(self, name: str, question: str) -> Callable[[Answerer], Answerer]:
        """Add a question, which the decorated function answers under the rules that it is given."""

        def add_topic(answer_under: Answerer) -> Answerer:
            self.topics.append(Topic(name, question, answer_under))
            return answer_under

        return add_topic
