"""The account of one grid: all its cells, less those that were used or set aside."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from ..._support.grouping import grouped
from ..._support.text import quoted
from ..cells import is_no, is_open
from ..decisions import HIDDEN, IGNORED, Aside, Decision, Doubt, rule
from ..extract.drafts import CardDraft, Concern, Draft
from ..layout import CardTable, Layout
from ..layout.table import Caption, Table
from ..places import NO_CELL, Grid, Line, Place, words_in
from ..vocabulary import Kind, Vocabulary
from ..vocabulary.captions import Likeness, likeness
from .claims import Claims
from .doubts import decision_on_unused_cell, label_has_a_number
from .wholeness import numbers_left_in_labels, words_left_in_heading

# Of a sheet that holds no table, this many rows and columns are read down as well as across.
_READ_DOWN = 100


class Leftover(NamedTuple):
    """Text that nothing used, and that has still to be weighed."""

    place: Place
    text: str
    # Its first cell, which `--ignore` can name.
    label: str
    # The cards that it stands by; none if it stands apart.
    near: Sequence[CardDraft] = ()
    is_hidden: bool = False


class Account(NamedTuple):
    asides: list[Aside]
    leftovers: list[Leftover]
    concerns: list[Concern]


def account_of(
    layout: Layout, drafts: Sequence[Draft], asides: Iterable[Aside], vocabulary: Vocabulary
) -> Account:
    """`drafts` and `asides` are what the later stages made of the grid."""
    grid, claims, account = layout.grid, Claims(layout.grid), Account([], [], [])
    for draft in drafts:
        claims.claim(draft.cells_used())
    for log in layout.logs:
        claims.claim(log.labels)
    of_tables = (aside for found in layout.tables for aside in found.asides)
    for aside in (*layout.asides, *of_tables, *asides):
        if not aside.cells or claims.has_free_content(aside.cells):
            claims.claim(aside.cells)
            account.asides.append(aside)
    cards = grouped((d for d in drafts if isinstance(d, CardDraft)), Draft.table)
    before: list[CardDraft] = []
    for found in layout.tables:
        own = cards.get(id(found.table.header), [])
        if own:
            _add_labels(account, claims, found, own, vocabulary)
            _add_fields(account, claims, found, own, vocabulary)
            account.concerns.extend(_about_names_below(found.table, own, vocabulary))
        _add_margins(account, claims, found.table, own, near=before + own)
        before = own
    _add_parts_of_headings(account, grid, drafts, vocabulary)
    _add_the_rest(account, grid, list(claims.take_rest()), has_drafts=bool(drafts))
    if layout.errors:
        # What stands apart is mostly the table that was refused, and has had its error.
        account.leftovers[:] = [leftover for leftover in account.leftovers if leftover.near]
    return account


def _add_labels(
    account: Account,
    claims: Claims,
    found: CardTable,
    cards: list[CardDraft],
    vocabulary: Vocabulary,
) -> None:
    """Claim the labels of the fields in use, but for any number that they have to spare."""
    table, header = found.table, found.table.header
    scored = set[int]().union(*{card.used for card in cards})
    # The label of a field of names may be a caption, or have given a detail of its own.
    captions = _cells_of_captions(table)
    free = (at for at in table.headings if claims.is_free(header.ids[at]))
    in_use = scored.union(at for at in free if header.ids[at] not in captions)
    claims.claim([header.ids[at] for at in in_use if header.cells[at]])
    for at, spare in numbers_left_in_labels(header.cells, table.fields):
        if at not in in_use or vocabulary.is_own(header.cells[at]):
            continue
        account.asides.append(rest_of_a_cell(table.place(at), spare))
        if at in scored:
            account.concerns.extend(_concerns(cards, partial(label_has_a_number, at=at)))


def _cells_of_captions(table: Table) -> set[int]:
    return {cell for caption in table.captions for cell in caption.cells()}


def _concerns(
    cards: list[CardDraft], ask: Callable[[CardDraft], Decision | None]
) -> Iterator[Concern]:
    for card in cards:
        if decision := ask(card):
            yield Concern(decision, [card])


def _add_fields(
    account: Account,
    claims: Claims,
    found: CardTable,
    cards: list[CardDraft],
    vocabulary: Vocabulary,
) -> None:
    """Pass over the cells of the cards' own lines that they did not use, field by field."""
    table = found.table
    for at in sorted(table.headings.union(found.plan.unknown)):
        holders = [c for c in cards if c.line.cells[at] and claims.is_free(c.line.ids[at])]
        if not holders:
            continue
        claims.claim([table.header.ids[at], *(card.line.ids[at] for card in holders)])
        holders = [card for card in holders if not is_open(card.line.cells[at])]
        if table.fields.kinds[at] is Kind.IGNORED:
            account.asides.append(Aside(table.place(at), IGNORED))
        elif holders:
            account.asides.append(Aside(table.place(at), "it is no box, bonus or total"))
            account.concerns.extend(_concerns_about_field(holders, at, vocabulary))


def _concerns_about_field(
    holders: list[CardDraft], at: int, vocabulary: Vocabulary
) -> Iterator[Concern]:
    without_yahtzee = (card for card in holders if not card.scores or not card.scores.has_yahtzee())
    is_also_without_yahtzee = not all(is_no(card.line.cells[at]) for card in without_yahtzee)
    return _concerns(
        holders, lambda card: decision_on_unused_cell(card, at, is_also_without_yahtzee, vocabulary)
    )


