"""Folding dice, a column of bonuses, and ticks that spill over, into the card beside them."""

from collections.abc import Callable, Iterable

from ..cells import is_dice, points_in, with_dice
from ..vocabulary import BONUSES
from .table import Candidate, Table

_BONUS_POINTS = (0, 100)


def folded(table: Table) -> Table:
    boxes = table.fields.boxes
    marks = [at for at, kind in enumerate(table.fields.kinds) if kind in BONUSES]
    kept: list[Candidate] = []
    # The first line of dice shows whether all of them stand before their scores, or after.
    do_dice_lead: bool | None = None
    dice: Candidate | None = None
    for line in table.candidates:
        scores = [line.line.cells[at] for at in boxes if line.line.cells[at]]
        if scores and not dice and all(map(is_dice, scores)):
            if do_dice_lead is None:
                do_dice_lead = not (kept and table.is_scored(kept[-1]))
            if do_dice_lead:
                dice = line
            else:
                kept[-1] = _with(kept[-1], line, boxes, with_dice)
        elif kept and _holds_bonuses(line, scores):
            kept[-1] = _with(kept[-1], line, boxes, _with_bonus)
        elif kept and _holds_only(line, marks):
            kept[-1] = _with(kept[-1], line, marks, _with_marks)
        else:
            kept.append(_with(line, dice, boxes, with_dice) if dice else line)
            dice = None
    return table.having([*kept, dice] if dice else kept)


def _holds_bonuses(line: Candidate, scores: list[str]) -> bool:
    return line.role in BONUSES and all(points_in(score) in _BONUS_POINTS for score in scores)


def _holds_only(line: Candidate, fields: list[int]) -> bool:
    cells = line.line.cells
    return sum(map(bool, cells)) == sum(bool(cells[at]) for at in fields)


def _with_bonus(score: str, bonus: str) -> str:
    return f"{score} + {bonus}" if points_in(bonus) else score


def _with_marks(marks: str, more: str) -> str:
    return f"{marks} {more}".strip()


def _with(
    card: Candidate, helper: Candidate, fields: Iterable[int], join: Callable[[str, str], str]
) -> Candidate:
    cells, taken = list(card.line.cells), [*helper.other_cells]
    for at in fields:
        if helper.line.cells[at]:
            cells[at] = join(cells[at], helper.line.cells[at])
            taken.append(helper.line.ids[at])
    if helper.player == card.player or helper.role:
        taken += [cell for detail in helper.details.values() for cell in detail.cells]
    line = card.line._replace(cells=tuple(cells))
    return card._replace(line=line, other_cells=(*card.other_cells, *taken))
