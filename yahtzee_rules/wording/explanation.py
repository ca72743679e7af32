"""A ruling in plain English. This module words the decision and decides nothing."""

from collections.abc import Collection
from typing import Protocol

from .._support.text import listed
from ..category import UPPER_BOXES, YAHTZEE, Category
from ..dice import FIVE_ALIKE, Dice
from ..joker import STEPS, JokerStep, decide, joker_in_force, matching_box
from ..rules import JokerRule, Rules
from ..scorecard import Scorecard
from ..scoring import PATTERN_POINTS, longest_run, ordinary_row
from .authority import authority
from .sources import OVER_63


class Ruled(Protocol):
    """The facts of a `Ruling`, which imports this module."""

    @property
    def card(self) -> Scorecard: ...
    @property
    def dice(self) -> Dice: ...
    @property
    def category(self) -> Category: ...
    @property
    def legal(self) -> bool: ...
    @property
    def step(self) -> JokerStep | None: ...
    @property
    def points(self) -> int: ...
    @property
    def yahtzee_bonus(self) -> int: ...
    @property
    def upper_bonus(self) -> int: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def alternatives(self) -> dict[Category, int]: ...


_JOKER_VALUES = (
    f"{listed(box.label for box in PATTERN_POINTS)} count {listed(PATTERN_POINTS.values())}"
)
_STEP_NAMES = {
    JokerStep.MATCHING_UPPER: "the matching upper box",
    JokerStep.OF_A_KIND: "Three or Four of a Kind",
    JokerStep.ANY_LOWER: "any lower box, with Joker values",
    JokerStep.ZERO_UPPER: "0 in any upper box",
    JokerStep.ANY_BOX: "any box, without Joker values",
    JokerStep.ANY_BOX_AS_JOKER: "any box, with Joker values",
}
_STEP_WORDS = {
    JokerStep.MATCHING_UPPER: "{match} is open, so it must go there.",
    JokerStep.OF_A_KIND: (
        "{match} is filled, so it must go in Three of a Kind or Four of a Kind while either is "
        "open."
    ),
    JokerStep.ANY_LOWER: (
        "{match} is filled{and_kinds}, so it must go in an open lower box, where "
        f"{_JOKER_VALUES}."
    ),
    JokerStep.ZERO_UPPER: (
        "{match} and every lower box are filled, so it must take a zero in an upper box."
    ),
    JokerStep.ANY_BOX: "{no_joker}, so it may go in any open box but gets no Joker values.",
    JokerStep.ANY_BOX_AS_JOKER: (f"{{wild}}, so it may go in any open box, and {_JOKER_VALUES}."),
}
_ALIKE_NEEDED = {Category.THREE_OF_A_KIND: 3, Category.FOUR_OF_A_KIND: 4, YAHTZEE: 5}
_RUN_NEEDED = {Category.SMALL_STRAIGHT: 4, Category.LARGE_STRAIGHT: 5}


def explain(ruling: Ruled, unknown: Collection[Category] = ()) -> str:
    """The verdict, why, by which rule, and what else may be done, a line each.

    The `unknown` boxes are filled, but the card holds only stand-ins for their points.
    """
    rule = authority(ruling.card, ruling.dice, ruling.category).removesuffix(
        f" {OVER_63}" * bool(unknown)
    )
    lines = [verdict(ruling), f"Why: {why(ruling, unknown)}", f"Rule: {rule}"]
    others = {box: p for box, p in ruling.alternatives.items() if box is not ruling.category}
    if others:
        choices = ", ".join(f"{box.label} {points}" for box, points in others.items())
        if bonus := decide(ruling.card.boxes, ruling.dice, ruling.rules).bonus:
            choices += f"; any legal box earns the {bonus}-point Yahtzee bonus"
        lines.append(f"{'Also allowed' if ruling.legal else 'Allowed instead'}: {choices}.")
    return "\n".join(lines)


def _steps(joker: JokerRule) -> list[JokerStep]:
    return [step.name for step in STEPS[joker]]


def steps_in_words(joker: JokerRule) -> list[str]:
    """Where an extra Yahtzee goes at each step of the rule."""
    condition = "while the matching upper box is open, "
    return [condition * s.needs_matching_box_open + _STEP_NAMES[s.name] for s in STEPS[joker]]


