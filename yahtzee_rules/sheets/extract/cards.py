"""Reading one line's cells as a card. Written totals choose between readings, and alter none."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ...category import Category
from ...dice import Dice
from ...rules import HASBRO_2016, Rules
from ..cells import is_dash, read_box, read_sum, with_dice
from ..decisions import Aside, Decision, Guess, how_to_ignore, rule
from ..details import Details
from ..entry import WrittenSum
from ..errors import SheetError
from ..exports import GROUP
from ..failures import has_failed, is_error, why_it_failed
from ..layout import CardTable
from ..layout.table import Candidate
from ..vocabulary import Kind, squeezed
from .bonuses import CardCells, bonus_worth, with_bonuses
from .drafts import BadCellError, CardDraft, Extracted, Scores

_UNLIKELY = "most of these are no scores of their boxes; if it is no card,"
_rules_named = lru_cache(maxsize=64)(Rules.named)


class _Boxes(NamedTuple):
    points: dict[Category, int]
    dice: dict[Category, Dice]
    dashes: list[Category]
    # The points that are added to scores, as in "20 + 100".
    added: int


class _Read(NamedTuple):
    scores: Scores | None
    used: tuple[int, ...]
    decisions: tuple[Decision, ...] = ()
    asides: tuple[Aside, ...] = ()


def cards_of(found: CardTable, lines: Iterable[Candidate], rules: Rules | None) -> Extracted:
    """A draft for each of these lines, and for each of the table's that is refused."""
    table, plan = found.table, found.plan
    shared = (*table.guesses, *table.doubts)
    keys = list(map(squeezed, table.header.cells)) if table.is_export else []
    group = keys.index(GROUP) if GROUP in keys else None

    def draft(line: Candidate, read: _Read) -> CardDraft:
        return CardDraft(
            line=line.line,
            header=table.header,
            details=line.details,
            paragraph=line.paragraph,
            together=None if group is None else line.line.cells[group],
            decisions=shared + read.decisions,
            used=read.used,
            other_cells=line.other_cells,
            has_own_sheet=False,
            plan=plan,
            scores=read.scores,
            role=line.role,
            is_export=table.is_export,
        )

    drafts, asides, errors = extracted = Extracted([], [], [])
    for line in lines:
        cells = CardCells(line.line, table.header, plan)
        try:
            read = _read(cells, rules or rules_named_in(line.details))
        except BadCellError as error:
            errors.append(_refusal(line, cells, error))
            read = _Read(None, plan.parts)
        drafts.append(draft(line, read))
        asides += read.asides
    for line in found.unlikely:
        errors.append(_refusal_as_unlikely(line, CardCells(line.line, table.header, plan)))
        drafts.append(draft(line, _Read(None, plan.parts)))
    return extracted


def _refusal(line: Candidate, cells: CardCells, error: BadCellError) -> SheetError:
    if error.at is None:
        return SheetError(line.place().text, str(error))
    # A spreadsheet's error spreads to the sums, so it is the first one that needs mending.
    if is_error(cells.line.cells[error.at]) and (first := _first_failure(cells)):
        return first
    return SheetError(cells.place(error.at).text, str(error))


def _refusal_as_unlikely(line: Candidate, cells: CardCells) -> SheetError:
    first_box = cells.line.cells[cells.plan.fields.first_box]
    if has_failed(first_box, cells.line.sheet) and (first := _first_failure(cells)):
        return first
    return SheetError(line.place().text, f"{_UNLIKELY} {how_to_ignore(line.player)}")


def _first_failure(cells: CardCells) -> SheetError | None:
    for at in cells.plan.parts:
        if has_failed(cells.line.cells[at], cells.line.sheet):
            return SheetError(cells.place(at).text, why_it_failed(cells.line.cells[at]))
    return None


def rules_named_in(details: Details) -> Rules:
    named = details.get(Kind.RULES)
    try:
        return HASBRO_2016 if not named or is_dash(named.text) else _rules_named(named.text)
    except ValueError as error:
        raise BadCellError(None, error) from None


def _read(cells: CardCells, rules: Rules) -> _Read:
    boxes = _boxes(cells)
    decisions: list[Decision | None] = []
    points = boxes.points
    if boxes.dashes and (guess := dashes_are_open_boxes(cells, boxes)):
        points = guess.choice
        decisions.append(guess)
    scores = Scores(rules, points, boxes.dice, _sums(cells))
    scores, taken, about_bonuses = with_bonuses(cells, scores, boxes.added)
    decisions += about_bonuses
    read = _Read(scores, cells.plan.parts + taken, tuple(filter(None, decisions)))
    if len(scores.sums) > 1:
        read = _with_sums_settled(cells, read, scores)
    if cells.line.sheet.uncalculated:
        unchecked = (sum_was_never_calculated(cells, at) for at in cells.plan.parts)
        read = read._replace(asides=(*read.asides, *filter(None, unchecked)))
    return read


