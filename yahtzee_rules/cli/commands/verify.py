"""`yahtzee-rules verify`"""

import json
from argparse import Namespace
from typing import Any

from ..._support.text import quoted
from ...conformance import Disagreement, cases, check
from ..arguments import rules_from
from ..terminal.console import FINE, OBJECTION, UsageError, print_json, read_input, say
from .cases import VERSION


def run(options: Namespace) -> int:
    rules = None if options.rules is None else rules_from(options)
    answers = _answers(options.file)
    verdict = check(lambda case: answers.get(case.id), rules=rules)
    if options.json:
        found = [_data(disagreement) for disagreement in verdict.disagreements]
        named = verdict.nearest.name
        print_json({"rules": named if verdict else None, "nearest": named, "disagreements": found})
    else:
        say(verdict)
    return FINE if verdict else OBJECTION


def _answers(file: str) -> dict[str, Any]:
    unanswered, answers = {case.id for case in cases()}, {}
    for number, text in enumerate(_text_of(file).split("\n"), 1):
        if not text.strip():
            continue
        try:
            line = _checked_line(text, unanswered)
        except UsageError as error:
            raise UsageError(f"{file}, line {number}: {error}") from None
        unanswered.remove(line["id"])
        answers[line["id"]] = line.get("answer")
    return answers


def _text_of(file: str) -> str:
    data = read_input(file)
    try:
        # PowerShell's > writes UTF-16.
        return data.decode(json.detect_encoding(data))
    except UnicodeError:
        raise UsageError(f"{file}: this is not text; save the answers as UTF-8") from None


def _checked_line(text: str, unanswered: set[str]) -> dict[str, Any]:
    try:
        line = json.loads(text)
    except (ValueError, RecursionError):
        line = None
    if not isinstance(line, dict) or not isinstance(line.get("id"), str):
        raise UsageError(
            f'{quoted(text)} is no JSON object with an "id"; print all else to standard error'
        )
    if line.get("version", VERSION) != VERSION:
        version = quoted(line["version"])
        raise UsageError(f"it has version {version}, and this release reads {VERSION}")
    if line["id"] not in unanswered:
        raise UsageError(
            f"the id {quoted(line['id'])} is unknown or repeated; answer each case once"
        )
    return line


def _data(found: Disagreement) -> dict[str, object]:
    return {
        "kind": found.kind,
        "count": found.count,
        "id": found.case.id,
        "given": found.given,
        "right": found.right,
        "ruling": None if found.ruling is None else found.ruling.to_dict(),
    }
