"""Typed lines with a score for each player, such as "Ones: 4 / 0" below "Mel / Raj"."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeAlias

from ..cells import is_score, is_total
from ..places import Row
from ..vocabulary import PARTS, WORDS, Kind, Vocabulary
from ..vocabulary.captions import is_name

NumberedRow: TypeAlias = tuple[int, Row]
# The names may stand this many lines above the first scores.
_LOOK_BACK = 6
_LONGEST_LINE = 200
_BETWEEN_SCORES = re.compile(r" *[/,|;] *| +|(?<=\d)-(?=\d)")
_BETWEEN_NAMES = re.compile(r"[/,|;&\t]|[-–—]\s|\s\s")


def with_scores_spread(
    rows: Iterable[NumberedRow], vocabulary: Vocabulary
) -> Iterator[NumberedRow]:
    """The rows, with a column for each player where a line of names announces several."""
    above: deque[NumberedRow] = deque()
    names: Row = ()
    for number, row in rows:
        if not above and len(row) == 2 and row[1].isdigit():
            # This is the common case, a line with one score.
            yield number, row
            continue
        if len(row) < 2 or (len(row) == 2 and not _begins_with_a_score(row[1])):
            above.append((number, row))
            if len(above) > _LOOK_BACK:
                yield above.popleft()
            continue
        scores = _scores_in(row, vocabulary)
        if len(scores) > 1:
            names = _spread_names(above, (row[0], *scores), names, vocabulary)
        while above:
            yield above.popleft()
        is_spread = len(scores) > 1 and len(scores) == len(names)
        yield number, (row[0], *scores) if is_spread else row
    yield from above


@lru_cache(maxsize=4096)
def _begins_with_a_score(value: str) -> bool:
    return is_score(_BETWEEN_SCORES.split(value, maxsplit=1)[0]) or is_total(value)


def _scores_in(row: Row, vocabulary: Vocabulary) -> Row:
    label, *values = row
    if len(values) > 1:
        return row[1:] if all(map(is_total, values)) else ()
    if is_score(values[0]) or vocabulary[label].kind not in PARTS:
        return ()
    # A dash between two scores parts them. Any other is a scratched box.
    is_dashed = re.fullmatch(r"\w+(?: - \w+)+", values[0])
    scores = values[0].split(" - ") if is_dashed else _BETWEEN_SCORES.split(values[0])
    return tuple(scores) if all(map(is_score, scores)) else ()


def _spread_names(
    above: deque[NumberedRow], scores: Row, names: Row, vocabulary: Vocabulary
) -> Row:
    """The names for a row of scores: those of a line above, given a cell each, or else the old."""
    label = scores[0]
    for at in reversed(range(len(above))):
        number, row = above[at]
        spread = _row_of_names(row, len(scores) - 1, vocabulary) if row else ()
        new = set(spread[1:])
        # "Jim: 234, 200" has Jim's own totals, whoever is named above it.
        if not new or not new.isdisjoint([label, *label.split()]):
            continue
        # Once the players are known, just any two words are a remark.
        is_just_words = " ".join(spread).strip() == " ".join(row) and new.isdisjoint(names)
        if not (names and is_just_words):
            above[at] = number, spread
            return spread[1:]
    return names


def _row_of_names(row: Row, count: int, vocabulary: Vocabulary) -> Row:
    if len(row[-1]) > _LONGEST_LINE or row[0].startswith("("):
        return ()
    title, _, text = ": ".join(row).rpartition(": ")
    bracketed = re.fullmatch(r"(.*)\((.*)\)", text)
    if not bracketed:
        return _names_after(title, text, count, vocabulary)
    # The brackets hold the names, as in "Yahtzee (Jim / Sue)", or else a remark on them.
    outside, inside = bracketed.groups()
    in_brackets = _names_after(f"{title} {outside}", inside, count, vocabulary)
    return in_brackets or _names_after(f"{title} ({inside})", outside, count, vocabulary)


def _names_after(title: str, text: str, count: int, vocabulary: Vocabulary) -> Row:
    joined = " ".join("," if w.rstrip(".") in WORDS["between"] else w for w in text.split(" "))
    for pieces in (_BETWEEN_NAMES.split(joined), joined.split()):
        words = [piece.strip() for piece in pieces if piece.strip()]
        corner, names = words[:-count], words[-count:]
        has_corner = all(not is_name(w, vocabulary) or _is_label(w, vocabulary) for w in corner)
        if len(names) == count and has_corner and all(is_name(n, vocabulary) for n in names):
            return (" ".join([title, *corner]).strip(), *names)
    return ()


def _is_label(text: str, vocabulary: Vocabulary) -> bool:
    return vocabulary[text].kind is not Kind.UNKNOWN
