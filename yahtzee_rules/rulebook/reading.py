"""Reading a player's words as ideas, by the tables in `words.toml`."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from importlib.resources import files

from ..dice import FIVE_ALIKE, Dice

_TABLES = tomllib.loads((files(__package__) / "words.toml").read_text("utf-8"))
# Up to four words may stand where a phrase has "...".
_GAP = r"(?:\w+ ){0,4}?"
_FIVE_FACES = re.compile(
    r"""
    \b(?<!\b\d\ )              # No sixth die comes before.
    [1-6](?:\ ?[1-6]){4}\b     # These are the faces, as in 12346 or 1 2 3 4 6.
    (?!\ of\ a)                # The last is not the start of "3 of a kind".
    (?!\ \d\b(?!\ of\ a))      # No sixth die comes after, though "3 of a kind" may.
    """,
    re.VERBOSE,
)
_APOSTROPHES_AND_ACCENTS = re.compile("['’\u0300-\u036f]")


def _pattern(phrases: list[str]) -> re.Pattern[str]:
    """A pattern for any of the phrases, in text that has one space after each word."""
    return re.compile(r"\b(?:" + "|".join(map(_phrase_pattern, phrases)) + ")")


def _phrase_pattern(phrase: str) -> str:
    pattern = ""
    for word in phrase.split():
        choices = word.removesuffix("?").replace("/", "|").replace("*", r"\w*")
        if word == "...":
            pattern += _GAP
        elif word.endswith("?"):
            pattern += f"(?:(?:{choices}) )?"
        else:
            pattern += f"(?:{choices}) "
    return pattern


_SAME_AS = {word: _pattern(phrases) for word, phrases in _TABLES["same_as"].items()}
_IDEAS = {idea: _pattern(phrases) for idea, phrases in _TABLES["ideas"].items()}
_FILLER = frozenset(_TABLES["filler"].split())
IDEAS = frozenset([*_IDEAS, "dice_given"])


@dataclass(frozen=True, kw_only=True)
class Reading:
    """What was understood of a player's words."""

    word_count: int
    ideas: frozenset[str]
    # The words that are neither filler, nor a number, nor part of an idea.
    strange_words: frozenset[str]
    # The one roll that is spelled out, unless it is five alike.
    dice: Dice | None


def plain_words(text: str) -> list[str]:
    """The words in lower case, without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return re.findall(r"[a-z0-9]+", _APOSTROPHES_AND_ACCENTS.sub("", letters))


def telling_words(text: str) -> set[str]:
    return set(plain_words(text)) - _FILLER


def read(words: str) -> Reading:
    text = "".join(f"{word} " for word in plain_words(words))
    rolls = {Dice(faces.replace(" ", "")) for faces in _FIVE_FACES.findall(text)}
    text = _FIVE_FACES.sub(_word_for_roll, text)
    for word, pattern in _SAME_AS.items():
        text = pattern.sub(f"{word} ", text)
    ideas, understood = set(), set(_FILLER)
    for idea, pattern in _IDEAS.items():
        for phrase in pattern.findall(text):
            ideas.add(idea)
            understood.update(phrase.split())
    ordinary = [dice for dice in rolls if dice not in FIVE_ALIKE]
    dice = ordinary[0] if len(ordinary) == 1 else None
    if dice:
        ideas.add("dice_given")
    strange_words = frozenset(word for word in text.split() if not word.isdigit()) - understood
    return Reading(
        word_count=len(text.split()), ideas=frozenset(ideas), strange_words=strange_words, dice=dice
    )


def _word_for_roll(match: re.Match[str]) -> str:
    """Five alike is asked about as a Yahtzee. Any other roll becomes a filler word."""
    is_five_alike = Dice(match[0].replace(" ", "")) in FIVE_ALIKE
    return "yahtzee" if is_five_alike else "these"
