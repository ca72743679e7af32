"""What each column of a log holds. Its contents decide, and its heading only says more."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial
from itertools import islice, pairwise
from typing import NamedTuple

from ...cells import is_absent, is_ditto, is_number, is_prose, is_total, read_total
from ...details import NO_DETAIL, Detail, Details, detail_at, from_cells, name_in_heading
from ...failures import has_failed
from ...places import Line, Place, Sheet
from ...vocabulary import (
    BONUSES,
    SUMS,
    WORDS,
    Kind,
    Vocabulary,
    is_first_name,
    squeezed,
)
from ...vocabulary.captions import Likeness, date_in, details_in, is_name, likeness, tells_when
from .blocks import SAMPLE, Block, has_totals

# After a few games, everyone has had one this good. Minutes and percentages stay below it.
_LOWEST_BEST_GAME = 110
_FEW_GAMES = 2
# Numbers that count games may skip a few.
LARGEST_STEP = 5
# A heading of one of these kinds names a figure, and not a player.
FIGURES = SUMS | BONUSES | {Kind.SUMMARY, Kind.EXTRA}
_OF_THE_GAME = (Kind.GAME, Kind.ROUND, Kind.OCCASION)
YES_AND_NO = {"w", "l", "y", "n", "x", "yes", "no", "true", "false", "win", "won", "loss", "lost"}


class Holds(Enum):
    NOTHING = auto()
    TOTALS = auto()
    OTHER_NUMBERS = auto()
    DATES = auto()
    GAMES = auto()
    NAMES = auto()
    OTHER_WORDS = auto()


_WORDS = (Holds.NAMES, Holds.OTHER_WORDS)


class Column(NamedTuple):
    at: int
    place: Place
    heading: Detail
    # The heading above its own, if the header has two lines.
    above: Detail
    kind: Kind
    holds: Holds
    # Its cells on the first lines that have totals.
    sample: list[str]


def columns_of(block: Block, vocabulary: Vocabulary) -> list[Column]:
    lines = list(islice(filter(has_totals, block.lines), SAMPLE))
    top = block.headers[-1] if block.headers else lines[0]
    columns, above = [], NO_DETAIL
    for at, cells in enumerate(zip(*(line.cells for line in lines), strict=True)):
        heading = _cell(block.headers[-1], at) if block.headers else NO_DETAIL
        upper = _cell(block.headers[0], at) if len(block.headers) > 1 else NO_DETAIL
        # An upper heading is merged over the columns after it.
        above = upper if upper.text else above
        heading = heading if heading.text else upper
        kind = vocabulary[heading.text].kind
        holds = (
            Holds.NOTHING if kind is Kind.IGNORED else _contents(cells, heading.text, vocabulary)
        )
        if holds in _WORDS and _are_failed_totals(cells, heading.text, top.sheet, vocabulary):
            holds = Holds.TOTALS
        place = top.place(at, heading.text)
        columns.append(Column(at, place, heading, above, kind, holds, list(cells)))
    return columns


def _cell(line: Line, at: int) -> Detail:
    return detail_at(line, at) if line.cells[at] else NO_DETAIL


def _contents(cells: Sequence[str], heading: str, vocabulary: Vocabulary) -> Holds:
    filled = [cell for cell in cells if not is_absent(cell) and not is_ditto(cell) and cell != "0"]
    if not filled:
        return Holds.NOTHING

    def are_most(test: Callable[[str], object]) -> bool:
        return sum(bool(test(cell)) for cell in filled) * 2 >= len(filled)

    if are_most(date_in):
        return Holds.DATES
    if are_most(is_number):
        are_totals = _are_totals(filled) and not _are_game_numbers(filled, heading, vocabulary)
        return Holds.TOTALS if are_totals else Holds.OTHER_NUMBERS
    if any(map(is_total, filled)) and _is_a_plain_name(heading, vocabulary):
        # A guest may have more excuses than games.
        return Holds.TOTALS
    if are_most(partial(tells_when, vocabulary=vocabulary)):
        return Holds.GAMES
    are_names = are_most(partial(_may_be_a_name, vocabulary=vocabulary))
    return Holds.NAMES if are_names else Holds.OTHER_WORDS


def _are_failed_totals(
    cells: Sequence[str], heading: str, sheet: Sheet, vocabulary: Vocabulary
) -> bool:
    """Every one of a player's totals may come from a formula that has no result."""
    filled = [cell for cell in cells if not is_absent(cell)]
    return all(has_failed(cell, sheet) for cell in filled) and _is_a_plain_name(heading, vocabulary)


