"""The players, and who starts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise

from .._support.arguments import mismatch
from .._support.numbers import whole_number
from .._support.text import quoted
from ..dice import DiceLike, DiceTypeError
from ..errors import InvalidDiceError
from ..scorecard import Scorecard
from .errors import InvalidPlayersError, PlayersTypeError
from .throwing import Generator, throw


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


def turns_played(cards: Mapping[str, Scorecard]) -> int:
    """How many turns, taken in seating order, give these cards."""
    if not isinstance(cards, Mapping) or not all(isinstance(c, Scorecard) for c in cards.values()):
        raise PlayersTypeError(mismatch("cards", cards, "a Scorecard for each name"))
    first = check_players(cards)[0]
    counts = {name: len(card.boxes) for name, card in cards.items()}
    for before, name in pairwise(cards):
        if cards[name].rules != cards[first].rules:
            raise InvalidPlayersError(
                f"{quoted(name)} plays {cards[name].rules}, but {quoted(first)} plays "
                f"{cards[first].rules}; give all the same rules, as with_rules does"
            )
        if not counts[first] - 1 <= counts[name] <= counts[before]:
            other = before if counts[name] > counts[before] else first
            raise InvalidPlayersError(
                f"no order of turns leaves {quoted(other)} with {counts[other]} and "
                f"{quoted(name)} with {counts[name]} of 13 boxes filled; "
                "list the players from the one who started"
            )
    return sum(counts.values())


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
    if whole_number(dice) not in (1, 5):
        error = DiceTypeError if whole_number(dice) is None else InvalidDiceError
        raise error(mismatch("dice", dice, "1 or 5, because a roll-off takes 1 die or 5"))
    if faces is not None and not isinstance(faces, Iterable):
        raise DiceTypeError(mismatch("faces", faces, "a list of throws, such as [[2], [6]]"))
    given = None if faces is None else iter(faces)
    contenders, throws = seats, []
    while len(contenders) > 1:
        sums = {}
        for name in contenders:
            thrown = None if given is None else next(given, None)
            if given is not None and thrown is None:
                raise InvalidDiceError(f"the faces ran out; {quoted(name)} has to throw next")
            throws.append((name, throw(dice, thrown, rng)))
            sums[name] = sum(throws[-1][1])
        best = max(sums.values())
        contenders = tuple(name for name in contenders if sums[name] == best)
    first = seats.index(contenders[0])
    return RollOff(seats[first:] + seats[:first], tuple(throws))
