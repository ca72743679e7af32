"""What each release promised still holds: names, signatures, options, JSON, pickles, exports."""

import importlib
import json
import pickle

import pytest

from yahtzee_rules import sheets

from . import surface


@pytest.fixture(params=sorted(surface.RELEASED.glob("*/")), ids=lambda folder: folder.name)
def release(request):
    return request.param


def recorded(release, part):
    return json.loads((release / "surface.json").read_text("utf-8"))[part]


def assert_takes_the_same_calls(old, new, name):
    positional = [p for p in old if p[1] != "KEYWORD_ONLY"]
    assert new[: len(positional)] == positional, name
    assert [p for p in old if p not in new] == [], name
    # A class that took **fields shows no parameters, and so says nothing of which are required.
    assert not old or [p for p in new if p not in old and p[2] == "required"] == [], name


def test_names_and_signatures(release):
    today = surface.names()
    for name, old in recorded(release, "names").items():
        for part, value in old.items():
            new = today[name][part]
            if part == "module":
                assert hasattr(importlib.import_module(value), name.rpartition(".")[2]), name
            elif part == "members":
                assert value.items() <= new.items(), name
            elif part in ("attributes", "bases"):
                assert set(value) <= set(new), name
            else:
                assert_takes_the_same_calls(value, new, f"{name}: {part}")


# These still take all that they took. A roll may now come from --game, and --rolls-left is still
# 2 if it is left out, which the test of advise's JSON shows.
WIDENED = {"advise DICE": {"takes": "'*'"}, "advise --rolls-left": {"default": "None"}}


def test_options(release):
    today = surface.options()
    for name, old in recorded(release, "options").items():
        assert set(old.pop("choices")) <= set(today[name]["choices"]), name
        assert (old | WIDENED.get(name, {})).items() <= today[name].items(), name


@pytest.mark.slow
def test_json_keys(release):
    for command, keys in recorded(release, "json").items():
        assert set(keys) - set(surface.json_keys(command)) == set(), command


def test_pickles(release):
    loaded, today = pickle.loads((release / "values.pickle").read_bytes()), surface.values()
    for name, value in loaded.items():
        assert (value, hash(value), str(value)) == (
            today[name],
            hash(today[name]),
            str(today[name]),
        )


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
