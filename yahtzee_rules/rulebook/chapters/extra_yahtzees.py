"""The Yahtzee bonus and the Joker. What depends on the rules is asked of `decide`, with 44444."""

from collections.abc import Mapping
from dataclasses import replace

from ..._support.text import listed
from ...category import LOWER_BOXES, YAHTZEE, Category
from ...dice import Dice
from ...joker import JokerStep, decide, joker_in_force, offers
from ...rules import JokerRule, Rules
from ...scoring import PATTERN_POINTS, YAHTZEE_POINTS
from ...wording.sources import BONUS_PAGES, in_booklet, inference, joker_source, source
from ...wording.steps import JOKER_VALUES, steps_in_words
from ..topic import Answer, Chapter

CHAPTER = Chapter("Extra Yahtzees")
_ROLL = Dice("44444")
# Cards on which that roll is an extra Yahtzee, each with more of its boxes filled.
_AFTER_ZERO = {YAHTZEE: 0}
_UPPER_OPEN = {YAHTZEE: YAHTZEE_POINTS}
_UPPER_FILLED = _UPPER_OPEN | {Category.FOURS: 12}
_KINDS_FILLED = _UPPER_FILLED | {Category.THREE_OF_A_KIND: 0, Category.FOUR_OF_A_KIND: 0}
_LOWER_FILLED = dict.fromkeys(LOWER_BOXES, 0) | _UPPER_FILLED | {Category.CHANCE: 20}
_NO_BONUS = Answer(verdict="No, these rules have no Yahtzee bonus.", source=in_booklet(BONUS_PAGES))


def _points(card: Mapping[Category, int], box: Category, rules: Rules) -> int | None:
    """What the extra Yahtzee scores in the box, or None if it may not go there."""
    return offers(card, _ROLL, rules).get(box)


def _bonus(card: Mapping[Category, int], rules: Rules) -> int:
    return decide(card, _ROLL, rules).bonus


def _on_the_joker(rules: Rules, verdict: str, why: str = "") -> Answer:
    """An answer that was worked out with 50 in the Yahtzee box."""
    if joker_in_force(0, rules) is not rules.joker:
        why = f"{why} That is after a 50: by house rule there is no Joker after a zero.".lstrip()
    return Answer(verdict=verdict, why=why, source=joker_source(rules.joker))


def _with_last_step(rules: Rules, answer: Answer) -> Answer:
    """For an answer that mentions the Joker's last step: say so if that step is inferred."""
    last_step = decide(_LOWER_FILLED, _ROLL, rules).step
    if not inference(rules.joker, last_step, is_after_zero=False):
        return answer
    note = "only the zero in an upper box is inferred, from booklet E0950"
    return replace(answer, source=f"{answer.source}; {note}")


def _on_the_bonus(rules: Rules, verdict: str, why: str = "") -> Answer:
    return Answer(verdict=verdict, why=why, source=source(rules.joker, BONUS_PAGES))


def _resting_on(assumption: str, answer: Answer) -> Answer:
    """The answer, marked as inferred if there is an assumption behind it."""
    if not assumption:
        return answer
    return replace(answer, why=f"{answer.why} {assumption}".lstrip(), basis="inferred")


CHAPTER.add(
    "first-yahtzee",
    "Must a first Yahtzee go in the Yahtzee box?",
    Answer(
        verdict="No, while the Yahtzee box is open, five alike may go in any open box.",
        why="It is an ordinary roll there, with no bonus and no Joker. The Yahtzee box stays open.",
        source=in_booklet("pages 2, 5 and 6"),
    ),
)


@CHAPTER.answers("yahtzee-bonus", "What does a second Yahtzee score?")
def _yahtzee_bonus(rules: Rules) -> Answer:
    bonus = _bonus(_UPPER_OPEN, rules)
    if not bonus:
        verdict = "It scores only what its box gives, because these rules have no Yahtzee bonus."
        return _on_the_bonus(rules, verdict)
    holds = "50 or 0" if _bonus(_AFTER_ZERO, rules) else "50"
    return _on_the_bonus(
        rules,
        f"Each extra Yahtzee earns a bonus of {bonus}, if your Yahtzee box holds {holds}.",
        "Mark the bonus on your card, whatever the face. The roll must also fill an open box, and "
        "scores there too. While the Yahtzee box is still open there is no bonus, even if an "
        "earlier five alike went in another box.",
    )


