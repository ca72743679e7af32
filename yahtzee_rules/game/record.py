"""The saved form of a game: its rules, its players and every action, as JSON."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from .._support.fields import object_schema
from .._support.saved import check_keys, check_saved
from .._support.text import printable, quoted
from ..category import Category
from ..dice import as_dice, read_faces
from ..errors import FormatError
from ..rules import Rules
from ..scorecard import CARD_SCHEMA, Scorecard
from .actions import Action, Placement, Resignation, Roll
from .seating import check_players

_FORMAT = "yahtzee-rules game"
_KEYS = ("format", "version", "rules", "players", "actions")
_NUMBERS = {"type": "array", "items": {"type": "integer"}}
_ACTION_SCHEMA = {
    "oneOf": [
        object_schema("Roll", player={"type": "string"}, hold=_NUMBERS, dice=_NUMBERS),
        object_schema(
            "Placement",
            player={"type": "string"},
            box={"type": "string"},
            points={"type": "integer"},
        ),
        object_schema("Resignation", player={"type": "string"}, resign={"const": True}),
    ]
}
SCHEMA = object_schema(
    "Game",
    optional=("cards",),
    format={"const": _FORMAT},
    version={"enum": [1, 2]},
    rules={"type": "string"},
    players={"type": "array", "items": {"type": "string"}, "minItems": 1},
    cards={"type": "array", "items": CARD_SCHEMA},
    actions={"type": "array", "items": _ACTION_SCHEMA},
)


def write_record(start: Mapping[str, Scorecard], actions: Sequence[Action]) -> str:
    """The record, with one action on each line, in the oldest version that can hold it."""
    cards = list(start.values())
    is_plain = not cards[0].boxes and not any(type(action) is Resignation for action in actions)
    header = {
        "format": _FORMAT,
        "version": 1 if is_plain else 2,
        "rules": cards[0].rules.name,
        "players": list(start),
    }
    parts = [f'  "{key}": {_json(value)}' for key, value in header.items()]
    lists: dict[str, Sequence[object]] = (
        {"cards": [c.to_dict() for c in cards]} if cards[0].boxes else {}
    )
    for key, items in (lists | {"actions": list(map(_action_data, actions))}).items():
        parts.append(f'  "{key}": [' + ",".join(f"\n    {_json(x)}" for x in items) + "\n  ]")
    return "{\n" + ",\n".join(parts) + "\n}\n"


def _json(value: object) -> str:
    readable = json.dumps(value, ensure_ascii=False)
    return readable if printable(readable) == readable else json.dumps(value)


def _action_data(action: Action) -> dict[str, object]:
    if isinstance(action, Roll):
        return {"player": action.player, "hold": action.held, "dice": action.table}
    if isinstance(action, Resignation):
        return {"player": action.player, "resign": True}
    return {"player": action.player, "box": action.category, "points": action.points}


def read_record(text: str | bytes) -> tuple[dict[str, Scorecard], list[Any]]:
    """Each player's card at the start, and the unread actions of a record."""
    try:
        if isinstance(text, str):
            text = text.removeprefix("\ufeff")
        data = json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, TypeError, RecursionError) as error:
        raise FormatError(f"not a saved game: it is not valid JSON ({error})") from None
    if not isinstance(data, dict) or data.get("format") != _FORMAT:
        raise FormatError(f'not a saved game: it lacks "format": "{_FORMAT}"')
    keys = (*_KEYS, "cards") if "cards" in data and data.get("version") != 1 else _KEYS
    check_saved(data, keys, 2, "the saved game")
    for key in keys[3:]:
        if not isinstance(data[key], list):
            raise FormatError(f"the saved game's {key} must be a list, not {quoted(data[key])}")
    rules, players = Rules.named(data["rules"]), check_players(data["players"])
    cards = [Scorecard(rules=rules)] * len(players)
    if "cards" in data:
        cards = list(map(Scorecard.from_dict, data["cards"]))
    if len(cards) != len(players) or cards[0].rules != rules:
        raise FormatError(f"the saved game needs a card under {rules} for each player")
    return dict(zip(players, cards, strict=True)), data["actions"]


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        raise ValueError(f"a key is given twice in {quoted(pairs)}")
    return data


def read_action(data: Any) -> Action:
    """An action of the right shape. Whether it is legal is for the game to say."""
    if isinstance(data, dict) and data.get("resign") is True:
        check_keys(data, ("player", "resign"), "a resignation")
        return Resignation(data["player"])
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
