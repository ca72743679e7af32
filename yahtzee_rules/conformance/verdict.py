"""Asking an engine every case, and gathering what it gets wrong by kind."""

from collections.abc import Iterator
from dataclasses import replace

from .._support.arguments import WrongTypeError, mismatch
from .._support.grouping import grouped
from ..rules import Rules, as_rules
from ..ruling import judge
from ..scorecard import Scorecard
from .answers import Answered, Engine, Failure, Gains, PlainAnswers, ask
from .kinds import kind_of, wrong_boxes
from .nearest import nearest_standard
from .questions import Case, Standard, cases
from .report import Disagreement, Verdict
from .timing import Timing


def check(engine: Engine, *, rules: Rules | str | None = None) -> Verdict:
    """Ask the engine every case, and compare its answers with the nearest rules, or with `rules`.

    The engine returns each legal box's name with what the move adds to the grand total. It may add
    the upper bonus at once, when the upper section is full, or when the card is.

    >>> print(check(lambda case: case.answer("forced-joker")))
    This plays forced-joker: all 2,353 answers agree.
    """
    if not callable(engine):
        raise WrongTypeError(mismatch("engine", engine, "a function that takes a Case"))
    rules = None if rules is None else as_rules(rules)
    replies = [(case, ask(engine, case)) for case in cases()]
    answers = [Answered(case, reply) for case, reply in replies if not isinstance(reply, Failure)]
    plain = PlainAnswers(answers)
    standard = nearest_standard(answers, plain, rules)
    by_kind: dict[str, Disagreement] = {}
    for case, reply in replies:
        for found in _disagreements(case, reply, standard, plain):
            if earlier := by_kind.get(found.kind):
                by_kind[found.kind] = replace(earlier, count=earlier.count + 1)
            else:
                by_kind[found.kind] = found
    if not by_kind:
        conclusion = f"This plays {standard.rules}: all {len(replies):,} answers agree."
    elif not answers:
        conclusion = "No answer could be read, so nothing is known of the engine's rules."
    elif rules is None:
        conclusion = f"The nearest rules are {standard.rules}. The right answers above are theirs."
    else:
        conclusion = f"The right answers above are those of {standard.rules}, as you asked."
    if standard.timing is not Timing.AT_ONCE:
        conclusion += f" The engine adds the upper bonus {standard.timing.value}, which is fine."
    return Verdict(standard.rules, tuple(by_kind.values()), conclusion)


def _disagreements(
    case: Case, reply: Gains | Failure, standard: Standard, plain: PlainAnswers
) -> Iterator[Disagreement]:
    """One for each kind of fault in the reply, shown by the first box that has it."""
    if isinstance(reply, Failure):
        yield Disagreement(
            kind=reply.kind, count=1, case=case, given=reply.details, right=None, ruling=None
        )
        return
    by_kind = grouped(wrong_boxes(Answered(case, reply), standard, plain), kind_of)
    for kind, (first, *_) in by_kind.items():
        ruling = judge(Scorecard(case.boxes, rules=standard.rules), case.dice, first.box)
        yield Disagreement(
            kind=kind, count=1, case=case, given=first.given, right=first.right, ruling=ruling
        )
