"""A sheet or a log that is damaged in one place is read rightly, or its status is not 0."""

import io
from itertools import cycle

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ..support.commands import assert_each_option_leads_on, run
from ..support.effort import examples
from .layouts import FORMATS, LOG_TABLES, TABLES, names_across, transposed, xlsx
from .samples import games, games_in, logs, stats_of

LOGS = LOG_TABLES | {"names down": lambda log: transposed(names_across(log))}
# None of these makes one number into another, which no reader could notice.
SLIPS = ["l{}", "{}?", "{}O", "{} 5", "{}..", "({}", "???", "#REF!", "#NOM ?"]
HEADINGS = ["Notes", "Wins", "Paid", "Where", "Zork", "Average", "Bonus", ""]
COLUMNS = [
    [1, 0, 2],
    [12, 7, 25],
    ["Home", "Cabin", "Pub"],
    ["close one", None, None],
    ["19:30", "8 pm"],
    ["$5", "$120"],
    [2.5, 11.25],
    ["x", None, None, None],
]


def drawn(data, layout):
    """A sheet's rows, and each of its games as the players' totals."""
    if layout in TABLES:
        written, totals = data.draw(games())
        rows, played = TABLES[layout](written), [dict(totals)]
    else:
        log = data.draw(logs())
        rows, played = LOGS[layout](log), list(log.values())
    return transposed(transposed(rows)), played


def spoilt(data, rows):
    filled = [(row, at) for row in rows for at, cell in enumerate(row) if cell is not None]
    row, at = data.draw(st.sampled_from(filled))
    slips = SLIPS if isinstance(row[at], int) else [*SLIPS, "", row[at].replace("e", "")]
    row[at] = data.draw(st.sampled_from(slips)).format(row[at])
    return FORMATS[data.draw(st.sampled_from(["csv", "markdown"]))](rows).encode()


def with_a_column(data, rows):
    at = data.draw(st.integers(0, len(rows[0])))
    rows[0].insert(at, data.draw(st.sampled_from(HEADINGS)))
    for row, cell in zip(rows[1:], cycle(data.draw(st.sampled_from(COLUMNS))), strict=False):
        row.insert(at, cell)
    return FORMATS["csv"](rows).encode()


def with_a_hidden_row(data, rows):
    book, saved = openpyxl.load_workbook(io.BytesIO(xlsx(rows))), io.BytesIO()
    book.active.row_dimensions[data.draw(st.integers(1, len(rows)))].hidden = True
    book.save(saved)
    return saved.getvalue()


def assert_same_games(found, played, may_have_a_new_name):
    """A name that was spoilt may stand as it is now written, but never for another player."""
    names = {name for game in played for name in game}
    assert sorted(sorted(game.values()) for game in found) == sorted(
        sorted(game.values()) for game in played
    )
    pairs = {pair for game in played for pair in game.items()}
    others = {name for game in found for name, total in game.items() if (name, total) not in pairs}
    assert others.isdisjoint(names)
    assert len(others) <= may_have_a_new_name


@pytest.mark.parametrize("layout", TABLES | LOGS)
@pytest.mark.parametrize(("damage", "count"), [(spoilt, 100), (with_a_column, 50)])
def test_it_is_right_or_asks_a_question_that_leads_on(layout, damage, count, tmp_path):
    @examples(count)
    @given(st.data())
    def check(data):
        rows, played = drawn(data, layout)
        (path := tmp_path / "sheet").write_bytes(contents := damage(data, rows))
        command = "score" if layout in TABLES else "stats"
        result = run(command, path)
        if result.status != 0:
            assert_each_option_leads_on(command, path)
        elif command == "score":
            cards = result.data["cards"]
            found = {card["player"]: card["totals"]["grand_total"] for card in cards}
            assert len(found) == len(cards)
            assert_same_games([found], played, damage is spoilt)
        else:
            assert_same_games(games_in(stats_of(contents)), played, damage is spoilt)

    check()


@pytest.mark.parametrize("layout", TABLES | LOGS)
@examples(5)
@given(st.data())
def test_a_hidden_row_counts(layout, data):
    rows, played = drawn(data, layout)
    found = stats_of(with_a_hidden_row(data, rows))
    assert (games_in(found), found.flagged) == (played, ())
