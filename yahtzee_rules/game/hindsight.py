"""Each player's turns as they would have been written with no slips.

A correction is an action of its own, and the moves before it stand. But it also says what an
earlier turn really was, which matters for the Yahtzee bonuses, for a review and for other editions.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..card_check import possible_bonuses, roll_for
from ..category import Category
from ..dice import FIVE_ALIKE, Dice, as_dice
from ..errors import YahtzeeError
from ..placement import legal_placements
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
    # The dice that were first given for it, even if a correction says otherwise.
    first_dice: Dice | None
    # This is what its dice or the player said, or None if neither did. It is remembered even while
    # it earns nothing, because the Yahtzee box may yet be corrected.
    is_five_alike: bool | None

    def corrected(self, card: Scorecard, box: Category, points: int) -> "TrueTurn":
        """The player's word that it was five alike stands, and so do dice that give the entry."""
        if box is self.box and points == self.points:
            return self
        turn = replace(self, box=box, points=points, dice=self.first_dice)
        if turn.dice is None:
            is_known = bool(self.is_five_alike)
        else:
            is_known = turn.dice in FIVE_ALIKE and not turn.is_against_its_dice(card)
        return replace(turn, dice=None, is_five_alike=True if is_known else None)

    def said_to_be(self, is_five_alike: bool) -> "TrueTurn":
        if is_five_alike == self.is_five_alike:
            return self
        return replace(self, dice=None, first_dice=None, is_five_alike=is_five_alike)

    def is_against_its_dice(self, card: Scorecard) -> bool:
        if self.dice is None:
            return False
        return legal_placements(card, self.dice).get(self.box) != self.points

    def earns_a_bonus(self, card: Scorecard) -> bool:
        """Whether the rules allow the entry on this card, and give it a bonus."""
        return self._is_paid(card, claim=True if self.is_five_alike else None)

    def may_earn_a_bonus(self, card: Scorecard) -> bool:
        return self.is_five_alike is not False and self._is_paid(card, claim=True)

    def _is_paid(self, card: Scorecard, claim: bool | None) -> bool:
        try:
            after = write(card, self.box, self.points, yahtzee_bonus=claim)
        except YahtzeeError:
            return False
        return after.yahtzee_bonuses > card.yahtzee_bonuses


@dataclass(frozen=True, kw_only=True)
class Hindsight:
    """One player's card at the start of the game, and the turns since, all as corrected."""

    rules: Rules
    first_boxes: dict[Category, int]
    first_bonuses: int
    turns: tuple[TrueTurn, ...] = ()

    def with_turn(self, turn: TrueTurn) -> "Hindsight":
        return replace(self, turns=(*self.turns, turn))

    def corrected(self, box: Category, to: Category, points: int) -> "Hindsight":
        if box in self.first_boxes:
            others = {other: held for other, held in self.first_boxes.items() if other is not box}
            return replace(self, first_boxes=others | {to: points})
        turns = [
            turn.corrected(card, to, points) if turn.box is box else turn
            for turn, card in self.turns_with_cards()
        ]
        return replace(self, turns=tuple(turns))

    def with_bonus_for(self, box: Category, has_bonus: bool) -> "Hindsight":
        """The entry in this box is now said to have earned a bonus, or not to have."""
        if box in self.first_boxes:
            count = self.first_bonuses + (1 if has_bonus else -1)
            return replace(self, first_bonuses=max(count, 0))
        turns = [turn.said_to_be(has_bonus) if turn.box is box else turn for turn in self.turns]
        return replace(self, turns=tuple(turns))

    def boxes(self) -> dict[Category, int]:
        return self.first_boxes | {turn.box: turn.points for turn in self.turns}

    def turns_with_cards(self) -> list[tuple[TrueTurn, Scorecard]]:
        """Each turn with the card before it. That has no bonus marks, which decide no move."""
        card, pairs = Scorecard(self.first_boxes, rules=self.rules), []
        for turn in self.turns:
            pairs.append((turn, card))
            card = card.with_box(turn.box, turn.points)
        return pairs

    def rounds_with_a_bonus(self) -> set[int]:
        return {turn.round for turn, card in self.turns_with_cards() if turn.earns_a_bonus(card)}

    def rounds_that_may_have_a_bonus(self) -> set[int]:
        """Those that have none as far as is known, but would if their roll was five alike."""
        pairs = self.turns_with_cards()
        possible = {turn.round for turn, card in pairs if turn.may_earn_a_bonus(card)}
        return possible - self.rounds_with_a_bonus()

    def bonuses(self) -> int:
        """The number of Yahtzee bonuses that the card has earned."""
        at_the_start = possible_bonuses(self.first_boxes, self.first_bonuses, self.rules)
        return at_the_start + len(self.rounds_with_a_bonus())

    def turns_against_their_dice(self) -> list[TrueTurn]:
        return [turn for turn, card in self.turns_with_cards() if turn.is_against_its_dice(card)]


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
        return _after_correction(hindsight, action, marked_before=event.before.yahtzee_bonuses)
    is_five_alike: bool | None
    if isinstance(action, Placement):
        dice = as_dice(event.rolls[-1].table)
        is_five_alike = dice in FIVE_ALIKE
    elif isinstance(action, WrittenTurn):
        # A bonus that follows from the points may only have been inferred, and they may be a slip.
        follows = roll_for(action.category, action.points) in FIVE_ALIKE
        dice, is_five_alike = None, True if action.yahtzee_bonus and not follows else None
    else:
        return hindsight
    turn = TrueTurn(
        round=event.round,
        box=action.category,
        points=action.points,
        dice=dice,
        first_dice=dice,
        is_five_alike=is_five_alike,
    )
    return hindsight.with_turn(turn)


def _after_correction(
    hindsight: Hindsight, correction: Correction, marked_before: int
) -> Hindsight:
    """A correction gives only the card's count of bonuses, and not the turns that earned them.

    Where the new entry alone does not explain a change in the count, it is put down to that entry's
    own turn, if the rules allow that.
    """
    corrected = hindsight.corrected(correction.category, correction.to, correction.points)
    marked, earned = correction.yahtzee_bonuses, corrected.bonuses()
    unexplained_before = marked_before - hindsight.bonuses()
    if marked in (earned, earned + unexplained_before):
        return corrected
    said = corrected.with_bonus_for(correction.to, has_bonus=marked > earned)
    return said if said.bonuses() != earned else corrected
