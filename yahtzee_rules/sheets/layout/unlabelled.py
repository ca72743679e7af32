"""Names, games and roles in the fields whose labels do not say what they hold."""

import re
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from ..._support.text import quoted
from ..cells import counts_up, is_prose, is_score
from ..decisions import Aside, Doubt, Guess, rule
from ..details import NO_DETAIL, Detail, joined, name_in_heading
from ..vocabulary import BONUSES, DETAILS, SUMS, Kind, Vocabulary, is_first_name
from ..vocabulary.captions import Likeness, Said, details_in, has_title_word, is_name, likeness
from .table import CORNERS, Caption, Table

# For each kind of detail, that of each line.
Columns: TypeAlias = dict[Kind, list[Detail]]
# Headings that say what a line is. Those of the first set are never a player's name.
NO_NAMES = frozenset({Kind.SCORE, Kind.DICE, Kind.HINT, Kind.BOX_COLUMN})
ROLES = NO_NAMES | BONUSES | SUMS | {Kind.SUMMARY, Kind.EXTRA, Kind.ROUND, Kind.IGNORED}
_UNLABELLED = (*CORNERS, Kind.UNKNOWN, Kind.TEAM)
_SEAT_OR_ADDRESS = re.compile(r"(?i)@|^(?:player|p) ?\d+$")
_CELLS_LOOKED_AT, _NAMES_LOOKED_AT = 99, 9


class _Field(NamedTuple):
    """A field of words that may head the lines."""

    at: int
    column: list[Detail]
    is_before_boxes: bool
    # Its label is blank, or one such as Box.
    is_plain: bool
    # It is plain, or has a title or a game for its label, as the corner of a table does.
    is_corner: bool
    said: dict[str, Said]
    roles: dict[str, Kind]
    names: list[str]


class _Rank(NamedTuple):
    """How likely a field is to hold the names. The earlier tests count for more."""

    has_plain_names: bool
    is_before_boxes: bool
    names_people: bool
    is_labelled_as_names: bool
    has_several: bool


def combined(kind: Kind, first: list[Detail] | None, second: list[Detail]) -> list[Detail]:
    """Two columns of one kind as one. The first has the say, but occasions add up."""
    if first is None:
        return second
    if kind is Kind.OCCASION:
        return list(map(joined, first, second))
    column = []
    for a, b in zip(first, second, strict=True):
        # Of "Player" 1 and "Name" Ann, the name is Ann.
        gives_way = not a.text or (kind is Kind.PLAYER and a.text.isdigit())
        column.append(b if gives_way and b.text else a)
    return column


def with_unlabelled_headings(
    table: Table, columns: Columns, vocabulary: Vocabulary
) -> tuple[Table, Columns]:
    fields, numbered = [], []
    for at in table.fields.may_be_headings:
        if (
            table.fields.kinds[at] in _UNLABELLED
            and at not in table.foreign
            and any(table.cells(at))
        ):
            column = _with_labels_joined(table.column(at), vocabulary)
            texts = _telling_texts(table, column)
            if all(map(is_score, texts)):
                numbered.append(at)
            elif field := _field_of_words(table, at, column, texts, vocabulary):
                fields.append(field)
    for field in fields:
        table, columns = _with_games_and_roles(table, columns, field)
    if Kind.PLAYER not in columns:
        table, columns = _with_names(table, columns, fields, vocabulary)
    for at in numbered:
        table, columns = _with_numbers(table, columns, at)
    return table, columns


def _with_labels_joined(column: list[Detail], vocabulary: Vocabulary) -> list[Detail]:
    """The cells, with "Name:" and the name after it as one."""
    filled = [at for at, cell in enumerate(column[:_CELLS_LOOKED_AT]) if cell.text]
    for at, following in pairwise(filled):
        text, value = column[at].text, column[following]
        announces = text.endswith(":") or text.lower() in ("name", "date")
        if announces and vocabulary[text].kind in DETAILS:
            column[at] = Detail(f"{text.rstrip(':')}: {value.text}", column[at].cells + value.cells)
            column[following] = NO_DETAIL
    return column


