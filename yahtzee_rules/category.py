"""The 13 boxes, and the names that people write for them."""

from collections.abc import Iterable
from typing import Self

from ._support.arguments import WrongTypeError, mismatch
from ._support.codes import Code
from ._support.text import quoted
from .errors import YahtzeeError


class UnknownCategoryError(YahtzeeError):
    """The value names none of the 13 boxes."""


class CategoryTypeError(UnknownCategoryError, WrongTypeError):
    """What was given as a box is not even a name."""


class Category(Code):
    """A box on the card. `Category(text)` also takes the usual short and everyday names.

    >>> Category("3 of a kind"), Category("Sm. Straight").label
    (Category.THREE_OF_A_KIND, 'Small Straight')
    """

    ACES = "aces"
    ONES = "aces"
    TWOS = "twos"
    THREES = "threes"
    FOURS = "fours"
    FIVES = "fives"
    SIXES = "sixes"
    THREE_OF_A_KIND = "three_of_a_kind"
    FOUR_OF_A_KIND = "four_of_a_kind"
    FULL_HOUSE = "full_house"
    SMALL_STRAIGHT = "small_straight"
    LARGE_STRAIGHT = "large_straight"
    YAHTZEE = "yahtzee"
    CHANCE = "chance"

    @property
    def label(self) -> str:
        """The name on the printed card, such as "Three of a Kind"."""
        return self.replace("_", " ").title().replace("Of A", "of a")

    @property
    def is_upper(self) -> bool:
        """Whether the box is one of Aces to Sixes."""
        return self in UPPER_BOXES

    @property
    def face(self) -> int | None:
        """The face that an upper box counts, from 1 to 6; None for a lower box."""
        return POSITION[self] + 1 if self.is_upper else None

    @classmethod
    def _missing_(cls, value: object) -> Self:
        if not isinstance(value, str):
            raise CategoryTypeError(mismatch("box", value, "a Category, or a name such as 'fours'"))
        key = _squeezed(value)
        if box := BOX_NAMES.get(key) or _SHORT_NAMES.get(key):
            return cls(box)
        hint = f"expected one of {', '.join(BOXES)}"
        if near := nearest_box(value):
            hint = f"did you mean {near.label}?"
        if "bonus" in key:
            hint = (
                "a bonus comes on top of a move, and a box must be filled as well: name that "
                "box, and the ruling gives any bonus"
            )
        if key in ("three", "four"):
            hint = f"did you mean {key.title()}s or {key.title()} of a Kind?"
        raise UnknownCategoryError(f"{quoted(value)} is not a box; {hint}")

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: object, handler: object) -> dict[str, object]:
        # pydantic's own would list "aces" twice, once for ONES.
        return {"title": "Category", "type": "string", "enum": [box.value for box in cls]}

    # Boxes sort in card order, where plain strings would sort alphabetically.
    def __lt__(self, other: str) -> bool:
        return POSITION[self] < POSITION[other] if type(other) is Category else NotImplemented

    def __le__(self, other: str) -> bool:
        return POSITION[self] <= POSITION[other] if type(other) is Category else NotImplemented

    def __gt__(self, other: str) -> bool:
        return POSITION[self] > POSITION[other] if type(other) is Category else NotImplemented

    def __ge__(self, other: str) -> bool:
        return POSITION[self] >= POSITION[other] if type(other) is Category else NotImplemented


BOXES = tuple(Category)
UPPER_BOXES = BOXES[:6]
LOWER_BOXES = BOXES[6:]
KIND_BOXES = (Category.THREE_OF_A_KIND, Category.FOUR_OF_A_KIND)
POSITION = {box: position for position, box in enumerate(BOXES)}
# Looking a member up on an enum class is slow, and this one is needed on every move.
YAHTZEE = Category.YAHTZEE


def _of_a_kind(digit: str, word: str) -> list[str]:
    endings = ("ofakind", "ofkind", "kind", "oak", "ok")
    return [f"{digit}k", *(count + ending for count in (digit, word) for ending in endings)]


def _straight(*sizes: str) -> list[str]:
    return [size + ending for size in sizes for ending in ("straight", "str", "strt", "st")]


_OTHER_NAMES = {
    Category.ACES: ["ones", "1s"],
    Category.TWOS: ["deuces", "2s"],
    Category.THREES: ["3s"],
    Category.FOURS: ["4s"],
    Category.FIVES: ["5s"],
    Category.SIXES: ["6s"],
    Category.THREE_OF_A_KIND: _of_a_kind("3", "three"),
    Category.FOUR_OF_A_KIND: _of_a_kind("4", "four"),
    Category.FULL_HOUSE: ["fullhouse", "fh"],
    Category.SMALL_STRAIGHT: [
        "ss",
        *_straight("small", "sm", "sml", "s", "short", "low", "little"),
    ],
    Category.LARGE_STRAIGHT: ["ls", *_straight("large", "lg", "lrg", "l", "long", "high", "big")],
    Category.YAHTZEE: [*_of_a_kind("5", "five"), "yahtzee5ofakind", "yatzy"],
    Category.CHANCE: [],
}
_SEPARATORS = str.maketrans(dict.fromkeys("._-'’!"))


def _squeezed(name: str) -> str:
    return "".join(name.casefold().translate(_SEPARATORS).split())


BOX_NAMES = {_squeezed(name): box for box in BOXES for name in (box, *_OTHER_NAMES[box])}


# Sure enough when a box is asked for, though not as a label on a sheet.
_SHORT_NAMES = {
    **{f"{box}={face}": box for face, box in enumerate(UPPER_BOXES, 1)},
    **{"one": Category.ACES, "two": Category.TWOS, "five": Category.FIVES, "six": Category.SIXES},
    **{"small": Category.SMALL_STRAIGHT, "large": Category.LARGE_STRAIGHT},
    **{"y": YAHTZEE, "ch": Category.CHANCE},
}


def nearest_box(name: str) -> Category | None:
    """The box whose name this may be a misspelling of."""
    key = _squeezed(name)
    # All straights end alike, as do the kinds, so only what comes before can tell them apart.
    ending = next((end for end in ("straight", "ofakind") if key.endswith(end)), "")
    stems = {n.removesuffix(ending): box for n, box in BOX_NAMES.items() if n.endswith(ending)}
    return stems.get(nearest_name(key.removesuffix(ending), stems))


def nearest_name(name: str, known: Iterable[str]) -> str:
    """The known name that is a near miss of this one, or "" if none is."""
    from difflib import get_close_matches  # only errors need it, and it is slow to import

    return "".join(get_close_matches(name, known, n=1, cutoff=0.75))
