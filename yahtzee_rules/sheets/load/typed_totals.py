"""A typed line of totals, such as "3 May: Mum 239, Dad 201" or "Helen beat George 249 to 214"."""

import re
from itertools import groupby

from ..book import Row
from ..cells import OTHER_UNIT, is_total
from ..vocabulary import DETAILS, WORDS, Vocabulary, is_first_name, squeezed
from ..vocabulary.captions import date_in, said_by

_NUMBER = re.compile(rf"(?<![\w#$€£+])(?<!\d[.:])(?<!\bby )\d{{1,4}}(?!\w|[.:]\d|{OTHER_UNIT})")
_BETWEEN_PHRASES = re.compile(r"[,;:|/()!\"]|(?<!\b\w)\. | [-–—] |\b\d+(?:st|nd|rd|th|\.|\)) ")
# A total with something added or taken away, as in "220+100" and "220 - 10".
_SUM = re.compile(r"\d{3} ?\(?(?:(?:\+|plus) ?\d|(?:[-&]|minus|and|bonus) ?\d\d?\b)")
_LEADERS = " \t:=(.…-–—"
_ENDS_A_PHRASE = re.compile(r" *(?:[,;|/)]|$| and )")


def rows_of_totals(text: str, vocabulary: Vocabulary) -> list[Row]:
    """A row for each name and its total, below all else that the line says. None if it has none."""
    date = date_in(text)
    rest = text.replace(date, ";", 1) if date else text
    remarks, names, totals, start = [date], list[str](), list[str](), 0
    for number in _NUMBER.finditer(rest):
        *earlier, phrase = _BETWEEN_PHRASES.split(rest[start : number.start()].rstrip(_LEADERS))
        if _is_a_total(phrase.strip(), number, vocabulary):
            remarks += earlier
            names += _names_in(phrase)
            totals.append(number[0])
            start = number.end()
    has_unlike_names = len({name[0].islower() for name in names}) > 1
    if not any(map(is_total, totals)) or has_unlike_names or " lost " in text or _SUM.search(rest):
        return []
    said = filter(squeezed, [*remarks, rest[start:]])
    above: list[Row] = [(remark.strip(_LEADERS + ",;|)"),) for remark in said]
    if totals[1:] and len(names) == len(totals):
        return [(), *above, *zip(names, totals, strict=True), ()]
    # "Mum: 239, 252" are two games of hers, but "Mum won 239 to 201" is one.
    is_one_row = not names or (len(names) == 1 and re.search(r"[ ,;/]+".join(totals), rest))
    return [*above, ("".join(names), *totals)] if is_one_row else []


def _is_a_total(phrase: str, number: re.Match[str], vocabulary: Vocabulary) -> bool:
    """A low number is one only if it stands alone after a name."""
    is_named = _names_in(phrase) == [phrase] and said_by(vocabulary, phrase).is_name
    is_alone = is_named and _ENDS_A_PHRASE.match(number.string, number.end())
    is_a_detail = labels_a_detail(phrase, number[0], vocabulary)
    return not is_a_detail and bool(is_total(number[0]) or is_alone)


def labels_a_detail(label: str, value: str, vocabulary: Vocabulary) -> bool:
    """Before a number, what the user has called a player is that player's name, and no label."""
    kind = vocabulary[label].kind
    is_a_player = kind == "player" and vocabulary.is_own(label) and value.isdecimal()
    return kind in DETAILS and not is_first_name(label) and not is_a_player


def _names_in(phrase: str) -> list[str]:
    """The words of a phrase, less those such as "beat", "had" and "Monday"."""
    runs = groupby(phrase.split(), _is_no_part_of_a_name)
    return [" ".join(words) for is_between, words in runs if not is_between]


def _is_no_part_of_a_name(word: str) -> bool:
    key = squeezed(word)
    is_a_day = key in WORDS["day"] and not is_first_name(word)
    return not key or is_a_day or (key in WORDS["between"] and len(word) + word.islower() > 1)
