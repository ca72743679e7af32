"""A card's bonuses, which people write in more ways than anything else on it."""

from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple

from ..._support.text import quoted
from ...category import YAHTZEE, Category
from ...rules import HASBRO_2016, Rules
from ...scoring import YAHTZEE_POINTS
from ..cells import is_cross, is_dash, is_no, points_in, read_bonuses, read_upper_bonus
from ..decisions import Decision, Doubt, Guess, how_to_settle, rule
from ..entry import WrittenSum
from ..layout.plan import Plan
from ..places import Line, Place
from ..vocabulary import YAHTZEE_BONUSES, Kind
from .drafts import BadCellError, Scores

MOST_BONUSES = 12
_MAY_HOLD_BONUSES = (Kind.UNKNOWN, Kind.HINT)
# Looking a member up on an enum class is slow, and these are needed for every card.
_UPPER_BONUS, _LONE_BONUS = Kind.UPPER_BONUS, Kind.BONUS
_BONUS_COUNT, _NEXT_YAHTZEE = Kind.BONUS_COUNT, Kind.NEXT_YAHTZEE


class CardCells(NamedTuple):
    line: Line
    header: Line
    plan: Plan

    def place(self, at: int) -> Place:
        return self.line.place(at, self.header.cells[at])


class WithBonuses(NamedTuple):
    scores: Scores
    # The fields with unknown labels that turned out to hold bonuses.
    taken: tuple[int, ...]
    decisions: list[Decision | None]


class _Either(NamedTuple):
    """What a cell holds of each bonus, as text."""

    upper: str = ""
    yahtzee: str = ""
    # It could be either, so only the total can tell.
    is_unsure: bool = False


def bonus_worth(rules: Rules) -> int:
    """Under rules with no Yahtzee bonus, a written one is still read, for the audit to find."""
    return rules.yahtzee_bonus or HASBRO_2016.yahtzee_bonus


def with_bonuses(cells: CardCells, scores: Scores, added: int) -> WithBonuses:
    """The scores with the bonuses of every field, and `added` points from beside the boxes."""
    decisions: list[Decision | None] = []
    # Each way in which the bonuses are stated, with its count.
    stated: defaultdict[Hashable, int] = defaultdict(int)
    if added:
        stated["beside a score"] = _count(cells.plan.places.get(None), str(added), scores)[0]
    if scores.boxes.get(YAHTZEE, 0) > YAHTZEE_POINTS and (
        piled := yahtzee_with_bonuses(cells, scores)
    ):
        scores = scores._replace(boxes={**scores.boxes, YAHTZEE: YAHTZEE_POINTS})
        stated["in the box"] = piled.choice
        decisions.append(piled)
    unsure = []
    for at, kind in cells.plan.bonuses.items():
        if _says_something(cells.line.cells[at], kind):
            either, guess = _either(cells, at, kind, scores)
            decisions.append(guess)
            if either.upper:
                scores = _with_upper_bonus(scores, at, either.upper)
            if either.is_unsure:
                unsure.append(at)
            elif either.yahtzee:
                count, are_points = _count(at, either.yahtzee, scores, kind is _BONUS_COUNT)
                stated[_way_of(cells, at), are_points] += count
    if stated:
        scores, decision = _reconciled(cells, scores, [count for count in stated.values() if count])
        decisions.append(decision)
        if scores.bonuses and len(cells.plan.bonuses) > 1:
            decisions.append(bonus_is_also_denied(cells, scores))
    return _with_those_in_the_total(cells, WithBonuses(scores, (), decisions), unsure)


def _says_something(text: str, kind: Kind) -> bool:
    """A 0 for the upper bonus is checked against the boxes. A 0 for Yahtzees adds nothing."""
    return bool(text) and not (text == "0" and kind in YAHTZEE_BONUSES)


def _count(at: int | None, text: str, scores: Scores, is_count: bool = False) -> tuple[int, bool]:
    try:
        return read_bonuses(text, bonus_worth(scores.rules), is_count)
    except ValueError as error:
        raise BadCellError(at, error) from None


def _way_of(cells: CardCells, at: int) -> int | None:
    """Neighbours with one label add up, as do "2nd Yahtzee" and "3rd". Others repeat each other."""
    bonuses, labels = cells.plan.bonuses, cells.header.cells
    if bonuses[at] is _NEXT_YAHTZEE:
        return None
    while at - 1 in bonuses and labels[at] in ("", labels[at - 1]):
        at -= 1
    return at


