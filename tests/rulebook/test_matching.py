"""Which of the rulebook's questions a player's words lead to."""

import math
import re
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yahtzee_rules import Dice
from yahtzee_rules.rulebook import chapters, questions
from yahtzee_rules.rulebook.ranking import Index
from yahtzee_rules.rulebook.reading import read
from yahtzee_rules.rulebook.words import plain_words

from ..support import oracle
from ..support.common import plain_rolls
from ..tools.wordings import outcomes, wordings


def ids(words):
    return [question.id for question in questions(words)]


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("What are the rules of Yahtzee?", "how-to-play"),
        ("how many dice", "how-to-play"),
        ("do I get the bonus with a zero in yahtzee", "bonus-after-zero"),
        ("what is the best way to decide who starts", "who-starts"),
        ("what does 12356 score", "this-roll"),
        ("I rolled five ones", "this-roll"),
        ("My wife says you need more than 63", "exactly-63"),
        ("what are the chips for", "chips"),
        ("do I have to use the cup", "cup"),
        ("in the Milton Bradley rules, who goes first", "who-starts"),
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


def test_each_question_has_its_wordings_and_is_found_by_them():
    kept = {name: topic.wordings for name, topic in chapters.all_topics().items()}
    assert min(map(len, kept.values())) > 0
    assert [words for name in kept for words in kept[name] if name not in ids(words)] == []


def test_everyday_disputes_have_a_right_answer_among_the_three():
    counts = outcomes("everyday")
    assert counts["right first"] + counts["right later"] >= 0.94 * counts.total()


def test_the_disputes_that_measure_are_not_among_the_wordings():
    topics = chapters.all_topics().values()
    kept = {tuple(plain_words(each)) for topic in topics for each in topic.wordings}
    disputes = [*wordings("everyday"), *wordings("unusual")]
    assert [each.words for each in disputes if tuple(plain_words(each.words)) in kept] == []


def test_the_name_of_the_game_changes_nothing():
    for words in ["tie", "can I take a zero", *(each.words for each in wordings("everyday"))]:
        named = [f"{words} in Yahtzee", f"{words.rstrip('?.')} in yahtzee?", f"In Yahtzee, {words}"]
        assert list(map(ids, named)) == [ids(words)] * len(named), words
    assert read("how many rolls in Yahtzee do I get") == read("how many rolls do I get")


def test_every_question_is_found_by_its_id_and_by_its_own_words():
    for found in questions():
        assert questions(found.id) == [found]
        assert ids(found.question.upper())[0] == found.id


@pytest.mark.parametrize(
    "words",
    [
        "xyzzy",
        "what is the weather like",
        "what is the capital of France",
        "how do I cook rice",
        "rules of hockey",
        "how to play ludo",
        "who invented Yahtzee",
        "odds of rolling 44444",
        "what is a good Yahtzee score",
        "does a full house beat a flush in poker",
        "in Yahtzee",
        "?",
    ],
)
def test_other_subjects_get_no_answer(words):
    assert ids(words) == []


def test_the_ranking_is_bm25():
    scores = Index({"short": ["a"], "long": ["a", "b", "b"], "other": ["c", "c"]}).scores({"b": 1})
    # One of three documents has the term, twice, and is half as long again as the average.
    rarity = math.log(1 + 2.5 / 1.5)
    assert scores == {"long": pytest.approx(rarity * 2 * 5 / (2 + 4 * (0.5 + 0.5 * 1.5)))}


def test_the_rulebook_is_small():
    folder = files("yahtzee_rules.rulebook")
    kept = [path for path in folder.rglob("*") if path.suffix in (".py", ".toml")]
    assert sum(path.stat().st_size for path in kept) < 200_000


@pytest.mark.parametrize("card", ["", "My fours box is open.", "My fours box is filled."])
def test_a_joker_straight_is_answered_for_both_states_of_the_upper_box(card):
    found = ids(f"{card} May I take Large Straight with an extra Yahtzee?")
    assert set(found) >= {"joker-upper-open", "joker-upper-filled"}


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
        ("five 4s", "44444"),
        ("a yahtzee of sixes", "66666"),
        ("I had 44412, and now five 4s", "44444"),
        ("is 2, 3, 4, 5 and 6 a large straight", "23456"),
        ("two three four five and another five", "23455"),
        ("⚀⚁⚂⚃⚅", "12346"),
        ("is 5 5 5 15 in fives", None),
        ("after roll 1: 2 3 4 5", None),
        ("I have 2 3 4 5 and 1 roll left", None),
        ("two three four five and two sixes", None),
    ],
)
def test_the_roll_that_the_words_hold(words, faces):
    assert read(words).dice == (Dice(faces) if faces else None)


@given(plain_rolls.filter(lambda roll: len(set(roll)) > 1), st.sampled_from(oracle.BOXES))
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
    found = ids(words)
    assert len(set(found)) == len(found)
    assert len(found) <= 3 or not words.strip()


@pytest.mark.parametrize(
    ("words", "edition"),
    [
        ("who starts in Milton Bradley's game", "forced-joker"),
        ("Milton-Bradley: who starts", "forced-joker"),
        ("who starts under the 1996 rules", "forced-joker"),
        ("who starts by Hasbro's booklet 40958", "forced-joker"),
        ("who starts by Hasbro's rules", "hasbro-2016"),
        ("who starts under no-joker", "no-joker"),
        ("who starts, if there is no joker", "free-joker"),
    ],
)
def test_an_edition_that_the_words_name_leads(words, edition):
    (found,) = [each for each in questions(words, rules="free-joker") if each.id == "who-starts"]
    assert found.answer.startswith(f"Under {edition} (")


def test_the_name_hasbro_leaves_hasbros_other_booklet_in_force():
    found = questions("who starts, says Hasbro", rules="Hasbro 40958")
    assert found[0].answer.startswith("Under forced-joker")
