"""Changes to a sheet that must not change its cards, in every layout."""

import json
from itertools import accumulate, zip_longest

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from yahtzee_rules import sheets

from .. import oracle
from ..effort import examples
from .first_names import FIRST_NAMES
from .layouts import FORMATS, GRIDS, SPELLINGS, WRITERS, column_per_card, stacked_games
from .test_account import ANN, BEN

LABELS = SPELLINGS[1]
NAMES = ["Ann", "Ben", "Cy"]
WORDS = [
    *["Ricardo", "Sum", "Max", "Best", "Villa", "Chance", "Total", "Day", "Nan", "Y", "Ace"],
    *["Gamer", "Scoresby", "Mr Bonus", "May", "Les", "Par", "Knight", "Player 1", "Uno"],
]
names = st.sampled_from(WORDS) | st.from_regex(r"[A-ZÉ][a-zö]{7,12}", fullmatch=True)
quick = examples(20)


@st.composite
def games(draw):
    """Three finished cards, as written, with their totals. No card is the best of the others."""
    rng = draw(st.randoms(use_true_random=True))
    written, totals = {}, []
    for name in NAMES:
        rolls = [tuple(rng.choices(range(1, 7), k=5)) for _ in oracle.BOXES]
        boxes = {box: oracle.points(r, box) for box, r in zip(oracle.BOXES, rolls, strict=True)}
        bonuses = draw(st.integers(0, 1))
        if bonuses:
            boxes |= {"yahtzee": 50, "fours": 20}
        written[name] = dict(zip(LABELS, boxes.values(), strict=True))
        written[name]["Yahtzee bonus"] = bonuses * 100 or None
        totals.append((name, oracle.grand_total(boxes, bonuses)))
    columns = [[card[label] for label in LABELS] for card in written.values()]
    assume([*map(max, *columns)] not in columns)
    return written, totals


def sections(cards, are_side_by_side):
    names, *rows = column_per_card(cards)
    upper, lower = [["Upper", *names[1:]], *rows[:6]], [["Lower", *names[1:]], *rows[6:]]
    if not are_side_by_side:
        return [*upper, [], *lower]
    return [[*(a or [None] * len(names)), None, *b] for a, b in zip_longest(upper, lower)]


TABLES = GRIDS | {
    "stacked": stacked_games,
    "side by side": lambda cards: sections(cards, True),
    "two tables": lambda cards: sections(cards, False),
}


def transposed(rows):
    return [list(column) for column in zip_longest(*rows)]


def audited(contents):
    errors = []
    report = sheets.audit(sheets.read_text(contents, on_error=errors.append))
    return report, [(c.entry.player, c.totals.grand_total) for c in report.cards], errors


def assert_reads_as(contents, totals):
    report, cards, errors = audited(contents)
    assert (cards, errors, [f for card in report.cards for f in card.findings]) == (totals, [], [])
    best = max(total for _, total in totals)
    assert [g.winners for g in report.games] == [tuple(n for n, t in totals if t == best)]
    return report


@pytest.mark.parametrize("layout", [*WRITERS, "side by side", "two tables", "names on a line"])
@quick
@given(games(), st.sampled_from(NAMES), names)
def test_renaming_a_player_changes_only_the_name(layout, game, old, new):
    written, totals = game
    renamed = {new if name == old else name: card for name, card in written.items()}
    if layout == "names on a line":
        contents = WRITERS["colons"](renamed).replace("Player: ", "")
    else:
        contents = WRITERS.get(layout, lambda c: FORMATS["csv"](TABLES[layout](c)))(renamed)
    assert_reads_as(contents, [(new if name == old else name, total) for name, total in totals])


@pytest.mark.parametrize("layout", TABLES)
@pytest.mark.parametrize("form", ["csv", "xlsx"])
@quick
@given(games(), st.booleans(), st.integers(0, 3), st.integers(0, 3))
def test_transposing_or_shifting_changes_nothing(layout, form, game, turn, down, right):
    rows = TABLES[layout](game[0])
    rows = transposed(rows) if turn else rows
    assert_reads_as(FORMATS[form]([[]] * down + [[None] * right + row for row in rows]), game[1])


HELPERS = {
    "sum": lambda columns: [*map(sum, zip(*columns, strict=True))],
    "best": lambda columns: [*map(max, *columns)],
    "mean": lambda columns: [round(sum(box) / 3, 2) for box in zip(*columns, strict=True)],
    "running": lambda columns: [*accumulate(columns[-1])],
    "possible": lambda _: [5, 10, 15, 20, 25, 30, 30, 30, 25, 30, 40, 50, 30],
    "notes": lambda _: [None, "lucky!", None, None, "oh dear"],
}


