"""The read-only mappings that cards and games give. Stored pickles name this module."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, NoReturn, TypeVar, overload

from .category import Category

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")
_Default = TypeVar("_Default")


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


class PointsByBox(Mapping[Category, int]):
    """For type checkers: a mapping whose boxes may also be given by value, as in "fours"."""

    @abstractmethod
    def __getitem__(self, box: Category | str) -> int: ...

    @overload
    def get(self, box: Category | str, /) -> int | None: ...
    @overload
    def get(self, box: Category | str, default: _Default, /) -> int | _Default: ...
    @abstractmethod
    def get(self, box: Category | str, default: object = None, /) -> object: ...
