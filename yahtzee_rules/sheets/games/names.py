"""Names that only the whole file can settle."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from ..._support.grouping import grouped
from ..._support.text import quoted
from ..decisions import Guess, rule
from ..details import Detail, Details
from ..extract.drafts import Draft
from ..vocabulary import Kind, Vocabulary
from ..vocabulary.captions import details_in, is_name
from .failed_details import without_failed_details

_Draft = TypeVar("_Draft", bound=Draft)
_WINNERS_MARK = re.compile(
    r"(?i) ?(?:\((?:w|won|wins?|winner)!?\)|\*+|[🏆👑🥇⭐★]\ufe0f?)$|^[🏆👑🥇⭐★*] ?"
)
_NUMBERED_NAME = re.compile(r"(.*[^\W\d]\.?) ?[(#]?(\d\d?)\)?")
_LONGEST_NAME = 60


def with_final_names(drafts: Sequence[_Draft], vocabulary: Vocabulary) -> list[_Draft]:
    named = list(map(without_failed_details, _with_names_of_tabs(drafts, vocabulary)))
    names = {draft.player for draft in named if not draft.is_export}
    if marked := set(filter(_has_a_mark, names)):
        named = [
            _renamed(draft, name_has_a_winners_mark(draft)) if draft.player in marked else draft
            for draft in named
        ]
    if numbered := _names_numbered_by_game(names):
        return [_renamed(draft, number_in_a_name_is_the_game(draft, numbered)) for draft in named]
    return named


def _has_a_mark(name: str) -> bool:
    return not name.isalnum() and bool(_WINNERS_MARK.search(name[-_LONGEST_NAME:]))


def _with_names_of_tabs(drafts: Sequence[_Draft], vocabulary: Vocabulary) -> list[_Draft]:
    """A worksheet may be one player's, and have that name on its tab or on all its cards."""
    by_sheet = grouped(drafts, lambda draft: draft.line.sheet)
    owners = {s: details_in(s.name, vocabulary).rest for s in by_sheet if s.name}
    if not owners:
        return list(drafts)
    # If the tab of any nameless card looks like a name, they all are.
    nameless = (owners.get(draft.line.sheet, "") for draft in drafts if not draft.player)
    are_tabs_names = any(is_name(owner, vocabulary) for owner in set(nameless))
    named = []
    for sheet, own in by_sheet.items():
        owner = owners.get(sheet, "")
        if are_tabs_names and owner:
            own = [_renamed(draft, tab_is_the_name(draft, owner)) for draft in own]
        if len(by_sheet) > 1 and _are_all_of(own, owner):
            own = [replace(draft, has_own_sheet=True) for draft in own]
        named += own
    return named


def _are_all_of(drafts: Sequence[Draft], owner: str) -> bool:
    return bool(owner) and all(draft.player == owner for draft in drafts)


def _renamed(draft: _Draft, guess: Guess[Details] | None) -> _Draft:
    if not guess:
        return draft
    return replace(
        draft, details={**draft.details, **guess.choice}, decisions=(*draft.decisions, guess)
    )


def _names_numbered_by_game(names: set[str]) -> dict[str, re.Match[str]]:
    """Names such as Pam 1, Ron 1, Pam 2 and Ron 2: each of several has each of several numbers."""
    found = {}
    for name in filter(None, names):
        if not (match := _NUMBERED_NAME.fullmatch(name[:_LONGEST_NAME])):
            return {}
        found[name] = match
    stems, numbers = {m[1] for m in found.values()}, {m[2] for m in found.values()}
    are_all_there = len(found) == len(stems) * len(numbers)
    return found if are_all_there and len(stems) > 1 and len(numbers) > 1 else {}


@rule
def tab_is_the_name(draft: Draft, owner: str) -> Guess[Details] | None:
    if draft.player:
        return None
    reason = f"the tab, {quoted(owner)}, is the name"
    return Guess(draft.line.sheet.place(), reason, {Kind.PLAYER: Detail(owner)})


@rule
def name_has_a_winners_mark(draft: Draft) -> Guess[Details] | None:
    name = _WINNERS_MARK.sub("", draft.player).strip()
    if not name[-1:].isalnum() or "*" in name or draft.is_export:
        return None
    reason = f"{quoted(draft.player)} is {quoted(name)}, with a mark for the winner"
    return Guess(
        draft.place(), reason, {Kind.PLAYER: draft.details[Kind.PLAYER]._replace(text=name)}
    )


@rule
def number_in_a_name_is_the_game(
    draft: Draft, numbered: dict[str, re.Match[str]]
) -> Guess[Details] | None:
    if Kind.GAME in draft.details or draft.player not in numbered:
        return None
    (name, number), cells = numbered[draft.player].groups(), draft.details[Kind.PLAYER].cells
    details = {Kind.PLAYER: Detail(name, cells), Kind.GAME: Detail(number, cells)}
    return Guess(draft.place(), "the number after each name is that of the game", details)
