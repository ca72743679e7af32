import json
import random

import pytest
import yatzy_solver
from hypothesis import given
from hypothesis import strategies as st

from yahtzee_rules import (
    Category,
    IllegalPlacementError,
    Rules,
    Scorecard,
    joker_status,
    judge,
    legal_placements,
    place,
    strategies,
    totals,
)

from ..support import oracle
from ..support.common import assert_is_a_value, plain_rolls
from ..support.effort import examples


def oracle_total(boxes, bonuses, rules):
    return oracle.grand_total(
        boxes, bonuses, rules.yahtzee_bonus, rules.upper_bonus, rules.upper_bonus_threshold
    )


@examples(60)
@given(strategies.rules(), st.data())
def test_listed_accepted_and_allowed_are_the_same_thing(rules, data):
    card, boxes, bonuses = Scorecard(rules=rules), {}, 0
    edition = rules.name
    for _ in range(13):
        roll, before = data.draw(plain_rolls), card.to_dict()
        listed = legal_placements(card, roll)
        expected = oracle.placements(
            boxes, tuple(roll), edition, rules.five_of_a_kind_is_full_house
        )
        assert list(listed.items()) == list(expected.items())
        earned = oracle.earns_bonus(boxes, roll, edition) and rules.yahtzee_bonus > 0
        for box in Category:
            ruling = judge(card, roll, box)
            assert ruling.legal == bool(ruling) == (box in listed)
            assert (ruling.alternatives, ruling.rules) == (listed, rules)
            assert str(ruling).startswith("Not allowed") == (not ruling.legal)
            assert str(ruling).startswith("Allowed") == (ruling.points > 0)
            if box in listed:
                after = place(card, roll, box)
                assert after[box] == ruling.points == listed[box]
                assert ruling.yahtzee_bonus == earned * rules.yahtzee_bonus
                gain = totals(after).grand_total - totals(card).grand_total
                assert gain == ruling.points + ruling.yahtzee_bonus + ruling.upper_bonus
            else:
                with pytest.raises(IllegalPlacementError) as caught:
                    place(card, roll, box)
                assert (caught.value.ruling, str(caught.value)) == (ruling, ruling.summary)
                assert ruling.points == ruling.yahtzee_bonus == ruling.upper_bonus == 0
        listed.clear()
        assert card.to_dict() == before
        assert legal_placements(card, roll) == expected

        box = data.draw(st.sampled_from(sorted(expected, key=lambda name: name != "yahtzee")))
        card, boxes, bonuses = (
            place(card, roll, box),
            boxes | {box: expected[box]},
            bonuses + earned,
        )
        assert card == Scorecard(boxes, yahtzee_bonuses=bonuses, rules=rules)
        assert list(card.open_boxes) == [name for name in oracle.BOXES if name not in boxes]
        sums = totals(card)
        parts = sums.upper + sums.upper_bonus + sums.lower + sums.yahtzee_bonus
        assert parts == sums.grand_total == oracle_total(boxes, bonuses, rules)
    assert card.is_complete


@given(strategies.scorecards(), strategies.dice(), st.sampled_from(Category))
def test_values_round_trip(card, roll, box):
    ruling = judge(card, roll, box)
    for value in (
        card,
        card.rules,
        totals(card),
        ruling,
        ruling.dice,
        box,
        joker_status(card, roll),
    ):
        assert_is_a_value(value)
    assert Scorecard.from_dict(json.loads(json.dumps(card.to_dict()))) == card
    assert Rules.named(card.rules.name) == card.rules


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("forced-joker", "american+forced-joker"),
        ("free-joker", "american"),
        ("no-joker", "american+no-joker"),
    ],
)
def test_whole_games_agree_with_yatzy_solver(ours, theirs):
    rng, variant = random.Random(ours), yatzy_solver.Variant(theirs)
    their_name = dict(zip(Category, variant.categories, strict=True))
    bonuses = 0
    for _ in range(500):
        card, game = Scorecard(rules=Rules.named(ours)), yatzy_solver.Game(variant)
        while not card.is_complete:
            roll = rng.choices(range(1, 7), k=5) if rng.random() < 0.4 else [rng.randint(1, 6)] * 5
            listed = legal_placements(card, roll)
            actions = variant.legal_actions(variant.start_turn(game.state, roll))
            assert [f"score {their_name[box]}" for box in listed] == [
                action for action in actions if action.startswith("score")
            ]
            box = rng.choice(list(listed))
            card = place(card, roll, box)
            assert game.score(roll, their_name[box])["points"] == listed[box]
            assert game.total == totals(card).grand_total
        bonuses += card.yahtzee_bonuses
    assert bonuses > 500
