"""A game's past as people tell it: turn by turn, with resignations and corrections between."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from ..ruling import MoveData
from ..scorecard import Scorecard, totals
from .actions import Correction, Placement, Resignation, Roll, WrittenTurn
from .position import Position


@dataclass(frozen=True)
class Event:
    """A turn, a resignation or a correction, with the player's card before and after its action."""

    round: int
    player: str
    before: Scorecard
    after: Scorecard
    # None in a turn that has only rolls so far.
    action: Placement | WrittenTurn | Correction | Resignation | None = None
    rolls: tuple[Roll, ...] = ()

    @property
    def yahtzee_bonus(self) -> int:
        """The points that it brought, or that a correction took away."""
        return totals(self.after).yahtzee_bonus - totals(self.before).yahtzee_bonus

    @property
    def upper_bonus(self) -> int:
        return totals(self.after).upper_bonus - totals(self.before).upper_bonus

    @property
    def move(self) -> MoveData | None:
        """The box that a turn filled, and what that earned at the time."""
        if not isinstance(self.action, Placement | WrittenTurn):
            return None
        return {
            "category": self.action.category.value,
            "points": self.action.points,
            "yahtzee_bonus": self.yahtzee_bonus,
            "upper_bonus": self.upper_bonus,
        }


def events_in(positions: Sequence[Position]) -> list[Event]:
    """The events between the first position and the last, in the order in which they began.

    A correction in the middle of a turn comes before that turn, because the turn ends on its card.
    """
    events: list[Event] = []
    turn_in_progress = 0
    for before, after in pairwise(positions):
        action = after.last_action()
        card_before = before.pad.card_of(action.player)
        card_after = after.pad.card_of(action.player)
        if isinstance(action, Roll):
            event = Event(before.pad.round, action.player, card_before, card_after, rolls=(action,))
        else:
            event = Event(before.pad.round, action.player, card_before, card_after, action)
        if not before.table:
            turn_in_progress = len(events)
            events.append(event)
        elif isinstance(action, Resignation):
            events.append(event)
        elif isinstance(action, Correction):
            events.insert(turn_in_progress, event)
            turn_in_progress += 1
        else:
            rolls = events[turn_in_progress].rolls + event.rolls
            events[turn_in_progress] = replace(event, rolls=rolls)
    return events


def last_round_in(positions: Sequence[Position]) -> list[Event]:
    """The events since the turn was last where it is now, so each player has one finished turn."""
    pad = positions[-1].pad
    a_round_ago = pad.turns_passed - len(pad.players.names)
    return events_in([one for one in positions if one.pad.turns_passed >= a_round_ago])
