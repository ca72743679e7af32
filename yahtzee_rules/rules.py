"""The editions of the rules, and house rules, as data."""

import re
from dataclasses import asdict, dataclass, replace
from typing import Any, ClassVar, TypedDict, Unpack, cast

from ._support.arguments import WrongTypeError, mismatch
from ._support.codes import Code
from ._support.fields import JsonField
from ._support.numbers import number_up_to
from ._support.text import listed, quoted
from .errors import YahtzeeError

_MOST_POINTS = 1_000_000


class InvalidRulesError(YahtzeeError):
    """The value is no edition, or no valid house rule."""


class RulesTypeError(InvalidRulesError, WrongTypeError):
    """What was given as rules, or as a house rule, has the wrong type."""


class JokerRule(Code):
    """Where an extra Yahtzee may go, and what it scores there."""

    ORDERED = "ordered"
    FORCED = "forced"
    FREE = "free"
    NONE = "none"
    WILD = "wild"

    @classmethod
    def _missing_(cls, value: object) -> None:
        if not isinstance(value, str):
            raise RulesTypeError(mismatch("joker", value, listed(cls, "or")))
        raise InvalidRulesError(f"{quoted(value)} is no Joker rule; expected {listed(cls, 'or')}")


EDITION_NAMES = {
    JokerRule.ORDERED: "hasbro-2016",
    JokerRule.FORCED: "forced-joker",
    JokerRule.FREE: "free-joker",
    JokerRule.NONE: "no-joker",
    JokerRule.WILD: "wild-joker",
}
_OWNERS = {
    JokerRule.ORDERED: "Hasbro",
    JokerRule.FORCED: "Milton Bradley 1996",
    JokerRule.FREE: "Tom Verhoeff",
    JokerRule.NONE: "online games",
    JokerRule.WILD: "a house rule",
}
# People know the box on their shelf, and not our names. Hasbro has published two Joker rules, so
# its name alone comes after those that say more.
OTHER_NAMES = {
    "milton bradley": JokerRule.FORCED,
    "mb": JokerRule.FORCED,
    "1996": JokerRule.FORCED,
    "e0950": JokerRule.FORCED,
    "40958": JokerRule.FORCED,
    "2016": JokerRule.ORDERED,
    "c2406": JokerRule.ORDERED,
    "00950": JokerRule.ORDERED,
    "verhoeff": JokerRule.FREE,
    "hasbro": JokerRule.ORDERED,
}
_JOKER_BY_NAME = {name.replace("-", " "): joker for joker, name in EDITION_NAMES.items()}
_JOKER_BY_NAME |= OTHER_NAMES
_ANY_NAME = re.compile(rf"\b(?:{'|'.join(_JOKER_BY_NAME)})\b")
# These may stand beside a name, as in "(c) 1996 Milton Bradley Company".
_IDLE_WORDS = {
    *["the", "s", "c", "yahtzee", "classic", "rules", "edition", "version", "booklet", "box"],
    *["company", "co", "inc", "gaming", "games", "online", "tom"],
}


class RuleChanges(TypedDict, total=False):
    joker: JokerRule | str
    yahtzee_bonus: int
    upper_bonus: int
    upper_bonus_threshold: int
    five_of_a_kind_is_full_house: bool
    joker_after_zero: bool
    bonus_after_zero: bool


