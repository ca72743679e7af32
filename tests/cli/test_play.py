"""`play`, and `replay` of what it saves."""

import io
import json
import os
import re
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

from yahtzee_rules import Scorecard
from yahtzee_rules.advice import play_turn
from yahtzee_rules.cli import main
from yahtzee_rules.game import Game

from ..support import oracle

SAVED = Path(__file__).parents[1] / "data/game-v1.json"
COMMAND = [sys.executable, "-m", "yahtzee_rules"]


def saved(name="game.json"):
    return Game.from_json(Path(name).read_bytes())


def test_a_whole_game_then_another(run):
    turns = "".join(f"\nroll\n{box}\n" * 2 for box in oracle.BOXES)
    status, out, _ = run("play", "Ann", "Ben", "--seed=3", "--save=game.json", stdin=turns + "y\n")
    finished = saved("game-1.json")
    assert (status, finished.is_over, saved().history) == (0, True, ())
    assert f"{finished.winners[0]} wins with" in out
    assert "\x1b" not in out


def test_resuming_and_undoing_change_no_dice(run):
    run("play", "Ann", "--seed=1", "--save=whole.json", stdin="\nroll\nchance\n\n")
    run("play", "Ann", "--seed=1", "--save=game.json", stdin="\nroll\nundo\n")
    run("play", "--seed=1", "--save=game.json", stdin="roll\nchance\n\nquit\n")
    assert saved() == saved("whole.json")
    assert len(saved().history) == 4


def test_a_save_keeps_the_seed_that_no_one_chose(run):
    run("play", "Ann", "--save=game.json", stdin="\nroll\n")
    before = saved()
    out = run("play", "--seed=9", "--save=game.json", stdin="undo\nundo\n\nroll\n")[1]
    assert (saved(), "the seed that it has" in out) == (before, True)


def test_a_save_without_a_seed_gets_one_but_no_day(run):
    Path("game.json").write_text(Game(["Ann"]).roll(faces="12345").place("ls").to_json())
    run("play", "--seed=1", "--save=game.json", stdin="\n")
    seeded = Game(["Ann"], seed=1, tags={"dice": "thrown"})
    assert saved() == seeded.roll(faces="12345").place("ls").roll()


def test_a_game_that_was_not_begun_has_the_day_on_which_it_is(run):
    Path("game.json").write_text(Game(["Ann"], tags={"date": "2024-03-12"}).to_json())
    first_day = date.today()
    run("play", "--save=game.json")
    assert date.fromisoformat(saved().tags["date"]) >= first_day


def test_real_dice_can_be_given_up(run):
    keep_score(run, "fours 12")
    assert "--no-real-dice" in run("play", "--save=game.json")[1]
    run("play", "--save=game.json", "--no-real-dice")
    run("play", "--save=game.json", stdin="roll\n")
    assert saved().rolls_left == 2


def test_going_on_from_cards_says_how_it_is_played(run):
    Path("old.json").write_text(Game(["Ann", "Computer"]).write("y", 0).write("y", 0).to_json())
    out = " ".join(run("play", "--from-cards=old.json", "--real-dice")[1].split())
    assert "The computer's level is best. You type your own dice." in out


def test_the_computer_resumes_at_its_level(run):
    late = dict.fromkeys(oracle.BOXES[:10], 0)
    start = Game.from_cards(dict.fromkeys(["Ann", "Computer"], Scorecard(late)), seed=4)
    start = start.roll().place("chance")
    assert play_turn(start, level="easy") != play_turn(start)
    Path("game.json").write_text(start.undo().to_json())
    run("play", "--level=easy", "--save=game.json")
    advised = run("advise", "--game=game.json")
    assert advised == run("advise", "--game=game.json", "--level=easy")
    assert advised != run("advise", "--game=game.json", "--level=best")
    out = run("play", "--save=game.json", stdin="chance\n")[1]
    assert "level is easy" in " ".join(out.split())
    assert saved().history == play_turn(start, level="easy").history


