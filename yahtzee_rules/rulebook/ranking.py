"""BM25, the usual ranking of documents by the terms that they share with a query."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping

# These are BM25's k1 and b: how long a term goes on gaining from being repeated in a document, and
# how much a long document is marked down.
_SATURATION = 4.0
_LENGTH_PENALTY = 0.5


class Index:
    def __init__(self, documents: Mapping[str, list[str]]) -> None:
        """Each document is a name with its terms."""
        usual_length = sum(map(len, documents.values())) / len(documents)
        self._count = len(documents)
        # For each term, how strongly each document that has it is about it.
        self._strengths: dict[str, dict[str, float]] = defaultdict(dict)
        for name, terms in documents.items():
            length = 1 - _LENGTH_PENALTY + _LENGTH_PENALTY * len(terms) / usual_length
            for term, times in Counter(terms).items():
                strength = times * (_SATURATION + 1) / (times + _SATURATION * length)
                self._strengths[term][name] = strength

    def __contains__(self, term: str) -> bool:
        return term in self._strengths

    def scores(self, query: Mapping[str, float]) -> dict[str, float]:
        """The score of each document that has a term of the query, the highest first.

        The query gives each of its terms a weight.
        """
        scores: dict[str, float] = defaultdict(float)
        for term, weight in query.items():
            strengths = self._strengths.get(term, {})
            rarity = math.log(1 + (self._count - len(strengths) + 0.5) / (len(strengths) + 0.5))
            for name, strength in strengths.items():
                scores[name] += weight * rarity * strength
        return dict(sorted(scores.items(), key=lambda item: -item[1]))
