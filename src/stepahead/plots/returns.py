"""The figures of the lesson on returns."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.dates import DateFormatter

from stepahead.plots.correlogram import correlograms
from stepahead.plots.style import ACTUAL, BASELINE, FORECAST, WRONG, figure, panels, show


def prices_and_returns(prices: pd.Series, returns: pd.Series) -> None:
    top, bottom = panels("Prices wander; returns keep coming back to zero", 2, 1, 4.2, sharex=True)
    top.plot(prices, color=ACTUAL, linewidth=0.9)
    top.set(title=str(prices.name), ylabel="Close (points)")
    bottom.plot(returns, color=ACTUAL, linewidth=0.4)
    bottom.set(ylabel="Daily return (%)")
    show(top)


def two_splits(walk: pd.Series, is_test: np.ndarray) -> None:
    """A random split of `walk`, beside a split in time with as many test days."""
    days = np.arange(len(walk))
    splits = {"At random": is_test, "In time": days >= len(walk) - is_test.sum()}
    grid = panels("A random split puts training days on both sides of a test day", sharey=True)
    for axes, (name, test) in zip(grid, splits.items()):
        axes.plot(days, walk, color=BASELINE, linewidth=0.7)
        axes.plot(days[~test], walk[~test], ".", color=ACTUAL, label="train")
        axes.plot(days[test], walk[test], "o", color=FORECAST, fillstyle="none", label="test")
        axes.set(title=name, xlabel="Day")
    grid[0].set_ylabel("Simulated value")
    show(grid[0])


def chance_correlations(of_levels: pd.Series, of_changes: pd.Series) -> None:
    axes = figure("Unrelated random walks often look related", "Correlation", "Pairs of walks", 3)
    bins = np.linspace(-1, 1, 41).tolist()
    axes.hist(of_levels, bins, color=WRONG, label="between their levels")
    axes.hist(of_changes, bins, histtype="step", color=FORECAST, label="between their changes")
    show(axes)


def paths(series: Mapping[float, np.ndarray]) -> None:
    """One panel of paths for each phi. A path is a column."""
    grid = panels("Paths stay in a range only if φ is below 1", 1, len(series), 3, sharey=True)
    for axes, (phi, values) in zip(grid, series.items()):
        axes.plot(values[:, 1:], color=BASELINE, linewidth=0.5, alpha=0.6)
        axes.plot(values[:, 0], color=ACTUAL, linewidth=1)
        axes.set(title=f"φ = {phi:g}", xlabel="Day", ylim=(-60, 60))
    grid[0].set_ylabel("Simulated value")
    show(grid[0])


def three_memories(prices: np.ndarray, returns: np.ndarray, sizes: np.ndarray, n: int) -> None:
    """The three ACFs, from lag 0 on, of a series of `n` days."""
    shown = {"Prices": (prices, n), "Returns": (returns, n), "Absolute returns": (sizes, n)}
    correlograms("Returns forget their direction, but remember their size", shown)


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
    show(axes)
