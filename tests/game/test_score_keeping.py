"""Games that are kept from their points, and corrected."""

import copy
import json
import re
from contextlib import suppress
from functools import partial, reduce
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yahtzee_rules import (
    FormatError,
    IllegalPlacementError,
    ImpossibleCardError,
    Scorecard,
    YahtzeeError,
    legal_placements,
    strategies,
)
from yahtzee_rules import game as game_module
from yahtzee_rules._support.trees import tree_of
from yahtzee_rules.advice import expected_score, review, turning_point
from yahtzee_rules.game import (
    BonusCountError,
    Correction,
    Game,
    IllegalRecordError,
    InvalidCorrectionError,
    InvalidKeepError,
    InvalidPlayersError,
    Placement,
    WrittenTurn,
    WrongPointsError,
)

from ..support import oracle
from ..support.common import assert_is_a_value, plain_rolls

SAVED = (Path(__file__).parents[1] / "data/game-v3.json").read_text("utf-8")
WITH_50 = Game(["Ann"]).write("yahtzee", 50)
LATE = Scorecard(dict.fromkeys(oracle.BOXES[3:12], 0))


def finished(names, rules="hasbro-2016"):
    """Every player scores 23455 in every box, which makes 68, and the first gets one more."""
    game = Game(names, rules=rules)
    for box in oracle.BOXES:
        for _ in names:
            game = game.write(box, oracle.points((2, 3, 4, 5, 5), box))
    return game.correct(names[0], "aces", 1)


def test_writing_what_the_dice_on_the_table_give_is_their_placement():
    rolled = WITH_50.write("fours", 12).roll(faces="44444")
    assert rolled.write("3k", 20) == rolled.place("3k")
    assert rolled.write("3k", 20).card.yahtzee_bonuses == 1
    rolled_again = rolled.write("3k", 20, yahtzee_bonus=False)
    assert rolled_again.history[-1] == WrittenTurn("Ann", "three_of_a_kind", 20, False)
    assert Game.from_json(rolled_again.to_json()) == rolled_again


def test_the_third_roll_is_final():
    game = Game(["Ann"]).roll(faces="12345").roll(faces="12345").roll(faces="44412")
    assert game.write("fours", 12).history[-1] == Placement("Ann", "fours", 12)
    with pytest.raises(WrongPointsError, match="12444 scores 12 in Fours"):
        game.write("fours", 16)


def test_a_correction_leaves_the_turn_and_the_past_as_they_are():
    game = Game(["Ann", "Ben"]).write("fours", 12).roll(faces="12345")
    fixed = game.correct("Ann", "4s", 15, to="5s")
    assert (fixed.player, fixed.table, fixed.rolls_left) == ("Ben", (1, 2, 3, 4, 5), 2)
    assert fixed.history == (*game.history, Correction("Ann", "fours", 12, "fives", 15, 0))
    assert (fixed.cards["Ann"].boxes, fixed.undo()) == ({"fives": 15}, game)


def test_a_correction_after_the_end_can_change_the_winner():
    game = finished(["Ann", "Ben"])
    fixed = game.correct("Ben", "aces", 2)
    assert (game.winners, fixed.winners, fixed.is_over) == (("Ann",), ("Ben",), True)
    assert Game.from_json(fixed.to_json()).winners == ("Ben",)


@pytest.mark.parametrize(
    ("arguments", "options", "error", "words"),
    [
        (("Di", "yahtzee", 0), {}, InvalidPlayersError, "not one of"),
        (("Ann", "fives", 5), {}, InvalidCorrectionError, "nothing in Fives"),
        (("Ann", "fours", 0), {"to": "y"}, InvalidCorrectionError, "already has 50 in Yahtzee"),
        (("Ann", "fours", 13), {}, ImpossibleCardError, "nearest: 12 or 16"),
        (("Ann", "fours", 12), {"to": "fives"}, ImpossibleCardError, "nearest: 10 or 15"),
        (("Ann", "fours", 16), {"yahtzee_bonuses": 1}, ImpossibleCardError, "boxes allow 0"),
        (("Ann", "fours", None), {}, TypeError, "cannot open a box"),
        (("Ann", "fours", "16"), {}, TypeError, "whole number"),
        (("Ann", "fours", 16), {"yahtzee_bonuses": True}, TypeError, "a count from 0 to 12"),
    ],
)
def test_wrong_corrections(arguments, options, error, words):
    with pytest.raises(error, match=words):
        WITH_50.write("fours", 12).correct(*arguments, **options)


