"""The `yahtzee-rules` command. Nothing else in the package prints."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ..errors import MissingExtraError, YahtzeeError
from .console import UNREADABLE, complain
from .parser import build_parser

_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    parser = build_parser()
    try:
        options = parser.parse_args(arguments)
        if options.command is None:
            parser.print_help(sys.stderr)
            return UNREADABLE
        # Each command has a module of its name, imported only now because some need NumPy.
        status: int = import_module(f"{__name__}.{options.command}").run(options)
        sys.stdout.flush()
    except (YahtzeeError, MissingExtraError) as error:
        complain(error)
        return UNREADABLE
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except OSError as error:
        complain(f"{error.filename or 'output'}: {error.strerror}")
        return UNREADABLE
    return status
