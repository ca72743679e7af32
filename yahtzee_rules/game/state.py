"""A whole game as an immutable value."""

import random
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex, final

from ..category import BOXES, Category
from ..dice import Dice, DiceLike, as_dice
from ..errors import FormatError, IllegalPlacementError, YahtzeeError
from ..paper import Table, as_html, as_text, paper_table
from ..placement import place
from ..rules import HASBRO_2016, Rules
from ..scorecard import Scorecard, totals
from ..text import printable, quoted
from ..values import FrozenDict
from .actions import Action, Placement, Roll
from .errors import (
    GameError,
    GameOverError,
    IllegalRecordError,
    InvalidKeepError,
    NoRollsLeftError,
    NothingToUndoError,
    NotRolledError,
)
from .record import read_action, read_record, write_record
from .seating import check_players
from .throwing import checked_positions, positions_of, throw

_ROLLS = 3


@final
class Game:
    """Players in seating order, the first to start. Every action returns a new game."""

    # Each game points to the one before it, so an action and its undo cost the same at any point.
    __slots__ = ("_cards", "_held", "_players", "_previous", "_rolls_left", "_table", "_turn")
    _players: tuple[str, ...]
    _cards: tuple[Scorecard, ...]
    _turn: int
    _table: tuple[int, ...]
    _held: tuple[int, ...]
    _rolls_left: int
    _previous: "Game | None"

    def __new__(cls, players: Iterable[str], *, rules: Rules = HASBRO_2016) -> "Game":
        game = object.__new__(cls)
        game._players = check_players(players)
        game._cards = (Scorecard(rules=rules),) * len(game._players)
        game._turn, game._rolls_left, game._previous = 0, _ROLLS, None
        game._table = game._held = ()
        return game

    def _next(self, table: tuple[int, ...], held: tuple[int, ...], rolls_left: int) -> "Game":
        game = object.__new__(Game)
        game._players, game._cards, game._turn = self._players, self._cards, self._turn
        game._table, game._held, game._rolls_left, game._previous = table, held, rolls_left, self
        return game

    def roll(
        self,
        keep: DiceLike = (),
        *,
        faces: DiceLike | None = None,
        rng: random.Random | None = None,
        hold: Iterable[SupportsIndex] | None = None,
    ) -> "Game":
        """Throw all but the kept dice: `keep` names their faces, or `hold` their positions, 0 to 4.

        `faces` gives just the dice thrown. Without it they come from `rng`, or a private generator.
        """
        if not self._rolls_left:
            self._check_not_over()
            raise NoRollsLeftError(f"{quoted(self.player)} has had three rolls and must fill a box")
        held = positions_of(keep, self._table, self._held)
        if hold is not None:
            if held:
                raise InvalidKeepError("both keep and hold are given; name faces or positions")
            held = checked_positions(hold, self._table)
        table = throw(5 - len(held), faces, rng)
        if held:
            merged = list(table)
            for position in held:
                merged.insert(position, self._table[position])
            table = tuple(merged)
        return self._next(table, held, self._rolls_left - 1)

    def place(self, box: Category | str) -> "Game":
        """Write the dice in a box, which starts the next turn."""
        if not self._table:
            self._check_not_over()
            raise NotRolledError(f"{quoted(self.player)} must roll before filling a box")
        seat = self._seat
        cards = list(self._cards)
        cards[seat] = place(cards[seat], self._table, box)
        game = self._next((), (), 0 if cards[-1].is_complete else _ROLLS)
        game._cards, game._turn = tuple(cards), self._turn + 1
        return game

    def undo(self) -> "Game":
        """The game before the last roll or placement."""
        if self._previous is None:
            raise NothingToUndoError("there is nothing to undo: the game is at its start")
        return self._previous

    @property
    def _seat(self) -> int:
        return self._turn % len(self._players)

    def _check_not_over(self) -> None:
        if self.is_over:
            raise GameOverError("the game is over: every card is complete")

    @property
    def players(self) -> tuple[str, ...]:
        """The names, in order of play."""
        return self._players

    @property
    def rules(self) -> Rules:
        """The rules of every card."""
        return self._cards[0].rules

    @property
    def player(self) -> str | None:
        """Whose turn it is; None once the game is over."""
        return None if self.is_over else self._players[self._seat]

    @property
    def card(self) -> Scorecard:
        """The card of the player whose turn it is; the first player's once the game is over."""
        return self._cards[self._seat]

    @property
    def cards(self) -> Mapping[str, Scorecard]:
        """Every card, by player."""
        return FrozenDict(zip(self._players, self._cards, strict=True))

    @property
    def dice(self) -> Dice | None:
        """The dice on the table; None before the turn's first roll."""
        return as_dice(self._table) if self._table else None

    @property
    def table(self) -> tuple[int, ...]:
        """The faces as they lie, with kept dice in their places; () before the first roll."""
        return self._table

    @property
    def held(self) -> tuple[int, ...]:
        """The positions in `table` of the dice that the last roll kept."""
        return self._held

    @property
    def rolls_left(self) -> int:
        """3 at the start of a turn, down to 0; 0 once the game is over."""
        return self._rolls_left

    @property
    def round(self) -> int:
        """From 1 to 13."""
        return min(self._turn // len(self._players) + 1, len(BOXES))

    @property
    def is_over(self) -> bool:
        """Whether every card is complete."""
        return self._cards[-1].is_complete

    @property
    def standings(self) -> tuple[tuple[str, int], ...]:
        """Each (player, total), highest first; tied players are in order of play."""
        scores = ((name, totals(card).grand_total) for name, card in self.cards.items())
        return tuple(sorted(scores, key=lambda standing: -standing[1]))

    @property
    def winners(self) -> tuple[str, ...]:
        """Everyone with the highest total; no one until the game is over."""
        standings = self.standings if self.is_over else ()
        return tuple(name for name, total in standings if total == standings[0][1])

    @property
    def history(self) -> tuple[Action, ...]:
        """Every action so far, in order."""
        actions, game = [], self
        while (before := game._previous) is not None:
            actions.append(game._action_since(before))
            game = before
        return tuple(reversed(actions))

    def _action_since(self, before: "Game") -> Action:
        seat = before._seat
        if self._table:
            return Roll(self._players[seat], self._table, self._held)
        (filled,) = self._cards[seat].boxes.items() - before._cards[seat].boxes.items()
        return Placement(self._players[seat], *filled)

    def to_json(self) -> str:
        """The record of the game, which every later release can open."""
        return write_record(self.rules, self._players, self.history)

    @classmethod
    def from_json(cls, text: str | bytes) -> "Game":
        """Replay a record through the rules. Raises `FormatError` if it is damaged or illegal."""
        try:
            rules, players, actions = read_record(text)
            game = cls(players, rules=rules)
        except YahtzeeError as error:
            raise FormatError(str(error)) from None
        for number, data in enumerate(actions, 1):
            try:
                game = game._replay(read_action(data))
            except YahtzeeError as error:
                turn = (
                    f"round {game.round}, {game.player}'s turn" if game.player else "after the end"
                )
                message = f"action {number} ({printable(turn)}): {error}"
                if isinstance(error, IllegalPlacementError):
                    raise IllegalRecordError(message, number, error.ruling) from None
                if isinstance(error, GameError):
                    raise IllegalRecordError(message, number, None) from None
                raise FormatError(message) from None
        return game

    def _replay(self, action: Action) -> "Game":
        self._check_not_over()
        if action.player != self.player:
            raise GameError(f"the record has {quoted(action.player)} playing out of turn")
        if isinstance(action, Placement):
            game = self.place(action.category)
            points = game._cards[self._seat][action.category]
            if points != action.points:
                raise GameError(
                    f"the record writes {quoted(action.points)} in {action.category.label}, "
                    f"but {self.dice} scores {points} there"
                )
            return game
        thrown = [face for position, face in enumerate(action.table) if position not in action.held]
        game = self.roll(hold=action.held, faces=thrown)
        if game._table != action.table:
            raise GameError(f"held dice change their faces, from {self._table} to {action.table}")
        return game

    def _identity(self) -> tuple[object, ...]:
        return self.rules, self._players, self.history

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        return Game.from_json, (self.to_json(),)

    def __repr__(self) -> str:
        if self._previous is None:
            return f"Game({list(self._players)!r}, rules={self.rules!r})"
        return f"Game.from_json({self.to_json()!r})"

    def __str__(self) -> str:
        return as_text(self._paper())

    def _repr_html_(self) -> str:
        return as_html(self._paper())

    def _paper(self) -> Table:
        return paper_table([(name, card.boxes, totals(card)) for name, card in self.cards.items()])
