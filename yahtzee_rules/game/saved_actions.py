"""The saved form of each action."""

from collections.abc import Mapping
from typing import Any

from .._support.fields import object_schema
from .._support.saved import check_keys
from .._support.text import quoted
from ..category import Category
from ..dice import as_dice, read_faces
from ..errors import FormatError
from .actions import Action, Correction, Placement, Resignation, Roll, WrittenTurn

_TEXT, _NUMBER = {"type": "string"}, {"type": "integer"}
_NUMBERS = {"type": "array", "items": _NUMBER}
_ROLL = object_schema("Roll", player=_TEXT, hold=_NUMBERS, dice=_NUMBERS)
_PLACEMENT = object_schema("Placement", player=_TEXT, box=_TEXT, points=_NUMBER)
_RESIGNATION = object_schema("Resignation", player=_TEXT, resign={"const": True})
_WRITTEN_TURN = object_schema(
    "WrittenTurn", player=_TEXT, write=_TEXT, points=_NUMBER, yahtzee_bonus={"type": "boolean"}
)
_CORRECTION = object_schema(
    "Correction",
    player=_TEXT,
    correct=_TEXT,
    was=_NUMBER,
    to=_TEXT,
    points=_NUMBER,
    yahtzee_bonuses=_NUMBER,
)
ACTION_SCHEMA = {"oneOf": [_ROLL, _PLACEMENT, _RESIGNATION, _WRITTEN_TURN, _CORRECTION]}


def action_data(action: Action) -> dict[str, Any]:
    player = action.player
    if isinstance(action, Roll):
        return {"player": player, "hold": list(action.held), "dice": list(action.table)}
    if isinstance(action, Placement):
        return {"player": player, "box": action.category.value, "points": action.points}
    if isinstance(action, WrittenTurn):
        return {
            "player": player,
            "write": action.category.value,
            "points": action.points,
            "yahtzee_bonus": action.yahtzee_bonus,
        }
    if isinstance(action, Correction):
        return {
            "player": player,
            "correct": action.category.value,
            "was": action.was,
            "to": action.to.value,
            "points": action.points,
            "yahtzee_bonuses": action.yahtzee_bonuses,
        }
    return {"player": player, "resign": True}


def read_action(data: Any) -> Action:
    """An action of the right shape. Whether it is legal is for the game to say."""
    if not isinstance(data, Mapping):
        raise FormatError(f"an action must be an object, not {quoted(data)}")
    if data.get("resign") is True:
        check_keys(data, _RESIGNATION["required"], "a resignation")
        return Resignation(data["player"])
    if "write" in data:
        return _written_turn(data)
    if "correct" in data:
        return _correction(data)
    if "box" in data:
        check_keys(data, _PLACEMENT["required"], "a placement")
        return Placement(data["player"], Category(data["box"]), _number(data, "points"))
    return _roll(data)


def _roll(data: Mapping[str, Any]) -> Roll:
    check_keys(data, _ROLL["required"], "a roll")
    as_dice(data["dice"])
    if not isinstance(data["hold"], list | tuple):
        raise FormatError(f"hold is {quoted(data['hold'])}; expected a list of positions")
    return Roll(data["player"], read_faces(data["dice"]), tuple(data["hold"]))


def _written_turn(data: Mapping[str, Any]) -> WrittenTurn:
    check_keys(data, _WRITTEN_TURN["required"], "a written turn")
    bonus = data["yahtzee_bonus"]
    if not isinstance(bonus, bool):
        raise FormatError(f"yahtzee_bonus is {quoted(bonus)}; expected true or false")
    return WrittenTurn(data["player"], Category(data["write"]), _number(data, "points"), bonus)


def _correction(data: Mapping[str, Any]) -> Correction:
    check_keys(data, _CORRECTION["required"], "a correction")
    return Correction(
        player=data["player"],
        category=Category(data["correct"]),
        was=_number(data, "was"),
        to=Category(data["to"]),
        points=_number(data, "points"),
        yahtzee_bonuses=_number(data, "yahtzee_bonuses"),
    )


def _number(data: Mapping[str, Any], key: str) -> int:
    value = data[key]
    if type(value) is not int:
        raise FormatError(f"{key} is {quoted(value)}; expected a whole number")
    return value
