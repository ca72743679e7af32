"""Which questions a player's words ask, and when to say that none fits."""

from difflib import get_close_matches

from .chapters import TOPICS, boxes
from .reading import Reading, plain_words, read
from .rolls import ROLL_ID, roll_topic
from .topic import Topic
from .weights import NOTHING, learned_weights

# An answer to the wrong question is worse than none, so the answers given must together be at
# least this likely to settle the one asked.
_SURE_ENOUGH = 0.55
_WORTH_A_SECOND_ANSWER = 0.1
_MOST_ANSWERS = 2
# One word tells these apart and their verdicts may be opposite, so neither leads without the other.
_TWINS = {"joker-upper-open": "joker-upper-filled", "joker-upper-filled": "joker-upper-open"}
_ABOUT_BOXES = {topic.id for topic in boxes.CHAPTER.topics}

_WORTH_SUGGESTING = 0.04
_MOST_SUGGESTIONS = 3
_NEAR_SPELLING = 0.8
# Suggestions compare spellings, which is slow, so they look at only so many words.
_MOST_WORDS_COMPARED = 50

_BY_OWN_WORDS = {" ".join(plain_words(topic.question)): topic for topic in TOPICS.values()}
_QUESTION_WORDS = sorted({word for question in _BY_OWN_WORDS for word in question.split()})


def topics_for(words: str) -> list[Topic]:
    """The one or two topics that the words ask about, or none."""
    if named := _named_topic(words):
        return [named]
    reading = read(words)
    topics = _topics(_likely_ids(_chances(reading)), reading)
    if "(other_games)" in reading.clues:
        # Yatzy may also be a misspelling of Yahtzee, so an answer still follows the warning.
        warning = TOPICS["other-games"]
        topics = [warning, *(topic for topic in topics if topic is not warning)]
    return topics[:_MOST_ANSWERS]


def _named_topic(words: str) -> Topic | None:
    """The topic whose id, or whose own question, the words are."""
    return TOPICS.get(words.strip()) or _BY_OWN_WORDS.get(" ".join(plain_words(words)))


def _chances(reading: Reading) -> dict[str, float]:
    """The chance of each question that could be answered, the likeliest first."""
    chances = learned_weights().chances(reading.clues)
    if reading.dice is None:
        del chances[ROLL_ID]
    return {name: chances[name] for name in sorted(chances, key=lambda name: -chances[name])}


def _likely_ids(chances: dict[str, float]) -> list[str]:
    first, second, *_ = chances
    if first == NOTHING:
        return []
    if first in _TWINS:
        ids = [first, _TWINS[first]]
    elif second != NOTHING and chances[second] >= _WORTH_A_SECOND_ANSWER:
        ids = [first, second]
    else:
        ids = [first]
    is_sure = sum(chances[name] for name in ids) >= _SURE_ENOUGH
    return ids if is_sure else []


def _topics(ids: list[str], reading: Reading) -> list[Topic]:
    if reading.dice is None or not ids:
        return [TOPICS[name] for name in ids]
    this_roll = roll_topic(reading.dice, reading.boxes)
    topics = [this_roll if name == ROLL_ID else TOPICS[name] for name in ids]
    others = [topic for topic in topics if topic is not this_roll]
    if ids[0] == ROLL_ID:
        # The answer about a roll already says what its box needs.
        return [this_roll, *(topic for topic in others if topic.id not in _ABOUT_BOXES)]
    is_about_scoring = ids[0] in _ABOUT_BOXES or ids[0] == "free-choice"
    if is_about_scoring and reading.boxes:
        # The yes or no of a general answer could be taken for a verdict on this roll.
        return [this_roll, *others]
    return topics


def nearest_topics(words: str) -> list[Topic]:
    """A few topics that words which ask none of them may have meant. They are not answers."""
    respelled = " ".join(map(_respelled, plain_words(words)[:_MOST_WORDS_COMPARED]))
    nearest = [
        TOPICS[name]
        for name, chance in _chances(read(respelled)).items()
        if name in TOPICS and chance >= _WORTH_SUGGESTING
    ]
    return nearest[:_MOST_SUGGESTIONS]


def _respelled(word: str) -> str:
    """The word, or the like word of some question if this one was never seen."""
    if learned_weights().knows_any(read(word).clues):
        return word
    alike = get_close_matches(word, _QUESTION_WORDS, n=1, cutoff=_NEAR_SPELLING)
    return alike[0] if alike else word
