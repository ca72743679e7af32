"""Which of a table's lines are cards. Content decides first, and the heading second."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, groupby
from operator import gt
from statistics import fmean, median
from typing import NamedTuple

from ...category import BOXES, UPPER_BOXES, YAHTZEE, Category
from ...scoring import BEST_POINTS, PATTERN_POINTS
from ..cells import is_dice, is_open, is_prose, points_in, with_dice
from ..ledger import IGNORED
from ..names import is_summary_row
from ..vocabulary import BONUSES, WORDS, Kind, is_summary
from .table import Card, Table, is_export

_FIXED = {box: BEST_POINTS[box] for box in (*PATTERN_POINTS, YAHTZEE)}
# What is printed beside the boxes: their best scores, three of each face, or the faces.
_PRINTED = [
    {*values.items(), *((box, None) for box in BOXES)}
    for values in (
        BEST_POINTS,
        _FIXED | {box: 3 * face for face, box in enumerate(UPPER_BOXES, 1)},
        _FIXED | {box: face for face, box in enumerate(UPPER_BOXES, 1)},
    )
]
_MEASURES: dict[str, Callable[[Sequence[float]], float]] = {
    "sum": sum,
    "best": max,
    "mean": fmean,
    "worst": min,
    "median": median,
    "difference": lambda values: max(values) - min(values),
}
_SMALL_TABLE = 12
PRINTED = "it shows what the boxes can be worth"
STRAY = "it is part of no card"
UNLIKELY = "most of these are no scores of their boxes; if it is no card, use --ignore"


class _Content(NamedTuple):
    points: tuple[int | None, ...]
    scores: int
    # The cells that their boxes cannot hold, and those among them that are words.
    wrong: int = 0
    words: int = 0


def judged(table: Table) -> Iterator[tuple[Card, str]]:
    """Each line, with the reason why it is no card, or ""."""
    contents = [_content(table, card) for card in table.cards]
    if any(
        card.role or not (c.scores and not c.wrong)
        for card, c in zip(table.cards, contents, strict=True)
    ):
        _absorb(table)
        contents = [_content(table, card) for card in table.cards]
    judge = _Judge(table, contents)
    is_exported = is_export(table.header)
    for number, card in enumerate(table.cards):
        # In an export, a row that someone added has no count of bonuses, or a name such as Total.
        is_own = is_exported and "".join(card.line.cells[table.fields.last + 1 :][:1]).isdigit()
        is_own = is_own and (bool(table.header.sheet.paths) or not is_summary_row(card.player))
        yield card, "" if is_own else judge.reason(number)


def _content(table: Table, card: Card) -> _Content:
    texts = [card.line.cells[at] for at in table.fields.boxes]
    points = tuple(map(points_in, texts))
    fitting = list(map(frozenset.__contains__, table.fields.possible, points))
    if all(fitting):
        return _Content(points, len(points))
    # A dash may be an open box, and 150 a Yahtzee with its bonus.
    odd = [
        text
        for text, score, fits in zip(texts, points, fitting, strict=True)
        if not (fits or is_open(text) or score == 0 or score in range(150, 1251, 100))
    ]
    return _Content(points, len(points) - points.count(None), len(odd), sum(map(is_prose, odd)))


def _is_printed(boxes: Iterable[Category], points: Iterable[int | None]) -> bool:
    lists = _PRINTED
    for pair in zip(boxes, points, strict=True):
        if not (lists := [pairs for pairs in lists if pair in pairs]):
            return False
    return True


def _is_helper(card: Card) -> bool:
    return card.role is not None and card.role is not Kind.SCORE


class _Judge:
    def __init__(self, table: Table, contents: list[_Content]) -> None:
        self._table, self._contents = table, contents
        pairs = list(zip(table.cards, contents, strict=True))
        # The lines that are cards beyond doubt, against which the others are measured.
        self._plain = [c.scores > 0 == c.wrong and not _is_helper(card) for card, c in pairs]
        self._has_headings = any(card.is_headed and c.scores for card, c in pairs)
        self._fullest = max([c.scores for c in contents], default=0)
        self._is_statistics = (
            len(pairs) > 1
            and all(card.role is Kind.SUMMARY for card in table.cards)
            and any(c.wrong for c in contents)
        )
        self._measured: dict[range, dict[str, list[float]]] = {}
        self._runs: dict[int, range] = {}
        for _, group in groupby(
            range(len(pairs)) if not all(self._plain) else (), self._plain.__getitem__
        ):
            run = list(group)
            self._runs[run[0]] = self._runs[run[-1]] = range(run[0], run[-1] + 1)
        # The paragraph in which another table, such as one of wins, has begun.
        self._foreign: int | None = None

    def reason(self, number: int) -> str:
        card, (points, scores, wrong, words) = self._table.cards[number], self._contents[number]
        if card.role is Kind.IGNORED:
            return IGNORED
        if self._is_statistics:
            return "it holds statistics"
        is_apart = self._table.header.sheet.paths and len(self._contents) == 1
        if scores and (card.role is Kind.HINT or (is_apart and is_summary(card.role, card.player))):
            return PRINTED
        if not scores and words == wrong:
            if card.paragraph and (words or sum(map(bool, card.line.cells)) == 1):
                self._foreign = card.paragraph
            return self._without_scores(card, words)
        is_unnamed = self._has_headings and not card.is_headed
        boxes = self._table.fields.boxes.values()
        if wrong == words and _is_printed(boxes, points):
            is_all = scores == len(BOXES) and len(self._contents) > 1
            is_bare = not card.player and set(points) - {None} == set(_FIXED.values())
            is_nobody = scores >= len(_FIXED) and (is_unnamed or is_bare or self._is_no_name(card))
            if words > 1 or is_all or is_nobody:
                return PRINTED
        if scores < min(self._fullest, len(UPPER_BOXES)) and (
            card.paragraph == self._foreign
            or (card.role is Kind.EXTRA)
            or (is_unnamed and scores + wrong - words <= 2)
        ):
            return STRAY
        if self._plain[number]:
            return "it is the best or the sum of the other cards" * self._is_best(number)
        if found := self._derived(number):
            return found
        if _is_helper(card) and wrong * 4 > scores:
            return "neither its heading nor its numbers are those of a card"
        return UNLIKELY if (wrong - words) * 3 > len(BOXES) and any(self._plain) else ""

    def _without_scores(self, card: Card, words: int) -> str:
        """A line without a score is a card only if it is a player's, and has something to say."""
        table, cells = self._table, card.line.cells
        if card.role is Kind.HINT and words > 2:
            return "it holds hints or notes"
        if _is_helper(card) or card.paragraph == self._foreign:
            return STRAY
        if words:
            is_player = Kind.PLAYER in table.fields.kinds and card.is_headed
            sheet = table.header.sheet
            return "" if is_player or sheet.is_typed or sheet.is_keyed else STRAY
        numbers = {at for at, cell in enumerate(cells) if points_in(cell)} - table.headings
        has_more = card.is_headed and (len(numbers) > 5 or numbers - {*table.fields.others})
        # A row that seats a player at a game is a card still to be filled in.
        is_seated = isinstance(card.line.rows, int) and card.player and len(card.details) > 1
        is_seated = is_seated and sum(map(bool, cells)) > 1 and Kind.PLAYER in table.fields.kinds
        return "" if has_more or is_seated or "open" in cells else STRAY

    def _is_no_name(self, card: Card) -> bool:
        if card.role is not Kind.SCORE:
            return card.role is not None
        return not card.player or any(c.role is None for c in self._table.cards[:_SMALL_TABLE])

    def _is_best(self, number: int) -> bool:
        """Of a possible card with a name like any other: it must equal no single card."""
        points, count = self._contents[number].points, len(self._contents)
        is_inside = count > _SMALL_TABLE and 0 < number < count - 1
        if count < 3 or is_inside or None in points or len(points) < len(BOXES):
            return False
        own, rivals = tuple([score or 0 for score in points]), []
        for other, content in enumerate(self._contents):
            if other != number and self._plain[other]:
                rivals.append(tuple([score or 0 for score in content.points]))
                if any(map(gt, rivals[-1], own)):
                    return False
        by_box = list(zip(*rivals, strict=True))
        return own not in rivals and own in (tuple(map(max, by_box)), tuple(map(sum, by_box)))

    def _derived(self, number: int) -> str:
        """How a doubtful line is worked out from others, if it is."""
        card, (points, scores, wrong, _) = self._table.cards[number], self._contents[number]
        values = [_number(card.line.cells[at]) for at in self._table.fields.boxes]
        # A card with a slip or two, or one of someone called Max, needs more against it.
        is_like_a_name = not _is_helper(card) or card.player.lower() in WORDS["name"]
        if is_like_a_name and wrong < 3 and scores < len(BOXES):
            return ""
        if not wrong and (is_like_a_name or len(self._contents) == 2) and card.player:
            near = self._contents[max(number - _SMALL_TABLE, 0) : number + _SMALL_TABLE]
            if near.count(self._contents[number]) > 1 and all(
                c.player for c in self._table.cards[:2]
            ):
                return ""
        if not any(values):
            return ""
        if wrong and sorted(filter(None, points)) == list(range(1, scores + 1)):
            return "it numbers the boxes"
        for content in (
            self._contents[max(number - 2, 0) : number] if wrong > 2 - _is_helper(card) * 2 else ()
        ):
            totals = accumulate(score or 0 for score in content.points)
            leads = [v - total for v, total in zip(values, totals, strict=True) if v is not None]
            # It may jump by a bonus, or start afresh in the lower section.
            if sum(a != b for a, b in zip([0, *leads], leads, strict=False)) * 4 <= len(leads):
                return "it is a running sum"
        around = (self._runs.get(number - 1), self._runs.get(number + 1), range(len(self._plain)))
        for others in filter(None, around):
            for name, measured in self._measures(others).items():
                pairs = zip(values, measured, strict=True)
                if all(value is None or abs(abs(value) - other) <= 0.5 for value, other in pairs):
                    return f"it is the {name} of the other cards"
        return ""

    def _measures(self, others: range) -> dict[str, list[float]]:
        if others not in self._measured:
            cards = [self._contents[n].points for n in others if self._plain[n]]
            by_box = [[s for s in box if s is not None] or [0] for box in zip(*cards, strict=True)]
            self._measured[others] = {
                n: list(map(f, by_box)) for n, f in _MEASURES.items() if cards
            }
        return self._measured[others]


