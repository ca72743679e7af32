"""A ruling in plain English. This module words the decision and decides nothing."""

from typing import TYPE_CHECKING

from .category import UPPER_BOXES, YAHTZEE, Category
from .dice import FIVE_ALIKE
from .editions import JOKER_VALUES_DOUBT, SOURCES, STEPS, inference
from .joker import JokerStep, extra_yahtzee_bonus, matching_box
from .rules import EDITION_NAMES, JokerRule, house_rules
from .scoring import longest_run

if TYPE_CHECKING:
    from .ruling import Ruling

_JOKER_VALUES = "Full House, Small Straight and Large Straight count 25, 30 and 40"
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
    JokerStep.ANY_BOX_AS_JOKER: (
        f"{{match}} is filled, so it may go in any open box, and {_JOKER_VALUES}."
    ),
}
_ALIKE_NEEDED = {Category.THREE_OF_A_KIND: 3, Category.FOUR_OF_A_KIND: 4, YAHTZEE: 5}
_RUN_NEEDED = {Category.SMALL_STRAIGHT: 4, Category.LARGE_STRAIGHT: 5}


def explain(ruling: "Ruling") -> str:
    """The verdict, why, by which rule, and what else may be done, a line each."""
    lines = [verdict(ruling), f"Why: {why(ruling)}", f"Rule: {authority(ruling)}"]
    others = {box: p for box, p in ruling.alternatives.items() if box is not ruling.category}
    if others:
        choices = ", ".join(f"{box.label} {points}" for box, points in others.items())
        if ruling.step and (bonus := extra_yahtzee_bonus(ruling.card[YAHTZEE], ruling.rules)):
            choices += f"; any legal box earns the {bonus}-point Yahtzee bonus"
        lines.append(f"{'Also allowed' if ruling.legal else 'Allowed instead'}: {choices}.")
    return "\n".join(lines)


def verdict(ruling: "Ruling") -> str:
    """Whether the move is allowed, and for how many points."""
    if not ruling.legal:
        return f"Not allowed: {ruling.dice} may not go in {ruling.category.label}."
    words = f"Allowed: {ruling.dice} scores {ruling.points} in {ruling.category.label}"
    if ruling.yahtzee_bonus:
        words += f", plus the {ruling.yahtzee_bonus}-point Yahtzee bonus"
    if ruling.upper_bonus:
        words += f", plus the {ruling.upper_bonus}-point upper bonus"
    return f"{words}."


def why(ruling: "Ruling") -> str:
    """The facts of the card and the dice that decide the move."""
    card, box = ruling.card, ruling.category
    if card.is_complete:
        return "All 13 boxes are filled, so the game is over."
    if card[box] is not None:
        return f"{box.label} already holds {card[box]}, and each box is filled only once."
    sentences = []
    if ruling.step:
        sentences.append(joker_words(ruling, ruling.step))
    elif ruling.dice in FIVE_ALIKE and box is not YAHTZEE:
        sentences.append("The Yahtzee box is open, so this is an ordinary roll with no Joker.")
    if ruling.legal and ruling.reason != "joker_value":
        sentences.append(_scoring_words(ruling))
    if ruling.legal and ruling.step and not ruling.yahtzee_bonus:
        cause = "the Yahtzee box holds 0" if ruling.rules.yahtzee_bonus else "these rules have none"
        sentences.append(f"There is no Yahtzee bonus, because {cause}.")
    if ruling.upper_bonus:
        sentences.append(f"The upper boxes now make {ruling.rules.upper_bonus_threshold} or more.")
    return " ".join(sentences)


def joker_words(ruling: "Ruling", step: JokerStep) -> str:
    """What the step asks of this extra Yahtzee."""
    joker, match = ruling.rules.joker, matching_box(ruling.dice).label
    return "This is an extra Yahtzee. " + _STEP_WORDS[step].format(
        match=match,
        and_kinds=", as are Three and Four of a Kind" if joker is JokerRule.ORDERED else "",
        no_joker="This edition has no Joker" if joker is JokerRule.NONE else f"{match} is open",
    )


def _scoring_words(ruling: "Ruling") -> str:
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


def authority(ruling: "Ruling") -> str:
    """The edition and step that decide the move, and how well they are attested."""
    joker, box = ruling.rules.joker, ruling.category
    notes = []
    if ruling.card[box] is not None:
        clause = "one open box a turn"
    elif ruling.step is None:
        clause = f"scoring of {box.label}"
    elif joker in STEPS:
        clause = f"Joker step {STEPS[joker].index(ruling.step) + 1} of {len(STEPS[joker])}"
    else:
        clause = "extra Yahtzees"
    if ruling.inferred:
        notes.append(inference(joker, ruling.step, ruling.card[YAHTZEE]))
    if joker is JokerRule.ORDERED and ruling.reason == "joker_value":
        notes.append(JOKER_VALUES_DOUBT)
    if changes := house_rules(ruling.rules):
        settings = ", ".join(f"{field}={value}" for field, value in changes.items())
        notes.append(f"House rules: {settings}.")
    status = "inferred, not stated" if ruling.inferred else "stated"
    if changes:
        status += ", apart from the house rules"
    return " ".join(
        [f"{EDITION_NAMES[joker]}, {clause} ({status}).", f"Source: {SOURCES[joker]}.", *notes]
    )