@CHAPTER.answers("bonus-and-box", "Must I fill a box as well as taking the Yahtzee bonus?")
def _bonus_and_box(rules: Rules) -> Answer:
    bonus = _bonus(_UPPER_OPEN, rules)
    gets = f"the bonus of {bonus} too" if bonus else "nothing more, as there is no bonus"
    return _on_the_bonus(
        rules,
        "Yes, an extra Yahtzee fills one open box like any other turn.",
        f"With 50 in the Yahtzee box, you get that box's points and {gets}.",
    )


@CHAPTER.answers("bonus-after-zero", "Do I get the Yahtzee bonus after a zero in the Yahtzee box?")
def _bonus_after_zero(rules: Rules) -> Answer:
    if not rules.yahtzee_bonus:
        return _NO_BONUS
    why = "The zero stays, so you cannot have the 50, and the roll must fill another box."
    if bonus := _bonus(_AFTER_ZERO, rules):
        return _on_the_bonus(rules, f"Yes, it earns the bonus of {bonus} even after a zero.", why)
    answer = _on_the_bonus(rules, "No, with 0 in the Yahtzee box there is no Yahtzee bonus.", why)
    if rules.joker is JokerRule.NONE:
        return _resting_on(inference(rules.joker, JokerStep.ANY_BOX, is_after_zero=True), answer)
    return answer


@CHAPTER.answers("bonus-cap", "Are Yahtzee bonuses capped at three?")
def _bonus_cap(rules: Rules) -> Answer:
    if not rules.yahtzee_bonus:
        return _NO_BONUS
    return _on_the_bonus(
        rules,
        "No, there is no cap on Yahtzee bonuses.",
        f"With 50 in the Yahtzee box, each extra Yahtzee earns {_bonus(_UPPER_OPEN, rules)}. Each "
        "also fills a box, so a game has room for 12.",
    )


CHAPTER.add(
    "another-turn",
    "Does a Yahtzee give me another turn?",
    Answer(
        verdict="No, neither a Yahtzee nor its bonus gives another turn.",
        why="The roll fills a box and the turn ends, so everyone has 13 turns.",
        source=in_booklet("pages 2, 5 and 6"),
        basis="inferred",
    ),
)


def _where_it_goes(rules: Rules) -> str:
    steps = steps_in_words(rules.joker)
    if len(steps) == 1:
        return f"An extra Yahtzee may go in {steps[0]}."
    numbered = "; ".join(f"({number}) {step}" for number, step in enumerate(steps, 1))
    return f"An extra Yahtzee goes by the first of these steps that applies: {numbered}."


@CHAPTER.answers("joker", "What is the Joker rule, and where may an extra Yahtzee go?")
def _joker(rules: Rules) -> Answer:
    why = "A Yahtzee is an extra one if your Yahtzee box is already filled. Only open boxes count."
    if _points(_KINDS_FILLED, Category.LARGE_STRAIGHT, rules):
        why += f" With Joker values, {JOKER_VALUES}; other boxes score as usual."
    else:
        why += " This edition has no Joker, so every box scores as for an ordinary roll."
    if len(steps_in_words(rules.joker)) > 1:
        why += " The matching upper box of five 4s is Fours."
    return _with_last_step(rules, _on_the_joker(rules, _where_it_goes(rules), why))


@CHAPTER.answers("joker-upper-first", "Must an extra Yahtzee go in its matching upper box?")
def _joker_upper_first(rules: Rules) -> Answer:
    if _points(_UPPER_OPEN, Category.CHANCE, rules) is None:
        return _on_the_joker(
            rules,
            "Yes, while the matching upper box is open, an extra Yahtzee must go there.",
            f"So five 4s score {_points(_UPPER_OPEN, Category.FOURS, rules)} in Fours.",
        )
    return _on_the_joker(rules, "No, an extra Yahtzee may go in any open box.")


