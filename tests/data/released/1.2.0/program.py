"""A program that uses what the manual of 1.2.0 added."""

import dataclasses
import json
import shlex
import subprocess
import sys
from datetime import date
from pathlib import Path

import yahtzee_rules as core
from yahtzee_rules import Category, Scorecard, advice, conformance, game, rulebook, sheets


def command(line, status=0, typed=""):
    arguments = [sys.executable, "-m", "yahtzee_rules", *shlex.split(line)]
    done = subprocess.run(arguments, input=typed, capture_output=True, encoding="utf-8")
    assert done.returncode == status, done
    return done.stdout


def answer(line, status=0, typed=""):
    return json.loads(command(f"{line} --json", status, typed))


def has(data, keys):
    return set(keys.split()) <= set(data)


def raised(kind, function, *arguments, **options):
    try:
        function(*arguments, **options)
    except kind as error:
        return error
    raise AssertionError(f"{kind.__name__} was not raised")


# Points are written without dice, rules are given by name, and a wrong type is a TypeError.
card = Scorecard({"yahtzee": 50}, rules="hasbro-2016")
assert core.possible_scores("fours") == (0, 4, 8, 12, 16, 20)
assert core.write(card, "fours", 20).yahtzee_bonuses == 1
card = core.write(card, "fours", 12)
assert core.write(card, "3k", 20).yahtzee_bonuses == 0
assert core.write(card, "3k", 20, yahtzee_bonus=True).yahtzee_bonuses == 1
assert card.with_box("fours", None).boxes == {"yahtzee": 50}
assert core.totals(card.with_box("fours", 20, yahtzee_bonuses=1)).grand_total == 170
refusal = raised(core.IllegalPlacementError, core.write, card, "chance", 30)
assert refusal.ruling.dice == core.Dice("66666")
assert raised(core.ImpossibleCardError, core.write, card, "fives", 13)
assert isinstance(raised(TypeError, core.totals, {"fours": 12}), core.YahtzeeError)

# A game keeps score for real dice, and its slips are mended.
pad = game.Game(["Ann"]).write("yahtzee", 50).write("fours", 20)
turn = pad.history[-1]
assert isinstance(turn, game.WrittenTurn)
assert (turn.player, turn.category, turn.points, turn.yahtzee_bonus) == ("Ann", "fours", 20, True)
assert raised(game.BonusCountError, pad.correct, "Ann", "fours", 16).yahtzee_bonuses == 0
assert raised(game.InvalidCorrectionError, pad.correct, "Ann", "sixes", 12)
pad = pad.correct("Ann", "fours", 20, to="fives", yahtzee_bonuses=0)
assert (pad.card, pad.can_undo) == (Scorecard({"fives": 20, "yahtzee": 50}), True)
fix = pad.history[-1]
assert isinstance(fix, game.Correction)
assert (fix.category, fix.was, fix.to, fix.points) == ("fours", 20, "fives", 20)
assert game.Game.from_dict(pad.to_dict()) == pad
rolled = pad.roll(faces="26163").roll(hold=[1, 3], faces="456")
assert rolled.positions_of("665") == (1, 2, 3)
assert raised(game.WrongPointsError, rolled.roll("666", faces="12").write, "sixes", 24)
view = rolled.write("sixes", 18).view()
assert (view["can_undo"], view["labels"]["full_house"]) == (True, "Full House")
assert has(view["cards"][0], "yahtzee_bonuses upper_bonus_status upper_bonus_needed")
assert has(view["standings"][0], "player total")
assert has(view["last_turn"], "round player category points yahtzee_bonus upper_bonus")
assert has(view["last_turn"]["rolls"][0], "hold dice")
assert has(view["corrections"][0], "round player category was to points yahtzee_bonus upper_bonus")
assert all([game.Action, game.GameData, game.View, game.CardView, game.TurnView])
assert all([game.CorrectionView, advice.Level])

# Chances are estimated, and a game is reviewed. Both players have only Chance open.
advice.use_cache("tables")
late = Scorecard(dict.fromkeys(list(Category)[:12], 0))
start = game.Game.from_cards({"Ann": late, "Ben": late})
chances = advice.estimate_win_chances(start, levels={"Ben": "best"}, samples=4000, seed=1)
assert abs(chances["Ann"] - 0.5) < 0.05
advice.use_cache(None)
reviews = advice.review(start.roll(faces="11123").place("chance").write("chance", 20))
ann, ben = reviews
(mistake,) = ann.decisions
assert isinstance(mistake, advice.Mistake)
assert (mistake.round, mistake.dice, mistake.rolls_left) == (13, core.Dice("11123"), 2)
assert mistake.played != mistake.best
# With two rolls left, each die that is thrown again is worth 4.25.
assert abs(mistake.cost - (5 * 4.25 - 8)) < 1e-5
assert list(ben.unjudged_rounds) == [13]
assert abs(ben.par + ben.unjudged - 20) < 1e-5
first, *_, last = ben.win_chances
assert (type(first), first.player, ben.estimates) == (advice.Moment, None, 0)
assert (last.round, last.player, round(last.chance, 5)) == (13, "Ben", 1)
point = advice.turning_point(reviews)
assert isinstance(point, advice.TurningPoint)
assert (point.round, point.player, point.favours) == (13, "Ann", "Ben")
assert point.before < point.after

