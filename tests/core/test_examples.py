import tomllib
from itertools import product
from pathlib import Path

import pytest

from yahtzee_rules import Rules, Scorecard, judge, legal_placements, place, score, totals

from .. import oracle

EXAMPLES = tomllib.loads((Path(__file__).parents[1] / "data/examples.toml").read_text())


def examples(kind):
    cases = [
        pytest.param(case, Rules.named(name), id=f"{case['source']}, {name}")
        for case in EXAMPLES[kind]
        for name in case.get("rules", oracle.EDITIONS)
    ]
    return pytest.mark.parametrize(("case", "rules"), cases)


@examples("scores")
def test_scores(case, rules):
    offered = legal_placements(Scorecard(rules=rules), case["dice"])
    for box, points in case["points"].items():
        assert score(case["dice"], box, rules=rules) == offered[box] == points


@examples("moves")
def test_moves(case, rules):
    ruling = judge(Scorecard(case["card"], rules=rules), case["dice"], case["box"])
    assert {name: getattr(ruling, name) for name in case["expected"]} == case["expected"]


@examples("totals")
def test_totals(case, rules):
    sums = totals(Scorecard(case["card"], rules=rules))
    assert {name: getattr(sums, name) for name in case["expected"]} == case["expected"]


def test_the_number_of_rolls_that_make_each_pattern():
    rolls = list(product(range(1, 7), repeat=5))
    counts = [sum(score(roll, box) > 0 for roll in rolls) for box in oracle.LOWER]
    assert counts == [1656, 156, 300, 1200, 240, 6, 7776]


UPPER_TURNS = list(zip(oracle.FIVE_ALIKE, oracle.UPPER, strict=True))
ALL_YAHTZEES = [
    ("66666", "yahtzee"),
    *UPPER_TURNS,
    *(("66666", box) for box in oracle.LOWER if box != "yahtzee"),
]
BEST_WITHOUT_BONUSES = [
    *UPPER_TURNS,
    *(("66666", box) for box in [*oracle.KINDS, "chance", "yahtzee"]),
    ("22333", "full_house"),
    ("12344", "small_straight"),
    ("12345", "large_straight"),
]
WORST = [
    ("11111", "chance"),
    ("22346", "aces"),
    ("11346", "twos"),
    *(("11226", box) for box in oracle.BOXES if box not in ("aces", "twos", "sixes", "chance")),
    ("11225", "sixes"),
]


@pytest.mark.parametrize(
    ("names", "turns", "total"),
    [
        (oracle.EDITIONS[:3], ALL_YAHTZEES, 1575),
        (["no-joker"], ALL_YAHTZEES, 1480),
        ([*oracle.EDITIONS, "no-joker, yahtzee_bonus=0"], BEST_WITHOUT_BONUSES, 375),
        (oracle.EDITIONS, WORST, 5),
    ],
)
def test_extreme_totals_are_reached_by_legal_play(names, turns, total):
    for name in names:
        card = Scorecard(rules=Rules.named(name))
        for dice, box in turns:
            card = place(card, dice, box)
        assert card.is_complete
        assert totals(card).grand_total == total
