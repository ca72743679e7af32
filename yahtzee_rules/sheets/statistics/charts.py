"""The figures as a chart or a page, through the optional matplotlib."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from html import escape
from statistics import fmean, quantiles
from typing import Any, NamedTuple

from ..._support.tables import as_html
from ..._support.text import fitted, listed, quoted
from ...errors import MissingExtraError
from ..writers.pages import page
from .figures import MOST_RIVALS, Figures, PlayerStats, regulars
from .tables import FOR_A_PAGE, account_of, remarks_of, span_of, tables_of

try:
    from matplotlib import dates, style, ticker
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.backends.backend_svg import FigureCanvasSVG
    from matplotlib.figure import Figure
    from matplotlib.layout_engine import ConstrainedLayoutEngine
except ImportError:
    raise MissingExtraError("charts need the plot extra: pip install matplotlib") from None

from .fonts import OWN_FONT, fonts_for

_COLOURS = ("#1b6ca8", "#d1495b", "#2a9d8f", "#e08e0b", "#7b5ea7", "#5c8001")
_GREY, _LIGHT_GREY = "#777777", "#e6e6e6"
_TITLES = ("Wins", "Scores over time, with their trend", "Spread and average")
_WIDTH_RATIOS = (2, 6, 2.6)
# These are in inches.
_WIDTH, _ROW_HEIGHT, _LEAST_HEIGHT_OF_ROWS, _HEIGHT_OF_TITLES = 11, 0.8, 3, 1.3
_DOTS_PER_INCH = 110
_NAME_WIDTH = 16
# A day outside these years is a slip. It would squeeze all others, or run off the calendar.
_BELIEVABLE_YEARS = range(1900, 2200)
# Within fewer days, the order of the games says more than the date.
_FEWEST_DAYS = 3
# The highest of every so many totals is off the scale, so that it does not flatten the others.
_TOTALS_FOR_EACH_OUTLIER = 200
_POINTS_OF_MARGIN, _POINTS_OF_PADDING = 25, 10
_MOST_LARGE_DOTS, _MOST_DOTS_AS_SHAPES = 60, 300
_MOST_GAMES_UNSMOOTHED, _MOST_STEPS_OF_A_TREND = 8, 200
# The trend is the mean of the games within this share of them all, on either side.
_REACH_OF_TREND = 1 / 12
_ROOM_FOR_WINS = 1.9


class _Scale(NamedTuple):
    """What the rows of all players share."""

    most_wins: int
    lowest: int
    highest: int
    # For each game, its day or its number.
    times: Sequence[Any]
    is_dated: bool


def png_chart(figures: Figures, doubt: str) -> bytes:
    fonts = fonts_for([_name_of(player) for player in regulars(figures.players)])
    data = io.BytesIO()
    with _own_settings({"font.family": fonts.families}):
        FigureCanvasAgg(_figure(figures, doubt)).print_png(data)
    if fonts.lacking:
        names = listed(map(quoted, fonts.lacking))
        cause = f"the chart cannot draw {names} with the fonts here; write .svg or .html instead"
        warnings.warn(cause, stacklevel=4)
    return data.getvalue()


def svg_chart(figures: Figures, doubt: str) -> bytes:
    """Its text stays text, so the viewer draws every name with a font of its own."""
    settings = {
        "font.family": [OWN_FONT, "sans-serif"],
        "svg.fonttype": "none",
        # With this and no date, the same games give the same file.
        "svg.hashsalt": "yahtzee",
    }
    data = io.BytesIO()
    with _own_settings(settings):
        FigureCanvasSVG(_figure(figures, doubt)).print_svg(data, metadata={"Date": None})
    return data.getvalue()


def chart_page(figures: Figures, doubt: str) -> str:
    picture = svg_chart(figures, doubt).decode()
    parts = [picture[picture.index("<svg") :]]
    for title, table in tables_of(figures, FOR_A_PAGE):
        parts.append(f"<h2>{title}</h2>\n{as_html(table)}")
    for text in [*account_of(figures), *remarks_of(figures)]:
        parts += [f"<p>{escape(line)}</p>" for line in text.split("\n")]
    return page("Our Yahtzee games", "\n".join(parts))


@contextmanager
def _own_settings(settings: dict[str, Any]) -> Iterator[None]:
    """The user's settings are set aside, as some, such as text.usetex, need other programs."""
    with style.context(["default", settings]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        yield


def _figure(figures: Figures, doubt: str) -> Figure:
    """A row for each player: wins, scores over time, and their spread."""
    players = regulars(figures.players)
    height = max(_ROW_HEIGHT * len(players), _LEAST_HEIGHT_OF_ROWS) + _HEIGHT_OF_TITLES
    layout = ConstrainedLayoutEngine(w_pad=0.1, h_pad=0.06)
    figure = Figure(figsize=(_WIDTH, height), dpi=_DOTS_PER_INCH, layout=layout)
    title = f"Yahtzee: {span_of(figures)}"
    if len(players) < len(figures.players):
        title += f" (the {MOST_RIVALS} who played most)"
    figure.suptitle(title, x=0.01, ha="left", size=15, weight="bold")
    if doubt:
        figure.supxlabel(f"{doubt}.", x=0.01, ha="left", size=10)
    rows = figure.subplots(
        len(players), len(_TITLES), sharex="col", squeeze=False, width_ratios=_WIDTH_RATIOS
    )
    scale = _scale_of(figures, players)
    for number, player in enumerate(players):
        wins, over_time, spread = rows[number]
        colour = _COLOURS[number % len(_COLOURS)]
        _draw_wins(wins, player, colour, scale)
        _draw_scores(over_time, player, colour, scale)
        _draw_spread(spread, player, colour, scale)
    for axes, title in zip(rows[0], _TITLES, strict=True):
        axes.set_title(title, loc="left", size=10, color=_GREY)
    for axes in rows.flat:
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0, labelsize=8, labelcolor=_GREY)
    _, last_over_time, _ = rows[-1]
    _label_times(last_over_time, scale)
    _fix_layout(figure)
    return figure


