"""Changes to a sheet that must not change its cards, in every layout."""

from itertools import accumulate, zip_longest

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from yahtzee_rules import sheets

from ..support.effort import examples
from .first_names import FIRST_NAMES
from .layouts import FORMATS, GRIDS, TABLES, WRITERS, transposed
from .samples import ANN, BEN, LABELS, NAMES, games

WORDS = [
    *["Ricardo", "Max", "Villa", "Chance", "Day", "Nan", "Y", "Ace", "Gamer", "Scoresby"],
    *["Mr Bonus", "May", "Les", "Knight", "Player 1", "Uno", "Sam (9)"],
]
names = st.sampled_from(WORDS) | st.from_regex(r"[A-ZÉ][a-zö]{7,12}", fullmatch=True)
quick = examples(20)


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
    # Between the two sections, a Y could be the tick of a bonus.
    assume((layout, new) != ("side by side", "Y"))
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
    "mean": lambda columns: [round(sum(box) / 3) for box in zip(*columns, strict=True)],
    "running": lambda columns: [*accumulate(columns[-1])],
    "possible": lambda _: [5, 10, 15, 20, 25, 30, 30, 30, 25, 30, 40, 50, 30],
    "notes": lambda _: [None, "lucky!", None, None, "oh dear"],
}


@pytest.mark.parametrize("helper", HELPERS)
@pytest.mark.parametrize("layout", ["columns", "stacked", "side by side", "two tables"])
@quick
@given(games(), st.sampled_from(["Total", "Best", ""]), st.booleans())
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
    assert_reads_as(title + gap + text, game[1])


@pytest.mark.parametrize("name", ["Sam (9)", "Sam (Jr)", "Smith, Sam"])
def test_a_labelled_name_is_kept_whole(name):
    assert_reads_as(WRITERS["colons"]({name: ANN, "Sam": BEN}), [(name, 241), ("Sam", 203)])


@pytest.mark.parametrize("layout", ["long", "stacked"])
@pytest.mark.parametrize("turn", [False, True])
def test_a_bonus_stays_with_its_card_after_a_blank_one(layout, turn):
    bonuses = {"Al": None, "Ben": 100, "Cy": None}
    rows = TABLES[layout]({name: BEN | {"Yahtzee bonus": x} for name, x in bonuses.items()})
    totals = [("Al", 203), ("Ben", 303), ("Cy", 203)]
    assert_reads_as(FORMATS["csv"](transposed(rows) if turn else rows), totals)


@pytest.mark.parametrize("box", ["YAHTZEE", "Chance"])
def test_an_open_box_among_turns_is_no_heading(box):
    cards = {"Ann": {box: None, "Ones": 2, "Twos": 6}, "Ben": {box: None, "Ones": 3, "Twos": 4}}
    _, totals, errors = audited(WRITERS["long as csv"](cards))
    assert (totals, errors) == ([("Ann", 8), ("Ben", 7)], [])
