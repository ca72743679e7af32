"""Which cards were played against each other."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import groupby
from typing import TypeVar

from ..._support.text import quoted
from ..ledger import Ledger
from ..places import Remark
from ..vocabulary import Kind
from ..vocabulary.captions import day_of
from .doubts import cure
from .table import Card, Game, Table, is_export

_Key = TypeVar("_Key", bound=Hashable)


def _grouped(cards: Iterable[Card], key: Callable[[Card], _Key]) -> dict[_Key, list[Card]]:
    groups: dict[_Key, list[Card]] = {}
    for card in cards:
        groups.setdefault(key(card), []).append(card)
    return groups


def _names(cards: list[Card]) -> int:
    return len({card.player for card in cards})


def _title(card: Card) -> tuple[str | None, str, str]:
    """The worksheet, the game and the day."""
    details = card.details
    sheet = None if card.has_own_sheet else card.line.sheet.name
    game = details.get(Kind.GAME) or details.get(Kind.ROUND, "")
    return sheet, game, day_of(details.get(Kind.DATE, ""))


def _occasion(card: Card) -> str:
    details = card.details
    if Kind.ROUND in details and Kind.GAME in details:
        return f"{details.get(Kind.OCCASION, '')}, Round {details[Kind.ROUND]}".lstrip(", ")
    return details.get(Kind.OCCASION, "")


def find_occasions(table: Table, cards: list[Card], ledger: Ledger) -> None:
    """Take a field of any name for the game, if it parts the cards into tables of players."""
    for at in (
        cards[0].plan.unknown
        if len(cards) > 3 and cards[0].player and not is_export(table.header)
        else ()
    ):
        if table.fields.kinds[at] is not Kind.UNKNOWN or not cards[0].line.cells[at]:
            continue
        label, last = table.header.cells[at], ""
        cells = {card: (last := card.line.cells[at] or last) for card in cards}
        players = {card.player for card in cards}
        if all(cell in players and cell != card.player for card, cell in cells.items()):
            # Each names an opponent.
            label, cells = "", {c: " v ".join(sorted([c.player, x])) for c, x in cells.items()}
        games = _grouped(cards, lambda card: (_title(card), _occasion(card))).values()
        parts = [part for game in games for part in _grouped(game, cells.get).values()]
        if len(parts) == len(games) or any(not 1 < _names(part) == len(part) for part in parts):
            continue
        runs = [cell for cell, _ in groupby(cells.values())]
        is_needed = any(_names(game) < len(game) for game in games)
        if label and len(runs) > len(parts) and not (is_needed and runs[0] == "1"):
            continue
        ledger.assume(table.place(at), "this tells the games apart")
        table.headings |= {at}
        for card, cell in cells.items():
            named = [card.details.get(Kind.OCCASION), f"{label} {cell}".strip()]
            card.details[Kind.OCCASION] = ", ".join(filter(None, named))
        for part in parts if label and not is_needed and runs[0] not in ("1", "A") else ():
            text = f"{quoted(label)} may tell games apart. {cure(label, 'Game')}"
            part[0].doubts += (Remark(table.place(at), text),)


def games_of(cards: list[Card], ledger: Ledger) -> list[Game]:
    """The games, to one of which each card is given."""
    games: list[Game] = []
    for (_, name, _), group in _grouped(cards, _title).items():
        occasions = _grouped(group, _occasion)
        for occasion, same in occasions.items():
            parts = [occasion, f"Game {name}" if name.isdigit() else name]
            title = ", ".join(filter(None, parts)) if len(occasions) > 1 else name
            # Cards that were handed in a minute apart are of one game.
            times = _grouped(same, lambda card: card.details.get(Kind.DATE)).values()
            for rivals in times if len(times) < len(same) else [same]:
                games += (Game(title, part) for part in _parted(rivals, bool(name)))
    for game in games:
        if 1 < _names(game.cards) < len(game.cards):
            reason = "no winner is named, as a name is missing or repeated; give each game a number"
            ledger.assume(game.cards[0].place(), reason)
        for card in game.cards:
            card.game = game
    return games


def _parted(cards: list[Card], is_named: bool) -> Iterator[list[Card]]:
    """A table of several players is a game of its own, unless they all name one game."""
    labels = cards[0].header.cells
    if is_export(cards[0].header) and (found := {"Group", "group"}.intersection(labels)):
        at = labels.index(found.pop())
        yield from _grouped(cards, lambda card: card.line.cells[at : at + 1]).values()
        return
    if len(cards) < 3 or (is_named and _names(cards) == len(cards)):
        yield cards
        return
    tables = _grouped(cards, lambda card: id(card.header))
    shared = {key for key, table in tables.items() if _names(table) > 1}
    groups = _grouped(
        cards, lambda c: id(c.header) if id(c.header) in shared else c.line.sheet.path
    )
    for group in groups.values():
        parts = list(_grouped(group, lambda card: card.paragraph).values())
        if len(parts) > 1 and min(map(len, parts)) > 1:
            if _names(group) < len(group):
                yield from parts
                continue
            text = "A new game may begin here; write Game 1, Game 2 and so on, or close the gap"
            parts[1][0].doubts += (Remark(parts[1][0].place(), text),)
        yield group
