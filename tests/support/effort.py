"""How hard the tests try: briefly by default, and in full under `tests/run.py --all`."""

import os

import pytest
from hypothesis import settings

IS_FULL = os.environ.get("YAHTZEE_RULES_ALL_TESTS") == "1"
_QUICK_SHARE = 0.2


def examples(in_full):
    """Settings for a property that gets this many examples in full, and a share of them if not."""
    return settings(max_examples=in_full if IS_FULL else round(in_full * _QUICK_SHARE))


def first_few(count, cases):
    """The cases for `parametrize`, with all but the first few marked slow."""
    params = []
    for position, case in enumerate(cases):
        values = case if isinstance(case, tuple) else (case,)
        params.append(pytest.param(*values, marks=[pytest.mark.slow] if position >= count else []))
    return params
