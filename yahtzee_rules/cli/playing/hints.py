"""Hints and the chances of winning. NumPy is imported only when one of them is wanted."""

from importlib.util import find_spec

from ..._support.text import fitted
from ...game import Game
from ..terminal.console import show_progress

_OPTIONS_SHOWN = 3
_PLAYERS_SHOWN = 3
_NAME_WIDTH = 10
# Before this round the chances are never quick to work out.
_FIRST_ROUND_WITH_CHANCES = 6


def hint(game: Game) -> str:
    from ...advice import advise, advise_to_win, winning
    from ..terminal.reviews import described

    if winning.is_quick(game, to_play=True):
        ranked = advise_to_win(game)[:_OPTIONS_SHOWN]
        lines = [f"{described(option)}, which wins {option.chance:.1%}." for option in ranked]
        return "Best for the win: " + "\nNext: ".join(lines)
    options = advise(game.card, game.table, game.rolls_left, progress=show_progress)
    best = options[0]
    lines = [f"{described(best)}, for an expected total of {best.expected_score:.1f}."]
    for option in options[1:_OPTIONS_SHOWN]:
        cost = best.expected_score - option.expected_score
        lines.append(f"{described(option)}, which costs {cost:.1f}.")
    return "Best for the mean: " + "\nNext: ".join(lines)


def chances_line(game: Game) -> str:
    """The chances of winning, once they are quick to work out, and if NumPy is there."""
    if game.round < _FIRST_ROUND_WITH_CHANCES or game.is_over or not find_spec("numpy"):
        return ""
    from ...advice import win_chances, winning
    from ..terminal.reviews import percent

    if not winning.is_quick(game):
        return ""
    chances = win_chances(game)
    leaders = sorted(chances, key=lambda name: -chances[name])[:_PLAYERS_SHOWN]
    shown = [f"{fitted(name, _NAME_WIDTH)} {percent(chances[name])}" for name in leaders]
    return f"To win, playing for the mean: {', '.join(shown)}"
