"""Kinds of file and cell: what is read, and what is refused."""

import csv
import datetime
import io
import itertools
import json
import pickle
import zipfile
from pathlib import Path

import pytest

from yahtzee_rules import FREE_JOKER, Dice, sheets

from ..support import oracle
from .layouts import FORMATS, column_per_card, xlsx
from .samples import audited, codes

SAMPLES = Path(__file__).parents[3] / "shared/sheets"
HEADER = "1s,2s,3s,4s,5s,6s,3k,4k,fh,ss,ls,yahtzee,chance"
ROW = "3,6,9,12,15,18,21,22,25,30,40,50,19"


def summary(entries):
    return [(e.player, e.game, sum(e.boxes.values())) for e in entries]


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample sheets are not part of the project")
def test_sample_sheets():
    for name, expected in json.loads((SAMPLES / "expected.json").read_text("utf-8")).items():
        errors = []
        report = sheets.audit(sheets.read(SAMPLES / name, on_error=errors.append))
        assert all(word in str(errors[0]) for word in expected.get("error", []))
        assert [
            [card.entry.player, card.totals.grand_total, sorted({f.code for f in card.findings})]
            for card in report.cards
        ] == expected.get("cards", [])


BEST = [5, 10, 15, 20, 25, 30, 30, 30, 25, 30, 40, 50, 30]
ANN, BEN = ("Ann", None, 9), ("Ben", None, 6)
LAYOUTS = {
    "titles and rules": (
        "Yahtzee\n\nPlayer,Aces,Twos\n---,---,---\nAnn,3,6\n,,\nBen,2,4\n",
        [ANN, BEN],
    ),
    "extra columns": ("id,Mood,Player,Aces,Twos,Notes\n7,calm,Ann,3,6,\n", [ANN]),
    "unlabelled names": (",,Aces,Twos\n0,Ann,3,6\n1,Ben,2,4\n", [ANN, BEN]),
    "summary and footer": (
        "Player,Aces,Twos\nAnn,3,6\nBen,2,4\nTotal,5,10\nWell played\n",
        [ANN, BEN],
    ),
    "one box": ("Player,Chance\nAnn,9\n", [ANN]),
    "hints under the header": ("Player,Aces,Twos\n,sum of 1s,sum of 2s\nAnn,3,6\n", [ANN]),
    "repeated header": ("Player,1s,2s,3s\nAnn,3,6,\nPlayer,3s,2s,1s\nBen,,4,2\n", [ANN, BEN]),
    "digits for boxes": ("Player,1,2,3,4,5,6,3K,4K,FH\nAnn,3,6,,,,,,,\n", [ANN]),
    "captions name games": (
        "Game 1\nPlayer,Aces,Twos\nAnn,3,6\nGame 2\nAnn,2,4\n",
        [("Ann", "1", 9), ("Ann", "2", 6)],
    ),
    "merged game cells": (
        "Game,Player,Aces,Twos\n4,Ann,3,6\n,Ben,2,4\n",
        [("Ann", "4", 9), ("Ben", "4", 6)],
    ),
    "title in the corner": ("YAHTZEE,Ann,Ben,Cy\nAces,3,2,\nTwos,6,4,\nYahtzee,,,\n", [ANN, BEN]),
    "offset paper": (",,\n,Box,Ann,Ben\n,Aces,3,2\n,Twos,6,4\n", [ANN, BEN]),
    "section column": (",,Ann\nUpper,Aces,3\n,Twos,6\nLower,Yahtzee,0\n", [ANN]),
    "hint column": (",,Ann\nAces,Count and add aces,3\nTwos,Add twos,6\nFull House,25,\n", [ANN]),
    "sum column": ("Box,Ann,Ben,Total\nAces,3,2,5\nTwos,6,4,10\n", [ANN, BEN]),
    "labels again on the right": (",Ann,,Ben\nAces,3,Aces,2\nTwos,6,Twos,4\n", [ANN, BEN]),
    "a player called Chance": (
        "Player,Chance,Ben\nAces,3,2\nTwos,6,4\n",
        [("Chance", None, 9), BEN],
    ),
    "dice columns": (
        ",Ann,,Ben,\n,Dice,Score,Dice,Score\n1s,11123,3,11234,2\n2s,,6,,4",
        [ANN, BEN],
    ),
    "players over games": (
        ",Ann,,Ben\n,Game 1,Game 2,Game 1\nAces,3,2,1\n",
        [("Ann", "1", 3), ("Ann", "2", 2), ("Ben", "1", 1)],
    ),
    "games over players": (
        ",Game 1,,Game 2\n,Ann,Ben,Ann\nAces,3,2,1\n",
        [("Ann", "1", 3), ("Ben", "1", 2), ("Ann", "2", 1)],
    ),
    "numbered games": ("Name: Ann\n,#1,#2\nAces,3,2\n", [("Ann", "1", 3), ("Ann", "2", 2)]),
    "stacked tables": (",Ann\nAces,3\nTwos,6\n,Ben\nSixes,6\n", [ANN, BEN]),
    "names repeated over the lower section": (
        "Upper section,Ann,Ben\nAces,3,1\n\nLower section,Ann,Ben\nChance,6,5\n",
        [ANN, BEN],
    ),
    "long, interleaved": (
        "Turn,Player,Box,Dice,Score\n1,Ann,1s,11123,3\n1,Ben,1s,,2\n2,Ann,2s,,6\n2,Ben,2s,,4\n",
        [ANN, BEN],
    ),
    "long, names once": ("Player,Box,Score\nAnn,1s,3\n,2s,6\nBen,6s,6\n", [ANN, BEN]),
    "long, no header": ("Ann,1s,3\nAnn,2s,6\nBen,6s,6\n", [ANN, BEN]),
    "long, players across": (
        "Game,Box,Ann,Ben\n1,1s,3,2\n2,1s,1,\n",
        [("Ann", "1", 3), ("Ben", "1", 2), ("Ann", "2", 1)],
    ),
    "typed under names": (
        "Yahtzee night\n\nAnn\nones 3\ntwos - 6\n\nBen:\n- sixes: 6\n",
        [ANN, BEN],
    ),
    "typed, sections": ("Player 1: Ann\nUpper\n1. Aces (ones): 3\n\nLower\nChance…6\n", [ANN]),
    "typed, no names": ("1s: 3\n2s: 6\n\n1s: 2\n", [(None, None, 9), (None, None, 2)]),
    "typed, one game": (
        "Game 2\nPlayer: Ann\n1s: 3\nPlayer: Ben\n1s: 2\n",
        [("Ann", "2", 3), ("Ben", "2", 2)],
    ),
    "typed on one line": ("Player: Ann\naces=3, twos=6\n", [ANN]),
    "columns lined up with spaces": (
        "Our game\n         Ann  Ben\nAces       3\nTwos       6    6\n",
        [ANN, BEN],
    ),
    "markdown sections": (
        "# Yahtzee\n## Ann\n\nBox | Score\n-|-\n**Aces** | 3\n_Twos_ | `6`\n\n"
        "## Ben\n\n| Box | Score |\n|-|-|\n| Sixes | 6 |\n",
        [ANN, BEN],
    ),
    "markdown, then another table": (
        "|Player|Aces|Twos|\n|-|-|-|\n|Ann|3|6|\n\n|Player|Wins|\n|-|-|\n|Ann|1|\n",
        [ANN],
    ),
    "json sections": (
        '{"player": {"name": "Ann"}, "upper": {"ones": 3, "total": 3}, "lower": {"chance": 6}}',
        [ANN],
    ),
    "json games": (
        '{"games": [{"game": 7, "players": {"Ann": {"scores": {"1s": 3}}, "Ben": {"1s": 2}}}]}',
        [("Ann", "7", 3), ("Ben", "7", 2)],
    ),
    "json keyed by game": ('{"game 2": {"Ann": {"ones": 3}}}', [("Ann", "2", 3)]),
    "json turns": (
        '{"name": "Ann", "turns": [{"category": "ones", "score": 3, "dice": [1, 1, 1, 2, 3]}]}',
        [("Ann", None, 3)],
    ),
    "json cells": (
        json.dumps({box: {"score": 0, "dice": "44456"} for box in ("ones", "twos", "threes")}),
        [(None, None, 0)],
    ),
    "json lines, long": (
        '{"player": "Ann", "box": "1s", "points": 3}\n{"player": "Ann", "box": "2s", "points": 6}',
        [ANN],
    ),
    "small print": (",Ann\nAces = 1,3\nTwos ⚁ = 2,6\nYAHTZEE 5 of a kind,0\n", [ANN]),
    "rounds are games": ("Round,Player,Aces,Twos\n2,Ann,3,6\n", [("Ann", "2", 9)]),
    "small print, open box": (",Ann\nAces = 1,\nThrees,9\nYahtzee bonus 1,\n", [ANN]),
    "long, with times": (
        "Date,Player,Box,Score\n2025-03-01 20:00,Ann,1s,3\n2025-03-01 20:05,Ann,2s,6\n",
        [ANN],
    ),
    "a column of box values": (
        "Box,Points,Ann\nAces,,3\nTwos,,6\nFH,25,\nSS,30,\nLS,40,\nYahtzee,50,\n",
        [ANN],
    ),
    "a column of best scores": (
        ",Max,Ann\n"
        + "".join(
            f"{box},{best},0\n" for box, best in zip(oracle.BOXES, BEST, strict=True)
        ).replace("chance,30,0", "chance,30,9"),
        [ANN],
    ),
    "a whole card on one line": (
        ", ".join(map(" = ".join, zip(HEADER.split(","), ROW.split(","), strict=True))),
        [(None, None, 270)],
    ),
    "double spaces": (f"Player,{HEADER}\nA B,{ROW}".replace(",", "  "), [("A B", None, 270)]),
    "captions and arrows": ("Ann's card\n1s -> 3\n2s → 6\n\n[Ben]\n6s => 6\n", [ANN, BEN]),
    "long, with its header again": (
        "Player,Box,Score\nAnn,1s,3\nAnn,2s,6\nPlayer,Box,Score\nBen,1s,2\nBen,2s,4\n",
        [ANN, BEN],
    ),
    "long, with games between": (
        "Player,Box,Score\nGame 1\nAnn,1s,3\nAnn,2s,6\nGame 2\nAnn,1s,2\nAnn,2s,4\n",
        [("Ann", "1", 9), ("Ann", "2", 6)],
    ),
    "dice before their scores, and bonuses after": (
        ",Dice,Ann,Bonus\n1s,11123,3,0\n2s,22245,6,0\n",
        [ANN],
    ),
    "code fence": ('```json\n{"name": "Ann", "ones": 3, "twos": 6}\n```\n', [ANN]),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_layouts(name):
    text, expected = LAYOUTS[name]
    entries = sheets.read_text(text)
    assert summary(entries) == expected
    assert not any(card.findings for card in sheets.audit(entries).cards)


@pytest.mark.parametrize(
    ("cell", "points"),
    [
        *((cell, None) for cell in ["", "null", "-1", "NaN"]),
        *((cell, 0) for cell in ["0", "X", "x", "/", "-", "–", "—", "---"]),
        *((cell, 25) for cell in ["25", "25.0", "25,00", "２５", "25 pts", "2.5E+01"]),
    ],
)
def test_cells(cell, points):
    (entry,) = sheets.read_text(f"Player;Full House;Chance\nAnn;{cell};9")
    assert entry.boxes.get("full_house") == points


def test_dashes_are_open_on_the_card_whose_chance_has_one():
    ann, ben = sheets.read_text(",Ann,Ben\nAces,3,3\nTwos,-,-\nChance,-,9")
    assert (ann.boxes, ben.boxes) == ({"aces": 3}, {"aces": 3, "twos": 0, "chance": 9})


@pytest.mark.parametrize(
    "cell",
    [
        *["12 (33336)", "12 ⚂⚂⚂⚂⚅", "⚂ ⚂ ⚂ ⚂ ⚅ 12", "12 33336", "33336 = 12", "12 3 3 3 3 6"],
        *["12 [3, 3, 3, 3, 6]", "3-3-3-3-6 -> 12", "33336 - 12", "12 - 33336"],
    ],
)
def test_dice_beside_a_score(cell):
    (entry,) = sheets.read_text(f"threes: {cell}")
    assert (entry.boxes, entry.dice) == ({"threes": 12}, {"threes": Dice("33336")})


@pytest.mark.parametrize(
    "lines",
    [
        *(f"yahtzee: 50\nyahtzee bonus: {cell}" for cell in ["200", "2", "XX", "✓ ✓", "100+100"]),
        "yahtzee: 250",
        "yahtzee: 250\nyahtzee bonus: 200",
        "yahtzee: 50\nbonus: 200",
        "yahtzee: 50\nyahtzee bonus 1: 100\nyahtzee bonus 2: 100",
        "yahtzee: 50\n✓ for each bonus: ✓✓\nscore 100 per ✓: 200",
    ],
)
def test_ways_to_write_two_bonuses(lines):
    (card,) = sheets.audit(sheets.read_text(f"aces: 5\ntwos: 10\n{lines}")).cards
    assert (card.entry.boxes["yahtzee"], card.entry.yahtzee_bonuses) == (50, 2)
    assert (card.totals.grand_total, card.findings) == (265, ())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "Player,Aces,Twos\nAnn,3,lots",
            r"^the text, row 2, column C \(Twos\): cannot read 'lots'",
        ),
        (",Ann\nAces,3\nTwos,2.5", r"row 3, column B \(Twos\): cannot read '2.5'"),
        ("aces: 3\nfives lots", r"line 2 \(fives\): cannot read 'lots'"),
        ("yahtzee: lots\naces: 3", "cannot read 'lots'"),
        ("aces: ⚀⚀⚀⚁⚂\ntwos: 4", "has dice but no score"),
        ("Box  Ann  Ben  Cy\nAces  3  2  1\nTwos                6", "do not line up"),
        ("yahtzee: 50\nyahtzee bonus: 150", "expected Yahtzee bonuses as a count"),
        (",Ann\nAcez,3\nTwos,4", r"row 2, column A \(Acez\).*could mean Aces"),
        (f"{HEADER},Two Pairs\n{ROW},", r"column N \(Two Pairs\): belongs to another game"),
        ("ones: 3\none pair: \ntwos: 4", "another game"),
        ("Triple Yahtzee\n,A,B,C\nAces,1,2,3", "another game"),
        (f"Triple Yahtzee\n{HEADER}\n{ROW}", "another game"),
        (",x1,x2,x3\nAces,1,2,3", "another game"),
        ("Player,Aces,Twos\nSmith,Ann,3,6", "row 2, column B.*cannot read 'Ann'"),
        ("Player,Aces,Twos\nAnn,3 (1112),4", "expected 5 dice"),
        ("Player,Aces,Twos,Total\nAnn,3,4,7\nBen,3,4,many", "cannot read 'many'; expected a total"),
        ('Player,Aces,Twos\n"Ann,3,6\nBen,2,4', "row 2: cannot be split.*quotation marks"),
        ("rules: classic\naces: 3", "'classic' is no edition"),
        ('{"aces": 3,}', "line 1, column 1[12]: not valid JSON"),
        (b"SQLite format 3\0\xff", "an SQLite database; export"),
        ("<table><tr><td>Aces</td><td>3</td></tr></table>", "this is HTML"),
        ("Player,Aces,Twos,Threes\nAnn,no score,2,3", "cannot read 'no score'"),
        ('// ours\n{"aces": 3}', "not valid JSON"),
        ("", "no cards found"),
        (HEADER, "no cards found"),
        (b"\x81\x8d\xff", "not Unicode text"),
        (b"\xd0\xcf\x11\xe0", "not a readable workbook"),
        (b"PK\x03\x04", "not a readable workbook"),
        ("[" + "[]," * 2_000_001, "the limit is 2,000,000 rows"),
        ("," * 10_000_001, "10,000,000 cells"),
        (f"{HEADER}\n{ROW}{',' * 9988}" + "\n1,2" * 999, "10,000,000 cells"),
        ('{"aces":' + '{"score":1,"dice":' * 400 + "1" + "}" * 401, "nested too deeply"),
        ('{"aces":' + '{"score":1,"dice":[' * 300 + "]}" * 300 + "}", "nested too deeply"),
        ("[" * 100_000, "nested too deeply"),
        ("[" * 33 + "]" * 33, "nested too deeply"),
        ('{"scores":' * 33 + "1" + "}" * 33, "nested too deeply"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals(text, words):
    with pytest.raises(sheets.SheetError, match=words) as caught:
        sheets.read_text(text)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "yahtzee: 150\nyahtzee bonus: 200",
        "aces: 3\ntwos: 4\nones: 2",
        "Player,Aces,Twos,Ones\nAnn,1,2,3",
        '{"aces": 3, "aces": 2}',
        "Player,Box,Score\nAnn,1s,3\nAnn,1s,2",
        "Player,Box,A,B\nAnn,1s,1,2\nAnn,2s,4,6",
    ],
)
def test_what_is_given_twice_is_asked_about(text):
    assert "unread" in codes(audited(text))


