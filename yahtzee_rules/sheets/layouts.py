"""Finding the tables in a grid, and the cards in those with a card or a box on each row."""

import re
from collections.abc import Iterator

from .cells import is_open, is_score, with_dice
from .errors import MOST_LABELS, SheetError, too_large
from .grid import Origin, Record, Row, column_name
from .labels import DETAILS, Kind, box_of, classify, game_number, is_summary
from .paper_layout import is_hint, label_column, paper_records, refuse_other_games


def find_records(source: str, rows: list[Row]) -> Iterator[Record | SheetError]:
    """The cards of a grid, in order, whatever the layout of each of its tables."""
    for table in _tables(rows):
        start = next((i for i in range(len(table)) if _is_header(table, i)), None)
        try:
            if start is None:
                yield from _without_header(source, table)
                continue
            yield from _without_header(source, table[:start])
            header, body = table[start], table[start + 1 :]
            refuse_other_games(source, table[:start])
            if len(header.cells) > MOST_LABELS:
                raise too_large(f"{source}, row {header.number}", f"{MOST_LABELS} columns")
            if _is_row_per_box_header(header):
                yield from _row_per_box(source, header, body)
            else:
                yield from _row_per_card(source, table[:start], header, body)
        except SheetError as error:
            yield error


def _tables(rows: list[Row]) -> Iterator[list[Row]]:
    """The rows, cut wherever a table with a header ends. Titles go with the table below them."""
    start, header = 0, None
    for index, row in enumerate(rows):
        is_header = _is_header(rows, index, header)
        if header and (is_header or row.starts_table or _begins_paper(rows, index, header)):
            end = index
            while rows[end - 1].is_typed:
                end -= 1
            yield rows[start:end]
            start, header = end, None
        if is_header:
            header = row
    yield rows[start:]


def _is_header(rows: list[Row], index: int, current: Row | None = None) -> bool:
    row = rows[index]
    if row.is_typed:
        return False
    labels = list(map(classify, row.cells))
    boxes = len({box for kind, box in labels if kind is Kind.BOX})
    if boxes >= 3 or (not boxes and _is_row_per_box_header(row)):
        return True
    if not boxes or current or any(map(is_score, row.cells)):
        return False
    # One or two boxes could also be players' names above a column of boxes.
    below = rows[index + 1].cells if index + 1 < len(rows) else []
    titles_columns = boxes == 2 or any(label.kind is Kind.PLAYER for label in labels)
    has_scores = any(
        is_score(cell) or is_open(cell) or is_hint(cell) for cell in filter(None, below)
    )
    return titles_columns and has_scores and not any(map(box_of, below))


def _is_row_per_box_header(row: Row) -> bool:
    kinds = [label.kind for label in map(classify, row.cells)]
    return (
        Kind.BOX_COLUMN in kinds and (Kind.PLAYER in kinds or Kind.GAME in kinds) and len(kinds) > 2
    )


def _begins_paper(rows: list[Row], index: int, header: Row) -> bool:
    """Whether rows that are labelled with boxes begin here, below a table of another layout."""
    if not rows[index].after_gap or _is_row_per_box_header(header):
        return False
    return len({box_of(row.cells[0]) for row in rows[index : index + 5]} - {None}) >= 3


def _without_header(source: str, rows: list[Row]) -> Iterator[Record]:
    column = label_column(rows)
    if column is None:
        return
    box_rows = [row for row in rows if box_of(row.cell(column))]
    names = [row.cells[column - 1] for row in box_rows] if column else [""]
    is_name = (
        re.search(r"[^\W\d]", name) and classify(name).kind is Kind.UNKNOWN for name in names
    )
    if all(is_name) and len(set(names)) < len(names):
        header = Row(0, [""] * (column - 1) + ["player", "box", "score"])
        yield from _row_per_box(source, header, rows[rows.index(box_rows[0]) :])
    else:
        yield from paper_records(source, rows, column)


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


def _row_per_card(source: str, titles: list[Row], header: Row, rows: list[Row]) -> Iterator[Record]:
    labels = _with_player_column(header.cells, rows)
    kinds = [classify(label).kind for label in labels]
    spots = [f"{{}}, {column_name(column)}" for column in range(len(labels))]
    box_columns = [column for column, label in enumerate(labels) if box_of(label)]
    first_box, label_line = box_columns[0], f"row {header.number}"
    repeating = {kind: kinds.index(kind) for kind in (Kind.GAME, Kind.DATE) if kind in kinds}
    details = {kind: text for row in titles for kind, text in _caption(row).items()}
    for row in rows:
        cells = row.cells + [""] * (len(labels) - len(row.cells))
        problem = _surplus(row, header)
        # A line of its own is a note, unless it is a card whose separators have gone wrong.
        if row.is_typed and not is_score(next(filter(None, row.cells), "")):
            details = details | _caption(row)
            if len(re.findall(r"\d+", " ".join(row.cells))) < 10:
                continue
            problem = "the row is all in one cell; separate its cells like those of the header"
        elif (
            any(map(is_summary, cells[: max(first_box, 1)]))
            or is_hint(cells[first_box])
            or (not any(cells[column] for column in box_columns) and not _is_named(kinds, cells))
        ):
            continue
        # A game or date that is left blank, or merged down a spreadsheet, is the one above.
        details = details | {
            kind: cells[column] for kind, column in repeating.items() if cells[column]
        }
        origin = Origin(source, f"row {row.number}", labels, spots)
        yield Record(origin, cells, details, label_line, label_line, problem)


def _is_named(kinds: list[Kind], cells: list[str]) -> bool:
    return Kind.PLAYER in kinds and bool(cells[kinds.index(Kind.PLAYER)])


def _with_player_column(labels: list[str], rows: list[Row]) -> tuple[str, ...]:
    """The labels, with "Player" for an unknown or unlabelled first column of names."""
    kinds = [classify(label).kind for label in labels]
    if Kind.PLAYER not in kinds:
        for column in range(kinds.index(Kind.BOX)):
            names = [row.cell(column) for row in rows if row.cell(column) and not row.is_typed]
            holds_names = all(re.match(r"[^\W\d]", name) and not is_score(name) for name in names)
            if names and holds_names and kinds[column] is Kind.UNKNOWN:
                return (*labels[:column], "Player", *labels[column + 1 :])
    return tuple(labels)


def _row_per_box(source: str, header: Row, rows: list[Row]) -> Iterator[Record]:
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
            cards.setdefault(tuple(details.items()), []).append(row)
    for key, card_rows in cards.items():
        labels = tuple(row.cell(box_column) for row in card_rows)
        spots = [f"row {row.number}, {{}}" for row in card_rows]
        problem = max(_surplus(row, header) for row in card_rows)
        for column, column_details in score_columns.items():
            cells = [row.cell(column) for row in card_rows]
            if dice_column is not None:
                cells = list(map(with_dice, cells, (row.cell(dice_column) for row in card_rows)))
            if any(cells) or not column_details:
                origin = Origin(source, column_name(column), labels, spots)
                table, label_line = f"row {header.number}", column_name(box_column)
                yield Record(origin, cells, dict(key) | column_details, table, label_line, problem)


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
