"""Reading one record's cells into an entry, whatever format and layout it came from."""

from collections.abc import Hashable
from functools import lru_cache

from ..category import YAHTZEE, Category
from ..dice import Dice
from ..rules import HASBRO_2016, Rules
from ..scoring import YAHTZEE_POINTS
from ..values import FrozenDict
from .cells import is_score, read_bonuses, read_box, read_sum, read_upper_bonus, with_dice
from .entry import Entry, WrittenSum
from .errors import SheetError
from .grid import Record
from .labels import DETAILS, Kind
from .names import unguarded
from .plan import Plan, plan_for

_NO_DICE: FrozenDict[Category, Dice] = FrozenDict()
_rules_named = lru_cache(maxsize=64)(Rules.named)


class _Cells:
    """A record's cells. It remembers the last one read, so that an error can name its place."""

    def __init__(self, record: Record) -> None:
        self._cells = record.cells
        self.last: int | None = None

    def __getitem__(self, index: int) -> str:
        self.last = index
        return self._cells[index]


def _details(record: Record, plan: Plan) -> list[str | None]:
    """The player, game, date and rules."""
    own = {kind: record.cells[at] for kind, at in plan.details.items()}
    return [unguarded(own.get(kind) or record.details.get(kind, "")) for kind in DETAILS]


def _match(record: Record, game: str | None, date: str | None) -> Hashable:
    return record.origin.source, game, date, "" if game else record.table


def match_of(record: Record) -> Hashable:
    """What the cards of one game have in common; known even of a card that cannot be read."""
    _, game, date, _ = _details(record, plan_for(record.origin.labels))
    return _match(record, game, date)


def interpret(record: Record, rules: Rules | None) -> Entry:
    """The record as an entry under the given rules, else those it names, else the default."""
    origin, plan = record.origin, plan_for(record.origin.labels)
    _check_labels(record, plan)
    player, game, date, rules_name = _details(record, plan)
    cells = _Cells(record)
    try:
        cells.last = plan.details.get(Kind.RULES)
        rules = rules or (_rules_named(rules_name) if rules_name else HASBRO_2016)
        boxes, dice, dashes_are_open = _read_boxes(cells, plan)
        sums, bonuses = _read_bonuses(cells, plan, rules, boxes, dashes_are_open)
        for at, meanings in plan.sums.items():
            if (points := read_sum(cells[at])) is not None:
                sums.append(WrittenSum(meanings, points, at))
    except ValueError as error:
        place = str(origin) if cells.last is None else origin.place(cells.last)
        raise SheetError(place, str(error)) from None
    return Entry(
        boxes=FrozenDict(boxes),
        yahtzee_bonuses=bonuses,
        rules=rules,
        player=player,
        game=game,
        date=date,
        dice=FrozenDict(dice) if dice else _NO_DICE,
        _sums=tuple(sums),
        _origin=origin,
        _cells=plan.cells,
        _match=_match(record, game, date),
    )


def _check_labels(record: Record, plan: Plan) -> None:
    scored = {
        at: problem
        for at, problem in plan.problems_if_scored.items()
        if is_score(record.cells[at]) or (at in plan.among_boxes and record.cells[at])
    }
    if problems := plan.problems or scored:
        at = min(problems)
        raise SheetError(record.origin.place(at, record.label_line), problems[at])
    if record.problem:
        raise SheetError(str(record.origin), record.problem)


def _read_boxes(
    cells: _Cells, plan: Plan
) -> tuple[dict[Category, int], dict[Category, Dice], bool]:
    boxes, dice, dashes = {}, {}, []
    for box, at in plan.boxes.items():
        text = (
            with_dice(dice=cells[plan.dice[box]], score=cells[at])
            if box in plan.dice
            else cells[at]
        )
        points, roll, is_dash = read_box(text)
        if points is not None:
            boxes[box] = points
        if roll is not None:
            dice[box] = roll
        if is_dash:
            dashes.append(box)
    # Chance cannot be scratched, so a dash there shows that this writer means "open" by it.
    dashes_are_open = bool(dashes) and Category.CHANCE in dashes
    for box in dashes if dashes_are_open else ():
        del boxes[box]
    return boxes, dice, dashes_are_open


def _read_bonuses(
    cells: _Cells, plan: Plan, rules: Rules, boxes: dict[Category, int], dashes_are_open: bool
) -> tuple[list[WrittenSum], int]:
    """The upper bonus as written, and the Yahtzee bonuses, taken out of the Yahtzee box too."""
    # Under rules with no Yahtzee bonus, a written one is still read, for the audit to find.
    worth = rules.yahtzee_bonus or HASBRO_2016.yahtzee_bonus
    sums, counts = [], set()
    for at in plan.upper_bonuses if plan.either_bonus is None else [plan.either_bonus]:
        points = read_upper_bonus(cells[at], rules.upper_bonus, dashes_are_open)
        if at == plan.either_bonus and points and points > max(rules.upper_bonus, worth - 1):
            count, rest = divmod(points, worth)
            if rest in (0, rules.upper_bonus):
                counts.add(count)
                points = rest or None
        if points is not None:
            sums.append(WrittenSum(("upper_bonus",), points, at))
    piled, rest = divmod(boxes.get(YAHTZEE, 0) - YAHTZEE_POINTS, worth)
    if 0 < piled <= 12 and not rest:
        boxes[YAHTZEE] = YAHTZEE_POINTS
        counts.add(piled)
    for bonus_cells, counted in plan.yahtzee_bonuses:
        counts.add(sum(read_bonuses(cells[at], worth, counted) for at in bonus_cells))
    counts.discard(0)
    if len(counts) > 1:
        stated = " and as ".join(map(str, sorted(counts)))
        raise ValueError(f"the Yahtzee bonuses are given twice, as {stated}; make them agree")
    return sums, sum(counts)
