"""Dice, box names and rules: what is taken, and what the errors say."""

import pickle
import random
from itertools import repeat

import numpy as np
import pytest

from yahtzee_rules import (
    FORCED_JOKER,
    FREE_JOKER,
    HASBRO_2016,
    NO_JOKER,
    Category,
    Dice,
    InvalidDiceError,
    InvalidRulesError,
    JokerRule,
    JokerStatus,
    Rules,
    Scorecard,
    UnknownCategoryError,
    YahtzeeError,
    place,
    score,
)

from ..support import oracle


@pytest.mark.parametrize(
    "given",
    [
        *["44456", " 65444\n", "4 4 4 5 6", "4,4,4,5,6", "4, 4 , 4,5,  6", "4-4-4-5-6"],
        *["4 - 4 - 4 - 5 - 6", "[4, 4, 4, 5, 6]", "(44456)", "{4 4 4 5 6}", "[4][4][4][5][6]"],
        *["⚃⚃⚃⚄⚅", "⚃ ⚃ ⚃ ⚄ ⚅", "⚃\ufe0f⚃\ufe0e⚃⚄⚅", [6, 4, 5, 4, 4], (4, 4, 4, 5, 6)],
        *[np.array([4, 4, 4, 5, 6]), [np.int8(4), 4, 4, 5, 6], iter([4, 5, 6, 4, 4])],
        Dice("44456"),
    ],
)
def test_ways_to_write_dice(given):
    dice = Dice(given)
    assert dice.faces == tuple(dice) == (4, 4, 4, 5, 6)
    assert {type(face) for face in dice} == {int}
    assert (str(dice), repr(dice), len(dice)) == ("44456", "Dice('44456')", 5)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("4445", "expected 5 dice, but '4445' has 4"),
        ([], r"\[\] has 0"),
        ("", "'' has 0"),
        ([1, 2, 3, 4, 5, 6], r"only 5 dice, but \[1, 2, 3, 4, 5, 6\] has more"),
        (repeat(1), "has more"),
        ("44457", "'7' in '44457' is not a face; expected a whole number from 1 to 6"),
        ([0, 1, 2, 3, 4], "^0 in"),
        ([1, 2, 3, 4, 7], "^7 in"),
        ([True, 2, 3, 4, 5], "^True in"),
        ((1, 2, 3, 4, 5.0), r"^5\.0 in"),
        ([True] * 5, "^True in"),
        ([[1], 2, 3, 4, 5], r"^\[1\] in"),
        (list("12345"), "^'1' in"),
        ([10**5000] * 5, "a huge int in a huge list"),
        ("1 -2 3 4 5", "^'-2' in"),
        ("-1 2 3 4 5", "^'-1' in"),
        ("11 2 3 4", "^'11' in"),
        ("1,2,,3,4", "^'' in"),
        ("[1 2 3 4 5)", r"^'\[1' in"),
        (44456, "^dice is 44456; expected faces such as"),
        (None, "^dice is None"),
        (dict.fromkeys([1, 2, 3, 4, 5]), r"^dice is \{1: None"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_dice(given, words):
    with pytest.raises(InvalidDiceError, match=words):
        Dice(given)


@pytest.mark.parametrize("position", range(5))
@pytest.mark.parametrize("impostor", [True, 1.0])
def test_what_merely_equals_a_face_is_refused_in_any_position(position, impostor):
    faces = [1] * 5
    for count in range(position, 5):
        faces[count] = impostor
        with pytest.raises(InvalidDiceError):
            Dice(faces)


def test_counts_and_faces():
    assert Dice("64446").counts == {4: 3, 6: 2}
    assert [box.face for box in Category] == [1, 2, 3, 4, 5, 6, *[None] * 7]


def test_rolling():
    assert Dice.roll(random.Random(1)) == Dice(random.Random(1).choices(range(1, 7), k=5))
    assert Dice.roll(np.random.default_rng(1)) == Dice(np.random.default_rng(1).integers(1, 7, 5))
    assert {face for _ in range(100) for face in Dice.roll()} == {1, 2, 3, 4, 5, 6}
    with pytest.raises(TypeError, match="rng is 7"):
        Dice.roll(7)


def test_a_generator_may_have_its_own_way_to_choose():
    class Loaded(random.Random):
        def choices(self, population, k):
            return [6] * k

    assert Dice.roll(Loaded()) == Dice("66666")


def test_dice_are_ordered_and_frozen():
    assert Dice("11112") < Dice("11113") <= Dice("31111")
    assert not Dice("11112") < Dice("21111")
    with pytest.raises(TypeError):
        assert Dice("11111") < (2,)
    with pytest.raises(AttributeError):
        Dice("11111").faces = (2,) * 5


NAMES = {
    "aces": "ones|ONE|Aces = 1|1s|1's|ACES",
    "twos": "2s|deuces",
    "threes": "3s|3’s",
    "fours": "4s",
    "fives": "5s",
    "sixes": "6s| Sixes\u00a0",
    "three_of_a_kind": "3 of a kind|3K|3ofKind|three-of-a-kind|threeOfAKind|3 kind|3oak|3ok",
    "four_of_a_kind": "4 of a kind|4k|FOUR_OF_A_KIND|four kind",
    "full_house": "FH|fullHouse",
    "small_straight": "Sm. Straight|Small|little straight|SS|short straight|sml str|S. Strt|low st",
    "large_straight": "LgStraight|long straight|LS|Lrg Str|L straight|high straight|big straight",
    "yahtzee": "YAHTZEE!|YAHTZEE 5 of a Kind|Yatzy|Y|five of a kind|5k",
    "chance": "Chance",
}


@pytest.mark.parametrize("box", NAMES)
def test_names_of_boxes(box):
    assert {Category(name).value for name in NAMES[box].split("|")} == {box}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("", "^'' is not a box; expected one of aces, twos, .*, chance$"),
        ("Ful Hose", r"^'Ful Hose' is not a box; did you mean Full House\?$"),
        ("sixs", r"did you mean Sixes\?$"),
        ("yahtzee bonus", "a box must be filled as well"),
        ("tiny straight", "expected one of"),
        ("six of a kind", "expected one of"),
        ("lorge straight", "did you mean Large Straight"),
        ("Four", "did you mean Fours or Four of a Kind"),
        ("yatzee", "did you mean Yahtzee"),
        *((name, "is not a box") for name in ["straight", "house", "yahtzee bonus", "3", "three"]),
        (3, "^box is 3; expected a Category"),
        ("x" * 500, r"^'x{59}\.\.\. is not a box"),
    ],
)
def test_bad_names(name, words):
    with pytest.raises(UnknownCategoryError, match=words):
        Category(name)


