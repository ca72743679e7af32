"""Playing a saved game through the rules. Nothing is repaired."""

from .._support.text import quoted, shown_name
from ..dice import Dice, InvalidDiceError
from ..errors import FormatError, YahtzeeError
from ..ruling import IllegalPlacementError
from .actions import Action, Correction, Placement, Resignation, Roll
from .correcting import after_change, checked_change
from .errors import GameError, IllegalRecordError
from .pad import pad_of
from .position import Position, start_of_turn
from .record import Opened
from .saved_actions import read_action


def replayed(record: Opened) -> list[Position]:
    """The position at the start of a record, and after each of its actions."""
    positions = [start_of_turn(pad_of(record.first_cards))]
    for number, saved in enumerate(record.actions, 1):
        position = positions[-1]
        try:
            action = read_action(saved)
        except YahtzeeError as error:
            raise FormatError(f"{_place(number, position)}: {error}") from None
        try:
            positions.append(_after(position, action))
        except InvalidDiceError as error:
            raise FormatError(f"{_place(number, position)}: {error}") from None
        except YahtzeeError as error:
            raise _illegal(error, action, number, position) from None
    return positions


def _place(number: int, position: Position) -> str:
    pad = position.pad
    if pad.is_over:
        return f"action {number} (after the end)"
    return f"action {number} (round {pad.round}, {shown_name(pad.player)}'s turn)"


def _illegal(
    error: YahtzeeError, action: Action, number: int, position: Position
) -> IllegalRecordError:
    # The ruling on a turn without dice is about a roll that no one is known to have thrown.
    has_ruling = isinstance(action, Placement)
    ruling = error.ruling if has_ruling and isinstance(error, IllegalPlacementError) else None
    cause = error if ruling is None else ruling
    place = _place(number, position)
    if isinstance(action, Correction):
        place = f"action {number} (a correction for {quoted(action.player)})"
    return IllegalRecordError(f"{place}: {cause}", number, ruling)


def _after(position: Position, action: Action) -> Position:
    if isinstance(action, Correction):
        return _after_correction(position, action)
    if isinstance(action, Resignation):
        return position.after_resignation(action.player)
    position.check_not_over()
    if action.player != position.pad.player:
        raise GameError(f"the record has {quoted(action.player)} playing out of turn")
    if isinstance(action, Roll):
        return _after_roll(position, action)
    if isinstance(action, Placement):
        return _after_placement(position, action)
    return position.after_written_turn(action.category, action.points, action.yahtzee_bonus)


def _after_roll(position: Position, roll: Roll) -> Position:
    thrown = [face for at, face in enumerate(roll.table) if at not in roll.held]
    after = position.after_roll(keep=(), faces=thrown, rng=None, hold=roll.held)
    if after.table != roll.table:
        raise GameError(f"held dice change their faces, from {position.table} to {roll.table}")
    return after


def _after_placement(position: Position, placement: Placement) -> Position:
    box = placement.category
    after = position.after_placing(box)
    points = after.pad.card_of(placement.player)[box]
    if points != placement.points:
        raise GameError(
            f"the record writes {quoted(placement.points)} in {box.label}, "
            f"but {Dice(position.table)} scores {points} there"
        )
    return after


def _after_correction(position: Position, correction: Correction) -> Position:
    player, box = correction.player, correction.category
    change = checked_change(position, player, box, correction.points, correction.to)
    held = position.pad.card_of(player)[box]
    if held != correction.was:
        raise GameError(
            f"the record corrects {quoted(correction.was)} in {box.label}, "
            f"but {quoted(player)} has {held} there"
        )
    return after_change(position, change, correction.yahtzee_bonuses)
