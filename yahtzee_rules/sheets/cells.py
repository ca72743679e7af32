"""What a cell says. A cell that cannot be read raises `ValueError` with the cause."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from math import isfinite
from typing import NamedTuple, NoReturn

from .._support.text import quoted
from ..category import BOXES
from ..dice import Dice
from ..scoring import POSSIBLE_POINTS
from .failures import is_error, is_formula_or_error, why_it_failed
from .vocabulary import WORDS, squeezed

_OPEN = {"", "null", "none", "nan", "<na>", "open", "-1", "-1.0"}
_SCRATCHED = {"x", "×", "✗", "✘", "❌", "/", "\\", "scratch", "scratched"}
_NUMBER = re.compile(
    r"([-+]?[0-9]{1,9}(?:[.,][0-9]{1,20})?(?:e[-+]?0?[0-9])?) ?(?:pts?\.?|points?)?"
)
_DICE = re.compile(
    r"[(\[{](.*)[)\]}]|((?:[⚀-⚅][ ,]*)+)"
    r"|(?<![0-9.])([1-6](?P<gap>, |[ ,-]?)[1-6](?:(?P=gap)[1-6]){3})(?![0-9])"
)
_TIMES = re.compile(r"\dx|x\d|\d x \d")
_WORD = re.compile(r"[^\W\d]{3}")
_LONGEST_CELL = 80
_LONGEST_LINE, _LONGEST_ROW = 1000, 5000
# A row of numbers is a card if all but one fit the boxes in order, and they add up to this.
_LOWEST_SUM_OF_A_CARD = 51
_MOST_MARKS = 20
_LEAST_BONUS = 50
_MOST_POINTS = 1575
# Whole games hardly ever end below this, and counts, days and minutes mostly do.
_LOWEST_TOTAL = 60
_MOST_WORDS_IN_A_CORRECTION = 2
_UNIT = r"(?: ?(?:pts?|points?|pkt|punkte|punten|puntos|p)\b\.?)?"
_MARKED_TOTAL = re.compile(
    rf"(?P<before>[wl] |[^\w\s$€£#+(=.,-]{{1,3}} ?|\()?(?P<points>[0-9]{{1,9}})(?:[.,]0+)?{_UNIT}"
    r"(?P<after> ?\([^+]*\)| [-–—] [^\d]+| ?[^\w\s$€£%?+.,:/-]{1,6}| ?(?:[wly]|won|win|winner))?"
)
_TOTAL_IN_TEXT = re.compile(
    rf"(?i)(?<![\w#$€£+])(?<!\d\.)(?<!\d/\d/)(?<!\d/\d\d/)\d{{2,4}}{_UNIT}"
    r"(?!\w|\.\d|[-/]\d\d?[-/]\d| ?(?:[%€]|min))\*?"
)
_YES, _NO = ("yes", "y", "true"), ("no", "n", "false")


class BoxCell(NamedTuple):
    points: int | None
    dice: Dice | None = None
    is_dash: bool = False
    # The 100 of "20 + 100".
    bonus: int = 0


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
    plain = re.sub(r"^\[ ?([^\]]{0,3}?) ?\]$", r"\1", plain)
    if is_open(plain):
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
    return _score_with_bonus(plain) or _score_with_dice(text, plain) or _refuse(text, plain)


def _score_with_bonus(plain: str) -> BoxCell | None:
    """A cell such as "20 + 100"."""
    if match := re.fullmatch(r"([^+]+?) ?\(?((?:\+ ?[1-9][0-9]?[05]0? ?)+)\)?", plain):
        added = list(map(int, re.findall("[0-9]+", match[2])))
        if (cell := read_box(match[1])).points is not None and min(added) >= _LEAST_BONUS:
            return cell._replace(bonus=sum(added))
    return None


def _score_with_dice(text: str, plain: str) -> BoxCell | None:
    match = _DICE.search(plain)
    if match and not _WORD.search(match[0]) and not _TIMES.search(match[0]):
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
    return None


def _refuse(text: str, plain: str) -> NoReturn:
    if plain.isascii() and _TIMES.search(plain):
        raise ValueError(
            f"cannot read {quoted(text)}; write just the points, and give any Yahtzee bonus "
            "a row of its own"
        )
    if plain.startswith("="):
        raise ValueError(why_it_failed(text))
    raise ValueError(
        f"cannot read {quoted(text)}; expected a whole number, X for a zero, or nothing if open"
    )


def with_dice(score: str, dice: str) -> str:
    """One cell for a score and the dice that were written apart from it."""
    if is_open(dice) or is_dash(dice):
        return score
    return f"{score} ({dice.strip('()[]')})"


def is_open(text: str) -> bool:
    return text.lower().strip("_") in _OPEN


def is_no(text: str) -> bool:
    """Whether the cell says that there is nothing: no bonus, say."""
    return is_open(text) or is_dash(text) or text.lower() in ("0", "0.0", "/", *_NO)


@lru_cache(maxsize=4096)
def points_in(text: str) -> int | None:
    """The points, if the cell could be a filled box, a mistaken one included."""
    if len(text) > 1 and text[:2].isalpha() and text.lower() not in _SCRATCHED:
        return None
    try:
        points = read_box(text).points
    except ValueError:
        return None
    return points if points is not None and points <= _MOST_POINTS else None


def is_score(text: str) -> bool:
    return points_in(text) is not None


def is_prose(text: str) -> bool:
    """Whether the cell is words or a symbol, and no attempt at a score."""
    if is_open(text) or is_score(text) or text.startswith("#") or is_formula_or_error(text):
        return False
    return bool(_WORD.search(text)) or not re.search(r"\d|\?", text)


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


def read_upper_bonus(text: str, worth: int) -> int | None:
    """The upper bonus as written: points, scratched, or a tick for `worth`."""
    answer = text.lower().rstrip("\ufe0f")
    if answer in (*_YES, "✓", "✔", "✅", "1"):
        return worth
    return 0 if answer in _NO or is_dash(text) else read_sum(text)


class Bonuses(NamedTuple):
    """Yahtzee bonuses, and whether they were written as points or else as a count or ticks."""

    number: int
    are_points: bool = False


@lru_cache(maxsize=4096)
def read_bonuses(text: str, worth: int, counted: bool = False) -> Bonuses:
    plain = _plain(text).replace("☐", "").strip()
    if is_no(plain):
        return Bonuses(0)
    if set(plain.split()) <= {*_YES, *_NO, "0", "1"} and plain != "1":
        return Bonuses(sum(word in (*_YES, "1") for word in plain.split()))
    if times := re.fullmatch(rf"([0-9]) ?[x×*] ?{worth}|{worth} ?[x×*] ?([0-9])", plain):
        return Bonuses(int(times[1] or times[2]), True)
    if re.fullmatch("[x×✓✔✅☑✗✘❌|i, ]+", plain):
        return Bonuses(len(re.sub("[, ]", "", plain)))
    if set(parts := re.split("[ +,]+", plain)) == {str(worth)} and len(parts) > 1:
        return Bonuses(len(parts), True)
    return _bonuses_as_a_number(text, plain, worth, counted)


def _bonuses_as_a_number(text: str, plain: str, worth: int, counted: bool) -> Bonuses:
    number = _number(plain)
    # In "1.000" the point could mark thousands or decimals.
    if number is not None and number >= 0 and plain != "1.000":
        if number % worth == 0 and not (counted and number <= _MOST_MARKS):
            return Bonuses(number // worth, True)
        if number <= _MOST_MARKS or (counted and number < worth):
            return Bonuses(number)
    if plain.startswith("="):
        raise ValueError(why_it_failed(text))
    raise ValueError(
        f"cannot read {quoted(text)}; expected Yahtzee bonuses as a count, as ticks, "
        f"or as points ({worth} each)"
    )


class Total(NamedTuple):
    """A total in a log, and any mark or remark beside it, as in "293*" and "250 (2 Yahtzees)"."""

    points: int
    remark: str = ""


@lru_cache(maxsize=4096)
def read_total(text: str) -> Total | None:
    """The cell as a whole number of any size, or None if it is something else."""
    if len(text) > _LONGEST_CELL:
        return None
    plain = _plain(text)
    if (points := _number(plain)) is not None:
        return Total(points)
    if match := _MARKED_TOTAL.fullmatch(plain):
        remark = f"{match['before'] or ''}{match['after'] or ''}".strip()
        return Total(int(match["points"]), remark)
    return None


@lru_cache(maxsize=4096)
def is_total(text: str) -> bool:
    """Whether the cell is believable as the total of a game."""
    total = read_total(text)
    return total is not None and _LOWEST_TOTAL <= total.points <= _MOST_POINTS


def totals_in(text: str) -> list[re.Match[str]]:
    """The believable totals in a line of text."""
    return [match for match in _TOTAL_IN_TEXT.finditer(text[:_LONGEST_LINE]) if is_total(match[0])]


def offers_another_total(remark: str) -> bool:
    """Whether it is a remark such as "actually 236". A longer one tells of a margin or a record."""
    return bool(totals_in(remark)) and len(remark.split()) <= _MOST_WORDS_IN_A_CORRECTION


def is_absent(text: str) -> bool:
    """Whether a log says by this cell that the player was away."""
    return (
        is_open(text)
        or is_dash(text)
        or text in (*_SCRATCHED, "./.")
        or (squeezed(text) in WORDS["absent"] and not is_error(text))
    )


def number_in(text: str) -> float | None:
    """The cell as any number, such as a mean."""
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return None
    return number if isfinite(number) else None


def is_number(text: str) -> bool:
    return read_total(text) is not None or number_in(text) is not None


def is_ditto(text: str) -> bool:
    return text in ('"', "''", '""', "”", "“", "〃", "^") or text.lower() in (
        "ditto",
        "same",
        "same day",
        "idem",
    )


def counts_up(cells: Iterable[str], start: int) -> bool:
    return all(cell == str(number) for number, cell in enumerate(cells, start))


def is_cross(text: str) -> bool:
    return text in ("x", "X", "×", "✗", "✘", "❌")


def looks_like_a_card(text: str) -> bool:
    """Whether the text has 13 numbers in a row, of which nearly all fit the boxes in order."""
    if len(text) < 2 * len(BOXES) - 1:
        return False
    words = re.findall(r"\b(?:[0-9]{1,4}|[xX])\b", text[:_LONGEST_ROW])
    numbers = [int(word) if word.isdigit() else 0 for word in words]
    for start in range(len(numbers) - len(BOXES) + 1):
        card = numbers[start : start + len(BOXES)]
        fitting = sum(
            points in POSSIBLE_POINTS[box] for box, points in zip(BOXES, card, strict=True)
        )
        if fitting >= len(BOXES) - 1 and sum(card) >= _LOWEST_SUM_OF_A_CARD:
            return True
    return False