def test_an_unknown_level_is_refused_until_one_is_given(run):
    record = Game(["Ann", "Computer"], tags={"computer_level": "hard"}).to_json()
    Path("game.json").write_text(record)
    status, _, err = run("play", "--real-dice", "--save=game.json")
    assert (status, "without --level, the saved computer_level is 'hard'" in err) == (2, True)
    assert Path("game.json").read_text() == record
    assert run("play", "--real-dice", "--level=easy", "--save=game.json")[0] == 0


def test_a_game_of_typed_dice_is_never_dealt_a_roll(run):
    keep_score(run, "44412", "fours")
    run("play", "--save=game.json", stdin="\nroll\n")
    assert len(saved().history) == 2


def test_the_chances_are_shown_when_asked_for(run):
    late = Scorecard(dict.fromkeys(oracle.BOXES[:11], 0))
    Path("game.json").write_text(Game.from_cards({"Ann": late, "Ben": late}).to_json())
    out = keep_score(run, "rules", "chances", "y 0", "resign Ben", "chances")
    assert out.count("Chances of winning: ") == 2
    assert "Chances of winning: Ann 50%, Ben 50%" in out
    assert "need 2 to 20 players" in out


def test_a_game_has_its_day_in_stats(run):
    turns = [f"{box} {oracle.points((2, 3, 4, 5, 5), box)}" for box in oracle.BOXES]
    first_day = date.today()
    keep_score(run, *turns, "yes", names=["Ann"])
    for game in saved("game-1.json"), saved():
        assert first_day <= date.fromisoformat(game.tags["date"]) <= date.today()
        assert game.tags["dice"] == "real"
    Path("old.json").write_text(saved("game-1.json").with_tags({"date": "2024-03-12"}).to_json())
    status, out, _ = run("stats", "old.json", "game-1.json", "--until=2024", "--json")
    data = json.loads(out)
    assert (status, data["games"], data["records"][0]["played_on"]) == (0, 1, "2024-03-12")
    run("play", "--from-cards=old.json", "--save=again.json")
    assert saved("again.json").tags["date"] == "2024-03-12"


def test_tags_stay_text(run):
    game = Game(["Ann"], tags={"date": "=1+1<b>\x1b[31m", "\x1b[2J": "two\nlines"})
    Path("game.json").write_text(game.write("chance", 20).to_json())
    out = run("replay", "game.json")[1]
    assert out.startswith("date: =1+1<b>\\x1b[31m\n\\x1b[2J: two\\nlines\n\n")
    assert json.loads(run("replay", "game.json", "--json")[1])["tags"] == game.tags
    for name, danger in [("out.csv", ',"?=1'), ("out.html", r"1\+1<b>"), ("out.txt", "\x1b")]:
        run("score", "game.json", "--output", name)
        assert not re.search(danger, Path(name).read_text("utf-8"))
    assert "=1+1<b>" in Path("out.csv").read_text("utf-8")


def test_real_dice_and_refusals(run):
    typed = "chance\n66666\nyahtzee\n44123\n45 + 444\n44 + 444\naces\nnonsense\nfours\n"
    _, out, _ = run("play", "Ann", "--real-dice", "--save=game.json", stdin=typed)
    for words in [
        "Type the points too",
        "cannot keep 4 5",
        "must go in Fours",
        "not a box",
        "(20)",
    ]:
        assert words in out
    assert saved().standings == (("Ann", 170),)


def keep_score(run, *lines, names=("Ann", "Ben")):
    typed = "".join(f"{line}\n" for line in lines)
    return run("play", *names, "--real-dice", "--save=game.json", stdin=typed)[1]


