"""Typed lines of a log, such as "3 May - Mum 279, Dad 216" and "Mum: 279, 301".

What stands before the first name becomes a row of its own, and so does any remark.
"""

import re
from typing import NamedTuple

from ..cells import is_absent, totals_in
from ..places import Row
from ..vocabulary import PARTS, WORDS, Kind, Vocabulary, is_first_name, words_of
from ..vocabulary.captions import date_in, details_in, is_name, undecorated
from .typed import LONGEST_LINE, MESSAGE

_BRACKETS = re.compile(r"(?<=\d) ?\(\d+\)|\((?!\d+\))[^()]*\)|\[[^\[\]]*\]")
_PUNCTUATION = re.compile(r"[,;:=|/&!?()\"\t·•→>]|[-–—]\s|\s[-–—]|[–—]|\.\.+|\.(?=\s|$)|\s\s")
_NUMBERED_GAME = re.compile(
    r"(?:\b[^\W\d]++\.? ?(?:#|n[ro°º]?\.? ?)?|#)\d++(?![-./]\d)", re.IGNORECASE
)
_LIST_NUMBER = re.compile(r"\d+(?:[.)]|st|nd|rd|th):? ")
_AROUND_A_LABEL = " \t,:;=|-–—"
_MOST_WORDS_IN_A_NAME = 3


class _Pieces(NamedTuple):
    """A line cut at its totals: the phrases before each of them, and those after the last."""

    totals: list[str]
    before: list[list[str]]
    after: list[str]
    # Words follow the last total with no punctuation between, as a name would.
    runs_on: bool


def rows_of_a_game(line: str, vocabulary: Vocabulary) -> list[Row]:
    """Among cards, only a line with a day or a game and several players' totals is a log's."""
    if len(totals_in(line)) < 2:
        return []
    rows = rows_of_totals(line, [], vocabulary)
    names = [row[0] for row in rows if len(row) == 2]
    is_game = len(names) > 1 and len(rows[1]) == 1 and details_in(rows[1][0], vocabulary).details
    return rows if is_game and all(is_name(name, vocabulary) for name in names) else []


def rows_of_totals(line: str, items: list[Row], vocabulary: Vocabulary) -> list[Row]:
    """The rows of a line that has totals. `items` is the same line, read as part of a card."""
    if len(line) > LONGEST_LINE or _is_part_of_a_card(items, vocabulary):
        return []
    sender = ""
    if message := MESSAGE.fullmatch(line):
        date, sender, text = message.groups()
        line = f"{date} {text}"
    when, text = _when_and_rest(undecorated(line.replace("**", "")), vocabulary)
    remarks = _BRACKETS.findall(text)
    text = _BRACKETS.sub(",", text)
    pieces = _pieces(text)
    if not pieces.totals:
        return []
    pairs, unused = _paired(pieces, sender, vocabulary)
    if not pairs:
        # The totals belong to names on another line, or are several games of one player.
        label = f"{when} {text[: totals_in(text)[0].start()].strip(_AROUND_A_LABEL)}".strip()
        rest = [phrase for phrases in pieces.before[1:] for phrase in phrases]
        return [(label, *pieces.totals), *_remark([*rest, *pieces.after, *remarks])]
    caption = ", ".join(filter(None, [when, *(p for p in unused if p in _leading(pieces))]))
    rest = [phrase for phrase in unused if phrase not in _leading(pieces)]
    rows = [*([(caption,)] if caption else []), *pairs, *_remark([*rest, *remarks])]
    return [(), *rows, ()] if len(pairs) > 1 else rows


def _leading(pieces: _Pieces) -> str:
    """All that stands before the first total."""
    return " ".join(pieces.before[0])


def _is_part_of_a_card(items: list[Row], vocabulary: Vocabulary) -> bool:
    """Whether the line is "Total: 250" or "Yahtzee 150", and not "Chance 250, Jim 201"."""
    labels = [item[0] for item in items if len(item) == 2 and len(totals_in(item[1])) < 2]
    parts = [x for x in labels if vocabulary[x].kind in PARTS and not is_first_name(x)]
    return bool(parts) and len(parts) == len(items)


def _remark(phrases: list[str]) -> list[Row]:
    """A remark is put in brackets, so that it is not taken for a caption of what follows."""
    text = " ".join(phrase.strip("()[] ") for phrase in phrases)
    return [(f"({text})",)] if text else []


