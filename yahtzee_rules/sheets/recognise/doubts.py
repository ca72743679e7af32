"""What no card used is passed over. If it could change a total, that card is in doubt."""

import re

from ..._support.text import quoted
from ...category import BOXES, YAHTZEE, nearest_name
from ...scoring import POSSIBLE_POINTS, YAHTZEE_POINTS
from ..cells import is_no, is_open, points_in, read_bonuses
from ..ledger import IGNORED, Ledger
from ..places import Remark
from ..vocabulary import WORDS, YAHTZEE_BONUSES, Kind, Vocabulary, is_summary, squeezed, words_of
from ..vocabulary.captions import Likeness, likeness
from .table import Card, Game, Table, is_export

MOST_BONUSES = 12
_EXPORTED = (
    "findings",
    "group",
    "result",
    "source",
    "sheet",
    "won",
    "correctedtotal",
    "writtentotal",
)
_A_BONUS = "could be a Yahtzee bonus"


def cure(label: str, meaning: str) -> str:
    if not label:
        return "Give it a label, or remove it"
    said, name = quoted(f"{label[:30]}={meaning}"), quoted(label[:40])
    return f"If so, say --label {said}; if not, --ignore {name}"


def _doubt(card: Card, at: int, what: str, meaning: str = "Yahtzee bonus") -> None:
    text = f"{quoted(card.line.cells[at])} {what}. {cure(card.header.cells[at], meaning)}"
    card.doubts += (Remark(card.place(at), text),)


def doubt_fields(table: Table, cards: list[Card], vocabulary: Vocabulary, ledger: Ledger) -> None:
    """Weigh the cells under labels that are no part of a card."""
    for at in cards[0].plan.unknown if cards else ():
        filled = [card for card in cards if not is_open(card.line.cells[at])]
        kind = table.fields.kinds[at]
        is_own = is_export(table.header) and squeezed(table.header.cells[at]) in _EXPORTED
        if at in table.headings or not filled or is_own:
            continue
        # A small number may count bonuses only if it stands on no card without a Yahtzee.
        may_count = all(c.has_yahtzee() or is_no(c.line.cells[at]) for c in filled)
        bonuses = sum(card.bonuses for card in filled)
        for card in filled if kind is not Kind.IGNORED else ():
            if card.boxes is not None and not card.is_confirmed():
                _weigh(table, card, at, may_count, vocabulary, ledger)
        if bonuses == sum(card.bonuses for card in filled):
            reason = IGNORED if kind is Kind.IGNORED else "it is no box, bonus or total"
            ledger.pass_over(table.place(at), reason)


def _weigh(
    table: Table, card: Card, at: int, may_count: bool, vocabulary: Vocabulary, ledger: Ledger
) -> None:
    fields, boxes = table.fields, card.boxes or {}
    text, label, kind = card.line.cells[at], table.header.cells[at], fields.kinds[at]
    points = points_in(text)
    if kind is Kind.UNKNOWN:
        lacking = [b for b in BOXES if b not in (boxes if table.is_filled_in else fields.box_set)]
        is_among_boxes = fields.first < at < fields.last and text[0].isdigit()
        if box := next(
            (b for b in lacking if is_among_boxes or points in POSSIBLE_POINTS[b]), None
        ):
            return _doubt(card, at, f"could be a score, as the card lacks {box.label}", box.label)
        if is_no(text) and 0 in boxes.values() and Kind.BOX in vocabulary.kinds_in(label):
            return _doubt(card, at, "could mark a box as open", "BOX")
    if looks_like_a_card(text):
        return _doubt(card, at, "could be another card", "Player")
    if not card.has_yahtzee():
        return None
    if (
        points is None
        and not card.bonuses
        and _tells_of_a_bonus(f"{label} {text}", vocabulary)
        and not is_no(text)
    ):
        return _doubt(card, at, _A_BONUS)
    totals = card.totals()
    sums = (totals.upper + totals.upper_bonus, totals.lower, totals.grand_total)
    if kind in (Kind.UNKNOWN, Kind.HINT) and points not in sums:
        weigh_as_bonus(card, at, ledger, may_count)
    return None


def weigh_as_bonus(card: Card, at: int, ledger: Ledger, may_count: bool = True) -> None:
    """Take the cell for Yahtzee bonuses if the total shows them; else doubt the card."""
    text, worth = card.line.cells[at], card.rules.yahtzee_bonus or 100
    try:
        count, are_points = read_bonuses(text, worth)
    except ValueError:
        points = points_in(text) or 0
        count, are_points = 0, text[0] == "=" or points % worth in (YAHTZEE_POINTS, 35)
        are_points = are_points and points != 35
    if count and card.is_confirmed(count):
        card.bonuses += count
        label = quoted(card.header.cells[at])
        ledger.assume(card.place(at), f"{label} was read as a Yahtzee bonus, as in the total")
    elif card.is_confirmed() or is_no(text) or count > MOST_BONUSES:
        return
    elif are_points or (count and may_count):
        _doubt(card, at, _A_BONUS)


