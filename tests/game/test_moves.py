"""Moves as values, a game's own dice, its tags, and the view of a round."""

import json
import pickle
import random
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest
from fastapi import FastAPI
from hypothesis import given
from hypothesis import strategies as st

from yahtzee_rules import (
    FormatError,
    IllegalPlacementError,
    InvalidDiceError,
    Scorecard,
    YahtzeeError,
    strategies,
)
from yahtzee_rules import game as game_module
from yahtzee_rules.advice import advise, advise_to_reach, best_move, play_turn
from yahtzee_rules.game import Game, GameError, InvalidTagsError, Move, Placement, View

from ..support import oracle
from ..support.common import assert_is_a_value
from ..support.effort import examples

SAVED = (Path(__file__).parents[1] / "data/game-v4.json").read_text("utf-8")
ROLLED = Game(["Ann"]).roll(faces="26163")
EXTRA_YAHTZEE = Game(["Ann"]).write("yahtzee", 50).roll(faces="44444")


@pytest.mark.parametrize(
    ("texts", "keep", "category"),
    [
        (["roll", "R", " Roll\n"], (), None),
        (["keep 566", "k656", "KEEP 6, 5, 6", "keep [6, 6, 5]", "keep ⚅⚄⚅"], (5, 6, 6), None),
        (["full house", "FH", "full_house", "score Full House"], None, "full_house"),
        (["sixes", "6s"], None, "sixes"),
    ],
)
def test_ways_to_write_a_move(texts, keep, category):
    for text in texts:
        move = Move(text)
        assert (move.keep, move.category, str(move)) == (keep, category, texts[0])
    assert_is_a_value(move, game_module)
    with pytest.raises(AttributeError):
        move.keep = ()


@examples(60)
@given(strategies.games(), st.randoms(use_true_random=True))
def test_the_legal_moves_are_those_of_the_oracle(game, rng):
    keeps, boxes = set(), []
    if game.rolls_left:
        keeps = {keep for count in range(5) for keep in combinations(sorted(game.table), count)}
    if game.table:
        is_house = game.rules.five_of_a_kind_is_full_house
        boxes = oracle.placements(game.card.boxes, game.table, game.rules.name, is_house)
    expected = [*((keep, None) for keep in keeps), *((None, box) for box in boxes)]
    assert Counter((move.keep, move.category) for move in game.legal_moves) == Counter(expected)
    for move in game.legal_moves:
        assert Move(str(move)) == move
        after = game.apply(move, rng=rng)
        if move.category:
            assert after.history[-1] == Placement(game.player, move.category, boxes[move.category])
        else:
            assert tuple(sorted(after.table[at] for at in after.held)) == move.keep
            assert after.rolls_left == game.rolls_left - 1


@pytest.mark.parametrize(
    ("game", "move", "code", "words"),
    [
        (ROLLED, "66", "invalid_move", "'66' is not a move; expected .*keep 66"),
        (ROLLED, "keep", "invalid_move", "expected 'roll'"),
        (ROLLED, "roll 66", "invalid_move", "keep 66"),
        (ROLLED, "", "invalid_move", "expected"),
        (ROLLED, "ful hose", "invalid_move", "did you mean Full House"),
        (ROLLED, "keep 67", "invalid_move", "'7' in '67' is not a face"),
        (ROLLED, "keep 666666", "invalid_move", "only 5 dice"),
        (ROLLED, None, "invalid_move", "move is None"),
        (ROLLED, [6, 6], "invalid_move", "move is"),
        (ROLLED, "keep 66666", "invalid_keep", "the dice show 2 6 1 6 3$"),
        (ROLLED.undo(), "keep 6", "invalid_keep", "no roll yet"),
        (ROLLED.undo(), "chance", "not_rolled", "must roll"),
        (ROLLED.roll().roll(), "keep 6", "no_rolls_left", "three rolls"),
        (ROLLED.resign("Ann"), "roll", "game_over", "over"),
        (EXTRA_YAHTZEE, "yahtzee", "box_filled", "already holds 50"),
        (EXTRA_YAHTZEE, "chance", "must_use_matching_upper", "must go in Fours"),
    ],
)
def test_a_wrong_move_has_a_code_and_changes_nothing(game, move, code, words):
    before = game.to_json()
    with pytest.raises(GameError, match=words) as caught:
        game.apply(move)
    assert pickle.loads(pickle.dumps(caught.value)).code == code
    assert game.to_json() == before


