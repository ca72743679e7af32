"""Each player's turns as they would have been written with no slips.

A correction is an action of its own, and the moves before it stand. But it also says what an
earlier turn really was, which matters for the Yahtzee bonuses, for a review and for other editions.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..category import YAHTZEE, Category
from ..dice import FIVE_ALIKE, Dice, as_dice
from ..errors import YahtzeeError
from ..joker import extra_yahtzee_bonus
from ..rules import Rules
from ..scorecard import Scorecard
from ..writing import write
from .actions import Correction, Placement, WrittenTurn
from .events import Event, events_in
from .position import Position


@dataclass(frozen=True, kw_only=True)
class TrueTurn:
    round: int
    box: Category
    points: int
    # None if the turn was written without dice, or has been corrected.
    dice: Dice | None
    # Its dice, or a bonus that was marked for it, show that the roll was five alike.
    is_five_alike: bool

    def written_on(self, card: Scorecard) -> Scorecard:
        """The card with this entry, and with a bonus if the roll is known to earn one there."""
        if self.is_five_alike and extra_yahtzee_bonus(card[YAHTZEE], card.rules):
            return write(card, self.box, self.points, yahtzee_bonus=True)
        return write(card, self.box, self.points)

    def earns_a_bonus(self, card: Scorecard) -> bool:
        try:
            return self.written_on(card).yahtzee_bonuses > card.yahtzee_bonuses
        except YahtzeeError:
            return False


@dataclass(frozen=True, kw_only=True)
class Hindsight:
    """One player's card at the start of the game, and the turns since, all as corrected."""

    rules: Rules
    first_boxes: dict[Category, int]
    first_bonuses: int
    turns: tuple[TrueTurn, ...] = ()

    def with_turn(self, turn: TrueTurn) -> "Hindsight":
        return replace(self, turns=(*self.turns, turn))

    def corrected(
        self, box: Category, to: Category, points: int, had_bonus: bool | None = None
    ) -> "Hindsight":
        """With one more correction. `had_bonus` says whether that entry earned one, if known."""
        if box in self.first_boxes:
            others = {other: held for other, held in self.first_boxes.items() if other is not box}
            return replace(self, first_boxes=others | {to: points})
        turns = []
        for turn in self.turns:
            if turn.box is box:
                is_five_alike = turn.is_five_alike if had_bonus is None else had_bonus
                turn = replace(turn, box=to, points=points, dice=None, is_five_alike=is_five_alike)
            turns.append(turn)
        return replace(self, turns=tuple(turns))

    def turns_with_cards(self) -> list[tuple[TrueTurn, Scorecard]]:
        """Each turn with the card before it. That has no bonus marks, which decide no move."""
        card, pairs = Scorecard(self.first_boxes, rules=self.rules), []
        for turn in self.turns:
            pairs.append((turn, card))
            card = card.with_box(turn.box, turn.points)
        return pairs

    def bonuses(self) -> int:
        """The number of Yahtzee bonuses that the card has earned."""
        count = sum(turn.earns_a_bonus(card) for turn, card in self.turns_with_cards())
        if extra_yahtzee_bonus(self.first_boxes.get(YAHTZEE), self.rules):
            count += self.first_bonuses
        return count


def hindsights(positions: Sequence[Position]) -> dict[str, Hindsight]:
    """For each player, in seating order."""
    found = {
        player: Hindsight(
            rules=card.rules, first_boxes=dict(card.boxes), first_bonuses=card.yahtzee_bonuses
        )
        for player, card in positions[0].pad.cards_by_player().items()
    }
    for event in events_in(positions):
        found[event.player] = _after(found[event.player], event)
    return found


def _after(hindsight: Hindsight, event: Event) -> Hindsight:
    action = event.action
    if isinstance(action, Correction):
        had_bonus = _bonus_said_by(event, action)
        return hindsight.corrected(action.category, action.to, action.points, had_bonus)
    if isinstance(action, Placement):
        dice = as_dice(event.rolls[-1].table)
        is_five_alike = dice in FIVE_ALIKE
    elif isinstance(action, WrittenTurn):
        dice, is_five_alike = None, action.yahtzee_bonus
    else:
        return hindsight
    turn = TrueTurn(
        round=event.round,
        box=action.category,
        points=action.points,
        dice=dice,
        is_five_alike=is_five_alike,
    )
    return hindsight.with_turn(turn)


def _bonus_said_by(event: Event, correction: Correction) -> bool | None:
    """A bonus that comes or goes with a correction is that entry's, unless its box is Yahtzee."""
    change = event.after.yahtzee_bonuses - event.before.yahtzee_bonuses
    if change == 0 or YAHTZEE in (correction.category, correction.to):
        return None
    return change > 0