@pytest.mark.parametrize(
    ("game", "box", "points", "earned"),
    [
        (WITH_50.write("fours", 12), "fours", 20, 1),
        # The card alone would allow the bonus to stay, for Three of a Kind.
        (WITH_50.write("fours", 20).write("3k", 20), "fours", 16, 0),
        (WITH_50.write("fours", 20), "yahtzee", 0, 0),
        (Game(["Ann"]).write("yahtzee", 0).write("fours", 20), "yahtzee", 50, 1),
        (
            Game(["Ann"]).write("y", 0).write("4s", 8).roll(faces="44444").place("3k"),
            "yahtzee",
            50,
            1,
        ),
        (Game.from_cards({"Ann": Scorecard({"yahtzee": 0})}).write("4s", 20), "yahtzee", 50, 1),
    ],
)
def test_a_correction_that_changes_the_bonuses_must_say_so(game, box, points, earned):
    with pytest.raises(BonusCountError, match=f"give yahtzee_bonuses={earned}") as caught:
        game.correct("Ann", box, points)
    assert copy.deepcopy(caught.value).yahtzee_bonuses == earned
    assert game.correct("Ann", box, points, yahtzee_bonuses=earned).card.yahtzee_bonuses == earned


def test_other_corrections_keep_the_bonuses():
    # Five fours before the Yahtzee box is filled earn nothing.
    early = Game(["Ann"]).write("fours", 12).write("yahtzee", 50)
    assert early.correct("Ann", "fours", 20).card.yahtzee_bonuses == 0
    forgotten = early.write("3k", 20).correct("Ann", "3k", 20, yahtzee_bonuses=1)
    assert forgotten.correct("Ann", "fours", 8).card.yahtzee_bonuses == 1
    with pytest.raises(ImpossibleCardError, match="from 1 to 0"):
        forgotten.correct("Ann", "3k", 21)


def test_a_correction_in_the_middle_of_a_turn_is_not_about_that_turn():
    game = Game(["Ann"]).write("yahtzee", 0).write("fours", 12).roll(faces="44444")
    game = game.correct("Ann", "fours", 12, to="threes").place("fours")
    assert game.view()["last_turn"]["category"] == "fours"
    with pytest.raises(ImpossibleCardError, match="from 0 to 1"):
        game.correct("Ann", "yahtzee", 50)


def test_a_correction_that_the_joker_rule_would_have_refused_needs_the_count():
    game = WITH_50.write("chance", 22)
    with pytest.raises(IllegalPlacementError, match="must go in Sixes"):
        game.correct("Ann", "chance", 30)
    forced = game.correct("Ann", "chance", 30, yahtzee_bonuses=0)
    assert [number for number, _ in differing(forced, "forced-joker")] == [2]


def test_a_bonus_is_not_put_down_to_an_entry_that_cannot_have_earned_it():
    game = WITH_50.write("fours", 12).write("3k", 20, yahtzee_bonus=True)
    game = game.correct("Ann", "fours", 12, to="threes", yahtzee_bonuses=0)
    game = game.correct("Ann", "threes", 12, to="fours", yahtzee_bonuses=1)
    assert [number for number, _ in differing(game, "hasbro-2016, yahtzee_bonus=0")] == [3]


def test_a_correction_that_changes_nothing_keeps_the_dice():
    game = Game.from_cards({"Ann": LATE}).roll(faces="16666").place("chance")
    assert review(game.correct("Ann", "chance", 25))[0].decisions == review(game)[0].decisions != ()


def test_opening_keeps_a_written_turn_that_the_dice_also_give():
    record = Game(["Ann"]).roll(faces="44412").write("fours", 16).to_json()
    record = record.replace('"points": 16', '"points": 12')
    assert Game.from_json(record).to_json() == record


