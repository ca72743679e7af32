"""The command line and its help."""

from argparse import ArgumentParser, BooleanOptionalAction, RawDescriptionHelpFormatter
from typing import Any, NoReturn

from .. import __version__
from .terminal.console import UsageError

_EXIT_STATUS = """
exit status:
  0    All is well. That includes a legal move that scores nothing.
  1    A move or a saved game is illegal, a card has findings, a winner is not
       final, a log is flagged, another edition objects, an engine disagrees, or
       no question fits the words.
  2    The arguments or the input cannot be read, the card given is impossible,
       or the output or a save cannot be written.
  130  Ctrl-C was pressed.
  141  The output pipe was closed."""
_RULES = (
    "hasbro-2016 (the default), forced-joker, free-joker, no-joker, wild-joker or a name from your "
    "box, such as 'Milton Bradley', with any house rules after it: 'no-joker, yahtzee_bonus=0'"
)
_DICE = "five faces, such as 44456"
LEVELS = ["easy", "normal", "best"]
_LATE_CARD = "1s=3, 2s=6, 3s=9, 4s=12, 5s=15, fh=25, ss=30"
_EXAMPLES = {
    "score": ["games.xlsx", "night1.csv night2.txt --format markdown"],
    "stats": ["games.xlsx --since 2024 --output games.html", "*.csv --same Mom=Mum"],
    "blank": ["Ann Ben --output card.html"],
    "moves": ['44444 --card "yahtzee=50, fours=12"'],
    "judge": ['44444 "large straight" --card "yahtzee=50, fours=12" --rules all'],
    "rules": ['"can I reroll a die I kept"', "joker --rules forced-joker"],
    "play": ["Ann Ben --save game.json", "Ann --computer", "Ann Ben Cy --real-dice"],
    "replay": ["game.json --review", "game.json --rules forced-joker"],
    "cases": ["| ./engine | yahtzee-rules verify -", "--rules forced-joker"],
    "verify": ["answers.jsonl"],
    "odds": ["23446 --rolls-left 1", f'--card "{_LATE_CARD}" --target 250'],
    "advise": ['11666 --card "aces=3, chance=22" --rolls-left 2', "--game game.json"],
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; see {self.prog} --help")

    def _print_message(self, message: str, file: Any = None) -> None:
        # argparse's own would hide that the output is full.
        print(message, end="", file=file, flush=True)


def _examples(lines: list[str]) -> str:
    return "examples:\n" + "".join(f"  yahtzee-rules {line}\n" for line in lines)


def build_parser() -> ArgumentParser:
    parser = _Parser(
        prog="yahtzee-rules",
        description="Score, check and play Yahtzee, under any of four editions of the rules.",
        epilog=_examples([f"{name} {examples[0]}" for name, examples in _EXAMPLES.items()])
        + _EXIT_STATUS,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, purpose: str, rules: str = _RULES, card: bool = False) -> ArgumentParser:
        sub = commands.add_parser(
            name,
            help=purpose,
            description=f"{purpose[0].upper()}{purpose[1:]}.",
            epilog=_examples([f"{name} {example}" for example in _EXAMPLES[name]]),
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        if card:
            about = 'the filled boxes and bonus marks: "yahtzee=50, fours=filled, bonuses=1"'
            sub.add_argument("--card", action="append", default=[], help=about)
        sub.add_argument("--rules", metavar="NAME", help=rules)
        if name not in ("play", "cases", "blank"):
            sub.add_argument("--json", action="store_true", help="print JSON")
        return sub

    score = command("score", "total and audit score sheets, and name the winners")
    _add_sheet_arguments(score)
    score.add_argument(
        "--format", choices=["text", "json", "csv", "markdown"], help="what to print"
    )
    about = "also write it as .xlsx (wrong cells marked), .html, .csv, .json, .md or .txt"
    _add_output_arguments(score, about)

    stats = command("stats", "show standings and records over many games")
    _add_sheet_arguments(stats)
    about = "the first day, month or year to count, as 2024-03-12, 2024-03 or 2024"
    stats.add_argument("--since", metavar="DAY", help=about)
    stats.add_argument("--until", metavar="DAY", help="the last day, month or year to count")
    about = "two names are one player, called by the second, as in Mom=Mum; repeatable"
    stats.add_argument("--same", action="append", default=[], metavar="NAME=NAME", help=about)
    about = "also write the standings as .csv, .xlsx or .md, or draw .png, .svg or .html"
    _add_output_arguments(stats, about)

    blank = command("blank", "write an empty card")
    blank.add_argument("names", nargs="*", metavar="NAME", help="the players")
    about = "a new .html file to print, or .xlsx with live sums"
    _add_output_arguments(blank, about, is_required=True)

    moves = command("moves", "list every legal box for a roll", f"{_RULES}; or all", card=True)
    moves.add_argument("dice", nargs="+", metavar="DICE", help=_DICE)

    judge = command("judge", "rule on one move, and say why", f"{_RULES}; or all", card=True)
    judge.add_argument("dice", metavar="DICE", help=_DICE)
    judge.add_argument("box", nargs="+", metavar="BOX", help="a box, such as 'full house' or FH")

    rules = command("rules", "answer a question about the rules")
    about = "the question, in your own words; with none, all questions are listed"
    rules.add_argument("words", nargs="*", metavar="WORDS", help=about)

    _add_play_arguments(command("play", "play a game in the terminal"))

    replay = command("replay", "show a saved game turn by turn", "an edition to compare it with")
    replay.add_argument("file", metavar="FILE", help="a saved game; - is standard input")
    about = "list the costliest decisions, and split each result into luck and skill (needs NumPy)"
    replay.add_argument("--review", action="store_true", help=about)

    command(
        "cases",
        "print questions for another engine, as JSON Lines",
        "add the answers under these rules",
    )
    verify = command(
        "verify", "say which rules an engine's answers follow", "the rules that it must follow"
    )
    verify.add_argument("file", metavar="FILE", help="answers to the cases; - is standard input")

    odds = command(
        "odds", "show the chance of each box, or with --card of each final total", card=True
    )
    odds.add_argument("--target", type=int, metavar="N", help="the chance of at least this total")
    odds.add_argument("dice", nargs="*", metavar="DICE", help=_DICE)
    odds.add_argument(
        "--rolls-left", type=int, metavar="N", help="0 to 3 (default: 2 with dice, 3 without)"
    )

    advise = command("advise", "rank the options for a roll, best first (needs NumPy)", card=True)
    advise.add_argument("--target", type=int, metavar="N", help="play for at least this total")
    advise.add_argument("dice", nargs="*", metavar="DICE", help=_DICE)
    about = "0 to 2 (default: 2)"
    advise.add_argument("--rolls-left", type=int, choices=range(3), metavar="N", help=about)
    about = "advise the player whose turn it is in a saved game, as a hint in play does"
    advise.add_argument("--game", metavar="FILE", help=about)
    about = "how well the computer plays in that game, if not as it was saved"
    advise.add_argument("--level", choices=LEVELS, help=about)
    return parser


def _add_output_arguments(sub: ArgumentParser, about: str, is_required: bool = False) -> None:
    sub.add_argument("--output", metavar="FILE", required=is_required, help=about)
    about = "with --output, replace a file without keeping a copy of it"
    sub.add_argument("--force", action="store_true", help=about)


def _add_sheet_arguments(sub: ArgumentParser) -> None:
    about = "CSV, TSV, xlsx, ods, xls, JSON, Markdown, typed lines or a saved game; - is stdin"
    sub.add_argument("files", nargs="+", metavar="FILE", help=about)
    about = "what a label means, as in 'Trips=three of a kind' or 'Who=player'; repeatable"
    sub.add_argument("--label", action="append", default=[], metavar="LABEL=MEANING", help=about)
    about = "pass over the row, column, note or worksheet with this label; repeatable"
    sub.add_argument("--ignore", action="append", default=[], metavar="LABEL", help=about)
    about = "show what each label was read as, and all that was assumed or passed over"
    sub.add_argument("--explain", action="store_true", help=about)
    about = "ask about every assumption too, so that status 0 means that none was made"
    sub.add_argument("--strict", action="store_true", help=about)
    about = "the code page of a text file that is not Unicode, such as cp1252"
    sub.add_argument("--encoding", metavar="NAME", help=about)


def _add_play_arguments(play: ArgumentParser) -> None:
    play.add_argument("names", nargs="*", metavar="NAME", help="the players, in seating order")
    play.add_argument(
        "--save", metavar="FILE", help="save after every action, and resume from FILE"
    )
    play.add_argument(
        "--computer", action="store_true", help="add a computer opponent (needs NumPy)"
    )
    play.add_argument(
        "--level",
        choices=LEVELS,
        help="how well the computer plays; in a new game, best by default",
    )
    about = "go on from the cards in a score sheet, whose names are the players"
    play.add_argument("--from-cards", metavar="FILE", help=about)
    play.add_argument("--seed", type=int, metavar="N", help="the same seed throws the same dice")
    about = "keep score at a real table, from points or dice"
    play.add_argument("--real-dice", action=BooleanOptionalAction, help=about)
    play.add_argument("--in-order", action="store_true", help="no roll-off: the first name starts")
