"""Lines such as "full house: 25", "Full House ..... 25" and "Ann: ones 2, twos 6".

Each item on a line becomes a row of a label and a value. Text without a value stays whole.
"""

import re

from ...category import YAHTZEE
from ..cells import is_prose, is_score
from ..places import Row
from ..vocabulary import BONUSES, PARTS, SUMS, Kind, Vocabulary, is_first_name
from ..vocabulary.captions import details_in, undecorated

LONGEST_LINE = 1000
_MOST_WORDS_IN_A_LABEL = 11
# A colon or an equals sign inside brackets belongs to a remark: "Bonus (if >= 63): 35".
_LABEL = r"(?:[^(]|\([^)]*\))+?"
_LEADER = r"(?:[-=]>|(?<!\d):|:(?!\d\d\b)|[=…→\t]|\. ?\.|__)[:.…_\s]*|-{2,}\s*(?=\w)"
_SEPARATED = re.compile(rf"({_LABEL})(?:{_LEADER})(.*)", re.DOTALL)
# A chat's export: the day, the time, the sender and the text.
MESSAGE = re.compile(r"\W*(\d+[-./]\d+[-./]\d+),? \d\d?:[\d:]+\s*+[apm.APM]*[\] -]+([^:]+):(.*)")
_AT_PUNCTUATION = re.compile(r"[,;|](?![^(\[]*[)\]])")
_AFTER_A_SCORE = re.compile(r"(?<=[\dxX)])[\s/]+(?=\d?[^\W\d]|[345] of )(?!of |pts|points|kind)")
_AFTER_A_NAME = re.compile(r": *| [-–—] | ")
# Words, or a remark in brackets. A label that ends otherwise has swallowed its value.
_ENDS_AS_A_LABEL = re.compile(r"[^\W\d]\.?$|\(\D.*\)$")
# After "Yahtzee", a word, a year or a picture makes a title.
_AFTER_A_TITLE = re.compile(r"[^\W\d]{3}|\d{4}|[^\w\s?]+$")
_LABEL_AND_PLAYERS = re.compile(r"([^:]+?)(?::| [-–—=] )(.+)")
_BETWEEN_PLAYERS = re.compile(r"[,;|/]|(?<=\d) +(?=[^\W\d])")
_NAME_AND_SCORE = re.compile(r"([^\W\d][^\d:=]*?)[ :=]+(\d+|[xX-])")


def typed_rows(line: str, vocabulary: Vocabulary) -> list[Row]:
    if len(line) > LONGEST_LINE:
        return [(line,)]
    if message := MESSAGE.fullmatch(line):
        date, sender, text = message.groups()
        return [(), (date,), (sender,), *typed_rows(text.strip(), vocabulary)]
    if players := _several_players(line, vocabulary):
        return players
    item = _item(line, vocabulary)
    if len(item) == 2 and vocabulary.box(item[0]) and is_score(item[1]):
        return [item]
    return _several_items(line, vocabulary) or [item]


def _several_items(line: str, vocabulary: Vocabulary) -> list[Row]:
    """The items of "Ann: ones 2, twos 6"."""
    for separator in (_AT_PUNCTUATION, _AFTER_A_SCORE):
        first, *others = (piece.strip() for piece in separator.split(line.rstrip(".")))
        items = [_item(piece, vocabulary) for piece in others if piece]
        if any(_is_part_of_a_card(item, vocabulary) and not is_prose(item[1]) for item in items):
            return [*_first_item(first, vocabulary), *items]
    return []


def _several_players(line: str, vocabulary: Vocabulary) -> list[Row]:
    """A row of a label, a name and a score for each player in "Ones: Lou 3, Kay 0"."""
    match = _LABEL_AND_PLAYERS.fullmatch(undecorated(line).rstrip("."))
    if not match or vocabulary[match[1]].kind not in PARTS:
        return []
    pieces = filter(None, map(str.strip, _BETWEEN_PLAYERS.split(match[2])))
    players = [_NAME_AND_SCORE.fullmatch(piece) for piece in pieces]
    if len(players) < 2 or not all(players):
        return []
    rows = [(match[1], *player.groups()) for player in players if player]
    # "Lower: full house 25, chance 22" lists boxes, not players.
    is_a_section = any(vocabulary.box(name) and not is_first_name(name) for _, name, _ in rows)
    return [] if is_a_section else rows


def _is_part_of_a_card(item: Row, vocabulary: Vocabulary) -> bool:
    return len(item) == 2 and vocabulary[item[0]].kind in PARTS


def _first_item(text: str, vocabulary: Vocabulary) -> list[Row]:
    """The first item of several, after the name or the section that may stand before it."""
    whole = _item(text, vocabulary)
    if _is_part_of_a_card(whole, vocabulary) and is_score(whole[1]):
        return [whole]
    for gap in _AFTER_A_NAME.finditer(text):
        item = _item(text[gap.end() :], vocabulary)
        if _is_part_of_a_card(item, vocabulary) and is_score(item[1]):
            before = _item(text[: gap.start()], vocabulary)
            # In "Full House Fran: ones 2", the name is no box with a value.
            return [(" ".join(before),) if vocabulary.box(before[0]) else before, item]
    return [whole]


def _item(text: str, vocabulary: Vocabulary) -> Row:
    text = undecorated(text)
    if match := _SEPARATED.fullmatch(text):
        label, value = match[1].strip(), match[2]
        if not value:
            return (label,)
        return re.sub(r"(?i)^player \d+$", "Player", label), value.strip('"')
    if vocabulary[text].kind is not Kind.UNKNOWN and _ENDS_AS_A_LABEL.search(text):
        return (text,)
    return _split_at_a_space(text, vocabulary)


def _split_at_a_space(text: str, vocabulary: Vocabulary) -> Row:
    """The longest known label that begins the text, with its value; else any words and a score."""
    splits = _splits(text)
    for label, value in reversed(splits):
        kind, box = vocabulary[label]
        if kind is Kind.BOX:
            is_sentence = re.match(r"[^\W\d]+ ", value)
            is_title = box is YAHTZEE and _AFTER_A_TITLE.match(value)
            is_prose_or_a_year = (is_sentence or is_title) and not is_score(value)
            return (text,) if is_prose_or_a_year else (label, value)
        if kind in BONUSES | SUMS and re.match(r"[+\d✓✔]|[xX]+\b", value):
            return label, value
    names_a_player = splits and vocabulary[splits[0][0]].kind is Kind.PLAYER
    if names_a_player or details_in(text, vocabulary).details:
        return (text,)
    return next(((label, value) for label, value in splits if is_score(value)), (text,))


def _splits(text: str) -> list[tuple[str, str]]:
    """Each way to cut the text into a label and a value, the shortest label first."""
    words = text.split()
    splits = []
    for cut in range(1, min(len(words), _MOST_WORDS_IN_A_LABEL + 1)):
        label, value = " ".join(words[:cut]), " ".join(words[cut:])
        if _ENDS_AS_A_LABEL.search(label) or re.fullmatch(r"\d", label):
            splits.append((label, re.sub("^[-–—] |^#", "", value)))
    return splits
