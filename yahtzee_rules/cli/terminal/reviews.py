"""Advice and reviews in words, and as JSON. It needs NumPy."""

from collections.abc import Sequence

from ..._support.tables import as_text
from ..._support.text import fitted, listed, shown_name
from ...advice import ChanceOption, Mistake, Moment, Option, Review, TurningPoint, turning_point
from ...game import Game, Move, Resignation

_MISTAKES_SHOWN = 5
_NAME_WIDTH = 12
# A chance this near to 0 or 1 differs from it only by rounding.
_ROUNDING_NOISE = 1e-12


def described(option: Option | ChanceOption) -> str:
    if option.category:
        return f"score {option.category.label}"
    if option.keep:
        return str(Move(option))
    return "roll all five"


def percent(chance: float, *, may_be_certain: bool = True) -> str:
    """It is 0% or 100% only if that is certain, which an estimate never is."""
    text = f"{chance:.0%}"
    is_certain = may_be_certain and not _ROUNDING_NOISE < chance < 1 - _ROUNDING_NOISE
    if is_certain:
        return text
    return {"0%": "<1%", "100%": ">99%"}.get(text, text)


def reviews_data(reviews: Sequence[Review]) -> dict[str, object]:
    turn = turning_point(reviews)
    return {
        "review": list(map(_review_data, reviews)),
        "turning_point": turn._asdict() if turn else None,
    }


def _review_data(review: Review) -> dict[str, object]:
    return {
        **vars(review),
        "decisions": list(map(_mistake_data, review.decisions)),
        "win_chances": [moment._asdict() for moment in review.win_chances],
        "skill": review.skill,
    }


def _mistake_data(mistake: Mistake) -> dict[str, object]:
    return {
        **mistake._asdict(),
        "dice": str(mistake.dice),
        "played": described(mistake.played),
        "best": described(mistake.best),
    }


def reviews_text(reviews: Sequence[Review], game: Game) -> str:
    resigned, paragraphs = set(game.resigned), []
    for review in reviews:
        heading = _split(review)
        if review.player in resigned:
            heading += " (as expected on resigning)"
        paragraphs.append("\n".join([heading, *_verdict(review)]))
    if reviews[0].win_chances:
        paragraphs.append(_chances_text(reviews, game))
    return "\n\n".join(paragraphs)


def _split(review: Review) -> str:
    parts = f"{review.par:.1f} par {review.luck:+.1f} luck {review.skill:+.1f} skill"
    if review.unjudged_rounds or review.unjudged:
        parts += f" {review.unjudged:+.1f} not judged"
    return f"{shown_name(review.player)}: {review.result:.1f} = {parts}"


def _verdict(review: Review) -> list[str]:
    lines, rounds = [], review.unjudged_rounds
    if rounds:
        noun = "round" if len(rounds) == 1 else "rounds"
        lines.append(f"Not judged (no dice, or corrected): {noun} {listed(rounds)}.")
    if review.decisions:
        header = ["Round", "Dice", "Rolls left", "Played", "Best mean", "Cost"]
        rows = list(map(_mistake_row, review.decisions[:_MISTAKES_SHOWN]))
        lines.append(as_text([header, [], *rows], flush_left=5))
    elif not rounds:
        lines.append("No decision cost any points.")
    return lines


def _mistake_row(mistake: Mistake) -> list[str]:
    return [
        str(mistake.round),
        str(mistake.dice),
        str(mistake.rolls_left),
        described(mistake.played),
        described(mistake.best),
        f"{mistake.cost:.2f}",
    ]


def _chances_text(reviews: Sequence[Review], game: Game) -> str:
    moments = reviews[0].win_chances
    left_at = _resignations(moments, game)
    rows = [_chances_row(reviews, place, left_at) for place in range(len(moments))]
    names = [fitted(review.player, _NAME_WIDTH) for review in reviews]
    table = as_text([["Round", "After", *names, "Basis"], [], *rows], flush_left=2)
    text = f"Chances of winning, if all play for the mean\n{table}"
    if turn := turning_point(reviews):
        favoured = reviews[game.players.index(turn.favours)]
        text += f"\n{_turning_point_text(turn, favoured, left_at)}"
    return text


def _resignations(moments: Sequence[Moment], game: Game) -> dict[str, int]:
    """The place of each among the moments, which is its player's last, or -1 if it came before."""
    last_place = {moment.player: place for place, moment in enumerate(moments)}
    leavers = [action.player for action in game.history if isinstance(action, Resignation)]
    # The moments end once a player is left alone, so they never show that one leave.
    return {name: last_place.get(name, -1) for name in leavers[: len(game.players) - 1]}


def _chances_row(reviews: Sequence[Review], place: int, left_at: dict[str, int]) -> list[str]:
    moment = reviews[0].win_chances[place]
    if moment.player is None:
        after = "a correction" if place else "the start"
    elif left_at.get(moment.player) == place:
        after = f"{fitted(moment.player, _NAME_WIDTH)} resigned"
    else:
        after = fitted(moment.player, _NAME_WIDTH)
    is_exact, chances = place >= reviews[0].estimates, []
    for review in reviews:
        has_left = review.player in left_at and left_at[review.player] <= place
        chance = review.win_chances[place].chance
        chances.append(percent(chance, may_be_certain=is_exact or has_left))
    return [str(moment.round), after, *chances, "exact" if is_exact else "estimate"]


def _turning_point_text(turn: TurningPoint, favoured: Review, left_at: dict[str, int]) -> str:
    place = favoured.win_chances.index(Moment(turn.round, turn.player, turn.after))
    action = "resignation" if left_at.get(turn.player) == place else "turn"
    before = percent(turn.before, may_be_certain=place > favoured.estimates)
    after = percent(turn.after, may_be_certain=place >= favoured.estimates)
    return (
        f"Turning point: {shown_name(turn.player)}'s {action} in round {turn.round} took "
        f"{shown_name(turn.favours)} from {before} to {after}."
    )
