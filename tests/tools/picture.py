"""Draw docs/examples/play.svg from what `play` prints: python -m tests.tools.picture"""

import contextlib
import io
import os
import re
import tempfile
from html import escape
from pathlib import Path
from unittest.mock import patch

from yahtzee_rules.advice import play_turn
from yahtzee_rules.cli import main
from yahtzee_rules.game import Game

PICTURE = Path(__file__).parents[2] / "docs/examples/play.svg"
SEED, TURNS_PLAYED, TYPED = 7, 14, ["", "keep 333"]
COLUMNS, CELL_WIDTH, LINE_HEIGHT, MARGIN = 80, 9, 18, 16
CLEAR_SCREEN = "\x1b[H\x1b[2J"
STYLES = {
    "0": "",
    "1": ' font-weight="bold" fill="#fff"',
    "32": ' fill="#7ee787"',
    "33": ' fill="#f2cc60"',
}


class Terminal(io.StringIO):
    def isatty(self):
        return True


def screen():
    """The last screen of a sitting that goes on from a saved game."""
    game = Game(["Ann", "Ben"], seed=SEED)
    for _ in range(TURNS_PLAYED):
        game = play_turn(game, level="normal")
    terminal = Terminal()
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, TERM="xterm", NO_COLOR="", COLUMNS=str(COLUMNS)),
        patch("sys.stdin", io.StringIO("\n".join([*TYPED, "quit"]))),
        contextlib.redirect_stdout(terminal),
    ):
        saved = Path(folder, "game.json")
        saved.write_text(game.to_json(), "utf-8")
        main(["play", "--save", str(saved)])
    return terminal.getvalue().rpartition(CLEAR_SCREEN)[2].partition("Saved.")[0]


def words_of(line, baseline):
    """Each word is put in its own place, so that the columns line up in any font."""
    column, pieces = 0, re.split(r"\x1b\[(\d+)m", line)
    for code, text in zip(["0", *pieces[1::2]], pieces[::2], strict=True):
        for word in re.finditer(r"\S+", text):
            left, width = MARGIN + (column + word.start()) * CELL_WIDTH, len(word[0]) * CELL_WIDTH
            place = f'x="{left}" y="{baseline}" textLength="{width}"'
            yield f"<text {place}{STYLES[code]}>{escape(word[0])}</text>"
        column += len(text)


def picture():
    lines = screen().split("\n")
    width, height = COLUMNS * CELL_WIDTH + 2 * MARGIN, len(lines) * LINE_HEIGHT + 2 * MARGIN
    rows = [
        "".join(words_of(line, MARGIN + n * LINE_HEIGHT - 4)) for n, line in enumerate(lines, 1)
    ]
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" fill="#c9d1d9" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15">'
        '<rect width="100%" height="100%" rx="8" fill="#161b22"/>'
    )
    return "\n".join([opening, *rows, "</svg>\n"])


if __name__ == "__main__":
    PICTURE.write_text(picture(), "utf-8")
