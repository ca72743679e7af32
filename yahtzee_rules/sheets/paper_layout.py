"""Cards as on paper: the boxes down one column, and a card in each column beside them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count, filterfalse

from ..category import YAHTZEE, Category
from ..scoring import BEST_POINTS, PATTERN_POINTS
from .cells import is_dice, is_open, is_score, with_dice
from .errors import MOST_LABELS, SheetError, too_large
from .grid import Origin, Record, Row, column_name
from .headings import Line, header_rows, name_above, naming_of, refuse_other_games
from .labels import (
    BONUSES,
    DETAILS,
    SUMS,
    Kind,
    box_of,
    classify,
    is_summary,
    squeezed,
)

_HINT = re.compile(
    r"(?i)\b(?:sum|add|count|total|score|any|each|all|dice|sequence|row|same|alike|kind|pair)\b"
)
_BEST = {box: str(points) for box, points in BEST_POINTS.items()}
_FIXED = {box: _BEST[box] for box in (*PATTERN_POINTS, YAHTZEE)}
_SECTION = re.compile("(?:upper|lower|top|bottom)(?:section|half)?")


@dataclass
class _Block:
    """Headings, then the rows of boxes and sums below them."""

    head: list[Line] = field(default_factory=list)
    body: list[Line] = field(default_factory=list)
    boxes: list[Category] = field(default_factory=list)
    # Headings met among or below the boxes, which may still say whose card it is.
    foot: list[Line] = field(default_factory=list)


def is_hint(cell: str) -> bool:
    """Whether a cell says how to score, as the printed card's second column does."""
    return not is_score(cell) and bool(_HINT.search(cell))


def label_column(rows: list[Row]) -> int | None:
    """The column that names most boxes."""
    found = Counter(at for row in rows for at, cell in enumerate(row.cells) if box_of(cell))
    return min(found, key=lambda at: (-found[at], at), default=None)


def paper_records(source: str, rows: Iterable[Row], column: int) -> Iterator[Record | SheetError]:
    """The cards of rows whose labels are in this column."""
    carried: dict[Kind, str] = {}
    for block in _blocks(_line(row, column) for row in rows):
        try:
            records = list(_block_records(source, block, column)) if block.boxes else []
        except SheetError as error:
            yield error
            continue
        for record in records:
            # "Game 2" above several players' cards, or a name above several games, holds for all.
            own = record.details
            keeps = {Kind.GAME, Kind.DATE, Kind.RULES} if Kind.PLAYER in own else set(DETAILS)
            details = {k: v for k, v in carried.items() if k in keeps and own and len(records) == 1}
            carried = details | dict(own) if len(records) == 1 else {}
            yield record._replace(details=details | dict(own))


def _line(row: Row, column: int) -> Line:
    if row.is_typed and not box_of(row.cell(column)):
        first = next(at for at, cell in enumerate([*row.cells, "."]) if cell)
        if first <= column or len(row.cells) - first == 2:
            return Line(row, row.cell(first), dict(enumerate(row.cells[first + 1 :], column + 1)))
    label = next(filter(None, reversed(row.cells[: column + 1])), "")
    return Line(row, label, {at: c for at, c in enumerate(row.cells) if at > column and c})


def _is_body(line: Line, after_box: bool) -> bool:
    kind, box = classify(line.label)
    scored = any(map(is_score, line.values.values()))
    if kind is Kind.BOX:
        # "Yahtzee" is also the title of the game.
        filled_in = scored or any(map(is_open, line.values.values()))
        return box is not YAHTZEE or filled_in or (after_box and not line.row.after_gap)
    if not line.label or _SECTION.fullmatch(squeezed(line.label)):
        numbers_games = all(map(str.__eq__, line.values.values(), map(str, count(1))))
        return scored and not numbers_games
    if kind in (*BONUSES, *SUMS):
        return scored or after_box
    return scored and kind in (Kind.UNKNOWN, Kind.OTHER_GAME, Kind.DICE)


def _runs(lines: Iterable[Line]) -> Iterator[_Block]:
    """The lines, cut at every heading or gap where another card could begin."""
    run, trails_last_run = _Block(), False
    for line in lines:
        box, is_body = box_of(line.label), _is_body(line, after_box=bool(run.boxes))
        if run.body:
            is_cut = not is_body or (line.row.after_gap and box is not None)
        else:
            is_cut = trails_last_run and line.row.after_gap
        if is_cut:
            yield run
            run, trails_last_run = _Block(), not line.row.after_gap
        (run.body if is_body else run.head).append(line)
        if is_body and box:
            run.boxes.append(box)
    yield run


def _blocks(lines: Iterable[Line]) -> Iterator[_Block]:
    """The runs, joined into one block for each card or table of cards."""
    block = _Block()
    for run in _runs(lines):
        if block.boxes and (len(block.body) > MOST_LABELS or _starts_card(block, run)):
            yield block
            block = run
            continue
        if block.boxes:
            block.foot += run.head
            # A misspelt or unreadable box among the headings must reach the interpreter.
            kinds = (Kind.BOX, Kind.UNKNOWN, Kind.OTHER_GAME, Kind.DICE)
            block.body += [line for line in run.head if classify(line.label).kind in kinds]
        else:
            block.head += run.head
        block.body += run.body
        block.boxes += run.boxes
    yield block


