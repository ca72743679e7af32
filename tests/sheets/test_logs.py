"""Changes to a log that must not change its games, in every layout."""

import json
from statistics import fmean, median

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from yahtzee_rules import sheets

from ..support.commands import run
from ..support.effort import examples
from .first_names import FIRST_NAMES
from .layouts import FORMATS, names_across, transposed, xlsx
from .layouts import LOG_TABLES as TABLES
from .layouts import LOG_WRITERS as WRITERS
from .samples import PAPER, ROWS, TYPED, games_in, logs, stats_of

quick = examples(20)


def assert_reads_as(contents, log):
    found = stats_of(contents)
    assert dict(zip(map(str, found.days), games_in(found), strict=True)) == log
    assert found.flagged == ()
    wins = [max(game, key=game.get) for game in log.values() if len(game) > 1]
    assert [p.wins for p in found.players] == [wins.count(p.player) for p in found.players]
    return found


@pytest.mark.parametrize("layout", TABLES)
@pytest.mark.parametrize("form", FORMATS)
@quick
@given(logs(), st.booleans())
def test_another_separator_or_turning_the_table_changes_nothing(layout, form, log, turn):
    rows = TABLES[layout](log)
    is_turned = turn and layout == "names across" and form != "json"
    found = assert_reads_as(FORMATS[form](transposed(rows) if is_turned else rows), log)
    assert (found.assumed, found.passed_over) == ((), ())


@pytest.mark.parametrize("layout", [name for name in WRITERS if not name.startswith("json")])
@quick
@given(
    logs(), st.sampled_from(["Yahtzee", "Family scores 2024", "Totals", "Kniffel"]), st.booleans()
)
def test_a_title_changes_nothing(layout, log, title, has_gap):
    gap = "\n\n" if has_gap else "\n"
    assert_reads_as(title + gap + WRITERS[layout](log), log)


REMARKS = {
    "Notes": ["Yahtzee!", "", "close one", "Full house"],
    "Where": ["Home", "Cabin", "Pub"],
    "Time": ["19:30", "8 pm"],
    "Yahtzees": [0, 2, 1],
    "Zork": [3, 12, 7],
    "": ["rain", "", "Jim cheated"],
}


@pytest.mark.parametrize("layout", TABLES)
@pytest.mark.parametrize("heading", REMARKS)
@quick
@given(logs(), st.booleans())
def test_a_column_of_remarks_changes_nothing(layout, heading, log, is_second):
    rows = TABLES[layout](log)
    for row, remark in zip(rows, [heading, *REMARKS[heading] * len(rows)], strict=False):
        row.insert(1 if is_second else len(row), remark)
    assert_reads_as(FORMATS["csv"](rows), log)


MEASURES = {"sum": sum, "best": max, "mean": lambda totals: round(fmean(totals))}


@pytest.mark.parametrize("measure", MEASURES)
@quick
@given(logs(), st.sampled_from(["Total", "Average", "Zork", ""]), st.booleans(), st.booleans())
def test_a_summary_row_changes_nothing(measure, log, label, has_gap, turn):
    rows = names_across(log)
    # Two whole numbers could be a mean or a best by chance.
    assume(label in ("Total", "Average") or measure == "sum" or len(rows[0]) > 3)
    summary = [label, *(MEASURES[measure](totals) for _, *totals in transposed(rows)[1:])]
    rows += [[], summary] if has_gap else [summary]
    assert assert_reads_as(FORMATS["csv"](transposed(rows) if turn else rows), log).passed_over


@pytest.mark.parametrize("measure", [*MEASURES, "margin"])
@quick
@given(logs(), st.sampled_from(["Total", "Combined", "Zork", ""]), st.booleans())
def test_a_column_that_follows_from_the_others_changes_nothing(measure, log, heading, turn):
    rows = names_across(log)
    work_out = MEASURES.get(measure, lambda totals: max(totals) - min(totals))
    rows = [[*rows[0], heading], *([*row, work_out(row[1:])] for row in rows[1:])]
    *others, added = (column[1:] for column in transposed(rows))
    # A copy of a player's column is asked about, and so is one of mostly low numbers.
    assume(added not in others and median(added) > 60)
    assert assert_reads_as(FORMATS["csv"](transposed(rows) if turn else rows), log).passed_over


@pytest.mark.parametrize("turn", [False, True])
def test_the_best_scores_of_one_who_always_won_are_asked_about(turn):
    log = {day: {"Jim": 150, "Kate": x["Kate"], "Zork": x["Kate"]} for day, x in LOG.items()}
    rows = names_across(log)
    found = stats_of(FORMATS["csv"](transposed(rows) if turn else rows))
    assert (len(found.flagged), found.left_out["doubtful"]) == (1, 3)


def renamed(log, old, new):
    return {day: {new if n == old else n: t for n, t in game.items()} for day, game in log.items()}


LOG = {
    "2024-01-06": {"Jim": 234, "Kate": 186},
    "2024-01-13": {"Jim": 200, "Kate": 286},
    "2024-01-20": {"Jim": 251, "Kate": 190},
}
TURNED = {"names down": lambda log: FORMATS["csv"](transposed(names_across(log)))}