def test_a_whole_game_from_points_with_two_slips(run):
    turns = [f"{box} {oracle.points((2, 3, 4, 5, 5), box)}" for box in oracle.BOXES for _ in "AB"]
    out = keep_score(run, *turns[:9], "fix Ben fours 16")
    assert re.search(r"Ann +lost\n.*Ben +42\n", out)
    # It goes on with real dice, although that is not asked for again.
    typed = "\n".join([*turns[9:], "fix ann chance 29", "no"])
    assert "Ben wins with 80" in run("play", "--save=game.json", stdin=typed)[1]
    status, out, _ = run("stats", "game.json", "--json")
    players = [(one["player"], one["best"], one["wins"]) for one in json.loads(out)["players"]]
    assert (status, players) == (0, [("Ben", 80, 1), ("Ann", 78, 0)])


@pytest.mark.parametrize(
    ("lines", "boxes", "bonuses"),
    [
        (["3 of a Kind: 20", "SM. STRAIGHT x", "4s=8"], {"3k": 20, "ss": 0, "4s": 8}, 0),
        (["ann lee: 3k20", "score ls -"], {"3k": 20, "ls": 0}, 0),
        (
            ["12 fours", "3 in threes", "Fives, 10.", "6s - 12 pts"],
            {"3s": 3, "4s": 12, "5s": 10, "6s": 12},
            0,
        ),
        (["scratch yahtzee", "ones zero", "44456 fours"], {"y": 0, "1s": 0, "4s": 12}, 0),
        (
            ["y 50", "4s 8", "chance 20", "change ánn lee chance to 3k", "fix 3k bonus"],
            {"y": 50, "4s": 8, "3k": 20},
            1,
        ),
        (["y 50", "4s 20"], {"y": 50, "4s": 20}, 1),
        (["y 50", "4s 8", "4k 20 bonus"], {"y": 50, "4s": 8, "4k": 20}, 1),
        (["y 50", "4s 8", "3k 20 + 100"], {"y": 50, "4s": 8, "3k": 20}, 1),
        (["y 50", "4s 8", "44444", "3k 20"], {"y": 50, "4s": 8, "3k": 20}, 1),
        (["y 50", "4s 8", "3k 20", "fix 3k 20 bonus"], {"y": 50, "4s": 8, "3k": 20}, 1),
        (["y 50", "4s 8", "3k 20 bonus", "fix 3k 20 bonus"], {"y": 50, "4s": 8, "3k": 20}, 1),
        (["y 50", "4s 8", "3k 20 bonus", "fix 3k 20 no bonus"], {"y": 50, "4s": 8, "3k": 20}, 0),
        (["y 50", "4s 20", "fix Ann Lee's fours to 16"], {"y": 50, "4s": 16}, 0),
        (["y 0", "4s 20", "fix ANN LEE yahtzee 50"], {"y": 50, "4s": 20}, 1),
        (["4s 20", "y 50", "fix 4s 20 bonuses 1"], {"y": 50, "4s": 20}, 1),
        (
            ["y 0", "4s 12", "44444", "fix 4s to 3s 12", "4s", "fix y 50"],
            {"y": 50, "3s": 12, "4s": 20},
            1,
        ),
        (
            ["y 50", "4s 8", "3k 20", "fix 4s 4 bonuses 1", "fix 3k 20 no bonus"],
            {"y": 50, "4s": 4, "3k": 20},
            0,
        ),
        (
            ["y 50", "4s 8", "3k 20", "fix 4s 4 bonuses 1", "fix y 0"],
            {"y": 0, "4s": 4, "3k": 20},
            0,
        ),
        (["4s 20", "fix fours to fives 20", "fix 5s 15", "undo"], {"5s": 20}, 0),
    ],
)
def test_ways_to_type_a_turn_or_a_fix(run, lines, boxes, bonuses):
    keep_score(run, *lines, names=["Ann Lee"])
    assert saved().card == Scorecard(boxes, yahtzee_bonuses=bonuses)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("fours 13", "nearest: 12 or 16"),
        ("fours", "Type the points too"),
        ("4 fours", "Type a box and then its points"),
        ("oops", "or type help"),
        ("fix Ann 16", "Name the box too"),
        ("fix Ann fours", "Say what is to change"),
        ("fours -4", "Type a box and then its points"),
        ("4 12", "name the box first"),
        ("yahtzee bonus", "comes with a box"),
        ("fours 20 bonus", "Yahtzee box is still open"),
        ("Ann fours 12", "It is Ben's turn"),
        ("fix", "To mend a slip"),
        ("fix fours 16", "Ann or Ben"),
        ("fix Ann fours 12 to 16", "Leave out the points"),
        ("fix Ann fives 5", "nothing in Fives"),
        ("fix Ann fours 20 bonus", "Yahtzee box is still open"),
        ("fix Ann fours 20 no bonus bonuses 1", "not both"),
        ("fix Ann fours 12", "says already"),
    ],
)
def test_lines_that_change_nothing(run, line, words):
    assert words in keep_score(run, "fours 12", line)
    assert len(saved().history) == 1


