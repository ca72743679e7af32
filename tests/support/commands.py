"""Running `score` and `stats` as a user would, and following the advice that they give."""

import ast
import contextlib
import io
import json
import re
from typing import NamedTuple

from yahtzee_rules.cli import main


class Run(NamedTuple):
    status: int
    data: dict
    # What went to standard error: refusals, and any explanation.
    errors: str

    def objections(self):
        findings = [f["message"] for card in self.data.get("cards", []) for f in card["findings"]]
        flags = [flag["reason"] for flag in self.data.get("flagged", [])]
        refusals = [line for line in self.errors.splitlines() if line.startswith("yahtzee-rules:")]
        doubts = [game["doubt"] for game in self.data["games"]] if "cards" in self.data else []
        return [*findings, *flags, *refusals, *filter(None, doubts)]

    def suggested_options(self):
        """Each option that the messages suggest, in order."""
        found = re.findall(r"""say (--\w+) ('[^']*'|"[^"]*")""", " ".join(self.objections()))
        return list(dict.fromkeys((option, ast.literal_eval(value)) for option, value in found))


def run(command, path, *options):
    output, errors = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(errors):
        status = main([command, str(path), "--json", *options])
    return Run(status, json.loads(output.getvalue() or "{}"), errors.getvalue())


def assert_each_option_leads_on(command, path):
    """After any option that is suggested, all is well or something else is asked."""
    first = run(command, path)
    assert (first.status == 0) or first.objections()
    for option in first.suggested_options():
        second = run(command, path, *option)
        assert (second.status == 0) or second.objections(), option
        assert option not in second.suggested_options()
