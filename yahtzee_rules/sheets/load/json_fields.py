"""One JSON object as fields, with those of parts such as "scores" or "upper" among them."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from ..cells import is_score, with_dice
from ..errors import MOST_DEPTH, too_deep
from ..exports import is_exported_object
from ..places import Row
from ..vocabulary import BONUSES, PARTS, SURE_BOXES, WORDS, Kind, Vocabulary, squeezed
from .json_values import Child, Field, Node, Pairs, children_of, is_flat, is_nested, text_of

_SECTIONS = (Kind.UPPER, Kind.LOWER)
# Inside "upper", these labels are the section's own.
_OF_THE_SECTION = (Kind.BONUS, Kind.TOTAL, Kind.SUBTOTAL)
_USED_FLAGS = {"used", "isused", "filled", "isfilled", "scored", "isscored", "played", "taken"}
_USED_FLAGS |= {"locked"}


class Flattened(NamedTuple):
    """An object's fields, and the values that may hold cards. Paths are relative to it."""

    fields: list[Field]
    children: list[Child]


class Flattener:
    def __init__(self, source: str, vocabulary: Vocabulary) -> None:
        self._source, self._vocabulary = source, vocabulary
        self.kinds_of = cache(self._kinds_of)

    def _kinds_of(self, labels: Row) -> set[Kind]:
        return {self._vocabulary[label].kind for label in labels}

    def flattened(self, node: Pairs, depth: int, path: str = "", section: str = "") -> Flattened:
        if depth > MOST_DEPTH:
            raise too_deep(self._source)
        found = Flattened([], [])
        has_several_cards = sum(self._is_a_card(key, value) for key, value in node) > 1
        is_exported = is_exported_object(dict(node))
        for key, value, at in children_of(node, path):
            kind = self._vocabulary[key].kind
            label = f"{section} {key}" if section and kind in _OF_THE_SECTION else key
            if key == "player" and isinstance(value, str) and is_exported:
                # Elsewhere, spaces around a name are only padding.
                found.fields.append(Field(label, value, at))
            elif not is_nested(value) or not value:
                found.fields.append(Field(label, text_of(value), at))
            elif isinstance(value, list) or (has_several_cards and self._is_a_card(key, value)):
                found.children.append(Child(key, value, at))
            elif isinstance(value, tuple):
                inner = self._object(label, value, at, depth)
                found.fields.extend(inner.fields)
                found.children.extend(inner.children)
        return found

    def _object(self, label: str, value: Pairs, path: str, depth: int) -> Flattened:
        kind = self._vocabulary[label].kind
        if self._is_one_cell(kind, value):
            return self._one_cell(label, value, path)
        if kind in BONUSES and self._has(value, {Kind.UPPER}):
            return _each_called(value, "bonus", path)
        if self._is_part(label, value):
            section = kind.name.lower() if kind in _SECTIONS else ""
            return self.flattened(value, depth + 1, path, section)
        if kind is Kind.DICE and self._has(value, {Kind.BOX}) and not _are_scores(value):
            return _each_called(value, "dice", path)
        return Flattened([], [Child(label, value, path)])

    def _has(self, value: Pairs, kinds: Iterable[Kind]) -> bool:
        return not self.kinds_of(tuple(key for key, _ in value)).isdisjoint(kinds)

    def _is_a_card(self, key: str, value: Node) -> bool:
        """Whether the value has boxes of both sections, under a key such as "rivalScores"."""
        if not isinstance(value, tuple) or len(value) < SURE_BOXES:
            return False
        boxes = filter(None, (self._vocabulary.box(label) for label, _ in value))
        has_both_sections = len({box.is_upper for box in boxes}) == 2
        return has_both_sections and squeezed(key).endswith(("score", "scores", "card"))

    def _is_part(self, key: str, value: Pairs) -> bool:
        """Whether the object only groups some of its parent's fields."""
        kind = self._vocabulary[key].kind
        if kind is Kind.PLAYER:
            return self._has(value, {Kind.PLAYER}) and not self._has(value, {Kind.BOX})
        is_container = squeezed(key) in WORDS["container"] or kind in _SECTIONS
        return is_container and self._has(value, PARTS)

    def _is_one_cell(self, kind: Kind, value: Pairs) -> bool:
        """Whether it is one score, such as {"score": 12, "dice": "44412", "used": true}."""
        if not self._has(value, {Kind.SCORE}) or self._has(value, {Kind.BOX, Kind.BOX_COLUMN}):
            return False
        names_a_box = any(isinstance(v, str) and self._vocabulary.box(v) for _, v in value)
        if names_a_box and kind not in PARTS:
            return False
        return all(is_flat(v) and not isinstance(v, tuple) for _, v in value)

    def _one_cell(self, label: str, value: Pairs, path: str) -> Flattened:
        """The score with its dice and bonus. Any other value stays a field of its own."""
        parts: dict[Kind, str] = {}
        flags, bonuses, others = [], [], []
        for key, node, at in children_of(value, path):
            kind, text = self._vocabulary[key].kind, text_of(node)
            if isinstance(node, bool):
                if squeezed(key) in _USED_FLAGS:
                    flags.append(node)
                elif node:
                    others.append(Field(key if kind in BONUSES else f"{key} of a box", text, at))
            elif kind in (Kind.SCORE, Kind.DICE) and kind not in parts:
                parts[kind] = text
            elif kind not in BONUSES:
                others.append(Field(f"{key} of a box", text, at))
            elif text not in ("", "0"):
                bonuses.append(text)
        score = with_dice(parts.get(Kind.SCORE, ""), parts.get(Kind.DICE, ""))
        cell = "open" if flags and not any(flags) else " + ".join([score, *bonuses])
        return Flattened([Field(label, cell, path), *others], [])


def _are_scores(value: Pairs) -> bool:
    """Whether these are the boxes of a player called Des, and not their dice."""
    return any(is_score(text_of(node)) for _, node in value)


def _each_called(value: Pairs, noun: str, path: str) -> Flattened:
    fields = [Field(f"{c.key} {noun}", text_of(c.node), c.path) for c in children_of(value, path)]
    return Flattened(fields, [])
