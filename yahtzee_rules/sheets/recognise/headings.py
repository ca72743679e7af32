"""Whose card each line is, and of which game: from its headings, else from the captions."""

import re
from itertools import count, groupby, pairwise

from ..._support.text import quoted
from ..cells import is_prose, is_score
from ..errors import SheetError
from ..ledger import Ledger
from ..places import Remark
from ..vocabulary import BONUSES, DETAILS, SUMS, WORDS, Kind, Vocabulary, words_of
from ..vocabulary.captions import Likeness, details_in, likeness, name_in
from .table import CORNERS, Caption, Card, Details, Table, words_in

_OTHER_GAME = "belongs to another game, such as Yatzy or Triple Yahtzee"
# Headings that say what a line is. The first few are never a player's name.
_NO_NAMES = frozenset({Kind.SCORE, Kind.DICE, Kind.HINT, Kind.BOX_COLUMN})
_ROLES = _NO_NAMES | BONUSES | SUMS | {Kind.SUMMARY, Kind.EXTRA, Kind.ROUND, Kind.IGNORED}
_NO_PERSON = re.compile(r"(?i)@|^(?:player|p) ?\d+$")
_Columns = dict[Kind, list[str]]


def read_headings(table: Table, vocabulary: Vocabulary, ledger: Ledger) -> None:
    """Give each line the details and the role that the table itself shows."""
    carried = _take_caption_lines(table, vocabulary)
    foreign = _other_tables(table, vocabulary) if len(table.fields.others) > 3 else set()
    fields, labels = table.fields, table.header.cells
    columns: _Columns = {}
    unannounced: dict[int, list[str]] = {}
    used, paragraph = set(foreign), 0
    for at in fields.headings:
        kind, cells = fields.kinds[at], table.cells(at)
        if at in foreign:
            continue
        if kind is Kind.OTHER_GAME and (fields.first < at < fields.last or any(cells)):
            raise SheetError(table.place(at).text, _OTHER_GAME)
        if not any(cells):
            paragraph += not labels[at] and at < fields.first
            is_text = labels[at] and kind not in CORNERS and not table.is_filled_in
            if is_text and (kind >= Kind.OTHER_GAME or len(cells) < 2):
                caption = Caption(labels[at], paragraph, table.header, at, at > fields.first)
                table.captions.append(caption)
        elif kind in DETAILS:
            if kind is Kind.OCCASION:
                cells = [cell and f"{labels[at]} {cell}" for cell in _filled(table, cells)]
            if table.header.sheet.is_typed and at < fields.first and kind is not Kind.OCCASION:
                columns.pop(kind, None)
            _combine(columns, kind, cells)
            used.add(at)
        elif kind in CORNERS or kind in (Kind.UNKNOWN, Kind.TEAM):
            unannounced[at] = _with_labels_joined(cells, vocabulary)
    if unannounced:
        used |= _read_unannounced(table, unannounced, columns, vocabulary, ledger)
    table.headings = frozenset(used)
    names = columns.pop(Kind.PLAYER, None)
    for kind, cells in columns.items():
        filled = cells if kind is Kind.RULES else _filled(table, cells)
        for card, own, cell in zip(table.cards, cells, filled, strict=True):
            card.is_headed = card.is_headed or bool(own)
            if own.isalpha() and vocabulary[own].kind in (Kind.TOTAL, Kind.SUMMARY):
                card.role = vocabulary[own].kind
            if cell:
                card.details[kind] = cell
    if names:
        _give_names(table, names, vocabulary, ledger)
    shared = _caption_details(table, vocabulary) if table.captions else {}
    for card in table.cards if shared or carried else ():
        card.details = shared | carried.get(card, {}) | card.details


def _take_caption_lines(table: Table, vocabulary: Vocabulary) -> dict[Card, Details]:
    """Remove lines such as "Game 2" from among the cards, and say what they give to each."""
    if len(table.cards) < 2 or table.is_filled_in:
        return {}
    given, details, kept = {}, dict[Kind, str](), []
    for card in table.cards:
        cells = card.line.cells
        if len(cells) - cells.count("") <= 2:
            found, rest = details_in(": ".join(filter(None, cells)), vocabulary)
            if (
                found
                and not rest
                and not (Kind.PLAYER in found and Kind.PLAYER in table.fields.kinds)
            ):
                details = details | found
                continue
        kept.append(card)
        if details:
            given[card] = details
    table.cards = kept
    return given


def _other_tables(table: Table, vocabulary: Vocabulary) -> set[int]:
    """The fields of tables such as the standings, set off by a gap. They become remarks."""
    fields, labels, foreign = table.fields, table.header.cells, set[int]()
    cells = [[card.line.cells[at] for card in table.cards[:99]] for at in range(len(labels))]
    headings = {cell for at in fields.others for cell in cells[at] if is_prose(cell)}
    for _, group in groupby(range(len(labels)), lambda at: bool(labels[at] or any(cells[at]))):
        part = [at for at in group if any(cells[at])]
        if len(part) < 2 or any(at in fields.boxes for at in part):
            continue
        top, rows = list(filter(None, cells[part[0]])), part[1:]
        is_own = any(labels[at] in headings for at in rows) or sum(
            vocabulary[cell].kind in _ROLES - _NO_NAMES for cell in top
        ) * 2 > len(top)
        is_scored = all(
            fields.kinds[at] not in DETAILS and any(map(is_score, cells[at])) for at in rows
        )
        if is_own and is_scored and all(map(is_prose, top)):
            foreign.update(part)
            table.remarks += tuple(
                Remark(table.place(n), words_in([labels[n], *cells[n]])) for n in part
            )
    return foreign