@pytest.mark.parametrize("helper", HELPERS)
@pytest.mark.parametrize("layout", ["columns", "stacked", "side by side", "two tables"])
@quick
@given(games(), st.sampled_from(["Total", "Best", "Zork", ""]), st.booleans())
def test_a_helper_line_changes_no_total(helper, layout, game, heading, turn):
    written, totals = game
    cells = HELPERS[helper]([[card[label] for label in LABELS] for card in written.values()])
    heading = "Notes" if helper == "notes" and heading else heading
    line = dict(zip_longest([*LABELS, "Yahtzee bonus"], cells))
    rows = TABLES[layout](written | {heading: line})
    assert assert_reads_as(FORMATS["csv"](transposed(rows) if turn else rows), totals).passed_over


@pytest.mark.parametrize("layout", WRITERS)
@quick
@given(games(), st.sampled_from(["Wins", "Age", "Handicap", "Rank"]), st.integers(0, 60))
def test_a_helper_field_changes_no_total(layout, game, label, value):
    written = {name: card | {label: value} for name, card in game[0].items()}
    assert assert_reads_as(WRITERS[layout](written), game[1]).passed_over


@pytest.mark.parametrize("layout", TABLES)
@examples(150)
@given(games(), st.sampled_from([1, 7, 35, 100, 250]), st.booleans(), st.data())
def test_a_number_inserted_anywhere_is_used_or_reported(layout, game, number, turn, data):
    rows = transposed(transposed(TABLES[layout](game[0])))
    rows = transposed(rows) if turn else rows
    margin = [[None] * (len(rows[0]) + 4)] * 2
    grid = [list(row) for row in margin + [[None, None, *row, None, None] for row in rows] + margin]
    spots = [(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell is None]
    row, column = data.draw(st.sampled_from(spots))
    grid[row][column] = number
    report, cards, errors = audited(FORMATS["csv"](grid))
    findings = [finding for card in report.cards for finding in card.findings]
    is_used = len(cards) == 3 and sum(t for _, t in cards) > sum(t for _, t in game[1])
    is_listed = any(n.row == row + 1 or n.column == column + 1 for n in report.passed_over)
    assert errors or findings or is_used or (is_listed and cards == game[1])


FIXED = {"Ann": ANN, "Ben": BEN}
NAMED_LAYOUTS = [
    *(f"{grid} as csv" for grid in GRIDS),
    *["stacked as csv", "colons", "keyed by name", "nested", "names on a line", "blank corner"],
]


def written_as(layout, cards):
    if layout == "names on a line":
        return WRITERS["colons"](cards).replace("Player: ", "")
    if layout == "blank corner":
        return WRITERS["columns as csv"](cards).removeprefix("Player")
    return WRITERS[layout](cards)


@pytest.mark.parametrize("layout", NAMED_LAYOUTS)
@pytest.mark.parametrize("old", FIXED)
def test_no_common_first_name_is_taken_for_a_label(layout, old):
    for name in set(FIRST_NAMES) - FIXED.keys():
        cards = {name if own == old else own: card for own, card in FIXED.items()}
        assert_reads_as(written_as(layout, cards), list(zip(cards, [241, 203], strict=True)))


@pytest.mark.parametrize("layout", [*TABLES, "colons"])
@quick
@given(games(), st.sampled_from(["Yahtzee", "Family scores 2024", "Kniffel"]), st.booleans())
def test_a_title_changes_nothing(layout, game, title, has_gap):
    text = (
        WRITERS[layout](game[0]) if layout == "colons" else FORMATS["csv"](TABLES[layout](game[0]))
    )
    gap = "\n\n" if has_gap else "\n"
    assert assert_reads_as(title + gap + text, game[1]).passed_over


@pytest.mark.parametrize("layout", ["keyed by name", "nested"])
@quick
@given(games(), st.data())
def test_a_json_value_inserted_anywhere_is_in_the_account(layout, game, data):
    tree = json.loads(WRITERS[layout](game[0]))
    holders, waiting = [], [tree]
    while waiting:
        value = waiting.pop()
        holders += [value] if isinstance(value, dict) else []
        inside = value.values() if isinstance(value, dict) else value
        waiting += [item for item in inside if isinstance(item, dict | list)]
    data.draw(st.sampled_from(holders))["zork"] = data.draw(st.sampled_from([77, [77], {"a": 77}]))
    report = assert_reads_as(json.dumps(tree), game[1])
    assert any("zork" in str(note) for note in report.passed_over)
