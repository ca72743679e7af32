"""The rulebook, one property for each rule.

Each property states its rule in its own terms. Hypothesis tries it on rolls and cards that are
built to fit the rule or just to miss it, and on every worked example of the sources. An example
carries the number that its source prints, as `printed`.

E0950 is Milton Bradley's 1996 booklet, and C2406 is Hasbro's 2016 rulebook. A "reported fault" is
a mistake that another implementation has made.
"""

from collections import Counter
from typing import NamedTuple

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from yahtzee_rules import (
    IllegalPlacementError,
    ImpossibleCardError,
    Scorecard,
    UnknownCategoryError,
    judge,
    legal_placements,
    place,
    score,
    totals,
)
from yahtzee_rules.game import Game, NoRollsLeftError, NotRolledError

UPPER = ["aces", "twos", "threes", "fours", "fives", "sixes"]
KINDS = ["three_of_a_kind", "four_of_a_kind"]
JOKER_VALUES = {"full_house": 25, "small_straight": 30, "large_straight": 40}
LOWER = [*KINDS, *JOKER_VALUES, "yahtzee", "chance"]
BOXES = UPPER + LOWER
EDITIONS = ["hasbro-2016", "forced-joker", "free-joker", "no-joker"]
FACES = "123456"

faces = st.sampled_from(FACES)
editions = st.sampled_from(EDITIONS)
not_from_a_source = st.none()


def dice_from(choices, count=5):
    return st.text(choices, min_size=count, max_size=count)


def shuffled(rolls):
    return rolls.flatmap(st.permutations).map("".join)


def shaped(*shapes):
    """Rolls in which each letter of a shape stands for a different face, as in "aaabb"."""

    def fill_in(shape, order):
        return shape.translate(str.maketrans("abcdef", "".join(order)))

    return shuffled(st.builds(fill_in, st.sampled_from(shapes), st.permutations(FACES)))


def runs(*starts):
    """Rolls that hold one of these runs, and any other dice."""
    return shuffled(
        st.builds(lambda run, rest: (run + rest)[:5], st.sampled_from(starts), dice_from(FACES))
    )


five_alike = shaped("aaaaa")
ordinary_rolls = shaped("abcde", "aabcd", "aabbc", "aaabc", "aaabb", "aaaab")
# Fair dice are five alike once in 1,296 rolls, which would leave most of the rules untried.
rolls = ordinary_rolls | five_alike


def total_of(dice):
    return sum(map(int, dice))


def most_alike(dice):
    return max(Counter(dice).values())


def assert_scores(dice, box, points, printed):
    """In every edition, the roll may go in the open box for these points."""
    assert printed in (None, points)
    for edition in EDITIONS:
        card = Scorecard(rules=edition)
        assert score(dice, box, rules=edition) == points
        assert legal_placements(card, dice)[box] == points
        assert place(card, dice, box)[box] == points


def is_possible(boxes, edition, bonuses=0):
    try:
        Scorecard(boxes, yahtzee_bonuses=bonuses, rules=edition)
    except ImpossibleCardError:
        return False
    return True


# The boxes


@given(dice=rolls, box=st.sampled_from(UPPER), printed=not_from_a_source)
@example(dice="33312", box="threes", printed=9).via("guide to C2406")
@example(dice="11456", box="aces", printed=2).via("guide to C2406")
@example(dice="33324", box="threes", printed=9).via("E0950, page 3")
@example(dice="33324", box="twos", printed=2).via("E0950, page 3")
@example(dice="33324", box="fours", printed=4).via("E0950, page 3")
@example(dice="55521", box="fives", printed=15).via("E0950, page 3")
@example(dice="55521", box="twos", printed=2).via("E0950, page 3")
@example(dice="55521", box="aces", printed=1).via("E0950, page 3")
@example(dice="22226", box="twos", printed=8).via("E0950, page 4")
@example(dice="22226", box="sixes", printed=6).via("E0950, page 4")
@example(dice="33355", box="threes", printed=9).via("E0950, page 4")
@example(dice="33355", box="fives", printed=10).via("E0950, page 4")
def test_an_upper_box_adds_up_the_dice_that_show_its_face(dice, box, printed):
    face = FACES[UPPER.index(box)]
    assert_scores(dice, box, total_of(die for die in dice if die == face), printed)


