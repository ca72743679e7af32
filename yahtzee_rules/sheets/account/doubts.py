"""The rules that ask whether something that no card used could change a total, a name or a game."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ..._support.text import quoted
from ...category import BOXES, YAHTZEE, Category
from ...scoring import POSSIBLE_POINTS, YAHTZEE_POINTS
from ..cells import is_no, is_total, looks_like_a_card, offers_another_total, points_in, totals_in
from ..decisions import Doubt, Guess, how_to_ignore, how_to_settle, rule
from ..extract.bonuses import MOST_BONUSES, CardCells, bonus_worth, bonuses_in, could_be_a_bonus
from ..extract.drafts import CardDraft, Scores
from ..failures import is_formula_or_error
from ..places import Place
from ..vocabulary import (
    WORDS,
    YAHTZEE_BONUSES,
    Kind,
    Vocabulary,
    words_in_prose,
)
from ..vocabulary.captions import Likeness, date_in, likeness, tells_when

_A_NUMBER_OF_POINTS = re.compile(r"(?<![\w:/.-])\d{1,2}(?![\w:/-])")
_TIME = re.compile(r"\d\d?:\d\d")
_HUNDREDS = re.compile(r"(?<![\d.,:/-])(?:[1-9]|1[0-2])00(?![\d:/-])")
# With more numbers than this, a text tells of scores even if it names no box.
_MOST_CASUAL_NUMBERS = 4
_LONGEST_NOTE, _LONGEST_TEXT = 20, 5000


def tells_of_scores(text: str, vocabulary: Vocabulary) -> bool:
    numbers = len(_A_NUMBER_OF_POINTS.findall(text[:_LONGEST_TEXT]))
    return numbers > _MOST_CASUAL_NUMBERS or (numbers > 0 and Kind.BOX in vocabulary.kinds_in(text))


def tells_of_a_bonus(text: str, vocabulary: Vocabulary) -> bool:
    kinds = vocabulary.kinds_in(text)
    if Kind.IGNORED in kinds:
        return False
    if _HUNDREDS.search(text) or not kinds.isdisjoint({*YAHTZEE_BONUSES, Kind.BONUS}):
        return True
    words = words_in_prose(text)
    yahtzees = [at for at, word in enumerate(words) if _names_yahtzee(word, vocabulary)]
    near = (word for at in yahtzees for word in words[max(at - 2, 0) : at + 2])
    return len(words) < _LONGEST_NOTE and not WORDS["more"].isdisjoint(near)


def _names_yahtzee(word: str, vocabulary: Vocabulary) -> bool:
    return vocabulary.box(word.rstrip("s")) is YAHTZEE


def decision_on_unused_cell(
    card: CardDraft, at: int, is_also_without_yahtzee: bool, vocabulary: Vocabulary
) -> Doubt | Guess[int] | None:
    """Weigh a cell of a card's own line, under a label that is no part of a card."""
    scores = card.scores
    if not scores:
        return None
    if doubt := could_be_a_bare_total(card, scores, at, vocabulary) or could_name_another_card(
        card, at
    ):
        return doubt
    if scores.is_confirmed():
        return None
    return (
        could_be_a_missing_box(card, scores, at)
        or counts_all_yahtzees(card, scores, at, vocabulary)
        or could_count_more_yahtzees(card, scores, at, vocabulary)
        or could_mark_a_box_as_open(card, scores, at, vocabulary)
        or could_be_another_card(card, at)
        or _as_a_bonus(card, scores, at, is_also_without_yahtzee, vocabulary)
    )


def _doubt(card: CardDraft, at: int, what: str, advice: str) -> Doubt:
    return Doubt(card.place_of(at), f"{quoted(card.line.cells[at])} {what}. {advice}")


@rule
def could_be_a_bare_total(
    card: CardDraft, scores: Scores, at: int, vocabulary: Vocabulary
) -> Doubt | None:
    """Right under the cards stand the totals of "Game 2", or a typed "Cy 301"."""
    text, label = card.line.cells[at], card.header.cells[at]
    if (
        card.plan.fields.kinds[at] is not Kind.UNKNOWN
        or not is_total(text)
        or _is_a_sum(text, scores)
    ):
        return None
    is_typed_name = card.line.sheet.is_typed and likeness(label, vocabulary) is Likeness.NAME
    is_a_players = is_typed_name and not bonuses_in(text, scores.rules)[0] and " " not in label
    if not is_a_players and not tells_when(label, vocabulary):
        return None
    advice = f"If so, put it in a log of its own; if not, {how_to_ignore(label)}"
    return _doubt(card, at, "could be the total of another card", advice)


