import random
import statistics
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
from hypothesis import given

from yahtzee_rules import InvalidRollsError, Rules, Scorecard, advice, totals
from yahtzee_rules.advice import advise, expected_score
from yahtzee_rules.game import Game

from ..support import oracle
from ..support.common import assert_is_a_value, late_cards
from ..support.effort import examples, first_few
from ..support.solvers import ALMOST, OPTIMA, plain_solver, throws


@pytest.mark.slow
@pytest.mark.parametrize("name", OPTIMA)
def test_the_known_optima(name):
    assert expected_score(Scorecard(rules=Rules.named(name))) == pytest.approx(
        OPTIMA[name], abs=1e-8
    )


@pytest.mark.slow
def test_verhoeffs_position():
    options = advise(Scorecard(rules=Rules.named("free-joker")), "11666", 2)
    full_house = next(option for option in options if option.category == "full_house")
    assert (options[0].keep, round(options[0].expected_score, 2)) == ((6, 6, 6), 265.12)
    assert (full_house.keep, round(full_house.expected_score, 2)) == (None, 253.91)
    assert len(options) == 13 + 3 * 4 - 1
    assert_is_a_value(options[0], advice)


@pytest.mark.slow
def test_games_played_by_the_advice_average_the_optimum():
    rng, scores = random.Random(0), []
    for _ in range(400):
        game = Game(["Ann"]).roll(rng=rng)
        while not game.is_over:
            best = advise(game.card, game.dice, game.rolls_left)[0]
            game = game.place(best.category) if best.category else game
            if not game.is_over:
                game = game.roll(best.keep or (), rng=rng)
        scores.append(game.standings[0][1])
    standard_error = statistics.stdev(scores) / len(scores) ** 0.5
    assert abs(statistics.mean(scores) - OPTIMA["hasbro-2016"]) < 3 * standard_error


ALMOST |= dict.fromkeys(set(oracle.LOWER) - {"chance"}, 0) | {"yahtzee": 50}


ENDGAMES = [
    ("hasbro-2016", ["four_of_a_kind", "large_straight"]),
    ("hasbro-2016", ["aces", "sixes"]),
    ("forced-joker", ["yahtzee", "fours"]),
    ("free-joker", ["twos", "full_house", "small_straight"]),
    ("no-joker, five_of_a_kind_is_full_house=true", ["yahtzee", "full_house"]),
    (
        "forced-joker, yahtzee_bonus=500, upper_bonus=80, upper_bonus_threshold=70",
        ["sixes", "aces"],
    ),
    ("wild-joker", ["fours", "large_straight"]),
    ("wild-joker, joker_after_zero=false, yahtzee_bonus=0", ["yahtzee", "large_straight"]),
    ("forced-joker, joker_after_zero=false, bonus_after_zero=true", ["yahtzee", "full_house"]),
    ("free-joker, upper_bonus_threshold=0, yahtzee_bonus=0", ["threes", "chance"]),
    ("hasbro-2016, upper_bonus_threshold=1000, upper_bonus=0", ["fives"]),
]


@pytest.mark.parametrize(("name", "open_boxes"), first_few(2, ENDGAMES))
def test_endgames_against_a_plain_solver(name, open_boxes):
    boxes = {box: points for box, points in ALMOST.items() if box not in open_boxes}
    card = Scorecard(boxes, rules=Rules.named(name))
    plain = plain_solver(card.rules)
    for roll, rolls_left in product(
        [(1, 2, 3, 4, 6), (2, 2, 6, 6, 6), *oracle.FIVE_ALIKE], range(3)
    ):
        options = advise(card, roll, rolls_left)
        scores = [option.expected_score for option in options]
        assert scores == sorted(scores, reverse=True)
        assert {o.category or o.keep: o.expected_score for o in options} == pytest.approx(
            plain(frozenset(boxes.items()), 0, roll, rolls_left), abs=1e-9
        )


@examples(30)
@given(late_cards())
def test_a_turn_is_worth_the_average_of_its_first_rolls(card):
    if card.is_complete:
        assert (expected_score(card), advise(card, "12345", 2)) == (totals(card).grand_total, [])
    else:
        average = sum(p * advise(card, roll, 2)[0].expected_score for roll, p in throws(()))
        assert expected_score(card) == pytest.approx(average)


def half_card(**house_rules):
    return Scorecard(dict.fromkeys(oracle.BOXES[3:9], 0), rules=Rules(**house_rules))


def test_only_what_is_new_is_solved_and_progress_says_so():
    calls = []
    for _ in range(2):
        expected_score(half_card(upper_bonus=36), progress=lambda *call: calls.append(call))
    done, total = zip(*calls, strict=True)
    assert list(done) == sorted(set(done))
    assert done[-1] == total[0] < 1000


def test_a_cancelled_solve_and_racing_threads_give_the_same_answer():
    # The upper bonus is out of reach, so its size only tells the solvers apart.
    expected = expected_score(half_card(upper_bonus=37))
    with pytest.raises(ZeroDivisionError):
        expected_score(half_card(upper_bonus=38), progress=lambda done, total: 1 / (done < 50))
    with ThreadPoolExecutor(8) as pool:
        cards = [half_card(upper_bonus=bonus) for bonus in [38, 39, 40, 41, 42, 43] * 4]
        assert set(pool.map(expected_score, cards)) == {expected}


def test_dice_on_the_table_leave_at_most_two_rolls():
    with pytest.raises(InvalidRollsError, match="from 0 to 2"):
        advise(Scorecard(), "12345", 3)
