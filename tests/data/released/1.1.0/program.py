"""A program that uses what the manual of 1.1.0 added."""

import dataclasses
import json
import shlex
import subprocess
import sys
from datetime import date
from pathlib import Path

import numpy
import pandas
import pydantic

import yahtzee_rules as core
from yahtzee_rules import Category, Rules, Scorecard, advice, conformance, sheets
from yahtzee_rules.game import Game, Resignation


def command(line, status=0, typed=""):
    arguments = [sys.executable, "-m", "yahtzee_rules", *shlex.split(line)]
    done = subprocess.run(arguments, input=typed, capture_output=True, encoding="utf-8")
    assert done.returncode == status, done
    return done.stdout


def answer(line, status=0, typed=""):
    return json.loads(command(f"{line} --json", status, typed))


def has(data, keys):
    return set(keys.split()) <= set(data)


# Values are dataclasses and pydantic fields, and there are more house rules.
card = Scorecard({"yahtzee": 50, "fours": 12})
ruling = core.judge(card, "44444", "4k")
assert has(ruling.to_dict(), "rules dice category points legal reason step inferred alternatives")
assert ruling.to_dict()["summary"] == ruling.summary
assert core.joker_status(card, "44444").to_dict()["yahtzee_bonus"] == 100
assert core.totals(card).to_dict()["grand_total"] == 62
assert dataclasses.replace(core.HASBRO_2016, joker=core.JokerRule.WILD).name == "wild-joker"
field = pydantic.TypeAdapter(Scorecard)
assert field.validate_json(field.dump_json(card)) == card
assert pydantic.TypeAdapter(Rules).validate_python("forced-joker") == core.FORCED_JOKER
zeroed = Scorecard({"yahtzee": 0}, rules=Rules(joker_after_zero=False, bonus_after_zero=True))
ruling = core.judge(zeroed, "44444", "chance")
assert (ruling.points, ruling.yahtzee_bonus) == (20, 100)

# A game goes on from cards. Only Chance is open, and Ben is ahead by a Large Straight.
behind = Scorecard(dict.fromkeys(list(Category)[:12], 0))
ahead = Scorecard({**behind.boxes, Category.LARGE_STRAIGHT: 40})
rolled = Game.from_cards({"Ann": behind, "Ben": ahead}).roll(faces="12456")
assert rolled.roll(hold=[False] * 3 + [True] * 2, rng=numpy.random.default_rng(1)).held == (3, 4)
view = json.loads(json.dumps(rolled.view()))
assert has(view, "held rolls_left standings winners resigned is_over")
assert has(view["cards"][0], "player boxes totals")
assert (view["player"], view["round"], view["dice"]) == ("Ann", 13, [1, 2, 4, 5, 6])
assert [move["category"] for move in view["moves"]] == ["chance"]
left = rolled.resign("Ben")
assert (type(left.history[-1]), list(left.resigned)) == (Resignation, ["Ben"])
assert left.place("chance").winners == ("Ann",)
assert Game.from_json(left.to_json()) == left

# Advice plays for a total or for the win. A die shows a six within three rolls 91 times in 216.
five_sixes = (91 / 216) ** 5
spread = advice.distribution(behind)
assert abs(spread.mean - 70 / 3) < 1e-5
assert (round(spread.at_least(5), 5), len(spread.probabilities)) == (1, 26)
assert spread.mean - spread.stdev < spread.quantile(0.5) < spread.mean + spread.stdev
assert abs(advice.chance_to_reach(behind, 30) - five_sixes) < 1e-5
assert advice.best_move(behind, "12456", 2).keep == (5, 6)
best = advice.advise_to_reach(behind, "56666", 1, 30)[0]
assert (best.keep, best.category, round(best.chance * 6, 4)) == ((6, 6, 6, 6), None, 1)
assert [5 <= total <= 30 for total in advice.simulate(behind, 10, seed=1)] == [True] * 10
assert round(advice.win_chances(rolled)["Ben"], 5) == 1
assert round(advice.advise_to_win(rolled)[0].chance, 5) == 0
assert issubclass(advice.TooLargeError, Exception)
over = advice.play_turn(rolled.place("chance"), level="easy", rng=numpy.random.default_rng(1))
assert over.winners == ("Ben",)
review = advice.review(over)[0]
assert (review.player, round(review.result), len(review.decisions)) == ("Ann", 18, 1)
assert abs(review.par + review.luck + review.skill - 18) < 1e-5
assert review.win_chances

# The reader accounts for every cell, and knows the day of a game.
SHEET = """Date,Player,1s,2s,3s,4s,5s,6s,3K,4K,FH,SS,LS,Yahtzee,Chance,Joker,Total
2024-03-12,Ann,3,6,9,12,15,18,22,0,25,30,40,0,21,,246
2024-03-12,Ben,2,8,9,20,10,12,19,0,25,30,0,50,23,100,308
"""
Path("night.csv").write_text(SHEET, "utf-8")
report = sheets.audit(sheets.read("night.csv", labels={"Joker": "Yahtzee bonus"}))
(finding,), ben = report.cards[0].findings, report.cards[1].entry
assert (finding.code, finding.row, finding.column, finding.sheet) == ("wrong_total", 2, 17, None)
assert (ben.yahtzee_bonuses, ben.source, ben.sheet) == (1, "night.csv", None)
assert ben.played_on == report.games[0].played_on == date(2024, 3, 12)
assert not report.assumed
frame = pandas.DataFrame(report.to_rows())
assert (frame[frame.won].player.tolist(), len(sheets.read(frame))) == (["Ben"], 2)
UNCLEAR = "Box,Ann,Ben,Best\nFours,12,20,20\nChance,22,21,22\nYahtzee,0,50,50\nJoker,,100,\n"
unclear = sheets.audit(sheets.read_text(UNCLEAR))
assert [(f.code, f.written) for f in unclear.cards[1].findings] == [("unread", 0)]
assert (type(unclear.passed_over[0]), unclear.passed_over[0].column) == (sheets.Note, 4)
assert sheets.read_text("Box,Ann\nEinser,3\nZweier,6\n")[0].boxes == {"aces": 3, "twos": 6}

