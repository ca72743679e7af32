"""Every situation, and the card check, against the naive oracle."""

import random
from itertools import compress, product, repeat

import pytest

from yahtzee_rules import (
    ImpossibleCardError,
    Rules,
    Scorecard,
    joker_status,
    legal_placements,
    order_of_play,
    place,
    score,
)

from ..support import oracle
from ..support.effort import first_few

OTHER_BOXES = [box for box in oracle.BOXES if box != "yahtzee"]


@pytest.mark.slow
@pytest.mark.parametrize("yahtzee", [{}, {"yahtzee": 0}, {"yahtzee": 50}], ids=str)
def test_every_situation(yahtzee):
    editions, situations = {name: Rules.named(name) for name in oracle.EDITIONS}, 0
    ordinary = [roll for roll in oracle.ROLLS if roll not in oracle.FIVE_ALIKE]
    for chosen in product([False, True], repeat=12):
        filled = {box: 5 * (box == "chance") for box in compress(OTHER_BOXES, chosen)} | yahtzee
        # The oracle looks at the edition only for five alike.
        expected = [oracle.placements(filled, roll, None) for roll in ordinary]
        for edition, rules in editions.items():
            card = Scorecard(filled, rules=rules)
            assert list(map(legal_placements, repeat(card), ordinary)) == expected, card
            for roll in oracle.FIVE_ALIKE:
                assert legal_placements(card, roll) == oracle.placements(filled, roll, edition)
                status = joker_status(card, roll)
                assert (status is not None) == oracle.is_extra_yahtzee(filled, roll)
                assert not status or status.bonus == 100 * oracle.earns_bonus(filled, roll)
            situations += len(oracle.ROLLS)
    assert situations * 3 == 3_096_576 * len(editions)


@pytest.mark.slow
@pytest.mark.parametrize("name", [mix for mix in oracle.HOUSE_MIXES if mix not in oracle.EDITIONS])
def test_every_extra_yahtzee_under_house_rules(name):
    rules = Rules.named(name)
    for chosen, in_box in product(product([False, True], repeat=12), [0, 50]):
        filled = {box: 5 * (box == "chance") for box in compress(OTHER_BOXES, chosen)}
        card = Scorecard(filled := filled | {"yahtzee": in_box}, rules=rules)
        for roll in oracle.FIVE_ALIKE:
            assert legal_placements(card, roll) == oracle.placements(filled, roll, name)
        status = joker_status(card, roll)
        assert not status or status.bonus == 100 * oracle.earns_bonus(filled, roll, name)


def accepted_counts(boxes, rules):
    counts = set()
    for count in range(14):
        try:
            card = Scorecard(boxes, yahtzee_bonuses=count, rules=rules)
        except ImpossibleCardError:
            continue
        counts.add(count)
        replayed = Scorecard(rules=rules)
        for dice, box in order_of_play(card):
            replayed = place(replayed, dice, box)
        assert replayed == card
    return counts


def joker_like_boxes(rng, size):
    """Mostly points that five alike can give, since only those can carry a bonus."""
    boxes = {"yahtzee": rng.choice([50] * 4 + [0])}
    for box in rng.sample(OTHER_BOXES, size):
        roll = rng.choice(oracle.FIVE_ALIKE if rng.random() < 0.8 else oracle.ROLLS)
        if box in oracle.UPPER and rng.random() < 0.4:
            roll = oracle.FIVE_ALIKE[oracle.UPPER.index(box)]
        boxes[box] = oracle.points(roll, box, joker=rng.random() < 0.6)
    return boxes


@pytest.mark.parametrize("edition", first_few(8, oracle.HOUSE_MIXES))
@pytest.mark.parametrize(
    "sizes",
    [[*range(7)] * 2, pytest.param([*range(5, 9)] * 4 + [9, 10], marks=pytest.mark.slow)],
    ids=["small", "large"],
)
def test_the_card_check_agrees_with_a_search_over_orders_of_play(edition, sizes):
    rng = random.Random(edition)
    for size in sizes:
        boxes, five_is_house = joker_like_boxes(rng, size), rng.random() < 0.2
        rules = Rules.named(f"{edition}, five_of_a_kind_is_full_house={five_is_house}")
        expected = oracle.bonus_counts(boxes, edition, five_is_house)
        assert accepted_counts(boxes, rules) == expected, boxes


@pytest.mark.parametrize("edition", oracle.EDITIONS)
@pytest.mark.parametrize(
    "boxes",
    [
        {"aces": 1, "twos": 2, "threes": 3, "fours": 4, "fives": 5, "sixes": 6, "full_house": 0},
        {"aces": 5, "twos": 10, "threes": 15, "fours": 20, "fives": 25, "sixes": 30}
        | {"full_house": 0, "large_straight": 40},
        dict.fromkeys(oracle.LOWER, 0) | {"chance": 7, "aces": 0, "twos": 0},
    ],
    ids=["a zero needs an open upper box", "upper boxes need five alike", "forced zeros"],
)
def test_the_card_check_where_order_matters_most(boxes, edition):
    boxes = boxes | {"yahtzee": 50}
    assert accepted_counts(boxes, Rules.named(edition)) == oracle.bonus_counts(boxes, edition)


@pytest.mark.parametrize("box", oracle.BOXES)
def test_a_box_holds_exactly_what_some_roll_gives(box):
    possible = {oracle.points(roll, box) for roll in oracle.ROLLS}
    for points in range(-1, 52):
        assert accepted_counts({box: points}, Rules()) == ({0} if points in possible else set())


def test_the_number_of_rolls_that_make_each_pattern():
    rolls = list(product(range(1, 7), repeat=5))
    counts = [sum(score(roll, box) > 0 for roll in rolls) for box in oracle.LOWER]
    assert counts == [1656, 156, 300, 1200, 240, 6, 7776]