def _with_labels_joined(cells: list[str], vocabulary: Vocabulary) -> list[str]:
    """The cells, with "Name:" and the name after it as one."""
    for at, following in pairwise(at for at, cell in enumerate(cells[:99]) if cell):
        label = cells[at].rstrip(":")
        if (label != cells[at] or label.lower() in ("name", "date")) and vocabulary[
            label
        ].kind in DETAILS:
            cells[at], cells[following] = f"{label}: {cells[following]}", ""
    return cells


def _filled(table: Table, cells: list[str]) -> list[str]:
    """The cells with each blank as the one before it, as where a cell is merged."""
    last = ""
    return cells if table.is_filled_in or all(cells) else [last := cell or last for cell in cells]


def _combine(columns: _Columns, kind: Kind, cells: list[str]) -> None:
    pairs = zip(columns.setdefault(kind, cells), cells, strict=True)
    if columns[kind] is cells:
        return
    if kind is Kind.OCCASION:
        columns[kind] = [", ".join(filter(None, pair)) for pair in pairs]
    else:
        # Of "Player" 1 and "Name" Ann, the name is Ann.
        columns[kind] = [
            b or a if not a or (a.isdigit() and kind is Kind.PLAYER) else a for a, b in pairs
        ]


def _read_unannounced(
    table: Table,
    unannounced: dict[int, list[str]],
    columns: _Columns,
    vocabulary: Vocabulary,
    ledger: Ledger,
) -> set[int]:
    """Find names, games and roles in the fields whose labels do not say what they hold."""
    fields, labels = table.fields, table.header.cells
    used, ranks, numbered = set(), {}, []
    for at, cells in unannounced.items():
        label, texts, is_lead = labels[at], set(cells) - {""}, at < fields.first
        if not all(map(is_prose, texts)):
            # Beside numbers, the heading of a line that has no scores is no name.
            texts = {
                x for x, card in zip(cells, table.cards, strict=True) if x and table.is_scored(card)
            } or texts
        is_plain = not label or fields.kinds[at] in CORNERS
        if all(map(is_score, texts)):
            numbered += [at] * (is_lead and is_plain and (len(texts) > 1 or all(cells)))
            continue
        is_corner = is_plain or _is_title(label, vocabulary)
        if not is_lead and not (
            is_corner
            and at > fields.last
            and len(texts) * 2 > len(cells)
            and not any(map(is_score, texts))
        ):
            continue
        says = {text: found for text in texts if (found := details_in(text, vocabulary)[0])}
        roles = {text: kind for text in texts if (kind := vocabulary[text].kind) in _ROLES}
        names = [t for t in texts - roles.keys() - says.keys() if is_prose(t) or t[0].isalpha()]
        # Max and Sum are names too, except in a row of headings such as Score and Total.
        has_names = names or (
            Kind.SCORE not in roles.values() and set(roles.values()) & {Kind.SUMMARY, *SUMS}
        )
        if has_names and (
            is_corner or len(cells) > 1 or _name_in(cells[0], vocabulary) != cells[0]
        ):
            is_likely = is_corner or Kind.PLAYER in vocabulary.kinds_in(label)
            is_person = fields.kinds[at] is not Kind.TEAM and any(
                not _NO_PERSON.search(name) and likeness(name, vocabulary) >= Likeness.WORD
                for name in (sorted(names)[:9] if len(unannounced) > 1 else ())
            )
            ranks[at] = (bool(names), is_lead, is_person, is_likely, min(len(texts), 2))
        if not is_plain and (is_corner or not names):
            table.captions.append(Caption(label, len(labels), table.header, at, not is_lead))
        if names and not is_corner:
            continue
        used |= {at} if (says or roles) and not names else set()
        for kind in {kind for found in says.values() for kind in found}:
            _combine(columns, kind, [says.get(cell, {}).get(kind, "") for cell in cells])
        for card, cell in zip(table.cards, cells, strict=True) if roles else ():
            card.role, card.is_headed = roles.get(cell, card.role), card.is_headed or bool(cell)
    if ranks and Kind.PLAYER not in columns:
        best, *others = sorted(ranks, key=ranks.__getitem__, reverse=True)
        used.add(best)
        columns[Kind.PLAYER] = [_name_in(cell, vocabulary) for cell in unannounced[best]]
        if not ranks[best][3]:
            ledger.assume(table.place(best), f"{quoted(labels[best])} was taken to hold the names")
        if (
            others
            and ranks[others[0]] == ranks[best]
            and unannounced[others[0]] != unannounced[best]
        ):
            one, other = (next(filter(None, unannounced[at])) for at in (best, others[0]))
            _doubt_name(table, Remark(table.place(best), one), other)
    for at in numbered:
        cells, players = unannounced[at], set(columns.get(Kind.PLAYER, ())) - {""}
        is_index = len(set(cells)) == len(cells) and len(players) > 1
        if is_index or all(map(str.__eq__, cells, map(str, count()))):
            used.add(at)
        elif Kind.GAME not in columns and next(filter(None, cells)) == "1" and len(cells) > 1:
            columns[Kind.GAME] = cells
            used.add(at)
    return used


