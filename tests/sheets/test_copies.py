"""A copy reads back as what its source said, doubts included, and is never counted beside it."""

import io
from pathlib import Path

import pandas as pd
import pytest

from yahtzee_rules import Scorecard, sheets
from yahtzee_rules.game import Game
from yahtzee_rules.sheets.writers.workbooks import checked_workbook

from .samples import ANN, BEN, HEADER, PAPER, A, B, audited

BACK = {
    "csv": lambda report: sheets.read_text(report.to_csv()),
    "markdown": lambda report: sheets.read_text(report.to_markdown()),
    "json": lambda report: sheets.read_text(report.to_json()),
    "xlsx": lambda report: sheets.read_text(checked_workbook(report)),
    "rows": lambda report: sheets.read(report.to_rows()),
    "frame": lambda report: sheets.read(pd.DataFrame(report.to_rows())),
    "frame as csv": lambda report: sheets.read_text(pd.DataFrame(report.to_rows()).to_csv()),
}
TWO = f"Player,{HEADER}\nAnn,{A}\nBen,{B}\n"
IN_DOUBT = {
    "a card could not be read": TWO + f"Cy,oops{B[1:]}",
    "a cell was not understood for Ben": f"Player,{HEADER},Joker\nAnn,{A},\nBen,{B},100",
    "the total of Ben may hold": f"Player,{HEADER},Total\nAnn,{A},241\nBen,{B},303",
    "some boxes are blank": f"Player,{HEADER},Total\nAnn,{A},241\nBen,{B},203".replace(",0,", ",,"),
    "an impossible score still counts for Ben": TWO.replace("Ben,3,4", "Ben,3,5"),
}


def copied(report, form):
    return sheets.audit(BACK[form](report))


@pytest.mark.parametrize("form", BACK)
@pytest.mark.parametrize("doubt", IN_DOUBT)
def test_a_copy_and_its_copy_keep_the_doubt(doubt, form):
    source = audited(IN_DOUBT[doubt], on_error=lambda error: None)
    copy = copied(source, form)
    assert source.games[0].doubt.startswith(doubt)
    for report in (source, copy, copied(copy, form)):
        (game,) = report.games
        assert (game.doubt, game.winners) == (source.games[0].doubt, source.games[0].winners)
        assert [row["won"] for row in report.to_rows()] == [False, False]
        assert sheets.stats(report).players == ()
    assert sheets.stats(copy).flagged


def test_a_card_whose_only_rival_was_refused_is_in_doubt_in_its_copy(run):
    Path("night.csv").write_text(TWO.replace("Ben,3", "Ben,oops"))
    assert run("score", "night.csv", "--output", "copy.csv")[0] == 2
    assert sheets.stats("night.csv", on_error=lambda error: None).players == ()
    status, out, _ = run("score", "copy.csv")
    assert (status, "a card could not be read" in out, "(Doubt)" in out) == (1, True, True)


@pytest.mark.parametrize("form", BACK)
def test_a_copy_tells_of_a_game_that_was_refused_whole(form):
    rows = [f"1,Ann,{A}", f"1,Ben,{B}", f"2,Ann,oops{A[1:]}", f"2,Ben,oops{B[1:]}"]
    source = audited("\n".join([f"Game,Player,{HEADER}", *rows]), on_error=lambda error: None)
    copy = copied(source, form)
    for report in (copy, copied(copy, form)):
        found = sheets.stats(report)
        assert [(game.winners, game.doubt) for game in report.games] == [(("Ann",), "")]
        assert ["another game could not be read" in note.reason for note in found.flagged] == [True]
        assert len(found.days) == 1


def test_clearing_the_cell_settles_a_copy():
    copy = audited(IN_DOUBT["a cell was not understood for Ben"]).to_csv()
    assert audited(copy.replace("a cell was not understood", "ask Ben")).games[0].doubt
    assert audited(copy.replace("a cell was not understood", "")).games[0].doubt == ""


@pytest.mark.parametrize("form", BACK)
def test_a_copy_keeps_the_dice_that_change_who_won(form):
    # Ann's dice are no Large Straight, which takes her from 241 to 201.
    copy = copied(audited(TWO.replace(",40,", ",40 (12346),")), form)
    assert copy.games[0].standings == (("Ben", 203), ("Ann", 201))
    assert [finding.code for finding in copy.cards[0].findings] == ["wrong_score"]


