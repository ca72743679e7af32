"""From a file, a text or mappings to entries."""

import datetime
import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import IO, Any, NamedTuple, TypeAlias

from .._support.arguments import check_callback
from .._support.text import quoted
from ..category import Category
from ..dice import Dice
from ..rules import Rules, as_rules
from ..values import FrozenDict
from .cells import is_dash
from .days import days_of, readings, why_undated
from .entry import Entry, Origin
from .errors import MOST_BYTES, SheetError, wrong_type
from .formats import grids
from .formats.json_values import mapping_grids
from .ledger import Ledger
from .names import unguarded
from .places import Grid, Line
from .recognise import Recogniser
from .recognise.table import Card, Game, is_export
from .vocabulary import Kind, Vocabulary, squeezed

Source: TypeAlias = (
    str | os.PathLike[str] | IO[bytes] | IO[str] | Mapping[str, Any] | Iterable[Mapping[str, Any]]
)
OnError: TypeAlias = Callable[[SheetError], object] | None
Labels: TypeAlias = Mapping[str, str | None] | None
Progress: TypeAlias = Callable[[int, int], object]
_PATIENCE = 0.5
_Grids: TypeAlias = Iterator[Grid | SheetError]
_squeezed = lru_cache(maxsize=256)(squeezed)
_NO_DICE: FrozenDict[Category, Dice] = FrozenDict()


class Reading(NamedTuple):
    """All that the reader made of one file."""

    source: str
    cards: list[Card]
    ledger: Ledger
    # The lines of a file that has no cards.
    unlabelled: list[Line]

    def entries(self, on_error: OnError) -> list[Entry]:
        for error in self.ledger.errors.values():
            if on_error is None:
                raise error
            on_error(error)
        matches: dict[Game, int] = {}
        dated = {
            card.details[Kind.DATE]: card
            for card in reversed(self.cards)
            if Kind.DATE in card.details
        }
        days = days_of(dated)
        for text, card in reversed(dated.items()):
            if not days[text] and not is_dash(text) and not is_export(card.header):
                self.ledger.assume(card.place(), why_undated(text))
        return [
            _entry(card, self.ledger, matches.setdefault(card.game, len(matches)), days)
            for card in self.cards
            if card.boxes is not None
        ]


def read(
    source: Source,
    *,
    rules: Rules | str | None = None,
    on_error: OnError = None,
    labels: Labels = None,
) -> list[Entry]:
    """The cards of a path, an open file, a DataFrame, or mappings such as `csv.DictReader` rows.

    `rules` overrides any that the file names. `labels` says what a label means, or with None that
    it is to be passed over. What cannot be read raises `SheetError`, unless `on_error` is given:
    then it receives each error, and the other cards are still returned.

    >>> read([{"name": "Ann", "full house": 25}])[0].boxes
    {Category.FULL_HOUSE: 25}
    """
    check_on_error(on_error)
    return reading_of(source, rules, labels).entries(on_error)


def read_text(
    text: str | bytes,
    *,
    rules: Rules | str | None = None,
    on_error: OnError = None,
    labels: Labels = None,
) -> list[Entry]:
    """Like `read`, for a file's contents.

    >>> read_text("Ann: ones 3, twos 6")[0].player
    'Ann'
    """
    if not isinstance(text, str | bytes):
        raise wrong_type("text", text, "a file's contents; read takes a path, a file or mappings")
    check_on_error(on_error)
    vocabulary = Vocabulary(labels)
    found = _reading("the text", lambda: grids("the text", text, vocabulary), rules, vocabulary)
    return found.entries(on_error)


def check_on_error(on_error: object) -> None:
    check_callback("on_error", on_error, "a SheetError")