# The reader takes typed lines and saved games, and entries can be put in one game.
entries = sheets.read_text("Ann: ones 3, twos 6") + sheets.read_text("Ben: ones 2, twos 4")
assert (entries[0].group, sheets.audit(entries).games) == (0, ())
final = sheets.audit(dataclasses.replace(entry, game="Final") for entry in entries)
assert final.games[0].standings == (("Ann", 9), ("Ben", 6))
TYPED = "Player: Ann\nAces: 3\nFull House: 25\n\nPlayer: Ben\nAces: 2\nChance: 23\n"
assert [entry.player for entry in sheets.read_text(TYPED, strict=True)] == ["Ann", "Ben"]
assert sheets.read_text(pad.to_json())[0].to_card() == pad.card

# Standings merge names, and come from logs in each layout.
Path("log-1.txt").write_text("2024-01-07: Mum 239, Dad 201\n2024-01-21: Mum 252, Dad 257\n")
Path("log-2.txt").write_text("Date,Player,Score\n2024-02-04,Mom,301\n2024-02-04,Dad,180\n")
stats = sheets.stats("log-1.txt", "log-2.txt", same={"Mom": "Mum"}, since="2024", until="2024-02")
mum, record = stats.players[0], stats.records[0]
assert (mum.player, mum.games, round(mum.win_rate, 2)) == ("Mum", 3, 0.67)
assert isinstance(record, sheets.Record)
assert (record.value, record.player, record.played_on) == (301, "Mum", date(2024, 2, 4))
assert has(stats.to_rows()[0], "player games wins win_rate average best worst longest_streak")
assert (type(stats.found[0]), len(stats.assumed), len(stats.passed_over)) == (sheets.Note, 0, 0)

# Code that only scores dice plays the rules that have no Joker and no bonus.
verdict = conformance.check(lambda case: {b: core.score(case.dice, b) for b in case.open_boxes})
assert verdict.rules == core.Rules.named("no-joker, yahtzee_bonus=0, upper_bonus=0")

# The rulebook answers under the rules that it is given.
question = {q.id: q for q in rulebook.questions(rules="no-joker")}["bonus-after-zero"]
assert (type(question), question.basis) == (rulebook.Question, "inferred")
assert all([question.question, question.answer, question.source])

# The command has more options, subcommands and keys.
asked = answer("rules bonus-after-zero --rules no-joker")
assert (asked["rules"], [q["id"] for q in asked["questions"]]) == ("no-joker", ["bonus-after-zero"])
assert has(asked["questions"][0], "question answer source basis")
assert len(answer("score - --strict", typed=TYPED)["cards"]) == 2
standings = answer("stats log-*.txt --same Mom=Mum --strict --explain --output standings.csv")
assert has(standings, "found flagged assumed passed_over")
assert has(standings["found"][0], "place reason sheet row column")
assert (standings["games"], len(standings["players"])) == (3, 2)
assert "Mum" in Path("standings.csv").read_text("utf-8-sig")
turns = "yahtzee 50\n12 in fours\nls 40 bonus\nss x\n44456 3k\nfix Ann fours 16\nquit\n"
command("play Ann --real-dice --rules forced-joker --save pad.json", typed=turns)
replayed = answer("replay pad.json --rules hasbro-2016", status=1)
assert has(replayed["turns"][0], "round player rolls move is_written resigns")
assert [(c["was"], c["points"]) for c in replayed["corrections"]] == [(12, 16)]
(objection,) = replayed["objections"]
assert (objection["round"], objection["player"], objection["ruling"]) == (3, "Ann", None)
assert objection["reason"]
assert answer("score pad.json")["cards"][0]["corrected_total"] == 50 + 16 + 40 + 100 + 23
Path("late.json").write_text(game.Game.from_cards({"Ann": late, "Computer": late}).to_json())
advised = answer("advise 12456 --game late.json --level best")
assert (advised["player"], advised["playing_for"]) == ("Ann", "win")
assert has(advised["options"][0], "keep category cost chance")
