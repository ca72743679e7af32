import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yatzy_solver

from yahtzee_rules import Category, Rules, Scorecard, place
from yahtzee_rules.conformance import cases, check

from ..support import oracle
from ..support.effort import first_few

COMMAND = [sys.executable, "-m", "yahtzee_rules"]


def naive(name="forced-joker", waits_for=(), threshold=63):
    """An engine that counts the upper bonus only once the boxes that it waits for are filled."""
    rules = Rules.named(name)

    def total(boxes, bonuses):
        upper_bonus = rules.upper_bonus if all(box in boxes for box in waits_for) else 0
        return oracle.grand_total(boxes, bonuses, rules.yahtzee_bonus, upper_bonus, threshold)

    def engine(case):
        boxes = {box.value: points for box, points in case.boxes.items()}
        offers = oracle.placements(boxes, case.dice, name, rules.five_of_a_kind_is_full_house)
        bonuses = oracle.earns_bonus(boxes, case.dice, name)
        before = total(boxes, 0)
        return {
            box: total(boxes | {box: points}, bonuses) - before for box, points in offers.items()
        }

    return engine


NAMES = [
    "hasbro-2016, yahtzee_bonus=50, joker_after_zero=false, bonus_after_zero=true",
    "wild-joker, upper_bonus=50",
    "no-joker, yahtzee_bonus=0, upper_bonus=0",
    "free-joker, five_of_a_kind_is_full_house=true, joker_after_zero=false",
    *oracle.EDITIONS,
]


@pytest.mark.parametrize("name", first_few(1, NAMES))
def test_rules_are_named(name):
    assert check(naive(name)).rules == Rules.named(name)


TIMINGS = {"at once": [], "upper section": oracle.UPPER, "card": oracle.BOXES}


@pytest.mark.parametrize("rules", first_few(1, [None, "forced-joker"]))
@pytest.mark.parametrize("section", ["upper section", "card"])
def test_the_upper_bonus_may_be_added_late(section, rules):
    verdict = check(naive(waits_for=TIMINGS[section]), rules=rules)
    assert verdict.rules == Rules.named("forced-joker")
    assert f"adds the upper bonus when the {section} is full" in str(verdict)


def test_an_engine_that_never_pays_the_upper_bonus_is_told_apart():
    never = naive("forced-joker, upper_bonus=0")
    assert check(never).rules.name == "forced-joker, upper_bonus=0"
    verdict = check(never, rules="forced-joker")
    assert [found.kind for found in verdict.disagreements] == ["The upper bonus is withheld"]
    assert "A sum of 63 or more earns the 35-point upper bonus" in str(verdict)


WRONG_BONUSES = [
    ("card", 35, 64, "withheld"),
    ("card", 35, 62, "paid wrongly"),
    ("card", 30, 63, "paid wrongly"),
    ("upper section", 35, 62, "paid wrongly"),
    ("upper section", 35, 64, "withheld"),
    ("upper section", 35, 72, "withheld"),
    ("at once", 30, 63, "paid wrongly"),
]


@pytest.mark.parametrize(("timing", "size", "threshold", "kind"), first_few(1, WRONG_BONUSES))
def test_a_wrong_upper_bonus_is_explained_as_that(timing, size, threshold, kind):
    verdict = check(naive(f"forced-joker, upper_bonus={size}", TIMINGS[timing], threshold))
    assert [found.kind for found in verdict.disagreements] == [f"The upper bonus is {kind}"]
    assert verdict.nearest.name == "forced-joker"
    assert "Why: The upper boxes" in str(verdict)
    assert "adds up the" not in str(verdict)


@pytest.mark.slow
def test_the_cases_tell_all_mixes_apart():
    mixes = [
        f"{mix}, five_of_a_kind_is_full_house={house}"
        for mix in oracle.HOUSE_MIXES
        for house in ("true", "false")
        if not mix.startswith("no-joker, joker_after_zero")  # which changes nothing
    ]
    five_alike = [case for case in cases() if len(set(case.dice)) == 1]
    assert len({repr(list(map(naive(mix), five_alike))) for mix in mixes}) == len(mixes)


