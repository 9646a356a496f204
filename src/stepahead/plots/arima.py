"""The figures of lesson 8."""

import numpy as np
import pandas as pd
from statsmodels.tsa.arima_process import arma2ma
from statsmodels.tsa.stattools import acf

from stepahead.plots.correlogram import correlograms
from stepahead.plots.style import (
    ACTUAL,
    BAND,
    BASELINE,
    FORECAST,
    OTHER,
    WRONG,
    date_axis,
    figure,
    panels,
    show,
)


def level_and_changes(level: pd.Series, name: str) -> None:
    left, right = panels(f"{name}: the log price wanders, and its differences do not")
    left.plot(level, color=ACTUAL, linewidth=0.8)
    left.set(title="d = 0", ylabel="100 × log price")
    right.plot(level.diff(), color=ACTUAL, linewidth=0.4)
    right.set(title="d = 1", ylabel="log return (%)")
    date_axis(left)
    date_axis(right)
    show(left)


def shock(phi: float, theta: float) -> None:
    """What one shock does to the changes of an ARIMA(1, 1, 1), and to its level."""
    psi = arma2ma([1, -phi], [1, theta], 12)
    left, right = panels(
        "A shock fades from the changes, but leaves a mark on the level", height=3, sharey=True
    )
    left.bar(range(len(psi)), psi, color=FORECAST)
    left.set(title=f"changes: φ = {phi:.1f}, θ = {theta:.1f}", ylabel="effect of a shock of 1")
    right.bar(range(len(psi)), psi.cumsum(), color=OTHER)
    right.set_title("level: the running total")
    for axes in (left, right):
        axes.axhline(0, color=BASELINE)
        axes.set_xlabel("days after the shock")
    show(left)


def residual_memory(residuals: np.ndarray, lags: int = 20) -> None:
    series = {"Residuals": residuals, "Squared residuals": residuals**2}
    shown = {name: (acf(values, nlags=lags), len(values)) for name, values in series.items()}
    correlograms("The residuals have little memory, but their squares have a lot", shown)


def two_bands(paths: np.ndarray, right: np.ndarray, added_up: np.ndarray) -> None:
    """Simulated futures, one a row, and two bands given by their half-widths."""
    axes = figure(
        "Adding up daily bounds makes the band far too wide",
        "horizon (days)",
        "change in the level",
    )
    days = np.arange(1, len(right) + 1)
    axes.fill_between(days, -right, right, color=BAND, alpha=0.5, label="95% band from psi weights")
    axes.plot(days, paths[:12].T, color=ACTUAL, linewidth=0.4, alpha=0.5)
    axes.plot([], color=ACTUAL, linewidth=0.6, label="12 simulated futures")
    axes.plot(days, added_up, "--", color=WRONG, label="daily bounds added up")
    axes.plot(days, -added_up, "--", color=WRONG)
    axes.set_xticks(days[::5])
    show(axes)


def fan(prices: pd.Series, forecast: pd.Series, bands: dict[float, np.ndarray]) -> None:
    """Recent prices, a forecast, and for each level the band's two columns of bounds."""
    axes = figure(f"{prices.name}: a nearly flat forecast in a widening fan", "", "price")
    for shade, (level, bounds) in enumerate(sorted(bands.items(), reverse=True), 1):
        axes.fill_between(
            forecast.index,
            *bounds.T,
            color=BAND,
            alpha=0.25 * shade,
            linewidth=0,
            label=f"{level:.0%} band",
        )
    axes.plot(prices, color=ACTUAL, label="actual")
    axes.plot(forecast, "--", color=FORECAST, label="forecast")
    show(axes)


def append_and_apply(actual: np.ndarray, forecasts: pd.DataFrame) -> None:
    axes = figure(
        "With apply, the model forgets its past and chases the noise", "test day", "simulated level"
    )
    axes.plot(actual, "o", color=ACTUAL, markersize=3.5, label="actual")
    axes.plot(forecasts["append"], color=FORECAST, label="append")
    axes.plot(forecasts["apply"], "--", color=WRONG, label="apply")
    show(axes)
