"""The `yahtzee-rules` command. Nothing else in the package prints."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from .._support.caches import default_to_the_usual_folder
from ..errors import MissingExtraError, YahtzeeError
from .parser import build_parser
from .terminal.console import (
    INTERRUPTED,
    PIPE_CLOSED,
    UNREADABLE,
    complain,
    prepare_streams,
    remark,
)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    if sys.stdout is None:
        complain("standard output is closed")
        return UNREADABLE
    prepare_streams()
    default_to_the_usual_folder()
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
