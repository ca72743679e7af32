"""What several tests draw or check, beside the package's own strategies."""

import copy
import pickle

from hypothesis import strategies as st

import yahtzee_rules
from yahtzee_rules import Scorecard, order_of_play, place
from yahtzee_rules.strategies import scorecards

faces = st.integers(1, 6)
# Where a test holds the package to an oracle or a model, its rolls owe nothing to the package.
plain_rolls = st.lists(faces, min_size=5, max_size=5) | faces.map(lambda face: [face] * 5)


@st.composite
def late_cards(draw):
    """Cards with at most four boxes open, which a naive solver can finish."""
    finished = draw(scorecards(complete=True))
    card = Scorecard(rules=finished.rules)
    for roll, box in order_of_play(finished)[: draw(st.integers(9, 13))]:
        card = place(card, roll, box)
    return card


def assert_is_a_value(value, *modules):
    names = {k: v for module in (yahtzee_rules, *modules) for k, v in vars(module).items()}
    pickled = pickle.loads(pickle.dumps(value))
    for twin in (pickled, copy.copy(value), copy.deepcopy(value), eval(repr(value), names)):
        assert type(twin) is type(value)
        assert twin == value
        assert hash(twin) == hash(value)
    assert value != object()
