"""Finding the logs in a grid: tables whose cards have only a total.

`blocks` cuts the grid and turns its parts. `columns` says what each column holds, `rows` which
lines are games, and `name_columns` where the names are. `seats` then says whose totals are in which
column, and asks `figures` which columns are nobody's.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from ....category import YAHTZEE
from ....scoring import POSSIBLE_POINTS
from ...cells import is_total, looks_like_a_card, points_in
from ...decisions import IGNORED, Aside, Doubt, rule
from ...details import Detail, detail_at, filled_in, joined
from ...errors import MOST_LABELS
from ...places import NO_CELL, Grid, Line, Row, words_in
from ...vocabulary import SURE_BOXES, Kind, Vocabulary
from ..bands import Boxes
from ..succession import details_of_tab
from .blocks import SAMPLE, Block, blocks_in, has_totals
from .columns import Column, Holds, columns_of, detail_columns, winner_column
from .figures import series_of
from .log import Log, LogRow
from .name_columns import name_columns
from .rows import KeyColumns, Rows, rows_of
from .seats import SHAPES, Seating, seating_of

_ROWS_LOOKED_AT, _FIRST_FEW = 5000, 10
_WHY_UNUSED = {
    Holds.OTHER_NUMBERS: "its numbers are not those of totals",
    Holds.TOTALS: "it holds no player's totals",
}


class FoundLogs(NamedTuple):
    logs: list[Log]
    asides: list[Aside]
    doubts: list[Doubt]
    # The rows of the grid that are not to be searched for cards.
    rows: set[int]


def logs_in(grid: Grid, boxes: Boxes, vocabulary: Vocabulary) -> FoundLogs:
    if not _holds_cards(grid.rows, boxes):
        found = _logs_on(grid, range(len(grid.rows)), vocabulary)
        if any(log.is_named for log in found.logs) or not boxes:
            return found._replace(rows=set(range(len(grid.rows))) if boxes else set())
        return FoundLogs([], [], [], set())
    # Beside cards, totals are mostly their sums. They are a log only if they show it.
    found = FoundLogs([], [], [], set())
    for rows in _stretches_without_boxes(grid.rows, boxes):
        more = _logs_on(grid, rows, vocabulary)
        if more.logs and all(map(_stands_by_itself, more.logs)):
            found.logs.extend(more.logs)
            found.asides.extend(more.asides)
            found.doubts.extend(more.doubts)
            found.rows.update(_rows_of_logs(more.logs, rows))
    return found


def _holds_cards(rows: Sequence[Row], boxes: Boxes) -> bool:
    """Whether several boxes are named, with a score that they can hold beside or below them."""
    scored = set()
    sample = rows[:_ROWS_LOOKED_AT]
    for number, row in enumerate(sample):
        for at, label in enumerate(row[:MOST_LABELS]):
            if (box := boxes.get(label)) and box not in scored:
                below = (r[at] for r in sample[number + 1 : number + SAMPLE] if at < len(r))
                near = chain(row[at + 1 : at + SAMPLE], below)
                if any(
                    points and points in POSSIBLE_POINTS[box] for points in map(points_in, near)
                ):
                    scored.add(box)
        if len(scored) > 1:
            return True
    # A few notes may name boxes, but not most of them.
    return len(set(boxes.values())) > 2 * SURE_BOXES


def _stretches_without_boxes(rows: Sequence[Row], boxes: Boxes) -> Iterator[range]:
    """The runs of paragraphs that name no box but Yahtzee, if they have several totals."""
    labels = {text for text, box in boxes.items() if box is not YAHTZEE}
    start = end = totals = 0
    for _, group in groupby(rows, any):
        paragraph = list(group)
        if labels.isdisjoint(chain.from_iterable(paragraph)):
            totals += sum(map(is_total, chain.from_iterable(paragraph[:SAMPLE])))
        else:
            if totals > 1:
                yield range(start, end)
            start, totals = end + len(paragraph), 0
        end += len(paragraph)
    if totals > 1:
        yield range(start, end)


def _stands_by_itself(log: Log) -> bool:
    """Without a header, rows with a date, a name and a total may be more of the cards above."""
    has_form = any(log.header.cells) or log.header.sheet.is_typed
    when = {Kind.DATE, Kind.GAME, Kind.ROUND, Kind.OCCASION}
    has_games_in_header = all(not when.isdisjoint(seat.details) for seat in log.seats)
    has_games = has_games_in_header or all(not when.isdisjoint(row.details) for row in log.rows)
    # With no label such as Upper in any row, totals under names cannot be the cards' sums.
    has_only_totals = all(is_total(cell) for row in log.rows for cell in row.line.cells if cell)
    return has_form and (has_games or has_only_totals) and log.is_named


def _rows_of_logs(logs: list[Log], stretch: range) -> range:
    """The stretch up to its last game. What follows may be the title of the next cards."""
    last = max(max(row.line.ids) for log in logs for row in log.rows) // logs[0].header.sheet.width
    return range(stretch.start, last + 1)


def _logs_on(grid: Grid, rows: range, vocabulary: Vocabulary) -> FoundLogs:
    found = FoundLogs([], [], [], set())
    if any(map(is_total, chain.from_iterable(grid.rows[rows.start : rows.stop]))):
        for block in blocks_in(list(map(grid.row, rows)), vocabulary):
            if not _holds_unlabelled_cards(block):
                _add_block(found, block, vocabulary)
    return found


def _holds_unlabelled_cards(block: Block) -> bool:
    return any(looks_like_a_card(words_in(line.cells)) for line in block.lines[:_FIRST_FEW])


def _add_block(found: FoundLogs, block: Block, vocabulary: Vocabulary) -> None:
    columns = columns_of(block, vocabulary)
    totals = [column for column in columns if column.holds is Holds.TOTALS]
    if not totals or len(totals) > MOST_LABELS:
        return
    names = name_columns(columns, vocabulary)
    keys = _key_columns(columns, totals, names.columns, vocabulary)
    rows = rows_of(block, keys, vocabulary)
    sample = [row.line.cells for row in rows.games[:SAMPLE]]
    series = [series_of(c, [cells[c.at] for cells in sample], vocabulary) for c in totals]
    seating = seating_of(series, names.columns, columns, vocabulary) if sample else Seating()
    if not seating.seats:
        found.asides.append(_whole_block(block))
        found.doubts.extend(filter(None, [totals_without_names(block, totals[0], rows.games)]))
        return
    seating = seating._replace(guesses=[names.guess, *seating.guesses])
    log = _log_of(_header_of(block), columns, keys, seating, rows, vocabulary)
    found.logs.append(log)
    found.asides.extend(rows.asides)
    found.doubts.extend(rows.doubts)
    found.asides.extend(_unused(c, rows.games) for c in columns if c.at not in log.roles)


def _log_of(
    header: Line,
    columns: list[Column],
    keys: KeyColumns,
    seating: Seating,
    rows: Rows,
    vocabulary: Vocabulary,
) -> Log:
    roles = {at: kind.name.lower() for at, kind in keys.details.items()}
    for seat in seating.seats:
        roles[seat.at] = "totals"
        if seat.names_at is not None:
            roles[seat.names_at] = "names"
    winner = winner_column([column for column in columns if column.at not in roles])
    if winner is not None:
        roles[winner] = "winner"
    return Log(
        header=header,
        seats=seating.seats,
        rows=_with_details(rows.games, keys.details, winner, header, vocabulary),
        labels=[
            cell for at in roles for cell in columns[at].heading.cells + columns[at].above.cells
        ],
        roles=roles,
        guesses=tuple(filter(None, seating.guesses)),
        doubts=tuple(filter(None, seating.doubts)),
    )


def _header_of(block: Block) -> Line:
    if block.headers:
        return block.headers[-1]
    first = block.lines[0]
    return Line(first.sheet, ("",) * len(first.cells), (NO_CELL,) * len(first.cells))


def _key_columns(
    columns: list[Column], totals: list[Column], names: Sequence[Column], vocabulary: Vocabulary
) -> KeyColumns:
    taken = {column.at for column in (*totals, *names)}
    details = detail_columns([column for column in columns if column.at not in taken])
    dates = next((at for at in details if columns[at].holds is Holds.DATES), None)
    titles = (
        at
        for at, kind in details.items()
        if kind is Kind.GAME and YAHTZEE in map(vocabulary.box, columns[at].sample)
    )
    at_totals, at_names = [c.at for c in totals], [c.at for c in names]
    players = {name for column in names for name in column.sample}
    return KeyColumns(at_totals, at_names, details, dates, next(titles, None), players)


def _with_details(
    games: list[LogRow],
    kinds: Mapping[int, Kind],
    winner: int | None,
    header: Line,
    vocabulary: Vocabulary,
) -> list[LogRow]:
    """The rows, with the details in their own cells added to those of the captions and the tab."""
    of_tab = details_of_tab(header.sheet, vocabulary)
    columns = {at: [detail_at(row.line, at) for row in games] for at in kinds}
    # In JSON every detail is written out, and an empty cell under Rules means the default.
    for at, kind in kinds.items():
        if kind is not Kind.RULES and not header.sheet.is_json:
            columns[at] = filled_in(columns[at])
    rows = []
    for number, row in enumerate(games):
        own: dict[Kind, Detail] = {}
        for at, kind in kinds.items():
            _add_detail(own, kind, columns[at][number], header.cells[at])
        said = row.winner if winner is None else detail_at(row.line, winner)
        rows.append(LogRow(row.line, {**of_tab, **row.details, **own}, row.paragraph, said))
    return rows


def _add_detail(details: dict[Kind, Detail], kind: Kind, cell: Detail, label: str) -> None:
    if not cell.text:
        return
    if kind is Kind.OCCASION:
        cell = Detail(f"{label} {cell.text}".strip(), cell.cells)
    details[kind] = joined(details[kind], cell) if kind in details else cell


def _unused(column: Column, games: list[LogRow]) -> Aside:
    cells = [*column.heading.cells, *column.above.cells, *(r.line.ids[column.at] for r in games)]
    why = _WHY_UNUSED.get(column.holds, "it holds no totals")
    return Aside(column.place, IGNORED if column.kind is Kind.IGNORED else why, cells)


def _whole_block(block: Block) -> Aside:
    """Its header is left to the account, as it may tell of bonuses that some cards lack."""
    lines = list(filter(has_totals, block.lines))
    return Aside(lines[0].place(), "this table holds no games", [c for x in lines for c in x.ids])


@rule
def totals_without_names(block: Block, totals: Column, games: list[LogRow]) -> Doubt | None:
    """A table under no header may be games, but one under Best and Average is none."""
    if not games or block.headers:
        return None
    return Doubt(totals.place, f"these totals have no names; a log has {SHAPES}")
