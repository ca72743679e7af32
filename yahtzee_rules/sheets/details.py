"""Whose each draft is, and of which game, from the text that stands beside and above it."""

import re
from collections.abc import Hashable, Sequence
from itertools import chain, compress, groupby, pairwise
from math import inf
from statistics import median_high
from string import digits
from typing import NamedTuple

from .._support.grouping import grouped
from .._support.text import quoted
from .account import Account, Draft, Heading, how_to_label, question
from .cells import is_ditto, why_it_failed
from .labels import OTHER_GAME
from .names import unguarded
from .vocabulary import DETAILS, NO_SCORES, squeezed
from .vocabulary.captions import Likeness, Said, tells_of_a_bonus

# An export says where each card came from, and all that its boxes cannot show.
_IN_AN_EXPORT = DETAILS | {"playedon", "source", "sheet", "group", "doubt", "resigned"}
_NUMBERED_NAME = re.compile(r"(.*\D) G?(\d+)")
_MOST_NAMES_ABOVE, _NAMES_LOOKED_AT = 3, 99


class _Name(NamedTuple):
    """A text that could be a draft's name."""

    slot: Hashable
    text: str
    cell: int
    is_labelled: bool
    # Its label is not known, so it could be anything.
    has_odd_label: bool = False
    # It is 0 on the draft's own line, and grows with each gap above it.
    distance: float = 0


def settle_details(account: Account, drafts: Sequence[Draft]) -> None:
    """Give each draft of one table or worksheet its details and its name."""
    for draft in filter(lambda draft: draft.is_export, drafts):
        own = [x for x in draft.headings if squeezed(x.label) in _IN_AN_EXPORT]
        draft.details = {squeezed(x.label): unguarded(account.texts[x.cell]) or "" for x in own}
        draft.player = draft.details.pop("player", "")
        account.use(heading.cell for heading in own)
    drafts = [draft for draft in drafts if not draft.is_export]
    _choose_names(account, drafts, list(map(_DetailReader(account).read, drafts)))
    if drafts and not account.book.is_json:
        _fill_in_names(drafts)
        _split_numbered_names(drafts)


class _DetailReader:
    """Reads drafts in order, because a blank game or date is the one before it."""

    def __init__(self, account: Account) -> None:
        self._account, self._texts = account, account.texts
        self._details: dict[str, str] = {}
        self._captions: Sequence[int] | None = None
        self._names_above: list[_Name] = []

    def read(self, draft: Draft) -> list[_Name]:
        """Set the draft's details, and return the texts that could be its name."""
        if self._account.book.is_json:
            self._details = {}
        if self._captions is None:
            on_the_tab = self._above(draft, [draft.sheet.tab])
            self._tab = [name._replace(slot="tab", distance=inf) for name in on_the_tab]
        if draft.captions is not self._captions and draft.captions != self._captions:
            self._captions, self._names_above = draft.captions, self._above(draft, draft.captions)
            self._titles = {"", *map(self._texts.__getitem__, draft.captions)}
        rules = self._details.get("rules")
        names = [name for heading in draft.headings if (name := self._beside(draft, heading))]
        draft.details = self._details
        if not draft.captions and self._details.get("rules") != rules:
            self._state("rules", rules or "")
        return names + self._names_above + self._tab

    def _state(self, kind: str, text: str, label: str = "") -> None:
        """A week and a table are both occasions, so each is kept under its own word."""
        key = kind + squeezed(label or text).rstrip(digits) if kind == "occasion" else kind
        text = f"{label} {text}" if kind == "occasion" and text.isdigit() else text
        if self._details.get(key) != text:
            # The drafts before this one keep the details as they were.
            self._details = {**self._details, key: text}

    def _beside(self, draft: Draft, heading: Heading) -> _Name | None:
        slot, label, cell = heading
        account, text = self._account, self._texts[cell]
        kind = account.vocabulary[label].kind
        if kind in NO_SCORES or self._has_failed(draft, cell):
            return None
        if kind == "player" and account.kind(cell) != "score" and not is_ditto(text):
            return _Name(slot, unguarded(text) or "", cell, is_labelled=True)
        if kind in DETAILS:
            account.use([cell])
            if kind != "player" and not is_ditto(text):
                self._state(kind, unguarded(text) or "", label)
        elif (said := self._said_by(draft, cell)).name:
            # The corner of a table may hold a title, which is no label of the names.
            is_odd = kind in ("team", "unknown") and label not in self._titles
            is_labelled = said.likeness == Likeness.LABELLED
            return _Name(slot, unguarded(said.name) or "", cell, is_labelled, is_odd)
        return None

    def _has_failed(self, draft: Draft, cell: int) -> bool:
        if has_failed := self._account.has_failed(cell):
            self._account.ask(cell, why_it_failed(self._texts[cell]), [draft])
        return has_failed

    def _said_by(self, draft: Draft, cell: int) -> Said:
        account, text = self._account, self._texts[cell]
        said = account.said(text)
        if account.kind(cell) == "other_game":
            account.refuse(cell, OTHER_GAME, text)
            draft.is_refused = True
        for kind, own in said.details.items():
            self._state(kind, own, "" if own[-1].isdigit() else kind)
        if said.details and not said.name:
            account.use([cell])
        return said

    def _above(self, draft: Draft, cells: Sequence[int]) -> list[_Name]:
        """Of the captions that look most like names, the nearest few."""
        found, gaps = [], 0
        for cell in cells:
            if not self._texts[cell]:
                gaps += 1
            elif not self._has_failed(draft, cell) and (said := self._said_by(draft, cell)).is_name:
                found.append((said, cell, gaps))
        best = max((said.likeness for said, _, _ in found), default=None)
        nearest = [own for own in reversed(found) if own[0].likeness == best][:_MOST_NAMES_ABOVE]
        is_sure = best == Likeness.LABELLED
        return [
            _Name(("above", number), said.name, cell, is_sure, distance=1 + gaps - before)
            for number, (said, cell, before) in enumerate(nearest)
        ]


