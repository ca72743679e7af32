"""`yahtzee-rules rules`"""

from argparse import Namespace
from collections.abc import Iterable
from dataclasses import asdict

from ..._support.text import quoted, shortened
from ...rulebook import questions
from ...rulebook.chapters import CHAPTERS, TOPICS
from ...rulebook.matching import nearest_topics
from ...rulebook.topic import Topic
from ..arguments import rules_from, wants_all
from ..terminal.console import FINE, OBJECTION, UsageError, print_json, say

_LIST_THEM = "see the list that 'yahtzee-rules rules' prints"
_ID_WIDTH = max(map(len, TOPICS))


def run(options: Namespace) -> int:
    if wants_all(options):
        raise UsageError("leave out --rules all: each answer says where other editions differ")
    rules, words = rules_from(options), " ".join(options.words).strip()
    found = questions(words, rules=rules)
    if options.json:
        print_json({"rules": rules.name, "questions": [asdict(question) for question in found]})
    elif not words:
        _list_questions()
    elif found:
        if len(found) > 1:
            say("Two questions may fit, so see which one is yours.\n")
        for question in found:
            say(f"{question}\n")
        say(f"The rules are {rules}. If you meant another question, {_LIST_THEM}.")
    else:
        _offer_nearest(words)
    return FINE if found else OBJECTION


def _list_questions() -> None:
    for chapter in CHAPTERS:
        print(chapter.title)
        _print_topics(chapter.topics)
        print()
    say("Ask in your own words, or by a name on the left: yahtzee-rules rules reroll-kept")


def _offer_nearest(words: str) -> None:
    say(f"No question here fits {quoted(shortened(words))}. Ask one thing at a time, in English.")
    if nearest := nearest_topics(words):
        say("These are the nearest. To ask one, give its name:")
        _print_topics(nearest)
    say(f"For the other questions, {_LIST_THEM}. For strategy, try advise or odds.")


def _print_topics(topics: Iterable[Topic]) -> None:
    for topic in topics:
        say(f"  {topic.id:<{_ID_WIDTH}}  {topic.question}")
