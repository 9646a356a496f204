"""Lesson 10's figures and tables. A band is a frame with the columns lower and upper."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from scipy import stats

from stepahead.guard import reference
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
QUARTER = 63
FLAWED: dict[str, Any] = {"color": WRONG, "linestyle": "--"}
SOUND: dict[str, Any] = {"color": FORECAST}
PROMISE: dict[str, Any] = {"color": BASELINE, "linestyle": ":", "label": "promised"}


def _missed(actual: pd.Series, band: pd.DataFrame) -> pd.Series:
    # Not band_scores.missed_days, whose module would load scikit-learn.
    return (actual < band["lower"]) | (actual > band["upper"])


def band_and_misses(axes: Axes, actual: pd.Series, band: pd.DataFrame) -> None:
    """The band, every day's value, and a cross on each miss. An endless band fills the panel."""
    missed = _missed(actual, band)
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
    show(
        axes[0],
        "The same simulated returns in two bands, with a cross on each miss. The constant "
        "band's crosses bunch together, and the true band's are scattered.",
    )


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
    show(
        axes,
        "Bars give the chance of each number of misses in a year. Counts from 7 to 19 pass "
        "the test. The hatched counts on either side are rejected.",
    )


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
    show(
        axes,
        "As the band widens, its width rises in a straight line and its penalty falls. Their "
        "sum, the score, is lowest where the band has its true width.",
    )


def through_time(misses: Mapping[str, pd.Series], level: float, name: str = "") -> None:
    """Only saved lessons pass `name`."""
    axes = figure("The constant band fails when it is needed most", "date", "")
    axes.set_title(name)
    yearly_misses(axes, misses, level)
    show(
        axes,
        "Each band's miss rate over the latest 250 days. The constant band's swings far above"
        " and below the promise, while the model's stays much closer to it.",
    )


def tails(rates: pd.DataFrame, promised: float, days: int | None = None) -> None:
    """A bar for each tail (row) and method (column). `days` adds the range that luck allows."""
    axes = figure(
        "Large losses come more often than any of the methods allows", "", "test days (%)", height=3
    )
    places = np.arange(len(rates))
    if days:
        low, high = 100 * stats.binom.ppf([0.025, 0.975], days, promised) / days
        axes.axhspan(low, high, color=BASELINE, alpha=0.3, linewidth=0, label="range of luck")
    width = 0.72 / rates.shape[1]
    looks = [(THIRD, "///"), (FORECAST, ""), (OTHER, "..")]
    for n, (method, (colour, hatch)) in enumerate(zip(rates, looks)):
        centres, heights = places - 0.36 + (n + 0.5) * width, 100 * rates[method]
        bars = axes.bar(centres, heights, 0.94 * width, color=colour, hatch=hatch, label=method)
        axes.bar_label(bars, fmt="%.1f", padding=1)
    axes.margins(y=0.12)
    axes.axhline(100 * promised, color=ACTUAL, linestyle=":", label="promised")
    axes.set_xticks(places, rates.index)
    axes.grid(False, axis="x")
    show(
        axes,
        "Bars give the share of test days below and above each method's band. Those for "
        "losses stand above the promised rate, and those for gains fall short of it.",
    )


def adaptation(actual: pd.Series, band: pd.DataFrame, level: float) -> None:
    title = "Misses raise the level, and the band widens after them"
    top, bottom = panels(title, 2, 1, height=4.8, sharex=True, height_ratios=[3, 2])
    band_and_misses(top, actual, band)
    bottom.plot(band["level"], label="working level", **SOUND)
    bottom.axhline(level, **PROMISE)
    bottom.axhline(1, color=ACTUAL, linewidth=0.8)
    bottom.set(xlabel="date", ylabel="level")
    show(
        top,
        "Above, the returns in an adaptive band, which fills the panel in the worst storms. "
        "Below, its working level, which climbs with each run of misses and then sinks.",
    )


def one_band(actual: pd.Series, band: pd.DataFrame, step: float) -> None:
    endless = np.isinf(band["upper"]).mean()
    axes = figure(
        f"With a step of {step:g}, the band is infinite on {endless:.1%} of days", "date", ""
    )
    band_and_misses(axes, actual, band)
    show(
        axes,
        "The returns in an adaptive band, with a cross on each miss. A larger step makes the "
        "band change faster, and fill the panel more often.",
    )


def _rate_p(count: int, days: int, level: float) -> float:
    """The p-value of Kupiec's test."""
    promised = [days * (1 - level), days * level]
    return float(stats.power_divergence([count, days - count], promised, lambda_=0).pvalue)


def _independence_p(misses: np.ndarray) -> float:
    """The p-value of Christoffersen's test. With one kind of day only, nothing can cluster."""
    pairs = stats.contingency.crosstab(misses[:-1], misses[1:]).count
    return float(stats.chi2_contingency(pairs, correction=False, lambda_=0).pvalue)


def kupiec_verdicts() -> None:
    """What Kupiec's test makes of each count of misses in a year of a 95% band."""
    counts = range(27)
    rejected = pd.Series([_rate_p(count, YEAR, 0.95) < 0.05 for count in counts])
    chance_of_counts(pd.Series(stats.binom.pmf(counts, YEAR, 0.05)), rejected)


@reference
def daily_scores(actual: pd.Series, band: pd.DataFrame, level: float) -> pd.Series:
    """Each day's interval score."""
    beyond = (actual - actual.clip(band["lower"], band["upper"])).abs()
    return band["upper"] - band["lower"] + 2 / (1 - level) * beyond


@reference
def backtests(
    actual: pd.Series, bands: Mapping[str, pd.DataFrame], level: float, against: str | None = None
) -> pd.DataFrame:
    """A row of tests for each band. `against` adds its score, and the gap to that band's."""
    rows = {}
    for name, band in bands.items():
        misses = _missed(actual, band)
        rows[name] = {
            "miss rate": misses.mean(),
            "after a miss": misses[misses.shift(fill_value=False)].mean(),
            "rate p": _rate_p(misses.sum(), len(misses), level),
            "independence p": _independence_p(misses.to_numpy()),
        }
        if against is not None:
            scores = daily_scores(actual, band, level)
            gaps = scores - daily_scores(actual, bands[against], level)
            blocks = gaps.groupby(np.arange(len(gaps)) // QUARTER).mean()
            error = blocks.sem() if np.isfinite(gaps).all() else np.nan
            rows[name] |= {"score": scores.mean(), "gap": gaps.mean(), "standard error": error}
    return pd.DataFrame(rows).T
