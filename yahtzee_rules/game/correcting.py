"""Changing an entry that is already on a card."""

from collections.abc import Sequence
from typing import NamedTuple

from .._support.arguments import WrongTypeError, mismatch
from .._support.text import quoted
from ..category import YAHTZEE, Category
from ..joker import extra_yahtzee_bonus
from ..writing import checked_points, write
from .actions import Correction
from .errors import BonusCountError, InvalidCorrectionError
from .hindsight import Hindsight, hindsights
from .position import Position


class Change(NamedTuple):
    """A player's entry in `box` is to become these points in `to`."""

    player: str
    box: Category
    to: Category
    points: int


def checked_change(
    position: Position, player: str, box: Category | str, points: int, to: Category | str | None
) -> Change:
    """The change, if there is such an entry, and the box that it ends in can take the points."""
    card, box = position.pad.card_of(player), Category(box)
    if not isinstance(to, str | None):
        raise WrongTypeError(mismatch("to", to, "the box to move the entry to, or None"))
    to = box if to is None else Category(to)
    if card[box] is None:
        raise InvalidCorrectionError(
            f"{quoted(player)} has nothing in {box.label} to correct; name a box that is filled"
        )
    if to is not box and card[to] is not None:
        raise InvalidCorrectionError(
            f"{quoted(player)} already has {card[to]} in {to.label}; "
            "an entry can move only to an open box"
        )
    if points is None:
        wanted = "a whole number: a correction cannot open a box, but undo takes a turn back"
        raise WrongTypeError(mismatch("points", points, wanted))
    return Change(player, box, to, checked_points(to, points))


def after_change(position: Position, change: Change, yahtzee_bonuses: int) -> Position:
    """The position with the card corrected, if it is then possible."""
    player, box, to, points = change
    card = position.pad.card_of(player)
    without_entry = card.with_box(box, None, yahtzee_bonuses=0)
    corrected = without_entry.with_box(to, points, yahtzee_bonuses=yahtzee_bonuses)
    correction = Correction(player, box, card.boxes[box], to, points, corrected.yahtzee_bonuses)
    return position.after_correction(correction, corrected)


def bonuses_after(
    positions: Sequence[Position], change: Change, has_bonus: bool | None = None
) -> int:
    """The number of Yahtzee bonuses to mark with the change, if the changed turn was legal.

    `has_bonus` says whether that turn earned one.
    """
    before = hindsights(positions)[change.player]
    after = before.corrected(change.box, change.to, change.points)
    _check_the_changed_turn(after, change, has_bonus)
    if has_bonus is not None:
        return after.with_bonus_for(change.to, has_bonus).bonuses()
    if not extra_yahtzee_bonus(after.boxes().get(YAHTZEE), after.rules):
        return 0
    # An earlier correction may have set a count that the turns do not explain. That is respected.
    marked = positions[-1].pad.card_of(change.player).yahtzee_bonuses
    if after.bonuses() == before.bonuses():
        return marked
    unexplained = max(marked - before.bonuses(), 0)
    return after.bonuses() + unexplained


def _check_the_changed_turn(corrected: Hindsight, change: Change, has_bonus: bool | None) -> None:
    """Refuse an entry that `write` would have refused when that turn was played."""
    for turn, card in corrected.turns_with_cards():
        if turn.box is change.to:
            write(card, turn.box, turn.points, yahtzee_bonus=has_bonus)
            return
    if has_bonus is not None:
        raise InvalidCorrectionError(
            f"{change.box.label} was filled before this game's first turn, so it is not known "
            "whether it earned a bonus; give the number of bonuses"
        )


def kept_bonuses(positions: Sequence[Position], change: Change) -> int:
    """The bonuses that are marked, unless the turns show that the change would make them wrong."""
    marked = positions[-1].pad.card_of(change.player).yahtzee_bonuses
    earned = bonuses_after(positions, change)
    if earned != marked:
        raise BonusCountError(
            f"with {change.points} in {change.to.label}, the Yahtzee bonuses that "
            f"{quoted(change.player)} has earned go from {marked} to {earned}; "
            f"to confirm that, give yahtzee_bonuses={earned} with the correction",
            earned,
        )
    return marked
