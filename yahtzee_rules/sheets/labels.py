"""What a row or column heading means."""

import re
import unicodedata
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from ..category import UPPER_BOXES, Category, find_box, nearest_box, nearest_name


class Kind(IntEnum):
    BOX = auto()
    DICE = auto()
    YAHTZEE_BONUS = auto()
    BONUS_COUNT = auto()
    UPPER_BONUS = auto()
    BONUS = auto()  # either one: its position decides
    UPPER = auto()
    LOWER = auto()
    GRAND = auto()
    TOTAL = auto()  # any of the three: its position decides
    SUBTOTAL = auto()
    SCORE = auto()
    PLAYER = auto()
    GAME = auto()
    DATE = auto()
    RULES = auto()
    BOX_COLUMN = auto()
    HINT = auto()
    EXTRA = auto()
    OTHER_GAME = auto()
    UNKNOWN = auto()


class Label(NamedTuple):
    kind: Kind
    box: Category | None = None


BONUSES = (Kind.YAHTZEE_BONUS, Kind.BONUS_COUNT, Kind.UPPER_BONUS, Kind.BONUS)
SUMS = (Kind.UPPER, Kind.LOWER, Kind.GRAND, Kind.TOTAL, Kind.SUBTOTAL, Kind.SCORE)
DETAILS = (Kind.PLAYER, Kind.GAME, Kind.DATE, Kind.RULES)
_LONGEST_LABEL = 100

_SUM = "(?:(?:sub)?totals?|sum|scores?|points|pts)"
_EXTRA_YAHTZEES = "(?:yahtzees?bonus(?:es)?|(?:bonus|extra|additional)yahtzees?)"


def _section(names: str) -> str:
    return f"{_SUM}*(?:of|for)?(?:the)?(?:{names})(?:section|half|portion)?{_SUM}*"


_UPPER, _LOWER = _section("upper|top"), _section("lower|bottom")
_WITH_BONUS = r"(?:with|without|w|wo|incl?|including|excl?|excluding|before|after|plus)bonus"
# Each pattern must match a whole heading, less case, spaces and punctuation. The first one wins.
_PATTERNS = {
    Kind.BONUS_COUNT: (
        f"(?:yahtzee)?bonuses|(?:bonus|extra|additional)yahtzees|{_EXTRA_YAHTZEES}(?:count|marks)"
        "|(?:yahtzeebonus)?(?:check|tick|x)?foreachbonus|bonus(?:count|marks|chips)"
    ),
    Kind.YAHTZEE_BONUS: (
        rf"{_SUM}?(?:{_EXTRA_YAHTZEES}|ybonus|yb|{_LOWER}bonus){_SUM}?\d?"
        "|(?:yahtzeebonus)?score100(?:per|each)(?:check|tick|x)?"
    ),
    Kind.UPPER_BONUS: (
        f"{_UPPER}bonus{_SUM}?(?:35)?|bonus{_UPPER}|bonus(?:35|63|if).*|(?:35|63)(?:pt|point)?bonus"
    ),
    Kind.BONUS: f"bonus{_SUM}?",
    Kind.UPPER: f"{_UPPER}(?:{_WITH_BONUS})?",
    Kind.LOWER: f"{_LOWER}(?:{_WITH_BONUS})?",
    Kind.GRAND: f"(?:grand|final|overall|game|combined){_SUM}+|final",
    Kind.SUBTOTAL: f"subtotal|{_SUM}+{_WITH_BONUS}",
    Kind.SCORE: "scores?|points|pts|value",
    Kind.TOTAL: f"{_SUM}+",
    Kind.PLAYER: "players?(?:s?name)?|names?|who|person|user(?:name)?|nickname",
    Kind.GAME: "(?:game|match)(?:id|no|nr|num|number)?",
    Kind.DATE: "date(?:played)?|day|when|played(?:on|at)?|gamedate",
    Kind.RULES: "rules|edition",
    Kind.BOX_COLUMN: "box(?:es)?|categor(?:y|ies)(?:name)?|combinations?|combo|field|hand|slot",
    Kind.DICE: "dice(?:rolled)?|rolls?|rolled|faces",
    Kind.HINT: (
        f"how(?:to(?:score)?)?|hints?|description|scoring|rule|requirements?|max{_SUM}|maximum.*"
        "|target|notes?|comments?|remarks?"
    ),
    Kind.EXTRA: (
        r"(?:player|card|row|user)?id|uuid|index|no|nr|number|row|unnamed\d+|time(?:stamp)?|year"
        "|month|week|season|session|round|turn|result|winners?|wins?|won|rank|place|position|seat"
        "|location|venue|event|team|table|age|version|findings|source|file|average|avg|mean"
        "|upperbonus(?:status|needed)|running.*"
    ),
    Kind.OTHER_GAME: (
        "(?:one|two|three|[123])?pairs?|(?:maxi)?yatzy|castle|tower|villa|fullstraight"
        "|.*tripleyahtzee.*|double|triple|(?:aces|ones|total)?x[23]|[23]x|multipl(?:y|ier).*"
    ),
}
_ANY_LABEL = re.compile("|".join(f"(?P<{kind.name}>{text})" for kind, text in _PATTERNS.items()))
_SINGULARS = dict(zip(("one", "two", "three", "four", "five", "six"), UPPER_BOXES, strict=True))
# The printed card's own labels, with their small print.
_PRINTED = {f"{box}{face}": box for face, box in enumerate(UPPER_BOXES, 1)} | {
    "smstraightsequenceof4": Category.SMALL_STRAIGHT,
    "lgstraightsequenceof5": Category.LARGE_STRAIGHT,
    "yahtzee5ofakind": Category.YAHTZEE,
}
_MISSPELLABLE = {"yahtzeebonus": "Yahtzee bonus", "upperbonus": "Upper bonus", "bonus": "Bonus"}