def _pattern_points(card: Mapping[Category, int], rules: Rules) -> str:
    """Such as "25 in Full House, 30 in Small Straight and 40 in Large Straight"."""
    return listed(f"{_points(card, box, rules)} in {box.label}" for box in PATTERN_POINTS)


def _as_a_pattern(card: Mapping[Category, int], rules: Rules) -> str:
    """The verdict for a card on which the extra Yahtzee may go in those boxes."""
    if _points(card, Category.LARGE_STRAIGHT, rules):
        return f"Yes, it scores {_pattern_points(card, rules)}."
    if _points(card, Category.FULL_HOUSE, rules):
        return f"Only as a Full House: it scores {_pattern_points(card, rules)}."
    return "No, it may go there but scores 0."


@CHAPTER.answers(
    "joker-upper-open",
    "May an extra Yahtzee score as a straight or Full House while its upper box is open?",
)
def _joker_upper_open(rules: Rules) -> Answer:
    if _points(_UPPER_OPEN, Category.LARGE_STRAIGHT, rules) is None:
        return _on_the_joker(rules, "No, it must go in the matching upper box while that is open.")
    return _on_the_joker(rules, _as_a_pattern(_UPPER_OPEN, rules))


@CHAPTER.answers(
    "joker-upper-filled",
    "May an extra Yahtzee score as a straight or Full House once its upper box is filled?",
)
def _joker_upper_filled(rules: Rules) -> Answer:
    if _points(_UPPER_FILLED, Category.LARGE_STRAIGHT, rules) is None:
        return _on_the_joker(
            rules,
            "No, unless Three and Four of a Kind are both filled too.",
            "While either is open, it must go in one of them. After that it may go in any open "
            f"lower box, and scores {_pattern_points(_KINDS_FILLED, rules)}.",
        )
    return _on_the_joker(rules, _as_a_pattern(_UPPER_FILLED, rules))


@CHAPTER.answers("joker-dump", "May I dump an extra Yahtzee in Aces, or another upper box, for 0?")
def _joker_dump(rules: Rules) -> Answer:
    if _points(_UPPER_FILLED, Category.ACES, rules) is not None:
        return _on_the_joker(
            rules, "Yes, an extra Yahtzee may take a zero in any other open upper box."
        )
    answer = _on_the_joker(
        rules,
        "No, not until its matching upper box and every lower box are filled.",
        "Then it must take a zero in an upper box of your choice.",
    )
    return _with_last_step(rules, answer)


@CHAPTER.answers("bonus-on-zero", "Do I get the Yahtzee bonus when the roll has to take a zero?")
def _bonus_on_zero(rules: Rules) -> Answer:
    decision = decide(_LOWER_FILLED, _ROLL, rules)
    if not decision.bonus:
        return _NO_BONUS
    answer = _on_the_bonus(
        rules,
        f"Yes, with 50 in the Yahtzee box you get the {decision.bonus} even if the roll scores 0.",
        "The bonus is for rolling the extra Yahtzee, wherever it then goes.",
    )
    return _resting_on(inference(rules.joker, decision.step, is_after_zero=False), answer)


@CHAPTER.answers("joker-after-zero", "Does the Joker rule apply after a zero in the Yahtzee box?")
def _joker_after_zero(rules: Rules) -> Answer:
    kinds_filled = _KINDS_FILLED | _AFTER_ZERO
    if not _points(kinds_filled, Category.LARGE_STRAIGHT, rules):
        verdict = "No, there is no Joker then, so five alike may go in any open box as it is."
        return Answer(verdict=verdict, source=joker_source(rules.joker))
    answer = _on_the_joker(
        rules,
        "Yes, the Joker rule applies after a zero just as it does after a 50.",
        _where_it_goes(rules),
    )
    step = decide(_AFTER_ZERO, _ROLL, rules).step
    return _resting_on(inference(rules.joker, step, is_after_zero=True), answer)
