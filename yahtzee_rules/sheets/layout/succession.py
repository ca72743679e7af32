"""What a table takes over from the one before it, and from its worksheet's tab."""

from ..decisions import Doubt, Guess, rule
from ..details import NO_DETAILS, Details, from_cells
from ..places import Sheet
from ..vocabulary import Kind, Vocabulary
from ..vocabulary.captions import Likeness, details_in
from .captions import named_by_caption
from .table import Candidate, Table


def details_of_tab(sheet: Sheet, vocabulary: Vocabulary) -> Details:
    if not sheet.name:
        return NO_DETAILS
    return from_cells(details_in(sheet.name, vocabulary).details, ())


def with_details_handed_on(
    tables: list[Table], sheet: Sheet, vocabulary: Vocabulary
) -> list[Table]:
    """Give nameless tables a name, and each table what still holds from the one before it."""
    if doubt := dates_follow_their_games(tables):
        tables = [table.doubting(doubt) for table in tables]
    of_tab = details_of_tab(sheet, vocabulary)
    done: list[Table] = []
    before, paragraph = None, 0
    for table in tables:
        if not table.is_named():
            table = _named(table, before, vocabulary, is_one_of_several=len(tables) > 1)
        inherited = {**of_tab, **_still_holding(before, table)} if before else of_tab
        if inherited:
            lines = [c._replace(details={**inherited, **c.details}) for c in table.candidates]
            table = table.having(lines)
        # Typed cards are a table each, and a title between two of them begins a paragraph.
        if any(not caption.is_below for caption in table.captions):
            paragraph += 1
        if len(table.candidates) == 1 and table.candidates[0].paragraph != paragraph:
            table = table.having([table.candidates[0]._replace(paragraph=paragraph)])
        done.append(table)
        if table.candidates:
            before = table
    return done


def _named(
    table: Table, before: Table | None, vocabulary: Vocabulary, is_one_of_several: bool
) -> Table:
    if before and (guess := names_are_those_above(table, before)):
        return table.having(guess.choice, guess)
    least = Likeness.REMARK if is_one_of_several else Likeness.WORD
    is_first_of_several = is_one_of_several and not before
    return named_by_caption(table, vocabulary, least=least, may_have_title=is_first_of_several)


@rule
def names_are_those_above(table: Table, before: Table) -> Guess[list[Candidate]] | None:
    """A game that is stacked below another, with no names, has the same players."""
    above = {line.offset: line for line in before.candidates if line.player}
    names = {above[line.offset].player for line in table.candidates if line.offset in above}
    if len(names) < 2 or before.header.is_row != table.header.is_row:
        return None
    candidates = []
    for line in table.candidates:
        if twin := above.get(line.offset):
            line = line.named(twin.details[Kind.PLAYER])
            line = line._replace(role=line.role or twin.role, is_headed=twin.is_headed)
        candidates.append(line)
    reason = "a table without names has those of the one before it"
    return Guess(table.header.place(), reason, candidates)


def _still_holding(before: Table, table: Table) -> Details:
    """A game above several players' cards holds for all, as does a name above several games."""
    if not table.candidates:
        return NO_DETAILS
    last, own = before.candidates[-1].details, table.candidates[-1].details
    kinds = {Kind.RULES}
    if own:
        kinds |= {Kind.DATE, Kind.OCCASION}
    is_one_named_card = len(table.candidates) == 1 and table.is_named()
    if is_one_named_card and own.keys() <= {Kind.PLAYER, Kind.RULES}:
        kinds |= {Kind.GAME, Kind.ROUND}
    if own and not table.is_named() and not table.captions:
        kinds.add(Kind.PLAYER)
    return {kind: last[kind] for kind in kinds & last.keys() if _holds_for_all(before, kind)}


def _holds_for_all(table: Table, kind: Kind) -> bool:
    return len({line.details[kind].text for line in table.candidates if kind in line.details}) == 1


@rule
def dates_follow_their_games(tables: list[Table]) -> Doubt | None:
    """A date goes with the cards after it, which is wrong if the writer puts it after them."""
    if len(tables) < 2 or not tables[0].candidates or not tables[-1].candidates:
        return None
    last = tables[-1]
    date = last.candidates[-1].details.get(Kind.DATE)
    if not date or Kind.DATE in tables[0].candidates[0].details or last.header.is_row:
        return None
    if date.cells[0] < last.header.ids[last.fields.last_box]:
        return None
    reason = "This date stands after its cards; write each date above the first card of its game"
    return Doubt(last.header.sheet.place_of(date.cells[0]), reason)
