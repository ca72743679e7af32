"""Reading a player's words as clues to the question that they ask."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise

from ..category import BOXES, LOWER_BOXES, Category
from ..dice import FIVE_ALIKE, Dice
from ..scoring import score
from .phrases import ideas_in, in_common_words
from .spelled_rolls import take_out_rolls

_APOSTROPHES_AND_ACCENTS = re.compile("['’\u0300-\u036f]")
_PICTURED_FACES = str.maketrans({pips: f" {face} " for face, pips in enumerate("⚀⚁⚂⚃⚄⚅", 1)})
_END_OF_CLAUSE = re.compile(r"[.:;?!]\s|[()\[\]]")
_ENDING = re.compile(r"(?:ing|ed|es|s|e)$")
_LONGEST_WORD_KEPT_WHOLE = 4
_STRAIGHTS = [Category.SMALL_STRAIGHT, Category.LARGE_STRAIGHT]


@dataclass(frozen=True, kw_only=True)
class Reading:
    """What was made of a player's words."""

    # A clue is a word without its ending, or two neighbours, with ^ for the start and $ for the
    # end. In brackets, it is an idea of `words.toml`, or a box that a spelled-out roll fits.
    clues: frozenset[str]
    # The one roll that is spelled out, unless it is five alike.
    dice: Dice | None
    # The boxes that the words name.
    boxes: tuple[Category, ...]


def plain_words(text: str) -> list[str]:
    """The words in lower case, without accents or punctuation."""
    # Normalising the whole text at once takes quadratic time on a long run of accents.
    letters = "".join(unicodedata.normalize("NFKD", char) for char in text)
    letters = letters.casefold().translate(_PICTURED_FACES)
    return re.findall(r"[a-z0-9]+", _APOSTROPHES_AND_ACCENTS.sub("", letters))


def read(words: str) -> Reading:
    """
    >>> sorted(read("Tied scores?").clues)
    ['(points)', '(tie)', '^ tied', 'scor', 'scor $', 'tied', 'tied scor']
    """
    text, rolls = _without_rolls(words)
    text = in_common_words(text)
    ideas = ideas_in(text)
    ordinary_rolls = [dice for dice in rolls if dice not in FIVE_ALIKE]
    dice = ordinary_rolls[0] if len(ordinary_rolls) == 1 else None

    stems = [_stem(word) for word in text.split()]
    clues = set(stems)
    clues.update(f"{first} {second}" for first, second in pairwise(["^", *stems, "$"]))
    clues.update(f"({idea})" for idea in ideas)
    for roll in rolls:
        clues.update(f"(roll_fits_{box})" for box in LOWER_BOXES if score(roll, box))
    return Reading(clues=frozenset(clues), dice=dice, boxes=_boxes_named(ideas))


def _without_rolls(words: str) -> tuple[str, set[Dice]]:
    """Each clause is searched alone, so that "roll 1: 2 3 4 5" is not taken for five dice."""
    texts, rolls = [], set()
    for clause in _END_OF_CLAUSE.split(words):
        text, found = take_out_rolls("".join(f"{word} " for word in plain_words(clause)))
        texts.append(text)
        rolls |= found
    return "".join(texts), rolls


def _stem(word: str) -> str:
    if len(word) <= _LONGEST_WORD_KEPT_WHOLE:
        return word
    return _ENDING.sub("", word)


def _boxes_named(ideas: set[str]) -> tuple[Category, ...]:
    """Each box has an idea of its own name. A straight of no size may be either."""
    boxes = [box for box in BOXES if box in ideas]
    if "straight" in ideas and ideas.isdisjoint(_STRAIGHTS):
        boxes += _STRAIGHTS
    return tuple(boxes)