def squeezed(text: str) -> str:
    """The letters and digits of a heading, in lower case."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("×", "x")
    return "".join(filter(str.isalnum, plain))


@lru_cache(maxsize=4096)
def classify(text: str) -> Label:
    """The meaning of a whole heading, tried without its remarks if it has none as it stands."""
    if len(text) <= _LONGEST_LABEL:
        bare = re.sub(r"\(.*?\)|\[.*?\]|[⚀-⚅].*|\n.*|^\d+[.)] ", "", text.strip())
        for key in map(squeezed, dict.fromkeys([text, bare])):
            if label := _classify_key(key):
                return label
    return Label(Kind.UNKNOWN)


def _classify_key(key: str) -> Label | None:
    name = re.sub("^(?:scores?|upper|lower)+|(?:score|points|pts)$", "", key)
    if box := find_box(name) or _SINGULARS.get(name) or _PRINTED.get(key):
        return Label(Kind.BOX, box)
    if box := find_box(re.sub("^dice|(?:dice|roll)$", "", key)):
        return Label(Kind.DICE, box)
    match = _ANY_LABEL.fullmatch(key)
    return Label(Kind[match.lastgroup]) if match and match.lastgroup else None


@lru_cache(maxsize=4096)
def box_of(text: str) -> Category | None:
    """The box that a heading names, if it names one."""
    kind, box = classify(text)
    return box if kind is Kind.BOX else None


@lru_cache(maxsize=4096)
def misspelt_box(text: str) -> Category | None:
    """The box that an unknown heading, or one with a stray last word, may be meant for."""
    text = text[:_LONGEST_LABEL]
    return nearest_box(text) or nearest_box(text.rpartition(" ")[0])


def misspelt_bonus(text: str) -> str | None:
    """The bonus that an unknown heading may be meant for."""
    key = squeezed(text[:_LONGEST_LABEL])
    guess = "Upper bonus or Yahtzee bonus" if "bonus" in key else None
    return _MISSPELLABLE.get(nearest_name(key, _MISSPELLABLE), guess)


def game_number(text: str) -> str | None:
    """The 3 of a heading such as "Game #3"."""
    match = re.fullmatch(r"(?i)(?:game|match|round|g|#)[ _#.-]*(\d+)", text)
    return match[1] if match else None


def is_date(text: str) -> bool:
    return bool(re.fullmatch(r"\d{1,4}[-./]\d{1,2}[-./]\d{1,4}(?:[ T][\d:.]+Z?)?", text))


def is_summary(text: str) -> bool:
    """Whether a row or column with this heading sums up other cards."""
    return text.lower().rstrip(":") in (
        "total",
        "totals",
        "sum",
        "average",
        "avg",
        "mean",
        "median",
    )