def _with_upper_bonus(scores: Scores, at: int, text: str) -> Scores:
    if is_dash(text) and Category.CHANCE not in scores.boxes:
        return scores
    try:
        points = read_upper_bonus(text, scores.rules.upper_bonus)
    except ValueError as error:
        raise BadCellError(at, error) from None
    if points is None:
        return scores
    return scores._replace(sums=(*scores.sums, WrittenSum(("upper_bonus",), points, at)))


def _either(
    cells: CardCells, at: int, kind: Kind, scores: Scores
) -> tuple[_Either, Guess[_Either] | None]:
    text = cells.line.cells[at]
    if kind is _UPPER_BONUS:
        return _Either(upper=text), None
    if kind is not _LONE_BONUS:
        guess = cross_means_no_bonus(cells, at, scores) if is_cross(text) else None
        return (guess.choice, guess) if guess else (_Either(yahtzee=text), None)
    guess = bonus_by_its_value(cells, at, scores) or bonus_by_its_place(cells, at, scores)
    if guess:
        return guess.choice, guess
    if at in cells.plan.unplaced and is_no(text) and not _upper_bonus_is_missed(cells, scores):
        return _Either(), None
    return _Either(upper=text), None


def _upper_bonus_is_missed(cells: CardCells, scores: Scores) -> bool:
    """Whether a 0 in the only Bonus is why the written total disagrees."""
    return len(cells.plan.bonuses) == 1 and bool(cells.plan.sums) and not scores.is_confirmed()


@rule
def yahtzee_with_bonuses(cells: CardCells, scores: Scores) -> Guess[int] | None:
    written = scores.boxes[YAHTZEE]
    count, rest = divmod(written - YAHTZEE_POINTS, bonus_worth(scores.rules))
    if rest or count > MOST_BONUSES:
        return None
    reason = f"{written} in Yahtzee was read as {YAHTZEE_POINTS}, and the rest as Yahtzee bonus"
    return Guess(cells.place(cells.plan.places[YAHTZEE]), reason, count)


@rule
def cross_means_no_bonus(cells: CardCells, at: int, scores: Scores) -> Guess[_Either] | None:
    """On the printed card an X marks a bonus, but some people cross out what they did not get."""
    if scores.is_confirmed(more_bonuses=1) or (scores.has_yahtzee() and not scores.is_confirmed()):
        return None
    reason = "an X is no Yahtzee bonus where the total has none, or the card has no Yahtzee"
    return Guess(cells.place(at), reason, _Either())


@rule
def bonus_by_its_value(cells: CardCells, at: int, scores: Scores) -> Guess[_Either] | None:
    """Under a lone "Bonus", 100 is a Yahtzee bonus, and 135 is both bonuses."""
    points = points_in(cells.line.cells[at]) or 0
    worth, upper_worth = bonus_worth(scores.rules), scores.rules.upper_bonus
    count, rest = divmod(points, worth)
    if not count or rest not in (0, upper_worth) or points == upper_worth:
        return None
    meaning = "the upper bonus and a Yahtzee bonus together" if rest else "a Yahtzee bonus"
    reason = f"{points} under {quoted(cells.header.cells[at])} was read as {meaning}"
    return Guess(cells.place(at), reason, _Either(str(rest or ""), str(count * worth)))


@rule
def bonus_by_its_place(cells: CardCells, at: int, scores: Scores) -> Guess[_Either] | None:
    """Outside the upper section, a tick or a small number under "Bonus" may count Yahtzees."""
    text, plan = cells.line.cells[at], cells.plan
    if at not in plan.unplaced or is_no(text) or not scores.has_yahtzee():
        return None
    points = points_in(text) or 0
    others = {kind for other, kind in plan.bonuses.items() if other not in plan.unplaced}
    has_upper_bonus_field = not others.isdisjoint({_LONE_BONUS, _UPPER_BONUS})
    if points > MOST_BONUSES or (others and not has_upper_bonus_field):
        return None
    could_be_upper = is_cross(text) or text.startswith("=") or scores.totals().upper_bonus > 0
    if could_be_upper and points < 2 and not has_upper_bonus_field:
        reason = "this could be either bonus, so it counts only if the total has it"
        return Guess(cells.place(at), reason, _Either(is_unsure=True))
    reason = f"{quoted(cells.header.cells[at])} was read as the Yahtzee bonus, by its place"
    return Guess(cells.place(at), reason, _Either(yahtzee=text))


