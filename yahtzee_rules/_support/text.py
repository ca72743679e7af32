"""Helpers for messages, and for showing other people's text safely."""

import unicodedata
from collections.abc import Iterable, Sequence

_LONGEST_QUOTE = 60
_DIRECTION_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_NOT_ALLOWED_IN_XML = "\ufffe\uffff"
_JOINER = "\u200d"
_EMOJI_STYLE = "\ufe0f"


def quoted(value: object) -> str:
    """A repr that fits in a one-line message."""
    try:
        text = printable(repr(value))
    except (ValueError, RecursionError):
        return f"a huge {type(value).__name__}"
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def shortened(text: str, longest: int = 40) -> str:
    """The text, cut short if it would widen a table or fill a message."""
    return text if len(text) <= longest else text[: longest - 3] + "..."


def listed(items: Iterable[object], last: str = "and") -> str:
    """The items as English: "a, b and c"."""
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final


def win_words(winners: Sequence[str], total: int) -> str:
    """Who won, as a sentence."""
    names = listed(map(shortened, winners))
    if len(winners) == 1:
        return f"{names} wins with {total}."
    return f"{names} share the win with {total}."


def printable(text: str) -> str:
    """The text with anything that a terminal would obey spelled out as an escape."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if _is_control(char) else char for char in text)


def shown_name(name: str) -> str:
    """A player's name as it goes into a sentence or a table."""
    return printable(shortened(name))


def _is_control(char: str) -> bool:
    is_of_such_a_kind = unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
    return is_of_such_a_kind or char in _DIRECTION_CONTROLS or char in _NOT_ALLOWED_IN_XML


def width(text: str) -> int:
    """The number of terminal columns that printable text takes."""
    if text.isascii():
        return len(text)
    return sum(map(_char_width, " " + text, text))


def fitted(text: str, columns: int) -> str:
    """The printable text, cut to so many terminal columns."""
    text = printable(text[: columns * 8])
    if width(text) <= columns:
        return text
    while width(text) >= columns:
        text = text[:-1]
    return f"{text}."


def _char_width(previous: str, char: str) -> int:
    wide = ("W", "F")
    if char == _EMOJI_STYLE:
        return int(unicodedata.east_asian_width(previous) not in wide)
    category = unicodedata.category(char)
    merges_with_previous = (
        category in ("Mn", "Me", "Cf")
        or (previous == _JOINER and category == "So")
        or "\u1160" <= char <= "\u11ff"  # Hangul vowels and finals
        or "\U0001f3fb" <= char <= "\U0001f3ff"  # skin tones
    )
    if merges_with_previous:
        return 0
    return 2 if unicodedata.east_asian_width(char) in wide else 1
