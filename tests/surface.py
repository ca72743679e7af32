"""Everything that a program can depend on, as data.

`python -m tests.surface VERSION` records it, with pickles and exports, for `test_released`.
"""

import argparse
import contextlib
import enum
import importlib
import inspect
import io
import json
import pickle
import sys
from pathlib import Path

import yahtzee_rules as core
from yahtzee_rules import game
from yahtzee_rules.cli import main
from yahtzee_rules.cli.parser import build_parser

DATA = Path(__file__).parent / "data"
RELEASED = DATA / "released"
MODULES = [
    "yahtzee_rules",
    *(
        f"yahtzee_rules.{m}"
        for m in ("sheets", "game", "odds", "advice", "conformance", "rulebook")
    ),
]
SHEET, SAVED = str(RELEASED / "sheet.csv"), str(DATA / "game-v1.json")
JOKER = ["--card", "yahtzee=50, fours=12"]
ALL_BUT_CHANCE = ",".join(f"{box}=0" for box in list(core.Category)[:-1])
COMMANDS = {
    "score": ["score", SHEET],
    "moves": ["moves", "44444", *JOKER],
    "judge": ["judge", "44444", "ls", *JOKER],
    "judge all": ["judge", "12345", "ls", "--card=yahtzee=50,chance=20,bonuses=1", "--rules=all"],
    "replay": ["replay", SAVED, "--rules=hasbro-2016", "--review"],
    "odds": ["odds", "23446"],
    "advise": ["advise", "12456", "--card", ALL_BUT_CHANCE],
    "advise target": ["advise", "12456", "--card", ALL_BUT_CHANCE, "--target=25"],
    "advise game": ["advise", "--game", SAVED],
    "odds target": ["odds", "--card", ALL_BUT_CHANCE, "--target=25"],
    "moves all": ["moves", "44444", *JOKER, "--rules=all"],
    "stats": ["stats", SHEET],
    "rules": ["rules", "tie"],
}


def parameters(function):
    """Each parameter's name, kind and default, in order."""
    return [
        [p.name, p.kind.name, "required" if p.default is p.empty else repr(p.default)]
        for p in inspect.signature(function).parameters.values()
        if not p.name.startswith("_") and p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)
    ]


def described(value):
    if inspect.isfunction(value):
        return {"module": value.__module__, "parameters": parameters(value)}
    if not inspect.isclass(value):
        return {}
    ours = [cls for cls in value.__mro__ if cls.__module__.startswith("yahtzee_rules")]
    names = {name for cls in ours for name in (*vars(cls), *inspect.get_annotations(cls))}
    public = sorted(name for name in names if not name.startswith("_"))
    about = {"module": value.__module__, "attributes": public}
    if issubclass(value, enum.Enum):
        members = {name: member.value for name, member in value.__members__.items()}
        return {**about, "attributes": [n for n in public if n not in members], "members": members}
    if issubclass(value, Exception):
        about["bases"] = [cls.__name__ for cls in value.__mro__[1:]]
    if any("__init__" in vars(cls) or "__new__" in vars(cls) for cls in ours):
        about["parameters"] = parameters(value)
    methods = {name: getattr(value, name, None) for name in public}
    return about | {name: parameters(m) for name, m in methods.items() if inspect.isroutine(m)}


def names():
    modules = map(importlib.import_module, MODULES)
    return {f"{m.__name__}.{n}": described(getattr(m, n)) for m in modules for n in m.__all__}


def options():
    (commands,) = (a for a in build_parser()._actions if isinstance(a, argparse._SubParsersAction))
    return {
        f"{command} {name}": {
            "takes": repr(action.nargs),
            "default": repr(action.default),
            "choices": list(action.choices or ()),
        }
        for command, parser in commands.choices.items()
        for action in parser._actions
        for name in action.option_strings or [action.metavar]
    }


def printed(*arguments):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        main(arguments)
    return output.getvalue()


def key_paths(data, path=""):
    """The path of every value, with its type."""
    if isinstance(data, dict):
        return {p for key, value in data.items() for p in key_paths(value, f"{path}.{key}")}
    if isinstance(data, list):
        return {p for item in data for p in key_paths(item, f"{path}[]")} or {path + "[]"}
    return {f"{path}: {type(data).__name__}"}


def json_keys(command):
    return sorted(key_paths(json.loads(printed(*COMMANDS[command], "--json"))))


def values():
    card = core.Scorecard({"yahtzee": 50, "fours": 20}, yahtzee_bonuses=1, rules=core.FREE_JOKER)
    played = game.Game.from_json(Path(SAVED).read_bytes())
    return {
        "dice": core.Dice("44456"),
        "category": core.Category.FULL_HOUSE,
        "rules": core.Rules(joker="forced", yahtzee_bonus=50, five_of_a_kind_is_full_house=True),
        "card": card,
        "boxes": card.boxes,
        "totals": core.totals(card),
        "ruling": core.judge(card, "44444", "large straight"),
        "refusal": core.judge(card, "12345", "fours"),
        "status": core.joker_status(card, "44444"),
        "fault": core.Fault(code="impossible_score", category=core.Category.ACES, message="no"),
        "game": played,
        "history": played.history,
        "roll-off": game.roll_off(["Ann", "Ben"], faces=["2", "5"]),
    }


if __name__ == "__main__":
    folder = RELEASED / sys.argv[1]
    folder.mkdir()
    surface = {"names": names(), "options": options(), "json": {c: json_keys(c) for c in COMMANDS}}
    lines = (
        f'"{part}": {{\n' + ",\n".join(f" {json.dumps({k: v})[1:-1]}" for k, v in items.items())
        for part, items in surface.items()
    )
    (folder / "surface.json").write_text("{" + "},\n".join(lines) + "}}\n", "utf-8")
    (folder / "values.pickle").write_bytes(pickle.dumps(values(), 4))
    for form in ("json", "csv", "markdown"):
        text = printed("score", SHEET, "--format", form).replace(SHEET, "sheet.csv")
        (folder / f"export.{form}").write_text(text, "utf-8")
