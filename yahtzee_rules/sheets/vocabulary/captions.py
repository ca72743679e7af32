"""What a line of prose above a card says: a game, a date, a name, or nothing."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from . import DETAILS, MONTHS, WORDS, Kind, Vocabulary, is_first_name, words_in_prose, words_of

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
_DECORATION = re.compile(r"^(?:[-*•>] +|#+ +|[-=*_~]{2,} *|\[(?=.*\]$))|(?: ?[-=*_~]{2,}+|:)$")
_BETWEEN = re.compile(r" [-–—|/] |[,;()]|\s{2,}|(?<=\d):")
_LABELLED = re.compile(r"(.*?)(?:: *(.+)|(?: n[°º])?[ _#.-]*(\d+))")
_ORDINAL_FIRST = re.compile(r"(\d\d?)(?:\.|st|nd|rd|th|e|er|re|ère|ª) ?([^\W\d]+)")
# "Game 2" is a detail, but "Player 2" is a name.
_NUMBERED = DETAILS - {Kind.PLAYER, Kind.RULES}
_OWNER = re.compile(r"(?i)['’]s (?:yahtzee )?(?:score ?)?(?:card|sheet|scores?|games?|turn)$")
_MAY_BE_NAMES = (Kind.UNKNOWN, Kind.SUMMARY, Kind.BOX)
_NEVER_NAMES = (Kind.UPPER, Kind.LOWER, Kind.BOX_COLUMN, Kind.HINT, Kind.IGNORED)


class Likeness(IntEnum):
    """How much a caption looks like a name."""

    NONE = 0  # Upper section
    REMARK = 1  # Well played!
    WORD = 2  # ann
    NAME = 3  # Ann


class Said(NamedTuple):
    """What a text states outright, and the rest of it."""

    details: dict[Kind, str]
    rest: str


def undecorated(text: str) -> str:
    """The text less bullets, heading marks and the brackets of "[Ann]"."""
    plain = _DECORATION.sub("", text).rstrip()
    return plain.removesuffix("]") if text.startswith("[") and plain != text else plain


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


def details_in(text: str, vocabulary: Vocabulary) -> Said:
    """The details in text such as "Game 2", "Name: Ann" or "Ann, 3 May"."""
    stem = text.rstrip("0123456789")
    is_one_word = stem.isalpha() and len(stem) > 1 and vocabulary[stem].kind not in _NUMBERED
    if is_one_word or len(text) > _LONGEST_CAPTION:
        return Said({}, text)
    if stem[:-1].isalpha() and (found := _detail(text, vocabulary)):
        return Said(dict([found]), "")
    # On a printed card, the name is written on a line: "Name ____Ann".
    text = re.sub(r":? *_{2,}(?=[^_])", ": ", undecorated(text), count=1)
    label, _, value = text.partition(":")
    if value.strip() and vocabulary[label].kind is Kind.RULES:
        return Said({Kind.RULES: value.strip()}, "")
    details, rest = _details_piece_by_piece(text, vocabulary)
    return Said(details, _OWNER.sub("", rest if details else text))


def _details_piece_by_piece(text: str, vocabulary: Vocabulary) -> Said:
    details, rest = {}, []
    if date := date_in(text):
        details[Kind.DATE] = date
        text = text.replace(date, ",")
    for piece in filter(None, (piece.strip(" :-–—") for piece in _BETWEEN.split(text))):
        labels_the_date = date and vocabulary[piece].kind is Kind.DATE
        if found := _detail(piece, vocabulary):
            details.setdefault(*found)
        elif not labels_the_date:
            rest.append(piece)
    return Said(details, " ".join(rest))


def _detail(text: str, vocabulary: Vocabulary) -> tuple[Kind, str] | None:
    """The detail that the whole text is, as "Date: today", "Week 3" and "G2" are."""
    if ordinal := _ORDINAL_FIRST.fullmatch(text):
        text = f"{ordinal[2]} {ordinal[1]}"
    if not (match := _LABELLED.fullmatch(text)):
        return None
    label, value, number = match.groups()
    is_short_for_game = number and text.removesuffix(number) in ("g", "G", "#")
    kind = Kind.GAME if is_short_for_game else vocabulary[label].kind
    if kind is Kind.OCCASION or (number and kind is Kind.DATE):
        return Kind.OCCASION, f"{label} {value or number}"
    return (kind, value or number) if kind in (_NUMBERED if number else DETAILS) else None


def name_in(text: str, vocabulary: Vocabulary) -> str:
    """The name in a caption such as "1. Ann (250)", "Yahtzee - Ann" or "Scores for Ann"."""
    text = details_in(text, vocabulary).rest
    text = re.sub(r"^\d+[.)] | +\(.*\d.*\)$| +\d\d?:\d\d.*", "", text[:_LONGEST_CAPTION])
    if match := re.fullmatch(r"(.* (?:for|of|von|de)|.*:) (.+)", text):
        text = text if likeness(match[1], vocabulary) else match[2]
    pieces = re.split(" [-–—] ", text)
    return " - ".join(p for p in pieces if len(pieces) == 1 or likeness(p, vocabulary))


def is_name(text: str, vocabulary: Vocabulary) -> bool:
    return likeness(text, vocabulary) >= Likeness.WORD


def likeness(text: str, vocabulary: Vocabulary) -> Likeness:
    kind = vocabulary[text].kind
    if len(text) <= _LONGEST_INITIALS and text.isalnum():
        return Likeness.WORD if text.islower() else Likeness.NAME
    if len(text) > _LONGEST_NAME or kind is Kind.IGNORED or text.startswith(("(", "+")):
        return Likeness.NONE
    if text.istitle() and is_first_name(text):
        return Likeness.NAME
    if kind in _NEVER_NAMES or _is_all_title_words(text):
        return Likeness.NONE
    if kind not in _MAY_BE_NAMES or _is_a_sentence(text) or has_title_word(text):
        return Likeness.REMARK
    return Likeness.WORD if text.islower() else Likeness.NAME


def _is_all_title_words(text: str) -> bool:
    return all(word in WORDS["title"] or word.isdigit() for word in words_of(text))


def has_title_word(text: str) -> bool:
    words = (word for word in words_of(text) if len(word) >= _SHORTEST_TITLE_WORD)
    return any(word in WORDS["title"] and word not in WORDS["name"] for word in words)


def _is_a_sentence(text: str) -> bool:
    words = words_of(text)
    ends_in_lower_case = " " in text and len(words) > 1 and text.split()[-1].islower()
    return text.endswith(("!", "?")) or len(words) > _MOST_WORDS_IN_A_NAME or ends_in_lower_case


def mentions_a_summary(text: str, vocabulary: Vocabulary) -> bool:
    """Whether some words of the text are such as Average, Record or Standings."""
    words = [word for word in words_in_prose(text) if word not in WORDS["name"]]
    has_summary_label = Kind.SUMMARY in vocabulary.kinds_in(" ".join(words))
    return has_summary_label or not WORDS["overview"].isdisjoint(words)


def tells_when(text: str, vocabulary: Vocabulary) -> bool:
    """Whether the text is a date, or numbers a game as "Week 3" does."""
    if not text or text.isalpha() or text.isdigit():
        return False
    return bool(date_in(text) or details_in(text, vocabulary).details.keys() - {Kind.PLAYER})
