"""Cutting a grid into blocks of rows that have totals, each under one header or none."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from ...cells import counts_up, is_absent, is_number, is_total
from ...failures import has_failed
from ...places import Line
from ...vocabulary import DETAILS, MONTHS, SUMS, WORDS, Kind, Vocabulary, is_first_name, squeezed
from ...vocabulary.captions import date_in, is_name, tells_when

# What a block is shows in its first rows and columns.
SAMPLE = 200
# April, May and June may be players, but more months than that are no names.
_MOST_MONTHS_AS_NAMES = 2


class Block(NamedTuple):
    """Lines of one length, turned if need be so that each holds a game or one player's total."""

    titles: Sequence[Line]
    # None, one, or two if a heading such as "Score" has a name or a game above it.
    headers: Sequence[Line]
    lines: Sequence[Line]


def has_totals(line: Line) -> bool:
    return any(map(is_total, line.cells))


def blocks_in(lines: list[Line], vocabulary: Vocabulary) -> Iterator[Block]:
    for strip in _side_by_side(lines):
        upright: list[Line] = []
        for _, group in groupby(strip, lambda line: any(line.cells)):
            paragraph = list(group)
            if not _games_run_across(paragraph, upright, vocabulary):
                upright += paragraph
                continue
            yield from _under_headers(upright, vocabulary)
            yield from _turned(paragraph, _titles(upright), vocabulary)
            upright = []
        yield from _under_headers(upright, vocabulary)


def _side_by_side(lines: list[Line]) -> list[list[Line]]:
    """The lines, cut at each empty column that has another table after it."""
    rows = [line.cells for line in lines if has_totals(line)][:SAMPLE]
    columns = list(zip(*rows, strict=True))[:SAMPLE]
    cuts = [0]
    for at in range(2, len(columns)):
        left = columns[cuts[-1] : at]
        if any(columns[at]) and not any(columns[at - 1]) and _begins_a_table(left, columns[at]):
            cuts.append(at)
    if len(cuts) == 1:
        return [lines]
    ends = pairwise([*cuts, len(lines[0].cells)])
    return [[line.part(start, end) for line in lines] for start, end in ends]


def _begins_a_table(left: list[tuple[str, ...]], column: tuple[str, ...]) -> bool:
    """After a table's totals and a gap, dates or labels begin another. More totals do not."""
    with_totals = [any(map(is_total, row)) for row in zip(*left, strict=True)]
    if not any(with_totals) or any(map(is_total, column)):
        return False
    is_beside_every_game = with_totals == list(map(bool, column))
    return not is_beside_every_game or any(map(date_in, column)) or counts_up(column, 1)


def _games_run_across(paragraph: list[Line], above: list[Line], vocabulary: Vocabulary) -> bool:
    """Whether each row is a player, and each column a game."""
    rows = [line.cells[:SAMPLE] for line in paragraph[:SAMPLE]]
    scored = [row for row in rows if sum(map(is_total, row)) > 1]
    if not scored or any(tells_when(cell, vocabulary) for cell in chain.from_iterable(scored)):
        return False
    headers = [row for row in rows[: rows.index(scored[0])] if _cells_filled(row) > 1]
    if headers:
        has_games_in_header = any(_heads_games(row, vocabulary) for row in headers)
        return has_games_in_header or _is_one_score_row(scored, vocabulary)
    # After a gap, more rows of the table above may begin with a word such as Average.
    goes_on_with_a_table = any(_cells_filled(line.cells) > 2 for line in above[-SAMPLE:])
    if goes_on_with_a_table and not paragraph[0].sheet.is_typed:
        return False
    return _are_names_and_totals(scored, vocabulary)


def _cells_filled(cells: Sequence[str]) -> int:
    return len(cells) - cells.count("")


def _heads_games(row: Sequence[str], vocabulary: Vocabulary) -> bool:
    """Whether the row has dates, numbered games, years, months or days of the week."""
    numbers = [cell for cell in row if cell.isdecimal() and is_number(cell)]
    periods = [cell for cell in row if squeezed(cell) in MONTHS or squeezed(cell) in WORDS["day"]]
    return (
        sum(tells_when(cell, vocabulary) for cell in row) > 1
        or (len(numbers) > 1 and counts_up(numbers, int(numbers[0])))
        or len(periods) > _MOST_MONTHS_AS_NAMES
        or _heads_a_column_of_players(row, vocabulary)
    )