def _telling_texts(table: Table, column: list[Detail]) -> set[str]:
    """The field's texts. Beside numbers, the heading of a line without scores does not count."""
    texts = {cell.text for cell in column if cell.text}
    if all(map(is_prose, texts)):
        return texts
    pairs = zip(column, table.candidates, strict=True)
    return {cell.text for cell, line in pairs if cell.text and table.is_scored(line)} or texts


def _is_plain(table: Table, at: int) -> bool:
    return not table.header.cells[at] or table.fields.kinds[at] in CORNERS


def _field_of_words(
    table: Table, at: int, column: list[Detail], texts: set[str], vocabulary: Vocabulary
) -> _Field | None:
    is_plain = _is_plain(table, at)
    is_corner = is_plain or _is_title(table.header.cells[at], vocabulary)
    is_before_boxes = at < table.fields.first_box
    heads_most_lines = len(texts) * 2 > len(column) and not any(map(is_score, texts))
    is_footer = is_corner and at > table.fields.last_box and heads_most_lines
    if not is_before_boxes and not is_footer:
        return None
    said = {text: found for text in texts if (found := details_in(text, vocabulary)).details}
    roles = _roles_among(texts, vocabulary)
    names = sorted(x for x in texts - roles.keys() - said.keys() if is_prose(x) or x[0].isalpha())
    return _Field(at, column, is_before_boxes, is_plain, is_corner, said, roles, names)


def _roles_among(texts: set[str], vocabulary: Vocabulary) -> dict[str, Kind]:
    return {text: kind for text in texts if (kind := vocabulary[text].kind) in ROLES}


def _is_title(label: str, vocabulary: Vocabulary) -> bool:
    if vocabulary[label].kind not in (Kind.UNKNOWN, Kind.BOX):
        return False
    return has_title_word(label) or bool(details_in(label, vocabulary).details)


def _with_games_and_roles(table: Table, columns: Columns, field: _Field) -> tuple[Table, Columns]:
    """Take headings such as "Game 2" and "Score" from the field."""
    if field.names and not field.is_corner:
        return table, columns
    has_headings = bool(field.said or field.roles)
    if not field.is_plain and (field.is_corner or has_headings):
        label, nearest = table.header.cells[field.at], len(table.header.cells)
        caption = Caption(label, nearest, table.header, field.at, not field.is_before_boxes)
        table = table._replace(captions=[*table.captions, caption])
    if has_headings and not field.names:
        table = table._replace(headings=table.headings | {field.at})
    for kind in sorted({kind for said in field.said.values() for kind in said.details}):
        texts = {text: said.details.get(kind, "") for text, said in field.said.items()}
        column = [Detail(texts.get(cell.text, ""), cell.cells) for cell in field.column]
        columns = columns | {kind: combined(kind, columns.get(kind), column)}
    return _with_roles(table, field) if field.roles else table, columns


def _with_roles(table: Table, field: _Field) -> Table:
    candidates = []
    for candidate, (text, cells) in zip(table.candidates, field.column, strict=True):
        if text in field.roles:
            other_cells = (*candidate.other_cells, *cells)
            candidate = candidate._replace(role=field.roles[text], other_cells=other_cells)
        candidates.append(candidate._replace(is_headed=True) if text else candidate)
    return table.having(candidates)


def _with_names(
    table: Table, columns: Columns, fields: list[_Field], vocabulary: Vocabulary
) -> tuple[Table, Columns]:
    fields = [field for field in fields if _may_hold_names(field, vocabulary)]
    if not fields:
        return table, columns
    ranks = {field.at: _rank(table, field, vocabulary) for field in fields}
    best, *others = sorted(fields, key=lambda field: ranks[field.at], reverse=True)
    table = table._replace(headings=table.headings | {best.at})
    if guess := names_under_an_unknown_label(table, best, ranks[best.at]):
        table = table.having(table.candidates, guess)
    if others and ranks[others[0].at] == ranks[best.at]:
        table = table.doubting(two_fields_of_names(table, best, others[0]))
    names = [Detail(_name_in(cell.text, vocabulary), cell.cells) for cell in best.column]
    return table, columns | {Kind.PLAYER: names}


