"""Every argument of every public function, given a value of the wrong type."""

import importlib
import inspect
import pickle

import pytest

import yahtzee_rules as core
from yahtzee_rules import Category, Dice, Rules, Scorecard, YahtzeeError, advice, odds, sheets
from yahtzee_rules.conformance import cases, check
from yahtzee_rules.environment import YahtzeeEnv, YahtzeeVectorEnv
from yahtzee_rules.game import Game, InvalidKeepError, InvalidPlayersError, roll_off

from ..package.test_docs import PUBLIC_MODULES

CARD = Scorecard(dict.fromkeys(list(Category)[:12], 0))
GAME = Game.from_cards({"Ann": CARD, "Ben": CARD}).roll(faces="12456")
SPREAD = advice.Distribution({5: 1.0})
ROWS = [{"name": "Ann", "aces": 3}]

MEMBERS = {
    "Dice": Dice,
    "Scorecard": Scorecard,
    "Scorecard.from_dict": Scorecard.from_dict,
    "Scorecard.with_rules": CARD.with_rules,
    "Rules": Rules,
    "Rules.named": Rules.named,
    "Game": Game,
    "Game.from_cards": Game.from_cards,
    "Game.from_json": Game.from_json,
    "Game.roll": GAME.roll,
    "Game.apply": GAME.apply,
    "Game.with_tags": GAME.with_tags,
    "Dice.roll": Dice.roll,
    "Game.place": GAME.place,
    "Game.resign": GAME.resign,
    "Game.objections": GAME.objections,
    "Game.write": GAME.write,
    "Game.correct": GAME.place("chance").correct,
    "Game.positions_of": GAME.positions_of,
    "Game.from_dict": Game.from_dict,
    "Scorecard.with_box": CARD.with_box,
    "Entry": sheets.Entry,
    "YahtzeeEnv": YahtzeeEnv,
    "YahtzeeVectorEnv": YahtzeeVectorEnv,
    "Distribution.at_least": SPREAD.at_least,
    "Distribution.quantile": SPREAD.quantile,
    "Case.answer": cases()[0].answer,
}
FUNCTIONS = {
    name: getattr(module, name)
    for module in map(importlib.import_module, PUBLIC_MODULES)
    for name in module.__all__
    if inspect.isfunction(getattr(module, name))
}
CALLABLES = FUNCTIONS | MEMBERS
# A right value for each argument that has no default.
RIGHT = {
    "box": "chance",
    "boxes": {"aces": 3},
    "card": CARD,
    "cards": {"Ann": CARD},
    "data": CARD.to_dict(),
    "dice": "12456",
    "engine": lambda case: {},
    "entries": [],
    "faces": "12456",
    "folder": None,
    "found": sheets.audit(sheets.read(ROWS)),
    "names": ["Ann"],
    "suffix": "html",
    "game": GAME,
    "games": 1,
    "move": "roll",
    "name": "no-joker",
    "player": "Ann",
    "players": ["Ann", "Ben"],
    "points": 18,
    "q": 0.5,
    "reviews": [],
    "rolls_left": 1,
    "rules": Rules(),
    "source": ROWS,
    "tags": {},
    "target": 20,
    "text": "aces: 3",
    "total": 5,
}
# An entry only carries these, as they were written.
CARRIED = {("Entry", name) for name in ("player", "game", "played_on", "source", "sheet", "origin")}
ARGUMENTS = [
    (name, argument)
    for name, function in CALLABLES.items()
    for argument in inspect.signature(function).parameters
    if (name, argument) not in CARRIED
]
LIKELY_SLIPS = [None, 2.5, 7, "x.csv", b"x", [None], {"fours": 12}, CARD, GAME, GAME.cards]


class Stranger:
    def __repr__(self):
        return "a stranger"


def call(name, argument, value):
    """Call with right values for all the other arguments."""
    function = CALLABLES[name]
    parameters = inspect.signature(function).parameters
    if parameters[argument].kind is inspect.Parameter.VAR_POSITIONAL:
        return function(value)
    given = {
        each.name: RIGHT[each.name]
        for each in parameters.values()
        if each.default is each.empty and each.kind is not each.VAR_POSITIONAL
    }
    if name == "probability":
        given["rolls_left"] = 1
    sources = [ROWS] if name == "stats" else []
    return function(*sources, **given | {argument: value})