@rule
def could_name_another_card(card: CardDraft, at: int) -> Doubt | None:
    """After a typed card's boxes comes "Player: Cy", and then only a total."""
    fields = card.plan.fields
    is_after_the_boxes = card.line.sheet.is_typed and at > fields.last_box
    if (
        fields.kinds[at] is not Kind.PLAYER
        or not is_after_the_boxes
        or card.line.cells[at] == card.player
    ):
        return None
    return _doubt(
        card, at, "could begin another card", "If so, give it its boxes; if not, remove it"
    )


@rule
def could_be_a_missing_box(card: CardDraft, scores: Scores, at: int) -> Doubt | None:
    fields, text, label = card.plan.fields, card.line.cells[at], card.header.cells[at]
    if fields.kinds[at] is not Kind.UNKNOWN:
        return None
    # In JSON, each object has its own keys.
    present = scores.boxes if card.line.sheet.is_keyed else fields.box_set
    lacking = [box for box in BOXES if box not in present]
    fitting = [box for box in lacking if points_in(text) in POSSIBLE_POINTS[box]]
    is_among_boxes = fields.first_box < at < fields.last_box and text[0].isdigit()
    boxes: Sequence[Category] = fitting or (lacking if is_among_boxes else [])
    if len(boxes) > 1:
        advice = f"If so, label it with its box; if not, {how_to_ignore(label)}"
        return _doubt(card, at, "could be a score, as the card lacks several boxes", advice)
    if boxes:
        what = f"could be a score, as the card lacks {boxes[0].label}"
        return _doubt(card, at, what, how_to_settle(label, boxes[0].label))
    return None


def _counts_yahtzees(label: str, vocabulary: Vocabulary) -> bool:
    """Whether the label is one such as Yahtzees or "Yahtzee count", with no word of a bonus."""
    words = words_in_prose(label)
    others = {word for word in words if not _names_yahtzee(word, vocabulary)}
    return len(others) < len(words) and others <= WORDS["count"]


@rule
def counts_all_yahtzees(
    card: CardDraft, scores: Scores, at: int, vocabulary: Vocabulary
) -> Guess[int] | None:
    label, count = card.header.cells[at], points_in(card.line.cells[at])
    on_the_card = bool(scores.boxes.get(YAHTZEE)) + scores.bonuses
    if count != on_the_card or not _counts_yahtzees(label, vocabulary):
        return None
    reason = f"{quoted(label)} counts the Yahtzees that the card already has, and adds none"
    return Guess(card.place_of(at), reason, on_the_card)


@rule
def could_count_more_yahtzees(
    card: CardDraft, scores: Scores, at: int, vocabulary: Vocabulary
) -> Doubt | None:
    label, count = card.header.cells[at], points_in(card.line.cells[at]) or 0
    if not scores.has_yahtzee() or not 1 < count <= MOST_BONUSES + 1:
        return None
    if not _counts_yahtzees(label, vocabulary):
        return None
    advice = f"If so, write {count - 1} under a label Yahtzee bonus; if not, {how_to_ignore(label)}"
    return _doubt(card, at, "could count the first Yahtzee and some that earned a bonus", advice)


@rule
def could_mark_a_box_as_open(
    card: CardDraft, scores: Scores, at: int, vocabulary: Vocabulary
) -> Doubt | None:
    label, is_unknown = card.header.cells[at], card.plan.fields.kinds[at] is Kind.UNKNOWN
    if not is_unknown or not is_no(card.line.cells[at]) or 0 not in scores.boxes.values():
        return None
    if Kind.BOX not in vocabulary.kinds_in(label):
        return None
    advice = f"If so, leave that box empty; if not, {how_to_ignore(label)}"
    return _doubt(card, at, "could mark a box as open", advice)


@rule
def could_be_another_card(card: CardDraft, at: int) -> Doubt | None:
    if not looks_like_a_card(card.line.cells[at]):
        return None
    advice = f"If so, set it beside this one; if not, {how_to_ignore(card.header.cells[at])}"
    return _doubt(card, at, "could be another card", advice)


