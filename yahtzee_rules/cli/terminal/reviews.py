"""Advice and reviews in words, and as JSON. It needs NumPy."""

from itertools import pairwise
from typing import Any

from ..._support.tables import as_text
from ..._support.text import fitted, printable
from ...advice import ChanceOption, Option, Review

_COSTLIEST, _LEAST_SWING = 5, 0.01


def described(option: Option | ChanceOption) -> str:
    if option.category:
        return f"score {option.category.label}"
    return f"keep {''.join(map(str, option.keep))}" if option.keep else "roll all five"


def percent(chance: float) -> str:
    """Never rounded to a certainty."""
    text, is_certain = f"{chance:.0%}", not 1e-12 < chance < 1 - 1e-12
    return text if is_certain else {"0%": "<1%", "100%": ">99%"}.get(text, text)


def review_data(review: Review) -> dict[str, Any]:
    decisions = [
        d._asdict()
        | {"dice": str(d.dice), "played": described(d.played), "best": described(d.best)}
        for d in review.decisions
    ]
    chances = [moment._asdict() for moment in review.win_chances]
    return vars(review) | {"decisions": decisions, "win_chances": chances, "skill": review.skill}


def review_text(review: Review, has_resigned: bool) -> str:
    split = f"{review.par:.1f} par {review.luck:+.1f} luck {review.skill:+.1f} skill"
    heading = f"{printable(review.player)}: {review.result:.1f} = {split}"
    heading += " (as expected on resigning)" * has_resigned
    if not review.decisions:
        return f"{heading}\nNo decision cost any points."
    rows = [
        [
            str(d.round),
            str(d.dice),
            str(d.rolls_left),
            described(d.played),
            described(d.best),
            f"{d.cost:.2f}",
        ]
        for d in review.decisions[:_COSTLIEST]
    ]
    header = ["Round", "Dice", "Rolls left", "Played", "Best mean", "Cost"]
    return f"{heading}\n{as_text([header, [], *rows], 5)}"


def turning_point(reviews: list[Review]) -> dict[str, Any] | None:
    """The turn that did most for the player whose chance is now the best."""
    if len(reviews[0].win_chances) < 2:
        return None
    leader = max(reviews, key=lambda review: review.win_chances[-1].chance)
    before, after = max(pairwise(leader.win_chances), key=lambda p: p[1].chance - p[0].chance)
    if after.chance - before.chance < _LEAST_SWING:
        return None
    return {
        "round": after.round,
        "player": after.player,
        "favours": leader.player,
        "before": before.chance,
        "after": after.chance,
    }


def chances_text(reviews: list[Review]) -> str:
    rows = [
        [
            str(moments[0].round),
            fitted(moments[0].player or "the start", 12),
            *(percent(m.chance) for m in moments),
        ]
        for moments in zip(*(review.win_chances for review in reviews), strict=True)
    ]
    header = ["Round", "After", *(fitted(review.player, 12) for review in reviews)]
    table = as_text([header, [], *rows], 2)
    text = f"Chances of winning, late in the game, if all play for the mean\n{table}"
    if turn := turning_point(reviews):
        text += "\n" + printable(
            f"Turning point: {turn['player']}'s turn in round {turn['round']} took "
            f"{turn['favours']} from {percent(turn['before'])} to {percent(turn['after'])}."
        )
    return text
