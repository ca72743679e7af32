"""A card's cells as scores. A written total may choose between two readings, and alters none."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from .._support.text import quoted
from ..category import BOXES, YAHTZEE, Category
from ..dice import Dice
from ..joker import extra_yahtzee_bonus
from ..rules import HASBRO_2016, Rules
from ..scoring import POSSIBLE_POINTS, YAHTZEE_POINTS
from ..tally import Totals, add_up
from ..values import FrozenDict
from . import cells
from .account import Account, how_to_ignore, how_to_label, question
from .cards import Card
from .vocabulary import NO_SCORES, Kind
from .vocabulary.captions import tells_of_a_bonus

_rules_named = lru_cache(maxsize=64)(Rules.named)
_BONUS = "Yahtzee bonus"
_NO_DICE: FrozenDict[Category, Dice] = FrozenDict()
_MOST_BONUSES = 12
_RULES_OF_KNIFFEL = "no-joker, yahtzee_bonus=50"


class WrittenSum(NamedTuple):
    """A total on the card, with the fields of `Totals` that it may stand for, likeliest first."""

    meanings: tuple[str, ...]
    points: int
    at: int


# Cards share these, which spares a long file's reading much garbage collection.
_written_sum = lru_cache(maxsize=4096)(WrittenSum)


class Scores(NamedTuple):
    boxes: FrozenDict[Category, int]
    bonuses: int
    rules: Rules
    totals: Totals
    dice: FrozenDict[Category, Dice]
    sums: tuple[WrittenSum, ...]
    # No other cell can belong to it: its total adds up, or it has no room for more.
    is_proved: bool
    # A few boxes are blank, and yet it has a total that adds up.
    has_blank_zeros: bool


def scores_of(account: Account, card: Card, has_crosses: Callable[[], bool]) -> Scores | None:
    """None if the card is refused. Some players cross out a box that they did not get."""
    parts = [card.line[at] for at in card.plan.parts]
    account.heed_cautions(parts, card)
    account.use(parts)
    reader = _CardReader(account, card, has_crosses)
    try:
        return reader.scores()
    except ValueError as error:
        account.refuse(card.line[reader.at], str(error), reader.label(reader.at))
        account.use(card.line)
        return None


def crosses_things_out(account: Account, card: Card) -> bool:
    """Whether an X stands for nothing here: in a box, or for a bonus that has no Yahtzee."""
    texts = [account.texts[cell] for cell in card.line]
    places = list(card.plan.boxes.values())
    if YAHTZEE in card.plan.boxes and not cells.points_in(texts[card.plan.boxes[YAHTZEE]]):
        places += card.plan.bonuses
    return any(cells.is_cross(texts[at]) for at in places)


class _CardReader:
    def __init__(self, account: Account, card: Card, has_crosses: Callable[[], bool]) -> None:
        self._account, self._card, self._plan = account, card, card.plan
        self._has_crosses = has_crosses
        self._cells = [account.texts[cell] for cell in card.line]
        self._boxes: dict[Category, int] = {}
        self._dice: dict[Category, Dice] = {}
        self._sums: list[WrittenSum] = []
        # The count of Yahtzee bonuses, by each way in which the card states it.
        self._stated: dict[object, int] = {}
        # The position of a mark that may be a Yahtzee bonus or not.
        self._unsure: int | None = None
        # The position that is being read, for an error to name.
        self.at = card.plan.of_bonuses

    def label(self, at: int) -> str:
        return self._account.texts[self._card.labels[at]]

    def scores(self) -> Scores:
        named = self._card.details.get("rules")
        self._rules = self._account.rules or _rules_named(named or HASBRO_2016.name)
        # Under rules with no Yahtzee bonus, a written one is still read, for the audit to find.
        self._worth = self._rules.yahtzee_bonus or HASBRO_2016.yahtzee_bonus
        self._read_boxes()
        self._totals = add_up(self._boxes, 0, self._rules)
        self._read_bonuses_and_sums()
        self._bonuses = 0
        if any(self._stated.values()) or self._unsure is not None:
            self._settle_bonuses()
        for at in self._plan.others:
            if self._account.is_unused[self._card.line[at]]:
                self._weigh_other_field(at)
        is_proved = self._is_proved()
        blanks = len(BOXES) - len(self._boxes)
        are_few = 0 < blanks < len(self._boxes) and self._cells.count("") >= blanks
        has_zeros = are_few and self._adds_up(self._bonuses) and not self._card.is_export
        boxes, dice = FrozenDict(self._boxes), FrozenDict(self._dice) if self._dice else _NO_DICE
        totals = add_up(boxes, self._bonuses, self._rules) if self._bonuses else self._totals
        self._card.total = totals.grand_total
        sums = tuple(self._sums)
        return Scores(boxes, self._bonuses, self._rules, totals, dice, sums, is_proved, has_zeros)

    def _read_bonuses_and_sums(self) -> None:
        for at in sorted([*self._plan.bonuses, *self._plan.sums]):
            self.at, text = at, self._cells[at]
            if text and at in self._plan.bonuses:
                self._read_bonus(at, self._plan.bonuses[at])
            elif (points := cells.read_sum(text)) is not None:
                self._sums.append(_written_sum(self._plan.sums[at], points, at))

    def _read_boxes(self) -> None:
        texts, boxes, dice_at = self._cells, self._plan.boxes, self._plan.dice
        # Chance cannot be scratched, so a dash there shows that this writer means "open" by it.
        is_dash_open = Category.CHANCE in boxes and cells.is_dash(texts[boxes[Category.CHANCE]])
        for box, at in boxes.items():
            self.at = at
            text = cells.with_dice(texts[at], texts[dice_at[box]]) if box in dice_at else texts[at]
            points, dice, bonus = cells.read_box(text)
            if points is not None and not (is_dash_open and cells.is_dash(text)):
                self._boxes[box] = points
            if dice:
                self._dice[box] = dice
            if bonus:
                self._state("beside a score", str(bonus))
        count, rest = divmod(self._boxes.get(YAHTZEE, 0) - YAHTZEE_POINTS, self._worth)
        if 0 < count <= _MOST_BONUSES and not rest:
            self._boxes[YAHTZEE] = YAHTZEE_POINTS
            self._stated["in the box"] = count

    def _state(self, way: object, text: str, is_a_count: bool = False) -> None:
        """What is stated in one way adds up, as "2nd Yahtzee" and "3rd" do. Two ways must agree."""
        count = cells.read_bonuses(text, self._worth, is_a_count)
        self._stated[way] = self._stated.get(way, 0) + count

    def _read_bonus(self, at: int, kind: Kind) -> None:
        text = self._cells[at]
        while at - 1 in self._plan.bonuses and self.label(at - 1) == self.label(at):
            at -= 1
        if kind == "upper_bonus":
            self._add_upper_bonus(text)
        elif kind == "bonus":
            self._read_either_bonus(at, text)
        elif cells.is_cross(text) or (not cells.is_no(text) and self._is_kniffel(at)):
            self._unsure = self.at
        elif text == "0" or not cells.is_no(text):
            self._state(kind if kind == "next_yahtzee" else at, text, kind == "bonus_count")

    def _read_either_bonus(self, at: int, text: str) -> None:
        """A plain "Bonus" goes by its value, and failing that by its place."""
        points, upper_worth = cells.points_in(text) or 0, self._rules.upper_bonus
        count, rest = divmod(points, self._worth)
        if count and rest in (0, upper_worth) and points != upper_worth:
            self._state(at, str(count * self._worth))
            self._add_upper_bonus(str(rest or ""))
            reason = f"{points - rest} under {quoted(self.label(at))} was read as a Yahtzee bonus"
            self._account.assume(self._card.line[self.at], reason, [self._card], self.label(at))
        elif at in self._plan.upper_section or points > _MOST_BONUSES:
            self._add_upper_bonus(text)
        elif cells.is_no(text):
            return
        elif not self._has_yahtzee():
            self._add_upper_bonus(text)
        elif points > 1 or (points and not self._totals.upper_bonus):
            self._state(at, text)
        else:
            self._unsure = self.at

    def _add_upper_bonus(self, text: str) -> None:
        is_open = cells.is_dash(text) and Category.CHANCE not in self._boxes
        points = cells.read_upper_bonus(text, self._rules.upper_bonus)
        if points is not None and not is_open:
            self._sums.append(_written_sum(("upper_bonus",), points, self.at))

    def _settle_bonuses(self) -> None:
        """Of all the counts that the card could mean, the total may prove one."""
        counts = set(self._stated.values()) or {0}
        at = self._plan.of_bonuses if self._unsure is None else self._unsure
        if self._unsure is not None and self._has_yahtzee():
            counts.add(max(*counts, 1))
        proved = list(filter(self._adds_up, {*counts, sum(self._stated.values())}))
        is_the_printed_mark = not self._stated and self._plan.bonuses.get(at) != "bonus"
        if any(counts) and self._is_kniffel(at):
            reading = "An extra Kniffel could be worth 50, as in that game's own rules"
            options = (f"say --rules {quoted(x)}" for x in (_RULES_OF_KNIFFEL, HASBRO_2016.name))
            self._ask(at, question(reading, *options))
            self._sums.clear()
        elif proved or len(counts) == 1:
            self._bonuses = max(proved or counts)
        elif is_the_printed_mark and not self._has_crosses():
            self._bonuses = 1
            reason = "an X was read as one Yahtzee bonus, as on the printed card"
            self._account.assume(self._card.line[at], reason, [self._card], self.label(at))
        else:
            self._bonuses = min(counts)
            reading = f"This card could have {max(counts)} Yahtzee bonus(es), and not {min(counts)}"
            fixes = (f"write just {x * self._worth} for them" for x in (max(counts), min(counts)))
            self._ask(at, question(reading, *fixes))

    def _is_kniffel(self, at: int) -> bool:
        if self._account.rules or "rules" in self._card.details:
            return False
        labels = self.label(at) + self.label(self._plan.boxes.get(YAHTZEE, at))
        return "kniffel" in labels.lower()

    def _weigh_other_field(self, at: int) -> None:
        """A mark under an unknown label is a bonus if the total has it. Else it is asked about."""
        cell, text, label = self._card.line[at], self._cells[at], self.label(at)
        count = 0
        with suppress(ValueError):
            count = cells.read_bonuses(text, self._worth) if self._has_yahtzee() else 0
        if self._card.is_export and self._plan.meanings[at].kind != "unknown":
            self._account.use([cell])
        elif self._is_proved() or not self._could_count(at, is_a_mark=count > 0):
            self._account.pass_over([cell], "it is no box, bonus or total", label)
        elif count and self._adds_up(self._bonuses + count):
            self._bonuses += count
            self._account.use([cell])
        else:
            missing = [box for box in BOXES if cells.points_in(text) in POSSIBLE_POINTS[box]]
            meaning = next((box.label for box in missing if box not in self._plan.boxes), _BONUS)
            if_so = how_to_label("" if " " in text else label, meaning)
            reading = f"{quoted(text)} could belong under {meaning}"
            self._ask(at, question(reading, if_so, how_to_ignore(label)))

    def _could_count(self, at: int, is_a_mark: bool) -> bool:
        text, kind = self._cells[at], self._plan.meanings[at].kind
        is_before_the_boxes = at < self._plan.first_box and Category.ACES in self._plan.boxes
        is_an_index = is_before_the_boxes and not self.label(at)
        if kind in NO_SCORES or kind == "team" or is_an_index or text == str(self._total(0)):
            return kind in ("note", "unknown") and tells_of_a_bonus(text)
        return (
            is_a_mark or tells_of_a_bonus(text) or not (cells.is_no(text) or cells.is_prose(text))
        )

    def _has_yahtzee(self) -> bool:
        in_box = self._boxes.get(YAHTZEE)
        return in_box == YAHTZEE_POINTS or extra_yahtzee_bonus(in_box, self._rules) > 0

    def _total(self, bonuses: int) -> int:
        return self._totals.grand_total + bonuses * self._rules.yahtzee_bonus

    def _adds_up(self, bonuses: int) -> bool:
        written = [own.points for own in self._sums if own.meanings[0] == "grand_total"]
        return bool(written) and self._total(bonuses) in written

    def _is_proved(self) -> bool:
        has_room = self._has_yahtzee() or self._plan.is_partial
        return not has_room or self._adds_up(self._bonuses)

    def _ask(self, at: int, asked: str) -> None:
        self._account.ask(self._card.line[at], asked, [self._card], self.label(at))