@given(dice=shaped("aaabc", "aaabb", "aaaab", "aaaaa", "aabbc", "aabcd"), printed=not_from_a_source)
@example(dice="55521", printed=18).via("E0950, page 3")
@example(dice="22226", printed=14).via("E0950, page 4")
@example(dice="33355", printed=19).via("E0950, page 4")
@example(dice="33345", printed=18).via("reported fault: only the matching dice summed")
@example(dice="35555", printed=23).via("reported fault: more alike than needed not counted")
def test_three_of_a_kind_adds_up_all_five_dice_if_at_least_three_are_alike(dice, printed):
    points = total_of(dice) if most_alike(dice) >= 3 else 0
    assert_scores(dice, "three_of_a_kind", points, printed)


@given(dice=shaped("aaaab", "aaaaa", "aaabb", "aaabc"), printed=not_from_a_source)
@example(dice="22226", printed=14).via("E0950, page 4")
@example(dice="33333", printed=15).via("reported fault: more alike than needed not counted")
def test_four_of_a_kind_adds_up_all_five_dice_if_at_least_four_are_alike(dice, printed):
    points = total_of(dice) if most_alike(dice) >= 4 else 0
    assert_scores(dice, "four_of_a_kind", points, printed)


@given(dice=shaped("aaabb") | shaped("aaaab", "aaaaa", "aabbc", "aaabc"), printed=not_from_a_source)
@example(dice="33355", printed=25).via("E0950, page 4")
@example(dice="14444", printed=0).via("reported fault: four and one taken for a Full House")
@example(dice="22222", printed=0).via("reported fault: five alike taken for a Full House")
def test_full_house_is_25_for_three_of_one_face_and_two_of_another(dice, printed):
    points = 25 if sorted(Counter(dice).values()) == [2, 3] else 0
    assert_scores(dice, "full_house", points, printed)


@given(dice=runs("1234", "2345", "3456") | runs("123", "345", "1245"), printed=not_from_a_source)
@example(dice="12346", printed=30).via("guide to C2406")
@example(dice="12341", printed=30).via("E0950, page 4: 1234 with any fifth die")
@example(dice="23455", printed=30).via("E0950, page 4: 2345 with any fifth die")
@example(dice="34561", printed=30).via("E0950, page 4: 3456 with any fifth die")
@example(dice="12345", printed=30).via("E0950, page 5")
@example(dice="23456", printed=30).via("E0950, page 5")
@example(dice="12334", printed=30).via("reported fault: a duplicate hides a run")
@example(dice="16453", printed=30).via("reported fault: a stray die hides a run")
@example(dice="22222", printed=0).via("reported fault: five alike taken for a straight")
def test_small_straight_is_30_for_four_faces_in_a_row(dice, printed):
    has_run = any(set(run) <= set(dice) for run in ("1234", "2345", "3456"))
    assert_scores(dice, "small_straight", 30 if has_run else 0, printed)


@given(dice=runs("12345", "23456") | runs("1234", "2345", "3456"), printed=not_from_a_source)
@example(dice="12345", printed=40).via("E0950, page 5")
@example(dice="23456", printed=40).via("E0950, page 5")
@example(dice="65431", printed=0).via("reported fault: five different faces taken for a run")
@example(dice="22222", printed=0).via("reported fault: five alike taken for a straight")
def test_large_straight_is_40_for_five_faces_in_a_row(dice, printed):
    has_run = set(dice) in (set("12345"), set("23456"))
    assert_scores(dice, "large_straight", 40 if has_run else 0, printed)


