"""Any name, written in any format and read back, is the same, or the user is told."""

import csv
import io
from xml.etree import ElementTree

import openpyxl
import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from yahtzee_rules import HASBRO_2016, Scorecard, sheets
from yahtzee_rules.sheets.load.cutting import markdown_cells
from yahtzee_rules.sheets.names import unguarded
from yahtzee_rules.sheets.statistics import standings
from yahtzee_rules.sheets.statistics.charts import svg_chart
from yahtzee_rules.sheets.writers.blank_workbook import blank_workbook
from yahtzee_rules.sheets.writers.workbooks import checked_workbook

from ..support.effort import examples
from .samples import ANN, BEN
from .test_records import BACK

AWKWARD = [
    *("x2", "#N/A", "#REF!", "a\uffffb", "a\u2028b", "a\rb", "\0", "\ud800", "\ufeffa"),
    *(" Ann", "Ann\xa0", "_x0041_", "x005F_", "Total", "Aces", "Findings", "Game 2", "nan"),
    *("007", "3.0", "-", "=1+1", "a;=b", "'", '\'"a"', "a|b", "**a**", "```", "&amp;", "\\"),
    *("<table>", "─", "│a", "Ann*", "Ann: fours 12"),
]
names = st.text(min_size=1, max_size=12) | st.builds(
    str.__add__, st.sampled_from(AWKWARD), st.sampled_from(AWKWARD)
)
# pandas writes this one, and guards nothing.
OURS = [form for form in BACK if form != "frame as csv"]


def game_with(name):
    return sheets.tabulate({name: Scorecard(ANN), "Benjamin": Scorecard(BEN)})


def with_each_awkward_name(test):
    for name in AWKWARD:
        test = example(name=name)(test)
    return test


@pytest.mark.parametrize("form", OURS)
@examples(20)
@with_each_awkward_name
@given(name=names)
def test_any_name_reads_back_from_each_export(form, name):
    (game,) = sheets.audit(BACK[form](game_with(name))).games
    assert game.standings == ((name, 241), ("Benjamin", 203))


@examples(20)
@with_each_awkward_name
@given(name=names)
def test_any_name_is_text_in_the_standings(name):
    players = sheets.stats(game_with(name)).players
    sheet = openpyxl.load_workbook(io.BytesIO(standings.standings_workbook(players, ""))).active
    _, in_csv, _ = csv.reader(io.StringIO(standings.standings_csv(players, "")))
    in_markdown = markdown_cells(standings.standings_markdown(players, "").split("\n")[2])
    assert sheet["A2"].data_type == "s"
    assert {unguarded(cell) for cell in (sheet["A2"].value, in_csv[0], in_markdown[0])} == {name}


@pytest.mark.parametrize("name", ["x2", "#N/A", "a\uffffb", "=1+1", "Total", "Max"])
def test_a_name_on_a_blank_card_reads_back(name):
    book = openpyxl.load_workbook(io.BytesIO(blank_workbook([name, "Ben"], HASBRO_2016)))
    book.active["B2"], book.active["C2"] = 3, 2
    book.save(data := io.BytesIO())
    assert [entry.player for entry in sheets.read_text(data.getvalue())] == [name, "Ben"]


@pytest.mark.parametrize("name", ["a\u2028b", "a\x85b", "a\x0cb", "a\nb", "a\rb"])
def test_a_line_break_in_the_index_of_a_frame_cuts_no_name(name):
    frame = pd.DataFrame([ANN, BEN], index=[name, "Ben"])
    assert [entry.player for entry in sheets.read(frame)] == [name, "Ben"]


def test_a_name_too_long_for_a_cell_is_refused_and_not_cut():
    with pytest.raises(sheets.SheetError, match="holds 32,767 characters"):
        checked_workbook(game_with("a" * 40_000))


def test_a_drawing_has_names_as_text_and_is_well_formed():
    drawing = ElementTree.fromstring(svg_chart(sheets.stats(game_with("太郎<$\uffff$")), ""))
    assert "太郎<$\\uffff$" in list(drawing.itertext())
