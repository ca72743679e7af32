"""Finding the rolls that a player spells out, in text that has one space after each word."""

import re

from ..dice import FIVE_ALIKE, Dice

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
# Digits and words are listed apart, or "1 2 3 4, one is missing" would be a roll.
_LISTED_IN_DIGITS = _list_pattern("|".join(_DIGITS.values()))
_LISTED_IN_WORDS = _list_pattern("|".join(_DIGITS.keys()))
# A group is a count and a face, as in "3 4s", "a pair of 4s" or "a 4".
_GROUP = rf"(?:(?:[2-5]|a pair of|pair of) [1-6]s |(?:a|1) [1-6] {_COUNTS_NOTHING})"
_GROUPS = re.compile(rf"\b{_GROUP}(?:(?:{_AND})?{_GROUP})*")


def take_out_rolls(text: str) -> tuple[str, set[Dice]]:
    """The text with one word for each roll and digits for other numbers, and those rolls.

    >>> take_out_rolls("is four fives and a 2 a four of a kind ")
    ('is someroll a 4 of a kind ', {Dice('25555')})
    """
    rolls = set()

    def record_and_replace(match: re.Match[str], faces: str) -> str:
        if len(faces) != _DICE_IN_A_ROLL:
            return match[0]
        dice = Dice(faces)
        rolls.add(dice)
        return "yahtzee " if dice in FIVE_ALIKE else "someroll "

    for pattern in (_JOINED, _LISTED_IN_DIGITS, _LISTED_IN_WORDS):
        text = pattern.sub(lambda match: record_and_replace(match, _listed_faces(match[0])), text)
    text = _with_digits(text)
    text = _GROUPS.sub(lambda match: record_and_replace(match, _counted_faces(match[0])), text)
    return text, rolls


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
