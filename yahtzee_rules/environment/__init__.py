"""Yahtzee for one player as a Gymnasium environment, under any rules. Needs Gymnasium and NumPy.

>>> env = gymnasium.make("yahtzee_rules.environment:Yahtzee-v0", rules="forced-joker")
>>> observation, info = env.reset(seed=1)
>>> len(observation), len(info["action_mask"])
(19, 45)
"""

from ..errors import MissingExtraError

try:
    import gymnasium
except ModuleNotFoundError as error:
    if error.name not in ("gymnasium", "numpy"):
        raise
    raise MissingExtraError("environment needs the gym extra: pip install gymnasium") from None

from .checks import IllegalActionError
from .single import YahtzeeEnv
from .vector import YahtzeeVectorEnv

__all__ = ["IllegalActionError", "YahtzeeEnv", "YahtzeeVectorEnv"]

# Gymnasium's default wrappers are left off, because they would hide `action_masks` and the rest.
gymnasium.register(
    "Yahtzee-v0",
    entry_point=f"{__name__}:YahtzeeEnv",
    vector_entry_point=f"{__name__}:YahtzeeVectorEnv",
    order_enforce=False,
    disable_env_checker=True,
)
