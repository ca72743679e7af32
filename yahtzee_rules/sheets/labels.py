"""What each label in a line of labels stands for, given those around it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count, takewhile

from .._support.text import shortened
from ..category import BOXES, YAHTZEE, Category, nearest_box
from .account import Account, how_to_ignore, how_to_label, question
from .book import Line
from .cells import is_error, is_number, is_score
from .proofs import counts_up
from .vocabulary import BONUSES, DETAILS, PARTS, SUMS, SURE_BOXES, Kind, Label, box_in_context

_HEADING = Label("box_column")
_NEXT_BOX = dict(zip((None, *BOXES), BOXES, strict=False))
# A title may be "Yahtzee", and a player may be called Chance.
_MAY_BE_HEADINGS = {Label("box", YAHTZEE), Label("box", Category.CHANCE), *map(Label, SUMS)}
_LONGEST_CARD = 2 * len(BOXES)
_CLEAR_SUMS = {"upper": ("upper",), "lower": ("lower",), "grand": ("grand_total",)}
OTHER_GAME = "belongs to another game, such as Yatzy or Triple Yahtzee, whose cards are not read"


def meanings_of(account: Account, labels: Line, lines: Sequence[Line]) -> list[Label]:
    """A label that is misspelt, or of another game, is refused."""
    texts = account.texts
    meanings = [account.vocabulary[texts[cell]] for cell in labels]
    last_of_each = dict(zip(meanings, count()))
    for at, meaning in enumerate(meanings):
        if meaning in _MAY_BE_HEADINGS and not _goes_on_a_card(meanings, at):
            values = list(filter(None, [texts[line[at]] for line in lines]))
            near = (texts[x] for line in lines for x in (line[at - 1], *line[at + 1 : at + 2]))
            if _is_a_heading(meaning, values, near, comes_again=at < last_of_each[meaning]):
                meanings[at] = _HEADING
    if (other := last_of_each.get(Label("other_game"))) is not None:
        account.refuse(labels[other], OTHER_GAME, texts[labels[other]])
    elif missing := {box for box in BOXES if ("box", box) not in last_of_each}:
        _find_boxes(account, [labels, *lines], meanings, missing)
    return meanings


def _goes_on_a_card(meanings: list[Label], at: int) -> bool:
    """Whether it is a box after another, or after a sum or a bonus with no new card in sight."""
    if not meanings[at].box or not at or meanings[at - 1].kind not in PARTS:
        return False
    previous = meanings[at - 1]
    if previous.box:
        return True
    before = reversed(meanings[max(at - _LONGEST_CARD, 0) : at])
    around = [*_parts_in(before), *_parts_in(meanings[at : at + _LONGEST_CARD])]
    once_on_a_card = [meaning for meaning in around if meaning.box or meaning == previous]
    return len(set(once_on_a_card)) == len(once_on_a_card)


def _parts_in(meanings: Iterable[Label]) -> Iterable[Label]:
    return takewhile(lambda meaning: meaning.kind in PARTS, meanings)


def _is_a_heading(
    meaning: Label, values: list[str], near: Iterable[str], comes_again: bool
) -> bool:
    """Whether the label has no scores beside it, but names or the numbers of games."""
    if meaning.box and values:
        # With a row for each turn, an open box has beside it only what the rows near it have.
        return comes_again and not any(map(is_score, values)) and not set(near).issuperset(values)
    has_sums = any(is_number(x) or is_error(x) or x[0] == "=" for x in values)
    return not has_sums or (values[0] == "1" and counts_up(values))


def _find_boxes(
    account: Account, lines: list[Line], meanings: list[Label], missing: set[Category]
) -> None:
    """A box that no label names may have a short one, such as "Y", or a misspelt one."""
    is_among_boxes = len(BOXES) - len(missing) >= SURE_BOXES
    last_box = None
    for at, cell in enumerate(lines[0]):
        text, kind = account.texts[cell], meanings[at].kind
        if is_among_boxes and (box := box_in_context(text)) in missing:
            if kind == "unknown" or box is _NEXT_BOX.get(last_box):
                meanings[at] = Label("box", box)
        elif kind == "unknown" and any(is_score(account.texts[line[at]]) for line in lines[1:]):
            near = nearest_box(shortened(text))
            if near and near in missing and "(" not in text:
                fixes = how_to_label(text, near.label), how_to_ignore(text)
                account.refuse(cell, question(f"this could mean {near.label}", *fixes), text)
        last_box = meanings[at].box or last_box


class Plan:
    """The position of each part of a card, worked out once for all with the same labels."""

    def __init__(self, meanings: tuple[Label, ...]) -> None:
        self.meanings = meanings
        self.boxes = self._positions_of("box")
        self.is_partial = len(self.boxes) < len(BOXES)
        self.dice = self._positions_of("dice")
        self.first_box = min(self.boxes.values())
        lower = [at for box, at in self.boxes.items() if not box.is_upper]
        self.upper_section = range(self.first_box, min(lower, default=len(meanings)))
        self.bonuses = {at: kind for at, (kind, _) in enumerate(meanings) if kind in BONUSES}
        marks = [at for at in self.bonuses if at not in self.upper_section]
        marks = [at for at in marks if self.bonuses[at] != "upper_bonus"]
        # Where a finding about the Yahtzee bonuses points.
        self.of_bonuses = marks[0] if marks else self.boxes.get(YAHTZEE, self.first_box)
        self.sums = self._sums()
        self.parts = sorted([*self.boxes.values(), *self.dice.values(), *self.bonuses, *self.sums])
        self.others = sorted(set(range(len(meanings))).difference(self.parts))
        # These may say whose the card is.
        told = DETAILS | {"unknown"}
        self.headings = [x for x in self.others if x < self.first_box or meanings[x].kind in told]

    def _positions_of(self, kind: Kind) -> dict[Category, int]:
        found = {box: at for at, (own, box) in enumerate(self.meanings) if own == kind}
        return {box: found[box] for box in BOXES if box in found}

    def _sums(self) -> dict[int, tuple[str, ...]]:
        """The fields of `Totals` that each sum may stand for, likeliest first."""
        kinds = {at: kind for at, (kind, _) in enumerate(self.meanings) if kind in SUMS}
        sums: dict[int, tuple[str, ...]] = {}
        for at, kind in kinds.items():
            by_place = ("upper",) if at in self.upper_section else ("lower", "upper", "grand_total")
            sums[at] = _CLEAR_SUMS.get(kind, by_place)
        among_boxes = range(self.first_box, max(self.boxes.values()))
        totals = [x for x in kinds if kinds[x] in ("total", "score") and x not in among_boxes]
        if totals and "grand" not in kinds.values():
            outermost = totals[-1] if totals[-1] > self.first_box else totals[0]
            # Each section may end in a Total, with no grand total after them.
            is_twice = list(kinds.values()).count(kinds[outermost]) > 1
            sums[outermost] = ("grand_total", "lower") if is_twice else ("grand_total",)
        return sums


plan_for = lru_cache(maxsize=1024)(Plan)
