"""Reading one line's cells as a card. Written totals choose between readings, and alter none."""

from functools import lru_cache

from ...category import YAHTZEE, Category
from ...rules import HASBRO_2016, Rules
from ...scoring import YAHTZEE_POINTS
from ..cells import (
    is_dash,
    is_no,
    points_in,
    read_bonuses,
    read_box,
    read_sum,
    read_upper_bonus,
    with_dice,
)
from ..entry import WrittenSum
from ..errors import SheetError
from ..ledger import Ledger
from ..places import Remark
from ..vocabulary import Kind
from .doubts import MOST_BONUSES, weigh_as_bonus
from .table import Card

_rules_named = lru_cache(maxsize=64)(Rules.named)


class CardReader:
    def __init__(self, rules: Rules | None, ledger: Ledger) -> None:
        self._rules, self._ledger = rules, ledger
        # The field that is being read, for an error to name.
        self._at: int | None = None

    def read(self, card: Card) -> None:
        """Fill in the card under the given rules, else those it names, else the default."""
        cells, named = card.line.cells, card.details.get(Kind.RULES)
        try:
            self._at = None
            if self._rules or (named and not is_dash(named)):
                card.rules = self._rules or _rules_named(named)
            card.boxes, added = self._read_boxes(card)
            for at, meanings in card.plan.sums.items():
                self._at = at
                if (points := read_sum(cells[at])) is not None:
                    card.sums += (WrittenSum(meanings, points, at),)
            self._read_bonuses(card, added)
            if len(card.plan.sums) > 1:
                self._drop_running_totals(card)
        except ValueError as error:
            card.boxes = None
            self._ledger.refuse(SheetError(card.place(self._at).text, str(error)))

    def _read_boxes(self, card: Card) -> tuple[dict[Category, int], int]:
        """The filled boxes, and the points that are added to scores, as in "20 + 100"."""
        cells, plan = card.line.cells, card.plan
        boxes: dict[Category, int] = {}
        dashes, added = [], 0
        for box, at in plan.boxes:
            self._at = at
            text = with_dice(cells[at], cells[plan.dice[box]]) if box in plan.dice else cells[at]
            points, dice, is_a_dash, bonus = read_box(text)
            if points is None:
                continue
            if box in boxes:
                raise ValueError(f"{box.label} is given twice; remove one, or name each card")
            boxes[box] = points
            added += bonus
            if dice:
                card.dice = (card.dice or {}) | {box: dice}
            if is_a_dash:
                dashes.append(box)
        # Chance cannot be scratched, so a dash there shows that this writer means "open" by it.
        for box in dashes if dashes and Category.CHANCE in dashes else ():
            del boxes[box]
        return boxes, added

    def _read_bonuses(self, card: Card, added: int) -> None:
        cells, labels, boxes = card.line.cells, card.header.cells, card.boxes or {}
        # Under rules with no Yahtzee bonus, a written one is still read, for the audit to find.
        worth = card.rules.yahtzee_bonus or HASBRO_2016.yahtzee_bonus
        # Each way in which the bonuses are stated, with its count. They must all agree.
        stated: dict[object, int] = {"added": added and read_bonuses(str(added), worth).number}
        piled, rest = divmod(boxes.get(YAHTZEE, 0) - YAHTZEE_POINTS, worth)
        if 0 < piled <= MOST_BONUSES and not rest:
            boxes[YAHTZEE], stated[YAHTZEE] = YAHTZEE_POINTS, piled
        unsure, start = [], 0
        for at, kind in card.plan.bonuses.items():
            # Neighbours with one label add up; any others state the same bonuses again.
            is_same = at - 1 in card.plan.bonuses and labels[at] in ("", labels[at - 1])
            self._at, start = at, start if is_same else at
            if not (text := cells[at]):
                continue
            if kind is Kind.UPPER_BONUS:
                _add_upper_bonus(card, at, text)
            elif (marks := _either_bonus(card, at, worth) if kind is Kind.BONUS else text) is None:
                unsure.append(at)
            else:
                count, are_points = read_bonuses(marks, worth, kind is Kind.BONUS_COUNT)
                key = (None if kind is Kind.NEXT_YAHTZEE else start, are_points)
                stated[key] = stated.get(key, 0) + count
        counts = list(filter(None, stated.values()))
        card.bonuses = max(counts, default=0)
        if len(counts) > 1:
            self._reconcile(card, counts, start)
        for at in unsure:
            weigh_as_bonus(card, at, self._ledger)

    def _reconcile(self, card: Card, counts: list[int], at: int) -> None:
        labels = [card.header.cells[n] for n in card.plan.bonuses if points_in(card.line.cells[n])]
        if card.is_confirmed(sum(counts) - card.bonuses):
            card.bonuses = sum(counts)
            self._ledger.assume(card.place(at), "the bonuses were added up, as in the total")
        elif len(set(counts)) > 1:
            ways = " and as ".join(map(str, sorted(set(counts))))
            raise ValueError(f"the Yahtzee bonuses are given twice, as {ways}; make them agree")
        elif len(set(labels)) < len(labels) and not card.is_confirmed():
            text = "This could be one more Yahtzee bonus, or the same one again; write a total"
            card.doubts += (Remark(card.place(at), text),)

    def _drop_running_totals(self, card: Card) -> None:
        """Beside a total that is right, a larger "Total" runs on from earlier games."""
        grand = [written for written in card.sums if "grand_total" in written.meanings]
        for written in grand if len(grand) > 1 and card.is_confirmed() else ():
            is_vague = card.plan.fields.kinds[written.cell] is not Kind.GRAND
            if is_vague and written.points > card.totals().grand_total:
                card.sums = tuple(other for other in card.sums if other is not written)
                self._ledger.pass_over(card.place(written.cell), "it sums up several games")


def _either_bonus(card: Card, at: int, worth: int) -> str | None:
    """Takes the upper bonus from a lone "Bonus". Returns its Yahtzee bonuses; None if unsure."""
    text, plan, upper_worth = card.line.cells[at], card.plan, card.rules.upper_bonus
    points = points_in(text) or 0
    count, rest = divmod(points, worth)
    if count and rest in (0, upper_worth) and points != upper_worth:
        _add_upper_bonus(card, at, str(rest or ""))
        return str(count * worth)
    if at in plan.unplaced and is_no(text):
        # Nothing of either bonus, unless the total shows that the upper one was forgotten.
        if len(plan.bonuses) > 1 or (card.sums and card.is_confirmed()) or not plan.sums:
            return ""
    elif at in plan.unplaced and points <= MOST_BONUSES and card.has_yahtzee():
        kinds = [kind for n, kind in plan.bonuses.items() if n not in plan.unplaced]
        if Kind.BONUS in kinds or Kind.UPPER_BONUS in kinds:
            return text
        if not kinds:
            could_be_upper = text in "xX" or text[0] == "=" or card.totals().upper_bonus
            return None if could_be_upper and points < 2 else text
    _add_upper_bonus(card, at, text)
    return ""


def _add_upper_bonus(card: Card, at: int, text: str) -> None:
    is_open = is_dash(text) and Category.CHANCE not in (card.boxes or ())
    if not is_open and (points := read_upper_bonus(text, card.rules.upper_bonus)) is not None:
        card.sums += (WrittenSum(("upper_bonus",), points, at),)