@given(strategies.rules(), st.lists(strategies.dice(), min_size=1, max_size=13), st.data())
def test_a_slip_that_is_mended_changes_nothing(rules, rolls, data):
    """Here the slip is a zero in the right box, in a turn with no extra Yahtzee."""
    true = slipped = Game(["Ann"], rules=rules)
    slips = []
    for roll in rolls:
        true = true.roll(faces=roll)
        move = data.draw(st.sampled_from(true.view()["moves"]))
        box, points, has_bonus = move["category"], move["points"], move["yahtzee_bonus"] > 0
        true = true.place(box)
        if box not in ("chance", "yahtzee") and len(set(roll)) > 1 and data.draw(st.booleans()):
            slipped = slipped.write(box, 0)
            slips.append((box, points))
        else:
            slipped = slipped.write(box, points, yahtzee_bonus=has_bonus)
    for box, points in slips:
        slipped = slipped.correct("Ann", box, points)
    assert slipped.cards == true.cards
    assert slipped.objections(rules) == []


UPPER_FILLED = WITH_50.write("fours", 12).write("sixes", 18)


def test_a_bonus_that_was_inferred_from_the_slip_is_asked_about():
    slipped = UPPER_FILLED.write("3k", 30)
    with pytest.raises(BonusCountError, match="yahtzee_bonuses=0 or yahtzee_bonuses=1") as caught:
        slipped.correct("Ann", "3k", 20)
    fixed = slipped.correct("Ann", "3k", 20, yahtzee_bonuses=caught.value.yahtzee_bonuses)
    assert fixed.standings == (("Ann", 100),)
    confirmed = slipped.correct("Ann", "3k", 20, yahtzee_bonuses=1)
    assert confirmed.correct("Ann", "fours", 8).standings == (("Ann", 196),)


def test_dice_are_held_against_a_second_correction_too():
    game = UPPER_FILLED.write("3k", 7).write("4k", 7).roll(faces="66666").place("fh")
    with pytest.raises(BonusCountError, match="0 or 1"):
        game.correct("Ann", "fh", 30, to="ss").correct("Ann", "ss", 20, to="chance")


def test_a_bonus_that_the_slip_kept_from_being_claimed_is_asked_about():
    game = Game(["Ann"]).write("yahtzee", 0).write("fives", 10).write("4k", 25)
    with pytest.raises(BonusCountError, match="0 or 1"):
        game.correct("Ann", "yahtzee", 50)


def test_a_bonus_of_no_known_turn_is_not_counted_again():
    game = UPPER_FILLED.write("3k", 20).correct("Ann", "fours", 12, yahtzee_bonuses=1)
    assert game.correct("Ann", "3k", 30).standings == (("Ann", 210),)


def test_a_correction_that_changes_what_later_dice_score_is_asked_about():
    game = Game(["Ann"], rules="free-joker").write("yahtzee", 0).write("fours", 12)
    game = game.roll(faces="44444").place("ls")
    with pytest.raises(BonusCountError, match="44444 could not have given 40 in Large Straight"):
        game.correct("Ann", "fours", 12, to="threes")


class Turn(NamedTuple):
    """It is played from its dice, or else written with or without the word on its bonus."""

    box: str
    points: int
    dice: list[int] | None
    bonus: bool | None

    def played_in(self, game):
        if self.dice:
            return game.roll(faces=self.dice).place(self.box)
        return game.write(self.box, self.points, yahtzee_bonus=self.bonus)


def draw_turn(data, game):
    """Half of the rolls are five alike, and the first tends to fill the Yahtzee box."""
    roll = data.draw(plain_rolls)
    moves = game.roll(faces=roll).view()["moves"]
    in_yahtzee = [move for move in moves if move["category"] == "yahtzee" and move["points"]]
    move = data.draw(st.sampled_from(in_yahtzee * len(moves) + moves))
    dice = data.draw(st.sampled_from([None, None, roll]))
    bonus = data.draw(st.sampled_from([None, move["yahtzee_bonus"] > 0]))
    return Turn(move["category"], move["points"], dice, bonus)


