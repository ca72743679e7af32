"""The second stage: a grid is given a frozen description, its `Layout`.

Logs of totals are found first, in `logs`. For cards, the steps are those of `_card_tables`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import NamedTuple

from ...category import BOXES
from ..decisions import IGNORED, Aside, Doubt, rule
from ..errors import SheetError
from ..exports import are_standings
from ..places import Grid, Row
from ..vocabulary import Kind, Vocabulary, is_summary
from ..vocabulary.captions import Likeness
from .bands import Band, Boxes, bands_of, boxes_named_in
from .captions import named_by_caption
from .exported import with_exported_details
from .headings import game_heading_stands_in_the_middle, with_headings
from .helper_lines import set_aside
from .labels import with_labels_settled
from .lines import sorted_lines
from .logs import logs_in
from .logs.log import Log
from .occasions import with_occasions
from .plan import Plan, plan_for
from .runs import tables_in
from .sections import joined
from .succession import with_details_handed_on
from .table import Candidate, Table
from .turns import tables_of_turns


class CardTable(NamedTuple):
    """A table, with what each of its fields and each of its lines is."""

    table: Table
    plan: Plan
    cards: Sequence[Candidate]
    unlikely: Sequence[Candidate]
    spares: Sequence[Candidate]
    asides: Sequence[Aside]


@dataclass(frozen=True)
class Layout:
    grid: Grid
    tables: Sequence[CardTable] = ()
    logs: Sequence[Log] = ()
    asides: Sequence[Aside] = ()
    # Totals that are in no log, with the reason.
    doubts: Sequence[Doubt] = ()
    errors: Sequence[SheetError] = ()


def layout_of(grid: Grid, vocabulary: Vocabulary) -> Layout:
    if aside := ignored_worksheet(grid, vocabulary) or written_standings(grid):
        return Layout(Grid(grid.sheet, grid.rows), asides=[aside])
    boxes = boxes_named_in(grid.rows, vocabulary)
    found = logs_in(grid, boxes, vocabulary)
    rows = grid.rows
    if found.rows:
        rows = [() if number in found.rows else row for number, row in enumerate(rows)]
    errors: list[SheetError] = []
    tables = list(_card_tables(grid, rows, boxes, vocabulary, errors)) if boxes else []
    return Layout(grid, tables, found.logs, found.asides, found.doubts, errors)


@rule
def ignored_worksheet(grid: Grid, vocabulary: Vocabulary) -> Aside | None:
    sheet = grid.sheet
    if not sheet.name or vocabulary[sheet.name].kind is not Kind.IGNORED:
        return None
    return Aside(sheet.place(), IGNORED, range(len(grid.rows) * sheet.width))


@rule
def written_standings(grid: Grid) -> Aside | None:
    """They often lie in one folder with the games that they were made from."""
    if not are_standings(grid.rows):
        return None
    reason = "these are standings that stats wrote, and no games"
    return Aside(grid.sheet.place(), reason, range(len(grid.rows) * grid.sheet.width))


def _card_tables(
    grid: Grid, rows: Sequence[Row], boxes: Boxes, vocabulary: Vocabulary, errors: list[SheetError]
) -> Iterator[CardTable]:
    """The tables of cards. A table that is refused adds to `errors`, and hides no other."""
    try:
        bands = bands_of(grid.sheet, rows, boxes)
        tables = joined(chain.from_iterable(_tables_of(band, vocabulary, errors) for band in bands))
    except SheetError as error:
        errors.append(error)
        return
    for table in with_details_handed_on(tables, grid.sheet, vocabulary):
        try:
            yield _with_cards_found(with_labels_settled(table, vocabulary), vocabulary)
        except SheetError as error:
            errors.append(error)


def _tables_of(band: Band, vocabulary: Vocabulary, errors: list[SheetError]) -> list[Table]:
    """The band's tables with their headings, in reading order."""
    of_turns = tables_of_turns(band, vocabulary)
    found = [of_turns] if of_turns else tables_in(band, vocabulary)
    by_line = []
    for tables in found:
        headed: list[Table] = []
        for table in tables:
            try:
                headed.append(_headed(table, vocabulary, not headed, len(tables) > 1))
            except SheetError as error:
                errors.append(error)
        by_line.append(joined(headed, look_back=1))
    return list(filter(None, chain.from_iterable(zip_longest(*by_line))))


def _headed(table: Table, vocabulary: Vocabulary, is_first: bool, is_one_of_several: bool) -> Table:
    if table.is_export:
        return with_exported_details(table, vocabulary)
    table = with_headings(table, vocabulary)
    if len(table.fields.box_set) == len(BOXES) or len(table.candidates) != 1:
        return table
    # The name of a single section must be known now, or two players' would be joined.
    is_set_off = is_first or not table.header.cells[0]
    least = Likeness.WORD if is_set_off else Likeness.NAME
    may_have_title = is_first and is_one_of_several
    return named_by_caption(table, vocabulary, least=least, may_have_title=may_have_title)


def _with_cards_found(table: Table, vocabulary: Vocabulary) -> CardTable:
    table, cards, unlikely, spares, asides = sorted_lines(table)
    if summaries := list(filter(None, (on_a_tab_of_records(c, vocabulary) for c in cards))):
        cards, spares, asides = [], spares + cards, asides + summaries
    table = table.doubting(game_heading_stands_in_the_middle(table, cards))
    table = table.having(table.candidates, *(a.as_guess() for a in asides if a.is_a_guess))
    table, cards = with_occasions(table, cards)
    plan = plan_for(table.fields, table.headings | table.foreign)
    # A list headed Best or Average is never a card.
    spares = [line for line in spares if line.role is not Kind.SUMMARY]
    return CardTable(table, plan, cards, unlikely, spares, [*table.asides, *asides])


@rule
def on_a_tab_of_records(card: Candidate, vocabulary: Vocabulary) -> Aside | None:
    tab = card.line.sheet.name
    if tab and is_summary(vocabulary[tab].kind, tab):
        return set_aside(card, "its worksheet holds records or statistics")
    return None