def _with_sums_settled(cells: CardCells, read: _Read, scores: Scores) -> _Read:
    """Of several written totals, one may be a section's, and another that of several games."""
    decisions = list(read.decisions)
    if lower := last_total_is_the_lower_one(cells, scores):
        scores = lower.choice
        decisions.append(lower)
    asides = {own.at: a for own in scores.sums if (a := total_of_several_games(cells, scores, own))}
    return _Read(
        scores._replace(sums=tuple(own for own in scores.sums if own.at not in asides)),
        tuple(at for at in read.used if at not in asides),
        (*decisions, *(aside.as_guess() for aside in asides.values())),
        tuple(asides.values()),
    )


def _boxes(cells: CardCells) -> _Boxes:
    texts, dice_fields = cells.line.cells, cells.plan.dice
    boxes: dict[Category, int] = {}
    dice, dashes, added = {}, [], 0
    for box, at in cells.plan.boxes:
        text = with_dice(texts[at], texts[dice_fields[box]]) if box in dice_fields else texts[at]
        try:
            cell = read_box(text)
        except ValueError as error:
            raise BadCellError(at, error) from None
        if cell.points is None:
            continue
        if box in boxes:
            raise BadCellError(at, f"{box.label} is given twice; remove one, or name each card")
        boxes[box] = cell.points
        added += cell.bonus
        if cell.dice:
            dice[box] = cell.dice
        if cell.is_dash:
            dashes.append(box)
    return _Boxes(boxes, dice, dashes, added)


def _sums(cells: CardCells) -> tuple[WrittenSum, ...]:
    sums = []
    for at, meanings in cells.plan.sums.items():
        try:
            points = read_sum(cells.line.cells[at])
        except ValueError as error:
            raise BadCellError(at, error) from None
        if points is not None:
            sums.append(WrittenSum(meanings, points, at))
    return tuple(sums)


@rule
def dashes_are_open_boxes(cells: CardCells, boxes: _Boxes) -> Guess[dict[Category, int]] | None:
    """Chance cannot be scratched, so a dash there shows that this writer means "open" by it."""
    if Category.CHANCE not in boxes.dashes:
        return None
    filled = {box: points for box, points in boxes.points.items() if box not in boxes.dashes}
    place = cells.place(cells.plan.places[Category.CHANCE])
    return Guess(place, "a dash is an open box on a card whose Chance has one", filled)


@rule
def sum_was_never_calculated(cells: CardCells, at: int) -> Aside | None:
    if cells.line.cells[at] not in cells.line.sheet.uncalculated:
        return None
    return Aside(cells.place(at), "this formula was never calculated, so it was not checked")


@rule
def last_total_is_the_lower_one(cells: CardCells, scores: Scores) -> Guess[Scores] | None:
    """Each section may end in a Total, with no grand total after them."""
    labels = cells.header.cells
    grand = next((own for own in scores.sums if own.meanings == ("grand_total",)), None)
    if not grand or not any(
        s is not grand and labels[s.at] == labels[grand.at] for s in scores.sums
    ):
        return None
    totals = scores.totals()
    is_lower = grand.points in (totals.lower, totals.lower + totals.yahtzee_bonus)
    if not is_lower or grand.points == totals.grand_total:
        return None
    sums = tuple(own._replace(meanings=("lower",)) if own is grand else own for own in scores.sums)
    reason = "the last total is that of the lower section"
    return Guess(cells.place(grand.at), reason, scores._replace(sums=sums))


@rule
def total_of_several_games(cells: CardCells, scores: Scores, written: WrittenSum) -> Aside | None:
    """Beside a total that is right, a larger "Total" runs on from earlier games."""
    if "grand_total" not in written.meanings or cells.plan.fields.kinds[written.at] is Kind.GRAND:
        return None
    excess = written.points - scores.totals().grand_total
    may_be_a_bonus = scores.has_yahtzee() and excess % bonus_worth(scores.rules) == 0
    if excess <= 0 or may_be_a_bonus or not scores.is_confirmed():
        return None
    return Aside(
        cells.place(written.at),
        "it sums up several games",
        [cells.line.ids[written.at]],
        is_a_guess=True,
    )
