"""The figures of lesson 10. A band is a frame with the columns lower and upper."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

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

YEAR = 250
FLAWED: dict[str, Any] = {"color": WRONG, "linestyle": "--"}
SOUND: dict[str, Any] = {"color": FORECAST}
PROMISE: dict[str, Any] = {"color": BASELINE, "linestyle": ":", "label": "promised"}


def band_and_misses(axes: Axes, actual: pd.Series, band: pd.DataFrame) -> None:
    """The band, every day's value, and a cross on each miss. An endless band fills the panel."""
    missed = (actual < band["lower"]) | (actual > band["upper"])
    edge = 1.15 * actual.abs().max()
    lower, upper = (band[side].clip(-edge, edge) for side in ("lower", "upper"))
    axes.fill_between(band.index, lower, upper, color=BAND, alpha=0.6, linewidth=0, label="band")
    axes.plot(actual[~missed], ".", color=ACTUAL, markersize=1.5, label="covered")
    axes.plot(actual[missed], "x", color=WRONG, markersize=3.5, label="miss")
    axes.set(ylim=(-edge, edge), ylabel="return (%)")
    date_axis(axes, 10)


def yearly_misses(axes: Axes, misses: Mapping[str, pd.Series], level: float) -> None:
    """The miss rate over the latest year, for a constant band and then for a better one."""
    for (name, missed), style in zip(misses.items(), (FLAWED, SOUND)):
        axes.plot(100 * missed.rolling(YEAR).mean(), label=name, **style)
    axes.axhline(100 * (1 - level), **PROMISE)
    axes.set(ylabel=f"misses in {YEAR} days (%)")
    date_axis(axes, 10)


def two_bands(actual: pd.Series, bands: Mapping[str, pd.DataFrame]) -> None:
    title = "Both bands miss about 5% of days, but one misses in clusters"
    axes = panels(title, 2, 1, height=4.8, sharex=True)
    for panel, (name, band) in zip(axes, bands.items()):
        band_and_misses(panel, actual, band)
        panel.set_title(name)
    axes[-1].set_xlabel("simulated date")
    show(axes[0])


def chance_of_counts(chances: pd.Series, rejected: pd.Series) -> None:
    axes = figure(
        "A perfect 95% band can miss 7 times in a year, or 19",
        f"misses in {YEAR} days",
        "chance (%)",
        height=3,
    )
    kept, lost = 100 * chances[~rejected], 100 * chances[rejected]
    axes.bar(kept.index, kept, color=FORECAST, label="passes Kupiec's test")
    axes.bar(lost.index, lost, color=WRONG, hatch="///", label="rejected at 5%")
    show(axes)


def score_by_width(table: pd.DataFrame) -> None:
    axes = figure(
        "The interval score is lowest at the true width",
        "width, as a multiple of the true 95% band's",
        "daily mean (percentage points)",
    )
    axes.plot(table["score"], label="interval score", **SOUND)
    axes.plot(table["width"], color=OTHER, linestyle="-.", label="width")
    axes.plot(table["score"] - table["width"], label="penalty for misses", **FLAWED)
    axes.axvline(1, color=BASELINE, linestyle=":")
    show(axes)


def through_time(misses: Mapping[str, pd.Series], level: float, name: str) -> None:
    axes = figure("The constant band fails when it is needed most", f"date ({name})", "")
    yearly_misses(axes, misses, level)
    show(axes)


def tails(rates: pd.DataFrame, promised: float) -> None:
    axes = figure(
        "Large losses come more often than either method allows", "", "test days (%)", height=3
    )
    places = np.arange(len(rates))
    normal, bootstrap = (100 * rates[method] for method in rates)
    axes.bar(places - 0.18, normal, 0.34, color=THIRD, hatch="///", label=normal.name)
    axes.bar(places + 0.18, bootstrap, 0.34, color=FORECAST, label=bootstrap.name)
    axes.axhline(100 * promised, color=ACTUAL, linestyle=":", label="promised")
    axes.set_xticks(places, rates.index)
    axes.grid(False, axis="x")
    show(axes)


def adaptation(actual: pd.Series, band: pd.DataFrame, level: float) -> None:
    title = "Misses raise the level, and the band widens after them"
    top, bottom = panels(title, 2, 1, height=4.8, sharex=True, height_ratios=[3, 2])
    band_and_misses(top, actual, band)
    bottom.plot(band["level"], label="working level", **SOUND)
    bottom.axhline(level, **PROMISE)
    bottom.axhline(1, color=ACTUAL, linewidth=0.8)
    bottom.set(xlabel="date", ylabel="level")
    show(top)


def one_band(actual: pd.Series, band: pd.DataFrame, step: float) -> None:
    endless = np.isinf(band["upper"]).mean()
    axes = figure(
        f"With a step of {step:g}, the band is infinite on {endless:.0%} of days", "date", ""
    )
    band_and_misses(axes, actual, band)
    show(axes)
