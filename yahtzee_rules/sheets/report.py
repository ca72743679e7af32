"""Audited cards, and the forms in which they are written."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from .._paper import PaperColumn, paper_table
from .._support.tables import Table, as_html, as_text
from .._support.text import listed, printable, shortened
from ..category import BOXES
from ..rules import HASBRO_2016
from ..scorecard import Scorecard
from .entry import Entry
from .errors import wrong_type
from .findings import AuditedCard, Finding, audit_entry, written_total
from .headings import headings_of
from .ledger import MOST_NOTES, Note, summary
from .names import guarded
from .table_text import as_csv, as_markdown
from .vocabulary.captions import day_of
from .winners import GameResult, Match, beside_the_boxes, matches_of

_MOST_PAPER_COLUMNS = 6
_SUMS = {
    "Upper total": "upper",
    "Upper bonus": "upper_bonus",
    "Lower total": "lower",
    "Yahtzee bonus": "yahtzee_bonus",
    "Grand total": "grand_total",
}
_SHORT_SUMS = ("Upper", "Bonus", "Lower", "Yahtzee bonus", "Total")
_LABELS_OF_NUMBERS = (*(box.label for box in BOXES), "Yahtzee bonus count", *_SUMS)
_ABOUT_A_CARD = ("player", "game", "date", "played_on", "source", "sheet")
_ABOUT_A_GAME = (*_ABOUT_A_CARD[1:], "standings", "winners", "written_winners", "doubt")
_OTHER_TOTALS: dict[str, Callable[[AuditedCard], int | None]] = {
    "Written total": written_total,
    "Corrected total": lambda card: card.corrected_total,
}
_BOX_KEYS = {box: box.value for box in BOXES}


@dataclass(frozen=True)
class Report:
    """Cards with their totals and findings, and the winners of the games that they share."""

    cards: tuple[AuditedCard, ...]
    games: tuple[GameResult, ...]
    passed_over: tuple[Note, ...] = ()
    assumed: tuple[Note, ...] = ()

    def __str__(self) -> str:
        findings = [
            printable(f"- {heading}: {finding.message}.")
            + (f"\n  {finding.place}" if finding.place else "")
            for heading, finding in self._findings()
        ]
        table, names = self._table()
        paragraphs = [as_text(table, names), "\n".join(self._results()), "\n".join(findings)]
        paragraphs.append(summary("Assumed", self.assumed))
        count = f"{_counted(len(self.cards), 'card')}, {_counted(len(findings), 'finding')}"
        return "\n\n".join(filter(None, [*paragraphs, f"{count}, under {self._rules()}."]))

    def _repr_html_(self) -> str:
        notes = [[line] for line in self._results()]
        notes += [[f"{heading}: {finding}"] for heading, finding in self._findings()]
        notes += [[f"Assumed: {note}"] for note in self.assumed[:MOST_NOTES]]
        return as_html(self._table()[0]) + (as_html([["Results"], *notes]) if notes else "")

    def to_json(self) -> str:
        """Everything in the report, with one card or game on each line."""
        groups = _groups(self.cards, matches_of(self.cards))
        parts = {
            "cards": map(_card_data, self.cards, groups, _keyed_extras(self.cards)),
            "games": map(_game_data, self.games),
            "passed_over": map(asdict, self.passed_over),
            "assumed": map(asdict, self.assumed),
        }
        lists = (
            f' "{key}": ['
            + ",".join(f"\n  {json.dumps(item, default=str)}" for item in items)
            + "]"
            for key, items in parts.items()
        )
        return f'{{"rules": {json.dumps(self._rules())},\n' + ",\n".join(lists) + "}\n"

    def to_csv(self) -> str:
        """A card on each row, which `read` takes back."""
        return as_csv(self._rows())

    def to_markdown(self) -> str:
        """The table of `to_csv`, in Markdown."""
        return as_markdown(self._rows())

    def to_rows(self) -> list[dict[str, Any]]:
        """A flat dict for each card, for pandas or `csv.DictWriter`. `read` takes them back.

        >>> row = tabulate({"Ann": Scorecard({"chance": 22})}).to_rows()[0]
        >>> row["player"], row["chance"], row["grand_total"], row["won"]
        ('Ann', 22, 22, False)
        """
        matches = matches_of(self.cards)
        groups, extras = _groups(self.cards, matches), _keyed_extras(self.cards)
        return [
            {
                **_about(card.entry, group),
                **{key: card.entry.boxes.get(box) for box, key in _BOX_KEYS.items()},
                "yahtzee_bonuses": card.entry.yahtzee_bonuses,
                **card.totals.to_dict(),
                "corrected_total": card.corrected_total,
                "won": matches[group - 1].has_won(card),
                "findings": " ".join(finding.code for finding in card.findings),
                **own,
            }
            for card, group, own in zip(self.cards, groups, extras, strict=True)
        ]

    def _findings(self) -> Iterator[tuple[str, Finding]]:
        """Each finding, with the heading of its card."""
        if not any(card.findings for card in self.cards):
            return
        for heading, card in zip(headings_of(self.cards), self.cards, strict=True):
            for finding in card.findings:
                yield heading, finding

    def _results(self) -> list[str]:
        if len({game.source for game in self.games}) > 1:
            return [printable(f"{game.source}: {game}") for game in self.games]
        return list(map(str, self.games))

    def _other_totals(self) -> dict[str, list[str]]:
        """The totals as written and as corrected, if some card's differs from its sum."""
        columns = {}
        for label, total_of in _OTHER_TOTALS.items():
            totals = list(map(total_of, self.cards))
            if any(total_of(card) not in (None, card.totals.grand_total) for card in self.cards):
                columns[label] = ["?" if total is None else str(total) for total in totals]
        return columns

    def _rules(self) -> str:
        editions = dict.fromkeys(card.entry.rules for card in self.cards)
        return listed(editions or [HASBRO_2016])

    def _details(self) -> dict[str, list[str]]:
        """The player, game and date columns that have anything in them."""
        names = ("player", "game", "date")
        columns = {name: [getattr(card.entry, name) or "" for card in self.cards] for name in names}
        return {name.title(): cells for name, cells in columns.items() if any(cells)}

    def _table(self) -> tuple[Table, int]:
        """The paper card, or a line each for more cards than fit; and its columns of text."""
        others = self._other_totals()
        if len(self.cards) <= _MOST_PAPER_COLUMNS:
            headed = zip(headings_of(self.cards), self.cards, strict=True)
            columns = [PaperColumn(name, card.entry.boxes, card.totals) for name, card in headed]
            table = paper_table(columns)
            return table + [[label, *cells] for label, cells in others.items()], 1
        details = {name: list(map(shortened, cells)) for name, cells in self._details().items()}
        header = [*details, *_SHORT_SUMS, *(label.split()[0] for label in others)]
        sums = [[str(getattr(card.totals, name)) for card in self.cards] for name in _SUMS.values()]
        rows = zip(*details.values(), *sums, *others.values(), strict=True)
        return [header, [], *map(list, rows)], len(details)

    def _exported_details(self) -> dict[str, list[str]]:
        """The columns before the boxes. Each is there only if reading the export back needs it."""
        entries = [card.entry for card in self.cards]
        details = {"Player": [""] * len(entries)} | self._details()
        matches = matches_of(self.cards)
        if len(matches) > len({(entry.game, day_of(entry.date or "")) for entry in entries}):
            details["Group"] = list(map(str, _groups(self.cards, matches)))
        if any(entry.rules != HASBRO_2016 for entry in entries):
            details["Rules"] = [entry.rules.name for entry in entries]
        days = [str(entry.played_on or "") for entry in entries]
        if days != details.get("Date", days):
            details["Played on"] = days
        tabs = [entry.sheet or "" for entry in entries]
        if len(set(tabs)) > 1:
            details["Sheet"] = tabs
        return details

    def _rows(self) -> Iterable[list[str]]:
        details, others = self._exported_details(), self._other_totals()
        extras = _extra_columns(self.cards)
        yield [*details, *_LABELS_OF_NUMBERS, *others, "Findings", *extras]
        for number, card in enumerate(self.cards):
            yield [
                *(guarded(cells[number]) or "-" for cells in details.values()),
                *_numbers_of(card),
                *(cells[number] for cells in others.values()),
                guarded("; ".join(finding.message for finding in card.findings)),
                *(guarded(cells[number]) for cells in extras.values()),
            ]


