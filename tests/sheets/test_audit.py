"""Findings, winners and writing."""

import csv
import io
from dataclasses import replace
from datetime import date

import pytest

from yahtzee_rules import Rules, Scorecard, sheets

from ..support.common import assert_is_a_value

UPPER = "1s: 3\n2s: 6\n3s: 9\n4s: 12\n5s: 15\n6s: 18\n"
HEADER = "Game,Player,1s,2s,3s,4s,5s,6s,3k,4k,fh,ss,ls,yahtzee,chance,yahtzee bonus,Total\n"


def findings(text, rules="hasbro-2016"):
    (card,) = sheets.audit(sheets.read_text(text, rules=Rules.named(rules))).cards
    return [(finding.code, finding.written, finding.right) for finding in card.findings]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3s: 10\nchance: 0", [("impossible_score", 10, (9, 12)), ("impossible_score", 0, (5,))]),
        ("yahtzee: 100", [("impossible_score", 100, (50,))]),
        ("yahtzee: 0\n4s: 20\nyahtzee bonus: 100", [("impossible_bonus", 1, (0,))]),
        ("yahtzee: 250\n4s: 20", [("impossible_bonus", 2, (1,))]),
        (UPPER + "total: 63\nbonus: 35\ntotal: 98\nchance: 9\ntotal: 9\ntotal: 107", []),
        (UPPER + "upper total: 98\nbonus: ✓", []),
        (UPPER + "total: 64\nchance: 9", [("wrong_total", 64, (63, 98))]),
        (UPPER + "bonus: X\nchance: 9", [("wrong_total", 0, (35,))]),
        (UPPER + "chance: 9\ntotal: 98", [("wrong_total", 98, (107,))]),
        ("1s: 3\nbonus: 35", [("wrong_total", 35, (0,))]),
        ("4s: 20\nyahtzee: 150\nlower total: 150", []),
        ("4s: 20\nyahtzee: 150\nlower total: 50", []),
        ("4s: 20\nyahtzee: 150\nlower total: 170", [("wrong_total", 170, (50, 150))]),
        ("4s: 20\nyahtzee: 150\nchance: 20 (23456)", []),
        ("4s: 12\nyahtzee: 150\n3k: 20 (44453)", [("impossible_bonus", 1, (0,))]),
        ("3k: 18 (66621)", [("wrong_score", 18, (21,))]),
        ("ls: 40 (44444)", [("wrong_score", 40, (0,))]),
        ("ls: 40 (44444)\nyahtzee: 0\n4s: 4", [("wrong_score", 40, (0,))]),
        ("ls: 40 (44444)\nyahtzee: 0\n4s: 4\n3k: 0\n4k: 0", []),
        ("ls: 40 (44444)\nyahtzee: 150\n4s: 4\n3k: 0\n4k: 0", []),
        ("ls: 40 (44444)\nyahtzee: 50\n4s: 4\n3k: 0\n4k: 0", [("impossible_bonus", 0, (1,))]),
    ],
)
def test_findings(text, expected):
    assert findings(text) == expected


def test_the_edition_matters():
    text = "ls: 40 (44444)\nyahtzee: 150\n4s: 4"
    assert findings(text, "forced-joker") == []
    assert findings(text, "no-joker") == [("impossible_bonus", 1, (0,)), ("wrong_score", 40, (0,))]


def test_a_finding_has_its_place_and_the_card_its_total_as_written():
    (card,) = sheets.audit(sheets.read_text(",Ann\nChance,20\nYahtzee,50\nYahtzee bonus,X")).cards
    assert str(card.findings[0]).startswith("the text, row 4, column B (Yahtzee bonus): 1 Yahtzee")
    assert str(card.findings[0]).endswith("no-joker); the house rules 'wild-joker' would allow it")
    assert (card.totals.grand_total, card.corrected_total) == (170, 70)


def row(game, player, chance, total="", bonus=0):
    return f"{game},{player},0,0,0,0,0,0,0,0,0,0,0,0,{chance},{bonus},{total}\n"


