"""Finding the runs of box labels in a band. Each becomes a table, with the lines beside it."""

from collections.abc import Iterator, Sequence
from itertools import count, pairwise

from ...category import BOXES, UPPER_BOXES, YAHTZEE, Category
from ..cells import is_prose, is_score
from ..errors import MOST_LABELS, too_large
from ..places import Row
from ..vocabulary import BONUSES, DETAILS, PARTS, UNKNOWN, Kind, Label, Vocabulary, box_in_context
from ..vocabulary.captions import likeness
from .bands import Band
from .table import Caption, Card, Table, fields_of, is_export

# What a field is, to one who looks for where a run ends.
_BOX, _SCORED, _UNSCORED, _HEADING, _GAP = "BSuH "
_LINES_LOOKED_AT = 60


def tables_in(band: Band, vocabulary: Vocabulary) -> list[list[Table]]:
    """For each line of labels, its tables in order."""
    lines, found, top = band.lines, [], 0
    for index, following in pairwise([*band.label_lines, len(lines)]):
        end = following
        # Words just before the next labels are their title.
        while index + 1 < end and following < len(lines) and not any(map(is_score, lines[end - 1])):
            end -= 1
        beside = [at for at in range(top, end) if at != index]
        looked_at = [lines[at] for at in beside if at > index][:_LINES_LOOKED_AT]
        if not any(any(map(is_score, line)) for line in looked_at):
            looked_at += lines[max(top, index - _LINES_LOOKED_AT) : index]
        meanings = meanings_of(lines[index], vocabulary)
        spans = (
            [(0, len(meanings))]
            if band.sheet.is_keyed
            else _spans(lines[index], meanings, looked_at, vocabulary)
        )
        found.append([_table(band, index, beside, meanings, *span) for span in spans])
        top = end
    return found


def meanings_of(labels: Sequence[str], vocabulary: Vocabulary) -> list[Label]:
    """The labels' meanings, where "Y" is a box if nothing else among them is that box."""
    known = {text: vocabulary[text] for text in set(labels)}
    named = {label.box for label in known.values() if label.kind is Kind.BOX}
    short = {text: box for text in known if (box := box_in_context(text)) and box not in named}
    if sum(text.isdigit() for text in short) < len(UPPER_BOXES):
        short = {text: box for text, box in short.items() if not text.isdigit()}
    unsure = (Kind.UNKNOWN, Kind.SUMMARY, Kind.UPPER)
    known |= {
        text: Label(Kind.BOX, box) for text, box in short.items() if known[text].kind in unsure
    }
    meanings = list(map(known.__getitem__, labels))
    if twice := {text for text in short if known[text].box not in (None, short[text])}:
        # "Three" is Threes before Sixes, and Three of a Kind after it.
        last: Category | None = None
        for at, text in enumerate(labels):
            if text in twice and last and meanings[at].box and Category.SIXES <= last < short[text]:
                meanings[at] = Label(Kind.BOX, short[text])
            last = meanings[at].box or last
    return meanings


def _nature(label: str, kind: Kind, cells: list[str]) -> str:
    if not cells:
        return _UNSCORED if kind in PARTS else _HEADING if label else _GAP
    if kind in BONUSES or kind is Kind.DICE:
        return _SCORED
    if kind in DETAILS or kind is Kind.BOX_COLUMN or not any(map(is_score, cells)):
        return _HEADING
    numbers_games = len(cells) > 1 and any(
        all(map(str.__eq__, cells, map(str, count(first)))) for first in (0, 1)
    )
    has_names = kind not in PARTS and sum(map(is_prose, cells)) * 2 >= len(cells) and not label
    return _HEADING if has_names or (numbers_games and not label) else _SCORED