def doubt_leftover(
    remark: Remark,
    near: list[Card] | None,
    games: list[Game],
    vocabulary: Vocabulary,
    weighed: set[object],
) -> None:
    """Doubt the games beside loose text, or all games, if it tells of scores or bonuses."""
    numbers = len(re.findall(r"(?<![\w:/.-])\d{1,2}(?![\w:/-])", remark.text))
    of_scores = numbers > 4 or (numbers > 0 and Kind.BOX in vocabulary.kinds_in(remark.text))
    of_bonus = _tells_of_a_bonus(remark.text, vocabulary)
    # One remark of a kind is enough to doubt a game.
    key: tuple[object, ...] = (id(near), of_scores, of_bonus)
    if not (of_scores or of_bonus) or key in weighed:
        return
    weighed.add(key)
    text = f"{quoted(remark.text)} could change this total; write it in its box, or use --ignore"
    for game in games if near is None else dict.fromkeys(card.game for card in near):
        key = (game, near is None, of_scores, of_bonus)
        for card in game.cards if key not in weighed else ():
            weighed.add(key)
            has_own = near is None and not YAHTZEE_BONUSES.isdisjoint(card.plan.fields.kinds)
            may_lack = (of_scores and len(card.boxes or BOXES) < len(BOXES)) or (
                of_bonus and card.has_yahtzee() and not has_own
            )
            if may_lack and not card.is_confirmed() and not is_export(card.header):
                card.doubts += (Remark(remark.place, text),)


def doubt_names(table: Table, cards: list[Card], vocabulary: Vocabulary, ledger: Ledger) -> None:
    """Doubt cards whose names, or whose bonuses, may be those of someone else."""
    if len(cards) < len(table.cards) and (nameless := [card for card in cards if not card.player]):
        idle = (c for c in table.cards if c.player and not c.role and not table.is_scored(c))
        if other := next(idle, None):
            text = f"This card has no name, and {quoted(other.player)} has no card; line them up"
            nameless[0].doubts += (Remark(nameless[0].place(), text),)
    for card in cards:
        heading = card.player.rpartition(" ")[2] if not card.role else card.player
        if (card.role or heading != card.player) and is_summary(vocabulary[heading].kind, heading):
            card.may_be_no_player = True
            ledger.assume(card.place(), f"{quoted(card.player)} is a player; if not, use --ignore")
        if (
            " " in card.player
            and card.has_yahtzee()
            and re.search(r"[(+].*\d", card.player)
            and _tells_of_a_bonus(card.player, vocabulary)
        ):
            card.doubts += (Remark(card.place(), f"The name {quoted(card.player)} {_A_BONUS}"),)
    for text, _, _, at, is_below in table.captions:
        if (
            is_below
            and at
            and at > table.fields.last
            and likeness(text, vocabulary) is Likeness.NAME
        ):
            for card in cards:
                below = [n for n in card.plan.bonuses if n > at and card.line.cells[n]]
                if below and card.bonuses and not card.is_confirmed():
                    why = f"This bonus may be that of {quoted(text)}; move it to its card"
                    card.doubts += (Remark(card.place(below[0]), why),)


def doubt_halves(cards: list[Card], ledger: Ledger) -> None:
    """Two unfinished cards may be one, with a slip in its name or in a form that was not joined."""
    seen: dict[object, Card] = {}
    for card in cards:
        if not card.boxes or len(card.boxes) == len(BOXES) or is_export(card.header):
            continue
        filled, name = frozenset(card.boxes), squeezed(card.player)
        rest = frozenset(BOXES) - filled
        other = seen.get((rest, name)) or seen.get(rest) or seen.get((card.game, name))
        seen[filled, name] = seen[filled] = seen[card.game, name or card] = card
        if not other or not filled.isdisjoint(other.boxes or ()):
            continue
        if name and other.player and not nearest_name(name, [squeezed(other.player)]):
            names = f"{quoted(other.player)} and {quoted(card.player)}"
            ledger.assume(card.place(), f"{names} are two players, with part of a card each")
        elif not name or card.player != other.player or card.game.name == other.game.name:
            text = f"This may be the rest of the card at {other.place().text}; join the two"
            card.doubts += (Remark(card.place(), text),)


def _tells_of_a_bonus(text: str, vocabulary: Vocabulary) -> bool:
    kinds = vocabulary.kinds_in(text)
    has_hundreds = re.search(r"(?<![\d.,:/-])(?:[1-9]|1[0-2])00(?![\d:/-])", text)
    is_bonus = has_hundreds or not kinds.isdisjoint({*YAHTZEE_BONUSES, Kind.BONUS})
    words = words_of(text[:1000])
    for at, word in enumerate(words if len(words) < 20 else ()):
        if vocabulary.box(word.rstrip("s")) is YAHTZEE:
            is_bonus = is_bonus or not WORDS["more"].isdisjoint(words[max(at - 2, 0) : at + 2])
    return bool(is_bonus) and Kind.IGNORED not in kinds


def looks_like_a_card(text: str) -> bool:
    """Whether the text has 13 numbers in a row, of which nearly all fit the boxes in order."""
    found = re.findall(r"\b(?:[0-9]{1,4}|[xX])\b", text[:5000]) if len(text) > 24 else []
    numbers = [int(word) if word.isdigit() else 0 for word in found]
    boxes = list(POSSIBLE_POINTS.values())
    windows = (numbers[at : at + len(boxes)] for at in range(len(numbers) - len(boxes) + 1))
    return any(sum(map(frozenset.__contains__, boxes, w)) > 11 and sum(w) > 50 for w in windows)
