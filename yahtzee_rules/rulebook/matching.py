"""Which questions a player's words ask, and when to say that none fits."""

from functools import cache

from ..rules import HASBRO_2016
from .chapters import all_topics
from .ranking import Index
from .reading import Reading, read
from .rolls import roll_topic
from .topic import Topic

_MOST_ANSWERS = 3
# An answer is left out if its score is below this share of the best.
_WORTH_SHOWING = 0.5
# A phrase repeats what its words have said, so it counts for less.
_PHRASE_WEIGHT = 0.5
# The share of the words that may be unknown, with and without one of the game's own among them.
_MOST_UNKNOWN_WITH_OWN_WORD = 0.5
_MOST_UNKNOWN_OTHERWISE = 0.25
# Beside a roll, an answer needs this score, which one common word does not give.
_LEAST_SCORE_BESIDE_A_ROLL = 4.0


def topics_for(reading: Reading) -> list[Topic]:
    """The topics that the words ask about, the best first."""
    if reading.name in all_topics():
        return [all_topics()[reading.name]]
    if _is_about_something_else(reading):
        return []
    topics = _ranked(reading)
    if reading.dice is not None:
        topics.insert(0, roll_topic(reading.dice, reading.boxes))
    if "kniffel" in reading.stems:
        # Yatzy may also be a misspelling of Yahtzee, so answers still follow the warning.
        topics.insert(0, all_topics()["other-games"])
    return list(dict.fromkeys(topics))[:_MOST_ANSWERS]


def _is_about_something_else(reading: Reading) -> bool:
    if reading.is_off_topic:
        return True
    unknown = [word for word in reading.stems if word not in _index() and not word.isdigit()]
    most = _MOST_UNKNOWN_WITH_OWN_WORD if reading.has_own_word else _MOST_UNKNOWN_OTHERWISE
    return reading.dice is None and len(unknown) > most * len(reading.stems)


def _ranked(reading: Reading) -> list[Topic]:
    query = dict.fromkeys(reading.stems, 1.0) | dict.fromkeys(reading.phrases, _PHRASE_WEIGHT)
    scores = _index().scores(query)
    least = _WORTH_SHOWING * max(scores.values(), default=0)
    if reading.dice is not None:
        least = max(least, _LEAST_SCORE_BESIDE_A_ROLL)
    return [all_topics()[name] for name, score in scores.items() if score >= least]


@cache
def _index() -> Index:
    """How a question is asked counts twice as much as how it is answered."""
    documents = {}
    for name, topic in all_topics().items():
        answer = topic.answer_under(HASBRO_2016)
        asked = _terms([topic.question, *topic.wordings])
        documents[name] = 2 * asked + _terms([answer.words, answer.suggestion])
    return Index(documents)


def _terms(texts: list[str]) -> list[str]:
    return [term for reading in map(read, texts) for term in reading.stems + reading.phrases]