# Standings come from logs and from cards.
LOG = "Date,Mum,Dad\n2023-12-24,180,220\n2024-01-07,240,201\n2024-01-21,260,257\n"
Path("log.csv").write_text(LOG, "utf-8")
stats = sheets.stats("log.csv", since=date(2024, 1, 1), until="2024-12-31")
mum = stats.players[0]
assert (mum.player, mum.games, mum.wins, mum.longest_streak) == ("Mum", 2, 2, 2)
assert (mum.average, mum.best, mum.worst) == (250, 260, 240)
assert (stats.head_to_head["Mum", "Dad"], stats.records[0].name) == (2, "Highest total")
assert not stats.flagged
assert has(json.loads(stats.to_json()), "games players head_to_head records left_out notes flagged")
ben = sheets.stats(report).players[0]
assert (ben.yahtzees, ben.upper_bonus_rate, ben.box_averages["fours"]) == (2, 0, 20)


# An engine is told which rules it plays, or where it is wrong.
def forgets_chance(case):
    return {box: gain for box, gain in case.answer(core.FREE_JOKER).items() if box != "chance"}


verdict = conformance.check(lambda case: case.answer(core.FREE_JOKER))
assert (bool(verdict), verdict.rules) == (True, core.FREE_JOKER)
verdict = conformance.check(forgets_chance, rules=core.FREE_JOKER)
assert (bool(verdict), verdict.rules, verdict.nearest) == (False, None, core.FREE_JOKER)
fault = verdict.disagreements[0]
assert all([fault.kind, fault.count, fault.ruling.legal, fault.given != fault.right])
case = conformance.cases()[0]
assert (case.id, case.dice, case.boxes) == ("11111/", (1, 1, 1, 1, 1), {})
assert (len(case.open_boxes), len(case.turns)) == (13, 0)

# The types of these results have names.
assert (type(spread), type(best)) == (advice.Distribution, advice.ChanceOption)
assert (type(review), type(stats), type(mum)) == (advice.Review, sheets.Stats, sheets.PlayerStats)
assert (type(verdict), type(fault)) == (conformance.Verdict, conformance.Disagreement)
assert isinstance(case, conformance.Case)

# The command has more options, subcommands and keys.
scored = answer("score night.csv --label 'Joker=Yahtzee bonus' --explain", status=1)
assert has(scored["cards"][0], "played_on source sheet group corrected_total")
assert has(scored["cards"][0]["findings"][0], "sheet row column")
assert has(scored["games"][0], "played_on source sheet")
scored = answer("score - --ignore Joker", typed=UNCLEAR)
assert has(scored, "assumed")
assert has(scored["passed_over"][0], "place reason sheet row column")
command("score night.csv --label 'Joker=Yahtzee bonus' --output checked.xlsx", status=1)
assert sheets.audit(sheets.read("checked.xlsx")).games[0].winners == ("Ben",)
command("blank Ann Ben --output card.html")
assert "Ben" in Path("card.html").read_text("utf-8")
standings = answer("stats log.csv --since 2024-01-01 --until 2024-01-07 --output chart.svg")
assert has(standings["players"][0], "player games wins average best worst longest_streak")
assert (standings["games"], Path("chart.svg").exists()) == (1, True)
moves = answer("moves 44444 --card 'yahtzee=50, fours=filled' --rules all")
assert (moves["agree"], len(moves["editions"]), len(moves["impossible_under"])) == (False, 4, 0)
filled = ",".join(f"{box}=0" for box in behind.boxes)
chances = answer(f"odds --card {filled} --target 30")
assert has(chances, "rules mean stdev probabilities target playing_for_the_mean")
assert abs(chances["playing_for_the_target"] - five_sixes) < 1e-5
advised = answer(f"advise 56666 --card {filled} --target 30 --rolls-left 1")
assert (advised["target"], round(advised["options"][0]["chance"] * 6, 4)) == (30, 1)
Path("late.json").write_text(sheets.tabulate({"Ann": behind, "Computer": ahead}).to_json(), "utf-8")
turns = "\nchance\nquit\n"
command("play Ann --computer --level easy --from-cards late.json --save game.json", typed=turns)
replayed = answer("replay game.json --review")
assert has(replayed, "resigned review turning_point")
assert replayed["winners"] == ["Computer"]
lines = command("cases --rules forced-joker").splitlines(keepends=True)
assert has(json.loads(lines[0]), "version id boxes dice turns answer")
assert answer("verify -", typed="".join(lines))["rules"] == "forced-joker"
verified = answer("verify - --rules free-joker", status=1, typed="".join(lines))
assert verified["nearest"] == "free-joker"
assert has(verified["disagreements"][0], "kind count id given right ruling")
