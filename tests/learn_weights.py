"""`python -m tests.learn_weights` writes the rulebook's `weights.tsv` from the taught wordings.

This is logistic regression: each lesson moves the weights of its clues toward its questions.
"""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from yahtzee_rules.rulebook.chapters import TOPICS
from yahtzee_rules.rulebook.reading import read
from yahtzee_rules.rulebook.rolls import ROLL_ID
from yahtzee_rules.rulebook.weights import NOTHING, TENTHS, strengths

from .wordings import Wording, wordings

FILE = Path(__file__).parent.parent / "yahtzee_rules/rulebook/weights.tsv"
IDS = [*TOPICS, ROLL_ID, NOTHING]
ROUNDS = 30
RATE = 2.5
# A clue starts with a little error, so that its first step is not a leap.
STARTING_ERROR = 0.01
# Each lesson hides some of its clues at random, so that no question comes to hang on a single one.
SHARE_SHOWN = 0.7
# A wording's best question counts as much as this many of its others.
BEST_ID_SHARE = 3
PINNED_REPEATS = 3
FEWEST_SIGHTINGS = 3
# A weight is left out of the file if it is small and its clue is rare.
LEAST_IMPORTANCE = 3
SIGHTINGS_POWER = 1 / 3


@dataclass(frozen=True)
class Lesson:
    strengths: dict[str, float]
    wanted_chances: np.ndarray


def lessons():
    own_words = [Wording(topic.question, [topic.id]) for topic in TOPICS.values()]
    own_names = [Wording(name, [name]) for name in TOPICS]
    pinned = [*own_words, *own_names, *wordings("pinned")]
    for wording in [*wordings("taught"), *pinned * PINNED_REPEATS]:
        reading = read(wording.words)
        ids = [name for name in wording.ids if name != ROLL_ID or reading.dice]
        if ids:
            yield Lesson(strengths(reading.clues), wanted_chances(ids))


def wanted_chances(ids):
    shares = np.array([float(name in ids) for name in IDS])
    shares[IDS.index(ids[0])] = BEST_ID_SHARE
    return shares / shares.sum()


def learn(all_lessons, clues):
    """A row of weights for each clue. A clue's steps shrink as its errors add up (AdaGrad)."""
    row_of = {clue: row for row, clue in enumerate(clues)}
    weights = np.zeros((len(clues), len(IDS)))
    squared_errors = np.full(len(clues), STARTING_ERROR)
    # Unlike NumPy's newer generators, this one gives the same numbers in every version.
    random = np.random.RandomState(0)
    for _ in range(ROUNDS):
        for position in random.permutation(len(all_lessons)):
            lesson = all_lessons[position]
            known = [clue for clue in lesson.strengths if clue in row_of]
            shown = [clue for clue in known if random.rand() < SHARE_SHOWN]
            rows = [row_of[clue] for clue in shown]
            strength = np.array([lesson.strengths[clue] for clue in shown]) / SHARE_SHOWN

            odds = np.exp(strength @ weights[rows])
            errors = np.outer(strength, odds / odds.sum() - lesson.wanted_chances)
            squared_errors[rows] += (errors**2).sum(axis=1)
            weights[rows] -= RATE * errors / np.sqrt(squared_errors[rows, None])
    return weights


def weights_text():
    all_lessons = list(lessons())
    sightings = Counter(clue for lesson in all_lessons for clue in lesson.strengths)
    clues = sorted(clue for clue, count in sightings.items() if count >= FEWEST_SIGHTINGS)
    lines = ["# Made by: python -m tests.learn_weights. See weights.py.", " ".join(IDS)]
    for clue, row in zip(clues, learn(all_lessons, clues), strict=True):
        importance = abs(row) * sightings[clue] ** SIGHTINGS_POWER
        kept = np.flatnonzero(importance >= LEAST_IMPORTANCE)
        if kept.size:
            pairs = " ".join(f"{position}:{round(row[position] * TENTHS)}" for position in kept)
            lines.append(f"{clue}\t{pairs}")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    FILE.write_text(weights_text(), "utf-8")
