"""A game's past as people tell it: turn by turn, with resignations and corrections between."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ..ruling import MoveData
from ..scorecard import Scorecard, totals
from .actions import Correction, Placement, Resignation, Roll, WrittenTurn
from .position import Position


@dataclass
class Event:
    """A turn, a resignation or a correction, with the player's card before and after its action."""

    round: int
    player: str
    before: Scorecard
    after: Scorecard
    # None in a turn that has only rolls so far.
    action: Placement | WrittenTurn | Correction | Resignation | None = None
    rolls: list[Roll] = field(default_factory=list)

    @property
    def yahtzee_bonus(self) -> int:
        """The points that it brought, or that a correction took away."""
        return totals(self.after).yahtzee_bonus - totals(self.before).yahtzee_bonus

    @property
    def upper_bonus(self) -> int:
        return totals(self.after).upper_bonus - totals(self.before).upper_bonus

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
    """The events between the first position and the last, in the order in which they began."""
    events: list[Event] = []
    unfinished_turns: dict[str, Event] = {}
    for before, after in pairwise(positions):
        action = after.last_action()
        player = action.player
        card_before, card_after = before.pad.card_of(player), after.pad.card_of(player)
        is_part_of_a_turn = isinstance(action, Roll | Placement | WrittenTurn)
        if is_part_of_a_turn and player in unfinished_turns:
            event = unfinished_turns.pop(player)
            event.before, event.after = card_before, card_after
        else:
            event = Event(before.pad.round, player, card_before, card_after)
            events.append(event)
        if isinstance(action, Roll):
            event.rolls.append(action)
            unfinished_turns[player] = event
        else:
            event.action = action
    return events
