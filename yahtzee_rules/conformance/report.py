"""What a check finds, and how it reads."""

from dataclasses import dataclass, field

from .._prose.explanation import Explanation
from .._support.text import printable
from ..rules import Rules
from ..ruling import Ruling
from .kinds import UPPER_BONUS_KINDS
from .questions import Case
from .timing import upper_sum


@dataclass(frozen=True, kw_only=True)
class Disagreement:
    """One kind of wrong answer, shown by its smallest case.

    `given` and `right` are what the ruling's box adds to the total, or None if it is not allowed.
    For an engine that failed to answer, `given` says how, and there is no ruling.
    """

    kind: str
    count: int
    case: Case
    given: int | str | None
    right: int | None
    ruling: Ruling | None

    def __str__(self) -> str:
        card = ", ".join(f"{box}={points}" for box, points in self.case.boxes.items())
        roll = "".join(map(str, self.case.dice))
        heading = f"{self.kind} (cases: {self.count}). With {roll} on {card or 'an empty card'}:"
        return "\n  ".join([heading, *self._details()])

    def _details(self) -> list[str]:
        if self.ruling is None:
            return [printable(str(self.given))]
        difference = (
            f"In {self.ruling.category.label} the engine {_effect(self.given)}; "
            f"the right answer {_effect(self.right)}."
        )
        if self.kind in UPPER_BONUS_KINDS:
            return [difference, _upper_bonus_words(self.ruling)]
        return [difference, *Explanation(self.ruling).reasoning()]


def _effect(points: int | str | None) -> str:
    return "does not allow it" if points is None else f"adds {points}"


def _upper_bonus_words(ruling: Ruling) -> str:
    before = upper_sum(ruling.card.boxes)
    after = upper_sum({**ruling.card.boxes, ruling.category: ruling.points})
    change = f"stay at {before}" if after == before else f"go from {before} to {after}"
    rules = ruling.rules
    if not rules.upper_bonus:
        return f"Why: The upper boxes {change}, but these rules have no upper bonus."
    return (
        f"Why: The upper boxes {change}. A sum of {rules.upper_bonus_threshold} or more earns the "
        f"{rules.upper_bonus}-point upper bonus, once in a game."
    )


@dataclass(frozen=True)
class Verdict:
    """The rules nearest to an engine's answers. It is true if they give every one of them."""

    nearest: Rules
    disagreements: tuple[Disagreement, ...]
    # The last paragraph of the report, which names the rules.
    _conclusion: str = field(default="", compare=False)

    @property
    def rules(self) -> Rules | None:
        """The simplest rules that give all the answers, if any do."""
        return None if self.disagreements else self.nearest

    def __bool__(self) -> bool:
        return not self.disagreements

    def __str__(self) -> str:
        conclusion = self._conclusion or f"The nearest rules are {self.nearest}."
        return "\n\n".join([*map(str, self.disagreements), conclusion])

    __repr__ = __str__
