"""Finding the rules nearest to an engine's answers, and what is left unexplained."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from typing import Any, TypeAlias

from .._support.arguments import WrongTypeError, mismatch
from .._support.numbers import whole_number
from .._support.text import printable, quoted, shortened
from ..category import BOXES, Category
from ..dice import FIVE_ALIKE, as_dice
from ..errors import UnknownCategoryError
from ..rules import HASBRO_2016, JokerRule, RuleChanges, Rules, as_rules, house_rules
from ..ruling import Ruling, judge
from ..scorecard import Scorecard
from ..scoring import PATTERN_POINTS
from .questions import Case, cases

# An engine's answer, or what was wrong with it.
_Answer: TypeAlias = "dict[Category, int] | Failure"
# Fields that work together are tried together.
_CHOICES: list[list[RuleChanges]] = [
    [{"upper_bonus": points} for points in (35, 0, 50)],
    [{"five_of_a_kind_is_full_house": flag} for flag in (False, True)],
    [{"yahtzee_bonus": p, "bonus_after_zero": z} for p, z in product((100, 0, 50), (False, True))],
    [{"joker": j, "joker_after_zero": z} for j, z in product(JokerRule, (True, False))],
]


@dataclass(frozen=True)
class Failure:
    """In place of an answer: the kind of failure, and its details."""

    kind: str
    details: str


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
        lines = [f"{self.kind} (cases: {self.count}). With {roll} on {card or 'an empty card'}:"]
        if self.ruling is None:
            return f"{lines[0]}\n  {printable(str(self.given))}"
        given, right = (
            "does not allow it" if n is None else f"adds {n}" for n in (self.given, self.right)
        )
        lines.append(
            f"In {self.ruling.category.label} the engine {given}; the right answer {right}."
        )
        return "\n  ".join([*lines, *str(self.ruling).splitlines()[:3]])


@dataclass(frozen=True)
class Verdict:
    """The rules nearest to an engine's answers. It is true if they give every one of them."""

    nearest: Rules
    disagreements: tuple[Disagreement, ...]

    @property
    def rules(self) -> Rules | None:
        """The simplest rules that give all the answers, if any do."""
        return None if self.disagreements else self.nearest

    def __bool__(self) -> bool:
        return not self.disagreements

    def __str__(self) -> str:
        if not self.disagreements:
            return f"This plays {self.nearest}: all {len(cases()):,} answers agree."
        return "\n\n".join(
            [f"This does not play {self.nearest}. It differs in:", *map(str, self.disagreements)]
        )

    __repr__ = __str__


def check(engine: Callable[[Case], object], *, rules: Rules | None = None) -> Verdict:
    """Ask the engine every case, and compare its answers with the nearest rules, or with `rules`.

    The engine returns each legal box's name with what the move adds to the grand total.

    >>> print(check(lambda case: case.answer(Rules.named("forced-joker"))))
    This plays forced-joker: all 2,341 answers agree.
    """
    if not callable(engine):
        raise WrongTypeError(mismatch("engine", engine, "a function that takes a Case"))
    if rules is not None:
        rules = as_rules(rules)
    answers = [(case, _asked(engine, case)) for case in cases()]
    nearest = rules or _nearest([(case, a) for case, a in answers if isinstance(a, dict)])
    found: dict[str, Disagreement] = {}
    for case, answer in answers:
        for kind, one in {one.kind: one for one in _disagreements(case, answer, nearest)}.items():
            first = found.setdefault(kind, one)
            found[kind] = replace(first, count=first.count + 1)
    return Verdict(nearest, tuple(found.values()))


def _asked(engine: Callable[[Case], object], case: Case) -> _Answer:
    try:
        answer: Any = engine(case)
        if isinstance(answer, Failure):
            return answer
        pairs = list(answer.items()) if isinstance(answer, Mapping) else None
    except (Exception, SystemExit) as error:
        return Failure(f"The engine raises {type(error).__name__}", shortened(str(error), 200))
    try:
        read = {Category(name): _points(points) for name, points in pairs or ()}
    except (UnknownCategoryError, TypeError) as error:
        return Failure("The answer cannot be read", str(error))
    if pairs is None or len(read) < len(pairs):
        expected = "expected a mapping with each legal box once"
        return Failure("The answer cannot be read", f"{quoted(answer)}; {expected}")
    return read


def _points(value: object) -> int:
    is_whole = isinstance(value, float) and value.is_integer()
    points = whole_number(int(value) if isinstance(value, float) and is_whole else value)
    if points is None or abs(points) > 10**9:
        raise TypeError(f"{quoted(value)} is no whole number of points")
    return points


def _nearest(answers: list[tuple[Case, dict[Category, int]]]) -> Rules:
    five_alike = [pair for pair in answers if as_dice(pair[0].dice) in FIVE_ALIKE]
    ordinary = [pair for pair in answers if as_dice(pair[0].dice) not in FIVE_ALIKE]

    def wrong_boxes(some: list[tuple[Case, dict[Category, int]]], rules: Rules) -> int:
        return sum(len(dict(given.items() ^ case.answer(rules).items())) for case, given in some)

    @cache
    def wrong_in_ordinary_rolls(upper_bonus: int) -> int:
        return wrong_boxes(ordinary, Rules(upper_bonus=upper_bonus))

    @cache
    def distance(rules: Rules) -> tuple[int, int]:
        wrong = wrong_in_ordinary_rolls(rules.upper_bonus) + wrong_boxes(five_alike, rules)
        return wrong, len(house_rules(rules))

    best, before = HASBRO_2016, None
    while best != before:
        before = best
        for choices in _CHOICES:
            best = min([best, *(best.replace(**changes) for changes in choices)], key=distance)
    return best


def _disagreements(case: Case, answer: _Answer, rules: Rules) -> Iterator[Disagreement]:
    if isinstance(answer, Failure):
        yield Disagreement(
            kind=answer.kind, count=0, case=case, given=answer.details, right=None, ruling=None
        )
        return
    right = case.answer(rules)
    card = Scorecard(case.boxes, rules=rules) if answer != right else None
    for box in reversed(BOXES):
        if card and answer.get(box) != right.get(box):
            ruling, given = judge(card, case.dice, box), answer.get(box)
            kind = _kind(ruling, given, right.get(box))
            yield Disagreement(
                kind=kind, count=0, case=case, given=given, right=right.get(box), ruling=ruling
            )


def _kind(ruling: Ruling, given: int | None, right: int | None) -> str:
    box, rules = ruling.category, ruling.rules
    if ruling.card[box] is not None:
        return "A filled box is offered"
    if right is None:
        return "An extra Yahtzee may go where the Joker rule forbids"
    if given is None:
        return (
            "An extra Yahtzee is kept from a legal box" if ruling.step else "An open box is refused"
        )
    if box.is_upper and abs(given - right) == rules.upper_bonus:
        return f"The upper bonus is {'paid wrongly' if given > right else 'withheld'}"
    if (
        ruling.dice in FIVE_ALIKE
        and rules.yahtzee_bonus
        and (given - right) % rules.yahtzee_bonus == 0
    ):
        return f"The Yahtzee bonus is {'paid wrongly' if given > right else 'withheld'}"
    if box in PATTERN_POINTS and ruling.dice in FIVE_ALIKE:
        return "Joker values are wrong"
    if ruling.step:
        return "An extra Yahtzee is scored wrongly"
    return f"{'An upper box' if box.is_upper else box.label} is scored wrongly"