def _fix_layout(figure: Figure) -> None:
    """The layout's last digits vary from run to run, and would make the same chart another file."""
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    for axes in figure.axes:
        left, bottom, width, height = (round(x, 4) for x in axes.get_position().bounds)
        axes.set_position((left, bottom, width, height))


def _scale_of(figures: Figures, players: Sequence[PlayerStats]) -> _Scale:
    totals = sorted(total for player in players for _, total in player.totals)
    outliers = len(totals) // _TOTALS_FOR_EACH_OUTLIER
    is_dated = _can_be_an_axis(figures.days)
    return _Scale(
        most_wins=max(player.wins for player in players),
        lowest=totals[0] - _POINTS_OF_MARGIN,
        highest=totals[-1 - outliers] + _POINTS_OF_MARGIN,
        times=figures.days if is_dated else range(1, len(figures.days) + 1),
        is_dated=is_dated,
    )


def _can_be_an_axis(days: Sequence[date | None]) -> bool:
    are_believable = all(day and day.year in _BELIEVABLE_YEARS for day in days)
    return are_believable and len(set(days)) >= _FEWEST_DAYS


def _label_times(axes: Any, scale: _Scale) -> None:
    if scale.is_dated:
        locator = dates.AutoDateLocator(minticks=2)
        axes.xaxis.set_major_locator(locator)
        axes.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator, show_offset=False))
    else:
        axes.xaxis.set_major_locator(ticker.MaxNLocator(integer=True, min_n_ticks=1))
        axes.set_xlabel("Game", size=8, color=_GREY)


def _name_of(player: PlayerStats) -> str:
    return fitted(player.player, _NAME_WIDTH)


def _draw_wins(axes: Any, player: PlayerStats, colour: str, scale: _Scale) -> None:
    axes.barh(0, player.wins, height=0.7, color=colour)
    axes.annotate(f" {player.wins:,} of {player.games:,}", (player.wins, 0), va="center", size=9)
    right_end = max(scale.most_wins, 1) * _ROOM_FOR_WINS
    axes.set(xlim=(0, right_end), ylim=(-1, 1), xticks=[], yticks=[])
    name = _name_of(player)
    axes.set_ylabel(name, rotation=0, ha="right", va="center", size=12, parse_math=False)


def _draw_scores(axes: Any, player: PlayerStats, colour: str, scale: _Scale) -> None:
    times = [scale.times[game] for game, _ in player.totals]
    totals = [total for _, total in player.totals]
    are_few = len(totals) < _MOST_LARGE_DOTS
    axes.scatter(
        times,
        [min(total, scale.highest - _POINTS_OF_PADDING) for total in totals],
        s=22 if are_few else 5,
        color=colour,
        alpha=0.7 if are_few else 0.25,
        linewidths=0,
        rasterized=len(totals) > _MOST_DOTS_AS_SHAPES,
    )
    trend = _trend(totals)
    axes.plot([times[at] for at in trend], list(trend.values()), color=colour, lw=1.6)
    axes.set_ylim(scale.lowest, scale.highest)
    axes.yaxis.set_major_locator(ticker.MaxNLocator(3, steps=[1, 2, 5, 10]))
    axes.grid(axis="y", color=_LIGHT_GREY)
    axes.set_axisbelow(True)


def _trend(totals: Sequence[int]) -> dict[int, float]:
    """For some positions, the mean of the totals around them."""
    reach = 0
    if len(totals) > _MOST_GAMES_UNSMOOTHED:
        reach = max(int(len(totals) * _REACH_OF_TREND), 2)
    step = len(totals) // _MOST_STEPS_OF_A_TREND + 1
    positions = range(0, len(totals), step)
    return {at: fmean(totals[max(at - reach, 0) : at + reach + 1]) for at in positions}


def _draw_spread(axes: Any, player: PlayerStats, colour: str, scale: _Scale) -> None:
    totals = [total for _, total in player.totals]
    if len(totals) > 1:
        low, _, high = quantiles(totals, method="inclusive")
        axes.barh(0, high - low, left=low, height=0.4, color=colour, alpha=0.45)
    end_of_line = min(player.best, scale.highest)
    axes.plot([player.worst, end_of_line], [0, 0], color=colour, lw=1)
    axes.plot(player.average, 0, "o", color=colour, markeredgecolor="white")
    axes.annotate(f"{player.average:.0f}", (player.average, 0.3), ha="center", size=9)
    for x, total in {player.worst: player.worst, end_of_line: player.best}.items():
        axes.annotate(str(total), (x, -0.3), ha="center", va="top", size=8, color=_GREY)
    ends = (scale.lowest - _POINTS_OF_PADDING, scale.highest + _POINTS_OF_PADDING)
    axes.set(xlim=ends, ylim=(-1, 1), xticks=[], yticks=[])
