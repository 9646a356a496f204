"""The figures of lesson 1."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np
import pandas as pd
from matplotlib.dates import DateFormatter
from matplotlib.ticker import MaxNLocator

from stepahead.plots.correlogram import correlograms
from stepahead.plots.style import ACTUAL, BAND, BASELINE, FORECAST, WRONG, figure, panels, show


def prices_and_returns(prices: pd.Series, returns: pd.Series) -> None:
    """Only saved lessons call this."""
    top, bottom = panels("Prices wander; returns keep coming back to zero", 2, 1, 4.2, sharex=True)
    top.plot(prices, color=ACTUAL, linewidth=0.9)
    top.set(ylabel="Close (points)")
    bottom.plot(returns, color=ACTUAL, linewidth=0.4)
    bottom.set(ylabel="Return (%)")
    show(top, "The closes, and under them the returns, which stay around zero in every period.")


def two_splits(walk: pd.Series, is_test: np.ndarray) -> None:
    """A random split of `walk`, beside a split in time with as many test days.

    On the left, each test day is predicted by a line between the training days around it.
    """
    days = np.arange(len(walk))
    splits = {"At random": is_test, "In time": days >= len(walk) - is_test.sum()}
    grid = panels("A random split lets a prediction use the day after", sharey=True)
    for axes, (name, test) in zip(grid, splits.items()):
        axes.plot(days, walk, color=BASELINE, linewidth=0.7)
        axes.plot(days[~test], walk[~test], ".", color=ACTUAL, label="train")
        axes.plot(days[test], walk[test], "o", color=FORECAST, fillstyle="none", label="test")
        axes.set(title=name, xlabel="Day")
    known = np.flatnonzero(~np.asarray(is_test))
    for before, after in pairwise(known):
        if after > before + 1:
            span = np.arange(before, after + 1)
            line = np.linspace(walk.iloc[before], walk.iloc[after], len(span))
            grid[0].plot(span, line, color=WRONG, label="straight line")
            grid[0].plot(span[1:-1], line[1:-1], "x", color=WRONG, label="its prediction")
    grid[0].set_ylabel("Simulated value")
    show(
        grid[0],
        "One random walk, split in two ways. On the left the test days are scattered, and a "
        "straight line joins the training days on either side of each. On the right the test "
        "days all come last.",
    )


def chance_correlations(of_levels: pd.Series, of_changes: pd.Series) -> None:
    axes = figure("Unrelated random walks often look related", "Correlation", "Pairs of walks", 3)
    bins = np.linspace(-1, 1, 41).tolist()
    axes.hist(of_levels, bins, color=WRONG, label="between their levels")
    axes.hist(of_changes, bins, histtype="step", color=FORECAST, label="between their changes")
    show(
        axes,
        "Two histograms. Correlations between the levels of unrelated walks spread over nearly "
        "the whole range from -1 to 1, while those between their changes stay close to zero.",
    )


def paths(series: Mapping[float, np.ndarray]) -> None:
    """One panel of paths for each phi. A path is a column."""
    grid = panels(
        "The nearer φ is to 1, the further the paths stray", 1, len(series), 3, sharey=True
    )
    for axes, (phi, values) in zip(grid, series.items()):
        axes.plot(values[:, 1:], color=BASELINE, linewidth=0.5, alpha=0.6)
        axes.plot(values[:, 0], color=ACTUAL, linewidth=1)
        axes.set(title=f"φ = {phi:g}", xlabel="Day", ylim=(-60, 60))
    grid[0].set_ylabel("Simulated value")
    show(
        grid[0],
        f"Simulated paths for φ = {', '.join(f'{phi:g}' for phi in series)}, a panel for each. "
        "They keep closer to zero when φ is smaller, and fan out without limit when it is 1.",
    )


def three_memories(prices: np.ndarray, returns: np.ndarray, sizes: np.ndarray, n: int) -> None:
    """The three ACFs, from lag 0 on, of a series of `n` days."""
    shown = {"Prices": (prices, n), "Returns": (returns, n), "Absolute returns": (sizes, n)}
    correlograms(
        "The size of returns has far more memory than the returns have",
        shown,
        sharey=False,
        alt="Three ACFs, each on its own scale. That of prices stays near 1, that of returns is "
        "small and of both signs, and that of absolute returns is well above the limits at "
        "every lag.",
    )


def false_alarms(shuffled: np.ndarray, tossed: np.ndarray, real: int) -> None:
    """How many lags cross the usual limits in two kinds of copy, and in the real returns."""
    title = "Volatility clustering alone pushes many lags outside the usual limits"
    axes = figure(title, "Lags outside the usual limits, out of 30", "Copies", 3.1)
    bins = (np.arange(max(*shuffled, *tossed, real) + 2) - 0.5).tolist()
    axes.hist(tossed, bins, color=WRONG, rwidth=0.9, label="signs tossed: clustering kept")
    axes.hist(shuffled, bins, histtype="step", color=FORECAST, lw=1.6, label="days shuffled")
    axes.axvline(real, color=ACTUAL, linestyle="--", label=f"the real returns: {real}")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    show(
        axes,
        f"Two histograms of the number of lags outside the limits. Shuffled copies average "
        f"{np.mean(shuffled):.1f}, copies with tossed signs average {np.mean(tossed):.1f}, and "
        f"a line marks the real returns at {real}.",
    )


def both_limits(estimates: np.ndarray, usual: float, robust: np.ndarray) -> None:
    """An ACF from lag 1 on, against the usual limit and each lag's robust limit."""
    axes = figure("Hardly any lag crosses the robust limits", "Lag", "Autocorrelation", 3.2)
    lags = np.arange(1, len(estimates) + 1)
    axes.bar(lags, 2 * robust, 1, -robust, color=BAND, alpha=0.35, label="robust 95% limits")
    axes.bar(lags, estimates, width=0.6, color=FORECAST)
    for limit in (-usual, usual):
        axes.axhline(limit, color=BASELINE, linestyle="--", label="usual 95% limits")
    axes.use_sticky_edges = False
    size = np.abs(estimates)
    show(
        axes,
        f"The ACF of returns as bars. Of {len(lags)} bars, {(size > usual).sum()} cross the "
        f"dashed usual limits and {(size > robust).sum()} the shaded robust limits.",
    )


