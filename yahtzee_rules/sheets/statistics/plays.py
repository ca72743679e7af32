"""Games reduced to what the statistics count, from audited cards or from a log of totals."""

from collections.abc import Hashable, Iterator
from datetime import date
from functools import cache
from typing import NamedTuple

from ..._support.text import quoted
from ...category import BOXES, YAHTZEE, Category
from ...dice import FIVE_ALIKE
from ...joker import extra_yahtzee_bonus, offers
from ...rules import Rules
from ...scoring import POSSIBLE_POINTS, YAHTZEE_POINTS
from ..cells import is_dash, is_open, is_score, read_sum
from ..days import days_of, why_undated
from ..errors import SheetError
from ..findings import AuditedCard
from ..ledger import Ledger
from ..names import unguarded
from ..places import Line
from ..report import Report
from ..vocabulary import SUMS, Kind, Vocabulary, is_summary
from ..winners import game_results, match_of

UNFINISHED, DOUBTFUL, UNNAMED, UNDATED = "unfinished", "doubtful", "unnamed", "undated"
_DETAILS = (Kind.DATE, Kind.GAME, Kind.ROUND, Kind.OCCASION)


class Play(NamedTuple):
    """One player's game. A log of totals has no card."""

    player: str
    total: int
    card: AuditedCard | None = None


class Played(NamedTuple):
    day: date | None
    plays: list[Play]
    # Why it does not count; "" if it does.
    fault: str = ""


def from_report(report: Report) -> Iterator[Played]:
    """Its games. A card without known rivals is a game alone, which nobody wins."""
    matches: dict[Hashable, list[AuditedCard]] = {}
    for card in report.cards:
        matches.setdefault(match_of(card.entry), []).append(card)
    for cards in matches.values():
        results = game_results(cards)
        for rivals in [cards] if results else [[card] for card in cards]:
            fault = max(map(_fault, rivals)) or DOUBTFUL * any(game.doubt for game in results)
            plays = [Play(c.entry.player or "", c.corrected_total or 0, c) for c in rivals]
            yield Played(rivals[0].entry.played_on, plays, fault)


def _fault(card: AuditedCard) -> str:
    if len(card.entry.boxes) < len(BOXES):
        return UNFINISHED
    if card.corrected_total is None or any(found.code == "unread" for found in card.findings):
        return DOUBTFUL
    return "" if card.entry.player else UNNAMED


def from_log(
    lines: list[Line], rules: Rules, vocabulary: Vocabulary, ledger: Ledger
) -> list[Played]:
    """The games of "Date,Mum,Dad" or of "Date,Player,Score"."""
    rows: list[tuple[tuple[str, ...], Line, list[tuple[str, int]]]] = []
    header: Line | None = None
    for line in lines:
        cells, kinds = line.cells, [vocabulary[cell].kind for cell in line.cells]
        if (
            sum(map(bool, cells)) > 1
            and not any(map(is_score, cells))
            and {*_DETAILS, Kind.PLAYER} & {*kinds}
        ):
            header, columns, above = line, kinds, dict[int, str]()
            seats = _seats(line, kinds, ledger)
        elif (
            not header
            or line.sheet is not header.sheet
            or (kinds[0] in (*SUMS, Kind.SUMMARY, Kind.EXTRA) and columns[0] is not Kind.PLAYER)
            or sum(map(bool, cells)) < 2
        ):
            ledger.pass_over(line.place(), "it is no game")
        else:
            above |= {
                at: cells[at] for at, kind in enumerate(columns) if kind in _DETAILS and cells[at]
            }
            day = next((text for at, text in above.items() if columns[at] is Kind.DATE), "")
            named = [
                (cells[columns.index(Kind.PLAYER)] if name is None else name, at)
                for name, at in seats
            ]
            rows.append(((day, *above.values()), line, named))
    days = days_of({key[0] for key, _, _ in rows})
    games: list[Played] = []
    latest: dict[Hashable, int] = {}
    for key, line, named in rows:
        if key[0] and not days[key[0]]:
            ledger.assume(line.place(), why_undated(key[0]))
        plays, fault = _plays(line, named, rules, ledger)
        # A row for each player: a name that comes again begins the next game.
        at = latest.get((line.sheet.name, key)) if len(named) == 1 else None
        if (
            at is not None
            and len(games[at].plays) < 99
            and named[0][0] not in [p.player for p in games[at].plays]
        ):
            games[at] = Played(games[at].day, games[at].plays + plays, games[at].fault or fault)
        elif plays or fault:
            latest[line.sheet.name, key] = len(games)
            games.append(Played(days[key[0]], plays, fault))
    return games


