import json
import pickle
from pathlib import Path

import numpy as np
import pytest

from yahtzee_rules import (
    FORCED_JOKER,
    FREE_JOKER,
    Category,
    FormatError,
    ImpossibleCardError,
    Rules,
    Scorecard,
    UnknownCategoryError,
    place,
    totals,
)
from yahtzee_rules._support.tables import as_html, as_text
from yahtzee_rules._support.text import printable, width, win_words
from yahtzee_rules.tally import upper_bonus_for

SAVED = json.loads((Path(__file__).parents[1] / "data/card-v1.json").read_text())


def test_reading_a_card():
    card = place(Scorecard({"4s": np.int64(12), "twos": None, "ones": 0}), "12345", "chance")
    assert list(card.boxes.items()) == [("aces", 0), ("fours", 12), ("chance", 15)]
    assert {(type(box), type(points)) for box, points in card.boxes.items()} == {(Category, int)}
    assert (card["ones"], card[Category.TWOS], card.is_complete) == (0, None, False)
    assert repr(Scorecard()) == "Scorecard()"
    assert repr(Scorecard({"1s": 0}, rules=FREE_JOKER)) == (
        "Scorecard({Category.ACES: 0}, rules=Rules(joker=JokerRule.FREE))"
    )


def test_cards_differ_by_points_bonuses_and_rules():
    boxes = {"yahtzee": 50, "fours": 20}
    cards = [Scorecard(boxes), Scorecard(boxes, yahtzee_bonuses=1), Scorecard()]
    cards += [card.with_rules(FREE_JOKER) for card in cards]
    assert len(set(cards)) == len({hash(card) for card in cards}) == 6


def test_a_card_cannot_be_changed():
    given = {"aces": 3}
    card = Scorecard(given)
    given["twos"] = 4
    with pytest.raises(TypeError, match="read-only"):
        card.boxes["twos"] = 4
    with pytest.raises(AttributeError):
        card.yahtzee_bonuses = 1
    with pytest.raises(TypeError):
        list(card)
    assert pickle.loads(pickle.dumps(card.boxes)) == {"aces": 3}
    assert hash(card.boxes) == hash(Scorecard({"aces": 3}).boxes) != hash(Scorecard().boxes)


def faults_of(*args, **kwargs):
    with pytest.raises(ImpossibleCardError) as caught:
        Scorecard(*args, **kwargs)
    faults = caught.value.faults
    reasons = "; ".join(fault.message for fault in faults)
    assert str(caught.value) == f"no legal game gives this card: {reasons}"
    return [(fault.code, fault.category, fault.message) for fault in faults]


def test_every_fault_is_listed():
    boxes = {"aces": 1, "ones": 2, "threes": 10, "chance": 0, "sixes": 36, "fives": 5.0}
    assert faults_of(boxes, yahtzee_bonuses=1) == [
        ("repeated_box", "aces", "Aces is given twice, as 'aces' and 'ones'"),
        (
            "impossible_score",
            "threes",
            "Threes cannot hold 10: no roll scores that (nearest: 9 or 12)",
        ),
        ("impossible_score", "chance", "Chance cannot hold 0: no roll scores that (nearest: 5)"),
        ("impossible_score", "sixes", "Sixes cannot hold 36: no roll scores that (nearest: 30)"),
        ("impossible_score", "fives", "Fives cannot hold 5.0: expected a whole number of points"),
        (
            "impossible_bonus",
            None,
            "1 Yahtzee bonus is marked, but the Yahtzee box is open, "
            "and every edition needs 50 there",
        ),
    ]


@pytest.mark.parametrize(
    ("boxes", "count", "rules", "words"),
    [
        ({}, -1, "no-joker", "yahtzee_bonuses is -1; expected a count from 0 to 12"),
        (None, False, "no-joker", "yahtzee_bonuses is False"),
        (None, 1, "no-joker", "the Yahtzee box is open"),
        ({}, True, "no-joker", "yahtzee_bonuses is True"),
        (
            {"yahtzee": 0, "aces": 5},
            2,
            "no-joker",
            "2 Yahtzee bonuses are marked, but the Yahtzee box holds 0",
        ),
        ({"yahtzee": 50, "aces": 5}, 1, "no-joker, yahtzee_bonus=0", "have no Yahtzee bonus"),
        ({"yahtzee": 50, "aces": 5}, 10**9, "no-joker", "under no-joker the boxes allow 1"),
        ({"yahtzee": 50, "aces": 4}, 1, "free-joker", "(possible under no edition)"),
        ({"yahtzee": 50, "aces": [5]}, 1, "free-joker", "the boxes allow 0"),
        (
            {"yahtzee": 50, "chance": 20},
            1,
            "forced-joker",
            "(possible under free-joker and no-joker)",
        ),
    ],
)
def test_impossible_bonuses(boxes, count, rules, words):
    code, category, message = faults_of(boxes, yahtzee_bonuses=count, rules=Rules.named(rules))[-1]
    assert (code, category) == ("impossible_bonus", None)
    assert words in message


def test_a_bad_score_does_not_make_a_good_bonus_look_bad():
    faults = faults_of({"yahtzee": 50, "fours": 13, "3k": 20}, yahtzee_bonuses=1)
    assert [code for code, _, _ in faults] == ["impossible_score"]


