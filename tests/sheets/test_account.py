"""What is passed over, assumed or doubted, and the options that settle it."""

import io
import json
import threading
import warnings
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
import xlsxwriter

from yahtzee_rules import sheets

from .layouts import FORMATS, SPELLINGS, WRITERS, column_per_card, xlsx

DATA = Path(__file__).parents[1] / "data"
LABELS = SPELLINGS[1]
ANN = dict(zip(LABELS, [2, 6, 12, 12, 15, 18, 24, 0, 25, 30, 40, 0, 22], strict=True))  # 241
BEN = dict(zip(LABELS, [3, 4, 9, 20, 10, 12, 19, 0, 25, 30, 0, 50, 21], strict=True))  # 203
ROWS = column_per_card({"Ann": ANN, "Ben": BEN})
PAPER = FORMATS["csv"](ROWS).replace("\r", "").replace("Player,", ",")
TYPED = WRITERS["colons"]({"Ann": ANN, "Ben": BEN}).replace("Player: ", "")
A, B = (",".join(map(str, card.values())) for card in (ANN, BEN))
HEADER = ",".join(LABELS)


def audited(contents, **options):
    return sheets.audit(sheets.read_text(contents, **options))


def totals(report):
    return [(card.entry.player, card.totals.grand_total) for card in report.cards]


def codes(report):
    return [finding.code for card in report.cards for finding in card.findings]


UNREAD = {
    "an unknown bonus": PAPER + "Joker,,100",
    "a misspelt bonus": PAPER + "Yahtzee Bonsu,,100",
    "a count": PAPER + "Extras,,1",
    "a number with no label": PAPER + ",,100",
    "a cross that could be either bonus": PAPER + "Bonus,,X",
    "a note": TYPED + "got another yahtzee!",
    "a note in German": TYPED + "zwei weitere Kniffel",
    "a note in the name": TYPED.replace("Ben", "Ben (1 bonus yahtzee)"),
    "a bonus under another name": TYPED + "\nAnn\nYahtzee bonus: 100",
    "a table of bonuses": "Player,Bonus\nAnn,0\nBen,100\n\n" + PAPER,
    "a worksheet of bonuses": xlsx(ROWS, More=[["Player", "Yahtzee bonus"], ["Ben", 100]]),
    "a bonus beside the cards": json.dumps({"Ann": ANN, "Ben": BEN, "yahtzeeBonus": {"Ben": 100}}),
    "a note under a key like another": json.dumps(
        {"k" * 40 + "a": {"Ann": ANN, "Ben": BEN}, "k" * 40 + "b": ["a second yahtzee, +100"]}
    ),
    "a score under an unknown label": "aces: 3\nQuux: 40",
    "no score under one": "aces: 3\nQuux: 18?\ntwos: 4",
    "a slip in a name": "Player,Box,Score\nAnn,1s,3\nANN.,2s,6",
    "two names": "Ann\nLondon\naces: 3",
    "names out of line": PAPER.replace(",Ann,Ben", ",,Ann,Ben"),
    "sections on two worksheets": xlsx(ROWS[:7], Lower=ROWS[:1] + ROWS[7:]),
    "a column that may part games": f"Room,Player,{HEADER}\nx,P,{A}\nx,Q,{B}\ny,R,{A}\ny,S,{B}",
    "a gap that may": f"Player,{HEADER}\nP,{A}\nQ,{B}\n\nR,{A}\nS,{B}",
}


@pytest.mark.parametrize("name", UNREAD)
def test_what_could_change_the_result_puts_it_in_doubt(name):
    report = audited(UNREAD[name])
    assert set(codes(report)) == {"unread"}
    assert any(game.doubt for game in report.games) == bool(report.games)


BONUS = {
    "by the total": PAPER + "Joker,,100\nTotal,241,303",
    "on two rows": PAPER + "Yahtzee bonus,,✓\n,,100",
    "as checkboxes": PAPER + "Yahtzee bonus,FALSE,TRUE,FALSE",
    "as a product": PAPER + "Yahtzee bonus,,1 x 100",
    "beside the score": PAPER.replace("Fours,12,20", "Fours,12,20 + 100"),
    "as a flag in its box": json.dumps(
        {"Ann": ANN, "Ben": BEN | {"YAHTZEE": {"score": 50, "yahtzeeBonus": True}}}
    ),
    "in an object": json.dumps(
        {"Ann": ANN, "Ben": BEN | {"bonuses": {"upper": 0, "yahtzee": 100}}}
    ),
}


