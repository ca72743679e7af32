"""Why no legal game could lead to a card, if none could."""

from collections.abc import Mapping
from typing import Any

from .category import YAHTZEE, Category
from .joker import extra_yahtzee_bonus
from .play_order import bonus_legs
from .rules import EDITION_NAMES, Rules
from .scoring import POSSIBLE_POINTS
from .text import listed, quoted
from .values import Frozen, whole_number


class Fault(Frozen):
    """One reason why a card is impossible. `category` is None for the bonus marks."""

    code: str
    category: Category | None
    message: str


def find_faults(boxes: Mapping[Category, Any], bonuses: object, rules: Rules) -> list[Fault]:
    """Every fault of a card whose points and bonus count may be anything at all."""
    faults = [
        Fault(code="impossible_score", category=box, message=_score_problem(box, points))
        for box, points in boxes.items()
        if (points if type(points) is int else whole_number(points)) not in POSSIBLE_POINTS[box]
    ]
    count = whole_number(bonuses)
    if count is None or count < 0:
        message = f"yahtzee_bonuses is {quoted(bonuses)}; expected a count from 0 to 12"
        faults.append(Fault(code="impossible_bonus", category=None, message=message))
    elif count and (most := possible_bonuses(boxes, count, rules)) < count:
        faults.append(
            Fault(
                code="impossible_bonus",
                category=None,
                message=_bonus_problem(boxes, count, most, rules),
            )
        )
    return faults


def possible_bonuses(boxes: Mapping[Category, Any], marked: int, rules: Rules) -> int:
    """How many of the marked bonuses a legal game could have earned."""
    if not marked or not extra_yahtzee_bonus(whole_number(boxes.get(YAHTZEE)), rules):
        return 0
    # A box with an impossible score counts as filled by some roll that was no extra Yahtzee.
    searched = {
        box: int(points) if whole_number(points) in POSSIBLE_POINTS[box] else -1
        for box, points in boxes.items()
    }
    return len(bonus_legs(searched, marked, rules))


def nearest_scores(box: Category, points: int) -> list[int]:
    """The possible scores next below and next above an impossible one."""
    possible = sorted(POSSIBLE_POINTS[box])
    return [p for p in possible if p < points][-1:] + [p for p in possible if p > points][:1]


def _score_problem(box: Category, written: object) -> str:
    points = whole_number(written)
    if points is None:
        return f"{box.label} cannot hold {quoted(written)}: expected a whole number of points"
    nearest = listed(nearest_scores(box, points), "or")
    return f"{box.label} cannot hold {quoted(points)}: no roll scores that (nearest: {nearest})"


def _bonus_problem(boxes: Mapping[Category, Any], count: int, most: int, rules: Rules) -> str:
    marked = "1 Yahtzee bonus is" if count == 1 else f"{quoted(count)} Yahtzee bonuses are"
    in_box = boxes.get(YAHTZEE)
    if not rules.yahtzee_bonus:
        return f"{marked} marked, but these rules have no Yahtzee bonus"
    if not extra_yahtzee_bonus(whole_number(in_box), rules):
        state = "is open" if in_box is None else f"holds {quoted(in_box)}"
        return f"{marked} marked, but the Yahtzee box {state}, and every edition needs 50 there"
    others = [
        name
        for joker, name in EDITION_NAMES.items()
        if possible_bonuses(boxes, count, rules.replace(joker=joker)) == count
    ]
    return (
        f"{marked} marked, but under {EDITION_NAMES[rules.joker]} the boxes allow {most}: each "
        "bonus needs a box of its own that an extra Yahtzee could legally have gone into "
        f"(possible under {listed(others or ['no edition'])})"
    )
