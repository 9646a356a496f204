"""The figures of lesson 4. A frame of predictions has `actual`, `static` and `dynamic`."""

import pandas as pd
from matplotlib.axes import Axes

from stepahead.plots.style import (
    ACTUAL,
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

DAYS_DRAWN = 60


def _lines(axes: Axes, frame: pd.DataFrame, static_colour: str = FORECAST) -> None:
    dots = "." if len(frame) <= 2 * DAYS_DRAWN else ""
    axes.plot(frame.actual, marker=dots, color=ACTUAL, linewidth=0.8, label="actual")
    axes.plot(frame.static, color=static_colour, label="dynamic=False")
    axes.plot(frame.dynamic, color=OTHER, linewidth=2.2, dashes=(3, 3), label="dynamic=True")


def _simulated(title: str, frame: pd.DataFrame, static_colour: str = FORECAST) -> None:
    axes = figure(title, "position in the series (days)", "simulated value")
    _lines(axes, frame.head(DAYS_DRAWN), static_colour)
    show(axes)


def in_sample(frame: pd.DataFrame) -> None:
    _simulated("Static predictions follow the series; the dynamic path fades", frame)


def past_the_end(frame: pd.DataFrame) -> None:
    _simulated("Past the end of train, off and on give the same line", frame, WRONG)


def applied(frame: pd.DataFrame) -> None:
    _simulated("Once the model holds the test days, off and on differ again", frame)


def real(returns: pd.DataFrame, prices: pd.DataFrame, name: str) -> None:
    left, right = panels("The switch barely matters on returns, and matters hugely on prices")
    _lines(left, returns.head(DAYS_DRAWN))
    left.set(title=f"The first {min(len(returns), DAYS_DRAWN)} test days")
    left.set(ylabel=f"{name} daily return (%)")
    _lines(right, prices)
    right.set(title="All the test days", ylabel=f"{name} close")
    for axes in (left, right):
        date_axis(axes)
    show(left)


def _by_horizon(axes: Axes, rmse: pd.Series, promised: pd.Series, unit: str) -> None:
    axes.plot(rmse, "o", color=FORECAST, markersize=4, label="RMSE over all origins")
    axes.plot(promised, "--", color=BASELINE, label="the model's standard error")
    axes.set(xlabel="horizon (days)", ylabel=f"error ({unit})", xticks=rmse.index[::5])
    axes.set_ylim(0, 1.15 * max(rmse.max(), promised.max()))


def horizons(errors: pd.DataFrame, rmse: pd.Series, promised: pd.Series) -> None:
    axes = figure("Many origins reveal how the error grows; one origin does not", "", "")
    _by_horizon(axes, rmse, promised, "simulated units")
    first = errors.iloc[0].abs()
    axes.plot(first, "x:", color=THIRD, linewidth=1, label="size of the first origin's errors")
    axes.set_ylim(top=max(axes.get_ylim()[1], 1.1 * first.max()))
    show(axes)


def real_horizons(scores: dict[str, pd.DataFrame]) -> None:
    """`scores` has a frame with `rmse` and `promised` for "returns" and for "prices"."""
    row = panels("The error is level on returns, and keeps growing on prices")
    for axes, name, unit in zip(row, ["returns", "prices"], ["%", "price units"]):
        _by_horizon(axes, scores[name].rmse, scores[name].promised, unit)
        axes.set_title(name.capitalize())
    show(row[0])
