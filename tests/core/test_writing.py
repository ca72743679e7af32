"""Moves from their points alone, and changes to one box."""

from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from yahtzee_rules import (
    IllegalPlacementError,
    ImpossibleCardError,
    Scorecard,
    YahtzeeError,
    legal_entries,
    legal_placements,
    place,
    possible_scores,
    strategies,
    write,
)

from ..support import oracle
from ..support.effort import examples

KINDS_FILLED = {"fours": 12, "three_of_a_kind": 0, "four_of_a_kind": 0}


@pytest.mark.parametrize("box", oracle.BOXES)
def test_possible_scores(box):
    scores = {oracle.points(roll, box, joker) for roll in oracle.ROLLS for joker in (False, True)}
    assert possible_scores(box) == tuple(sorted(scores))


def written(card, box, points, bonus):
    try:
        return write(card, box, points, yahtzee_bonus=bonus)
    except YahtzeeError:
        return None


def assert_write_allows_the_results_of_place(card, box):
    placed = {
        place(card, roll, box) for roll in oracle.ROLLS if box in legal_placements(card, roll)
    }
    for points in range(-1, 52):
        by_bonus = {
            after.yahtzee_bonuses > card.yahtzee_bonuses: after
            for after in placed
            if after[box] == points
        }
        assert written(card, box, points, True) == by_bonus.get(True)
        assert written(card, box, points, False) == by_bonus.get(False)
        assert written(card, box, points, None) == by_bonus.get(False, by_bonus.get(True))


@given(strategies.scorecards(), st.data())
def test_write_allows_exactly_the_results_of_place(card, data):
    box = data.draw(st.sampled_from(card.open_boxes or oracle.BOXES))
    assert_write_allows_the_results_of_place(card, box)


@pytest.mark.slow
@pytest.mark.parametrize("edition", oracle.HOUSE_MIXES)
@pytest.mark.parametrize("house", ["", ", five_of_a_kind_is_full_house=true", ", yahtzee_bonus=0"])
def test_write_at_every_step_of_every_joker_rule(edition, house):
    lower_filled = KINDS_FILLED | dict.fromkeys(oracle.LOWER, 0) | {"chance": 5}
    for filled in ({}, {"fours": 12}, KINDS_FILLED, lower_filled):
        for in_yahtzee in (None, 0, 50):
            card = Scorecard(filled | {"yahtzee": in_yahtzee}, rules=edition + house)
            for box in oracle.BOXES:
                assert_write_allows_the_results_of_place(card, box)


def test_a_bonus_is_marked_by_itself_only_when_it_is_certain():
    card = Scorecard({"yahtzee": 50})
    assert write(card, "fours", 20).yahtzee_bonuses == 1
    card = write(card, "fours", 12)
    # 44435 makes 20 too, but no roll with just four alike does.
    assert write(card, "4k", 20).yahtzee_bonuses == 1
    assert write(card, "3k", 20).yahtzee_bonuses == 0
    assert write(card, "3k", np.int64(20), yahtzee_bonus=np.True_).yahtzee_bonuses == 1


@pytest.mark.parametrize(
    ("boxes", "rules", "move", "words"),
    [
        ({}, "hasbro-2016", ("fours", 13, None), r"cannot hold 13.*nearest: 12 or 16"),
        ({}, "hasbro-2016", ("4k", 20, True), "the Yahtzee box is still open"),
        ({"yahtzee": 0}, "hasbro-2016", ("fours", 20, True), "the Yahtzee box holds 0"),
        ({"yahtzee": 50}, "no-joker, yahtzee_bonus=0", ("fours", 20, True), "rules have none"),
        ({"yahtzee": 50}, "hasbro-2016", ("fours", 20, False), "takes 44444.*earns the bonus"),
        ({"yahtzee": 50}, "hasbro-2016", ("4k", 21, True), "nearest: 20 or 25"),
        ({"yahtzee": 50}, "free-joker", ("ls", 40, True), "scores 0 there.*Joker step 1 of 2"),
    ],
)
def test_what_no_roll_gives(boxes, rules, move, words):
    box, points, bonus = move
    with pytest.raises(ImpossibleCardError, match=words) as caught:
        write(Scorecard(boxes, rules=rules), box, points, yahtzee_bonus=bonus)
    (fault,) = caught.value.faults
    assert fault.code == ("impossible_score" if bonus is None else "impossible_bonus")


@pytest.mark.parametrize(
    ("move", "reason", "words"),
    [
        (("fours", 16, None), "box_filled", "Fours already holds 12"),
        (("yahtzee", 100, None), "box_filled", "bonus in another box"),
        (("chance", 30, None), "must_use_matching_upper", "66666.*Sixes.*Joker step 1 of 4"),
        (("ls", 40, True), "must_use_of_a_kind", "44444.*Four of a Kind.*Joker step 2 of 4"),
    ],
)
def test_what_the_rules_refuse(move, reason, words):
    box, points, bonus = move
    with pytest.raises(IllegalPlacementError, match=words) as caught:
        write(Scorecard({"yahtzee": 50, "fours": 12}), box, points, yahtzee_bonus=bonus)
    assert caught.value.ruling.reason == reason


@pytest.mark.parametrize(
    ("points", "bonus"), [("12", None), (12.0, None), (None, None), (True, None), (12, 100)]
)
def test_wrong_types(points, bonus):
    with pytest.raises(TypeError, match="expected") as caught:
        write(Scorecard(), "fours", points, yahtzee_bonus=bonus)
    assert isinstance(caught.value, YahtzeeError)


def test_with_box_keeps_the_rules_and_the_bonuses():
    boxes = {"yahtzee": 50, "fours": 20}
    card = Scorecard(boxes, yahtzee_bonuses=1, rules="free-joker")
    more = Scorecard(boxes | {"aces": 3}, yahtzee_bonuses=1, rules="free-joker")
    assert (card.with_box("1s", 3), more.with_box("ones", None)) == (more, card)
    fewer = Scorecard(boxes | {"fours": 16}, rules="free-joker")
    assert card.with_box("fours", 16, yahtzee_bonuses=0) == fewer
    for points in (13, 16, None):
        with pytest.raises(ImpossibleCardError):
            card.with_box("fours", points)


@examples(60)
@given(strategies.scorecards())
def test_legal_entries_are_the_results_of_place_over_all_rolls(card):
    placed = {box: set() for box in card.open_boxes}
    for roll in oracle.ROLLS:
        for box in placed:
            with suppress(IllegalPlacementError):
                placed[box].add(place(card, roll, box)[box])
    assert list(legal_entries(card).items()) == [(b, tuple(sorted(p))) for b, p in placed.items()]


def test_the_keypad_leaves_out_what_the_joker_rule_bars():
    assert legal_entries(Scorecard())["three_of_a_kind"][:2] == (0, 5)
    # Only 11111 makes 5, and after a Yahtzee it must go in Aces.
    assert legal_entries(Scorecard({"yahtzee": 50}))["three_of_a_kind"][:2] == (0, 6)
    with pytest.raises(TypeError, match="card is"):
        legal_entries({"yahtzee": 50})
