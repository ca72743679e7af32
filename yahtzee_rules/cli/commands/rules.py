"""`yahtzee-rules rules`"""

from argparse import Namespace
from dataclasses import asdict

from ...rulebook.chapters import CHAPTERS, TOPICS
from ..arguments import rules_from, wants_all
from ..disputes import Reply
from ..terminal.console import FINE, OBJECTION, UsageError, print_json, say

_ID_WIDTH = max(map(len, TOPICS))


def run(options: Namespace) -> int:
    if wants_all(options):
        raise UsageError("leave out --rules all: each answer says where other editions differ")
    words = " ".join(options.words).strip()
    reply = Reply(words, rules_from(options))
    if options.json:
        print_json({"rules": reply.rules.name, "questions": list(map(asdict, reply.questions))})
    elif words:
        say(reply)
    else:
        _list_questions()
    return FINE if reply.questions else OBJECTION


def _list_questions() -> None:
    for chapter in CHAPTERS:
        print(chapter.title)
        for topic in chapter.topics:
            say(f"  {topic.id:<{_ID_WIDTH}}  {topic.question}")
        print()
    say("Ask in your own words, or by a name on the left: yahtzee-rules rules reroll-kept")
