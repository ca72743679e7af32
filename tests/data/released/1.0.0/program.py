"""A program that follows the manual of 1.0.0."""

import json
import random
import shlex
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import yahtzee_rules as core
from yahtzee_rules import Category, Dice, Rules, Scorecard, advice, game, odds, sheets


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


# Dice, boxes and rules can be given in several ways.
assert Dice([6, 4, 4, 5, 4]) == Dice("4-4-4-5-6") == Dice("⚃⚃⚃⚄⚅")
assert Dice("6 5 4 4 4").faces == (4, 4, 4, 5, 6)
assert (Category("3K"), Category.ONES) == (Category.THREE_OF_A_KIND, Category.ACES)
assert (Category("Sm. Straight").label, Category("1s").is_upper) == ("Small Straight", True)
assert [core.score("33344", box) for box in Category] == [0, 0, 9, 8, 0, 0, 17, 0, 25, 0, 0, 0, 17]
ours = core.FORCED_JOKER.replace(five_of_a_kind_is_full_house=True)
assert (core.score("22222", "full house", rules=ours), Rules.named(ours.name)) == (25, ours)
house = Rules(joker=core.JokerRule.FREE, yahtzee_bonus=0, upper_bonus=50, upper_bonus_threshold=30)
assert core.totals(Scorecard({"sixes": 30}, rules=house)).grand_total == 80

# An extra Yahtzee is placed as each edition says.
card = Scorecard({"yahtzee": 50, "fours": 12})
assert core.legal_placements(card, "44444") == {"three_of_a_kind": 20, "four_of_a_kind": 20}
status = core.joker_status(card, "44444")
assert (status.step, status.bonus) == (core.JokerStep.OF_A_KIND, 100)
editions = core.HASBRO_2016, core.FORCED_JOKER, core.FREE_JOKER, core.NO_JOKER
rulings = [core.judge(card.with_rules(rules), "44444", "large straight") for rules in editions]
assert [r.reason for r in rulings] == ["must_use_of_a_kind", *["joker_value"] * 2, "no_match"]
assert [(r.legal, r.points) for r in rulings] == [(False, 0), (True, 40), (True, 40), (True, 0)]
ruling = core.judge(card, "44444", "4k")
assert (ruling.card, ruling.dice, ruling.category) == (card, Dice("44444"), Category("4k"))
assert (ruling.reason, ruling.yahtzee_bonus, ruling.upper_bonus) == (core.Reason("scores"), 100, 0)
assert (ruling.rules, ruling.step, ruling.inferred) == (card.rules, status.step, False)
assert ruling.alternatives == core.legal_placements(card, "44444")

# A card is totalled, saved and proved possible.
card = core.place(card, "44444", "four of a kind")
sums = core.totals(card)
assert (sums.upper, sums.upper_bonus, sums.lower, sums.yahtzee_bonus) == (12, 0, 70, 100)
assert (sums.upper_bonus_status, sums.upper_bonus_needed) == (core.UpperBonusStatus.UNDECIDED, 51)
assert (card["fours"], card["chance"], card.yahtzee_bonuses) == (12, None, 1)
assert (len(card.boxes), len(card.open_boxes), card.is_complete) == (3, 10, False)
assert Scorecard.from_dict(card.to_dict()) == card
rebuilt = Scorecard()
for dice, box in core.order_of_play(card):
    rebuilt = core.place(rebuilt, dice, box)
assert rebuilt == card

# Each kind of mistake has its own error.
assert issubclass(core.YahtzeeError, ValueError)
assert issubclass(core.MissingExtraError, ImportError)
assert raised(core.InvalidDiceError, Dice, "12347")
assert raised(core.UnknownCategoryError, Category, "Ful Hose")
assert raised(core.InvalidRulesError, Rules, upper_bonus=-1)
assert raised(core.InvalidRollsError, odds.probability, "yahtzee", rolls_left=4)
refusal = raised(core.IllegalPlacementError, core.place, card, "12345", "fours")
assert refusal.ruling.reason == "box_filled"
(fault,) = raised(core.ImpossibleCardError, Scorecard, {"threes": 10}).faults
assert (type(fault), fault.code, fault.category) == (core.Fault, "impossible_score", "threes")

# A game is played, undone and saved.
start = game.Game(["Ann", "Ben"], rules=core.FORCED_JOKER)
rolled = start.roll(faces="26163").roll(hold=[1, 3], faces="456")
assert (rolled.table, rolled.held, rolled.dice) == ((4, 6, 5, 6, 6), (1, 3), Dice("45666"))
assert (rolled.rolls_left, rolled.undo().table) == (1, (2, 6, 1, 6, 3))
played = rolled.place("sixes")
assert (played.player, played.round, played.cards["Ann"]["sixes"]) == ("Ben", 1, 18)
assert list(played.standings) == [("Ann", 18), ("Ben", 0)]
assert [type(action) for action in played.history] == [game.Roll, game.Roll, game.Placement]
assert (played.history[1].held, played.history[2].points) == ((1, 3), 18)
assert game.Game.from_json(played.to_json()) == played
assert has(json.loads(played.to_json()), "format version rules players actions")
tied = start
while not tied.is_over:
    tied = tied.roll(faces="12345").place(tied.card.open_boxes[0])