def _add_margins(
    account: Account, claims: Claims, table: Table, own: list[CardDraft], near: list[CardDraft]
) -> None:
    """Pass over what is left in and around a table: other tables, stray lines and captions."""
    lines = [_field_as_a_line(table, at) for at in sorted(table.foreign)]
    if len(own) < len(table.candidates):
        cards = {id(card.line) for card in own}
        lines += [other.line for other in table.candidates if id(other.line) not in cards]
        account.concerns.extend(_about_a_nameless_card(table, own))
    lines += [caption.as_a_line() for caption in table.captions]
    if own:
        claims.claim(_idle_labels(table))
    for line in (*lines, table.header):
        if rest := claims.take_rest_of(line):
            _add_leftover(account, rest, near)


def _idle_labels(table: Table) -> list[int]:
    """A known label, or a key in JSON, says nothing if it has nothing beside it."""
    header, captions = table.header, _cells_of_captions(table)
    fields = [at for at in table.fields.others if at not in table.foreign]
    known = [
        at for at in fields if header.sheet.is_keyed or table.fields.kinds[at] is not Kind.UNKNOWN
    ]
    return [header.ids[at] for at in known if header.ids[at] not in captions]


def _about_names_below(
    table: Table, cards: list[CardDraft], vocabulary: Vocabulary
) -> Iterator[Concern]:
    for caption in table.captions:
        if caption.is_below and likeness(caption.text, vocabulary) is Likeness.NAME:
            yield from _concerns(cards, partial(bonus_stands_under_a_name, name=caption))


def _field_as_a_line(table: Table, at: int) -> Line:
    lines = [table.header, *(candidate.line for candidate in table.candidates)]
    return Line(table.header.sheet, tuple(x.cells[at] for x in lines), [x.ids[at] for x in lines])


def _add_leftover(account: Account, rest: Line, near: Sequence[CardDraft] = ()) -> None:
    filled = [at for at, text in enumerate(rest.cells) if text]
    place = rest.place(filled[0]) if len(filled) == 1 else rest.place()
    text = words_in(rest.cells)
    account.asides.append(Aside(place, f"{quoted(text)} is part of no card"))
    account.leftovers.append(Leftover(place, text, rest.cells[filled[0]], near))


def _about_a_nameless_card(table: Table, cards: list[CardDraft]) -> Iterator[Concern]:
    nameless = next((card for card in cards if not card.player), None)
    if nameless and (doubt := name_has_no_card(table, nameless)):
        yield Concern(doubt, [nameless])


@rule
def name_has_no_card(table: Table, nameless: CardDraft) -> Doubt | None:
    for line in table.candidates:
        if line.player and not line.role and not table.is_scored(line):
            reason = f"This card has no name, and {quoted(line.player)} has no card; line them up"
            return Doubt(nameless.place(), reason)
    return None


@rule
def bonus_stands_under_a_name(card: CardDraft, name: Caption) -> Doubt | None:
    """After the card's last box comes another player's name, and only then the bonus."""
    ids, scores, name_cell = card.header.ids, card.scores, name.cells()[0]
    if not scores or not scores.bonuses or scores.is_confirmed():
        return None
    below = [at for at in card.plan.bonuses if ids[at] > name_cell and card.line.cells[at]]
    if not below or name_cell < ids[card.plan.fields.last_box]:
        return None
    return Doubt(
        card.place_of(below[0]),
        f"This bonus may be that of {quoted(name.text)}; move it to its card",
    )


def rest_of_a_cell(place: Place, words: list[str]) -> Aside:
    return Aside(place, f"{quoted(' '.join(words))} in this cell is part of no card")


def _add_parts_of_headings(
    account: Account, grid: Grid, drafts: Sequence[Draft], vocabulary: Vocabulary
) -> None:
    """Pass over what a caption or a heading says beyond the details that were taken from it."""
    taken: dict[int, set[str]] = {}
    near: dict[int, list[CardDraft]] = {}
    for draft in drafts:
        for text, cells in draft.details.values():
            for cell in cells:
                if text and cell != NO_CELL and grid.text_of(cell) != text:
                    taken.setdefault(cell, set()).add(text)
                    if isinstance(draft, CardDraft):
                        near.setdefault(cell, []).append(draft)
    for cell, texts in taken.items():
        if left := words_left_in_heading(grid.text_of(cell), texts, vocabulary):
            place, text = grid.sheet.place_of(cell), grid.text_of(cell)
            for detail in texts:
                text = text.replace(detail, "", 1).strip()
            account.asides.append(rest_of_a_cell(place, left))
            if cell in near:
                account.leftovers.append(Leftover(place, text, "", near[cell]))


def _add_the_rest(account: Account, grid: Grid, rows: list[Line], has_drafts: bool) -> None:
    """Pass over what the author hid, and every cell that is still unclaimed."""
    account.asides.extend(Aside(place, reason) for place, reason in grid.left_out)
    for place, text in grid.hidden:
        account.asides.append(Aside(place, HIDDEN))
        account.leftovers.append(Leftover(place, text, "", is_hidden=True))
    for place, text in grid.loose:
        account.asides.append(Aside(place, f"{quoted(text)} is part of no card"))
        account.leftovers.append(Leftover(place, text, text.partition(" ")[0]))
    if has_drafts or not rows:
        for row in rows:
            _add_leftover(account, row)
        return
    account.asides.append(Aside(grid.sheet.place(), "it names no boxes with scores"))
    for row in rows:
        label = next(filter(None, row.cells))
        account.leftovers.append(Leftover(row.place(), words_in(row.cells), label))
    columns = islice(zip(*(row.cells for row in rows[:_READ_DOWN]), strict=True), _READ_DOWN)
    for at, cells in enumerate(columns):
        if any(cells) and not grid.sheet.is_json:
            label = next(filter(None, cells))
            account.leftovers.append(Leftover(grid.sheet.place(None, at), words_in(cells), label))
