"""What is said of five alike when no card is given."""

import json
import re
import shlex
from itertools import product

import pytest

from yahtzee_rules import Category, Dice, Rules
from yahtzee_rules.rulebook.five_alike import card_cases

from ..support import oracle

ROLL = (4, 4, 4, 4, 4)
OTHER_LOWER = [box for box in oracle.LOWER if box != "yahtzee"]
# What each condition means, for the filled boxes of a card.
MEANINGS = {
    "Fours is open": lambda card: "fours" not in card,
    "Fours is filled": lambda card: "fours" in card,
    "Three or Four of a Kind is open": lambda card: not card.keys() >= set(oracle.KINDS),
    "Fours, Three of a Kind and Four of a Kind are filled": lambda card: (
        card.keys() >= {"fours", *oracle.KINDS}
    ),
    "a lower box is open": lambda card: not card.keys() >= set(OTHER_LOWER),
    "Fours and every lower box are filled": lambda card: card.keys() >= {"fours", *OTHER_LOWER},
}
PLACES = {
    "Fours": ["fours"],
    "Three or Four of a Kind": oracle.KINDS,
    "any lower box": oracle.LOWER,
    "0 in any upper box": oracle.UPPER,
    "any box": oracle.BOXES,
}


def cards():
    """Only the points in the Yahtzee box matter, and Twos is always open."""
    boxes = ["aces", "fours", *OTHER_LOWER]
    for held, *are_filled in product([None, 50, 0], *[[False, True]] * len(boxes)):
        card = {box: 0 for box, is_filled in zip(boxes, are_filled, strict=True) if is_filled}
        yield card if held is None else card | {"yahtzee": held}


def holds(condition, card):
    if condition.startswith("the Yahtzee box"):
        return str(card.get("yahtzee", "open")) in condition.split()
    return MEANINGS[condition](card)


def the_case(cases, card):
    def fits(case):
        conditions = case.when.removeprefix("If ").split(", and ")
        return case.when == "On any card" or all(holds(each, card) for each in conditions)

    (case,) = filter(fits, cases)
    return case


@pytest.mark.parametrize("rules", oracle.HOUSE_MIXES)
def test_exactly_one_case_fits_each_card_and_it_is_right(rules):
    for box in oracle.BOXES:
        cases = card_cases(Dice(ROLL), Category(box), Rules.named(rules))
        for card in cards():
            if box in card and box != "yahtzee":
                continue
            outcome = the_case(cases, card).outcome
            points = oracle.placements(card, ROLL, rules).get(box)
            assert outcome.startswith("Not allowed") == (points is None)
            if points is not None:
                assert re.search(r"scores? (\d+)", outcome)[1] == str(points)
                assert ("100-point" in outcome) == oracle.earns_bonus(card, ROLL, rules)


@pytest.mark.parametrize("rules", oracle.HOUSE_MIXES)
def test_the_cases_without_a_box_say_where_the_roll_may_go(rules):
    cases = card_cases(Dice(ROLL), None, Rules.named(rules))
    for card in cards():
        place, _, values = the_case(cases, card).outcome.rstrip(".").partition(", ")
        is_joker = values == "with Joker values"
        said = {box: oracle.points(ROLL, box, is_joker) for box in PLACES[place] if box not in card}
        assert said == oracle.placements(card, ROLL, rules)


@pytest.mark.parametrize(
    ("box", "rules", "count"),
    [("ls", "hasbro-2016", 5), ("ls", "forced-joker", 4), ("fours", "hasbro-2016", 2)],
)
def test_cases_that_agree_are_merged(box, rules, count):
    assert len(card_cases(Dice(ROLL), Category(box), Rules.named(rules))) == count


def case_lines(out):
    return re.findall("(?m)^- .*", out)


def test_judge_and_rules_show_the_same_cases_and_end_with_a_command_that_runs(run):
    story = "I have 50 in yahtzee and rolled five 3s, threes is open, can I take full house instead"
    status, judged, _ = run("judge", "33333", "full house", "--rules=1996")
    asked = run("rules", story, "--rules=1996")[1]
    assert (status, len(case_lines(judged))) == (0, 4)
    assert case_lines(asked) == case_lines(judged)
    assert asked.splitlines()[-1] == judged.splitlines()[-1]
    program, *arguments = shlex.split(asked.splitlines()[-1])
    assert program == "yahtzee-rules"
    assert run(*arguments)[1].startswith("Allowed: 33333 scores 25 in Full House, plus the 100")


@pytest.mark.parametrize("command", [["judge", "44444", "ls"], ["moves", "44444"]])
@pytest.mark.parametrize("rules", ["hasbro-2016", "all"])
def test_nothing_is_said_of_a_card_that_was_not_given(run, command, rules):
    for form in ([], ["--json"]):
        out = run(*command, "--rules", rules, *form)[1]
        assert "If the Yahtzee box holds 50 or 0, and Fours is open" in out
        assert "The Yahtzee box is open" not in out


def test_json_keeps_its_keys_and_gains_the_cases(run):
    on_empty_card = json.loads(run("judge", "44444", "ls", "--card=", "--json")[1])
    data = json.loads(run("judge", "44444", "ls", "--json")[1])
    assert list(data) == [*on_empty_card, "cases"]
    moves = [(case["legal"], case["points"], case["yahtzee_bonus"]) for case in data["cases"]]
    assert moves == [(True, 0, 0), (False, 0, 0), (False, 0, 0), (True, 40, 100), (True, 40, 0)]


@pytest.mark.parametrize(("box", "agree"), [("ls", False), ("fours", True)])
def test_editions_agree_only_if_all_their_cases_do(run, box, agree):
    assert json.loads(run("judge", "44444", box, "--rules=all", "--json")[1])["agree"] is agree


def test_another_roll_needs_only_its_box_to_be_open(run):
    assert "only if it is still open" in run("judge", "33355", "fh")[1]
    assert "still open" not in run("judge", "33355", "fh", "--card=aces=2")[1]


def test_the_cases_keep_every_source(run):
    out = run("judge", "44444", "ls", "--rules=hasbro, yahtzee_bonus=50")[1]
    assert "Under hasbro-2016 (Hasbro, with your house rules)" in out
    assert re.search("Source .house rule.: yahtzee_bonus=50.*seen in extracts.*We infer", out)
    out = run("judge", "44444", "ls", "--rules=all")[1]
    assert re.findall(r"Source for (\S+) \((\w+)", out) == [
        *((edition, "stated") for edition in oracle.EDITIONS[:3]),
        ("no-joker", "inferred"),
    ]
    assert out.count("is placed like any other roll") == 1
