"""The Gymnasium environment that the manual of 1.2.0 showed, which the benchmark compares with."""

from typing import Any

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from yahtzee_rules import Category, legal_placements, totals
from yahtzee_rules.game import Game

BOXES = list(Category)
Observation = NDArray[np.int64]


class Yahtzee(gym.Env[Observation, np.int64]):
    def __init__(self) -> None:
        self.action_space = gym.spaces.Discrete(32 + 13)
        # The dice, the rolls left, and each box's points plus one, or 0 while it is open.
        self.observation_space = gym.spaces.MultiDiscrete([7] * 5 + [3] + [52] * 13)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.game = Game(["Agent"]).roll(rng=self.np_random)
        return self.observe()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        before, game = totals(self.game.card).grand_total, self.game
        if action < 32:
            game = game.roll(hold=[bool(action >> n & 1) for n in range(5)], rng=self.np_random)
        else:
            game = game.place(BOXES[action - 32])
            game = game if game.is_over else game.roll(rng=self.np_random)
        self.game = game
        observation, info = self.observe()
        return observation, totals(game.card).grand_total - before, game.is_over, False, info

    def observe(self) -> tuple[Observation, dict[str, Any]]:
        game = self.game
        legal = legal_placements(game.card, game.table) if game.table else {}
        mask = [game.rolls_left > 0] * 32 + [box in legal for box in BOXES]
        card = [game.card.boxes.get(box, -1) + 1 for box in BOXES]
        observation = np.array([*(game.table or [0] * 5), game.rolls_left, *card])
        return observation, {"action_mask": np.array(mask, dtype=np.int8)}