assert tied.winners == tied.players == ("Ann", "Ben")
roll_off = game.roll_off(["Ann", "Ben", "Cy"], dice=1, faces=[[2], [6], [4]])
assert (type(roll_off), roll_off.order) == (game.RollOff, ("Ben", "Cy", "Ann"))
assert roll_off.throws
assert raised(game.NoRollsLeftError, rolled.roll(keep="666", rng=random.Random(1)).roll)
assert raised(game.NotRolledError, start.place, "chance")
assert raised(game.InvalidKeepError, rolled.roll, "11")
assert raised(game.GameOverError, tied.roll)
assert raised(game.NothingToUndoError, start.undo)
assert isinstance(raised(game.InvalidPlayersError, game.Game, []), game.GameError)
assert raised(core.FormatError, game.Game.from_json, "{")
forged = played.to_json().replace("18", "24")
assert raised(game.IllegalRecordError, game.Game.from_json, forged).action

# A sheet is audited. Ann's total is written 10 too high, which would have made her the winner.
SHEET = """Game,Player,1s,2s,3s,4s,5s,6s,3K,4K,FH,SS,LS,Yahtzee,Chance,Total
1,Ann,3,6,9,12,15,18,22,0,25,30,40,0,21,246
1,Ben,2,8,9,16,10,12,19,0,25,30,40,50,20,241
"""
Path("night.csv").write_text(SHEET, "utf-8")
report = sheets.audit(sheets.read("night.csv", rules=core.FREE_JOKER))
ann, (result,) = report.cards[0], report.games
assert (ann.entry.player, ann.entry.game, ann.entry.rules) == ("Ann", "1", core.FREE_JOKER)
assert (ann.totals.grand_total, ann.corrected_total) == (236, 236)
assert [(finding.code, finding.written) for finding in ann.findings] == [("wrong_total", 246)]
assert (result.winners, result.written_winners) == (("Ben",), ("Ann",))
assert (result.standings, bool(result.doubt)) == ((("Ben", 241), ("Ann", 236)), False)
for export in report.to_json(), report.to_csv(), report.to_markdown():
    assert sheets.read_text(export)[0].to_card() == ann.entry.to_card()
assert sheets.tabulate({"Ann": card}).cards[0].totals.grand_total == 182
assert raised(sheets.SheetError, sheets.read_text, "Player,Aces,Twos\nAnn,3,lots").place

# Odds and advice are exact. A die is worth 3.5 with one roll left, and 14/3 with three.
assert odds.probability("yahtzee") == Fraction(347897, 7558272)
assert odds.probability("large straight", "23446", 2, rules=ours) == Fraction(11, 36)
assert odds.best_keep("large straight", "23446", rolls_left=2) == (2, 3, 4, 6)
only_chance = Scorecard(dict.fromkeys(list(Category)[:12], 0))
assert abs(advice.expected_score(only_chance, progress=lambda done, total: None) - 70 / 3) < 1e-6
best = advice.advise(only_chance, "12456", rolls_left=1)[0]
assert (best.keep, best.category, round(best.expected_score, 6)) == ((4, 5, 6), None, 22)

# The types of these results have names.
assert (type(sums), type(ruling), type(status)) == (core.Totals, core.Ruling, core.JokerStatus)
assert (type(report), type(result)) == (sheets.Report, sheets.GameResult)
assert (type(ann), type(ann.entry)) == (sheets.AuditedCard, sheets.Entry)
assert (type(ann.findings[0]), type(best)) == (sheets.Finding, advice.Option)
assert core.DiceLike

# The command gives the same as JSON, and says by its status whether all is well.
scored = answer("score night.csv --rules free-joker", status=1)
assert has(scored["cards"][0], "player game date rules boxes yahtzee_bonuses totals findings")
assert has(scored["cards"][0]["findings"][0], "code message place written right")
assert has(scored["games"][0], "game date standings winners written_winners doubt")
assert (scored["rules"], scored["games"][0]["winners"]) == ("free-joker", ["Ben"])
assert len(sheets.read_text(command("score - --format csv", status=1, typed=SHEET))) == 2
command("score missing.csv", status=2)
moves = answer("moves 44444 --card 'yahtzee=50, fives=25, sixes=18'")
(move,) = moves["moves"]
assert has(moves, "rules dice")
assert (move["category"], move["points"]) == ("fours", 20)
assert (move["yahtzee_bonus"], move["upper_bonus"]) == (100, 35)
judged = answer("judge 14444 'full house' --card 'yahtzee=50, fours=20, bonuses=1'")
assert has(judged, "rules dice category yahtzee_bonus upper_bonus step inferred alternatives")
assert (judged["legal"], judged["reason"], judged["points"]) == (True, "no_match", 0)
assert judged["explanation"]
compared = answer("judge 44444 ls --card 'yahtzee=50, fours=12' --rules all", status=1)
assert (compared["agree"], len(compared["rulings"])) == (False, 4)
assert not compared["impossible_under"]
chances = answer("odds 23446 --rolls-left 1")
assert has(chances, "rules dice rolls_left")
assert has(chances["odds"][0], "category probability fraction keep")
filled = ",".join(f"{box}=0" for box in only_chance.boxes)
advised = answer(f"advise 12456 --card {filled}")
assert has(advised, "rules dice")
assert has(advised["options"][0], "category expected_score cost")
assert (advised["rolls_left"], advised["options"][0]["keep"]) == (2, [5, 6])
turns = "41464\nfours\n33333\nyahtzee\n44444\nlarge straight\nquit\n"
command("play Ann --real-dice --rules forced-joker --save real.json", typed=turns)
replayed = answer("replay real.json --rules hasbro-2016", status=1)
assert has(replayed, "rules cards is_over winners")
assert (len(replayed["turns"]), len(replayed["objections"])) == (3, 1)
for name in "first.json", "second.json":
    command(f"play Ann --in-order --seed 1 --save {name}", typed="\nroll\nchance\nquit\n")
first, second = (game.Game.from_json(Path(n).read_text()) for n in ("first.json", "second.json"))
assert (first.round, first) == (2, second)
