"""`yahtzee-rules moves`"""

from argparse import Namespace

from ... import Category, Dice, Rules
from ..._prose.authority import joker_citation, rule_line
from ..._prose.situation import Situation
from ..._prose.steps import extra_yahtzee_words
from ..._support.tables import Table, as_text
from ..._support.text import listed
from ...rules import EDITION_NAMES, PRESETS, edition_title
from ..answers import BONUS_NAMES, Answer, answer
from ..arguments import Recalled, recalled_from, rules_from, under_each_edition, wants_all
from ..terminal.console import FINE, print_json, say
from ..without_card import cases_data, do_editions_agree, needs_cases, say_cases, say_if_no_card

_NO_MOVES = "No moves: all 13 boxes are filled."


def run(options: Namespace) -> int:
    dice = Dice(" ".join(options.dice))
    if needs_cases(options, dice) and not options.json:
        say_cases(options, dice, None)
        return FINE
    if wants_all(options):
        _compare_editions(options, dice)
        return FINE
    rules = rules_from(options)
    card = recalled_from(options, rules)
    moves = _moves(card, dice)
    if options.json:
        print_json(_data(options, rules, dice, moves))
        return FINE
    print(f"{dice} under {rules}:" if moves else _NO_MOVES)
    for found in moves.values():
        print(_line(found))
    situation = Situation(card.least, dice, card.unknown)
    if sentences := extra_yahtzee_words(situation):
        say(" ".join(sentences))
    if citation := joker_citation(situation):
        say(rule_line(EDITION_NAMES[rules.joker], citation))
    say_if_no_card(options)
    return FINE


def _line(found: Answer) -> str:
    line = f"  {found.ruling.category.label:<15} {found.ruling.points:>3}"
    for field, name in BONUS_NAMES.items():
        points = found.move()[field]
        if points is None:
            line += f"  perhaps the {name}"
        elif points:
            line += f"  +{points} {name}"
    return line


def _moves(card: Recalled, dice: Dice) -> dict[Category, Answer]:
    return {box: found for box in Category if (found := answer(card, dice, box)).ruling.legal}


def _data(
    options: Namespace, rules: Rules, dice: Dice, moves: dict[Category, Answer]
) -> dict[str, object]:
    data: dict[str, object] = {
        "rules": rules.name,
        "dice": dice.faces,
        "moves": [found.move() for found in moves.values()],
    }
    if needs_cases(options, dice):
        data |= cases_data(dice, None, rules)
    return data


def _compare_editions(options: Namespace, dice: Dice) -> None:
    editions, impossible = under_each_edition(options, lambda card: _moves(card, dice))
    rows = [
        [box.label, *(_cell(moves.get(box)) for moves in editions.values())]
        for box in Category
        if any(box in moves for moves in editions.values())
    ]
    agree = all(len(set(row[1:])) == 1 for row in rows) and not impossible
    if options.json:
        each = [_data(options, PRESETS[name], dice, moves) for name, moves in editions.items()]
        if needs_cases(options, dice):
            agree = do_editions_agree(dice, None)
        print_json({"agree": agree, "editions": each, "impossible_under": impossible})
    else:
        _print_comparison([[str(dice), *editions], [], *rows], agree, impossible)
        say_if_no_card(options)


def _print_comparison(table: Table, agree: bool, impossible: dict[str, str]) -> None:
    _heading, _rule, *rows = table
    print(as_text(table) if rows else _NO_MOVES)
    if agree:
        print("\nThe editions agree.")
    else:
        titles = listed(edition_title(rules.joker) for rules in PRESETS.values())
        say(f"\nThe editions are {titles}. A dash is a box that is not allowed.")
    if any("?" in cell for row in rows for cell in row):
        say("A question mark is a bonus that depends on the points in a box given as 'filled'.")
    for name, cause in impossible.items():
        say(f"[{name}] {cause}")


def _cell(found: Answer | None) -> str:
    if found is None:
        return "-"
    if found.bonus() == "0":
        return str(found.ruling.points)
    return f"{found.ruling.points} + {found.bonus()}"
