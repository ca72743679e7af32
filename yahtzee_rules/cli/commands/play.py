"""`yahtzee-rules play`. The rules and the game come from the public API alone."""

import random
import re
from argparse import Namespace
from contextlib import nullcontext
from importlib.util import find_spec
from itertools import takewhile
from pathlib import Path

from ... import FormatError, IllegalPlacementError, MissingExtraError, YahtzeeError, judge
from ..._support.text import fitted, listed, printable
from ...game import Game, Roll, roll_off
from .. import game_file
from ..arguments import rules_from
from ..terminal.console import (
    FINE,
    INTERRUPTED,
    UsageError,
    is_screen,
    say,
    show_progress,
    standard_input,
)
from ..terminal.screen import draw, result, roll_text

# A saved game has only names, so the name is what makes a seat the computer's.
_COMPUTER = "Computer"
_VIRTUAL_DICE = [
    "Enter     start the turn",
    "keep 66   keep these, roll the rest",
    "roll      roll all five again",
]
_REAL_DICE = [
    "44456     the five dice as they lie",
    "66 + 123  the dice kept + those thrown",
]
_OTHER_COMMANDS = [
    "a box     score it: fives, 5s, 3k, 4k,",
    "          fh, ss, ls, yahtzee, chance",
    "undo, hint, resign [NAME], help, quit",
]
_HELP = (
    "Roll up to three times, keeping any dice, then name one box. The points on offer are in "
    "brackets. The commands are beside the card, and their first letters will do, but for resign."
)


def run(options: Namespace) -> int:
    standard_input()
    status = FINE
    with nullcontext() if options.save is None else game_file.claimed(Path(options.save)):
        session = _Session(options)
        try:
            session.play()
        except (EOFError, KeyboardInterrupt) as stop:
            status = INTERRUPTED if isinstance(stop, KeyboardInterrupt) else FINE
            print()
    if session.path and not session.game.is_over:
        say(printable(f"Saved. To go on, play again with --save {session.path}"))
    return status


