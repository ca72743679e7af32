"""`yahtzee-rules replay`"""

from argparse import Namespace
from typing import NamedTuple

from ... import FormatError, Rules, Ruling, Scorecard, judge, totals
from ..._support.tables import as_text
from ..._support.text import printable
from ...game import Game, IllegalRecordError, Resignation, Roll
from ...game.steps import steps
from ...ruling import move_data
from .. import game_file
from ..terminal.console import FINE, OBJECTION, complain, print_json, say, show_progress
from ..terminal.screen import result, roll_text


class _Turn(NamedTuple):
    round: int
    player: str
    rolls: list[Roll]
    ruling: Ruling | None  # None in a turn that is not finished
    resigns: bool = False


def run(options: Namespace) -> int:
    other_rules = None if options.rules is None else Rules.named(options.rules)
    try:
        game = game_file.load(options.file)
    except IllegalRecordError as error:
        complain(f"{options.file}: {error}")
        return OBJECTION
    except FormatError as error:
        raise FormatError(f"{options.file}: {error}") from None
    turns = _turns(game)
    objections = _objections(turns, other_rules) if other_rules else []
    reviews = []
    if options.review:
        from ...advice import review
        from ..terminal.reviews import chances_text, review_data, review_text, turning_point

        reviews = review(game, progress=show_progress)
    if options.json:
        data = _game_data(game, turns)
        if other_rules:
            data["objections"] = [
                {"round": turn.round, "player": turn.player, "ruling": ruling.to_dict()}
                for turn, ruling in objections
            ]
        if reviews:
            data["review"] = list(map(review_data, reviews))
            data["turning_point"] = turning_point(reviews)
        print_json(data)
    else:
        print(f"{_turn_table(turns)}\n\n{game}\n")
        say(f"{result(game)} The rules were {game.rules}.")
        if other_rules:
            say(f"\nUnder {other_rules}, turns that would differ: {len(objections) or 'none'}.")
        for turn, ruling in objections:
            say(f"\nRound {turn.round}, {printable(turn.player)}: {ruling}")
        for account in reviews:
            print(f"\n{review_text(account, account.player in game.resigned)}")
        if reviews and reviews[0].win_chances:
            print(f"\n{chances_text(reviews)}")
    return OBJECTION if objections else FINE


def _turns(game: Game) -> list[_Turn]:
    turns: list[_Turn] = []
    current = 0
    for before, action, _ in steps(game):
        if isinstance(action, Resignation):
            turns.append(_Turn(before.round, action.player, [], None, resigns=True))
            continue
        if not before.table:
            current = len(turns)
            turns.append(_Turn(before.round, action.player, [], None))
        if isinstance(action, Roll):
            turns[current].rolls.append(action)
        else:
            ruling = judge(before.card, before.table, action.category)
            turns[current] = turns[current]._replace(ruling=ruling)
    return turns


def _objections(turns: list[_Turn], rules: Rules) -> list[tuple[_Turn, Ruling]]:
    """The turns that other rules would refuse or score differently, on the card as it stood."""
    objections = []
    for turn in turns:
        if (played := turn.ruling) is not None:
            # Bonus marks decide no later move, and may be impossible under the other rules.
            ruling = judge(Scorecard(played.card.boxes, rules=rules), played.dice, played.category)
            if not ruling.legal or move_data(ruling) != move_data(played):
                objections.append((turn, ruling))
    return objections


def _turn_table(turns: list[_Turn]) -> str:
    table = [["Round", "Player", "Rolls, [held]", "Box", "Points", "Bonus"], []]
    for number, player, rolls, ruling, resigns in turns:
        outcome = ["resigns" * resigns, "", ""]
        if ruling is not None:
            bonus = ruling.yahtzee_bonus + ruling.upper_bonus
            outcome = [ruling.category.label, str(ruling.points), f"+{bonus}" if bonus else ""]
        table.append([str(number), player, " ".join(map(roll_text, rolls)), *outcome])
    return as_text(table, 4)


def _game_data(game: Game, turns: list[_Turn]) -> dict[str, object]:
    return {
        "rules": game.rules.name,
        "turns": [
            {
                "round": turn.round,
                "player": turn.player,
                "rolls": [{"hold": roll.held, "dice": roll.table} for roll in turn.rolls],
                "move": None if turn.ruling is None else move_data(turn.ruling),
                "resigns": turn.resigns,
            }
            for turn in turns
        ],
        "cards": [
            {"player": name, **card.to_dict(), "grand_total": totals(card).grand_total}
            for name, card in game.cards.items()
        ],
        "resigned": game.resigned,
        "is_over": game.is_over,
        "winners": game.winners,
    }