def _reconciled(
    cells: CardCells, scores: Scores, counts: list[int]
) -> tuple[Scores, Guess[int] | Doubt | None]:
    """The scores with the count of bonuses. If it is stated in several ways, they must agree."""
    if len(counts) < 2:
        return scores._replace(bonuses=sum(counts)) if counts else scores, None
    at = max(cells.plan.bonuses, default=cells.plan.places.get(None, 0))
    if guess := bonuses_add_up(cells, at, scores, counts):
        return scores._replace(bonuses=guess.choice), guess
    if len(set(counts)) > 1:
        ways = " and as ".join(map(str, sorted(set(counts))))
        raise BadCellError(at, f"the Yahtzee bonuses are given twice, as {ways}; make them agree")
    scores = scores._replace(bonuses=counts[0])
    return scores, bonus_may_be_repeated(cells, at, scores)


@rule
def bonuses_add_up(
    cells: CardCells, at: int, scores: Scores, counts: list[int]
) -> Guess[int] | None:
    if not scores.is_confirmed(more_bonuses=sum(counts)):
        return None
    return Guess(cells.place(at), "the bonuses were added up, as in the total", sum(counts))


@rule
def bonus_is_also_denied(cells: CardCells, scores: Scores) -> Doubt | None:
    """The points say 0 where the count says 2, or the other way round."""
    texts = {kind: cells.line.cells[at] for at, kind in cells.plan.bonuses.items()}
    written = [texts.get(kind) for kind in (Kind.YAHTZEE_BONUS, _BONUS_COUNT)]
    if not all(written) or "0" not in written or scores.is_confirmed():
        return None
    reason = "The Yahtzee bonus and its count disagree, as one of them is 0; make them agree"
    return Doubt(cells.place(cells.plan.places[None]), reason)


@rule
def bonus_may_be_repeated(cells: CardCells, at: int, scores: Scores) -> Doubt | None:
    labels = [cells.header.cells[n] for n in cells.plan.bonuses if points_in(cells.line.cells[n])]
    if len(set(labels)) == len(labels) or scores.is_confirmed():
        return None
    reason = "This could be one more Yahtzee bonus, or the same one again; write a total"
    return Doubt(cells.place(at), reason)


def _with_those_in_the_total(
    cells: CardCells, found: WithBonuses, unsure: list[int]
) -> WithBonuses:
    """Add the bonuses in unsure and unknown fields, if the written total has them."""
    if not unsure and not cells.plan.unknown:
        return found
    scores, taken, decisions = found
    kinds, texts = cells.plan.fields.kinds, cells.line.cells
    unknown = [at for at in cells.plan.unknown if texts[at] and kinds[at] in _MAY_HOLD_BONUSES]
    for at in unsure + unknown:
        if guess := total_shows_a_bonus(cells, at, scores):
            scores, taken = scores._replace(bonuses=scores.bonuses + guess.choice), (*taken, at)
            decisions.append(guess)
        elif at in unsure:
            decisions.append(could_be_a_bonus(cells, at, scores))
    return WithBonuses(scores, taken, decisions)


def bonuses_in(text: str, rules: Rules) -> tuple[int, bool]:
    """The bonuses that any cell could stand for, and whether it has them as points."""
    try:
        return read_bonuses(text, bonus_worth(rules))
    except ValueError:
        return 0, False


@rule
def total_shows_a_bonus(cells: CardCells, at: int, scores: Scores) -> Guess[int] | None:
    if not scores.sums or not scores.has_yahtzee():
        return None
    count = bonuses_in(cells.line.cells[at], scores.rules)[0]
    if not count or scores.is_confirmed() or not scores.is_confirmed(more_bonuses=count):
        return None
    reason = f"{quoted(cells.header.cells[at])} was read as a Yahtzee bonus, as in the total"
    return Guess(cells.place(at), reason, count)


@rule
def could_be_a_bonus(cells: CardCells, at: int, scores: Scores) -> Doubt | None:
    if scores.is_confirmed():
        return None
    advice = how_to_settle(cells.header.cells[at], "Yahtzee bonus")
    return Doubt(
        cells.place(at), f"{quoted(cells.line.cells[at])} could be a Yahtzee bonus. {advice}"
    )
