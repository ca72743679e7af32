"""The game with which a sitting opens: a saved one, one from a score sheet, or a new one."""

import os
import random
import secrets
from argparse import Namespace
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from ... import FormatError
from ..._support.text import listed, printable, quoted, shown_name
from ...game import Correction, Game, WrittenTurn, roll_off
from ..arguments import names_from, rules_from
from ..files import games
from ..parser import LEVELS
from ..terminal.console import UsageError

# The name is what makes a seat the computer's.
COMPUTER = "Computer"
_LEVEL_TAG = "computer_level"
# JSON readers in other languages keep no more bits of a number.
_SEED_BITS = 53


class Opening(NamedTuple):
    game: Game
    message: str = ""


def opening(options: Namespace, path: Path | None) -> Opening:
    seed: int = secrets.randbits(_SEED_BITS) if options.seed is None else options.seed
    if path and path.exists():
        return _with_settings(options, *_resumed(options, path, seed))
    if options.from_cards:
        return _with_settings(options, *_from_cards(options, options.from_cards, seed))
    if not (names := _names_asked_for(options)):
        raise UsageError("name the players, as in: yahtzee-rules play Ann Ben")
    game = _with_settings(options, Game(names, rules=rules_from(options)), "").game
    return _seated(options, game, seed)


def next_game(options: Namespace, last: Game) -> Opening:
    """Its seed follows from the last one, so that --seed repeats a whole sitting."""
    return _seated(options, last, random.Random(last.to_dict()["seed"]).getrandbits(_SEED_BITS))


def has_real_dice(game: Game) -> bool:
    if "dice" in game.tags:
        return game.tags["dice"] == "real"
    # Only a real table types points or fixes.
    return any(isinstance(action, WrittenTurn | Correction) for action in game.history)


def levels_in(game: Game) -> dict[str, Any]:
    """The computer's level, if it has a seat."""
    if COMPUTER not in game.players:
        return {}
    level = game.tags.get(_LEVEL_TAG, "best")
    if level not in LEVELS:
        raise UsageError(
            f"without --level, the saved {_LEVEL_TAG} is {quoted(level)}; "
            f"expected {listed(LEVELS, 'or')}"
        )
    return {COMPUTER: level}


def _with_settings(options: Namespace, game: Game, message: str) -> Opening:
    """The options go before the game's tags, and the message says what then holds."""
    if COMPUTER in game.players:
        game = game.with_tags({_LEVEL_TAG: options.level or levels_in(game)[COMPUTER]})
        message += f" The computer's level is {levels_in(game)[COMPUTER]}."
    elif options.level:
        raise UsageError("--level is for the computer; add --computer")
    is_real = has_real_dice(game) if options.real_dice is None else options.real_dice
    if is_real:
        message += " You type your own dice. To have them thrown, quit and add --no-real-dice."
    else:
        message += " The dice are thrown for you. To type your own, quit and add --real-dice."
    return Opening(game.with_tags({"dice": "real" if is_real else "thrown"}), printable(message))


def _seated(options: Namespace, game: Game, seed: int) -> Opening:
    """A new game for today, with this one's players, rules and tags."""
    order, message = game.players, ""
    if len(order) > 1 and not options.in_order and not has_real_dice(game):
        count = game.rules.dice_in_roll_off
        decided = roll_off(order, dice=count, rng=random.Random(f"{seed} roll-off"))
        order = decided.order
        throws = ", ".join(f"{shown_name(name)} {sum(faces)}" for name, faces in decided.throws)
        thrown = "one die" if count == 1 else f"{count} dice"
        message = f"Roll-off with {thrown}: {throws}. {shown_name(order[0])} starts."
    tags = {**game.tags, "date": str(date.today())}
    return Opening(Game(order, rules=game.rules, seed=seed, tags=tags), message)


def _names_asked_for(options: Namespace) -> list[str]:
    names = names_from(options)
    return [*names, COMPUTER] if options.computer else names


def _resumed(options: Namespace, path: Path, seed: int) -> Opening:
    try:
        # A file that is named - is not standard input here.
        game = games.load(os.path.join(os.curdir, path))
    except FormatError as error:
        raise FormatError(f"{error}; it is left untouched") from None
    has_other_rules = options.rules is not None and rules_from(options) != game.rules
    if has_other_rules or _has_other_players(options, game):
        raise UsageError(
            f"{path} holds a game of {listed(map(shown_name, game.players))} under {game.rules}; "
            "resume it with --save alone, or save to another file"
        )
    has_begun = any(card.boxes for name, card in game.cards.items() if name != COMPUTER)
    if not has_begun:
        game = game.with_tags({"date": str(date.today())})
    # A game that was saved without a seed gets this sitting's.
    record = {"seed": seed, **game.to_dict()}
    own_seed = "" if options.seed in (None, record["seed"]) else ", with the seed that it has"
    return Opening(Game.from_dict(record), f"Resumed from {path}{own_seed}.")


def _has_other_players(options: Namespace, game: Game) -> bool:
    asked_for, seated = set(_names_asked_for(options)), set(game.players)
    if asked_for - seated:
        return True
    not_named = seated - asked_for - {COMPUTER}
    return bool(options.names and not_named)


def _from_cards(options: Namespace, file: str, seed: int) -> Opening:
    from ... import sheets

    rules = None if options.rules is None else rules_from(options)
    report = sheets.audit(sheets.read(file, rules=rules))
    audited = report.cards
    for card in audited:
        if card.findings:
            raise UsageError(str(card.findings[0]))
    # A game refuses names that are missing or repeated.
    players = Game(card.entry.player or "" for card in audited).players
    if options.computer and COMPUTER not in players:
        raise UsageError(f"{file} has no card for --computer; head one {COMPUTER}")
    order = _names_asked_for(options) if options.names else list(players)
    if sorted(order) != sorted(players):
        names = listed(map(shown_name, players))
        raise UsageError(f"{file} has the cards of {names}; name them all, or none")
    cards = {name: card.entry.to_card() for name, card in zip(players, audited, strict=True)}
    entry = audited[0].entry
    tags = {"date": str(entry.played_on or entry.date or date.today())}
    game = Game.from_cards({name: cards[name] for name in order}, seed=seed, tags=tags)
    message = f"Going on from the cards in {file}."
    if report.passed_over:
        first = report.passed_over[0].reason
        message += f" Part of it was passed over ({first}). The score command lists all such parts."
    return Opening(game, message)
