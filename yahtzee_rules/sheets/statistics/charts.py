"""The figures as a chart or a page, through the optional matplotlib."""

import io
from html import escape
from statistics import quantiles
from typing import Any

from ..._support.tables import as_html
from ..._support.text import fitted
from ...errors import MissingExtraError
from ..writers.pages import page
from .figures import MOST_RIVALS, Figures, PlayerStats, regulars
from .tables import account_of, remarks_of, span_of, tables_of

try:
    from matplotlib import dates, ticker
    from matplotlib.figure import Figure
    from matplotlib.layout_engine import ConstrainedLayoutEngine
except ImportError:
    raise MissingExtraError("charts need the plot extra: pip install matplotlib") from None

_COLOURS = ("#1b6ca8", "#d1495b", "#2a9d8f", "#e08e0b", "#7b5ea7", "#5c8001")
_GREY = "#777777"


def chart(figures: Figures, form: str) -> bytes:
    """A row for each player, as "png" or "svg": wins, scores over time, and their spread."""
    players = regulars(figures.players)
    height = max(0.8, 3 / len(players)) * len(players) + 1.3
    figure = Figure(figsize=(11, height), layout=ConstrainedLayoutEngine(w_pad=0.1, h_pad=0.06))
    rows = figure.subplots(len(players), 3, sharex="col", squeeze=False, width_ratios=[2, 6, 2.6])
    some = f" (the {MOST_RIVALS} who played most)" if len(players) < len(figures.players) else ""
    figure.suptitle(f"Yahtzee: {span_of(figures)}{some}", x=0.01, ha="left", size=15, weight="bold")
    # Within one day or two, the order of the games says more than the date.
    is_dated = all(figures.days) and len(set(figures.days)) > 2
    when: list[Any] = list(figures.days if is_dated else range(1, len(figures.days) + 1))
    # The rare game of many bonuses must not flatten all the others.
    totals = sorted(total for player in players for _, total in player.totals)
    limits = totals[0] - 25, totals[-1 - len(totals) // 200] + 25
    for number, (player, (wins, over_time, spread)) in enumerate(zip(players, rows, strict=True)):
        colour = _COLOURS[number % len(_COLOURS)]
        _wins(wins, player, colour, max(p.wins for p in players))
        _over_time(over_time, player, colour, when, limits)
        _spread(spread, player, colour, limits)
    titles = ("Wins", "Scores over time, with their trend", "Spread and average")
    for axes, title in zip(rows[0], titles, strict=True):
        axes.set_title(title, loc="left", size=10, color=_GREY)
    for axes in rows.flat:
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0, labelsize=8, labelcolor=_GREY)
    locator = dates.AutoDateLocator(minticks=2) if is_dated else ticker.MaxNLocator(integer=True)
    rows[-1][1].xaxis.set_major_locator(locator)
    if is_dated:
        rows[-1][1].xaxis.set_major_formatter(
            dates.ConciseDateFormatter(locator, show_offset=False)
        )
    else:
        rows[-1][1].set_xlabel("Game", size=8, color=_GREY)
    data = io.BytesIO()
    figure.savefig(data, format=form, dpi=110)
    return data.getvalue()


def _wins(axes: Any, player: PlayerStats, colour: str, most: int) -> None:
    axes.barh(0, player.wins, height=0.7, color=colour)
    axes.annotate(f" {player.wins:,} of {player.games:,}", (player.wins, 0), va="center", size=9)
    axes.set(xlim=(0, max(most, 1) * 1.9), ylim=(-1, 1), xticks=[], yticks=[])
    name = fitted(player.player, 16)
    axes.set_ylabel(name, rotation=0, ha="right", va="center", size=12, parse_math=False)


def _over_time(
    axes: Any, player: PlayerStats, colour: str, when: list[Any], limits: tuple[int, int]
) -> None:
    xs, ys = [when[game] for game, _ in player.totals], [total for _, total in player.totals]
    few = len(ys) < 60
    shown = [min(y, limits[1] - 10) for y in ys]
    axes.scatter(
        xs,
        shown,
        s=22 if few else 5,
        color=colour,
        alpha=0.7 if few else 0.25,
        linewidths=0,
        rasterized=len(ys) > 300,
    )
    reach = max(len(ys) // 12, 2) if len(ys) > 8 else 0
    steps = range(0, len(ys), len(ys) // 200 + 1)
    windows = [ys[max(at - reach, 0) : at + reach + 1] for at in steps]
    axes.plot([xs[at] for at in steps], [sum(w) / len(w) for w in windows], color=colour, lw=1.6)
    axes.set_ylim(limits)
    axes.yaxis.set_major_locator(ticker.MaxNLocator(3, steps=[1, 2, 5, 10]))
    axes.grid(axis="y", color="#e6e6e6")
    axes.set_axisbelow(True)


def _spread(axes: Any, player: PlayerStats, colour: str, limits: tuple[int, int]) -> None:
    ys = [total for _, total in player.totals]
    low, _, high = quantiles(ys, method="inclusive") if len(ys) > 1 else ys * 3
    best = min(player.best, limits[1])
    axes.plot([player.worst, best], [0, 0], color=colour, lw=1)
    axes.barh(0, high - low, left=low, height=0.4, color=colour, alpha=0.45)
    axes.plot(player.average, 0, "o", color=colour, markeredgecolor="white")
    axes.annotate(f"{player.average:.0f}", (player.average, 0.3), ha="center", size=9)
    for x, total in {player.worst: player.worst, best: player.best}.items():
        axes.annotate(str(total), (x, -0.3), ha="center", va="top", size=8, color=_GREY)
    axes.set(xlim=(limits[0] - 10, limits[1] + 10), ylim=(-1, 1), xticks=[], yticks=[])


def chart_page(figures: Figures) -> str:
    picture = chart(figures, "svg").decode()
    parts = [
        f"<h2>{title}</h2>\n{as_html(table)}" for title, table in tables_of(figures, MOST_RIVALS)
    ]
    parts.insert(0, picture[picture.index("<svg") :])
    lines = [line for text in account_of(figures) for line in text.split("\n")]
    parts += (f"<p>{escape(text)}</p>" for text in [*lines, *remarks_of(figures)])
    return page("Our Yahtzee games", "\n".join(parts))
