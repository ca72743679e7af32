"""Many games behind Gymnasium's vector interface."""

from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from .._support.arguments import WrongTypeError, mismatch
from .._support.numbers import number_up_to
from ..advice.turn import Flags, Floats, Indices, picked
from ..errors import YahtzeeError
from ..rules import HASBRO_2016, Rules, as_rules
from . import spaces
from .checks import NOT_BEGUN, check_no_options, check_render_mode, checked_reward, refusal
from .games import GameArrays
from .spaces import ACTIONS

_MOST_GAMES = 10_000_000
_MOST_STEPS = 10**18


class YahtzeeVectorEnv(VectorEnv[Indices, ArrayLike, NDArray[Any]]):
    """Many games, which `gymnasium.make_vec` gives. Every array has a row for each.

    The step after a game's last ignores its action, and begins a new game.
    """

    metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        *,
        rules: Rules | str = HASBRO_2016,
        illegal_reward: float | None = None,
        max_episode_steps: int | None = None,
        render_mode: None = None,
    ) -> None:
        check_render_mode(render_mode, self.metadata["render_modes"])
        if max_episode_steps is None:
            max_episode_steps = _MOST_STEPS
        self._step_limit = number_up_to(
            _MOST_STEPS, "max_episode_steps", max_episode_steps, least=1
        )
        self.num_envs = number_up_to(_MOST_GAMES, "num_envs", num_envs, least=1)
        self._rules = as_rules(rules)
        self._illegal_reward = checked_reward(illegal_reward)
        self.single_action_space = spaces.action_space()
        self.single_observation_space = spaces.observation_space()
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self._games: GameArrays | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Indices, dict[str, Any]]:
        """Begin all the games, and make their first rolls."""
        check_no_options(options)
        super().reset(seed=seed)
        self._games = GameArrays(self.num_envs, self._rules, self.np_random)
        self._steps = np.zeros(self.num_envs, dtype=np.int64)
        self._have_ended: Flags = np.zeros(self.num_envs, dtype=bool)
        return self._games.observations(), self._info()

    def step(self, actions: ArrayLike) -> tuple[Indices, Floats, Flags, Flags, dict[str, Any]]:
        """Take an action in each game. If one of them raises an error, no game has changed."""
        games, actions = self._begun_games(), self._checked(actions)
        is_legal = picked(games.masks, np.arange(self.num_envs), actions) | self._have_ended
        if self._illegal_reward is None and not is_legal.all():
            game = int(is_legal.argmin())
            observation, mask = games.observations()[game], games.masks[game]
            raise refusal(actions[game], observation, mask, where=f" in game {game}")

        rewards = games.play(actions, is_legal, is_new=self._have_ended, rng=self.np_random)
        if self._illegal_reward is not None:
            rewards[~is_legal] = self._illegal_reward
        self._steps += 1
        self._steps[self._have_ended] = 0
        are_over, are_truncated = games.are_over(), self._steps >= self._step_limit
        self._have_ended = are_over | are_truncated
        return games.observations(), rewards, are_over, are_truncated, self._info()

    def action_masks(self) -> Flags:
        """Whether each action is legal. In a game that is over, all of them are."""
        return self._begun_games().masks.copy()

    def action_values(self) -> Floats:
        """The final total to expect from each action under best play, or NaN if it is illegal.

        In a game that is over, every action has its final total.
        """
        return self._begun_games().values()

    def _begun_games(self) -> GameArrays:
        if self._games is None:
            raise ResetNeeded(NOT_BEGUN)
        return self._games

    def _info(self) -> dict[str, Any]:
        # Gymnasium pairs each key with one that says which games have it.
        return {
            "action_mask": self._begun_games().masks.astype(np.int8),
            "_action_mask": np.ones(self.num_envs, dtype=bool),
        }

    def _checked(self, given: ArrayLike) -> Indices:
        actions = np.asarray(given)
        if not np.issubdtype(actions.dtype, np.integer):
            raise WrongTypeError(mismatch("actions", given, "an array of whole numbers"))
        if actions.shape != (self.num_envs,):
            wanted = f"({self.num_envs},), with one action for each game"
            raise YahtzeeError(mismatch("the shape of actions", actions.shape, wanted))
        is_outside = (actions < 0) | (actions >= ACTIONS)
        if is_outside.any():
            game = int(is_outside.argmax())
            wanted = f"a whole number from 0 to {ACTIONS - 1}"
            raise YahtzeeError(mismatch(f"the action of game {game}", actions.item(game), wanted))
        return actions.astype(np.intp)