def summarise(ruling: Ruled, unknown: Collection[Category] = ()) -> str:
    """What the move earns, or the one thing that stands in its way."""
    card, box = ruling.card, ruling.category
    if ruling.legal:
        bonuses = {"Yahtzee bonus": ruling.yahtzee_bonus, "upper bonus": ruling.upper_bonus}
        extras = "".join(f", plus the {p}-point {name}" for name, p in bonuses.items() if p)
        return f"{ruling.dice} scores {ruling.points} in {box.label}{extras}."
    if card[box] is not None:
        return "All 13 boxes are filled." if card.is_complete else f"{_taken(ruling, unknown)}."
    boxes = [other.label for other in ruling.alternatives]
    return (
        f"This extra Yahtzee must go in {listed(boxes, 'or') if len(boxes) < 3 else 'a lower box'}."
    )


def _taken(ruling: Ruled, unknown: Collection[Category]) -> str:
    box = ruling.category
    return f"{box.label} {'is filled' if box in unknown else f'already holds {ruling.card[box]}'}"


def verdict(ruling: Ruled) -> str:
    """Whether the move is allowed, and for how many points."""
    if not ruling.legal:
        return f"Not allowed: {ruling.dice} may not go in {ruling.category.label}."
    return f"Allowed: {summarise(ruling)}"


def _is_joker_value(ruling: Ruled) -> bool:
    return ruling.points > ordinary_row(ruling.dice, ruling.rules)[ruling.category]


def why(ruling: Ruled, unknown: Collection[Category]) -> str:
    """The facts of the card and the dice that decide the move."""
    card, box = ruling.card, ruling.category
    if card.is_complete:
        return "All 13 boxes are filled, so the game is over."
    if card[box] is not None:
        return f"{_taken(ruling, unknown)}, and each box is filled only once."
    sentences = []
    if ruling.step:
        sentences.append(joker_words(ruling, ruling.step))
    elif ruling.dice in FIVE_ALIKE and box is not YAHTZEE:
        sentences.append("The Yahtzee box is open, so this is an ordinary roll with no Joker.")
    if ruling.legal and not _is_joker_value(ruling):
        sentences.append(_scoring_words(ruling))
    if ruling.legal and ruling.step and not ruling.yahtzee_bonus and YAHTZEE not in unknown:
        cause = "the Yahtzee box holds 0" if ruling.rules.yahtzee_bonus else "these rules have none"
        sentences.append(f"There is no Yahtzee bonus, because {cause}.")
    if ruling.upper_bonus:
        sentences.append(f"The upper boxes now make {ruling.rules.upper_bonus_threshold} or more.")
    return " ".join(sentences)


def joker_words(ruling: Ruled, step: JokerStep) -> str:
    """What the step asks of this extra Yahtzee."""
    joker, match = (
        joker_in_force(ruling.card[YAHTZEE], ruling.rules),
        matching_box(ruling.dice).label,
    )
    none = (
        "This edition has no Joker"
        if joker is ruling.rules.joker
        else "By house rule there is no Joker after a zero"
    )
    return "This is an extra Yahtzee. " + _STEP_WORDS[step].format(
        match=match,
        and_kinds=", as are Three and Four of a Kind" * (JokerStep.OF_A_KIND in _steps(joker)),
        no_joker=none if joker is JokerRule.NONE else f"{match} is open",
        wild="By house rule it is wild" if joker is JokerRule.WILD else f"{match} is filled",
    )


def _scoring_words(ruling: Ruled) -> str:
    box, faces = ruling.category, ruling.dice.faces
    if box.is_upper:
        face = UPPER_BOXES.index(box) + 1
        return f"{box.label} adds up the {face}s, and the roll has {faces.count(face) or 'none'}."
    if box is Category.CHANCE:
        return "Chance adds up all five dice, whatever they show."
    counts = sorted(map(faces.count, set(faces)), reverse=True)
    if box in _ALIKE_NEEDED:
        needs, has = f"{_ALIKE_NEEDED[box]} dice alike", str(counts[0] if counts[0] > 1 else "none")
    elif box in _RUN_NEEDED:
        needs, has = f"{_RUN_NEEDED[box]} faces in a row", f"a run of {longest_run(ruling.dice)}"
    elif counts == [5] and ruling.points:
        return "By house rule, five alike counts as a Full House."
    else:
        needs, has = "3 of one face and 2 of another", f"{' + '.join(map(str, counts))} alike"
    words = f"{box.label} needs {needs}, and the roll has {has}"
    if ruling.points and box in (Category.THREE_OF_A_KIND, Category.FOUR_OF_A_KIND):
        return f"{words}, so all five dice are added up."
    return f"{words}."
