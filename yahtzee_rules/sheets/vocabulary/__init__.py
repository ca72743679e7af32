"""What a label means. The words are data, in a file for each language."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from enum import IntEnum, auto
from functools import lru_cache
from importlib.resources import files
from itertools import product
from typing import NamedTuple

from ..._support.text import quoted
from ...category import BOX_NAMES, Category
from ..errors import SheetError, wrong_type


class Kind(IntEnum):
    """What a label can be. But for the last two, these are the keys of [labels] in the data."""

    BOX = auto()
    DICE = auto()
    YAHTZEE_BONUS = auto()
    BONUS_COUNT = auto()
    NEXT_YAHTZEE = auto()
    UPPER_BONUS = auto()
    BONUS = auto()
    UPPER = auto()
    LOWER = auto()
    GRAND = auto()
    TOTAL = auto()
    SUBTOTAL = auto()
    SCORE = auto()
    PLAYER = auto()
    GAME = auto()
    ROUND = auto()
    OCCASION = auto()
    DATE = auto()
    RULES = auto()
    TEAM = auto()
    BOX_COLUMN = auto()
    SUMMARY = auto()
    HINT = auto()
    EXTRA = auto()
    OTHER_GAME = auto()
    IGNORED = auto()
    UNKNOWN = auto()


class Label(NamedTuple):
    kind: Kind
    box: Category | None = None


YAHTZEE_BONUSES = frozenset({Kind.YAHTZEE_BONUS, Kind.BONUS_COUNT, Kind.NEXT_YAHTZEE})
BONUSES = YAHTZEE_BONUSES | {Kind.UPPER_BONUS, Kind.BONUS}
SUMS = frozenset({Kind.UPPER, Kind.LOWER, Kind.GRAND, Kind.TOTAL, Kind.SUBTOTAL, Kind.SCORE})
PARTS = BONUSES | SUMS | {Kind.BOX, Kind.DICE}
DETAILS = frozenset({Kind.PLAYER, Kind.GAME, Kind.ROUND, Kind.OCCASION, Kind.DATE, Kind.RULES})
UNKNOWN = Label(Kind.UNKNOWN)
# A line with so many different boxes is a line of labels beyond doubt.
SURE_BOXES = 3
LONGEST_LABEL = 100
_LONGEST_PROSE = 1000
_MOST_WORDS_IN_A_PHRASE = 4
_REMARK = re.compile(r"\(.*?\)|\[.*?\]|[⚀-⚅].*|\n.*|^\d+[.)] | [-–—=] .*")


def words_of(text: str) -> list[str]:
    """The runs of letters and of digits, in lower case and without accents."""
    if not text.isascii():
        plain = unicodedata.normalize("NFKD", text.replace("×", "x"))
        text = "".join(char for char in plain if not unicodedata.combining(char))
    return re.findall(r"[^\W\d_]+|\d+", text.casefold())


def squeezed(text: str) -> str:
    return text.lower() if text.isascii() and text.isalnum() else "".join(words_of(text))


def _spellings(phrases: list[str]) -> Iterator[str]:
    """Every text that the phrases match, squeezed. The notation is explained in en.toml."""
    for phrase in phrases:
        choices = []
        for word in phrase.split():
            may_be_left_out = [""] if word.endswith("?") else []
            choices.append([*map(squeezed, word.split("/")), *may_be_left_out])
        yield from map("".join, product(*choices))


_LABELS: dict[str, Label] = {}
_IN_CONTEXT: dict[str, Category] = {}
WORDS: dict[str, set[str]] = {}
MONTHS: dict[str, int] = {}


def _learn(language: str) -> None:
    data = tomllib.loads((files(__name__) / f"{language}.toml").read_text("utf-8"))
    # Of two kinds that share a spelling, the one that stands first has it.
    for name, phrases in reversed(data["labels"].items()):
        _LABELS.update(dict.fromkeys(_spellings(phrases), Label(Kind[name.upper()])))
    for name, phrases in data["boxes"].items():
        _LABELS.update(dict.fromkeys(_spellings(phrases), Label(Kind.BOX, Category(name))))
    for name, phrases in data.get("boxes_in_context", {}).items():
        _IN_CONTEXT.update(dict.fromkeys(_spellings(phrases), Category(name)))
    for number, phrase in enumerate(data["words"].pop("months"), 1):
        MONTHS.update(dict.fromkeys(_spellings([phrase]), number))
    for name, phrases in data["words"].items():
        WORDS.setdefault(name, set()).update(_spellings(phrases))


# English comes last, so that it has any spelling that two languages share.
for _language in ("es", "fr", "nl", "de", "en"):
    _learn(_language)
_PADDING = re.compile("^(?:{0})+|(?:{0})+$".format("|".join(sorted(WORDS["padding"])[::-1])))


@lru_cache(maxsize=4096)
def _known(key: str) -> Label | None:
    if label := _LABELS.get(key):
        return label
    name = _PADDING.sub("", key)
    if box := BOX_NAMES.get(name) or _LABELS.get(name, UNKNOWN).box:
        return Label(Kind.BOX, box)
    if "dice" in key or key.endswith("roll"):
        box = BOX_NAMES.get(re.sub("^dice|(?:dice|roll)$", "", key))
        return Label(Kind.DICE, box) if box else None
    if key.startswith(("bonus", "upperbonus", "prime", "bonifi")) and re.search("6[23]|35", key):
        return Label(Kind.UPPER_BONUS)
    stem = key.rstrip("0123456789")
    if _LABELS.get(stem, UNKNOWN).kind in (Kind.YAHTZEE_BONUS, Kind.BONUS):
        return Label(Kind.NEXT_YAHTZEE if len(key) == len(stem) + 1 else Kind.YAHTZEE_BONUS)
    return Label(Kind.EXTRA) if stem == "unnamed" else None


@lru_cache(maxsize=4096)
def box_in_context(text: str) -> Category | None:
    """The box that a short label such as "4" or "sm" stands for among other boxes."""
    key = squeezed(text[:LONGEST_LABEL])
    return _IN_CONTEXT.get(key) or _IN_CONTEXT.get(_PADDING.sub("", key))


def is_summary(kind: Kind | None, heading: str) -> bool:
    """Whether a heading of this kind is one such as Average, which is nobody's name."""
    return kind is Kind.SUMMARY and not is_first_name(heading)


