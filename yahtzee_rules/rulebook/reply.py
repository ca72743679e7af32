"""What the rulebook says to a question or a dispute."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Reply:
    """It prints as words for people, and `data` has the same facts for JSON.

    It is false if the move is refused, or if no question fits the words.
    """

    text: str
    data: dict[str, Any]
    _is_true: bool = True

    def __str__(self) -> str:
        return self.text

    def __bool__(self) -> bool:
        return self._is_true