def played(start, turns):
    """None if the rules refuse a turn."""
    try:
        return reduce(lambda game, turn: turn.played_in(game), turns, start)
    except YahtzeeError:
        return None


def without_the_slip(data, game, slip):
    """Another entry. The word on the bonus stands, and so do dice that give that entry."""
    other = draw_turn(data, game)
    if not slip.dice:
        return other._replace(dice=None, bonus=slip.bonus)
    do_dice_give_it = legal_placements(game.card, slip.dice).get(other.box) == other.points
    return other._replace(dice=slip.dice if do_dice_give_it else None, bonus=None)


def corrections(game, box, points, to=None):
    """The corrected game, or else one for each count that is recommended, with the question."""
    correct = partial(game.correct, "Ann", box, points, to=to)
    try:
        return [correct()], ""
    except BonusCountError as error:
        counts = {error.yahtzee_bonuses, *map(int, re.findall(r"bonuses=(\d+)", str(error)))}
        return [correct(yahtzee_bonuses=count) for count in sorted(counts)], str(error)


def after_a_wrong_correction(data, game, before_the_slip, slip):
    """The game and the slip's box, after another slip in mending it that passed unquestioned."""
    other = draw_turn(data, before_the_slip)
    try:
        return game.correct("Ann", slip.box, other.points, to=other.box), other.box
    except YahtzeeError:
        return game, slip.box


@pytest.mark.parametrize("rules", [*oracle.EDITIONS, "wild-joker, bonus_after_zero=true"])
@given(data=st.data())
def test_a_corrected_game_is_the_game_without_the_slip_or_the_correction_asks(rules, data):
    game = start = Game(["Ann"], rules=rules)
    turns = []
    for _ in range(data.draw(st.integers(2, 8))):
        turns.append(draw_turn(data, game))
        game = turns[-1].played_in(game)
    for at, slip in enumerate(turns):
        meant = without_the_slip(data, played(start, turns[:at]), slip)
        true = played(start, [*turns[:at], meant, *turns[at + 1 :]])
        if true is None:
            continue
        slipped, box = game, slip.box
        if data.draw(st.booleans()):
            slipped, box = after_a_wrong_correction(data, game, played(start, turns[:at]), slip)
        games, question = corrections(slipped, box, meant.points, meant.box)
        # Where a later turn's dice would score otherwise, that turn needs a correction too.
        assert true.cards in [one.cards for one in games] or "could not have given" in question


@given(rules=st.sampled_from(oracle.HOUSE_MIXES), data=st.data())
def test_a_count_that_is_recommended_works(rules, data):
    game = Game(["Ann"], rules=rules)
    for _ in range(data.draw(st.integers(2, 8))):
        game = draw_turn(data, game).played_in(game)
        box, held = data.draw(st.sampled_from(list(game.card.boxes.items())))
        # A count that is given outright need not fit any turn.
        count = data.draw(st.sampled_from(sorted(oracle.bonus_counts(game.card.boxes, rules))))
        game = game.correct("Ann", box, held, yahtzee_bonuses=count)
        box = data.draw(st.sampled_from(list(game.card.boxes)))
        points = oracle.points(tuple(data.draw(plain_rolls)), box)
        # The Joker rule may refuse the entry itself, and then no count is recommended.
        with suppress(IllegalPlacementError):
            game = data.draw(st.sampled_from(corrections(game, box, points)[0]))
            assert game.card.yahtzee_bonuses in oracle.bonus_counts(game.card.boxes, rules)


def differing(game, rules):
    found = game.objections(rules)
    return [(objection.round, str(objection.reason)) for objection in found]


