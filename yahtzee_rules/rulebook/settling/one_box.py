"""One move, under one edition or under all. What the editions share is said once."""

from collections.abc import Mapping

from ..._prose.authority import Citation, citations, rule_line
from ..._prose.boxes import shortfall
from ..._support.tables import as_text
from ..._support.text import listed
from ...category import Category
from ...dice import Dice
from ...joker import offers
from ...rules import PRESETS, edition_title
from ...ruling import Ruling
from ..reply import Reply
from .recalled import ByEdition, RecalledCard, SureRuling, sure_ruling


def judged(card: RecalledCard, dice: Dice, box: Category) -> Reply:
    found = sure_ruling(card, dice, box)
    text = str(found)
    if others := _editions_that_differ(found.ruling):
        text += f"\nThe ruling differs under {listed(others)}: see --rules all."
    return Reply(text, found.data(), found.ruling.legal)


def compared(editions: ByEdition, dice: Dice, box: Category) -> Reply:
    cards, impossible = editions
    answers = {name: sure_ruling(card, dice, box) for name, card in cards.items()}
    outcomes = {(found.ruling.legal, found.ruling.points) for found in answers.values()}
    if len(outcomes) > 1:
        verdict = "The editions disagree, because each places an extra Yahtzee differently."
    elif impossible:
        verdict = "The editions that allow this card agree."
    else:
        verdict = "The editions agree."
    lines = [_outcome_table(answers), "", verdict, *_reasons(answers)]
    lines += [f"- {edition}: {cause}" for edition, cause in impossible.items()]
    lines += ["", *_rules_cited(answers)]
    data = {
        "agree": len(outcomes) == 1 and not impossible,
        "rulings": [found.data() for found in answers.values()],
        "impossible_under": impossible,
    }
    is_legal_everywhere = not impossible and all(found.ruling.legal for found in answers.values())
    return Reply("\n".join(lines), data, is_legal_everywhere)


def _editions_that_differ(ruling: Ruling) -> list[str]:
    """The editions that would rule otherwise on the move, with the same house rules."""
    own = ruling.alternatives.get(ruling.category)
    differing = []
    for edition in PRESETS.values():
        offered = offers(ruling.card.boxes, ruling.dice, ruling.rules.replace(joker=edition.joker))
        if offered.get(ruling.category) != own:
            differing.append(edition_title(edition.joker))
    return differing


def _outcome_table(answers: Mapping[str, SureRuling]) -> str:
    """A row for each edition. One that has no answer finds the card impossible."""
    move = next(iter(answers.values())).ruling
    table = [["Edition", f"{move.dice} in {move.category.label}", "Points", "Bonus"], []]
    for name, edition in PRESETS.items():
        table.append([edition_title(edition.joker), *_outcome(answers.get(name))])
    return as_text(table, flush_left=2)


def _outcome(found: SureRuling | None) -> list[str]:
    if found is None:
        return ["impossible card", "", ""]
    if not found.ruling.legal:
        return ["not allowed", "", ""]
    if not found.ruling.points:
        return [shortfall(found.ruling.category), "0", found.bonus()]
    return ["allowed", str(found.ruling.points), found.bonus()]


def _reasons(answers: Mapping[str, SureRuling]) -> list[str]:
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


def _rules_cited(answers: Mapping[str, SureRuling]) -> list[str]:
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
