"""What the text above and among a table's lines says of them: a game, a date or a name."""

from typing import NamedTuple

from ..._support.text import quoted
from ..decisions import Doubt, Guess, ignore_option, rule
from ..details import NO_DETAILS, Detail, Details, from_cells
from ..errors import SheetError
from ..places import Line
from ..vocabulary import DETAILS, Kind, Vocabulary
from ..vocabulary.captions import Likeness, details_in, likeness, name_in
from .labels import ANOTHER_GAME
from .table import Caption, Table

# A caption may be a label and its value, as in "Game:,2".
_MOST_CELLS_IN_A_CAPTION = 2
_NO_LABELS = (Kind.OTHER_GAME, Kind.IGNORED, Kind.UNKNOWN)


class _Rank(NamedTuple):
    """How likely a caption is to be the name. The earlier tests count for more."""

    is_a_word: bool
    paragraph: int
    likeness: Likeness


class _Name(NamedTuple):
    rank: _Rank
    # Its position among the table's captions.
    number: int
    text: str


def stated_on(line: Line, vocabulary: Vocabulary) -> tuple[Details, str]:
    """The details that a line of a few words states, and the rest of its text."""
    texts = list(filter(None, line.cells))
    if len(texts) > _MOST_CELLS_IN_A_CAPTION:
        return NO_DETAILS, " ".join(texts)
    is_label_and_value = len(texts) == 2 and vocabulary[texts[0]].kind in DETAILS
    details, rest = details_in((": " if is_label_and_value else ", ").join(texts), vocabulary)
    return from_cells(details, line.filled_ids()), rest


def without_caption_lines(table: Table, vocabulary: Vocabulary) -> tuple[Table, list[Details]]:
    """The table less lines such as "Game 2", and what those say of each line that is left."""
    if len(table.candidates) < 2 or table.is_filled_in:
        return table, []
    kept, announced, current = [], [], NO_DETAILS
    for candidate in table.candidates:
        cells = candidate.line.cells
        if len(cells) - cells.count("") <= _MOST_CELLS_IN_A_CAPTION:
            details, rest = stated_on(candidate.line, vocabulary)
            is_a_players_line = Kind.PLAYER in details and Kind.PLAYER in table.fields.kinds
            if details and not rest and not is_a_players_line:
                current = {**current, **details}
                continue
        kept.append(candidate)
        announced.append(current)
    return table.having(kept), announced if current else []


def captions_among_labels(table: Table) -> list[Caption]:
    """The texts on the line of labels that have nothing beside them, as typed names have."""
    fields, labels = table.fields, table.header.cells
    captions, paragraph = [], 0
    for at in fields.others:
        if table.is_filled_in or at in table.foreign or any(table.cells(at)):
            continue
        kind = fields.kinds[at]
        if not labels[at] and at < fields.first_box:
            paragraph += 1
        elif labels[at] and (kind in _NO_LABELS or len(table.candidates) < 2):
            is_below = at > fields.first_box
            captions.append(Caption(labels[at], paragraph, table.header, at, is_below))
    return captions


def with_caption_details(table: Table, announced: list[Details], vocabulary: Vocabulary) -> Table:
    """Give each line what the captions state outright. They keep only the rest of their text."""
    shared, captions = _stated_by_captions(table, vocabulary)
    if not shared and not announced:
        return table
    above = announced or [NO_DETAILS] * len(table.candidates)
    candidates = [
        candidate._replace(details={**shared, **details, **candidate.details})
        for candidate, details in zip(table.candidates, above, strict=True)
    ]
    return table._replace(candidates=candidates, captions=captions)


def _stated_by_captions(table: Table, vocabulary: Vocabulary) -> tuple[Details, list[Caption]]:
    shared: dict[Kind, Detail] = {}
    kept: list[Caption] = []
    for caption in table.captions:
        text, cells, kind = caption.text, caption.cells(), vocabulary[caption.text].kind
        if kind is Kind.OTHER_GAME and not text.isalpha():
            raise SheetError(caption.line.place(caption.at, text).text, ANOTHER_GAME)
        is_beside_last = kept and kept[-1].line is caption.line and caption.line is not table.header
        if is_beside_last and vocabulary[kept[-1].text].kind in DETAILS:
            label = kept.pop()
            text, cells = f"{label.text}: {text}", label.cells() + cells
        details, rest = details_in(text, vocabulary)
        if not details or kind is Kind.IGNORED:
            kept.append(caption)
            continue
        stated = from_cells(details, cells)
        # The nearest caption above the boxes has the say.
        shared = stated | shared if caption.is_below else shared | stated
        if rest:
            kept.append(caption._replace(text=rest))
    return shared, kept


def named_by_caption(
    table: Table, vocabulary: Vocabulary, *, least: Likeness, may_have_title: bool
) -> Table:
    """The table, named after the nearest caption that looks enough like a name if it has none."""
    if table.is_named():
        return table
    found = []
    for number, caption in enumerate(table.captions):
        name = "" if caption.is_below else name_in(caption.text, vocabulary)
        if (like := likeness(name, vocabulary)) >= least:
            found.append(_Name(_Rank(like >= Likeness.WORD, caption.paragraph, like), number, name))
    if not found:
        return table
    best, *others = sorted(found, reverse=True)
    caption = table.captions[best.number]
    candidates = [c.named(Detail(best.text, caption.cells())) for c in table.candidates]
    captions = [other for other in table.captions if other is not caption]
    table = table._replace(candidates=candidates, captions=captions)
    if guess := remark_is_a_name(caption, best):
        table = table.having(candidates, guess)
    if others and not may_have_title:
        table = table.doubting(two_captions_are_names(caption, best, others[0]))
    return table


@rule
def remark_is_a_name(caption: Caption, name: _Name) -> Guess[str] | None:
    """Where each of several cards has a caption, even an odd one is its name."""
    if name.rank.is_a_word:
        return None
    return Guess(caption.place(), f"{quoted(name.text)} was taken for a name", name.text)


@rule
def two_captions_are_names(caption: Caption, taken: _Name, other: _Name) -> Doubt | None:
    if other.rank != taken.rank or other.text == taken.text:
        return None
    reason = (
        f"The name could be {quoted(taken.text)} or {quoted(other.text)}. If it is the first, "
        f"say {ignore_option(other.text)}; if the second, {ignore_option(taken.text)}"
    )
    return Doubt(caption.place(), reason)
