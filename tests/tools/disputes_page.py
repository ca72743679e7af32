"""Write docs/disputes.md from the rulebook's own text: python -m tests.tools.disputes_page"""

import textwrap
from itertools import groupby
from pathlib import Path

from yahtzee_rules._prose.sources import BOOKLET, EXTRACTS, GUIDE
from yahtzee_rules.rulebook import questions
from yahtzee_rules.rulebook.chapters import all_topics

PAGE = Path(__file__).parents[2] / "docs/disputes.md"
OPENING = """\
<!-- Made from yahtzee_rules/rulebook/chapters by: python -m tests.tools.disputes_page -->
# Questions that people argue about

These are the answers of [`yahtzee-rules rules`](command.md#rules-words) under `hasbro-2016`. Each
holds in every [edition](rules.md) unless it says otherwise. The command also answers under your
own edition and house rules, and [`judge`](command.md#judge-dice-box) rules on a single move.
Pages are those of Milton Bradley's 1996 booklet. An answer is stated in its
[source](rules.md#sources) unless it is marked otherwise."""
SHORT_SOURCES = {
    f"{BOOKLET}, ": "",
    f"{EXTRACTS}, and guides to its rulebook C2406": "00950 and C2406 guides",
    EXTRACTS: "00950",
    GUIDE: "C2406 guide",
}


def wrapped(text, indent=""):
    return textwrap.fill(text, 100, subsequent_indent=indent, break_on_hyphens=False)


def source_of(found):
    source = found.source
    for full, short in SHORT_SOURCES.items():
        source = source.replace(full, short)
    if found.basis == "not covered":
        return found.basis
    return source if found.basis == "stated" else f"{found.basis}: {source}"


def page():
    by_id = {question.id: question for question in questions()}
    paragraphs = [OPENING]
    for title, topics in groupby(all_topics().values(), lambda topic: topic.chapter):
        paragraphs.append(f"## {title}")
        for topic in topics:
            found = by_id[topic.id]
            answer, *notes = found.answer.splitlines()
            paragraphs.append(wrapped(f"**{found.question}** {answer} *({source_of(found)})*"))
            if notes:
                paragraphs.append("\n".join(wrapped(f"- {note}", "  ") for note in notes))
    return "\n\n".join(paragraphs) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