@given(st.text() | st.text("keproll 16,-[]"))
def test_any_text_is_applied_or_has_a_code(text):
    try:
        outcome = len(ROLLED.apply(text).history)
    except GameError as error:
        outcome = error.code
    assert outcome in (2, "invalid_move", "invalid_keep")


def test_a_refused_box_has_its_ruling():
    with pytest.raises(IllegalPlacementError) as caught:
        EXTRA_YAHTZEE.apply("chance")
    assert caught.value.ruling.alternatives == {"fours": 20}


@pytest.mark.parametrize(
    ("action", "code"),
    [
        (lambda: Game([]), "invalid_players"),
        (lambda: Game(["Ann"]).undo(), "nothing_to_undo"),
        (lambda: ROLLED.with_tags({"round": 3}), "invalid_tags"),
        (lambda: ROLLED.correct("Ann", "chance", 20), "invalid_correction"),
        (lambda: ROLLED.roll().roll(faces="12345").write("chance", 20), "wrong_points"),
    ],
)
def test_the_codes_of_other_actions(action, code):
    with pytest.raises(GameError) as caught:
        action()
    assert caught.value.code == code


def test_five_dice_may_be_kept_although_that_is_not_listed():
    assert ROLLED.apply("keep 26163").table == ROLLED.table


def test_options_from_advice_are_moves():
    card = Scorecard(dict.fromkeys(oracle.BOXES[:12], 0))
    game = Game.from_cards({"Ann": card}, seed=1)
    first = best_move(card, game.table, game.rolls_left)
    assert (Move(first), first.expected_score) == (Move("roll"), pytest.approx(70 / 3))
    rolled = game.apply(first)
    for options in advise(card, rolled.table, 2), advise_to_reach(card, rolled.table, 2, 25):
        assert sorted(map(str, map(Move, options))) == sorted(map(str, rolled.legal_moves))
    perfect = game
    while not perfect.is_over:
        perfect = perfect.apply(best_move(perfect.card, perfect.table, perfect.rolls_left))
    assert perfect == play_turn(game)


@examples(40)
@given(st.integers(), st.randoms(use_true_random=True))
def test_neither_undo_nor_saving_changes_a_seeded_throw(seed, rng):
    game = Game(["Ann", "Ben"], seed=seed)
    for _ in range(15):
        move = rng.choice(game.legal_moves)
        after = game.apply(move)
        detour = game.apply(rng.choice(game.legal_moves)).undo()
        assert detour.apply(move) == Game.from_json(detour.to_json()).apply(move) == after
        game = after


def test_which_of_two_equal_dice_is_held_changes_nothing():
    game = Game(["Ann"], seed=5).roll(faces="66123")
    assert game.roll(hold=[0]).dice == game.roll(hold=[1]).dice


def chi_squared(counts, cells):
    expected = counts.total() / cells
    assert len(counts) == cells
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_seeded_dice_are_fair_and_independent():
    throws = []
    for seed in range(100):
        game = Game(["Ann", "Ben"], seed=seed)
        while not game.is_over:
            for _ in range(3):
                game = game.roll()
                throws.append(game.table)
            game = game.apply(game.legal_moves[0])
    # These are the limits that fair dice pass 999 times in 1,000, for 6 and for 36 cells.
    for position in range(5):
        assert chi_squared(Counter(throw[position] for throw in throws), 6) < 20.5
    assert chi_squared(Counter(throw[:2] for throw in throws), 36) < 66.6
    # The same die is compared in the next roll, turn, round and game.
    for distance in (1, 3, 6, 78):
        pairs = zip(throws, throws[distance:], strict=False)
        assert chi_squared(Counter((one[0], other[0]) for one, other in pairs), 36) < 66.6


