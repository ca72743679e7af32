"""The picture of a game: the card on the left and the dice on the right, in 80 by 24."""

from itertools import zip_longest

from ... import Category, legal_placements, totals
from ..._support.tables import as_text
from ..._support.text import fitted, printable, width
from ...game import Game, Roll
from ...wording.results import win_words
from .console import can_show, styled

_CARD_WIDTH = 39
_LABEL_WIDTH = 15
_SEATS_SHOWN = 3
_BOLD, _GREEN, _YELLOW = "1", "32", "33"
_PIPS = {
    1: "   | o |   ",
    2: "o  |   |  o",
    3: "o  | o |  o",
    4: "o o|   |o o",
    5: "o o| o |o o",
    6: "o o|o o|o o",
}


def draw(game: Game, commands: list[str]) -> str:
    """17 lines, which leaves room below them for a message and the prompt."""
    panel = _standings(game) if game.is_over else [*_turn(game), "", *commands]
    rows = zip_longest(_card(game), panel[:17], fillvalue=" " * _CARD_WIDTH)
    return "\n".join(f"{left}  {right}".rstrip() for left, right in rows)


def roll_text(roll: Roll) -> str:
    """The faces as they lie, with held dice in brackets."""
    return "".join(
        f"[{f}]" if at in roll.held else str(f) for at, f in enumerate(roll.table)
    ).replace("][", "")


def result(game: Game) -> str:
    if not game.is_over:
        return f"The game is not finished: it is in round {game.round}."
    if not game.winners:
        return "No one wins: every player has resigned."
    return printable(win_words(game.winners, game.standings[0][1]))


def _card(game: Game) -> list[str]:
    seat = game.players.index(game.player) if game.player else 0
    first = max(min(seat - 1, len(game.players) - _SEATS_SHOWN), 0)
    names = game.players[first : first + _SEATS_SHOWN]
    offers = legal_placements(game.card, game.table) if game.table else {}
    room = (_CARD_WIDTH - _LABEL_WIDTH) // max(len(names), 2)
    columns = [
        [fitted(name, room - 1), *_column(game, name, offers if name == game.player else {})]
        for name in names
    ]
    labels = [box.label for box in Category]
    upper_bonus = f"Bonus at {game.rules.upper_bonus_threshold}"
    seats = f"{first + 1}-{first + len(names)} of {len(game.players)}" * (names != game.players)
    labels = [seats, *labels[:6], upper_bonus, *labels[6:], "Yahtzee bonus", "Total"]
    lines = []
    for label, *cells in zip(labels, *columns, strict=True):
        line = label.ljust(_LABEL_WIDTH) + "".join(
            " " * (room - width(cell)) + cell for cell in cells
        )
        line += " " * (_CARD_WIDTH - width(line))
        if label in (seats, "Total"):
            line = styled(line, _BOLD)
        elif any(box.label == label and points for box, points in offers.items()):
            line = styled(line, _GREEN)
        lines.append(line)
    return lines


def _column(game: Game, name: str, offers: dict[Category, int]) -> list[str]:
    """A player's cells. Points on offer are in brackets."""
    card = game.cards[name]
    sums = totals(card)
    cells = dict.fromkeys(Category, "-" if name in game.resigned else ".") | {
        box: str(p) for box, p in card.boxes.items()
    }
    boxes = list((cells | {box: f"({points})" for box, points in offers.items()}).values())
    bonus = str(sums.upper_bonus)
    if sums.upper_bonus_status == "undecided":
        bonus = f"{sums.upper}/{game.rules.upper_bonus_threshold}"
    return [*boxes[:6], bonus, *boxes[6:], str(sums.yahtzee_bonus), str(sums.grand_total)]


def _turn(game: Game) -> list[str]:
    title = styled(f"Round {game.round} of 13: {fitted(game.player or '', 22)}", _BOLD)
    if not game.table:
        return [title, "Rolls left: 3", *[""] * 6]
    dice = [_die(face, position in game.held) for position, face in enumerate(game.table)]
    return [title, f"Rolls left: {game.rolls_left}", *map(" ".join, zip(*dice, strict=True))]


def _die(face: int, is_held: bool) -> list[str]:
    rows = [f"│{' '.join(row)}│".replace("o", "●") for row in _PIPS[face].split("|")]
    lines = ["┌─────┐", *rows, "└─────┘", (f"{face} kept" if is_held else str(face)).center(7)]
    if not can_show("┌●"):
        lines = [line.translate(str.maketrans("┌┐└┘─│●", "++++-|o")) for line in lines]
    return [styled(line, _YELLOW) for line in lines] if is_held else lines


def _standings(game: Game) -> list[str]:
    rows = [
        [fitted(name, 22) + " (resigned)" * (name in game.resigned), str(total)]
        for name, total in game.standings
    ]
    rows[14:] = [[f"and {len(rows) - 14} more", ""]] if len(rows) > 15 else rows[14:]
    return [styled("Final scores", _BOLD), "", *as_text(rows).split("\n")]
