"""Lines such as "full house: 25", "Full House ..... 25" and "Ann: ones 2, twos 6"."""

import re
from collections.abc import Iterable, Iterator

from ...category import YAHTZEE
from ..cells import is_prose, is_score
from ..places import Row
from ..vocabulary import BONUSES, PARTS, SUMS, Kind, Vocabulary
from ..vocabulary.captions import details_in, undecorated

_LONGEST_LINE = 1000
# A colon or an equals sign inside brackets belongs to a remark: "Bonus (if >= 63): 35".
_LABEL = r"(?:[^(]|\([^)]*\))+?"
_LEADER = r"(?:[-=]>|(?<!\d):|:(?!\d\d\b)|[=…→\t]|\. ?\.|__)[:.…_\s]*|-{2,}\s*(?=\w)"
_SEPARATED = re.compile(rf"({_LABEL})(?:{_LEADER})(.*)", re.DOTALL)
_MESSAGE = re.compile(r"\W*(\d+[-./]\d+[-./]\d+),? \d\d?:[\d:]+\s*[apm.APM]*[\] -]+([^:]+):(.*)")
_BETWEEN_ITEMS = (
    re.compile(r"[,;|](?![^(\[]*[)\]])"),
    re.compile(r"(?<=[\dxX)])[\s/]+(?=\d?[^\W\d]|[345] of )(?!of |pts|points|kind)"),
)


def typed_lines(lines: Iterable[str]) -> Iterator[tuple[int, Row]]:
    """The numbered lines, with a gap before each item of an indented list, as in YAML."""
    is_inside = False
    for number, line in enumerate(lines, 1):
        is_item = line.lstrip().startswith("- ")
        if is_item and is_inside:
            yield number, ()
        is_inside = line[0] == " " and not is_item
        yield number, (line,)


def typed_rows(line: str, vocabulary: Vocabulary) -> list[Row]:
    """A row of (label, value) for each item on the line; text without a value stays whole."""
    if len(line) > _LONGEST_LINE:
        return [(line,)]
    if message := _MESSAGE.fullmatch(line):
        date, sender, text = message.groups()
        return [(), (date,), (sender,), *typed_rows(text.strip(), vocabulary)]
    item = _item(line, vocabulary)
    if len(item) == 1 or not is_score(item[1]) or not vocabulary.box(item[0]):
        for separator in _BETWEEN_ITEMS:
            first, *others = (piece.strip() for piece in separator.split(line.rstrip(".")))
            items = [_item(piece, vocabulary) for piece in others if piece]
            if any(
                len(x) == 2 and vocabulary[x[0]].kind in PARTS and not is_prose(x[1]) for x in items
            ):
                return [*_first_item(first, vocabulary), *items]
    return [item]


def _first_item(text: str, vocabulary: Vocabulary) -> list[Row]:
    """The first item of several, after the name or the section that may stand before it."""
    for gap in (None, *re.finditer(r": *| [-–—] | ", text)):
        item = _item(text[gap.end() :] if gap else text, vocabulary)
        if len(item) == 2 and vocabulary[item[0]].kind in PARTS and is_score(item[1]):
            before = _item(text[: gap.start()], vocabulary) if gap else ()
            is_name = gap and vocabulary.box(before[0])  # "Full House Fran: ones 2, ..."
            return [(" ".join(before),) if is_name else before, item] if gap else [item]
    return [_item(text, vocabulary)]


def _item(text: str, vocabulary: Vocabulary) -> Row:
    text = undecorated(text)
    if match := _SEPARATED.fullmatch(text):
        label = re.sub(r"(?i)^player \d+$", "Player", match[1].strip()) if match[2] else match[1]
        return (label, match[2].strip('"')) if match[2] else (label.strip(),)
    words = text.split()
    splits = [
        (" ".join(words[:cut]), re.sub("^[-–—] |^#", "", " ".join(words[cut:])))
        for cut in range(1, min(len(words), 12))
    ]
    # A label may end in punctuation, a number or brackets, but here those are the value.
    splits = [split for split in splits if re.search(r"[^\W\d]\.?$|\(\D.*\)$|^\d$", split[0])]
    if vocabulary[text].kind is not Kind.UNKNOWN and re.search(r"[^\W\d]\.?$|\(\D.*\)$", text):
        return (text,)
    for label, value in reversed(splits):
        kind, box = vocabulary[label]
        if kind is Kind.BOX:
            is_sentence = not is_score(value) and re.match(r"[^\W\d]+ ", value)
            is_title = is_sentence or (box is YAHTZEE and re.match(r"[^\W\d]{3}|\d{4}", value))
            return (text,) if is_title else (label, value)
        if kind in BONUSES | SUMS and re.match(r"[+\d✓✔]|[xX]+\b", value):
            return label, value
    if details_in(text, vocabulary)[0] or (splits and vocabulary[splits[0][0]].kind is Kind.PLAYER):
        return (text,)
    return next((split for split in splits if is_score(split[1])), (text,))
