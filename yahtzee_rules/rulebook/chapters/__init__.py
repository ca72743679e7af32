"""The text of the rulebook. The command prints it, and `docs/disputes.md` is made from it."""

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
