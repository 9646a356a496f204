"""The figure of lesson 0."""

from collections.abc import Callable

import pandas as pd
from pandas.api.types import is_any_real_numeric_dtype

from stepahead.plots.style import ACTUAL, FORECAST, date_axis, panels, show


def first_forecast(
    prices: pd.Series, forecast: pd.Series | Callable[[pd.Series], object], days: int
) -> None:
    """The last `days` closes with their forecasts, as levels and as changes from the day before.

    `forecast` is the forecasts, or the function that makes them. The learner is asked to break
    that function, so whatever cannot be drawn gets a sentence in place of a traceback.
    """
    try:
        made = forecast(prices.copy()) if callable(forecast) else forecast
    except Exception as error:
        _cannot_draw(f"the function raised {type(error).__name__}")
        return
    if not (
        isinstance(made, pd.Series)
        and is_any_real_numeric_dtype(made)
        and made.index.is_unique
        and made.index.isin(prices.index[-days:]).any()
    ):
        _cannot_draw("the function must return a Series of numbers on the dates of prices")
        return
    made = made.astype(float).reindex(prices.index)
    title = "Your changed forecast, against the price"
    alt = "The latest closes and their forecasts, as levels and as changes from the day before."
    if made.iloc[-days:].equals(prices.shift().iloc[-days:]):
        title = "The forecast follows the price, and foresees none of its moves"
        alt += " The levels run close together, but the forecast change is a flat line at zero."
    level, change = panels(title)
    for axes, start in [(level, 0), (change, prices.shift())]:
        axes.plot((prices - start).iloc[-days:], color=ACTUAL, label="actual")
        axes.plot((made - start).iloc[-days:], "--", color=FORECAST, label="forecast")
        date_axis(axes, 5)
    level.set(title="The close", ylabel="Close (points)")
    change.set(title="Its change from the day before", ylabel="Change (points)")
    show(level, alt)


def _cannot_draw(reason: str) -> None:
    print(f"There is no forecast to draw: {reason}. Run check(naive_forecast) to learn more.")
