"""Advice and the chances of winning, as the commands show them."""

import importlib
import json
import re
import shlex

import pytest

from yahtzee_rules import Rules, advice
from yahtzee_rules.advice import outlooks, sampling, solver
from yahtzee_rules.cli.parser import _EXAMPLES
from yahtzee_rules.game import Game

from ..advice.test_estimates import ANN, BEN, FAR_AHEAD, GAME, card_with_open


@pytest.mark.slow
def test_the_turning_point_can_be_in_the_first_round(run):
    game = Game(["Ann", "Ben"]).write("yahtzee", 50).write("chance", 25).write("aces", 3)
    reviews = advice.review(game)
    assert (reviews[0].estimates, len(reviews[0].win_chances)) == (4, 4)
    assert advice.turning_point(reviews)[:3] == (1, "Ann", "Ann")
    out = run("replay", "-", "--review", stdin=game.resign("Ann").write("aces", 3).to_json())[1]
    assert re.search(r"1 +the start +50% +50% +estimate\n(.*estimate\n){3}2 +Ann resigned", out)
    assert re.search(r"Ann resigned +0% +100% +exact\nTurning", out)
    assert "Ann's resignation in round 2 took Ben" in out


def test_a_review_shows_who_has_resigned_as_certain_to_lose(run):
    card = ANN.with_rules(Rules(yahtzee_bonus=200))
    game = Game.from_cards(dict.fromkeys(["Ann", "Ben", "Cy"], card)).write("chance", 27)
    game = game.resign("Ben").resign("Cy").resign("Ann")
    out = run("replay", "-", "--review", stdin=game.to_json())[1]
    assert re.search(r"\n11 +Ann( +[1-9]\d%){3} +estimate\n", out)
    assert re.search(r"\n11 +Ben resigned +\d\d% +0% +\d\d% +estimate\n", out)


def test_play_shows_the_player_at_the_prompt_and_that_there_are_more(run, tmp_path):
    cards = dict.fromkeys(["Last", "Annabel Lee", "Benjamin Jr", "Christopher"], FAR_AHEAD)
    (tmp_path / "game.json").write_text(Game.from_cards(cards | {"Last": BEN}).to_json())
    (line,) = re.findall("Chances of winning: .*", run("play", "--save=game.json")[1])
    assert re.search(r": Ann.* 3\d%, Ben.* 3\d%, Last <?\d%, \.\.\.$", line)
    assert len(f"Estimated {line}") < 80


@pytest.mark.slow
def test_play_shows_the_chances_from_the_first_round_and_simulates_each_card_once(run, monkeypatch):
    simulated, played_out = [], sampling._played_out

    def watch(batch, *rest):
        simulated.extend(batch)
        return played_out(batch, *rest)

    monkeypatch.setattr(sampling, "_played_out", watch)
    advice.use_cache(None)
    outlooks.SPREADS.clear()
    lines = "chances\nhelp\nfours 12\nhelp\nfives 15\nundo\nundo\n"
    out = run("play", "Ann", "Ben", "Cy", "--real-dice", stdin=lines)[1]
    assert out.count("Estimated chances of winning: ") == 7
    assert "Ann 33%, Ben 33%, Cy 33%" in out
    assert len(simulated) == 3
    out = run("play", "Ann", "--computer", "--level=easy", "--in-order")[1]
    assert re.search(r"Ann 7\d%, Computer 2\d%", out)


def test_the_exact_chances_and_the_hint_in_play_know_the_level(run, tmp_path):
    card = card_with_open("fours", "sixes", "chance")
    game = Game.from_cards({"Ann": card, "Computer": card}).roll(faces="12346")
    (tmp_path / "game.json").write_text(game.to_json())

    def chances(level):
        out = run("play", "--save=game.json", f"--level={level}", stdin="hint\n")[1]
        meter = re.search(r"\nChances of winning: .*Ann (\d+)%", out)[1]
        return int(meter), float(re.search(r"which wins ([\d.]+)%", out)[1])

    against_easy, against_best = chances("easy"), chances("best")
    assert against_best[0] == round(100 * advice.win_chances(game)["Ann"])
    assert against_easy[0] > against_best[0]
    assert against_easy[1] > against_best[1]
    advised = json.loads(run("advise", "--game=game.json", "--level=easy", "--json")[1])
    assert round(100 * advised["options"][0]["chance"], 1) == against_easy[1]


