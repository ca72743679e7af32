"""The chances of winning at any moment: estimated, at each level, and among many players."""

import importlib
import json
import math
import random
import re
import shlex
import statistics
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from yahtzee_rules import Category, Rules, Scorecard, YahtzeeError, advice
from yahtzee_rules.advice import outlooks, sampling, solver
from yahtzee_rules.advice.shares import shares
from yahtzee_rules.cli.parser import _EXAMPLES
from yahtzee_rules.game import Game

from .effort import first_few
from .test_advice import ALMOST

STANDARD_ERROR = 0.011


def card_with_open(*boxes, rules="hasbro-2016", **changes):
    filled = {box: points for box, points in ALMOST.items() if box not in boxes}
    return Scorecard(filled | changes, rules=rules)


ANN = card_with_open("sixes", "full_house", "chance")
BEN = card_with_open("fives", "large_straight", "chance", three_of_a_kind=10)
HIGH = {"three_of_a_kind": 29, "four_of_a_kind": 29, "full_house": 25, "small_straight": 30}
FAR_AHEAD = card_with_open("fives", "large_straight", "chance", **HIGH)
GAME = Game.from_cards({"Ann": ANN, "Ben": BEN})
MOMENTS = {
    "two rolls left": GAME.roll(faces="66612"),
    "no roll left": GAME.roll(faces="12345").roll(faces="12345").roll(faces="66336"),
    "the start of a turn": GAME,
    "one roll left": GAME.roll(faces="12345").roll(faces="66412"),
    "an extra Yahtzee": Game.from_cards({"Ann": ANN, "Cy": FAR_AHEAD}).roll(faces="66666"),
    "three players": Game.from_cards({"Ann": ANN, "Ben": BEN, "Cy": BEN}).roll(faces="12335"),
}


@pytest.mark.parametrize("moment", first_few(2, MOMENTS))
def test_estimates_agree_with_the_exact_chances_over_many_seeds(moment):
    game, seeds = MOMENTS[moment], 60
    estimates = [advice.estimate_win_chances(game, seed=seed) for seed in range(seeds)]
    assert [sum(one.values()) for one in estimates] == pytest.approx([1] * seeds)
    for player, exact in advice.win_chances(game).items():
        errors = [one[player] - exact for one in estimates]
        assert 0 < math.sqrt(statistics.fmean(error**2 for error in errors)) < 1.2 * STANDARD_ERROR
        assert abs(statistics.fmean(errors)) < 3 * STANDARD_ERROR / math.sqrt(seeds)


def test_a_seed_gives_the_same_estimate_whatever_is_simulated_beside_it():
    rules = Rules(yahtzee_bonus=200)
    start = Game.from_cards({"Ann": ANN.with_rules(rules), "Ben": BEN.with_rules(rules)})
    games = [start, start.write("chance", 22), start.write("chance", 22).write("fives", 15)]
    ann, _ = advice.review(games[-1])
    alone = []
    for game in games:
        outlooks.SPREADS.clear()
        advice.use_cache(None)
        alone.append(advice.estimate_win_chances(game)["Ann"])
    assert (ann.estimates, [moment.chance for moment in ann.win_chances]) == (3, alone)
    assert len({advice.estimate_win_chances(GAME, seed=None)["Ann"] for _ in range(3)}) > 1


def test_a_game_that_is_decided_needs_no_luck():
    full = Game.from_cards(
        {
            "Ann": card_with_open(chance=21),
            "Ben": card_with_open(),
            "Cy": card_with_open(chance=21),
        }
    )
    assert advice.estimate_win_chances(full) == pytest.approx({"Ann": 0.5, "Ben": 0, "Cy": 0.5})
    left = Game(["Ann", "Ben"]).resign("Ann")
    assert advice.estimate_win_chances(left) == advice.win_chances(left) == {"Ann": 0, "Ben": 1}
    assert advice.estimate_win_chances(left.resign("Ben")) == {"Ann": 0, "Ben": 0}


def test_bonuses_too_large_for_the_exact_chances_can_be_estimated():
    filled = dict.fromkeys(list(Category)[6:11], 0) | {"yahtzee": 50}
    card = Scorecard(filled, rules=Rules(yahtzee_bonus=10**6))
    game = Game.from_cards({"Ann": card, "Ben": card}).roll(faces="66666")
    with pytest.raises(advice.TooLargeError):
        advice.win_chances(game)
    # Ann is a bonus ahead. Ben needs one just to draw level, and gets it in under half his games.
    assert 0.75 < advice.estimate_win_chances(game)["Ann"] < 1


