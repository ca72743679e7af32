"""A game's state as JSON-ready data, for a front end."""

from typing import TypedDict

from ..placement import legal_placements
from ..ruling import MoveData, judge, move_data
from ..scorecard import CardData, Scorecard, totals
from ..tally import TotalsData


class Standing(TypedDict):
    player: str
    total: int


class CardView(CardData):
    player: str
    totals: TotalsData
    upper_bonus_needed: int


class View(TypedDict):
    player: str | None
    round: int
    dice: list[int]
    held: list[int]
    rolls_left: int
    moves: list[MoveData]
    cards: list[CardView]
    standings: list[Standing]
    winners: list[str]
    resigned: list[str]
    is_over: bool


def moves_of(card: Scorecard, table: tuple[int, ...]) -> list[MoveData]:
    boxes = legal_placements(card, table) if table else ()
    return [move_data(judge(card, table, box)) for box in boxes]


def card_view(player: str, card: Scorecard) -> CardView:
    sums = totals(card)
    return {
        "player": player,
        **card.to_dict(),
        "totals": sums.to_dict(),
        "upper_bonus_needed": sums.upper_bonus_needed,
    }