def _choose_names(account: Account, drafts: Sequence[Draft], names: list[list[_Name]]) -> None:
    """A name has a label, or stands in the same place on every card and differs between them."""
    slots = grouped(chain.from_iterable(names), lambda name: name.slot)
    ranks = {slot: _rank_of(account, own) for slot, own in slots.items()}
    for own in names:
        own[:] = [name for name in own if name.is_labelled or ranks[name.slot].is_name]
        own.sort(key=lambda name: (ranks[name.slot], -name.distance), reverse=True)
    named = dict(compress(zip(drafts, names, strict=True), names))
    have_names_beside = {draft.paragraph for draft, own in named.items() if not own[0].distance}
    for draft, own in named.items():
        if not own[0].distance or draft.paragraph not in have_names_beside:
            _take_the_first(account, draft, own, ranks)


def _take_the_first(
    account: Account, draft: Draft, names: list[_Name], ranks: dict[Hashable, "_Rank"]
) -> None:
    best, text = names[0], account.texts[names[0].cell]
    draft.player = best.text
    if "(" not in text or not tells_of_a_bonus(text):
        account.use([best.cell])
    for rival in names[1:2]:
        are_rivals = _are_rivals(best, rival, ranks[best.slot], ranks[rival.slot])
        if are_rivals and not account.vocabulary.is_own(text):
            options = (how_to_label(x, "Player") for x in (account.texts[rival.cell], text))
            reading = f"The player could be {quoted(rival.text)}, and not {quoted(best.text)}"
            account.ask(rival.cell, question(reading, *options), [draft])


class _Rank(NamedTuple):
    """What speaks for the texts in one place as names, the weightiest first."""

    is_labelled: bool
    is_name: bool
    differs: bool
    has_usual_label: bool
    likeness: Likeness


def _are_rivals(best: _Name, second: _Name, of_best: _Rank, of_second: _Rank) -> bool:
    is_outdone = not of_best.has_usual_label or of_second.differs > of_best.differs
    is_level = of_best == of_second and best.distance == second.distance
    is_serious = of_second.has_usual_label and second.distance < inf
    return best.text != second.text and (is_level or (is_outdone and is_serious))


def _rank_of(account: Account, names: list[_Name]) -> _Rank:
    """Numbers are names only beside others, as they more often count games."""
    texts = list(dict.fromkeys(name.text for name in names))[:_NAMES_LOOKED_AT]
    likeness = min(median_high(account.said(text).likeness for text in texts), Likeness.NAME)
    is_name = likeness >= Likeness.WORD and not all(map(str.isdigit, texts))
    is_labelled = is_name and any(name.is_labelled for name in names)
    return _Rank(is_labelled, is_name, len(texts) > 1, not names[0].has_odd_label, likeness)


def _fill_in_names(drafts: Sequence[Draft]) -> None:
    """A game with no names has those of the game before it, if that has as many drafts."""
    for before, own in pairwise(list(run) for _, run in groupby(drafts, lambda x: x.details)):
        are_alike = len(before) == len(own) and before[0].details.keys() == own[0].details.keys()
        if are_alike and own[0].row is None and not any(draft.player for draft in own):
            for earlier, draft in zip(before, own, strict=True):
                draft.player = earlier.player


def _split_numbered_names(drafts: Sequence[Draft]) -> None:
    """In "Pam 1, Ron 1, Pam 2, Ron 2" the numbers are games, as both parts come again."""
    if "game" not in drafts[0].details and all(_NUMBERED_NAME.fullmatch(x.player) for x in drafts):
        parts = [_NUMBERED_NAME.findall(draft.player)[0] for draft in drafts]
        if all(1 < len(set(column)) < len(column) for column in zip(*parts, strict=True)):
            for draft, (name, number) in zip(drafts, parts, strict=True):
                draft.player, draft.details = name, {**draft.details, "game": number}
