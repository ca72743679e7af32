"""Asking an engine every case, and gathering what it gets wrong by kind."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from .._support.arguments import WrongTypeError, mismatch
from ..category import BOXES
from ..dice import Dice, as_dice
from ..rules import Rules, as_rules
from ..ruling import judge
from ..scorecard import Scorecard
from ..scoring import score
from .answers import Engine, Failure, Gains, ask
from .kinds import WrongBox, kind_of
from .nearest import Answered, Standard, nearest_standard, on_empty_card
from .questions import Case, cases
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
    standard, plain_answers = nearest_standard(answers, rules), on_empty_card(answers)
    by_kind: dict[str, Disagreement] = {}
    for case, reply in replies:
        for found in _disagreements(case, reply, standard, plain_answers):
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
    case: Case, reply: Gains | Failure, standard: Standard, plain_answers: Mapping[Dice, Gains]
) -> Iterator[Disagreement]:
    """One for each kind of fault in the reply, shown by the first box that has it."""
    if isinstance(reply, Failure):
        yield Disagreement(
            kind=reply.kind, count=1, case=case, given=reply.details, right=None, ruling=None
        )
        return
    right = standard.answer(case)
    if reply == right:
        return
    card, dice = Scorecard(case.boxes, rules=standard.rules), as_dice(case.dice)
    plain_points = plain_answers.get(dice, {})
    kinds = set()
    for box in BOXES:
        if reply.get(box) == right.get(box):
            continue
        wrong = WrongBox(
            ruling=judge(card, dice, box),
            given=reply.get(box),
            right=right.get(box),
            is_right_on_empty_card=plain_points.get(box) == score(dice, box, rules=card.rules),
        )
        kind = kind_of(wrong)
        if kind not in kinds:
            kinds.add(kind)
            yield Disagreement(
                kind=kind,
                count=1,
                case=case,
                given=wrong.given,
                right=wrong.right,
                ruling=wrong.ruling,
            )
