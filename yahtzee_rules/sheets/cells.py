"""What a cell says. A cell that cannot be read raises `ValueError` with the cause."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple, NoReturn

from .._support.text import quoted
from ..dice import Dice
from .vocabulary import WORDS, squeezed

_OPEN = {"", "null", "none", "nan", "<na>", "open", "-1", "-1.0"}
_SCRATCHED = {"x", "×", "✗", "✘", "❌", "/", "\\", "scratch", "scratched"}
_DITTO = {'"', "''", '""', "”", "“", "〃", "^", "ditto", "same", "same day", "idem"}
_NUMBER = re.compile(
    r"([-+]?[0-9]{1,9}(?:[.,][0-9]{1,20})?(?:e[-+]?0?[0-9])?) ?(?:pts?\.?|points?)?"
)
_DICE = re.compile(
    r"[(\[{](.*)[)\]}]|((?:[⚀-⚅][ ,]*)+)"
    r"|(?<![0-9.])([1-6](?P<gap>, |[ ,-]?)[1-6](?:(?P=gap)[1-6]){3})(?![0-9])"
)
_BETWEEN_DICE_AND_SCORE = re.compile(r"->|→|[=:]|(?<= )-(?= +\w)|(?<=\w) +- ")
_TIMES = re.compile(r"\dx|x\d|\d x \d")
_WORD = re.compile(r"[^\W\d]{3}")
_LONGEST_CELL = 80
_MOST_MARKS = 20
_LEAST_BONUS = 50
MOST_POINTS = 1575
# Whole games hardly ever end below this, and counts, days and minutes mostly do.
_LOWEST_TOTAL = 60
_UNIT = r"(?: ?(?:pts?|points?|pkt|punkte|punten|puntos|p)\b\.?)?"
OTHER_UNIT = r" ?(?:[%€]|min(?:s|utes?)?\b)"
YEARS = range(1900, 2100)
_MARKED_TOTAL = re.compile(
    rf"(?:[wl] |[^\w\s$€£#+(=.,-]{{1,3}} ?|\()?([0-9]{{1,9}})(?:[.,]0+)?{_UNIT}"
    r"(?: ?\(\d?[^+\d]*\)| [-–—] \D+| ?[^\w\s$€£%?+.,:/-]{1,6}| ?(?:[wly]|won|win|winner))?"
)
_FRACTION = re.compile(r"-?[0-9]{1,9}[.,][0-9]{1,20}")
_YES, _NO = ("yes", "y", "true"), ("no", "n", "false")
# A spreadsheet writes its errors in the user's language, as in #REF!, #BEZUG! and #¡VALOR!.
_ERROR = re.compile(r"#[¡¿]?[^\W\d][\w/.]{1,20}[!?]|#[^\W\d]/[^\W\d]|#NV|(?:Err|Fehler) ?:\d{3}")
_remembered = lru_cache(maxsize=4096)


class BoxCell(NamedTuple):
    points: int | None
    dice: Dice | None = None
    # The 100 of "20 + 100".
    bonus: int = 0


def _plain(text: str) -> str:
    if len(text) > _LONGEST_CELL:
        raise ValueError(f"cannot read {quoted(text)}; expected a score")
    text = unicodedata.normalize("NFKC", text).casefold().replace("−", "-").replace("\ufe0f", "")
    return " ".join(text.split())


@_remembered
def is_error(text: str) -> bool:
    return bool(_ERROR.fullmatch(text)) and (text.isupper() or not text.startswith("#"))


def why_it_failed(text: str) -> str:
    if is_error(text):
        return f"{quoted(text)} is a spreadsheet's error; mend the formula, or type the value"
    return f"the formula {quoted(text)} was never calculated; recalculate the file and save it"


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


@_remembered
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
        return BoxCell(0)
    points = _number(plain)
    return None if points is None else BoxCell(points)


@_remembered
def read_box(text: str) -> BoxCell:
    """A box's cell: open, scratched or a score, with or without the dice beside it."""
    plain = _plain(text)
    cell = _score(plain) or _score_with_bonus(plain) or _score_with_dice(text, plain)
    return cell or _refuse(text, "just the points, X for a zero, or nothing if the box is open")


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
        rest = _BETWEEN_DICE_AND_SCORE.sub(" ", f"{plain[: match.start()]} {plain[match.end() :]}")
        cell = _score(rest.strip())
        if cell and cell.points is None:
            raise ValueError(f"{quoted(text)} has dice but no score; write the score beside them")
        # Six lone digits could be a score and then dice, or dice and then a score.
        if cell and not re.fullmatch(r"[1-6]([ -])[1-6](\1[1-6]){4}", plain):
            return BoxCell(cell.points, dice)
    return None


