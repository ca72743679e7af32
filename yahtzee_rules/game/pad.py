"""The score pad: everyone's card, who has resigned, and whose turn it is."""

from collections.abc import Mapping
from typing import NamedTuple

from .._support.arguments import mismatch
from .._support.text import quoted
from .._support.trees import Tree, tree_of
from ..category import BOXES
from ..scorecard import Scorecard, totals
from .errors import InvalidPlayersError, PlayersTypeError

ROUNDS = len(BOXES)


class Players(NamedTuple):
    """The names in order of play, and the seat of each, which counts from 0."""

    names: tuple[str, ...]
    seats: Mapping[str, int]

    def seat_of(self, player: str) -> int:
        if not isinstance(player, str):
            raise PlayersTypeError(mismatch("player", player, f"one of {quoted(self.names)}"))
        if player not in self.seats:
            raise InvalidPlayersError(f"{quoted(player)} is not one of {quoted(self.names)}")
        return self.seats[player]


class Pad:
    """It is never changed. A game keeps every pad for undo, so they share what they can."""

    __slots__ = ("card", "cards", "has_resigned", "is_over", "player", "players", "turns_passed")

    def __init__(
        self, players: Players, cards: Tree[Scorecard], has_resigned: Tree[bool], turns_passed: int
    ) -> None:
        self.players = players
        self.cards = cards
        self.has_resigned = has_resigned
        # The turns of players who have resigned count as passed.
        self.turns_passed = turns_passed
        rounds_passed, seat = divmod(turns_passed, len(players.names))
        self.is_over = rounds_passed >= ROUNDS
        # This is whose turn it is, or the first player once the game is over.
        self.player = players.names[seat]
        self.card = cards[seat]

    @property
    def round(self) -> int:
        return min(self.turns_passed // len(self.players.names) + 1, ROUNDS)

    def card_of(self, player: str) -> Scorecard:
        return self.cards[self.players.seat_of(player)]

    def cards_by_player(self) -> dict[str, Scorecard]:
        return dict(zip(self.players.names, self.cards, strict=True))

    def resigned(self) -> tuple[str, ...]:
        seats = zip(self.players.names, self.has_resigned, strict=True)
        return tuple(name for name, has_resigned in seats if has_resigned)

    def standings(self) -> tuple[tuple[str, int], ...]:
        resigned = set(self.resigned())
        scores = {name: totals(card).grand_total for name, card in self.cards_by_player().items()}
        ranked = sorted(scores, key=lambda name: (name in resigned, -scores[name]))
        return tuple((name, scores[name]) for name in ranked)

    def winners(self) -> tuple[str, ...]:
        if not self.is_over:
            return ()
        resigned = set(self.resigned())
        scores = {name: total for name, total in self.standings() if name not in resigned}
        best = max(scores.values(), default=0)
        return tuple(name for name, total in scores.items() if total == best)

    def after_turn(self, card: Scorecard) -> "Pad":
        """The player now has this card, and the turn goes to the next who has not resigned."""
        seats = len(self.players.names)
        cards = self.cards.with_item(self.turns_passed % seats, card)
        turn = self.turns_passed + 1
        while self.has_resigned[turn % seats] and turn < ROUNDS * seats:
            turn += 1
        return Pad(self.players, cards, self.has_resigned, turn)

    def with_card(self, player: str, card: Scorecard) -> "Pad":
        cards = self.cards.with_item(self.players.seat_of(player), card)
        return Pad(self.players, cards, self.has_resigned, self.turns_passed)

    def after_resignation(self, player: str) -> "Pad":
        seat = self.players.seat_of(player)
        if self.has_resigned[seat]:
            raise InvalidPlayersError(f"{quoted(player)} has resigned already")
        has_resigned = self.has_resigned.with_item(seat, True)
        pad = Pad(self.players, self.cards, has_resigned, self.turns_passed)
        if player == self.player:
            return pad.after_turn(self.card)
        return pad


def pad_of(cards: Mapping[str, Scorecard]) -> Pad:
    """The pad of cards that have been checked to be in step."""
    players = Players(tuple(cards), {name: seat for seat, name in enumerate(cards)})
    turns_passed = sum(len(card.boxes) for card in cards.values())
    return Pad(players, tree_of(list(cards.values())), tree_of([False] * len(cards)), turns_passed)
