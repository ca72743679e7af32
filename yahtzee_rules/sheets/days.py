"""The day that a written date stands for. Day and month are never swapped by a guess."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from .cells import YEARS
from .vocabulary import MONTHS, words_of
from .vocabulary.captions import date_in, day_of

# A year of two digits is read as POSIX reads it: up to this one, it is of this century.
_LAST_SHORT_YEAR = 68
_WRITTEN_YEARS = frozenset(map(str, YEARS))


class Readings(NamedTuple):
    """The day that a date stands for if days come first, and if months do."""

    day_first: date | None = None
    month_first: date | None = None


def readings(text: str) -> Readings:
    words = [w for w in words_of(day_of(date_in(text))) if w.isdecimal() or w in MONTHS]
    numbers = [word for word in words if word.isdecimal()]
    if len(words) != 3 or len(numbers) < 2:
        return Readings()
    if len(numbers) == 2:
        (month,) = (MONTHS[word] for word in words if word in MONTHS)
        day = _day(numbers[1], month, int(numbers[0]))
        return Readings(day, day)
    first, second, third = numbers
    if len(first) == 4:
        day = _day(first, int(second), int(third))
        return Readings(day, day)
    return Readings(_day(third, int(second), int(first)), _day(third, int(first), int(second)))


def possible_days(text: str) -> list[date]:
    """The readings of a date, or failing those the two ends of a year that it names."""
    if days := list(filter(None, readings(text))):
        return days
    years = [int(word) for word in words_of(text) if word in _WRITTEN_YEARS]
    return [day for year in years for day in (date(year, 1, 1), date(year, 12, 31))]


def _day(year: str, month: int, day: int) -> date | None:
    if len(year) not in (2, 4):
        return None
    full_year = int(year)
    if len(year) == 2:
        full_year += 2000 if full_year <= _LAST_SHORT_YEAR else 1900
    try:
        return date(full_year, month, day)
    except ValueError:
        return None


def days_of(texts: Iterable[str]) -> dict[str, date | None]:
    """The days of one file's dates. 3/4/24 goes by the others, if they all put one part first."""
    found = {text: readings(text) for text in texts}
    some_have_day_first = any(r.day_first and not r.month_first for r in found.values())
    some_have_month_first = any(r.month_first and not r.day_first for r in found.values())
    days: dict[str, date | None] = {}
    for text, (day_first, month_first) in found.items():
        if not day_first or not month_first or day_first == month_first:
            days[text] = day_first or month_first
        elif some_have_day_first == some_have_month_first:
            days[text] = None
        else:
            days[text] = day_first if some_have_day_first else month_first
    return days
