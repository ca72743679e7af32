"""Taking a file through the five stages: load, layout, extract, games and account."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .._support.grouping import grouped
from ..rules import Rules
from .account import weighed
from .account.leftovers import Account, account_of
from .decisions import Aside, Decision, Doubt, Guess
from .errors import SheetError
from .extract.cards import cards_of
from .extract.drafts import CardDraft, Concern, Draft, Extracted, TotalDraft
from .extract.totals import totals_of
from .games.card_checks import concerns_about_cards
from .games.log_checks import concerns_about_logs
from .games.names import with_final_names
from .games.pairing import Game, paired
from .games.repeats import without_repeats
from .layout import Layout, layout_of
from .load import Loaded
from .vocabulary import Vocabulary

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
    # The cards in the order of the file, and then the totals.
    drafts: Sequence[Draft]
    cards: Sequence[Game[CardDraft]]
    totals: Sequence[Game[TotalDraft]]
    # Every guess and doubt, with the drafts that it is about.
    concerns: Sequence[Concern]
    # Doubts about totals that are in no game.
    flags: Sequence[Doubt]
    # The guesses by which totals were left out of a log.
    left_out: Sequence[Guess[None]]
    asides: Sequence[Aside]
    refusals: Sequence[Refusal]


class Options(NamedTuple):
    rules: Rules | None
    vocabulary: Vocabulary
    progress: Callable[[float], object]


class _Games(NamedTuple):
    cards: list[Game[CardDraft]]
    totals: list[Game[TotalDraft]]
    # All drafts with their final names, and those among them that count.
    named: list[Draft]
    counted: list[Draft]
    concerns: list[Concern]
    # Totals that only repeat other games.
    asides: list[Aside]


def reading_of_grids(source: str, load: Callable[[], Loaded], options: Options) -> Reading:
    vocabulary = options.vocabulary
    layouts, refusals, file_guess = _layouts(load, options)
    extracted = _extracted(layouts, options, takes_spares=not refusals and _has_no_cards(layouts))
    games = _games([draft for part in extracted for draft in part.drafts], vocabulary)
    account = _account(layouts, extracted, games.named, vocabulary)
    rest = weighed(account.leftovers, games.cards, games.totals, vocabulary)

    refusals += [Refusal(error) for part in extracted for error in part.errors]
    refusals += [Refusal(error, loses_a_card=True, sheet=sheet) for error, sheet in rest.errors]
    concerns = [*_own_concerns(games.counted), *games.concerns, *account.concerns, *rest.concerns]
    if file_guess and games.counted:
        concerns.insert(0, Concern(file_guess, games.counted))
    of_logs = [*(aside for layout in layouts for aside in layout.asides), *games.asides]
    return Reading(
        source=source,
        layouts=layouts,
        drafts=games.counted,
        cards=games.cards,
        totals=games.totals,
        concerns=concerns,
        flags=[*(doubt for layout in layouts for doubt in layout.doubts), *rest.flags],
        left_out=[aside.as_guess() for aside in of_logs if aside.is_a_guess],
        asides=[*account.asides, *games.asides],
        refusals=refusals,
    )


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


def _has_no_cards(layouts: list[Layout]) -> bool:
    tables = (found for layout in layouts for found in layout.tables)
    return not any(x.logs for x in layouts) and not any(t.cards or t.unlikely for t in tables)


def _extracted(layouts: list[Layout], options: Options, takes_spares: bool) -> list[Extracted]:
    """What was read from each layout."""
    table_count, done = sum(len(layout.tables) for layout in layouts), 0
    extracted = []
    for layout in layouts:
        whole = Extracted([], [], [])
        for log in layout.logs:
            whole.add(totals_of(log, options.rules))
        for found in layout.tables:
            whole.add(cards_of(found, found.spares if takes_spares else found.cards, options.rules))
            done += 1
            options.progress(_SHARE_OF_LAYOUT + _SHARE_OF_EXTRACTION * done / table_count)
        extracted.append(whole)
    return extracted


def _games(drafts: list[Draft], vocabulary: Vocabulary) -> _Games:
    cards = with_final_names([d for d in drafts if isinstance(d, CardDraft)], vocabulary)
    totals = with_final_names([d for d in drafts if isinstance(d, TotalDraft)], vocabulary)
    of_cards, of_logs = paired(cards), paired(totals)
    logged, repeats = without_repeats(of_logs.games, of_cards.games)
    counted = dict.fromkeys(draft for game in logged for draft in game.drafts)
    concerns = [
        *of_cards.concerns,
        *concerns_about_cards(of_cards.games, vocabulary),
        *(concern for concern in of_logs.concerns if concern.drafts[0] in counted),
        *concerns_about_logs(logged, has_cards=bool(cards)),
    ]
    return _Games(of_cards.games, logged, [*cards, *totals], [*cards, *counted], concerns, repeats)


def _account(
    layouts: list[Layout], extracted: list[Extracted], drafts: list[Draft], vocabulary: Vocabulary
) -> Account:
    by_sheet = grouped(drafts, lambda draft: draft.line.sheet)
    whole = Account([], [], [])
    for layout, part in zip(layouts, extracted, strict=True):
        own = account_of(layout, by_sheet.get(layout.grid.sheet, []), part.asides, vocabulary)
        whole.asides.extend(own.asides)
        whole.leftovers.extend(own.leftovers)
        whole.concerns.extend(own.concerns)
    return whole


def _own_concerns(drafts: Iterable[Draft]) -> list[Concern]:
    """The guesses and doubts that the drafts carry. Those of a table are on all its drafts."""
    carriers: dict[Decision, list[Draft]] = {}
    for draft in drafts:
        for decision in draft.decisions:
            carriers.setdefault(decision, []).append(draft)
    return [Concern(decision, own) for decision, own in carriers.items()]
