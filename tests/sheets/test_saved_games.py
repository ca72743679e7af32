"""A saved game, read as a score sheet."""

import json

import pytest

from yahtzee_rules import sheets
from yahtzee_rules.game import Game

from ..game.test_score_keeping import SAVED, finished


@pytest.mark.parametrize("rules", ["hasbro-2016", "no-joker, upper_bonus=50"])
@pytest.mark.parametrize(
    "names",
    [["Ann", "Ben"], ["Total", "Max"], ["1", "2"], ["Chance", "Yahtzee"], ["Target", "=Ann*"]],
)
def test_a_saved_game_is_read_as_a_sheet(names, rules):
    game = finished(names, rules)
    sorted_keys = json.dumps(game.to_dict(), sort_keys=True).encode("utf-16")
    for entries in map(sheets.read_text, [game.to_json(), sorted_keys]):
        report = sheets.audit(entries)
        assert {entry.player: entry.to_card() for entry in entries} == game.cards
        assert (report.games[0].winners, report.games[0].doubt) == ((names[0],), "")
        assert (report.assumed, report.passed_over) == ((), ())
    found = sheets.stats(game.to_dict(), strict=True)
    assert [(one.player, one.wins, one.best) for one in found.players] == [
        (names[0], 1, 69),
        (names[1], 0, 68),
    ]
    assert found.flagged == ()


def test_a_saved_game_has_no_total_for_other_rules_to_find_wrong():
    entries = sheets.read_text(SAVED, rules="forced-joker, yahtzee_bonus=50")
    ann = sheets.audit(entries).cards[0]
    assert (ann.totals.grand_total, ann.findings) == (156, ())


def test_a_player_who_resigned_is_passed_over():
    game = finished(["Ann", "Ben", "Cy"]).undo().undo().resign("Ann").write("chance", 20)
    report = sheets.audit(sheets.read(game.to_dict()))
    assert report.games[0].winners == game.winners == ("Cy",)
    assert [note.reason for note in report.passed_over] == ["'Ann' resigned"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (SAVED.replace('"points": 50', '"points": 51'), "action 1"),
        (SAVED[:-20], "not valid JSON"),
        (SAVED + SAVED, "only by itself"),
        (Game(["Ann"]).resign("Ann").to_json(), "every player"),
    ],
)
def test_saved_games_that_are_no_sheet(text, words):
    with pytest.raises(sheets.SheetError, match=words):
        sheets.read_text(text)


def test_a_saved_game_among_other_data_is_not_misread():
    with pytest.raises(sheets.SheetError, match="only by itself"):
        sheets.read([json.loads(SAVED)])
