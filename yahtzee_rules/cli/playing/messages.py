"""What a sitting says about the action that was just made."""

from ... import Dice, ImpossibleCardError, Scorecard
from ..._support.text import listed, shown_name
from ...game import BonusCountError, Correction, Event, Game, Placement, Resignation, WrittenTurn
from ..terminal.screen import roll_text


def _last_turn(game: Game) -> Event:
    return next(event for event in reversed(game.events) if event.move)


def rolls_words(game: Game) -> str:
    """Every roll of the turn that has just ended."""
    turn = _last_turn(game)
    return f"{shown_name(turn.player)} rolls {', then '.join(map(roll_text, turn.rolls))}."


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


def recount_words(corrected: Scorecard, marked: int, error: BonusCountError) -> str:
    """Why a correction changed the bonuses by itself, and how to keep those that were marked."""
    words = "They were counted again from the turns as corrected."
    if error.boxes:
        words += f" The change is for {listed(box.label for box in error.boxes)}."
    try:
        Scorecard(corrected.boxes, yahtzee_bonuses=marked, rules=corrected.rules)
    except ImpossibleCardError:
        return words
    return f"{words} To keep them, undo and end the fix with: bonuses {marked}"


def action_words(game: Game) -> str:
    """A roll needs no words, because the screen shows it."""
    action = game.history[-1]
    if isinstance(action, Placement | WrittenTurn):
        return _turn_words(_last_turn(game), action)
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
