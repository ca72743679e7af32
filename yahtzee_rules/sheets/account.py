"""What became of each cell of a file: it was used, passed over, asked about or refused."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache, partial
from typing import NamedTuple

from .._support.text import quoted, shortened
from ..rules import Rules
from .book import Book, Sheet
from .cells import is_error
from .errors import SheetError
from .ledger import Note
from .vocabulary import Kind, Vocabulary, is_first_name
from .vocabulary.captions import said_by


class Heading(NamedTuple):
    """A cell beside some scores, which may say whose they are, or of which game."""

    # It is equal for the cells that stand in the same place on different cards.
    slot: Hashable
    label: str
    cell: int


@dataclass(slots=True, eq=False)
class Draft:
    """One player's scores in one game, and what the file says about them."""

    sheet: Sheet
    # The cell that a question about the whole draft points to.
    cell: int
    headings: Sequence[Heading]
    # The text above it, from the top. A blank cell stands for a gap.
    captions: Sequence[int]
    # It is equal for the drafts of one table that have no gap between them.
    paragraph: Hashable
    _: KW_ONLY
    # In a log with several columns of totals, each row is a game, or else each column has its own.
    row: int | None = None
    column: Hashable = None
    is_export: bool = False
    is_refused: bool = False
    player: str = ""
    details: dict[str, str] = field(default_factory=dict)
    total: int | None = None

    @property
    def game(self) -> str:
        occasions = [text for kind, text in self.details.items() if kind.startswith("occasion")]
        return self.details.get("game") or self.details.get("round") or ", ".join(occasions)

    @property
    def date(self) -> str:
        return self.details.get("date", "")


class Remark(NamedTuple):
    """A question or an assumption, with the drafts that it is about, if that is known."""

    cell: int
    note: Note
    drafts: list[Draft]


class Account:
    def __init__(self, book: Book, vocabulary: Vocabulary, rules: Rules | None) -> None:
        self.book = book
        self.texts = book.texts
        self.vocabulary = vocabulary
        self.said = lru_cache(maxsize=4096)(partial(said_by, vocabulary))
        self.rules = rules
        self.is_unused = bytearray(map(bool, book.texts))
        self.passed_over: dict[Hashable, Note] = dict(enumerate(book.left_out))
        self.assumed: dict[str, Remark] = {}
        self.questions: list[Remark] = []
        self.errors = list(book.errors)

    def kind(self, cell: int) -> Kind:
        return self.vocabulary[self.texts[cell]].kind

    def label_kind(self, text: str) -> Kind:
        """Where a name may stand, one such as Max is no label."""
        kind = self.vocabulary[text].kind
        is_a_name = kind != "unknown" and is_first_name(text) and not self.vocabulary.is_own(text)
        return "unknown" if is_a_name else kind

    def has_ignored(self, cells: Iterable[int]) -> bool:
        return bool(self.vocabulary.own) and "ignored" in map(self.kind, cells)

    def has_failed(self, cell: int) -> bool:
        return is_error(self.texts[cell]) or self.texts[cell] in self.book.uncalculated

    def use(self, cells: Iterable[int]) -> None:
        is_unused = self.is_unused
        for cell in cells:
            is_unused[cell] = False

    def pass_over(self, cells: Iterable[int], reason: str, label: str = "") -> None:
        """Set cells aside, which only a label, a proof or a convention allows."""
        unused = [cell for cell in cells if self.is_unused[cell]]
        # All that stands under one label gets one note.
        if unused and (label or unused[0], reason) not in self.passed_over:
            self.passed_over[label or unused[0], reason] = self.book.note(unused[0], reason, label)
        self.use(unused)

    def tell(self, cell: int, reason: str) -> None:
        """Add a note on what is passed over, once for the whole file."""
        if reason not in self.passed_over:
            self.passed_over[reason] = self.book.note(cell, reason)

    def assume(self, cell: int, convention: str, drafts: Iterable[Draft], label: str = "") -> None:
        """Tell of a convention that chose between two readings, once for the whole file."""
        if convention not in self.assumed:
            self.assumed[convention] = Remark(cell, self.book.note(cell, convention, label), [])
        self.assumed[convention].drafts.extend(drafts)

    def ask(self, cell: int, asked: str, drafts: Iterable[Draft] = (), label: str = "") -> None:
        self.questions.append(Remark(cell, self.book.note(cell, asked, label), list(drafts)))
        self.is_unused[cell] = False

    def refuse(self, cell: int, cause: str, label: str = "") -> None:
        self.errors.append(SheetError(self.book.note(cell, label=label).place, cause))

    def heed_cautions(self, cells: Iterable[int], draft: Draft) -> None:
        """Ask if the workbook has hidden, merged or commented on one of the draft's cells."""
        # An export's comments are its own findings.
        cautions = None if draft.is_export else self.book.cautions
        if cautions and (cell := next(filter(cautions.__contains__, cells), None)):
            self.ask(cell, cautions[cell], [draft])


def question(reading: str, if_so: str, if_not: str) -> str:
    """Every question has one reading, and what to do for it and for the other."""
    return f"{reading}. If so, {if_so}; if not, {if_not}"


def could_be(label: str, meaning: str) -> str:
    reading = f"{quoted(label)} could stand for a {meaning.lower()}"
    return question(reading, how_to_label(label, meaning), how_to_ignore(label))


def how_to_label(label: str, meaning: str) -> str:
    option = f"say --label {quoted(f'{label}={meaning}')}"
    return option if _fits_an_option(label) else f"write it under the label {meaning}"


def how_to_ignore(label: str) -> str:
    return f"say --ignore {quoted(label)}" if _fits_an_option(label) else "remove it"


def _fits_an_option(label: str) -> bool:
    """A label that a message had to cut or escape would match nothing, and a number too much."""
    has_letters = any(map(str.isalpha, label))
    return has_letters and shortened(label) == label and "\\" not in quoted(label)
