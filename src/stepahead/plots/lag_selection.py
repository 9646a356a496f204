"""The figures of lesson 2, and the flawed search that several show."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from statsmodels.tsa.stattools import acf

from stepahead.forecasting import lag_table
from stepahead.plots.correlogram import correlograms
from stepahead.plots.style import ACTUAL, FORECAST, OTHER, WRONG, figure, panels, show


def recipe_scores(series: pd.Series, max_lag: int) -> pd.Series:
    """The BIC of each order as the classic recipe finds it: wrongly, each on its own rows."""
    # A table that stops at p holds back p rows, as `AutoReg(values, p)` does, and is faster.
    return pd.Series({p: lag_table(series, p)["bic"].iloc[-1] for p in range(1, max_lag + 1)})


def fit(actual: pd.Series, fitted: pd.Series, days: int) -> None:
    axes = figure("The fit catches the swings, but not each day's shock", "Day", "Simulated value")
    shown = np.arange(len(actual))[-days:]
    axes.plot(shown, actual.iloc[-days:], ".-", color=ACTUAL, linewidth=1, label="series")
    axes.plot(shown, fitted.iloc[-days:], "--", color=FORECAST, label="fitted from two lags")
    show(axes, "A simulated series and its fitted values, which swing with it but less far.")


def acf_and_pacf(autocorrelations: np.ndarray, partial: np.ndarray, n: int) -> None:
    shown = {"ACF": (autocorrelations, n), "PACF": (partial, n)}
    alt = (
        "Two bar charts. The ACF swings above and below zero for several lags. "
        "The PACF has two large bars, and the rest are inside the limits."
    )
    correlograms("The ACF of an AR(2) fades; its PACF stops at lag 2", shown, alt=alt)


def _searches(title: str, scores: Mapping[str, pd.Series], colour: str) -> None:
    grid = panels(title, 1, len(scores), 3)
    for axes, (name, bic) in zip(grid, scores.items()):
        axes.plot(bic - bic.min(), color=colour)
        axes.plot(bic.idxmin(), 0, "o", color=ACTUAL, label="lowest BIC")
        axes.set(title=f"{name}: p = {bic.idxmin()}", xlabel="Lags, p")
    grid[0].set_ylabel("BIC above its lowest")
    winners = "; ".join(f"{name}, p = {bic.idxmin()}" for name, bic in scores.items())
    show(grid[0], f"BIC against the number of lags, with a dot at its lowest point: {winners}.")


def recipe_searches(scores: Mapping[str, pd.Series]) -> None:
    _searches("The recipe's choice depends on the units", scores, WRONG)


def repaired_searches(scores: Mapping[str, pd.Series]) -> None:
    _searches("On a common sample, BIC stops well short of the largest lag", scores, FORECAST)


def choices(chosen: pd.DataFrame, max_lag: int) -> None:
    """How often each lag was chosen. `chosen` has a row a simulation, and columns aic and bic."""
    title = "BIC nearly always finds the two true lags; AIC often adds more"
    axes = figure(title, "Lags chosen", "Share of simulations (%)", 3)
    for name, offset, colour, hatch in [("aic", -0.2, OTHER, "///"), ("bic", 0.2, FORECAST, "")]:
        share = 100 * chosen[name].value_counts(normalize=True)
        axes.bar(share.index + offset, share, 0.4, color=colour, hatch=hatch, label=name.upper())
    axes.set_xticks(range(1, max_lag + 1))
    alt = (
        "Bars of how often each order was chosen. Nearly all of BIC's choices are at two lags. "
        "Most of AIC's are too, and the rest trail off over longer models."
    )
    show(axes, alt)


def leftovers(residuals: Mapping[str, np.ndarray], lags: int) -> None:
    """The ACFs of four series of residuals, two to a row."""
    shown = {name: (acf(values, nlags=lags), len(values)) for name, values in residuals.items()}
    alt = (
        "Four ACFs of residuals. With one lag the sunspots' bars form a large wave, and with more "
        "they are small. The bars for returns are small, but those for their size are all large."
    )
    title = "Enough lags clear the residuals' ACF, but not that of their size"
    correlograms(title, shown, 2, "row", alt=alt)