def reading_of(
    source: Source, rules: Rules | str | None, labels: Labels, progress: Progress | None = None
) -> Reading:
    vocabulary = Vocabulary(labels)
    if isinstance(source, str | os.PathLike):
        name = os.fspath(source)
        return _reading(name, lambda: _path_grids(name, vocabulary), rules, vocabulary, progress)
    if hasattr(source, "read"):
        name = str(getattr(source, "name", "the file"))
        return _reading(
            name, lambda: _file_grids(name, source, vocabulary), rules, vocabulary, progress
        )
    if isinstance(source, bytes) or not isinstance(source, Iterable):
        wanted = "a path, an open file or mappings; read_text takes a file's contents"
        raise wrong_type("source", source, wanted)
    name = "the data"
    return _reading(
        name, lambda: mapping_grids(name, source, vocabulary), rules, vocabulary, progress
    )


def _path_grids(path: str, vocabulary: Vocabulary) -> _Grids:
    if "\n" in path or "\0" in path:
        raise SheetError(quoted(path), "not a path; read_text takes a file's contents")
    try:
        with open(path, "rb") as file:
            return _file_grids(path, file, vocabulary)
    except OSError as error:
        raise SheetError(path, f"cannot be opened: {error.strerror}") from None


def _file_grids(source: str, file: Any, vocabulary: Vocabulary) -> _Grids:
    try:
        data = file.read(MOST_BYTES + 1)
    except (OSError, UnicodeError) as error:
        raise SheetError(source, f"cannot be read: {error}") from None
    return grids(source, data, vocabulary)


def _reading(
    source: str,
    find: Callable[[], _Grids],
    rules: Rules | str | None,
    vocabulary: Vocabulary,
    progress: Progress | None = None,
) -> Reading:
    ledger, patient_until, shown = Ledger(), time.monotonic() + _PATIENCE, 0

    def tell(share: float) -> None:
        nonlocal shown
        percent = min(int(share * 100), 99)
        if progress and percent > shown and time.monotonic() > patient_until:
            progress(shown := percent, 100)

    recogniser = Recogniser(None if rules is None else as_rules(rules), vocabulary, ledger, tell)
    try:
        for grid in find():
            if isinstance(grid, SheetError):
                recogniser.refuse(grid)
            else:
                tell((grid.part[0] + 0.25) / grid.part[1])
                recogniser.take(grid)
    except SheetError as error:
        recogniser.refuse(error)
    cards = recogniser.cards()
    if progress and shown:
        progress(100, 100)
    is_bare = not cards and not ledger.errors
    if is_bare:
        cause = (
            "no cards found; expected scores labelled with boxes such as Aces and Full House, "
            "or with labels that --label explains"
        )
        for note in ledger.passed_over[:1]:
            cause += (
                f" ({note.place.removeprefix(source).lstrip(', ') or 'the file'}: {note.reason})"
            )
        ledger.refuse(SheetError(source, cause))
    return Reading(source, cards, ledger, recogniser.unlabelled * is_bare)


def _entry(
    card: Card, ledger: Ledger, match: int, days: Mapping[str, datetime.date | None]
) -> Entry:
    sheet = card.line.sheet
    names = (card.player, card.game.name, card.details.get(Kind.DATE, ""))
    # JSON has no need to guard a name.
    player, game, date = (name or None if sheet.paths else unguarded(name) for name in names)
    cells, labels = card.plan.cells, card.header.cells
    source, tab, day = sheet.source, sheet.name, days.get(names[2])
    if is_export(card.header):
        # It says where each card first came from, and which day a date was found to be.
        own = dict(zip(map(_squeezed, labels), card.line.cells, strict=True))
        source = own.get("source") or source
        tab = (own.get("sheet") or None) if sheet.paths else unguarded(own.get("sheet", ""))
        day = readings(own["playedon"])[0] if "playedon" in own else day
    return Entry(
        boxes=FrozenDict(card.boxes or {}),
        yahtzee_bonuses=card.bonuses,
        rules=card.rules,
        player=player,
        game=game,
        date=date,
        dice=FrozenDict(card.dice) if card.dice else _NO_DICE,
        played_on=day,
        source=source,
        sheet=tab,
        origin=Origin(
            ledger,
            card.line,
            labels,
            cells,
            card.sums,
            card.doubts,
            match,
            card.game.is_short,
            card.may_be_no_player,
        ),
    )
