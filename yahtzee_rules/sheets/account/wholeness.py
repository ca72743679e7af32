"""A cell is claimed whole: what a label or a heading has beyond its meaning is not dropped."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from ...category import UPPER_BOXES, YAHTZEE
from ...rules import HASBRO_2016
from ...scoring import BEST_POINTS
from ..layout.table import Fields
from ..places import Row
from ..vocabulary import BONUSES, DETAILS, WORDS, Kind, Label, Vocabulary, words_of

_FACES = {1, 2, 3, 4, 5, 6}
_THRESHOLD = HASBRO_2016.upper_bonus_threshold
_OF_BONUSES = {_THRESHOLD - 1, _THRESHOLD, HASBRO_2016.upper_bonus, HASBRO_2016.yahtzee_bonus}
_LIST_NUMBER = re.compile(r"^\d\d?[.)] ")
_LONGEST_HEADING = 1000


def numbers_left_in_labels(labels: Row, fields: Fields) -> list[tuple[int, list[str]]]:
    """Each field whose label has numbers that a printed card does not have there, with those."""
    spare = list(map(_numbers_left_in, labels, fields.meanings))
    return [(at, numbers) for at, numbers in enumerate(spare) if numbers] if any(spare) else []


@lru_cache(maxsize=1024)
def _numbers_left_in(label: str, meaning: Label) -> list[str]:
    numbers = re.findall(r"[0-9]{1,9}", _LIST_NUMBER.sub("", label[:_LONGEST_HEADING]))
    return [number for number in numbers if int(number) not in _printed_with(meaning)]


def _printed_with(meaning: Label) -> set[int]:
    kind, box = meaning
    if box is YAHTZEE:
        return {5, BEST_POINTS[box]}
    if box in UPPER_BOXES:
        face = UPPER_BOXES.index(box) + 1
        return {face, 3 * face, BEST_POINTS[box]}
    if box:
        # "3 of a kind", "Sequence of 4" and "1-2-3-4-5" are all printed.
        return {*_FACES, BEST_POINTS[box]}
    if kind is Kind.NEXT_YAHTZEE:
        return {*range(1, 10), *_OF_BONUSES}
    # Sections, and the seats of "Player 1" and "Score 1", are numbered.
    return _OF_BONUSES if kind in BONUSES else _OF_BONUSES | _FACES


def words_left_in_heading(text: str, details: Iterable[str], vocabulary: Vocabulary) -> list[str]:
    """The heading's words and numbers, less those of its details and of their labels."""
    taken = Counter(word for detail in details for word in words_of(detail))
    left = []
    for word in words_of(text[:_LONGEST_HEADING]):
        if taken[word]:
            taken[word] -= 1
        elif word.isdigit() or not _is_a_label(word, vocabulary):
            left.append(word)
    return left


def _is_a_label(word: str, vocabulary: Vocabulary) -> bool:
    is_of_a_detail = vocabulary[word].kind in (*DETAILS, Kind.SCORE, Kind.TOTAL)
    return len(word) == 1 or is_of_a_detail or word in WORDS["title"]
