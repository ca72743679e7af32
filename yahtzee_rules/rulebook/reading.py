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
# "In Yahtzee" names the game, unless a box and its points are being told of.
_NAME_OF_THE_GAME = re.compile(r"(?<!zero )(?<!\b0 )(?<!\b50 )\bin yahtzee (?!box )")
_FACE = re.compile(r"\b[1-6]s ")
# Without its hyphen, a name such as "no joker" is more often part of a story.
_EDITIONS = {
    **{name: joker for joker, name in EDITION_NAMES.items()},
    "forced joker": JokerRule.FORCED,
    **{name.replace(" ", "[ -]"): joker for name, joker in OTHER_NAMES.items()},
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
    clauses = [_plain_text(clause) for clause in _END_OF_CLAUSE.split(words)]
    text = "".join(map(with_rolls_joined, clauses))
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
        name="-".join("".join(clauses).split()),
        stems=stems,
        phrases=[*pairs, f"({' '.join(stems)})"] if stems else [],
        has_own_word=bool(OWN_WORDS.search(common)),
        is_off_topic=bool(OFF_TOPIC.search(common)),
        dice=_roll_asked_about(rolls_in(text)),
        boxes=[box for box, pattern in BOX_WORDS.items() if pattern.search(common)],
    )


def _plain_text(clause: str) -> str:
    """It has one space after each word. At the very end, "in Yahtzee" always names the game."""
    text = "".join(f"{word} " for word in plain_words(clause))
    return _NAME_OF_THE_GAME.sub("", text).removesuffix("in yahtzee ")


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
            # Hasbro has published that Joker rule too.
            is_already_theirs = name == "hasbro" and rules.joker is JokerRule.FORCED
            return rules if is_already_theirs else rules.replace(joker=joker)
    return rules
