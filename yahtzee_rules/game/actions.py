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
    """A box filled from the dice on the table, with the points that they score there."""

    player: str
    category: Category
    points: int


@dataclass(frozen=True, slots=True)
class WrittenTurn:
    """A box filled from its points alone, and whether that earned a Yahtzee bonus."""

    player: str
    category: Category
    points: int
    yahtzee_bonus: bool


@dataclass(frozen=True, slots=True)
class Correction:
    """An entry of `was` points in `category`, which became `points` in the box `to`.

    `to` is the same box unless the entry was moved. `yahtzee_bonuses` is the card's new count.
    """

    player: str
    category: Category
    was: int
    to: Category
    points: int
    yahtzee_bonuses: int


@dataclass(frozen=True, slots=True)
class Resignation:
    """A player who left the game."""

    player: str


Action: TypeAlias = Roll | Placement | WrittenTurn | Correction | Resignation