@given(dice=five_alike | shaped("aaaab", "aaabb"), printed=not_from_a_source)
@example(dice="11111", printed=50).via("E0950, page 5")
def test_yahtzee_is_50_for_five_alike(dice, printed):
    assert_scores(dice, "yahtzee", 50 if most_alike(dice) == 5 else 0, printed)


@given(dice=rolls, printed=not_from_a_source)
@example(dice="55521", printed=18).via("E0950, page 3")
@example(dice="22226", printed=14).via("E0950, page 4")
@example(dice="33355", printed=19).via("E0950, page 4")
@example(dice="14566", printed=22).via("E0950, page 5")
def test_chance_adds_up_all_five_dice(dice, printed):
    assert_scores(dice, "chance", total_of(dice), printed)


@given(dice=rolls | runs("1234", "2345", "3456"), order=st.permutations(range(5)))
def test_the_order_of_the_dice_does_not_matter(dice, order):
    rearranged = [int(dice[position]) for position in order]
    assert legal_placements(Scorecard(), rearranged) == legal_placements(Scorecard(), dice)


POSSIBLE_POINTS = {
    **{box: range(0, 5 * face + 1, face) for face, box in enumerate(UPPER, 1)},
    **{box: [0, *range(5, 31)] for box in KINDS},
    **{box: [0, points] for box, points in JOKER_VALUES.items()},
    "yahtzee": [0, 50],
    "chance": range(5, 31),
}


@given(box=st.sampled_from(BOXES), edition=editions)
def test_a_box_can_hold_just_the_points_that_some_roll_scores_there(box, edition):
    for points in range(-1, 52):
        assert is_possible({box: points}, edition) == (points in POSSIBLE_POINTS[box])


@given(name=st.text(" .-_", max_size=3))
@example(name="").via("reported fault: an empty name matched a box")
def test_a_box_must_be_named(name):
    with pytest.raises(UnknownCategoryError):
        place(Scorecard(), "11111", name)


# A turn


@st.composite
def cards(draw, filled=(), one_open_of=BOXES, left_open=()):
    """Points by box. Of the boxes that the arguments leave free, any may be filled."""
    still_open = {*left_open, draw(st.sampled_from([b for b in one_open_of if b not in filled]))}
    chosen = draw(st.sets(st.sampled_from(BOXES))) | set(filled)
    boxes = {}
    for box in BOXES:
        if box in chosen and box not in still_open:
            boxes[box] = draw(st.sampled_from(SOME_POINTS[box]))
    return boxes


SOME_POINTS = {
    **{box: [0, face, 3 * face] for face, box in enumerate(UPPER, 1)},
    **{box: [0, 22] for box in KINDS},
    **{box: [0, points] for box, points in JOKER_VALUES.items()},
    "yahtzee": [0, 50],
    "chance": [22],
}


def open_boxes(boxes, among=BOXES):
    return [box for box in among if box not in boxes]


def game_on(boxes, edition="hasbro-2016"):
    return Game.from_cards({"Ann": Scorecard(boxes, rules=edition)})


class Throw(NamedTuple):
    kept: str
    thrown: str


@st.composite
def turns(draw, rolls_used):
    """Each later throw keeps any of the dice on the table, whether or not they were kept before."""
    throws = [Throw("", draw(dice_from(FACES)))]
    for _ in range(draw(rolls_used) - 1):
        table = throws[-1].kept + throws[-1].thrown
        kept = "".join(draw(st.permutations(table)))[: draw(st.integers(0, 4))]
        throws.append(Throw(kept, draw(dice_from(FACES, 5 - len(kept)))))
    return throws


def played(game, throws):
    for kept, thrown in throws:
        game = game.roll(kept, faces=thrown)
    return game


