"""The last stage: every cell that nothing claimed is passed over, or puts a result in doubt.

`leftovers` does the subtraction for each grid, and this module weighs what that leaves.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..cells import looks_like_a_card
from ..decisions import Doubt
from ..errors import SheetError
from ..extract.drafts import CardDraft, Concern, TotalDraft
from ..games.pairing import Game
from ..vocabulary import Vocabulary, words_of
from ..vocabulary.captions import mentions_a_summary
from .doubts import (
    may_lack,
    name_tells_of_a_bonus,
    tells_of_a_bonus,
    tells_of_scores,
    text_could_be_a_result,
    text_could_change_a_total,
)
from .leftovers import Leftover

_UNLABELLED_CARD = (
    "this looks like a card, but its scores are under no boxes; label each one, as in "
    "Player,Aces,Twos and so on"
)


class Weighed(NamedTuple):
    concerns: list[Concern]
    # Doubts about a log as a whole.
    flags: list[Doubt]
    # Each with the worksheet that has lost a card by it.
    errors: list[tuple[SheetError, str | None]]


def weighed(
    leftovers: Iterable[Leftover],
    cards: Sequence[Game[CardDraft]],
    totals: Sequence[Game[TotalDraft]],
    vocabulary: Vocabulary,
) -> Weighed:
    found = Weighed(list(_about_names(cards, vocabulary)), [], [])
    weigher, names = _Weigher(cards, vocabulary), _last_words_of_names(totals)
    for leftover in leftovers:
        place, text = leftover.place, leftover.text
        if vocabulary.is_ignored(text) or vocabulary.is_ignored(leftover.label):
            continue
        if looks_like_a_card(text):
            if not leftover.is_hidden:
                found.errors.append((SheetError(place.text, _UNLABELLED_CARD), place.sheet))
            continue
        if cards:
            found.concerns.extend(weigher.concerns_about(leftover))
        if totals and _may_be_a_game(leftover, vocabulary):
            found.flags.extend(filter(None, [text_could_be_a_result(place, text, names)]))
    return found


def _about_names(games: Sequence[Game[CardDraft]], vocabulary: Vocabulary) -> Iterator[Concern]:
    for game in games:
        for card in game.drafts:
            if " " in card.player and (doubt := name_tells_of_a_bonus(card, vocabulary)):
                yield Concern(doubt, [card])


def _last_words_of_names(games: Sequence[Game[TotalDraft]]) -> set[str]:
    players = {draft.player for game in games for draft in game.drafts}
    return {word for player in players for word in words_of(player)[-1:] if word.isalpha()}


def _may_be_a_game(leftover: Leftover, vocabulary: Vocabulary) -> bool:
    stands_apart = not leftover.near and not leftover.is_hidden
    return stands_apart and not mentions_a_summary(leftover.text, vocabulary)


class _Weigher:
    """Doubts the games beside loose text, or all games, if the text tells of scores or bonuses."""

    def __init__(self, games: Sequence[Game[CardDraft]], vocabulary: Vocabulary) -> None:
        self._games, self._vocabulary = games, vocabulary
        self._game_of = {card: number for number, game in enumerate(games) for card in game.drafts}
        # One text of a kind is enough to doubt a game, which also keeps the work linear.
        self._done: set[tuple[object, ...]] = set()

    def concerns_about(self, leftover: Leftover) -> list[Concern]:
        of_scores = tells_of_scores(leftover.text, self._vocabulary)
        of_bonus = tells_of_a_bonus(leftover.text, self._vocabulary)
        kind = (bool(leftover.near), of_scores, of_bonus)
        if not (of_scores or of_bonus) or not self._is_new("beside", id(leftover.near), kind):
            return []
        near = dict.fromkeys(self._game_of[card] for card in leftover.near)
        numbers = [n for n in near or range(len(self._games)) if self._is_new("game", n, kind)]
        cards = [card for number in numbers for card in self._games[number].drafts]
        cards = [card for card in cards if may_lack(card, of_scores, of_bonus, bool(near))]
        doubt = text_could_change_a_total(leftover.place, leftover.text)
        return [Concern(doubt, cards)] if doubt and cards else []

    def _is_new(self, *key: object) -> bool:
        is_new = key not in self._done
        self._done.add(key)
        return is_new
