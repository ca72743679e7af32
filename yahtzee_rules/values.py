"""Building blocks of the package's immutable values."""

from enum import StrEnum
from operator import index
from typing import Any, NoReturn, TypeVar, dataclass_transform

from .errors import YahtzeeError
from .text import quoted

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class Code(StrEnum):
    """A string enum whose repr can be pasted back."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Frozen:
    """An immutable value with keyword fields.

    The core uses this in place of `dataclasses`, which would nearly double its import time.
    """

    def __init__(self, **fields: Any) -> None:
        names = type(self).__annotations__
        if fields.keys() != names.keys():
            raise TypeError(f"{type(self).__name__} takes {', '.join(names)}")
        vars(self).update(fields)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError(f"cannot change {name!r}: a {type(self).__name__} is immutable")

    __delattr__ = __setattr__

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(frozenset(vars(self).items()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"


class FrozenDict(dict[_Key, _Value]):
    """A read-only dict. Unlike a mapping proxy, it can be hashed, pickled and dumped as JSON."""

    __slots__ = ()

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("this mapping is read-only; dict(...) makes a copy that you can change")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


def whole_number(value: Any) -> int | None:
    """The value as a plain int if it is an integer of any library, but not a bool or a float."""
    if isinstance(value, bool):
        return None
    try:
        return int(index(value))
    except TypeError:
        return None


def number_up_to(most: int, name: str, value: object, error: type[YahtzeeError]) -> int:
    """The value as a plain int, if it is a whole number from 0 to `most`."""
    number = whole_number(value)
    if number is None or not 0 <= number <= most:
        raise error(f"{name} is {quoted(value)}; expected a whole number from 0 to {most:,}")
    return number
