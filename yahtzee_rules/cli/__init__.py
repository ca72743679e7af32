"""The `yahtzee-rules` command. Nothing else in the package prints."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ..errors import MissingExtraError, YahtzeeError
from .files.cache import use_the_usual_cache
from .parser import build_parser
from .terminal.console import INTERRUPTED, PIPE_CLOSED, UNREADABLE, complain, remark


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    if sys.stdout is None:
        complain("standard output is closed")
        return UNREADABLE
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    use_the_usual_cache()
    parser = build_parser()
    try:
        options = parser.parse_args(arguments)
        if options.command is None:
            remark(parser.format_help(), end="")
            return UNREADABLE
        # Each command has a module of its name, imported only now because some need NumPy.
        status: int = import_module(f"{__name__}.commands.{options.command}").run(options)
        sys.stdout.flush()
    except (YahtzeeError, MissingExtraError) as error:
        complain(error)
        return UNREADABLE
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if error.filename is None:
            # Python flushes once more as it exits, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        complain(f"{error.filename or 'input or output'}: {error.strerror}")
        return UNREADABLE
    return status
