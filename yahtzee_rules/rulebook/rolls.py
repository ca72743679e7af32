"""A question about one particular roll, which the scoring itself answers."""

from collections.abc import Sequence

from .._support.text import listed
from ..category import BOXES, Category
from ..dice import Dice
from ..scoring import score
from ..wording.boxes import pattern_name, scoring_words, shortfall
from ..wording.sources import BOX_PAGES, in_booklet
from .topic import Answer, Topic, fixed_topic

ROLL_ID = "this-roll"


def roll_topic(dice: Dice, boxes: Sequence[Category]) -> Topic:
    """What the roll scores in these boxes, or in all if none is named.

    The roll is not five alike, so neither the card nor the edition can change that.
    """
    if len(boxes) == 1:
        question, answer = _in_one_box(dice, boxes[0])
    else:
        question, answer = _in_several_boxes(dice, boxes)
    return fixed_topic(ROLL_ID, question, answer)


def _in_one_box(dice: Dice, box: Category) -> tuple[str, Answer]:
    """No verdict opens with a yes, which would seem to confirm whatever points were claimed."""
    points = score(dice, box)
    if not points:
        lack = f"has {shortfall(box)}" if box.is_upper else f"is {shortfall(box)}"
        verdict = f"{dice} {lack}, and scores 0 in that box."
    elif box.is_upper or box is Category.CHANCE:
        verdict = f"{dice} scores {points} in {box.label}, if that box is open."
    else:
        verdict = f"{dice} is {pattern_name(box)}, and scores {points} if that box is open."
    answer = Answer(
        verdict=verdict, why=scoring_words(dice, box, points), source=in_booklet(BOX_PAGES[box])
    )
    return f"What does {dice} score in {box.label}?", answer


def _in_several_boxes(dice: Dice, boxes: Sequence[Category]) -> tuple[str, Answer]:
    shown = boxes or [box for box in BOXES if score(dice, box)]
    scores = listed((f"{score(dice, box)} in {box.label}" for box in shown), "or")
    verdict = f"{dice} scores {scores}."
    if not any(score(dice, box) for box in shown):
        verdict = f"{dice} scores 0 in {listed((box.label for box in shown), 'and in')}."
    answer = Answer(
        verdict=verdict,
        why="A turn fills just one box, which may be any that is still open.",
        source=in_booklet("pages 2 to 5"),
    )
    return f"What does {dice} score?", answer
