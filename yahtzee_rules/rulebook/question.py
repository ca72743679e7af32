"""A topic answered under some rules, with where other rules would answer otherwise."""

from dataclasses import dataclass, replace

from .._support.text import listed
from ..rules import (
    EDITION_NAMES,
    PRESETS,
    JokerRule,
    Rules,
    edition_title,
    house_rules,
    setting,
    without,
)
from .topic import Answer, Basis, Topic


@dataclass(frozen=True, kw_only=True)
class Question:
    """A question with its answer under one set of rules, and what that answer rests on."""

    id: str
    question: str
    answer: str
    source: str
    basis: Basis

    def __str__(self) -> str:
        return f"{self.question}\n{self.answer}\nSource ({self.basis}): {self.source}."


def answered(topic: Topic, rules: Rules, *, is_brief: bool = False) -> Question:
    """A brief answer names the editions that differ, and does not give their verdicts."""
    answer = _crediting_house_rules(topic, rules)
    lines = _by_edition(topic, rules, is_brief)
    if answer.suggestion:
        lines.append(f"Our suggestion, which is no rule: {answer.suggestion}")
    # The wild Joker takes an edition's place, so the lines above already say what it changes.
    if answer.basis == "house rule" and rules.joker is not JokerRule.WILD and not is_brief:
        published = topic.answer_under(_without_house_rules(rules))
        lines.append(f"Without house rules: {published.verdict}")
    return Question(
        id=topic.id,
        question=topic.question,
        answer="\n".join(lines),
        source=answer.source,
        basis=answer.basis,
    )


def _crediting_house_rules(topic: Topic, rules: Rules) -> Answer:
    """The answer, with a source that does not pass a house rule off as a publisher's."""
    answer = topic.answer_under(rules)
    published = topic.answer_under(_without_house_rules(rules))
    if answer == published:
        return answer
    named = listed(_house_rules_behind(topic, rules))
    if answer.verdict == published.verdict:
        return replace(
            answer, source=f"{answer.source}; the details follow your house rule {named}"
        )
    source = f"{named}, which no edition has; otherwise {published.source}"
    return replace(answer, source=source, basis="house rule")


def _without_house_rules(rules: Rules) -> Rules:
    # The wild Joker is a house rule played on top of the 1996 booklet.
    if rules.joker is JokerRule.WILD:
        return Rules(joker=JokerRule.FORCED)
    return Rules(joker=rules.joker)


def _house_rules_behind(topic: Topic, rules: Rules) -> list[str]:
    """The house rules without which the answer would change.

    Two of them may have the same effect, so that neither is needed alone. Then all are named.
    """
    rules_without = {setting(rules, field): without(rules, field) for field in house_rules(rules)}
    if rules.joker is JokerRule.WILD:
        rules_without[EDITION_NAMES[rules.joker]] = rules.replace(joker=JokerRule.FORCED)
    answer = topic.answer_under(rules)
    needed = [name for name, other in rules_without.items() if topic.answer_under(other) != answer]
    return needed or list(rules_without)


def _by_edition(topic: Topic, rules: Rules, is_brief: bool) -> list[str]:
    """The answer, and if any edition differs, whose it is and then the others' verdicts.

    Each edition is asked with the same house rules.
    """
    editions = [rules.joker, *(preset.joker for preset in PRESETS.values())]
    answers = {joker: topic.answer_under(rules.replace(joker=joker)) for joker in editions}
    own = answers[rules.joker]
    if all(answer.verdict == own.verdict for answer in answers.values()):
        return [own.words]
    titles: dict[str, list[str]] = {}
    for joker, answer in answers.items():
        words = own.words if answer.words == own.words else answer.verdict
        remark = "inferred" if answer.basis == "inferred" else ""
        if answer.verdict != topic.answer_under(Rules(joker=joker)).verdict:
            remark = "with your house rules"
        titles.setdefault(words, []).append(edition_title(joker, remark))
    lines = [f"Under {listed(whose)}: {words}" for words, whose in titles.items()]
    if is_brief:
        differing = [words for words in titles if words not in (own.words, own.verdict)]
        others = [title for words in differing for title in titles[words]]
        return [lines[0], f"This differs under {listed(others)}."]
    return lines