def _may_hold_names(field: _Field, vocabulary: Vocabulary) -> bool:
    roles = set(field.roles.values())
    # Max and Sum are names too, except in a row of headings such as Score and Total.
    has_name_like_role = Kind.SCORE not in roles and (
        not roles.isdisjoint({Kind.SUMMARY, *SUMS}) or any(map(is_first_name, field.roles))
    )
    if not (field.names or has_name_like_role or _names_beside_games(field, vocabulary)):
        return False
    only = field.column[0].text
    return field.is_corner or len(field.column) > 1 or _name_in(only, vocabulary) != only


def _names_beside_games(field: _Field, vocabulary: Vocabulary) -> bool:
    """Whether headings such as "Ann (Game 1)" and "Ben (Game 1)" give a game to several names."""
    said = list(field.said.values())
    games = {tuple(one.details.values()) for one in said}
    are_names = all(likeness(one.rest, vocabulary) is Likeness.NAME for one in said)
    return are_names and len(games) < len(said)


def _rank(table: Table, field: _Field, vocabulary: Vocabulary) -> _Rank:
    label = table.header.cells[field.at]
    people = (x for x in field.names[:_NAMES_LOOKED_AT] if not _SEAT_OR_ADDRESS.search(x))
    is_team = table.fields.kinds[field.at] is Kind.TEAM
    return _Rank(
        has_plain_names=bool(field.names),
        is_before_boxes=field.is_before_boxes,
        names_people=not is_team and any(is_name(name, vocabulary) for name in people),
        is_labelled_as_names=field.is_corner or Kind.PLAYER in vocabulary.kinds_in(label),
        has_several=len(field.names) + len(field.roles) + len(field.said) > 1,
    )


def _name_in(heading: str, vocabulary: Vocabulary) -> str:
    if vocabulary[heading].kind in NO_NAMES and not is_first_name(heading):
        return ""
    return name_in_heading(heading, vocabulary, Kind.SCORE)


@rule
def names_under_an_unknown_label(table: Table, field: _Field, rank: _Rank) -> Guess[int] | None:
    if rank.is_labelled_as_names:
        return None
    reason = f"{quoted(table.header.cells[field.at])} was taken to hold the names"
    return Guess(table.place(field.at), reason, field.at)


@rule
def two_fields_of_names(table: Table, taken: _Field, other: _Field) -> Doubt | None:
    ours, theirs = ([cell.text for cell in field.column] for field in (taken, other))
    if ours == theirs:
        return None
    either = " or ".join(quoted(next(filter(None, texts))) for texts in (ours, theirs))
    return Doubt(table.place(taken.at), f"The name could be {either}; label the names Player")


def _with_numbers(table: Table, columns: Columns, at: int) -> tuple[Table, Columns]:
    """Numbers with no label, before the boxes, count either the lines or the games."""
    cells = table.cells(at)
    is_filled = len(set(cells) - {""}) > 1 or all(cells)
    if at > table.fields.first_box or not _is_plain(table, at) or not is_filled:
        return table, columns
    if aside := numbers_count_the_lines(table, at, columns):
        return table._replace(
            headings=table.headings | {at}, asides=(*table.asides, aside)
        ), columns
    if Kind.GAME not in columns and (guess := numbers_count_the_games(table, at)):
        table = table._replace(headings=table.headings | {at}, guesses=(*table.guesses, guess))
        return table, columns | {Kind.GAME: guess.choice}
    return table, columns


@rule
def numbers_count_the_lines(table: Table, at: int, columns: Columns) -> Aside | None:
    cells, players = table.cells(at), {name.text for name in columns.get(Kind.PLAYER, ())} - {""}
    is_one_each = len(set(cells)) == len(cells) and len(players) > 1
    if not is_one_each and not counts_up(cells, 0):
        return None
    ids = [candidate.line.ids[at] for candidate in table.candidates]
    return Aside(table.place(at), "it only numbers the cards", ids)


@rule
def numbers_count_the_games(table: Table, at: int) -> Guess[list[Detail]] | None:
    cells = table.cells(at)
    if len(cells) < 2 or next(filter(None, cells)) != "1":
        return None
    return Guess(table.place(at), "these numbers are those of the games", table.column(at))
