"""A file as the reader saw it, with the rule behind each decision."""

from collections.abc import Iterable, Iterator, Sequence

from .._support.grouping import grouped
from .._support.tables import as_text
from .._support.text import printable, shortened
from .decisions import Decision, Doubt
from .details import NO_DETAIL
from .extract.drafts import CardDraft, Draft, TotalDraft
from .games.pairing import Game
from .layout.logs.log import Log
from .places import Place
from .results import Results
from .stages import Reading
from .vocabulary import DETAILS, Kind

_MOST_COLUMNS = 4
_SUMS = {"upper": "upper total", "lower": "lower total", "grand_total": "grand total"}
_BONUSES = {Kind.UPPER_BONUS: "upper bonus", Kind.BONUS: "either bonus, by its value"}


def explained(reading: Reading, results: Results) -> str:
    """What each label was read as, the cards and games, and all that was guessed or left."""
    source = reading.source
    forms = dict.fromkeys(layout.grid.sheet.form for layout in reading.layouts)
    paragraphs = [
        printable(f"How {source} was read" + "".join(f", as {form}" for form in forms)),
        *_tables_of_cards(reading),
        *_logs(reading, results),
        _decisions(source, "Assumed", results.guesses),
        _decisions(source, "Passed over", results.asides),
    ]
    doubts = [c.decision for c in reading.concerns if isinstance(c.decision, Doubt)]
    if doubts or reading.flags:
        paragraphs.append(_decisions(source, "In doubt", [*doubts, *reading.flags]))
    return "\n\n".join(paragraphs)


def _tables_of_cards(reading: Reading) -> Iterator[str]:
    games = {card: game.name for game in reading.cards for card in game.drafts}
    cards = [draft for draft in reading.drafts if isinstance(draft, CardDraft)]
    for table in grouped(cards, Draft.table).values():
        yield _fields_of_cards(reading.source, table)
        yield _lines(_cards(reading.source, table, games))


def _logs(reading: Reading, results: Results) -> Iterator[str]:
    logged = grouped((game for game, _ in results.logged), Game.table)
    for layout in reading.layouts:
        for log in layout.logs:
            if games := logged.get(id(log.header)):
                yield _columns_of_log(reading.source, log)
                yield _lines(_games(reading.source, games))


def _local(source: str, place: Place) -> str:
    return place.text.removeprefix(source).lstrip(", ") or "the file"


def _lines(lines: Iterable[str]) -> str:
    return "\n".join(map(printable, lines))


def _table(top: list[str], rows: list[list[str]]) -> str:
    return as_text([top, [], *([shortened(cell) for cell in row] for row in rows)], 3)


def _decisions(source: str, title: str, decisions: Sequence[Decision]) -> str:
    lines = [f"{title}:" if decisions else f"{title}: nothing."]
    for decision in decisions:
        rule = f" [{decision.rule}]" if decision.rule else ""
        lines.append(f"- {_local(source, decision.place)}: {decision.reason}.{rule}")
    return _lines(lines)


def _fields_of_cards(source: str, cards: list[CardDraft]) -> str:
    header, shown = cards[0].header, cards[:_MOST_COLUMNS]
    rows = []
    for at, label in enumerate(header.cells):
        cells = [card.line.cells[at] for card in shown]
        if label or any(cells):
            rows.append([_local(source, header.place(at)), label, _role(cards[0], at), *cells])
    return _table(
        ["Place", "Label", "Read as", *(f"Card {n + 1}" for n in range(len(shown)))], rows
    )


def _role(card: CardDraft, at: int) -> str:
    plan = card.plan
    kind, box = plan.fields.meanings[at]
    if box:
        return box.label if kind is Kind.BOX else f"dice for {box.label}"
    if at in plan.sums:
        return " or ".join(map(_SUMS.__getitem__, plan.sums[at]))
    if at in plan.bonuses or (at in card.used and at in plan.unknown):
        return _BONUSES.get(kind, "Yahtzee bonus")
    if at in plan.unknown:
        return _detail_from(card, card.header.ids[at]) or "no part of a card"
    return kind.name.lower() if kind in DETAILS else "names and headings"


def _detail_from(draft: Draft, cell: int) -> str:
    kinds = [kind.name.lower() for kind, detail in draft.details.items() if cell in detail.cells]
    return " and ".join(kinds)


def _cards(source: str, cards: list[CardDraft], games: dict[CardDraft, str]) -> Iterator[str]:
    for number, card in enumerate(cards, 1):
        total = f"total {card.scores.totals().grand_total}" if card.scores else "could not be read"
        about = [shortened(card.player) or "no name", *_when(card, games[card]), total]
        yield f"Card {number}, {_local(source, card.line.place())}: {', '.join(about)}"


def _when(draft: Draft, game: str) -> list[str]:
    date = draft.details.get(Kind.DATE, NO_DETAIL).text
    return [shortened(text) for text in (game and f"game {game}", date) if text]


def _columns_of_log(source: str, log: Log) -> str:
    shown = log.rows[:_MOST_COLUMNS]
    rows = []
    for at, label in enumerate(log.header.cells):
        cells = [row.line.cells[at] for row in shown]
        if label or any(cells):
            top = log.header if any(log.header.cells) else shown[0].line
            rows.append(
                [
                    _local(source, top.place(at)),
                    label,
                    log.roles.get(at, "no part of a game"),
                    *cells,
                ]
            )
    return _table(
        ["Place", "Label", "Read as", *(f"Cell {n + 1}" for n in range(len(shown)))], rows
    )


def _games(source: str, games: list[Game[TotalDraft]]) -> Iterator[str]:
    for number, game in enumerate(games, 1):
        first = game.drafts[0]
        totals = [f"{shortened(d.player) or 'no name'} {d.points or '?'}" for d in game.drafts]
        about = ", ".join([*_when(first, game.name), *totals])
        yield f"Game {number}, {_local(source, first.line.place())}: {about}"
