"""What each label of a card stands for, worked out once for all the cards that share them."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from ..category import BOXES, UPPER_BOXES, YAHTZEE, Category
from ..text import listed, quoted
from .errors import MOST_LABELS, OTHER_GAME
from .labels import (
    DETAILS,
    SUMS,
    Kind,
    Label,
    classify,
    misspelt_bonus,
    misspelt_box,
    squeezed,
)

_MEANINGS = {Kind.UPPER: ("upper",), Kind.LOWER: ("lower",), Kind.GRAND: ("grand_total",)}
_DIGITS = dict(zip("123456", UPPER_BOXES, strict=True))


@dataclass
class Plan:
    """The position of each part of a card among its cells."""

    boxes: dict[Category, int] = field(default_factory=dict)
    dice: dict[Category, int] = field(default_factory=dict)
    details: dict[Kind, int] = field(default_factory=dict)
    sums: dict[int, tuple[str, ...]] = field(default_factory=dict)
    upper_bonuses: list[int] = field(default_factory=list)
    # A lone "Bonus" outside the upper section, which may hold either bonus or both.
    either_bonus: int | None = None
    # Each way in which the Yahtzee bonuses are stated: its cells, and whether they hold counts.
    yahtzee_bonuses: list[tuple[list[int], bool]] = field(default_factory=list)
    # What is wrong with a label, whatever its cell holds; and what is, if the cell holds a score.
    problems: dict[int, str] = field(default_factory=dict)
    problems_if_scored: dict[int, str] = field(default_factory=dict)
    # Unknown labels that stand where a missing box could: any content there counts as a score.
    among_boxes: set[int] = field(default_factory=set)
    cells: dict[Category | None, int] = field(default_factory=dict)


@lru_cache(maxsize=256)
def plan_for(texts: tuple[str, ...]) -> Plan:
    """The plan of these labels. It is shared, so callers must not change it."""
    plan = Plan()
    if len(texts) > MOST_LABELS:
        plan.problems[MOST_LABELS] = f"too many labels: the limit is {MOST_LABELS} to a card"
        return plan
    labels = list(map(classify, texts))
    if _DIGITS.keys() <= set(texts):
        labels = [Label(Kind.BOX, _DIGITS[t]) if t in _DIGITS else classify(t) for t in texts]
    for index, (kind, box) in enumerate(labels):
        if box:
            cells = plan.boxes if kind is Kind.BOX else plan.dice
            if cells.setdefault(box, index) != index:
                first = quoted(texts[cells[box]])
                plan.problems[index] = f"{box.label} is given twice, first as {first}; remove one"
        elif kind in DETAILS:
            plan.details.setdefault(kind, index)
        elif kind is Kind.OTHER_GAME:
            plan.problems[index] = OTHER_GAME
    plan.boxes = dict(sorted(plan.boxes.items()))
    kinds = [label.kind for label in labels]
    _plan_sums(plan, kinds)
    _plan_bonuses(plan, kinds, texts)
    for index, kind in enumerate(kinds):
        is_row_number = index == 0 and not texts[0] and Kind.PLAYER in kinds
        if kind is Kind.UNKNOWN and not is_row_number:
            _plan_unknown(plan, index, texts[index])
    plan.cells.update(plan.boxes.items())
    bonus_cells = [cells[0] for cells, _ in plan.yahtzee_bonuses]
    for cell in (*bonus_cells, plan.either_bonus, plan.boxes.get(YAHTZEE)):
        if cell is not None:
            plan.cells.setdefault(None, cell)
    return plan


def _sections_around(plan: Plan, index: int) -> tuple[set[str], set[str]]:
    """The sections that have boxes before a label, and those that have boxes after it."""
    sections = {at: "upper" if box.is_upper else "lower" for box, at in plan.boxes.items()}
    before = {section for at, section in sections.items() if at < index}
    return before, {section for at, section in sections.items() if at > index}


def _plan_sums(plan: Plan, kinds: list[Kind]) -> None:
    vague = [at for at, kind in enumerate(kinds) if kind in SUMS and kind not in _MEANINGS]
    outside = [at for at in vague if not all(_sections_around(plan, at))]
    candidates = [at for at in outside if kinds[at] is not Kind.SUBTOTAL]
    grand = None
    if candidates and Kind.GRAND not in kinds:
        # Of several, the grand total is the outermost: the last, or the first if they lead.
        grand = candidates[-1] if _sections_around(plan, candidates[-1])[0] else candidates[0]
    for at, kind in enumerate(kinds):
        if kind in _MEANINGS or at == grand:
            plan.sums[at] = _MEANINGS.get(kind, _MEANINGS[Kind.GRAND])
        elif at in vague:
            between = _sections_around(plan, at)[0] == {"upper"}
            meanings: tuple[str, ...] = ("upper",) if between else ("lower", "upper")
            if kind is not Kind.SUBTOTAL and not (between and (grand or Kind.GRAND in kinds)):
                meanings += ("grand_total",)
            plan.sums[at] = meanings


def _plan_bonuses(plan: Plan, kinds: list[Kind], texts: tuple[str, ...]) -> None:
    numbered = []
    for at, kind in enumerate(kinds):
        if kind is Kind.UPPER_BONUS:
            plan.upper_bonuses.append(at)
        elif kind is Kind.YAHTZEE_BONUS and re.search(r"\D\d$", squeezed(texts[at])):
            numbered.append(at)
        elif kind in (Kind.YAHTZEE_BONUS, Kind.BONUS_COUNT):
            plan.yahtzee_bonuses.append(([at], kind is Kind.BONUS_COUNT))
    if numbered:
        plan.yahtzee_bonuses.append((numbered, False))
    vague = [at for at, kind in enumerate(kinds) if kind is Kind.BONUS]
    for at in vague:
        between = _sections_around(plan, at) == ({"upper"}, {"lower"})
        if plan.upper_bonuses and not between:
            plan.yahtzee_bonuses.append(([at], False))
        elif between or plan.yahtzee_bonuses or len(vague) > 1:
            plan.upper_bonuses.append(at)
        else:
            plan.either_bonus = at


def _plan_unknown(plan: Plan, index: int, text: str) -> None:
    missing = [box.label for box in BOXES if box not in plan.boxes]
    near = misspelt_box(text) if missing else None
    cells = plan.boxes.values()
    if text and min(cells, default=0) < index < max(cells, default=0) and missing:
        plan.among_boxes.add(index)
    if near and near.label in missing:
        plan.problems[index] = f"{quoted(text)} is not a box; did you mean {near.label}?"
    elif bonus := misspelt_bonus(text):
        plan.problems_if_scored[index] = f"{quoted(text)} is unknown; did you mean {bonus}?"
    elif missing:
        plan.problems_if_scored[index] = (
            f"{quoted(text)} is not a box, and the card lacks {listed(missing)}; "
            "rename it or remove it"
        )
