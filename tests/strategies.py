"""What the property tests draw, and the checks that several of them share."""

import copy
import pickle

from hypothesis import strategies as st

import yahtzee_rules
from yahtzee_rules import JokerRule, Rules, Scorecard, legal_placements, place

from . import oracle

faces = st.integers(1, 6)
# Five alike is 1 roll in 1,296, so fair dice would almost never reach the Joker.
rolls = st.lists(faces, min_size=5, max_size=5) | faces.map(lambda face: [face] * 5)
presets = st.sampled_from(oracle.EDITIONS).map(Rules.named)
any_rules = presets | st.builds(
    Rules,
    joker=st.sampled_from(JokerRule),
    yahtzee_bonus=st.sampled_from([0, 1, 5, 50, 100]),
    upper_bonus=st.sampled_from([0, 35, 50]),
    upper_bonus_threshold=st.sampled_from([0, 20, 63, 106]),
    five_of_a_kind_is_full_house=st.booleans(),
    joker_after_zero=st.booleans(),
    bonus_after_zero=st.booleans(),
)


@st.composite
def cards(draw, rules=any_rules, least_turns=0):
    card = Scorecard(rules=draw(rules))
    turns = draw(st.just(13) | st.integers(least_turns, 13))
    if turns and draw(st.booleans()):
        card, turns = place(card, "66666", "yahtzee"), turns - 1
    for _ in range(turns):
        roll = draw(rolls)
        card = place(card, roll, draw(st.sampled_from(list(legal_placements(card, roll)))))
    return card


def assert_is_a_value(value, *modules):
    names = {k: v for module in (yahtzee_rules, *modules) for k, v in vars(module).items()}
    pickled = pickle.loads(pickle.dumps(value))
    for twin in (pickled, copy.copy(value), copy.deepcopy(value), eval(repr(value), names)):
        assert type(twin) is type(value)
        assert twin == value
        assert hash(twin) == hash(value)
    assert value != object()
