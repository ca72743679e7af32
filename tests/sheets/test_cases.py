"""Whole files of every kind."""

import json
from pathlib import Path

import pytest

from .commands import run

CASES = Path(__file__).parents[1] / "data/cases"
EXPECTED = json.loads((CASES / "expected.json").read_text("utf-8"))
CARDS = [name for name, expected in EXPECTED.items() if "cards" in expected]
LOGS = [name for name, expected in EXPECTED.items() if "players" in expected]


def cards_in(result):
    cards = result.data.get("cards", [])
    return sorted(([card["player"], card["totals"]["grand_total"]] for card in cards), key=str)


def winners_in(result):
    return [game["winners"] for game in result.data.get("games", [])]


def test_every_file_is_a_case():
    files = {path.relative_to(CASES).as_posix() for path in CASES.glob("*/*")}
    assert files == {*CARDS, *LOGS}


@pytest.mark.parametrize("name", [name for name in CARDS if not name.startswith("read-or-say")])
def test_cards_that_are_read(name):
    expected, result = EXPECTED[name], run("score", CASES / name)
    codes = {finding["code"] for card in result.data["cards"] for finding in card["findings"]}
    assert (sorted(codes), result.errors) == (expected.get("findings", []), "")
    assert result.status == (1 if codes else 0)
    assert cards_in(result) == sorted(expected["cards"], key=str)
    assert winners_in(result) == expected["winners"]


@pytest.mark.parametrize("name", [name for name in CARDS if name.startswith("read-or-say")])
def test_cards_that_are_read_or_objected_to(name):
    expected, result = EXPECTED[name], run("score", CASES / name)
    if result.status != 0:
        assert result.objections()
        assert expected.get("error_names", "").lower() in result.errors.lower()
        assert all(game["doubt"] for game in result.data.get("games", []))
        return
    nameless = [[None, total] for _, total in expected["cards"]]
    assert cards_in(result) in (sorted(expected["cards"], key=str), sorted(nameless, key=str))
    assert list(filter(None, winners_in(result))) in (expected["winners"], [])


@pytest.mark.parametrize("name", LOGS)
def test_logs(name):
    expected, result = EXPECTED[name], run("stats", CASES / name)
    players = {
        player["player"]: {key: player[key] for key in ("games", "wins", "best")}
        for player in result.data["players"]
    }
    assert (result.status, result.data["games"]) == (0, expected["games"])
    assert players == expected["players"]


@pytest.mark.parametrize("name", [name for name in CARDS if name.startswith("read-or-say")])
def test_following_the_advice_gives_the_right_cards(name):
    """Where a message offers a label, that is the right answer. Otherwise it is the `--ignore`."""
    options = []
    while suggested := (result := run("score", CASES / name, *options)).suggested_options():
        labels = [option for option in suggested if option[0] == "--label"]
        options += (labels or suggested)[0]
    needs_an_edit = name in NEED_AN_EDIT
    if options and not needs_an_edit:
        assert (result.status, cards_in(result)) == (0, sorted(EXPECTED[name]["cards"], key=str))
    assert options or not needs_an_edit


# Their messages say how to change the file, and offer `--ignore` only if the cell means nothing.
NEED_AN_EDIT = {
    "read-or-say/json-yahtzee-count.json",
    "read-or-say/t19-bonus-note.txt",
}
