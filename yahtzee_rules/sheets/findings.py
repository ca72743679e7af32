"""The mistakes on one card."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Literal, TypeAlias

from .._support.text import listed
from ..card_check import find_faults, nearest_scores, possible_bonuses
from ..category import YAHTZEE, Category
from ..joker import extra_yahtzee_bonus, offers
from ..scoring import POSSIBLE_POINTS, ordinary_row
from ..tally import Totals, add_up
from .entry import Entry, Origin
from .ledger import Note

FindingCode: TypeAlias = Literal[
    "impossible_score", "impossible_bonus", "wrong_total", "wrong_score", "unread"
]
_NAMES = {"upper": "upper total", "lower": "lower total"}


@dataclass(frozen=True, slots=True)
class Finding:
    """One mistake: where it is, the number written, and the right one or the nearest possible."""

    code: FindingCode
    message: str
    place: str
    written: int
    right: tuple[int, ...]
    sheet: str | None = None
    row: int | None = None
    column: int | None = None
    # The box, or the field of `Totals`, that it is about.
    field: str | None = None

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


@dataclass(frozen=True, slots=True)
class AuditedCard:
    """An entry with its findings. `totals` adds up the boxes as written, mistaken or not.

    `corrected_total` also corrects wrong scores and bonuses. It is None if a box holds an
    impossible score and no dice show what it should have been.
    """

    entry: Entry
    totals: Totals
    findings: tuple[Finding, ...]
    corrected_total: int | None


def audit_entry(entry: Entry) -> AuditedCard:
    card, origin = (entry.boxes, entry.yahtzee_bonuses, entry.rules), entry.origin
    # The reader has added the card up already, unless it was changed since.
    totals = origin.scores.totals if origin and origin.scores[:3] == card else add_up(*card)
    findings = list(_impossibilities(entry))
    corrected_total: int | None = totals.grand_total
    if findings or entry.dice:
        boxes, jokers = dict(entry.boxes), 0
        for box in entry.dice.keys() & boxes.keys():
            boxes[box], is_joker = _points_from_dice(entry, box)
            jokers += is_joker
        wrong = [box for box in boxes if boxes[box] != entry.boxes[box]]
        findings += (_wrong_score(entry, box, boxes[box]) for box in wrong)
        due = jokers if extra_yahtzee_bonus(boxes.get(YAHTZEE), entry.rules) else 0
        if due > entry.yahtzee_bonuses:
            findings.append(_missing_bonus(entry, due))
        bonuses = possible_bonuses(boxes, max(due, entry.yahtzee_bonuses), entry.rules, entry.dice)
        known = all(points in POSSIBLE_POINTS[box] for box, points in boxes.items())
        corrected_total = add_up(boxes, bonuses, entry.rules).grand_total if known else None
    if origin:
        findings += _wrong_totals(entry, origin, totals)
        findings += [_finding("unread", note, 0, ()) for note in origin.unread]
    return AuditedCard(entry, totals, tuple(findings), corrected_total)


def corrected(card: AuditedCard) -> tuple[Mapping[Category, int], int]:
    """The boxes and the count of bonuses that give `corrected_total`."""
    boxes, bonuses = card.entry.boxes, card.entry.yahtzee_bonuses
    for finding in card.findings:
        if finding.code == "wrong_score" and finding.field:
            boxes = {**boxes, Category(finding.field): finding.right[0]}
    worth = card.entry.rules.yahtzee_bonus
    if card.findings and card.corrected_total is not None and worth:
        bonuses = (card.corrected_total - add_up(boxes, 0, card.entry.rules).grand_total) // worth
    return boxes, bonuses


def written_total(card: AuditedCard) -> int:
    """The total that the players went by: their own, else their boxes and their upper bonus."""
    written = {own.field: own.written for own in card.findings if own.code == "wrong_total"}
    sums = card.entry.origin.scores.sums if card.entry.origin and written else ()
    if any(own.meanings[0] == "grand_total" for own in sums):
        return written.get("grand_total", card.totals.grand_total)
    upper_bonus = written.get("upper_bonus", card.totals.upper_bonus)
    return card.totals.grand_total - card.totals.upper_bonus + upper_bonus


def _finding(
    code: FindingCode, at: Note, written: int, right: tuple[int, ...], field: str | None = None
) -> Finding:
    return Finding(code, at.reason, at.place, written, right, at.sheet, at.row, at.column, field)


def _note(entry: Entry, box: Category | None, message: str) -> Note:
    """At the place of a box, or for None at that of the Yahtzee bonuses."""
    if not entry.origin:
        return Note("", message)
    plan = entry.origin.card.plan
    at = plan.boxes[box] if box and box in plan.boxes else plan.of_bonuses
    return entry.origin.note(at, message)


def _impossibilities(entry: Entry) -> Iterator[Finding]:
    # Dice that contradict their score are a finding of their own, and no evidence.
    scored = entry.dice.keys() & entry.boxes.keys()
    shown = {x: entry.dice[x] for x in scored if _points_from_dice(entry, x)[0] == entry.boxes[x]}
    for fault in find_faults(entry.boxes, entry.yahtzee_bonuses, entry.rules, shown):
        box, note = fault.category, _note(entry, fault.category, fault.message)
        if box:
            nearest = tuple(nearest_scores(box, entry.boxes[box]))
            yield _finding("impossible_score", note, entry.boxes[box], nearest, box)
        else:
            marked = entry.yahtzee_bonuses
            possible = possible_bonuses(entry.boxes, marked, entry.rules, shown)
            yield _finding("impossible_bonus", note, marked, (possible,), "yahtzee_bonus")


def _points_from_dice(entry: Entry, box: Category) -> tuple[int, bool]:
    """The written points if the dice can give them, else what they give; and whether by Joker."""
    dice, written = entry.dice[box], entry.boxes[box]
    ordinary = ordinary_row(dice, entry.rules)[box]
    # A box gets Joker values, if it ever can, when it is the last to be filled.
    others = {other: points for other, points in entry.boxes.items() if other is not box}
    as_last_move = offers(others, dice, entry.rules).get(box)
    if written != ordinary and written == as_last_move:
        return written, True
    return ordinary, False


def _wrong_score(entry: Entry, box: Category, right: int) -> Finding:
    written = entry.boxes[box]
    message = f"{box.label} is written as {written}, but {entry.dice[box]} scores {right} there"
    return _finding("wrong_score", _note(entry, box, message), written, (right,), box)


def _missing_bonus(entry: Entry, due: int) -> Finding:
    marked = entry.yahtzee_bonuses
    message = f"The dice show Jokers that earn {due} Yahtzee bonus(es), but the card marks {marked}"
    note = _note(entry, None, message)
    return _finding("impossible_bonus", note, marked, (due,), "yahtzee_bonus")


def _wrong_totals(entry: Entry, origin: Origin, totals: Totals) -> Iterator[Finding]:
    # People write a section's total with or without its bonus.
    accepted = {
        "upper": (totals.upper, totals.upper + totals.upper_bonus),
        "upper_bonus": (totals.upper_bonus,),
        "lower": (totals.lower, totals.lower + totals.yahtzee_bonus),
        "grand_total": (totals.grand_total,),
    }
    for meanings, written, cell in origin.scores.sums:
        if written in chain.from_iterable(map(accepted.__getitem__, meanings)):
            continue
        meant = min(meanings, key=lambda meaning: abs(accepted[meaning][0] - written))
        right = tuple(dict.fromkeys(accepted[meant]))
        name = _NAMES.get(meant, meant.replace("_", " "))
        message = f"The {name} is written as {written}, but the boxes give {listed(right, 'or')}"
        if len(right) > 1:
            message += " with the bonus"
        elif meant == "upper_bonus":
            threshold = entry.rules.upper_bonus_threshold
            message += f" (they add up to {totals.upper}, and the bonus takes {threshold})"
        yield _finding("wrong_total", origin.note(cell, message), written, right, meant)
