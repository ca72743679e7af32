"""Programs that were written for each release still run, and the files that it wrote still open.

Each release has a folder in `data/released`. Its `program.py` uses only what that release's manual
shows. The release's own code pickled `values()` with protocol 4, and exported `sheet.csv` with
`score --format`.
"""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from yahtzee_rules import FREE_JOKER, Category, Dice, Rules, Scorecard, sheets
from yahtzee_rules.game import Game

RELEASED = Path(__file__).parents[1] / "data" / "released"


@pytest.fixture(params=sorted(RELEASED.glob("*/")), ids=lambda folder: folder.name)
def release(request):
    return request.param


def test_the_program_runs(release, tmp_path):
    subprocess.run([sys.executable, release / "program.py"], cwd=tmp_path, check=True)


def values():
    card = Scorecard({"yahtzee": 50, "fours": 20}, yahtzee_bonuses=1, rules=FREE_JOKER)
    game = Game(["Renée", "Ben"], rules=FREE_JOKER).roll(faces="41464").place("fours")
    return {
        "dice": Dice("44456"),
        "category": Category.FULL_HOUSE,
        "boxes": card.boxes,
        "rules": Rules(joker="forced", yahtzee_bonus=50, five_of_a_kind_is_full_house=True),
        "card": card,
        "game": game.roll(faces="62663").roll("666", faces="15"),
    }


@pytest.mark.parametrize("name", values())
def test_pickles(release, name):
    loaded = pickle.loads((release / "values.pickle").read_bytes())[name]
    built = values()[name]
    assert (loaded, hash(loaded), repr(loaded)) == (built, hash(built), repr(built))


@pytest.mark.parametrize("name", ["export.json", "export.csv", "export.markdown", "../sheet.csv"])
def test_exports_and_the_sheet_that_they_came_from(release, name):
    report = sheets.audit(sheets.read(release / name))
    house = "free-joker, upper_bonus=50"
    assert [
        (c.entry.player, c.entry.game, c.entry.date, c.entry.rules.name, c.totals.grand_total)
        for c in report.cards
    ] == [
        ("Ann", "1", "2025-03-01", "hasbro-2016", 241),
        ("=Ben", "1", "2025-03-01", "hasbro-2016", 303),
        ("Total", "Final", "2025-03-02", house, 256),
        ("Renée | *Cy*", "Final", "2025-03-02", house, 17),
        (None, None, None, "hasbro-2016", 1),
        ("Di", None, None, "hasbro-2016", 0),
    ]
    codes = ["wrong_total"] * name.endswith("sheet.csv") + ["impossible_score"]
    assert [f.code for card in report.cards for f in card.findings] == codes
    assert report.games[0].winners == ("=Ben",)
