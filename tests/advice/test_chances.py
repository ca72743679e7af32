import json
import math
import os
import random
import signal
import threading
from collections import Counter
from functools import cache
from itertools import combinations, product

import pytest
from hypothesis import given

from yahtzee_rules import Category, Rules, Scorecard, YahtzeeError, advice, totals
from yahtzee_rules.cli import main
from yahtzee_rules.game import Game, GameOverError, NotRolledError

from ..support import oracle
from ..support.common import late_cards
from ..support.effort import examples, first_few
from ..support.solvers import ALMOST, plain_solver, throws

ROLLS = [(1, 2, 3, 4, 6), (2, 2, 6, 6, 6), (1,) * 5, (6,) * 5]
ENDGAMES = [
    ("forced-joker", ["yahtzee", "sixes"], 60),
    ("hasbro-2016", ["four_of_a_kind", "large_straight"], 30),
    ("free-joker, yahtzee_bonus=7, upper_bonus_threshold=60", ["aces", "full_house"], 33),
    ("no-joker, five_of_a_kind_is_full_house=true", ["yahtzee", "full_house"], 51),
    ("wild-joker, bonus_after_zero=true", ["yahtzee", "large_straight"], 100),
]


def endgame(name, open_boxes):
    boxes = {box: points for box, points in ALMOST.items() if box not in open_boxes}
    return Scorecard(boxes, rules=Rules.named(name)), frozenset(boxes.items())


def plain_spread(card):
    """The chance of each final total, by walking every roll and doing as `advise` says."""

    @cache
    def from_roll(filled, bonuses, roll, rolls_left):
        boxes = dict(filled)
        now = Scorecard(boxes, yahtzee_bonuses=bonuses, rules=card.rules)
        best = advice.advise(now, roll, rolls_left)[0]
        if best.category is None:
            return kept(filled, bonuses, best.keep, rolls_left)
        house = card.rules.name, card.rules.five_of_a_kind_is_full_house
        move = best.category.value, oracle.placements(boxes, roll, *house)[best.category]
        return kept(filled | {move}, bonuses + oracle.earns_bonus(boxes, roll, house[0]), (), 3)

    @cache
    def kept(filled, bonuses, keep, rolls_left):
        if len(filled) == 13:
            rules = card.rules
            house = rules.yahtzee_bonus, rules.upper_bonus, rules.upper_bonus_threshold
            return {oracle.grand_total(dict(filled), bonuses, *house): 1}
        found = Counter()
        for roll, chance in throws(keep):
            for total, p in from_roll(filled, bonuses, roll, rolls_left - 1).items():
                found[total] += chance * p
        return found

    return kept(frozenset((box.value, p) for box, p in card.boxes.items()), 0, (), 3)


def by_choice(options):
    return {option.category or option.keep: option.chance for option in options}


@pytest.mark.parametrize(("name", "open_boxes", "to_find"), first_few(1, ENDGAMES))
def test_endgames_against_plain_solvers(name, open_boxes, to_find):
    card, filled = endgame(name, open_boxes)
    spread, target = advice.distribution(card), totals(card).grand_total + to_find
    assert dict(spread.probabilities) == pytest.approx(plain_spread(card), abs=1e-9)
    plain = plain_solver(card.rules, worth=lambda total: total >= target)
    for roll, rolls_left in product(ROLLS, range(3)):
        options = advice.advise_to_reach(card, roll, rolls_left, target)
        assert by_choice(options) == pytest.approx(plain(filled, 0, roll, rolls_left), abs=1e-6)
        assert options[0].chance == max(by_choice(options).values())
    best = sum(p * max(plain(filled, 0, roll, 2).values()) for roll, p in throws(()))
    assert advice.chance_to_reach(card, target) == pytest.approx(best, abs=1e-6)


def share(total, rivals):
    return sum(
        math.prod(p for _, p in ends) / (1 + sum(t == total for t, _ in ends))
        for ends in product(*(rival.items() for rival in rivals))
        if all(t <= total for t, _ in ends)
    )


def test_three_players_against_plain_solvers():
    cards = {
        name: endgame("hasbro-2016", [box])[0]
        for name, box in [("Ann", "chance"), ("Ben", "chance"), ("Cy", "four_of_a_kind")]
    }
    game, spreads = Game.from_cards(cards), {name: plain_spread(c) for name, c in cards.items()}
    rivals = {name: [s for other, s in spreads.items() if other != name] for name in cards}
    assert advice.win_chances(game) == pytest.approx(
        {name: sum(p * share(t, rivals[name]) for t, p in spreads[name].items()) for name in cards}
    )
    plain = plain_solver(game.rules, worth=cache(lambda total: share(total, rivals["Ann"])))
    for roll in ROLLS:
        assert by_choice(advice.advise_to_win(game.roll(faces=roll))) == pytest.approx(
            plain(endgame("hasbro-2016", ["chance"])[1], 0, roll, 2), abs=1e-6
        )
    with pytest.raises(NotRolledError):
        advice.advise_to_win(game)
    assert advice.win_chances(game.resign("Cy")) == pytest.approx({"Ann": 0.5, "Ben": 0.5, "Cy": 0})


@examples(20)
@given(late_cards())
def test_the_solvers_agree_with_each_other(card):
    spread = advice.distribution(card)
    assert sum(spread.probabilities.values()) == pytest.approx(1)
    assert spread.mean == pytest.approx(advice.expected_score(card))
    for target in map(spread.quantile, (0, 0.3, 0.9, 1)):
        assert advice.chance_to_reach(card, target) >= spread.at_least(target) - 1e-6
    assert advice.chance_to_reach(card, 10**6) == 0
    games = advice.simulate(card, 20_000, seed=0)
    assert set(games.tolist()) <= set(spread.probabilities)
    for total in map(spread.quantile, (0.2, 0.5, 0.9)):
        assert (games >= total).mean() == pytest.approx(spread.at_least(total), abs=0.015)
    for roll, rolls_left in product(ROLLS, range(3)) if card.open_boxes else ():
        assert advice.best_move(card, roll, rolls_left) == advice.advise(card, roll, rolls_left)[0]


