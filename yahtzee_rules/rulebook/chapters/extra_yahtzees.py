"""The Yahtzee bonus and the Joker. What depends on the rules is asked of `decide`, with 44444."""

from collections.abc import Mapping
from dataclasses import replace

from ..._prose.sources import (
    BONUS_PAGES,
    NO_BONUS_IS_INFERRED,
    bonus_source,
    in_booklet,
    inference,
    joker_source,
)
from ..._prose.steps import JOKER_VALUES, steps_in_words
from ..._support.text import listed
from ...category import LOWER_BOXES, YAHTZEE, Category
from ...dice import Dice
from ...joker import decide, joker_in_force, offers
from ...rules import JokerRule, Rules
from ...scoring import PATTERN_POINTS, YAHTZEE_POINTS
from ..topic import Answer

_ROLL = Dice("44444")
# Cards on which that roll is an extra Yahtzee, each with more of its boxes filled.
_AFTER_ZERO = {YAHTZEE: 0}
_UPPER_OPEN = {YAHTZEE: YAHTZEE_POINTS}
_UPPER_FILLED = _UPPER_OPEN | {Category.FOURS: 12}
_KINDS_FILLED = _UPPER_FILLED | {Category.THREE_OF_A_KIND: 0, Category.FOUR_OF_A_KIND: 0}
_LOWER_FILLED = dict.fromkeys(LOWER_BOXES, 0) | _UPPER_FILLED | {Category.CHANCE: 20}
_NO_BONUS = Answer(verdict="These rules have no Yahtzee bonus.", source=in_booklet(BONUS_PAGES))


def _points(card: Mapping[Category, int], box: Category, rules: Rules) -> int | None:
    """What the extra Yahtzee scores in the box, or None if it may not go there."""
    return offers(card, _ROLL, rules).get(box)


def _bonus(card: Mapping[Category, int], rules: Rules) -> int:
    return decide(card, _ROLL, rules).bonus


def _on_the_joker(rules: Rules, what_follows: str, why: str = "") -> Answer:
    """An answer on five alike that opens by saying when that is an extra Yahtzee."""
    state = "is filled"
    if joker_in_force(0, rules) is not rules.joker:
        state = "holds 50"
        why = f"{why} By house rule there is no Joker after a zero.".lstrip()
    verdict = f"Once your Yahtzee box {state}, five alike {what_follows}."
    answer = Answer(verdict=verdict, why=why, source=joker_source(rules.joker))
    return _resting_on(_inference(_UPPER_OPEN, rules), answer)


def _inference(card: Mapping[Category, int], rules: Rules) -> str:
    """What a ruling on this card takes for granted, or ""."""
    return inference(rules, decide(card, _ROLL, rules).step, is_after_zero=card[YAHTZEE] == 0)


def _with_last_step(rules: Rules, answer: Answer) -> Answer:
    """For an answer that mentions the Joker's last step: say so if that step alone is inferred."""
    if answer.basis == "inferred" or not _inference(_LOWER_FILLED, rules):
        return answer
    note = "only the zero in an upper box is inferred, from booklet E0950"
    return replace(answer, source=f"{answer.source}; {note}")


def _on_the_bonus(rules: Rules, verdict: str, why: str = "") -> Answer:
    return Answer(verdict=verdict, why=why, source=bonus_source(rules.joker))


def _resting_on(assumption: str, answer: Answer) -> Answer:
    """The answer, marked as inferred if there is an assumption behind it."""
    if not assumption:
        return answer
    return replace(answer, why=f"{answer.why} {assumption}".lstrip(), basis="inferred")


def yahtzee_bonus(rules: Rules) -> Answer:
    bonus = _bonus(_UPPER_OPEN, rules)
    if not bonus:
        verdict = (
            "A second Yahtzee scores only in a box, because these rules have no Yahtzee bonus."
        )
        return _on_the_bonus(rules, verdict)
    holds = "50 or 0" if _bonus(_AFTER_ZERO, rules) else "50"
    answer = _on_the_bonus(
        rules,
        f"Each extra Yahtzee earns a bonus of {bonus}, if your Yahtzee box holds {holds}.",
        "Mark the bonus on your card, whatever the face. The roll must also fill an open box, and "
        "scores there too. While the Yahtzee box is still open there is no bonus, even if an "
        "earlier five alike went in another box.",
    )
    if rules.joker is JokerRule.NONE:
        return _resting_on(_inference(_AFTER_ZERO, rules), answer)
    return answer


def chips(rules: Rules) -> Answer:
    bonus = _bonus(_UPPER_OPEN, rules)
    why = "These rules have no Yahtzee bonus, so they need no chips."
    if bonus:
        why = f"Each is worth {bonus} in the grand total. A mark on the card does the same job."
    return Answer(
        verdict="In the older sets that have chips, each chip marks one Yahtzee bonus.",
        why=why,
        source="the chips of older sets, for which we have no page to cite",
        basis="inferred",
    )


def bonus_and_box(rules: Rules) -> Answer:
    bonus = _bonus(_UPPER_OPEN, rules)
    gets = f"the bonus of {bonus} too" if bonus else "nothing more, as there is no bonus"
    answer = _on_the_bonus(
        rules,
        "An extra Yahtzee must fill one open box, like any other turn.",
        f"With 50 in the Yahtzee box, you get the points of the box that it fills and {gets}.",
    )
    return _resting_on(_inference(_UPPER_OPEN, rules), answer)


