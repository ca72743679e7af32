"""How solved tables are kept in memory.

`functools.lru_cache` cannot keep these. They are solved with a `progress` that is no part of the
key, some are found by what they cover, and some count by their size.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from itertools import count
from math import inf
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

_clock = count()


@dataclass(slots=True)
class _Kept(Generic[Value]):
    value: Value
    size: int
    last_used: int


class Recent(Generic[Key, Value]):
    """The values that were last used, up to a number of them and a size in all.

    It has no lock, which a fork could leave held. At worst, threads that race solve a table twice.
    """

    def __init__(self, most_values: int, most_bytes: float = inf) -> None:
        self._most_values = most_values
        self._most_bytes = most_bytes
        self._entries: dict[Key, _Kept[Value]] = {}

    def get(self, key: Key) -> Value | None:
        entry = self._entries.get(key)
        if entry is None:
            return None
        entry.last_used = next(_clock)
        return entry.value

    def mark_as_used(self, key: Key) -> None:
        self.get(key)

    def items(self) -> list[tuple[Key, Value]]:
        """All that is kept. Looking does not count as using."""
        return [(key, entry.value) for key, entry in self._entries.copy().items()]

    def add(self, key: Key, value: Value, size: int = 0) -> Value:
        """Keep the value and return it, or return the one that another thread has just added."""
        if key not in self._entries:
            self.make_room(size)
        return self._entries.setdefault(key, _Kept(value, size, next(_clock))).value

    def make_room(self, size: int) -> None:
        """Forget what was used longest ago, until one more value of this size fits."""
        entries = self._entries.copy()
        values, total_size = 1, size
        for key, entry in sorted(entries.items(), key=lambda item: -item[1].last_used):
            values += 1
            total_size += entry.size
            if values > self._most_values or total_size > self._most_bytes:
                self._entries.pop(key, None)

    def clear(self) -> None:
        self._entries.clear()
