"""What the stages of recognition hand to each other: labels, and the lines beside them.

A position along the labels is a field. Rows and columns are alike from here on.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from ...category import YAHTZEE, Category
from ...dice import Dice
from ...joker import extra_yahtzee_bonus
from ...rules import HASBRO_2016, Rules
from ...scoring import POSSIBLE_POINTS, YAHTZEE_POINTS
from ...tally import Totals, add_up
from ..cells import is_score
from ..entry import WrittenSum
from ..places import Line, Place, Remark
from ..vocabulary import PARTS, Kind, Label

# Looking a member up on an enum class is slow, and this one is needed many times a card.
_PLAYER = Kind.PLAYER
Details: TypeAlias = dict[Kind, str]
# Labels that may also stand in the corner beside a row of names.
CORNERS = (Kind.BOX_COLUMN, Kind.UPPER, Kind.LOWER, Kind.SCORE, Kind.TOTAL)


class Caption(NamedTuple):
    """Text above the cards, or among their labels. Paragraphs count up toward the boxes."""

    text: str
    paragraph: int
    line: Line
    at: int | None
    is_below: bool = False

    def remark(self) -> Remark:
        return Remark(self.line.place(self.at), self.text)


class Fields:
    """The meanings of a table's labels. Tables with the same meanings share one."""

    def __init__(self, meanings: tuple[Label, ...]) -> None:
        self.meanings = meanings
        self.kinds = kinds = [label.kind for label in meanings]
        self.boxes = {n: box for n, (kind, box) in enumerate(meanings) if box and kind is Kind.BOX}
        self.box_set = frozenset(self.boxes.values())
        self.possible = [POSSIBLE_POINTS[box] for box in self.boxes.values()]
        self.first, self.last = min(self.boxes, default=0), max(self.boxes, default=0)
        self.others = [at for at, kind in enumerate(kinds) if kind not in PARTS]
        self.headings = sorted(
            {*self.others, *(n for n in range(self.last) if kinds[n] in CORNERS)}
        )


fields_of = lru_cache(maxsize=1024)(Fields)


@dataclass
class Plan:
    """The field of each part of a card."""

    fields: Fields
    boxes: list[tuple[Category, int]]
    dice: dict[Category, int] = field(default_factory=dict)
    # What each sum may stand for, likeliest first.
    sums: dict[int, tuple[str, ...]] = field(default_factory=dict)
    bonuses: dict[int, Kind] = field(default_factory=dict)
    # A lone "Bonus" outside the upper section, where a tick could be either bonus.
    unplaced: set[int] = field(default_factory=set)
    unknown: list[int] = field(default_factory=list)
    # The field of each box, and under None that of the Yahtzee bonuses.
    cells: dict[Category | None, int] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Game:
    name: str
    cards: "list[Card]"
    # One of its cards could not be read.
    is_short: bool = False


@dataclass(eq=False, slots=True)
class Card:
    """A line that may be a card. Each stage fills in more of it."""

    line: Line
    # Its distance from the sheet's edge, which one player's lines in stacked tables share.
    index: int
    # Changes after an empty line, or after a title between typed cards.
    paragraph: int = 0
    details: Details = field(default_factory=dict)
    # What its heading says that it is, if that is more than a name.
    role: Kind | None = None
    is_headed: bool = False
    # Its worksheet is one player's, so its rivals are on the others.
    has_own_sheet: bool = False
    # Its heading is one such as Target, though its scores are those of a card.
    may_be_no_player: bool = False
    doubts: tuple[Remark, ...] = ()
    rules: Rules = HASBRO_2016
    boxes: dict[Category, int] | None = None  # None unless it could be read
    dice: dict[Category, Dice] | None = None
    sums: tuple[WrittenSum, ...] = ()
    bonuses: int = 0
    header: Line = field(init=False, repr=False)
    plan: Plan = field(init=False, repr=False)
    game: Game = field(init=False, repr=False)

    @property
    def player(self) -> str:
        return self.details.get(_PLAYER, "")

    def place(self, at: int | None = None) -> Place:
        return self.line.place(at, self.player if at is None else self.header.cells[at])

    def totals(self, more_bonuses: int = 0) -> Totals:
        return add_up(self.boxes or {}, self.bonuses + more_bonuses, self.rules)

    def is_confirmed(self, more_bonuses: int = 0) -> bool:
        """Whether a written grand total agrees with this reading."""
        written = [points for meanings, points, _ in self.sums if "grand_total" in meanings]
        return bool(written) and self.totals(more_bonuses).grand_total in written

    def has_yahtzee(self) -> bool:
        """Whether the Yahtzee box holds what a bonus needs."""
        in_box = (self.boxes or {}).get(YAHTZEE)
        return in_box == YAHTZEE_POINTS or extra_yahtzee_bonus(in_box, self.rules) > 0


@dataclass(slots=True)
class Table:
    header: Line
    fields: Fields
    cards: list[Card]
    captions: list[Caption] = field(default_factory=list)
    # The label line that it stands on. Tables on one line lie one after the other.
    axis: Hashable = None
    # The fields whose cells were used as names, games or headings.
    headings: frozenset[int] = frozenset()
    remarks: tuple[Remark, ...] = ()
    # A blank detail is not the one before it, as it is where cells are merged.
    is_filled_in: bool = False

    def mean(self, changes: dict[int, Label]) -> None:
        meanings = self.fields.meanings
        self.fields = fields_of(tuple(changes.get(at, m) for at, m in enumerate(meanings)))

    def cells(self, at: int) -> list[str]:
        return [card.line.cells[at] for card in self.cards]

    def place(self, at: int) -> Place:
        return self.header.place(at, self.header.cells[at])

    def is_scored(self, card: Card) -> bool:
        return any(is_score(card.line.cells[at]) for at in self.fields.boxes)

    def is_named(self) -> bool:
        return any(Kind.PLAYER in card.details for card in self.cards)


def is_export(header: Line) -> bool:
    """Whether this package wrote the table, so that its cards need no judging."""
    return "Findings" in header.cells or "findings" in header.cells


def words_in(cells: Iterable[str]) -> str:
    return " ".join(filter(None, cells))
