"""Whose card each line is, and of which game, as far as its own table says."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby

from ..._support.text import quoted
from ..cells import is_prose, is_score
from ..decisions import Doubt, Guess, rule
from ..details import NO_DETAIL, Detail, filled_in, texts_of
from ..errors import SheetError
from ..places import Row
from ..vocabulary import DETAILS, Kind, Vocabulary
from .captions import captions_among_labels, with_caption_details, without_caption_lines
from .labels import ANOTHER_GAME
from .table import Candidate, Table
from .unlabelled import NO_NAMES, ROLES, Columns, combined, with_unlabelled_headings

_LINES_LOOKED_AT = 99
# Another table has at least a gap, a header and two more fields.
_FIELDS_OF_ANOTHER_TABLE = 4


def with_headings(table: Table, vocabulary: Vocabulary) -> Table:
    """The table, with the details and the role of each of its lines."""
    table, announced = without_caption_lines(table, vocabulary)
    table = table._replace(foreign=_fields_of_other_tables(table, vocabulary))
    _refuse_other_games(table)
    columns, used = _labelled_details(table)
    table = table._replace(headings=used, captions=[*table.captions, *captions_among_labels(table)])
    table, columns = with_unlabelled_headings(table, columns, vocabulary)
    names = columns.pop(Kind.PLAYER, None)
    for kind, column in columns.items():
        table = _with_detail(table, kind, column, vocabulary)
    if names:
        table = _with_names(table, names, vocabulary)
    return with_caption_details(table, announced, vocabulary)


def _fields_of_other_tables(table: Table, vocabulary: Vocabulary) -> frozenset[int]:
    """The fields of tables such as the standings, which a gap sets off from the cards."""
    fields, labels = table.fields, table.header.cells
    if len(fields.others) < _FIELDS_OF_ANOTHER_TABLE or not table.candidates:
        return frozenset()
    cells = list(zip(*(c.line.cells for c in table.candidates[:_LINES_LOOKED_AT]), strict=True))
    headings = set(filter(is_prose, chain.from_iterable(cells[at] for at in fields.others)))
    foreign: set[int] = set()
    for part in _parts_between_gaps(labels, cells):
        if len(part) > 1 and _is_a_table(table, part, cells):
            lists_the_players = any(labels[at] in headings for at in part[1:])
            if lists_the_players or _are_mostly_figures(cells[part[0]], vocabulary):
                foreign.update(part)
    return frozenset(foreign)


def _parts_between_gaps(labels: Row, cells: Sequence[Sequence[str]]) -> Iterator[list[int]]:
    """The fields that have cells, in runs that end at a field with no label either."""
    for _, group in groupby(range(len(labels)), lambda at: bool(labels[at] or any(cells[at]))):
        yield [at for at in group if any(cells[at])]


def _is_a_table(table: Table, part: list[int], cells: Sequence[Sequence[str]]) -> bool:
    """Whether these fields are one of words and then some of numbers, with no box among them."""
    top, *below = part
    if not table.fields.boxes.keys().isdisjoint(part):
        return False
    has_numbers = all(
        table.fields.kinds[at] not in DETAILS and any(map(is_score, cells[at])) for at in below
    )
    return has_numbers and all(map(is_prose, filter(None, cells[top])))


def _are_mostly_figures(headings: Sequence[str], vocabulary: Vocabulary) -> bool:
    kinds = [vocabulary[heading].kind for heading in headings if heading]
    return sum(kind in ROLES - NO_NAMES for kind in kinds) * 2 > len(kinds)


def _refuse_other_games(table: Table) -> None:
    fields = table.fields
    for at in fields.others:
        is_of_another_game = fields.kinds[at] is Kind.OTHER_GAME and at not in table.foreign
        if is_of_another_game and (fields.first_box < at < fields.last_box or any(table.cells(at))):
            raise SheetError(table.place(at).text, ANOTHER_GAME)


def _labelled_details(table: Table) -> tuple[Columns, frozenset[int]]:
    """The details under labels such as Player and Date, and the fields that hold them."""
    columns: Columns = {}
    used = set()
    for at in table.fields.others:
        kind, label = table.fields.kinds[at], table.header.cells[at]
        if kind not in DETAILS or at in table.foreign or not any(table.cells(at)):
            continue
        column = table.column(at)
        if kind is Kind.OCCASION:
            column = [Detail(x and f"{label} {x}", cells) for x, cells in _filled(table, column)]
        elif table.header.sheet.is_typed and at < table.fields.first_box:
            # Of two typed lines that give a name, the nearer one has the card's.
            columns.pop(kind, None)
        columns[kind] = combined(kind, columns.get(kind), column)
        used.add(at)
    return columns, frozenset(used)


def _filled(table: Table, column: list[Detail]) -> list[Detail]:
    return column if table.is_filled_in else filled_in(column)


def _with_detail(table: Table, kind: Kind, column: list[Detail], vocabulary: Vocabulary) -> Table:
    # An empty cell under Rules means the default edition.
    filled = column if kind is Kind.RULES else _filled(table, column)
    if kind is Kind.DATE and not filled[0].text and (guess := one_date_for_all(table, column)):
        filled = [guess.choice] * len(column)
        table = table.having(table.candidates, guess)
    candidates = []
    for old, own, detail in zip(table.candidates, column, filled, strict=True):
        role = old.role
        if own.text.isalpha() and vocabulary[own.text].kind in (Kind.TOTAL, Kind.SUMMARY):
            role = vocabulary[own.text].kind
        details = {**old.details, kind: detail} if detail.text else old.details
        is_headed = old.is_headed or bool(own.text)
        candidates.append(old._replace(details=details, role=role, is_headed=is_headed))
    return table.having(candidates)


def _with_names(table: Table, names: list[Detail], vocabulary: Vocabulary) -> Table:
    written = [name.text for name in names if name.text]
    may_be_merged = not table.is_filled_in and len(set(written)) == len(written)
    guesses = []
    if may_be_merged and (guess := one_name_heads_all_games(table, names, vocabulary)):
        names = guess.choice
        table = table.having(table.candidates, guess)
    candidates: list[Candidate] = []
    last: Candidate | None = None
    for candidate, name in zip(table.candidates, names, strict=True):
        if name.text:
            candidate = last = _headed_by(candidate, name, vocabulary)
        elif last and candidate.role and not table.is_filled_in:
            # It has a subheading, such as Dice, under the name before it.
            candidate = candidate.named(last.details[Kind.PLAYER])
        elif last and may_be_merged and (same := blank_name_is_the_last(table, candidate, last)):
            candidate = candidate.named(same.choice)
            guesses.append(same)
        candidates.append(candidate)
    return table.having(candidates, *guesses[:1])


def _headed_by(candidate: Candidate, name: Detail, vocabulary: Vocabulary) -> Candidate:
    kind = vocabulary[name.text].kind
    if kind is Kind.OTHER_GAME and not name.text.isalpha():
        raise SheetError(candidate.line.place(None, name.text).text, ANOTHER_GAME)
    role = kind if kind in ROLES else candidate.role
    details = {**candidate.details, Kind.PLAYER: name}
    return candidate._replace(details=details, role=role, is_headed=True)


@rule
def one_date_for_all(table: Table, column: list[Detail]) -> Guess[Detail] | None:
    """A single date may stand anywhere above the cards."""
    dates = [date for date in column if date.text]
    if len(dates) != 1 or table.is_filled_in or table.header.is_row:
        return None
    place = table.header.sheet.place_of(dates[0].cells[0])
    return Guess(place, f"{quoted(dates[0].text)} is the date of all these cards", dates[0])


@rule
def one_name_heads_all_games(
    table: Table, names: list[Detail], vocabulary: Vocabulary
) -> Guess[list[Detail]] | None:
    """A single name above several games may stand over any of them."""
    written = [name for name in names if name.text]
    if len(written) != 1 or len(names) == 1 or vocabulary[written[0].text].kind in ROLES:
        return None
    games = [tuple(texts_of(c.details).values()) for c in table.candidates if table.is_scored(c)]
    if len(games) < 2 or not all(games) or len(set(games)) < len(games):
        return None
    spread = [
        written[0] if name.text or (candidate.details and not candidate.role) else NO_DETAIL
        for name, candidate in zip(names, table.candidates, strict=True)
    ]
    place = table.header.sheet.place_of(written[0].cells[0])
    return Guess(place, f"{quoted(written[0].text)} is the name for all these games", spread)


@rule
def blank_name_is_the_last(
    table: Table, candidate: Candidate, last: Candidate
) -> Guess[Detail] | None:
    """A name may be merged over a player's games, or stand just before its scores."""
    new_details = texts_of(candidate.details).items() - texts_of(last.details).items()
    is_another_game = candidate.is_headed and new_details
    if not is_another_game and table.is_scored(last):
        return None
    reason = "a blank name is the one before it"
    return Guess(candidate.line.place(), reason, last.details[Kind.PLAYER])


@rule
def game_heading_stands_in_the_middle(table: Table, cards: list[Candidate]) -> Doubt | None:
    """A game's heading holds for the cards after it, which is wrong if it is centred over them."""
    if table.is_filled_in or len(cards) < 2:
        return None
    kinds = {Kind.GAME} if table.header.is_row else {Kind.GAME, Kind.DATE}
    if all(kinds.difference(cards[0].details).isdisjoint(card.details) for card in cards):
        return None
    reason = "This card comes before the first game's heading; put each heading at its first card"
    return Doubt(cards[0].place(), reason)
