"""The checks that every saved card and game passes before it is read."""

from collections.abc import Collection, Mapping

from ..errors import FormatError
from .text import listed, quoted

# The reader knows a saved game by this, without loading the package that opens one.
GAME_FORMAT = "yahtzee-rules game"


def check_keys(data: object, keys: Collection[str], what: str) -> None:
    """Refuse data that is not a mapping with exactly these keys."""
    if not isinstance(data, Mapping):
        raise FormatError(f"{what} must be an object with {listed(keys)}, not {quoted(data)}")
    problems = [f"lacks {key!r}" for key in keys if key not in data]
    problems += [f"has an unknown key {quoted(key)}" for key in data if key not in keys]
    if problems:
        raise FormatError(f"{what} {listed(problems)}; expected {listed(keys)}")


def check_saved(data: object, keys: Collection[str], version: int, what: str) -> None:
    """Refuse data of a newer format version, then data with other keys."""
    if isinstance(data, Mapping) and "version" in data:
        found = data["version"]
        if type(found) is not int or not 1 <= found <= version:
            raise FormatError(
                f"{what} has format version {quoted(found)}, but this release reads up to "
                f"version {version}; if a newer release saved it, upgrade yahtzee-rules"
            )
    check_keys(data, keys, what)
