"""Which of the rulebook's questions a player's words lead to."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yahtzee_rules import Dice
from yahtzee_rules.rulebook import questions
from yahtzee_rules.rulebook.matching import nearest_topics
from yahtzee_rules.rulebook.reading import plain_words, read
from yahtzee_rules.rulebook.weights import learned_weights

from . import learn_weights, oracle, strategies
from .wordings import outcomes, wordings


def ids(words):
    return [question.id for question in questions(words)]


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("Is five alike a Full House", "five-alike-full-house"),
        ("Do I get 100 after a zero?", "bonus-after-zero"),
        ("Does the Joker still bind me after a zero?", "joker-after-zero"),
        ("May I dump an extra Yahtzee in Aces?", "joker-dump"),
        ("Do I get the 100 when I am forced to take a zero?", "bonus-on-zero"),
        ("Are bonuses capped at three, and do they give another turn?", "bonus-cap"),
        ("Does the 100 count toward 63?", "toward-63"),
        ("Is exactly 63 enough?", "exactly-63"),
        ("Does Three of a Kind count all five dice?", "all-five-dice"),
        ("Is the maximum 1,575 or 1,535?", "highest"),
        ("Can I write a zero where my dice would score?", "zero-instead"),
        ("a die on the floor", "die-off-table"),
        ("a turn that nobody wrote down", "forgotten-entry"),
        ("a box written wrongly", "wrong-entry"),
        *((box, "upper-boxes") for box in oracle.UPPER),
        *((box, box.replace("_", "-")) for box in oracle.LOWER),
    ],
)
def test_the_questions_that_people_argue_about(words, name):
    assert questions(words)[0].id == name


def test_the_pinned_wordings_find_their_question():
    assert [each.words for each in wordings("pinned") if each.outcome() != "right"] == []


def test_everyday_disputes_that_were_never_taught_are_answered():
    counts = outcomes("everyday")
    assert counts["right"] >= 0.95 * counts.total()
    assert counts["another question"] <= 0.01 * counts.total()


def test_an_unusual_dispute_gets_no_answer_sooner_than_another_questions():
    counts = outcomes("unusual")
    assert counts["another question"] <= 0.06 * counts.total()
    assert counts["another question"] < counts["no answer"]


def test_the_wordings_that_measure_are_not_taught():
    def plain(*names):
        return {tuple(plain_words(each.words)) for name in names for each in wordings(name)}

    assert plain("everyday", "unusual") & plain("taught", "pinned") == set()


def test_every_question_is_found_by_its_id_and_by_its_own_words():
    for found in questions():
        assert questions(found.id) == questions(found.question.upper()) == [found]


@pytest.mark.parametrize("card", ["", "My fours box is open.", "My fours box is filled."])
def test_a_joker_straight_is_answered_for_both_states_of_the_upper_box(card):
    found = ids(f"{card} May I take Large Straight with an extra Yahtzee?")
    assert set(found) == {"joker-upper-open", "joker-upper-filled"}


@pytest.mark.parametrize(
    ("words", "faces"),
    [
        ("is 12346 a straight", "12346"),
        ("is 1, 2, 3, 4, 6 a straight", "12346"),
        ("is 3-3-3-5-5 25 points", "33355"),
        ("is 2 2 2 4 5 3 of a kind", "22245"),
        ("one two three four six", "12346"),
        ("four 5s and a 2", "25555"),
        ("Three sixes, a four and a one", "14666"),
        ("a pair of 2's plus 3 aces", "11122"),
        ("four 5s and a 3 of a kind", None),
        ("I have 1 2 3 4, one more roll to go", None),
        ("I kept three 4s and rolled two 5s", None),
        ("four 5s and two 3s", None),
        ("1 2 3 4 5 6", None),
        ("12345 or 23456", None),
        ("44444", None),
        ("is 2, 3, 4, 5 and 6 a large straight", "23456"),
        ("two three four five and another five", "23455"),
        ("⚀⚁⚂⚃⚅", "12346"),
        ("is 5 5 5 15 in fives", None),
        ("after roll 1: 2 3 4 5", None),
        ("I have 2 3 4 5 and 1 roll left", None),
        ("two three four five and two sixes", None),
    ],
)
def test_the_one_ordinary_roll_in_the_words(words, faces):
    assert read(words).dice == (Dice(faces) if faces else None)


@given(strategies.rolls.filter(lambda roll: len(set(roll)) > 1), st.sampled_from(oracle.BOXES))
def test_a_roll_in_the_words_is_scored(roll, box):
    points = oracle.points(tuple(roll), box)
    for dice in ("".join(map(str, roll)), "-".join(map(str, roll))):
        found = questions(f"does {dice} count as {box.replace('_', ' ')}?")[0]
        assert found.id == "this-roll"
        assert re.search(r"scores (\d+)", found.answer)[1] == str(points)


@pytest.mark.parametrize(
    ("words", "opening"),
    [
        ("does 33345 score 9 in three of a kind", "33345 is Three of a Kind, and scores 18"),
        ("can I put 44455 in fours", "44455 scores 12 in Fours, if that box is open."),
        ("does 3 3 3 5 and 5 count as full house", "33355 is a Full House, and scores 25"),
        ("Yahtzee: how many points for 2 3 4 5 6?", "23456 scores 2 in Twos"),
    ],
)
def test_the_first_answer_is_about_the_roll_and_confirms_no_claim(words, opening):
    assert questions(words)[0].answer.startswith(opening)


def test_another_games_name_brings_a_warning_first():
    assert ids("in yatzy what is a full house worth")[0] == "other-games"


SOME_WORDS = ["1", "2", "five", "6s", "a", "pair", "of", "and", "33355", "44444", "zero", "joker"]


@given(st.text() | st.lists(st.sampled_from(SOME_WORDS)).map(" ".join))
def test_no_words_raise_an_error_or_repeat_a_question(words):
    for found in (questions(words), nearest_topics(words)):
        assert len({each.id for each in found}) == len(found)


def test_a_misspelt_word_is_suggested_and_nonsense_is_not():
    assert (ids("jokker"), nearest_topics("jokker")[0].id) == ([], "joker")
    assert (ids("xyzzy"), nearest_topics("xyzzy")) == ([], [])


def test_the_weights_know_every_question():
    assert learned_weights().ids == learn_weights.IDS


@pytest.mark.slow
def test_the_weights_are_those_that_the_wordings_teach():
    stored = set(learn_weights.FILE.read_text("utf-8").splitlines())
    learned = set(learn_weights.weights_text().splitlines())
    # Another processor may round a few weights the other way.
    assert len(stored ^ learned) < 0.01 * len(stored), "run: python -m tests.learn_weights"