def test_other_editions_judge_the_turns_as_corrected():
    start = Game(["Ann"], rules="forced-joker").write("yahtzee", 50).write("fours", 12)
    joker = start.write("ls", 40, yahtzee_bonus=True)
    ((number, reason),) = differing(joker, "hasbro-2016")
    assert (number, "Joker step 2 of 4" in reason) == (3, True)
    # An ordinary straight, or a Joker in Four of a Kind, would have been allowed.
    assert differing(start.write("ls", 40), "hasbro-2016") == []
    assert differing(joker.correct("Ann", "ls", 40, yahtzee_bonuses=0), "hasbro-2016") == []
    assert differing(joker.correct("Ann", "ls", 20, to="4k"), "hasbro-2016") == []
    forgotten = start.write("ls", 40).correct("Ann", "ls", 40, yahtzee_bonuses=1)
    assert [number for number, _ in differing(forgotten, "hasbro-2016")] == [3]
    halved = differing(joker, "forced-joker, yahtzee_bonus=50")
    assert halved == [(3, "Allowed: 40 in Large Straight brings a bonus of 50.")]


def test_the_saved_game_of_version_3():
    game = Game.from_json(SAVED)
    assert (game.standings, game.player) == ((("Ann", 206), ("Ben", 52)), "Ben")
    upgraded = SAVED.replace('"version": 3', '"version": 4')
    assert (game.to_json(), game.to_dict()) == (upgraded, json.loads(upgraded))
    for value in (game, game.history[0], game.history[-1]):
        assert_is_a_value(value, game_module)


@pytest.mark.parametrize(
    ("old", "new", "words", "action"),
    [
        ("forced-joker", "hasbro-2016", "round 3, Ann's turn.*Joker step 2", 6),
        ('"points": 50', '"points": 51', "nearest: 50", 1),
        ('"Ben", "write"', '"Ann", "write"', "out of turn", 5),
        ('"was": 12, "to": "fours"', '"was": 8, "to": "fours"', "corrects 8 .* has 12", 7),
        ('"yahtzee_bonuses": 1', '"yahtzee_bonuses": 2', "correction for 'Ann'.*2 Yahtzee", 7),
        ('"Ben", "correct"', '"Di", "correct"', "not one of", 8),
        ('"yahtzee_bonus": true', '"yahtzee_bonus": 1', "true or false", None),
        ('"yahtzee_bonuses": 1', '"yahtzee_bonuses": null', "whole number", None),
        ('"was": 12, ', "", "lacks 'was'", None),
    ],
)
def test_bad_records(old, new, words, action):
    with pytest.raises(FormatError, match=words) as caught:
        Game.from_json(SAVED.replace(old, new))
    assert isinstance(caught.value, IllegalRecordError) == (action is not None)
    assert getattr(caught.value, "action", None) == action


def test_text_and_data_are_told_apart():
    for open_game, given_instead in [(Game.from_dict, SAVED), (Game.from_json, json.loads(SAVED))]:
        with pytest.raises(TypeError, match="takes"):
            open_game(given_instead)


def test_positions_of_takes_held_dice_first():
    game = Game(["Ann"]).roll(faces="12346").roll("6", faces="6651")
    assert (game.positions_of("6"), game.positions_of([6, 1, 6])) == ((4,), (0, 3, 4))
    assert game.positions_of(()) == ()
    with pytest.raises(InvalidKeepError, match="the dice show 6 6 5 1 6"):
        game.positions_of("55")


def test_the_view():
    empty = Game(["Ann"]).view()
    assert (empty["last_turn"], empty["corrections"], empty["can_undo"]) == (None, [], False)
    assert list(empty["labels"]) == oracle.BOXES
    assert empty["labels"]["three_of_a_kind"] == "Three of a Kind"
    game = Game(["Ann", "Ben"]).write("sixes", 0).roll(faces="66612")
    game = game.correct("Ann", "sixes", 6).roll("666", faces="63").place("sixes")
    view = game.roll(faces="12345").resign("Ben").view()
    rolls = [{"hold": [], "dice": [6, 6, 6, 1, 2]}, {"hold": [0, 1, 2], "dice": [6, 6, 6, 6, 3]}]
    bonuses = {"yahtzee_bonus": 0, "upper_bonus": 0}
    entry = {"round": 1, "category": "sixes", **bonuses}
    assert view["last_turn"] == {**entry, "player": "Ben", "points": 24, "rolls": rolls}
    assert view["corrections"] == [{**entry, "player": "Ann", "was": 0, "to": "sixes", "points": 6}]
    assert (view["can_undo"], json.loads(json.dumps(view))) == (True, view)


