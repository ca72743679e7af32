"""The strategies that the package lends."""

import subprocess
import sys

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

from yahtzee_rules import FREE_JOKER, JokerStep, Scorecard, YahtzeeError, joker_status, totals
from yahtzee_rules.game import Game, Placement, Roll
from yahtzee_rules.strategies import dice, games, scorecards

from .support.effort import examples

SHRINKING = settings(max_examples=2000)
NOT_SHRINKING = settings(max_examples=2000, phases=[Phase.generate])


def drawn(strategy, count=100):
    found = []

    @settings(max_examples=count)
    @given(strategy)
    def collect(value):
        found.append(value)

    collect()
    return found


@given(st.sampled_from([None, True, False]), st.data())
def test_every_card_passes_the_check(complete, data):
    card = data.draw(scorecards(complete=complete))
    assert Scorecard.from_dict(card.to_dict()) == card
    assert complete in (None, card.is_complete)


@examples(60)
@given(games())
def test_every_game_replays(game):
    assert Game.from_json(game.to_json()) == game
    assert all(len(action.held) < 5 for action in game.history if isinstance(action, Roll))


def test_what_is_rare_with_fair_dice_is_common():
    rolls = [roll for some in drawn(st.lists(dice())) for roll in some]
    assert sum(len(set(roll)) == 1 for roll in rolls) > len(rolls) / 5
    assert {"12345", "23456", "13456"} <= set(map(str, drawn(dice())))
    cards = drawn(scorecards(rules="hasbro-2016"), 600)
    for is_special in [
        lambda card: card.yahtzee_bonuses,
        lambda card: card["yahtzee"] == 0,
        lambda card: card["large straight"],
        lambda card: totals(card).upper_bonus,
        lambda card: totals(card).upper == 63,
        lambda card: card.is_complete,
        lambda card: 4 <= len(card.boxes) <= 9,
    ]:
        assert sum(bool(is_special(card)) for card in cards) >= 10


def test_games_stop_at_any_point():
    found = drawn(games(), 300)
    rounds = {game.round for game in found}
    assert rounds > {1, 13}
    assert len(rounds) >= 10
    assert {game.rolls_left for game in found if not game.is_over} == {0, 1, 2, 3}
    assert {len(game.players) for game in found} == {1, 2, 3, 4}
    assert any(game.is_over for game in found)
    assert any(game.held for game in found)


@pytest.mark.parametrize("step", list(JokerStep)[:4])
def test_each_joker_step_is_reached(step):
    def is_at_the_step(card):
        statuses = filter(None, (joker_status(card, [face] * 5) for face in range(1, 7)))
        return step in {status.step for status in statuses}

    cards = scorecards(rules="hasbro-2016")
    assert is_at_the_step(find(cards, is_at_the_step, settings=NOT_SHRINKING))


def test_examples_shrink_to_the_turns_that_matter():
    card = find(scorecards(), lambda card: card["small straight"] == 0, settings=SHRINKING)
    assert card == Scorecard({"small straight": 0})
    game = find(games(), lambda game: game.card["chance"] is not None, settings=SHRINKING)
    assert [type(action) for action in game.history] == [Roll, Placement]


def test_rules_and_players_can_be_chosen():
    assert {card.rules for card in drawn(scorecards(rules=st.just(FREE_JOKER)), 10)} == {FREE_JOKER}
    found = drawn(games(rules="free-joker", players=["Mum", "Dad"]), 10)
    assert {(game.rules, game.players) for game in found} == {(FREE_JOKER, ("Mum", "Dad"))}
    assert {len(game.players) for game in drawn(games(players=6), 10)} == {6}
    for wrong in [{"players": 0}, {"players": "Ann"}, {"players": []}, {"rules": "chess"}]:
        with pytest.raises(YahtzeeError):
            games(**wrong)


def test_from_type_needs_no_import_of_the_strategies():
    program = """
from hypothesis import Phase, find, settings, strategies as st
from yahtzee_rules import Dice, Rules, Scorecard
from yahtzee_rules.game import Game

quick = settings(database=None, derandomize=True, phases=[Phase.generate])
find(st.from_type(Dice), lambda dice: len(dice.counts) == 1, settings=quick)
find(st.from_type(Rules), lambda rules: rules.bonus_after_zero, settings=quick)
find(st.from_type(Scorecard), lambda card: card.yahtzee_bonuses, settings=quick)
find(st.from_type(Game), lambda game: game.held, settings=quick)
"""
    subprocess.run([sys.executable, "-W", "error", "-c", program], check=True)
