"""Which drafts are of one game."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import TypeVar

from .._support.grouping import grouped
from .._support.text import quoted
from .account import Account, Draft, Heading, could_be, question
from .cells import is_no, is_number, is_yes
from .ledger import Note
from .vocabulary import WORDS, squeezed
from .vocabulary.captions import day_of

_Draft = TypeVar("_Draft", bound=Draft)
_OF_NO_GAME = ("date", "rules", "playedon", "source", "sheet", "doubt")
# Two games have at least this many players.
_FEWEST_IN_TWO_GAMES = 4


def games_of(account: Account, drafts: Sequence[_Draft]) -> list[list[_Draft]]:
    """The games, in the order in which they begin."""
    games: list[list[_Draft]] = []
    for same in grouped(drafts, _title).values():
        # Cards that were handed in a minute apart are one game, unless some share a time.
        times = grouped(same, lambda draft: draft.date)
        sittings = [same] if len(times) == len(same) else times.values()
        for sitting in sittings:
            for part in _parted_by_gaps(account, sitting):
                games += _rounds(account, part)
    order = {draft: number for number, draft in enumerate(drafts)}
    games.sort(key=lambda game: order[game[0]])
    for before, after in pairwise(games):
        _ask_about_a_border(account, before, after, drafts)
        is_same_day = after[0].date and after[0].date == before[0].date
        if is_same_day and len(after) > 1 and _outcome(before) == _outcome(after):
            reading = "This could be the game before it, written again"
            account.ask(after[0].cell, question(reading, "remove it", "number the games"), after)
    for game in games:
        if len(game) >= _FEWEST_IN_TWO_GAMES and not game[0].is_export:
            _ask_about_other_fields(account, game)
    return games


def _title(draft: Draft) -> tuple[object, ...]:
    told = [(kind, x) for kind, x in draft.details.items() if x and kind not in _OF_NO_GAME]
    return day_of(draft.date), draft.row, draft.column, *sorted(told)


def _outcome(game: Sequence[Draft]) -> list[object]:
    return [(draft.player, draft.total, draft.details) for draft in game]


def _names(drafts: Sequence[Draft]) -> list[str]:
    return [draft.player.casefold() for draft in drafts]


def _parted_by_gaps(account: Account, drafts: list[_Draft]) -> list[list[_Draft]]:
    """A gap parts games, unless it only stands between one player's scores and the next's."""
    if len({draft.paragraph for draft in drafts}) in (1, len(drafts)) or drafts[0].is_export:
        return [drafts]
    paragraphs = list(grouped(drafts, lambda draft: draft.paragraph).values())
    if all(len(set(_names(own))) == 1 for own in paragraphs):
        return [drafts]
    if set(_names(paragraphs[0])).isdisjoint(_names(paragraphs[1])):
        account.assume(paragraphs[1][0].cell, "a gap was read as parting two games", drafts)
    return paragraphs


def _rounds(account: Account, drafts: list[_Draft]) -> list[list[_Draft]]:
    """Names that come round again begin the next game."""
    names = _names(drafts)
    if len(set(names)) == len(names) or drafts[0].is_export:
        return [drafts]
    rounds: list[list[_Draft]] = []
    seated: set[str] = set()
    for draft, name in zip(drafts, names, strict=True):
        if not rounds or name in seated:
            rounds.append([])
            seated.clear()
        rounds[-1].append(draft)
        seated.add(name)
    first = _names(rounds[0])
    is_in_one_row = drafts[0].row is not None
    for own in rounds[1:]:
        again = _names(own)
        are_alike = (len(again) > 1) == (len(first) > 1)
        if is_in_one_row or not (are_alike and (again[0] == first[0] or set(again) == set(first))):
            reading = f"{quoted(own[0].player)} comes again, so another game could begin here"
            asked = question(reading, "number the games", "give each player a name of their own")
            account.ask(own[0].cell, asked, drafts)
            break
    return rounds


def _ask_about_a_border(
    account: Account, before: list[_Draft], after: list[_Draft], drafts: Sequence[Draft]
) -> None:
    """A slip in a date, a stray gap or a date below its game would part those who played."""
    last, first = before[-1], after[0]
    if first.row or last.sheet is not first.sheet or first.is_export:
        return
    lone, other = sorted((before, after), key=len)
    is_lone = len(lone) == 1 and lone[0].player and _names(lone)[0] not in _names(other)
    is_late = any(x in first.details and x not in last.details for x in ("game", "date"))
    if is_lone and _title(last) == _title(first):
        if_so = "remove the gap"
    elif (is_lone and _shape(last) != _shape(first)) or (is_late and not account.book.is_json):
        if_so = "write the same game and date above or beside both"
    else:
        return
    reading = "These scores could be of the same game as those before them"
    if_not = "give each game its own number or date, all written alike"
    account.ask(first.cell, question(reading, if_so, if_not), drafts if is_late else before + after)


def _shape(draft: Draft) -> list[str]:
    """How its game and its date are written, whichever they are."""
    texts = [text for kind, text in sorted(draft.details.items()) if text and kind != "rules"]
    return [re.sub("[A-Z][a-z]*", "A", re.sub("(?!^0.$)[0-9]+", "0", text)) for text in texts]


def _ask_about_other_fields(account: Account, game: list[_Draft]) -> None:
    """A field with an unknown label could part the players, as a table's number does."""
    labelled = [heading for draft in game for heading in draft.headings if heading.label]
    odd = [x for x in labelled if _could_name_a_table(account, x)]
    for label, own in grouped(odd, lambda heading: heading.label).items():
        texts = [account.texts[heading.cell] for heading in own]
        runs = [len(list(run)) for _, run in groupby(texts)]
        are_opponents = set(texts) == {x.player for x in game} and texts[0] != game[0].player
        are_tables = len(runs) == len(set(texts)) and min(len(runs), *runs) > 1
        if len(own) == len(game) and (are_opponents or are_tables):
            account.ask(own[0].cell, could_be(label, "Table"), game, label)


def _could_name_a_table(account: Account, heading: Heading) -> bool:
    kind = account.vocabulary[heading.label].kind
    is_a_time_or_place = kind == "extra" and not is_number(account.texts[heading.cell])
    return is_a_time_or_place or kind in ("unknown", "seat")


def wrong_winners(account: Account, game: Sequence[Draft]) -> Iterator[Note]:
    """The cells under a label such as Winner that disagree with the totals."""
    best = max(draft.total or 0 for draft in game)
    winners = [draft for draft in game if (draft.total or 0) == best]
    for draft in game:
        for _, label, cell in draft.headings:
            is_a_claim = account.vocabulary[label].kind == "winner"
            if is_a_claim and not _agrees(text := account.texts[cell], draft, winners):
                yield account.book.note(cell, f"{quoted(text)} disagrees with the totals")


def _agrees(text: str, draft: Draft, winners: Sequence[Draft]) -> bool:
    claim, names = squeezed(text), (squeezed(own.player) for own in winners)
    if is_yes(text):
        return draft.total == winners[0].total or draft.row is not None
    if claim in WORDS["tie"]:
        return len(winners) > 1
    is_named = any(name.startswith(claim) or name in claim for name in names)
    return is_named or is_no(text) or is_number(text) or claim in WORDS["lost"]
