"""Hypothesis strategies that give only what can really occur. Needs Hypothesis.

Cards and games are made by playing, so none is filtered out. Each box has a turn of its own, with a
rank. Those above a cut-off are played, highest first. A rank shrinks to 0, which leaves its box
open and changes no other turn, so an example ends with only the boxes that matter.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import cycle
from typing import NamedTuple, TypeAlias

from ._keeps import ROLLS_IN_A_TURN
from ._support.numbers import check_optional_flag, number_up_to
from .category import BOXES, Category
from .dice import ALL_DICE, FIVE_ALIKE, Dice
from .errors import MissingExtraError
from .game import Game
from .placement import legal_placements, place
from .rules import EDITION_NAMES, HASBRO_2016, JokerRule, Rules, as_rules
from .scorecard import Scorecard
from .scoring import BEST_POINTS, ROWS

try:
    from hypothesis import strategies as st
except ModuleNotFoundError as error:
    if error.name != "hypothesis":
        raise
    message = "strategies needs the hypothesis extra: pip install hypothesis"
    raise MissingExtraError(message) from None

__all__ = ["dice", "games", "rules", "scorecards"]

_RulesWanted: TypeAlias = Rules | str | st.SearchStrategy[Rules] | None
_NAMES = [f"Player {number}" for number in range(1, 21)]
_MOST_USUAL_PLAYERS = 4
# They come first, so that an example shrinks to one without a Joker if it can.
_ORDINARY_ROLLS = [roll for roll in ALL_DICE if roll not in FIVE_ALIKE]
# These are the two Large Straights, and the four rolls that are taken for one.
_ALL_DIFFERENT = [roll for roll in ALL_DICE if max(roll.counts.values()) == 1]
_HIGHEST_RANK = 100
# Nearly every box is filled at 0, so it comes often.
_CUT_OFFS = [0, 0, 0, *range(0, _HIGHEST_RANK, 10)]


class _PlannedTurn(NamedTuple):
    rank: int
    box: Category
    earlier_rolls: list[Dice]
    last_roll: Dice

    def roll_on(self, card: Scorecard) -> Dice:
        """If the Joker rule bars the last roll from the box, another takes its place."""
        rolls = [self.last_roll, *FIVE_ALIKE, _ORDINARY_ROLLS[0]]
        return next(roll for roll in rolls if self.box in legal_placements(card, roll))


def dice() -> st.SearchStrategy[Dice]:
    """Any of the 252 rolls. Five alike and five different faces are common, as faults hide there.

    >>> from hypothesis import find
    >>> find(dice(), lambda roll: roll.counts[6] == 5)
    Dice('66666')
    """
    return _from_one_of(_ORDINARY_ROLLS, FIVE_ALIKE, _ALL_DIFFERENT)


def rules() -> st.SearchStrategy[Rules]:
    """The editions, and mixes of house rules.

    >>> from hypothesis import find
    >>> find(rules(), lambda found: found.bonus_after_zero).name
    'hasbro-2016, bonus_after_zero=true'
    """
    editions = st.sampled_from(list(EDITION_NAMES.values())).map(Rules.named)
    return editions | st.builds(
        Rules,
        joker=st.sampled_from(JokerRule),
        yahtzee_bonus=st.sampled_from([HASBRO_2016.yahtzee_bonus, 0, 1, 5, 50]),
        upper_bonus=st.sampled_from([HASBRO_2016.upper_bonus, 0, 50]),
        upper_bonus_threshold=st.sampled_from([HASBRO_2016.upper_bonus_threshold, 0, 20, 106]),
        five_of_a_kind_is_full_house=st.booleans(),
        joker_after_zero=st.sampled_from([True, False]),
        bonus_after_zero=st.booleans(),
    )


def scorecards(
    *, rules: _RulesWanted = None, complete: bool | None = None
) -> st.SearchStrategy[Scorecard]:
    """Cards that some game leads to, often with Jokers and bonuses.

    `rules` is one set of rules, or a strategy for them. `complete` asks for only finished cards,
    or only unfinished ones.

    >>> from hypothesis import find
    >>> find(scorecards(), lambda card: card["yahtzee"] == 50)
    Scorecard({Category.YAHTZEE: 50})
    """
    check_optional_flag("complete", complete)
    return _cards(_any_of(rules), complete)


def games(
    *, rules: _RulesWanted = None, players: Iterable[str] | int | None = None
) -> st.SearchStrategy[Game]:
    """Games of rolls and boxes, at any point from the start to the end.

    `players` is their names or their number. Without it, there are one to four.

    >>> from hypothesis import find
    >>> find(games(players=["Mum", "Dad"]), lambda game: game.rolls_left == 2).player
    'Mum'
    """
    if players is None:
        return _games(_any_of(rules), _NAMES[:_MOST_USUAL_PLAYERS], fewest=1)
    if not isinstance(players, Iterable):
        players = _NAMES[: number_up_to(len(_NAMES), "players", players, least=1)]
    names = Game(players).players
    return _games(_any_of(rules), names, fewest=len(names))


def _any_of(wanted: _RulesWanted) -> st.SearchStrategy[Rules]:
    if wanted is None:
        return rules()
    return wanted if isinstance(wanted, st.SearchStrategy) else st.just(as_rules(wanted))


def _from_one_of(*kinds: Iterable[Dice]) -> st.SearchStrategy[Dice]:
    return st.one_of([st.sampled_from(list(rolls)) for rolls in kinds])


@cache
def _last_rolls(box: Category, is_at_par: bool) -> st.SearchStrategy[Dice]:
    """Players aim for a box. At par, which is three of each face, the upper section is just 63."""
    if is_at_par and box.face:
        return _from_one_of(roll for roll in ALL_DICE if roll.counts[box.face] == 3)
    good = [roll for roll in ALL_DICE if ROWS[roll][box] > BEST_POINTS[box] / 2]
    return _from_one_of(_ORDINARY_ROLLS, FIVE_ALIKE, good)


@st.composite
def _turns(
    draw: st.DrawFn, cut_off: int, earlier_rolls: st.SearchStrategy[list[Dice]]
) -> list[_PlannedTurn]:
    """One player's turns, in order of play."""
    is_at_par = draw(st.sampled_from([False, False, True]))
    turns = []
    for box in BOXES:
        rank = draw(st.integers(0, _HIGHEST_RANK))
        if rank > cut_off:
            turns.append(
                _PlannedTurn(rank, box, draw(earlier_rolls), draw(_last_rolls(box, is_at_par)))
            )
    return sorted(turns, key=lambda turn: -turn.rank)


