"""Advice on a card, for a goal. Reaching a total is one goal, and winning is another.

`goal_table` does the solving. A table answers for every later card of the same game too, so the
last few are kept, and searched for one that covers the card.
"""

from dataclasses import dataclass
from typing import NamedTuple

from .._keeps import check_rolls_left
from .._support.arguments import WrongTypeError, check_progress, mismatch
from .._support.numbers import whole_number
from ..category import Category
from ..dice import DiceLike, as_dice
from ..scorecard import Scorecard, check_card
from .goal_table import Goal, GoalTable
from .graph import MOST_BYTES
from .options import advise
from .recent import Recent
from .solver import Progress

# In float32, a chance above this cannot be told from certainty.
_SURE = 1 - 3e-7
_HIGHEST_TARGET = 10**8


@dataclass(frozen=True, slots=True)
class ChanceOption:
    """Dice to keep for another roll, or a box to fill, with the chance of the goal after it."""

    keep: tuple[int, ...] | None
    category: Category | None
    chance: float


class _TableKey(NamedTuple):
    card: Scorecard
    goal: Goal


_TABLES: Recent[_TableKey, GoalTable] = Recent(most_values=4, most_bytes=MOST_BYTES)


def _table_for(card: Scorecard, goal: Goal, progress: Progress | None) -> GoalTable:
    for asked, table in _TABLES.items():
        if asked.goal == goal and asked.card.rules == card.rules and table.covers(card):
            _TABLES.mark_as_used(asked)
            return table
    table = GoalTable(card, goal)
    # Older tables go before this one takes its memory, so that the limit holds while it is solved.
    _TABLES.make_room(table.size)
    table.solve(progress)
    return _TABLES.add(_TableKey(card, goal), table, table.size)


def _rounded(chance: float) -> float:
    return 1.0 if chance > _SURE else chance


def options_for(
    card: Scorecard, dice: DiceLike, rolls_left: int, goal: Goal, progress: Progress | None
) -> list[ChanceOption]:
    """The options by their chance, and those with the same chance by their mean."""
    dice, rolls = as_dice(dice), check_rolls_left(rolls_left, 2)
    if card.is_complete:
        return []
    choices = _table_for(card, goal, progress).turn(card).choices(card, dice, rolls)
    chances = {(choice.keep, choice.box): _rounded(choice.value) for choice in choices}
    by_mean = [
        ChanceOption(option.keep, option.category, chances[option.keep, option.category])
        for option in advise(card, dice, rolls, progress=progress)
    ]
    return sorted(by_mean, key=lambda option: -option.chance)


def _reaching(target: int) -> Goal:
    total = whole_number(target)
    if total is None:
        raise WrongTypeError(mismatch("target", target, "a whole number of points"))
    return Goal(min(max(total, 0), _HIGHEST_TARGET))


def chance_to_reach(card: Scorecard, target: int, *, progress: Progress | None = None) -> float:
    """The chance of a final total of at least `target`, playing only for that.

    >>> round(chance_to_reach(Scorecard(dict.fromkeys(list(Category)[:12], 0)), 30), 4)
    0.0133
    """
    check_card(card)
    check_progress(progress)
    return _rounded(_table_for(card, _reaching(target), progress).chance(card))


def advise_to_reach(
    card: Scorecard,
    dice: DiceLike,
    rolls_left: int,
    target: int,
    *,
    progress: Progress | None = None,
) -> list[ChanceOption]:
    """Every option, with the best chance of a final total of at least `target` first.

    >>> only_chance = Scorecard(dict.fromkeys(list(Category)[:12], 0))
    >>> advise_to_reach(only_chance, "12456", 1, target=30)[0].keep
    (6,)
    """
    check_card(card)
    check_progress(progress)
    return options_for(card, dice, rolls_left, _reaching(target), progress)