def test_a_bonus_of_one_point_is_still_marked():
    card = Scorecard({"yahtzee": 50}, rules=Rules(yahtzee_bonus=1))
    assert place(card, "11111", "aces").yahtzee_bonuses == 1


def test_other_rules_check_the_card_again():
    card = Scorecard({"yahtzee": 50, "chance": 20}, yahtzee_bonuses=1, rules=FREE_JOKER)
    with pytest.raises(ImpossibleCardError):
        card.with_rules(FORCED_JOKER)


def test_unreadable_boxes():
    with pytest.raises(UnknownCategoryError, match=r"^'sixs' .*\? 'chanse' .*\?$"):
        Scorecard({"sixs": 6, "aces": 1, "chanse": 9})
    with pytest.raises(FormatError, match=r"boxes is \[\]; expected a mapping"):
        Scorecard([])


@pytest.mark.parametrize(
    ("sixes", "twos", "status", "needed"),
    [(18, None, "undecided", 10), (18, 8, "lost", 2), (18, 10, "earned", 0), (24, 10, "earned", 0)],
)
def test_the_upper_bonus_is_in_play_until_out_of_reach(sixes, twos, status, needed):
    boxes = {"aces": 0, "threes": 3, "fours": 12, "fives": 20, "sixes": sixes, "twos": twos}
    sums = totals(Scorecard(boxes))
    assert (sums.upper_bonus_status, sums.upper_bonus_needed) == (status, needed)


def test_the_upper_bonus_is_lost_before_the_section_is_full():
    boxes = {"threes": 0, "fours": 12, "fives": 5, "sixes": 30}
    assert totals(Scorecard(boxes)).upper_bonus_status == "lost"
    assert totals(Scorecard(boxes | {"threes": 3})).upper_bonus_status == "undecided"


def test_a_card_saved_in_version_1_opens():
    boxes = {"aces": 0, "fours": 12, "large_straight": 40, "yahtzee": 50}
    card = Scorecard(boxes, yahtzee_bonuses=1, rules=Rules(joker="free", upper_bonus=50))
    assert Scorecard.from_dict(SAVED) == card
    assert card.to_dict() == SAVED


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (SAVED | {"version": 2, "new": 1}, "the saved card has format version 2.*upgrade"),
        (SAVED | {"version": True}, "format version True"),
        (SAVED | {"bonus": 1}, "has an unknown key 'bonus'; expected version, rules, boxes and"),
        ({"version": 1, "boxes": {}}, "the saved card lacks 'rules' and lacks 'yahtzee_bonuses'"),
        (None, "data is None"),
        (SAVED | {"boxes": None}, "boxes are null"),
        ("{}", "data is '{}'; expected the dict that to_dict"),
    ],
)
def test_damaged_saved_cards(data, words):
    with pytest.raises(FormatError, match=words):
        Scorecard.from_dict(data)


def test_a_card_prints_like_the_paper_card():
    card = Scorecard({"aces": 0, "sixes": 30, "yahtzee": 50}, yahtzee_bonuses=1)
    rule = "---------------  -----"
    assert str(card).splitlines() == [
        *["Box              Score", rule, "Aces                 0"],
        *["Twos", "Threes", "Fours", "Fives", "Sixes               30"],
        *["Upper subtotal      30", "Upper bonus          0", rule],
        *["Three of a Kind", "Four of a Kind", "Full House", "Small Straight", "Large Straight"],
        *["Yahtzee             50", "Chance", "Lower subtotal      50", "Yahtzee bonus      100"],
        *[rule, "Grand total        180"],
    ]
    assert "\n<tr><td>Grand total</td><td>180</td></tr>\n</table>" in card._repr_html_()


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        *[("Ann", 3), ("Rene\u0301e", 5), ("太郎", 4), ("Ａ", 2), ("\u1112\u1161\u11ab", 2)],
        *[
            ("🎲", 2),
            ("❤\ufe0f", 2),
            ("🎲\ufe0f", 2),
            ("👩\u200d🚀", 2),
            ("👍🏽", 2),
            ("ن\u200dب", 2),
        ],
    ],
)
def test_width(text, columns):
    assert width(text) == columns


def test_other_peoples_text_stays_text():
    assert (
        printable("a\x1b[2J\n\u202e\u2028\ud800é\u00a0")
        == "a\\x1b[2J\\n\\u202e\\u2028\\ud800é\u00a0"
    )
    table = [["<b>\x07", "太郎", "דן"], ["1", "2", "3"]]
    assert as_text(table) == "<b>\\x07  太郎  דן\u200e\n1           2   3"
    assert "<tr><th>&lt;b&gt;\\x07</th><th>太郎</th>" in as_html(table)


def test_the_words_for_a_win():
    assert win_words(["Ann"], 250) == "Ann wins with 250."
    assert win_words(["Ann", "Ben"], 250) == "Ann and Ben share the win with 250."


def test_the_upper_bonus_for_a_bare_sum():
    assert [upper_bonus_for(upper, Rules()) for upper in (0, 62, 63, 105)] == [0, 0, 35, 35]
