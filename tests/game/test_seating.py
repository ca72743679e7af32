"""Players who leave, games that begin from cards, and what a front end sees."""

import json
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from yahtzee_rules import FREE_JOKER, FormatError, Scorecard, legal_placements
from yahtzee_rules import game as game_module
from yahtzee_rules.game import (
    Game,
    GameOverError,
    InvalidKeepError,
    InvalidPlayersError,
    Resignation,
)

from ..support import oracle
from ..support.common import assert_is_a_value

NAMES = ["Ann", "Ben", "Cy"]
SAVED = Path(__file__).parents[1] / "data/game-v2.json"


def card_of(count):
    return Scorecard({box: oracle.points((1, 2, 3, 4, 6), box) for box in oracle.BOXES[:count]})


@given(
    st.integers(0, 38), st.lists(st.sampled_from([*NAMES, *[None] * 12]), max_size=90), st.randoms()
)
def test_against_a_naive_table(turns, leavers, rng):
    filled = {name: (turns + 2 - seat) // 3 for seat, name in enumerate(NAMES)}
    game, gone = Game.from_cards({name: card_of(count) for name, count in filled.items()}), set()
    for leaver in leavers:
        waiting = [name for name in NAMES if name not in gone and filled[name] < 13]
        assert game.player == min(waiting, key=filled.get, default=None)
        if not waiting:
            break
        before = game
        if leaver and leaver not in gone:
            game = game.resign(leaver)
            gone.add(leaver)
            assert game.history[-1] == Resignation(leaver)
            assert game.table == (() if leaver == before.player else before.table)
        elif game.table:
            filled[game.player] += 1
            game = game.place(next(iter(legal_placements(game.card, game.table))))
        else:
            game = game.roll(faces=rng.choices(range(1, 7), k=5))
        assert game.undo() is before
        assert {name: len(card.boxes) for name, card in game.cards.items()} == filled
    stayed = {
        name: oracle.grand_total(card.boxes, card.yahtzee_bonuses)
        for name, card in game.cards.items()
        if name not in gone and game.is_over
    }
    assert set(game.winners) == {name for name in stayed if stayed[name] == max(stayed.values())}
    assert (set(game.resigned), Game.from_json(game.to_json())) == (gone, game)
    assert json.loads(json.dumps(game.view())) == game.view()


def test_wrong_resignations():
    game = Game(NAMES).resign("Ben")
    for name, words in [("Ben", "already"), ("Di", "one of"), (["Ann"], "one of")]:
        with pytest.raises(InvalidPlayersError, match=words):
            game.resign(name)
    with pytest.raises(GameOverError):
        game.resign("Ann").resign("Cy").resign("Ann")


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ([card_of(0), card_of(1)], "no order of turns leaves 'Ann' with 0"),
        ([card_of(2), card_of(1), card_of(0)], "'Ann' with 2 and 'Cy' with 0"),
        ([card_of(0), Scorecard(rules=FREE_JOKER)], "same rules"),
        ([{"aces": 3}], "expected a Scorecard"),
        ([], "expected a list of names"),
    ],
)
def test_cards_that_make_no_game(cards, words):
    with pytest.raises(InvalidPlayersError, match=words):
        Game.from_cards(dict(zip(NAMES, cards, strict=False)))


def test_the_saved_game_of_version_2():
    game = Game.from_json(SAVED.read_bytes())
    assert (game.standings, game.resigned) == ((("Ben", 40), ("Ann", 50)), ("Ann",))
    assert game.to_json() == SAVED.read_text("utf-8").replace('"version": 2', '"version": 4')
    assert_is_a_value(game, game_module)
    assert_is_a_value(game.undo().undo().undo(), game_module)
    with pytest.raises(FormatError, match="a card under hasbro-2016 for each player"):
        Game.from_json(game.to_json().replace('["Ann", "Ben"]', '["Ann"]'))


def test_view():
    view = Game.from_cards({"Ann": Scorecard({"yahtzee": 50})}).roll(faces="44144")
    view = view.roll("4444", faces="4").view()
    assert (view["dice"], view["held"], view["rolls_left"]) == ([4] * 5, [0, 1, 3, 4], 1)
    assert [list(move.values()) for move in view["moves"]] == [["fours", 20, 100, 0]]
    assert (view["cards"][0]["totals"]["grand_total"], view["round"]) == (50, 2)


@pytest.mark.parametrize("kind", [list, np.array, lambda mask: np.array(mask, dtype=np.int8)])
def test_masks_and_numpy_generators(kind):
    mask = kind([True, False, False, True, False])
    game = Game(["Ann"]).roll(faces="12345").roll(hold=mask, rng=np.random.default_rng(1))
    a, b, c = np.random.default_rng(1).integers(1, 7, size=3)
    assert (game.table, game.held) == ((1, a, b, 4, c), (0, 3))
    assert {type(face) for face in game.table} == {int}
    with pytest.raises(InvalidKeepError, match="five booleans"):
        game.roll(hold=[True, False])


def test_memory_does_not_grow_with_the_square_of_the_players():
    game = Game(map(str, range(2000)))
    tracemalloc.start()
    for _ in range(4000):
        game = game.roll(faces="12346").place(game.card.open_boxes[0])
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    # A copy of the list of cards for each turn would take 16,000 bytes.
    assert used < 4000 * 2000
