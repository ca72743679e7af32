"""What a line of prose above a card says: a game, a date, a name, or nothing."""

import re
from enum import IntEnum
from functools import lru_cache

from . import DETAILS, MONTHS, WORDS, Kind, Vocabulary, words_of

_MONTH = r"[^\W\d_]{3,10}"
_DATE = re.compile(
    r"(?<![\d.])(?:\d{1,4}([-./])\d{1,2}\1\d{1,4}(?:[ T]\d\d?:[\d:.]+Z?)?"
    rf"|\d\d?(?:st|nd|rd|th|er|\.)?[ -]?(?:of |de )?({_MONTH})\.?(?:,?[ -](?:de )?(?:\d\d){{1,2}})?"
    rf"|\b({_MONTH})\.? \d\d?(?:st|nd|rd|th)?(?:,? \d{{4}})?)(?![\d:])"
)
_DECORATION = re.compile(r"^(?:[-*•>] +|#+ +|[-=*_~]{2,} *|\[(?=.*\]$))|(?: *[-=*_~]{2,}|:)$")
_BETWEEN = re.compile(r" [-–—|/] |[,;()]|\s{2,}|(?<=\d):")
_LABELLED = re.compile(r"(.*?)(?:: *(.+)|[ _#.-]*(\d+))")
# "Game 2" is a detail, but "Player 2" is a name.
_NUMBERED = DETAILS - {Kind.PLAYER, Kind.RULES}
_OWNER = re.compile(r"(?i)['’]s (?:yahtzee )?(?:score ?)?(?:card|sheet|scores?|games?|turn)$")


class Likeness(IntEnum):
    """How much a caption looks like a name."""

    NONE, REMARK, WORD, NAME = range(4)


def undecorated(text: str) -> str:
    """The text less bullets, heading marks and the brackets of "[Ann]"."""
    plain = _DECORATION.sub("", text)
    return plain.removesuffix("]") if text.startswith("[") and plain != text else plain


@lru_cache(maxsize=4096)
def date_in(text: str) -> str:
    """The part of the text that is a date, or ""."""
    start = 0
    while match := _DATE.search(text[:200], start):
        if match[1] or words_of(match[2] or match[3])[0] in MONTHS:
            return match[0]
        start = match.start() + 1
    return ""


def day_of(date: str) -> str:
    """The date less its time."""
    return re.sub(r",?[ T]\d\d?:.*", "", date) if ":" in date else date


def details_in(text: str, vocabulary: Vocabulary) -> tuple[dict[Kind, str], str]:
    """The details in text such as "Game 2", "Name: Ann" or "Ann, 3 May", and the rest of it."""
    stem = text.rstrip("0123456789")
    is_word = stem.isalpha() and len(stem) > 1 and vocabulary[stem].kind not in _NUMBERED
    if is_word or len(text) > 200:
        return {}, text
    if stem[:-1].isalpha() and (found := _detail(text, vocabulary)):
        return dict([found]), ""
    text, details, rest = re.sub(r":? *_{2,}(?=[^_])", ": ", undecorated(text), count=1), {}, []
    label, _, value = text.partition(":")
    if value.strip() and vocabulary[label].kind is Kind.RULES:
        return {Kind.RULES: value.strip()}, ""
    if date := date_in(text):
        details[Kind.DATE] = date
    for piece in filter(None, map(str.strip, _BETWEEN.split(text.replace(date or "\0", ",")))):
        if found := _detail(piece, vocabulary):
            details.setdefault(*found)
        elif not (date and vocabulary[piece].kind is Kind.DATE):
            rest.append(piece)
    text = " ".join(rest) if details else text
    return details, text and _OWNER.sub("", text)


def _detail(text: str, vocabulary: Vocabulary) -> tuple[Kind, str] | None:
    if not (match := _LABELLED.fullmatch(text)):
        return None
    label, value, number = match.groups()
    kind = (
        Kind.GAME if number and text[: -len(number)] in ("g", "G", "#") else vocabulary[label].kind
    )
    if kind is Kind.OCCASION or (number and kind is Kind.DATE):
        return Kind.OCCASION, f"{label} {value or number}"
    return (kind, value or number) if kind in (_NUMBERED if number else DETAILS) else None


def name_in(text: str, vocabulary: Vocabulary) -> str:
    """The name in a caption such as "1. Ann (250)", "Yahtzee - Ann" or "Scores for Ann"."""
    text = re.sub(r"^\d+[.)] | +\(.*\d.*\)$| +\d\d?:\d\d.*", "", details_in(text, vocabulary)[1])
    if match := re.fullmatch(r"(.* (?:for|of|von|de)|.*:) (.+)", text):
        text = text if likeness(match[1], vocabulary) else match[2]
    pieces = re.split(" [-–—] ", text)
    return " - ".join(p for p in pieces if len(pieces) == 1 or likeness(p, vocabulary))


def likeness(text: str, vocabulary: Vocabulary) -> Likeness:
    words = words_of(text[:100])
    titles = sum(word in WORDS["title"] or word.isdigit() for word in words)
    kind = vocabulary[text].kind
    if len(text) <= 2 and text.isalnum():
        return Likeness.NAME if text == text.title() or text.isupper() else Likeness.WORD
    if titles == len(words) or len(text) > 40 or kind in _NEVER_NAMES or text[0] in "(+":
        return Likeness.NONE
    is_prose = (
        text[-1] in "!?"
        or len(words) > 4
        or (len(words) > 1 and text.split()[-1].islower() and " " in text)
    )
    if is_prose or any(len(word) > 3 and word in WORDS["title"] for word in words):
        return Likeness.REMARK
    if kind not in (Kind.UNKNOWN, Kind.SUMMARY, Kind.BOX):
        return Likeness.REMARK
    return Likeness.WORD if text.islower() else Likeness.NAME


_NEVER_NAMES = (Kind.UPPER, Kind.LOWER, Kind.BOX_COLUMN, Kind.HINT, Kind.IGNORED)
