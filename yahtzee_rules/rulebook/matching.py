"""Which questions a player's words ask, by the routes in `routes.toml`."""

import math
import tomllib
from collections.abc import Mapping, Set
from dataclasses import dataclass
from difflib import get_close_matches
from importlib.resources import files

from ..category import BOXES, Category
from .chapters import TOPICS
from .reading import Reading, plain_words, read, telling_words
from .rolls import ROLL_ID, roll_topic
from .topic import Topic

_MOST_SUGGESTIONS = 3
_NEAR_SPELLING = 0.8
# Suggestions compare spellings, which is slow, so they look at only so many words.
_MOST_WORDS_COMPARED = 50


@dataclass(frozen=True, kw_only=True)
class Route:
    """Ideas that together ask these questions. With no questions, they ask none that we answer."""

    # One idea of each set must be there.
    needs: tuple[frozenset[str], ...]
    unless: frozenset[str]
    most_words: float
    most_strange_words: float
    topic_ids: tuple[str, ...]

    def fits(self, reading: Reading) -> bool:
        return (
            reading.word_count <= self.most_words
            and len(reading.strange_words) <= self.most_strange_words
            and reading.ideas.isdisjoint(self.unless)
            and all(reading.ideas & choice for choice in self.needs)
        )


def _route(line: str, group: Mapping[str, float]) -> Route:
    conditions, _, topic_ids = line.partition("->")
    words = conditions.split()
    return Route(
        needs=tuple(frozenset(word.split("/")) for word in words if not word.startswith("-")),
        unless=frozenset(word.removeprefix("-") for word in words if word.startswith("-")),
        most_words=group.get("most_words", math.inf),
        most_strange_words=group.get("most_strange_words", math.inf),
        topic_ids=tuple(topic_ids.split()),
    )


_TABLES = tomllib.loads((files(__package__) / "routes.toml").read_text("utf-8"))
ROUTES = [_route(line, group) for group in _TABLES["group"] for line in group["routes"]]
_BY_OWN_WORDS = {" ".join(plain_words(topic.question)): topic for topic in TOPICS.values()}


def topics_for(words: str) -> list[Topic]:
    """The one or two topics that the words ask about, or none."""
    if named := _named_topic(words):
        return [named]
    reading = read(words)
    for route in ROUTES:
        if route.fits(reading):
            return [_topic(name, reading) for name in route.topic_ids]
    return []


def _named_topic(words: str) -> Topic | None:
    """The topic whose id, or whose own question, the words are."""
    return TOPICS.get(words.strip()) or _BY_OWN_WORDS.get(" ".join(plain_words(words)))


def _topic(name: str, reading: Reading) -> Topic:
    if name == ROLL_ID and reading.dice:
        return roll_topic(reading.dice, _boxes_named(reading.ideas))
    return TOPICS[name]


def _boxes_named(ideas: Set[str]) -> list[Category]:
    """Each box has an idea of its own name. A straight of no size may be either."""
    straights = [Category.SMALL_STRAIGHT, Category.LARGE_STRAIGHT]
    boxes = [box for box in BOXES if box in ideas]
    if "straight" in ideas and ideas.isdisjoint(straights):
        boxes += straights
    return boxes


def nearest_topics(words: str) -> list[Topic]:
    """A few topics that share most with words that ask none of them. They are not answers."""
    ideas = read(words).ideas
    asked = sorted(telling_words(words))[:_MOST_WORDS_COMPARED]

    def nearness(topic: Topic) -> int:
        own_words = telling_words(f"{topic.id} {topic.question}")
        shared_words = sum(
            1 for word in asked if get_close_matches(word, own_words, cutoff=_NEAR_SPELLING)
        )
        return shared_words + len(ideas & read(topic.question).ideas)

    scores = {topic.id: nearness(topic) for topic in TOPICS.values()}
    ranked = sorted(TOPICS.values(), key=lambda topic: -scores[topic.id])
    return [topic for topic in ranked[:_MOST_SUGGESTIONS] if scores[topic.id]]