@st.composite
def _cards(draw: st.DrawFn, rules: st.SearchStrategy[Rules], complete: bool | None) -> Scorecard:
    card = Scorecard(rules=draw(rules))
    cut_off = -1 if complete else draw(st.sampled_from(_CUT_OFFS))
    turns = draw(_turns(cut_off, earlier_rolls=st.just([])))
    if complete is not None and not complete:
        turns = turns[: len(BOXES) - 1]
    for turn in turns:
        card = place(card, turn.roll_on(card), turn.box)
    return card


@st.composite
def _games(
    draw: st.DrawFn, rules: st.SearchStrategy[Rules], names: Sequence[str], fewest: int
) -> Game:
    earlier_rolls = st.lists(dice(), max_size=ROLLS_IN_A_TURN - 1)
    turns = _turns(draw(st.sampled_from(_CUT_OFFS)), earlier_rolls)
    plans = draw(st.lists(turns, min_size=fewest, max_size=len(names)))
    game = Game(names[: len(plans)], rules=draw(rules))
    for plan in cycle(plans):
        if not plan:
            break
        turn = plan.pop(0)
        game = _after_rolls(game, [*turn.earlier_rolls, turn.roll_on(game.card)]).place(turn.box)
    unfinished_turn = draw(st.lists(dice(), max_size=ROLLS_IN_A_TURN))
    return game if game.is_over else _after_rolls(game, unfinished_turn)


def _after_rolls(game: Game, rolls: list[Dice]) -> Game:
    """Each roll keeps what it shares with the one before, but always throws a die."""
    for roll in rolls:
        kept = Counter(game.table) & Counter(roll.faces[1:])
        game = game.roll(kept.elements(), faces=(roll.counts - kept).elements())
    return game


st.register_type_strategy(Dice, lambda _: dice())
st.register_type_strategy(Rules, lambda _: rules())
st.register_type_strategy(Scorecard, lambda _: scorecards())
st.register_type_strategy(Game, lambda _: games())