@pytest.mark.parametrize(
    ("boxes", "status"),
    [
        ({"fives": 20}, "undecided"),
        ({"sixes": 0, "fives": 0}, "lost"),
        ({"sixes": 30, "fives": 25, "fours": 8}, "earned"),
    ],
)
def test_the_view_says_how_the_upper_bonus_stands(boxes, status):
    (card,) = Game.from_cards({"Ann": Scorecard(boxes)}).view()["cards"]
    assert card["upper_bonus_status"] == status


def test_a_review_covers_the_turns_that_have_dice():
    game = Game.from_cards({"Ann": LATE}).write("aces", 3)
    judged = game.roll(faces="16666").place("chance")
    game = judged.roll(faces="22213").place("threes").roll(faces="33314")
    game = game.correct("Ann", "threes", 6, to="twos").write("threes", 12)
    (ann,), (only_judged,) = review(game), review(judged)
    assert (ann.unjudged_rounds, [one.round for one in ann.decisions]) == ((10, 12, 13), [11])
    assert (ann.luck, ann.skill) == (only_judged.luck, only_judged.skill)
    assert ann.par == expected_score(LATE)
    assert ann.result == pytest.approx(3 + 25 + 6 + 12)
    assert ann.par + ann.luck + ann.skill + ann.unjudged == pytest.approx(ann.result)


def test_a_correction_moves_the_chances_but_is_no_turning_point():
    card = Scorecard(dict.fromkeys(oracle.BOXES[:12], 0))
    game = Game.from_cards({"Ann": card, "Ben": card}).write("chance", 23).write("chance", 24)
    assert turning_point(review(game))[:3] == (13, "Ben", "Ben")
    ann, _ = reviews = review(game.correct("Ann", "chance", 25))
    assert ann.win_chances[-1] == (13, None, pytest.approx(1))
    assert turning_point(reviews) is None


@pytest.mark.parametrize("size", [1, 16, 17, 256, 257, 5000])
def test_a_tree_is_like_a_list(size):
    first = tree = tree_of(range(size))
    items = list(range(size))
    for index in {0, size // 2, size - 1}:
        tree, items[index] = tree.with_item(index, "new"), "new"
    assert list(tree) == [tree[index] for index in range(size)] == items
    assert list(first) == list(range(size))


def test_a_correction_may_say_whether_its_turn_earned_a_bonus():
    game = WITH_50.write("fours", 12).write("3k", 20)
    marked = game.correct("Ann", "3k", 20, yahtzee_bonus=True)
    assert marked.card.yahtzee_bonuses == 1
    assert marked.correct("Ann", "3k", 20, yahtzee_bonus=False).card == game.card
    with pytest.raises(InvalidCorrectionError, match="not both"):
        game.correct("Ann", "3k", 20, yahtzee_bonus=True, yahtzee_bonuses=1)


def test_the_error_says_which_bonus_went():
    with pytest.raises(BonusCountError) as caught:
        WITH_50.write("fours", 20).correct("Ann", "fours", 16)
    error = copy.copy(caught.value)
    assert (error.counts, error.doubt, error.boxes) == ((0,), "", ("fours",))


def test_the_events_put_a_correction_before_the_turn_that_it_interrupts():
    game = WITH_50.write("aces", 3).roll(faces="44412").correct("Ann", "aces", 2)
    game = game.roll("444", faces="44").place("fours").roll(faces="12345")
    told = [(x.round, type(x.action), len(x.rolls), x.yahtzee_bonus) for x in game.events]
    assert told[2:] == [(3, Correction, 0, 0), (3, Placement, 2, 100), (4, type(None), 1, 0)]
    assert len(set(game.events)) == 5


def test_the_view_keeps_the_last_turn_when_everyone_has_left():
    view = Game(["Ann", "Ben"]).write("aces", 3).resign("Ben").resign("Ann").view()
    assert (view["last_round"], view["last_turn"]["points"]) == ([], 3)
