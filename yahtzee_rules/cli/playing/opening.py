"""The game with which a sitting opens: a saved one, one from a score sheet, or a new one."""

import os
import random
import secrets
from argparse import Namespace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from ... import FormatError
from ..._support.text import listed, printable, shown_name
from ...game import Game, roll_off
from ...rules import dice_in_roll_off
from ..arguments import names_from, rules_from
from ..files import games
from ..terminal.console import UsageError
from .tags import COMPUTER, LEVEL_TAG, REAL_DICE_TAG, has_real_dice, saved_level

# JSON readers in other languages keep no more bits of a number.
_SEED_BITS = 53


class Opening(NamedTuple):
    game: Game
    message: str = ""


def opening(options: Namespace, path: Path | None) -> Opening:
    seed: int = secrets.randbits(_SEED_BITS) if options.seed is None else options.seed
    if path and path.exists():
        game, message = _resumed(options, path, seed)
    elif options.from_cards:
        game, message = _from_cards(options, options.from_cards, seed)
    elif names := _names_asked_for(options):
        seated = Game(names, rules=rules_from(options))
        game, message = _new_game(seated, seed, options.in_order or options.real_dice)
    else:
        raise UsageError("name the players, as in: yahtzee-rules play Ann Ben")
    return Opening(_with_settings(game, options), message)


def next_game(options: Namespace, last: Game) -> Opening:
    """The same players and tags, with a seed that follows from the last one."""
    seed = random.Random(last.to_dict()["seed"]).getrandbits(_SEED_BITS)
    return _new_game(last, seed, options.in_order or has_real_dice(last))


def _with_settings(game: Game, options: Namespace) -> Game:
    if options.real_dice or has_real_dice(game):
        game = game.with_tags(REAL_DICE_TAG)
    if COMPUTER in game.players:
        return game.with_tags({LEVEL_TAG: options.level or saved_level(game)})
    if options.level:
        raise UsageError("--level is for the computer; add --computer")
    return game


def _new_game(like: Game, seed: int, is_in_order: bool) -> Opening:
    order, message = like.players, ""
    if len(order) > 1 and not is_in_order:
        count = dice_in_roll_off(like.rules)
        decided = roll_off(order, dice=count, rng=random.Random(f"{seed} roll-off"))
        order = decided.order
        throws = ", ".join(f"{shown_name(name)} {sum(faces)}" for name, faces in decided.throws)
        thrown = "one die" if count == 1 else f"{count} dice"
        message = f"Roll-off with {thrown}: {throws}. {shown_name(order[0])} starts."
    tags = {**like.tags, "date": str(date.today())}
    return Opening(Game(order, rules=like.rules, seed=seed, tags=tags), message)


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
    record = {"seed": seed, **game.to_dict()}
    sentences = [f"Resumed from {path}."]
    if options.seed not in (None, record["seed"]):
        sentences.append("It goes on with the seed that it has.")
    if COMPUTER in game.players:
        sentences.append(f"The computer's level is {options.level or saved_level(game)}.")
    if not options.real_dice and not has_real_dice(game):
        sentences.append("The dice are thrown for you. To type your own, quit and add --real-dice.")
    # A game that was saved without a seed gets this sitting's.
    return Opening(Game.from_dict(record), printable(" ".join(sentences)))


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
    if not report.passed_over:
        return Opening(game)
    first = report.passed_over[0].reason
    message = f"Part of {file} was passed over ({first}). The score command lists all such parts."
    return Opening(game, printable(message))