@pytest.mark.parametrize(("name", "argument"), ARGUMENTS)
def test_the_error_names_the_argument_what_it_got_and_what_it_wants(name, argument):
    with pytest.raises(YahtzeeError) as caught:
        call(name, argument, Stranger())
    error = caught.value
    assert isinstance(error, TypeError)
    assert argument.removesuffix("s") in str(error)
    assert " is a stranger; expected " in str(error)
    twin = pickle.loads(pickle.dumps(error))
    assert (type(twin), str(twin)) == (type(error), str(error))


@pytest.mark.parametrize(("name", "argument"), ARGUMENTS)
def test_no_other_error_leaks(name, argument, monkeypatch, tmp_path):
    # One of the slips is a good name for the folder of a cache.
    monkeypatch.chdir(tmp_path)
    leaks = []
    for value in LIKELY_SLIPS:
        try:
            call(name, argument, value)
        except YahtzeeError:
            continue
        except Exception as error:
            leaks.append((value, error))
    assert leaks == []


TAKE_RULES = [name for name, argument in ARGUMENTS if argument == "rules"]


# An environment's repr does not show its rules. Its own tests give them by name.
@pytest.mark.parametrize("name", [name for name in TAKE_RULES if not name.endswith("Env")])
def test_rules_are_taken_by_name(name):
    rules = Rules(joker="wild", five_of_a_kind_is_full_house=True)
    assert repr(call(name, "rules", rules.name)) == repr(call(name, "rules", rules))
    with pytest.raises(core.InvalidRulesError, match="'classic' is no edition"):
        call(name, "rules", "classic")


@pytest.mark.parametrize(
    ("slip", "kind", "fix"),
    [
        (lambda: core.totals({"fours": 12}), YahtzeeError, "make one with Scorecard(boxes)"),
        (lambda: core.totals(CARD.to_dict()), YahtzeeError, "Scorecard.from_dict(data)"),
        (lambda: core.totals(GAME), YahtzeeError, "of type Game; expected a Scorecard: pass its"),
        (lambda: core.totals(sheets.read(ROWS)[0]), YahtzeeError, "pass its .to_card()"),
        (lambda: core.legal_placements("44444", CARD), YahtzeeError, "comes before the dice"),
        (lambda: core.score("fours", "44444"), core.InvalidDiceError, "the dice come first"),
        (lambda: core.place(CARD, "fh", [1] * 5), core.InvalidDiceError, "the dice come first"),
        (lambda: core.judge(CARD, "fh", "11111"), core.InvalidDiceError, "the dice come first"),
        (lambda: odds.probability("11123", "y"), core.UnknownCategoryError, "the box comes first"),
        (lambda: odds.best_keep([1] * 5, "y"), core.UnknownCategoryError, "the box comes first"),
        (lambda: Scorecard(CARD.to_dict()), core.UnknownCategoryError, "Scorecard.from_dict(data)"),
        (lambda: odds.probability("11123"), core.UnknownCategoryError, "before the dice"),
        (lambda: Scorecard({4: 12}), core.UnknownCategoryError, "box is 4"),
        (lambda: Dice([1, 2, 3, 4, None]), core.InvalidDiceError, "None in"),
        (lambda: Scorecard(CARD), core.FormatError, "expected a mapping"),
        (lambda: Scorecard({"aces": "3"}), core.ImpossibleCardError, "a whole number of points"),
        (lambda: advice.win_chances(GAME.cards), YahtzeeError, "pass the game itself"),
        (lambda: sheets.audit("x.csv"), sheets.SheetError, "as read(path) gives"),
        (lambda: sheets.Entry(boxes={"aces": "3"}), sheets.SheetError, "boxes['aces'] is '3'"),
        (lambda: roll_off("Ann"), InvalidPlayersError, "a list of names"),
        (lambda: check({}), YahtzeeError, "a function"),
    ],
)
def test_a_plain_slip_is_told_its_fix(slip, kind, fix):
    with pytest.raises(kind) as caught:
        slip()
    assert isinstance(caught.value, TypeError)
    assert fix in str(caught.value)


def test_faces_given_as_dice_to_keep():
    with pytest.raises(InvalidKeepError, match=r"roll\(faces='12345'\)"):
        Game(["Ann"]).roll("12345")


def test_an_entry_takes_dice_as_they_are_written():
    entry = sheets.Entry(boxes={"aces": 2}, dice={"aces": "11123"})
    assert [finding.right for finding in sheets.audit([entry]).cards[0].findings] == [(3,)]


def test_an_entry_takes_none_for_an_open_box():
    entry = sheets.Entry(boxes={"fours": None, "fives": 10})
    assert entry.to_card() == Scorecard({"fives": 10})
    assert sheets.audit([entry]).cards[0].totals.grand_total == 10