@pytest.mark.parametrize("layout", WRITERS | TURNED)
@pytest.mark.parametrize("old", ["Jim", "Kate"])
def test_renaming_a_player_changes_only_the_name(layout, old):
    for name in FIRST_NAMES:
        log = renamed(LOG, old, name)
        assert_reads_as((WRITERS | TURNED)[layout](log), log)


@pytest.mark.parametrize("layout", TABLES)
@pytest.mark.parametrize("mark", ["", "-", "n/a", "DNP", "x", "0", "away"])
def test_an_absent_player_costs_the_others_nothing(layout, mark):
    log = {day: game | {"Tom": 151 + len(day) * at} for at, (day, game) in enumerate(LOG.items())}
    text = FORMATS["csv"](TABLES[layout](log)).replace("161", mark)
    del log["2024-01-13"]["Tom"]
    assert_reads_as(text, log)


@pytest.mark.parametrize(
    "contents",
    [
        xlsx(ROWS, Older=names_across(LOG)),
        PAPER + "\n" + WRITERS["names across"](LOG),
        WRITERS["names across"](LOG) + "\n" + PAPER,
        TYPED + "\n" + WRITERS["one line"](LOG),
        PAPER + "\n" + FORMATS["csv"]([row[1:] for row in names_across(LOG)]),
    ],
    ids=["tabs", "log below", "log above", "typed", "no dates"],
)
def test_a_file_may_hold_cards_and_a_log(contents):
    found = stats_of(contents)
    assert {p.player: (p.games, p.wins) for p in found.players} == {
        "Jim": (3, 2),
        "Kate": (3, 1),
        "Ann": (1, 1),
        "Ben": (1, 0),
    }
    report = sheets.audit(sheets.read_text(contents))
    assert [game.winners for game in report.games] == [("Ann",)]
    assert any("stats counts it" in note.reason for note in report.passed_over)


@pytest.mark.parametrize(
    ("text", "is_flagged"),
    [
        ("Date,Jim,Sue,Winner\n2024-01-06,234,186,Jim", False),
        ("Date,Jim,Sue,Winner\n2024-01-06,234,186,S", True),
        ("Date,Jim,Sue,Winner\n2024-01-06,234,234,tie", False),
        ("Date,Jim,Sue,Winner\n2024-01-06,234,186,tie", True),
        ("Date,Jim,Sue,Winner\n2024-01-06,234,186,Tom", True),
        ("Date,Jim,Sue,Winner\n2024-01-06,234,,Sue", True),
        ("Game,Player,Score,Won\n1,Jim,234,no\n1,Sue,186,yes", True),
        ("Game,Player,Score,Won\n1,Jim,234,yes\n1,Sue,186,no", False),
        ('[{"scores": {"Jim": 234, "Sue": 186}, "winner": "Sue"}]', True),
    ],
)
def test_a_winner_is_held_against_the_totals(text, is_flagged):
    found = stats_of(text)
    assert (len(found.days), bool(found.flagged)) == (1, is_flagged)


@pytest.mark.parametrize(
    ("cells", "more", "flags"),
    [
        ((301, 180, 200), "Average,228.3,220.7,227.5", 0),
        (("in Spain", 301, "sick"), "", 1),
        (("", 3011, 301), "", 1),
        ((301, -290, 200), "", 1),
        ((301, 290.5, 200), "", 1),
        ((72, 78, 301), "", 0),
        ((301, "201+35", 200), "", 1),
    ],
)
def test_odd_cells_do_not_cost_a_player_the_other_games(cells, more, flags):
    rows = [[*row, cell] for row, cell in zip(names_across(LOG), ["Gran", *cells], strict=True)]
    found = stats_of(FORMATS["csv"](rows) + more)
    (gran,) = (player for player in found.players if player.player == "Gran")
    assert (gran.wins, gran.best, len(found.flagged)) == (1, 301, flags)


DATED = "Date,Jim,Sue{}|2024-01-06,234,186{}|2024-01-13,200,286{}"
TWO = [{"Jim": 234, "Sue": 186}, {"Jim": 200, "Sue": 286}]


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("Round,Table,Name,Score|1,2,Jim,234|1,2,Sue,186|2,1,Jim,200|2,1,Sue,286", TWO),
        ("Notes,Date,Jim,Sue|,2024-01-06,234,186|Record!,2024-01-13,200,286", TWO),
        ("#,Jim,Sue|101,234,186|102,200,286", TWO),
        (DATED.format(",PB", ",300", ",310"), TWO),
        (DATED.format(",Mins played", ",67", ",116"), TWO),
        (
            "Name,#1,#2,#3|Jim,234,200,217|Sue,186,286,236",
            [*TWO, {"Jim": 217, "Sue": 236}],
        ),
        ("3 May: Toby 301 Mindy 239", [{"Toby": 301, "Mindy": 239}]),
        ("3 May: toby 301 mindy 239", [{"toby": 301, "mindy": 239}]),
    ],
)
def test_logs_that_only_seem_odd(text, games):
    found = stats_of(text.replace("|", "\n"))
    assert (games_in(found), found.flagged) == (games, ())


