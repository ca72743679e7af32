"""The labelled wordings in `data/wordings`, and how well the rulebook answers them.

`python -m tests.tools.wordings` prints the figures.
"""

import tomllib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from yahtzee_rules.rulebook import questions

FOLDER = Path(__file__).parents[1] / "data/wordings"
# This is the label of words that ask something which the rulebook does not answer.
NOTHING = "nothing"


@dataclass(frozen=True)
class Wording:
    words: str
    # The questions whose answers settle it, the best first.
    ids: list[str]

    def outcome(self):
        found = [question.id for question in questions(self.words)] or [NOTHING]
        if found[0] in self.ids:
            return "right first"
        if set(found) & set(self.ids):
            return "right later"
        return "no answer" if found == [NOTHING] else "only other questions"


def wordings(name):
    table = tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))
    return [Wording(words, ids.split()) for ids, all_words in table.items() for words in all_words]


def outcomes(name):
    return Counter(wording.outcome() for wording in wordings(name))


if __name__ == "__main__":
    for name in ("everyday", "unusual"):
        print(name, dict(outcomes(name)))
