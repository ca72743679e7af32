"""A saved game as a grid, with a row for each card in the form of the package's own exports."""

import re
from collections.abc import Mapping
from dataclasses import replace

from ..._support.saved import GAME_FORMAT
from ..._support.text import quoted
from ...category import BOXES
from ...errors import FormatError
from ...scorecard import Scorecard
from ..errors import SheetError
from ..places import Grid, Remark, Row, RowPaths, Sheet, grid_from, json_place

ONE_GAME_TO_A_SOURCE = "a saved game is read only by itself; give each as a file of its own"
_MARK = re.compile(rf'"format"\s*:\s*"{GAME_FORMAT}"')
_HEADER = ("player", "rules", *map(str, BOXES), "yahtzee_bonuses", "grand_total", "findings")


def is_saved_game(data: object) -> bool:
    """Whether this is the text or the data of one."""
    if isinstance(data, str):
        return bool(_MARK.search(data))
    return isinstance(data, Mapping) and str(data.get("format")) == GAME_FORMAT


def saved_game_grid(source: str, data: str | Mapping[str, object]) -> Grid:
    """The cards as they now stand. A player who resigned is in no result, and so has no row."""
    from ...game import Game  # only saved games need it

    if isinstance(data, str) and len(_MARK.findall(data)) > 1:
        raise SheetError(source, ONE_GAME_TO_A_SOURCE)
    try:
        game = Game.from_json(data) if isinstance(data, str) else Game.from_dict(data)
    except FormatError as error:
        raise SheetError(source, " ".join(str(error).splitlines())) from None
    resigned = set(game.resigned)
    if len(resigned) == len(game.players):
        raise SheetError(source, "every player of this saved game resigned, so no card counts")
    rows, paths, left_out = [_HEADER], [RowPaths("$")], []
    for seat, (player, card) in enumerate(game.cards.items()):
        path = f"$.players[{seat}]"
        if player in resigned:
            left_out.append(Remark(json_place(source, path), f"{quoted(player)} resigned"))
        else:
            rows.append(_row(player, card))
            paths.append(RowPaths(path))
    sheet = Sheet(
        source, form="a saved game", path="$", paths=paths, is_keyed=True, has_only_cards=True
    )
    return replace(grid_from(sheet, rows), left_out=left_out)


def _row(player: str, card: Scorecard) -> Row:
    boxes = [str(card.boxes.get(box, "")) for box in BOXES]
    # A saved game holds no total to check, and no findings.
    return (player, card.rules.name, *boxes, str(card.yahtzee_bonuses), "", "")
