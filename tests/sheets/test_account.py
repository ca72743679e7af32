"""What is passed over, assumed or doubted, and the options that settle it."""

import io
import json
import re
import threading
import warnings
import zipfile
from pathlib import Path

import pandas as pd
import pytest
import xlsxwriter

from yahtzee_rules import sheets

from ..support.commands import run
from .layouts import xlsx
from .samples import ANN, BEN, HEADER, LABELS, PAPER, ROWS, TYPED, A, B, audited, codes, totals

DATA = Path(__file__).parents[1] / "data"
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
    "a slip in a name": "Player,Box,Score\nAnm,Ones,2\n"
    + "".join(f"Ann,{box},{ANN[box]}\n" for box in LABELS[1:]),
    "turns without a box": "Box,Player,Score\n1s,Ann,3\n,Ben,2\n2s,Ann,6\n,Ben,4\n3s,Ann,0",
    "a box without its label": PAPER.replace("Ones", ""),
    "a label that no list has": PAPER.replace("Full House", "Boat"),
    "a heading that may be no name": PAPER.replace("Ann", "Target"),
    "a name over highest scores": "Box,Ann,Max\n1s,2,5\n2s,6,10\n3s,9,15\n4s,8,20",
    "a column of crosses": PAPER.replace("Ben\n", "Ben,Paid\n").replace(",3\n", ",3,x\n"),
    "a worksheet of records": xlsx(ROWS, Records=ROWS),
    "a name with no card": TYPED + "\nPlayer: Cy\nTotal: 300",
    "a name that is a day": PAPER.replace("Ben", "Sun"),
    "times of day": f"Time,Player,{HEADER}\n9am,P,{A}\n9am,Q,{B}\n8pm,R,{A}\n8pm,S,{B}",
    "names without their corner": PAPER.removeprefix(","),
    "two names": "Ann\nLondon\naces: 3",
    "names out of line": PAPER.replace(",Ann,Ben", ",,Ann,Ben"),
    "sections on two worksheets": xlsx(ROWS[:7], Lower=ROWS[:1] + ROWS[7:]),
    "a column that may part games": f"Zork,Player,{HEADER}\nx,P,{A}\nx,Q,{B}\ny,R,{A}\ny,S,{B}",
    "opponents": f"Player,Against,{HEADER}\nP,Q,{A}\nR,S,{B}\nQ,P,{B}\nS,R,{A}",
}


@pytest.mark.parametrize("name", UNREAD)
def test_what_could_change_the_result_puts_it_in_doubt(name):
    report = audited(UNREAD[name])
    assert set(codes(report)) == {"unread"}
    assert any(game.doubt for game in report.games) == bool(report.games)
    for finding in (finding for card in report.cards for finding in card.findings):
        assert re.fullmatch(r"the text, .+: .+\. If so, .+; if not, .+", str(finding))


BONUS = {
    "by the total": PAPER + "Joker,,100\nTotal,241,303",
    "as checkboxes": PAPER + "Yahtzee bonus,FALSE,TRUE,FALSE",
    "as a product": PAPER + "Yahtzee bonus,,1 x 100",
    "beside the score": PAPER.replace("Fours,12,20", "Fours,12,20 + 100"),
    "in its box": PAPER.replace(",50", ",150"),
    "by its value": PAPER + "Bonus,,100",
    "as a cross": PAPER + "Yahtzee bonus,,X",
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
    "a count on a card without a Yahtzee": PAPER + "Streak,3,",
    "what the boxes are worth": "".join(
        f"{label},{worth},{rest}\n"
        for (label, _, rest), worth in zip(
            (line.partition(",") for line in PAPER.splitlines()),
            ["Points", *[""] * 8, 25, 30, 40, 50, ""],
            strict=True,
        )
    ),
    "short labels": PAPER.replace("Full House", "house").replace("Sm. Straight", "sm"),
    "numbered labels": PAPER.replace("YAHTZEE", "12. YAHTZEE"),
    "numbered totals": PAPER.replace("3 of", "Total 1,65,58\n3 of") + "Total 2,141,145",
    "a total at the end of a line": "".join(
        f"{name}: {', '.join(f'{box} {points}' for box, points in card.items())} = {total}\n"
        for name, card, total in [("Ann", ANN, 241), ("Ben", BEN, 203)]
    ),
    "a timestamp": json.dumps({"zork": 1710000000000, "players": {"Ann": ANN, "Ben": BEN}}),
    "a separator line": "sep=;\n" + PAPER.replace(",", ";"),
    "comments under names": TYPED.replace("Ann", "## Ann\n\nPlayed well"),
    "titles around names": TYPED.replace("Ann", "1. Ann").replace("Ben", "Scores for Ben"),
    "a frame": "".join(f"║ {line:20} ║\n" for line in TYPED.splitlines()),
    "turns by round": json.dumps(
        [
            {"Ann": {"box": box, "score": ANN[box]}, "Ben": {"box": box, "score": BEN[box]}}
            for box in LABELS
        ]
    ),
    "two logs side by side": "Round,Ann,,Ben,\n,Box,Score,Box,Score\n"
    + "".join(f"{n},{box},{ANN[box]},{box},{BEN[box]}\n" for n, box in enumerate(LABELS, 1)),
    "an empty worksheet": xlsx([], Night=ROWS),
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
        "One,Two,Three,Four,Five,Six,Three,Four,House,Small,Large,Y,C,Final score",
    ],
)
def test_languages(labels):
    (card,) = audited(f"{labels}\n{B},213").cards
    assert list(card.entry.boxes.values()) == list(BEN.values())
    assert [(f.code, f.right) for f in card.findings] == [("wrong_total", (203,))]


