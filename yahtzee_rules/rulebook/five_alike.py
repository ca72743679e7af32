"""What five alike may do on a card that we are not told: each case, as the engine decides it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from .._prose.authority import joker_citation
from .._prose.situation import Situation
from .._prose.sources import source
from .._prose.steps import JOKER_VALUES, STEP_NAMES
from .._support.grouping import grouped
from .._support.text import listed
from ..category import KIND_BOXES, LOWER_BOXES, YAHTZEE, Category
from ..dice import Dice
from ..joker import STEPS, JokerStep, decide, extra_yahtzee_bonus, matching_box
from ..rules import Rules
from ..ruling import Ruling, judge
from ..scorecard import Scorecard
from ..scoring import YAHTZEE_POINTS, ordinary_row, possible_scores
from .topic import Answer

_YAHTZEE_BOX = {None: "is open", YAHTZEE_POINTS: "holds 50", 0: "holds 0"}


@dataclass(frozen=True)
class CardCase:
    """The cards on which the roll fares alike, in words and with an example or two."""

    when: str
    outcome: str
    cards: list[Scorecard]


class _Stage(NamedTuple):
    """How far a card has got. Every Joker rule treats all cards of one stage alike."""

    filled: list[Category]
    # How to say that a card has got at least this far, and that it has got no further.
    reached: str
    not_passed: str


class _Run(NamedTuple):
    """Neighbouring stages with the same outcome, for one state of the Yahtzee box."""

    in_yahtzee_box: int | None
    conditions: tuple[str, ...]
    outcome: str
    card: Scorecard


def card_cases(dice: Dice, box: Category | None, rules: Rules) -> list[CardCase]:
    """The cases for a box that is open, or with no box, for where the roll may go."""
    runs = [run for held in _YAHTZEE_BOX for run in _runs(held, dice, box, rules)]
    agreeing = grouped(runs, lambda run: (run.conditions, run.outcome))
    cases = []
    for (conditions, outcome), alike in agreeing.items():
        states = [_YAHTZEE_BOX[run.in_yahtzee_box] for run in alike]
        cards = [run.card for run in alike]
        cases.append(CardCase(_when(states, conditions), outcome, cards))
    return cases


def _stages(dice: Dice) -> list[_Stage]:
    match = matching_box(dice)
    upper, lower = match.label, [box for box in LOWER_BOXES if box is not YAHTZEE]
    return [
        _Stage([], "", f"{upper} is open"),
        _Stage([match], f"{upper} is filled", "Three or Four of a Kind is open"),
        _Stage(
            [match, *KIND_BOXES],
            f"{upper}, Three of a Kind and Four of a Kind are filled",
            "a lower box is open",
        ),
        _Stage([match, *lower], f"{upper} and every lower box are filled", ""),
    ]


def _runs(held: int | None, dice: Dice, box: Category | None, rules: Rules) -> list[_Run]:
    stages = [stage for stage in _stages(dice) if box not in stage.filled]

    def card_at(stage: _Stage) -> Scorecard:
        boxes = {each: possible_scores(each)[0] for each in stage.filled}
        return Scorecard(boxes if held is None else boxes | {YAHTZEE: held}, rules=rules)

    runs = []
    for outcome, group in groupby(stages, lambda stage: _outcome(card_at(stage), dice, box)):
        alike = list(group)
        conditions = [alike[0].reached]
        if alike[-1] != stages[-1]:
            conditions.append(alike[-1].not_passed)
        runs.append(_Run(held, tuple(filter(None, conditions)), outcome, card_at(alike[0])))
    return runs


def _outcome(card: Scorecard, dice: Dice, box: Category | None) -> str:
    if box is None:
        step = decide(card.boxes, dice, card.rules).step or JokerStep.ANY_BOX
        if step is JokerStep.MATCHING_UPPER:
            return f"{matching_box(dice).label}."
        return f"{STEP_NAMES[step]}."
    ruling = ruling_in_case(card, dice, box)
    return ruling.summary if ruling.legal else f"Not allowed. {ruling.summary}"


def ruling_in_case(card: Scorecard, dice: Dice, box: Category) -> Ruling:
    """The upper bonus is left out, because it depends on points that no case gives."""
    return replace(judge(card, dice, box), upper_bonus=0)


def _when(states: Sequence[str], conditions: Sequence[str]) -> str:
    if len(states) < len(_YAHTZEE_BOX):
        state = " or ".join(states).replace("50 or holds 0", "50 or 0")
        conditions = [f"the Yahtzee box {state}", *conditions]
    return f"If {', and '.join(conditions)}" if conditions else "On any card"


def answer_by_cases(dice: Dice, box: Category | None, rules: Rules) -> Answer:
    cases = card_cases(dice, box, rules)
    lines = [_heading(dice, box), *(f"- {case.when}: {case.outcome}" for case in cases)]
    if box is None:
        lines.append(_points_words(dice, rules))
    cited = (joker_citation(Situation(card, dice)) for case in cases for card in case.cards)
    inferences = [citation.inference for citation in cited if citation]
    # Cases share their inferences, and each is said once.
    sentences = dict.fromkeys(re.findall(r"\w[^.]*", " ".join(inferences)))
    return Answer(
        verdict="\n".join(lines),
        source=". ".join([source(rules.joker, "pages 3 to 6"), *sentences]),
        basis="inferred" if all(inferences) else "stated",
    )


def _heading(dice: Dice, box: Category | None) -> str:
    if box is None:
        return f"These are the cases for where {dice} may go. Only open boxes count."
    if box is YAHTZEE:
        return f"These are the cases for {dice} in the Yahtzee box."
    return f"These are the cases for {dice} in {box.label}, if that box is open."


def _points_words(dice: Dice, rules: Rules) -> str:
    row = ordinary_row(dice, rules)
    boxes_by_points = grouped([box for box in row if row[box]], row.__getitem__)
    scores = [
        f"{points} in {listed((box.label for box in boxes), 'or')}"
        for points, boxes in boxes_by_points.items()
    ]
    sentences = [f"It scores {'; '.join(scores)}; and 0 elsewhere."]
    if any(step.has_joker_values for step in STEPS[rules.joker]):
        sentences.append(f"With Joker values, {JOKER_VALUES}.")
    if earning := [held for held in _YAHTZEE_BOX if extra_yahtzee_bonus(held, rules)]:
        holds = listed(earning, "or")
        bonus = rules.yahtzee_bonus
        sentences.append(f"It earns the bonus of {bonus} only if the Yahtzee box holds {holds}.")
    return " ".join(sentences)
