"""What can be in doubt about a card although its boxes do not show it. Every export carries it."""

from collections.abc import Collection
from enum import StrEnum


class Doubt(StrEnum):
    """Exports hold these words, so they must stay as they are."""

    LOST_CARD = "a card could not be read"
    # One card says this for the whole sheet, and its own game is not in doubt for it.
    LOST_GAME = "another game could not be read"
    UNREAD = "a cell was not understood"
    UNMARKED_BONUS = "the total may hold a Yahtzee bonus that is not marked"
    BLANK_ZEROS = "the blank boxes may be zeros"


def doubts_text(doubts: Collection[Doubt]) -> str:
    return "; ".join(doubt for doubt in Doubt if doubt in doubts)


def doubts_in(text: str) -> tuple[Doubt, ...]:
    """Any other words are a doubt too."""
    if not text:
        return ()
    return tuple(doubt for doubt in Doubt if doubt in text) or (Doubt.UNREAD,)