GAMES = {
    "any column": f"Board,Player,{HEADER}\n1,P,{A}\n1,Q,{B}\n2,R,{B}\n2,S,{A}",
    "a time": f"Time,Player,{HEADER}\n19:00,P,{A}\n19:00,Q,{B}\n20:00,P,{B}\n20:00,S,{A}",
    "a final": f"Game,Player,{HEADER}\nSemi,P,{A}\nSemi,Q,{B}\nFinal,R,{B}\nFinal,S,{A}",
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


@pytest.mark.parametrize("orient", ["columns", "index", "split", "table", "csv"])
@pytest.mark.parametrize(
    "frame", [FRAME, FRAME.T, FRAME.reset_index(), FRAME.stack().reset_index()]
)
def test_pandas_orientations(frame, orient):
    frame = frame.rename(columns={0: "score"})
    contents = frame.to_csv() if orient == "csv" else frame.to_json(orient=orient)
    assert totals(audited(contents)) == [("Ann", 241), ("Ben", 203)]


def test_a_game_without_a_number_is_called_by_its_week():
    report = audited(f"Week,Player,{HEADER}\n1,P,{A}\n1,Q,{B}\n2,P,{B}\n2,Q,{A}")
    assert [game.game for game in report.games] == ["Week 1", "Week 2"]


def test_places_are_data():
    report = audited(xlsx([["x"]], Night=[*ROWS, ["Joker", None, 100], ["Wins", 3, 1]]))
    (finding,) = report.cards[1].findings
    assert (finding.sheet, finding.row, finding.column) == ("Night", 15, 3)
    assert (report.cards[1].entry.source, report.cards[1].entry.sheet) == ("the text", "Night")
    notes = json.loads(report.to_json())["passed_over"]
    assert ("Night", 16) in [(note["sheet"], note["row"]) for note in notes]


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


def test_blank_boxes_with_a_total_that_fits_ask_for_zeros(tmp_path):
    (path := tmp_path / "card").write_text(PAPER.replace(",0", ",") + "Total,241,203")
    result = run("score", path)
    assert (result.status, result.objections()[0].endswith("write each zero")) == (1, True)


def test_an_assumption_is_a_question_under_strict():
    text = PAPER + "Yahtzee bonus,,X"
    assert [note.row for note in audited(text).assumed] == [15]
    assert (codes(audited(text)), codes(audited(text, strict=True))) == ([], ["unread"])


def test_an_extra_kniffel_is_paid_only_by_the_rules_that_are_given(tmp_path):
    (path := tmp_path / "card").write_text(PAPER.replace("YAHTZEE", "Kniffel") + "Kniffel Bonus,,1")
    results = [run("score", path, *option) for option in run("score", path).suggested_options()]
    assert (codes(audited(path.read_text())), totals(audited(path.read_text()))[1]) == (
        ["unread"],
        ("Ben", 203),
    )
    assert [result.data["cards"][1]["totals"]["grand_total"] for result in results] == [253, 303]


def test_text_that_is_not_unicode_needs_its_code_page():
    data = PAPER.replace("Ann", "Łukasz").encode("cp1250")
    with pytest.raises(sheets.SheetError, match=r'"CSV UTF-8".*--encoding cp1252'):
        audited(data)
    assert totals(audited(data, encoding="cp1250"))[0] == ("Łukasz", 241)


def test_an_export_may_hold_any_names_and_an_added_row():
    entries = [sheets.Entry(boxes=BEN, player=name) for name in [*LABELS, "Best", "1s: 2, 2s: 4"]]
    written = sheets.audit(entries).to_csv() + "Total" + ",45" * 19
    assert sheets.read_text(written) == entries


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
    rows = "".join(f"{name},3,7\n" for name in ["x" * 100_000, *(f"P{n}" for n in range(1000))])
    assert len(str(audited("Player,Aces,Twos\n" + rows))) < 300_000


def test_a_cell_that_a_step_forgets_is_asked_about(monkeypatch):
    """Here the table loses Ben's whole card, and says nothing."""
    cards_in = sheets.results.cards_in
    monkeypatch.setattr(sheets.results, "cards_in", lambda *given: cards_in(*given)[:1])
    report = audited(PAPER)
    assert (totals(report), set(codes(report))) == ([("Ann", 241)], {"unread"})


@pytest.mark.parametrize(("ann", "bonuses", "asked"), [("X", 0, ["unread"]), ("", 1, [])])
def test_an_x_for_a_bonus_is_asked_about_where_another_x_means_none(ann, bonuses, asked):
    report = audited(f"Box,Ann,Ben\nFours,12,20\nYahtzee,0,50\nYahtzee bonus,{ann},X")
    ben = report.cards[1]
    assert (ben.entry.yahtzee_bonuses, [found.code for found in ben.findings]) == (bonuses, asked)
