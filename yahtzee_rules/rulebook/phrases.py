"""The tables of `words.toml`, as patterns for text that has one space after each word."""

import re
import tomllib
from importlib.resources import files

_TABLES = tomllib.loads((files(__package__) / "words.toml").read_text("utf-8"))
# Up to four words may stand where a phrase has "...".
_GAP = r"(?:\w+ ){0,4}?"


def _pattern(phrases: list[str]) -> re.Pattern[str]:
    """A pattern for any of the phrases."""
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


def in_common_words(text: str) -> str:
    for word, pattern in _SAME_AS.items():
        text = pattern.sub(f"{word} ", text)
    return text


def ideas_in(common_words: str) -> set[str]:
    return {idea for idea, pattern in _IDEAS.items() if pattern.search(common_words)}
