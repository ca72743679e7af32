"""The result of a game in words."""

from collections.abc import Sequence

from .._support.text import listed, shortened


def win_words(winners: Sequence[str], total: int) -> str:
    """Who won, as a sentence."""
    names = listed(map(shortened, winners))
    if len(winners) == 1:
        return f"{names} wins with {total}."
    return f"{names} share the win with {total}."