def _seats(header: Line, kinds: list[Kind], ledger: Ledger) -> list[tuple[str | None, int]]:
    """Each column of totals, with its player, or None if each row names its own."""
    seats: list[tuple[str | None, int]] = [(None, at) for at, k in enumerate(kinds) if k in SUMS]
    if Kind.PLAYER in kinds and len(seats) != 1:
        raise SheetError(header.place().text, "label exactly one column Score, or use --ignore")
    if Kind.PLAYER not in kinds:
        seats = [
            (name, at)
            for at, (name, kind) in enumerate(zip(header.cells, kinds, strict=True))
            if name
            and kind in (Kind.UNKNOWN, Kind.BOX, Kind.SUMMARY)
            and not is_summary(kind, name)
        ]
    for at, kind in enumerate(kinds):
        if (
            header.cells[at]
            and kind not in (*_DETAILS, Kind.PLAYER)
            and all(at != seat for _, seat in seats)
        ):
            ledger.pass_over(header.place(at, header.cells[at]), "it holds no player's totals")
    return seats


def _plays(
    line: Line, named: list[tuple[str, int]], rules: Rules, ledger: Ledger
) -> tuple[list[Play], str]:
    plays, fault = [], ""
    for name, at in named:
        if is_open(text := line.cells[at]) or is_dash(text):
            continue
        try:
            total = read_sum(text)
        except ValueError:
            total = None
        if total is not None and total > 0 and _possible_totals(rules) >> total & 1:
            plays.append(Play(unguarded(name) or "", total))
            fault = fault or UNNAMED * (not plays[-1].player)
        else:
            cause = f"{quoted(text)} is no total that a game under {rules} can give"
            ledger.flag(line.place(at, name), cause)
            fault = DOUBTFUL
    return plays, fault


@cache
def _possible_totals(rules: Rules) -> int:
    """A bit for each total. It ignores the order of play, so never leaves out a possible one."""
    found = 0
    for in_box in (0, YAHTZEE_POINTS):
        bonus = extra_yahtzee_bonus(in_box, rules)
        # By the sum of the upper boxes so far.
        totals = {0: 1 << in_box}
        for box in (box for box in BOXES if box is not YAHTZEE):
            moves = {(points, 0) for points in POSSIBLE_POINTS[box]}
            moves |= {(points, bonus) for points in _as_extra_yahtzee(box, in_box, rules)}
            before, totals = totals, {}
            for upper, bits in before.items():
                for points, extra in moves:
                    key = upper + points * box.is_upper
                    totals[key] = totals.get(key, 0) | bits << points + extra
        for upper, bits in totals.items():
            found |= bits << rules.upper_bonus * (upper >= rules.upper_bonus_threshold)
    return found


def _as_extra_yahtzee(box: Category, in_box: int, rules: Rules) -> set[int]:
    cards = [
        {YAHTZEE: in_box},
        {other: 0 for other in BOXES if other is not box} | {YAHTZEE: in_box},
    ]
    offered = (offers(card, dice, rules) for card in cards for dice in FIVE_ALIKE)
    return {offer[box] for offer in offered if box in offer}
