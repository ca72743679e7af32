"""Finding the runs of box labels in a band. Each becomes a table, with the lines beside it."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise

from ...category import BOXES, YAHTZEE, Category
from ..cells import counts_up, is_prose, is_score
from ..errors import MOST_LABELS, too_many_labels
from ..exports import is_export_header
from ..places import Row
from ..vocabulary import BONUSES, DETAILS, PARTS, UNKNOWN, Kind, Label, Vocabulary
from ..vocabulary.captions import likeness
from .bands import Band
from .labels import meanings_of
from .table import Candidate, Caption, Table, fields_of

_LINES_LOOKED_AT = 60


class _Nature(Enum):
    """What a field is, to one who looks for where a run ends."""

    BOX = auto()
    SCORED = auto()  # It is a bonus, a sum or something else with numbers.
    UNSCORED = auto()  # It is a bonus or a sum with nothing beside it.
    HEADING = auto()
    GAP = auto()


_BOX, _SCORED, _UNSCORED, _HEADING, _GAP = _Nature


def tables_in(band: Band, vocabulary: Vocabulary) -> list[list[Table]]:
    """For each line of labels, its tables in order."""
    lines, found, top = band.lines, [], 0
    for index, following in pairwise([*band.label_lines, len(lines)]):
        end = _end_of_tables(lines, index, following)
        beside = [at for at in range(top, end) if at != index]
        looked_at = lines[index + 1 : min(end, index + 1 + _LINES_LOOKED_AT)]
        if not any(any(map(is_score, line)) for line in looked_at):
            looked_at += lines[max(top, index - _LINES_LOOKED_AT) : index]
        meanings = meanings_of(lines[index], vocabulary)
        cuts = [0, len(meanings)]
        if not band.sheet.is_keyed:
            meanings, cuts = _cuts(lines[index], meanings, looked_at, vocabulary)
        found.append([_table(band, index, beside, meanings, *span) for span in pairwise(cuts)])
        top = end
    return found


def _end_of_tables(lines: list[Row], index: int, following: int) -> int:
    """Words just before the next line of labels are its title."""
    end = following
    while following < len(lines) and end > index + 1 and not any(map(is_score, lines[end - 1])):
        end -= 1
    return end


def _cuts(
    labels: Row, meanings: list[Label], beside: list[Row], vocabulary: Vocabulary
) -> tuple[list[Label], list[int]]:
    """The meanings, less those of labels that turn out to be no boxes, and where tables meet."""
    natures = [
        _BOX if kind is Kind.BOX else _nature(text, kind, [x[at] for x in beside if x[at]])
        for at, (text, (kind, _)) in enumerate(zip(labels, meanings, strict=True))
    ]
    runs = list(_runs(natures, meanings, beside))
    for title in _take_titles(runs, meanings, beside):
        meanings[title], natures[title] = UNKNOWN, _HEADING
    runs = [run for run in runs if run]
    if not runs:
        return meanings, []
    leading = [at for at in range(runs[0][0]) if natures[at] is _HEADING]
    names_lead = _may_hold_names(leading, labels, beside, vocabulary)
    cuts = [a[-1] + 1 + _cut(natures[a[-1] + 1 : b[0]], names_lead) for a, b in pairwise(runs)]
    return meanings, [0, *cuts, len(labels)]


def _take_titles(runs: list[list[int]], meanings: list[Label], beside: list[Row]) -> Iterator[int]:
    """Take from each run a first label that is the title "Yahtzee", or a player called Chance."""
    for number, run in enumerate(runs):
        cells = [line[run[0]] for line in beside if line[run[0]]]
        if not any(map(is_score, cells)) and _is_title(runs, number, meanings, bool(cells)):
            yield run.pop(0)


def _may_hold_names(
    fields: list[int], labels: Row, beside: list[Row], vocabulary: Vocabulary
) -> bool:
    return any(likeness(labels[at], vocabulary) or any(x[at] for x in beside) for at in fields)


def _nature(label: str, kind: Kind, cells: list[str]) -> _Nature:
    if not cells:
        if kind in PARTS and kind is not Kind.DICE:
            return _UNSCORED
        return _HEADING if label else _GAP
    is_uncalculated = kind in PARTS and cells[0].startswith("=")
    if kind in BONUSES or kind is Kind.DICE or is_uncalculated:
        return _SCORED
    if kind in DETAILS or kind is Kind.BOX_COLUMN or not any(map(is_score, cells)):
        return _HEADING
    return _HEADING if not label and _are_names_or_games(cells) else _SCORED


def _are_names_or_games(cells: list[str]) -> bool:
    number_games = len(cells) > 1 and (counts_up(cells, 0) or counts_up(cells, 1))
    return number_games or sum(map(is_prose, cells)) * 2 >= len(cells)


def _runs(natures: list[_Nature], meanings: list[Label], beside: list[Row]) -> Iterator[list[int]]:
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
        is_whole = len(seen) == len(BOXES) and not _began_with_a_name(run, at, meanings, beside)
        if run and (is_broken or is_whole):
            yield run
            run, seen = [], set()
        run.append(at)
        seen.add(box)
        is_broken = False
    if run:
        yield run


def _began_with_a_name(run: list[int], at: int, meanings: list[Label], beside: list[Row]) -> bool:
    """Whether the run's first label, say Chance, has no scores and comes again at this field."""
    first, second = meanings[run[0]], meanings[run[1]]
    is_unscored = not any(line[run[0]] for line in beside)
    return first == meanings[at] and second < first and is_unscored and len(run) == len(BOXES)


