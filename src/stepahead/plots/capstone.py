"""The capstone's one-page report on a student's forecaster."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from scipy import stats

from stepahead.band_scores import missed_days, score_ratio
from stepahead.checking.answer import OutOfTime
from stepahead.checking.local import LocalAnswer
from stepahead.checking.tables import Misshapen, read
from stepahead.forecasting import one_step_forecasts
from stepahead.plots.calibration import YEAR, backtests, band_and_misses, yearly_misses
from stepahead.plots.style import BASELINE, panels, show

LEVEL = 0.95
RECENT_DAYS = 10
SECONDS = 60


def report(forecaster: Callable[..., Any], returns: pd.Series) -> None:
    """Train on the first half of `returns` and report on the second, or say in a line why not."""
    split = len(returns) // 2
    train, test = returns.iloc[:split], returns.iloc[split:]
    baseline = _baseline(train, test)
    band = _band_or_reason(forecaster, train, test, baseline)
    if isinstance(band, str):
        print(f"No report yet: {band}")
    else:
        _draw(test, {"baseline": baseline, "your model": band})


def _baseline(train: pd.Series, test: pd.Series) -> pd.DataFrame:
    """An AR(1) with a constant band. Its shocks have the variance that the lag leaves over."""
    forecast = one_step_forecasts(train, test, 1)
    half = stats.norm.ppf((1 + LEVEL) / 2) * train.std() * (1 - train.autocorr() ** 2) ** 0.5
    return pd.DataFrame({"forecast": forecast, "lower": forecast - half, "upper": forecast + half})


def _band_or_reason(
    forecaster: Callable[..., Any], train: pd.Series, test: pd.Series, baseline: pd.DataFrame
) -> pd.DataFrame | str:
    try:
        with (answer := LocalAnswer(forecaster)).limited(SECONDS):
            reply = answer.call([train, test, LEVEL])
    except OutOfTime:
        return f"my_forecaster was stopped after {SECONDS} s."
    if reply.error == "NotImplementedError":
        return "write my_forecaster, then run this cell again."
    if reply.error == "Delegated":
        return f"my_forecaster hands the job to {reply.message} from stepahead."
    if reply.error:
        return f"my_forecaster raised {reply.error}: {' '.join(reply.message.split())}"
    try:
        band = pd.DataFrame(read(reply.value, baseline), test.index)
    except Misshapen as fault:
        return f"my_forecaster's result cannot be read. {fault.reason}"
    if (broken := ~np.isfinite(band).all(axis=1)).any():
        return f"the row for {broken.idxmax().date()} holds a value that is not finite."
    return band


def _p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


def _column(test: pd.Series, band: pd.DataFrame, baseline: pd.DataFrame) -> dict[str, str]:
    missed = missed_days(test, band)
    recent = (test - baseline["forecast"]).abs().rolling(RECENT_DAYS).mean().shift()
    calm, stormy = recent <= recent.median(), recent > recent.median()
    tests = backtests(test, {"band": band}, LEVEL).loc["band"]
    error = np.linalg.norm(test - band["forecast"]) / np.linalg.norm(test)
    below, above = (test < band["lower"]).mean(), (test > band["upper"]).mean()
    return {
        "Misses (5% promised)": f"{missed.mean():.1%}",
        "Below / above the band": f"{below:.1%} / {above:.1%}",
        "On calm / stormy days": f"{missed[calm].mean():.1%} / {missed[stormy].mean():.1%}",
        f"In the worst {YEAR} days": f"{missed.rolling(YEAR).mean().max():.1%}",
        "Kupiec's test, p-value": _p_value(tests["rate p"]),
        "Independence test, p-value": _p_value(tests["independence p"]),
        "Mean width (percentage points)": f"{(band['upper'] - band['lower']).mean():.2f}",
        "Interval score, over the baseline's": f"{score_ratio(test, band, baseline, LEVEL):.3f}",
        "RMSE, over that of forecasting zero": f"{error:.3f}",
    }


def _table(axes: Axes, cells: pd.DataFrame) -> None:
    axes.axis("off")
    rows = [["", *cells.columns], *cells.reset_index().to_numpy().tolist()]
    for number, row in enumerate(rows):
        height, weight = 1 - (number + 0.6) / len(rows), "normal" if number else "bold"
        for text, place, side in zip(row, (0, 0.7, 1), ("left", "right", "right")):
            axes.text(place, height, text, ha=side, va="center", fontweight=weight)
    axes.axhline(1 - 1.1 / len(rows), color=BASELINE, linewidth=0.8)
    axes.set(xlim=(0, 1), ylim=(0, 1))


def _draw(test: pd.Series, bands: dict[str, pd.DataFrame]) -> None:
    misses = {name: missed_days(test, band) for name, band in bands.items()}
    title = f"{test.name}: your 95% band missed on {misses['your model'].mean():.1%} of test days"
    table, daily, yearly = panels(title, 3, 1, height=9, height_ratios=[5, 5, 4])
    columns = {name: _column(test, band, bands["baseline"]) for name, band in bands.items()}
    _table(table, pd.DataFrame(columns))
    band_and_misses(daily, test, bands["your model"])
    daily.set_title(f"Your band, {test.index[0]:%B %Y} to {test.index[-1]:%B %Y}")
    yearly_misses(yearly, misses, LEVEL)
    yearly.sharex(daily)
    yearly.set(title="Miss rate over the latest year", xlabel="date")
    show(daily)
