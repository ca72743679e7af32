"""A file as the reader saw it."""

from collections.abc import Iterable, Sequence

from .._support.tables import as_text
from .._support.text import printable, shortened
from ..category import Category
from .account import Draft
from .ledger import Note
from .results import Results


def explained(results: Results) -> str:
    """What each label was read as, the cards and games, and all that was assumed or left."""
    book, questions = results.account.book, results.account.questions
    labels = {
        (shortened(book.texts[cell]), _in_words(*meaning)): None
        for card in results.cards
        for cell, meaning in zip(card.labels, card.plan.meanings, strict=True)
        if meaning.kind != "unknown"
    }
    lines = [
        *(_drafts(results, f"Card {n}", [card]) for n, card in enumerate(results.cards, 1)),
        *(_drafts(results, f"Game {n}", game) for n, game in enumerate(results.logged, 1)),
        *_notes("Assumed", results.ledger.assumed),
        *_notes("Passed over", results.ledger.passed_over),
        *_notes("In doubt", dict.fromkeys(remark.note for remark in questions)),
    ]
    table = as_text([["Label", "Read as"], [], *map(list, labels)], 2) + "\n\n" if labels else ""
    rest = "\n".join(printable(line).replace(f"{book.source}, ", "", 1) for line in lines)
    return f"{printable(f'How {book.source} was read')}\n\n{table}{rest}"


def _in_words(kind: str, box: Category | None) -> str:
    return box.label if box and kind == "box" else kind.replace("_", " ").capitalize()


def _notes(title: str, notes: Iterable[Note]) -> list[str]:
    lines = [f"- {note}." for note in notes]
    return ["", f"{title}:" if lines else f"{title}: nothing.", *lines]


def _drafts(results: Results, title: str, drafts: Sequence[Draft]) -> str:
    first = drafts[0]
    totals = [f"{shortened(own.player) or 'no name'} {own.total or '?'}" for own in drafts]
    about = filter(None, [first.game and f"game {first.game}", first.date, *totals])
    place = results.account.book.note(first.cell).place
    return f"{title}, {place}: {', '.join(map(shortened, about))}"
