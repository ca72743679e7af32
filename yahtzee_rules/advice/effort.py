"""About how long an exact answer takes, known beforehand from the states that a card can reach."""

from ..game import Game
from ..scorecard import Scorecard
from .states import reachable, state_of

# These are rounded up from the benchmark's times for an empty card, which reaches 355,000 states.
_SPREAD_SECONDS_A_STATE = 1 / 9000
_TARGET_SECONDS_A_STATE = 1 / 2500

# A player waits no more than a second or two for this many states.
_QUICK_SPREAD_STATES = 9000
_QUICK_PLAY_STATES = 1100
_MOST_QUICK_BOXES = 8
# A larger bonus gives each state more totals to follow.
_MOST_QUICK_BONUS = 100
MOST_QUICK_PLAYERS = 20


def _states_from(card: Scorecard) -> int:
    return len(reachable(state_of(card), card.rules))


def seconds_for_distribution(card: Scorecard) -> float:
    return _states_from(card) * _SPREAD_SECONDS_A_STATE


def seconds_for_target(card: Scorecard) -> float:
    """A target that is very easy or very hard takes less."""
    return _states_from(card) * _TARGET_SECONDS_A_STATE


def cards_in_play(game: Game) -> dict[str, Scorecard]:
    """The card of each player who has not resigned."""
    resigned = set(game.resigned)
    return {name: card for name, card in game.cards.items() if name not in resigned}


def are_exact_chances_quick(game: Game) -> bool:
    cards = cards_in_play(game).values()
    if len(cards) < 2 or game.is_over:
        return True
    has_large_bonus = max(game.rules.yahtzee_bonus, game.rules.upper_bonus) > _MOST_QUICK_BONUS
    if has_large_bonus or len(cards) > MOST_QUICK_PLAYERS:
        return False
    if any(len(card.open_boxes) > _MOST_QUICK_BOXES for card in cards):
        return False
    return sum(map(_states_from, cards)) <= _QUICK_SPREAD_STATES


def is_play_to_win_quick(game: Game) -> bool:
    """Whether the player has rivals, and can soon be told how to beat them."""
    has_rivals = len(cards_in_play(game)) > 1
    if not has_rivals or not are_exact_chances_quick(game):
        return False
    return _states_from(game.card) <= _QUICK_PLAY_STATES
