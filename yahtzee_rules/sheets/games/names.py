"""Names that only the whole file can settle."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from ..._support.text import quoted
from ..decisions import Guess, rule
from ..details import Detail, Details
from ..extract.drafts import Draft
from ..vocabulary import Kind, Vocabulary
from ..vocabulary.captions import details_in, is_name

_Draft = TypeVar("_Draft", bound=Draft)
_WINNERS_MARK = re.compile(
    r"(?i) ?(?:\((?:w|won|wins?|winner)!?\)|\*+|[🏆👑🥇⭐★]\ufe0f?)$|^[🏆👑🥇⭐★*] ?"
)
_NUMBERED_NAME = re.compile(r"(.*[^\W\d]\.?) ?[(#]?(\d\d?)\)?")
_LONGEST_NAME = 60


def with_final_names(drafts: Sequence[_Draft], vocabulary: Vocabulary) -> list[_Draft]:
    tabs = {d.line.sheet.name for d in drafts if d.line.sheet.name and not d.player}
    owners = {tab: details_in(tab, vocabulary).rest for tab in tabs}
    # If one tab looks like a name, they all are.
    if not any(is_name(owner, vocabulary) for owner in owners.values()):
        owners = {}
    names = {draft.player for draft in drafts if not draft.is_export}
    marked = {name for name in names if _WINNERS_MARK.search(name[-_LONGEST_NAME:])}
    numbered = _names_numbered_by_game(names)
    named = []
    for draft in drafts:
        if owners and (guess := tab_is_the_name(draft, owners)):
            draft = replace(_renamed(draft, guess), has_own_sheet=True)
        if (
            draft.player in marked
            and not draft.is_export
            and (guess := name_has_a_winners_mark(draft))
        ):
            draft = _renamed(draft, guess)
        if draft.player in numbered and (guess := number_in_a_name_is_the_game(draft, numbered)):
            draft = _renamed(draft, guess)
        named.append(draft)
    return named


def _renamed(draft: _Draft, guess: Guess[Details]) -> _Draft:
    return replace(
        draft, details={**draft.details, **guess.choice}, decisions=(*draft.decisions, guess)
    )


def _names_numbered_by_game(names: set[str]) -> dict[str, re.Match[str]]:
    """Names such as Pam 1, Ron 1, Pam 2 and Ron 2: each of several has each of several numbers."""
    matches = {name: _NUMBERED_NAME.fullmatch(name[:_LONGEST_NAME]) for name in names if name}
    found = {name: match for name, match in matches.items() if match}
    stems, numbers = {m[1] for m in found.values()}, {m[2] for m in found.values()}
    are_all_there = len(found) == len(matches) == len(stems) * len(numbers)
    return found if are_all_there and len(stems) > 1 and len(numbers) > 1 else {}


@rule
def tab_is_the_name(draft: Draft, owners: dict[str, str]) -> Guess[Details] | None:
    sheet = draft.line.sheet
    owner = owners.get(sheet.name or "")
    if draft.player or not owner:
        return None
    return Guess(
        sheet.place(), f"the tab, {quoted(owner)}, is the name", {Kind.PLAYER: Detail(owner)}
    )


@rule
def name_has_a_winners_mark(draft: Draft) -> Guess[Details] | None:
    name = _WINNERS_MARK.sub("", draft.player).strip()
    if not name[-1:].isalnum() or "*" in name:
        return None
    reason = f"{quoted(draft.player)} is {quoted(name)}, with a mark for the winner"
    return Guess(
        draft.place(), reason, {Kind.PLAYER: draft.details[Kind.PLAYER]._replace(text=name)}
    )


@rule
def number_in_a_name_is_the_game(
    draft: Draft, numbered: dict[str, re.Match[str]]
) -> Guess[Details] | None:
    if Kind.GAME in draft.details:
        return None
    (name, number), cells = numbered[draft.player].groups(), draft.details[Kind.PLAYER].cells
    details = {Kind.PLAYER: Detail(name, cells), Kind.GAME: Detail(number, cells)}
    return Guess(draft.place(), "the number after each name is that of the game", details)