def share_really_won(game, levels, games):
    rng, wins = random.Random(0), Counter()
    for _ in range(games):
        now = game
        while not now.is_over:
            now = advice.play_turn(now, level=levels.get(now.player, "best"), rng=rng)
        for winner in now.winners:
            wins[winner] += 1 / len(now.winners) / games
    return wins


@pytest.mark.parametrize(("level", "games"), first_few(1, [("easy", 800), ("normal", 4000)]))
def test_the_chances_at_a_level_are_those_of_games_really_played(level, games):
    card = card_with_open("fours", "sixes", "chance")
    game, levels = Game.from_cards({"Bot": card, "Ann": card}), {"Bot": level}
    played = share_really_won(game, levels, games)["Bot"]
    exact = advice.win_chances(game, levels=levels)["Bot"]
    assert exact == pytest.approx(played, abs=3 * 0.5 / math.sqrt(games))
    estimate = advice.estimate_win_chances(game, levels=levels, samples=100_000)["Bot"]
    assert estimate == pytest.approx(exact, abs=0.005)
    assert exact < 0.495


@pytest.mark.slow
@pytest.mark.parametrize("level", ["easy", "normal"])
def test_a_level_from_the_first_roll_against_whole_games_really_played(level):
    game, levels = Game(["Bot", "Ann"]), {"Bot": level}
    played = share_really_won(game, levels, 2000)["Bot"]
    estimate = advice.estimate_win_chances(game, levels=levels, samples=20_000)["Bot"]
    assert estimate == pytest.approx(played, abs=0.035)
    assert estimate < 0.46


@pytest.mark.parametrize(
    ("faces", "level", "box"),
    [
        # Sixes usually brings 18 and Three of a Kind 21, so 6 over counted twice beats 8 over.
        ("66665", "normal", "sixes"),
        ("66665", "easy", "three_of_a_kind"),
        # Both boxes are 6 under, so Sixes would win the tie if it did not count twice.
        ("66111", "normal", "three_of_a_kind"),
    ],
)
def test_the_normal_level_counts_upper_boxes_double(faces, level, box):
    game = Game.from_cards({"Bot": card_with_open("sixes", "three_of_a_kind")})
    for _ in range(3):
        game = game.roll(faces=faces)
    assert advice.play_turn(game, level=level).history[-1].category == box


def plain_share(own, rival, rivals):
    """A player's share against so many rivals who are alike, by counting those who tie."""
    share = Fraction(0)
    for total, chance in own.items():
        below = sum(p for other, p in rival.items() if other < total)
        for ties in range(rivals + 1):
            ways = math.comb(rivals, ties) * rival.get(total, 0) ** ties * below ** (rivals - ties)
            share += chance * Fraction(ways) / (ties + 1)
    return float(share)


@pytest.mark.parametrize("rivals", [1, 2, 39, 41, 62, 64, 500])
@pytest.mark.parametrize("top", [Fraction(1, 1000), Fraction(1, 10), Fraction(9, 10)])
def test_ties_among_many_players_are_split_exactly(rivals, top):
    own = {5: Fraction(1, 2), 7: Fraction(1, 4), 9: Fraction(1, 4)}
    rival = {5: (1 - top) / 2, 7: (1 - top) / 2, 9: top}
    spreads = [
        outlooks.Spread(np.array(list(one)), np.array(list(one.values()), dtype=float))
        for one in [own, *[rival] * rivals]
    ]
    found = shares(spreads)
    assert (found[0], sum(found)) == pytest.approx((plain_share(own, rival, rivals), 1), rel=1e-11)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"levels": {"Bob": "easy"}}, "'Bob', who is not one of"),
        ({"levels": {"Ben": "hard"}}, r"levels\['Ben'\] is 'hard'"),
        ({"levels": "easy"}, "a dict from players to levels"),
        ({"samples": 0}, "samples is 0"),
        ({"samples": 10**7}, "1,000,000"),
        ({"seed": -1}, "seed is -1"),
    ],
)
def test_bad_arguments_are_named(arguments, words):
    with pytest.raises(YahtzeeError, match=words):
        advice.estimate_win_chances(GAME, **arguments)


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
        (["--game=-", "12345", "--rolls-left=3"], GAME.to_json(), 2, "choose from 0, 1, 2"),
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
