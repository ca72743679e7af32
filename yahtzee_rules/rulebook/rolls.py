"""A question about one particular roll, which the scoring itself answers."""

from collections.abc import Sequence
from functools import partial

from .._prose.boxes import pattern_name, scoring_words, shortfall
from .._prose.sources import BOX_PAGES, in_booklet
from .._support.text import listed
from ..category import BOXES, YAHTZEE, Category
from ..dice import FIVE_ALIKE, Dice
from ..joker import matching_box
from ..rules import HASBRO_2016, Rules
from ..scoring import score
from .five_alike import answer_by_cases
from .topic import Answer, Topic, always

ROLL_ID = "this-roll"


def roll_topic(dice: Dice, boxes: Sequence[Category]) -> Topic:
    """What the roll scores in these boxes, or in all if none is named."""
    if dice in FIVE_ALIKE:
        return five_alike_topic(dice, box_asked_about(dice, boxes))
    if len(boxes) == 1:
        question, answer = _in_one_box(dice, boxes[0])
    else:
        question, answer = _in_several_boxes(dice, boxes)
    return Topic(ROLL_ID, question, always(answer))


def five_alike_topic(dice: Dice, box: Category | None) -> Topic:
    question = f"What does {dice} score in {box.label}?" if box else f"Where may {dice} go?"
    return Topic(ROLL_ID, question, partial(answer_by_cases, dice, box))


def box_asked_about(five_alike: Dice, boxes: Sequence[Category]) -> Category | None:
    """A story names the Yahtzee box and the matching upper box to tell what is on the card."""
    others = [box for box in boxes if box not in (YAHTZEE, matching_box(five_alike))]
    return others[0] if len(others) == 1 else None


def how_to_judge(five_alike: Dice, box: Category | None, rules: Rules) -> str:
    matching = matching_box(five_alike)
    box = box or matching
    card = "yahtzee=50"
    if box is not matching:
        card += f", {matching}=filled"
    command = f'yahtzee-rules judge {five_alike} "{box.label.lower()}" --card "{card}"'
    if rules != HASBRO_2016:
        command += f' --rules "{rules}"'
    return f"For a ruling on your own card, list its filled boxes in place of these:\n{command}"


def _in_one_box(dice: Dice, box: Category) -> tuple[str, Answer]:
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
    if not boxes:
        verdict = f"{dice} scores {scores}, and 0 in any other box."
    elif any(score(dice, box) for box in boxes):
        verdict = f"{dice} scores {scores}."
    else:
        verdict = f"{dice} scores 0 in {listed((box.label for box in boxes), 'and in')}."
    answer = Answer(
        verdict=verdict,
        why="A turn fills just one box, which may be any that is still open.",
        source=in_booklet("pages 2 to 5"),
    )
    return f"What does {dice} score?", answer
