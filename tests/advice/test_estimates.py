"""Estimated chances of winning, and the computer's levels."""

import math
import random
import statistics
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from yahtzee_rules import Category, Rules, Scorecard, YahtzeeError, advice
from yahtzee_rules.advice import outlooks
from yahtzee_rules.advice.shares import shares
from yahtzee_rules.game import Game

from ..support.effort import first_few
from ..support.solvers import ALMOST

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
