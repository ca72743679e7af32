"""A whole game as an immutable value: a position, and the game before it."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, final

from .._paper import PaperColumn, paper_table
from .._slips import is_dice
from .._support.arguments import FormatTypeError, mismatch
from .._support.fields import JsonField
from .._support.numbers import check_optional_flag
from .._support.tables import Table, as_html, as_text
from .._support.text import quoted, shortened
from ..category import Category
from ..dice import Dice, DiceLike, Generator, as_dice, read_faces
from ..rules import HASBRO_2016, Rules, as_rules
from ..ruling import IllegalPlacementError
from ..scorecard import Scorecard, totals
from ..values import FrozenDict
from .actions import Action
from .correcting import after_change, checked_change, counted_bonuses
from .editions import Objection, objections_to
from .errors import InvalidCorrectionError, InvalidKeepError, NothingToUndoError, RefusedBoxError
from .events import Event, events_in
from .header import Header, Tags, header_of
from .moves import Advised, Move, moves_in
from .pad import pad_of
from .position import NO_DICE, Position, start_of_turn
from .record import SCHEMA, GameData, opened, parsed, record_data, record_text
from .replaying import replayed
from .seating import check_cards, check_players
from .throwing import Hold, positions_of
from .view import View, view_of

_new = object.__new__


@final
class Game(JsonField):
    """Players in seating order, the first to start. Every action returns a new game.

    With a `seed` it throws its own dice, which no undo can change. `tags` are saved with it.

    >>> game = Game(["Ann", "Ben"]).roll(faces="26636").roll("666", faces="22")
    >>> game.place("full house").standings
    (('Ann', 25), ('Ben', 0))
    """

    __slots__ = ("_header", "_now", "_previous")
    _header: Header
    _now: Position
    _previous: "Game | None"
    _json_schema: ClassVar[dict[str, Any]] = SCHEMA

    def __new__(
        cls,
        players: Iterable[str],
        *,
        rules: Rules | str = HASBRO_2016,
        seed: int | None = None,
        tags: Tags | None = None,
    ) -> "Game":
        cards = dict.fromkeys(check_players(players), Scorecard(rules=rules))
        return _game_at(start_of_turn(pad_of(cards)), None, header_of(seed, tags))

    @classmethod
    def from_cards(
        cls, cards: Mapping[str, Scorecard], *, seed: int | None = None, tags: Tags | None = None
    ) -> "Game":
        """Go on from these cards, in seating order, if some order of turns gives them.

        >>> Game.from_cards({"Ann": Scorecard({"chance": 22}), "Ben": Scorecard()}).player
        'Ben'
        """
        check_cards(cards)
        return _game_at(start_of_turn(pad_of(cards)), None, header_of(seed, tags))

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Each different move once, but for keeping all five dice; none once the game is over."""
        return moves_in(self._now)

    def apply(self, move: Move | str | Advised, *, rng: Generator | None = None) -> "Game":
        """The game after a `Move`, its text, or an option from `advice`.

        A wrong move raises a `GameError`, whose `code` says what is wrong with it.

        >>> game = Game(["Ann"], seed=1).apply("roll")
        >>> game.apply(game.legal_moves[-1]).card
        Scorecard({Category.CHANCE: 22})
        """
        move = Move(move)
        if move.category is None:
            rng = self._header.generator_for(self._now, rng)
            rolled = self._now.after_roll(move.keep or NO_DICE, None, rng, None)
            return _game_at(rolled, self, self._header)
        try:
            return self.place(move.category)
        except IllegalPlacementError as error:
            raise RefusedBoxError(str(error), error.ruling) from None

    def roll(
        self,
        keep: DiceLike = NO_DICE,
        *,
        faces: DiceLike | None = None,
        rng: Generator | None = None,
        hold: Hold | None = None,
    ) -> "Game":
        """Throw all but the kept dice: `keep` names their faces, `hold` their positions or a mask.

        `faces` gives just the dice thrown. Without it they come from the game's seed, or else from
        `rng` or a private generator.
        """
        generator = rng
        # The header tests the seed too, but this spares an unseeded game a call for every roll.
        if self._header.seed is not None and faces is None:
            generator = self._header.generator_for(self._now, rng)
        try:
            return _game_at(self._now.after_roll(keep, faces, generator, hold), self, self._header)
        except InvalidKeepError as error:
            if faces is None and rng is None and is_dice(keep):
                fix = f"to say what was thrown, write roll(faces={quoted(keep)})"
                raise InvalidKeepError(f"{error}; {fix}") from None
            raise

    def place(self, box: Category | str) -> "Game":
        """Score the dice in a box, which starts the next turn."""
        return _game_at(self._now.after_placing(box), self, self._header)

    def write(
        self, box: Category | str, points: int, *, yahtzee_bonus: bool | None = None
    ) -> "Game":
        """This player's turn from its points alone, as the core's `write` takes them.

        If dice on the table give those points, this is their placement. If they do not, they must
        have been rolled again, so the turn needs a roll left.

        >>> Game(["Ann", "Ben"]).write("fours", 12).write("chance", 22).standings
        (('Ben', 22), ('Ann', 12))
        """
        return _game_at(self._now.after_writing(box, points, yahtzee_bonus), self, self._header)

    def correct(
        self,
        player: str,
        box: Category | str,
        points: int,
        *,
        to: Category | str | None = None,
        yahtzee_bonus: bool | None = None,
        yahtzee_bonuses: int | None = None,
    ) -> "Game":
        """Change a filled box, or move its entry to the open box `to`. The turn stays as it is.

        The Yahtzee bonuses are kept, unless `yahtzee_bonus` says whether that turn earned one, or
        `yahtzee_bonuses` gives the card's count. Without the count, a correction is refused if its
        turn would have been illegal, or if the turns leave the bonuses in question.

        >>> game = Game(["Ann", "Ben"]).write("fours", 12).correct("Ann", "fours", 16)
        >>> game.player, game.cards["Ann"]["fours"]
        ('Ben', 16)
        """
        change = checked_change(self._now, player, box, points, to)
        check_optional_flag("yahtzee_bonus", yahtzee_bonus)
        if yahtzee_bonuses is None:
            yahtzee_bonuses = counted_bonuses(positions_in(self), change, yahtzee_bonus)
        elif yahtzee_bonus is not None:
            raise InvalidCorrectionError(
                "say whether this turn had a bonus or give the card's count, not both"
            )
        return _game_at(after_change(self._now, change, yahtzee_bonuses), self, self._header)

    def resign(self, player: str) -> "Game":
        """The player leaves, in anyone's turn. The card stays as it is, and cannot win.

        >>> game = Game(["Ann", "Ben"]).resign("Ann")
        >>> game.player, game.resigned
        ('Ben', ('Ann',))
        """
        return _game_at(self._now.after_resignation(player), self, self._header)

    def undo(self) -> "Game":
        """The game before the last action, with the tags that it has now."""
        if self._previous is None:
            raise NothingToUndoError("there is nothing to undo: the game is at its start")
        if self._previous._header is self._header:
            return self._previous
        return _game_at(self._previous._now, self._previous._previous, self._header)

    @property
    def can_undo(self) -> bool:
        """Whether there has been any action."""
        return self._previous is not None

    @property
    def tags(self) -> Mapping[str, str]:
        """Text under names, such as "date", as in the headers of a chess game."""
        return self._header.tags

    def with_tags(self, tags: Tags) -> "Game":
        """The same game with these tags set, or removed for None. Its other tags stay.

        >>> Game(["Ann"], tags={"event": "Final"}).with_tags({"date": "2024-03-12"}).tags
        {'event': 'Final', 'date': '2024-03-12'}
        """
        return _game_at(self._now, self._previous, self._header.with_tags(tags))

    def positions_of(self, faces: DiceLike) -> tuple[int, ...]:
        """Where these faces lie, as `hold` takes them. Among equal faces, held dice come first.

        >>> Game(["Ann"]).roll(faces="26163").positions_of("66")
        (1, 3)
        """
        return positions_of(read_faces(faces, "faces"), self._now.table, self._now.held)

    @property
    def players(self) -> tuple[str, ...]:
        """The names, in order of play."""
        return self._now.pad.players.names

    @property
    def rules(self) -> Rules:
        """The rules of every card."""
        return self.card.rules

    @property
    def player(self) -> str | None:
        """Whose turn it is; None once the game is over."""
        return None if self.is_over else self._now.pad.player

    @property
    def card(self) -> Scorecard:
        """The card of the player whose turn it is; the first player's once the game is over."""
        return self._now.pad.card

    @property
    def cards(self) -> Mapping[str, Scorecard]:
        """Every card, by player."""
        return FrozenDict(self._now.pad.cards_by_player())

    @property
    def dice(self) -> Dice | None:
        """The dice on the table; None before the turn's first roll."""
        table = self._now.table
        return as_dice(table) if table else None

    @property
    def table(self) -> tuple[int, ...]:
        """The faces as they lie, with kept dice in their places; () before the first roll."""
        return self._now.table

    @property
    def held(self) -> tuple[int, ...]:
        """The positions in `table` of the dice that the last roll kept."""
        return self._now.held

    @property
    def rolls_left(self) -> int:
        """3 at the start of a turn, down to 0; 0 once the game is over."""
        return self._now.rolls_left

    @property
    def round(self) -> int:
        """From 1 to 13."""
        return self._now.pad.round

    @property
    def is_over(self) -> bool:
        """Whether every card is complete, but for those of players who resigned."""
        return self._now.pad.is_over

    @property
    def resigned(self) -> tuple[str, ...]:
        """The players who have left, in seating order."""
        return self._now.pad.resigned()

    @property
    def standings(self) -> tuple[tuple[str, int], ...]:
        """Each (player, total), highest first; ties are in order of play, and leavers come last."""
        return self._now.pad.standings()

    @property
    def winners(self) -> tuple[str, ...]:
        """Those who stayed and have the highest total; no one until the game is over."""
        return self._now.pad.winners()

    @property
    def history(self) -> tuple[Action, ...]:
        """Every action so far, in order."""
        return tuple(position.last_action() for position in positions_in(self)[1:])

    @property
    def events(self) -> tuple[Event, ...]:
        """The same past by turns, with resignations and corrections between them."""
        return tuple(events_in(positions_in(self)))

    def objections(self, rules: Rules | str) -> list[Objection]:
        """The turns that other rules would have refused or scored differently, in order of play."""
        return objections_to(positions_in(self), as_rules(rules))

    def view(self) -> View:
        """All that a front end shows, as JSON-ready data.

        >>> Game(["Ann"]).roll(faces="21345").view()["moves"][10]
        {'category': 'large_straight', 'points': 40, 'yahtzee_bonus': 0, 'upper_bonus': 0}
        """
        return view_of(positions_in(self))

    def to_dict(self) -> GameData:
        """The record of the game as JSON-ready data, which every later release can open."""
        return record_data(self._header, self._first_cards(), self.history)

    def to_json(self) -> str:
        """The record as text."""
        return record_text(self.to_dict())

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Game":
        """Replay a record through the rules. Raises `FormatError` if it is damaged or illegal."""
        if not isinstance(data, Mapping):
            wanted = "the dict that to_dict() gives; from_json takes text"
            raise FormatTypeError(mismatch("data", data, wanted))
        return _game_from(data)

    @classmethod
    def from_json(cls, text: str | bytes) -> "Game":
        """Like `from_dict`, for the text of a record."""
        if not isinstance(text, str | bytes | bytearray):
            wanted = "the JSON text that to_json() gives; from_dict takes a dict"
            raise FormatTypeError(mismatch("text", text, wanted))
        return _game_from(parsed(text))

    @classmethod
    def _from_json_form(cls, data: Any) -> "Game":
        return cls.from_json(data) if isinstance(data, str) else cls.from_dict(data)

    def _json_form(self) -> object:
        return self.to_dict()

    def _first_cards(self) -> dict[str, Scorecard]:
        return positions_in(self)[0].pad.cards_by_player()

    def _identity(self) -> tuple[object, ...]:
        return self._header, tuple(self._first_cards().items()), self.history

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        return Game.from_json, (self.to_json(),)

    def __repr__(self) -> str:
        is_blank = not self.can_undo and self._now.pad.turns_passed == 0
        has_header = self._header.seed is not None or self.tags
        if is_blank and not has_header:
            return f"Game({list(self.players)!r}, rules={self.rules!r})"
        return f"Game.from_json({self.to_json()!r})"

    def __str__(self) -> str:
        return as_text(self._paper())

    def _repr_html_(self) -> str:
        return as_html(self._paper())

    def _paper(self) -> Table:
        resigned, columns = set(self.resigned), []
        for name, card in self.cards.items():
            heading = f"{shortened(name)} (resigned)" if name in resigned else shortened(name)
            columns.append(PaperColumn(heading, card.boxes, totals(card)))
        return paper_table(columns)


def _game_at(position: Position, previous: Game | None, header: Header) -> Game:
    game = _new(Game)
    game._now = position
    game._previous = previous
    game._header = header
    return game


def _game_from(data: object) -> Game:
    record = opened(data)
    first, *later = replayed(record)
    game = _game_at(first, None, record.header)
    for position in later:
        game = _game_at(position, game, record.header)
    return game


def positions_in(game: Game) -> list[Position]:
    """Every position from the start until now. This is the only door to them for other modules."""
    positions = [game._now]
    while game._previous is not None:
        game = game._previous
        positions.append(game._now)
    positions.reverse()
    return positions
