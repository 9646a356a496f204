"""The figures of lesson 13."""

import numpy as np
import pandas as pd

from stepahead.plots.style import (
    ACTUAL,
    BAND,
    BASELINE,
    FORECAST,
    OTHER,
    WRONG,
    figure,
    panels,
    show,
)


def quiet_close(paths: np.ndarray) -> None:
    """Of the days that close almost where they began, the one that travelled furthest."""
    flat = paths[np.argsort(np.abs(paths[:, -1]))[:20]]
    path = flat[np.ptp(flat, axis=1).argmax()]
    title = "A day can travel far and close where it began"
    axes = figure(title, "minutes since the open", "change since the open (%)", height=3)
    axes.axhspan(path.min(), path.max(), color=BAND, alpha=0.25, label="range, low to high")
    axes.plot(path, color=ACTUAL, linewidth=0.9, label="price")
    axes.plot([0, len(path) - 1], path[[0, -1]], "o", color=FORECAST, label="open and close")
    show(
        axes,
        f"One simulated day, minute by minute. Its range is {np.ptp(path):.1f}%, but its close is "
        "level with its open.",
    )


def two_measures(measures: pd.DataFrame) -> None:
    """Histograms of each column's estimates of a variance of 1."""
    both = panels("The range lands near the truth far more often", sharex=True, sharey=True)
    bins = np.linspace(0, 4, 41).tolist()
    for axes, name, colour in zip(both, measures, [BASELINE, FORECAST]):
        shares = np.full(len(measures), 100 / len(measures))
        axes.hist(measures[name], bins, weights=shares, color=colour)
        axes.axvline(1, color=ACTUAL, linestyle="--", label="true variance")
        axes.set(title=name, xlabel="one day's estimate (%², shown up to 4)")
    both[0].set(ylabel="share of days (%)")
    show(
        both[0],
        "Two histograms. Squared returns pile up near zero and trail far to the right. Estimates "
        "from the range form a hump, and few are near zero or above 2.",
    )


def opens(bars: dict[str, pd.DataFrame]) -> None:
    """By year, how often each index opens at its last close, and how much it moves overnight."""
    left, right = panels("The S&P 500's opens hide its overnight moves")
    for (name, days), style in zip(bars.items(), [(WRONG, "o"), (FORECAST, "s")]):
        logs = days[["Open", "Close"]].apply(np.log)
        night, whole = (logs["Open"] - logs["Close"].shift()).iloc[1:], logs["Close"].diff()
        table = pd.DataFrame({"stale": night == 0, "night": night**2, "whole": whole.iloc[1:] ** 2})
        years = table.groupby(pd.DatetimeIndex(table.index).year).mean()
        for axes, share in [(left, years["stale"]), (right, years["night"] / years["whole"])]:
            axes.plot(100 * share, color=style[0], marker=style[1], markersize=4, label=name)
            axes.set(xlabel="year", xticks=years.index[1::4])
    left.set(title="opens equal to the previous close", ylabel="share of days (%)")
    right.set(title="squared moves from close to open", ylabel="share of squared returns (%)")
    show(
        left,
        "Two panels by year. Until 2005 nearly every S&P 500 open equals the previous close, and "
        "its overnight share stays near zero for years after. The Nasdaq's is about a quarter.",
    )


def weights(free: np.ndarray, stepped: np.ndarray) -> None:
    """The coefficient on each lag, in an AR and in a HAR."""
    axes = figure("Three steps follow the shape of 22 coefficients", "lag (days)", "weight")
    lags = np.arange(1, len(free) + 1)
    axes.axhline(0, color=BASELINE, linewidth=0.8)
    axes.plot(lags, free, "o", color=BASELINE, label="AR(22)")
    axes.stairs(stepped, np.r_[0, lags] + 0.5, baseline=None, color=FORECAST, lw=2, label="HAR")
    axes.set(xticks=[1, 5, 10, 15, 22])
    show(
        axes,
        "The AR's coefficients are large for the first few lags, then scatter around zero. HAR's "
        "weights step down after lag 1 and again after lag 5.",
    )


def storm(returns: pd.Series, honest: pd.Series, leaky: pd.Series) -> None:
    """Two volatility forecasts over the days of `returns`."""
    axes = figure("The hasty forecast rises on the day of the fall", "date", "size of move (%)")
    axes.bar(returns.index, returns.abs(), color=BASELINE, label="absolute return")
    axes.plot(honest.loc[returns.index], "o-", color=FORECAST, markersize=3, label="HAR")
    axes.plot(leaky.loc[returns.index], "x--", color=WRONG, label="HAR, hasty")
    show(
        axes,
        "Bars show the size of each day's move around February 2018. The hasty forecast jumps on "
        "the days of the largest moves, and the honest one a day later.",
    )


def tail(losses: pd.Series, value_at_risk: float, shortfall: float) -> None:
    """The right side of a histogram of standardised losses."""
    title = "VaR is where the tail starts, and ES is its mean"
    axes = figure(title, "standardised loss (standard deviations, shown from 1)", "days")
    bins = (value_at_risk + np.arange(-9, 40) / 8).tolist()
    axes.hist(losses[losses < value_at_risk], bins, color=BASELINE)
    axes.hist(losses[losses >= value_at_risk], bins, color=WRONG, label="the tail")
    axes.axvline(value_at_risk, color=FORECAST, label=f"VaR, {value_at_risk:.2f}")
    axes.axvline(shortfall, color=OTHER, linestyle="--", label=f"ES, {shortfall:.2f}")
    axes.set(xlim=(1, losses.max() + 0.3))
    show(
        axes,
        "A histogram of the larger standardised losses. The tail starts at the VaR and thins out "
        "far to the right. The expected shortfall lies inside it.",
    )


def luck(simulated: pd.DataFrame, real: pd.Series) -> None:
    """The real record's ratio and depth, among those of simulated records."""
    both = panels("The ratio is within luck, but the misses are too deep", sharey=True)
    labels = {"ratio": "shortfall ratio", "depth": "depth: mean of loss / ES on the misses"}
    bins = np.linspace(0.3, 1.8, 61).tolist()
    for axes, (name, label) in zip(both, labels.items()):
        axes.hist(simulated[name], bins, color=BAND, label="simulated from the model")
        axes.axvline(real[name], color=ACTUAL, linewidth=2, label="the test days")
        axes.set(xlabel=label)
    both[0].set(ylabel="records")
    show(
        both[0],
        "Two histograms centred on 1. The real ratio lies well inside a wide one. The real depth "
        "lies at the far right edge of a narrow one.",
    )