def test_a_fix_says_which_other_turn_loses_its_bonus(run):
    lines = "6s 30", "y 50", "4s 12", "3k 20 bonus", "y", "fix 4s to 3s"
    out = keep_score(run, *lines, names=["Ann"])
    assert "An extra Yahtzee goes in another box" in out
    assert re.search("from 1 to 0.*\n.*for Three of a Kind.*bonuses 1", out)


@pytest.mark.parametrize(("ending", "total"), [("bonuses 0", 100), ("bonuses 1", 200)])
def test_a_fix_asks_about_a_bonus_that_only_the_slip_showed(run, ending, total):
    out = keep_score(run, "y 50", "4s 12", "6s 18", "3k 30", "fix 3k 20", names=["Ann"])
    assert (ending in out, saved().standings) == (True, (("Ann", 210),))
    keep_score(run, f"fix 3k 20 {ending}", names=["Ann"])
    assert saved().standings == (("Ann", total),)


def test_a_fix_does_not_offer_to_keep_a_bonus_that_the_card_cannot_have(run):
    out = keep_score(run, "y 50", "4s 20", "fix 4s 16", names=["Ann"])
    assert ("from 1 to 0" in out, "bonuses 1" in out) == (True, False)


def test_names_that_begin_alike_are_told_apart(run):
    out = keep_score(run, names=["Grandma", "Grandpa", "Christine", "Al"])
    assert "Gr.ma Gr.pa Chri.    Al" in out


def test_a_game_with_a_fix_resumes_with_real_dice(run):
    keep_score(run, "44412", "fours", "fix Ann fours 16")
    run("play", "--save=game.json", stdin="chance 22")
    assert saved().standings == (("Ben", 22), ("Ann", 16))


def test_going_on_from_the_cards_of_a_saved_game_says_who_is_left_out(run):
    Path("old.json").write_text(Game(["Ann", "Ben", "Cy"]).write("y", 0).resign("Ben").to_json())
    assert "'Ben' resigned" in run("play", "--from-cards=old.json")[1]


def test_points_need_real_dice(run):
    _, out, _ = run("play", "Ann", "--save=game.json", stdin="\nsixes 30\nfix Ann sixes 30\n")
    assert (out.count("only with --real-dice"), len(saved().history)) == (2, 1)


def test_replay_of_points_and_corrections(run):
    record = SAVED.with_name("game-v3.json")
    status, out, _ = run("replay", record, "--rules=hasbro-2016")
    assert (status, "Round 3, Ann: Not allowed: 40 in Large Straight" in out) == (1, True)
    assert re.search(r"3 +Ann +not given +Large Straight +40 +\+100", out)
    assert re.search(r"3 +Ben +corrects Threes 12 +Sixes +12", out)
    data = json.loads(run("replay", record, "--rules=hasbro-2016", "--json")[1])
    assert [turn["is_written"] for turn in data["turns"]] == [True, False, True, True, True]
    assert [(one["was"], one["points"]) for one in data["corrections"]] == [(12, 16), (12, 12)]
    assert [(one["round"], one["ruling"]) for one in data["objections"]] == [(3, None)]


