"""The days that `since` and `until` stand for: a day, a month or a year."""

import re
from calendar import monthrange
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from ..._support.text import quoted
from ..errors import SheetError, wrong_type

_PERIOD = re.compile(r"(?P<year>\d{4})(?:-(?P<month>\d\d?)(?:-(?P<day>\d\d?))?)?")


class Period(NamedTuple):
    """Both days are included."""

    first: date
    last: date

    def holds(self, days: Sequence[date]) -> bool | None:
        """Whether a day that lies among these is inside, or None if that cannot be told."""
        if not days:
            return None
        if max(days) < self.first or min(days) > self.last:
            return False
        if self.first <= min(days) and max(days) <= self.last:
            return True
        return None


def period_between(since: date | str | None, until: date | str | None) -> Period | None:
    """From the start of `since` to the end of `until`."""
    if since is None and until is None:
        return None
    first = date.min if since is None else _period("since", since).first
    last = date.max if until is None else _period("until", until).last
    return Period(first, last)


def _period(name: str, value: date | str) -> Period:
    if isinstance(value, date):
        day = date(value.year, value.month, value.day)
        return Period(day, day)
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
    year, month = int(match["year"]), int(match["month"] or 12)
    last = date(year, month, int(match["day"] or monthrange(year, month)[1]))
    first = date(year, int(match["month"] or 1), int(match["day"] or 1))
    return Period(first, last)
