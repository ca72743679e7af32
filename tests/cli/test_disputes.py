"""`judge` and `moves`."""

import json
import re

import pytest

from ..support import oracle

JOKER = ["--card", "yahtzee=50, fours=12"]


def test_moves_json(run):
    status, out, _ = run("moves", *"44444", *JOKER, "--json")
    moves = [(m["category"], m["points"], m["yahtzee_bonus"]) for m in json.loads(out)["moves"]]
    assert (status, moves) == (0, [(box, 20, 100) for box in oracle.KINDS])


def test_judge_json(run):
    status, out, _ = run("judge", *"44444", "large", "straight", *JOKER, "--rules=all", "--json")
    outcomes = [(ruling["legal"], ruling["points"]) for ruling in json.loads(out)["rulings"]]
    assert (status, outcomes) == (1, [(False, 0), (True, 40), (True, 40), (True, 0)])
    assert run("judge", "44444", "4k", *JOKER, "--rules=all")[0] == 0
    assert run("judge", "44444", "ls", *JOKER)[0] == 1


@pytest.mark.parametrize("bonus", ["bonuses=1", "yahtzee bonus: 100"])
def test_a_card_that_only_some_editions_allow(run, bonus):
    card = f"yahtzee=50, chance=20, {bonus}"
    status, out, _ = run("judge", "12345", "ls", "--card", card, "--rules=all")
    assert (status, out.count("impossible card")) == (1, 2)


@pytest.mark.parametrize(
    ("card", "box", "bonuses"),
    [
        ("yahtzee=50, fours=filled", "3k", [100, 0]),
        ("yahtzee=filled, fours=filled", "3k", [None, 0]),
        ("aces=filled", "fours", [0, 0]),
        ("5s=25, 6s=18, aces=filled", "fours", [0, 35]),
        ("5s=25, 6s=12, 2s=filled", "fours", [0, None]),
        ("5s=filled, 6s=filled, 3s=filled", "fours", [0, None]),
    ],
)
def test_a_box_that_is_only_known_to_be_filled(run, card, box, bonuses):
    status, out, _ = run("judge", "44444", box, "--card", card, "--json")
    ruling = json.loads(out)
    assert (status, ruling["points"]) == (0, 20)
    assert [ruling["yahtzee_bonus"], ruling["upper_bonus"]] == bonuses
    assert ("Not known" in ruling["explanation"]) == (None in bonuses)
    assert "holds" not in out + run("judge", "12345", "5s", "--card", "5s=filled", "--json")[1]


@pytest.mark.parametrize("box", ["chance", "yahtzee"])
def test_nothing_is_assumed_of_a_yahtzee_box_that_is_only_filled(run, box):
    ruling = json.loads(run("judge", "44444", box, "--card=yahtzee=filled", "--json")[1])
    assert (ruling["legal"], ruling["inferred"]) == (False, False)
    assert not re.search("zero|holds 0|inferred", ruling["explanation"])
    assert "the Yahtzee bonus depends on the points in Yahtzee" in ruling["explanation"]


@pytest.mark.parametrize("rules", oracle.HOUSE_MIXES)
@pytest.mark.parametrize("card", ["yahtzee=0", "yahtzee=50"])
def test_moves_and_judge_cite_a_step_alike(run, rules, card):
    options = "--card", card, "--rules", rules
    cited = run("moves", "44444", *options)[1].splitlines()[-1]
    for box in ("fours", "chance"):
        assert cited in run("judge", "44444", box, *options)[1].splitlines()


def test_a_ruling_says_when_another_edition_would_differ(run):
    assert (
        "differs under forced-joker (Milton Bradley 1996), free-joker (Tom Verhoeff) and no-joker"
        in run("judge", "44444", "ls", *JOKER)[1]
    )
    assert "differs" not in run("judge", "44444", "4k", *JOKER)[1]


def test_what_the_editions_share_is_said_once(run):
    status, out, _ = run("judge", "22222", "full house", "--card=aces=3", "--rules=all")
    assert (status, out.count("not a Full House"), "allowed" in out) == (0, 4, False)
    assert (out.count("Full House needs"), out.count("Rule:")) == (1, 1)
    out = run("judge", "44444", "ls", *JOKER, "--rules=all")[1]
    assert (out.count("This is an extra Yahtzee"), out.count("100-point")) == (1, 1)


def test_moves_under_all_editions(run):
    data = json.loads(run("moves", "44444", *JOKER, "--rules=all", "--json")[1])
    assert (data["agree"], [len(e["moves"]) for e in data["editions"]]) == (False, [2, 6, 11, 11])
