"""What a caption or a heading says: a game, a date, a name, or nothing."""

import re
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from . import DETAILS, MONTHS, WORDS, Vocabulary, is_first_name, squeezed, words_of

_LONGEST_CAPTION, _LONGEST_NAME, _LONGEST_INITIALS = 200, 40, 2
_MOST_WORDS_IN_A_NAME = 4
# Shorter words of titles, such as "of" and "de", also stand in names.
_SHORTEST_TITLE_WORD = 4
_MONTH = r"[^\W\d_]{3,10}"
_DAY = r"(?:3[01]|[0-2]?\d)"
_ORDINAL = r"(?:st|nd|rd|th|er)"
_DATE_FORMS = (
    # 2024-03-12 20:01, or 12/3/24
    r"\d{1,4}(?P<mark>[-./])\d{1,2}(?P=mark)\d{1,4}(?:[ T]\d\d?:[\d:.]+Z?)?",
    # 12th of March 2024, or 12 Mar
    rf"{_DAY}(?:{_ORDINAL}|\.)?[ -]?(?:of |de )?(?P<month_after>{_MONTH})\.?"
    r"(?:,?[ -](?:de )?(?:\d\d){1,2})?",
    # March 12, 2024
    rf"\b(?P<month_before>{_MONTH})\.? {_DAY}{_ORDINAL}?(?:,? \d{{4}})?",
    # 12/3, or 12.3.
    r"(?<!/)(?:3[01]|[12]\d|0?[1-9])(?:/(?:3[01]|[12]\d|0?[1-9])(?!/)|\.(?:1[0-2]|0?[1-9])\.)",
)
_DATE = re.compile(rf"(?<![\d.])(?:{'|'.join(_DATE_FORMS)})(?!\d|:\d)")
_DECORATION = re.compile(r"^(?:[-*•>] +|#+ +|[-=*_~]{2,} *)|(?: ?[-=*_~]{2,}+|:)$|^\[(.*)\]$")
_BETWEEN = re.compile(r" [-–—|/] |[,;()]|\s{2,}")
# "Game 2", "G2", "#2" and "2nd game".
_NUMBERED = re.compile(
    r"(?P<word>\b[^\W\d_]+|#)(?: n[°º]|:)?[ _#.-]*(?P<number>\d+)\b"
    r"|\b(?P<ordinal>\d\d?)(?:\.|st|nd|rd|th|e|er|re|ère|ª) ?(?P<noun>[^\W\d]+)"
)
_COUNTED = ("game", "round", "occasion", "date")
_BLANK_LINE = re.compile(r":? *_{2,}(?=[^_])")
_OWNED = r"['’]s (?:yahtzee )?(?:score ?)?(?:card|sheet|scores|games?|turn)"
_REMARK = r"\((?:w|(?=.*\d).{3,})\)"
# A rank or "Scores for" before a name, and a total, the mark of a winner or "'s card" after it.
_MARKS = re.compile(rf"(?i)^(?:\d+[.)]|scores for) | *(?:{_REMARK}|[*🏆👑⭐]+|{_OWNED})$")
_LAST_WORD = re.compile(r"(.{1,40}?)(?:['’]s? |[ _]|(?<=[a-z])(?=[A-Z]))\(?([^\W\d_]+)\)?")
_FIRST_WORD = re.compile(r"([^\W\d_]+):?[ _](.+)")
_MORE_YAHTZEES = re.compile(r"(?i)\b100\b|(?:\b[2-5](?:nd|rd|th)? ?x? ?(?=y)|\bx ?[2-5])")
_OF_TITLES = WORDS["title"] | WORDS["day"]


class Likeness(IntEnum):
    """How much a text looks like a name."""

    NONE = 0  # Upper section
    REMARK = 1  # Well played!
    WORD = 2  # ann
    NAME = 3  # Ann
    LABELLED = 4  # Player: Ann


class Said(NamedTuple):
    """What a text states outright, and the rest of it, which may be a name."""

    details: dict[str, str]
    name: str = ""
    likeness: Likeness = Likeness.NONE

    @property
    def is_name(self) -> bool:
        return self.likeness >= Likeness.WORD


def undecorated(text: str) -> str:
    """The text less bullets, heading marks and the brackets of "[Ann]"."""
    return _DECORATION.sub(r"\1", text).rstrip()


@lru_cache(maxsize=4096)
def date_in(text: str) -> str:
    """The part of the text that is a date, or ""."""
    start = 0
    while match := _DATE.search(text[:_LONGEST_CAPTION], start):
        month = match["month_after"] or match["month_before"]
        if not month or "".join(words_of(month)) in MONTHS:
            return match[0]
        start = match.start() + 1
    return ""


def day_of(date: str) -> str:
    """The date less its time."""
    return re.sub(r",?[ T]\d\d?:.*", "", date) if ":" in date else date