@pytest.mark.parametrize("name", BONUS)
def test_bonuses(name):
    report = audited(BONUS[name])
    assert (totals(report), codes(report)) == ([("Ann", 241), ("Ben", 303)], [])


PLAIN = {
    "standings above": "Player,Played,Won\nAnn,4,0\nBen,4,4\n\n" + PAPER,
    "sums below": PAPER + "\nPlayer,Upper,Lower\nAnn,65,141\nBen,58,145",
    "standings beside": PAPER.replace("Ben\n", "Ben,,Player,Wins\n").replace(",3\n", ",3,,Ann,1\n"),
    "seats above the names": ",Player 1,Player 2\n" + PAPER,
    "an unknown row that the total leaves out": PAPER + "Joker,,100\nTotal,241,203",
    "a count on a card without a Yahtzee": PAPER + "Streak,3,1",
    "labels by their place": PAPER.replace("Full House", "Boat").replace("Lg. Straight", "Run"),
    "short labels": PAPER.replace("Full House", "house").replace("Sm. Straight", "sm"),
    "a separator line": "sep=;\n" + PAPER.replace(",", ";"),
    "comments under names": TYPED.replace("Ann", "## Ann\n\nPlayed well"),
    "titles around names": TYPED.replace("Ann", "1. Ann").replace("Ben", "Scores for Ben"),
    "a frame": "".join(f"║ {line:20} ║\n" for line in TYPED.splitlines()),
    "sorted YAML": "".join(
        "- " + "\n  ".join(f"{k}: {v}" for k, v in sorted((card | {"Name": n}).items())) + "\n"
        for n, card in [("Ann", ANN), ("Ben", BEN)]
    ),
    "turns by round": json.dumps(
        [
            {"Ann": {"box": box, "score": ANN[box]}, "Ben": {"box": box, "score": BEN[box]}}
            for box in LABELS
        ]
    ),
    "two logs side by side": "Round,Ann,,Ben,\n,Box,Score,Box,Score\n"
    + "".join(f"{n},{box},{ANN[box]},{box},{BEN[box]}\n" for n, box in enumerate(LABELS, 1)),
    "a worksheet of records": xlsx(ROWS, Records=ROWS),
}


@pytest.mark.parametrize("name", PLAIN)
def test_no_false_alarm(name):
    report = audited(PLAIN[name])
    assert (totals(report), codes(report)) == ([("Ann", 241), ("Ben", 203)], [])
    assert [(game.winners, game.doubt) for game in report.games] == [(("Ann",), "")]


@pytest.mark.parametrize(
    "labels",
    [
        "1er,2er,3er,4er,5er,6er,Dreierpasch,Viererpasch,Full House,Kleine Straße,Große Straße,"
        "Kniffel,Chance,Endsumme",
        "Enen,Tweeën,Drieën,Vieren,Vijven,Zessen,Drie dezelfden,Carré,Full house,Kleine straat,"
        "Grote straat,Topscore,Kans,Totaal generaal",
        "As,Deux,Trois,Quatre,Cinq,Six,Brelan,Carré,Full,Petite suite,Grande suite,Yams,Chance,"
        "Total général",
        "Unos,Doses,Treses,Cuatros,Cincos,Seises,3 iguales,4 iguales,Full,Escalera menor,"
        "Escalera mayor,Yahtzee,Azar,Gran total",
        "One,Two,Three,Four,Five,Six,Three,Four,House,Small,Large,Y,C,Final",
    ],
)
def test_languages(labels):
    (card,) = audited(f"{labels}\n{B},213").cards
    assert list(card.entry.boxes.values()) == list(BEN.values())
    assert [(f.code, f.right) for f in card.findings] == [("wrong_total", (203,))]


GAMES = {
    "any column": f"Board,Player,{HEADER}\n1,P,{A}\n1,Q,{B}\n2,R,{B}\n2,S,{A}",
    "a time": f"Time,Player,{HEADER}\n19:00,P,{A}\n19:00,Q,{B}\n20:00,P,{B}\n20:00,S,{A}",
    "opponents": f"Player,Against,{HEADER}\nP,Q,{A}\nR,S,{B}\nQ,P,{B}\nS,R,{A}",
    "a game in each week": f"Week,Game,Player,{HEADER}\n1,1,P,{A}\n,,Q,{B}\n2,1,R,{B}\n,,S,{A}",
    "two tables": f"Player,{HEADER}\nP,{A}\nQ,{B}\nPlayer,{HEADER}\nR,{B}\nS,{A}",
    "lists by box": json.dumps(
        [
            {"players": names, "scores": {box: [a[box], b[box]] for box in LABELS}}
            for names, a, b in [(["P", "Q"], ANN, BEN), (["R", "S"], BEN, ANN)]
        ]
    ),
    "lists": json.dumps([{"P": ANN, "Q": BEN}, {"R": BEN, "S": ANN}]),
}


