"""What a label means. The words are data, in a file for each language."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import lru_cache
from importlib.resources import files
from itertools import product
from typing import NamedTuple

from ..._support.text import quoted
from ...category import BOX_NAMES, Category
from ..errors import SheetError, wrong_type


class Kind(IntEnum):
    """The keys of [labels] in the data. A card's own parts come first."""

    BOX, DICE, YAHTZEE_BONUS, BONUS_COUNT, NEXT_YAHTZEE, UPPER_BONUS, BONUS = range(1, 8)
    UPPER, LOWER, GRAND, TOTAL, SUBTOTAL, SCORE = range(8, 14)
    PLAYER, GAME, ROUND, OCCASION, DATE, RULES = range(14, 20)
    TEAM, BOX_COLUMN, SUMMARY, HINT, EXTRA, OTHER_GAME, IGNORED, UNKNOWN = range(20, 28)


class Label(NamedTuple):
    kind: Kind
    box: Category | None = None


YAHTZEE_BONUSES = frozenset({Kind.YAHTZEE_BONUS, Kind.BONUS_COUNT, Kind.NEXT_YAHTZEE})
BONUSES = YAHTZEE_BONUSES | {Kind.UPPER_BONUS, Kind.BONUS}
SUMS = frozenset({Kind.UPPER, Kind.LOWER, Kind.GRAND, Kind.TOTAL, Kind.SUBTOTAL, Kind.SCORE})
PARTS = BONUSES | SUMS | {Kind.BOX, Kind.DICE}
DETAILS = frozenset({Kind.PLAYER, Kind.GAME, Kind.ROUND, Kind.OCCASION, Kind.DATE, Kind.RULES})
UNKNOWN = Label(Kind.UNKNOWN)
_LONGEST_LABEL = 100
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
    for phrase in phrases:
        choices = [[*map(squeezed, w.split("/")), *[""] * w.endswith("?")] for w in phrase.split()]
        yield from map("".join, product(*choices))


_LABELS: dict[str, Label] = {}
_IN_CONTEXT: dict[str, Category] = {}
WORDS: dict[str, set[str]] = {
    name: set() for name in ("padding", "title", "container", "name", "more")
}
MONTHS: dict[str, int] = {}
for _language in ("es", "fr", "nl", "de", "en"):
    _data = tomllib.loads((files(__name__) / f"{_language}.toml").read_text("utf-8"))
    for _name, _phrases in reversed(_data["labels"].items()):
        _LABELS |= dict.fromkeys(_spellings(_phrases), Label(Kind[_name.upper()]))
    for _name, _phrases in _data["boxes"].items():
        _LABELS |= dict.fromkeys(_spellings(_phrases), Label(Kind.BOX, Category(_name)))
    for _name, _phrases in _data.get("boxes_in_context", {}).items():
        _IN_CONTEXT |= dict.fromkeys(_spellings(_phrases), Category(_name))
    for _number, _phrase in enumerate(_data["words"].pop("months"), 1):
        MONTHS |= dict.fromkeys(_spellings([_phrase]), _number)
    for _name, _phrases in _data["words"].items():
        WORDS[_name].update(_spellings(_phrases))
_PADDING = re.compile("^(?:{0})+|(?:{0})+$".format("|".join(sorted(WORDS["padding"])[::-1])))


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
    key = squeezed(text[:_LONGEST_LABEL])
    return _IN_CONTEXT.get(key) or _IN_CONTEXT.get(_PADDING.sub("", key))


def is_summary(kind: Kind | None, heading: str) -> bool:
    """Whether a heading of this kind is one such as Average, which is nobody's name."""
    return kind is Kind.SUMMARY and heading.lower() not in WORDS["name"]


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
        if not label and len(text) <= _LONGEST_LABEL and not text.startswith("'"):
            label = _known(key)
            if not label and not text.isalnum() and (bare := _REMARK.sub("", text)) != text:
                label = self[bare.strip()]
                # "Ann - Game 2" and "Player (Ann)" say more than their first word.
                label = label if label.kind in PARTS or "(" in text else None
        self[text] = label = label or UNKNOWN
        return label

    def box(self, text: str) -> Category | None:
        """The box that the whole text names."""
        kind, box = self[text]
        return box if kind is Kind.BOX else None

    def kinds_in(self, text: str) -> set[Kind]:
        """The kinds of label that prose mentions."""
        words = words_of(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:1000]))
        phrases = ("".join(words[at : at + n]) for at in range(len(words)) for n in (1, 2, 3, 4))
        return {(self._own.get(p) or _known(p) or UNKNOWN).kind for p in phrases}