def _is_a_plain_name(text: str, vocabulary: Vocabulary) -> bool:
    return likeness(text, vocabulary) is Likeness.NAME and not names_a_figure(text, vocabulary)


def _are_game_numbers(cells: list[str], heading: str, vocabulary: Vocabulary) -> bool:
    """Under a heading such as Game, 101, 101 and 102 are close together, as totals are not."""
    numbers = sorted(total.points for total in map(read_total, cells) if total)
    are_close = all(b - a <= LARGEST_STEP for a, b in pairwise(numbers))
    return vocabulary[heading].kind in _OF_THE_GAME and not is_first_name(heading) and are_close


def _are_totals(cells: list[str]) -> bool:
    """It goes by most of the numbers, so that one slip or one average does not cost a player."""
    numbers = [cell for cell in cells if is_number(cell)]
    believable = [
        total.points for cell in numbers if is_total(cell) and (total := read_total(cell))
    ]
    if len(believable) * 2 < len(numbers):
        return False
    return len(numbers) <= _FEW_GAMES or max(believable) >= _LOWEST_BEST_GAME


def _may_be_a_name(text: str, vocabulary: Vocabulary) -> bool:
    if (text.lower() in YES_AND_NO and not is_first_name(text)) or text[:1].isdigit():
        return False
    return is_name(text, vocabulary) or (
        is_prose(text) and text.istitle() and len(text.split()) < 3
    )


def names_a_figure(text: str, vocabulary: Vocabulary) -> bool:
    """Whether the whole text is a label such as Total or High score, and nobody's name."""
    is_label = vocabulary[text].kind in (*FIGURES, Kind.BOX) or squeezed(text) in WORDS["overview"]
    return is_label and not is_first_name(text)


def details_of_heading(column: Column, vocabulary: Vocabulary) -> Details:
    """The player and the game that a column of totals is headed with. The lower heading wins."""
    found: dict[Kind, Detail] = {}
    for text, cells in (column.above, column.heading):
        found |= from_cells(details_in(text, vocabulary).details, cells)
        name = name_in_heading(text, vocabulary, Kind.SCORE, Kind.TOTAL)
        # Above another heading, "Scores 2024" and "1st" are no names.
        is_title = cells != column.heading.cells and not _may_be_a_name(name, vocabulary)
        if name and not names_a_figure(name, vocabulary) and not is_title:
            found[Kind.PLAYER] = Detail(name, cells)
    return found


def detail_columns(columns: Sequence[Column]) -> dict[int, Kind]:
    """The columns that say when a game was played, or under which rules."""
    kinds: dict[int, Kind] = {}
    dates = [c for c in columns if c.holds is Holds.DATES]
    dates = dates or [c for c in columns if c.kind is Kind.DATE and c.holds is not Holds.NOTHING]
    if dates:
        kinds[dates[0].at] = Kind.DATE
    for column in columns:
        if column.at in kinds or column.holds is Holds.NOTHING:
            continue
        if column.kind in (*_OF_THE_GAME, Kind.RULES):
            kinds[column.at] = column.kind
        elif column.holds is Holds.GAMES or _numbers_games(column):
            kinds[column.at] = Kind.OCCASION if Kind.GAME in kinds.values() else Kind.GAME
    return kinds


def _numbers_games(column: Column) -> bool:
    """Whether its numbers rise, and each is on several rows, as 1, 1, 2, 2 do."""
    if not all(map(str.isdecimal, column.sample)) or column.holds is not Holds.OTHER_NUMBERS:
        return False
    numbers = [total.points for total in map(read_total, column.sample) if total]
    games = len(set(numbers))
    is_unlabelled = column.kind in (Kind.UNKNOWN, Kind.TEAM, Kind.EXTRA) and column.at == 0
    return is_unlabelled and numbers == sorted(numbers) and games > 1 and games * 2 <= len(numbers)


def winner_column(columns: Sequence[Column]) -> int | None:
    for column in columns:
        is_headed_so = squeezed(column.heading.text) in WORDS["winner"]
        if is_headed_so and column.holds in _WORDS:
            return column.at
    return None