@pytest.mark.parametrize(
    ("game", "playing_for", "words"),
    [(GAME, "win", "Best for the win"), (GAME.resign("Ben"), "mean", "Best for the mean")],
)
def test_advice_on_a_saved_game_is_the_hint(run, tmp_path, game, playing_for, words):
    rolled = game.roll(faces="12345").roll(faces="66412")
    (tmp_path / "game.json").write_text(rolled.to_json())
    best = re.search(f"{words}: ([^,]+),", run("play", "--save=game.json", stdin="hint\n")[1])[1]
    heading, _, _, first, *_ = run("advise", "--game=game.json")[1].split("\n")
    assert heading == f"Round 11: Ann has 12466. Rolls left: 1. Playing for the {playing_for}:"
    assert first.startswith(f"{best} ")
    data = json.loads(run("advise", "--game=game.json", "--json")[1])
    assert (data["player"], data["playing_for"], data["rolls_left"]) == ("Ann", playing_for, 1)
    typed = run("advise", "66412", "--rolls-left=1", "--game=-", "--json", stdin=game.to_json())
    assert json.loads(typed[1]) == data


ROLLED = GAME.roll(faces="12345").to_json()
ILLEGAL = GAME.write("sixes", 6).to_json().replace('"write": "sixes"', '"write": "aces"')


@pytest.mark.parametrize(
    ("arguments", "saved", "status", "words"),
    [
        ([], "", 2, "give the dice"),
        (["--game=-"], GAME.to_json(), 2, "Ann has not rolled yet"),
        (
            ["--game=-", "12345", "--rolls-left=3"],
            GAME.to_json(),
            2,
            "--rolls-left: invalid choice",
        ),
        (["--game=-", "66666"], ROLLED, 2, "Ann has rolled 12345 already"),
        (["--game=-", "--rolls-left=2"], ROLLED, 2, "already"),
        (["--game=-", "--rules=no-joker"], ROLLED, 2, "its own cards and rules"),
        (["--game=-"], GAME.resign("Ann").resign("Ben").to_json(), 2, "the game is over"),
        (["--game=-", "--level=easy"], ROLLED, 2, "a player named Computer"),
        (["12345", "--level=easy"], "", 2, "--level is for a --game"),
        (["--game=-"], "my notes", 2, "-: "),
        (["--game=-"], ILLEGAL, 1, "Aces"),
        (["--game=absent.json"], "", 2, "absent.json"),
    ],
)
def test_advice_that_cannot_be_given(run, arguments, saved, status, words):
    found, out, err = run("advise", *arguments, stdin=saved)
    assert (found, out, err.count("\n"), words in err) == (status, "", 1, True)


@pytest.mark.parametrize("example", _EXAMPLES["odds"])
def test_the_examples_of_odds_are_no_long_solves(run, example):
    status, out, err = run("odds", *shlex.split(example))
    assert (status, "%" in out, err) == (0, True, "")


@pytest.mark.parametrize(
    ("arguments", "about"),
    [
        (["odds", "--card=chance=22,aces=3"], "10 seconds"),
        (["advise", "11666", "--target=300"], "2 minutes"),
    ],
)
@pytest.mark.slow
def test_a_long_solve_says_what_it_will_cost_even_to_a_pipe(run, monkeypatch, arguments, about):
    def interrupt(done, total):
        raise KeyboardInterrupt

    # A command that was first imported under the patch would keep it for later tests.
    importlib.import_module(f"yahtzee_rules.cli.commands.{arguments[0]}")
    monkeypatch.setattr("yahtzee_rules.cli.terminal.console.show_progress", interrupt)
    status, _, err = run(*arguments)
    assert (status, f"can take about {about}" in err) == (130, True)


@pytest.mark.slow
def test_a_target_that_needs_no_solving_is_not_called_long(run):
    advice.use_cache(None)
    solver.SOLVERS.clear()
    status, out, err = run("advise", "11666", "--target=2000")
    assert (status, "2000 is out of reach" in out, err) == (0, True, "")


def test_a_review_tells_a_resignation_from_a_turn(run, tmp_path):
    game = Game.from_cards({"Ann": ANN, "Ben": BEN, "Cy": BEN}).write("chance", 22)
    game = game.write("chance", 20).resign("Ann").resign("Cy").resign("Ben")
    (tmp_path / "game.json").write_text(game.to_json())
    table = run("replay", "game.json", "--review")[1].partition("Chances of winning")[2]
    after = re.findall(r"(?m)^\d+ +(.*?)  ", table)
    assert after == ["the start", "Ann", "Ben", "Ann resigned", "Cy resigned"]
