"""The `yahtzee-rules` command. Nothing else in the package prints."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from .. import MissingExtraError, YahtzeeError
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
    os.environ.setdefault("YAHTZEE_RULES_CACHE", usual_cache_folder())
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


def usual_cache_folder() -> str:
    """It is empty, which means nowhere, for a user who has no home folder."""
    if sys.platform == "win32":
        caches = os.environ.get("LOCALAPPDATA", "")
    elif sys.platform == "darwin":
        caches = os.path.expanduser("~/Library/Caches")
    elif os.path.isabs(os.environ.get("XDG_CACHE_HOME", "")):
        caches = os.environ["XDG_CACHE_HOME"]
    else:
        caches = os.path.expanduser("~/.cache")
    return os.path.join(caches, "yahtzee-rules") if os.path.isabs(caches) else ""
