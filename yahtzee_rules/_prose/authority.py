"""By which rule a move is decided: an edition's clause and its source, or a house rule."""

from dataclasses import dataclass

from ..category import YAHTZEE, Category
from ..dice import Dice
from ..joker import STEPS, JokerStep, decide
from ..rules import EDITION_NAMES, JokerRule, Rules, house_rules, setting, without
from ..scoring import score
from ..tally import add_up
from .situation import Situation
from .sources import BOX_PAGES, ONE_BOX_PAGE, inference, joker_source, source


@dataclass(frozen=True, kw_only=True)
class Citation:
    """One rule, and where it comes from: a source, or else a house rule."""

    clause: str
    source: str = ""
    house_rule: str = ""
    # What is taken for granted because the source does not say it.
    inference: str = ""
    # What the unknown boxes must hold for the source to state the rule.
    condition: str = ""

    @property
    def heading(self) -> str:
        """The clause and its standing."""
        if self.house_rule:
            return f"{self.clause} (decided by house rule: {self.house_rule})"
        if self.inference:
            return f"{self.clause} (inferred, not stated)"
        if self.condition:
            return f"{self.clause} (stated, for {self.condition})"
        return f"{self.clause} (stated)"


def citations(situation: Situation, box: Category) -> list[Citation]:
    """The rules that a ruling on this box rests on, the deciding one first."""
    found = []
    if situation.card[box] is not None:
        cited = source(situation.rules.joker, ONE_BOX_PAGE)
        found.append(Citation(clause="one open box a turn", source=cited))
    if joker := joker_citation(situation):
        found.append(joker)
    return found or [_scoring_citation(situation, box)]


def is_inferred(situation: Situation, box: Category) -> bool:
    """Whether the deciding rule is inferred, because the edition's source is silent on it."""
    return bool(citations(situation, box)[0].inference)


def joker_citation(situation: Situation) -> Citation | None:
    """The step that places an extra Yahtzee. It is the same whichever box is asked about."""
    rules, step, joker = situation.rules, situation.step, situation.joker
    if step is None or joker is None:
        return None
    clause = _joker_clause(joker, step)
    if joker is not rules.joker:
        return Citation(clause=clause, house_rule=setting(rules, "joker_after_zero"))
    if joker is JokerRule.WILD:
        return Citation(clause=clause, house_rule=EDITION_NAMES[joker])
    condition = ""
    if YAHTZEE in situation.unknown and inference(rules, step, is_after_zero=True):
        condition = "a 50 in Yahtzee"
    return Citation(
        clause=clause,
        source=joker_source(joker),
        inference=inference(rules, step, situation.is_after_zero),
        condition=condition,
    )


def _joker_clause(joker: JokerRule, step: JokerStep) -> str:
    steps = [each.name for each in STEPS[joker]]
    if len(steps) == 1:
        return "extra Yahtzees"
    return f"Joker step {steps.index(step) + 1} of {len(steps)}"


def _scoring_citation(situation: Situation, box: Category) -> Citation:
    rules, clause = situation.rules, f"scoring of {box.label}"
    if score(situation.dice, box, rules=rules) != score(situation.dice, box):
        return Citation(clause=clause, house_rule=setting(rules, "five_of_a_kind_is_full_house"))
    return Citation(clause=clause, source=source(rules.joker, BOX_PAGES[box]))


def rule_line(edition: str, citation: Citation) -> str:
    """The citation as a line of a ruling."""
    sentences = [f"Rule: {edition}, {citation.heading}."]
    if citation.house_rule:
        sentences.append("No edition has that house rule.")
    else:
        sentences.append(f"Source: {citation.source}.")
    if citation.inference:
        sentences.append(citation.inference)
    return " ".join(sentences)


def rule_lines(situation: Situation, box: Category) -> list[str]:
    """A line for each rule that is cited, and one for other house rules that change the result."""
    rules, cited = situation.rules, citations(situation, box)
    lines = [rule_line(EDITION_NAMES[rules.joker], citation) for citation in cited]
    already_named = {citation.house_rule for citation in cited}
    others = [name for name in _deciding_house_rules(situation, box) if name not in already_named]
    if others:
        lines.append(f"House rule: the points also depend on {', '.join(others)}.")
    return lines


def _deciding_house_rules(situation: Situation, box: Category) -> list[str]:
    """The house rules without which the move would surely earn something else."""
    rules, dice = situation.rules, situation.dice

    def is_deciding(field: str) -> bool:
        return all(
            _earnings(boxes, dice, box, rules) != _earnings(boxes, dice, box, without(rules, field))
            for boxes in situation.possible_boxes()
        )

    # This one decides only where the roll may go, which the Joker's citation covers.
    fields = [field for field in house_rules(rules) if field != "joker_after_zero"]
    return [setting(rules, field) for field in fields if is_deciding(field)]


def _earnings(boxes: dict[Category, int], dice: Dice, box: Category, rules: Rules) -> list[int]:
    """The Yahtzee bonus, and if the box may be used, its points and the upper bonus they bring."""
    decision = decide(boxes, dice, rules)
    if box in boxes or box in decision.barred:
        return [decision.bonus]
    points = decision.points[box]
    before, after = add_up(boxes, 0, rules), add_up({**boxes, box: points}, 0, rules)
    return [decision.bonus, points, after.upper_bonus - before.upper_bonus]
