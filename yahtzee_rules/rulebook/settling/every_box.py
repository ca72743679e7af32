"""Every legal box for a roll, under one edition or under all."""

from ..._prose.authority import joker_citation, rule_line
from ..._prose.situation import Situation
from ..._prose.steps import extra_yahtzee_words
from ..._support.tables import as_text
from ..._support.text import listed
from ...category import Category
from ...dice import Dice
from ...rules import EDITION_NAMES, PRESETS, edition_title
from ..reply import Reply
from .recalled import BONUS_NAMES, ByEdition, RecalledCard, SureRuling, sure_ruling

_NO_MOVES = "No moves: all 13 boxes are filled."


def judged(card: RecalledCard, dice: Dice) -> Reply:
    rules, moves = card.least.rules, _moves(card, dice)
    lines = [f"{dice} under {rules}:" if moves else _NO_MOVES, *map(_line, moves.values())]
    situation = Situation(card.least, dice, card.unknown)
    if sentences := extra_yahtzee_words(situation):
        lines.append(" ".join(sentences))
    if citation := joker_citation(situation):
        lines.append(rule_line(EDITION_NAMES[rules.joker], citation))
    return Reply("\n".join(lines), _data(card, dice, moves))


def compared(editions: ByEdition, dice: Dice) -> Reply:
    cards, impossible = editions
    moves = {name: _moves(card, dice) for name, card in cards.items()}
    rows = _rows_of(list(moves.values()))
    agree = all(len(set(row[1:])) == 1 for row in rows) and not impossible
    lines = [as_text([[str(dice), *cards], [], *rows]) if rows else _NO_MOVES, ""]
    if agree:
        lines.append("The editions agree.")
    else:
        titles = listed(edition_title(rules.joker) for rules in PRESETS.values())
        lines.append(f"The editions are {titles}. A dash is a box that is not allowed.")
    if any("?" in cell for row in rows for cell in row):
        lines.append(
            "A question mark is a bonus that depends on the points in a box given as 'filled'."
        )
    lines += [f"[{name}] {cause}" for name, cause in impossible.items()]
    each = [_data(card, dice, moves[name]) for name, card in cards.items()]
    data = {"agree": agree, "editions": each, "impossible_under": impossible}
    return Reply("\n".join(lines), data)


def _moves(card: RecalledCard, dice: Dice) -> dict[Category, SureRuling]:
    rulings = {box: sure_ruling(card, dice, box) for box in Category}
    return {box: found for box, found in rulings.items() if found.ruling.legal}


def _data(card: RecalledCard, dice: Dice, moves: dict[Category, SureRuling]) -> dict[str, object]:
    each_move = [found.move() for found in moves.values()]
    return {"rules": card.least.rules.name, "dice": list(dice), "moves": each_move}


def _rows_of(columns: list[dict[Category, SureRuling]]) -> list[list[str]]:
    allowed = [box for box in Category if any(box in moves for moves in columns)]
    return [[box.label, *(_cell(moves.get(box)) for moves in columns)] for box in allowed]


def _line(found: SureRuling) -> str:
    line = f"  {found.ruling.category.label:<15} {found.ruling.points:>3}"
    for field, name in BONUS_NAMES.items():
        points = found.move()[field]
        if points is None:
            line += f"  perhaps the {name}"
        elif points:
            line += f"  +{points} {name}"
    return line


def _cell(found: SureRuling | None) -> str:
    if found is None:
        return "-"
    if found.bonus() == "0":
        return str(found.ruling.points)
    return f"{found.ruling.points} + {found.bonus()}"
