"""Lines such as "full house: 25", "Full House ..... 25" and "full house 25"."""

import re
from functools import lru_cache

from ..category import YAHTZEE
from .cells import is_score
from .labels import BONUSES, SUMS, Kind, box_of, classify

_LONGEST_LINE = 200
_BULLET = re.compile(r"^(?:[-*•] +|#+ +|[=-]{2,} *)| *={2,}$")
# A colon or an equals sign inside brackets belongs to a remark: "Bonus (if >= 63): 35".
_LABEL = r"(?:[^(]|\([^)]*\))+?"
_LEADER = r"(?:[-=]>|[:=…→\t]|\. ?\.|__)[:.…_\s]*|-{2,}\s*(?=\w)"
_SEPARATED = re.compile(rf"({_LABEL})(?:{_LEADER})(.*)", re.DOTALL)
_TITLE_WORDS = re.compile(r"(?i)score|card|sheet|night|game|result|tournament|with|\d{4}")


@lru_cache(maxsize=4096)
def split_typed(line: str) -> tuple[str, ...]:
    """The line as (label, value), or as (text,) if it has no value."""
    if len(line) > _LONGEST_LINE:
        return (line,)
    line = _BULLET.sub("", line)
    if match := _SEPARATED.fullmatch(line):
        label = re.sub(r"(?i)^player \d+$", "Player", match[1].strip())
        return (label, match[2]) if match[2] else (label,)
    return tuple(_split_at_a_space(line.split()) or [line])


def split_items(line: str) -> list[tuple[str, ...]]:
    """The (label, value) of each item in "aces=3, twos=6"; nothing for any other line."""
    items = [split_typed(item.strip()) for item in re.split("[,;]", line) if item.strip()]
    is_list = all(len(item) == 2 for item in items) and any(box_of(item[0]) for item in items[1:])
    return items if is_list else []


def _split_at_a_space(words: list[str]) -> list[str] | None:
    for cut in range(len(words), 0, -1):
        label, value = " ".join(words[:cut]), re.sub("^[-–—] |^#", "", " ".join(words[cut:]))
        kind, box = classify(label)
        # Labels may end in punctuation, numbers or brackets, but here those are the value.
        if not re.search(r"[^\W\d]\.?$|\(\D.*\)$", label):
            continue
        if kind is Kind.BOX:
            is_title = box is YAHTZEE and not is_score(value) and _TITLE_WORDS.search(value)
            return [label, value] if value and not is_title else None
        if kind in (*BONUSES, *SUMS, Kind.GAME) and re.match(r"[\d✓✔xX]", value):
            return [label, value]
    splits = ([" ".join(words[:cut]), " ".join(words[cut:])] for cut in range(1, len(words)))
    return next((split for split in splits if is_score(split[1])), None)