def _as_a_bonus(
    card: CardDraft, scores: Scores, at: int, is_also_without_yahtzee: bool, vocabulary: Vocabulary
) -> Doubt | None:
    if not scores.has_yahtzee() or is_no(card.line.cells[at]):
        return None
    text, label = card.line.cells[at], card.header.cells[at]
    if (
        points_in(text) is None
        and not scores.bonuses
        and tells_of_a_bonus(f"{label} {text}", vocabulary)
    ):
        if bonuses_in(text, scores.rules)[0]:
            return could_be_a_bonus(CardCells(card.line, card.header, card.plan), at, scores)
        return note_tells_of_a_bonus(card, at)
    if card.plan.fields.kinds[at] in (Kind.UNKNOWN, Kind.HINT) and not _is_a_sum(text, scores):
        count, are_points = bonuses_in(text, scores.rules)
        # A flag, or a small number that cards without a Yahtzee have too, is something else.
        may_count = not is_also_without_yahtzee and text.lower() != "true"
        if 0 < count <= MOST_BONUSES and (are_points or may_count):
            return could_be_a_bonus(CardCells(card.line, card.header, card.plan), at, scores)
        if _holds_a_bonus_and_more(text, scores):
            return note_tells_of_a_bonus(card, at)
    return None


def _is_a_sum(text: str, scores: Scores) -> bool:
    totals = scores.totals()
    return points_in(text) in (totals.upper + totals.upper_bonus, totals.lower, totals.grand_total)


def _holds_a_bonus_and_more(text: str, scores: Scores) -> bool:
    """Whether it is a formula, or points such as 135 and 150."""
    count, rest = divmod(points_in(text) or 0, bonus_worth(scores.rules))
    is_with_upper_bonus = count > 0 and rest == scores.rules.upper_bonus
    return is_formula_or_error(text) or rest == YAHTZEE_POINTS or is_with_upper_bonus


@rule
def note_tells_of_a_bonus(card: CardDraft, at: int) -> Doubt | None:
    advice = f"If so, label it Yahtzee bonus; if not, {how_to_ignore(card.header.cells[at])}"
    return _doubt(card, at, "could tell of a Yahtzee bonus", advice)


@rule
def label_has_a_number(card: CardDraft, at: int) -> Doubt | None:
    """In "Yahtzee (x3)", the 3 may stand for bonuses."""
    label, box = card.header.cells[at], card.plan.fields.boxes.get(at)
    if not card.scores or card.scores.is_confirmed():
        return None
    if box and box is not YAHTZEE and box in card.scores.boxes and not _HUNDREDS.search(label):
        return None
    reason = (
        f"The number in {quoted(label)} was not counted. If it adds points, write them in a box or "
        "under a label Yahtzee bonus; then take it out of the label"
    )
    return Doubt(card.header.place(at, label), reason)


@rule
def text_could_change_a_total(place: Place, text: str) -> Doubt | None:
    reason = f"{quoted(text)} could change this total. If so, write it in its box; if not, "
    return Doubt(place, reason + how_to_ignore(text))


def may_lack(card: CardDraft, of_scores: bool, of_bonus: bool, is_near: bool) -> bool:
    """Whether a text about scores, or about a bonus, could be about this card."""
    scores = card.scores
    if not scores or scores.is_confirmed():
        return False
    has_bonus_field = not YAHTZEE_BONUSES.isdisjoint(card.plan.fields.kinds)
    lacks_a_bonus = of_bonus and scores.has_yahtzee() and (is_near or not has_bonus_field)
    return lacks_a_bonus or (of_scores and len(scores.boxes) < len(BOXES))


@rule
def text_could_be_a_result(place: Place, text: str, names: set[str]) -> Doubt | None:
    """Beside a log, it has several totals, or a player's name and then a number."""
    pairs = pairwise(words_in_prose(_TIME.sub("", text.replace(date_in(text), "", 1))))
    has_name_and_number = any(a in names and b.isdigit() and len(b) > 1 for a, b in pairs)
    # A typed remark is kept in brackets. "(+100 bonus)" and "(actually 236)" would change a total.
    has_points = bool(re.search(r"\+ ?\d", text) or offers_another_total(text))
    if text.startswith("(") and has_points:
        reason = f"{quoted(text.strip('()'))} was not counted; if it changes a total, put it right"
        return Doubt(place, f"{reason}, and if not, {how_to_ignore(text)}")
    if not has_name_and_number and len(totals_in(text)) < 2:
        return None
    reason = (
        f"{quoted(text)} was not counted. If it is a game, write it as the others are; if not, "
    )
    return Doubt(place, reason + how_to_ignore(text))


@rule
def name_tells_of_a_bonus(card: CardDraft, vocabulary: Vocabulary) -> Doubt | None:
    has_a_number = re.search(r"[(+][^(+]*\d", card.player)
    if not has_a_number or not card.scores or not card.scores.has_yahtzee():
        return None
    if not tells_of_a_bonus(card.player, vocabulary):
        return None
    reason = (
        f"The name {quoted(card.player)} could tell of a Yahtzee bonus; give that its own label"
    )
    return Doubt(card.place(), reason)