class _Session:
    """One sitting: the game so far, where it is saved, and what to tell the players next."""

    def __init__(self, options: Namespace) -> None:
        self.options = options
        self.path = None if options.save is None else Path(options.save)
        self.seed = random.SystemRandom().getrandbits(64) if options.seed is None else options.seed
        self.message = ""
        names = [*options.names, *[_COMPUTER] * options.computer]
        if self.path and self.path.exists():
            self.game = self._resumed(self.path, names)
        elif options.from_cards:
            self.game = self._from_cards(options.from_cards, names)
        elif names:
            self.game = self._new_game(Game(names, rules=rules_from(options)))
        else:
            raise UsageError("name the players, as in: yahtzee-rules play Ann Ben")
        if _COMPUTER in self.game.players:
            from ...advice import expected_score

            if options.level in (None, "best"):
                expected_score(self.game.cards[_COMPUTER], progress=show_progress)
        elif options.level:
            raise UsageError("--level is for the computer; add --computer")
        self._commit(self.game)

    def _from_cards(self, file: str, names: list[str]) -> Game:
        from ... import sheets

        rules = None if self.options.rules is None else rules_from(self.options)
        cards = sheets.audit(sheets.read(file, rules=rules)).cards
        if finding := next((finding for card in cards for finding in card.findings), None):
            raise UsageError(str(finding))
        players = Game(card.entry.player or "" for card in cards).players
        if self.options.computer and _COMPUTER not in players:
            raise UsageError(f"{file} has no card for --computer; head one {_COMPUTER}")
        names = names if self.options.names else []
        if names and sorted(names) != sorted(players):
            raise UsageError(f"{file} has the cards of {listed(players)}; name them all, or none")
        by_name = {name: card.entry.to_card() for name, card in zip(players, cards, strict=True)}
        return Game.from_cards({name: by_name[name] for name in names or players})

    def _resumed(self, path: Path, names: list[str]) -> Game:
        try:
            game = game_file.load(str(path.absolute()))
        except FormatError as error:
            raise FormatError(f"{path}: {error}; it is left untouched") from None
        same_players = not self.options.names or set(names) | {_COMPUTER} == {
            *game.players,
            _COMPUTER,
        }
        same_rules = self.options.rules is None or rules_from(self.options) == game.rules
        if not (same_players and same_rules and set(names) <= set(game.players)):
            raise UsageError(
                f"{path} holds a game of {listed(game.players)} under {game.rules}; "
                "resume it with --save alone, or save to another file"
            )
        self.message = printable(f"Resumed from {path}.")
        return game

    def _new_game(self, like: Game) -> Game:
        order = like.players
        if len(order) > 1 and not (self.options.in_order or self.options.real_dice):
            decided = roll_off(order, rng=random.Random(f"{self.seed} roll-off"))
            throws = ", ".join(f"{name} {faces[0]}" for name, faces in decided.throws)
            order = decided.order
            self.message += printable(f"Roll-off: {throws}. {order[0]} starts.")
        return Game(order, rules=like.rules)

    def _commit(self, game: Game) -> None:
        if self.path:
            game_file.save(game, self.path)
        self.game = game

    def play(self) -> None:
        while True:
            while self.game.player == _COMPUTER:
                self._computer_acts()
            command = " ".join(input(self._show()).lower().split())
            self.message = ""
            if command in ("q", "quit", "exit") or (self.game.is_over and command in ("n", "no")):
                return
            try:
                self._obey(command)
            except IllegalPlacementError as error:
                self.message = f"{error} (Rules: {self.game.rules}.)"
            except (YahtzeeError, MissingExtraError) as error:
                self.message = str(error)

    def _show(self) -> str:
        """Draw the screen, and return the prompt."""
        commands = (_REAL_DICE if self.options.real_dice else _VIRTUAL_DICE) + _OTHER_COMMANDS
        chances = self._chances()
        print(
            ("\x1b[H\x1b[2J" if is_screen() else "\n") + f"{draw(self.game, commands)}\n{chances}"
        )
        if self.message:
            say(self.message)
        if self.game.is_over:
            say(result(self.game))
            return "Play again? (yes, no, undo) "
        return f"{printable(self.game.player or '')}> "

    def _obey(self, command: str) -> None:
        if command in ("u", "undo"):
            self._undo()
        elif self.game.is_over:
            if command in ("y", "yes"):
                self._start_again()
        elif command in ("?", "help"):
            self.message = _HELP
        elif command.partition(" ")[0] == "resign":
            self._resign(command.partition(" ")[2])
        elif command in ("h", "hint"):
            self.message = self._hint()
        elif self.options.real_dice and re.fullmatch(r"(k|keep)?[\d\s,+⚀-⚅-]+", command):
            self._enter_dice(command.lstrip("kep"))
        elif match := re.fullmatch(r"(?:k|keep)([\d\s,⚀-⚅-]+)|r|roll|", command):
            self._roll(match[1] or "", asked=bool(command))
        elif re.fullmatch(r"[\d\s,]+|k|keep", command):
            self.message = "To keep dice, name their faces: keep 66. For the Sixes box: 6s."
        else:
            self._scored(self.game.place(command.removeprefix("score ")))

    def _roll(self, keep: str, asked: bool) -> None:
        if self.options.real_dice:
            self.message = "Throw your dice and type their faces, such as 44456, or name a box."
        elif self.game.table and not asked:
            self.message = (
                "Name a box to score" + ", or keep some dice" * (self.game.rolls_left > 0) + "."
            )
        else:
            self._commit(self.game.roll(keep, rng=self._rng()))

    def _rng(self) -> random.Random:
        # A generator for each throw, so that neither undoing nor resuming changes what comes up.
        game = self.game
        return random.Random(f"{self.seed} {game.round} {game.player!a} {game.rolls_left}")

    def _enter_dice(self, text: str) -> None:
        keep, _, thrown = text.rpartition("+")
        self._commit(self.game.roll(keep, faces=thrown))
        if self.path and self.game.rolls_left < 2 and "+" not in text:
            self.message = "Saved as five new dice. For a review, type kept + thrown: 66 + 123."

    def _scored(self, game: Game) -> None:
        self._commit(game)
        before = game.undo()
        (box,) = set(before.card.open_boxes) - set(game.cards[before.player or ""].open_boxes)
        ruling = judge(before.card, before.table, box)
        bonus = ruling.yahtzee_bonus + ruling.upper_bonus
        scored = f"{before.player} scores {ruling.points} in {box.label} with {ruling.dice}"
        self.message += printable(scored) + (f", and a bonus of {bonus}." if bonus else ".")

    def _resign(self, typed: str) -> None:
        named = [name for name in self.game.players if " ".join(name.lower().split()) == typed]
        player = (named[0] if len(named) == 1 else typed) or self.game.player or ""
        self._commit(self.game.resign(player))
        self.message = printable(f"{player} resigns.")

    def _undo(self) -> None:
        game = self.game.undo()
        while game.player == _COMPUTER:
            game = game.undo()
        self._commit(game)
        self.message = "Undone."

    def _start_again(self) -> None:
        if self.path:
            kept = game_file.keep_finished(self.game, self.path)
            self.message = printable(f"The last game is kept as {kept}. ")
        self.seed = random.Random(self.seed).getrandbits(64)
        self._commit(self._new_game(self.game))

    def _hint(self) -> str:
        if not self.game.table:
            return "Roll first."
        from ...advice import advise, advise_to_win, winning
        from ..terminal.reviews import described

        game = self.game
        if winning.is_quick(game, to_play=True):
            ranked = advise_to_win(game)[:3]
            lines = [f"{described(o)}, which wins {o.chance:.1%}." for o in ranked]
            return "Best for the win: " + "\nNext: ".join(lines)
        best, *others = advise(game.card, game.table, game.rolls_left, progress=show_progress)
        lines = [f"{described(best)}, for an expected total of {best.expected_score:.1f}."]
        lines += (
            f"{described(o)}, which costs {best.expected_score - o.expected_score:.1f}."
            for o in others[:2]
        )
        return "Best for the mean: " + "\nNext: ".join(lines)

    def _chances(self) -> str:
        """The chances of winning, once they are quick to work out, and if NumPy is there."""
        if self.game.round < 6 or self.game.is_over or not find_spec("numpy"):
            return ""
        from ...advice import win_chances, winning
        from ..terminal.reviews import percent

        if not winning.is_quick(self.game):
            return ""
        chances = sorted(win_chances(self.game).items(), key=lambda pair: -pair[1])[:3]
        each = (f"{fitted(name, 10)} {percent(chance)}" for name, chance in chances)
        return f"To win, playing for the mean: {', '.join(each)}"

    def _computer_acts(self) -> None:
        from ...advice import play_turn

        after = play_turn(self.game, level=self.options.level or "best", rng=self._rng())
        turn = takewhile(lambda action: isinstance(action, Roll), after.history[-2::-1])
        rolls = [roll_text(roll) for roll in turn if isinstance(roll, Roll)][::-1]
        self.message += "\n" * bool(self.message) + f"{_COMPUTER} rolls {', then '.join(rolls)}.\n"
        self._scored(after)
