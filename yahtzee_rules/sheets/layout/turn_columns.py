"""What each column is in a table with a row for each box: by its contents, then its heading."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from ..._support.text import quoted
from ...category import BOXES, Category
from ...scoring import POSSIBLE_POINTS
from ..cells import is_dice, is_open, is_prose, is_score, points_in
from ..decisions import Guess, ignore_option, rule
from ..errors import MOST_LABELS, SheetError
from ..places import Row
from ..vocabulary import BONUSES, DETAILS, SURE_BOXES, Kind, Vocabulary
from ..vocabulary.captions import details_in, is_name
from .bands import Band

NO_HEADER = -1
SAMPLE_ROWS = 400
_TITLE_ROWS = 99
# A column holds scores if its boxes can hold this share of them.
_FITS = 0.75
_NO_SCORES = (Kind.EXTRA, Kind.ROUND, Kind.DICE, Kind.TEAM, Kind.IGNORED, *BONUSES)
_MAY_HEAD_NAMES = (Kind.UNKNOWN, Kind.TEAM, Kind.BOX_COLUMN)


class Columns(NamedTuple):
    head: int
    headings: Row
    box: int
    # The columns that say whose card a row belongs to.
    keys: Mapping[int, Kind]
    scores: list[int]
    dice: int | None
    guesses: tuple[Guess[Any], ...]


class _Column(NamedTuple):
    """A column's cells on the first rows that name a box."""

    at: int
    heading: str
    kind: Kind
    cells: list[str]
    fit: float


def unmerged(band: Band, vocabulary: Vocabulary) -> Band:
    """The band with each label repeated, if every box is merged over the same run of names."""
    index = band.label_lines[0]
    labels = band.lines[index]
    boxes = [at for at, text in enumerate(labels[:SAMPLE_ROWS]) if vocabulary.box(text)]
    if len(boxes) < SURE_BOXES or labels[boxes[0] + 1] or labels[boxes[1] + 1]:
        return band
    for line in band.lines[max(index - 1, 0) : index + 2]:
        names = line[boxes[0] : boxes[1]]
        if all(names) and names == line[boxes[1] : boxes[2]]:
            lines = list(band.lines)
            lines[index] = _repeated_beside(labels, line)
            return replace(band, lines=lines)
    return band


def _repeated_beside(labels: Row, names: Row) -> Row:
    repeated, last = [], ""
    for label, name in zip(labels, names, strict=True):
        last = label or last
        repeated.append(last if name else label)
    return tuple(repeated)


def header_row(band: Band, vocabulary: Vocabulary) -> int:
    """The last row above the boxes that says Box or Player; else the last with several words."""
    labels = band.lines[band.label_lines[0]]
    top = next(at for at, text in enumerate(labels) if vocabulary.box(text))
    labelled, worded = [], []
    for row in range(max(top - _TITLE_ROWS, 0), top):
        cells = [line[row] for line in band.lines[:MOST_LABELS] if line[row]]
        if len(cells) < 2 or vocabulary[labels[row]].kind in (*BONUSES, Kind.GRAND):
            continue
        if any(vocabulary[text].kind in (Kind.BOX_COLUMN, Kind.PLAYER) for text in cells):
            labelled.append(row)
        elif not any(map(is_score, cells)):
            worded.append(row)
    return max(labelled or worded, default=NO_HEADER)


def columns_of(band: Band, head: int, vocabulary: Vocabulary) -> Columns | None:
    """The columns below a header, or None if this is no table of turns."""
    headings = tuple("" if head == NO_HEADER else line[head] for line in band.lines)
    boxes = _boxes_below(band, head, vocabulary)
    if not _has_repeats(boxes) and not band.is_turned:
        return None
    columns = _sampled(band, headings, boxes, vocabulary)
    keys = _keys_among(columns, band, vocabulary)
    scores = [column for column in columns if column.at not in keys and _has_scores(column)]
    if not scores or _is_a_paper_card(boxes, columns, keys, scores):
        return None
    guesses = []
    if Kind.PLAYER not in keys.values() and (
        guess := names_that_part_the_turns(band, head, columns, scores, boxes, vocabulary)
    ):
        keys[guess.choice] = Kind.PLAYER
        guesses.append(guess)
    if not keys:
        return None
    cards = _columns_of_cards(band, head, scores, keys, vocabulary)
    dice = _dice_column(columns) if len(cards) == 1 else None
    return Columns(head, headings, band.label_lines[0], keys, cards, dice, tuple(guesses))


def _boxes_below(band: Band, head: int, vocabulary: Vocabulary) -> dict[int, Category]:
    """The box of each of the first rows that name one."""
    labels = enumerate(band.lines[band.label_lines[0]][head + 1 : head + SAMPLE_ROWS], head + 1)
    return {row: box for row, text in labels if (box := vocabulary.box(text))}


def _keys_among(columns: list[_Column], band: Band, vocabulary: Vocabulary) -> dict[int, Kind]:
    has_score_heading = any(column.kind is Kind.SCORE for column in columns)
    return {c.at: c.kind for c in columns if _is_key(c, band, has_score_heading, vocabulary)}


def _has_repeats(boxes: dict[int, Category]) -> bool:
    return len(set(boxes.values())) < len(boxes)