def _extra_columns(cards: Sequence[AuditedCard]) -> dict[str, list[str]]:
    """The doubts, the resignations and the dice. A column is there only if some card needs it."""
    columns: dict[str, list[str]] = {}
    for number, card in enumerate(cards):
        shown = [box for box in card.entry.dice if box in card.entry.boxes]
        dice = {f"{box.label} dice": str(card.entry.dice[box]) for box in shown}
        for label, text in (beside_the_boxes(card) | dice).items():
            if text:
                if label not in columns:
                    columns[label] = [""] * len(cards)
                columns[label][number] = text
    return columns


def _keyed_extras(cards: Sequence[AuditedCard]) -> Iterator[dict[str, str]]:
    """The same for each card, under keys. A program can count on `doubt` being there."""
    columns = {"Doubt": [""] * len(cards)} | _extra_columns(cards)
    keys = [label.lower().replace(" ", "_") for label in columns]
    return (dict(zip(keys, row, strict=True)) for row in zip(*columns.values(), strict=True))


def _numbers_of(card: AuditedCard) -> list[str]:
    # A card with no score at all says "open", so that its row is not taken for an empty one.
    blank = "" if card.entry.boxes else "open"
    boxes = [card.entry.boxes.get(box, blank) for box in BOXES]
    sums = [getattr(card.totals, name) for name in _SUMS.values()]
    return list(map(str, [*boxes, card.entry.yahtzee_bonuses, *sums]))


