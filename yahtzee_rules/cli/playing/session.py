"""One sitting: the game so far, where it is saved, and what to tell the players next."""

import re
from argparse import Namespace
from functools import partial
from pathlib import Path

from ... import (
    Category,
    IllegalPlacementError,
    InvalidDiceError,
    MissingExtraError,
    YahtzeeError,
    legal_entries,
)
from ..._support.text import listed, printable, shown_name
from ...game import BonusCountError, Game
from ...rulebook import ask
from ..files import games
from ..terminal.console import UsageError, clear_screen, say, show_progress
from ..terminal.screen import draw, result
from .hints import chances_line, hint
from .leaving import offer_to_save
from .messages import action_words, recount_words, rolls_words, undo_words
from .opening import COMPUTER, has_real_dice, levels_in, next_game, opening
from .typed import Fix, TypedTurn, box_in, entry_in, fix_in, has_points, player_called

_VIRTUAL_COMMANDS = [
    "Enter     start the turn",
    "keep 66   keep these, roll the rest",
    "roll      roll all five again",
    "a box     score it: fives, 5s, 3k, 4k,",
    "          fh, ss, ls, yahtzee, chance",
    "rules ... ask about the rules",
    "undo, hint, resign [NAME], help, quit",
]
_REAL_COMMANDS = [
    "fours 12          a box and its points",
    "3k 20 bonus       with a Yahtzee bonus",
    "fix Ann fours 16  mend a slip",
    "44456, 66 + 123   dice, then a box",
    "boxes: 1s to 6s, 3k, 4k, fh, ss, ls,",
    "       yahtzee, chance",
    "ask: hint, chances, rules ...",
    "undo, resign [NAME], help, quit",
]
_VIRTUAL_HELP = (
    "Roll up to three times, keeping any dice, then name one box. The points on offer are in "
    "brackets. The commands are beside the card, and their first letters will do, but for rules "
    "and resign."
)
_REAL_HELP = (
    "Type each turn as a box and its points, with 0 or x to scratch it. Or type the dice, as five "
    "faces or as kept + thrown, and then a box. To move an entry, type: fix Ann fours to fives 15. "
    "A fix may end in 'bonus', 'no bonus', or the card's count, as in 'bonuses 2'."
)
_NEEDS_REAL_DICE = "Points and fixes can be typed only with --real-dice. Here, name just the box."
_FOR_AN_EXTRA_YAHTZEE = "An extra Yahtzee goes in another box, as in fours 20 or 3k 20 bonus."
_FOR_A_FILLED_BOX = "Name an open box, or change this one with fix."
_THROWN = re.compile(r"(?:k|keep)?(?P<faces>[\d\s,+⚀-⚅-]+)")
_DICE_AND_BOX = re.compile(r"(?P<faces>[1-6]{5}),? (?P<box>.+)")


