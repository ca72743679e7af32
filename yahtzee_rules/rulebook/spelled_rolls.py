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
_IN_DIGITS = re.compile(
    r"""
    \b(?<!\b\d\ )              # No sixth die comes before.
    [1-6](?:\ ?[1-6]){4}\      # These are the faces, as in 12346 or 1 2 3 4 6.
    (?!of\ a)                  # The last is not the start of "3 of a kind".
    (?!\d\ (?!of\ a))          # No sixth die comes after, though "3 of a kind" may.
    """,
    re.VERBOSE,
)
_IN_WORDS = re.compile(rf"\b(?:(?:{'|'.join(_DIGITS)}) (?!of a))+")
# A group is a count and a face, as in "3 4s", "a pair of 4s" or "a 4".
_GROUP = r"(?:[2-5] [1-6]s|(?:a )?pair of [1-6]s|(?:a|1) [1-6]) (?!of a)"
_IN_GROUPS = re.compile(rf"\b{_GROUP}(?:(?:and |plus |with )?{_GROUP})*")
_COUNTS = {"a": 1, "pair": 2}


def take_out_rolls(text: str) -> tuple[str, set[Dice]]:
    """The text with one word for each roll and digits for other numbers, and those rolls.

    >>> take_out_rolls("is four fives and a 2 a four of a kind ")
    ('is someroll a 4 of a kind ', {Dice('25555')})
    """
    rolls = set()

    def replaced(match: re.Match[str], faces: str) -> str:
        if len(faces) != _DICE_IN_A_ROLL:
            return match[0]
        dice = Dice(faces)
        rolls.add(dice)
        return "yahtzee " if dice in FIVE_ALIKE else "someroll "

    # Digits and words are read apart, or "1 2 3 4, one more" would be a roll.
    text = _IN_DIGITS.sub(lambda match: replaced(match, _listed_faces(match[0])), text)
    text = _IN_WORDS.sub(lambda match: replaced(match, _listed_faces(match[0])), text)
    text = _with_digits(text)
    text = _IN_GROUPS.sub(lambda match: replaced(match, _counted_faces(match[0])), text)
    return text, rolls


def _with_digits(text: str) -> str:
    spellings = _DIGITS | _PLURALS
    return "".join(f"{spellings.get(word, word)} " for word in text.split())


def _listed_faces(text: str) -> str:
    return _with_digits(text).replace(" ", "")


def _counted_faces(text: str) -> str:
    faces = ""
    for group in re.findall(_GROUP, text):
        count, *_, face = group.replace("a pair", "pair").split()
        faces += face.removesuffix("s") * (_COUNTS.get(count) or int(count))
    return faces
