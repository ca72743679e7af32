"""One moment of a game, with no past: the pad and the dice. Each move gives the next."""

from functools import lru_cache

from .._keeps import ROLLS_IN_A_TURN
from .._support.text import quoted
from ..category import Category
from ..dice import DiceLike, Generator, read_faces
from ..placement import place
from ..ruling import judge
from ..scorecard import Scorecard
from ..writing import write
from .actions import Action, Correction, Placement, Resignation, Roll, WrittenTurn
from .errors import (
    GameOverError,
    InvalidKeepError,
    NoRollsLeftError,
    NotRolledError,
    WrongPointsError,
)
from .pad import Pad
from .throwing import DICE_COUNT, Hold, checked_positions, positions_of, table_after, throw

NO_DICE: tuple[int, ...] = ()
# Looking one up takes a sixth of the time of making it, which speeds up whole games by a tenth.
_placement = lru_cache(maxsize=4096)(Placement)


class Position:
    """It is never changed, but is no frozen dataclass, because making one takes much longer."""

    __slots__ = ("action", "held", "pad", "rolls_left", "table")

    def __init__(
        self,
        pad: Pad,
        table: tuple[int, ...],
        held: tuple[int, ...],
        rolls_left: int,
        action: Action | None,
    ) -> None:
        self.pad = pad
        self.table = table
        self.held = held
        self.rolls_left = rolls_left
        # A roll is not stored, because the table shows it and making one would slow every game.
        self.action = action

    def last_action(self) -> Action:
        """The action that led here. A game's first position has none, and must not be asked."""
        return self.action or Roll(self.pad.player, self.table, self.held)

    def check_not_over(self) -> None:
        if self.pad.is_over:
            raise GameOverError("the game is over: no player has a turn left")

    def after_roll(
        self, keep: DiceLike, faces: DiceLike | None, rng: Generator | None, hold: Hold | None
    ) -> "Position":
        if not self.rolls_left:
            self.check_not_over()
            player = quoted(self.pad.player)
            raise NoRollsLeftError(f"{player} has had three rolls and must fill a box")
        if keep is NO_DICE and hold is None:
            # Every turn begins so, and it is quicker not to look for dice to hold.
            return Position(self.pad, throw(DICE_COUNT, faces, rng), (), self.rolls_left - 1, None)
        held = positions_of(read_faces(keep, "keep"), self.table, self.held)
        if hold is not None:
            if held:
                raise InvalidKeepError("both keep and hold are given; name faces or positions")
            held = checked_positions(hold, self.table)
        table = table_after(self.table, held, throw(DICE_COUNT - len(held), faces, rng))
        return Position(self.pad, table, held, self.rolls_left - 1, None)

    def after_placing(self, box: Category | str) -> "Position":
        pad = self.pad
        if not self.table:
            self.check_not_over()
            raise NotRolledError(f"{quoted(pad.player)} must roll before filling a box")
        if type(box) is not Category:
            box = Category(box)
        card = place(pad.card, self.table, box)
        return start_of_turn(pad.after_turn(card), _placement(pad.player, box, card[box]))

    def after_writing(self, box: Category | str, points: int, bonus: bool | None) -> "Position":
        """If the dice on the table give this entry, it is their placement."""
        box = Category(box)
        written = self.after_written_turn(box, points, bonus)
        if self.table and self._dice_give(box, points, bonus):
            return self.after_placing(box)
        return written

    def after_written_turn(self, box: Category, points: int, bonus: bool | None) -> "Position":
        self.check_not_over()
        pad = self.pad
        card = write(pad.card, box, points, yahtzee_bonus=bonus)
        if not self.rolls_left and not self._dice_give(box, points, bonus):
            ruling = judge(pad.card, self.table, box)
            raise WrongPointsError(
                f"{quoted(pad.player)} has had three rolls, and the last, {ruling.dice}, "
                f"does not give that entry. {ruling.summary}"
            )
        has_bonus = card.yahtzee_bonuses > pad.card.yahtzee_bonuses
        turn = WrittenTurn(pad.player, box, card.boxes[box], has_bonus)
        return start_of_turn(pad.after_turn(card), turn)

    def _dice_give(self, box: Category, points: int, bonus: bool | None) -> bool:
        ruling = judge(self.pad.card, self.table, box)
        bonus_agrees = bonus is None or bonus == (ruling.yahtzee_bonus > 0)
        return ruling.legal and ruling.points == points and bonus_agrees

    def after_correction(self, correction: Correction, card: Scorecard) -> "Position":
        return self._in_the_same_turn(self.pad.with_card(correction.player, card), correction)

    def after_resignation(self, player: str) -> "Position":
        self.check_not_over()
        pad = self.pad.after_resignation(player)
        if player == self.pad.player:
            return start_of_turn(pad, Resignation(player))
        return self._in_the_same_turn(pad, Resignation(player))

    def _in_the_same_turn(self, pad: Pad, action: Action) -> "Position":
        return Position(pad, self.table, self.held, self.rolls_left, action)


def start_of_turn(pad: Pad, action: Action | None = None) -> Position:
    return Position(pad, (), (), 0 if pad.is_over else ROLLS_IN_A_TURN, action)
