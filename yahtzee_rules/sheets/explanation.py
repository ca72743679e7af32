"""A file as the reader saw it."""

from collections.abc import Iterator
from itertools import groupby

from .._support.tables import as_text
from .._support.text import printable, shortened
from .reader import Reading
from .recognise.table import Card
from .vocabulary import Kind

_MOST_COLUMNS = 4
_SUMS = {"upper": "upper total", "lower": "lower total", "grand_total": "grand total"}
_BONUSES = {Kind.UPPER_BONUS: "upper bonus", Kind.BONUS: "either bonus, by its value"}


def explained(reading: Reading) -> str:
    """Each table's labels with what they were read as, its cards, and all that was left."""
    ledger = reading.ledger

    def local(place: str) -> str:
        return place.removeprefix(reading.source).lstrip(", ") or "the file"

    paragraphs = [printable(f"How {reading.source} was read")]
    for _, group in groupby(reading.cards, lambda card: id(card.header)):
        cards = list(group)
        header, shown = cards[0].header, cards[:_MOST_COLUMNS]
        rows = [
            [local(header.place(at).text), label, _role(cards[0], at), *cells]
            for at, label in enumerate(header.cells)
            if any(cells := [card.line.cells[at] for card in shown]) or label
        ]
        top = ["Place", "Label", "Read as", *(f"Card {n}" for n, _ in enumerate(shown, 1))]
        paragraphs.append(as_text([top, [], *([shortened(c) for c in row] for row in rows)], 3))
        lines = (
            f"Card {number}, {local(card.line.place().text)}: {', '.join(_about(card))}"
            for number, card in enumerate(cards, 1)
        )
        paragraphs.append("\n".join(map(printable, lines)))
    for title, notes in [("Assumed", ledger.assumed.values()), ("Passed over", ledger.passed_over)]:
        lines = (printable(f"- {local(note.place)}: {note.reason}.") for note in notes)
        paragraphs.append("\n".join([f"{title}:{'' if notes else ' nothing.'}", *lines]))
    return "\n\n".join(paragraphs)


def _role(card: Card, at: int) -> str:
    plan = card.plan
    kind, box = plan.fields.meanings[at]
    if box:
        return box.label if kind is Kind.BOX else f"dice for {box.label}"
    if at in plan.sums:
        return " or ".join(map(_SUMS.__getitem__, plan.sums[at]))
    if at in plan.bonuses:
        return _BONUSES.get(kind, "Yahtzee bonus")
    if at in plan.unknown:
        return "no part of a card"
    return kind.name.lower() if Kind.PLAYER <= kind <= Kind.RULES else "names and headings"


def _about(card: Card) -> Iterator[str]:
    yield shortened(card.player) or "no name"
    if card.game.name:
        yield f"game {shortened(card.game.name)}"
    if Kind.DATE in card.details:
        yield shortened(card.details[Kind.DATE])
    yield "could not be read" if card.boxes is None else f"total {card.totals().grand_total}"
