"""The picture of a game: the cards on the left and the dice on the right, in 80 by 24."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import NamedTuple

from ... import Category, Scorecard, UpperBonusStatus, legal_placements, totals
from ..._support.tables import as_text
from ..._support.text import fitted, printable, width, win_words
from ...game import Game, Roll
from .console import can_show, styled

# So many lines leave room below them for a message and the prompt.
_HEIGHT = 17
_CARD_WIDTH = 39
_LABEL_WIDTH = 15
_SEATS_SHOWN = 4
_NAME_WIDTH = 22
# Until there are dice, their lines say what the players need, in two columns if there are many.
_DICE_HEIGHT = 6
_NEEDS_NAME_WIDTH = 9
_BOLD, _GREEN, _YELLOW = "1", "32", "33"
_PIPS = {
    1: "   | o |   ",
    2: "o  |   |  o",
    3: "o  | o |  o",
    4: "o o|   |o o",
    5: "o o| o |o o",
    6: "o o|o o|o o",
}
_DIE_WIDTH = 7
_TO_ASCII = str.maketrans("┌┐└┘─│●", "++++-|o")


class _Row(NamedTuple):
    label: str
    cells: list[str]
    style: str = ""


def draw(game: Game, commands: list[str]) -> str:
    panel = _final_scores(game) if game.is_over else [*_turn(game), "", *commands]
    rows = zip_longest(_cards(game), panel, fillvalue="")
    return "\n".join(f"{left}  {right}".rstrip() for left, right in rows)


def roll_text(roll: Roll) -> str:
    """The faces as they lie, with held dice in brackets."""
    faces = [f"[{face}]" if at in roll.held else str(face) for at, face in enumerate(roll.table)]
    return "".join(faces).replace("][", "")


def result(game: Game) -> str:
    if not game.is_over:
        return f"The game is not finished: it is in round {game.round}."
    if not game.winners:
        return "No one wins: every player has resigned."
    return printable(win_words(game.winners, dict(game.standings)[game.winners[0]]))


def _seats_shown(game: Game, most: int) -> range:
    """If not all fit, those shown begin with the player before the one whose turn it is."""
    count = min(len(game.players), most)
    seat = game.players.index(game.player) if game.player else 0
    first = min(max(seat - 1, 0), len(game.players) - count)
    return range(first, first + count)


def _cards(game: Game) -> list[str]:
    seats = _seats_shown(game, _SEATS_SHOWN)
    names = [game.players[seat] for seat in seats]
    cell_width = (_CARD_WIDTH - _LABEL_WIDTH) // max(len(names), 2)
    corner = ""
    if len(names) < len(game.players):
        corner = f"{seats.start + 1}-{seats.stop} of {len(game.players)}"
    heading = _Row(corner, _told_apart(names, cell_width - 1), _BOLD)
    return [_line(row, cell_width) for row in [heading, *_rows(game, names)]]


def _told_apart(names: list[str], room: int) -> list[str]:
    """The names cut to fit. Grandma and Grandpa begin alike, so they keep their endings too."""
    cut = [fitted(name, room) for name in names]
    half = (room - 1) // 2
    for at, name in enumerate(names):
        is_like_another = sum(fitted(other, room) == cut[at] for other in names) > 1
        if is_like_another and cut[at] != name:
            cut[at] = fitted(f"{name[:half]}.{name[-half:]}", room)
    return cut


def _rows(game: Game, names: list[str]) -> list[_Row]:
    all_cards = game.cards
    cards = [all_cards[name] for name in names]
    offers = legal_placements(game.card, game.table) if game.table else {}
    columns = [_box_cells(game, name, offers) for name in names]

    rows = []
    # The subtotals are left out, so that the card fits the screen.
    for box in Category:
        style = _GREEN if offers.get(box) else ""
        rows.append(_Row(box.label, [column[box] for column in columns], style))
        if box is Category.SIXES:
            label = f"Bonus at {game.rules.upper_bonus_threshold}"
            rows.append(_Row(label, list(map(_upper_bonus_cell, cards))))
    rows.append(_Row("Yahtzee bonus", [str(totals(card).yahtzee_bonus) for card in cards]))
    rows.append(_Row("Total", [str(totals(card).grand_total) for card in cards], _BOLD))
    return rows


def _box_cells(game: Game, name: str, offers: Mapping[Category, int]) -> dict[Category, str]:
    """Points that are on offer to the player are in brackets."""
    cells = dict.fromkeys(Category, "-" if name in game.resigned else ".")
    for box, points in game.cards[name].boxes.items():
        cells[box] = str(points)
    if name == game.player:
        for box, points in offers.items():
            cells[box] = f"({points})"
    return cells


def _upper_bonus_cell(card: Scorecard) -> str:
    sums = totals(card)
    if sums.upper_bonus_status is UpperBonusStatus.UNDECIDED:
        return f"{sums.upper}/{card.rules.upper_bonus_threshold}"
    return str(sums.upper_bonus)


def _line(row: _Row, cell_width: int) -> str:
    line = row.label.ljust(_LABEL_WIDTH)
    for cell in row.cells:
        line += " " * (cell_width - width(cell)) + cell
    line += " " * (_CARD_WIDTH - width(line))
    return styled(line, row.style) if row.style else line


def _turn(game: Game) -> list[str]:
    player = fitted(game.player or "", _NAME_WIDTH)
    title = styled(f"Round {game.round} of {len(Category)}: {player}", _BOLD)
    if not game.table:
        return [title, *_upper_bonus_needs(game)]
    dice = [_die(face, position in game.held) for position, face in enumerate(game.table)]
    return [title, f"Rolls left: {game.rolls_left}", *map(" ".join, zip(*dice, strict=True))]


def _upper_bonus_needs(game: Game) -> list[str]:
    """As many lines as the dice and their caption take."""
    if not game.rules.upper_bonus:
        return [""] * (1 + _DICE_HEIGHT)
    names = [game.players[seat] for seat in _seats_shown(game, 2 * _DICE_HEIGHT)]
    room = _NAME_WIDTH if len(names) <= _DICE_HEIGHT else _NEEDS_NAME_WIDTH
    cards, pairs = game.cards, []
    for name, shown in zip(names, _told_apart(names, room), strict=True):
        need = "left" if name in game.resigned else _need(cards[name])
        pairs.append([shown, need])
    first, second = pairs[:_DICE_HEIGHT], pairs[_DICE_HEIGHT:]
    rows = [left + right for left, right in zip_longest(first, second, fillvalue=["", ""])]
    lines = as_text(rows, flush_left=len(rows[0])).split("\n")
    return ["Still needed for the upper bonus:", *lines, *[""] * (_DICE_HEIGHT - len(lines))]


def _need(card: Scorecard) -> str:
    sums = totals(card)
    if sums.upper_bonus_status is UpperBonusStatus.UNDECIDED:
        return str(sums.upper_bonus_needed)
    return sums.upper_bonus_status.value


def _die(face: int, is_held: bool) -> list[str]:
    rows = [f"│{' '.join(row)}│".replace("o", "●") for row in _PIPS[face].split("|")]
    caption = f"{face} kept" if is_held else str(face)
    lines = ["┌─────┐", *rows, "└─────┘", caption.center(_DIE_WIDTH)]
    if not can_show("┌●"):
        lines = [line.translate(_TO_ASCII) for line in lines]
    if is_held:
        lines = [styled(line, _YELLOW) for line in lines]
    return lines


def _final_scores(game: Game) -> list[str]:
    heading = [styled("Final scores", _BOLD), ""]
    resigned, rows = set(game.resigned), []
    for name, total in game.standings:
        shown = fitted(name, _NAME_WIDTH)
        rows.append([f"{shown} (resigned)" if name in resigned else shown, str(total)])
    room = _HEIGHT - len(heading)
    if len(rows) > room:
        kept = room - 1
        rows = [*rows[:kept], [f"and {len(rows) - kept} more", ""]]
    return [*heading, *as_text(rows).split("\n")]