@given(boxes=cards(left_open=["yahtzee"]), throws=turns(st.integers(1, 3)), printed=st.just({}))
@example(
    boxes={"aces": 3, "fives": 15, "sixes": 24, "four_of_a_kind": 18, "small_straight": 30},
    throws=[Throw("", "34542"), Throw("2345", "2"), Throw("22", "323")],
    printed={"twos": 6, "three_of_a_kind": 12, "full_house": 25},
).via("E0950, pages 7 and 8")
def test_any_dice_may_be_kept_and_a_turn_may_stop_after_any_roll(boxes, throws, printed):
    game = played(game_on(boxes), throws)
    last = throws[-1].kept + throws[-1].thrown
    assert str(game.dice) == "".join(sorted(last))
    written = {box: game.place(box).cards["Ann"][box] for box in open_boxes(boxes)}
    assert written == {box: score(last, box) for box in open_boxes(boxes)}
    assert printed.items() <= written.items()


@given(throws=turns(st.just(3)))
def test_there_is_no_fourth_roll(throws):
    with pytest.raises(NoRollsLeftError):
        played(Game(["Ann"]), throws).roll(faces="12345")


@given(throws=turns(st.integers(1, 3)), order=st.permutations(BOXES))
def test_a_turn_fills_exactly_one_box_and_then_passes(throws, order):
    game = played(Game(["Ann", "Ben"]), throws).place(order[0])
    assert {name: list(card.boxes) for name, card in game.cards.items()} == {
        "Ann": [order[0]],
        "Ben": [],
    }
    assert (game.player, game.rolls_left) == ("Ben", 3)
    with pytest.raises(NotRolledError):
        game.place(order[1])


@given(boxes=cards(), dice=ordinary_rolls, edition=editions)
@example(boxes={"aces": 0}, dice="11123", edition="hasbro-2016").via(
    "reported fault: a zero taken for an open box"
)
def test_any_open_box_may_be_chosen_and_no_filled_one_not_even_a_zero(boxes, dice, edition):
    card = Scorecard(boxes, rules=edition)
    assert legal_placements(card, dice) == {box: score(dice, box) for box in open_boxes(boxes)}
    for box in boxes:
        with pytest.raises(IllegalPlacementError):
            place(card, dice, box)


# The upper bonus


@st.composite
def upper_sections(draw):
    """About three of each face, so that the sum is near 63, with up to two boxes still open."""
    counts = {box: draw(st.sampled_from([3, 3, 3, 2, 4])) for box in UPPER}
    left_open = draw(st.just(set()) | st.sets(st.sampled_from(UPPER), max_size=2))
    return {box: face * counts[box] for face, box in enumerate(UPPER, 1) if box not in left_open}


THREE_OF_EACH = {"aces": 3, "twos": 6, "threes": 9, "fours": 12, "fives": 15, "sixes": 18}


@given(upper=upper_sections(), edition=editions, printed=not_from_a_source)
@example(upper=THREE_OF_EACH, edition="hasbro-2016", printed=(63, 35)).via(
    "guide to C2406, and a reported fault: > for >="
)
@example(upper=THREE_OF_EACH | {"aces": 2}, edition="forced-joker", printed=None)
def test_63_or_more_in_the_upper_section_earns_35(upper, edition, printed):
    sums = totals(Scorecard(upper | {"chance": 30}, rules=edition))
    assert sums.upper == sum(upper.values())
    assert sums.upper_bonus == (35 if sums.upper >= 63 else 0)
    assert printed in (None, (sums.upper, sums.upper_bonus))


@given(faces_in_order=st.permutations(FACES), alike=st.integers(4, 5), edition=editions)
def test_the_upper_bonus_comes_with_the_move_that_reaches_63(faces_in_order, alike, edition):
    card, upper = Scorecard(rules=edition), 0
    for face in faces_in_order:
        dice, box = (face * alike).ljust(5, "2" if face == "1" else "1"), UPPER[int(face) - 1]
        was_short, upper = upper < 63, upper + alike * int(face)
        assert judge(card, dice, box).upper_bonus == (35 if was_short and upper >= 63 else 0)
        card = place(card, dice, box)
        assert totals(card).grand_total == upper + (35 if upper >= 63 else 0)


