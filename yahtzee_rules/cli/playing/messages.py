"""What a sitting says about the action that was just made."""

from ... import Dice
from ..._support.text import listed, shown_name
from ...card_check import possible_bonuses
from ...game import Correction, Game, Placement, Resignation, WrittenTurn
from ...game.events import Event, last_turn_in
from ...game.hindsight import hindsights
from ...game.state import positions_in
from ..terminal.screen import roll_text


def rolls_words(game: Game) -> str:
    """Every roll of the turn that has just ended."""
    turn = last_turn_in(positions_in(game))
    if turn is None:
        return ""
    rolls = ", then ".join(map(roll_text, turn.rolls))
    return f"{shown_name(turn.player)} rolls {rolls}."


def _turn_words(turn: Event, entry: Placement | WrittenTurn) -> str:
    words = f"{shown_name(entry.player)} scores {entry.points} in {entry.category.label}"
    if isinstance(entry, Placement):
        words += f" with {Dice(turn.rolls[-1].table)}"
    if turn.yahtzee_bonus:
        words += f", and a Yahtzee bonus of {turn.yahtzee_bonus}"
    if turn.upper_bonus:
        words += f", and the upper bonus of {turn.upper_bonus}"
    if isinstance(entry, WrittenTurn) and turn.rolls:
        dice = Dice(turn.rolls[-1].table)
        return f"{words}. That is not what {dice} gives, so those dice must have been rolled again."
    return f"{words}."


def _correction_words(game: Game, correction: Correction) -> str:
    player, sentences = shown_name(correction.player), []
    old = f"{correction.was} in {correction.category.label}"
    new = f"{correction.points} in {correction.to.label}"
    if new != old:
        sentences.append(f"{player}'s {old} is now {new}.")
    marked = game.undo().cards[correction.player].yahtzee_bonuses
    if marked != correction.yahtzee_bonuses:
        count = correction.yahtzee_bonuses
        sentences.append(f"{player}'s Yahtzee bonuses go from {marked} to {count}.")
    return " ".join(sentences)


def recount_words(game: Game, player: str) -> str:
    """Why the correction that was just made changed the bonuses by itself."""
    before, after = (hindsights(positions_in(one))[player] for one in (game.undo(), game))
    changed = before.rounds_with_a_bonus() ^ after.rounds_with_a_bonus()
    boxes = [turn.box.label for turn in after.turns if turn.round in changed]
    cause = f" The change is for {listed(boxes)}." if boxes else ""
    words = f"They were counted again from the turns as corrected.{cause}"
    marked = game.undo().cards[player].yahtzee_bonuses
    if possible_bonuses(after.boxes(), marked, game.rules) == marked:
        words += f" To keep them, undo and end the fix with: bonuses {marked}"
    return words


def action_words(game: Game) -> str:
    """A roll needs no words, because the screen shows it."""
    positions = positions_in(game)
    action = positions[-1].last_action()
    if isinstance(action, Placement | WrittenTurn) and (turn := last_turn_in(positions)):
        return _turn_words(turn, action)
    if isinstance(action, Correction):
        return _correction_words(game, action)
    if isinstance(action, Resignation):
        return f"{shown_name(action.player)} resigns."
    return ""


def undo_words(game: Game) -> str:
    """What undoing this game's last action takes back."""
    action = game.history[-1]
    if isinstance(action, Placement | WrittenTurn):
        what = f"{action.points} in {action.category.label}"
    elif isinstance(action, Correction):
        what = f"correction of {action.category.label}"
    elif isinstance(action, Resignation):
        what = "resignation"
    else:
        what = "roll"
    return f"Undone: {shown_name(action.player)}'s {what}."
