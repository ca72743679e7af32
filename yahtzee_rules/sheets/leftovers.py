"""The cells that nothing took. One with a digit is asked about, unless it is known to be idle."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

from .._support.grouping import grouped
from .._support.text import quoted
from ..rules import HASBRO_2016
from .account import Account, Draft, could_be, how_to_ignore, question
from .cells import OTHER_UNIT, YEARS, has_digit, is_no, is_total, number_in, why_it_failed
from .vocabulary import BONUSES, DETAILS, NO_SCORES, SUMS, Kind
from .vocabulary.captions import Likeness, is_unsure, tells_of_a_bonus, words_in_prose

# Under a label, a lower number counts something, such as wins, and a higher one is an id.
_SCORES_UNDER_A_LABEL = range(30, 10_000)
_ZERO_AND_YEARS = {0, *YEARS}
_UPPER_BONUS = str(HASBRO_2016.upper_bonus)
_MOST_NUMBERS_IN_A_SENTENCE = 6
_MOST_QUESTIONS, _MOST_NOTES = 100, 1000
_IDLE = NO_SCORES - {"note"} | DETAILS - {"player"} | {"upper", "lower", "team"}
_MARKS = re.compile("[xX×✓✔✅☑]+")
# Times, ordinals, "3s", money, lengths, margins, and the 63 that the upper bonus takes.
_IDLE_NUMBER = re.compile(
    r"(?i)\b\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?|\b\d\d? ?[ap]m\b|\b\d+(?:st|nd|rd|th)\b|\b[1-6]'?s\b"
    rf"|[$€£#]\d+|\b\d+{OTHER_UNIT}|\bby \d+|\b63\b|\b\d{{10,}}\b|\b[pv]\d\b"
)


def sweep(account: Account, drafts: Sequence[Draft], may_lack_a_bonus: bool) -> None:
    """`may_lack_a_bonus` says that some card has room for more, and no total that rules it out."""
    judge = _Judge(account, grouped(drafts, lambda draft: draft.total), may_lack_a_bonus)
    asked: set[str] = set()
    for cell, labels in _with_labels(account, memoryview(bytes(account.is_unused))):
        text = account.texts[cell]
        label = next(filter(None, labels), "") if " " not in text else ""
        if not judge.could_matter(cell, labels):
            if len(account.passed_over) < _MOST_NOTES and account.kind(cell) == "unknown":
                label = label if has_digit(text) else ""
                account.pass_over([cell], f"{'it' if label else quoted(text)} is no score", label)
        elif (label or text) not in asked:
            asked.add(label or text)
            account.ask(cell, _about(account, cell, label), label=label)
            if len(asked) == _MOST_QUESTIONS:
                return


def _about(account: Account, cell: int, label: str) -> str:
    text = account.texts[cell]
    if account.has_failed(cell):
        return why_it_failed(text)
    is_a_name = label.istitle() and account.said(label).is_name
    if is_a_name and is_total(text) and not account.vocabulary.is_own(label):
        return could_be(label, "Player")
    reading = f"{quoted(text)} is in no card or game, but could belong to one"
    return question(reading, "write it there under its label", how_to_ignore(label or text))


def _with_labels(account: Account, is_unused: memoryview) -> Iterator[tuple[int, Sequence[str]]]:
    """Each unused cell, with the texts above it and before it that could say what it is."""
    book, texts = account.book, account.texts
    if book.is_json:
        for cell in compress(range(len(texts)), is_unused):
            if texts[cell] != book.keys[cell]:
                yield cell, (book.keys[cell], *re.findall(r"[^.\[\]\d]+", book.parents[cell]))
        return
    for sheet in book.sheets:
        # The last unused cell in each column and in each row, with the label that it hands on.
        last: dict[int, tuple[int, str]] = {}
        for cell in compress(sheet.cells, is_unused[sheet.tab + 1 :]):
            row, column = divmod(cell - sheet.cells[0], sheet.width)
            labels = []
            for step, line in ((sheet.width, -1 - column), (1, row)):
                before, label = last.get(line, (cell, ""))
                is_parted = any(texts[before + step : cell : step]) or (sheet.is_typed and line < 0)
                labels.append("" if is_parted else label)
                # A label holds for the numbers after it, and one such as Notes for the text too.
                holds = has_digit(texts[cell]) or account.vocabulary[labels[-1]].kind in NO_SCORES
                is_handed_on = holds and (labels[-1] or number_in(texts[cell]) is not None)
                last[line] = cell, labels[-1] if is_handed_on else texts[cell]
            yield cell, labels


class _Judge(NamedTuple):
    account: Account
    by_total: dict[int | None, list[Draft]]
    may_lack_a_bonus: bool

    def could_matter(self, cell: int, labels: Sequence[str]) -> bool:
        vocabulary, text = self.account.vocabulary, self.account.texts[cell]
        kinds = {vocabulary[label].kind for label in (*labels, text.partition(":")[0])}
        if not kinds.isdisjoint(_IDLE) or vocabulary[text].kind != "unknown":
            return False
        is_a_name = ": " in text and self.account.said(text).likeness == Likeness.LABELLED
        if is_a_name or self.account.has_failed(cell):
            return True
        if not kinds.isdisjoint(BONUSES):
            return self._may_be_a_bonus(text) and not is_no(text) and text != _UPPER_BONUS
        if _MARKS.fullmatch(text) or (" " in text and tells_of_a_bonus(text)):
            if self._may_be_a_bonus(text):
                return True
            # The bonus is accounted for, but the same sentence may hold totals.
            text = re.sub(r"\b100\b", "", text)
        return "note" not in kinds and has_digit(text) and self._may_be_a_score(text, labels, kinds)

    def _may_be_a_bonus(self, text: str) -> bool:
        return self.may_lack_a_bonus or not self.by_total or "+" in text

    def _may_be_a_score(self, text: str, labels: Sequence[str], kinds: set[Kind]) -> bool:
        if (number := number_in(text)) is None:
            return self._has_a_score(text)
        is_labelled = any(labels) and kinds.isdisjoint({"box", *SUMS})
        is_idle = number in _ZERO_AND_YEARS or (is_labelled and number not in _SCORES_UNDER_A_LABEL)
        return not is_idle and not self._is_repeated(number, " ".join(labels))

    def _has_a_score(self, text: str) -> bool:
        """In a sentence only a total counts, unless the sentence names a box."""
        vocabulary = self.account.vocabulary
        said = self.account.said(text)
        rest = _IDLE_NUMBER.sub("", said.name if said.details else text)
        numbers = list(filter(has_digit, re.findall(r"\+?[^\W_]+", rest)))
        words = [word for word in words_in_prose(text) if word.isalpha() and word != "yahtzee"]
        if " " in text and is_unsure(text, vocabulary) and "date" not in said.details:
            return False
        if not all(map(str.isdecimal, numbers)) or len(numbers) > _MOST_NUMBERS_IN_A_SENTENCE:
            return True
        if (words or " " in text) and not any(map(vocabulary.box, words)):
            numbers = list(filter(is_total, numbers))
        return not all(self._is_repeated(number_in(number), text) for number in numbers)

    def _is_repeated(self, number: float | None, text: str) -> bool:
        """Whether it is a total that was read, beside the name of the player who has it."""
        names = {draft.player.casefold() for draft in self.by_total.get(int(number or 0), ())}
        return any(name and name in text.casefold() for name in names)