def won_by_resignation(winner, *leavers):
    game = Game([winner, *leavers])
    for name in leavers:
        game = game.resign(name)
    for box, points in BEN.items():
        game = game.write(box, points)
    return game


@pytest.mark.parametrize("form", BACK)
@pytest.mark.parametrize("leavers", [["Ann"], ["Ann", "=Cy\n", "-"]])
def test_a_resignation_is_a_win_and_a_loss(leavers, form):
    resigned = sheets.audit(sheets.read(won_by_resignation("Ben", *leavers).to_dict()))
    before = [{"Date": "2024-01-01", "Player": name, "Score": 250} for name in leavers]
    for report in (resigned, copied(resigned, form)):
        found = sheets.stats(before, report)
        figures = {p.player: (p.games, p.wins, p.win_rate, p.average) for p in found.players}
        assert report.games[0].winners == ("Ben",)
        assert figures.pop("Ben") == (1, 1, 1, 203)
        if len(leavers) == 1:
            assert figures == {"Ann": (2, 0, 0, 250)}
        assert [found.head_to_head["Ben", name] for name in leavers] == [1] * len(leavers)


def counted(*texts):
    found = sheets.stats(*map(io.StringIO, texts))
    return len(found.days), len(found.flagged)


@pytest.mark.parametrize("form", BACK)
def test_a_sheet_and_its_copy_count_once(form):
    twice = f"Game,Player,{HEADER}\n1,Ann,{A}\n1,Ben,{B}\n2,Ann,{A}\n2,Ben,{B}"
    source = sheets.read_text(twice)
    copy = BACK[form](sheets.audit(source))
    for found in (sheets.stats(source, copy), sheets.stats(source + copy)):
        assert [(one.player, one.games, one.wins) for one in found.players] == [
            ("Ann", 2, 2),
            ("Ben", 2, 0),
        ]
        assert (found.flagged, "count once: 2" in found.notes[0]) == ((), True)


def test_an_export_of_a_sheet_and_its_copy_counts_once():
    both = sheets.audit(sheets.read_text(TWO) + sheets.read_text(audited(TWO).to_csv())).to_csv()
    assert counted(both) == counted(TWO, both) == counted(both, TWO) == (1, 0)


DATED = "2024-01-12\n" + TWO
LOG = "Date,Ann,Ben\n2024-01-12,241,203"
UNDATED = "Game,Ann,Ben\n1,241,203\n2,190,222"
SOLO = "Date,Ann\n2024-01-12,241\n2024-01-12,200"


@pytest.mark.parametrize(
    ("first", "second", "games", "flags"),
    [
        (DATED, LOG, 1, 0),
        # The copy is from before a question was settled.
        (TWO, audited(IN_DOUBT["a cell was not understood for Ben"]).to_csv(), 1, 1),
        (TWO, TWO.replace("Ben,3,4", "Ben,3,6"), 0, 1),
        (TWO, DATED, 0, 1),
        (LOG, LOG.replace("203", "213"), 0, 1),
        (DATED, LOG.replace("2024-01-12", "12/1/24"), 0, 1),
        (UNDATED, UNDATED + "\n3,255,170", 3, 1),
        (SOLO, SOLO, 2, 1),
    ],
)
def test_two_versions_of_a_game_in_either_order(first, second, games, flags):
    assert counted(first, second) == counted(second, first) == (games, flags)


def test_games_that_only_look_alike_all_count():
    assert counted("2024-01-01\n" + PAPER, "2024-01-02\n" + PAPER) == (2, 0)
    assert counted(*(LOG.replace("2024-01-12", day) for day in ("3/4/24", "5/6/23"))) == (2, 0)
    assert counted(UNDATED, UNDATED.replace("190", "199")) == (4, 0)
    assert counted("Game,Ann\n1,241\n2,190", "Game,Ann\n1,222\n2,241") == (4, 0)
    rematch = DATED.replace(A, "3" + A[1:-2] + "21").replace("Ben,3,4", "Ben,3,6")
    assert counted(DATED, rematch) == (2, 0)
    other_cards = ANN | {"Ones": 3, "Chance": 21}, BEN | {"Ones": 2, "Chance": 22}
    games = [
        sheets.tabulate({"Ann": Scorecard(ann), "Ben": Scorecard(ben)})
        for ann, ben in [(ANN, BEN), other_cards]
    ]
    assert len(sheets.stats(*games).days) == 2
