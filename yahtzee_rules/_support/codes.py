"""The base of the package's enums."""

from enum import StrEnum


class Code(StrEnum):
    """A string enum whose repr can be pasted back."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"
