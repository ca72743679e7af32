"""The players, and who starts."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

from .._support.arguments import mismatch
from .._support.numbers import whole_number
from .._support.text import quoted
from ..dice import DiceLike, DiceTypeError, Generator, InvalidDiceError
from ..scorecard import Scorecard
from .errors import InvalidPlayersError, PlayersTypeError
from .throwing import throw


def check_players(players: Iterable[str]) -> tuple[str, ...]:
    """The names in seating order, if they are one or more different names."""
    # A string would seat each of its letters, and a set has no order to seat them in.
    is_ordered = isinstance(players, Iterable) and not isinstance(players, str | set | frozenset)
    names = tuple(players) if is_ordered else ()
    if not names:
        error = InvalidPlayersError if is_ordered else PlayersTypeError
        raise error(mismatch("players", players, "a list of names, such as ['Ann', 'Ben']"))
    seen = set()
    for name in names:
        if not isinstance(name, str) or not name.strip():
            raise InvalidPlayersError(f"{quoted(name)} is no name; expected some text")
        if name in seen:
            raise InvalidPlayersError(f"two players are called {quoted(name)}; rename one")
        seen.add(name)
    return names


def check_cards(cards: Mapping[str, Scorecard]) -> None:
    """Refuse cards that no turns, taken in seating order under one set of rules, could give."""
    if not isinstance(cards, Mapping) or not all(isinstance(c, Scorecard) for c in cards.values()):
        raise PlayersTypeError(mismatch("cards", cards, "a Scorecard for each name"))
    first = check_players(cards)[0]
    for neighbour, name in pairwise(cards):
        if cards[name].rules != cards[first].rules:
            raise InvalidPlayersError(
                f"{quoted(name)} plays {cards[name].rules}, but {quoted(first)} plays "
                f"{cards[first].rules}; give all the same rules, as with_rules does"
            )
        filled = len(cards[name].boxes)
        if filled > len(cards[neighbour].boxes):
            raise _out_of_step(cards, neighbour, name)
        if filled < len(cards[first].boxes) - 1:
            raise _out_of_step(cards, first, name)


def _out_of_step(cards: Mapping[str, Scorecard], earlier: str, later: str) -> InvalidPlayersError:
    return InvalidPlayersError(
        f"no order of turns leaves {quoted(earlier)} with {len(cards[earlier].boxes)} and "
        f"{quoted(later)} with {len(cards[later].boxes)} of 13 boxes filled; "
        "list the players from the one who started"
    )


@dataclass(frozen=True)
class RollOff:
    """The players in order of play, and each (player, faces) throw that decided it."""

    order: tuple[str, ...]
    throws: tuple[tuple[str, tuple[int, ...]], ...]


def roll_off(
    players: Iterable[str],
    *,
    dice: int = 1,
    faces: Iterable[DiceLike] | None = None,
    rng: Generator | None = None,
) -> RollOff:
    """Decide who starts: the highest sum of 1 die, or of the classic 5. Those tied throw again.

    `faces` gives real dice, one throw at a time in seating order, and is read only as needed.

    >>> roll_off(["Ann", "Ben", "Cy"], faces=[[2], [6], [4]]).order
    ('Ben', 'Cy', 'Ann')
    """
    seats = check_players(players)
    count = whole_number(dice)
    if count not in (1, 5):
        error = DiceTypeError if count is None else InvalidDiceError
        raise error(mismatch("dice", dice, "1 or 5, because a roll-off takes 1 die or 5"))
    if faces is not None and not isinstance(faces, Iterable):
        raise DiceTypeError(mismatch("faces", faces, "a list of throws, such as [[2], [6]]"))
    real_throws = None if faces is None else iter(faces)
    contenders, throws = seats, []
    while len(contenders) > 1:
        sums = {}
        for name in contenders:
            thrown = throw(dice, _next_real_throw(real_throws, name), rng)
            throws.append((name, thrown))
            sums[name] = sum(thrown)
        best = max(sums.values())
        contenders = tuple(name for name in contenders if sums[name] == best)
    first = seats.index(contenders[0])
    return RollOff(seats[first:] + seats[:first], tuple(throws))


def _next_real_throw(real_throws: Iterator[DiceLike] | None, player: str) -> DiceLike | None:
    if real_throws is None:
        return None
    faces = next(real_throws, None)
    if faces is None:
        raise InvalidDiceError(f"the faces ran out; {quoted(player)} has to throw next")
    return faces
