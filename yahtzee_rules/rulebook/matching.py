"""Which questions a player's words ask, and when to say that none fits."""

from dataclasses import dataclass
from difflib import get_close_matches

from .chapters import TOPICS
from .reading import Reading, plain_words, read
from .rolls import ROLL_ID, roll_topic
from .topic import Topic
from .weights import NOTHING, learned_weights

# An answer to the wrong question is worse than none, so the answers given must together be at
# least this likely to hold the one asked for.
_SURE_ENOUGH = 0.55
_WORTH_A_SECOND_ANSWER = 0.1
# One word tells these apart and their verdicts may be opposite, so neither is given alone.
_TWINS = {"joker-upper-open": "joker-upper-filled", "joker-upper-filled": "joker-upper-open"}

_WORTH_SUGGESTING = 0.04
_MOST_SUGGESTIONS = 3
_NEAR_SPELLING = 0.8
# Suggestions compare spellings, which is slow, so they look at only so many words.
_MOST_WORDS_COMPARED = 50

_BY_OWN_WORDS = {" ".join(plain_words(topic.question)): topic for topic in TOPICS.values()}
_QUESTION_WORDS = sorted({word for question in _BY_OWN_WORDS for word in question.split()})


@dataclass(frozen=True)
class Candidate:
    id: str
    chance: float


def topics_for(words: str) -> list[Topic]:
    """The one or two topics that the words ask about, or none."""
    if named := _named_topic(words):
        return [named]
    reading = read(words)
    ids = _likely_ids(reading)
    if not ids:
        return []
    if ids[0] == ROLL_ID:
        # The answer about a roll already says what its box needs.
        ids = [ROLL_ID]
    elif ids[0] in _TWINS:
        ids = [ids[0], _TWINS[ids[0]]]
    return [_topic(name, reading) for name in ids]


def _likely_ids(reading: Reading) -> list[str]:
    first, second, *_ = _candidates(reading)
    if first.id == NOTHING:
        return []
    chosen = [first]
    if second.id != NOTHING and second.chance >= _WORTH_A_SECOND_ANSWER:
        chosen.append(second)
    if sum(candidate.chance for candidate in chosen) < _SURE_ENOUGH:
        return []
    return [candidate.id for candidate in chosen]


def _named_topic(words: str) -> Topic | None:
    """The topic whose id, or whose own question, the words are."""
    return TOPICS.get(words.strip()) or _BY_OWN_WORDS.get(" ".join(plain_words(words)))


def _candidates(reading: Reading) -> list[Candidate]:
    """Every question that could be answered, the likeliest first."""
    chances = learned_weights().chances(reading.clues)
    if reading.dice is None:
        del chances[ROLL_ID]
    candidates = [Candidate(name, chance) for name, chance in chances.items()]
    return sorted(candidates, key=lambda candidate: -candidate.chance)


def _topic(name: str, reading: Reading) -> Topic:
    if name == ROLL_ID and reading.dice:
        return roll_topic(reading.dice, reading.boxes)
    return TOPICS[name]


def nearest_topics(words: str) -> list[Topic]:
    """A few topics that words which ask none of them may have meant. They are not answers."""
    respelled = " ".join(map(_respelled, plain_words(words)[:_MOST_WORDS_COMPARED]))
    nearest = [
        TOPICS[candidate.id]
        for candidate in _candidates(read(respelled))
        if candidate.id in TOPICS and candidate.chance >= _WORTH_SUGGESTING
    ]
    return nearest[:_MOST_SUGGESTIONS]


def _respelled(word: str) -> str:
    """The word, or the like word of some question if this one was never seen."""
    if not read(word).clues.isdisjoint(learned_weights().lines):
        return word
    alike = get_close_matches(word, _QUESTION_WORDS, n=1, cutoff=_NEAR_SPELLING)
    return alike[0] if alike else word
