"""A grid in the one form: tables with a line for each card, beside a line of labels."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, chain, compress, filterfalse, pairwise, repeat, takewhile
from operator import itemgetter
from typing import Any, NamedTuple

from ..category import BOXES, Category
from .account import Account, Heading, question
from .book import BLANK, Line, Sheet
from .cells import is_number, is_score, is_total
from .labels import meanings_of
from .proofs import counts_up
from .vocabulary import BONUSES, DETAILS, PARTS, SURE_BOXES, Kind, Label
from .vocabulary.captions import Likeness, day_of

_TURNS_LOOKED_AT, _LONGEST_LEAD = 2000, 20
_OF_A_CARD = DETAILS | PARTS
_KEYS = DETAILS - {"round"}
# After a gap, such a label heads something else, as a log or a tally of wins.
_OF_OTHER_TABLES = ("player", "date", "extra", "summary")


class Table(NamedTuple):
    labels: Line
    meanings: tuple[Label, ...]
    lines: Sequence[Line]
    # The lines that may hold a title, but no card.
    above: Sequence[Line]
    is_turned: bool
    # After a pivot, what the turns of its cards have in common.
    keys: Sequence[Heading] = ()
    # Nothing but a box that came again parts it from the table before.
    is_run_on: bool = False

    def part(self, positions: range, is_run_on: bool) -> "Table":
        own = slice(positions.start, positions.stop)
        lines, above = [line[own] for line in self.lines], [line[own] for line in self.above]
        return Table(
            self.labels[own], self.meanings[own], lines, above, self.is_turned, (), is_run_on
        )


def tables_in(account: Account, sheet: Sheet) -> list[list[Table]]:
    """For each line of labels, the tables into which it is cut."""
    bands: list[list[Table]] = []
    for whole in _whole_tables(account, sheet):
        band = (whole.is_turned and _pivoted(account, whole)) or list(_cut(account, whole))
        are_two = bands and len(band) == len(bands[-1]) == 1
        if are_two and (joined := _joined(account, bands[-1][0], band[0])):
            bands[-1] = [joined]
        else:
            bands.append(band)
    return bands


def _whole_tables(account: Account, sheet: Sheet) -> Iterator[Table]:
    is_turned, headers = _lines_of_labels(account, sheet)
    lines = list(sheet.columns() if is_turned else sheet.rows())
    above = lines[: min(headers, default=0)]
    for header, following in pairwise([*headers, len(lines)]):
        own, after = _until_another_table(account, lines[header + 1 : following])
        if is_turned and len(headers) == 1:
            # The labels may stand on the right of the scores, or between names and scores.
            above, own = [], above + own
            numbers = [account.texts[cell].strip("#") for cell in lines[0]]
            if header and counts_up(list(filter(None, numbers)), at_least=len(BOXES)):
                account.pass_over(own.pop(0), "it only numbers the rows")
        refusals = len(account.errors)
        meanings = tuple(meanings_of(account, lines[header], own))
        if len(account.errors) > refusals:
            account.use(chain(lines[header], *own))
        else:
            yield Table(lines[header], meanings, own, above, is_turned)
        above = after


def _lines_of_labels(account: Account, sheet: Sheet) -> tuple[bool, list[int]]:
    """Whether the boxes run down, and the rows or columns that they run along."""
    texts, width = [account.texts[cell] for cell in sheet.cells], sheet.width
    columns = [_unless_notes(account, texts[at::width]) for at in range(width)]
    boxes = set(filter(account.vocabulary.box, [x for x in set(texts) if not x[:3].isdigit()]))
    down = list(map(len, map(boxes.intersection, columns)))
    rows = zip(*columns, strict=True) if max(down) <= width else [()]
    across = list(map(len, map(boxes.intersection, rows)))
    most = min(max(across + down), SURE_BOXES)
    if not most or (most < SURE_BOXES and _is_a_log(account, texts)):
        return False, []
    # With a single box, its score is beside it or below it.
    beside = next(at for at, text in enumerate(texts, 1) if text in boxes)
    is_scored_beside = beside % width > 0 and is_score(texts[beside])
    is_turned = max(down) + is_scored_beside > max(across)
    counts = down if is_turned else across
    return is_turned, [at for at, count in enumerate(counts) if count >= most]


def _unless_notes(account: Account, column: list[str]) -> list[str]:
    """Notes may well say "Yahtzee!" and "Full house"."""
    return [""] * len(column) if account.vocabulary[column[0]].kind == "note" else column


def _is_a_log(account: Account, texts: list[str]) -> bool:
    return sum(map(is_total, texts)) > sum(account.label_kind(x) in PARTS for x in texts if x)


def _until_another_table(account: Account, lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The lines of this table, and the text after its last scores."""
    end, follows_a_gap = 0, False
    for at, line in enumerate(lines):
        if any(map(is_score, map(account.texts.__getitem__, line))):
            end, follows_a_gap = at + 1, False
        elif not (filled := [cell for cell in line if account.texts[cell]]):
            follows_a_gap = True
        elif follows_a_gap and any(account.kind(cell) in _OF_OTHER_TABLES for cell in filled):
            return lines[:end], []
        elif not follows_a_gap and len(filled) > SURE_BOXES:
            end = at + 1
    return lines[:end], lines[end:]