def test_boxes_are_in_card_order():
    assert list(Category) == sorted(set(Category)) == oracle.BOXES
    assert [box for box in Category if box.is_upper] == oracle.UPPER
    assert Category.ONES is Category.ACES
    assert Category.FOUR_OF_A_KIND.label == "Four of a Kind"
    for i, a in enumerate(Category):
        for j, b in enumerate(Category):
            assert (a < b, a <= b, a > b, a >= b) == (i < j, i <= j, i > j, i >= j)
    box = Category.TWOS
    assert (box < "b", box <= "b", box > "b", box >= "b") == (False, False, True, True)


def test_presets():
    presets = [HASBRO_2016, FORCED_JOKER, FREE_JOKER, NO_JOKER]
    assert [str(rules) for rules in presets] == oracle.EDITIONS
    assert [Rules(joker=joker) for joker in ("ordered", "forced", "free", "none")] == presets
    assert Rules.named(" Forced_Joker ") is Rules.named("forced joker") is FORCED_JOKER
    assert list(vars(Rules()).values()) == [JokerRule.ORDERED, 100, 35, 63, False, True, False]
    assert NO_JOKER.replace(upper_bonus=0) == Rules(joker="none", upper_bonus=0)


@pytest.mark.parametrize(
    ("name", "edition"),
    [
        *((name, FORCED_JOKER) for name in ["Milton Bradley", "1996", "MB", "E0950", "40958"]),
        ("the 1996 Milton-Bradley booklet", FORCED_JOKER),
        ("(c) 1996 Milton Bradley Company", FORCED_JOKER),
        ("Milton Bradley, 1996", FORCED_JOKER),
        ("forced-joker (Milton Bradley 1996)", FORCED_JOKER),
        ("Hasbro 40958", FORCED_JOKER),
        *((name, HASBRO_2016) for name in ["Hasbro", "Hasbro's rules", "2016", "Hasbro C2406"]),
        ("Tom Verhoeff", FREE_JOKER),
        ("Milton Bradley, yahtzee_bonus=50", FORCED_JOKER.replace(yahtzee_bonus=50)),
    ],
)
def test_an_edition_is_known_by_the_name_on_its_box(name, edition):
    assert Rules.named(name) == edition


