"""Making a move from its points alone, as people do on paper."""

from ._prose.authority import citations
from ._prose.situation import Situation
from ._support.arguments import WrongTypeError, mismatch
from ._support.numbers import check_optional_flag, whole_number
from ._support.text import listed
from .card_check import (
    ImpossibleCardError,
    bonus_fault,
    five_alike_for,
    nearest_among,
    roll_for,
    score_fault,
)
from .category import YAHTZEE, Category
from .dice import FIVE_ALIKE
from .errors import YahtzeeError
from .joker import JokerStep, decide, extra_yahtzee_bonus, offers
from .rules import EDITION_NAMES
from .ruling import IllegalPlacementError, Ruling, judge
from .scorecard import Scorecard, after_unchecked_move, check_card
from .scoring import POSSIBLE_POINTS, ROWS, possible_scores


def write(
    card: Scorecard, box: Category | str, points: int, *, yahtzee_bonus: bool | None = None
) -> Scorecard:
    """`place` without dice: allowed exactly when some roll could put these points there now.

    `yahtzee_bonus` says whether the roll earned one. Left out, a bonus is marked only if every
    such roll earns it. Raises `ImpossibleCardError` for points or a bonus that no roll gives, and
    `IllegalPlacementError` if the box is filled or the Joker rule is in the way.

    >>> card = Scorecard({"yahtzee": 50})
    >>> write(card, "fours", 12).yahtzee_bonuses, write(card, "fours", 20).yahtzee_bonuses
    (0, 1)
    """
    check_card(card)
    box = Category(box)
    check_optional_flag("yahtzee_bonus", yahtzee_bonus)
    if card[box] is not None:
        raise _box_is_filled(card, box, points)
    points = checked_points(box, points)
    outcomes = _bonus_outcomes(card, box, points)
    is_bonus_certain = outcomes == {True}
    has_bonus = is_bonus_certain if yahtzee_bonus is None else bool(yahtzee_bonus)
    if has_bonus in outcomes:
        return after_unchecked_move(card, box, points, has_bonus)
    if has_bonus:
        raise _refusal_with_a_bonus(card, box, points)
    raise _refusal_without_a_bonus(card, box, points)


def legal_entries(card: Scorecard) -> dict[Category, tuple[int, ...]]:
    """For each open box, the points that `write` would take there now, lowest first.

    >>> legal_entries(Scorecard({"yahtzee": 50}))[Category.CHANCE][:3]  # 11111 must go in Aces
    (6, 7, 8)
    """
    check_card(card)
    return {
        box: tuple(points for points in possible_scores(box) if _bonus_outcomes(card, box, points))
        for box in card.open_boxes
    }


def checked_points(box: Category, written: object) -> int:
    """The points as a plain int, if the box can hold them."""
    points = whole_number(written)
    if points is None:
        raise WrongTypeError(mismatch("points", written, "a whole number"))
    if points not in POSSIBLE_POINTS[box]:
        fault = score_fault(box, points)
        raise ImpossibleCardError(fault.message, (fault,))
    return points


def _bonus_outcomes(card: Scorecard, box: Category, points: int) -> set[bool]:
    """For each roll that may put these points in the box, whether it earns a Yahtzee bonus."""
    filled, outcomes = card.boxes, set()
    # Only five alike depends on the card, so one ordinary roll can stand for all the others.
    for dice in [roll_for(box, points), *five_alike_for(box, points)]:
        if offers(filled, dice, card.rules).get(box) == points:
            outcomes.add(decide(filled, dice, card.rules).bonus > 0)
    return outcomes


def _box_is_filled(card: Scorecard, box: Category, written: object) -> IllegalPlacementError:
    points = whole_number(written) or 0
    nearest = min(POSSIBLE_POINTS[box], key=lambda possible: abs(possible - points))
    ruling = judge(card, roll_for(box, nearest), box)
    return IllegalPlacementError(ruling.summary, ruling)


def _refusal_without_a_bonus(card: Scorecard, box: Category, points: int) -> YahtzeeError:
    """An ordinary roll is never refused, so only five alike can give these points."""
    ruling = judge(card, roll_for(box, points), box)
    cause = f"{points} in {box.label} takes {ruling.dice}"
    if ruling.legal:
        return _impossible_bonus(f"{cause}, which is an extra Yahtzee and earns the bonus")
    return _barred(f"{cause}. {ruling.summary}", ruling)


def _refusal_with_a_bonus(card: Scorecard, box: Category, points: int) -> YahtzeeError:
    entry = f"{points} in {box.label}"
    if not extra_yahtzee_bonus(card[YAHTZEE], card.rules):
        return _impossible_bonus(f"{entry} earns no Yahtzee bonus, because {_why_no_bonus(card)}")
    if not five_alike_for(box, points):
        nearest = nearest_among({ROWS[dice][box] for dice in FIVE_ALIKE}, points)
        return _impossible_bonus(
            f"{entry} earns no Yahtzee bonus, because five alike never scores that "
            f"(nearest: {listed(nearest, 'or')})"
        )
    ruling = max((judge(card, dice, box) for dice in five_alike_for(box, points)), key=_nearness)
    if ruling.legal:
        return _impossible_bonus(
            f"{entry} earns no Yahtzee bonus, because an extra Yahtzee now scores "
            f"{ruling.points} there. Rule: {_cited(ruling)}."
        )
    return _barred(
        f"{entry} with a bonus takes a roll like {ruling.dice}. {ruling.summary}", ruling
    )


def _why_no_bonus(card: Scorecard) -> str:
    if not card.rules.yahtzee_bonus:
        return "these rules have none"
    if card[YAHTZEE] is None:
        return "the Yahtzee box is still open"
    return "the Yahtzee box holds 0"


def _nearness(ruling: Ruling) -> tuple[bool, bool]:
    """Of several rolls, the one to explain is the one that the Joker rule lets furthest."""
    return ruling.legal, ruling.step is not JokerStep.MATCHING_UPPER


def _cited(ruling: Ruling) -> str:
    citation = citations(Situation(ruling.card, ruling.dice), ruling.category)[0]
    return f"{EDITION_NAMES[ruling.rules.joker]}, {citation.heading}"


def _barred(reason: str, ruling: Ruling) -> IllegalPlacementError:
    return IllegalPlacementError(f"{reason} Rule: {_cited(ruling)}.", ruling)


def _impossible_bonus(message: str) -> ImpossibleCardError:
    return ImpossibleCardError(message, (bonus_fault(message),))