def _heads_a_column_of_players(row: Sequence[str], vocabulary: Vocabulary) -> bool:
    """Whether it is Player and then unknown words, such as Quarter-final, but no Score."""
    corner, *cells = filter(None, row)
    kinds = {vocabulary[cell].kind for cell in cells}
    are_unknown = Kind.UNKNOWN in kinds and kinds <= {Kind.UNKNOWN, Kind.SUMMARY, Kind.EXTRA}
    return vocabulary[corner].kind is Kind.PLAYER and not is_first_name(corner) and are_unknown


def _is_one_score_row(scored: list[tuple[str, ...]], vocabulary: Vocabulary) -> bool:
    return len(scored) == 1 and vocabulary[next(filter(None, scored[0]))].kind in SUMS


def _are_names_and_totals(scored: list[tuple[str, ...]], vocabulary: Vocabulary) -> bool:
    """Whether each row is another name, followed by nothing but its totals."""
    rows = [[cell for cell in row if cell] for row in scored]
    names = [row[0] for row in rows]
    are_names = all(not is_number(name) and is_name(name, vocabulary) for name in names)
    are_totals = all(is_number(cell) or is_absent(cell) for row in rows for cell in row[1:])
    return are_names and are_totals and len(set(names)) == len(names)


def _titles(lines: Sequence[Line]) -> list[Line]:
    """The lines of words at the end, which lead what comes next."""
    start = len(lines)
    while start and not any(map(is_number, lines[start - 1].cells)):
        start -= 1
    return [line for line in lines[start:] if any(line.cells)]


def _turned(paragraph: list[Line], titles: list[Line], vocabulary: Vocabulary) -> Iterator[Block]:
    start = next(at for at, line in enumerate(paragraph) if _cells_filled(line.cells) > 1)
    rows = [line for line in paragraph[start:] if _cells_filled(line.cells) > 1]
    cells = zip(*(row.cells for row in rows), strict=True)
    ids = zip(*(row.ids for row in rows), strict=True)
    columns = [Line(rows[0].sheet, *column) for column in zip(cells, ids, strict=True)]
    for block in _under_headers(columns, vocabulary):
        yield block._replace(titles=[*titles, *paragraph[:start], *block.titles])


def _under_headers(lines: list[Line], vocabulary: Vocabulary) -> Iterator[Block]:
    """A block for each header, which is a line of words above the next totals."""
    scored = [number for number, line in enumerate(lines) if has_totals(line)]
    block, start = Block((), (), ()), 0
    for last, number in pairwise([-1, *scored]):
        nearest_first = range(number - 1, last, -1)
        header = next(
            (n for n in nearest_first if _heads(lines[n], lines[number], vocabulary)), None
        )
        if header is None:
            continue
        has_two = header - 1 > last and _is_upper_header(lines[header - 1], lines[number])
        top = header - 1 if has_two else header
        if last >= 0:
            yield block._replace(lines=lines[start:top])
        block, start = (
            Block(_titles(lines[last + 1 : top]), lines[top : header + 1], ()),
            header + 1,
        )
    if scored:
        yield block._replace(lines=lines[start:])


def _heads(line: Line, below: Line, vocabulary: Vocabulary) -> bool:
    """Whether the line has words above the totals of a line below."""
    above = [cell for cell, other in zip(line.cells, below.cells, strict=True) if is_total(other)]
    words = list(filter(None, above))
    if any(map(is_number, words)) or all(map(is_absent, words)):
        return False
    if all(has_failed(word, line.sheet) for word in words):
        return False
    if len(above) == 1:
        return _heads_one_column(line, words[0], vocabulary)
    # A row may say "cancelled" under every name.
    is_one_remark = len(set(words)) == 1 and vocabulary[words[0]].kind not in SUMS
    return not is_one_remark and len(words) * 2 >= len(above)


def _heads_one_column(line: Line, word: str, vocabulary: Vocabulary) -> bool:
    filled = list(filter(None, line.cells))
    is_score_label = vocabulary[word].kind in SUMS
    if len(filled) > 2:
        return is_score_label or not any(map(date_in, filled))
    # "Date,Ann" is a header, but "Date: 3 May" and "Winner: Ann" are captions.
    is_beside_a_label = vocabulary[filled[0]].kind in DETAILS and not date_in(word)
    return not line.sheet.is_typed and (is_score_label or is_beside_a_label)


def _is_upper_header(line: Line, below: Line) -> bool:
    first_total = next(at for at, cell in enumerate(below.cells) if is_total(cell))
    above = [cell for cell in line.cells[first_total:] if cell]
    return len(above) > 1 and not any(map(is_number, above))