@dataclass(frozen=True, kw_only=True, init=False)
class Rules(JsonField):
    """An edition of the rules, with any house rules. The defaults are `HASBRO_2016`.

    >>> Rules.named("forced-joker").replace(yahtzee_bonus=50).name
    'forced-joker, yahtzee_bonus=50'
    """

    joker: JokerRule = JokerRule.ORDERED
    yahtzee_bonus: int = 100
    upper_bonus: int = 35
    upper_bonus_threshold: int = 63
    five_of_a_kind_is_full_house: bool = False
    joker_after_zero: bool = True
    bonus_after_zero: bool = False
    _json_schema: ClassVar[dict[str, Any]] = {
        "title": "Rules",
        "type": "string",
        "examples": list(EDITION_NAMES.values()),
    }

    def __init__(
        self,
        *,
        joker: JokerRule | str = JokerRule.ORDERED,
        yahtzee_bonus: int = 100,
        upper_bonus: int = 35,
        upper_bonus_threshold: int = 63,
        five_of_a_kind_is_full_house: bool = False,
        joker_after_zero: bool = True,
        bonus_after_zero: bool = False,
    ) -> None:
        # Written out because it takes the Joker rule as text too, where the field is an enum.
        vars(self).update(
            joker=JokerRule(joker),
            yahtzee_bonus=_points("yahtzee_bonus", yahtzee_bonus),
            upper_bonus=_points("upper_bonus", upper_bonus),
            upper_bonus_threshold=_points("upper_bonus_threshold", upper_bonus_threshold),
            five_of_a_kind_is_full_house=_flag(
                "five_of_a_kind_is_full_house", five_of_a_kind_is_full_house
            ),
            joker_after_zero=_flag("joker_after_zero", joker_after_zero),
            bonus_after_zero=_flag("bonus_after_zero", bonus_after_zero),
        )

    def replace(self, **changes: Unpack[RuleChanges]) -> "Rules":
        """These rules with some fields changed."""
        return replace(self, **cast("dict[str, Any]", changes))

    @property
    def name(self) -> str:
        """The edition and any house rules, in the form that `Rules.named` takes."""
        changes = (setting(self, field) for field in house_rules(self))
        return ", ".join([EDITION_NAMES[self.joker], *changes])

    @property
    def dice_in_roll_off(self) -> int:
        """How many dice each player throws to decide who starts."""
        return 1 if self.joker is JokerRule.ORDERED else 5

    @classmethod
    def named(cls, name: str) -> "Rules":
        """The rules of a name such as "Milton Bradley" or "no-joker, yahtzee_bonus=0"."""
        if not isinstance(name, str):
            raise RulesTypeError(mismatch("name", name, "text, such as 'forced-joker'"))
        # A comma before a year belongs to the edition.
        edition, *changes = re.split(r",(?! ?[0-9])", name.lower())
        preset = _NAMED.get(edition) or _edition_called(edition)
        if preset is None and "=" in edition:
            raise InvalidRulesError(
                f"{quoted(name)} names no edition; put one before the house rules, as in "
                "'hasbro-2016, yahtzee_bonus=50'"
            )
        if preset is None:
            raise InvalidRulesError(
                f"{quoted(name)} is no edition of the rules that we know; expected "
                f"{listed(map(edition_title, JokerRule), 'or')}. "
                "To find yours, run: yahtzee-rules rules which-edition"
            )
        chosen: dict[str, Any] = {}
        for change in changes:
            match = re.fullmatch(r"(\w+) *= *(true|false|[0-9]{1,9})", change.strip())
            if not match or match[1] not in _HOUSE_DEFAULTS or match[1] in chosen:
                raise InvalidRulesError(
                    f"{quoted(change.strip())} is no house rule; expected NAME=VALUE, "
                    f"at most once each, for {listed(_HOUSE_DEFAULTS, 'or')}"
                )
            chosen[match[1]] = int(match[2]) if match[2].isdigit() else match[2] == "true"
        return preset.replace(**chosen) if chosen else preset

    @classmethod
    def _from_json_form(cls, data: Any) -> "Rules":
        # Some frameworks turn any dataclass into a dict before they check it.
        is_fields = isinstance(data, dict) and data.keys() <= RuleChanges.__optional_keys__
        return cls(**data) if is_fields else cls.named(data)

    def __repr__(self) -> str:
        changes = "".join(f", {field}={value}" for field, value in house_rules(self).items())
        return f"Rules(joker={self.joker!r}{changes})"

    def __str__(self) -> str:
        return self.name


def _flag(field: str, given: object) -> bool:
    if not isinstance(given, bool):
        raise RulesTypeError(mismatch(field, given, "True or False"))
    return given


def _points(field: str, given: object) -> int:
    return number_up_to(_MOST_POINTS, field, given, InvalidRulesError, RulesTypeError)


HASBRO_2016 = Rules()
FORCED_JOKER = Rules(joker=JokerRule.FORCED)
FREE_JOKER = Rules(joker=JokerRule.FREE)
NO_JOKER = Rules(joker=JokerRule.NONE)
PRESETS = {
    EDITION_NAMES[rules.joker]: rules for rules in (HASBRO_2016, FORCED_JOKER, FREE_JOKER, NO_JOKER)
}
# The wild Joker has a name, but is a house rule and no edition.
_NAMED = PRESETS | {EDITION_NAMES[JokerRule.WILD]: Rules(joker=JokerRule.WILD)}
_HOUSE_DEFAULTS = {field: value for field, value in asdict(HASBRO_2016).items() if field != "joker"}


def _edition_called(name: str) -> Rules | None:
    """The edition of one name, or of several that agree, as in "Milton Bradley 1996"."""
    text = " ".join(re.split(r"[\W_]+", name))
    names = set(_ANY_NAME.findall(text))
    if len(names) > 1:
        names.discard("hasbro")
    jokers = {_JOKER_BY_NAME[each] for each in names}
    other_words = set(_ANY_NAME.sub("", text).split())
    if len(jokers) != 1 or not other_words <= _IDLE_WORDS:
        return None
    return _NAMED[EDITION_NAMES[jokers.pop()]]


def edition_title(joker: JokerRule, remark: str = "") -> str:
    """Our name for the edition, and in brackets whose it is."""
    in_brackets = filter(None, [_OWNERS[joker], remark])
    return f"{EDITION_NAMES[joker]} ({', '.join(in_brackets)})"


def house_rules(rules: Rules) -> dict[str, object]:
    """The fields in which the rules depart from their edition."""
    return {
        field: getattr(rules, field)
        for field, default in _HOUSE_DEFAULTS.items()
        if getattr(rules, field) != default
    }


def setting(rules: Rules, field: str) -> str:
    """One field as it is written in a name, such as "bonus_after_zero=true"."""
    return f"{field}={getattr(rules, field)}".lower()


def without(rules: Rules, house_rule: str) -> Rules:
    return rules.replace(**{house_rule: _HOUSE_DEFAULTS[house_rule]})


def as_rules(value: object) -> Rules:
    """The rules that were given, as a `Rules` or by name."""
    if isinstance(value, Rules):
        return value
    if isinstance(value, str):
        return Rules.named(value)
    raise RulesTypeError(mismatch("rules", value, "a Rules, or a name such as 'forced-joker'"))
