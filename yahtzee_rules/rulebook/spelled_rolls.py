"""Finding the rolls that a player spells out, in text that has one space after each word."""

import re

from ..dice import Dice

_DICE_IN_A_ROLL = 5
_DIGITS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
_PLURALS = {
    "ones": "1s",
    "aces": "1s",
    "twos": "2s",
    "threes": "3s",
    "fours": "4s",
    "fives": "5s",
    "sixes": "6s",
}
_COUNTS = {"a": 1, "a pair of": 2, "pair of": 2, "1": 1, "2": 2, "3": 3, "4": 4, "5": 5}

# A number is no face if it counts the next word, as in "3 of a kind" or "1 more roll".
_COUNTED_THINGS = [
    *["of a", "more", "left", "rolls?", "rerolls?", "throws?", "points?", "die", "dice", "times?"],
    *_PLURALS.keys(),
    *_PLURALS.values(),
]
_COUNTS_NOTHING = rf"(?!(?:{'|'.join(_COUNTED_THINGS)}) )"
_AND = "(?:and|plus|with) "


def _list_pattern(faces: str) -> re.Pattern[str]:
    """A pattern for any number of faces in a row, as in "1 2 3 4 and a 6"."""
    face = rf"(?:{faces}) {_COUNTS_NOTHING}"
    return re.compile(rf"\b{face}(?:(?:{_AND}(?:a |another )?)?{face})*")


_JOINED = re.compile(r"\b[1-6]{5} ")
_ALL_OF_A_FACE = re.compile(r"\b(?:yahtzee of|all 5|5 dice of|5 of a kind of) ([1-6])s ")
# Digits and words are listed apart, or "1 2 3 4, one is missing" would be a roll.
_LISTED_IN_DIGITS = _list_pattern("|".join(_DIGITS.values()))
_LISTED_IN_WORDS = _list_pattern("|".join(_DIGITS.keys()))
# A group is a count and a face, as in "3 4s", "a pair of 4s" or "a 4".
_GROUP = rf"(?:(?:[2-5]|a pair of|pair of) [1-6]s |(?:a|1) [1-6] {_COUNTS_NOTHING})"
_GROUPS = re.compile(rf"\b{_GROUP}(?:(?:{_AND})?{_GROUP})*")


def with_rolls_joined(text: str) -> str:
    """The text with each roll as one word of five faces, and with digits for other numbers.

    >>> with_rolls_joined("is four fives and a 2 a four of a kind ")
    'is 55552 a 4 of a kind '
    """
    for pattern in (_LISTED_IN_DIGITS, _LISTED_IN_WORDS):
        text = pattern.sub(lambda match: _joined(match, _listed_faces(match[0])), text)
    text = _ALL_OF_A_FACE.sub(r"5 \1s ", _with_digits(text))
    return _GROUPS.sub(lambda match: _joined(match, _counted_faces(match[0])), text)


def rolls_in(joined_text: str) -> list[Dice]:
    return [Dice(faces) for faces in _JOINED.findall(joined_text)]


def _joined(match: re.Match[str], faces: str) -> str:
    return f"{faces} " if len(faces) == _DICE_IN_A_ROLL else match[0]


def _with_digits(text: str) -> str:
    spellings = _DIGITS | _PLURALS
    return "".join(f"{spellings.get(word, word)} " for word in text.split())


def _listed_faces(text: str) -> str:
    return "".join(word for word in _with_digits(text).split() if word.isdigit())


def _counted_faces(text: str) -> str:
    faces = ""
    for group in re.findall(_GROUP, text):
        count, face = group.rsplit(maxsplit=1)
        faces += face.removesuffix("s") * _COUNTS[count]
    return faces
