"""How likely each question is, from the weight that `weights.tsv` gives it for each clue.

The file is learned from labelled wordings by `python -m tests.learn_weights`. After a comment, it
has a line of question ids. Each further line is a clue, a tab, and pairs such as `3:-12`: the
position of a question among those ids, and its weight in tenths.
"""

import math
from collections.abc import Set
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

# This is the id for words that ask something which the rulebook does not answer.
NOTHING = "nothing"
TENTHS = 10
_PAIR_STRENGTH = 0.6


@dataclass(frozen=True)
class Weights:
    ids: list[str]
    # A line is parsed only when its clue turns up, because a question has few of the clues.
    lines: dict[str, str]

    @classmethod
    def from_text(cls, text: str) -> "Weights":
        _comment, ids, *lines = text.splitlines()
        return cls(ids.split(), dict(line.split("\t") for line in lines))

    def knows_any(self, clues: Set[str]) -> bool:
        return any(clue in self.lines for clue in clues)

    def of_clue(self, clue: str) -> dict[str, float]:
        weights = {}
        for pair in self.lines.get(clue, "").split():
            position, tenths = pair.split(":")
            weights[self.ids[int(position)]] = int(tenths) / TENTHS
        return weights

    def chances(self, clues: Set[str]) -> dict[str, float]:
        """The chance that each question is the one asked. Together they make 1."""
        evidence = dict.fromkeys(self.ids, 0.0)
        for clue, strength in strengths(clues).items():
            for name, weight in self.of_clue(clue).items():
                evidence[name] += strength * weight
        most = max(evidence.values())
        odds = {name: math.exp(amount - most) for name, amount in evidence.items()}
        total = sum(odds.values())
        return {name: amount / total for name, amount in odds.items()}


def strengths(clues: Set[str]) -> dict[str, float]:
    """How much each clue counts. The more there are, known or not, the less each one does."""
    # A set has another order in each run, and the order of a sum changes its last digits.
    unscaled = {clue: _PAIR_STRENGTH if _is_pair(clue) else 1.0 for clue in sorted(clues)}
    length = math.hypot(*unscaled.values())
    return {clue: strength / length for clue, strength in unscaled.items()}


def _is_pair(clue: str) -> bool:
    return " " in clue


@cache
def learned_weights() -> Weights:
    return Weights.from_text((files(__package__) / "weights.tsv").read_text("utf-8"))