def labels(recipe: pd.DatetimeIndex, trading: pd.DatetimeIndex) -> None:
    """The date that each forecast gets under the two labellings. `recipe` starts on the origin."""
    axes = figure("Calendar labels start on the origin, then fall further behind", "", "", 2.8)
    half_day = pd.Timedelta(hours=12)
    for day in pd.date_range(recipe[1], trading[-1]).difference(trading):
        axes.axvspan(day - half_day, day + half_day, color="#E4E4E4", lw=0, label="market shut")
    axes.axvline(recipe[0], ymax=0.8, color=ACTUAL, linestyle=":", label="origin")
    for step, dates in enumerate(zip(recipe, trading), start=1):
        axes.plot(dates, [1, 0], color=BASELINE, linewidth=0.5)
        axes.text(dates[0], 1.12, str(step), ha="center", fontsize=8)
        axes.text(dates[1], -0.22, str(step), ha="center", fontsize=8)
    axes.plot(recipe, np.ones(len(recipe)), "X", color=WRONG)
    axes.plot(trading, np.zeros(len(trading)), "o", color=FORECAST)
    axes.set(ylim=(-0.35, 1.35), yticks=[0, 1], yticklabels=["trading days", "calendar days"])
    axes.set_xticks(pd.date_range(recipe[0], trading[-1], freq="7D"))
    axes.xaxis.set_major_formatter(DateFormatter("%a %d %b %Y"))
    axes.grid(False)
    show(
        axes,
        "Two rows of numbered forecasts on one date axis. The calendar labels begin on the origin "
        "and run through days when the market is shut; the trading days skip those, and end later.",
    )
