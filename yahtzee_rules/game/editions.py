"""What other rules would have made of a game's turns."""

from collections.abc import Sequence
from typing import NamedTuple

from ..category import YAHTZEE
from ..errors import YahtzeeError
from ..joker import extra_yahtzee_bonus
from ..rules import Rules
from ..ruling import Ruling, judge
from ..scorecard import Scorecard, totals
from ..writing import write
from .hindsight import TrueTurn, hindsights
from .position import Position


class Earnings(NamedTuple):
    points: int
    yahtzee_bonus: int
    upper_bonus: int


class Outcome(NamedTuple):
    # None if the turn is refused.
    earnings: Earnings | None
    # A turn without dice has only a reason.
    reason: Ruling | str


class Objection(NamedTuple):
    """A turn that other rules treat otherwise. One without dice has only words for a reason."""

    round: int
    player: str
    reason: Ruling | str


def objections_to(positions: Sequence[Position], rules: Rules) -> list[Objection]:
    """Each turn is judged as corrected. One without dice is refused only if no roll gives it."""
    found = []
    for player, hindsight in hindsights(positions).items():
        for turn, card in hindsight.turns_with_cards():
            had_bonus = turn.earns_a_bonus(card)
            own = _outcome(turn, card, had_bonus)
            other = _outcome(turn, card.with_rules(rules), had_bonus)
            if other.earnings is None or other.earnings != own.earnings:
                found.append(Objection(turn.round, player, other.reason))
    return sorted(found, key=lambda objection: objection.round)


def _outcome(turn: TrueTurn, card: Scorecard, had_bonus: bool) -> Outcome:
    if turn.dice is None:
        return _outcome_without_dice(turn, card, had_bonus)
    ruling = judge(card, turn.dice, turn.box)
    if not ruling.legal:
        return Outcome(None, ruling)
    return Outcome(Earnings(ruling.points, ruling.yahtzee_bonus, ruling.upper_bonus), ruling)


def _outcome_without_dice(turn: TrueTurn, card: Scorecard, had_bonus: bool) -> Outcome:
    """A roll that earned a bonus was five alike, and so earns one wherever the rules pay it."""
    has_bonus = had_bonus and extra_yahtzee_bonus(card[YAHTZEE], card.rules) > 0
    try:
        written = write(card, turn.box, turn.points, yahtzee_bonus=True if has_bonus else None)
    except YahtzeeError as error:
        return Outcome(None, f"Not allowed: {error}")
    before, after = totals(card), totals(written)
    earnings = Earnings(turn.points, after.yahtzee_bonus, after.upper_bonus - before.upper_bonus)
    bonus = earnings.yahtzee_bonus + earnings.upper_bonus
    brings = f"a bonus of {bonus}" if bonus else "no bonus"
    return Outcome(earnings, f"Allowed: {turn.points} in {turn.box.label} brings {brings}.")
