"""What the statistics take from one file or report: its games, and how it was read."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..._support.grouping import grouped
from ..._support.text import listed, shortened
from ...category import BOXES
from ..findings import AuditedCard
from ..ledger import Note, note_at, note_of
from ..places import Place
from ..report import Report, audit
from ..results import Results
from .plays import UNNAMED, Played, from_cards, from_log

_MOST_NAMES = 8
_NAME_THEM = "these games have no names, so they do not count; add a Player column, or a name above"


class Taken(NamedTuple):
    games: Sequence[Played]
    found: Sequence[Note]
    flagged: Sequence[Note]
    assumed: Sequence[Note]
    passed_over: Sequence[Note]


def joined(parts: Sequence[Taken]) -> Taken:
    return Taken(
        games=[game for part in parts for game in part.games],
        found=[note for part in parts for note in part.found],
        flagged=[note for part in parts for note in part.flagged],
        assumed=[note for part in parts for note in part.assumed],
        passed_over=[note for part in parts for note in part.passed_over],
    )


def taken_from_report(report: Report, strict: bool = False) -> Taken:
    games: list[Played] = []
    found, flagged = [], list(dict.fromkeys(_doubts(report.cards)))
    for source, own in grouped(from_cards(report.cards), _source_of).items():
        found.append(_found(Place(source), own, "cards"))
        games += own
    # A result may also be in doubt with no such finding, as when its winner is called Target.
    for game in report.games:
        if game.winners and game.doubt and not flagged:
            flagged.append(Note(game.source or "the cards", str(game).removesuffix(".")))
    if strict:
        flagged += report.assumed
    return Taken(games, found, flagged, report.assumed, report.passed_over)


def taken_from_results(results: Results) -> Taken:
    of_cards = taken_from_report(audit(results.entries))
    games, found = list(of_cards.games), list(of_cards.found)
    tables = grouped(results.logged, lambda logged: logged[0].table())
    flagged = [*of_cards.flagged, *map(note_of, results.flags)]
    for table in tables.values():
        own = [played for game, day in table for played in from_log(game, day)]
        place = table[0][0].drafts[0].line.place()
        games += own
        found.append(_found(place, own, "totals"))
        if all(played.fault == UNNAMED for played in own):
            flagged.append(note_at(place, _NAME_THEM))
    assumed, passed_over = list(map(note_of, results.guesses)), list(map(note_of, results.asides))
    return Taken(games, found, list(dict.fromkeys(flagged)), assumed, passed_over)


def _source_of(game: Played) -> str:
    card = game.plays[0].card
    return (card and card.entry.source) or "the cards"


def _doubts(cards: Sequence[AuditedCard]) -> Iterator[Note]:
    """The findings for which a game is left out."""
    for card in cards:
        # An unfinished card would be left out anyway.
        lacks_its_total = card.corrected_total is None and len(card.entry.boxes) == len(BOXES)
        for found in card.findings:
            if found.code == "unread" or (found.code == "impossible_score" and lacks_its_total):
                yield Note(found.place, found.message, found.sheet, found.row, found.column)


def _found(place: Place, games: Sequence[Played], kind: str) -> Note:
    names = list(dict.fromkeys(play.player for game in games for play in game.plays if play.player))
    shown = list(map(shortened, names[:_MOST_NAMES]))
    if len(names) > _MOST_NAMES:
        shown.append(f"{len(names) - _MOST_NAMES:,} more")
    count = "1 game" if len(games) == 1 else f"{len(games):,} games"
    reason = f"{count}, with the {kind} of {listed(shown or ['no one who is named'])}"
    return note_at(place, reason)
