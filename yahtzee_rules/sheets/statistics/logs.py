"""A log that holds only totals: "Date,Mum,Dad" or "Date,Player,Score"."""

from collections import Counter
from collections.abc import Hashable
from functools import cache
from itertools import accumulate, groupby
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
from ..ledger import Ledger
from ..names import unguarded
from ..places import Line
from ..vocabulary import SUMS, Kind, Vocabulary, is_summary, words_of
from .plays import DOUBTFUL, UNNAMED, Play, Played

_DETAILS = (Kind.DATE, Kind.GAME, Kind.ROUND, Kind.OCCASION)
_NAMES = (Kind.UNKNOWN, Kind.BOX, Kind.SUMMARY)
# Nobody's best game is as low as this, but a count of minutes or of wins may be.
_LOW = 80


class _Table(NamedTuple):
    header: Line
    kinds: list[Kind]
    lines: list[Line]


class _Row(NamedTuple):
    # The day, then whatever else tells games apart.
    key: tuple[str, ...]
    line: Line
    # Each name, and the column of its total.
    named: list[tuple[str, int]]


def from_log(
    lines: list[Line], rules: Rules, vocabulary: Vocabulary, ledger: Ledger
) -> list[Played]:
    """The games in these lines, if they have a header."""
    tables = _tables(lines, vocabulary, ledger)
    matches = [m for table in tables for m in _matches(_rows(table, vocabulary, ledger), ledger)]
    days, games = days_of({rows[0].key[0] for rows, _ in matches}), []
    for rows, fault in matches:
        if (day := rows[0].key[0]) and not days[day]:
            ledger.assume(rows[0].line.place(), why_undated(day))
        found = [_plays(row.line, row.named, rules, ledger) for row in rows]
        plays = [play for some, _ in found for play in some]
        fault = fault or next((each for _, each in found if each), "")
        if plays or fault:
            games.append(Played(days[day], plays, fault))
    return games


def _tables(lines: list[Line], vocabulary: Vocabulary, ledger: Ledger) -> list[_Table]:
    tables: list[_Table] = []
    for line in lines:
        cells, kinds = line.cells, [vocabulary[cell].kind for cell in line.cells]
        table = tables[-1] if tables and line.sheet is tables[-1].header.sheet else None
        is_wide = sum(map(bool, cells)) > 1
        if is_wide and not any(map(is_score, cells)) and {*_DETAILS, Kind.PLAYER} & {*kinds}:
            tables.append(_Table(line, kinds, []))
        elif table and _seats_anew(line, table):
            pairs = zip(table.kinds, kinds, strict=True)
            tables.append(_Table(line, [old if old in _DETAILS else new for old, new in pairs], []))
        elif (
            not table
            or not is_wide
            or (kinds[0] in (*SUMS, Kind.SUMMARY, Kind.EXTRA) and table.kinds[0] is not Kind.PLAYER)
        ):
            ledger.pass_over(line.place(), "it is no game")
        else:
            table.lines.append(line)
    return tables


def _seats_anew(line: Line, table: _Table) -> bool:
    """Whether names stand where the totals belong, as in "2024,Dad,Lily"."""
    seats = [at for at, kind in enumerate(table.kinds) if kind in _NAMES and line.cells[at]]
    if Kind.PLAYER in table.kinds or any(is_score(line.cells[at]) for at in seats):
        return False
    return len(seats) > 1 and any(line.cells[at] in table.header.cells for at in seats)


def _rows(table: _Table, vocabulary: Vocabulary, ledger: Ledger) -> list[_Row]:
    seats, kinds = _seats(table, vocabulary, ledger), table.kinds
    details = [at for at, kind in enumerate(kinds) if kind in _DETAILS]
    rows: list[_Row] = []
    above: dict[int, str] = {}
    sums, games = [0] * len(seats), 0
    for line in table.lines:
        cells = line.cells
        totals = [_number(cells[at]) or 0 for at in seats]
        if games > 1 and totals == sums and not any(cells[at] for at in details):
            ledger.assume(line.place(), "this row adds up those above it, so it is no game")
            sums, games = [0] * len(seats), 0
            continue
        sums, games = [a + b for a, b in zip(sums, totals, strict=True)], games + 1
        above |= {at: cells[at] for at in details if cells[at]}
        day = next((text for at, text in above.items() if kinds[at] is Kind.DATE), "")
        own = cells[kinds.index(Kind.PLAYER)] if Kind.PLAYER in kinds else None
        named = [(table.header.cells[at] if own is None else own, at) for at in seats]
        rows.append(_Row((day, *above.values()), line, named))
    return rows