def _cut(account: Account, table: Table) -> Iterator[Table]:
    """Where a box comes again along the labels, or a new name stands, the next table begins."""
    meanings = table.meanings
    boxes = [at for at, meaning in enumerate(meanings) if meaning.kind == "box"]
    seen: set[Label] = set()
    lead, end = range(0), 0
    for at, following in pairwise([*boxes, len(meanings)]):
        if not seen:
            lead = range(_start_before(account, table, end, at), at)
        seen.add(meanings[at])
        stop = following
        if following > at + 1 and table.is_turned:
            names = (x for x in range(at + 1, stop) if _is_a_new_name(account, table, x, lead))
            stop = next(names, stop)
        if stop < following or following == len(meanings) or meanings[following] in seen:
            is_run_on = end > 0 and end == lead.stop
            end = _end_of(account, table, range(at + 1, stop), lead)
            yield table.part(range(lead.start, end), is_run_on)
            seen.clear()


def _is_a_new_name(account: Account, table: Table, at: int, lead: range) -> bool:
    """It stands in the place of a label, or beside a blank one or a heading, and not last."""
    kind, texts = table.meanings[at].kind, account.texts
    if kind not in ("unknown", "box_column"):
        return False
    line = next((line for line in table.lines if texts[line[at]]), table.labels)
    is_a_field = kind == "unknown" and texts[table.labels[at]]
    if line is not table.labels and (is_a_field or at == len(line) - 1):
        return False
    text = texts[line[at]]
    is_name = text and account.said(text).likeness >= Likeness.NAME and not is_score(text)
    return bool(is_name) and all(text != texts[line[other]] for other in lead[-_LONGEST_LEAD:])


def _end_of(account: Account, table: Table, after_boxes: range, lead: range) -> int:
    """A table runs on to its last sum or bonus and the gap after it, not into a second lead."""
    meanings, texts = table.meanings, account.texts
    known = {texts[table.labels[at]] for at in lead if meanings[at].kind in _OF_A_CARD}
    stop = next((at for at in after_boxes if texts[table.labels[at]] in known), after_boxes.stop)
    end = after_boxes.start
    for at in range(end, stop):
        kind = meanings[at].kind
        if kind in BONUSES or (kind in PARTS and any(texts[line[at]] for line in table.lines)):
            end = at + 1
    gaps = (at for at in range(end, stop) if _is_gap(account, table, at))
    return next(gaps, stop if stop == len(meanings) else end)


def _start_before(account: Account, table: Table, start: int, first_box: int) -> int:
    """Numbers that a gap parts from the boxes are of something else."""
    has_numbers = False
    for at in range(start, first_box):
        if has_numbers and _is_gap(account, table, at):
            start, has_numbers = at, False
        elif table.meanings[at].kind not in DETAILS:
            values = filter(None, (account.texts[line[at]] for line in table.lines))
            has_numbers = has_numbers or any(map(is_number, values))
    return start


def _is_gap(account: Account, table: Table, at: int) -> bool:
    return not any(account.texts[line[at]] for line in (table.labels, *table.lines))


def _joined(account: Account, first: Table, second: Table) -> Table | None:
    """Two tables with no box in common, and with the same names, are two halves of one."""
    if any(kind == "box" for kind, _ in set(first.meanings).intersection(second.meanings)):
        return None
    halves, names = [], []
    for table in (first, second):
        texts = [list(filter(None, map(account.texts.__getitem__, line))) for line in table.lines]
        halves.append(list(compress(table.lines, texts)))
        names.append([list(takewhile(lambda x: not is_score(x), own))[-1:] for own in texts if own])
    if names[0] != names[1]:
        return None
    lines = [[*left, *right] for left, right in zip(*halves, strict=True)]
    above = [[*line, *[BLANK] * len(second.labels)] for line in first.above]
    labels, meanings = [*first.labels, *second.labels], first.meanings + second.meanings
    return Table(labels, meanings, lines, above, first.is_turned)


