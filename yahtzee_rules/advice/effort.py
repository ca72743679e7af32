"""About how long an exact answer takes, known beforehand from the states that a card can reach."""

from .._support.numbers import check_optional_flag
from ..game import Game
from ..scorecard import Scorecard, check_card
from .arguments import check_game
from .states import reachable, state_of

# These are rounded up from the benchmark's times for an empty card, which reaches 355,000 states.
_SPREAD_SECONDS_A_STATE = 1 / 9000
_GOAL_SECONDS_A_STATE = 1 / 2500

# A player waits no more than a second or two for this many states.
_QUICK_SPREAD_STATES = 9000
_MOST_QUICK_BOXES = 8
# A larger bonus gives each state more totals to follow.
_MOST_QUICK_BONUS = 100
MOST_QUICK_PLAYERS = 20


def _states_from(card: Scorecard) -> int:
    return len(reachable(state_of(card), card.rules))


def seconds_to_solve(card: Scorecard, *, for_a_goal: bool = False) -> float:
    """Roughly the most that `distribution` takes, or with `for_a_goal`, play for a total or a win.

    >>> seconds_to_solve(Scorecard(), for_a_goal=True) > 60
    True
    """
    check_card(card)
    check_optional_flag("for_a_goal", for_a_goal)
    return _states_from(card) * (_GOAL_SECONDS_A_STATE if for_a_goal else _SPREAD_SECONDS_A_STATE)


def cards_in_play(game: Game) -> dict[str, Scorecard]:
    """The card of each player who has not resigned."""
    resigned = set(game.resigned)
    return {name: card for name, card in game.cards.items() if name not in resigned}


def are_win_chances_quick(game: Game) -> bool:
    """Whether `win_chances` takes no more than a second or two.

    >>> are_win_chances_quick(Game(["Ann", "Ben"]))
    False
    """
    check_game(game)
    cards = cards_in_play(game).values()
    if len(cards) < 2 or game.is_over:
        return True
    has_large_bonus = max(game.rules.yahtzee_bonus, game.rules.upper_bonus) > _MOST_QUICK_BONUS
    if has_large_bonus or len(cards) > MOST_QUICK_PLAYERS:
        return False
    if any(len(card.open_boxes) > _MOST_QUICK_BOXES for card in cards):
        return False
    return sum(map(_states_from, cards)) <= _QUICK_SPREAD_STATES
