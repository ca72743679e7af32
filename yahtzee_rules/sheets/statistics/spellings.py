"""Which names are one player."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from unicodedata import normalize

from ..._support.grouping import grouped
from ..._support.text import listed, quoted, shortened
from ..errors import SheetError, wrong_type
from ..vocabulary import squeezed

# Initials such as AB and AC are a letter apart on purpose.
_SHORTEST_NAME_WITH_A_SLIP = 3


class Aliases:
    """What the user has said: that one name is another. Case and spacing do not matter."""

    def __init__(self, same: Mapping[str, str] | None) -> None:
        # Each name on the left, as it was first typed, and the name on its right.
        self.mentioned: dict[str, str] = {}
        self._given: dict[str, str] = {}
        for name, other in _checked(same).items():
            self._add(name, other)
        # The name to call by, for each name on either side.
        self.called: dict[str, str] = {}
        for key in self._given:
            self._settle(key)

    def _add(self, name: str, other: str) -> None:
        self.mentioned.setdefault(_key(name), name)
        earlier = self._given.setdefault(_key(name), other)
        if _key(earlier) != _key(other):
            cause = f"{quoted(name)} is given as {quoted(earlier)} and as {quoted(other)}; keep one"
            raise SheetError("same", cause)

    def _settle(self, key: str) -> None:
        """With Mom=Mum and Mum=Mary, all three are called Mary."""
        chain = {key}
        while key not in self.called:
            name = self._given[key]
            next_key = _key(name)
            only_changes_its_case = next_key == key
            if only_changes_its_case or next_key not in self._given:
                self.called.setdefault(next_key, name)
            elif next_key in chain:
                cause = f"{quoted(name)} leads back to itself; put the name to keep on the right"
                raise SheetError("same", cause)
            key = next_key
            chain.add(key)
        self.called.update(dict.fromkeys(chain, self.called[key]))

    def key_of(self, name: str) -> str:
        """It is the same for all the names of one player."""
        return _key(self.called.get(_key(name), name))


def _checked(same: Mapping[str, str] | None) -> Mapping[str, str]:
    if same is None:
        return {}
    wanted = "a mapping of names, such as {'Mom': 'Mum'}"
    if not isinstance(same, Mapping):
        raise wrong_type("same", same, wanted)
    for name in (*same.keys(), *same.values()):
        if not isinstance(name, str):
            raise wrong_type("same", same, wanted)
        if not name.strip():
            raise SheetError("same", f"a name is blank; expected {wanted}")
    return same


def _key(name: str) -> str:
    return " ".join(normalize("NFKC", name).casefold().split())


def spellings_of(written: Counter[str], aliases: Aliases) -> tuple[dict[str, str], list[str]]:
    """What each name is counted as, which is as the user said or else its commonest spelling."""
    called, notes = dict[str, str](), []
    for key, names in grouped(dict(written.most_common()), aliases.key_of).items():
        called |= dict.fromkeys(names, aliases.called.get(key, names[0]))
        if len(names) > 1:
            notes.append(f"{listed(map(quoted, names))} are one player.")
    return called, notes


def unused_aliases(aliases: Aliases, written: Iterable[str]) -> Iterator[str]:
    keys = set(map(_key, written)) | set(map(_key, aliases.called.values()))
    for key, name in aliases.mentioned.items():
        if key not in keys:
            yield f"No player is called {quoted(name)}, so --same changed nothing for that name."


def near_misses(names: Iterable[str], have_met: Callable[[str, str], bool]) -> Iterator[str]:
    """A question about each two names that are one letter apart, and never played each other."""
    seen: dict[str, str] = {}
    for name in names:
        key = squeezed(shortened(name))
        if len(key) < _SHORTEST_NAME_WITH_A_SLIP or not key.isalpha():
            continue
        variants = {key, *(key[:at] + key[at + 1 :] for at in range(1, len(key)))}
        for other in sorted({seen[variant] for variant in variants if variant in seen}):
            if not have_met(name, other):
                fix = f"If they are one player, say --same {quoted(f'{name}={other}')}."
                yield f"{quoted(other)} and {quoted(name)} are kept apart. {fix}"
        seen |= dict.fromkeys(variants, name)
