"""Hints and the chances of winning. NumPy is imported only when one of them is wanted."""

from importlib.util import find_spec

from ..._support.text import fitted
from ...game import Game
from ..terminal.console import show_progress
from .opening import levels_in

_OPTIONS_SHOWN = 3
_PLAYERS_SHOWN = 3
_NAME_WIDTH = 9


def hint(game: Game) -> str:
    from ...advice import advise
    from ...advice.effort import is_play_to_win_quick
    from ...advice.winning import options_to_win
    from ..terminal.reviews import described

    if is_play_to_win_quick(game):
        ranked = options_to_win(game, levels_in(game), None)[:_OPTIONS_SHOWN]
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
    """The chances of the leaders and the player at the prompt, if there are rivals and NumPy."""
    if len(game.players) == 1 or game.is_over or not find_spec("numpy"):
        return ""
    from ...advice.effort import cards_in_play
    from ...advice.meter import has_a_meter, readings
    from ..terminal.reviews import percent

    if not has_a_meter(game):
        return ""
    ((chances, is_estimate),) = readings([game], levels_in(game), show_progress)
    ranked = sorted(cards_in_play(game), key=lambda name: -chances[name])
    names = ranked[:_PLAYERS_SHOWN]
    if game.player is not None and game.player not in names:
        names[-1] = game.player
    shown = [
        f"{fitted(name, _NAME_WIDTH)} {percent(chances[name], may_be_certain=not is_estimate)}"
        for name in names
    ]
    if len(ranked) > len(names):
        shown.append("...")
    heading = "Estimated chances of winning" if is_estimate else "Chances of winning"
    return f"{heading}: {', '.join(shown)}"
