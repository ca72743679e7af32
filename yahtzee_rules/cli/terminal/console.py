"""Writing to a terminal or a pipe."""

import io
import json
import os
import shutil
import stat
import sys
import textwrap
from contextlib import nullcontext
from functools import cache
from typing import Any, BinaryIO

from ... import YahtzeeError
from ..._support.text import printable, width

# The exit statuses.
FINE = 0
OBJECTION = 1
UNREADABLE = 2
INTERRUPTED = 130
PIPE_CLOSED = 141

STANDARD_INPUT = "-"
_BAR_WIDTH = 20
_LONGEST_LINE = 100
_INDENT = "  "
_COMMAND = "yahtzee-rules "
_LONG_SECONDS = 5
_MOST_SECONDS_SHOWN = 90
_MOST_BYTES = 16 * 2**20
_CLEAR_SCREEN = "\x1b[H\x1b[2J"
_ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4


class UsageError(YahtzeeError):
    """The command line cannot be understood."""


def prepare_streams() -> None:
    if isinstance(getattr(sys.stdout, "buffer", None), io.FileIO):
        # Without a buffer, Python does not notice when a full disk takes only part of a write.
        buffer = io.BufferedWriter(io.FileIO(sys.stdout.fileno(), "w", closefd=False))
        sys.stdout = io.TextIOWrapper(buffer, sys.stdout.encoding, line_buffering=True)
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def is_output_a_new_file() -> bool:
    """Whether standard output goes to an empty file, and not to a terminal or a pipe."""
    try:
        about = os.fstat(sys.stdout.fileno())
    except OSError:
        return False
    return stat.S_ISREG(about.st_mode) and about.st_size == 0


def check_standard_input() -> None:
    if sys.stdin is None:
        raise UsageError("standard input is closed; name a file, or open it")


def standard_input() -> BinaryIO:
    check_standard_input()
    return sys.stdin.buffer


def read_input(name: str) -> bytes:
    """The contents of a file, or of standard input for "-"."""
    with nullcontext(standard_input()) if name == STANDARD_INPUT else open(name, "rb") as file:
        data = file.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise UsageError(f"{name}: too large: the limit is {_MOST_BYTES // 2**20} MB")
    return data


def complain(problem: object) -> None:
    """One line on standard error."""
    remark(f"yahtzee-rules: {printable(' '.join(str(problem).splitlines()))}")


def remark(text: str, end: str = "\n") -> None:
    """Print to standard error. If that is closed or full, the job goes on without a word."""
    if sys.stderr is None:
        return
    try:
        print(text, end=end, file=sys.stderr, flush=True)
    except OSError:
        # Python would try again as it exits, and then change the exit status.
        sys.stderr = None


def say(text: object) -> None:
    """Print prose, wrapped between words if it goes to a terminal."""
    if not sys.stdout.isatty():
        print(text)
        return
    columns = min(shutil.get_terminal_size().columns, _LONGEST_LINE)
    for line in str(text).split("\n"):
        if line.startswith(_COMMAND):
            # A command could not be copied if it were broken.
            print(line)
            continue
        # textwrap counts characters, and some take two columns.
        extra_columns = max(width(line) - len(line), 0)
        fitting = max(columns - extra_columns, columns // 2, len(_INDENT) + 1)
        print(textwrap.fill(line, fitting, subsequent_indent=_INDENT, break_on_hyphens=False))


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def show_reply(reply: Any, as_json: bool) -> int:
    """Print a reply of the rulebook, and give the exit status."""
    if as_json:
        print_json(reply.data)
    else:
        say(reply)
    return FINE if reply else OBJECTION


def can_show(chars: str) -> bool:
    """Whether the console's encoding has these characters."""
    try:
        chars.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def is_screen() -> bool:
    """Whether the output is a terminal that understands escape sequences."""
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb" and _obeys_escapes()


@cache
def _obeys_escapes() -> bool:
    """A Windows console must be asked to, and an old one will not."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
        is_console = kernel.GetConsoleMode(handle, ctypes.byref(mode))
        wanted = mode.value | _ENABLE_VIRTUAL_TERMINAL_PROCESSING
        return bool(is_console and kernel.SetConsoleMode(handle, wanted))
    return True


def styled(text: str, code: str) -> str:
    """The text in an ANSI style, on a terminal that has not opted out of colour."""
    if is_screen() and not os.environ.get("NO_COLOR"):
        return f"\x1b[{code}m{text}\x1b[0m"
    return text


def clear_screen() -> None:
    """Where that cannot be done, an empty line parts one picture from the last."""
    print(_CLEAR_SCREEN if is_screen() else "\n", end="")


def bar(share: float) -> str:
    filled = round(share * _BAR_WIDTH)
    full, empty = "█·" if can_show("█·") else "#."
    return full * filled + empty * (_BAR_WIDTH - filled)


def show_reading(done: int, total: int) -> None:
    show_progress(done, total, "Reading")


def show_progress(done: int, total: int, job: str = "Solving") -> None:
    """A long job's progress, on a terminal only. It erases itself at the end."""
    if sys.stderr is None or not sys.stderr.isatty():
        return
    line = f"{job} {bar(done / total)} {done / total:4.0%}"
    if done >= total:
        line = " " * len(line) + "\r"
    remark(f"\r{line}", end="")


class LongJob:
    """Progress that first says how long a slow job will take, also where no bar is shown.

    A job that is refused, or was done before, reports no progress, and so nothing is said of it.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._is_announced = False

    def __call__(self, done: int, total: int) -> None:
        if not self._is_announced and self._seconds >= _LONG_SECONDS:
            about = _roughly(self._seconds)
            remark(f"Solving this can take about {about}. It is quicker with fewer boxes open.")
            self._is_announced = True
        show_progress(done, total)


def _roughly(seconds: float) -> str:
    if seconds > _MOST_SECONDS_SHOWN:
        return f"{seconds / 60:.0f} minutes"
    return f"{5 * round(seconds / 5)} seconds"
