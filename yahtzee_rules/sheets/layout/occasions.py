"""A field with any label, such as Board or Opponent, that tells games apart."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from ..._support.grouping import grouped
from ..._support.text import quoted
from ..decisions import Doubt, Guess, how_to_settle, rule
from ..details import NO_DETAIL, Detail, detail_at, filled_in, joined, title_of
from ..vocabulary import Kind
from .table import Candidate, Table

# Two games have at least this many cards.
_FEWEST_CARDS = 4


class _Parting(NamedTuple):
    occasions: list[Detail]
    # Its values may as well be the players' teams or rooms.
    is_doubtful: bool


def with_occasions(table: Table, cards: list[Candidate]) -> tuple[Table, list[Candidate]]:
    if len(cards) < _FEWEST_CARDS or not cards[0].player or table.is_export:
        return table, cards
    for at in table.fields.others:
        is_unknown = table.fields.kinds[at] is Kind.UNKNOWN and at not in table.headings
        if not is_unknown or not cards[0].line.cells[at]:
            continue
        if guess := names_the_opponent(table, at, cards) or parts_the_cards(table, at, cards):
            table = table._replace(headings=table.headings | {at}, guesses=(*table.guesses, guess))
            table = table.doubting(may_be_no_game(table, at, guess.choice))
            cards = list(map(_at_occasion, cards, guess.choice.occasions))
    return table, cards


def _at_occasion(card: Candidate, occasion: Detail) -> Candidate:
    both = joined(card.details.get(Kind.OCCASION, NO_DETAIL), occasion)
    return card._replace(details={**card.details, Kind.OCCASION: both})


def _column(cards: Sequence[Candidate], at: int) -> list[Detail]:
    return filled_in(detail_at(card.line, at) for card in cards)


def _games(cards: Sequence[Candidate], occasions: list[Detail]) -> list[list[str]]:
    """The names in each game, if the cards were played at these occasions."""
    pairs = zip(cards, occasions, strict=True)
    games = grouped(pairs, lambda pair: (title_of(pair[0].details), pair[1].text))
    return [[card.player for card, _ in game] for game in games.values()]


def _makes_more_games(cards: Sequence[Candidate], occasions: list[Detail]) -> bool:
    games = _games(cards, occasions)
    are_real = all(len(names) > 1 and len(set(names)) == len(names) for names in games)
    return are_real and len(games) > len(_games(cards, [NO_DETAIL] * len(cards)))


@rule
def names_the_opponent(table: Table, at: int, cards: list[Candidate]) -> Guess[_Parting] | None:
    pairs, players = list(zip(cards, _column(cards, at), strict=True)), {c.player for c in cards}
    if not all(cell.text in players and cell.text != card.player for card, cell in pairs):
        return None
    duels = [Detail(" v ".join(sorted([c.player, cell.text])), cell.cells) for c, cell in pairs]
    if not _makes_more_games(cards, duels):
        return None
    reason = "this names each player's opponent, and so tells the games apart"
    return Guess(table.place(at), reason, _Parting(duels, is_doubtful=False))


@rule
def parts_the_cards(table: Table, at: int, cards: list[Candidate]) -> Guess[_Parting] | None:
    """Each of its values has several players, who stand together or are numbered from 1."""
    label, column = table.header.cells[at], _column(cards, at)
    occasions = [Detail(f"{label} {cell.text}".strip(), cell.cells) for cell in column]
    if not _makes_more_games(cards, occasions):
        return None
    is_needed = any(len(set(x)) < len(x) for x in _games(cards, [NO_DETAIL] * len(cards)))
    runs = [text for text, _ in groupby(cell.text for cell in column)]
    is_scattered = len(runs) > len(_games(cards, occasions))
    if label and is_scattered and not (is_needed and runs[0] == "1"):
        return None
    is_doubtful = bool(label) and not is_needed and runs[0] not in ("1", "A")
    return Guess(table.place(at), "this tells the games apart", _Parting(occasions, is_doubtful))


@rule
def may_be_no_game(table: Table, at: int, parting: _Parting) -> Doubt | None:
    if not parting.is_doubtful:
        return None
    label = table.header.cells[at]
    reason = f"{quoted(label)} may tell games apart. {how_to_settle(label, 'Game')}"
    return Doubt(table.place(at), reason)
