"""A saved game as cards, in the form of the package's own exports."""

import re
from collections.abc import Mapping

from ..._support.saved import GAME_FORMAT
from ..._support.text import quoted
from ...category import BOXES
from ...errors import FormatError
from ..book import Book
from ..errors import SheetError
from ..ledger import Note
from ..names import names_text

ONE_GAME_TO_A_SOURCE = "a saved game is read only by itself; give each as a file of its own"
_MARK = re.compile(rf'"format"\s*:\s*"{GAME_FORMAT}"')


def is_saved_game(data: object) -> bool:
    """Whether this is the text or the data of one."""
    if isinstance(data, str):
        return bool(_MARK.search(data))
    return isinstance(data, Mapping) and str(data.get("format")) == GAME_FORMAT


def cards_of_saved_game(book: Book, data: str | Mapping[str, object]) -> dict[str, object]:
    """The cards as they now stand. A player who resigned has none, and is named on the others."""
    from ...game import Game  # only saved games need it

    source = book.source
    if isinstance(data, str) and len(_MARK.findall(data)) > 1:
        raise SheetError(source, ONE_GAME_TO_A_SOURCE)
    try:
        game = Game.from_json(data) if isinstance(data, str) else Game.from_dict(data)
    except FormatError as error:
        raise SheetError(source, " ".join(str(error).splitlines())) from None
    resigned = set(game.resigned)
    if len(resigned) == len(game.players):
        raise SheetError(source, "every player of this saved game resigned, so no card counts")
    leavers = names_text(game.resigned)
    seats: list[object] = []
    for player, card in game.cards.items():
        boxes = {box.value: card.boxes.get(box) for box in BOXES}
        own = {"player": player, "rules": card.rules.name, **boxes}
        # A saved game holds no total to check, and no findings.
        own |= {"yahtzee_bonuses": card.yahtzee_bonuses, "grand_total": None, "findings": None}
        own["resigned"] = leavers
        own["date"] = game.tags.get("date")
        seats.append(None if player in resigned else own)
    book.left_out += [Note(source, f"{quoted(player)} resigned") for player in game.resigned]
    return {"players": seats}
