"""What belongs to a game as a whole, and so outlasts an undo: its seed and its tags."""

import random
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from .._support.arguments import WrongTypeError, mismatch
from .._support.numbers import whole_number
from .._support.text import quoted
from ..dice import Generator, InvalidDiceError
from ..errors import YahtzeeError
from ..values import FrozenDict
from .errors import InvalidTagsError, TagsTypeError
from .position import Position

Tags: TypeAlias = Mapping[str, str | None]
_MOST_SEED_BITS = 512
_MOST_TAGS = 100
_LONGEST_TAG = 1000


class Header(NamedTuple):
    seed: int | None
    tags: FrozenDict[str, str]

    def with_tags(self, changes: Tags) -> "Header":
        if not isinstance(changes, Mapping):
            raise TagsTypeError(mismatch("tags", changes, "a mapping such as {'event': 'Final'}"))
        for name, text in changes.items():
            _check_text("a tag's name", name)
            if text is not None:
                _check_text(f"the tag {quoted(name)}", text)
        tags = {name: text for name, text in {**self.tags, **changes}.items() if text is not None}
        if len(tags) > _MOST_TAGS:
            raise InvalidTagsError(f"there are {len(tags):,} tags; a game takes up to {_MOST_TAGS}")
        return Header(self.seed, FrozenDict(tags))

    def generator_for(self, position: Position, rng: Generator | None) -> Generator | None:
        """A seed gives each throw a generator of its own, so that no undo can change it."""
        if self.seed is None:
            return rng
        if rng is not None:
            raise InvalidDiceError(
                "this game has a seed, so it throws its own dice; leave out rng, or for other "
                "dice use Game.from_dict({**game.to_dict(), 'seed': None})"
            )
        pad = position.pad
        return random.Random(f"{self.seed} {pad.round} {pad.player!a} {position.rolls_left}")


def header_of(seed: object, tags: Tags | None) -> Header:
    header = Header(_checked_seed(seed), FrozenDict())
    return header if tags is None else header.with_tags(tags)


def _checked_seed(seed: object) -> int | None:
    if seed is None:
        return None
    number = whole_number(seed)
    if number is None:
        raise WrongTypeError(mismatch("seed", seed, "a whole number"))
    if number.bit_length() > _MOST_SEED_BITS:
        raise YahtzeeError(mismatch("seed", seed, f"a number of up to {_MOST_SEED_BITS} bits"))
    return number


def _check_text(what: str, text: object) -> None:
    if not isinstance(text, str):
        raise TagsTypeError(mismatch(what, text, "text, as str() gives"))
    if len(text) > _LONGEST_TAG:
        raise InvalidTagsError(mismatch(what, text, f"at most {_LONGEST_TAG:,} characters"))
