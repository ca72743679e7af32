"""What a player can do, as a game's history records it."""

from dataclasses import dataclass
from typing import TypeAlias

from ..category import Category


@dataclass(frozen=True, slots=True)
class Roll:
    """A throw: the five faces on the table after it, and the positions that were held."""

    player: str
    table: tuple[int, ...]
    held: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Placement:
    """A box filled, with the points written in it."""

    player: str
    category: Category
    points: int


@dataclass(frozen=True, slots=True)
class Resignation:
    """A player who left the game."""

    player: str


Action: TypeAlias = Roll | Placement | Resignation
