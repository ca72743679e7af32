"""An immutable sequence in which one item can be replaced without copying all the others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

_Item = TypeVar("_Item")
_MOST_PARTS = 16


class Leaf(tuple[_Item, ...]):
    """So few items that copying them costs nothing."""

    __slots__ = ()

    def with_item(self, index: int, item: _Item) -> "Leaf[_Item]":
        items = list(self)
        items[index] = item
        return Leaf(items)


@dataclass(frozen=True, slots=True)
class Branch(Generic[_Item]):
    """Smaller trees. A changed copy shares all of them but one."""

    parts: "Leaf[Tree[_Item]]"
    items_per_part: int

    def __getitem__(self, index: int) -> _Item:
        part, index_in_part = divmod(index, self.items_per_part)
        return self.parts[part][index_in_part]

    def __iter__(self) -> Iterator[_Item]:
        for part in self.parts:
            yield from part

    def with_item(self, index: int, item: _Item) -> "Branch[_Item]":
        part, index_in_part = divmod(index, self.items_per_part)
        changed = self.parts[part].with_item(index_in_part, item)
        return Branch(self.parts.with_item(part, changed), self.items_per_part)


Tree: TypeAlias = Leaf[_Item] | Branch[_Item]


def tree_of(items: Sequence[_Item]) -> Tree[_Item]:
    if len(items) <= _MOST_PARTS:
        return Leaf(items)
    items_per_part = _MOST_PARTS
    while items_per_part * _MOST_PARTS < len(items):
        items_per_part *= _MOST_PARTS
    starts = range(0, len(items), items_per_part)
    parts = Leaf(tree_of(items[start : start + items_per_part]) for start in starts)
    return Branch(parts, items_per_part)
