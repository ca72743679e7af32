"""The totals in a log. Each is one player's, by the name above it or beside it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, filterfalse, pairwise, product
from statistics import fmean
from typing import NamedTuple

from .._support.grouping import grouped
from .._support.text import quoted
from .account import Account, Draft, Heading, could_be, how_to_label, question
from .book import BLANK, Line
from .cells import MOST_POINTS, is_absent, is_number, is_total, read_total, why_it_failed
from .details import settle_details
from .logs import Log, about_a_heading, numbers_in, tells_when
from .proofs import LAST_FEW, Numbers, Proof, counts_up, how_it_follows
from .vocabulary import BONUSES, DETAILS, NO_SCORES, SUMS, squeezed
from .vocabulary.captions import words_in_prose

_GRAND = ("score", "total", "grand")
_NO_TOTALS = NO_SCORES | BONUSES | SUMS.difference(_GRAND) | DETAILS - {"player"} | {"team"}
# A total outside these is far more likely to be a slip than a game.
_USUAL_TOTALS = range(60, 1000)
# A player soon has a total within these, where a column of temperatures or calories has none.
_TYPICAL_TOTALS = range(100, 450)
_SEATS = ("player", "seat", "winner")


class _Column(NamedTuple):
    at: int
    cells: list[int]
    # The cells above it, the nearest first. A blank one in an upper row is the one on its left.
    headings: list[int]
    label: str
    # The name in its headings, if it has one.
    name: str


class LogReader:
    def __init__(self, account: Account, log: Log) -> None:
        self._account, self._log = account, log
        self._texts, self._vocabulary = account.texts, account.vocabulary
        self._kind = account.label_kind

    def drafts(self) -> list[Draft]:
        columns = [(self._has_totals(column), column) for column in self._columns()]
        totals = self._of_players([column for has_totals, column in columns if has_totals])
        others = [column for has_totals, column in columns if not has_totals]
        drafts = list(self._unread_drafts(totals, others))
        settle_details(self._account, drafts)
        self._account.use(cell for column in totals for cell in column.headings)
        drafts = list(filter(self._read_total, drafts))
        self._doubt_odd_players(drafts)
        return drafts

    def _doubt_odd_players(self, drafts: list[Draft]) -> None:
        for player, own in grouped(drafts, lambda draft: draft.player).items():
            numbers = [draft.total for draft in own if draft.total]
            is_odd = len(numbers) > 1 and not any(total in _TYPICAL_TOTALS for total in numbers)
            if player and is_odd and not self._vocabulary.is_own(player):
                self._account.ask(own[0].cell, could_be(player, "Player"), own)

    def _columns(self) -> Iterator[_Column]:
        texts, headers = self._texts, self._log.headers[::-1]
        above = [BLANK] * len(headers)
        for at, cells in enumerate(zip(*(row.cells for row in self._log.rows), strict=True)):
            left = zip(headers, [BLANK, *above[1:]], strict=False)
            above = [row[at] if texts[row[at]] else cell for row, cell in left]
            label = next((texts[row[at]] for row in headers if texts[row[at]]), "")
            # A label such as Date in the corner may be that of the headings after it.
            is_over_names = self._kind(label) in ("date", "game") and self._is_a_name(cells[0])
            if is_over_names and any(tells_when(self._account, texts[x]) for x in headers[0]):
                label = ""
            names = (self._account.said(texts[x]).name for x in above if self._is_a_name(x))
            yield _Column(at, list(cells), list(filter(None, above)), label, next(names, ""))

    def _is_a_name(self, cell: int) -> bool:
        said = self._account.said(self._texts[cell])
        return said.is_name and not is_number(said.name)

    def _has_totals(self, column: _Column) -> bool:
        kind, is_own = self._kind(column.label), self._vocabulary.is_own(column.label)
        texts = [self._texts[cell] for cell in column.cells]
        if (kind in _NO_TOTALS and not (is_own and kind == "game")) or counts_up(texts):
            return False
        numbers = [text for text in texts if read_total(text) and text != "0"]
        if kind in _GRAND or (is_own and kind == "player"):
            return bool(numbers)
        return sum(map(is_total, numbers)) * 2 >= max(len(numbers), 1)

    def _of_players(self, totals: list[_Column]) -> list[_Column]:
        """The columns less those that only sum up others."""
        account, kept, known = self._account, list[_Column](), list[Numbers]()
        told = {x.at for x in totals if tells_when(account, x.label)}
        for number, column in enumerate(totals):
            own, label = numbers_in(account, column.cells), column.label
            proof = how_it_follows(own, known if number >= len(totals) - LAST_FEW else known[-1:])
            asked = about_a_heading(account, label, are_told=len(told) * 2 > len(totals))
            if column.at in told or self._vocabulary.is_own(label):
                asked = None
            elif reason := self._why_no_player(column, kept, proof, is_odd=bool(asked)):
                account.pass_over(column.headings[:1] + column.cells, f"it is {reason}", label)
                continue
            elif proof:
                asked = could_be(label, "Player")
            kept.append(column)
            known.append(own)
            if asked:
                self._log.doubts |= dict.fromkeys(column.cells, (column.headings[0], asked))
        return kept

    def _why_no_player(
        self, column: _Column, kept: list[_Column], proof: Proof | None, is_odd: bool
    ) -> str | None:
        if proof and (proof.is_sure or is_odd or not column.name):
            return proof.what
        words = words_in_prose(column.label)
        is_of_a_player = is_odd and any(squeezed(other.name) in words for other in kept)
        is_their_sum = self._kind(column.label) == "total" and not column.name and len(kept) > 1
        return f"headed {quoted(column.label)}" if is_of_a_player or is_their_sum else None

    def _seats_of(self, totals: list[_Column], others: list[_Column]) -> dict[int, int]:
        """For each column of totals that has a column of names to itself, where that is."""
        nameless = [x.at for x in totals if not x.name or self._kind(x.name) in _SEATS]
        kinds = {x.at: self._kind(x.label) for x in others if any(map(self._is_a_name, x.cells))}
        seats = [at for at, kind in kinds.items() if kind in _SEATS]
        if len(seats) != len(nameless):
            seats = [at for at in seats if kinds[at] != "winner"]
        if len(seats) == len(nameless):
            return dict(zip(nameless, seats, strict=True))
        pairs = {at: at - 1 for at in nameless}
        return pairs if kinds.keys() >= set(pairs.values()) else {}

    def _unread_drafts(self, totals: list[_Column], others: list[_Column]) -> Iterator[Draft]:
        """With names across or in pairs, each row is a game. Else each column has its own games."""
        seats = self._seats_of(totals, others) if totals[1:] else {}
        beside = [column for column in others if column.at not in seats.values()]
        rows = [(row, self._headings_in(row.cells, beside)) for row in self._log.rows]
        above = {x.at: [Heading(-n, "", c) for n, c in enumerate(x.headings, 1)] for x in totals}
        is_across = bool(seats) or self._are_names_across(totals)
        spots = product(rows, above) if is_across else (x[::-1] for x in product(above, rows))
        for (row, own), at in spots:
            name = [Heading(-1, "Player", row.cells[seats[at]])] if at in seats else above[at]
            draft = Draft(self._log.sheet, row.cells[at], own + name, row.captions, row.paragraph)
            if is_across:
                draft.row = max(row.cells)
            elif len(totals) > 1:
                draft.column = (self._log.rows[0].paragraph, at)
            yield draft

    def _headings_in(self, cells: Line, columns: list[_Column]) -> list[Heading]:
        return [Heading(x.at, x.label, cells[x.at]) for x in columns if self._texts[cells[x.at]]]

    def _are_names_across(self, totals: list[_Column]) -> bool:
        are_alike = all(self._kind(column.label) in _GRAND for column in totals)
        are_named = sum(bool(column.name) for column in totals) * 2 >= len(totals)
        return len(totals) > 1 and (are_named or are_alike)

    def _read_total(self, draft: Draft) -> bool:
        """Whether the player took part."""
        account, text = self._account, self._texts[draft.cell]
        account.heed_cautions([draft.cell], draft)
        account.use([draft.cell])
        draft.total = read_total(text)
        if text == "0" or (not draft.total and is_absent(text)):
            return not text and draft.cell in account.book.cautions
        if draft.cell in self._log.doubts:
            account.ask(*self._log.doubts[draft.cell], [draft])
        elif asked := self._about_a_total(draft, text):
            account.ask(draft.cell, asked, [draft], draft.player)
        return True

    def _about_a_total(self, draft: Draft, text: str) -> str | None:
        total, player = draft.total, draft.player
        if not total and self._account.has_failed(draft.cell):
            return why_it_failed(text)
        if not total or not 0 < total <= MOST_POINTS:
            return question(
                f"{quoted(text)} could be a slip for a total", "mend it", "write a dash"
            )
        if not player:
            return question(f"{total} has no name, but could be a total", "name it", "remove it")
        if total not in _USUAL_TOTALS and not self._vocabulary.is_own(player):
            reading = f"{total} is most unusual, but could be the total of {quoted(player)}"
            return question(reading, how_to_label(player, "Player"), "mend it")
        return None


def without_repeats(
    account: Account, logs: list[list[Draft]], cards: Sequence[Draft]
) -> list[Draft]:
    """The totals of all logs, less those of a table that only sums up or repeats other games."""
    known: defaultdict[str, defaultdict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    dropped: set[Draft] = set()
    for before, table in pairwise(filter(None, [cards, *sorted(logs, key=len, reverse=True)])):
        for draft in filterfalse(dropped.__contains__, before):
            known[draft.player.casefold()][draft.total or 0].append(draft.date)
        if all(_is_known(draft, known[draft.player.casefold()]) for draft in table):
            account.tell(table[0].cell, "this table only repeats other games")
            dropped.update(table)
        elif not table[0].details and len({draft.player for draft in table}) == len(table):
            reading = f"{quoted(account.texts[table[0].cell])} could be the total of another game"
            asked = question(reading, "give that game a date or a number", "remove it")
            account.ask(table[0].cell, asked, [*table, *cards[-1:]])
    remarks, cautions = account.questions, account.book.cautions
    remarks[:] = [x for x in remarks if dropped.isdisjoint(x.drafts) or x.cell in cautions]
    return list(filterfalse(dropped.__contains__, chain(*logs)))


def _is_known(draft: Draft, dates: Mapping[int, list[str]]) -> bool:
    """Whether it is one of a player's totals, which are given with their dates, or sums them up."""
    own = draft.total or 0
    if draft.date or own in dates or not dates:
        return any(not draft.date or date in ("", draft.date) for date in dates.get(own, ()))
    totals = [total for total in dates for _ in dates[total]]
    return own == sum(totals) or abs(fmean(totals) - own) < 1