@pytest.mark.parametrize(
    "text",
    [
        DATED.format("|Week 1 total,434,472", "", ""),
        DATED.format("", "|Monday average,217,236", ""),
        DATED.format("", "|219,273", ""),
        DATED.format("", "", "|2024-01-13,200,286"),
        DATED.format(",Lily", ",210", ",243"),
        DATED.format(",Jimena Best", ",301", ",190"),
        "Jim,Sue|234,186|200,286|217,236",
        "Name,Last season,Week 1,Week 2|Jim,221,234,200|Sue,228,186,286",
        "3 May: Jim 234, Sue 186|4 May at the cabin Jim 200 Sue 286",
        "3 May: Jim 234, Sue 186|4 May: Jim lost to Sue 286 to 200",
    ],
)
def test_logs_that_could_be_read_in_two_ways(text):
    assert "; if not, " in stats_of(text.replace("|", "\n")).flagged[0].reason


@pytest.mark.parametrize("addition", ["+35", " (+100 bonus)"])
def test_points_beside_a_typed_total_are_flagged(addition):
    found = stats_of(f"2024-01-06: Mum 250, Dad 180\n2024-01-07: Mum 230, Dad 201{addition}")
    assert (len(found.days), len(found.flagged)) == (1, 1)


def test_the_totals_of_cards_on_another_day_are_another_game():
    book = xlsx(
        [["2024-06-01"], *ROWS],
        Log=[["Date", "Ann", "Ben"], ["2023-01-01", 241, 203], ["2023-01-02", 199, 250]],
    )
    assert len(stats_of(book).days) == 3


def test_a_key_in_lower_case_may_be_a_name_that_is_also_a_word():
    found = sheets.stats({"max": [251, 167], "ellie": [194, 218]})
    assert {p.player: (p.games, p.wins) for p in found.players} == {"max": (2, 1), "ellie": (2, 1)}


def test_statistics_take_entries():
    assert sheets.stats(sheets.read_text(PAPER)).players[0].best == 241


def test_the_user_sees_what_was_read():
    found = stats_of("Ours\nDate,Jim,Sue,Both\n2024-01-06,234,186,420\n2024-01-13,200,286,486")
    assert str(found).split("\n\n")[-2:] == [
        "Read:\n- the file, row 3, column B: 2 games, with the totals of Jim and Sue.",
        "Games left out: none.",
    ]
    assert [note.column for note in found.passed_over] == [4, 1]


@pytest.mark.parametrize(
    ("text", "options", "status", "cause"),
    [
        ("Date,Score\n2024-01-06,234", [], 1, "has no name"),
        ("Date,Jim,Sue\n2024-01-06,1,0", [], 2, "a log has a row for each game"),
        ("Date,Jim,Sue\n2024-01-06,234,186", ["--since", "2025-01-01"], 0, "outside the days"),
        ("Player,Aces,Twos\nAnn,3,6", [], 0, '"unfinished": 1'),
    ],
)
def test_no_games_always_come_with_their_cause(tmp_path, text, options, status, cause):
    (tmp_path / "log.csv").write_text(text)
    result = run("stats", tmp_path / "log.csv", *options)
    assert (result.status, result.data.get("games", 0)) == (status, 0)
    assert cause in json.dumps(result.data) + result.errors


@pytest.mark.parametrize("layout", WRITERS)
@pytest.mark.parametrize(("heading", "first"), [("Temperature", 68), ("Calories", 620)])
def test_numbers_that_no_player_keeps_scoring_are_asked_about(layout, heading, first):
    log = {day: LOG[day] | {heading: first + 7 * at**2} for at, day in enumerate(LOG)}
    contents = WRITERS[layout](log)
    found = stats_of(contents)
    assert (found.players, f"--label '{heading}=Player'" in found.flagged[0].reason) == ((), True)
    # To ignore a name in a pair is to ignore its whole row.
    if layout != "pairs":
        assert games_in(stats_of(contents, labels={heading: None})) == list(LOG.values())
    assert games_in(stats_of(contents, labels={heading: "Player"})) == list(log.values())


@pytest.mark.parametrize(
    "mum",
    [
        *["220+35", "220 + 35 bonus", "220 (+35 bonus)", "220+35=255", "220+100", "220 plus 35"],
        *["220 - 10", "220 and 35 bonus", "220 bonus 35"],
        *["220 plus 100 bonus", "320 (incl. 100 bonus)", "320 (a record, with a 100 bonus)"],
    ],
)
def test_a_typed_total_with_more_numbers_is_asked_about(mum):
    lines = ["2025-01-06: Mum 200, Dad 195", f"2025-01-07: Mum {mum}, Dad 235"]
    found = stats_of("\n".join([*lines, "2025-01-08: Mum 180, Dad 199"]))
    assert games_in(found) == [{"Mum": 200, "Dad": 195}, {"Mum": 180, "Dad": 199}]
    assert {flag.row for flag in found.flagged} == {2}
