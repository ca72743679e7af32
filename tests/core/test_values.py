"""The values work with Python's own tools, and with pydantic's."""

import copy
import dataclasses
import json
import sys

import numpy as np
import pytest
from pydantic import BaseModel, TypeAdapter, ValidationError

from yahtzee_rules import (
    FREE_JOKER,
    CardData,
    Category,
    Dice,
    InvalidDiceError,
    InvalidRulesError,
    JokerStatusData,
    Rules,
    RulingData,
    Scorecard,
    TotalsData,
    joker_status,
    judge,
    totals,
)
from yahtzee_rules.game import Game, GameData, Move, View

from ..support import oracle

CARD = Scorecard({"yahtzee": 50, "fours": 12})


def test_dataclass_tools():
    assert dataclasses.replace(Rules(), joker="free") == FREE_JOKER
    assert dataclasses.asdict(totals(CARD))["grand_total"] == 62
    with pytest.raises(InvalidRulesError):
        dataclasses.replace(Rules(), upper_bonus=-1)
    if sys.version_info >= (3, 13):
        assert copy.replace(Rules(), upper_bonus=50).upper_bonus == 50


def test_to_dict_is_plain_data():
    ruling = judge(CARD, "44444", "3k").to_dict()
    assert repr(json.loads(json.dumps(ruling))) == repr(ruling)
    assert (ruling["points"], ruling["alternatives"]) == (20, dict.fromkeys(oracle.KINDS, 20))
    assert joker_status(CARD, "44444").to_dict() == {"step": "of_a_kind", "yahtzee_bonus": 100}
    assert list(totals(CARD).to_dict().values()) == [12, 0, 50, 0, 62]


@pytest.mark.parametrize(
    ("more", "box", "summary"),
    [
        ({}, "3k", "44444 scores 20 in Three of a Kind, plus the 100-point Yahtzee bonus."),
        ({}, "4s", "Fours already holds 12."),
        ({}, "ls", "This extra Yahtzee must go in Three of a Kind or Four of a Kind."),
        (dict.fromkeys(oracle.KINDS, 0), "1s", "This extra Yahtzee must go in a lower box."),
        (dict.fromkeys(oracle.BOXES, 0) | {"chance": 5}, "1s", "All 13 boxes are filled."),
    ],
)
def test_summaries(more, box, summary):
    assert judge(Scorecard(CARD.boxes | more), "44444", box).summary == summary


def test_booleans_that_pass_for_integers_are_no_dice():
    class OldNumPyTrue:
        dtype = np.dtype(bool)

        def __index__(self):
            return 1

    with pytest.raises(InvalidDiceError):
        Dice([OldNumPyTrue()] * 5)


class Model(BaseModel):
    dice: Dice
    card: Scorecard
    rules: Rules
    game: Game
    move: Move


GAME = Game(["Ann"], seed=1, tags={"event": "Final"}).roll(faces="12345")
MODEL = Model(dice="64445", card=CARD, rules="free-joker", game=GAME, move="k65")


def test_pydantic_fields_go_in_and_out_of_json():
    data = json.loads(MODEL.model_dump_json())
    assert (data["dice"], data["rules"]) == ([4, 4, 4, 5, 6], "free-joker")
    assert Model.model_validate_json(json.dumps(data)) == Model(**MODEL.model_dump()) == MODEL
    assert TypeAdapter(Rules).validate_python(dataclasses.asdict(FREE_JOKER)) == FREE_JOKER
    assert TypeAdapter(Category).json_schema()["enum"] == oracle.BOXES
    for mode in ("validation", "serialization"):
        schemas = Model.model_json_schema(mode=mode)["properties"]
        assert [s["type"] for s in schemas.values()] == [
            "array",
            "object",
            "string",
            "object",
            "string",
        ]
        assert set(schemas["card"]["required"]) == set(data["card"])
        assert set(schemas["game"]["required"]) | {"seed", "tags"} == set(data["game"])


def test_pydantic_can_go_by_the_value():
    assert MODEL.model_dump_json(serialize_as_any=True) == MODEL.model_dump_json()
    assert Model(**MODEL.model_dump(serialize_as_any=True)) == MODEL
    assert (
        TypeAdapter(object).dump_json([Dice("64445"), Move("fh")]) == b'[[4,4,4,5,6],"full house"]'
    )


@pytest.mark.parametrize(
    ("kind", "data"),
    [
        (CardData, CARD.to_dict()),
        (TotalsData, totals(CARD).to_dict()),
        (RulingData, judge(CARD, "44444", "3k").to_dict()),
        (JokerStatusData, joker_status(CARD, "44444").to_dict()),
        (GameData, GAME.to_dict()),
        (GameData, Game(["Ann"]).to_dict()),
        (View, GAME.place("ls").correct("Ann", "ls", 0).apply("roll").view()),
    ],
)
def test_data_types_are_pydantic_fields_too(kind, data):
    adapter = TypeAdapter(kind)
    assert json.loads(adapter.dump_json(adapter.validate_python(data))) == data
    assert set(adapter.json_schema()["required"]) == kind.__required_keys__


@pytest.mark.parametrize("field", ["dice", "card", "rules", "game", "move"])
@pytest.mark.parametrize("value", [None, 7, "{x}", {"a": 1}, [object()]])
def test_bad_pydantic_fields(field, value):
    with pytest.raises(ValidationError, match=f"1 validation error for Model\n{field}"):
        Model(**dict(MODEL) | {field: value})
