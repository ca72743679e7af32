"""The checks of arguments that both forms take, and the wording of an illegal action."""

import math
from numbers import Real

import numpy as np

from .._support.arguments import WrongTypeError, mismatch
from .._support.numbers import is_boolean
from .._support.text import listed
from ..advice.turn import Flags, Indices
from ..category import BOXES
from ..errors import YahtzeeError
from ..game import GameError
from .spaces import FIRST_BOX, HOLDS

NOT_BEGUN = "no game has begun; call reset() first"


class IllegalActionError(GameError):
    """The action is outside the mask. Nothing has changed."""

    code = "illegal_action"


def checked_reward(reward: object) -> float | None:
    if reward is None:
        return None
    wanted = "a finite number, or None"
    if not isinstance(reward, Real) or is_boolean(reward):
        raise WrongTypeError(mismatch("illegal_reward", reward, wanted))
    if not math.isfinite(reward):
        raise YahtzeeError(mismatch("illegal_reward", reward, wanted))
    return float(reward)


def check_render_mode(mode: object, modes: list[str]) -> None:
    if mode is not None and mode not in modes:
        # Stable-Baselines3 first asks for pictures, and does without them after a TypeError.
        raise WrongTypeError(mismatch("render_mode", mode, listed(map(repr, [*modes, None]), "or")))


def check_no_options(options: object) -> None:
    if options:
        raise YahtzeeError(mismatch("options", options, "None, as a reset has no options"))


def refusal(action: int, observation: Indices, mask: Flags, where: str = "") -> IllegalActionError:
    """The error for an action that the mask refuses."""
    if action < HOLDS:
        reason = "no rolls are left"
    elif observation[FIRST_BOX + action - HOLDS]:
        reason = f"{BOXES[action - HOLDS].label} is filled"
    else:
        reason = f"the Joker rule keeps this extra Yahtzee out of {BOXES[action - HOLDS].label}"
    legal = listed(HOLDS + np.flatnonzero(mask[HOLDS:]), "or")
    return IllegalActionError(
        f"action {action} is illegal{where}, because {reason}; choose one that the action mask "
        f"allows, such as {legal}, or make the environment with an illegal_reward"
    )