@given(dice=ordinary_rolls, box=st.sampled_from(UPPER[:3]), edition=editions)
@example(dice="11123", box="aces", edition="hasbro-2016").via(
    "reported fault: the upper bonus paid again"
)
def test_the_upper_bonus_is_paid_once(dice, box, edition):
    card = Scorecard({"fours": 16, "fives": 25, "sixes": 24}, rules=edition)
    gain = totals(place(card, dice, box)).grand_total - totals(card).grand_total
    assert gain == score(dice, box)
    assert judge(card, dice, box).upper_bonus == 0


@given(boxes=upper_sections() | cards(), printed=not_from_a_source)
@example(boxes={"fives": 20}, printed=("undecided", 43)).via(
    "reported fault: the upper bonus shown as lost while still in reach"
)
def test_the_upper_bonus_is_lost_only_when_it_is_out_of_reach(boxes, printed):
    so_far = sum(boxes.get(box, 0) for box in UPPER)
    at_best = sum(boxes.get(box, 5 * face) for face, box in enumerate(UPPER, 1))
    sums = totals(Scorecard(boxes))
    assert (sums.upper_bonus_status == "earned") == (so_far >= 63)
    assert (sums.upper_bonus_status == "lost") == (at_best < 63)
    assert sums.upper_bonus_needed == max(63 - so_far, 0)
    assert printed in (None, (sums.upper_bonus_status, sums.upper_bonus_needed))


# The Yahtzee bonus


class Position(NamedTuple):
    """Five alike on a card."""

    boxes: dict[str, int]
    dice: str

    @property
    def matching_box(self):
        return UPPER[int(self.dice[0]) - 1]

    def offers(self, edition):
        return legal_placements(Scorecard(self.boxes, rules=edition), self.dice)

    def as_it_is(self, among):
        """What five alike scores in those of these boxes that are open, with no Joker values."""
        adds_up = [self.matching_box, *KINDS, "chance"]
        return {
            box: total_of(self.dice) if box in adds_up else 0
            for box in open_boxes(self.boxes, among)
        }

    def as_a_joker(self, among):
        return {box: JOKER_VALUES.get(box, points) for box, points in self.as_it_is(among).items()}


@st.composite
def extra_yahtzees(draw, in_yahtzee=(50, 0), matching=("open", "filled"), filled=(), among=BOXES):
    """Five alike with the Yahtzee box filled, and at least one box open among those given."""
    face = draw(faces)
    own = UPPER[int(face) - 1]
    if draw(st.sampled_from(matching)) == "open":
        boxes = draw(cards(filled, one_open_of=[own]))
    else:
        boxes = draw(cards([*filled, own, "yahtzee"], one_open_of=among))
    return Position(boxes | {"yahtzee": draw(st.sampled_from(in_yahtzee))}, face * 5)


def only_a_zero_left(in_yahtzee=(50, 0)):
    return extra_yahtzees(in_yahtzee, matching=["filled"], filled=LOWER)


def bonuses_earned(position, edition):
    """What the Yahtzee bonus adds to the grand total, for each legal box."""
    card = Scorecard(position.boxes, rules=edition)
    return {
        box: totals(place(card, position.dice, box)).yahtzee_bonus
        for box in position.offers(edition)
    }


LOWER_FILLED = dict.fromkeys(LOWER, 0) | {"yahtzee": 50, "chance": 22}


@given(
    position=extra_yahtzees(in_yahtzee=[50]) | only_a_zero_left(in_yahtzee=[50]),
    edition=editions,
    printed=st.just({}),
)
@example(
    position=Position({"yahtzee": 50}, "44444"), edition="hasbro-2016", printed={"fours": 100}
).via("guide to C2406")
@example(
    position=Position(LOWER_FILLED | {"fours": 12}, "44444"),
    edition="forced-joker",
    printed={"aces": 100},
).via("reported fault: the 100 withheld when the box takes a zero")
def test_after_a_50_an_extra_yahtzee_earns_100_wherever_it_goes(position, edition, printed):
    earned = bonuses_earned(position, edition)
    assert set(earned.values()) == {100}
    assert printed.items() <= earned.items()


