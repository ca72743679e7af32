"""Rows of cells as CSV or as Markdown. Names must have been `guarded` already."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_MARKUP = re.compile(r"[\\`*_\[\]|~$]")


def as_csv(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def as_markdown(rows: Iterable[Sequence[str]]) -> str:
    header, *body = ([_markdown_cell(cell) for cell in row] for row in rows)
    rule = ["---"] * len(header)
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, rule, *body])


def _markdown_cell(text: str) -> str:
    text = _MARKUP.sub(r"\\\g<0>", text)
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