@pytest.mark.slow
def test_a_seed_repeats_a_simulation_of_whole_games():
    games = advice.simulate(Scorecard(), 20_000, seed=1)
    assert games.mean() == pytest.approx(254.2142, abs=3 * 60 / 20_000**0.5)
    card = endgame(*ENDGAMES[0][:2])[0]
    assert (advice.simulate(card, 99, seed=1) == advice.simulate(card, 99, seed=1)).all()


@pytest.mark.slow
def test_each_level_beats_the_one_below():
    def average(level):
        rng, points = random.Random(0), 0
        for _ in range(200):
            game = Game(["Ann"])
            while not game.is_over:
                game = advice.play_turn(game, level=level, rng=rng)
            points += game.standings[0][1]
        return points / 200

    assert 200 < average("easy") < average("normal") < average("best")


def test_a_review_follows_the_chances_to_the_result():
    card = Scorecard(dict.fromkeys(list(Category)[:12], 0))
    game = Game.from_cards({"Ann": card, "Ben": card})
    game = game.roll(faces="66556").place("chance").roll(faces="11223").place("chance")
    ann, ben = advice.review(game)
    assert ann.win_chances[0] == (13, None, pytest.approx(0.5))
    assert ann.win_chances[1].chance == pytest.approx(
        share(game.standings[0][1], [plain_spread(card)])
    )
    assert (ann.win_chances[-1].chance, ben.win_chances[-1].chance) == pytest.approx((1, 0))
    # Five dice with two throws left are worth 4.25 each, and Ben took 9.
    assert ben.skill == pytest.approx(9 - 5 * 4.25)
    assert ben.par + ben.luck + ben.skill == pytest.approx(ben.result)


@pytest.mark.parametrize(
    "solve",
    [
        advice.distribution,
        lambda card, progress: advice.chance_to_reach(card, 77, progress=progress),
    ],
)
def test_a_cancelled_solve_leaves_nothing_wrong_behind(solve):
    # The upper bonus is already made, so its threshold only tells the solvers apart.
    filled = dict.fromkeys(list(Category)[:9], 0) | {"aces": 5}
    cancelled, whole = (Scorecard(filled, rules=Rules(upper_bonus_threshold=n)) for n in (4, 5))
    advice.expected_score(cancelled)
    with pytest.raises(ZeroDivisionError):
        solve(cancelled, progress=lambda done, total: 1 / (done < total / 2))
    assert solve(cancelled, progress=None) == solve(whole, progress=None)


def test_too_large_a_solve_is_refused_before_it_starts():
    card = Scorecard(
        dict.fromkeys(list(Category)[6:11], 0) | {"yahtzee": 50}, rules=Rules(yahtzee_bonus=10**6)
    )
    with pytest.raises(advice.TooLargeError, match="1,200"):
        advice.distribution(card, progress=lambda done, total: pytest.fail("it began"))
    with pytest.raises(advice.TooLargeError):
        advice.chance_to_reach(card, 2 * 10**6, progress=lambda *_: pytest.fail("it began"))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_child_forked_during_a_solve_can_solve():
    card = Scorecard(dict.fromkeys(list(Category)[:9], 0), rules=Rules(upper_bonus=91))
    solving, forked = threading.Event(), threading.Event()
    pause = {"progress": lambda *_: (solving.set(), forked.wait())}
    thread = threading.Thread(target=advice.expected_score, args=[card], kwargs=pause)
    thread.start()
    assert solving.wait(30)
    if not (child := os.fork()):
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.alarm(30)
        os._exit(round(advice.expected_score(card)))
    forked.set()
    thread.join()
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == round(advice.expected_score(card))


def test_bad_arguments_are_named():
    card = endgame("hasbro-2016", ["chance"])[0]
    for call, words in [
        (lambda: advice.chance_to_reach(card, "280"), "target is '280'"),
        (lambda: advice.simulate(card, -1), "games is -1"),
        (lambda: advice.simulate(card, 1, seed="x"), "seed is 'x'"),
        (lambda: advice.distribution(card).quantile(50), "q is 50"),
        (lambda: advice.play_turn(Game(["Ann"]), level="hard"), "level is 'hard'"),
    ]:
        with pytest.raises(YahtzeeError, match=words):
            call()
    with pytest.raises(GameOverError):
        advice.best_move(Scorecard(ALMOST), "12345", 0)


def test_the_commands_play_for_a_target(capsys):
    card = ["--card", ",".join(f"{box}=0" for box in list(Category)[:12]), "--target", "30"]
    assert main(["odds", *card, "--json"]) == 0
    # Every die must come up 6 within three throws.
    found = json.loads(capsys.readouterr().out)
    assert found["playing_for_the_target"] == pytest.approx((1 - (5 / 6) ** 3) ** 5, abs=1e-6)
    # For the mean, the first throw keeps a 5 too, and the second a 4 or 5.
    assert found["playing_for_the_mean"] == pytest.approx((1 / 6 + 4 / 6 * (1 / 6 + 1 / 12)) ** 5)
    assert main(["advise", "56666", *card, "--json"]) == 0
    options = json.loads(capsys.readouterr().out)["options"]
    assert (options[0]["keep"], options[0]["chance"]) == ([6] * 4, pytest.approx(11 / 36))
    assert len(options) == 1 + len({k for n in range(5) for k in combinations("56666", n)})
