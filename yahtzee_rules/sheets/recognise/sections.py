"""Joining the sections of one card, and handing names and games on to the tables that follow."""

from collections import deque
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

from ..._support.text import quoted
from ...category import BOXES, UPPER_BOXES
from ..ledger import Ledger
from ..places import Line, Sheet
from ..vocabulary import Kind, Vocabulary
from ..vocabulary.captions import Likeness, details_in, likeness
from .headings import name_from_captions
from .table import Card, Details, Table, fields_of

_Pairs = list[tuple[Card | None, Card | None]]


def joined(tables: Iterable[Table], look_back: int = 12) -> list[Table]:
    """The tables, each joined to an earlier one if it has other boxes of the same players."""
    done: list[Table] = []
    for table in tables:
        is_whole = len(table.fields.box_set) == len(BOXES)
        for back in range(1, 0 if is_whole else min(look_back, len(done)) + 1):
            if pairs := _pairs(done[-back], table, is_next=back == 1):
                done[-back] = _join(done[-back], table, pairs)
                break
        else:
            done.append(table)
    return done


def _pairs(first: Table, second: Table, is_next: bool) -> _Pairs:
    """The lines that continue each other; none if the tables are not parts of one."""
    a, b, is_in_line = first.fields, second.fields, first.axis == second.axis
    if not a.box_set.isdisjoint(b.box_set):
        # A few boxes again, under no heading, are no new card: they are given twice.
        is_headed = second.captions or any(card.details for card in second.cards)
        is_few = len(b.boxes) < len(UPPER_BOXES) and a.boxes[a.first] != b.boxes[b.first]
        if is_headed or not (is_few and is_in_line):
            return []
    kinds = [{kind for card in table.cards for kind in card.details} for table in (first, second)]
    shared = kinds[0] & kinds[1]
    if not is_next and Kind.PLAYER not in shared:
        return []

    def key(table: Table, card: Card) -> Hashable:
        details = tuple(map(card.details.get, shared))
        if Kind.PLAYER in shared:
            return details, card.role is None
        return details, card.index if is_in_line else table.is_scored(card)

    waiting: dict[Hashable, deque[Card]] = {}
    for card in second.cards:
        waiting.setdefault(key(second, card), deque()).append(card)
    queues = ((card, waiting.get(key(first, card))) for card in first.cards)
    pairs: _Pairs = [(card, queue.popleft() if queue else None) for card, queue in queues]
    rest = [card for queue in waiting.values() for card in queue]
    if first.cards and second.cards and len(rest) == len(second.cards):
        return []
    return pairs + [(None, card) for card in rest] or [(None, None)]


def _join(first: Table, second: Table, pairs: _Pairs) -> Table:
    cards = []
    for a, b in pairs:
        if card := a or b:
            spot = card.line.spot(0)
            halves = (
                half.line if half else Line(card.line.sheet, ("",) * len(t.header.cells), *spot)
                for half, t in ((a, first), (b, second))
            )
            card.line = _glued(*halves)
            if a and b:
                a.details, a.doubts = b.details | a.details, a.doubts + b.doubts
                a.role, a.is_headed = a.role or b.role, a.is_headed or b.is_headed
            cards.append(card)
    if first.axis == second.axis:
        cards.sort(key=lambda card: card.index)
    return replace(
        first,
        header=_glued(first.header, second.header),
        fields=fields_of(first.fields.meanings + second.fields.meanings),
        cards=cards,
        headings=first.headings | {at + len(first.header.cells) for at in second.headings},
        # The second's captions come too late to name the card.
        remarks=(*first.remarks, *second.remarks, *(c.remark() for c in second.captions)),
    )


def _glued(a: Line, b: Line) -> Line:
    def both(x: int | Sequence[int], y: int | Sequence[int]) -> int | Sequence[int]:
        if isinstance(x, int) and x == y:
            return x
        if isinstance(x, range) and isinstance(y, range) and x.stop == y.start:
            return range(x.start, y.stop)
        xs = [x] * len(a.cells) if isinstance(x, int) else x
        return (*xs, *([y] * len(b.cells) if isinstance(y, int) else y))

    return Line(a.sheet, a.cells + b.cells, both(a.rows, b.rows), both(a.columns, b.columns))


def hand_on(tables: list[Table], sheet: Sheet, vocabulary: Vocabulary, ledger: Ledger) -> None:
    """Give nameless tables a name, and each what still holds from the table before it."""
    tab = details_in(sheet.name or "", vocabulary)[0]
    before, is_one_of_many, paragraph = None, len(tables) > 1, 0
    for table in tables:
        is_named = table.is_named()
        if not is_named and not (before and _same_players(before, table, ledger)):
            least = Likeness.REMARK if is_one_of_many else Likeness.WORD
            is_named = name_from_captions(table, least, vocabulary, is_one_of_many and not before)
        inherited = tab | (_still_holding(before, table, is_named) if before else {})
        paragraph += any(not caption.is_below for caption in table.captions)
        for card in table.cards if inherited or len(table.cards) == 1 else ():
            card.details = inherited | card.details
            card.paragraph = paragraph if len(table.cards) == 1 else card.paragraph
        before = table if table.cards else before


def name_after_tabs(cards: list[Card], vocabulary: Vocabulary, ledger: Ledger) -> None:
    """Name cards after their worksheets. If one tab looks like a name, they all are."""
    nameless = [card for card in cards if card.line.sheet.name and not card.player]
    tabs = {t: details_in(t, vocabulary)[1] for t in {c.line.sheet.name or "" for c in nameless}}
    if any(likeness(owner, vocabulary) >= Likeness.WORD for owner in tabs.values()):
        for card in nameless:
            if owner := tabs[card.line.sheet.name or ""]:
                card.details[Kind.PLAYER], card.has_own_sheet = owner, True
                ledger.assume(card.line.sheet.place(), f"the tab, {quoted(owner)}, is the name")


def _same_players(before: Table, table: Table, ledger: Ledger) -> bool:
    """Give the names above one game to the game stacked below it."""
    above = {card.index: card for card in before.cards if card.player}
    twins = [(card, above[card.index]) for card in table.cards if card.index in above]
    is_in_line = type(before.header.rows) is type(table.header.rows)
    if len({twin.player for _, twin in twins}) < 2 or not is_in_line:
        return False
    for card, twin in twins:
        card.details[Kind.PLAYER] = twin.player
        card.role, card.is_headed = card.role or twin.role, twin.is_headed
    ledger.assume(table.header.place(), "a table without names has those of the one before it")
    return True


def _still_holding(before: Table, table: Table, is_named: bool) -> Details:
    """A game above several players' cards holds for all, as does a name above several games."""
    last, own = before.cards[-1].details, table.cards[-1].details if table.cards else {}
    kinds = {Kind.RULES, Kind.DATE, Kind.OCCASION} if own else {Kind.RULES}
    if is_named and len(table.cards) == 1 and own.keys() <= {Kind.PLAYER, Kind.RULES}:
        kinds |= {Kind.GAME, Kind.ROUND}
    if not is_named and own and not table.captions:
        kinds.add(Kind.PLAYER)
    return {
        kind: last[kind]
        for kind in kinds & last.keys()
        if all(card.details.get(kind, last[kind]) == last[kind] for card in before.cards)
    }