def is_first_name(text: str) -> bool:
    """Whether a word of the vocabulary is also what people are called, as Max and Ronda are."""
    return squeezed(text) in WORDS["name"]


class Vocabulary(dict[str, Label]):
    """The meaning of any text, with the user's own labels first: `vocabulary[text]`."""

    def __init__(self, labels: Mapping[str, str | None] | None = None) -> None:
        self._own: dict[str, Label] = {}
        if not isinstance(labels or {}, Mapping):
            raise wrong_type("labels", labels, "a mapping of labels to meanings")
        own = {}
        for label, meaning in (labels or {}).items():
            meant = Label(Kind.IGNORED) if meaning is None else self[str(meaning)]
            if meant.kind is Kind.UNKNOWN or not str(label).strip():
                cause = "expected a label and a box, Yahtzee bonus, Total, Player, Game or Date"
                raise SheetError(f"the label {quoted(label)}={quoted(meaning)}", cause)
            own[squeezed(str(label)) or label.strip()] = meant
        self._own = own
        self.clear()

    def __missing__(self, text: str) -> Label:
        key = squeezed(text)
        label = self._own.get(key or text)
        # An apostrophe is how an export guards a name.
        if not label and len(text) <= LONGEST_LABEL and not text.startswith("'"):
            label = _known(key) or self._without_remark(text)
        self[text] = label or UNKNOWN
        return label or UNKNOWN

    def _without_remark(self, text: str) -> Label | None:
        """The meaning of a label such as "Aces = 1" or "Score (points)"."""
        bare = text if text.isalnum() else _REMARK.sub("", text)
        if bare == text:
            return None
        label = self[bare.strip()]
        # "Ann - Game 2" says more than its first word.
        return label if label.kind in PARTS or "(" in text else None

    def is_own(self, text: str) -> bool:
        """Whether the user has said what this label means."""
        return bool(self._own) and (squeezed(text) or text) in self._own

    def is_ignored(self, text: str) -> bool:
        return self.is_own(text) and self[text].kind is Kind.IGNORED

    def box(self, text: str) -> Category | None:
        """The box that the whole text names."""
        kind, box = self[text]
        return box if kind is Kind.BOX else None

    def kinds_in(self, text: str) -> set[Kind]:
        """The kinds of label that prose mentions."""
        words = words_in_prose(text)
        lengths = range(1, _MOST_WORDS_IN_A_PHRASE + 1)
        phrases = ("".join(words[at : at + n]) for at in range(len(words)) for n in lengths)
        return {(self._own.get(p) or _known(p) or UNKNOWN).kind for p in phrases}


def words_in_prose(text: str) -> list[str]:
    """The first words of any text, where "highScore" is two."""
    return words_of(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:_LONGEST_PROSE]))
