"""Bringing English into the few words that the search compares, with the help of `words.toml`."""

import re
import tomllib
import unicodedata
from importlib.resources import files

from ..category import Category

_TABLES = tomllib.loads((files(__package__) / "words.toml").read_text("utf-8"))
_APOSTROPHES_AND_ACCENTS = re.compile("['’\u0300-\u036f]")
_PICTURED_FACES = str.maketrans({pips: f" {face} " for face, pips in enumerate("⚀⚁⚂⚃⚄⚅", 1)})
_ENDING = re.compile(r"(?:ing|ed|es|s|e)$")
_LONGEST_WORD_KEPT_WHOLE = 4


def _pattern(phrases: list[str]) -> re.Pattern[str]:
    """A pattern for any of the phrases, in text that has one space after each word."""
    return re.compile(r"\b(?:" + "|".join(map(_phrase_pattern, phrases)) + ")")


def _phrase_pattern(phrase: str) -> str:
    pattern = ""
    for word in phrase.split():
        choices = word.removesuffix("?").replace("/", "|").replace("*", r"\w*")
        if word.endswith("?"):
            pattern += f"(?:(?:{choices}) )?"
        else:
            pattern += f"(?:{choices}) "
    return pattern


IDLE_WORDS = frozenset(_TABLES["idle"].split())
OWN_WORDS = _pattern(_TABLES["own"])
OFF_TOPIC = _pattern(_TABLES["off_topic"])
BOX_WORDS = {Category(box): _pattern(phrases) for box, phrases in _TABLES["boxes"].items()}
_SAME_AS = {word: _pattern(phrases) for word, phrases in _TABLES["same_as"].items()}


def plain_words(text: str) -> list[str]:
    """The words in lower case, without accents or punctuation."""
    # Normalising the whole text at once takes quadratic time on a long run of accents.
    letters = "".join(unicodedata.normalize("NFKD", char) for char in text)
    letters = letters.casefold().translate(_PICTURED_FACES)
    return re.findall(r"[a-z0-9]+", _APOSTROPHES_AND_ACCENTS.sub("", letters))


def in_common_words(text: str) -> str:
    for word, pattern in _SAME_AS.items():
        text = pattern.sub(f"{word} ", text)
    return text


def stem(word: str) -> str:
    if len(word) <= _LONGEST_WORD_KEPT_WHOLE:
        return word
    return _ENDING.sub("", word)
