"""What the captions of a log say of the rows that follow them."""

from ...details import NO_DETAILS, Detail, Details, texts_of
from ...places import Line, words_in
from ...vocabulary import Kind, Vocabulary
from ...vocabulary.captions import Likeness, likeness, mentions_a_summary, name_in
from ..captions import stated_on

_MOST_WORDS_IN_A_HEADING = 5


def as_one_detail(line: Line) -> Detail:
    return Detail(words_in(line.cells), line.filled_ids())


class Captions:
    """It is told of each line of a block, from the top."""

    def __init__(self, vocabulary: Vocabulary, may_name_the_player: bool) -> None:
        self._vocabulary, self._may_name_the_player = vocabulary, may_name_the_player
        self.details: Details = NO_DETAILS
        self.paragraph = 0
        # A caption such as "Records", under which nothing is a game until the next gap.
        self.summary = ""
        self._has_rows_below = False
        self._is_after_a_gap = True

    def see_gap(self) -> None:
        self.paragraph += 1
        self._is_after_a_gap = True
        if self._has_rows_below:
            self.summary = ""

    def see_row(self) -> None:
        self._has_rows_below, self._is_after_a_gap = True, False

    def see_caption(self, line: Line, may_be_a_title: bool) -> None:
        """Above all the games, even "Totals" and "Season 2" may be just the log's title."""
        whole = as_one_detail(line)
        if whole.text.startswith("("):
            return
        stated, rest = stated_on(line, self._vocabulary)
        if self._may_name_the_player:
            name = name_in(rest, self._vocabulary)
            if likeness(name, self._vocabulary) is Likeness.NAME:
                stated = {Kind.PLAYER: whole._replace(text=name), **stated}
        is_a_heading = self._is_after_a_gap and not may_be_a_title
        if is_a_heading and self._heads_a_summary(rest, is_dated=bool(stated)):
            self.summary, self._has_rows_below = whole.text, False
        elif stated:
            self.summary = ""
        if not texts_of(stated).items() <= texts_of(self.details).items():
            self.paragraph += 1
        self.details = {**self.details, **stated}
        self._is_after_a_gap = False

    def _heads_a_summary(self, text: str, is_dated: bool) -> bool:
        """Whether it is a caption such as "Season totals", and no remark on the next game."""
        kind = self._vocabulary[text].kind
        if is_dated:
            return kind is Kind.SUMMARY
        if text.endswith("!") or len(text.split()) > _MOST_WORDS_IN_A_HEADING:
            return False
        return kind is Kind.TOTAL or mentions_a_summary(text, self._vocabulary)
