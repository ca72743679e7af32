"""`yahtzee-rules play`"""

from argparse import Namespace
from contextlib import nullcontext
from pathlib import Path

from ..._support.text import printable
from ..files import games
from ..playing.leaving import offer_to_save
from ..playing.session import Session
from ..terminal.console import FINE, INTERRUPTED, check_standard_input, say


def run(options: Namespace) -> int:
    check_standard_input()
    path = None if options.save is None else Path(options.save)
    with games.claimed(path) if path else nullcontext():
        session = Session(options, path)
        status = _play(session)
    if path is None:
        path = offer_to_save(session.game)
    if path and session.game.is_over:
        say(printable(f"Saved as {path}."))
    elif path:
        say(printable(f"Saved. To go on, play again with --save {path}"))
    return status


def _play(session: Session) -> int:
    try:
        session.play()
    except EOFError:
        print()
    except KeyboardInterrupt:
        print()
        return INTERRUPTED
    return FINE
