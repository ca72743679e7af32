"""`yahtzee-rules replay`"""

from argparse import Namespace

from ... import Rules, Ruling, totals
from ..._support.tables import as_text
from ..._support.text import printable, shown_name
from ...game import (
    Correction,
    Event,
    Game,
    IllegalRecordError,
    Objection,
    Placement,
    Resignation,
    WrittenTurn,
)
from ..files import games
from ..terminal.console import FINE, OBJECTION, complain, print_json, say, show_progress
from ..terminal.screen import result, roll_text

_COLUMNS_OF_WORDS = 4


def run(options: Namespace) -> int:
    other_rules = None if options.rules is None else Rules.named(options.rules)
    try:
        game = games.load(options.file)
    except IllegalRecordError as error:
        complain(error)
        return OBJECTION
    found = game.objections(other_rules) if other_rules else []
    reviews = []
    if options.review:
        from ...advice import review  # needs NumPy
        from ..terminal.reviews import reviews_data, reviews_text

        reviews = review(game, progress=show_progress)
    if options.json:
        data = _game_data(game)
        if other_rules:
            data["objections"] = list(map(_objection_data, found))
        if reviews:
            data |= reviews_data(reviews)
        print_json(data)
    else:
        _print_game(game)
        if other_rules:
            _print_objections(found, other_rules)
        if reviews:
            print(f"\n{reviews_text(reviews, game)}")
    return OBJECTION if found else FINE


def _print_game(game: Game) -> None:
    for name, text in game.tags.items():
        print(printable(f"{name}: {text}"))
    if game.tags:
        print()
    header = ["Round", "Player", "Rolls, [held]", "Box", "Points", "Bonus"]
    rows = list(map(_row, game.events))
    print(f"{as_text([header, [], *rows], _COLUMNS_OF_WORDS)}\n\n{game}\n")
    say(f"{result(game)} The rules were {game.rules}.")


def _row(event: Event) -> list[str]:
    action, rolls = event.action, " ".join(map(roll_text, event.rolls))
    if isinstance(action, Placement):
        cells = [rolls, action.category.label, str(action.points)]
    elif isinstance(action, WrittenTurn):
        rolls = f"{rolls}, then not given" if rolls else "not given"
        cells = [rolls, action.category.label, str(action.points)]
    elif isinstance(action, Correction):
        cells = [
            f"corrects {action.category.label} {action.was}",
            action.to.label,
            str(action.points),
        ]
    elif isinstance(action, Resignation):
        cells = ["", "resigns", ""]
    else:
        cells = [rolls, "", ""]
    bonus = event.yahtzee_bonus + event.upper_bonus
    return [str(event.round), shown_name(event.player), *cells, f"{bonus:+}" if bonus else ""]


def _print_objections(found: list[Objection], rules: Rules) -> None:
    say(f"\nUnder {rules}, turns that would differ: {len(found) or 'none'}.")
    for objection in found:
        say(f"\nRound {objection.round}, {shown_name(objection.player)}: {objection.reason}")


def _objection_data(objection: Objection) -> dict[str, object]:
    reason = objection.reason
    return {
        "round": objection.round,
        "player": objection.player,
        "ruling": reason.to_dict() if isinstance(reason, Ruling) else None,
        "reason": str(reason),
    }


def _game_data(game: Game) -> dict[str, object]:
    turns = [event for event in game.events if not isinstance(event.action, Correction)]
    return {
        "rules": game.rules.name,
        "tags": game.tags,
        "turns": list(map(_turn_data, turns)),
        "corrections": game.view()["corrections"],
        "cards": [
            {"player": name, **card.to_dict(), "grand_total": totals(card).grand_total}
            for name, card in game.cards.items()
        ],
        "resigned": game.resigned,
        "is_over": game.is_over,
        "winners": game.winners,
    }


def _turn_data(event: Event) -> dict[str, object]:
    return {
        "round": event.round,
        "player": event.player,
        "rolls": [{"hold": roll.held, "dice": roll.table} for roll in event.rolls],
        "move": event.move,
        "is_written": isinstance(event.action, WrittenTurn),
        "resigns": isinstance(event.action, Resignation),
    }
