"""Changing an entry that is already on a card."""

from collections.abc import Sequence
from typing import NamedTuple

from .._support.arguments import WrongTypeError, mismatch
from .._support.text import listed, quoted
from ..card_check import possible_bonuses
from ..category import Category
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


def counted_bonuses(positions: Sequence[Position], change: Change, has_bonus: bool | None) -> int:
    """The bonuses to mark with a change, unless the player must confirm or choose their count.

    `has_bonus` says whether the changed turn earned one.
    """
    before = hindsights(positions)[change.player]
    after = before.corrected(change.box, change.to, change.points)
    _check_the_changed_turn(after, change, has_bonus)
    if has_bonus is not None:
        after = after.with_bonus_for(change.to, has_bonus)
    marked = positions[-1].pad.card_of(change.player).yahtzee_bonuses
    unexplained = _unexplained_bonuses_left(before, after, marked - before.bonuses())
    least = after.bonuses() + min(unexplained)
    most = after.bonuses() + max(unexplained) + len(_newly_unsure_rounds(before, after, change))
    allowed_by_turns = range(max(least, 0), max(most, 0) + 1)
    counts = sorted({possible_bonuses(after.boxes(), n, after.rules) for n in allowed_by_turns})
    doubt = _doubt(before, after, change.player, counts)
    if not doubt and (counts == [marked] or has_bonus is not None):
        return counts[0]
    cause = doubt or (
        f"the Yahtzee bonuses that {quoted(change.player)} has earned "
        f"go from {marked} to {counts[0]}"
    )
    options = listed((f"yahtzee_bonuses={count}" for count in counts), "or")
    changed = before.rounds_with_a_bonus() ^ after.rounds_with_a_bonus()
    raise BonusCountError(
        f"with {change.points} in {change.to.label}, {cause}; "
        f"to confirm the correction, give {options} with it",
        tuple(counts),
        doubt,
        tuple(turn.box for turn in after.turns if turn.round in changed),
    )


def _doubt(before: Hindsight, after: Hindsight, player: str, counts: list[int]) -> str:
    """Why the turns do not settle the count, or ""."""
    for turn in after.turns_against_their_dice():
        if turn not in before.turns_against_their_dice():
            entry = f"{turn.points} in {turn.box.label}"
            return f"{turn.dice} could not have given {entry} in round {turn.round}"
    if len(counts) == 1:
        return ""
    earned = f"{quoted(player)} has earned {listed(counts, 'or')} Yahtzee bonuses"
    return f"the turns do not show whether {earned}"


def _newly_unsure_rounds(before: Hindsight, after: Hindsight, change: Change) -> set[int]:
    """The rounds that may have earned a bonus, and on which the player has had no say.

    One kind had a bonus that was inferred from the slip, as a 30 that should be 20 does. The other
    could not claim one before, as after a 0 in Yahtzee that should be 50.
    """
    unsure = after.rounds_that_may_have_a_bonus() - before.rounds_that_may_have_a_bonus()
    # As for any entry, a changed one that had no bonus gets none unless the player says so.
    changed = {turn.round for turn in after.turns if turn.box is change.to}
    return unsure - (changed - before.rounds_with_a_bonus())


def _unexplained_bonuses_left(before: Hindsight, after: Hindsight, unexplained: int) -> list[int]:
    """The extremes of what is left of bonuses that were given as a count, and fit no known turn."""
    candidates, still = before.rounds_that_may_have_a_bonus(), after.rounds_that_may_have_a_bonus()
    if candidates == still and before.rounds_with_a_bonus() == after.rounds_with_a_bonus():
        return [unexplained]
    # They may have belonged to a turn that has changed, and then they are gone or counted there.
    if unexplained <= len(candidates):
        return [0, min(unexplained, len(still))]
    return [0, unexplained]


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
