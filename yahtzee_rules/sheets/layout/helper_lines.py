"""The rules that find a line beside the boxes to be no card."""

from dataclasses import replace
from itertools import accumulate, pairwise
from operator import gt

from ...category import BOXES, UPPER_BOXES, YAHTZEE
from ...scoring import BEST_POINTS, PATTERN_POINTS
from ..cells import number_in
from ..decisions import IGNORED, Aside, rule
from ..vocabulary import Kind, is_summary
from .measures import is_about
from .neighbours import Content, Neighbours, has_helper_heading, may_be_a_player
from .table import Candidate

_FIXED = {box: BEST_POINTS[box] for box in (*PATTERN_POINTS, YAHTZEE)}
_PAR = _FIXED | {box: 3 * face for face, box in enumerate(UPPER_BOXES, 1)}
_FACES = _FIXED | {box: face for face, box in enumerate(UPPER_BOXES, 1)}
# What is printed beside the boxes.
_PRINTED = [BEST_POINTS, _PAR, _FACES]
_PRINTED_POINTS = {None, *(points for printed in _PRINTED for points in printed.values())}
# In a table of more lines than this, a helper stands at an end, and only near lines are compared.
_SMALL_TABLE = 12
# A card may have this many slips, or words in its boxes, and still be a card.
_MOST_SLIPS = 2
# A line may break its pattern in this share of its cells.
_SHARE_OF_ODD_CELLS = 0.25


def set_aside(line: Candidate, reason: str) -> Aside:
    headings = [cell for detail in line.details.values() for cell in detail.cells]
    return Aside(line.place(), reason, (*line.line.filled_ids(), *headings, *line.other_cells))


@rule
def ignored_line(line: Candidate) -> Aside | None:
    return set_aside(line, IGNORED) if line.role is Kind.IGNORED else None


@rule
def holds_statistics(neighbours: Neighbours, number: int) -> Aside | None:
    """Every line is headed Mean, Max or the like."""
    if len(neighbours.lines) > 1 and neighbours.are_all_summaries:
        return set_aside(neighbours.lines[number], "it holds statistics")
    return None


@rule
def holds_hints(line: Candidate, content: Content) -> Aside | None:
    if line.role is Kind.HINT and content.words > _MOST_SLIPS:
        return set_aside(line, "it holds hints or notes")
    return None


@rule
def shows_what_boxes_are_worth(neighbours: Neighbours, number: int) -> Aside | None:
    line, content = neighbours.lines[number], neighbours.contents[number]
    is_lone_object = line.line.sheet.is_json and len(neighbours.lines) == 1
    is_headed_so = (line.role is Kind.HINT and not may_be_a_player(line)) or (
        is_lone_object and is_summary(line.role, line.player)
    )
    if (is_headed_so and content.scores) or _is_a_printed_list(neighbours, number):
        return set_aside(line, "it shows what the boxes can be worth")
    return None


def _is_a_printed_list(neighbours: Neighbours, number: int) -> bool:
    line, content = neighbours.lines[number], neighbours.contents[number]
    if line.role is Kind.SUMMARY and _is_par(neighbours, number):
        return len(neighbours.lines) > 1
    if content.misfits > content.words or not _has_printed_values(neighbours, number):
        return False
    is_whole = content.scores == len(BOXES) and len(neighbours.lines) > 1
    is_bare = not line.player and set(content.points) - {None} == set(_FIXED.values())
    is_nobodys = neighbours.is_unheaded(number) or is_bare or _has_no_name(neighbours, line)
    return content.words > 1 or is_whole or (content.scores >= len(_FIXED) and is_nobodys)


def _has_printed_values(neighbours: Neighbours, number: int) -> bool:
    """Whether the line's scores are all those of one printed list."""
    boxes, scores = neighbours.table.fields.boxes.values(), neighbours.contents[number].points
    # This is only a short cut, which rules out nearly every card at once.
    if not _PRINTED_POINTS.issuperset(scores):
        return False
    lists = _PRINTED
    for box, points in zip(boxes, scores, strict=True):
        if points is not None and not (lists := [x for x in lists if x.get(box) == points]):
            return False
    return True


def _is_par(neighbours: Neighbours, number: int) -> bool:
    """Whether it has three of each face and every fixed score, whatever its other boxes hold."""
    boxes, scores = neighbours.table.fields.boxes.values(), neighbours.contents[number].points
    return dict(zip(boxes, scores, strict=True)).items() >= _PAR.items()


