"""`yahtzee-rules judge`"""

from argparse import Namespace

from ...rulebook import settle
from ..arguments import dispute_from
from ..terminal.console import show_reply


def run(options: Namespace) -> int:
    words = [options.dice, *options.box]
    split = _words_before_the_box(words)
    dice, box = " ".join(words[:split]), " ".join(words[split:])
    return show_reply(settle(dice, box, **dispute_from(options)), options.json)


def _words_before_the_box(words: list[str]) -> int:
    ends_with_dice = sum(map(str.isdigit, words[-1])) == 5
    if ends_with_dice:
        # The box has come first, perhaps in several words, and `settle` will say so.
        return len(words) - 1
    are_faces_apart = len(words[0].rstrip(",")) == 1 and len(words) > 5
    return 5 if are_faces_apart else 1