def _starts_card(block: _Block, run: _Block) -> bool:
    old, new = naming_of(block.head), naming_of(run.head)
    if any(old.get(kind, names) != names for kind, names in new.items()):
        return True
    repeats = not set(run.boxes).isdisjoint(block.boxes)
    if run.boxes and run.head and run.head[0].row.after_gap and name_above(run.head):
        return bool(name_above(block.head)) or repeats
    is_headed = any(not _SECTION.fullmatch(squeezed(line.label)) for line in run.head)
    return repeats and (is_headed or run.boxes[0] is block.boxes[0])


def _block_records(source: str, block: _Block, label_at: int) -> Iterator[Record]:
    if YAHTZEE not in block.boxes:
        block.body += [line for line in block.head if box_of(line.label)]
    if len(block.body) > MOST_LABELS:
        raise too_large(
            f"{source}, row {block.body[0].row.number}", f"{MOST_LABELS} rows to a card"
        )
    refuse_other_games(source, [line.row for line in block.head])
    dice_for = _score_columns(source, block)
    naming = naming_of(block.foot) | naming_of(block.head)
    if Kind.PLAYER not in naming and (name := name_above(block.head)):
        naming[Kind.PLAYER] = {0: name}
    labels = tuple(line.label for line in block.body)
    numbers = [line.row.number for line in block.body]
    is_typed = all(line.row.is_typed for line in block.body)
    several_players = len(naming.get(Kind.PLAYER, ())) > 1
    details: dict[Kind, str] = {}
    for column in range(max(dice_for, default=-1) + 1):
        # A heading also covers the columns to its right, as a merged cell does...
        here = {kind: names[column] for kind, names in naming.items() if column in names}
        details = details | here
        if column not in dice_for:
            continue
        cells = [line.values.get(column, "") for line in block.body]
        if dice := dice_for[column]:
            cells = [
                with_dice(line.values.get(column, ""), line.values.get(dice, ""))
                for line in block.body
            ]
        origin = Origin(source, "" if is_typed else column_name(column), labels, numbers)
        table = f"row {numbers[0]}" if several_players else ""
        yield Record(origin, cells, details, table, column_name(label_at))
        # ...but one player has two cards only in different games.
        if Kind.GAME not in naming and Kind.DATE not in naming:
            details = {kind: text for kind, text in details.items() if kind is not Kind.PLAYER}


def _score_columns(source: str, block: _Block) -> dict[int, int]:
    """The columns that hold cards, each with its column of dice, or 0."""
    cells: dict[int, list[tuple[str, str]]] = {}
    for line in block.body:
        if box_of(line.label):
            for at, cell in line.values.items():
                cells.setdefault(at, []).append((line.label, cell))
    headings = {
        at: text for line in header_rows(block.head)[:1] for at, text in line.values.items()
    }
    scores: list[int] = []
    asides: list[int] = []
    dice: list[int] = []
    for at, pairs in sorted(cells.items()):
        heading, texts = headings.get(at, ""), [cell for _, cell in pairs]
        if sum(box_of(cell) not in (None, box_of(label)) for label, cell in pairs) > 1:
            place = f"{source}, row {block.body[0].row.number}, {column_name(at)}"
            raise SheetError(place, "boxes are named in two columns; put them all in one")
        if classify(heading).kind is Kind.DICE or all(map(is_dice, texts)):
            dice.append(at)
        elif not _is_commentary(heading, texts):
            (asides if _is_aside(heading, pairs) else scores).append(at)
    columns = dict.fromkeys(scores or asides, 0)
    step = 1 if dice and columns and dice[0] < min(columns) else -1
    for at in dice:
        if at + step not in columns:
            place = f"{source}, row {block.body[0].row.number}, {column_name(at)}"
            raise SheetError(place, "a column of dice needs its scores in the column beside it")
        columns[at + step] = at
    return columns


def _is_aside(heading: str, pairs: list[tuple[str, str]]) -> bool:
    """Whether a column sums up others or lists the boxes' values, so is a card only if alone."""
    kind = classify(heading).kind
    if is_summary(heading) or kind is Kind.GRAND:
        return True
    if heading and heading.lower() != "max" and kind is not Kind.SCORE:
        return False
    written = {box_of(label): cell for label, cell in pairs if is_score(cell)}
    return written == (_BEST if heading.lower() == "max" else _FIXED)


def _is_commentary(heading: str, cells: list[str]) -> bool:
    kind = classify(heading).kind
    if kind is Kind.HINT or squeezed(heading) in ("id", "turn", "round", "runningtotal"):
        return True
    if kind in (Kind.EXTRA, Kind.DATE) and not any(map(is_score, cells)):
        return True
    words = filterfalse(is_score, cells)
    return sum(is_hint(cell) or bool(box_of(cell)) for cell in words) >= max(2, len(cells) / 3)
