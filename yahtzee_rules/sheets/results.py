"""A reading as the user is given it: entries, notes and errors."""

import datetime
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from .._support.grouping import grouped
from ..category import Category
from ..dice import Dice
from ..values import FrozenDict
from .cells import is_dash
from .days import days_of, readings, why_undated
from .decisions import Aside, Decision, Doubt, Guess, rule
from .entry import Entry, Origin
from .errors import SheetError
from .exports import PLAYED_ON, SHEET, SOURCE, are_standings
from .extract.drafts import CardDraft, Concern, Draft, Scores, TotalDraft
from .failures import has_failed, why_it_failed
from .games.card_checks import MayBeNoPlayer
from .games.pairing import Game
from .layout.logs.seats import SHAPES
from .ledger import Ledger, note_of
from .names import unguarded
from .places import Remark
from .stages import Reading, Refusal
from .vocabulary import squeezed
from .vocabulary.captions import day_of

OnError: TypeAlias = Callable[[SheetError], object] | None
_NO_DICE: FrozenDict[Category, Dice] = FrozenDict()
_IS_A_LOG = "this is a log of totals, which has no boxes to check; stats counts it"
_CARD_SHAPES = (
    "lines such as 'Full House: 25', or a table such as Box,Ann,Ben with a row for each box"
)


class Results(NamedTuple):
    entries: list[Entry]
    # Each game of a log, with its day.
    logged: list[tuple[Game[TotalDraft], datetime.date | None]]
    guesses: Sequence[Decision]
    asides: Sequence[Aside]
    # The doubts about logs.
    flags: list[Decision]
    errors: list[SheetError]


def results_of(reading: Reading, *, strict: bool, with_logs: bool) -> Results:
    """With `strict`, each guess is a doubt too. Without `with_logs`, logs are passed over."""
    if not with_logs:
        reading = _without_logs(reading)
    dated = grouped(reading.drafts, Draft.date)
    days = days_of(dated)
    concerns = [*reading.concerns, *_concerns_about_dates(dated, days)]
    guesses = _guesses([*(concern.decision for concern in concerns), *reading.left_out])
    doubts = _doubts(concerns, strict)
    ledger = Ledger(tuple(map(note_of, reading.asides)), tuple(map(note_of, guesses)))
    flags = [doubt for doubt, drafts in doubts if isinstance(drafts[-1], TotalDraft)]
    if strict:
        flags += map(_as_a_doubt, reading.left_out)
    return Results(
        entries=_entries(reading, ledger, concerns, doubts, days),
        logged=[(game, days[game.drafts[0].date()]) for game in reading.totals],
        guesses=guesses,
        asides=reading.asides,
        flags=[*flags, *reading.flags],
        errors=_errors(reading, with_logs),
    )


def _without_logs(reading: Reading) -> Reading:
    if not reading.totals:
        return replace(reading, flags=(), left_out=())
    cards = [draft for draft in reading.drafts if isinstance(draft, CardDraft)]
    logs = grouped(reading.totals, Game.table).values()
    asides = [Aside(games[0].drafts[0].line.place(), _IS_A_LOG) for games in logs]
    refusals = list(reading.refusals)
    if not cards and not refusals and reading.totals[0].drafts[0].player:
        refusals.append(Refusal(SheetError(reading.source, f"no cards found: {_IS_A_LOG}")))
    return replace(
        reading,
        drafts=cards,
        totals=(),
        concerns=[c for c in reading.concerns if isinstance(c.drafts[0], CardDraft)],
        flags=(),
        left_out=(),
        asides=[*reading.asides, *asides],
        refusals=refusals,
    )


def _concerns_about_dates(
    dated: Mapping[str, list[Draft]], days: Mapping[str, datetime.date | None]
) -> Iterator[Concern]:
    for text, drafts in dated.items():
        if not days[text] and (guess := date_stays_text(text, drafts)):
            yield Concern(guess, drafts)


def _guesses(decisions: list[Decision]) -> list[Decision]:
    """One label is guessed for every card under it, so each reason is given just once."""
    guesses = (decision for decision in decisions if isinstance(decision, Guess))
    return [same[0] for same in grouped(guesses, lambda guess: guess.reason).values()]


def report_errors(errors: Sequence[SheetError], on_error: OnError) -> None:
    for error in errors:
        if on_error is None:
            raise error
        on_error(error)


@rule
def date_stays_text(text: str, drafts: list[Draft]) -> Guess[None] | None:
    if not text or is_dash(text) or drafts[0].is_export:
        return None
    return Guess(drafts[0].line.place(), why_undated(text), None)


def _doubts(concerns: list[Concern], strict: bool) -> list[Concern]:
    doubts = []
    for decision, drafts in concerns:
        if isinstance(decision, Doubt):
            doubts.append(Concern(decision, drafts))
        elif strict:
            doubts.append(Concern(_as_a_doubt(decision), drafts))
    return doubts