def test_a_review_says_what_it_could_not_judge(run):
    game = Game.from_cards({"Ann": Scorecard(dict.fromkeys(oracle.BOXES[3:12], 0))})
    game = game.write("1s", 3).write("2s", 6).roll(faces="16666").place("chance").write("3s", 9)
    out = run("replay", "-", "--review", stdin=game.to_json())[1]
    assert re.search(r"Ann: 43.0 = .* not judged\n.*: rounds 10, 11 and 13.\n", out)


@pytest.mark.parametrize("contents", ["my notes", "", SAVED.read_text("utf-8")])
def test_another_file_is_never_overwritten(run, contents):
    Path("game.json").write_text(contents, "utf-8")
    assert run("play", "Ann", "--save=game.json", stdin="\n")[0] == 2
    assert Path("game.json").read_text("utf-8") == contents


@pytest.mark.slow
def test_the_computer_plays_perfectly_and_the_review_adds_up(run):
    turns = "".join(f"\nhint\n{box}\n" for box in oracle.BOXES)
    _, out, _ = run("play", "Ann", "--computer", "--seed=2", "--save=game.json", stdin=turns)
    assert all(words in out for words in ["Best for the mean: ", "Best for the win: "])
    assert out.index("Estimated chances of winning: ") < out.index("Chances of winning: ")
    assert re.search(r"Computer rolls \d{5}, then .*\[", out)
    data = json.loads(run("replay", "game.json", "--review", "--json")[1])
    reviews, turn = data["review"], data["turning_point"]
    assert (turn["favours"], turn["after"] >= turn["before"]) == (saved().winners[0], True)
    assert sorted(review["win_chances"][-1]["chance"] for review in reviews) == pytest.approx(
        [0, 1]
    )
    assert "Turning point: " in run("replay", "game.json", "--review")[1]
    for review in reviews:
        total = dict(saved().standings)[review["player"]]
        assert review["par"] + review["luck"] + review["skill"] == pytest.approx(total)
    skill = {review["player"]: review["skill"] for review in reviews}
    assert skill["Computer"] == 0 > skill["Ann"]


@pytest.mark.slow
def test_undo_takes_back_the_computers_turn_too(run):
    run("play", "Ann", "--computer", "--in-order", "--save=game.json", stdin="\nchance\nundo\n")
    assert (saved().player, len(saved().history)) == ("Ann", 1)


def test_replay_under_other_rules(run):
    assert run("replay", SAVED, "--rules=free-joker")[0] == 0
    for rules, legal in [("hasbro-2016", False), ("no-joker", True)]:
        status, out, _ = run("replay", SAVED, "--rules", rules, "--json")
        (objection,) = json.loads(out)["objections"]
        assert (status, objection["round"], objection["ruling"]["legal"]) == (1, 3, legal)


def test_replay_of_an_illegal_record(run):
    record = SAVED.read_text("utf-8").replace("forced-joker", "hasbro-2016")
    status, out, err = run("replay", "-", stdin=record)
    assert (status, out) == (1, "")
    assert "round 3" in err
    assert "Joker step 2" in err


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_colour_unless_it_opts_out(run, monkeypatch, no_color):
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    names = ["Annabelle-Louise", "太郎", "Cy", "Di", "\x1b[31m"]
    _, out, _ = run(
        "play", *names, "--real-dice", stdin="66666\nyahtzee\n" * 5 + "44444\nfh\nhelp\n"
    )
    assert ("\x1b[1m" in out) == (not no_color)
    assert "\x1b[31m" not in out
    assert "2-5 of 5" in out
    if no_color:
        screens = [screen.split("\n") for screen in out.split("\x1b[H\x1b[2J")]
        assert max(map(len, screens)) <= 24
        assert max(len(line) for screen in screens for line in screen) <= 80