def test_the_number_of_players_has_no_limit_of_its_own():
    names = [f"Player {number}" for number in range(1, 301)]
    rows = column_per_card({name: {"Aces": 3, "Twos": 6} for name in names})
    assert [entry.player for entry in sheets.read_text(FORMATS["csv"](rows))] == names


@pytest.mark.parametrize(
    "text",
    [
        "Player,Aces,Twos\nAnn,3,6\nCy,?,1\nBen,2,4",
        ",Ann\nAces,3\nTwos,6\n\n,x2\nAces,1\n\n,Ben\nAces,2\nTwos,4",
        ",Ann,Cy,Ben\nAces,3,?,2\nTwos,6,1,4",
        '{"name": "Ann", "1s": 3, "2s": 6}\n{"name": "Cy\n{"name": "Ben", "6s": 6}',
        '{"name": "Cy\n{"name": "Ann", "1s": 3, "2s": 6}\n{"name": "Ben", "6s": 6}',
    ],
)
def test_one_bad_card_hides_no_others(text):
    errors = []
    assert summary(sheets.read_text(text, on_error=errors.append)) == [ANN, BEN]
    assert len(errors) == 1


def test_sources(tmp_path):
    text = "Player,Aces,Twos\nAnn,3,6\n"
    path = tmp_path / "cards.csv"
    path.write_text(text)
    sources = [path, str(path), io.StringIO(text), io.BytesIO(text.encode())]
    sources += [csv.DictReader(io.StringIO(text)), {"Ann": {"aces": 3, "twos": 6.0}}]
    sources += [csv.DictReader(io.StringIO("Box,Ann\nAces,3\nTwos,6\n"))]
    assert [summary(sheets.read(source)) for source in sources] == [[ANN]] * len(sources)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("missing.csv", "missing.csv: cannot be opened"),
        ("aces: 3\ntwos: 6", "read_text takes"),
        (b"aces: 3", "read_text takes"),
        (list(csv.DictReader(["Aces,Twos", "1,2,3"])), "more cells than labels"),
        (itertools.repeat({"aces": "3" * 10_000}), "too large: the limit is 64 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_sources(source, words):
    with pytest.raises(sheets.SheetError, match=words):
        sheets.read(source)


def test_an_endless_stream_is_refused():
    class Endless:
        def read(self, size):
            return b"a" * size

    with pytest.raises(sheets.SheetError, match="the limit is 64 MB"):
        sheets.read(Endless())


def test_a_workbook_that_unpacks_too_large_is_refused():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sheet.xml", b" " * (65 * 2**20))
    with pytest.raises(sheets.SheetError, match="unpacked: too large"):
        sheets.read_text(data.getvalue())


def test_workbooks():
    day = datetime.date(2025, 3, 1)
    book = xlsx(
        [["Yahtzee"], ["Ann", 4], ["Ben", 2]],
        Empty=[],
        Rules=[[box, "Sum of the dice"] for box in oracle.UPPER],
        March=[["Date", "Player", "Aces", "Twos", "Total"], [day, "Ann", 3, 6.0, "=C2+D2"]],
    )
    (entry,) = sheets.read_text(book)
    assert (entry.player, entry.date, entry.boxes) == ("Ann", "2025-03-01", {"aces": 3, "twos": 6})


def test_an_uncalculated_formula_is_no_open_box():
    with pytest.raises(sheets.SheetError, match=r"sheet Sheet, row 2, column B \(Twos\).*'=3\+3'"):
        sheets.read_text(xlsx([["Aces", "Twos"], [3, "=3+3"]]))


def test_given_rules_override_those_of_the_file():
    text = "rules: no-joker\naces: 3"
    assert sheets.read_text(text)[0].rules.name == "no-joker"
    assert sheets.read_text(text, rules=FREE_JOKER)[0].rules == FREE_JOKER


def test_a_saved_card_is_a_sheet_too():
    (entry,) = sheets.read(Path(__file__).parents[1] / "data/card-v1.json")
    assert (entry.rules.name, entry.yahtzee_bonuses) == ("free-joker, upper_bonus=50", 1)


@pytest.mark.parametrize("box", ["Chance", "Yahtzee"])
def test_an_open_box_below_a_bonus_is_no_name(box):
    cards = [
        f"{name}\nOnes 3\nTwos 4\nYahtzee bonus 0\n{box}\nFours 8\n" for name in ("Ann", "Ben")
    ]
    entries = sheets.read_text("".join(cards))
    assert [(entry.player, sum(entry.boxes.values())) for entry in entries] == [
        ("Ann", 15),
        ("Ben", 15),
    ]


@pytest.mark.parametrize("last_line", ["Yahtzee bonus 0", "Total 7"])
def test_a_player_called_chance_may_follow_a_card_without_that_box(last_line):
    cards = [f"{name}\nOnes 3\nTwos 4\nThrees 0\n{last_line}\n" for name in ("Ann", "Chance")]
    assert [entry.player for entry in sheets.read_text("".join(cards))] == ["Ann", "Chance"]


def test_begun_cards_with_tabs_may_end_in_different_columns():
    text = "Player\tOnes\tTwos\tThrees\tFours\nAnn\t3\t\t9\t\nBen\t\t4\t\t12\n"
    assert [dict(entry.boxes) for entry in sheets.read_text(text)] == [
        {"aces": 3, "threes": 9},
        {"twos": 4, "fours": 12},
    ]
