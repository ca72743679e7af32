"""Whole files of every kind."""

import json
from pathlib import Path

import pytest

from yahtzee_rules import sheets

CASES = Path(__file__).parents[1] / "data/cases"
EXPECTED = json.loads((CASES / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_case(name):
    expected, errors = EXPECTED[name], []
    report = sheets.audit(sheets.read(CASES / name, on_error=errors.append))
    codes = sorted({finding.code for card in report.cards for finding in card.findings})
    if name.startswith("read-or-say") and (errors or "unread" in codes):
        assert expected.get("error_names", "") in "".join(map(str, errors))
        assert all(game.doubt for game in report.games)
        return
    is_named = any(player for player, _ in expected["cards"])
    cards = [[c.entry.player if is_named else None, c.totals.grand_total] for c in report.cards]
    assert (errors, codes) == ([], expected.get("findings", []))
    assert sorted(cards, key=str) == sorted(expected["cards"], key=str)
    if "winners" in expected:
        assert [list(game.winners) for game in report.games] == expected["winners"]
