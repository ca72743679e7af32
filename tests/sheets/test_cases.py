"""Whole files of every kind."""

import json
from pathlib import Path

import pytest

from ..support.commands import assert_each_option_leads_on, run

CASES = Path(__file__).parents[1] / "data/cases"
EXPECTED = json.loads((CASES / "expected.json").read_text("utf-8"))
MAY_ASK = [name for name in EXPECTED if name.startswith("read-or-say")]


def command_for(name):
    return "score" if "cards" in EXPECTED[name] else "stats"


def cards_in(result):
    cards = result.data.get("cards", [])
    return sorted(([card["player"], card["totals"]["grand_total"]] for card in cards), key=str)


def winners_in(result):
    return [game["winners"] for game in result.data.get("games", [])]


def assert_same_log(result, expected):
    players = {
        player["player"]: {key: player[key] for key in ("games", "wins", "best")}
        for player in result.data["players"]
    }
    assert (result.status, result.data["games"]) == (0, expected["games"])
    assert players == expected["players"]


def test_every_file_is_a_case():
    assert {path.relative_to(CASES).as_posix() for path in CASES.glob("*/*")} == EXPECTED.keys()


@pytest.mark.parametrize("name", [name for name in EXPECTED if name not in MAY_ASK])
def test_files_that_are_read(name):
    expected, result = EXPECTED[name], run(command_for(name), CASES / name)
    if name.startswith("ordinary"):
        assert (result.data["assumed"], result.data.get("notes", [])) == ([], [])
    if "players" in expected:
        assert_same_log(result, expected)
        return
    codes = {finding["code"] for card in result.data["cards"] for finding in card["findings"]}
    assert (sorted(codes), result.errors) == (expected.get("findings", []), "")
    assert result.status == (1 if codes else 0)
    assert cards_in(result) == sorted(expected["cards"], key=str)
    assert winners_in(result) == expected["winners"]


@pytest.mark.parametrize("name", MAY_ASK)
def test_files_that_are_read_or_asked_about(name):
    expected, result = EXPECTED[name], run(command_for(name), CASES / name)
    if result.status != 0:
        assert expected.get("error_names", "").lower() in result.errors.lower()
        assert_each_option_leads_on(command_for(name), CASES / name)
    elif "players" in expected:
        assert_same_log(result, expected)
    else:
        nameless = [[None, total] for _, total in expected["cards"]]
        assert cards_in(result) in (sorted(expected["cards"], key=str), sorted(nameless, key=str))
        assert list(filter(None, winners_in(result))) in (expected["winners"], [])


@pytest.mark.parametrize("name", [name for name in MAY_ASK if "winners" in EXPECTED[name]])
def test_no_wrong_winner_is_called_final(name):
    games = run("score", CASES / name).data.get("games", [])
    final = [game["winners"] for game in games if not game["doubt"]]
    assert [winners for winners in final if winners not in EXPECTED[name]["winners"]] == []