def said_by(vocabulary: Vocabulary, text: str) -> Said:
    """What text such as "Game 2", "Name: Ann" or "Ann, 3 May" says."""
    kind, stem = vocabulary[text].kind, text.rstrip("0123456789")
    if vocabulary.is_own(text) and kind in DETAILS:
        return Said({}, text, Likeness.LABELLED) if kind == "player" else Said({kind: text})
    if squeezed(text) in WORDS["day"] and not is_first_name(text):
        return Said({"occasion": text})
    is_one_word = stem.isalpha() and stem[1:].islower() and vocabulary[stem].kind not in _COUNTED
    if is_one_word or text.startswith("'") or len(text) > _LONGEST_CAPTION:
        return Said({}, text, _likeness(text, vocabulary))
    # On a printed card, the name is written on a line: "Name ____Ann".
    details, rest = _details_in(_BLANK_LINE.sub(": ", undecorated(text)), vocabulary)
    if name := details.pop("player", ""):
        return Said(details, name, Likeness.LABELLED)
    name = rest and _name_in(_MARKS.sub("", rest), vocabulary)
    return Said(details, name, _likeness(name, vocabulary))


def _details_in(text: str, vocabulary: Vocabulary) -> tuple[dict[str, str], str]:
    label, _, value = map(str.strip, text.partition(":"))
    details, rest = _numbers_in(text, vocabulary)
    kind, says_more = vocabulary[label].kind, details or ":" in value
    if value and (kind == "rules" or (kind == "player" and not says_more)):
        return {kind: value}, ""
    pieces = []
    for piece in filter(None, (piece.strip(" :-–—") for piece in _BETWEEN.split(rest))):
        label, _, value = map(str.strip, piece.partition(":"))
        kind = vocabulary[label].kind
        if value and (kind in DETAILS or kind == "seat"):
            details["player" if kind == "seat" else kind] = value
        elif kind != "date":
            pieces.append(piece)
    return details, " ".join(pieces) if details else text


def _numbers_in(text: str, vocabulary: Vocabulary) -> tuple[dict[str, str], str]:
    """The date and the numbers of a game or a week, and the text without them."""
    details = {}
    if date := date_in(text):
        details["date"], text = date, text.replace(date, ",")
    for match in _NUMBERED.finditer(text):
        word, number = match["word"] or match["noun"], match["number"] or match["ordinal"]
        is_short = word == "#" or (word in ("g", "G") and not match.start())
        kind = "game" if is_short else vocabulary[word].kind
        if kind in _COUNTED:
            details |= {kind: number} if kind in ("game", "round") else {"occasion": match[0]}
            text = text.replace(match[0], ",")
    return details, text


def _name_in(text: str, vocabulary: Vocabulary) -> str:
    """The name in "Yahtzee - Ann", "Ann's score" or "Score Ann"."""
    pieces = [piece for piece in re.split(" [-–—] |: ", text) if _likeness(piece, vocabulary)]
    text = pieces[0] if len(pieces) == 1 else text
    if vocabulary[text].kind == "unknown":
        for pattern, name, word in ((_LAST_WORD, 1, 2), (_FIRST_WORD, 2, 1)):
            match = pattern.fullmatch(text)
            if match and vocabulary[match[word]].kind in ("score", "total"):
                return match[name].strip(" -:()[]")
    return text


def _likeness(text: str, vocabulary: Vocabulary) -> Likeness:
    kind, words = vocabulary[text].kind, words_of(text[:_LONGEST_CAPTION])
    is_short = len(text) <= _LONGEST_INITIALS and text.isalnum()
    if not is_short and not is_first_name(text):
        is_a_title = all(word in _OF_TITLES or word.isdigit() for word in words)
        if is_a_title or len(text) > _LONGEST_NAME or text.startswith(("(", "+", "-")):
            return Likeness.NONE
        if kind not in ("unknown", "seat", "box") or _is_a_remark(text, words):
            return Likeness.REMARK
    return Likeness.WORD if text.islower() or kind == "seat" else Likeness.NAME


def _is_a_remark(text: str, words: list[str]) -> bool:
    of_titles = [word for word in words if word in _OF_TITLES and not is_first_name(word)]
    has_title_word = any(len(word) >= _SHORTEST_TITLE_WORD for word in of_titles)
    ends_in_lower_case = " " in text and text.split()[-1].islower() and not text.islower()
    is_a_sentence = text.endswith(("!", "?")) or len(words) > _MOST_WORDS_IN_A_NAME
    return has_title_word or is_a_sentence or ends_in_lower_case


def is_unsure(text: str, vocabulary: Vocabulary) -> bool:
    """Whether some word of it is such as Average, Record or Par, which may head no player."""
    if text.isalnum() and text[1:].islower():
        return squeezed(text) in WORDS["unsure"] and vocabulary[text].kind != "total"
    words = [word for word in words_in_prose(text) if word not in WORDS["name"]]
    phrases = [*words, *map("".join, pairwise(words))]
    return any(x in WORDS["unsure"] or vocabulary[x].kind == "summary" for x in phrases)


def tells_of_a_bonus(text: str) -> bool:
    """Whether it is a remark such as "got another Yahtzee" or "+100"."""
    words = set(words_in_prose(text))
    names_a_yahtzee = not words.isdisjoint(("yahtzee", "yahtzees", "kniffel", "yams"))
    has_more = not words.isdisjoint(WORDS["more"]) or _MORE_YAHTZEES.search(text)
    return bool(names_a_yahtzee and has_more) or "100" in words


def words_in_prose(text: str) -> list[str]:
    """The first words of any text, where "highScore" is two."""
    return words_of(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:_LONGEST_CAPTION]))
