"""The saved form of a game: its rules, players, seed and tags, and every action, as JSON."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, NotRequired, TypedDict

from .._support.fields import json_data, object_schema
from .._support.saved import GAME_FORMAT, check_saved
from .._support.text import printable, quoted
from ..errors import FormatError, YahtzeeError
from ..rules import Rules
from ..scorecard import CARD_SCHEMA, CardData, Scorecard
from .actions import Action
from .header import Header, header_of
from .saved_actions import ACTION_SCHEMA, action_data
from .seating import check_cards, check_players

_LATEST_VERSION = 4
_KEYS = ("format", "version", "rules", "players", "actions")
_OPTIONAL_KEYS = ("seed", "tags", "cards")
_LISTS = ("players", "cards", "actions")
_LISTS_WITH_AN_ITEM_TO_A_LINE = ("cards", "actions")
SCHEMA = object_schema(
    "Game",
    optional=_OPTIONAL_KEYS,
    format={"const": GAME_FORMAT},
    version={"enum": list(range(1, _LATEST_VERSION + 1))},
    rules={"type": "string"},
    players={"type": "array", "items": {"type": "string"}, "minItems": 1},
    seed={"type": "integer"},
    tags={"type": "object", "additionalProperties": {"type": "string"}},
    cards={"type": "array", "items": CARD_SCHEMA},
    actions={"type": "array", "items": ACTION_SCHEMA},
)


@json_data
class GameData(TypedDict):
    """A saved game. It has `cards` only if it did not begin with empty ones."""

    format: str
    version: int
    rules: str
    players: list[str]
    seed: NotRequired[int]
    tags: NotRequired[dict[str, str]]
    cards: NotRequired[list[CardData]]
    actions: list[dict[str, Any]]


class Opened(NamedTuple):
    """A record whose actions have still to be read."""

    header: Header
    first_cards: dict[str, Scorecard]
    actions: Sequence[object]


def record_data(
    header: Header, first_cards: Mapping[str, Scorecard], actions: Sequence[Action]
) -> GameData:
    cards = list(first_cards.values())
    data: GameData = {
        "format": GAME_FORMAT,
        "version": _LATEST_VERSION,
        "rules": cards[0].rules.name,
        "players": list(first_cards),
        "actions": list(map(action_data, actions)),
    }
    if header.seed is not None:
        data["seed"] = header.seed
    if header.tags:
        data["tags"] = dict(header.tags)
    if cards[0].boxes:
        data["cards"] = [card.to_dict() for card in cards]
    return data


def record_text(data: Mapping[str, Any]) -> str:
    """The record as JSON, with a line for each card and action."""
    parts = [
        f'  "{key}": {_json(value)}'
        for key, value in data.items()
        if key not in _LISTS_WITH_AN_ITEM_TO_A_LINE
    ]
    for key in _LISTS_WITH_AN_ITEM_TO_A_LINE:
        if key in data:
            lines = ",".join(f"\n    {_json(item)}" for item in data[key])
            parts.append(f'  "{key}": [{lines}\n  ]')
    return "{\n" + ",\n".join(parts) + "\n}\n"


def _json(value: object) -> str:
    """Names stay readable, unless one has characters that a terminal would obey."""
    readable = json.dumps(value, ensure_ascii=False)
    return readable if printable(readable) == readable else json.dumps(value)


def parsed(text: str | bytes) -> object:
    if isinstance(text, str):
        text = text.removeprefix("\ufeff")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise FormatError(f"not a saved game: it is not valid JSON ({error})") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        raise ValueError(f"a key is given twice in {quoted(pairs)}")
    return data


def opened(data: object) -> Opened:
    """Check all of a record but its actions."""
    try:
        return _checked(data)
    except YahtzeeError as error:
        raise FormatError(str(error)) from None


def _checked(data: object) -> Opened:
    if not isinstance(data, Mapping) or data.get("format") != GAME_FORMAT:
        raise FormatError(f'not a saved game: it lacks "format": "{GAME_FORMAT}"')
    given = [key for key in _OPTIONAL_KEYS if key in data]
    check_saved(data, (*_KEYS, *given), _LATEST_VERSION, "the saved game")
    for key in _LISTS:
        if key in data and not isinstance(data[key], list | tuple):
            raise FormatError(f"the saved game's {key} must be a list, not {quoted(data[key])}")
    rules, players = Rules.named(data["rules"]), check_players(data["players"])
    if "cards" in data:
        cards = list(map(Scorecard.from_dict, data["cards"]))
    else:
        cards = [Scorecard(rules=rules)] * len(players)
    if len(cards) != len(players) or cards[0].rules != rules:
        raise FormatError(f"the saved game needs a card under {rules} for each player")
    first_cards = dict(zip(players, cards, strict=True))
    check_cards(first_cards)
    return Opened(header_of(data.get("seed"), data.get("tags")), first_cards, data["actions"])