@given(position=extra_yahtzees(in_yahtzee=[0]), edition=editions)
@example(position=Position({"yahtzee": 0, "fours": 12}, "44444"), edition="forced-joker").via(
    "E0950, page 6"
)
@example(position=Position({"yahtzee": 0}, "55555"), edition="hasbro-2016").via(
    "reported fault: bonus after a zero"
)
def test_after_a_zero_an_extra_yahtzee_earns_no_bonus(position, edition):
    assert set(bonuses_earned(position, edition).values()) == {0}


@given(position=st.builds(Position, cards(left_open=["yahtzee"]), five_alike), edition=editions)
@example(position=Position({}, "55555"), edition="hasbro-2016").via(
    "reported fault: bonus for the first Yahtzee"
)
@example(position=Position({"twos": 6}, "22222"), edition="forced-joker").via(
    "reported fault: five alike as a Joker"
)
def test_while_the_yahtzee_box_is_open_five_alike_is_an_ordinary_roll(position, edition):
    assert position.offers(edition) == position.as_it_is(BOXES) | {"yahtzee": 50}
    assert set(bonuses_earned(position, edition).values()) == {0}


@given(boxes=cards(left_open=UPPER), face=faces, edition=editions, printed=not_from_a_source)
@example(boxes={}, face="1", edition="hasbro-2016", printed=5).via(
    "reported fault: the 100 counted toward 63"
)
def test_the_yahtzee_bonus_does_not_count_toward_63(boxes, face, edition, printed):
    card = Scorecard(boxes | {"yahtzee": 50}, rules=edition)
    sums = totals(place(card, face * 5, UPPER[int(face) - 1]))
    assert (sums.upper, sums.upper_bonus, sums.yahtzee_bonus) == (5 * int(face), 0, 100)
    assert printed in (None, 63 - sums.upper_bonus_needed)


@given(position=extra_yahtzees(in_yahtzee=[50]), edition=editions, times_held=st.integers(0, 2))
@example(position=Position({"yahtzee": 50}, "44444"), edition="hasbro-2016", times_held=2).via(
    "reported fault: bonus paid per roll, or per preview"
)
def test_a_turn_earns_one_bonus_however_long_the_dice_are_looked_at(position, edition, times_held):
    game = game_on(position.boxes, edition).roll(faces=position.dice)
    for _ in range(times_held):
        game.view()
        game = game.roll(position.dice, faces="")
    box = next(iter(legal_placements(game.card, game.dice)))
    assert totals(game.place(box).cards["Ann"]).yahtzee_bonus == 100


@given(extras=st.lists(five_alike, min_size=1, max_size=12), edition=editions)
@example(extras=["66666"] * 12, edition="hasbro-2016").via("guide to C2406: twelve bonuses")
@example(extras=["44444", "55555"], edition="hasbro-2016").via(
    "reported fault: undo of one extra Yahtzee wipes them all"
)
def test_each_extra_yahtzee_earns_a_bonus_of_its_own_with_no_cap(extras, edition):
    game = game_on({"yahtzee": 50}, edition)
    for dice in extras:
        game = game.roll(faces=dice).place(next(iter(legal_placements(game.card, dice))))
    assert totals(game.cards["Ann"]).yahtzee_bonus == 100 * len(extras)
    assert totals(game.undo().cards["Ann"]).yahtzee_bonus == 100 * (len(extras) - 1)


@given(in_yahtzee=st.sampled_from([50, 0, None]), face=faces, edition=editions)
def test_a_card_can_show_a_bonus_only_with_50_in_the_yahtzee_box(in_yahtzee, face, edition):
    boxes = {UPPER[int(face) - 1]: 5 * int(face), "yahtzee": in_yahtzee}
    assert is_possible(boxes, edition, bonuses=1) == (in_yahtzee == 50)