def test_the_cases_are_fixed_and_their_turns_legal():
    ids = [case.id for case in cases()]
    assert hashlib.sha256("\n".join(ids).encode()).hexdigest()[:12] == "9e75f489b734"
    assert len(set(ids)) == len(ids)
    assert sum(not case.boxes for case in cases()) == 252
    for case in {case.turns: case for case in cases()}.values():
        for name in [*oracle.EDITIONS, "wild-joker, five_of_a_kind_is_full_house=true"]:
            card = Scorecard(rules=Rules.named(name))
            for dice, box in case.turns:
                card = place(card, dice, box)
            assert (card.boxes, card.yahtzee_bonuses) == (case.boxes, 0)


def upper(case):
    return sum(case.boxes.get(box, 0) for box in oracle.UPPER)


def alike(case):
    return max(map(case.dice.count, case.dice))


def plain(case, box):
    return oracle.points(case.dice, box)


# Each gives the faulty answer for one box, from the case, the box and the right answer.
FAULTS = {
    "a duplicate hides a run": (
        lambda c, b, p: 0 if b == "small_straight" and alike(c) == 2 else p,
        "Small Straight is scored wrongly",
    ),
    "the dice are not sorted": (
        lambda c, b, p: 0 if b == "large_straight" and c.dice != tuple(sorted(c.dice)) else p,
        "Large Straight is scored wrongly",
    ),
    "five faces are a run": (
        lambda c, b, p: 40 if b == "large_straight" and alike(c) == 1 else p,
        "Large Straight is scored wrongly",
    ),
    "four and one are a house": (
        lambda c, b, p: 25 if b == "full_house" and alike(c) == 4 else p,
        "Full House is scored wrongly",
    ),
    "a first Yahtzee is a Joker": (
        lambda c, b, p: p or 30 if b == "small_straight" and alike(c) == 5 else p,
        "Joker values are wrong",
    ),
    "only the matching dice count": (
        lambda c, b, p: 3 * sorted(c.dice)[2] if b == "three_of_a_kind" and alike(c) == 3 else p,
        "Three of a Kind is scored wrongly",
    ),
    "more alike do not count": (
        lambda c, b, p: p - plain(c, b) if b == "three_of_a_kind" and alike(c) == 4 else p,
        "Three of a Kind is scored wrongly",
    ),
    "over 63": (
        lambda c, b, p: p - 35 * (b in oracle.UPPER and upper(c) < upper(c) + plain(c, b) == 63),
        "The upper bonus is withheld",
    ),
    "the upper bonus again": (
        lambda c, b, p: p + 35 * (b in oracle.UPPER and upper(c) >= 63),
        "The upper bonus is paid wrongly",
    ),
    "the 100 counts toward 63": (
        lambda c, b, p: p + 35 * (b in oracle.UPPER and p >= 100 and upper(c) + plain(c, b) < 63),
        "The upper bonus is paid wrongly",
    ),
    "a bonus for the first Yahtzee": (
        lambda c, b, p: p + 100 * (b == "yahtzee" and p == 50),
        "The Yahtzee bonus is paid wrongly",
    ),
    "no 100 on a zero": (lambda c, b, p: 0 if p == 100 else p, "The Yahtzee bonus is withheld"),
}


@pytest.mark.parametrize("name", first_few(1, FAULTS))
def test_a_planted_fault_is_reported_once(name):
    fault, kind = FAULTS[name]
    right = naive()
    verdict = check(lambda case: {box: fault(case, box, p) for box, p in right(case).items()})
    (found,) = verdict.disagreements
    assert (verdict.rules, verdict.nearest.name, found.kind) == (None, "forced-joker", kind)
    assert found.right == right(found.case)[found.ruling.category] != found.given
    assert str(verdict).startswith(kind)
    assert str(verdict).splitlines()[-1].startswith("The nearest rules are forced-joker.")


