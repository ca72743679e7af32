"""The rules as questions with plain answers, each with its source.

>>> (found,) = questions("can I reroll a die I kept")
>>> found.id, found.basis, found.answer[:4]
('reroll-kept', 'stated', 'Yes,')
"""

from .._support.arguments import WrongTypeError, mismatch
from ..rules import HASBRO_2016, Rules, as_rules
from .chapters import TOPICS
from .matching import topics_for
from .question import Question, answered

__all__ = ["Question", "questions"]


def questions(words: str = "", *, rules: Rules | str = HASBRO_2016) -> list[Question]:
    """The one or two questions that the words ask, best first, answered under the rules.

    No words give every question, and words that fit none give an empty list.

    >>> questions("highest score", rules="no-joker")[0].answer[:27]
    'The highest total is 1,480.'
    >>> questions("who invented it")
    []
    """
    if not isinstance(words, str):
        raise WrongTypeError(mismatch("words", words, "text, such as 'who wins a tie'"))
    rules = as_rules(rules)
    topics = topics_for(words) if words.strip() else list(TOPICS.values())
    return [answered(topic, rules) for topic in topics]
