"""The day that a written date stands for. Day and month are never swapped by a guess."""

from collections.abc import Iterable
from datetime import date

from .vocabulary import MONTHS, words_of
from .vocabulary.captions import date_in, day_of


def readings(text: str) -> tuple[date | None, date | None]:
    """The day if days come first, and the day if months do."""
    words = [w for w in words_of(day_of(date_in(text))) if w.isdecimal() or w in MONTHS]
    numbers = [word for word in words if word.isdecimal()]
    if len(words) != 3 or len(numbers) < 2:
        return None, None
    if len(numbers) == 2:
        (month,) = (MONTHS[word] for word in words if word in MONTHS)
        return (day := _day(numbers[1], month, int(numbers[0]))), day
    a, b, c = numbers
    if len(a) == 4:
        return (day := _day(a, int(b), int(c))), day
    return _day(c, int(b), int(a)), _day(c, int(a), int(b))


def _day(year: str, month: int, day: int) -> date | None:
    # Two digits are read as POSIX reads them.
    century = {2: 1900 if int(year) > 68 else 2000, 4: 0}.get(len(year))
    try:
        return None if century is None else date(century + int(year), month, day)
    except ValueError:
        return None


def days_of(texts: Iterable[str]) -> dict[str, date | None]:
    """The days of one file's dates. 3/4/24 goes by the others, if they all put one part first."""
    found = {text: readings(text) for text in texts}
    orders = {pair.index(None) for pair in found.values() if pair.count(None) == 1}
    days = {}
    for text, (first, second) in found.items():
        is_open = first and second and first != second
        settled = None if len(orders) != 1 else second if 0 in orders else first
        days[text] = settled if is_open else first or second
    return days


def why_undated(text: str) -> str:
    if all(readings(text)):
        return "a date could have its day or its month first, so stays text; write it as 2024-03-12"
    return "a date has no year, or is no day, so stays text; write it as 2024-03-12"
