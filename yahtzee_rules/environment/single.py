"""One game. It plays on a `Scorecard`, because NumPy is slow with one number at a time."""

from functools import cached_property
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded

from .._support.numbers import number_up_to
from ..advice.solver import Solver, solver_for
from ..advice.states import state_of
from ..advice.throws import KEEP_NOTHING, THROWS, rolls_thrown
from ..advice.turn import DICE, ROLL_FACES, ROLLS, Flags, Floats, Indices
from ..category import BOXES, POSITION
from ..dice import Dice
from ..game import GameOverError
from ..joker import decide
from ..rules import HASBRO_2016, Rules, as_rules
from ..scorecard import Scorecard, after_unchecked_move, totals
from . import spaces
from .checks import NOT_BEGUN, check_no_options, check_render_mode, checked_reward, refusal
from .spaces import ACTIONS, FIRST_BOX, HOLDS, KEEP_OF_HOLD, OBSERVATION_SIZE, REROLLS, ROLLS_LEFT
from .values import points_to_come

_ROLLED = [Dice(faces) for faces in ROLLS]


class YahtzeeEnv(gymnasium.Env[Indices, int | np.integer[Any]]):
    """One game, which `gymnasium.make` gives. Its rewards add up to the grand total."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        *,
        rules: Rules | str = HASBRO_2016,
        illegal_reward: float | None = None,
        render_mode: str | None = None,
    ) -> None:
        check_render_mode(render_mode, self.metadata["render_modes"])
        self.render_mode = render_mode
        self.action_space = spaces.action_space()
        self.observation_space = spaces.observation_space()
        self._illegal_reward = checked_reward(illegal_reward)
        self._rules = as_rules(rules)
        self._card = Scorecard(rules=self._rules)
        self._has_begun = False

    @property
    def card(self) -> Scorecard:
        """The card as it stands."""
        return self._card

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Indices, dict[str, Any]]:
        """Begin a game, and make its first roll."""
        check_no_options(options)
        super().reset(seed=seed)
        self._has_begun = True
        self._card = Scorecard(rules=self._rules)
        self._paid = 0
        self._holds_and_open_boxes = np.ones(ACTIONS, dtype=np.int8)
        self._observation = np.zeros(OBSERVATION_SIZE, dtype=np.int64)
        self._throw(KEEP_NOTHING, REROLLS)
        return self._observation.copy(), self._info()

    def step(
        self, action: int | np.integer[Any]
    ) -> tuple[Indices, float, bool, bool, dict[str, Any]]:
        """Hold dice and roll the rest, or fill a box and make the next turn's first roll."""
        self._check_begun()
        action = number_up_to(ACTIONS - 1, "action", action)
        if not self._mask[action]:
            reward = self._penalty_for(action)
        elif action < HOLDS:
            self._throw(KEEP_OF_HOLD.item(self._roll, action), self._rolls_left - 1)
            reward = 0.0
        else:
            reward = self._fill(action - HOLDS)
        return self._observation.copy(), reward, self._card.is_complete, False, self._info()

    def action_masks(self) -> Flags:
        """Whether each action is legal."""
        self._check_begun()
        return self._mask.astype(bool)

    def action_values(self) -> Floats:
        """The final total to expect from each action under best play, or NaN if it is illegal."""
        self._check_begun()
        points = points_to_come(
            self._solver,
            states=np.array([state_of(self._card)]),
            rolls=np.array([self._roll], dtype=np.uint8),
            rolls_left=np.array([self._rolls_left]),
        )
        return np.asarray(points[0] + totals(self._card).grand_total)

    def render(self) -> Any:
        """The card as text, with the dice and the rolls left below it."""
        self._check_begun()
        if self._card.is_complete:
            return str(self._card)
        return f"{self._card}\n\nDice: {_ROLLED[self._roll]}. Rolls left: {self._rolls_left}."

    @cached_property
    def _solver(self) -> Solver:
        """It is held here, because `solver_for` forgets all but the last few."""
        return solver_for(self._rules)

    def _check_begun(self) -> None:
        if not self._has_begun:
            raise ResetNeeded(NOT_BEGUN)

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self._mask.copy()}

    def _penalty_for(self, action: int) -> float:
        if self._card.is_complete:
            raise GameOverError(f"action {action} comes after the game is over; call reset() first")
        if self._illegal_reward is None:
            raise refusal(action, self._observation, self.action_masks())
        return self._illegal_reward

    def _throw(self, keep: int, rolls_left: int) -> None:
        """Throw the dice that are not kept, and find what is then legal."""
        # For one number, this takes a quarter of the time of `integers`.
        throw = int(self.np_random.random() * THROWS)
        self._roll: int = rolls_thrown().item(keep, throw)
        self._rolls_left = rolls_left
        self._observation[:DICE] = ROLL_FACES[self._roll]
        self._observation[ROLLS_LEFT] = rolls_left

        self._decision = decide(self._card._shared_boxes, _ROLLED[self._roll], self._rules)
        self._mask = self._holds_and_open_boxes.copy()
        for box in self._decision.barred:
            self._mask[HOLDS + POSITION[box]] = 0
        if not rolls_left:
            self._mask[:HOLDS] = 0

    def _fill(self, position: int) -> float:
        """Fill a box and go on to the next turn. The reward is all that is not yet paid."""
        box = BOXES[position]
        points = self._decision.points[box]
        self._card = after_unchecked_move(self._card, box, points, self._decision.bonus > 0)
        self._observation[FIRST_BOX + position] = points + 1
        self._holds_and_open_boxes[HOLDS + position] = 0
        if self._card.is_complete:
            self._rolls_left = 0
            self._observation[:FIRST_BOX] = 0
            self._mask[:] = 0
        else:
            self._throw(KEEP_NOTHING, REROLLS)
        reward = totals(self._card).grand_total - self._paid
        self._paid += reward
        return float(reward)
