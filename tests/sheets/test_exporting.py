"""`export`, `blank_card` and `explain`, as a program uses them."""

import io

import pytest

from yahtzee_rules import InvalidRulesError, sheets

from .samples import PAPER

LOG = "Date,Mum,Dad\n2024-01-07,239,201\n"


@pytest.mark.parametrize("suffix", ["csv", ".JSON", "md", "xlsx"])
def test_a_report_reads_back(suffix):
    entries = sheets.read_text(PAPER)
    again = sheets.read_text(sheets.export(sheets.audit(entries), suffix))
    assert [(x.player, x.boxes) for x in again] == [(x.player, x.boxes) for x in entries]


def test_standings_say_that_a_file_could_not_be_read(tmp_path):
    def standings(*more):
        found = sheets.stats(io.StringIO(LOG), *more, on_error=lambda error: None)
        return sheets.export(found, "csv").decode("utf-8-sig")

    assert "Doubt" not in standings()
    assert "could not be read" in standings(tmp_path / "missing.csv")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: sheets.export(sheets.audit([]), "png"), "'png' is not csv"),
        (lambda: sheets.export(sheets.stats(), "png"), "no games were counted"),
        (lambda: sheets.blank_card(["Ann"], "pdf"), "'pdf' is not html or xlsx"),
        (lambda: sheets.blank_card("Ann", "html"), "a list of names"),
    ],
)
def test_what_cannot_be_written(call, words):
    with pytest.raises(sheets.SheetError, match=words):
        call()


def test_the_explanation_comes_even_for_a_file_that_is_refused():
    told = []
    with pytest.raises(sheets.SheetError, match="a log of totals"):
        sheets.read_text(LOG, explain=told.append)
    assert "Game 1, row 2, column B: 2024-01-07, Mum 239, Dad 201" in told[0]


def test_stats_checks_its_rules_even_if_it_reads_no_file():
    with pytest.raises(InvalidRulesError, match="'classic' is no edition"):
        sheets.stats(sheets.audit([]), rules="classic")
