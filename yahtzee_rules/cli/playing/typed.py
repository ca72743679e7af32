"""What a score keeper types: `fours 12`, `3k 20 bonus` and `fix Ann fours 16`.

Each function takes a line with single spaces between its words.
"""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from ... import Category, UnknownCategoryError
from ..._support.text import listed, quoted, shown_name
from ..terminal.console import UsageError

# These three find the end of a line, such as ", no bonus", " +100" or " bonuses 2".
_BONUS = re.compile(r"(?i)(?: ?[+,]| with| and)? ?(?P<no>no )?(?:yahtzee )?bonus(?: 100)?$")
_PLUS_100 = re.compile(r" ?\+ ?100$")
_BONUS_COUNT = re.compile(r"(?i),? bonuses[ =:]{1,3}(?P<count>[0-9]{1,2})$")

_NUMBER = r"(?P<points>[0-9]{1,4})(?: points?| pts)?"
# A hyphen that touches the number would be a minus sign, so it needs a space after it.
_BOX_THEN_POINTS = re.compile(rf"(?i)(?P<words>.*[a-z.!])(?: - |[ =:,]{{0,3}}){_NUMBER}")
_POINTS_IN_BOX = re.compile(rf"(?i){_NUMBER} (?:in|for|on) (?P<words>.+)")
_POINTS_THEN_BOX = re.compile(rf"(?i){_NUMBER} (?P<words>.+)")
# On paper, an X or a dash scratches a box.
_BOX_THEN_SCRATCH = re.compile(r"(?i)(?P<words>.*[a-z.!])[ =:,]{1,3}(?:x|-|zero|scratch)")
_SCRATCH_THEN_BOX = re.compile(r"(?i)(?:scratch|zero|cross out) (?P<words>.+)")

_DICE_COUNTS = range(1, 6)
_HOW_TO_SCORE = "Type a box and then its points, as in fours 12 or 3k 20 bonus, or type help."
_HOW_TO_FIX = (
    "To mend a slip, type: fix Ann fours 16. To move an entry, type: fix Ann fours to fives 15."
)


class TypedTurn(NamedTuple):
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
    # None if the points are to stay as they are.
    points: int | None
    has_bonus: bool | None
    # The card's whole number of Yahtzee bonuses, if that was typed.
    bonuses: int | None


class _Parts(NamedTuple):
    """A line's points and what it says of a bonus, if anything, and its other words."""

    words: str
    points: int | None
    has_bonus: bool | None


def has_points(line: str) -> bool:
    parts = _parts(line)
    return parts.points is not None and _is_box(parts.words)


def entry_in(line: str, players: Sequence[str]) -> TypedTurn | None:
    """None if the line has no points."""
    words, points, has_bonus = _parts(line)
    if points is None:
        return None
    player, box = _player_and_rest(words, players)
    return TypedTurn(player, box_in(box), points, has_bonus)


def box_in(text: str) -> Category:
    """Text that is no box may be a whole turn in another form, so the error shows the form."""
    try:
        return Category(text)
    except UnknownCategoryError as error:
        has_a_suggestion = str(error).endswith("?")
        cause = str(error) if has_a_suggestion else f"{quoted(text)} is not a box."
        if "bonus" in text.lower():
            cause = "A Yahtzee bonus comes with a box that the extra Yahtzee fills."
        raise UsageError(f"{cause} {_HOW_TO_SCORE}") from None


def _is_box(text: str) -> bool:
    try:
        Category(text)
    except UnknownCategoryError:
        return False
    return True


def fix_in(line: str, players: Sequence[str]) -> Fix:
    """The line is what follows the word "fix"."""
    bonuses = None
    if count := _BONUS_COUNT.search(line):
        line, bonuses = line[: count.start()], int(count["count"])
    words, points, has_bonus = _parts(line)
    player, rest = _player_and_rest(words, players)
    lacks_a_box = not _is_box(rest) and (not rest or player_called(rest, players))
    if lacks_a_box:
        raise UsageError(f"Name the box too. {_HOW_TO_FIX}")
    if player is None and len(players) > 1:
        names = listed(map(shown_name, players), "or")
        raise UsageError(f"Begin with whose card it is: {names}. {_HOW_TO_FIX}")
    box, _, to = rest.lower().removesuffix(" to").partition(" to ")
    if re.search(r" [0-9]+$", box):
        raise UsageError(f"Leave out the points that were written before. {_HOW_TO_FIX}")
    if not to and (points, has_bonus, bonuses) == (None, None, None):
        raise UsageError(f"Say what is to change. {_HOW_TO_FIX}")
    return Fix(player or players[0], Category(box), Category(to or box), points, has_bonus, bonuses)


def player_called(typed: str, players: Sequence[str]) -> str | None:
    """Capitals and accents matter only where two names differ in nothing else."""
    alike = [name for name in players if _plain(name) == _plain(typed)]
    if len(alike) > 1:
        alike = [name for name in alike if name.split() == typed.split()]
        if len(alike) != 1:
            raise UsageError(f"{quoted(typed)} could be two players; type the name exactly.")
    return alike[0] if alike else None


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", " ".join(name.split()).rstrip(":,"))
    return "".join(char for char in letters if not unicodedata.combining(char)).casefold()


def _parts(line: str) -> _Parts:
    line, has_bonus = line.rstrip(".!"), None
    if bonus := _BONUS.search(line):
        line, has_bonus = line[: bonus.start()], not bonus["no"]
    elif bonus := _PLUS_100.search(line):
        line, has_bonus = line[: bonus.start()], True
    if scratched := _BOX_THEN_SCRATCH.fullmatch(line) or _SCRATCH_THEN_BOX.fullmatch(line):
        return _Parts(scratched["words"], 0, has_bonus)
    if _is_box(line):
        return _Parts(line, None, has_bonus)
    if scored := _BOX_THEN_POINTS.fullmatch(line) or _points_first(line):
        return _Parts(scored["words"], int(scored["points"]), has_bonus)
    return _Parts(line, None, has_bonus)


def _points_first(line: str) -> re.Match[str] | None:
    if match := _POINTS_IN_BOX.fullmatch(line):
        return match
    match = _POINTS_THEN_BOX.fullmatch(line)
    if match is None or not _is_box(match["words"]):
        return None
    # "4 fours" may mean four points, or four dice.
    may_count_dice = Category(match["words"]).is_upper and int(match["points"]) in _DICE_COUNTS
    return None if may_count_dice else match


def _player_and_rest(text: str, players: Sequence[str]) -> tuple[str | None, str]:
    """The player whose name begins the text, if any. Ann Lee is tried before Ann."""
    if _is_box(text):
        return None, text
    words = text.split(" ")
    longest_name = max(len(name.split()) for name in players)
    for count in range(min(longest_name, len(words) - 1), 0, -1):
        typed = " ".join(words[:count])
        player = player_called(typed, players) or player_called(typed.removesuffix("'s"), players)
        if player:
            return player, " ".join(words[count:])
    return None, text