class Session:
    def __init__(self, options: Namespace, path: Path | None) -> None:
        self._options, self._path = options, path
        self.game, self._message = opening(options, path)
        self._has_real_dice = has_real_dice(self.game)
        # Working them out takes a solve, and a real table may not want to know.
        self._shows_chances = not self._has_real_dice
        self._commit(self.game)

    def play(self) -> None:
        while True:
            while self.game.player == COMPUTER:
                self._play_for_the_computer()
            self._show()
            line = " ".join(input(self._prompt()).split())
            self._message = ""
            if self._is_to_stop(line.lower()):
                return
            try:
                self._obey(line)
            except (YahtzeeError, MissingExtraError) as error:
                self._tell(printable(str(error)))

    def _is_to_stop(self, command: str) -> bool:
        declines_another_game = self.game.is_over and command in ("n", "no")
        return declines_another_game or command in ("q", "quit", "exit")

    def _show(self) -> None:
        picture = draw(self.game, _REAL_COMMANDS if self._has_real_dice else _VIRTUAL_COMMANDS)
        chances = chances_line(self.game) if self._shows_chances else ""
        clear_screen()
        print(f"{picture}\n{chances}")
        if self._message:
            say(self._message)
        if self.game.is_over:
            say(result(self.game))

    def _prompt(self) -> str:
        if self.game.player is not None:
            return f"{shown_name(self.game.player)}> "
        if self._has_real_dice:
            return "Play again? (yes, no, undo, fix) "
        return "Play again? (yes, no, undo) "

    def _tell(self, words: str) -> None:
        if self._message and words:
            self._message += "\n"
        self._message += words

    def _commit(self, game: Game) -> None:
        if self._path:
            games.save(game, self._path)
        self.game = game

    def _act(self, game: Game) -> None:
        self._commit(game)
        self._tell(action_words(game))

    def _obey(self, line: str) -> None:
        command = line.lower()
        first_word, _, rest = line.partition(" ")
        if command in ("u", "undo"):
            self._undo()
        elif command in ("?", "help"):
            self._tell(_REAL_HELP if self._has_real_dice else _VIRTUAL_HELP)
        elif first_word.lower() == "rules":
            self._ask_the_rulebook(rest)
        elif first_word.lower() in ("fix", "correct", "change"):
            if not self._has_real_dice:
                raise UsageError(_NEEDS_REAL_DICE)
            self._fix(fix_in(rest, self.game.players))
        elif self.game.player is None:
            self._after_the_end(command)
        elif first_word.lower() == "resign":
            player = player_called(rest, self.game.players) or rest or self.game.player
            self._act(self.game.resign(player))
        elif command in ("h", "hint"):
            self._hint()
        elif command == "chances":
            self._ask_for_the_chances()
        elif self._has_real_dice:
            self._take_real_turn(line)
        else:
            self._take_virtual_turn(command)

    def _ask_the_rulebook(self, words: str) -> None:
        if words:
            self._tell(ask(words, rules=self.game.rules, brief=True).text)
        else:
            self._tell(f"The rules are {self.game.rules}. To ask about them, add a question.")

    def _hint(self) -> None:
        if self.game.table:
            self._tell(hint(self.game))
        else:
            self._tell("Type the dice first." if self._has_real_dice else "Roll first.")

    def _ask_for_the_chances(self) -> None:
        self._shows_chances = True
        if not chances_line(self.game):
            self._tell("The chances of winning need 2 to 20 players, and the advice extra (NumPy).")

    def _take_virtual_turn(self, command: str) -> None:
        if command == "" and self.game.table:
            keep = ", or keep some dice" if self.game.rolls_left else ""
            self._tell(f"Name a box to score{keep}.")
        elif has_points(command):
            self._tell(_NEEDS_REAL_DICE)
        else:
            self._apply(command or "roll", self.game)

    def _apply(self, move: str, game: Game) -> None:
        try:
            self._act(game.apply(move))
        except IllegalPlacementError as error:
            self._tell(f"{error} (Rules: {game.rules}.)")

    def _take_real_turn(self, line: str) -> None:
        command = line.lower()
        if command.startswith("score "):
            line = line.partition(" ")[2]
        if command in ("", "r", "roll", "k", "keep"):
            self._tell("Type a box and its points, such as fours 12, or the dice, such as 44456.")
        elif thrown := _THROWN.fullmatch(command):
            self._enter_dice(thrown["faces"])
        elif both := _DICE_AND_BOX.fullmatch(command):
            self._apply(box_in(both["box"]), self.game.roll(faces=both["faces"]))
        elif entry := entry_in(line, self.game.players):
            self._write(entry)
        elif self.game.table:
            self._apply(box_in(line), self.game)
        else:
            self._ask_for_points(box_in(line))

    def _enter_dice(self, text: str) -> None:
        keep, plus, thrown = text.rpartition("+")
        is_reroll = bool(self.game.table)
        try:
            game = self.game.roll(keep, faces=thrown)
        except InvalidDiceError as error:
            raise UsageError(f"{error}. For points, name the box first, as in 4s 12.") from None
        self._act(game)
        if self._path and is_reroll and not plus:
            self._tell("Saved as five new dice. For a review, type kept + thrown: 66 + 123.")

    def _ask_for_points(self, box: Category) -> None:
        self._check_is_open(box)
        scores = legal_entries(self.game.card)[box]
        example = scores[len(scores) // 2]
        self._tell(f"Type the points too, as in {box.label} {example}, or type the dice first.")

    def _check_is_open(self, box: Category) -> None:
        """The library would refuse it too, but cannot say what to type instead."""
        held = self.game.card[box]
        if held is not None:
            advice = _FOR_AN_EXTRA_YAHTZEE if box is Category.YAHTZEE else _FOR_A_FILLED_BOX
            raise UsageError(f"{box.label} already holds {held}. {advice}")

    def _write(self, entry: TypedTurn) -> None:
        if entry.player not in (None, self.game.player):
            player, named = shown_name(self.game.player or ""), shown_name(entry.player)
            raise UsageError(
                f"It is {player}'s turn, not {named}'s. To change an earlier entry, begin with fix."
            )
        self._check_is_open(entry.box)
        self._act(self.game.write(entry.box, entry.points, yahtzee_bonus=entry.has_bonus))

    def _fix(self, fix: Fix) -> None:
        card = self.game.cards[fix.player]
        points = card.boxes.get(fix.box, 0) if fix.points is None else fix.points
        correct = partial(self.game.correct, fix.player, fix.box, points, to=fix.to)
        try:
            game = correct(yahtzee_bonus=fix.has_bonus, yahtzee_bonuses=fix.bonuses)
        except BonusCountError as error:
            if error.doubt:
                endings = listed((f"'bonuses {count}'" for count in error.counts), "or")
                raise UsageError(
                    f"With {points} in {fix.to.label}, {error.doubt}. Nothing was changed. "
                    f"To go ahead, type the fix again and end it with {endings}."
                ) from None
            self._act(correct(yahtzee_bonuses=error.yahtzee_bonuses))
            self._tell(recount_words(self.game.cards[fix.player], card.yahtzee_bonuses, error))
            return
        if game.cards == self.game.cards:
            self._tell("That is what the card says already.")
        else:
            self._act(game)

    def _undo(self) -> None:
        """Take back a player's last action, with any turns that the computer has played since."""
        after, before = self.game, self.game.undo()
        while before.player == COMPUTER:
            after, before = before, before.undo()
        self._commit(before)
        self._tell(undo_words(after))

    def _after_the_end(self, command: str) -> None:
        if command not in ("y", "yes"):
            self._tell("The game is over.")
            return
        path = self._path
        kept = games.keep_finished(self.game, path) if path else offer_to_save(self.game)
        if kept:
            self._tell(printable(f"The last game is kept as {kept}."))
        game, message = next_game(self._options, self.game)
        self._commit(game)
        self._tell(message)

    def _play_for_the_computer(self) -> None:
        from ...advice import expected_score, play_turn

        level = levels_in(self.game)[COMPUTER]
        if level == "best":
            # Its first turn waits for the solve, and this shows how far that is.
            expected_score(self.game.card, progress=show_progress)
        after = play_turn(self.game, level=level)
        self._tell(rolls_words(after))
        self._act(after)