def audit(entries: Iterable[Entry]) -> Report:
    """Total and check every entry under its own rules, and name the winners.

    >>> audit([Entry(boxes={"threes": 10})]).cards[0].findings[0].right
    (9, 12)
    """
    checked = list(entries) if isinstance(entries, Iterable) else [entries]
    if isinstance(entries, str) or not all(isinstance(entry, Entry) for entry in checked):
        wanted = "a list of Entry, as read(path) gives; tabulate takes Scorecards"
        raise wrong_type("entries", entries, wanted)
    cards = tuple(map(audit_entry, checked))
    ledgers = dict.fromkeys(card.entry.origin.ledger for card in cards if card.entry.origin)
    passed_over = tuple(note for ledger in ledgers for note in ledger.passed_over)
    assumed = tuple(note for ledger in ledgers for note in ledger.assumed)
    results = tuple(match.result for match in matches_of(cards) if match.result)
    return Report(cards, results, passed_over, assumed)


def tabulate(cards: Mapping[str, Scorecard]) -> Report:
    """A report of one game's cards, by player, to print or to write.

    >>> tabulate({"Ann": Scorecard({"chance": 22})}).to_csv()[:16]
    'Player,Aces,Twos'
    """
    if not hasattr(cards, "items") or not all(isinstance(c, Scorecard) for _, c in cards.items()):
        raise wrong_type("cards", cards, "a Scorecard for each name, as game.cards has")
    return audit(
        Entry(player=name, boxes=card.boxes, yahtzee_bonuses=card.yahtzee_bonuses, rules=card.rules)
        for name, card in cards.items()
    )


def sources_of(report: Report) -> list[str]:
    """The files that were read, and those that any copies among them came from."""
    entries = [card.entry for card in report.cards]
    read = {entry.origin.book.source for entry in entries if entry.origin}
    return list(read | {entry.source for entry in entries if entry.source})


def _groups(cards: Iterable[AuditedCard], matches: list[Match]) -> list[int]:
    """For each card, the number of its game, from 1."""
    numbers = {id(card): number for number, match in enumerate(matches, 1) for card in match.cards}
    return [numbers[id(card)] for card in cards]


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count or 'no'} {noun}s"


def _about(entry: Entry, group: int) -> dict[str, Any]:
    about = {key: getattr(entry, key) for key in _ABOUT_A_CARD}
    return about | {"group": group, "rules": entry.rules.name}


def _card_data(card: AuditedCard, group: int, extras: dict[str, str]) -> dict[str, Any]:
    findings = [asdict(finding) for finding in card.findings]
    return {
        **_about(card.entry, group),
        "boxes": {key: card.entry.boxes.get(box) for box, key in _BOX_KEYS.items()},
        "yahtzee_bonuses": card.entry.yahtzee_bonuses,
        "totals": card.totals.to_dict(),
        "corrected_total": card.corrected_total,
        "findings": [{key: x for key, x in own.items() if key != "field"} for own in findings],
        **extras,
    }


def _game_data(game: GameResult) -> dict[str, Any]:
    standings = [{"player": name, "total": total} for name, total in game.standings]
    return {key: getattr(game, key) for key in _ABOUT_A_GAME} | {"standings": standings}