def _when_and_rest(text: str, vocabulary: Vocabulary) -> tuple[str, str]:
    """The date, the game and the number in a list that the line gives, and the rest of it."""
    found = []
    # The game goes first, or "Game 2 Jan 234" would hold a date.
    for match in _NUMBERED_GAME.finditer(text):
        if _numbers_a_game(match[0], vocabulary):
            found.append(match[0])
            text = text.replace(match[0], ",", 1)
    if date := date_in(text):
        found.append(date)
        text = text.replace(date, ",", 1)
    if number := _LIST_NUMBER.match(text):
        found.append(number[0].strip())
        text = text[number.end() :]
    return ", ".join(found), text


def _numbers_a_game(text: str, vocabulary: Vocabulary) -> bool:
    """Whether it is "Game 2" or "Ronda 2", and not "Ronda 234"."""
    is_a_name = is_first_name(words_of(text)[0]) and bool(totals_in(text))
    details = details_in(text, vocabulary).details
    return bool(details) and Kind.DATE not in details and not is_a_name


def _pieces(text: str) -> _Pieces:
    totals, before, start = [], [], 0
    for match in totals_in(text):
        totals.append(match[0].strip())
        before.append(_phrases(text[start : match.start()]))
        start = match.end()
    return _Pieces(totals, before, _phrases(text[start:]), text[start:].lstrip()[:1].isalpha())


def _phrases(text: str) -> list[str]:
    """The text cut at punctuation, and at words such as "beat" that stand between names."""
    phrases: list[str] = []
    for piece in _PUNCTUATION.split(text):
        words = ["\n" if word.strip("-") in WORDS["between"] else word for word in piece.split()]
        phrases += (phrase.strip(" -*_.") for phrase in " ".join(words).split("\n"))
    return list(filter(None, phrases))


def _paired(pieces: _Pieces, sender: str, vocabulary: Vocabulary) -> tuple[list[Row], list[str]]:
    """Each name with its total, and the phrases that are no names."""
    if all(pieces.before):
        return _each_after_its_name(pieces, sender)
    if sender and len(pieces.totals) == 1:
        return [(sender, pieces.totals[0])], pieces.after
    return _in_the_same_order(pieces, vocabulary)


def _each_after_its_name(pieces: _Pieces, sender: str) -> tuple[list[Row], list[str]]:
    pairs: list[Row] = []
    unused: list[str] = []
    for (*others, last), total in zip(pieces.before, pieces.totals, strict=True):
        remark, name = _remark_and_name(last)
        pairs.append((sender if sender and name.lower() in WORDS["self"] else name, total))
        unused += filter(None, [*others, remark])
    return pairs, unused + pieces.after


def _in_the_same_order(pieces: _Pieces, vocabulary: Vocabulary) -> tuple[list[Row], list[str]]:
    """The names and totals of "Jim beat Sue 234-186", or of "Jim 234 - 186 Sue"."""
    leading = [phrase for phrases in pieces.before for phrase in phrases]
    names = [phrase for phrase in leading if _could_name(phrase, vocabulary)]
    if len(names) < len(pieces.totals) and pieces.runs_on:
        names += [p for p in pieces.after[:1] if _could_name(p, vocabulary) and not p.islower()]
    if len(names) != len(pieces.totals):
        return [], []
    unused = [phrase for phrase in leading + pieces.after if phrase not in names]
    return list(zip(names, pieces.totals, strict=True)), unused


def _could_name(phrase: str, vocabulary: Vocabulary) -> bool:
    is_label = vocabulary[phrase].kind is not Kind.UNKNOWN and not is_first_name(phrase)
    return is_name(phrase, vocabulary) and not is_label and not is_absent(phrase)


def _remark_and_name(phrase: str) -> tuple[str, str]:
    """The name that ends "at the cabin Uncle Bob" is its last words that have capitals."""
    words = phrase.split()
    has_capitals = any(word[0].isupper() for word in words[-_MOST_WORDS_IN_A_NAME:])
    while len(words) > 1 and not (words[-1][0].isupper() if has_capitals else words_of(words[-1])):
        words.pop()
    start = len(words) - 1
    while start > max(len(words) - _MOST_WORDS_IN_A_NAME, 0) and _continues_a_name(words, start):
        start -= 1
    name = " ".join(words[start:])
    return phrase.replace(name, "", 1).strip(), name


def _continues_a_name(words: list[str], start: int) -> bool:
    word = words[start - 1]
    is_title = word.lower() in WORDS["title"] and not is_first_name(word)
    has_same_case = word[0].isupper() or words[start][0].islower()
    return word[0].isalpha() and has_same_case and not is_title