def _seats(table: _Table, vocabulary: Vocabulary, ledger: Ledger) -> list[int]:
    """The columns that hold players' totals."""
    header, kinds, _ = table
    if Kind.PLAYER in kinds:
        seats = [at for at, kind in enumerate(kinds) if kind in SUMS]
        if len(seats) != 1 or kinds.count(Kind.PLAYER) > 1:
            shapes = "a row for each game, as Date,Mum,Dad, or for each total, as Date,Player,Score"
            raise SheetError(header.place().text, f"a log of totals needs {shapes}")
    else:
        names = {
            at: name
            for at, (name, kind) in enumerate(zip(header.cells, kinds, strict=True))
            if name and kind in _NAMES and not is_summary(kind, name)
        }
        columns = {at: [_number(line.cells[at]) or 0 for line in table.lines] for at in names}
        running = {tuple(accumulate(c)) for c in columns.values() if sum(map(bool, c)) > 1}
        words = {tuple(words_of(name)) for name in names.values()}
        seats = [
            at
            for at, name in names.items()
            if tuple(columns[at]) not in running and not _is_about(name, words, vocabulary)
        ]
        for at in (at for at in seats if 0 < max(columns[at], default=0) < _LOW):
            doubt = f"{quoted(names[at])} is counted as a player, though its totals are all low"
            ledger.assume(header.place(at, names[at]), f"{doubt}; if it is none, use --ignore")
    for at in set(range(len(kinds))) - set(seats):
        if header.cells[at] and kinds[at] not in (*_DETAILS, Kind.PLAYER):
            ledger.pass_over(header.place(at, header.cells[at]), "it holds no player's totals")
    return seats


def _is_about(heading: str, names: set[tuple[str, ...]], vocabulary: Vocabulary) -> bool:
    """Whether it is another column's name with a word for a figure, as in "Mum wins"."""
    words = tuple(words_of(heading))
    halves = [(words[:at], words[at:]) for at in range(1, min(len(words), 6))]
    return any(
        name in names and vocabulary[" ".join(rest)].kind in (*SUMS, Kind.SUMMARY, Kind.EXTRA)
        for pair in halves
        for name, rest in (pair, pair[::-1])
    )


def _matches(rows: list[_Row], ledger: Ledger) -> list[tuple[list[_Row], str]]:
    """The rows of each game, and why it is in doubt."""
    if not rows or len(rows[0].named) != 1:
        return [([row], "") for row in rows]
    sittings: dict[Hashable, list[_Row]] = {}
    for row in rows:
        sittings.setdefault(row.key, []).append(row)
    return [match for sitting in sittings.values() for match in _paired(sitting, ledger)]


def _paired(rows: list[_Row], ledger: Ledger) -> list[tuple[list[_Row], str]]:
    """Rows with the same details, each of which is one player's."""
    names = [row.named[0][0] for row in rows]
    counts, place = Counter(names), rows[0].line.place()
    if 1 < len(counts) == len(list(groupby(names))) < len(rows):
        if len(set(counts.values())) > 1:
            ledger.flag(place, "these rows are sorted by player; add a Game column to pair them")
            return [(rows, DOUBTFUL)]
        ledger.assume(place, "the rows are sorted by player, so their totals are paired in order")
        return [(rows[at :: counts[names[0]]], "") for at in range(counts[names[0]])]
    # A name that comes again begins the next game.
    games: list[dict[str, _Row]] = [{}]
    for name, row in zip(names, rows, strict=True):
        if name in games[-1]:
            games.append({})
        games[-1][name] = row
    return [(list(game.values()), "") for game in games]


def _number(text: str) -> int | None:
    try:
        return read_sum(text)
    except ValueError:
        return None


def _plays(
    line: Line, named: list[tuple[str, int]], rules: Rules, ledger: Ledger
) -> tuple[list[Play], str]:
    plays, fault = [], ""
    for name, at in named:
        if is_open(text := line.cells[at]) or is_dash(text):
            continue
        total = _number(text)
        if total is not None and total > 0 and _possible_totals(rules) >> total & 1:
            plays.append(Play(unguarded(name) or "", total))
            fault = fault or UNNAMED * (not plays[-1].player)
        else:
            cause = f"{quoted(text)} is no total that a game under {rules} can give"
            ledger.flag(line.place(at, name), cause + "; for no game, write a dash" * (not total))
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