def _refuse(text: str, expected: str) -> NoReturn:
    if text.startswith("=") or is_error(text):
        raise ValueError(why_it_failed(text))
    raise ValueError(f"cannot read {quoted(text)}; expected {expected}")


def with_dice(score: str, dice: str) -> str:
    """One cell for a score and the dice that were written apart from it."""
    if is_open(dice) or is_dash(dice):
        return score
    return f"{score} ({dice.strip('()[]')})"


@_remembered
def is_open(text: str) -> bool:
    return text.lower().strip("_") in _OPEN


def is_yes(text: str) -> bool:
    return text.lower().rstrip("\ufe0f") in (*_YES, "✓", "✔", "✅", "1")


@_remembered
def is_no(text: str) -> bool:
    """Whether the cell says that there is nothing: no bonus, say."""
    return is_open(text) or is_dash(text) or text.lower() in ("0", "0.0", "/", *_NO)


@_remembered
def points_in(text: str) -> int | None:
    """The points, if the cell could be a filled box, a mistaken one included."""
    if len(text) > 1 and text[:2].isalpha() and text.lower() not in _SCRATCHED:
        return None
    try:
        points = read_box(text).points
    except ValueError:
        return None
    return points if points is not None and points <= MOST_POINTS else None


def is_score(text: str) -> bool:
    return points_in(text) is not None


def is_prose(text: str) -> bool:
    """Whether the cell is words or a symbol, and no attempt at a score."""
    if is_open(text) or is_score(text) or text.startswith(("#", "=")):
        return False
    return bool(_WORD.search(text)) or not re.search(r"\d|\?", text)


@_remembered
def is_dice(text: str) -> bool:
    try:
        return bool(Dice(text))
    except ValueError:
        return False


@_remembered
def read_sum(text: str) -> int | None:
    """A written total; None where there is none, or only a formula that was never calculated."""
    if text.startswith("="):
        return None
    cell = _score(_plain(text)) or _refuse(text, "a total, as a whole number")
    return None if is_dash(text) else cell.points


def read_upper_bonus(text: str, worth: int) -> int | None:
    """The upper bonus as written: points, scratched, or a tick for `worth`."""
    if is_yes(text):
        return worth
    return 0 if text.lower() in _NO or is_dash(text) else read_sum(text)


@_remembered
def read_bonuses(text: str, worth: int, is_a_count: bool = False) -> int:
    """The number of Yahtzee bonuses, from points, a count or ticks."""
    plain = _plain(text).replace("☐", "").strip()
    if is_no(plain):
        return 0
    if set(plain.split()) <= {*_YES, *_NO, "0", "1"}:
        return sum(map(is_yes, plain.split()))
    if times := re.fullmatch(rf"([0-9]) ?[x×*] ?{worth}|{worth} ?[x×*] ?([0-9])", plain):
        return int(times[1] or times[2])
    if re.fullmatch("[x×✓✔✅☑✗✘❌|i, ]+", plain):
        return len(re.sub("[, ]", "", plain))
    if re.fullmatch(f"{worth}(?:[ +,]+{worth})+", plain):
        return plain.count(str(worth))
    # In "1.000" the point could mark thousands or decimals.
    if (number := _number(plain)) is not None and number >= 0 and plain != "1.000":
        if number % worth == 0 and not (is_a_count and number <= _MOST_MARKS):
            return number // worth
        if number <= _MOST_MARKS:
            return number
    _refuse(text, f"Yahtzee bonuses as a count, as ticks, or as points ({worth} each)")


@_remembered
def read_total(text: str) -> int | None:
    """A whole number of any size. It may have a mark or a remark: "293*", "250 (2 Yahtzees)"."""
    if len(text) > _LONGEST_CELL or text[:2].isalpha():
        return None
    marked = _MARKED_TOTAL.fullmatch(plain := _plain(text))
    return int(marked[1]) if marked and _number(plain) is None else _number(plain)


@_remembered
def is_total(text: str) -> bool:
    """Whether the cell is believable as the total of a game."""
    return _LOWEST_TOTAL <= (read_total(text) or 0) <= MOST_POINTS


def is_absent(text: str) -> bool:
    """Whether a log says by this cell that the player was away."""
    is_a_word = squeezed(text) in WORDS["absent"] and not is_error(text)
    return is_a_word or is_open(text) or is_dash(text) or text in _SCRATCHED


@_remembered
def number_in(text: str) -> float | None:
    """The cell as any number, such as a mean."""
    is_a_fraction = read_total(text) is None and _FRACTION.fullmatch(text)
    return float(text.replace(",", ".")) if is_a_fraction else read_total(text)


def is_number(text: str) -> bool:
    return number_in(text) is not None


def is_ditto(text: str) -> bool:
    return text.lower() in _DITTO


def is_cross(text: str) -> bool:
    return text in ("x", "X", "×", "✗", "✘", "❌")
