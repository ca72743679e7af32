"""A whole game as an immutable value."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, TypeAlias, final

from .._support.arguments import FormatTypeError, mismatch
from .._support.fields import JsonField
from .._support.tables import Table, as_html, as_text
from .._support.text import printable, quoted
from ..category import BOXES, Category
from ..dice import Dice, DiceLike, as_dice
from ..errors import FormatError, IllegalPlacementError, YahtzeeError
from ..placement import legal_placements, place
from ..rules import HASBRO_2016, Rules
from ..scorecard import Scorecard, paper_table, totals
from ..slips import is_dice
from ..values import FrozenDict
from .actions import Action, Placement, Resignation, Roll
from .errors import (
    GameError,
    GameOverError,
    IllegalRecordError,
    InvalidKeepError,
    InvalidPlayersError,
    NoRollsLeftError,
    NothingToUndoError,
    NotRolledError,
    PlayersTypeError,
)
from .record import SCHEMA, read_action, read_record, write_record
from .seating import check_players, turns_played
from .throwing import Generator, Hold, checked_positions, positions_of, throw
from .view import View, card_view, moves_of

_ROLLS = 3


# The cards played so far in a round, latest first: a seat, its card, and the rest.
_Played: TypeAlias = "tuple[int, Scorecard, _Played] | None"


@final
class Game(JsonField):
    """Players in seating order, the first to start. Every action returns a new game.

    >>> game = Game(["Ann", "Ben"]).roll(faces="26636").roll("666", faces="22")
    >>> game.place("full house").standings
    (('Ann', 25), ('Ben', 0))
    """

    # Each game points to the one before it, and shares with it the cards as the round began. So
    # an action and its undo cost the same at any point, and with any number of players.
    __slots__ = (
        "_cards",
        "_gone",
        "_held",
        "_played",
        "_players",
        "_previous",
        "_rolls_left",
        "_table",
        "_turn",
    )
    _players: tuple[str, ...]
    _cards: tuple[Scorecard, ...]
    _played: _Played
    _gone: int  # a bit for each seat that has resigned
    _turn: int
    _table: tuple[int, ...]
    _held: tuple[int, ...]
    _rolls_left: int
    _previous: "Game | None"
    _json_schema: ClassVar[dict[str, Any]] = SCHEMA

    def __new__(cls, players: Iterable[str], *, rules: Rules | str = HASBRO_2016) -> "Game":
        game = object.__new__(cls)
        game._players = check_players(players)
        game._cards = (Scorecard(rules=rules),) * len(game._players)
        game._turn, game._rolls_left, game._previous = 0, _ROLLS, None
        game._table = game._held = ()
        game._played, game._gone = None, 0
        return game

    @classmethod
    def from_cards(cls, cards: Mapping[str, Scorecard]) -> "Game":
        """Go on from these cards, in seating order, if some order of turns gives them.

        >>> Game.from_cards({"Ann": Scorecard({"chance": 22}), "Ben": Scorecard()}).player
        'Ben'
        """
        turns, game = turns_played(cards), cls(cards)
        game._cards, game._turn = tuple(cards.values()), turns
        game._rolls_left *= not game.is_over
        return game

    def _next(self, table: tuple[int, ...], held: tuple[int, ...], rolls_left: int) -> "Game":
        game = object.__new__(Game)
        game._players, game._cards, game._turn = self._players, self._cards, self._turn
        game._table, game._held, game._rolls_left, game._previous = table, held, rolls_left, self
        game._played, game._gone = self._played, self._gone
        return game

    def _pass_the_dice(self) -> None:
        """Finish a game that is being made: the next player who has not resigned is to roll."""
        seats = len(self._players)
        round_, self._turn = self._turn // seats, self._turn + 1
        while self._gone and self._gone >> self._seat & 1 and not self.is_over:
            self._turn += 1
        if self._turn // seats > round_:
            self._cards, self._played = self._latest_cards(), None
        self._table = self._held = ()
        self._rolls_left = 0 if self.is_over else _ROLLS

    def _latest_cards(self) -> tuple[Scorecard, ...]:
        cards, played = list(self._cards), self._played
        while played:
            seat, card, played = played
            cards[seat] = card
        return tuple(cards)

    def roll(
        self,
        keep: DiceLike = (),
        *,
        faces: DiceLike | None = None,
        rng: Generator | None = None,
        hold: Hold | None = None,
    ) -> "Game":
        """Throw all but the kept dice: `keep` names their faces, `hold` their positions or a mask.

        `faces` gives just the dice thrown. Without it they come from `rng`, or a private generator.
        """
        if not self._rolls_left:
            self._check_not_over()
            raise NoRollsLeftError(f"{quoted(self.player)} has had three rolls and must fill a box")
        try:
            held = positions_of(keep, self._table, self._held)
        except InvalidKeepError as error:
            if faces is None and rng is None and is_dice(keep):
                fix = f"to say what was thrown, write roll(faces={quoted(keep)})"
                raise InvalidKeepError(f"{error}; {fix}") from None
            raise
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
        seat, game = self._seat, self._next((), (), 0)
        game._played = seat, place(self._cards[seat], self._table, box), self._played
        game._pass_the_dice()
        return game

    def resign(self, player: str) -> "Game":
        """The player leaves, in anyone's turn. The card stays as it is, and cannot win.

        >>> game = Game(["Ann", "Ben"]).resign("Ann")
        >>> game.player, game.resigned
        ('Ben', ('Ann',))
        """
        self._check_not_over()
        if not isinstance(player, str):
            raise PlayersTypeError(mismatch("player", player, f"one of {quoted(self._players)}"))
        if player not in self._players:
            raise InvalidPlayersError(f"{quoted(player)} is not one of {quoted(self._players)}")
        seat = self._players.index(player)
        if self._gone >> seat & 1:
            raise InvalidPlayersError(f"{quoted(player)} has resigned already")
        game = self._next(self._table, self._held, self._rolls_left)
        game._gone |= 1 << seat
        if seat == self._seat:
            game._pass_the_dice()
        return game

    def undo(self) -> "Game":
        """The game before the last action."""
        if self._previous is None:
            raise NothingToUndoError("there is nothing to undo: the game is at its start")
        return self._previous

    @property
    def _seat(self) -> int:
        return self._turn % len(self._players)

    def _check_not_over(self) -> None:
        if self.is_over:
            raise GameOverError("the game is over: no player has a turn left")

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
        return FrozenDict(zip(self._players, self._latest_cards(), strict=True))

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
        """Whether every card is complete, but for those of players who resigned."""
        return self._turn >= len(BOXES) * len(self._players)

    @property
    def resigned(self) -> tuple[str, ...]:
        """The players who have left, in seating order."""
        return tuple(name for seat, name in enumerate(self._players) if self._gone >> seat & 1)

    @property
    def standings(self) -> tuple[tuple[str, int], ...]:
        """Each (player, total), highest first; ties are in order of play, and leavers come last."""
        resigned = set(self.resigned)
        scores = ((name, totals(card).grand_total) for name, card in self.cards.items())
        return tuple(sorted(scores, key=lambda pair: (pair[0] in resigned, -pair[1])))

    @property
    def winners(self) -> tuple[str, ...]:
        """Those who stayed and have the highest total; no one until the game is over."""
        standings = (
            self.standings[: len(self._players) - self._gone.bit_count()] if self.is_over else ()
        )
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
        if self._gone != before._gone:
            return Resignation(self._players[(self._gone ^ before._gone).bit_length() - 1])
        if self._table:
            return Roll(self._players[seat], self._table, self._held)
        card = self._played[1] if self._played else self._cards[seat]
        (filled,) = card.boxes.items() - before._cards[seat].boxes.items()
        return Placement(self._players[seat], *filled)

    def _start(self) -> "Game":
        game = self
        while game._previous is not None:
            game = game._previous
        return game

    def view(self) -> View:
        """All that a front end shows, as JSON-ready data.

        >>> Game(["Ann"]).roll(faces="21345").view()["moves"][10]
        {'category': 'large_straight', 'points': 40, 'yahtzee_bonus': 0, 'upper_bonus': 0}
        """
        return {
            "player": self.player,
            "round": self.round,
            "dice": list(self._table),
            "held": list(self._held),
            "rolls_left": self._rolls_left,
            "moves": moves_of(self.card, self._table),
            "cards": [card_view(name, card) for name, card in self.cards.items()],
            "standings": [{"player": name, "total": total} for name, total in self.standings],
            "winners": list(self.winners),
            "resigned": list(self.resigned),
            "is_over": self.is_over,
        }

    def to_json(self) -> str:
        """The record of the game, which every later release can open."""
        return write_record(self._start().cards, self.history)

    @classmethod
    def from_json(cls, text: str | bytes) -> "Game":
        """Replay a record through the rules. Raises `FormatError` if it is damaged or illegal."""
        if not isinstance(text, str | bytes | bytearray):
            raise FormatTypeError(mismatch("text", text, "the JSON text that to_json() gives"))
        try:
            cards, actions = read_record(text)
            game = cls.from_cards(cards)
        except YahtzeeError as error:
            raise FormatError(str(error)) from None
        for number, data in enumerate(actions, 1):
            try:
                game = game._replay(read_action(data))
            except YahtzeeError as error:
                turn = (
                    f"round {game.round}, {game.player}'s turn" if game.player else "after the end"
                )
                cause = error.ruling if isinstance(error, IllegalPlacementError) else error
                message = f"action {number} ({printable(turn)}): {cause}"
                if isinstance(error, IllegalPlacementError):
                    raise IllegalRecordError(message, number, error.ruling) from None
                if isinstance(error, GameError):
                    raise IllegalRecordError(message, number, None) from None
                raise FormatError(message) from None
        return game

    def _replay(self, action: Action) -> "Game":
        self._check_not_over()
        if isinstance(action, Resignation):
            return self.resign(action.player)
        if action.player != self.player:
            raise GameError(f"the record has {quoted(action.player)} playing out of turn")
        if isinstance(action, Placement):
            game = self.place(action.category)
            points = legal_placements(self.card, self._table)[action.category]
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

    @classmethod
    def _from_json_form(cls, data: Any) -> "Game":
        return cls.from_json(data if isinstance(data, str) else json.dumps(data, default=repr))

    def _json_form(self) -> object:
        return json.loads(self.to_json())

    def _identity(self) -> tuple[object, ...]:
        return self._players, self._start()._cards, self.history

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        return Game.from_json, (self.to_json(),)

    def __repr__(self) -> str:
        if self._previous is None and not self._turn:
            return f"Game({list(self._players)!r}, rules={self.rules!r})"
        return f"Game.from_json({self.to_json()!r})"

    def __str__(self) -> str:
        return as_text(self._paper())

    def _repr_html_(self) -> str:
        return as_html(self._paper())

    def _paper(self) -> Table:
        gone = set(self.resigned)
        cards = self.cards.items()
        return paper_table(
            [(n + " (resigned)" * (n in gone), c.boxes, totals(c)) for n, c in cards]
        )
