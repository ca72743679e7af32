"""The frozen description of a table of cards: its labels, and the lines beside them.

A position along the labels is a field. Rows and columns are alike from here on.
"""

from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ...scoring import POSSIBLE_POINTS
from ..cells import is_score
from ..decisions import Aside, Doubt, Guess
from ..details import NO_DETAIL, NO_DETAILS, Detail, Details, detail_at
from ..places import Line, Place
from ..vocabulary import PARTS, Kind, Label

# Looking a member up on an enum class is slow, and this one is needed many times a card.
_PLAYER = Kind.PLAYER
# Labels that may also stand in the corner beside a row of names.
CORNERS = (Kind.BOX_COLUMN, Kind.UPPER, Kind.LOWER, Kind.SCORE, Kind.TOTAL)


class Caption(NamedTuple):
    """Text above the cards, or among their labels."""

    text: str
    # The higher it is, the nearer the caption stands to the boxes.
    paragraph: int
    line: Line
    # Its position in the line, or None if it is the whole line.
    at: int | None
    # It comes after the first box, and so cannot name the card.
    is_below: bool = False

    def place(self) -> Place:
        return self.line.place(self.at)

    def as_a_line(self) -> Line:
        return self.line if self.at is None else self.line.part(self.at, self.at + 1)

    def cells(self) -> tuple[int, ...]:
        return tuple(self.line.ids) if self.at is None else (self.line.ids[self.at],)


def is_part(label: Label) -> bool:
    """Whether it labels a part of a card. Dice are one only if they are those of some box."""
    return label.kind in PARTS and (label.kind is not Kind.DICE or label.box is not None)


class Fields:
    """The meanings of a table's labels. Tables with the same meanings share one."""

    def __init__(self, meanings: tuple[Label, ...]) -> None:
        self.meanings = meanings
        self.kinds = [label.kind for label in meanings]
        self.boxes = {n: box for n, (kind, box) in enumerate(meanings) if box and kind is Kind.BOX}
        self.box_set = frozenset(self.boxes.values())
        self.possible_points = [POSSIBLE_POINTS[box] for box in self.boxes.values()]
        self.first_box = min(self.boxes, default=0)
        self.last_box = max(self.boxes, default=0)
        # The fields that are no part of a card, and those that may hold names or games.
        self.others = [at for at, label in enumerate(meanings) if not is_part(label)]
        corners = [at for at in range(self.last_box) if self.kinds[at] in CORNERS]
        self.may_be_headings = sorted({*self.others, *corners})


fields_of = lru_cache(maxsize=1024)(Fields)


class Candidate(NamedTuple):
    """A line that may be a card, with what its headings say."""

    line: Line
    # Its distance from the sheet's edge, which one player's lines in stacked tables share.
    offset: int
    # It changes after an empty line, or after a title between typed cards.
    paragraph: int = 0
    details: Details = NO_DETAILS
    # What its heading says that it is, if that is more than a name: Score, Average or Dice.
    role: Kind | None = None
    is_headed: bool = False
    # Other cells that went into it, such as its subheading or the dice beside its scores.
    other_cells: Sequence[int] = ()

    @property
    def player(self) -> str:
        return self.details.get(_PLAYER, NO_DETAIL).text

    def place(self) -> Place:
        return self.line.place(label=self.player)

    def named(self, name: Detail) -> "Candidate":
        return self._replace(details={**self.details, _PLAYER: name})


class Table(NamedTuple):
    header: Line
    fields: Fields
    candidates: Sequence[Candidate]
    captions: Sequence[Caption] = ()
    # The line of labels that it stands on. Tables on one line lie one after the other.
    axis: Hashable = None
    # The fields whose cells are names, games or headings.
    headings: frozenset[int] = frozenset()
    # The fields that belong to another table, such as the standings.
    foreign: frozenset[int] = frozenset()
    # Every detail is written out, so a blank is not the one before it.
    is_filled_in: bool = False
    is_export: bool = False
    guesses: tuple[Guess[Any], ...] = ()
    doubts: tuple[Doubt, ...] = ()
    asides: tuple[Aside, ...] = ()

    def cells(self, at: int) -> list[str]:
        return [candidate.line.cells[at] for candidate in self.candidates]

    def column(self, at: int) -> list[Detail]:
        """The cells of one field, each with its identity."""
        return [detail_at(candidate.line, at) for candidate in self.candidates]

    def place(self, at: int) -> Place:
        return self.header.place(at, self.header.cells[at])

    def is_scored(self, candidate: Candidate) -> bool:
        return any(is_score(candidate.line.cells[at]) for at in self.fields.boxes)

    def is_named(self) -> bool:
        return any(_PLAYER in candidate.details for candidate in self.candidates)

    def having(self, candidates: Sequence[Candidate], *guesses: Guess[Any]) -> "Table":
        return self._replace(candidates=candidates, guesses=self.guesses + guesses)

    def meaning(self, guess: Guess[Mapping[int, Label]]) -> "Table":
        """The table with the meanings that were guessed for some of its fields."""
        meanings = (guess.choice.get(at, old) for at, old in enumerate(self.fields.meanings))
        return self._replace(fields=fields_of(tuple(meanings)), guesses=(*self.guesses, guess))

    def doubting(self, doubt: Doubt | None) -> "Table":
        return self._replace(doubts=(*self.doubts, doubt)) if doubt else self
