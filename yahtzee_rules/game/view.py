"""A game's state as JSON-ready data, for a front end."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, TypedDict

from .._support.fields import json_data
from ..category import BOXES
from ..placement import legal_placements
from ..ruling import MoveData, judge, move_data
from ..scorecard import CardData, Scorecard, totals
from ..tally import TotalsData
from .actions import Correction
from .events import Event, events_in, last_round_in
from .position import Position

_LABELS = {box.value: box.label for box in BOXES}


@json_data
class Standing(TypedDict):
    """A player's total in a `View`."""

    player: str
    total: int


@json_data
class CardView(CardData):
    """A player's card in a `View`."""

    player: str
    totals: TotalsData
    upper_bonus_status: Literal["earned", "lost", "undecided"]
    upper_bonus_needed: int


@json_data
class RollView(TypedDict):
    """The positions that a roll held, and the five faces after it."""

    hold: list[int]
    dice: list[int]


@json_data
class TurnView(MoveData):
    """A finished turn in a `View`, as it was first written."""

    round: int
    player: str
    rolls: list[RollView]


@json_data
class CorrectionView(TypedDict):
    """A correction in a `View`. Its bonuses are the points that it brought or took away."""

    round: int
    player: str
    category: str
    was: int
    to: str
    points: int
    yahtzee_bonus: int
    upper_bonus: int


@json_data
class View(TypedDict):
    """What `Game.view` gives."""

    player: str | None
    round: int
    dice: list[int]
    held: list[int]
    rolls_left: int
    moves: list[MoveData]
    labels: dict[str, str]
    cards: list[CardView]
    last_turn: TurnView | None
    last_round: list[TurnView]
    corrections: list[CorrectionView]
    can_undo: bool
    standings: list[Standing]
    winners: list[str]
    resigned: list[str]
    is_over: bool


def view_of(positions: Sequence[Position]) -> View:
    """The view of the last position."""
    now = positions[-1]
    pad = now.pad
    last_round = _turn_views(last_round_in(positions))
    # Resignations may have left the last round without a turn.
    turns = last_round or _turn_views(events_in(positions))
    return {
        "player": None if pad.is_over else pad.player,
        "round": pad.round,
        "dice": list(now.table),
        "held": list(now.held),
        "rolls_left": now.rolls_left,
        "moves": _moves(pad.card, now.table),
        "labels": dict(_LABELS),
        "cards": [_card_view(name, card) for name, card in pad.cards_by_player().items()],
        "last_turn": turns[-1] if turns else None,
        "last_round": last_round,
        "corrections": _correction_views(positions),
        "can_undo": len(positions) > 1,
        "standings": [{"player": name, "total": total} for name, total in pad.standings()],
        "winners": list(pad.winners()),
        "resigned": list(pad.resigned()),
        "is_over": pad.is_over,
    }


def _moves(card: Scorecard, table: tuple[int, ...]) -> list[MoveData]:
    if not table:
        return []
    return [move_data(judge(card, table, box)) for box in legal_placements(card, table)]


def _card_view(player: str, card: Scorecard) -> CardView:
    sums = totals(card)
    return {
        "player": player,
        **card.to_dict(),
        "totals": sums.to_dict(),
        "upper_bonus_status": sums.upper_bonus_status.value,
        "upper_bonus_needed": sums.upper_bonus_needed,
    }


def _turn_views(events: Sequence[Event]) -> list[TurnView]:
    views: list[TurnView] = []
    for turn in events:
        if move := turn.move:
            rolls = [RollView(hold=list(roll.held), dice=list(roll.table)) for roll in turn.rolls]
            views.append({"round": turn.round, "player": turn.player, "rolls": rolls, **move})
    return views


def _correction_views(positions: Sequence[Position]) -> list[CorrectionView]:
    views = []
    for before, after in pairwise(positions):
        if isinstance(after.action, Correction):
            (event,) = events_in([before, after])
            view = CorrectionView(
                round=event.round,
                player=event.player,
                category=after.action.category.value,
                was=after.action.was,
                to=after.action.to.value,
                points=after.action.points,
                yahtzee_bonus=event.yahtzee_bonus,
                upper_bonus=event.upper_bonus,
            )
            views.append(view)
    return views
