"""The figures of lesson 3. A frame of bands has `forecast`, `lower_95`, `upper_95` and so on."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from stepahead.plots.style import (
    ACTUAL,
    BAND,
    BASELINE,
    FORECAST,
    WRONG,
    date_axis,
    figure,
    panels,
    show,
)

AHEAD = "days after the origin"
FUTURES_DRAWN = 60


def _horizons(count: int) -> np.ndarray:
    return np.arange(1, count + 1)


def _widening(axes: Axes, x: np.ndarray | pd.Index, bands: pd.DataFrame, outer: bool) -> None:
    if outer:
        label = "widening 99% band"
        axes.fill_between(x, bands.lower_99, bands.upper_99, color=BAND, alpha=0.18, label=label)
    label = "widening 95% band"
    axes.fill_between(x, bands.lower_95, bands.upper_95, color=BAND, alpha=0.45, label=label)
    axes.plot(x, bands.forecast, color=FORECAST, linewidth=2, label="forecast")


def _constant(axes: Axes, x: np.ndarray | pd.Index, bands: pd.DataFrame, outer: bool) -> None:
    for percent, dash in [(95, "--"), (99, ":")][: 1 + outer]:
        axes.plot(x, bands[f"lower_{percent}"], dash, c=WRONG, label=f"constant {percent}% band")
        axes.plot(x, bands[f"upper_{percent}"], dash, c=WRONG)


def _futures(axes: Axes, futures: np.ndarray) -> None:
    days = _horizons(futures.shape[1])
    lines = axes.plot(days, futures[:FUTURES_DRAWN].T, color=ACTUAL, linewidth=0.5, alpha=0.35)
    lines[0].set_label("possible futures")
    axes.set(xlabel=AHEAD, ylabel="simulated value", xticks=days[::5])


def pull(history: pd.Series, forecast: np.ndarray, mean: float) -> None:
    axes = figure("The forecast glides back to the mean and stays there", AHEAD, "simulated value")
    axes.plot(_horizons(len(history)) - len(history), history, color=ACTUAL, label="known values")
    axes.plot(_horizons(len(forecast)), forecast, ".-", color=FORECAST, label="forecast")
    axes.axhline(mean, color=BASELINE, linestyle="--", label="long-run mean")
    show(axes, "A jagged series ends high, and a smooth forecast falls from there to the mean.")


def escapes(futures: np.ndarray, constant: pd.DataFrame) -> None:
    axes = figure("The futures spread out, and the constant band does not", "", "")
    days = _horizons(len(constant))
    _futures(axes, futures)
    axes.plot(days, constant.forecast, color=FORECAST, linewidth=2, label="forecast")
    _constant(axes, days, constant, outer=True)
    alt = "Sixty simulated futures start inside the constant bands, and many soon leave them."
    show(axes, alt)


def echoes(psi: np.ndarray, growth: np.ndarray) -> None:
    left, right = panels("As a shock's echo dies away, the band stops growing", height=3)
    left.bar(np.arange(len(psi)), psi, color=FORECAST)
    left.set(xlabel="days after the shock, $j$", ylabel=r"weight $\psi_j$")
    left.set_xticks(np.arange(len(psi))[::5])
    days = _horizons(len(growth))
    right.plot(days, growth, ".-", color=FORECAST)
    right.set(xlabel="horizon $h$ (days)", ylabel="width, as a multiple of day 1's")
    right.set(xticks=days[::5], ylim=(0, 1.1 * growth[-1]))
    alt = (
        "On the left, the psi weights rise for a day and then fade towards zero. "
        "On the right, the band's width climbs fast and then levels off."
    )
    show(left, alt)


def coverage(futures: np.ndarray, widening: pd.DataFrame, covered: pd.DataFrame) -> None:
    left, right = panels("The widening band keeps its promise at every horizon", height=3.7)
    days = _horizons(len(widening))
    _widening(left, days, widening, outer=False)
    _futures(left, futures)
    right.axhline(95, color=BASELINE, linewidth=1)
    right.plot(days, 100 * covered.widening, "o", color=FORECAST, markersize=4)
    right.plot(days, 100 * covered.constant, "--", color=WRONG)
    for name, colour in [("widening", FORECAST), ("constant", WRONG)]:
        right.text(days[-1], 100 * covered[name].iloc[-1] - 8, name, color=colour, ha="right")
    right.set(xlabel=AHEAD, ylabel="futures inside the 95% band (%)")
    right.set(xticks=days[::5], ylim=(0, 102))
    alt = (
        "On the left, the widening band holds nearly all the simulated futures. On the right, its "
        "coverage stays at 95%, while the constant band's falls to about half."
    )
    show(left, alt)


def memory(bands: dict[float, pd.DataFrame]) -> None:
    title = "The longer a shock lasts, the more the band widens"
    row = panels(title, columns=len(bands), height=3, sharey=True)
    described = []
    for axes, (phi, band) in zip(row, bands.items()):
        days = _horizons(len(band))
        _widening(axes, days, band, outer=False)
        first, last = (band.upper_95 - band.lower_95).iloc[[0, -1]]
        widths = f"width {first:.1f} to {last:.1f} (× {last / first:.2f})"
        described.append(f"φ = {phi:.2f}, {widths}")
        axes.set(title=f"φ = {phi:.2f}\n{widths}", xlabel=AHEAD, xticks=days[::5], ylim=(-10, 14))
    row[0].set_ylabel("simulated value")
    show(row[0], f"An AR(1) forecast and its 95% band, first day to last: {'; '.join(described)}.")


def _outlook(
    axes: Axes,
    series: pd.Series,
    constant: pd.DataFrame | None,
    widening: pd.DataFrame,
    outer: bool = True,
) -> None:
    days, steps = widening.index, len(widening)
    known = int((series.index < days[0]).sum())
    _widening(axes, days, widening, outer)
    if constant is not None:
        _constant(axes, days, constant, outer)
    shown = series.iloc[known - steps // 2 : known + steps]
    axes.plot(shown, ".-", color=ACTUAL, linewidth=0.8, markersize=4, label="actual")


def flat_line(returns: pd.Series, constant: pd.DataFrame | None, widening: pd.DataFrame) -> None:
    """Only saved lessons pass a `constant` band."""
    title = "On returns the forecast is a flat line inside a huge band"
    axes = figure(title, "Date", "Return (%)", height=3.9)
    _outlook(axes, returns, constant, widening)
    alt = "A level forecast near zero inside wide shaded bands, with the actual returns around it."
    show(axes, alt)


def fans(
    examples: dict[str, tuple[pd.Series, pd.DataFrame, pd.DataFrame]], outer: bool = True
) -> None:
    """One panel a series: its axis label, then its values and its constant and widening bands.

    `outer` draws the 99% bands as well as the 95% ones.
    """
    row = panels("Where shocks last, the constant band is far too narrow", height=4)
    for axes, (label, (series, constant, widening)) in zip(row, examples.items()):
        _outlook(axes, series, constant, widening, outer)
        dated = isinstance(series.index, pd.DatetimeIndex)
        axes.set(xlabel="Date" if dated else "Year", ylabel=label)
        if dated:
            date_axis(axes)
    alt = (
        "Forecasts of a price and of sunspots, with what happened. In both, the shaded widening "
        "band grows far beyond the dashed lines of the constant one."
    )
    show(row[0], alt)
