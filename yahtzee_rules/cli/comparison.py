"""One move under every edition, with whatever the editions share said once."""

from collections.abc import Mapping

from .._prose.authority import Citation, citations, rule_line
from .._prose.boxes import shortfall
from .._support.tables import as_text
from .._support.text import listed
from ..joker import offers
from ..rules import PRESETS, edition_title
from ..ruling import Ruling
from .answers import Answer


def editions_that_differ(ruling: Ruling) -> list[str]:
    """The editions that would rule otherwise on the move, with the same house rules."""
    own = ruling.alternatives.get(ruling.category)
    differing = []
    for edition in PRESETS.values():
        offered = offers(ruling.card.boxes, ruling.dice, ruling.rules.replace(joker=edition.joker))
        if offered.get(ruling.category) != own:
            differing.append(edition_title(edition.joker))
    return differing


def outcome_table(answers: Mapping[str, Answer]) -> str:
    """A row for each edition. One that has no answer finds the card impossible."""
    move = next(iter(answers.values())).ruling
    table = [["Edition", f"{move.dice} in {move.category.label}", "Points", "Bonus"], []]
    for name, edition in PRESETS.items():
        table.append([edition_title(edition.joker), *_outcome(answers.get(name))])
    return as_text(table, flush_left=2)


def _outcome(found: Answer | None) -> list[str]:
    if found is None:
        return ["impossible card", "", ""]
    if not found.ruling.legal:
        return ["not allowed", "", ""]
    if not found.ruling.points:
        return [shortfall(found.ruling.category), "0", found.bonus()]
    return ["allowed", str(found.ruling.points), found.bonus()]


def reasons(answers: Mapping[str, Answer]) -> list[str]:
    """A line for what all editions say, then one for each group that has more to say."""
    sentences = {edition: found.words.why() for edition, found in answers.items()}
    first = next(iter(sentences.values()))
    shared = [each for each in first if all(each in own for own in sentences.values())]
    editions_by_reason: dict[str, list[str]] = {}
    for edition, own in sentences.items():
        if reason := " ".join(each for each in own if each not in shared):
            editions_by_reason.setdefault(reason, []).append(edition)
    lines = [f"Why: {' '.join(shared)}"]
    lines += [f"- {listed(editions)}: {reason}" for reason, editions in editions_by_reason.items()]
    doubts = dict.fromkeys(doubt for found in answers.values() for doubt in found.doubts())
    return [*lines, *doubts]


def rules_cited(answers: Mapping[str, Answer]) -> list[str]:
    """A line for each rule. One that every edition has gets a single line, with all its sources."""
    by_heading: dict[str, dict[str, Citation]] = {}
    for edition, found in answers.items():
        for citation in citations(found.words.situation, found.ruling.category):
            by_heading.setdefault(citation.heading, {})[edition] = citation
    lines = []
    for heading, cited in by_heading.items():
        if len(cited) == len(PRESETS):
            sources = "; ".join(citation.source for citation in cited.values())
            lines.append(f"Rule: every edition, {heading}. Sources: {sources}.")
        else:
            lines += [rule_line(edition, citation) for edition, citation in cited.items()]
    return lines
