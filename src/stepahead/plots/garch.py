"""The figures of lesson 9."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from scipy import stats

from stepahead.plots.correlogram import correlograms
from stepahead.plots.style import (
    ACTUAL,
    BAND,
    BASELINE,
    FORECAST,
    OTHER,
    THIRD,
    WRONG,
    date_axis,
    figure,
    panels,
    show,
)
from stepahead.simulate import simulate_garch

RETURN, VOLATILITY = "Return (%)", "Volatility (%)"
Bound: TypeAlias = pd.Series | float


def _band(axes: Axes, actual: pd.Series, lower: Bound, upper: Bound, label: str) -> pd.Series:
    """Draw returns in their band, and give back those that it missed."""
    days = pd.DataFrame({"actual": actual, "lower": lower, "upper": upper}).loc[actual.index]
    missed = actual[~actual.between(days["lower"], days["upper"])]
    axes.fill_between(days.index, days["lower"], days["upper"], color=BAND, alpha=0.5, label=label)
    axes.plot(actual, color=ACTUAL, linewidth=0.5, label="return")
    axes.plot(missed, "x", color=WRONG, markersize=3.5, label="miss")
    return missed


def _around(series: pd.Series, day: pd.Timestamp, before: int, after: int) -> pd.Series:
    position = int(series.index.searchsorted(day))
    return series.iloc[max(position - before, 0) : position + after + 1]


def clustered_misses(returns: pd.Series, lower: float, upper: float) -> None:
    """A constant band on the returns, and on the same returns in random order."""
    title = "A constant band's misses come in clusters"
    real, mixed = panels(title, 2, 1, height=4.6, sharex=True, sharey=True)
    shuffled = pd.Series(np.random.default_rng(0).permutation(returns), returns.index)
    for axes, series in [(real, returns), (mixed, shuffled)]:
        _band(axes, series, lower, upper, "constant 95% band")
    real.set(title="The returns as they happened", ylabel=RETURN)
    mixed.set(title="The same returns, shuffled", xlabel="Date", ylabel=RETURN)
    show(
        real,
        "Returns in a flat band, with a cross on each miss. In their real order the crosses "
        "come in bursts. Shuffled, they are spread evenly.",
    )


def memory(of_returns: np.ndarray, of_squares: np.ndarray, n: int) -> None:
    """Two ACFs that start at lag 0, of a series of `n` days."""
    shown = {"Returns": (of_returns, n), "Squared returns": (of_squares, n)}
    correlograms("Returns have almost no memory, but their squares have a long one", shown)


def garch_series(alpha: float, persistence: float) -> None:
    """A simulated GARCH with a long-run variance of 1, in its true band."""
    truth = simulate_garch(
        1000, omega=1 - persistence, alpha=alpha, beta=persistence - alpha, seed=9
    )
    truth = truth.reset_index(drop=True)
    title = "A GARCH band widens after large shocks and narrows in the calm"
    if alpha == 0:
        title = "With no reaction to shocks, a GARCH band is flat"
    axes = figure(title, "Simulated day", "Shock (%)")
    half_width = 1.96 * truth["variance"] ** 0.5
    _band(axes, truth["shock"], -half_width, half_width, "true 95% band")
    axes.set(title=f"alpha = {alpha:.2f}, beta = {persistence - alpha:.2f}")
    show(
        axes,
        "A thousand simulated shocks in their true 95% band. The larger alpha is, the more "
        "sharply the band widens after a large shock.",
    )


def ahead(means: pd.DataFrame, volatilities: pd.DataFrame, long_run: float) -> None:
    """Forecasts by horizon. The first row of each frame is a wild origin, the second a calm one."""
    title = "The mean forecast is flat; the volatility forecast is not"
    left, right = panels(title, width_ratios=[1, 3])
    horizons = np.arange(1, means.shape[1] + 1)
    for axes, table in [(left, means), (right, volatilities)]:
        axes.plot(horizons, table.iloc[0], color=FORECAST, label="from the wildest day")
        axes.plot(horizons, table.iloc[1], "--", color=OTHER, label="from the calmest day")
        axes.set(xlabel="Horizon (days)", ylim=(-0.2, 1.08 * volatilities.to_numpy().max()))
    right.axhline(long_run, color=BASELINE, linestyle=":", label="long-run volatility")
    left.set(title="forecast.mean", ylabel="Expected return (%)")
    right.set(title="Square root of forecast.variance", ylabel=VOLATILITY)
    show(
        left,
        "Forecasts by horizon from a wild day and a calm one. Both mean forecasts are zero. "
        "The volatility forecasts start far apart and slowly approach the long-run level.",
    )


def alignment(returns: pd.Series, leaky: pd.Series, honest: pd.Series, day: pd.Timestamp) -> None:
    """The days around `day`, with volatilities dated by origin and by target."""
    axes = figure(
        "Left on arch's dates, the volatility jumps a day too soon", "", "Size or volatility (%)"
    )
    sizes = _around(returns, day, 7, 7).abs()
    days = sizes.index.strftime("%d\n%b")
    axes.bar(days, sizes, color=BASELINE, alpha=0.6, label="size of the return")
    axes.plot(days, leaky[sizes.index], "x--", color=WRONG, label="dated by origin (leaks)")
    axes.plot(days, honest[sizes.index], "o-", color=FORECAST, label="moved down one row")
    axes.set(xlabel=f"Trading day, {day:%Y}")
    show(
        axes,
        "Bars show the size of each return around a surprise. The volatility dated by origin "
        "jumps on the day itself. Moved down a row, it jumps on the day after.",
    )


def falls_and_tails(params: pd.Series, standardised: pd.Series) -> None:
    """What a fitted GJR with Student-t shocks adds to the plain model."""
    left, right = panels("Falls raise the variance more, and the tails are fat")
    shocks = np.linspace(-4, 4, 81)
    weights = params["alpha[1]"] + params["gamma[1]"] * (shocks < 0)
    left.plot(shocks, weights * shocks**2, color=ACTUAL)
    left.set(xlabel="Today's shock (%)", ylabel="Added to tomorrow's variance (%²)")
    sizes, nu = np.sort(standardised.abs().dropna())[::-1], params["nu"]
    shares = np.arange(1, len(sizes) + 1) / len(sizes)
    grid = np.linspace(0, sizes[0], 100)
    right.semilogy(sizes, shares, ".", color=ACTUAL, markersize=3, label="train days")
    right.plot(grid, 2 * stats.norm.sf(grid), "--", color=WRONG, label="normal")
    right.plot(grid, 2 * stats.t.sf(grid * stats.t.std(nu), nu), color=FORECAST, label="Student-t")
    right.set(xlabel="Size of the standardised shock", ylabel="Share of days this large or larger")
    right.set(ylim=(shares[0] / 3, 1.3))
    show(
        left,
        "Left, what a shock adds to the next variance, for falls and for rises. Right, the "
        "share of standardised shocks beyond each size, which the Student-t follows further "
        "than the normal curve does.",
    )


def crisis(
    returns: pd.Series,
    constant: tuple[float, float],
    moving: pd.DataFrame,
    day: pd.Timestamp,
    name: str = "AR-GJR-t",
) -> None:
    """The months around `day`, under a constant band and under `moving`'s lower and upper."""
    left, right = panels("The GARCH band is surprised at first, then catches up", sharey=True)
    actual = _around(returns, day, 50, 70)
    bands = {"Constant": constant, name: (moving["lower"], moving["upper"])}
    for axes, (label, (lower, upper)) in zip((left, right), bands.items()):
        missed = _band(axes, actual, lower, upper, "95% band")
        axes.set(title=f"{label}: {len(missed)} misses in {len(actual)} days")
        date_axis(axes)
    left.set(ylabel=RETURN)
    show(
        left,
        "The months around the largest move, in two bands. The constant band is missed "
        "throughout the storm. The moving band is missed as it begins, and then widens.",
    )


def likelihoods(shock: float, volatilities: Sequence[float]) -> None:
    """Up to three normal curves, and the height of each at the shock that happened."""
    title = "The likelihood is the curve's height at the shock that happened"
    axes = figure(title, "Shock (%)", "Probability density")
    grid = np.linspace(-3 * shock, 3 * shock, 241)
    for sigma, colour, line in zip(volatilities, (OTHER, FORECAST, THIRD), ("--", "-", "-.")):
        height = stats.norm.pdf(shock, scale=sigma)
        label = f"volatility {sigma:g}: height {height:.3f}"
        axes.plot(grid, stats.norm.pdf(grid, scale=sigma), line, color=colour, label=label)
        axes.plot(shock, height, "o", color=colour)
    axes.axvline(shock, color=ACTUAL, linestyle=":", label="the shock")
    show(
        axes,
        "Three bell curves of different widths, with a dot where each crosses the shock. The "
        "curve whose volatility equals the shock's size is highest there.",
    )