@pytest.mark.parametrize("name", GAMES)
def test_games_are_told_apart_and_stay_so_in_every_export(name):
    report = audited(GAMES[name])
    for each in (report, *map(audited, [report.to_csv(), report.to_json(), report.to_markdown()])):
        assert [(g.winners, g.doubt) for g in each.games] == [(("P",), ""), (("S",), "")]


FRAME = pd.DataFrame([ANN, BEN], index=pd.Index(["Ann", "Ben"], name="player"))
BY_GAME = pd.concat({1: FRAME, 2: FRAME}, names=["game"])


@pytest.mark.parametrize("orient", ["columns", "index", "split", "table", "csv"])
@pytest.mark.parametrize(
    "frame", [FRAME, FRAME.T, FRAME.reset_index(), FRAME.stack().reset_index()]
)
def test_pandas_orientations(frame, orient):
    frame = frame.rename(columns={0: "score"})
    contents = frame.to_csv() if orient == "csv" else frame.to_json(orient=orient)
    assert totals(audited(contents)) == [("Ann", 241), ("Ben", 203)]


@pytest.mark.parametrize("contents", [BY_GAME.to_json(), BY_GAME.unstack().to_csv()])
def test_pandas_levels(contents):
    assert [(g.game, g.winners) for g in audited(contents).games] == [(n, ("Ann",)) for n in "12"]


def test_places_are_data():
    report = audited(xlsx([["x"]], Night=[*ROWS, ["Joker", None, 100], ["Wins", 3, 1]]))
    (finding,) = report.cards[1].findings
    assert (finding.sheet, finding.row, finding.column) == ("Night", 15, 3)
    assert (report.cards[1].entry.source, report.cards[1].entry.sheet) == ("the text", "Night")
    notes = json.loads(report.to_json())["passed_over"]
    assert [(n["sheet"], n["row"]) for n in notes] == [
        ("Sheet", None),
        ("Night", 15),
        ("Night", 16),
    ]


def test_the_place_of_a_json_value_is_its_path():
    (card,) = audited('{"players": [{"name": "Ann", "scores": {"threes": 10}}]}').cards
    assert (card.findings[0].place, card.findings[0].row) == (
        "the text, at players[0].scores.threes",
        None,
    )


def test_labels_and_ignoring():
    text = PAPER.replace("Chance", "Chanse").replace("Ann", "Par") + "Joker,,100"
    report = audited(text, labels={"chanse": "chance", "Joker": "yahtzee bonus", "Par": None})
    assert (totals(report), codes(report)) == ([("Ben", 303)], [])
    assert codes(audited(PAPER + "Joker,,100", labels={"Joker": None})) == []
    with pytest.raises(sheets.SheetError, match="'Joker'='wild'"):
        audited(PAPER, labels={"Joker": "wild"})


def test_a_total_that_may_hold_an_unmarked_bonus_is_not_corrected_away():
    (game,) = audited(PAPER + "Total,241,303").games
    assert game.doubt == "the total of Ben may hold a Yahtzee bonus that is not marked"


def test_a_winner_called_target_is_a_player_but_not_a_final_one():
    (game,) = audited(PAPER.replace("Ann", "Target")).games
    assert (game.winners, game.doubt) == (("Target",), "Target may be no player")


def test_if_one_tab_is_a_name_all_are():
    tabs = {"The Game": [*map(list, ANN.items())], "Ben": [*map(list, BEN.items())]}
    assert audited(xlsx([], **tabs)).games[0].standings == (("The Game", 241), ("Ben", 203))


def test_an_export_may_hold_any_names_and_an_added_row():
    entries = [sheets.Entry(boxes=BEN, player=name) for name in [*LABELS, "Best", "1s: 2, 2s: 4"]]
    written = sheets.audit(entries).to_csv() + "Total" + ",45" * 19
    assert sheets.read_text(written) == entries


