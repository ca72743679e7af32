"""Reading the rows of a log: a draft for each total."""

from ..._support.text import quoted
from ...rules import Rules
from ..cells import is_absent, read_total
from ..decisions import Aside, Decision, Doubt, rule
from ..details import Detail, Details
from ..errors import SheetError
from ..layout.logs.log import Log, LogRow, Seat
from ..vocabulary import Kind
from .cards import rules_named_in
from .drafts import BadCellError, Extracted, TotalDraft
from .possible_totals import is_possible_total

# Looking a member up on an enum class is slow, and this one is needed for every total.
_PLAYER = Kind.PLAYER


def totals_of(log: Log, rules: Rules | None) -> Extracted:
    drafts, asides, errors = extracted = Extracted([], [], [])
    shared = (*log.guesses, *log.doubts)
    for row in log.rows:
        try:
            own_rules = rules or rules_named_in(row.details)
        except BadCellError as error:
            errors.append(SheetError(row.line.place().text, str(error)))
            continue
        for seat in log.seats:
            text = row.line.cells[seat.at]
            is_plain = text.isdigit() and not text.startswith("0")
            if not text:
                continue
            if not is_plain and (away := player_was_away(row, seat)):
                asides.append(away)
                continue
            draft = _draft(log, row, seat, own_rules, shared)
            drafts.append(draft)
            if not is_plain and (remark := remark_beside_a_total(draft)):
                asides.append(remark)
    return extracted


def _details(row: LogRow, seat: Seat) -> Details:
    details = {**row.details, **seat.details}
    if seat.names_at is not None and (name := row.line.cells[seat.names_at]):
        details[_PLAYER] = Detail(name, (row.line.ids[seat.names_at],))
    return details


def _draft(
    log: Log, row: LogRow, seat: Seat, rules: Rules, decisions: tuple[Decision, ...]
) -> TotalDraft:
    details, total = _details(row, seat), read_total(row.line.cells[seat.at])
    is_possible = total and is_possible_total(total.points, rules)
    if not is_possible and (doubt := no_game_gives_it(row, seat, rules)):
        decisions += (doubt,)
    # Several names in one row played each other. With one, its rivals are in other rows.
    is_whole_game = len(log.seats) > 1 and (_PLAYER in seat.details or not seat.details)
    return TotalDraft(
        line=row.line,
        header=log.header,
        details=details,
        paragraph=row.paragraph,
        together=(row.line.sheet, row.line.ids[0]) if is_whole_game else None,
        decisions=decisions,
        used=(seat.at,),
        other_cells=row.winner.cells,
        has_own_sheet=False,
        is_export=False,
        points=total.points if total and is_possible else None,
        winner=row.winner,
    )


@rule
def player_was_away(row: LogRow, seat: Seat) -> Aside | None:
    text = row.line.cells[seat.at]
    total = read_total(text)
    if not is_absent(text) and not (total and total.points == 0):
        return None
    cells = [cell for detail in _details(row, seat).values() for cell in detail.cells]
    reason = f"{quoted(text)} means that the player was away"
    return Aside(row.line.place(seat.at), reason, [row.line.ids[seat.at], *cells])


@rule
def no_game_gives_it(row: LogRow, seat: Seat, rules: Rules) -> Doubt | None:
    text, name = row.line.cells[seat.at], _details(row, seat).get(_PLAYER)
    reason = f"{quoted(text)} is no total that a game under {rules} can give"
    if not read_total(text):
        reason += "; write the total, or a dash if the player was away"
    return Doubt(row.line.place(seat.at, name.text if name else ""), reason)


@rule
def remark_beside_a_total(draft: TotalDraft) -> Aside | None:
    total = read_total(draft.line.cells[draft.used[0]])
    if not total or not total.remark:
        return None
    return Aside(draft.place(), f"{quoted(total.remark)} beside a total is only a remark")