def bonus_after_zero(rules: Rules) -> Answer:
    if not rules.yahtzee_bonus:
        return _NO_BONUS
    why = "The zero stays, so you cannot have the 50, and the roll must fill another box."
    if bonus := _bonus(_AFTER_ZERO, rules):
        verdict = f"With 0 in your Yahtzee box, five alike still earns the bonus of {bonus}."
        return _on_the_bonus(rules, verdict, why)
    verdict = "With 0 in your Yahtzee box, five alike earns no Yahtzee bonus."
    answer = _on_the_bonus(rules, verdict, why)
    if rules.joker is JokerRule.NONE:
        return _resting_on(NO_BONUS_IS_INFERRED, answer)
    return answer


def bonus_cap(rules: Rules) -> Answer:
    if not rules.yahtzee_bonus:
        return _NO_BONUS
    return _on_the_bonus(
        rules,
        "There is no cap on the number of Yahtzee bonuses.",
        f"With 50 in the Yahtzee box, each extra Yahtzee earns {_bonus(_UPPER_OPEN, rules)}. Each "
        "also fills a box, so a game has room for 12.",
    )


def _where_it_goes(rules: Rules) -> str:
    steps = steps_in_words(rules.joker)
    if len(steps) == 1:
        return f"may go in {steps[0]}"
    numbered = "; ".join(f"({number}) {step}" for number, step in enumerate(steps, 1))
    return f"goes by the first of these steps that applies: {numbered}"


def joker(rules: Rules) -> Answer:
    why = "Such a roll is called an extra Yahtzee. Only open boxes count."
    if _points(_KINDS_FILLED, Category.LARGE_STRAIGHT, rules):
        why += f" With Joker values, {JOKER_VALUES}; other boxes score as usual."
    else:
        why += " This edition has no Joker, so every box scores as for an ordinary roll."
    if len(steps_in_words(rules.joker)) > 1:
        why += " The matching upper box of five 4s is Fours."
    return _with_last_step(rules, _on_the_joker(rules, _where_it_goes(rules), why))


def joker_upper_first(rules: Rules) -> Answer:
    if _points(_UPPER_OPEN, Category.CHANCE, rules) is None:
        return _on_the_joker(
            rules,
            "must go in its matching upper box if that box is open",
            f"So five 4s score {_points(_UPPER_OPEN, Category.FOURS, rules)} in Fours.",
        )
    return _on_the_joker(rules, "may go in any open box, even if its matching upper box is open")


def _pattern_points(card: Mapping[Category, int], rules: Rules) -> str:
    """Such as "25 in Full House, 30 in Small Straight or 40 in Large Straight"."""
    return listed((f"{_points(card, box, rules)} in {box.label}" for box in PATTERN_POINTS), "or")


def _as_a_pattern(card: Mapping[Category, int], rules: Rules) -> str:
    """For a card on which the extra Yahtzee may go in those boxes."""
    if any(_points(card, box, rules) for box in PATTERN_POINTS):
        return f"may score {_pattern_points(card, rules)}"
    return "scores 0 as a straight or Full House"


def joker_upper_open(rules: Rules) -> Answer:
    if _points(_UPPER_OPEN, Category.LARGE_STRAIGHT, rules) is None:
        return _on_the_joker(
            rules,
            "may not be a straight or Full House while its matching upper box is open, and must "
            "go in that upper box",
        )
    scores = _as_a_pattern(_UPPER_OPEN, rules)
    return _on_the_joker(rules, f"{scores} while its matching upper box is open")


def joker_upper_filled(rules: Rules) -> Answer:
    if _points(_UPPER_FILLED, Category.LARGE_STRAIGHT, rules) is None:
        return _on_the_joker(
            rules,
            "may be a straight or Full House only if its matching upper box, Three of a Kind and "
            "Four of a Kind are all filled",
            f"Then it scores {_pattern_points(_KINDS_FILLED, rules)}. With only the upper box "
            "filled, it must go in Three or Four of a Kind while either is open.",
        )
    scores = _as_a_pattern(_UPPER_FILLED, rules)
    return _on_the_joker(rules, f"{scores} when its matching upper box is filled too")


def joker_dump(rules: Rules) -> Answer:
    if _points(_UPPER_FILLED, Category.ACES, rules) is not None:
        return _on_the_joker(rules, "may take a zero in any open upper box of another face")
    answer = _on_the_joker(
        rules,
        "may take a zero in the upper box of another face only if its matching upper box and "
        "every lower box are filled",
        "Then it must take that zero, in an open upper box of your choice.",
    )
    return _with_last_step(rules, answer)


def bonus_on_zero(rules: Rules) -> Answer:
    bonus = _bonus(_LOWER_FILLED, rules)
    if not bonus:
        return _NO_BONUS
    answer = _on_the_bonus(
        rules,
        f"With 50 in your Yahtzee box, five alike earns the bonus of {bonus} even if it scores 0 "
        "in the box that it fills.",
        "The bonus is for rolling the extra Yahtzee, wherever it then goes.",
    )
    return _resting_on(_inference(_LOWER_FILLED, rules), answer)


def joker_after_zero(rules: Rules) -> Answer:
    verdict = "With 0 in your Yahtzee box, the Joker rule applies just as it does with 50."
    why = f"Five alike {_where_it_goes(rules)}."
    if not _points(_KINDS_FILLED | _AFTER_ZERO, Category.LARGE_STRAIGHT, rules):
        verdict = "With 0 in your Yahtzee box, five alike is no Joker, and may go in any open box."
        why = "It scores there as an ordinary roll."
    answer = Answer(verdict=verdict, why=why, source=joker_source(rules.joker))
    return _resting_on(_inference(_AFTER_ZERO, rules), answer)
