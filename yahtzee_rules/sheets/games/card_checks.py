"""Cards that may be no player's, or only half of one."""

from collections.abc import Iterator, Sequence

from ..._support.text import quoted
from ...category import BOXES, nearest_name
from ..decisions import Doubt, Guess, how_to_ignore, rule
from ..extract.drafts import CardDraft, Concern
from ..vocabulary import Vocabulary, is_summary, squeezed
from .pairing import Game


def concerns_about_cards(games: Sequence[Game[CardDraft]], vocabulary: Vocabulary) -> list[Concern]:
    cards = [card for game in games for card in game.drafts if card.role or " " in card.player]
    guesses = ((heading_may_be_no_name(card, vocabulary), card) for card in cards)
    return [*(Concern(guess, [card]) for guess, card in guesses if guess), *_about_halves(games)]


@rule
def heading_may_be_no_name(card: CardDraft, vocabulary: Vocabulary) -> Guess[bool] | None:
    """A card that is headed Target, or "Ann's best", is a player's, but its win is not final."""
    heading = card.player if card.role else card.player.rpartition(" ")[2]
    is_heading = card.role is not None or heading != card.player
    if not is_heading or not is_summary(vocabulary[heading].kind, heading):
        return None
    return Guess(
        card.place(),
        f"{quoted(card.player)} is a player; if not, {how_to_ignore(card.player)}",
        True,
    )


def _about_halves(games: Sequence[Game[CardDraft]]) -> Iterator[Concern]:
    """Two unfinished cards may be one, with a slip in its name or in a form that was not joined."""
    seen: dict[object, tuple[CardDraft, str]] = {}
    for number, game in enumerate(games):
        for card in game.drafts:
            filled = frozenset(card.scores.boxes if card.scores and not card.is_export else ())
            if not 0 < len(filled) < len(BOXES):
                continue
            name, rest = squeezed(card.player), frozenset(BOXES) - filled
            found = seen.get((rest, name)) or seen.get(rest) or seen.get((number, name))
            seen[filled, name] = seen[filled] = seen[number, name or card] = card, game.name
            if found and found[0].scores and filled.isdisjoint(found[0].scores.boxes):
                other, is_same_game = found[0], found[1] == game.name
                guess = two_players_have_half_each(card, other)
                if decision := guess or may_be_one_card(card, other, is_same_game):
                    yield Concern(decision, [card])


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
