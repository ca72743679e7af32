"""The days that `since` and `until` stand for: a day, a month or a year."""

import re
from calendar import monthrange
from datetime import date, datetime
from typing import NamedTuple

from ..._support.text import quoted
from ..errors import SheetError, wrong_type

_PERIOD = re.compile(r"(?P<year>\d{4})(?:-(?P<month>\d\d?)(?:-(?P<day>\d\d?))?)?")


class Period(NamedTuple):
    """Both days are included."""

    first: date
    last: date


def period_between(
    since: date | str | None, until: date | str | None, names: tuple[str, str] = ("since", "until")
) -> Period | None:
    """From the start of `since` to the end of `until`; None if neither is given.

    `names` are what an error calls the two.
    """
    if since is None and until is None:
        return None
    first = date.min if since is None else _period(names[0], since).first
    last = date.max if until is None else _period(names[1], until).last
    return Period(first, last)


def _period(name: str, value: date | str) -> Period:
    if isinstance(value, datetime):
        return Period(value.date(), value.date())
    if isinstance(value, date):
        return Period(value, value)
    if not isinstance(value, str):
        raise wrong_type(name, value, "a date, or text such as '2024', '2024-03' or '2024-03-12'")
    try:
        return _parsed(value)
    except ValueError:
        cause = f"{quoted(value)} is no day, month or year; write 2024-03-12, 2024-03 or 2024"
        raise SheetError(name, cause) from None


def _parsed(text: str) -> Period:
    match = _PERIOD.fullmatch(text)
    if not match:
        # ISO 8601 has more ways to write a day, such as 20240312.
        day = date.fromisoformat(text)
        return Period(day, day)
    year = int(match["year"])
    if not match["month"]:
        return Period(date(year, 1, 1), date(year, 12, 31))
    month = int(match["month"])
    if match["day"]:
        day = date(year, month, int(match["day"]))
        return Period(day, day)
    _, days_in_month = monthrange(year, month)
    return Period(date(year, month, 1), date(year, month, days_in_month))