def test_a_second_sitting_on_one_file_is_refused(run):
    command = [*COMMAND, "play", "Ann", "--save=game.json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        first.stdout.read(1)
        status, _, err = run("play", "--save=game.json", stdin="\n")
        assert (status, saved().history) == (2, ())
        assert "another yahtzee-rules play" in err
        first.kill()
    Path(".game.json.tmp").write_text("left by a kill")
    assert run("play", "--save=game.json", stdin="\n")[0] == 0
    assert (len(saved().history), os.listdir()) == (1, ["game.json"])


def test_saves_that_cannot_be_made(run):
    run("play", "Ann", "--save=game.json")
    Path("game.json").chmod(0o444)
    Path("loop").symlink_to("loop")
    for name, words in [("game.json", "read-only"), ("loop", "symbolic links")]:
        status, _, err = run("play", "Ann", "--save", name, stdin="\n")
        assert (status, err.count("\n"), words in err) == (2, 1, True)
    assert (saved().history, sorted(os.listdir())) == ((), ["game.json", "loop"])


@pytest.mark.parametrize(
    ("names", "players"),
    [
        (["Ann,", "Ben"], ("Ann", "Ben")),
        (["Ann,Ben", ",", "Cy,"], ("Ann", "Ben", "Cy")),
        (["Ann Lee,", "Ben", "and", "Cy"], ("Ann Lee", "Ben", "Cy")),
        (["Ann;", "Ben", "AND", "Cy"], ("Ann", "Ben", "Cy")),
        (["Lee, Ann", "Mum and Dad"], ("Lee, Ann", "Mum and Dad")),
    ],
)
def test_names_may_be_typed_as_a_list(run, names, players):
    keep_score(run, names=names)
    assert saved().players == players


@pytest.fixture
def at_a_terminal(run, monkeypatch):
    """Plays Ann's first turn, and then types the lines."""

    def play(*lines):
        typed = io.StringIO("".join(f"{line}\n" for line in ["fours 12", *lines]))
        monkeypatch.setattr(typed, "isatty", lambda: True)
        monkeypatch.setattr(sys, "stdin", typed)
        assert main(["play", "Ann", "--real-dice"]) == 0

    return play


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        (["q", ""], "game-1.json"),
        (["quit", "q", "game.json", "no/folder.json", "ours.json"], "ours.json"),
        (["resign", "no", "yes"], "game-1.json"),
        (["resign", "yes", "yes", "q"], "game-1.json"),
    ],
)
def test_a_game_with_no_file_is_offered_one(at_a_terminal, lines, name):
    Path("game.json").write_text("mine")
    at_a_terminal(*lines)
    assert saved(name).cards["Ann"]["fours"] == 12
    assert (Path("game.json").read_text(), len(os.listdir())) == ("mine", 2)


def test_nothing_is_saved_unless_someone_says_yes(at_a_terminal, run):
    at_a_terminal("q", "no")
    at_a_terminal("undo", "q", "yes")
    run("play", "Ann", "--real-dice", stdin="fours 12\nq\nyes\n")
    assert os.listdir() == []


def test_ctrl_c_in_play(run, monkeypatch):
    def interrupt(prompt):
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupt)
    status, out, _ = run("play", "Ann", "--save=game.json")
    assert (status, "Saved." in out) == (130, True)


@pytest.mark.slow
def test_going_on_from_cards_and_resigning(run):
    Path("cards.csv").write_text("Player,Aces,Twos\nAnn,3,6\nBen,2,\nCy,1,\nDi,0,")
    typed = "\nresign ann\nchance\nresign\n"
    _, out, _ = run("play", "--from-cards=cards.csv", "--save=game.json", stdin=typed)
    assert (saved().resigned, saved().player, "Ben scores" in out) == (("Ann", "Cy"), "Di", True)
    turns = json.loads(run("replay", "game.json", "--json", "--review")[1])["turns"]
    assert [(t["player"], t["resigns"], bool(t["move"])) for t in turns] == [
        ("Ben", False, True),
        ("Ann", True, False),
        ("Cy", True, False),
    ]
