"""The game with which a sitting opens: a saved one, one from a score sheet, or a new one."""

import os
import random
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ... import FormatError, Rules
from ..._support.text import listed, printable, shown_name
from ...game import Game, roll_off
from ...rules import dice_in_roll_off
from ..arguments import names_from, rules_from
from ..files import games
from ..terminal.console import UsageError

# A saved game has only names, so the name is what makes a seat the computer's.
COMPUTER = "Computer"


class Opening(NamedTuple):
    game: Game
    message: str = ""


def opening(options: Namespace, path: Path | None, seed: int) -> Opening:
    if path and path.exists():
        return _resumed(options, path)
    if options.from_cards:
        return _from_cards(options, options.from_cards)
    names = _names_asked_for(options)
    if not names:
        raise UsageError("name the players, as in: yahtzee-rules play Ann Ben")
    is_in_order = options.in_order or options.real_dice
    return new_game(names, rules_from(options), seed, is_in_order)


def new_game(players: Sequence[str], rules: Rules, seed: int, is_in_order: bool) -> Opening:
    if is_in_order or len(players) == 1:
        return Opening(Game(players, rules=rules))
    count = dice_in_roll_off(rules)
    decided = roll_off(players, dice=count, rng=random.Random(f"{seed} roll-off"))
    throws = ", ".join(f"{shown_name(name)} {sum(faces)}" for name, faces in decided.throws)
    thrown = "one die" if count == 1 else f"{count} dice"
    message = f"Roll-off with {thrown}: {throws}. {shown_name(decided.order[0])} starts."
    return Opening(Game(decided.order, rules=rules), message)


def _names_asked_for(options: Namespace) -> list[str]:
    names = names_from(options)
    return [*names, COMPUTER] if options.computer else names


def _resumed(options: Namespace, path: Path) -> Opening:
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
    return Opening(game, printable(f"Resumed from {path}."))


def _has_other_players(options: Namespace, game: Game) -> bool:
    asked_for, seated = set(_names_asked_for(options)), set(game.players)
    if asked_for - seated:
        return True
    not_named = seated - asked_for - {COMPUTER}
    return bool(options.names and not_named)


def _from_cards(options: Namespace, file: str) -> Opening:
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
    game = Game.from_cards({name: cards[name] for name in order})
    if not report.passed_over:
        return Opening(game)
    first = report.passed_over[0].reason
    message = f"Part of {file} was passed over ({first}). The score command lists all such parts."
    return Opening(game, printable(message))
