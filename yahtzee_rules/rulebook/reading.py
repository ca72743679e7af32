"""What a player's words hold: terms to search for, a roll, boxes and an edition."""

import re
from dataclasses import dataclass
from itertools import pairwise

from ..category import Category
from ..dice import FIVE_ALIKE, Dice
from ..rules import EDITION_NAMES, OTHER_NAMES, JokerRule, Rules
from .spelled_rolls import rolls_in, with_rolls_joined
from .words import BOX_WORDS, IDLE_WORDS, OFF_TOPIC, OWN_WORDS, in_common_words, plain_words, stem

_END_OF_CLAUSE = re.compile(r"[.:;?!]\s|[()\[\]]")
_NAME_OF_THE_GAME = ["in", "yahtzee"]
_FACE = re.compile(r"\b[1-6]s ")
# Without its hyphen, "no joker" or "wild joker" is more often part of a story than a name.
_EDITIONS = {
    **{name: joker for joker, name in EDITION_NAMES.items()},
    "forced joker": JokerRule.FORCED,
    "free joker": JokerRule.FREE,
    **OTHER_NAMES,
}


@dataclass(frozen=True, kw_only=True)
class Reading:
    # The id that the words would be, if they were one.
    name: str
    # The words that say something, without their endings.
    stems: list[str]
    # Each pair of neighbouring words, and all the stems as one, which only a like wording has too.
    phrases: list[str]
    # Whether a word shows that the subject is this game, and whether one shows that it is not.
    has_own_word: bool
    is_off_topic: bool
    dice: Dice | None
    boxes: list[Category]


def read(words: str) -> Reading:
    """
    >>> reading = read("Who won the throw in Yahtzee?")
    >>> reading.stems, reading.phrases
    (['who', 'win', 'roll'], ['who win', 'win the', 'the roll', '(who win roll)'])
    """
    # Each clause is searched alone, so that "roll 1: 2 3 4 5" is not taken for five dice.
    clauses = [_without_name_of_game(plain_words(each)) for each in _END_OF_CLAUSE.split(words)]
    text = "".join(with_rolls_joined("".join(f"{word} " for word in each)) for each in clauses)
    common = in_common_words(text)
    # Which face a question is about makes no difference to its answer.
    searched = _FACE.sub("upperbox ", common).split()
    stems = [stem(word) for word in searched if word not in IDLE_WORDS]
    pairs = [
        f"{stem(first)} {stem(second)}"
        for first, second in pairwise(searched)
        if not {first, second} <= IDLE_WORDS
    ]
    return Reading(
        name="-".join(word for clause in clauses for word in clause),
        stems=stems,
        phrases=[*pairs, f"({' '.join(stems)})"] if stems else [],
        has_own_word=bool(OWN_WORDS.search(common)),
        is_off_topic=bool(OFF_TOPIC.search(common)),
        dice=_roll_asked_about(rolls_in(text)),
        boxes=[box for box, pattern in BOX_WORDS.items() if pattern.search(common)],
    )


def _without_name_of_game(words: list[str]) -> list[str]:
    """At either end of a clause, "in Yahtzee" names the game, and not a box."""
    start, end = 0, len(words)
    while words[start : start + 2] == _NAME_OF_THE_GAME:
        start += 2
    while end - 2 >= start and words[end - 2 : end] == _NAME_OF_THE_GAME:
        end -= 2
    return words[start:end]


def _roll_asked_about(rolls: list[Dice]) -> Dice | None:
    """The last five alike, or else the only roll."""
    if five_alike := [dice for dice in rolls if dice in FIVE_ALIKE]:
        return five_alike[-1]
    return rolls[0] if len(set(rolls)) == 1 else None


def rules_named_in(words: str, rules: Rules) -> Rules:
    """These rules, with their house rules, but of any edition that the words name.

    >>> rules_named_in("what does my old Milton Bradley set say?", Rules()).name
    'forced-joker'
    """
    text = " ".join(words.lower().split())
    for name, joker in _EDITIONS.items():
        if re.search(rf"\b{name}\b", text):
            return rules.replace(joker=joker)
    return rules
