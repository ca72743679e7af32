"""Reading the rows of a log: a draft for each total."""

from ..._support.text import quoted
from ...rules import Rules
from ..cells import is_absent, is_total, offers_another_total, read_total
from ..decisions import Aside, Decision, Doubt, Guess, rule
from ..details import Detail, Details
from ..errors import SheetError
from ..failures import is_formula_or_error, why_it_failed
from ..layout.logs.log import Log, LogRow, Seat
from ..vocabulary import WORDS, Kind, words_of
from .cards import rules_named_in
from .drafts import BadCellError, Extracted, TotalDraft
from .possible_totals import is_possible_total

# Looking a member up on an enum class is slow, and this one is needed for every total.
_PLAYER = Kind.PLAYER


def totals_of(log: Log, rules: Rules | None) -> Extracted:
    extracted = Extracted([], [], [])
    shared = (*log.guesses, *log.doubts)
    for row in log.rows:
        try:
            own_rules = rules or rules_named_in(row.details)
        except BadCellError as error:
            extracted.errors.append(SheetError(row.line.place().text, str(error)))
            continue
        _add_row(extracted, log, row, own_rules, shared)
    return extracted


def _add_row(
    extracted: Extracted, log: Log, row: LogRow, rules: Rules, decisions: tuple[Decision, ...]
) -> None:
    present = []
    for seat in log.seats:
        text = row.line.cells[seat.at]
        if is_total(text):
            present.append(seat)
        elif text and is_absent(text):
            extracted.asides.append(_away(row, seat))
        elif text and (guess := zero_or_excuse_means_away(row, seat)):
            extracted.asides.append(_away(row, seat))
            decisions += (guess,)
        elif text:
            present.append(seat)
    for seat in present:
        draft = _draft(log, row, seat, rules, decisions)
        extracted.drafts.append(draft)
        if not row.line.cells[seat.at].isdigit() and (remark := remark_beside_a_total(draft)):
            extracted.asides.append(remark)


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
    if total and total.remark and (doubt := remark_has_another_total(row, seat, total.remark)):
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


def _away(row: LogRow, seat: Seat) -> Aside:
    cells = [cell for detail in _details(row, seat).values() for cell in detail.cells]
    reason = f"{quoted(row.line.cells[seat.at])} means that the player was away"
    return Aside(row.line.place(seat.at), reason, [row.line.ids[seat.at], *cells])


@rule
def zero_or_excuse_means_away(row: LogRow, seat: Seat) -> Guess[None] | None:
    """No game ends in 0, and "working late" is no attempt at a total."""
    text = row.line.cells[seat.at]
    total, words = read_total(text), words_of(text)
    is_excuse = text[0].isalpha() and all(w.isalpha() and w not in WORDS["played"] for w in words)
    if not is_excuse and not (total and total.points == 0):
        return None
    reason = f"{quoted(text)} was taken to mean that the player was away"
    return Guess(row.line.place(seat.at), reason, None)


@rule
def no_game_gives_it(row: LogRow, seat: Seat, rules: Rules) -> Doubt | None:
    text, name = row.line.cells[seat.at], _details(row, seat).get(_PLAYER)
    reason = f"{quoted(text)} is no total that a game under {rules} can give"
    if is_formula_or_error(text):
        reason = why_it_failed(text)
    elif not read_total(text):
        reason += "; write the total, or a dash if the player was away"
    return Doubt(row.line.place(seat.at, name.text if name else ""), reason)


@rule
def remark_has_another_total(row: LogRow, seat: Seat, remark: str) -> Doubt | None:
    if not offers_another_total(remark):
        return None
    reason = (
        f"{quoted(row.line.cells[seat.at])} has two totals, and the first was counted; keep one"
    )
    return Doubt(row.line.place(seat.at), reason)


@rule
def remark_beside_a_total(draft: TotalDraft) -> Aside | None:
    total = read_total(draft.line.cells[draft.used[0]])
    if not total or not total.remark:
        return None
    return Aside(draft.place(), f"{quoted(total.remark)} beside a total is only a remark")
