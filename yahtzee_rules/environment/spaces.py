"""What the numbers in an action and in an observation mean."""

import numpy as np
from gymnasium.spaces import Discrete, MultiDiscrete

from .._keeps import ROLLS_IN_A_TURN, Keep
from ..advice.throws import KEEP_NUMBER
from ..advice.turn import DICE, ROLL_FACES, ROLLS
from ..category import BOXES
from ..dice import FACES
from ..scoring import YAHTZEE_POINTS

# The first actions hold the dice whose bits are set, and the others fill a box.
HOLDS: int = 2**DICE
ACTIONS = HOLDS + len(BOXES)

# An observation has the dice, the rolls left, and each box's points plus one, or 0 if it is open.
ROLLS_LEFT = DICE
FIRST_BOX = ROLLS_LEFT + 1
OBSERVATION_SIZE = FIRST_BOX + len(BOXES)
# A turn's first roll is made for the agent.
REROLLS = ROLLS_IN_A_TURN - 1


def action_space() -> "Discrete[np.int64]":
    return Discrete(ACTIONS)


def observation_space() -> "MultiDiscrete[np.int64]":
    highest = [max(FACES)] * DICE + [REROLLS] + [YAHTZEE_POINTS + 1] * len(BOXES)
    return MultiDiscrete(np.array(highest) + 1)


def _held(roll: Keep, hold: int) -> Keep:
    return tuple(face for position, face in enumerate(roll) if hold & (1 << position))


# The number of the keep that each hold makes of each roll. Shape: (rolls, holds).
KEEP_OF_HOLD = np.array(
    [[KEEP_NUMBER[_held(roll, hold)] for hold in range(HOLDS)] for roll in ROLLS]
)
# The observation of each roll, with nothing else in it. Shape: (rolls, observation).
OBSERVED_ROLLS = np.zeros((len(ROLLS), OBSERVATION_SIZE), dtype=np.uint8)
OBSERVED_ROLLS[:, :DICE] = ROLL_FACES
