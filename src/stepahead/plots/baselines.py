"""The figures of lesson 7."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import norm

from stepahead.plots.style import (
    ACTUAL,
    BASELINE,
    FORECAST,
    OTHER,
    WRONG,
    figure,
    panels,
    show,
)


def running_gain(gains: pd.Series, name: str) -> None:
    """The model's saving in squared error over the baseline, added up day by day."""
    axes = figure(
        f"{name}: a few days decide the AR's lead over the mean",
        "",
        "squared error saved so far (%²)",
    )
    total = gains.cumsum()
    largest = total[gains.abs().nlargest(10).index]
    axes.axhline(0, color=BASELINE)
    axes.plot(total, color=FORECAST, label="AR(2) against the mean so far")
    axes.plot(largest, "o", color=ACTUAL, markersize=4, label="the ten largest gains or losses")
    show(axes)


def null_statistics(statistics: pd.DataFrame) -> None:
    """Two tests' statistics over simulations without signal, against the normal curve."""
    both = panels("With no signal, only Clark-West is centred near zero", sharex=True, sharey=True)
    grid = np.linspace(-4, 4, 161)
    for axes, name, colour in zip(both, statistics, [WRONG, FORECAST]):
        axes.hist(statistics[name], list(grid[::6]), density=True, color=colour, alpha=0.7)
        axes.plot(grid, norm.pdf(grid), color=ACTUAL, label="what the p-value assumes")
        axes.axvline(norm.ppf(0.95), color=ACTUAL, linestyle=":", label="one-sided 5% threshold")
        axes.set(title=name, xlabel="statistic (standard errors)")
    both[0].set_ylabel("density")
    show(both[0])


def folds(splitters: Mapping[str, Any], rows: int = 60) -> None:
    """Which rows each of two scikit-learn splitters fits on and scores on."""
    both = panels(
        "Shuffled folds learn from the future; ordered folds do not", height=2.8, sharey=True
    )
    for axes, (name, splitter) in zip(both, splitters.items()):
        for fold, (fitted, scored) in enumerate(splitter.split(np.arange(rows)), 1):
            axes.plot(fitted, np.full(len(fitted), fold), ".", color=BASELINE, label="fitted on")
            axes.plot(
                scored,
                np.full(len(scored), fold),
                "s",
                color=FORECAST,
                markersize=4,
                label="scored on",
            )
        axes.set(title=name, xlabel="row, oldest first", yticks=range(1, fold + 1))
        axes.grid(False)
    both[0].set_ylabel("fold")
    both[0].invert_yaxis()
    show(both[0])


def penalties(validation: pd.Series, test: pd.Series) -> None:
    """Error by penalty in the folds and on the test, with each one's favourite marked."""
    both = panels("The folds choose the penalty; the test may only judge it")
    sides = [(validation, "folds inside train", FORECAST), (test, "test: hindsight", WRONG)]
    for axes, (errors, name, colour) in zip(both, sides):
        axes.semilogx(errors, "o-", color=colour, markersize=4)
        axes.plot(
            errors.idxmin(),
            errors.min(),
            "o",
            color=ACTUAL,
            markersize=11,
            fillstyle="none",
            label="lowest error",
        )
        axes.set(title=name, xlabel="penalty", ylabel="mean squared error (%²)")
    show(both[0])


def best_of(paths: np.ndarray, split: int, tried: int) -> None:
    """Coin-toss strategies, one a column: the best on the first `split` days, and what follows."""
    axes = figure(
        f"The best of {tried} coin tossers looks skilled until it is chosen",
        "trading day",
        "daily returns added up (%)",
    )
    shown = paths[:, : min(tried, 40)]
    axes.plot(shown, color=BASELINE, linewidth=0.4, alpha=0.5)
    axes.plot([], color=BASELINE, linewidth=0.6, label=f"{shown.shape[1]} of those tried")
    axes.plot(paths[:, paths[split - 1, :tried].argmax()], color=WRONG, label="the winner")
    axes.axvline(split, color=ACTUAL, linestyle=":", label="the day it is chosen")
    show(axes)


def after_costs(net: Mapping[float, pd.Series], returns: pd.Series) -> None:
    """A strategy's returns at each of three costs, beside holding the market."""
    axes = figure("A few basis points a trade change the verdict", "", "daily returns added up (%)")
    axes.plot(returns.cumsum(), color=BASELINE, label="buy and hold")
    for (cost, earned), colour, dashes in zip(
        net.items(), [FORECAST, OTHER, WRONG], ["-", "--", ":"]
    ):
        axes.plot(earned.cumsum(), color=colour, linestyle=dashes, label=f"AR(2), {cost:g} bp")
    show(axes)
