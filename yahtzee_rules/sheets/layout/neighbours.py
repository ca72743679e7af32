"""What each line of a table holds, for the rules that compare one line with the others."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from ..cells import is_open, is_prose, points_in
from ..vocabulary import Kind, is_first_name
from .measures import MEASURES
from .table import Candidate, Table

_YAHTZEE_WITH_BONUSES = range(150, 1251, 100)


class Content(NamedTuple):
    """A line's cells under the boxes."""

    points: tuple[int | None, ...]
    scores: int
    # The cells that their boxes cannot hold, and those among them that are words.
    misfits: int = 0
    words: int = 0


def content_of(table: Table, candidate: Candidate) -> Content:
    cells = candidate.line.cells
    texts = [cells[at] for at in table.fields.boxes]
    points = tuple(map(points_in, texts))
    fitting = list(map(frozenset.__contains__, table.fields.possible_points, points))
    if all(fitting):
        return Content(points, len(points))
    # A dash, which reads as 0, may be an open Chance.
    misfits = [
        text
        for text, score, fits in zip(texts, points, fitting, strict=True)
        if not (fits or is_open(text) or score == 0 or score in _YAHTZEE_WITH_BONUSES)
    ]
    scores = len(points) - points.count(None)
    return Content(points, scores, len(misfits), sum(map(is_prose, misfits)))


def has_helper_heading(candidate: Candidate) -> bool:
    """Whether its heading is one such as Average or Notes."""
    return candidate.role is not None and candidate.role is not Kind.SCORE


def may_be_a_player(candidate: Candidate) -> bool:
    return not has_helper_heading(candidate) or is_first_name(candidate.player)


class Neighbours:
    def __init__(self, table: Table, contents: list[Content]) -> None:
        self.table, self.lines, self.contents = table, table.candidates, contents
        # The lines that are cards beyond doubt, against which the others are measured.
        self.is_plain = [
            content.scores > 0 and not content.misfits and not has_helper_heading(line)
            for line, content in zip(self.lines, contents, strict=True)
        ]
        self._measured: dict[range, dict[str, list[float]]] = {}

    @cached_property
    def has_plain_card(self) -> bool:
        return any(self.is_plain)

    @cached_property
    def has_headings(self) -> bool:
        return any(line.is_headed and content.scores for line, content in self._pairs())

    @cached_property
    def most_scores(self) -> int:
        return max(content.scores for content in self.contents)

    @cached_property
    def are_all_summaries(self) -> bool:
        are_all_headed_so = all(line.role is Kind.SUMMARY for line in self.lines)
        return are_all_headed_so and any(content.misfits for content in self.contents)

    def _pairs(self) -> Iterable[tuple[Candidate, Content]]:
        return zip(self.lines, self.contents, strict=True)

    def is_unheaded(self, number: int) -> bool:
        """Whether the line lacks a heading where others have one."""
        return not self.lines[number].is_headed and self.has_headings

    def measures_around(self, number: int) -> Iterator[tuple[str, list[float]]]:
        """Each measure, box by box, of the plain cards just before, just after, and of all."""
        groups = (self._runs.get(number - 1), self._runs.get(number + 1), range(len(self.lines)))
        for group in filter(None, groups):
            if group not in self._measured:
                self._measured[group] = self._measures_of(group)
            yield from self._measured[group].items()

    @cached_property
    def _runs(self) -> dict[int, range]:
        """Each run of plain lines, or of others, under its first number and its last."""
        runs = {}
        for _, group in groupby(range(len(self.lines)), self.is_plain.__getitem__):
            numbers = list(group)
            runs[numbers[0]] = runs[numbers[-1]] = range(numbers[0], numbers[-1] + 1)
        return runs

    def _measures_of(self, group: range) -> dict[str, list[float]]:
        cards = [self.contents[number].points for number in group if self.is_plain[number]]
        if not cards:
            return {}
        by_box = [[p for p in box if p is not None] or [0] for box in zip(*cards, strict=True)]
        return {name: list(map(measure, by_box)) for name, measure in MEASURES.items()}
