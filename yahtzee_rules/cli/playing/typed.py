"""What a score keeper types: `fours 12`, `3k 20 bonus` and `fix Ann fours 16`.

Each function takes a line with single spaces between its words.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ... import Category, UnknownCategoryError
from ..._support.text import listed, quoted
from ...slips import is_box
from ..terminal.console import UsageError

# This finds " bonus", ", no bonus", " with yahtzee bonus" or " + 100" at the end of a line.
_BONUS = re.compile(r"(?i)(?:(?: ?[+,]| with| and)? ?(?P<no>no )?(?:yahtzee )?bonus| ?\+ ?100)$")
_BONUS_COUNT = re.compile(r"(?i),? bonuses[ =:]{1,3}(?P<count>[0-9]{1,2})$")
# The points follow a word. On paper, an X or a dash scratches a box.
_POINTS = re.compile(r"(?i)(?<=[a-z.!])(?:[ =:]{0,3}(?P<number>[0-9]{1,4})|[ =:]{1,3}[x-])$")
_HOW_TO_SCORE = "Type a box and then its points, as in fours 12 or 3k 20 bonus."
_HOW_TO_FIX = (
    "To mend a slip, type: fix Ann fours 16. To move an entry, type: fix Ann fours to fives 15."
)


class Entry(NamedTuple):
    # None if no one was named.
    player: str | None
    box: Category
    points: int
    # Whether the turn earned a Yahtzee bonus; None if that was not said.
    has_bonus: bool | None


class Fix(NamedTuple):
    player: str
    box: Category
    to: Category
    points: int
    has_bonus: bool | None
    # The card's whole number of Yahtzee bonuses, if that was typed.
    bonuses: int | None


class _Scored(NamedTuple):
    """A line that ends in points, with the words before them."""

    words: str
    points: int
    has_bonus: bool | None


def has_points(line: str) -> bool:
    return _scored(line) is not None


def entry_in(line: str, players: Sequence[str]) -> Entry | None:
    """None if the line does not end in points."""
    scored = _scored(line)
    if scored is None:
        return None
    player, box = _player_and_rest(scored.words, players)
    return Entry(player, box_in(box), scored.points, scored.has_bonus)


def box_in(text: str) -> Category:
    """Text that is no box may be a whole turn in another form, so the error shows the form."""
    try:
        return Category(text)
    except UnknownCategoryError as error:
        cause = str(error)
        if "bonus" in text.lower():
            cause = "A Yahtzee bonus comes with a box that the extra Yahtzee fills"
        ending = "" if cause.endswith("?") else "."
        raise UsageError(f"{cause}{ending} {_HOW_TO_SCORE}") from None


def fix_in(line: str, players: Sequence[str]) -> Fix:
    """The line is what follows the word "fix"."""
    bonuses = None
    if count := _BONUS_COUNT.search(line):
        line, bonuses = line[: count.start()], int(count["count"])
    scored = _scored(line)
    if scored is None:
        raise UsageError(_HOW_TO_FIX)
    if bonuses is not None and scored.has_bonus is not None:
        raise UsageError(
            "Say whether this turn had a bonus, or give the card's count, but not both."
        )
    player, rest = _player_and_rest(scored.words, players)
    if player is None and len(players) > 1:
        raise UsageError(f"Begin with whose card it is: {listed(players, 'or')}. {_HOW_TO_FIX}")
    box, _, to = rest.lower().removesuffix(" to").partition(" to ")
    if re.search(r" [0-9]+$", box):
        raise UsageError(f"Leave out the points that were written before. {_HOW_TO_FIX}")
    player = player or players[0]
    return Fix(player, Category(box), Category(to or box), scored.points, scored.has_bonus, bonuses)


def player_called(typed: str, players: Sequence[str]) -> str | None:
    """Capitals matter only where two names differ in nothing else."""
    alike = [name for name in players if _spaced(name).casefold() == typed.casefold()]
    if len(alike) > 1:
        alike = [name for name in alike if _spaced(name) == typed]
        if len(alike) != 1:
            raise UsageError(f"{quoted(typed)} could be two players; mind the capitals.")
    return alike[0] if alike else None


def _spaced(name: str) -> str:
    return " ".join(name.split())


def _scored(line: str) -> _Scored | None:
    has_bonus = None
    if bonus := _BONUS.search(line):
        line, has_bonus = line[: bonus.start()], not bonus["no"]
    points = _POINTS.search(line)
    if points is None:
        return None
    return _Scored(line[: points.start()], int(points["number"] or 0), has_bonus)


def _player_and_rest(text: str, players: Sequence[str]) -> tuple[str | None, str]:
    """The player whose name begins the text, if any. Ann Lee is tried before Ann."""
    if is_box(text):
        return None, text
    words = text.split(" ")
    longest_name = max(len(name.split()) for name in players)
    for count in range(min(longest_name, len(words) - 1), 0, -1):
        typed = " ".join(words[:count])
        bare = typed.rstrip(":,").removesuffix("'s")
        if player := player_called(typed, players) or player_called(bare, players):
            return player, " ".join(words[count:])
    return None, text
