"""By which rule a move is decided: an edition's step and its source, or a house rule."""

from ..category import YAHTZEE, Category
from ..dice import Dice
from ..joker import STEPS, decide, joker_in_force, offers
from ..rules import EDITION_NAMES, JokerRule, Rules, house_rules, without
from ..scorecard import Scorecard, totals
from ..tally import add_up
from .sources import OVER_63, inference, source


def deciding_house_rules(card: Scorecard, dice: Dice, box: Category) -> list[str]:
    """The house rules without which the move would be judged otherwise."""
    boxes, rules = card.boxes, card.rules

    def outcome(rules: Rules) -> object:
        if (points := offers(boxes, dice, rules).get(box)) is None:
            return None
        before, after = (add_up(b, 0, rules).upper_bonus for b in (boxes, {**boxes, box: points}))
        return points, decide(boxes, dice, rules).bonus, after - before

    deciding = [
        f"{field}={value}".lower()
        for field, value in house_rules(rules).items()
        if outcome(without(rules, field)) != outcome(rules)
    ]
    is_wild = joker_in_force(card[YAHTZEE], rules) is JokerRule.WILD and card[box] is None
    return [EDITION_NAMES[rules.joker]] * bool(
        is_wild and decide(boxes, dice, rules).step
    ) + deciding


def inferred(card: Scorecard, dice: Dice, box: Category) -> str:
    """What the ruling takes for granted; "" if its source, or a house rule, says it all."""
    rules, after_zero = card.rules, card[YAHTZEE] == 0
    is_settled = after_zero and rules.joker is JokerRule.NONE and rules.bonus_after_zero
    if card[box] is not None or is_settled or joker_in_force(card[YAHTZEE], rules) != rules.joker:
        return ""
    decision = decide(card.boxes, dice, rules)
    return inference(rules.joker, decision.step, after_zero, box not in decision.barred)


def authority(card: Scorecard, dice: Dice, box: Category) -> str:
    """The edition and step that decide the move, and how well they are attested."""
    rules, step = card.rules, decide(card.boxes, dice, card.rules).step
    steps = [line.name for line in STEPS[joker_in_force(card[YAHTZEE], rules)]]
    if card[box] is not None:
        clause = "one open box a turn"
    elif step is None:
        clause = f"scoring of {box.label}"
    elif len(steps) > 1:
        clause = f"Joker step {steps.index(step) + 1} of {len(steps)}"
    else:
        clause = "extra Yahtzees"
    heading = f"{EDITION_NAMES[rules.joker]}, {clause}"
    if deciding := deciding_house_rules(card, dice, box):
        return f"{heading} (decided by house rule: {', '.join(deciding)}). No edition has it."
    # The wild Joker changes nothing else, so other moves rest on the classic booklet.
    edition = JokerRule.FORCED if rules.joker is JokerRule.WILD else rules.joker
    assumed = inferred(card, dice, box)
    words = [
        f"{heading} ({'inferred, not stated' if assumed else 'stated'}).",
        f"Source: {source(edition, step if card[box] is None else None)}.",
        assumed,
    ]
    points, needed = offers(card.boxes, dice, rules).get(box), totals(card).upper_bonus_needed
    if edition is JokerRule.ORDERED and box.is_upper and needed and points == needed:
        words.append(OVER_63 * (rules.upper_bonus_threshold == 63))
    return " ".join(filter(None, words))
