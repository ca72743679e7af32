"""The rules as questions with plain answers, each with its source.

>>> found = questions("can I reroll a die I kept")[0]
>>> found.id, found.basis
('reroll-kept', 'stated')
"""

from .._support.arguments import WrongTypeError, mismatch
from ..rules import HASBRO_2016, Rules, as_rules
from .chapters import TOPICS
from .matching import topics_for
from .question import Question, answered
from .reading import read, rules_named_in
from .rolls import ROLL_ID

__all__ = ["Question", "questions"]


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
    topics = topics_for(read(words)) if words.strip() else TOPICS.values()
    return [answered(topic, rules, is_brief=topic.id == ROLL_ID) for topic in topics]
