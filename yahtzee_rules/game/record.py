"""The saved form of a game: its rules, its players and every action, as JSON."""

import json
from collections.abc import Iterable
from typing import Any

from ..category import Category
from ..dice import as_dice, read_faces
from ..errors import FormatError
from ..rules import Rules
from ..saved import check_keys, check_saved
from ..text import printable, quoted
from .actions import Action, Placement, Roll

_FORMAT = "yahtzee-rules game"
_VERSION = 1


def write_record(rules: Rules, players: Iterable[str], actions: Iterable[Action]) -> str:
    """The record, with one action on each line."""
    header = {"format": _FORMAT, "version": _VERSION, "rules": rules.name, "players": list(players)}
    lines = [f'  "{key}": {_json(value)},\n' for key, value in header.items()]
    listed = ",".join(f"\n    {_json(_action_data(action))}" for action in actions)
    return "{\n" + "".join(lines) + f'  "actions": [{listed}\n  ]\n}}\n'


def _json(value: object) -> str:
    readable = json.dumps(value, ensure_ascii=False)
    return readable if printable(readable) == readable else json.dumps(value)


def _action_data(action: Action) -> dict[str, object]:
    if isinstance(action, Roll):
        return {"player": action.player, "hold": action.held, "dice": action.table}
    return {"player": action.player, "box": action.category, "points": action.points}


def read_record(text: str | bytes) -> tuple[Rules, list[str], list[Any]]:
    """The rules, the players and the unread actions of a record."""
    try:
        if isinstance(text, str):
            text = text.removeprefix("\ufeff")
        data = json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, TypeError, RecursionError) as error:
        raise FormatError(f"not a saved game: it is not valid JSON ({error})") from None
    if not isinstance(data, dict) or data.get("format") != _FORMAT:
        raise FormatError(f'not a saved game: it lacks "format": "{_FORMAT}"')
    keys = ("format", "version", "rules", "players", "actions")
    check_saved(data, keys, _VERSION, "the saved game")
    for key in ("players", "actions"):
        if not isinstance(data[key], list):
            raise FormatError(f"the saved game's {key} must be a list, not {quoted(data[key])}")
    return Rules.named(data["rules"]), data["players"], data["actions"]


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        raise ValueError(f"a key is given twice in {quoted(pairs)}")
    return data


def read_action(data: Any) -> Action:
    """An action of the right shape. Whether it is legal is for the game to say."""
    if isinstance(data, dict) and "box" in data:
        check_keys(data, ("player", "box", "points"), "a placement")
        if type(data["points"]) is not int:
            raise FormatError(f"points is {quoted(data['points'])}; expected a whole number")
        return Placement(data["player"], Category(data["box"]), data["points"])
    check_keys(data, ("player", "hold", "dice"), "a roll")
    as_dice(data["dice"])
    if not isinstance(data["hold"], list):
        raise FormatError(f"hold is {quoted(data['hold'])}; expected a list of positions")
    return Roll(data["player"], read_faces(data["dice"]), tuple(data["hold"]))