def _pivoted(account: Account, table: Table) -> list[Table]:
    """With a row for each turn, gather those of each player and game. Else there are none."""
    turns = array("i", (at for at, meaning in enumerate(table.meanings) if meaning.kind in PARTS))
    keys = list(_keys_of(account, table, turns)) if turns else []
    if len(keys) in (0, len(table.lines)):
        return []
    _, key_lines = zip(*keys, strict=True)
    scores = list(filterfalse(key_lines.__contains__, table.lines))
    lead = list(range(_start_before(account, table, 0, turns[0]), turns[0]))[-_LONGEST_LEAD:]
    above = [list(map(line.__getitem__, lead)) for line in key_lines]
    found = {}
    for positions, headings in _turns_by_key(account, table._replace(lines=scores), keys, turns[0]):
        for number, own in enumerate(_until_a_box_comes_again(table, positions)):
            pick = _picker(lead + own)
            labels, *lines = [array("i", pick(line)) for line in (table.labels, *scores)]
            meanings = pick(table.meanings)
            found[own[0]] = Table(labels, meanings, lines, above, True, headings, number > 0)
        cell = scores[-1][positions[0]]
        if positions[0] not in found and positions[0] < turns[-1] and is_score(account.texts[cell]):
            account.ask(cell, question("This could be a score", "write its box", "remove it"))
    account.use([line[at] for line in key_lines for at in turns])
    return [found[first] for first in sorted(found)]


def _picker(positions: list[int]) -> Callable[[Sequence[Any]], tuple[Any, ...]]:
    return itemgetter(*positions) if positions[1:] else lambda line: (line[positions[0]],)


def _until_a_box_comes_again(table: Table, positions: list[int]) -> Iterator[list[int]]:
    start, seen = 0, set[Category]()
    for number, at in enumerate(positions):
        kind, box = table.meanings[at]
        if box and kind == "box":
            if box in seen:
                yield positions[start:number]
                start, seen = number, set()
            seen.add(box)
    if seen:
        yield positions[start:]


def _keys_of(account: Account, table: Table, turns: Line) -> Iterator[tuple[str, Line]]:
    """The lines that say whose each turn is, or of which game. Their labels may be blank."""
    for line in table.lines:
        label = max((x for x in line[: turns[0]] if account.kind(x) != "unknown"), default=BLANK)
        first, kind = account.texts[line[turns[0]]], account.kind(label)
        if first and (account.label_kind(account.texts[label]) in _KEYS or not is_score(first)):
            values = [account.texts[line[at]] for at in turns[:_TURNS_LOOKED_AT]]
            if _are_keys(account, values, kind):
                yield account.texts[label], line


def _are_keys(account: Account, values: list[str], kind: Kind) -> bool:
    if kind in _KEYS:
        # A card may be headed "Name", but its first scores differ, as one game's keys do not.
        return not is_score(values[0]) or len(set(values[: len(BOXES) - 1])) <= len(BOXES) // 2
    are_names = all(not is_score(text) and account.said(text).is_name for text in set(values))
    return are_names and kind in ("unknown", "team") and len(set(values)) < len(values)


def _turns_by_key(
    account: Account, table: Table, keys: list[tuple[str, Line]], start: int
) -> Iterator[tuple[list[int], list[Heading]]]:
    """A blank key is the one before it. A line of text between turns begins other cards."""
    texts = account.texts

    def or_last(last: int, cell: int) -> int:
        return cell if texts[cell] else last

    labels, key_lines = zip(*keys, strict=True)
    filled = [array("i", accumulate(line[start:], or_last)) for line in key_lines]
    # A game may run past midnight, so the time of each turn tells no games apart.
    telling = [map(texts.__getitem__, x) for x in filled if day_of(texts[x[0]]) == texts[x[0]]]
    groups: dict[tuple[tuple[int, ...], object], list[int]] = defaultdict(list)
    captions: tuple[int, ...] = ()
    for at, key in enumerate(zip(repeat("", len(filled[0])), *telling, strict=True), start):
        if table.meanings[at].kind in PARTS or any(texts[line[at]] for line in table.lines):
            groups[captions, key].append(at)
        elif written := [x[at] for x in (table.labels, *key_lines) if texts[x[at]]]:
            captions = tuple(written)
    for (captions, _), positions in groups.items():
        own = [Heading(n, labels[n], line[positions[0] - start]) for n, line in enumerate(filled)]
        yield positions, own + [Heading(None, "", cell) for cell in captions]
