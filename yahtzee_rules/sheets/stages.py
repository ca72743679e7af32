"""A loaded file, taken through the other four stages: layout, extract, games and account."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .._support.grouping import grouped
from ..rules import Rules
from .account import weighed
from .account.doubts import concerns_about_halves, heading_may_be_no_name, name_tells_of_a_bonus
from .account.leftovers import account_of
from .decisions import Aside, Decision, Doubt, Guess
from .errors import SheetError
from .extract.cards import cards_of
from .extract.drafts import CardDraft, Concern, Draft, Extracted, TotalDraft
from .extract.totals import totals_of
from .games.checks import concerns_about, repeats_among
from .games.names import with_final_names
from .games.pairing import Game, paired
from .layout import Layout, layout_of
from .load import Loaded
from .places import Sheet
from .vocabulary import Kind, Vocabulary

# The share of the work that is done when a grid has been loaded and laid out.
_SHARE_OF_LAYOUT = 0.5
_SHARE_OF_EXTRACTION = 0.3


class Refusal(NamedTuple):
    error: SheetError
    # Its card has no draft, so the games of this worksheet may lack one. None is the whole file.
    loses_a_card: bool = False
    sheet: str | None = None


@dataclass(frozen=True)
class Reading:
    """All that the reader made of one file."""

    source: str
    layouts: Sequence[Layout]
    # Each list is in the order of the file.
    drafts: Sequence[Draft]
    cards: Sequence[Game[CardDraft]]
    totals: Sequence[Game[TotalDraft]]
    # Every guess and doubt, with the drafts that it is about.
    concerns: Sequence[Concern]
    # Doubts about totals that are in no game.
    flags: Sequence[Doubt]
    asides: Sequence[Aside]
    refusals: Sequence[Refusal]


class Options(NamedTuple):
    rules: Rules | None
    vocabulary: Vocabulary
    progress: Callable[[float], object]


def reading_of_grids(source: str, load: Callable[[], Loaded], options: Options) -> Reading:
    vocabulary = options.vocabulary
    layouts, refusals, file_guess = _layouts(load, options)
    extracted = _extracted(layouts, refusals, options)
    refusals += [Refusal(error) for part in extracted.values() for error in part.errors]
    drafts = [draft for part in extracted.values() for draft in part.drafts]

    named_cards = with_final_names([d for d in drafts if isinstance(d, CardDraft)], vocabulary)
    named_totals = with_final_names([d for d in drafts if isinstance(d, TotalDraft)], vocabulary)
    cards, logged = paired(named_cards), paired(named_totals)
    repeats = repeats_among(logged.games, cards.games)
    totals = [game for number, game in enumerate(logged.games) if number not in repeats]
    counted = {draft for game in totals for draft in game.drafts}
    drafts = [*named_cards, *(draft for draft in named_totals if draft in counted)]

    by_sheet = grouped([*named_cards, *named_totals], lambda draft: draft.line.sheet)
    accounts = [
        account_of(x, by_sheet.get(x.grid.sheet, []), extracted[x.grid.sheet].asides, vocabulary)
        for x in layouts
    ]
    leftovers = (leftover for account in accounts for leftover in account.leftovers)
    rest = weighed(leftovers, cards.games, totals, vocabulary)
    refusals += [Refusal(error, loses_a_card=True, sheet=sheet) for error, sheet in rest.errors]

    concerns = [
        *([Concern(file_guess, drafts)] if file_guess else []),
        *_own_concerns(drafts),
        *cards.concerns,
        *(concern for concern in logged.concerns if not counted.isdisjoint(concern.drafts)),
        *concerns_about(totals, has_cards=bool(named_cards)),
        *(concern for account in accounts for concern in account.concerns),
        *_concerns_about_names(named_cards, vocabulary),
        *concerns_about_halves(cards.games),
        *rest.concerns,
    ]
    flags = [*(doubt for layout in layouts for doubt in layout.doubts), *rest.flags]
    asides = [
        *(a for account in accounts for a in account.asides),
        *dict.fromkeys(repeats.values()),
    ]
    return Reading(source, layouts, drafts, cards.games, totals, concerns, flags, asides, refusals)


def _layouts(
    load: Callable[[], Loaded], options: Options
) -> tuple[list[Layout], list[Refusal], Guess[str] | None]:
    layouts, refusals, guess = [], [], None
    try:
        grids, guess = load()
        for grid in grids:
            if isinstance(grid, SheetError):
                refusals.append(Refusal(grid, loses_a_card=True))
                continue
            layouts.append(layout_of(grid, options.vocabulary))
            refusals += [Refusal(error, True, grid.sheet.name) for error in layouts[-1].errors]
            options.progress(grid.progress * _SHARE_OF_LAYOUT)
    except SheetError as error:
        refusals.append(Refusal(error, loses_a_card=True))
    return layouts, refusals, guess


def _extracted(
    layouts: list[Layout], refusals: list[Refusal], options: Options
) -> dict[Sheet, Extracted]:
    tables = [found for layout in layouts for found in layout.tables]
    has_others = any(x.logs for x in layouts) or any(t.cards or t.unlikely for t in tables)
    takes_spares = not has_others and not refusals
    extracted, done = {}, 0
    for layout in layouts:
        parts = [totals_of(log, options.rules) for log in layout.logs]
        for found in layout.tables:
            spares = [line for line in found.spares if line.role is not Kind.SUMMARY]
            parts.append(cards_of(found, spares if takes_spares else found.cards, options.rules))
            done += 1
            options.progress(_SHARE_OF_LAYOUT + _SHARE_OF_EXTRACTION * done / len(tables))
        extracted[layout.grid.sheet] = Extracted(
            [draft for part in parts for draft in part.drafts],
            [aside for part in parts for aside in part.asides],
            [error for part in parts for error in part.errors],
        )
    return extracted


def _own_concerns(drafts: Iterable[Draft]) -> list[Concern]:
    """The guesses and doubts that the drafts carry. Those of a table are on all its drafts."""
    carriers: dict[Decision, list[Draft]] = {}
    for draft in drafts:
        for decision in draft.decisions:
            carriers.setdefault(decision, []).append(draft)
    return [Concern(decision, own) for decision, own in carriers.items()]


def _concerns_about_names(cards: list[CardDraft], vocabulary: Vocabulary) -> list[Concern]:
    concerns = []
    for card in cards:
        if card.role or " " in card.player:
            found = (
                heading_may_be_no_name(card, vocabulary),
                name_tells_of_a_bonus(card, vocabulary),
            )
            concerns += [Concern(decision, [card]) for decision in found if decision]
    return concerns
