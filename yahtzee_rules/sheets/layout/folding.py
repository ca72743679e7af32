"""Folding dice, a column of bonuses, and ticks that spill over, into the card beside them."""

from collections.abc import Callable, Iterable

from ..cells import is_dice, points_in, with_dice
from ..vocabulary import BONUSES
from .table import Candidate, Table

_BONUS_POINTS = (0, 100)


def folded(table: Table) -> Table:
    marks = [at for at, kind in enumerate(table.fields.kinds) if kind in BONUSES]
    kept: list[Candidate] = []
    for line in _with_dice_folded(table):
        if kept and _holds_bonuses(line, _scores(table, line)):
            kept[-1] = _with(kept[-1], line, table.fields.boxes, _with_bonus)
        elif kept and _holds_only(line, marks):
            kept[-1] = _with(kept[-1], line, marks, _with_marks)
        else:
            kept.append(line)
    return table.having(kept)


def _scores(table: Table, line: Candidate) -> list[str]:
    return [line.line.cells[at] for at in table.fields.boxes if line.line.cells[at]]


def _holds_dice(table: Table, line: Candidate) -> bool:
    scores = _scores(table, line)
    return bool(scores) and all(map(is_dice, scores))


def _with_dice_folded(table: Table) -> list[Candidate]:
    """The first line of dice shows whether all of them stand after their scores, or before."""
    lines = list(table.candidates)
    first = next((at for at, line in enumerate(lines) if _holds_dice(table, line)), None)
    if first is None:
        return lines
    do_dice_follow = first > 0 and table.is_scored(lines[first - 1])
    ordered = lines if do_dice_follow else lines[::-1]
    kept: list[Candidate] = []
    for line in ordered:
        if kept and _holds_dice(table, line):
            kept[-1] = _with(kept[-1], line, table.fields.boxes, with_dice)
        else:
            kept.append(line)
    return kept if do_dice_follow else kept[::-1]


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
