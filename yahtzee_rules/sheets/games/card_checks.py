"""Cards that may be no player's, or only half of one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..._support.text import quoted
from ...category import BOXES, Category, nearest_name
from ..decisions import Doubt, Guess, how_to_ignore, rule
from ..extract.drafts import CardDraft, Concern
from ..vocabulary import Vocabulary, is_summary, squeezed
from .pairing import Game


class MayBeNoPlayer(Guess[None]):
    """A card was taken for a player's in spite of its heading, so a win by it is not final."""


def concerns_about_cards(games: Sequence[Game[CardDraft]], vocabulary: Vocabulary) -> list[Concern]:
    cards = [card for game in games for card in game.drafts if card.role or " " in card.player]
    guesses = ((heading_may_be_no_name(card, vocabulary), card) for card in cards)
    return [*(Concern(guess, [card]) for guess, card in guesses if guess), *_about_halves(games)]


@rule
def heading_may_be_no_name(card: CardDraft, vocabulary: Vocabulary) -> MayBeNoPlayer | None:
    """A possible card is headed Target, or "Ann's best"."""
    if card.line.sheet.has_only_cards:
        return None
    heading = card.player if card.role else card.player.rpartition(" ")[2]
    is_heading = card.role is not None or heading != card.player
    if not is_heading or not is_summary(vocabulary[heading].kind, heading):
        return None
    reason = f"{quoted(card.player)} is a player; if not, {how_to_ignore(card.player)}"
    return MayBeNoPlayer(card.place(), reason, None)


class _Half(NamedTuple):
    card: CardDraft
    boxes: frozenset[Category]
    name: str
    game_number: int
    game_name: str


def _halves(games: Sequence[Game[CardDraft]]) -> Iterator[_Half]:
    for number, game in enumerate(games):
        for card in game.drafts:
            if card.scores and not card.is_export and 0 < len(card.scores.boxes) < len(BOXES):
                boxes = frozenset(card.scores.boxes)
                yield _Half(card, boxes, squeezed(card.player), number, game.name)


def _about_halves(games: Sequence[Game[CardDraft]]) -> Iterator[Concern]:
    """Two unfinished cards may be one, with a slip in its name or in a form that was not joined."""
    by_boxes_and_name: dict[tuple[frozenset[Category], str], _Half] = {}
    by_boxes: dict[frozenset[Category], _Half] = {}
    by_game_and_name: dict[tuple[int, str], _Half] = {}
    for half in _halves(games):
        missing = frozenset(BOXES) - half.boxes
        other = (
            by_boxes_and_name.get((missing, half.name))
            or by_boxes.get(missing)
            or by_game_and_name.get((half.game_number, half.name))
        )
        by_boxes_and_name[half.boxes, half.name] = half
        by_boxes[half.boxes] = half
        if half.name:
            by_game_and_name[half.game_number, half.name] = half
        if other and half.boxes.isdisjoint(other.boxes):
            is_same_game = half.game_name == other.game_name
            guess = two_players_have_half_each(half.card, other.card)
            if decision := guess or may_be_one_card(half.card, other.card, is_same_game):
                yield Concern(decision, [half.card])


@rule
def two_players_have_half_each(card: CardDraft, other: CardDraft) -> Guess[bool] | None:
    name, other_name = squeezed(card.player), squeezed(other.player)
    if not name or not other_name or nearest_name(name, [other_name]):
        return None
    names = f"{quoted(other.player)} and {quoted(card.player)}"
    return Guess(card.place(), f"{names} are two players, with part of a card each", True)


@rule
def may_be_one_card(card: CardDraft, other: CardDraft, is_same_game: bool) -> Doubt | None:
    if card.player and card.player == other.player and not is_same_game:
        return None
    return Doubt(
        card.place(), f"This may be the rest of the card at {other.place().text}; join the two"
    )