def test_what_is_hidden_is_listed():
    book, data = openpyxl.load_workbook(io.BytesIO(xlsx(ROWS, Old=ROWS))), io.BytesIO()
    book.active.column_dimensions["B"].hidden, book["Old"].sheet_state = True, "hidden"
    book.save(data)
    report = audited(data.getvalue())
    assert totals(report) == [("Ben", 203)]
    assert [(n.sheet, n.column) for n in report.passed_over] == [("Sheet", 2), ("Old", None)]


def test_a_stored_zero_is_a_result_only_if_the_formula_was_calculated():
    data, calculated = io.BytesIO(), io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Aces", "Twos"])
        sheet.write_row(1, 0, ["=1-1", 4])
    with pytest.raises(sheets.SheetError, match="'=1-1' was never calculated"):
        audited(data.getvalue())
    with zipfile.ZipFile(data) as old, zipfile.ZipFile(calculated, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b' fullCalcOnLoad="1"', b""))
    assert sheets.read_text(calculated.getvalue())[0].boxes == {"aces": 0, "twos": 4}


def test_limits_count_for_the_whole_workbook(monkeypatch):
    monkeypatch.setattr(sheets.errors, "MOST_ROWS", 20)
    with pytest.raises(sheets.SheetError, match="too large"):
        audited(xlsx(ROWS, Again=ROWS))


def test_threads_leave_the_warning_filters_alone():
    book, filters = xlsx(ROWS), warnings.filters
    threads = [threading.Thread(target=audited, args=[book]) for _ in range(8)]
    for thread in threads:
        thread.start()
    while any(thread.is_alive() for thread in threads):
        assert warnings.filters is filters
    assert warnings.filters is filters


@pytest.mark.parametrize("name", ["game-night.ods", "game-night.xls"])
def test_other_workbooks(name):
    assert totals(sheets.audit(sheets.read(DATA / name))) == [
        ("Ann", 241),
        ("Ben", 303),
        ("Cy", 187),
    ]


def test_markdown_dashes_and_ampersands():
    text = "|Player|Aces|Twos|\n|-|-|-|\n|Tom&notes;|3|-|\n|A&copy B&amp;|-|-|"
    assert [(e.player, e.boxes) for e in sheets.read_text(text)] == [
        ("Tom&notes;", {"aces": 3, "twos": 0}),
        ("A&copy B&", {"aces": 0, "twos": 0}),
    ]


@pytest.mark.parametrize("name", ["Ann;=1+1;", " =1+1", 'Ann;"@x', "\t=1"])
def test_no_way_of_splitting_an_export_shows_a_formula(name):
    written = sheets.audit([sheets.Entry(boxes={"aces": 3}, player=name, game=name)]).to_csv()
    cells = written.replace(";", ",").replace("\n", ",").split(",")
    assert [cell for cell in cells if cell.lstrip(' \t"')[:1] in ("=", "@")] == []
    assert sheets.read_text(written)[0].player == name


def test_one_long_name_does_not_multiply_the_text():
    rows = "".join(f"{name},3,7\n" for name in ["x" * 100_000, *range(1000)])
    assert len(str(audited("Player,Aces,Twos\n" + rows))) < 300_000


def test_a_cell_that_a_step_forgets_is_still_in_the_account(monkeypatch):
    """Here the layout loses Ben's whole card, and says nothing."""
    sort = layout.sorted_lines
    monkeypatch.setattr(layout, "sorted_lines", lambda t: sort(t.having(t.candidates[:1])))
    report = audited(PAPER)
    assert totals(report) == [("Ann", 241)]
    assert [note.row for note in report.passed_over if note.column == 3] == [*range(1, 15)]


@pytest.mark.parametrize(
    ("old", "new", "left"),
    [
        ("Fours", "Fours (x7)", "7"),
        ("Ann", "Ann (Game 1) 55", "55"),
        (",Ann", "Game 1 (99),Ann", "99"),
    ],
)
def test_a_number_in_a_label_or_a_heading_is_not_dropped(old, new, left):
    report = audited(PAPER.replace(old, new))
    said = [*map(str, report.passed_over), *(card.entry.player or "" for card in report.cards)]
    assert any(left in text for text in said)


def test_what_is_added_to_a_report_is_in_the_account():
    report = audited(json.dumps(json.loads(audited(PAPER).to_json()) | {"note": "well played"}))
    assert [note.place for note in report.passed_over] == ["the text, at note"]