def test_a_seeded_game_takes_no_generator_and_hides_its_seed():
    game = Game(["Ann"], seed=987654321)
    with pytest.raises(InvalidDiceError, match="has a seed"):
        game.apply("roll", rng=random.Random())
    unseeded = Game.from_dict({**game.to_dict(), "seed": None})
    assert unseeded.roll(rng=random.Random(1)) == Game(["Ann"]).roll(rng=random.Random(1))
    assert "987654321" not in json.dumps(game.apply("roll").view()) + str(game)
    assert game != Game(["Ann"], seed=1)
    assert_is_a_value(game, game_module)


@pytest.mark.parametrize("seed", ["7", 7.0, True, 2**600])
def test_wrong_seeds(seed):
    with pytest.raises(YahtzeeError, match="seed is"):
        Game(["Ann"], seed=seed)


def test_the_saved_game_of_version_4():
    game = Game.from_json(SAVED)
    assert (game.to_json(), game.tags["date"]) == (SAVED, "2024-03-12")
    # These are the dice that `play Ann --seed 1` threw in 1.2.0.
    assert game.undo().apply("roll") == game
    assert game.apply("keep 66").table == (6, 2, 6, 6, 4)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"seed": 1', '"seed": "1"', "seed is '1'"),
        ('"easy"', "3", "'computer_level' is 3"),
        ('"easy"', f'"{"y" * 1001}"', "at most 1,000 characters"),
    ],
)
def test_a_bad_header_is_a_damaged_record(old, new, words):
    with pytest.raises(FormatError, match=words):
        Game.from_json(SAVED.replace(old, new))


def test_tags_are_merged_and_outlast_an_undo():
    given = {"event": "Final", "site": "Home"}
    game = Game(["Ann"], tags=given).write("chance", 20).with_tags({"site": None, "date": "today"})
    given.clear()
    assert game.tags == game.undo().tags == {"event": "Final", "date": "today"}
    assert (game != game.with_tags({"date": None}), len(game.history)) == (True, 1)
    with pytest.raises(TypeError):
        game.tags["event"] = "Other"
    assert_is_a_value(game.undo(), game_module)


@given(st.dictionaries(st.text(), st.text(st.characters())))
def test_any_text_is_saved_as_text(tags):
    saved = Game(["Ann"], tags=tags).to_json()
    assert Game.from_json(saved.encode()).tags == tags
    assert "\x1b" not in saved


@pytest.mark.parametrize(
    "tags",
    [["date"], {1: "a"}, {"round": 3}, {"a" * 1001: ""}, dict.fromkeys(map(str, range(101)), "")],
)
def test_wrong_tags(tags):
    with pytest.raises(InvalidTagsError):
        ROLLED.with_tags(tags)


def turns_in(game):
    return [(turn["round"], turn["player"]) for turn in game.view()["last_round"]]


def test_the_view_has_each_players_latest_turn():
    game = Game(["Ann", "Bot", "Droid"])
    assert turns_in(game) == []
    game = game.write("1s", 1).roll(faces="12346").roll("1234", faces="5").place("ls")
    assert turns_in(game) == [(1, "Ann"), (1, "Bot")]
    game = game.write("1s", 2).write("2s", 4).roll(faces="11111")
    assert turns_in(game) == [(1, "Bot"), (1, "Droid"), (2, "Ann")]
    assert [len(turn["rolls"]) for turn in game.view()["last_round"]] == [2, 0, 0]
    assert turns_in(game.correct("Droid", "1s", 3)) == turns_in(game)
    assert turns_in(game.resign("Bot")) == [(1, "Droid"), (2, "Ann")]


@examples(60)
@given(strategies.games())
def test_the_last_round_is_the_end_of_the_history(game):
    placements = [action for action in game.history if isinstance(action, Placement)]
    turns = game.view()["last_round"]
    seen = [Placement(turn["player"], turn["category"], turn["points"]) for turn in turns]
    assert seen == placements[-len(game.players) :]
    assert game.view()["last_turn"] == (turns[-1] if turns else None)


def test_a_server_has_a_schema_for_the_view():
    app, game = FastAPI(), EXTRA_YAHTZEE

    @app.get("/state")
    def state() -> View:
        return game.view()

    schemas = app.openapi()["components"]["schemas"]
    assert set(schemas["View"]["required"]) == set(game.view())
    assert set(schemas["CardView"]["required"]) == set(game.view()["cards"][0])
