"""What a sheet says of a card besides its scores: whose it is, and of which game and day."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias

from .cells import is_ditto
from .places import Line
from .vocabulary import Kind, Vocabulary
from .vocabulary.captions import day_of, details_in

# Looking a member up on an enum class is slow, and these are needed many times a card.
_GAME, _ROUND, _DATE, _OCCASION = Kind.GAME, Kind.ROUND, Kind.DATE, Kind.OCCASION
_LAST_WORD = re.compile(r"(.+?)(?:['’]s? |[ _]|(?<=[a-z])(?=[A-Z]))\(?([^\W\d_]+)\)?")
_FIRST_WORD = re.compile(r"([^\W\d_]+):?[ _](.+)")
_LONGEST_HEADING = 100


class Detail(NamedTuple):
    """A name, a game, a date or an edition, with the cells that it was read from."""

    text: str
    cells: tuple[int, ...] = ()


Details: TypeAlias = Mapping[Kind, Detail]
NO_DETAIL = Detail("")
NO_DETAILS: Details = {}


def detail_at(line: Line, at: int) -> Detail:
    return Detail(line.cells[at], (line.ids[at],))


def from_cells(texts: Mapping[Kind, str], cells: tuple[int, ...]) -> dict[Kind, Detail]:
    return {kind: Detail(text, cells) for kind, text in texts.items()}


def texts_of(details: Details) -> dict[Kind, str]:
    return {kind: detail.text for kind, detail in details.items()}


def joined(first: Detail, second: Detail) -> Detail:
    """Two details of one kind as one, such as "Week 3, Table 2"."""
    parts = [detail for detail in (first, second) if detail.text]
    cells = tuple(cell for part in parts for cell in part.cells)
    return Detail(", ".join(part.text for part in parts), cells)


def filled_in(column: Iterable[Detail]) -> list[Detail]:
    """Each blank or ditto mark as the detail before it, as where a cell is merged."""
    filled, last = [], NO_DETAIL
    for own in column:
        if last.text and is_ditto(own.text):
            filled.append(Detail(last.text, last.cells + own.cells))
        else:
            last = own if own.text else last
            filled.append(last)
    return filled


class Title(NamedTuple):
    """What the details say of a card's game."""

    game: str
    day: str
    occasion: str


def title_of(details: Details) -> Title:
    game, round_ = details.get(_GAME, NO_DETAIL).text, details.get(_ROUND, NO_DETAIL).text
    occasion = details.get(_OCCASION, NO_DETAIL).text
    if game and round_:
        occasion = f"{occasion}, Round {round_}".lstrip(", ")
    return Title(game or round_, day_of(details.get(_DATE, NO_DETAIL).text), occasion)


def name_in_heading(heading: str, vocabulary: Vocabulary, *labels: Kind) -> str:
    """The name in "Ann (Game 2)", or in "Ann's score" if `labels` has the kind of "score"."""
    if heading.istitle() and heading.isalpha():
        return heading
    details, rest = details_in(heading, vocabulary)
    name = details.get(Kind.PLAYER, rest) if details else heading
    if vocabulary[name].kind is Kind.UNKNOWN and len(name) <= _LONGEST_HEADING:
        if (last := _LAST_WORD.fullmatch(name)) and vocabulary[last[2]].kind in labels:
            return last[1].strip(" -:")
        if (first := _FIRST_WORD.fullmatch(name)) and vocabulary[first[1]].kind in labels:
            return first[2].strip(" -:()[]")
    return name
