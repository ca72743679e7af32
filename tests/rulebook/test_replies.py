"""`settle` and `ask`, as a program calls them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yahtzee_rules import ImpossibleCardError
from yahtzee_rules.rulebook import ask, settle
from yahtzee_rules.strategies import scorecards

from ..support import oracle
from ..support.common import plain_rolls
from ..support.effort import examples


@examples(60)
@given(st.sampled_from(oracle.EDITIONS).flatmap(lambda name: scorecards(rules=name)), plain_rolls)
def test_a_card_whose_points_are_forgotten_allows_the_same_moves(card, roll):
    legal = oracle.placements(dict(card.boxes), tuple(roll), card.rules.name)
    for boxes in (card.boxes, dict.fromkeys(card.boxes, "filled")):
        moves = settle(roll, boxes=boxes, rules=card.rules).data["moves"]
        assert {move["category"]: move["points"] for move in moves} == legal
        allowed = [box for box in oracle.BOXES if settle(roll, box, boxes=boxes, rules=card.rules)]
        assert allowed == list(legal)


@pytest.mark.parametrize("box", ["large straight", None])
@pytest.mark.parametrize("rules", ["all", "Milton Bradley"])
@pytest.mark.parametrize("boxes", [None, {}, {"yahtzee": 50, "fours": "filled", "aces": None}])
def test_the_data_is_plain_json(box, rules, boxes):
    data = settle("44444", box, boxes=boxes, rules=rules).data
    assert json.loads(json.dumps(data)) == data


def test_a_move_is_true_under_all_editions_only_if_each_allows_it():
    boxes = {"yahtzee": 50, "fours": 12}
    assert settle("44444", "4k", boxes=boxes, rules="all")
    assert not settle("44444", "ls", boxes=boxes, rules="all")


def test_a_card_that_no_edition_allows_is_refused():
    with pytest.raises(ImpossibleCardError, match="Threes cannot hold 10"):
        settle("44444", boxes={"threes": 10}, rules="all")


def test_a_reply_is_false_if_no_question_fits():
    assert ask("who wins a tie").data["questions"][0]["id"] == "tie"
    assert not ask("who invented it")
