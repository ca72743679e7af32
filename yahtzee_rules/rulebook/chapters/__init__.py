"""The text of the rulebook. The command prints it, and `docs/disputes.md` is made from it.

Beside each chapter, a TOML file of the same name has other ways to ask its questions.
"""

import tomllib
from importlib.resources import files

from . import boxes, editions, extra_yahtzees, game, mishaps, totals, turns

CHAPTERS = (
    game.CHAPTER,
    turns.CHAPTER,
    boxes.CHAPTER,
    totals.CHAPTER,
    extra_yahtzees.CHAPTER,
    mishaps.CHAPTER,
    editions.CHAPTER,
)
TOPICS = {topic.id: topic for chapter in CHAPTERS for topic in chapter.topics}


def wordings() -> dict[str, list[str]]:
    """The other ways to ask each question, by its id."""
    found = {}
    for file in files(__package__).iterdir():
        if file.name.endswith(".toml"):
            found.update(tomllib.loads(file.read_text("utf-8")))
    return found