@given(made=st.sets(faces), missed=st.sets(faces), edition=editions)
def test_each_bonus_on_a_card_needs_a_box_that_five_alike_filled(made, missed, edition):
    counts = dict.fromkeys(sorted(missed), 4) | dict.fromkeys(sorted(made), 5)
    boxes = {UPPER[int(face) - 1]: count * int(face) for face, count in counts.items()}
    for bonuses in range(14):
        assert is_possible(boxes | {"yahtzee": 50}, edition, bonuses) == (bonuses <= len(made))


# The Joker, step by step. It is the same after a 50 and after a 0.


@pytest.mark.parametrize("edition", ["hasbro-2016", "forced-joker"])
@given(position=extra_yahtzees(matching=["open"]), printed=not_from_a_source)
@example(position=Position({"yahtzee": 50}, "44444"), printed={"fours": 20}).via("guide to C2406")
def test_first_it_must_go_in_the_matching_upper_box(edition, position, printed):
    assert position.offers(edition) == {position.matching_box: total_of(position.dice)}
    assert printed in (None, position.offers(edition))


@given(position=extra_yahtzees(matching=["filled"], among=KINDS))
@example(position=Position({"yahtzee": 0, "fours": 12}, "44444")).via(
    "E0950, page 6, whose Large Straight this edition refuses"
)
def test_under_hasbro_2016_it_must_next_go_in_three_or_four_of_a_kind(position):
    assert position.offers("hasbro-2016") == position.as_it_is(KINDS)


@given(position=extra_yahtzees(matching=["filled"], filled=KINDS, among=LOWER))
def test_under_hasbro_2016_it_must_then_go_in_a_lower_box_with_joker_values(position):
    assert position.offers("hasbro-2016") == position.as_a_joker(LOWER)


@given(position=extra_yahtzees(matching=["filled"], among=LOWER), printed=st.just({}))
@example(
    position=Position({"yahtzee": 0, "fours": 12}, "44444"), printed={"large_straight": 40}
).via("E0950, page 6")
def test_under_forced_joker_it_must_next_go_in_a_lower_box_with_joker_values(position, printed):
    assert position.offers("forced-joker") == position.as_a_joker(LOWER)
    assert printed.items() <= position.offers("forced-joker").items()


@pytest.mark.parametrize("edition", ["hasbro-2016", "forced-joker"])
@given(position=only_a_zero_left())
def test_last_it_must_take_a_zero_in_an_upper_box(edition, position):
    assert position.offers(edition) == dict.fromkeys(open_boxes(position.boxes, UPPER), 0)


@given(position=extra_yahtzees(matching=["open"]))
def test_under_free_joker_it_has_no_joker_values_while_its_upper_box_is_open(position):
    assert position.offers("free-joker") == position.as_it_is(BOXES)


@given(position=extra_yahtzees(matching=["filled"]))
def test_under_free_joker_it_may_then_go_anywhere_with_joker_values(position):
    assert position.offers("free-joker") == position.as_a_joker(BOXES)


@given(position=extra_yahtzees())
def test_under_no_joker_it_may_go_anywhere_with_no_joker_values(position):
    assert position.offers("no-joker") == position.as_it_is(BOXES)


@given(position=extra_yahtzees() | only_a_zero_left(), edition=editions)
def test_it_can_be_placed_only_as_those_steps_offer(position, edition):
    card, offers = Scorecard(position.boxes, rules=edition), position.offers(edition)
    for box in BOXES:
        assert judge(card, position.dice, box).legal == (box in offers)
        if box in offers:
            assert place(card, position.dice, box)[box] == offers[box]
        else:
            with pytest.raises(IllegalPlacementError):
                place(card, position.dice, box)


# The totals


class WholeGame(NamedTuple):
    edition: str
    # Each is the dice and the box.
    moves: list[tuple[str, str]]

    def card(self):
        card = Scorecard(rules=self.edition)
        for dice, box in self.moves:
            card = place(card, dice, box)
        return card


