"""Typed lines as rows. Each score gets a row, after its label. Other text stays whole."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ...category import YAHTZEE
from ..book import Row
from ..cells import has_digit, is_prose, is_score, is_total
from ..vocabulary import PARTS, Vocabulary, is_first_name
from ..vocabulary.captions import date_in, said_by, undecorated
from .cutting import markdown_cells
from .typed_totals import labels_a_detail, rows_of_totals

RULE = "-=_*+:|~–— "
_LONGEST_LINE = 1000
# Most lines of a long file come again and again, so their rows are remembered.
_MOST_REMEMBERED = 20_000
_MOST_WORDS_IN_A_LABEL = 11
# A chat's export has the day, the time, the sender and the text.
_MESSAGE = re.compile(r"\W*(\d+[-./]\d+[-./]\d+),? \d\d?:[\d:]+\s*+[apm.APM]*[\] -]+([^:]+):(.*)")
# A colon or an equals sign inside brackets belongs to a remark: "Bonus (if >= 63): 35".
_LABEL = r"(?:[^(]|\([^)]*\))+?"
_LEADER = r"(?:[-=]>|(?<!\d):|:(?!\d\d\b)|[=…→\t]|\. ?\.|__| [-–—] )[:.…_\s]*|-{2,}\s*(?=\w)"
_SEPARATED = re.compile(rf"({_LABEL})(?:{_LEADER})(.*)")
# A label that ends otherwise than in a word or a remark has swallowed its value.
_ENDS_AS_A_LABEL = re.compile(r"[^\W\d][.!]?$|\(\D.*\)$|^\d$")
_AT_PUNCTUATION = re.compile(r"[,;|](?![^(\[]*[)\]])")
_AFTER_A_SCORE = re.compile(r"(?<=[\dxX)])[\s/]+(?=\d?[^\W\d]|[345] of )(?!of |pts|points|kind)")
_AFTER_A_NAME = re.compile(r": *| [-–—] | ")
_BETWEEN_SCORES = re.compile(r" *[,;|/] *|\s+")
_NAME_AND_SCORE = re.compile(r"[,;|/ ]*([^\W\d][^\d:=,;|/]*?)[ :=]+(\d+|[xX-])(?!\w)")
_BETWEEN_NAMES = (re.compile(r" *[,;|/&] *|(?i: vs?\.? | and | - )|\s{2,}"), re.compile(" "))


def typed_rows(
    lines: Iterable[tuple[int, str]], vocabulary: Vocabulary, has_bars: bool = False
) -> Iterator[tuple[int, Row]]:
    """With `has_bars`, a line that has any is the row of a table."""
    rows_of = lru_cache(_MOST_REMEMBERED)(_Splitter(vocabulary, has_bars).rows_of)
    rows = ((number, row) for number, line in lines for row in rows_of(line))
    return rows if has_bars else _with_names_spread(rows, vocabulary)


class _Splitter:
    def __init__(self, vocabulary: Vocabulary, has_bars: bool) -> None:
        self._vocabulary = vocabulary
        self._has_bars = has_bars
        # After "Ones: Lou 3, Kay 0", a line such as "Total: Lou 260, Kay 213" is of those cards.
        self._has_named_scores = False

    def rows_of(self, line: str) -> list[Row]:
        line = line.strip()
        if not line.strip(RULE):
            # A ruled line parts two cards, unless it belongs to a table or a frame.
            return [] if "+" in line or "|" in line or (line and self._has_bars) else [()]
        if self._has_bars and "|" in line:
            return [tuple(map(str.strip, markdown_cells(line)))]
        if len(line) > _LONGEST_LINE:
            return [(line,)]
        if message := _MESSAGE.fullmatch(line):
            day, sender, text = message.groups()
            return [(), (day,), (sender,), *self._rows_of_text(text)]
        return self._rows_of_text(line)

    def _rows_of_text(self, line: str) -> list[Row]:
        text = undecorated(line.replace("**", "").strip('|" '))
        item = self._item(text)
        box = self._vocabulary[item[0]].box
        if self._is_scored_part(item):
            return [item]
        if box is YAHTZEE and date_in(text):
            return rows_of_totals(text, self._vocabulary) or [(text,)]
        if item[-1].isalnum() and labels_a_detail(item[0], item[-1], self._vocabulary):
            return [(text,)]
        rows = self._several_players(item) or self._several_items(text)
        if not rows and (not box or is_first_name(item[0])):
            rows = rows_of_totals(text, self._vocabulary)
        return rows or [self._one_row(text, item)]

    def _is_scored_part(self, item: Row) -> bool:
        """A total beside "Chance" is that of a player who is called so."""
        if len(item) != 2 or self._vocabulary[item[0]].kind not in PARTS:
            return False
        return is_score(item[1]) and not (is_first_name(item[0]) and is_total(item[1]))

    def _one_row(self, text: str, item: Row) -> Row:
        if len(item) == 1 or self._vocabulary[item[0]].kind in PARTS:
            return item
        is_scored = is_score(item[1]) and not said_by(self._vocabulary, text).details
        return item if is_scored else (text,)

    def _several_players(self, item: Row) -> list[Row]:
        """The rows of "Ones: 4 / 0", and of "Ones: Lou 3, Kay 0"."""
        label, value = item[0], item[-1].rstrip(".")
        if len(item) == 1 or self._vocabulary[label].kind not in PARTS:
            return []
        scores = _BETWEEN_SCORES.split(value)
        if len(scores) > 1 and all(map(is_score, scores)):
            return [(label, *scores)]
        pairs = _NAME_AND_SCORE.findall(value)
        is_a_section = any(self._vocabulary.box(x) and not is_first_name(x) for x, _ in pairs)
        if len(pairs) < 2 or is_a_section or _NAME_AND_SCORE.sub("", value):
            return []
        if self._vocabulary.box(label):
            self._has_named_scores = True
        return [(label, *pair) for pair in pairs if self._has_named_scores]

    def _several_items(self, text: str) -> list[Row]:
        """The rows of "Ann: ones 2, twos 6", which may end in a total such as "= 240"."""
        text = re.sub(r"(?<=\d) = (?=\d{3}$)", ", Total ", text)
        for separator in (_AT_PUNCTUATION, _AFTER_A_SCORE):
            first, *others = map(str.strip, separator.split(text.rstrip(".")))
            items = [self._item(piece) for piece in others if piece]
            if any(self._is_scored_part(item) and self._vocabulary.box(item[0]) for item in items):
                return [*self._first_item(first), *items]
        return []

    def _first_item(self, text: str) -> list[Row]:
        """The first item of several, after the name or the section that may stand before it."""
        for start in (0, *(gap.end() for gap in _AFTER_A_NAME.finditer(text))):
            if self._is_scored_part(item := self._item(text[start:])):
                before = text[:start].rstrip(": -–—")
                return [(), (before,), item] if before else [item]
        return [self._item(text)]

    def _item(self, text: str) -> Row:
        """The text as a label and a value, or whole."""
        if match := _SEPARATED.fullmatch(text):
            label, value = match[1].strip(), match[2].strip('"')
            return (label, value) if value else (label,)
        if self._vocabulary[text].kind != "unknown" and _ENDS_AS_A_LABEL.search(text):
            return (text,)
        words = text.split()
        cuts = range(min(len(words) - 1, _MOST_WORDS_IN_A_LABEL), 0, -1)
        items = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in cuts]
        items = [item for item in items if _ENDS_AS_A_LABEL.search(item[0])]
        for label, value in items:
            if self._vocabulary[label].kind in PARTS:
                return (text,) if self._is_sentence(label, value) else (label, value)
        return next((item for item in reversed(items) if is_score(item[1])), (text,))

    def _is_sentence(self, label: str, value: str) -> bool:
        """Whether it is a title or a remark that only begins like a score: "Yahtzee night"."""
        if all(map(is_score, _BETWEEN_SCORES.split(value))) or is_score(value):
            return False
        box = self._vocabulary.box(label)
        if box is YAHTZEE:
            return is_prose(value) or not re.match(r"\S{1,3}(?: |$)", value) or " " in value
        return is_prose(value) and not has_digit(value) and (" " in value or not box)


def _with_names_spread(
    rows: Iterable[tuple[int, Row]], vocabulary: Vocabulary
) -> Iterator[tuple[int, Row]]:
    """Above rows of several scores, a line such as "Mel / Raj" becomes a row of as many names."""
    above: list[tuple[int, Row]] = []
    width = 0
    for number, row in rows:
        if len(row) < 2:
            above.append((number, row))
            continue
        if len(row) > 2 and is_score(row[1]):
            width = len(row)
            _spread_nearest_names(above, width - 1, vocabulary)
        elif above:
            width = 0
        if above:
            yield from above
            above = []
        # With too few scores, nobody can tell whose they are.
        yield number, (" ".join(row),) if len(row) < width else row
    yield from above


def _spread_nearest_names(above: list[tuple[int, Row]], count: int, vocabulary: Vocabulary) -> None:
    for at, (number, row) in reversed(list(enumerate(above))):
        text = re.sub(r" *\(\D*\)$", "", "".join(row))
        for separator in _BETWEEN_NAMES:
            names = separator.split(text)
            if vocabulary[names[0]].kind in ("date", "box_column", "game"):
                del names[0]
            are_names = (said_by(vocabulary, x).is_name and not x[0].isdigit() for x in names)
            if len(names) == count and all(are_names):
                above[at] = number, ("", *names)
                return