def _is_title(label: str, vocabulary: Vocabulary) -> bool:
    has_title = not WORDS["title"].isdisjoint(word for word in words_of(label) if len(word) > 3)
    is_known = vocabulary[label].kind not in (Kind.UNKNOWN, Kind.BOX)
    return not is_known and (has_title or bool(details_in(label, vocabulary)[0]))


def _name_in(cell: str, vocabulary: Vocabulary) -> str:
    details, rest = details_in(cell, vocabulary)
    first, _, last = cell.rpartition(" ")
    if first and vocabulary[last].kind is Kind.SCORE and vocabulary[cell].kind is Kind.UNKNOWN:
        return first.removesuffix("'s")
    return rest if details else "" if vocabulary[cell].kind in _NO_NAMES else cell


def _give_names(table: Table, names: list[str], vocabulary: Vocabulary, ledger: Ledger) -> None:
    written = list(filter(None, names))
    may_be_merged = not table.is_filled_in and len(set(written)) == len(written)
    last: Card | None = None
    if len(written) == 1 and may_be_merged and vocabulary[written[0]].kind not in _ROLES:
        # One name above several games may stand over any of them.
        games = [tuple(card.details.values()) for card in table.cards if table.is_scored(card)]
        if all(games) and len(set(games)) == len(games):
            names = [
                name or written[0] * bool(card.details and not card.role)
                for name, card in zip(names, table.cards, strict=True)
            ]
    for card, name in zip(table.cards, names, strict=True):
        if name:
            if (kind := vocabulary[name].kind) in _ROLES:
                card.role = kind
            elif kind is Kind.OTHER_GAME and not name.isalpha():
                raise SheetError(card.line.place(None, name).text, _OTHER_GAME)
            card.details[Kind.PLAYER], card.is_headed, last = name, True, card
        elif last and card.role and not table.is_filled_in:
            card.details[Kind.PLAYER] = last.player
        elif last and may_be_merged:
            # One player has two cards only in two games.
            is_another_game = card.is_headed and card.details.items() - last.details.items()
            if is_another_game or not table.is_scored(last):
                card.details[Kind.PLAYER] = last.player
                ledger.assume(card.line.place(), "a blank name is the one before it")


def _caption_details(table: Table, vocabulary: Vocabulary) -> Details:
    """What the captions state outright. They keep only the rest of their text."""
    shared: Details = {}
    rest: list[Caption] = []
    for caption in table.captions:
        text, kind = caption.text, vocabulary[caption.text].kind
        if kind is Kind.OTHER_GAME and not text.isalpha():
            raise SheetError(caption.line.place(caption.at, text).text, _OTHER_GAME)
        is_beside = rest and rest[-1].line is caption.line is not table.header
        if is_beside and vocabulary[rest[-1].text].kind in DETAILS:
            text = f"{rest.pop().text}: {text}"
        details, remainder = details_in(text, vocabulary)
        if not details or kind is Kind.IGNORED:
            rest.append(caption)
            continue
        shared = details | shared if caption.is_below else shared | details
        rest += [caption._replace(text=remainder)] * bool(remainder)
    table.captions = rest
    return shared


def name_from_captions(
    table: Table, least: Likeness, vocabulary: Vocabulary, may_have_title: bool
) -> bool:
    """Name a table of nameless lines after the nearest caption that looks enough like a name."""
    found = []
    for number, caption in enumerate(table.captions if not table.is_named() else ()):
        name = name_in(caption.text, vocabulary)
        if not caption.is_below and (like := likeness(name, vocabulary)) >= least:
            found.append(((like > Likeness.REMARK, caption.paragraph, like), number, name))
    if not found:
        return False
    (rank, number, name), *others = sorted(found, reverse=True)
    caption = table.captions.pop(number)
    if re.search(r"\d", caption.text.partition(name)[2]):
        table.remarks += (caption.remark(),)
    for card in table.cards:
        card.details[Kind.PLAYER] = name
    if others and others[0][0] == rank and others[0][2] != name and not may_have_title:
        _doubt_name(table, caption.remark(), others[0][2])
    return True


def _doubt_name(table: Table, taken: Remark, other: str) -> None:
    text = (
        f"The name could be {quoted(taken.text)} or {quoted(other)}; label it Player, or pass "
        "over the other with --ignore"
    )
    for card in table.cards:
        card.doubts += (Remark(taken.place, text),)
