"""Each kind of ruling: its code, its step, its standing and its words."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from yahtzee_rules import Category, ImpossibleCardError, Rules, Scorecard, joker_status, judge
from yahtzee_rules._prose.explanation import Explanation
from yahtzee_rules._prose.steps import steps_in_words

from ..support import oracle

FIFTY = {"yahtzee": 50}
FOURS = FIFTY | {"fours": 12}
KINDS = FOURS | dict.fromkeys(oracle.KINDS, 0)
LOWER = dict.fromkeys(oracle.LOWER, 0) | FOURS | {"chance": 9}
FULL = dict.fromkeys(oracle.UPPER, 0) | LOWER
HASBRO, FORCED, FREE, NONE = oracle.EDITIONS


def ruling_on(boxes, dice, box, rules=HASBRO):
    return judge(Scorecard(boxes, rules=Rules.named(rules)), dice, box)


@pytest.mark.parametrize(
    ("boxes", "box", "rules", "reason", "step", "clause"),
    [
        (FIFTY, "fours", HASBRO, "scores", "matching_upper", "Joker step 1 of 4"),
        (FIFTY, "aces", FORCED, "must_use_matching_upper", "matching_upper", "Joker step 1 of 3"),
        (FOURS, "chance", HASBRO, "must_use_of_a_kind", "of_a_kind", "Joker step 2 of 4"),
        (FOURS, "fours", HASBRO, "box_filled", "of_a_kind", "one open box a turn"),
        (KINDS, "ls", HASBRO, "joker_value", "any_lower", "Joker step 3 of 4"),
        (KINDS, "chance", HASBRO, "scores", "any_lower", "Joker step 3 of 4"),
        (FOURS, "aces", FORCED, "must_use_lower", "any_lower", "Joker step 2 of 3"),
        (LOWER, "aces", FORCED, "forced_zero", "zero_upper", "Joker step 3 of 3"),
        (FIFTY, "ls", FREE, "no_match", "any_box", "Joker step 1 of 2"),
        (FOURS, "fh", FREE, "joker_value", "any_box_as_joker", "Joker step 2 of 2"),
        ({}, "fh", FORCED, "no_match", None, "scoring of Full House"),
        ({"yahtzee": 0}, "yahtzee", NONE, "box_filled", "any_box", "one open box a turn"),
        ({"yahtzee": 0}, "fours", FORCED, "scores", "matching_upper", "Joker step 1 of 3"),
        ({"yahtzee": 0}, "fours", FREE, "scores", "any_box", "Joker step 1 of 2"),
        (FULL, "aces", HASBRO, "card_complete", None, "one open box a turn"),
    ],
)
def test_stated_rulings(boxes, box, rules, reason, step, clause):
    ruling = ruling_on(boxes, "44444", box, rules)
    assert (ruling.reason, ruling.step, ruling.inferred) == (reason, step, False)
    assert getattr(joker_status(ruling.card, "44444"), "step", None) == step
    assert f"\nRule: {rules}, {clause} (stated). Source: " in str(ruling)
    assert ("E0950, page 6" in str(ruling)) == (rules == FORCED and step is not None)


@pytest.mark.parametrize(
    ("boxes", "rules", "words"),
    [
        (LOWER, HASBRO, "We borrow the forced zero, and any bonus on it, from booklet E0950"),
        ({"yahtzee": 0}, HASBRO, "the steps still bind after a zero"),
        (FOURS, NONE, "an extra Yahtzee is placed like any other roll"),
        ({"yahtzee": 0}, NONE, "a zero in Yahtzee rules out the bonus"),
    ],
)
def test_inferred_rulings_say_so(boxes, rules, words):
    ruling = ruling_on(boxes, "44444", "aces", rules)
    assert ruling.inferred
    assert "(inferred, not stated)" in str(ruling)
    assert words in str(ruling)
    assert not ruling_on(boxes, "44445", "aces", rules).inferred


@pytest.mark.parametrize(
    ("boxes", "dice", "box", "rules", "words"),
    [
        ({}, "33324", "3s", HASBRO, "Threes adds up the 3s, and the roll has 3 of them."),
        ({}, "33324", "6s", HASBRO, "Sixes adds up the 6s, and the roll has none of them."),
        ({}, "33324", "chance", HASBRO, "Chance adds up all five dice, whatever they show."),
        (
            {},
            "33324",
            "3k",
            HASBRO,
            "needs 3 dice alike, and the roll has 3, so all five dice are added up.",
        ),
        ({}, "33124", "4k", HASBRO, "Four of a Kind needs 4 dice alike, and the roll has 2."),
        ({}, "12346", "yahtzee", HASBRO, "needs 5 dice alike, and the roll has no two alike."),
        ({}, "66666", "yahtzee", HASBRO, "Why: Yahtzee needs 5 dice alike, and the roll has 5."),
        ({}, "65431", "ls", HASBRO, "needs 5 faces in a row, and the roll has a run of 4."),
        ({}, "12356", "ss", HASBRO, "needs 4 faces in a row, and the roll has a run of 3."),
        (
            {},
            "14444",
            "fh",
            HASBRO,
            "needs 3 of one face and 2 of another, and the roll has 4 + 1 alike.",
        ),
        ({}, "11444", "fh", HASBRO, "and the roll has 3 + 2 alike."),
        (
            {},
            "44444",
            "fh",
            HASBRO,
            "an ordinary roll with no Joker. "
            "Full House needs 3 of one face and 2 of another, and the roll has 5 alike.",
        ),
        (
            {"aces": 0},
            "11111",
            "aces",
            HASBRO,
            "Aces already holds 0, and each box is filled only once.",
        ),
        (FULL, "11111", "aces", HASBRO, "All 13 boxes are filled, so the game is over."),
        (FIFTY, "44444", "aces", HASBRO, "extra Yahtzee. Fours is open, so it must go there."),
        (
            KINDS,
            "44444",
            "aces",
            HASBRO,
            "Fours is filled, as are Three and Four of a Kind, so it must go in an open lower box, "
            "where Full House, Small Straight and Large Straight count 25, 30 and 40.",
        ),
        (
            {"yahtzee": 0},
            "44444",
            "4s",
            HASBRO,
            "no Yahtzee bonus, because the Yahtzee box holds 0.",
        ),
        (FIFTY, "44444", "4s", f"{NONE}, yahtzee_bonus=0", "because these rules have none."),
    ],
)
def test_why(boxes, dice, box, rules, words):
    assert words in str(ruling_on(boxes, dice, box, rules)).splitlines()[1]


@pytest.mark.parametrize(
    ("boxes", "rules", "words"),
    [
        (FOURS, FORCED, "Fours is filled, so it must go in an open lower box"),
        (LOWER, FORCED, "Fours and every lower box are filled, so it must take a zero"),
        (FIFTY, FREE, "Fours is open, so it may go in any open box but gets no Joker values"),
        (FOURS, FREE, "Fours is filled, so it may go in any open box, and Full House"),
        (FOURS, NONE, "This edition has no Joker, so it may go in any open box"),
    ],
)
def test_joker_words(boxes, rules, words):
    assert f"Why: This is an extra Yahtzee. {words}" in str(ruling_on(boxes, "44444", "1s", rules))


@pytest.mark.parametrize("rules", oracle.HOUSE_MIXES)
@pytest.mark.parametrize("in_box", [0, 50])
def test_a_step_has_one_standing_whichever_box_is_asked_about(rules, in_box):
    for boxes in (FIFTY, FOURS, KINDS, LOWER):
        rulings = [
            ruling_on(boxes | {"yahtzee": in_box}, "44444", box, rules) for box in oracle.BOXES
        ]
        lines = {line for ruling in rulings for line in str(ruling).splitlines()}
        (step,) = [line for line in lines if re.match("Rule: .*(Joker step|extra Yahtzees)", line)]
        on_open_boxes = [ruling for ruling in rulings if ruling.card[ruling.category] is None]
        assert {ruling.inferred for ruling in on_open_boxes} == {"(inferred" in step}


@pytest.mark.parametrize(
    ("boxes", "dice", "box", "opening"),
    [
        ({}, "22222", "fh", "Not a Full House: 22222 would score 0 there."),
        ({}, "12356", "ss", "Not a Small Straight: 12356 would score 0 there."),
        ({}, "33344", "4k", "Not Four of a Kind: 33344 would score 0 there."),
        ({}, "33334", "yahtzee", "Not a Yahtzee: 33334 would score 0 there."),
        ({}, "33344", "sixes", "No 6s: 33344 would score 0 in Sixes."),
        (
            LOWER,
            "44444",
            "aces",
            "No 1s: 44444 would score 0 in Aces, plus the 100-point Yahtzee bonus.",
        ),
    ],
)
def test_a_zero_opens_with_what_the_roll_lacks(boxes, dice, box, opening):
    ruling = ruling_on(boxes, dice, box)
    assert ruling.legal
    assert str(ruling).splitlines()[0] == ruling.summary == opening


@pytest.mark.parametrize(
    ("in_box", "ending"),
    [
        (0, ", and the roll earns no Yahtzee bonus."),
        (50, ", but the roll earns the 100-point Yahtzee bonus in another box."),
    ],
)
def test_asking_for_the_yahtzee_box_again_is_asking_for_the_bonus(in_box, ending):
    ruling = ruling_on({"yahtzee": in_box}, "44444", "yahtzee")
    assert str(ruling).splitlines()[0] == f"Not allowed: 44444 may not go in Yahtzee{ending}"
    assert ruling.summary == f"Yahtzee already holds {in_box}{ending}"
    assert "bonus" not in str(ruling_on({"yahtzee": in_box}, "44445", "yahtzee"))


@pytest.mark.parametrize("rules", [*oracle.HOUSE_MIXES, f"{HASBRO}, yahtzee_bonus=0"])
def test_the_stand_in_for_an_unknown_yahtzee_box_changes_no_word(rules):
    for box in ("fours", "yahtzee"):
        after_0, after_50 = (
            replace(ruling_on({"yahtzee": held}, "44444", box, rules), yahtzee_bonus=0)
            for held in (0, 50)
        )
        unknown = [Category.YAHTZEE]
        assert str(Explanation(after_0, unknown)) == str(Explanation(after_50, unknown))


def test_the_joker_is_mentioned_only_for_five_alike():
    assert "Joker" not in str(ruling_on({}, "44445", "fours"))
    assert joker_status(Scorecard(FIFTY), "44445") is None


def test_a_whole_refusal():
    assert str(ruling_on(FOURS, "44444", "large straight")).splitlines() == [
        "Not allowed: 44444 may not go in Large Straight.",
        "Why: This is an extra Yahtzee. Fours is filled, so it must go in Three of a Kind or "
        "Four of a Kind while either is open. "
        "It earns the 100-point Yahtzee bonus in any box where it may go.",
        "Rule: hasbro-2016, Joker step 2 of 4 (stated). "
        "Source: Hasbro's instructions 00950, seen in extracts, and guides to its rulebook C2406.",
        "Allowed instead: Three of a Kind 20, Four of a Kind 20.",
    ]


def test_a_move_that_earns_both_bonuses():
    ruling = ruling_on(FIFTY | {"fives": 25, "sixes": 18}, "44444", "fours")
    assert (ruling.points, ruling.yahtzee_bonus, ruling.upper_bonus) == (20, 100, 35)
    verdict, why, _ = str(ruling).splitlines()
    assert verdict == (
        "Allowed: 44444 scores 20 in Fours, plus the 100-point Yahtzee bonus, "
        "plus the 35-point upper bonus."
    )
    assert 'The upper boxes now make 63 or more. Instructions 00950 say "over 63"' in why
    assert "over 63" not in str(ruling_on({"fives": 25, "sixes": 24}, "44444", "fours"))


def test_a_joker_value_is_not_explained_as_an_ordinary_score():
    assert "needs" not in str(ruling_on(FOURS, "44444", "ls", FORCED))


def test_other_choices_leave_out_the_box_asked_about():
    last_two = {box: points for box, points in FULL.items() if box not in ("aces", "twos")}
    assert str(ruling_on(last_two, "12222", "aces")).endswith("\nAlso allowed: Twos 8.")


def test_house_rules_are_not_passed_off_as_the_edition():
    rules = f"{FORCED}, upper_bonus=50, five_of_a_kind_is_full_house=true"
    text = str(ruling_on({}, "22222", "fh", rules))
    assert "By house rule, five alike counts as a Full House." in text
    assert "(decided by house rule: five_of_a_kind_is_full_house=true)" in text
    assert "house rule" not in str(ruling_on({}, "22223", "fh", rules))


@pytest.mark.parametrize(
    ("in_box", "rules", "points", "deciding"),
    [
        (50, "wild-joker", (40, 100), "wild-joker"),
        (0, f"{HASBRO}, joker_after_zero=false", (0, 0), "joker_after_zero=false"),
        (0, f"{NONE}, bonus_after_zero=true", (0, 100), "bonus_after_zero=true"),
        (50, f"{NONE}, yahtzee_bonus=50", (0, 50), "yahtzee_bonus=50"),
    ],
)
def test_a_ruling_says_when_a_house_rule_decided_it(in_box, rules, points, deciding):
    ruling = ruling_on({"yahtzee": in_box}, "44444", "ls", rules)
    assert (ruling.legal, ruling.inferred) == (True, rules.startswith(NONE))
    assert (ruling.points, ruling.yahtzee_bonus) == points
    assert re.findall(r"(?:by house rule:|also depend on) ([\w=-]+)", str(ruling)) == [deciding]


@pytest.mark.parametrize(
    ("boxes", "house"),
    [
        ({"yahtzee": 0, "fours": 20}, "hasbro-2016, bonus_after_zero=true"),
        ({"yahtzee": 50, "ls": 40}, "wild-joker"),
        ({"yahtzee": 0, "ls": 40}, "wild-joker, bonus_after_zero=true"),
        ({"yahtzee": 0, "ls": 0}, "hasbro-2016, joker_after_zero=false, bonus_after_zero=true"),
        ({"yahtzee": 50, "chance": 21}, None),
    ],
)
def test_an_impossible_bonus_names_the_house_rule_that_allows_it(boxes, house):
    with pytest.raises(ImpossibleCardError) as caught:
        Scorecard(boxes, yahtzee_bonuses=1)
    assert re.findall("house rules '(.*)' would", str(caught.value)) == [house] * bool(house)


def test_the_manual_gives_each_editions_steps():
    manual = (Path(__file__).parents[2] / "docs/rules.md").read_text("utf-8")
    for edition in oracle.EDITIONS:
        steps = steps_in_words(Rules.named(edition).joker)
        assert f"| `{edition}` | {' | '.join(steps)} |" in manual.replace(" (default)", "")