@st.composite
def whole_games(draw):
    """Half of them fill the Yahtzee box first, so that there are bonuses to add up."""
    game = WholeGame(draw(editions), [("66666", "yahtzee")] if draw(st.booleans()) else [])
    card = game.card()
    while not card.is_complete:
        dice = draw(st.sampled_from(["12345", "22333", "13346", *(face * 5 for face in FACES)]))
        box = draw(st.sampled_from(list(legal_placements(card, dice))))
        game.moves.append((dice, box))
        card = place(card, dice, box)
    return game


FIVE_OF_EACH = [(face * 5, box) for face, box in zip(FACES, UPPER, strict=True)]
ALL_YAHTZEES = [
    ("66666", "yahtzee"),
    *FIVE_OF_EACH,
    *(("66666", box) for box in LOWER if box != "yahtzee"),
]
BEST_WITHOUT_BONUSES = [
    *FIVE_OF_EACH,
    *(("66666", box) for box in [*KINDS, "chance", "yahtzee"]),
    ("22333", "full_house"),
    ("12344", "small_straight"),
    ("12345", "large_straight"),
]
WORST = [
    ("11111", "chance"),
    *(("33446", box) for box in ["aces", "twos", "fives", *KINDS, *JOKER_VALUES, "yahtzee"]),
    *(("11225", box) for box in ["threes", "fours", "sixes"]),
]


@given(game=whole_games(), printed=st.just({}))
@example(
    game=WholeGame("hasbro-2016", BEST_WITHOUT_BONUSES),
    printed={"upper": 105, "upper_bonus": 35, "lower": 235, "grand_total": 375},
).via("guide to C2406")
def test_the_grand_total_is_both_sections_and_both_bonuses(game, printed):
    card = game.card()
    upper, lower = sum(card[box] for box in UPPER), sum(card[box] for box in LOWER)
    turn_of_yahtzee = [box for _, box in game.moves].index("yahtzee")
    extras = [dice for dice, _ in game.moves[turn_of_yahtzee + 1 :] if most_alike(dice) == 5]
    upper_bonus = 35 if upper >= 63 else 0
    yahtzee_bonus = 100 * len(extras) if card["yahtzee"] == 50 else 0
    sums = totals(card).to_dict()
    assert sums == {
        "upper": upper,
        "upper_bonus": upper_bonus,
        "lower": lower,
        "yahtzee_bonus": yahtzee_bonus,
        "grand_total": upper + upper_bonus + lower + yahtzee_bonus,
    }
    assert printed.items() <= sums.items()


@given(game=whole_games(), printed=not_from_a_source)
@example(game=WholeGame("hasbro-2016", ALL_YAHTZEES), printed=1575).via("guide to C2406")
@example(game=WholeGame("forced-joker", ALL_YAHTZEES), printed=1575)
@example(game=WholeGame("free-joker", ALL_YAHTZEES), printed=1575)
@example(game=WholeGame("no-joker", ALL_YAHTZEES), printed=1480)
@example(game=WholeGame("hasbro-2016", WORST), printed=5)
def test_a_total_lies_between_5_and_1575(game, printed):
    sums = totals(game.card())
    assert 5 <= sums.grand_total <= (1480 if game.edition == "no-joker" else 1575)
    assert sums.grand_total - sums.yahtzee_bonus <= 375
    assert printed in (None, sums.grand_total)


@given(ann=whole_games(), ben=whole_games())
@example(ann=WholeGame("no-joker", WORST), ben=WholeGame("no-joker", WORST))
def test_after_13_rounds_the_highest_total_wins(ann, ben):
    # With no Joker every open box is legal, so both players' moves can be played in one game.
    game = Game(["Ann", "Ben"], rules="no-joker")
    for round_of_moves in zip(ann.moves, ben.moves, strict=True):
        assert not game.is_over
        for dice, box in round_of_moves:
            game = game.roll(faces=dice).place(box)
    scores = {name: totals(card).grand_total for name, card in game.cards.items()}
    assert game.is_over
    assert game.winners == tuple(name for name in scores if scores[name] == max(scores.values()))