def _has_no_name(neighbours: Neighbours, line: Candidate) -> bool:
    if line.role is not Kind.SCORE:
        return line.role is not None
    return not line.player or any(other.role is None for other in neighbours.lines[:_SMALL_TABLE])


@rule
def best_of_the_cards(neighbours: Neighbours, number: int) -> Aside | None:
    """A possible card with a name like any other is no player's if it has the best of each box."""
    points, count = neighbours.contents[number].points, len(neighbours.lines)
    is_inside = count > _SMALL_TABLE and 0 < number < count - 1
    if count < 3 or is_inside or None in points or len(points) < len(BOXES):
        return None
    own, rivals = _zeros_for_open(points), []
    for other, content in enumerate(neighbours.contents):
        if other != number and neighbours.is_plain[other]:
            rivals.append(_zeros_for_open(content.points))
            if any(map(gt, rivals[-1], own)):
                return None
    by_box = list(zip(*rivals, strict=True))
    if own in rivals or own not in (tuple(map(max, by_box)), tuple(map(sum, by_box))):
        return None
    aside = set_aside(neighbours.lines[number], "it is the best or the sum of the other cards")
    return replace(aside, is_a_guess=True)


def _zeros_for_open(points: tuple[int | None, ...]) -> tuple[int, ...]:
    return tuple([score or 0 for score in points])


def _figures(neighbours: Neighbours, number: int) -> list[float | None]:
    """The numbers of a line that may have been worked out. A player's own card has none."""
    line, content = neighbours.lines[number], neighbours.contents[number]
    is_unfinished = content.misfits <= _MOST_SLIPS and content.scores < len(BOXES)
    if (may_be_a_player(line) and is_unfinished) or _is_a_twin(neighbours, number):
        return []
    figures = [number_in(line.line.cells[at]) for at in neighbours.table.fields.boxes]
    return figures if any(figures) else []


def _is_a_twin(neighbours: Neighbours, number: int) -> bool:
    """Whether it only seems the best of the others because one of them has the same scores."""
    line, content = neighbours.lines[number], neighbours.contents[number]
    is_a_players = may_be_a_player(line) or len(neighbours.lines) == 2
    are_named = bool(line.player) and all(other.player for other in neighbours.lines[:2])
    near = neighbours.contents[max(number - _SMALL_TABLE, 0) : number + _SMALL_TABLE]
    return is_a_players and are_named and not content.misfits and near.count(content) > 1


@rule
def numbers_the_boxes(neighbours: Neighbours, number: int) -> Aside | None:
    """It gives the order in which the boxes were filled, or just counts them."""
    content = neighbours.contents[number]
    counts_up = sorted(filter(None, content.points)) == list(range(1, content.scores + 1))
    if content.scores and content.misfits and counts_up and _figures(neighbours, number):
        return set_aside(neighbours.lines[number], "it numbers the boxes")
    return None


@rule
def running_sum(neighbours: Neighbours, number: int) -> Aside | None:
    line, figures = neighbours.lines[number], _figures(neighbours, number)
    slips_allowed = 0 if has_helper_heading(line) else _MOST_SLIPS
    if not figures or neighbours.contents[number].misfits <= slips_allowed:
        return None
    for card in neighbours.contents[max(number - 2, 0) : number]:
        sums = accumulate(_zeros_for_open(card.points))
        leads = [f - total for f, total in zip(figures, sums, strict=True) if f is not None]
        # It may jump by a bonus, or start afresh in the lower section.
        jumps = sum(a != b for a, b in pairwise([0, *leads]))
        if jumps <= len(leads) * _SHARE_OF_ODD_CELLS:
            return set_aside(line, "it is a running sum")
    return None


@rule
def measure_of_the_cards(neighbours: Neighbours, number: int) -> Aside | None:
    figures = _figures(neighbours, number)
    if not figures:
        return None
    for name, exact in neighbours.measures_around(number):
        if all(f is None or is_about(f, e) for f, e in zip(figures, exact, strict=True)):
            return set_aside(neighbours.lines[number], f"it is the {name} of the other cards")
    return None


@rule
def heading_and_numbers_are_odd(neighbours: Neighbours, number: int) -> Aside | None:
    line, content = neighbours.lines[number], neighbours.contents[number]
    if has_helper_heading(line) and content.misfits > content.scores * _SHARE_OF_ODD_CELLS:
        return set_aside(line, "neither its heading nor its numbers are those of a card")
    return None
