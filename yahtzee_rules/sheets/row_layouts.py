"""Tables with a header, and a card or a box on each row."""

import re
from collections.abc import Iterable, Iterator

from ..text import quoted
from .cells import is_score, with_dice
from .errors import SheetError
from .grid import Origin, Record, Row, column_name
from .labels import DETAILS, Kind, box_of, classify, game_number, is_summary, squeezed
from .paper_layout import is_hint


def _surplus(row: Row, header: Row) -> str:
    if len(row.cells) <= len(header.cells):
        return ""
    return (
        f"row {row.number} has a cell in {column_name(len(row.cells) - 1)}, beyond the last label; "
        "label that column, or put quotes around a cell that holds the separator"
    )


def _caption(row: Row) -> dict[Kind, str]:
    """The detail that a line such as "Game 3" or "Date: 1 May" gives to the rows below it."""
    label, value = [*filter(None, row.cells), ""][:2]
    if number := game_number(label):
        return {Kind.GAME: number}
    kind = classify(label).kind
    return {kind: value} if kind in DETAILS and value else {}


def row_per_card(source: str, titles: list[Row], header: Row, rows: list[Row]) -> Iterator[Record]:
    labels = _with_player_column(header.cells, rows)
    if not any(classify(label).kind is Kind.GAME for label in labels):
        labels = tuple("Game" if label.lower() == "round" else label for label in labels)
    kinds = [classify(label).kind for label in labels]
    box_columns = [column for column, label in enumerate(labels) if box_of(label)]
    label_line = f"row {header.number}"
    repeating = {kind: kinds.index(kind) for kind in (Kind.GAME, Kind.DATE) if kind in kinds}
    details = {kind: text for row in titles for kind, text in _caption(row).items()}
    for row in rows:
        cells = [*row.cells, *[""] * (len(labels) - len(row.cells))]
        problem = _surplus(row, header)
        # A line of its own is a note, unless it is a card whose separators have gone wrong.
        if row.is_typed and not is_score(next(filter(None, row.cells), "")):
            details = details | _caption(row)
            if len(re.findall(r"\d+", " ".join(row.cells))) < 10:
                continue
            problem = "the row is all in one cell; separate its cells like those of the header"
        elif _is_no_card(row is rows[0], kinds, cells, box_columns):
            continue
        # A game or date that is left blank, or merged down a spreadsheet, is the one above.
        details = details | {
            kind: cells[column] for kind, column in repeating.items() if cells[column]
        }
        origin = Origin(source, f"row {row.number}", labels)
        yield Record(origin, cells, details, label_line, label_line, problem)


def _is_no_card(is_first: bool, kinds: list[Kind], cells: list[str], boxes: list[int]) -> bool:
    """Whether a row sums up the others, holds hints under the header, or is unused."""
    if any(map(is_summary, cells[: boxes[0] or 1])):
        return True
    if is_first and sum(is_hint(cells[at]) for at in boxes) > len(boxes) / 2:
        return True
    is_named = Kind.PLAYER in kinds and cells[kinds.index(Kind.PLAYER)]
    return not is_named and not any(cells[at] for at in boxes)


def _with_player_column(labels: tuple[str, ...], rows: list[Row]) -> tuple[str, ...]:
    """The labels, with "Player" for an unknown or unlabelled first column of names."""
    kinds = [classify(label).kind for label in labels]
    if Kind.PLAYER not in kinds:
        for column in range(kinds.index(Kind.BOX)):
            names = [row.cell(column) for row in rows if row.cell(column) and not row.is_typed]
            holds_names = all(re.match(r"[^\W\d]", name) and not is_score(name) for name in names)
            if names and holds_names and kinds[column] is Kind.UNKNOWN:
                return (*labels[:column], "Player", *labels[column + 1 :])
    return labels


def row_per_box(source: str, header: Row, rows: Iterable[Row]) -> Iterator[Record]:
    kinds = [classify(label).kind for label in header.cells]
    box_column = kinds.index(Kind.BOX_COLUMN)
    dice_column = kinds.index(Kind.DICE) if Kind.DICE in kinds else None
    detail_columns = {kind: kinds.index(kind) for kind in DETAILS if kind in kinds}
    score_columns = _score_columns(source, header, kinds)
    cards: dict[tuple[tuple[Kind, str], ...], list[Row]] = {}
    details: dict[Kind, str] = {}
    for row in rows:
        if row.is_typed and len(row.cells) <= box_column + 1 and not row.cell(box_column):
            details |= _caption(row)
        elif not is_summary(row.cells[0]) or box_column == 0:
            details |= {kind: row.cell(at) for kind, at in detail_columns.items() if row.cell(at)}
            if Kind.DATE in details:
                # The time of each turn must not split a card.
                details[Kind.DATE] = re.sub(r"[ T]\d\d?:.*", "", details[Kind.DATE])
            cards.setdefault(tuple(details.items()), []).append(row)
    spellings: dict[tuple[str, ...], list[str]] = {}
    for key in cards:
        spellings.setdefault(_loosely(key), []).append(dict(key).get(Kind.PLAYER, ""))
    for key in list(cards):
        card_rows = cards.pop(key)
        labels = tuple(row.cell(box_column) for row in card_rows)
        numbers = [row.number for row in card_rows]
        problem = max(_surplus(row, header) for row in card_rows)
        if len(names := spellings[_loosely(key)]) > 1:
            problem = (
                f"{quoted(names[0])} and {quoted(names[1])} may be one player; spell them alike"
            )
        for column, column_details in score_columns.items():
            cells = [row.cell(column) for row in card_rows]
            if dice_column is not None:
                cells = list(map(with_dice, cells, (row.cell(dice_column) for row in card_rows)))
            if any(cells) or not column_details:
                origin = Origin(source, column_name(column), labels, numbers)
                table, label_line = f"row {header.number}", column_name(box_column)
                yield Record(origin, cells, dict(key) | column_details, table, label_line, problem)


def _loosely(key: tuple[tuple[Kind, str], ...]) -> tuple[str, ...]:
    """A card's details, without the differences that a slip in typing a name makes."""
    return tuple((squeezed(text) or text) if kind is Kind.PLAYER else text for kind, text in key)


def _score_columns(source: str, header: Row, kinds: list[Kind]) -> dict[int, dict[Kind, str]]:
    """The one column of scores; else a column for each player or game, with its name."""
    for kind in (Kind.SCORE, Kind.TOTAL):
        if kinds.count(kind) == 1:
            return {kinds.index(kind): {}}
    columns = {}
    for column in range(kinds.index(Kind.BOX_COLUMN) + 1, len(kinds)):
        if number := game_number(header.cells[column]):
            columns[column] = {Kind.GAME: number}
        elif kinds[column] is Kind.UNKNOWN and Kind.PLAYER not in kinds:
            columns[column] = {Kind.PLAYER: header.cells[column]}
    if not columns:
        raise SheetError(f"{source}, row {header.number}", "label exactly one column Score")
    return columns