def _spans(
    labels: Row, meanings: list[Label], beside: list[Row], vocabulary: Vocabulary
) -> list[tuple[int, int]]:
    """Where each table begins and ends. Labels that turn out to be no boxes lose that meaning."""
    natures = [
        _BOX if kind is Kind.BOX else _nature(text, kind, [x[at] for x in beside if x[at]])
        for at, (text, (kind, _)) in enumerate(zip(labels, meanings, strict=True))
    ]
    runs = list(_runs(natures, meanings, beside))
    for number, run in enumerate(runs):
        first = run[0]
        cells = [line[first] for line in beside if line[first]]
        if not any(map(is_score, cells)) and _is_title(runs, number, meanings, bool(cells)):
            meanings[first], natures[first] = UNKNOWN, _HEADING
            del run[0]
    runs = [run for run in runs if run]
    if not runs:
        return []
    names_lead = any(
        likeness(labels[at], vocabulary) or any(line[at] for line in beside)
        for at in range(runs[0][0])
        if natures[at] is _HEADING
    )
    cuts = [_cut(natures, a[-1] + 1, b[0], names_lead) for a, b in pairwise(runs)]
    return list(pairwise([0, *cuts, len(labels)]))


def _runs(natures: list[str], meanings: list[Label], beside: list[Row]) -> Iterator[list[int]]:
    """The fields of boxes that follow each other with no heading or gap between them."""
    run: list[int] = []
    seen: set[Category | None] = set()
    is_broken = False
    for at, nature in enumerate(natures):
        if nature is not _BOX:
            is_broken = is_broken or nature in (_HEADING, _GAP)
            continue
        box = meanings[at].box
        if box is YAHTZEE and box in seen and meanings[at + 1 : at + 2] == [Label(Kind.BONUS)]:
            # The printed card has "YAHTZEE" on one row and "BONUS" on the next.
            meanings[at], natures[at] = Label(Kind.YAHTZEE_BONUS), _SCORED
            continue
        is_over = is_broken or len(seen) == len(BOXES)
        if is_over and not is_broken and meanings[run[1]] < meanings[run[0]] == meanings[at]:
            # The first "Chance" may have been a name.
            is_over = any(line[run[0]] for line in beside) or len(run) > len(seen)
        if run and is_over:
            yield run
            run, seen = [], set()
        run.append(at)
        seen.add(box)
        is_broken = False
    if run:
        yield run


def _is_title(runs: list[list[int]], number: int, meanings: list[Label], has_words: bool) -> bool:
    """Whether a run's first label, which has no scores, is the title "Yahtzee" or a name."""
    first, *rest = runs[number]
    later = rest + [at for run in runs[number + 1 : number + 3] for at in run[1:]]
    if any(meanings[at] == meanings[first] for at in later[: len(BOXES)]):
        is_in_order = bool(rest) and meanings[first] < meanings[rest[0]]
        return not is_in_order
    return not rest and not has_words and meanings[first].box is YAHTZEE and len(runs) > 1


def _cut(natures: list[str], start: int, end: int, names_lead: bool) -> int:
    """Where the fields between two runs stop trailing the first and begin to lead the second."""
    between = "".join(natures[start:end])
    cut = between.rfind(_SCORED) + 1
    if _HEADING not in between[cut:] and _GAP not in between[cut:]:
        # The next card's heading, and then a total before its first box.
        paragraph = between.rfind(_GAP) + 1
        heading = between.find(_HEADING, paragraph)
        return start + (heading if heading >= 0 else paragraph or len(between))
    cut = len(between) - len(between[cut:].lstrip(_UNSCORED))
    return start + (cut if names_lead else max(between.find(_GAP, cut), cut))


def _table(
    band: Band, index: int, beside: list[int], meanings: list[Label], start: int, end: int
) -> Table:
    header = band.line(index, start, end)
    if end - start > MOST_LABELS and sum(map(bool, header.cells)) > MOST_LABELS:
        raise too_large(header.place().text, f"{MOST_LABELS} labels to a card")
    fields = fields_of(tuple(meanings[start:end]))
    table = Table(
        header,
        fields,
        [],
        axis=(band.top, index),
        is_filled_in=band.sheet.is_keyed or is_export(header),
    )
    paragraph = 0
    for at in beside:
        line = band.line(at, start, end)
        if not any(line.cells):
            paragraph += 1
        elif at < index and sum(is_score(line.cells[box]) for box in fields.boxes) < 2:
            cells = enumerate(line.cells)
            table.captions += (Caption(c, paragraph - len(beside), line, n) for n, c in cells if c)
        else:
            table.cards.append(Card(line, at, paragraph))
    return table
