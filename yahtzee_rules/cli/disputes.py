"""The reply to a question in a player's own words, for `rules` and for the prompt of `play`."""

from .. import HASBRO_2016, Category, Dice, Rules
from .._support.text import quoted, shortened
from ..dice import FIVE_ALIKE
from ..joker import matching_box
from ..rulebook import questions
from ..rulebook.matching import topics_for
from ..rulebook.question import answered
from ..rulebook.reading import read, rules_named_in
from ..rulebook.rolls import ROLL_ID, box_asked_about

_LIST_THEM = "see the list that 'yahtzee-rules rules' prints"


class Reply:
    def __init__(self, words: str, rules: Rules) -> None:
        self._words, self._given = words, rules
        self.rules = rules_named_in(words, rules)
        self.questions = questions(words, rules=self.rules)

    def __str__(self) -> str:
        if not self.questions:
            return (
                f"No question here fits {quoted(shortened(self._words))}. Ask one thing at a time, "
                f"in English, or {_LIST_THEM}. For strategy, try advise or odds."
            )
        return "\n\n".join([*map(str, self.questions), self._ending()])

    def for_one_screen(self) -> str:
        """Only the best answer, which any more would push off the top."""
        if not self.questions:
            return str(self)
        best, *others = topics_for(read(self._words))
        lines = [str(answered(best, self.rules, is_brief=True)), self._whose()]
        for other in others:
            if other.id != ROLL_ID:
                lines.append(f"{other.question} To ask that, type: rules {other.id}")
        return "\n".join(lines)

    def _whose(self) -> str:
        if self.rules == self._given:
            return f"The rules are {self.rules}."
        return f"The rules are {self.rules}, which your words name, and not {self._given}."

    def _ending(self) -> str:
        lines = [f"{self._whose()} If you meant another question, {_LIST_THEM}."]
        reading = read(self._words)
        if reading.dice in FIVE_ALIKE:
            box = box_asked_about(reading.dice, reading.boxes)
            lines.append(how_to_judge(reading.dice, box, self.rules))
        return "\n".join(lines)


def how_to_judge(five_alike: Dice, box: Category | None, rules: Rules) -> str:
    matching = matching_box(five_alike)
    box = box or matching
    card = "yahtzee=50"
    if box is not matching:
        card += f", {matching}=filled"
    command = f'yahtzee-rules judge {five_alike} "{box.label.lower()}" --card "{card}"'
    if rules != HASBRO_2016:
        command += f' --rules "{rules}"'
    return f"For a ruling on your own card, list its filled boxes in place of these:\n{command}"
