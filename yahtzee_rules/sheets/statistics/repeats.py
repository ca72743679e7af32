"""Games that are in more than one file, as those of a sheet and of its copy are."""

from collections import Counter
from collections.abc import Hashable, Sequence

from ..._support.text import listed, shortened
from ...category import BOXES
from ..ledger import Note
from .plays import DOUBTFUL, Played
from .spellings import Aliases


class Merged:
    """The games of several files. A repeat counts once, and what may be one is flagged."""

    def __init__(self, files: Sequence[list[Played]], aliases: Aliases) -> None:
        self._aliases = aliases
        self.games: list[Played] = []
        self.flagged: list[Note] = []
        self.repeats = 0
        # How often any one of the files so far has each game.
        self._known: Counter[Hashable] = Counter()
        # The games of those files, by their totals and by each of their whole cards.
        self._by_totals: dict[Hashable, Played] = {}
        self._by_card: dict[Hashable, Played] = {}
        if len(files) == 1:
            self.games = files[0]
            return
        for games in files:
            self._add_file(games)

    def _add_file(self, games: list[Played]) -> None:
        seen: Counter[Hashable] = Counter()
        all_totals = list(map(self._totals, games, [None, *games]))
        for game, totals in zip(games, all_totals, strict=True):
            identity = self._outcome(game), frozenset(self._cards(game))
            seen[identity] += 1
            # Two games can have the same totals, but not the same day or cards as well.
            is_telling = game.day or game.has_cards
            if is_telling and seen[identity] <= self._known[identity]:
                self.repeats += 1
            elif similar := self._similar_to(game, totals):
                self.flagged.append(_question(game, similar))
                self.games.append(game._replace(fault=game.fault or DOUBTFUL))
            else:
                self.games.append(game)
        for key, count in seen.items():
            self._known[key] = max(self._known[key], count)
        self._by_totals.update(zip(all_totals, games, strict=True))
        self._by_card.update((card, game) for game in games for card in self._cards(game))

    def _similar_to(self, game: Played, totals: Hashable) -> Played | None:
        """An earlier game with one of its cards, or with its totals if cards cannot be compared."""
        for card in self._cards(game):
            if card in self._by_card:
                return self._by_card[card]
        other = self._by_totals.get(totals)
        return None if other and other.has_cards and game.has_cards else other

    def _totals(self, game: Played, before: Played | None) -> Hashable:
        """A single total with no day often comes again by chance, so the one before it is added."""
        if game.day or len(game.plays) > 1:
            return self._outcome(game)
        return self._outcome(game), before and self._outcome(before)

    def _outcome(self, game: Played) -> Hashable:
        return game.day, frozenset((self._aliases.key_of(x.player), x.total) for x in game.plays)

    def _cards(self, game: Played) -> list[Hashable]:
        return [
            (game.day, self._aliases.key_of(player), card.entry.boxes)
            for player, _, card in game.plays
            if card and len(card.entry.boxes) == len(BOXES)
        ]


def _question(game: Played, similar: Played) -> Note:
    totals = listed(f"{shortened(play.player)} {play.total}".strip() for play in game.plays)
    reason = (
        f"The game of {totals} was left out, because it could be a copy of one in "
        f"{similar.source}. If so, keep just one; if not, give them different dates"
    )
    return Note(game.source, reason)
