import copy
import json
import random
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from yahtzee_rules import (
    FormatError,
    IllegalPlacementError,
    ImpossibleCardError,
    InvalidDiceError,
    Rules,
    totals,
)
from yahtzee_rules import game as games
from yahtzee_rules.game import Game, Placement, Roll, roll_off

from ..support import oracle
from ..support.common import assert_is_a_value, faces, plain_rolls
from ..support.effort import examples

SAVED = (Path(__file__).parents[1] / "data/game-v1.json").read_text("utf-8")


def could_have_one_bonus(filled, edition):
    """Whether some box takes an extra Yahtzee after some of the others were filled."""
    if filled.get("yahtzee") != 50:
        return False
    for box in filled.keys() - {"yahtzee"}:
        others = {other: points for other, points in filled.items() if other != box}
        # Only the free Joker is ever helped by an open box, and it needs no others filled.
        for before in (others, {"yahtzee": 50}):
            offers = (oracle.placements(before, roll, edition) for roll in oracle.FIVE_ALIKE)
            if any(offer.get(box) == filled[box] for offer in offers):
                return True
    return False


class GameAgainstModel(RuleBasedStateMachine):
    """The model is a stack of plain dicts, one for each action so far."""

    @initialize(count=st.integers(1, 3), edition=st.sampled_from(oracle.EDITIONS))
    def start(self, count, edition):
        self.names, self.edition = ["Ann", "Ben", "Cy"][:count], edition
        self.game = Game(self.names, rules=Rules.named(edition))
        cards = {name: {"boxes": {}, "bonuses": 0} for name in self.names}
        self.past = [{"cards": cards, "turn": 0, "dice": [], "rolls": 0}]

    @property
    def now(self):
        return self.past[-1]

    @property
    def is_over(self):
        return self.now["turn"] == 13 * len(self.names)

    @property
    def player(self):
        return self.names[self.now["turn"] % len(self.names)]

    def refuses(self, error, action):
        with pytest.raises(error):
            action()

    @rule(keep=st.lists(faces, max_size=2), roll=plain_rolls)
    def roll(self, keep, roll):
        thrown = roll[len(keep) :]

        def action():
            return self.game.roll(keep, faces=thrown)

        if self.is_over:
            self.refuses(games.GameOverError, action)
        elif self.now["rolls"] == 3:
            self.refuses(games.NoRollsLeftError, action)
        elif Counter(keep) - Counter(self.now["dice"]):
            self.refuses(games.InvalidKeepError, action)
        else:
            self.game = action()
            self.past.append(self.now | {"dice": keep + thrown, "rolls": self.now["rolls"] + 1})

    @rule(hold=st.sets(st.integers(0, 4)), roll=plain_rolls)
    def roll_by_position(self, hold, roll):
        if 0 < self.now["rolls"] < 3:
            table = [self.game.table[at] if at in hold else roll[at] for at in range(5)]
            thrown = [roll[at] for at in range(5) if at not in hold]
            self.game = self.game.roll(hold=hold, faces=thrown)
            assert (list(self.game.table), set(self.game.held)) == (table, hold)
            self.past.append(self.now | {"dice": table, "rolls": self.now["rolls"] + 1})

    def offers(self):
        boxes = self.now["cards"][self.player]["boxes"]
        return oracle.placements(boxes, tuple(self.now["dice"]), self.edition)

    @rule(box=st.sampled_from(oracle.BOXES))
    def place(self, box):
        if self.is_over:
            self.refuses(games.GameOverError, lambda: self.game.place(box))
        elif not self.now["dice"]:
            self.refuses(games.NotRolledError, lambda: self.game.place(box))
        elif box not in self.offers():
            self.refuses(IllegalPlacementError, lambda: self.game.place(box))
        else:
            cards = copy.deepcopy(self.now["cards"])
            card = cards[self.player]
            card["bonuses"] += oracle.earns_bonus(card["boxes"], self.now["dice"])
            card["boxes"][box] = self.offers()[box]
            self.game = self.game.place(box)
            self.past.append({"cards": cards, "turn": self.now["turn"] + 1, "dice": [], "rolls": 0})

    @rule(turns=st.lists(st.tuples(plain_rolls, st.integers(0, 12)), max_size=13))
    def play_on(self, turns):
        for roll, choice in turns:
            self.roll([], roll)
            if not self.is_over:
                self.place(list(self.offers())[choice % len(self.offers())])

    @rule(roll=plain_rolls, choice=st.integers(0, 12))
    def write(self, roll, choice):
        if self.is_over:
            self.refuses(games.GameOverError, lambda: self.game.write("chance", 20))
        elif not self.now["dice"]:
            cards = copy.deepcopy(self.now["cards"])
            card = cards[self.player]
            offers = list(oracle.placements(card["boxes"], tuple(roll), self.edition).items())
            box, points = offers[choice % len(offers)]
            has_bonus = oracle.earns_bonus(card["boxes"], roll)
            card["bonuses"] += has_bonus
            card["boxes"][box] = points
            self.game = self.game.write(box, points, yahtzee_bonus=has_bonus)
            self.past.append({"cards": cards, "turn": self.now["turn"] + 1, "dice": [], "rolls": 0})

    @rule(
        seat=st.integers(0, 2),
        boxes=st.tuples(st.sampled_from(oracle.BOXES), st.none() | st.sampled_from(oracle.BOXES)),
        roll=plain_rolls,
        bonuses=st.integers(0, 1),
    )
    def correct(self, seat, boxes, roll, bonuses):
        name, (box, to) = self.names[seat % len(self.names)], boxes
        points = oracle.points(tuple(roll), to or box)
        cards = copy.deepcopy(self.now["cards"])
        filled = cards[name]["boxes"]

        def action():
            return self.game.correct(name, box, points, to=to, yahtzee_bonuses=bonuses)

        if filled.pop(box, None) is None or to in filled:
            self.refuses(games.InvalidCorrectionError, action)
            return
        filled[to or box] = points
        if bonuses and not could_have_one_bonus(filled, self.edition):
            self.refuses(ImpossibleCardError, action)
        else:
            cards[name]["bonuses"] = bonuses
            self.game = action()
            self.past.append(self.now | {"cards": cards})

    @rule()
    def undo(self):
        if len(self.past) == 1:
            self.refuses(games.NothingToUndoError, self.game.undo)
        else:
            self.game = self.game.undo()
            self.past.pop()

    @rule()
    def save_and_load(self):
        loaded = Game.from_json(self.game.to_json())
        assert (loaded, loaded.view()) == (self.game, self.game.view())
        assert self.game.to_dict() == json.loads(self.game.to_json())
        assert Game.from_dict(self.game.to_dict()) == loaded
        self.game = loaded

    @invariant()
    def agrees(self):
        game, now = self.game, self.now
        assert game.is_over == self.is_over
        assert game.player == (None if self.is_over else self.player)
        assert game.round == min(now["turn"] // len(self.names) + 1, 13)
        assert game.rolls_left == (0 if self.is_over else 3 - now["rolls"])
        assert list(game.dice or []) == sorted(game.table) == sorted(now["dice"])
        assert len(game.history) == len(self.past) - 1
        scores = {n: oracle.grand_total(c["boxes"], c["bonuses"]) for n, c in now["cards"].items()}
        assert [c.boxes for c in game.cards.values()] == [c["boxes"] for c in now["cards"].values()]
        assert dict(game.standings) == scores
        assert [total for _, total in game.standings] == sorted(scores.values(), reverse=True)
        best = [name for name in scores if scores[name] == max(scores.values())]
        assert list(game.winners) == (best if self.is_over else [])


TestGameAgainstModel = GameAgainstModel.TestCase
TestGameAgainstModel.settings = settings(examples(60), stateful_step_count=60)


def played_out(players, seed=None):
    game, rng = Game(players), random.Random(seed)
    while not game.is_over:
        game = game.roll(rng=rng) if seed else game.roll(faces="12345")
        game = game.place(game.card.open_boxes[0])
    return game


def test_a_seed_repeats_a_game():
    assert played_out(["Ann"], seed=1) == played_out(["Ann"], seed=1) != played_out(["Ann"], seed=2)


def test_the_global_generator_is_left_alone():
    state = random.getstate()
    assert len({Game(["Ann"]).roll().table for _ in range(20)}) > 1
    assert random.getstate() == state


def test_ties_share_the_win():
    assert played_out(["Ann", "Ben"]).winners == ("Ann", "Ben")


def test_a_long_history_costs_no_recursion():
    game = played_out([f"player {number}" for number in range(200)])
    assert len(game.history) == 5200
    assert_is_a_value(game, games)


def test_kept_dice_stay_in_place():
    game = Game(["Ann"]).roll(faces="12634").roll("6", faces="6655")
    assert (game.table, game.held) == ((6, 6, 6, 5, 5), (2,))
    assert game.roll("65", faces="123").table == (1, 2, 6, 5, 3)
    assert game.history[-1] == Roll("Ann", (6, 6, 6, 5, 5), (2,))
    for value in (game, Game(["Ann"]), game.history[0], roll_off(["Ann", "Ben"])):
        assert_is_a_value(value, games)


def test_five_alike_held_through_both_rerolls_earns_one_bonus():
    game = Game(["Ann"]).roll(faces="66666").place("yahtzee").roll(faces="44444")
    game = game.roll("44444").roll("44444").place("fours")
    assert totals(game.cards["Ann"]).yahtzee_bonus == 100
    assert game.history[-1] == Placement("Ann", "fours", 20)


def test_undoing_one_extra_yahtzee_leaves_the_others():
    game = Game(["Ann"]).roll(faces="66666").place("yahtzee")
    game = game.roll(faces="11111").place("aces").roll(faces="22222").place("twos")
    assert (game.card.yahtzee_bonuses, game.undo().card.yahtzee_bonuses) == (2, 1)


ROLLED = Game(["Ann"]).roll(faces="12345")


@pytest.mark.parametrize(
    ("action", "error", "words"),
    [
        *(
            (lambda p=players: Game(p), games.InvalidPlayersError, "expected")
            for players in ["Ann", [], {"Ann"}, None, [" "], [1]]
        ),
        (lambda: Game(["Ann", "Ann"]), games.InvalidPlayersError, "two players are called 'Ann'"),
        (lambda: ROLLED.roll("11"), games.InvalidKeepError, "cannot keep 1 1: the dice show 1 2"),
        (lambda: ROLLED.roll("1", hold=[1]), games.InvalidKeepError, "both keep and hold"),
        *(
            (lambda h=hold: ROLLED.roll(hold=h), games.InvalidKeepError, "positions from 0 to 4")
            for hold in [[5], [-1], [0, 0], [True], "0", 0]
        ),
        (lambda: ROLLED.undo().roll(hold=[0]), games.InvalidKeepError, "no roll yet"),
        (lambda: ROLLED.roll("1", faces="12345"), InvalidDiceError, "the 4 dice thrown"),
        (lambda: ROLLED.roll(faces="12345", rng=random.Random()), InvalidDiceError, "both"),
        (lambda: ROLLED.roll(rng=7), InvalidDiceError, "rng is 7"),
        (lambda: roll_off(["A", "B"], dice=2), InvalidDiceError, "1 die or 5"),
        (lambda: roll_off(["A", "B"], faces=["3", "3"]), InvalidDiceError, "'A' has to throw"),
    ],
)
def test_wrong_arguments(action, error, words):
    with pytest.raises(error, match=words):
        action()


def test_the_roll_off_repeats_for_ties_and_keeps_the_seating():
    decided = roll_off(["Ann", "Ben", "Cy"], faces="25546")
    assert decided.order == ("Cy", "Ann", "Ben")
    assert [name for name, _ in decided.throws] == ["Ann", "Ben", "Cy", "Ben", "Cy"]
    assert roll_off(["Ann", "Ben"], dice=5, faces=["61111", "22223"]).order == ("Ben", "Ann")


def test_a_game_saved_in_version_1_opens():
    game = Game.from_json(SAVED)
    assert (game.standings, game.table, game.round) == ((("Renée", 202),), (5, 3, 1, 2, 2), 4)
    assert game.to_json() == SAVED.replace('"version": 1', '"version": 4')


@pytest.mark.parametrize(
    ("old", "new", "words", "action"),
    [
        ("forced-joker", "hasbro-2016", r"action 7 \(round 3, Renée's turn\): Not allowed", 7),
        ('"points": 12', '"points": 16', "action 2 .*writes 16 in Fours, but 14446 scores 12", 2),
        ("[0, 2, 3]", "[0, 1, 3]", "held dice change", 4),
        ("[0, 2, 3]", "[0, 9]", "cannot hold", 4),
        ('"Renée", "box": "yahtzee"', '"Ben", "box": "yahtzee"', "out of turn", 5),
        ('"version": 1', '"version": 5', "format version 5", None),
        ('"points": 12', '"points": 12.0', "action 2 .*points is 12.0", None),
        ('"points": 12', '"points": 12, "points": 12', "given twice", None),
        ('"fours"', '"for"', "action 2 .*not a box", None),
        ("[4, 1, 4, 6, 4]", "[4, 1, 4, 7, 4]", "action 1 .*not a face", None),
        ("[0, 2, 3]", "[1, 0, 1, 1, 0]", "the 2 dice thrown", None),
        ('"hold": [0, 2, 3]', '"hold": 3', "hold is 3", None),
        ('"hold": [0, 2, 3], ', "", "lacks 'hold'", None),
        ('["Renée"]', '"Renée"', "players must be a list", None),
        ("forced-joker", "wild", "no edition", None),
        ("yahtzee-rules game", "chess", "not a saved game", None),
        ("]\n}", "", "not valid JSON", None),
    ],
)
def test_bad_records_are_refused_where_they_go_wrong(old, new, words, action):
    with pytest.raises(FormatError, match=words) as caught:
        Game.from_json(SAVED.replace(old, new))
    error = copy.deepcopy(caught.value)
    assert getattr(error, "action", None) == action
    if action == 7:
        assert error.ruling.reason == "must_use_of_a_kind"


def test_a_record_may_not_go_on_after_the_end():
    record = json.loads(played_out(["Ann"]).to_json())
    record["actions"].append(record["actions"][0])
    with pytest.raises(games.IllegalRecordError, match=r"action 27 \(after the end\)"):
        Game.from_json(json.dumps(record))
