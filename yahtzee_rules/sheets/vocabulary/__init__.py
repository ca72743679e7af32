"""What a label means. The words are data, in a file for each language."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from importlib.resources import files
from itertools import product
from string import digits
from typing import Literal, NamedTuple, TypeAlias, get_args

from ..._support.text import quoted
from ...category import BOX_NAMES, Category
from ..errors import SheetError, wrong_type

# What a label can be. But for the last two, these are the keys of [labels] in the data.
_Bonus = Literal["yahtzee_bonus", "bonus_count", "next_yahtzee", "upper_bonus", "bonus"]
_Sum = Literal["upper", "lower", "grand", "total", "subtotal", "score"]
_Detail = Literal["player", "game", "round", "occasion", "date", "rules"]
_Other = Literal["box", "dice", "team", "seat", "box_column", "other_game"]
# By such a label, the file says that numbers are no scores.
_NoScore = Literal["summary", "hint", "note", "winner", "extra", "ignored"]
Kind: TypeAlias = Literal[_Bonus, _Sum, _Detail, _Other, _NoScore, "unknown"]


class Label(NamedTuple):
    kind: Kind
    box: Category | None = None


BONUSES, SUMS, DETAILS, NO_SCORES = map(frozenset, map(get_args, (_Bonus, _Sum, _Detail, _NoScore)))
PARTS = BONUSES | SUMS | {"box", "dice"}
UNKNOWN = Label("unknown")
# A line with so many different boxes is a line of labels beyond doubt.
SURE_BOXES = 3
_LONGEST_LABEL = 100
_WORD = re.compile(r"[^\W\d_]+|\d+")
# An apostrophe is how an export guards a name, and "#NAME?" is an error.
_NO_LABEL = re.compile(r"'|#[A-Z]+[?!]")
_REMARK = re.compile(r"\(.*?\)|\[.*?\]|[⚀-⚅].*|\n.*|^\d+[.)] | [-–—=] .*")


def words_of(text: str) -> list[str]:
    """The runs of letters and of digits, in lower case and without accents."""
    if not text.isascii():
        plain = unicodedata.normalize("NFKD", text.replace("×", "x"))
        text = "".join(char for char in plain if not unicodedata.combining(char))
    return _WORD.findall(text.casefold())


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


_LABELS: dict[str, Label] = {"#": Label("extra")}
_IN_CONTEXT: dict[str, Category] = {}
WORDS: dict[str, set[str]] = {}
MONTHS: dict[str, int] = {}


def _learn(language: str) -> None:
    data = tomllib.loads((files(__name__) / f"{language}.toml").read_text("utf-8"))
    # Of two kinds that share a spelling, the one that stands first has it.
    for name, phrases in reversed(data["labels"].items()):
        _LABELS.update(dict.fromkeys(_spellings(phrases), Label(name)))
    for name, phrases in data["boxes"].items():
        _LABELS.update(dict.fromkeys(_spellings(phrases), Label("box", Category(name))))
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


def _known(key: str) -> Label | None:
    if label := _LABELS.get(key):
        return label
    name = _PADDING.sub("", key)
    if box := BOX_NAMES.get(name) or _LABELS.get(name, UNKNOWN).box:
        return Label("box", box)
    if "dice" in key or key.endswith("roll"):
        box = BOX_NAMES.get(re.sub("^dice|(?:dice|roll)$", "", key))
        return Label("dice", box) if box else None
    if key.startswith(("bonus", "upperbonus", "prime", "bonifi")) and re.search("6[23]|35", key):
        return Label("upper_bonus")
    stem = key.rstrip(digits)
    if _LABELS.get(stem, UNKNOWN).kind in ("yahtzee_bonus", "bonus"):
        return Label("next_yahtzee" if len(key) == len(stem) + 1 else "yahtzee_bonus")
    return Label("extra") if stem == "unnamed" else None


@lru_cache(maxsize=4096)
def box_in_context(text: str) -> Category | None:
    """The box that a short label such as "4" or "sm" stands for among other boxes."""
    key = squeezed(text[:_LONGEST_LABEL])
    return _IN_CONTEXT.get(key) or _IN_CONTEXT.get(_PADDING.sub("", key))


def is_first_name(text: str) -> bool:
    """Whether a word of the vocabulary is also what people are called, as Max and Ronda are."""
    return squeezed(text) in WORDS["name"]


class Vocabulary(dict[str, Label]):
    """The meaning of any text, with the user's own labels first: `vocabulary[text]`."""

    def __init__(self, labels: Mapping[str, str | None] | None = None) -> None:
        self.own: dict[str, Label] = {}
        if not isinstance(labels or {}, Mapping):
            raise wrong_type("labels", labels, "a mapping of labels to meanings")
        own = {}
        for label, meaning in (labels or {}).items():
            meant = Label("ignored") if meaning is None else self[str(meaning)]
            if meant.kind == "unknown" or not str(label).strip():
                cause = "expected a label and a box, Yahtzee bonus, Total, Player, Game or Date"
                raise SheetError(f"the label {quoted(label)}={quoted(meaning)}", cause)
            own[squeezed(str(label)) or label.strip()] = meant
        self.own = own
        self.clear()

    def __missing__(self, text: str) -> Label:
        key = squeezed(text) or text
        label = self.own.get(key)
        if not label and len(text) <= _LONGEST_LABEL and not _NO_LABEL.match(text):
            label = _known(key) or self._without_remark(text)
        self[text] = label or UNKNOWN
        return label or UNKNOWN

    def _without_remark(self, text: str) -> Label | None:
        """The meaning of a label such as "Aces = 1" or "Score (points)"."""
        bare = text if text.isalnum() else _REMARK.sub("", text)
        if bare == text:
            return None
        label = self[bare.strip()]
        numbers = re.findall(r"\d+", text.lstrip(digits))
        if label.box is Category.YAHTZEE and not {"5", "50"}.issuperset(numbers):
            # "Yahtzee (x3)" counts Yahtzees.
            return None
        # "Ann - Game 2" says more than its first word.
        return label if label.kind in PARTS or "(" in text else None

    def is_own(self, text: str) -> bool:
        """Whether the user has said what this label means."""
        return bool(self.own) and (squeezed(text) or text) in self.own

    def box(self, text: str) -> Category | None:
        """The box that the whole text names."""
        kind, box = self[text]
        return box if kind == "box" else None