def _number(text: str) -> float | None:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return None


def _absorb(table: Table) -> None:
    """Fold dice, a column of bonuses, and ticks that spill over, into the card beside them."""
    boxes = table.fields.boxes
    marks = [at for at, kind in enumerate(table.fields.kinds) if kind in BONUSES]
    kept: list[Card] = []
    dice_lead, dice = None, None
    for card in table.cards:
        cells = card.line.cells
        texts = list(filter(None, map(cells.__getitem__, boxes)))
        is_spilt = not texts and sum(map(bool, cells)) == sum(bool(cells[at]) for at in marks)
        if texts and not dice and all(map(is_dice, texts)):
            if dice_lead is None:
                dice_lead = not (kept and table.is_scored(kept[-1]))
            if dice_lead:
                dice = card
            else:
                _add(kept[-1], cells, boxes, with_dice)
        elif kept and card.role in BONUSES and all(points_in(t) in (0, 100) for t in texts):
            _add(kept[-1], cells, boxes, lambda a, b: f"{a} + {b}" if points_in(b) else a)
        elif kept and is_spilt:
            _add(kept[-1], cells, marks, lambda a, b: f"{a} {b}".strip())
        else:
            if dice:
                _add(card, dice.line.cells, boxes, with_dice)
            kept.append(card)
            dice = None
    table.cards = [*kept, dice] if dice else kept


def _add(
    card: Card, cells: Sequence[str], fields: Iterable[int], join: Callable[[str, str], str]
) -> None:
    own = list(card.line.cells)
    for at in filter(cells.__getitem__, fields):
        own[at] = join(own[at], cells[at])
    card.line.cells = tuple(own)
