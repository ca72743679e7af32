"""A program that uses what the manual of 2.0.0 added."""

import io

import gymnasium
from hypothesis import find

from yahtzee_rules import Category, Dice, Rules, Scorecard, advice, legal_entries, rulebook, sheets
from yahtzee_rules.game import BonusCountError, Game, GameError, Move
from yahtzee_rules.strategies import scorecards

assert (sum(Dice.roll().counts.values()), Category.FOURS.face) == (5, 4)
assert legal_entries(Scorecard())[Category.FULL_HOUSE] == (0, 25)
assert Rules.named("Milton Bradley").dice_in_roll_off == 5

game = Game(["Ann"], seed=1, tags={"event": "Final"}).apply("roll")
assert (game.table, game.tags["event"]) == ((6, 5, 6, 1, 4), "Final")
assert Move("keep 66") in game.legal_moves
code = None
try:
    game.apply("keep 22")
except GameError as error:
    code = error.code
assert code == "invalid_keep"

pad = Game(["Ann"], rules="no-joker").write("yahtzee", 50).roll(faces="44444").place("chance")
assert [(event.round, event.yahtzee_bonus) for event in pad.events] == [(1, 0), (2, 100)]
assert [(one.round, one.reason.legal) for one in pad.objections("Hasbro")] == [(2, False)]
assert pad.correct("Ann", "chance", 20, yahtzee_bonus=False).card.yahtzee_bonuses == 0
asked = None
try:
    pad.correct("Ann", "yahtzee", 0)
except BonusCountError as error:
    asked = error.counts, error.doubt, error.boxes
assert asked == ((0,), "", ("chance",))

reply = rulebook.settle("44444", "fh", boxes={"yahtzee": 50, "fours": "filled"}, rules="all")
assert [ruling["legal"] for ruling in reply.data["rulings"]] == [False, True, True, True]
assert not reply
assert rulebook.ask("who wins a tie", brief=True).data["questions"][0]["id"] == "tie"

told = []
typed = "Zoë: ones 3, twos 6".encode("cp1252")
entries = sheets.read_text(typed, encoding="cp1252", explain=told.append)
assert "Zoë" in told[0]
assert sheets.read_text(sheets.export(sheets.audit(entries), "csv"))[0].player == "Zoë"
found = sheets.stats(io.StringIO("Date,Mum,Dad\n2024-01-07,239,201"))
assert (found.refused, b"Mum" in sheets.export(found, "md")) == ((), True)
assert b"Ann" in sheets.blank_card(["Ann"], "html", rules="no-joker")

late = Scorecard(dict.fromkeys(list(Category)[:12], 0))
ending = Game.from_cards({"Ann": late, "Bot": late}).roll(faces="66666")
assert advice.are_win_chances_quick(ending)
assert advice.seconds_to_solve(late, for_a_goal=True) < 1
assert advice.win_chances(ending, levels={"Bot": "easy"})["Ann"] > 0.99
assert advice.advise_to_win(ending, levels={"Bot": "easy"})[0].category == "chance"

assert find(scorecards(complete=False), lambda card: card["yahtzee"] == 50).open_boxes
observation, info = gymnasium.make("yahtzee_rules.environment:Yahtzee-v0").reset(seed=1)
assert (len(observation), len(info["action_mask"])) == (19, 45)
