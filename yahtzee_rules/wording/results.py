"""The result of a game in words."""

from collections.abc import Sequence

from .._support.text import listed


def win_words(winners: Sequence[str], total: int) -> str:
    """Who won, as a sentence."""
    if len(winners) == 1:
        return f"{winners[0]} wins with {total}."
    return f"{listed(winners)} share the win with {total}."
