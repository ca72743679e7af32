"""Hints and the chances of winning. NumPy is imported only when one of them is wanted."""

from importlib.util import find_spec

from ..._support.text import fitted
from ...game import Game
from ..terminal.console import show_progress
from .opening import levels_in

_OPTIONS_SHOWN = 3
_PLAYERS_SHOWN = 3
_NAME_WIDTH = 9
_MOST_PLAYERS_WITH_CHANCES = 20
# The solver's estimate falls this low at about round 8.
_MOST_SECONDS_FOR_A_HINT = 0.44


def _in_play(game: Game) -> list[str]:
    resigned = set(game.resigned)
    return [name for name in game.players if name not in resigned]


def is_play_to_win_quick(game: Game) -> bool:
    """Whether the player has rivals, and can soon be told how to beat them."""
    from ...advice import are_win_chances_quick, seconds_to_solve

    if len(_in_play(game)) < 2 or not are_win_chances_quick(game):
        return False
    return seconds_to_solve(game.card, for_a_goal=True) <= _MOST_SECONDS_FOR_A_HINT


def hint(game: Game) -> str:
    from ...advice import advise, advise_to_win
    from ..terminal.reviews import described

    if is_play_to_win_quick(game):
        ranked = advise_to_win(game, levels=levels_in(game))[:_OPTIONS_SHOWN]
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
    has_rivals = 1 < len(_in_play(game)) <= _MOST_PLAYERS_WITH_CHANCES
    if not has_rivals or game.is_over or not find_spec("numpy"):
        return ""
    from ...advice import are_win_chances_quick, estimate_win_chances, win_chances
    from ..terminal.reviews import percent

    is_estimate = not are_win_chances_quick(game)
    chances_in = estimate_win_chances if is_estimate else win_chances
    chances = chances_in(game, levels=levels_in(game), progress=show_progress)
    ranked = sorted(_in_play(game), key=lambda name: -chances[name])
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