def test_only_hasbro_2016_rolls_off_with_one_die():
    assert [Rules.named(name).dice_in_roll_off for name in oracle.EDITIONS] == [1, 5, 5, 5]


def test_values_are_frozen():
    with pytest.raises(AttributeError, match="upper_bonus"):
        HASBRO_2016.upper_bonus = 0
    with pytest.raises(AttributeError):
        del HASBRO_2016.upper_bonus
    with pytest.raises(TypeError, match="step"):
        JokerStatus(bonus=100)


def test_house_rules():
    rules = Rules(joker="none", yahtzee_bonus=np.int64(0), five_of_a_kind_is_full_house=True)
    assert rules.name == "no-joker, yahtzee_bonus=0, five_of_a_kind_is_full_house=true"
    assert Rules.named(rules.name) == rules
    assert repr(rules) == (
        "Rules(joker=JokerRule.NONE, yahtzee_bonus=0, five_of_a_kind_is_full_house=True)"
    )
    assert score("22222", "fh", rules=rules) == 25
    assert score("22223", Category.FULL_HOUSE, rules=rules) == score("22222", "fh") == 0
    assert Rules(upper_bonus=1_000_000).upper_bonus == 1_000_000


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Rules(joker="tame"), "'tame' is no Joker rule; expected ordered, forced, free, "),
        (lambda: Rules(yahtzee_bonus=-1), "yahtzee_bonus is -1; expected a whole number from 0 "),
        (lambda: Rules(upper_bonus=35.0), "upper_bonus is 35.0"),
        (lambda: Rules(upper_bonus=1_000_001), "to 1,000,000$"),
        (lambda: Rules(upper_bonus_threshold=True), "upper_bonus_threshold is True"),
        (lambda: Rules(five_of_a_kind_is_full_house=1), "is 1; expected True or False"),
        (lambda: Rules.named("classic"), "'classic' is no edition.*forced-joker .Milton Bradley"),
        (lambda: Rules.named("Milton Bradley 1982"), "is no edition"),
        (lambda: Rules.named("Milton Bradley 2016"), "is no edition"),
        (lambda: Rules.named("the rules"), "is no edition"),
        (lambda: Rules.named("upper_bonus=50"), "put one before the house rules"),
        (lambda: Rules.named(None), "name is None; expected text"),
        (lambda: Rules.named("no-joker, luck=1"), "'luck=1' is no house rule.*upper_bonus"),
        (lambda: Rules.named("no-joker, upper_bonus"), "is no house rule"),
        (lambda: Rules.named("no-joker, upper_bonus=1, upper_bonus=2"), "at most once"),
        (lambda: Scorecard(rules="classic"), "'classic' is no edition"),
        (lambda: score("11111", "aces", rules=None), "rules is None"),
    ],
)
def test_bad_rules(make, words):
    with pytest.raises(InvalidRulesError, match=words):
        make()


@pytest.mark.parametrize(
    "fail",
    [
        lambda: Dice("1"),
        lambda: Category("x"),
        lambda: Rules.named("x"),
        lambda: Scorecard({"aces": 6}),
        lambda: Scorecard.from_dict({}),
        lambda: place(Scorecard({"aces": 0}), "11111", "aces"),
    ],
)
def test_errors_survive_pickling(fail):
    with pytest.raises(YahtzeeError) as caught:
        fail()
    error, twin = caught.value, pickle.loads(pickle.dumps(caught.value))
    assert isinstance(twin, ValueError)
    assert (type(twin), str(twin), vars(twin)) == (type(error), str(error), vars(error))
    assert str(YahtzeeError()) == ""