def _sampled(
    band: Band, headings: Row, boxes: dict[int, Category], vocabulary: Vocabulary
) -> list[_Column]:
    columns = []
    for at, line in enumerate(band.lines[:MOST_LABELS]):
        cells = [line[row] for row in boxes]
        if any(cells) and at not in band.label_lines:
            fit = _fit(list(boxes.values()), cells)
            columns.append(_Column(at, headings[at], vocabulary[headings[at]].kind, cells, fit))
    return columns


def _fit(boxes: list[Category], cells: list[str]) -> float:
    """The share of the filled cells, zeros aside, that their boxes can hold."""
    pairs = [(box, points_in(c)) for box, c in zip(boxes, cells, strict=True) if not is_open(c)]
    fitting = [points in POSSIBLE_POINTS[box] for box, points in pairs if points != 0]
    if not fitting:
        return _FITS if pairs else 0
    return sum(fitting) / len(fitting)


def _is_key(column: _Column, band: Band, has_score_heading: bool, vocabulary: Vocabulary) -> bool:
    if column.kind not in DETAILS or column.kind is Kind.ROUND:
        return False
    low, high = sorted([column.at, band.label_lines[0]])
    # With blanks, and past an empty column, it is part of another table.
    is_in_this_table = all(column.cells) or all(map(any, band.lines[low:high]))
    is_a_card = column.fit >= _FITS and len(column.cells) >= len(BOXES) and not has_score_heading
    names_sections = vocabulary[column.cells[0]].kind in (Kind.UPPER, Kind.LOWER)
    return is_in_this_table and not is_a_card and not names_sections


def _has_scores(column: _Column) -> bool:
    is_a_card = column.fit == 1 and column.kind in (Kind.ROUND, Kind.DICE) and _varies(column)
    return (column.kind not in _NO_SCORES or is_a_card) and any(map(is_score, column.cells))


def _varies(column: _Column) -> bool:
    return len(set(column.cells)) > SURE_BOXES


def _is_a_paper_card(
    boxes: dict[int, Category], columns: list[_Column], keys: dict[int, Kind], scores: list[_Column]
) -> bool:
    has_several_cards = sum(column.fit >= _FITS for column in scores) > 1
    has_gaps_in_keys = not all(all(column.cells) for column in columns if column.at in keys)
    return has_several_cards and has_gaps_in_keys and not _has_repeats(boxes)


@rule
def names_that_part_the_turns(
    band: Band,
    head: int,
    columns: list[_Column],
    scores: list[_Column],
    boxes: dict[int, Category],
    vocabulary: Vocabulary,
) -> Guess[int] | None:
    """With no Player heading, the names are the words that best tell equal boxes apart."""
    cards = sum(column.fit >= _FITS for column in scores)
    found = {}
    for column in columns:
        if cards and _holds_repeated_names(column, vocabulary):
            turns = _distinct_turns(column.cells, list(boxes.values()))
            parts_them = turns > len(set(boxes.values())) and (cards == 1 or turns == len(boxes))
            leads = head == NO_HEADER and column.at < band.label_lines[0]
            is_the_only_name = all(column.cells) and (len(set(column.cells)) == 1 or leads)
            if parts_them or (cards == 1 and is_the_only_name):
                found[column.at] = turns
    if not found:
        return None
    best = max(found, key=found.__getitem__)
    place = band.sheet.place_of(band.cell(best, min(boxes)))
    return Guess(place, "this column was taken to hold the names", best)


def _holds_repeated_names(column: _Column, vocabulary: Vocabulary) -> bool:
    names = set(column.cells) - {""}
    if column.kind not in _MAY_HEAD_NAMES or not column.cells[0] or len(names) == len(column.cells):
        return False
    return all(is_prose(name) and is_name(name, vocabulary) for name in names)


def _distinct_turns(names: list[str], boxes: list[Category]) -> int:
    turns, last = set(), ""
    for name, box in zip(names, boxes, strict=True):
        last = name or last
        turns.add((last, box))
    return len(turns)


def _columns_of_cards(
    band: Band, head: int, scores: list[_Column], keys: dict[int, Kind], vocabulary: Vocabulary
) -> list[int]:
    """All the columns of scores if each is a player's or a game's; else just the best."""
    fitting = [column.heading for column in scores if column.fit >= _FITS]
    are_games = len(fitting) > 1 and all(
        heading.isdigit() or details_in(heading, vocabulary).details for heading in fitting
    )
    has_one_score_heading = [column.kind for column in scores].count(Kind.SCORE) == 1
    if not has_one_score_heading and (are_games or Kind.PLAYER not in keys.values()):
        return [column.at for column in scores]
    best, *others = sorted(scores, key=_rank, reverse=True)
    if others and _rank(others[0]) == _rank(best) and others[0].cells != best.cells:
        both = f"{quoted(best.heading)} or {quoted(others[0].heading)}"
        cause = f"the scores could be in {both}; if in the first, say "
        place = band.sheet.place_of(band.cell(best.at, max(head, 0)))
        raise SheetError(place.text, cause + ignore_option(others[0].heading))
    return [best.at]


def _rank(column: _Column) -> tuple[bool, bool, float]:
    return column.fit >= _FITS, column.kind is Kind.SCORE, column.fit


def _dice_column(columns: list[_Column]) -> int | None:
    """Of several rolls, the last is the one that scored. A turn that stopped early shows none."""
    rolls = [column.at for column in columns if all(map(is_dice, filter(None, column.cells)))]
    return max(rolls, default=None)
