"""The chances of winning, against rivals who play for the best mean."""

import numpy as np

from .._support.arguments import check_progress
from .._support.text import quoted
from ..game import Game, NotRolledError
from .arguments import check_game
from .goals import ChanceOption, Goal, options_for
from .solver import Progress
from .spread import final_totals
from .states import reachable, state_of
from .turn import Floats

# A chance this near to 0 or 1 is taken for it, which spares solving for freak totals.
_NEGLIGIBLE = 1e-7
# States that about two seconds can solve: for the chances, and for the play to win.
_QUICK_CHANCES, _QUICK_PLAY = 9000, 1100


def _final_totals(
    game: Game, progress: Progress | None, but: str | None = None
) -> dict[str, Floats]:
    turn, gone = (game.dice, game.rolls_left) if game.dice else None, {*game.resigned, but}
    return {
        name: final_totals(card, turn if name == game.player else None, progress)
        for name, card in game.cards.items()
        if name not in gone
    }


def _share_of_the_win(rivals: list[Floats], size: int) -> Floats:
    """For each total, the chance of beating all rivals, where a tie of n is worth 1/n."""
    # The integral of x ** ties from 0 to 1 is that share, and these points give it exactly.
    points, weights = np.polynomial.legendre.leggauss(len(rivals) // 2 + 1)
    product = np.ones((len(points), size))
    for chances in rivals:
        ties = np.pad(chances, (0, size - len(chances)))
        product *= np.cumsum(ties) - ties + ties * (points[:, None] + 1) / 2
    return np.asarray(weights / 2 @ product)


def win_chances(game: Game, *, progress: Progress | None = None) -> dict[str, float]:
    """Each player's chance of winning, if all play for the best mean. A tie is split.

    >>> from yahtzee_rules import Category, Scorecard
    >>> only_chance = Scorecard(dict.fromkeys(list(Category)[:12], 0))
    >>> game = Game.from_cards({"Ann": only_chance, "Ben": only_chance})
    >>> round(win_chances(game)["Ann"], 6)
    0.5
    """
    check_game(game)
    check_progress(progress)
    finals, chances = _final_totals(game, progress), dict.fromkeys(game.players, 0.0)
    size = max(map(len, finals.values()), default=0)
    for name, own in finals.items():
        share = _share_of_the_win([each for other, each in finals.items() if other != name], size)
        chances[name] = min(float(own @ share[: len(own)]), 1.0)
    return chances


def advise_to_win(game: Game, *, progress: Progress | None = None) -> list[ChanceOption]:
    """The options of the player whose turn it is, with the best chance of winning first.

    It is the best reply to rivals who play for their mean and whose further rolls it does not
    watch, not the solution of the game between players.

    >>> from yahtzee_rules import Category, Scorecard
    >>> zeros = dict.fromkeys(list(Category)[:12], 0)
    >>> game = Game.from_cards({"Ann": Scorecard(zeros | {"chance": 29}), "Ben": Scorecard(zeros)})
    >>> advise_to_win(game.roll(faces="55666"))[0].keep
    (6, 6, 6)
    """
    check_game(game)
    check_progress(progress)
    if game.is_over:
        return []
    if not game.dice:
        raise NotRolledError(f"{quoted(game.player)} must roll before there is a choice")
    rivals = list(_final_totals(game, progress, but=game.player).values())
    share = _share_of_the_win(rivals, max(map(len, rivals), default=0) + 1)
    first, end = (int(np.argmax(share > bound)) for bound in (_NEGLIGIBLE, 1 - _NEGLIGIBLE))
    goal = Goal(first, tuple(share[first:end].tolist()))
    return options_for(game.card, game.dice, game.rolls_left, goal, progress)


def is_quick(game: Game, to_play: bool = False) -> bool:
    """Whether the chances of winning, and the play for them, take under about two seconds."""
    rules, gone = game.rules, set(game.resigned)
    cards = {name: card for name, card in game.cards.items() if name not in gone}
    if not 1 < len(cards) <= 20 or max(rules.yahtzee_bonus, rules.upper_bonus) > 100:
        return False
    if any(len(card.open_boxes) > 8 for card in cards.values()):
        return False
    counts = {name: len(reachable(state_of(card), rules)) for name, card in cards.items()}
    if to_play and game.player and counts[game.player] > _QUICK_PLAY:
        return False
    return sum(counts.values()) <= _QUICK_CHANCES