def _is_title(runs: list[list[int]], number: int, meanings: list[Label], has_words: bool) -> bool:
    """Whether a run's first label, which has no scores, is the title "Yahtzee" or a name."""
    first, *rest = runs[number]
    later = rest + [at for run in runs[number + 1 : number + 3] for at in run[1:]]
    if any(meanings[at] == meanings[first] for at in later[: len(BOXES)]):
        is_in_order = bool(rest) and meanings[first] < meanings[rest[0]]
        return not is_in_order
    return not rest and not has_words and meanings[first].box is YAHTZEE and len(runs) > 1


def _cut(between: list[_Nature], names_lead: bool) -> int:
    """How many of the fields between two runs trail the first. The others lead the second."""
    cut = _after_last(between, _SCORED)
    if _HEADING not in between[cut:] and _GAP not in between[cut:]:
        # The next card has a heading, and then a total before its first box.
        paragraph = _after_last(between, _GAP)
        if _HEADING in between[paragraph:]:
            return between.index(_HEADING, paragraph)
        return paragraph or len(between)
    while between[cut] is _UNSCORED:
        cut += 1
    if not names_lead and _GAP in between[cut:]:
        return between.index(_GAP, cut)
    return cut


def _after_last(natures: list[_Nature], nature: _Nature) -> int:
    return len(natures) - natures[::-1].index(nature) if nature in natures else 0


def _table(
    band: Band, index: int, beside: list[int], meanings: list[Label], start: int, end: int
) -> Table:
    header = band.line(index, start, end)
    if end - start > MOST_LABELS and sum(map(bool, header.cells)) > MOST_LABELS:
        raise too_many_labels(header.place().text)
    fields = fields_of(tuple(meanings[start:end]))
    candidates: list[Candidate] = []
    captions: list[Caption] = []
    paragraph = 0
    for at in beside:
        line = band.line(at, start, end)
        if not any(line.cells):
            paragraph += 1
        elif at < index and sum(is_score(line.cells[box]) for box in fields.boxes) < 2:
            # These captions are further from the boxes than any among the labels.
            nearness = paragraph - len(beside)
            captions += [Caption(x, nearness, line, n) for n, x in enumerate(line.cells) if x]
        else:
            candidates.append(Candidate(line, at, paragraph))
    is_export = is_export_header(header.cells)
    return Table(
        header,
        fields,
        candidates,
        captions,
        axis=(band.top, index),
        is_filled_in=band.sheet.is_keyed or is_export,
        is_export=is_export,
    )
