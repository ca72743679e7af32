import io
import json

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from yahtzee_rules import sheets, strategies, totals

from ..support import oracle
from ..support.effort import examples
from .layouts import SPELLINGS, WRITERS

NAMES = ["Ann", "Renée", "Jörg Müller", "Max", "O'Neil"]
players = st.dictionaries(
    st.sampled_from(NAMES),
    strategies.scorecards(rules="hasbro-2016").filter(lambda card: card.boxes),
    min_size=1,
    max_size=3,
)
encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])


def could_sum_up_the_others(cards):
    """Drawn cards are often alike, so the last may be just the best or the worst of two others."""
    *others, last = cards
    return len(others) > 1 and last.is_complete and last["chance"] in [c["chance"] for c in others]


@pytest.mark.parametrize("layout", WRITERS)
@examples(25)
@given(players, st.sampled_from(SPELLINGS), st.permutations(range(15)), encodings, st.data())
def test_legal_cards_read_back_from_every_layout(layout, cards, labels, order, encoding, data):
    zero = data.draw(st.sampled_from([0, "X", "/", "0.0"]))
    blank = data.draw(st.sampled_from([None, -1, "null"]))
    per_bonus = data.draw(st.sampled_from([1, 100]))
    # A begun card of Max's could be a list of maxima, and is asked about.
    assume("Max" not in cards or cards["Max"].is_complete)
    assume(not could_sum_up_the_others(cards.values()))
    written = {}
    for name, card in cards.items():
        # A column of nothing but crosses is asked about.
        zero = zero if any(card.boxes.values()) else 0
        cells = [{0: zero, None: blank}.get(card[box], card[box]) for box in oracle.BOXES]
        pairs = list(zip(labels, cells, strict=True))
        pairs += [("Yahtzee bonus", card.yahtzee_bonuses * per_bonus)]
        pairs += [("Grand total", oracle.grand_total(card.boxes, card.yahtzee_bonuses))]
        written[name] = dict(pairs[at] for at in order)
    contents = WRITERS[layout](written)
    if isinstance(contents, str):
        line_end = data.draw(st.sampled_from(["\n", "\r\n", "\r"]))
        contents = line_end.join(contents.splitlines()).encode(encoding)
    report = sheets.audit(sheets.read_text(contents))
    assert [(c.entry.player, c.entry.to_card()) for c in report.cards] == list(cards.items())
    assert [c.findings for c in report.cards] == [()] * len(cards)
    assert len(report.games) == (len(cards) > 1)


TRICKY = [
    "=1+1",
    "-",
    "Total",
    "'",
    "'=",
    '"',
    '""',
    "a|b",
    "*x*",
    "<b>",
    "&amp;",
    "Chance",
    "\ufeff",
    "\\",
    "a\nb",
    "X",
]
names = (st.text(min_size=1) | st.sampled_from(TRICKY)).map(str.strip).filter(bool)


@pytest.mark.parametrize("form", ["to_json", "to_csv", "to_markdown"])
@examples(100)
@given(st.dictionaries(names, strategies.scorecards(), min_size=1, max_size=3))
def test_what_is_written_reads_back_as_the_same_cards(form, cards):
    report = sheets.audit(sheets.read_text(getattr(sheets.tabulate(cards), form)().encode()))
    assert [(c.entry.player, c.entry.to_card()) for c in report.cards] == list(cards.items())
    assert [(c.totals, c.findings) for c in report.cards] == [
        (totals(c), ()) for c in cards.values()
    ]


WORDS = [
    *["aces", "Twos", "yahtzee", "chance", "FH", "Player", "game", "Game 1", "date", "rules"],
    *["category", "score", "scores", "dice", "Total", "Bonus", "yahtzee bonus", "upper", "pair"],
    *["Ann", "", "", "3", "50", "150", "X", "-", "11123", "3 (11123)", "sum of 1s", "#", "²", "'"],
    *["234", "186", "Sue", "3 May", "Winner", "Average"],
]
words = st.sampled_from(WORDS)
PUNCTUATION = [",", ",", "\n", "\n", ";", "|", ":", " ", '"', "|-|\n", "{", "}", "[", "]", "\0"]
soup = st.lists(words | st.sampled_from(PUNCTUATION), max_size=60).map("".join)
grids = st.lists(st.lists(words, max_size=5).map(",".join), max_size=10).map("\n".join)
trees = st.recursive(
    words | st.none() | st.booleans() | st.integers() | st.floats(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(words, inner, max_size=5),
).map(json.dumps)


@examples(1500)
@given(st.binary() | st.binary().map(b"PK\x03\x04".__add__) | soup | grids | trees)
def test_any_input_gives_cards_or_our_own_error(contents):
    errors = []
    report = sheets.audit(sheets.read_text(contents, on_error=errors.append))
    assert report.cards or errors
    data = contents if isinstance(contents, bytes) else contents.encode()
    assert sheets.stats(io.BytesIO(data), on_error=errors.append).found or errors
    assert all(isinstance(error, sheets.SheetError) for error in errors)
    assert len(json.loads(report.to_json())["cards"]) == len(report.cards)
    assert "\0" not in str(report) + report.to_csv() + report._repr_html_()