def bonus_only_with_points(case):
    """An engine whose Joker is wild after a 50, but which pays no 100 for a box that scores 0."""
    right = naive("wild-joker, joker_after_zero=false")(case)
    return {box: 0 if points == 100 else points for box, points in right.items()}


def test_the_nearest_rules_have_the_fewest_kinds_of_fault():
    verdict = check(bonus_only_with_points)
    assert verdict.nearest.name == "wild-joker, joker_after_zero=false"
    assert [found.kind for found in verdict.disagreements] == ["The Yahtzee bonus is withheld"]


def test_a_fault_is_not_taken_for_a_house_rule():
    right = naive("no-joker")
    verdict = check(lambda case: {box: 0 if p == 100 else p for box, p in right(case).items()})
    assert verdict.nearest.name == "no-joker"
    assert [found.kind for found in verdict.disagreements] == ["The Yahtzee bonus is withheld"]


def test_a_right_upper_bonus_is_not_blamed_for_an_extra_yahtzee():
    verdict = check(bonus_only_with_points, rules="no-joker, yahtzee_bonus=0")
    kinds = [found.kind for found in verdict.disagreements]
    assert kinds == ["An extra Yahtzee is scored wrongly", "Joker values are wrong"]


def test_a_zero_taken_for_an_open_box():
    right = naive()
    verdict = check(lambda case: right(case) | {b.value: 0 for b, p in case.boxes.items() if not p})
    (found,) = verdict.disagreements
    assert (found.kind, len(found.case.boxes), found.right) == ("A filled box is offered", 1, None)


@pytest.mark.parametrize(
    "engine",
    [lambda case: 1 / 0, sys.exit, str, lambda case: {"": 1}, lambda case: {"aces": "3"}],
)
def test_nonsense_gets_a_report(engine):
    verdict = check(engine)
    assert ([found.count for found in verdict.disagreements], bool(verdict)) == (
        [len(cases())],
        False,
    )
    assert "With 11111 on an empty card" in str(verdict)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("american+forced-joker", "forced-joker"),
        ("american", "free-joker"),
        ("american+no-joker", "no-joker"),
    ],
)
def test_yatzy_solver_through_the_turns(theirs, ours):
    variant = yatzy_solver.Variant(theirs)
    names = dict(zip(Category, variant.categories, strict=True))

    def engine(case):
        game = yatzy_solver.Game(variant)
        for dice, box in case.turns:
            game.score(list(dice), names[box])
        legal = variant.legal_actions(variant.start_turn(game.state, list(case.dice)))
        return {
            box: variant.apply_score(game.state, list(case.dice), name)[1]
            for box, name in names.items()
            if f"score {name}" in legal
        }

    assert check(engine).rules == Rules.named(ours)


def verified(answers, *options):
    command = [*COMMAND, "verify", "-", *options]
    done = subprocess.run(command, input=answers, capture_output=True, text=True, check=False)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.slow
def test_the_pipe():
    answers = subprocess.check_output([*COMMAND, "cases", "--rules=free-joker"], text=True)
    status, out = verified(answers, "--json")
    assert (status, json.loads(out)["rules"]) == (0, "free-joker")
    assert verified(answers, "--rules=no-joker")[0] == 1
    first, rest = answers.split("\n", 1)
    for text, status, words in [
        (rest, 1, "There is no answer (cases: 1)"),
        (answers.partition("\n")[2], 1, "There is no answer"),
        ("", 1, "There is no answer"),
        (answers + first, 2, "unknown or repeated"),
        ("debug\n" + answers, 2, "line 1"),
    ]:
        found = verified(text)
        assert (found[0], words in found[1]) == (status, True)


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_the_manuals_javascript_engine():
    program = Path(__file__).parents[2] / "docs/examples/engine.js"
    questions = subprocess.check_output([*COMMAND, "cases"], text=True)
    answers = subprocess.check_output(["node", program], input=questions, text=True)
    assert verified(answers, "--rules=forced-joker")[0] == 0
