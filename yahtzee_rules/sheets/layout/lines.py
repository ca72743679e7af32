"""Which of a table's lines are cards. Contents decide first, and the heading second."""

from typing import NamedTuple

from ...category import BOXES, UPPER_BOXES
from ..cells import points_in
from ..decisions import Aside
from ..vocabulary import Kind
from .exported import is_exported_card
from .folding import folded
from .helper_lines import (
    best_of_the_cards,
    heading_and_numbers_are_odd,
    holds_hints,
    holds_statistics,
    ignored_line,
    measure_of_the_cards,
    numbers_the_boxes,
    running_sum,
    shows_what_boxes_are_worth,
)
from .neighbours import Content, Neighbours, content_of, has_helper_heading
from .table import Candidate, Table

# A line that is no plain card is tried against these, in order.
_HELPER_RULES = (numbers_the_boxes, running_sum, measure_of_the_cards, heading_and_numbers_are_odd)
# With more numbers than this, a headed line is a card even if none of them is under a box.
_MOST_STRAY_NUMBERS = 5
_MOST_STRAY_SCORES = 2
_MOST_IMPOSSIBLE_SCORES = len(BOXES) // 3


class Lines(NamedTuple):
    """A table's lines by what they are. Those in none of these lists are left to the account."""

    table: Table
    cards: list[Candidate]
    # Lines of which most numbers are no scores of their boxes. They are refused.
    unlikely: list[Candidate]
    # Lists of what the boxes are worth, which are cards only in a file that has no others.
    spares: list[Candidate]
    asides: list[Aside]


def sorted_lines(table: Table) -> Lines:
    neighbours = _neighbours_in(table)
    found = Lines(neighbours.table, [], [], [], [])
    # The paragraph in which another table, such as one of wins, has begun.
    foreign: int | None = None
    for number, line in enumerate(neighbours.lines):
        content = neighbours.contents[number]
        if is_exported_card(table, line):
            found.cards.append(line)
        elif line.role and (aside := ignored_line(line) or holds_statistics(neighbours, number)):
            found.asides.append(aside)
        elif content.scores or content.misfits > content.words:
            _sort_scored_line(neighbours, number, found, is_foreign=line.paragraph == foreign)
        else:
            if _begins_another_table(line, content):
                foreign = line.paragraph
            if aside := holds_hints(line, content):
                found.asides.append(aside)
            elif line.paragraph != foreign and _is_an_empty_card(table, line, content):
                found.cards.append(line)
    return found


def _neighbours_in(table: Table) -> Neighbours:
    neighbours = Neighbours(table, [content_of(table, line) for line in table.candidates])
    if all(neighbours.is_plain):
        return neighbours
    table = folded(table)
    return Neighbours(table, [content_of(table, line) for line in table.candidates])


def _sort_scored_line(neighbours: Neighbours, number: int, found: Lines, is_foreign: bool) -> None:
    line, content = neighbours.lines[number], neighbours.contents[number]
    if aside := shows_what_boxes_are_worth(neighbours, number):
        found.spares.append(line)
        found.asides.append(aside)
    elif _is_stray(neighbours, number, is_foreign):
        return
    elif aside := _as_a_helper(neighbours, number):
        found.asides.append(aside)
    elif content.misfits - content.words > _MOST_IMPOSSIBLE_SCORES and neighbours.has_plain_card:
        found.unlikely.append(line)
    else:
        found.cards.append(line)


def _as_a_helper(neighbours: Neighbours, number: int) -> Aside | None:
    if neighbours.is_plain[number]:
        return best_of_the_cards(neighbours, number)
    return next(filter(None, (rule(neighbours, number) for rule in _HELPER_RULES)), None)


def _is_stray(neighbours: Neighbours, number: int, is_foreign: bool) -> bool:
    """Whether the line is just a few numbers that happen to stand under the boxes."""
    line, content = neighbours.lines[number], neighbours.contents[number]
    if content.scores >= min(neighbours.most_scores, len(UPPER_BOXES)):
        return False
    numbers = content.scores + content.misfits - content.words
    is_loose = neighbours.is_unheaded(number) and numbers <= _MOST_STRAY_SCORES
    return is_foreign or line.role is Kind.EXTRA or is_loose


def _begins_another_table(line: Candidate, content: Content) -> bool:
    is_a_title = sum(map(bool, line.line.cells)) == 1
    return line.paragraph > 0 and (content.words > 0 or is_a_title)


def _is_an_empty_card(table: Table, line: Candidate, content: Content) -> bool:
    """A line without a score is a card only if it is a player's, and has something to say."""
    cells, sheet = line.line.cells, table.header.sheet
    has_player_label = Kind.PLAYER in table.fields.kinds
    if has_helper_heading(line):
        return False
    if content.words:
        # It will be refused, for the words in its boxes.
        return (has_player_label and line.is_headed) or sheet.is_typed or sheet.is_keyed
    # A row that seats a player at a game is a card still to be filled in.
    has_seat = line.line.is_row and has_player_label and bool(line.player) and len(line.details) > 1
    is_seated = has_seat and sum(map(bool, cells)) > 1
    return is_seated or "open" in cells or _has_numbers_of_a_card(table, line)


def _has_numbers_of_a_card(table: Table, line: Candidate) -> bool:
    numbers = {at for at, cell in enumerate(line.line.cells) if points_in(cell)} - table.headings
    has_a_sum = not numbers.issubset(table.fields.others)
    return line.is_headed and (has_a_sum or len(numbers) > _MOST_STRAY_NUMBERS)
