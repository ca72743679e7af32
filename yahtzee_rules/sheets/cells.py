"""What a cell says. A cell that cannot be read raises `ValueError` with the cause."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from ..dice import Dice
from ..text import quoted

_OPEN = {"", "null", "none", "nan", "open", "-1", "-1.0"}
_SCRATCHED = {"x", "×", "✗", "✘", "❌", "/", "\\"}
_NUMBER = re.compile(
    r"([-+]?[0-9]{1,9}(?:[.,][0-9]{1,20})?(?:e[-+]?0?[0-9])?) ?(?:pts?\.?|points?)?"
)
_DICE = re.compile(
    r"[(\[{](.*)[)\]}]|((?:[⚀-⚅][ ,]*)+)"
    r"|(?<![0-9.])([1-6](?P<gap>, |[ ,-]?)[1-6](?:(?P=gap)[1-6]){3})(?![0-9])"
)
_LONGEST_CELL = 80
_MOST_MARKS = 20


class BoxCell(NamedTuple):
    points: int | None
    dice: Dice | None = None
    is_dash: bool = False


def _plain(text: str) -> str:
    if len(text) > _LONGEST_CELL:
        raise ValueError(f"cannot read {quoted(text)}; expected a score")
    text = unicodedata.normalize("NFKC", text).casefold().replace("−", "-").replace("\ufe0f", "")
    return " ".join(text.split())


def is_dash(text: str) -> bool:
    return bool(text) and not text.strip("-‐‑–—−")


def _number(plain: str) -> int | None:
    if re.fullmatch(r"[1-9][0-9]?[,' ][0-9]{3}(?:\.0+)?|1\.(?!000)[0-9]{3}", plain):
        return int(re.sub(r"\.0+$|\D", "", plain))
    match = _NUMBER.fullmatch(plain)
    if match and (number := Decimal(match[1].replace(",", "."))) == int(number):
        return int(number)
    return None


def _score(plain: str) -> BoxCell | None:
    if plain in _OPEN:
        return BoxCell(None)
    if plain in _SCRATCHED or is_dash(plain):
        return BoxCell(0, is_dash=is_dash(plain))
    points = _number(plain)
    return None if points is None else BoxCell(points)


@lru_cache(maxsize=4096)
def read_box(text: str) -> BoxCell:
    """A box's cell: open, scratched or a score, with or without the dice beside it."""
    plain = _plain(text)
    if cell := _score(plain):
        return cell
    if match := _DICE.search(plain):
        dice = Dice(match[1] or match[2] or match[3] or "")
        rest = re.sub(
            r"->|→|[=:]|(?<= )-(?= +\w)|(?<=\w) +- ",
            " ",
            plain[: match.start()] + " " + plain[match.end() :],
        )
        cell = _score(rest.strip())
        if cell and cell.points is None:
            raise ValueError(f"{quoted(text)} has dice but no score; write the score beside them")
        # Six lone digits could be a score and then dice, or dice and then a score.
        if cell and not re.fullmatch(r"[1-6]([ -])[1-6](\1[1-6]){4}", plain):
            return BoxCell(cell.points, dice)
    raise ValueError(
        f"cannot read {quoted(text)}; expected a whole number, X for a zero, or nothing if open"
    )


def with_dice(score: str, dice: str) -> str:
    """One cell for a score and the dice that were written apart from it."""
    if is_open(dice) or is_dash(dice):
        return score
    return f"{score} ({dice.strip('()[]')})"


def is_open(text: str) -> bool:
    return text.lower() in _OPEN


@lru_cache(maxsize=4096)
def is_score(text: str) -> bool:
    """Whether the cell could be a filled box, a mistaken one included."""
    try:
        points = read_box(text).points
    except ValueError:
        return False
    return points is not None and points <= 1250


@lru_cache(maxsize=4096)
def is_dice(text: str) -> bool:
    try:
        return bool(Dice(text))
    except ValueError:
        return False


@lru_cache(maxsize=4096)
def read_sum(text: str) -> int | None:
    """A written total; None where there is none, or only a formula that was never calculated."""
    if text.startswith("="):
        return None
    cell = _score(_plain(text))
    if cell is None:
        raise ValueError(f"cannot read {quoted(text)}; expected a total, as a whole number")
    return None if cell.is_dash else cell.points


def read_upper_bonus(text: str, worth: int, dashes_are_open: bool) -> int | None:
    """The upper bonus as written: points, scratched, or a tick for `worth`."""
    if is_dash(text):
        return None if dashes_are_open else 0
    answer = text.lower().rstrip("\ufe0f")
    if answer in ("yes", "true", "✓", "✔", "✅"):
        return worth
    return 0 if answer in ("no", "false") else read_sum(text)


@lru_cache(maxsize=4096)
def read_bonuses(text: str, worth: int, counted: bool) -> int:
    """The number of Yahtzee bonuses, written as points (`worth` each), a count or ticks."""
    plain = _plain(text)
    if plain in _OPEN or plain in ("/", "no", "false") or is_dash(plain):
        return 0
    if re.fullmatch("[x×✓✔✅☑✗✘❌|i, ]+", plain):
        return len(re.sub("[, ]", "", plain))
    if set(parts := re.split("[ +,]+", plain)) == {str(worth)} and len(parts) > 1:
        return len(parts)
    number = _number(plain)
    # In "1.000" the point could mark thousands or decimals.
    if number is not None and number >= 0 and plain != "1.000":
        if number % worth == 0 and not (counted and number <= _MOST_MARKS):
            return number // worth
        if number <= _MOST_MARKS or (counted and number < worth):
            return number
    raise ValueError(
        f"cannot read {quoted(text)}; expected Yahtzee bonuses as a count, as ticks, "
        f"or as points ({worth} each)"
    )