@pytest.mark.parametrize(
    ("rows", "results"),
    [
        ([row(1, "A", 9), row(2, "A", 7), row(1, "B", 8)], ["Game 1: A wins with 9."]),
        (
            [row(1, "A", 9), row(1, "B", 9), row(1, "C", 5)],
            ["Game 1: A and B share the win with 9."],
        ),
        ([row(1, "A", 9), row(1, "A", 8)], []),
        ([row(1, "A", 9), row(1, "B", "")], ["Game 1: No winner: some boxes are still open."]),
        (
            [row(1, "A", 9), row(1, "B", 8), row(1, "C", "?"), row(2, "A", 5), row(2, "B", 6)],
            ["Game 1: No winner: a card could not be read.", "Game 2: B wins with 6."],
        ),
        (
            [row(1, "A", 9), row(1, "B", 8, total=18)],
            ["Game 1: A wins with 9. The corrections change who won: as written, B."],
        ),
        (
            [row(1, "A", 9), row(1, "B", 8, bonus=100)],
            ["Game 1: A wins with 9. The corrections change who won: as written, B."],
        ),
        (
            [row(1, "A", 9), row(1, "B", 31)],
            ["Game 1: B wins with 31. This is not final: an impossible score still counts for B."],
        ),
    ],
)
def test_winners(rows, results):
    report = sheets.audit(sheets.read_text(HEADER + "".join(rows), on_error=[].append))
    assert list(map(str, report.games)) == results


def test_names_stay_text():
    names = ["=cmd()", "+1", "@x", "-2", "<script>", "\x1b[2J", "[a](b)"]
    report = sheets.tabulate(dict.fromkeys(names, Scorecard()))
    cells = [row[0] for row in csv.reader(io.StringIO(report.to_csv()))]
    assert cells[1:5] == ["'=cmd()", "'+1", "'@x", "'-2"]
    assert "<script>" not in report._repr_html_() + report.to_markdown()
    assert "[a](b)" not in report.to_markdown()
    assert "\x1b" not in str(report) + report.to_csv() + report.to_markdown() + report.to_json()


def test_games_and_dates_read_back_without_spreading():
    entries = [
        sheets.Entry(boxes={"aces": 7}, player="Ann", game="1", date="2025-03-01"),
        sheets.Entry(boxes={}, yahtzee_bonuses=3),
    ]
    report = sheets.audit(entries)
    for text in (report.to_csv(), report.to_markdown(), report.to_json()):
        assert sheets.read_text(text) == entries


def test_reports_are_values():
    assert_is_a_value(sheets.audit(sheets.read_text(",A,B\n1s,7 (11123),2\nTotal,1,2")), sheets)


TWO_GAMES = HEADER + row(1, "A", 9) + row(1, "B", 8) + row(2, "C", 7) + row(2, "D", 6)
UNNUMBERED = HEADER + row("", "A", 9) + row("", "B", 8) + row("", "A", 6) + row("", "B", 7)


def standings(entries):
    return [dict(game.standings) for game in sheets.audit(entries).games]


def test_an_entry_that_is_given_another_game_is_of_that_game():
    a, b, c, d = sheets.read_text(TWO_GAMES)
    assert standings([a, b, replace(c, game="1"), d]) == [{"A": 9, "B": 8, "C": 7}]
    made = sheets.Entry(boxes=d.boxes, player="E", game="2")
    assert standings([a, b, c, made]) == [{"A": 9, "B": 8}, {"C": 7, "E": 6}]


def test_cards_of_two_files_are_of_one_game_only_when_they_are_put_in_one():
    (a,), (b,) = (sheets.read_text(HEADER + row(1, name, 9)) for name in "AB")
    assert standings([a, b]) == []
    assert standings([replace(a, game="final"), replace(b, game="final")]) == [{"A": 9, "B": 9}]


@pytest.mark.parametrize("text", [TWO_GAMES, UNNUMBERED])
def test_equal_entries_are_of_the_same_games(text):
    entries = sheets.read_text(text)
    copies = [replace(entry, origin=None, source=None) for entry in entries]
    assert copies == entries
    assert standings(copies) == standings(entries)
    assert len(standings(copies)) == 2


@pytest.mark.parametrize("day", ["3 May 2024", date(2024, 5, 3)])
def test_an_entry_that_is_given_another_date_has_that_day(day):
    dated = [replace(entry, date=day) for entry in sheets.read_text(UNNUMBERED)]
    assert [game.played_on for game in sheets.audit(dated).games] == [date(2024, 5, 3)] * 2
