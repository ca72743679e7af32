"""A question in a player's own words."""

from dataclasses import asdict

from .._support.arguments import WrongTypeError, mismatch
from .._support.grouping import grouped
from .._support.numbers import check_optional_flag
from .._support.text import quoted, shortened
from ..dice import FIVE_ALIKE
from ..rules import HASBRO_2016, Rules, as_rules
from .chapters import all_topics
from .matching import topics_for
from .question import Question, answered
from .reading import Reading, read, rules_named_in
from .reply import Reply
from .rolls import ROLL_ID, box_asked_about, how_to_judge

_LIST_THEM = "see the list that 'yahtzee-rules rules' prints"


def questions(words: str = "", *, rules: Rules | str = HASBRO_2016) -> list[Question]:
    """Up to three questions that the words may ask, best first, answered under the rules.

    If the words name an edition, it takes the place of the one in `rules`. No words give every
    question, and words that fit none give an empty list.

    >>> questions("lowest score")[0].answer[:22]
    'The lowest total is 5.'
    >>> questions("who invented it")
    []
    """
    if not isinstance(words, str):
        raise WrongTypeError(mismatch("words", words, "text, such as 'who wins a tie'"))
    rules = rules_named_in(words, as_rules(rules))
    topics = topics_for(read(words)) if words.strip() else all_topics().values()
    return [answered(topic, rules, is_brief=topic.id == ROLL_ID) for topic in topics]


def ask(words: str = "", *, rules: Rules | str = HASBRO_2016, brief: bool = False) -> Reply:
    """What `questions` finds, as the `rules` command prints it. No words give the list of them.

    A `brief` reply fits a screen: it answers the best question, and only names the others.

    >>> str(ask("who wins a tie")).splitlines()[0]
    'Who wins a tie?'
    """
    check_optional_flag("brief", brief)
    found, given = questions(words, rules=rules), as_rules(rules)
    rules = rules_named_in(words, given)
    whose = f"The rules are {rules}."
    if rules != given:
        whose = f"The rules are {rules}, which your words name, and not {given}."
    if not words.strip():
        lines = _contents()
    elif not found:
        lines = [
            f"No question here fits {quoted(shortened(words))}. Ask one thing at a time, "
            f"in English, or {_LIST_THEM}. For strategy, try advise or odds."
        ]
    elif brief:
        lines = _in_brief(read(words), rules, whose)
    else:
        lines = [*(f"{question}\n" for question in found), *_ending(read(words), rules, whose)]
    data = {"rules": rules.name, "questions": list(map(asdict, found))}
    return Reply("\n".join(lines), data, bool(found))


def _contents() -> list[str]:
    lines, width = [], max(map(len, all_topics()))
    for title, topics in grouped(all_topics().values(), lambda topic: topic.chapter).items():
        lines += [title, *(f"  {topic.id:<{width}}  {topic.question}" for topic in topics), ""]
    lines.append("Ask in your own words, or by a name on the left: yahtzee-rules rules reroll-kept")
    return lines


def _in_brief(reading: Reading, rules: Rules, whose: str) -> list[str]:
    best, *others = topics_for(reading)
    lines = [str(answered(best, rules, is_brief=True)), whose]
    for other in others:
        if other.id != ROLL_ID:
            lines.append(f"{other.question} To ask that, type: rules {other.id}")
    return lines


def _ending(reading: Reading, rules: Rules, whose: str) -> list[str]:
    lines = [f"{whose} If you meant another question, {_LIST_THEM}."]
    if reading.dice in FIVE_ALIKE:
        box = box_asked_about(reading.dice, reading.boxes)
        lines.append(how_to_judge(reading.dice, box, rules))
    return lines
