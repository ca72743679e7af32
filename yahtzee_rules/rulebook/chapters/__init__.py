"""The text of the rulebook. The command prints it, and `docs/disputes.md` is made from it.

A chapter is a TOML file, which has each question, its answer, and other ways to ask it. An answer
that depends on the rules is a function of the question's name, in its chapter's module or `others`.
"""

import tomllib
from functools import cache
from importlib.resources import files

from ..._prose.sources import BOOKLET, EXTRACTS, GUIDE, NONE_KNOWN
from ..topic import Answer, Topic, always
from . import extra_yahtzees, others, totals

_CHAPTERS = ("game", "turns", "boxes", "totals", "extra_yahtzees", "mishaps", "editions")
_OWN_MODULES = {"totals": totals, "extra_yahtzees": extra_yahtzees}
# A source in a chapter may name these in braces.
_SOURCES = {
    "booklet": BOOKLET,
    "extracts": EXTRACTS,
    "guide": GUIDE,
    "none_known": NONE_KNOWN,
    "searched": "booklet E0950 says nothing of it, nor does what we have of the other editions",
}


@cache
def all_topics() -> dict[str, Topic]:
    """Every topic under its id, in the order of the book."""
    topics = {}
    for file in _CHAPTERS:
        chapter = tomllib.loads((files(__package__) / f"{file}.toml").read_text("utf-8"))
        title, module = chapter.pop("title"), _OWN_MODULES.get(file, others)
        for name, fields in chapter.items():
            question, wordings = fields.pop("question"), tuple(fields.pop("wordings"))
            if "verdict" in fields:
                fields["source"] = fields["source"].format_map(_SOURCES)
                answer_under = always(Answer(**fields))
            else:
                answer_under = getattr(module, name.replace("-", "_"))
            topics[name] = Topic(name, question, answer_under, title, wordings)
    return topics