def _as_a_doubt(guess: Decision) -> Doubt:
    reason = f"This is a guess, which strict reading does not allow: {guess.reason}"
    return Doubt(guess.place, reason, rule=guess.rule)


def _errors(reading: Reading, with_logs: bool) -> list[SheetError]:
    errors = {str(r.error): r.error.with_traceback(None) for r in reading.refusals}
    if reading.drafts or errors:
        return list(errors.values())
    if with_logs and any(are_standings(layout.grid.rows) for layout in reading.layouts):
        return []
    if failure := _first_failure(reading):
        return [failure]
    if reading.flags:
        return [SheetError(reading.flags[0].place.text, reading.flags[0].reason)]
    cause = f"no cards found; expected {_CARD_SHAPES}"
    if with_logs:
        cause = f"no cards found, and no log; a log has {SHAPES}, and cards are {_CARD_SHAPES}"
    if reading.asides:
        first = reading.asides[0]
        place = first.place.text.removeprefix(reading.source).lstrip(", ") or "the file"
        cause += f" ({place}: {first.reason})"
    return [SheetError(reading.source, cause)]


def _first_failure(reading: Reading) -> SheetError | None:
    """Formulas without results are the likeliest reason why a file seems to have no scores."""
    for layout in reading.layouts:
        sheet = layout.grid.sheet
        for number, row in enumerate(layout.grid.rows):
            for at, text in enumerate(row):
                if has_failed(text, sheet):
                    cause = f"no cards or games were found, and {why_it_failed(text)}"
                    return SheetError(sheet.place(number, at).text, cause)
    return None


def _entries(
    reading: Reading,
    ledger: Ledger,
    concerns: list[Concern],
    doubts: list[Concern],
    days: Mapping[str, datetime.date | None],
) -> list[Entry]:
    unread: dict[Draft, list[Remark]] = {}
    for doubt, drafts in doubts:
        for draft in drafts:
            unread.setdefault(draft, []).append(Remark(doubt.place, doubt.reason))
    no_players = {
        draft for c in concerns if isinstance(c.decision, MayBeNoPlayer) for draft in c.drafts
    }
    short_sheets = {refusal.sheet for refusal in reading.refusals if refusal.loses_a_card}
    entries: dict[Draft, Entry] = {}
    groups: Counter[tuple[str | None, str]] = Counter()
    for game in reading.cards:
        name = _text(game.drafts[0], game.name)
        dates = [_text(card, card.date()) for card in game.drafts]
        title = (name, day_of(dates[0] or ""))
        is_short = _may_lack_a_card(game, short_sheets)
        for card, date in zip(game.drafts, dates, strict=True):
            if card.scores:
                origin = Origin(
                    ledger=ledger,
                    line=card.line,
                    labels=card.header.cells,
                    fields=card.plan.places,
                    sums=card.scores.sums,
                    unread=tuple(unread.get(card, ())),
                    game=name,
                    date=date,
                    played_on=_day_of(card, days),
                    group=groups[title],
                    has_unreadable_rival=is_short,
                    may_be_no_player=card in no_players,
                )
                entries[card] = _entry(card, card.scores, origin)
        groups[title] += 1
    return [entries[draft] for draft in reading.drafts if draft in entries]


def _may_lack_a_card(game: Game[CardDraft], short_sheets: set[str | None]) -> bool:
    if any(card.scores is None for card in game.drafts):
        return True
    if not short_sheets:
        return False
    sheets = {card.line.sheet.name for card in game.drafts}
    return None in short_sheets or len(sheets) > 1 or not sheets.isdisjoint(short_sheets)


def _text(draft: Draft, text: str) -> str | None:
    """A detail as the user is given it, without the apostrophe that a CSV export may have added."""
    if draft.line.sheet.is_json:
        return text or None
    return unguarded(text)


def name_of(draft: Draft) -> str | None:
    return _text(draft, draft.player)


def _exported_cells(card: CardDraft) -> dict[str, str]:
    return dict(zip(map(squeezed, card.header.cells), card.line.cells, strict=True))


def _day_of(card: CardDraft, days: Mapping[str, datetime.date | None]) -> datetime.date | None:
    """An export says which day each date was found to be."""
    if card.is_export and (found := _exported_cells(card).get(PLAYED_ON)) is not None:
        return readings(found).day_first
    return days[card.date()]


def _entry(card: CardDraft, scores: Scores, origin: Origin) -> Entry:
    source, tab = card.line.sheet.source, card.line.sheet.name
    if card.is_export:
        # It says where each card first came from.
        own = _exported_cells(card)
        source, tab = own.get(SOURCE) or source, _text(card, own.get(SHEET, ""))
    return Entry(
        boxes=FrozenDict(scores.boxes),
        yahtzee_bonuses=scores.bonuses,
        rules=scores.rules,
        player=name_of(card),
        game=origin.game,
        date=origin.date,
        group=origin.group,
        dice=FrozenDict(scores.dice) if scores.dice else _NO_DICE,
        played_on=origin.played_on,
        source=source,
        sheet=tab,
        origin=origin,
    )
